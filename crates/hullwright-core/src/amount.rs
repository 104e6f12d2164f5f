use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A number with six decimal places.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Decimal(i64);

const MILLION: i64 = 1_000_000;

impl Decimal {
    /// One.
    pub const ONE: Self = Self(MILLION);

    /// A whole number.
    pub const fn whole(number: i64) -> Self {
        Self(number.saturating_mul(MILLION))
    }

    /// The number that is this many millionths.
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// The number in millionths.
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The number in units of one `parts`th, rounded to the nearest.
    pub(crate) const fn in_parts(self, parts: i64) -> i64 {
        let unit = MILLION / parts;
        self.0.saturating_add(unit / 2).div_euclid(unit)
    }

    /// The nearest float, for display and drawing.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / MILLION as f64
    }
}

/// Text that does not spell a finite number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a number")]
pub struct NotANumber;

impl FromStr for Decimal {
    type Err = NotANumber;

    /// Reads decimal notation with an optional sign and exponent. Huge values saturate.
    fn from_str(text: &str) -> Result<Self, NotANumber> {
        // Parsing, one product and rounding are exact operations of IEEE 754: all machines agree.
        let number = text.trim().parse::<f64>().ok().filter(|n| n.is_finite()).ok_or(NotANumber)?;
        Ok(Self((number * MILLION as f64).round() as i64))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let (size, million) = (self.0.unsigned_abs(), MILLION.unsigned_abs());
        let text = format!("{sign}{}.{:06}", size / million, size % million);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A number of items. Sums, differences and products saturate.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Count(pub u64);

impl Count {
    /// None.
    pub const ZERO: Self = Self(0);
    /// One item.
    pub const ONE: Self = Self(1);
    /// No limit.
    pub const MAX: Self = Self(u64::MAX);
}

impl Mul for Count {
    type Output = Self;

    fn mul(self, times: Self) -> Self {
        Self(self.0.saturating_mul(times.0))
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An amount of a reagent, a raw material or damage, in hundredths. Sums and differences saturate.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Quantity(i64);

impl Quantity {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// No limit.
    pub const MAX: Self = Self(i64::MAX);

    /// A whole number of units.
    pub const fn units(units: i64) -> Self {
        Self(units.saturating_mul(100))
    }

    /// The quantity that is this many hundredths.
    pub const fn from_hundredths(hundredths: i64) -> Self {
        Self(hundredths)
    }

    /// The quantity in hundredths.
    pub const fn hundredths(self) -> i64 {
        self.0
    }

    /// Its whole units, rounded down. One below zero has none.
    pub fn whole_down(self) -> Count {
        Count(self.0.max(0).unsigned_abs() / 100)
    }

    /// Its whole units, rounded up.
    pub fn whole_up(self) -> Count {
        Count(self.0.max(0).unsigned_abs().div_ceil(100))
    }

    /// This quantity times `numerator / denominator`, rounded towards zero; zero if that is 0/0.
    pub fn share(self, numerator: i64, denominator: i64) -> Self {
        let product = i128::from(self.0) * i128::from(numerator);
        let share = product.checked_div(i128::from(denominator)).unwrap_or(0);
        Self(share.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    /// This quantity times `factor`, rounded towards zero.
    pub fn scaled(self, factor: Decimal) -> Self {
        self.share(factor.0, MILLION)
    }
}

impl From<Decimal> for Quantity {
    fn from(units: Decimal) -> Self {
        Self(units.in_parts(100))
    }
}

/// That many units.
impl From<Count> for Quantity {
    fn from(Count(units): Count) -> Self {
        Self::from_hundredths(i64::try_from(units).unwrap_or(i64::MAX).saturating_mul(100))
    }
}

impl From<Quantity> for Decimal {
    fn from(quantity: Quantity) -> Self {
        Self(quantity.0.saturating_mul(MILLION / 100))
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Decimal::from(*self).fmt(f)
    }
}

macro_rules! saturating_arithmetic {
    ($($amount:ident),*) => {$(
        impl Add for $amount {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $amount {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl AddAssign for $amount {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $amount {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $amount {
            fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
                amounts.fold(Self(0), Add::add)
            }
        }
    )*};
}
saturating_arithmetic!(Count, Decimal, Quantity);

/// A temperature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Kelvin(pub Decimal);

impl Kelvin {
    /// 20 °C, which is what things have until they are heated.
    pub const ROOM: Self = Self(Decimal::from_millionths(293_150_000));
}

impl fmt::Display for Kelvin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} K", self.0)
    }
}
