//! Power and energy, in whole numbers.

use hullwright_core::TickRate;
use serde::{Deserialize, Serialize};

/// Joules a second.
pub type Watts = u64;

/// An exact amount of energy, in watt-ticks: what one watt delivers in one tick.
///
/// At 20 ticks a second a joule is 20 of these, so no power is ever rounded to fit a tick.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Energy(pub u64);

impl Energy {
    /// So many joules, in a world with this tick rate.
    pub fn from_joules(joules: u64, rate: TickRate) -> Self {
        Self(joules.saturating_mul(rate.0.get().into()))
    }

    /// The whole joules in it, rounded down.
    pub fn joules(self, rate: TickRate) -> u64 {
        self.0 / u64::from(rate.0.get())
    }
}
