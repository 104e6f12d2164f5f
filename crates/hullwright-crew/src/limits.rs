//! Bounds that keep bad content or a bad command from making crew hang a world.

/// Jobs on one entity.
pub const JOBS: usize = 64;

/// Stacks that a crew member puts down in one turn. With more to go, their job stalls.
pub const STACKS_PUT_DOWN: u32 = 256;

/// Tiles in one zone.
pub const ZONE_TILES: u64 = 1 << 16;
