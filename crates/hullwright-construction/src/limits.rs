//! Bounds that keep bad content from hanging construction or a rehearsal.

/// Steps on one edge.
pub const STEPS: usize = 1000;

/// Moves that a builder makes on one piece of work. More means going round in circles.
pub const MOVES: u32 = 10_000;

/// Ticks that a scenario or a rehearsal may run: over five days at the usual rate.
pub const REHEARSAL_TICKS: u64 = 10_000_000;
/// Entities in the world of a scenario or a rehearsal.
pub const REHEARSAL_ENTITIES: usize = 1_200_000;
/// Regions that have anything in them there.
pub const REHEARSAL_REGIONS: usize = 1 << 16;
