//! Bounds that keep bad content or a bad command from making crew hang a world.

/// Jobs on one entity.
pub const JOBS: usize = 64;

/// Tiles that a crew member's range may be.
pub const CREW_RANGE: u32 = 250;
