//! Bounds that keep bad content or a bad command from hanging a world.

/// Entities that one command, step or timer may spawn and actions that it may run, together.
pub const CHAIN_LENGTH: u32 = 100_000;
/// Spawns and node changes inside one another.
pub const CHAIN_DEPTH: u32 = 32;
/// Timed actions that one actor may have under way.
pub const TASKS: usize = 64;
/// Tiles that one command may lay.
pub const FLOOR_AREA: u64 = 1 << 22;
/// Entities in one world.
pub const ENTITIES: usize = 1 << 26;
