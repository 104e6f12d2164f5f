use std::fmt;
use std::iter::Sum;
use std::num::NonZeroU16;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::Decimal;

/// A moment: the number of ticks that a world has run.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tick(pub u64);

/// A length of time in ticks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ticks(pub u64);

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, later: Ticks) -> Self {
        Self(self.0.saturating_add(later.0))
    }
}

impl Sub for Tick {
    type Output = Ticks;

    fn sub(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}

/// A length of time as content gives it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Seconds(pub Decimal);

impl Seconds {
    /// No time.
    pub const ZERO: Self = Self::whole(0);

    /// A whole number of seconds.
    pub const fn whole(seconds: i64) -> Self {
        Self(Decimal::whole(seconds))
    }

    /// A number of milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(Decimal::from_millionths(millis.saturating_mul(1000)))
    }
}

impl Sum for Seconds {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        Self(times.map(|time| time.0).sum())
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} s", self.0)
    }
}

/// Ticks in a second; 20 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickRate(pub NonZeroU16);

impl Default for TickRate {
    fn default() -> Self {
        Self(const { NonZeroU16::new(20).unwrap() })
    }
}

impl TickRate {
    /// The ticks that `time` takes, rounded up.
    pub fn ticks(self, time: Seconds) -> Ticks {
        self.ticks_at_speed(time, Decimal::ONE)
    }

    /// The ticks that `time` takes for one who works `speed` times as fast, rounded up.
    pub fn ticks_at_speed(self, time: Seconds, speed: Decimal) -> Ticks {
        let work = time.0.millionths().max(0).unsigned_abs().saturating_mul(self.0.get().into());
        Ticks(work.div_ceil(speed.millionths().max(1).unsigned_abs()))
    }

    /// The time that `ticks` take.
    pub fn seconds(self, ticks: Ticks) -> Seconds {
        let whole = Decimal::whole(i64::try_from(ticks.0).unwrap_or(i64::MAX));
        Seconds(Decimal::from_millionths(whole.millionths() / i64::from(self.0.get())))
    }
}
