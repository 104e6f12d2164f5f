//! What the docs promise to a game that writes a system of its own.

mod capacity;
mod changes;
mod commands;
mod components;
mod entity_data;
mod entity_state;
mod guests;
mod runaway;
mod saved_state;
mod support;
mod time;
mod work;
