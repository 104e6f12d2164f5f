//! The tables that a world is made of. They are plain data, and know no rule of the game.

pub(crate) mod arena;
pub(crate) mod column;
pub(crate) mod entity;
mod index_set;
pub(crate) mod journal;
pub(crate) mod layout_log;
pub(crate) mod slots;
pub(crate) mod space;
pub(crate) mod timers;
