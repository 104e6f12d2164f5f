//! Bounds that keep bad content or a bad command from hanging a world.

/// Entities that one command, step or timer may spawn and actions that it may run, together.
pub const CHAIN_LENGTH: u32 = 100_000;
/// Spawns and node changes inside one another.
pub const CHAIN_DEPTH: u32 = 32;
/// Timed actions that one actor may have under way.
pub const TASKS: usize = 64;
/// Tiles that one command may lay.
pub const FLOOR_AREA: u64 = 1 << 22;
/// Slots in one logistic group.
pub const SLOTS: u32 = 256;
/// Full stacks that one slot of a silo may hold.
pub const STACKS_IN_SLOT: u32 = 256;
/// Seconds between two turns of a cargo block.
pub const CARGO_INTERVAL: i64 = 600;
/// Entities in one world.
pub const ENTITIES: usize = 1 << 26;

/// Ticks that a scenario or a rehearsal may run: over five days at the usual rate.
pub const REHEARSAL_TICKS: u64 = 10_000_000;

/// Orders in the queue of one station.
pub const ORDERS: usize = 10_000;

/// Jobs on one entity.
pub const JOBS: usize = 64;

/// Tiles that a crew member's range may be.
pub const CREW_RANGE: u32 = 250;

/// Labels in one world.
pub const LABELS: usize = 256;

/// Steps on one edge.
pub const STEPS: usize = 1000;

/// Entities in the world of a scenario or a rehearsal.
pub const REHEARSAL_ENTITIES: usize = 1_200_000;
/// Regions that have anything in them there.
pub const REHEARSAL_REGIONS: usize = 1 << 16;
