//! Bounds that keep a bad file or command from hanging a world.

/// Floors and pieces in one blueprint, and tiles in an area that is copied.
pub const BLUEPRINT_PARTS: usize = 1 << 17;
