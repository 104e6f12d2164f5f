//! Bounds on a map, beside those on any text file. Past one, the map is refused.

/// Grids in one map.
pub const GRIDS: usize = 10_000;
/// Tiles along one side of a chunk.
pub const CHUNK_SIDE: u32 = 256;
