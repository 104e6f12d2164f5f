//! The game: its rules with no window, co-op between processes, and the real window.

mod coop;
mod process;
mod window;
