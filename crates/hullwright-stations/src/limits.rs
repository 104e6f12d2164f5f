//! Bounds on what a station is asked to do.

/// Orders in the queue of one station.
pub const ORDERS: usize = 10_000;
