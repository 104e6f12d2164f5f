//! Bounds on what the kitchen does.

use hullwright_core::{Decimal, Kelvin};

/// The reactions that follow one change to a solution. What could still react waits for the next change.
pub const REACTIONS_IN_A_ROW: usize = 20;

/// No heater makes anything hotter than this.
pub const HOTTEST: Kelvin = Kelvin(Decimal::whole(2000));
