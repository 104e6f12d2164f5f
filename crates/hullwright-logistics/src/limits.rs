//! Bounds on cargo content.

/// Seconds between two turns of a cargo block.
pub const CARGO_INTERVAL: i64 = 600;
