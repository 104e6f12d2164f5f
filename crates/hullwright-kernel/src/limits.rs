//! Bounds that keep bad content or a bad command from hanging a world, or from using up its memory.

/// Entities that one command, step or timer may spawn and actions that it may run, together.
pub const CHAIN_LENGTH: u32 = 100_000;
/// Changes and events that may pile up unheard while systems answer one another.
pub const UNHEARD: usize = 1 << 18;
/// Spawns and node changes inside one another.
pub const CHAIN_DEPTH: u32 = 32;
/// Timed actions that one actor may have under way.
pub const TASKS: usize = 64;
/// Tiles that one command may lay.
pub const FLOOR_AREA: u64 = 1 << 22;
/// Slots in one container that has a set number.
pub const SLOTS: u32 = 256;
/// Full stacks that one slot of a silo may hold.
pub const STACKS_IN_SLOT: u32 = 256;
/// Labels in one world.
pub const LABELS: usize = 256;
/// Systems in one registry.
pub const SYSTEMS: usize = 64;
/// Entities in one world, whatever its [`Capacity`].
pub const ENTITIES: usize = 1 << 26;

/// How large a world may grow. The default fits in 2 GiB, and
/// [`Registry::capacity`](crate::Registry::capacity) sets another.
///
/// A saved world that is larger still opens, but cannot grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// Entities, loaded or not.
    pub entities: usize,
    /// Slots that are loaded: those of containers, and one for each entity on the floor.
    pub slots: usize,
    /// Loaded regions that have anything in them.
    pub regions: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { entities: 3_000_000, slots: 4_000_000, regions: 131_072 }
    }
}
