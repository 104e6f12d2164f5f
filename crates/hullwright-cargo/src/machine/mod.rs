//! The cargo machines: their settings, and what they remember.

mod kind;
mod work;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use hullwright_core::{Count, Name};
pub use kind::MachineKind;
use serde::{Deserialize, Serialize};

use crate::CargoError;

const SAMPLES: usize = 5;
const WINDOW: RangeInclusive<u64> = 4..=120;
const AT_LEAST_ONE: RangeInclusive<u64> = 1..=u64::MAX;

/// Left or right, as an item that goes from front to back sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    fn other(self) -> Self {
        [Self::Right, Self::Left][self as usize]
    }
}

/// A machine's settings and counters. Make one with [`Machine::new`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Machine<I> {
    /// Takes from `group` of the block behind: what is not among `samples`, or only that.
    Extractor { group: Option<Name>, samples: Vec<I>, is_whitelist: bool },
    /// Stands in for `group` of the block behind.
    Inserter { group: Option<Name> },
    /// Holds one stack.
    Buffer,
    /// Sends as many left, then right, as `ratio` says. `left_in_turn` are still to go to `turn`, and
    /// `is_midway` once some have.
    Splitter {
        ratio: [Count; 2],
        turn: Hand,
        left_in_turn: Count,
        #[serde(default)]
        is_midway: bool,
    },
    /// Sends each item to `priority`, or with none to the side not used `last`, or else the other.
    OverflowGate { priority: Option<Hand>, last: Hand },
    /// Joins two lines.
    Merger,
    /// Sends what is among `samples` left, and the rest right.
    Filter { samples: Vec<I> },
    /// Gives only while it is open.
    Valve { is_open: bool },
    /// Passes `threshold` items from the left, then one from the right. `passed` of them have gone.
    Gate { threshold: Count, passed: Count },
    /// Averages `window` intervals. `history` has their arrivals, newest first, without zeros at its end.
    Meter { window: u32, arrived: Count, history: VecDeque<Count> },
    /// A buffer that shows what it holds.
    Monitor,
    /// Passes items on in batches of at least `threshold`, and `is_shut` until a batch has left.
    Accumulator { threshold: Count, is_shut: bool },
    /// Gives endless copies of `sample`, with no rate limit.
    Source { sample: Option<I> },
    /// Destroys all that it is given.
    Voider,
}

/// A change that a player may make to a machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting<I> {
    /// An extractor's or inserter's group on the block behind it.
    Group(Name),
    /// The same, moved on to the next that will do, by name.
    NextGroup,
    /// Up to five samples for an extractor or a filter, or one for a source.
    Samples(Vec<I>),
    /// Whether an extractor takes only its samples, rather than all else.
    Whitelist(bool),
    /// A splitter's items to the left and to the right. It applies at once,
    /// or if some of this side's share has been sent, from the next change of side.
    Ratio(Count, Count),
    /// An overflow gate's preferred side.
    Priority(Option<Hand>),
    /// Whether a valve is open.
    Open(bool),
    /// That of a gate, which starts its count again, or of an accumulator.
    Threshold(Count),
    /// The intervals that a meter averages, from 4 to 120.
    Window(u32),
}

fn within(range: RangeInclusive<u64>, value: u64) -> Result<(), CargoError> {
    range
        .contains(&value)
        .then_some(())
        .ok_or(CargoError::OutOfRange { min: *range.start(), max: *range.end() })
}

impl<I> Machine<I> {
    /// A machine as it is when first placed.
    pub fn new(kind: MachineKind) -> Self {
        match kind {
            MachineKind::Extractor => {
                Self::Extractor { group: None, samples: Vec::new(), is_whitelist: false }
            }
            MachineKind::Inserter => Self::Inserter { group: None },
            MachineKind::Buffer => Self::Buffer,
            MachineKind::Splitter => Self::Splitter {
                ratio: [Count::ONE; 2],
                turn: Hand::Left,
                left_in_turn: Count::ONE,
                is_midway: false,
            },
            MachineKind::OverflowGate => Self::OverflowGate { priority: None, last: Hand::Right },
            MachineKind::Merger => Self::Merger,
            MachineKind::Filter => Self::Filter { samples: Vec::new() },
            MachineKind::Valve => Self::Valve { is_open: false },
            MachineKind::Gate => Self::Gate { threshold: Count::ONE, passed: Count::ZERO },
            MachineKind::Meter => {
                Self::Meter { window: 4, arrived: Count::ZERO, history: VecDeque::new() }
            }
            MachineKind::Monitor => Self::Monitor,
            MachineKind::Accumulator => Self::Accumulator { threshold: Count::ONE, is_shut: false },
            MachineKind::Source => Self::Source { sample: None },
            MachineKind::Voider => Self::Voider,
        }
    }

    /// What kind it is.
    pub fn kind(&self) -> MachineKind {
        match self {
            Self::Extractor { .. } => MachineKind::Extractor,
            Self::Inserter { .. } => MachineKind::Inserter,
            Self::Buffer => MachineKind::Buffer,
            Self::Splitter { .. } => MachineKind::Splitter,
            Self::OverflowGate { .. } => MachineKind::OverflowGate,
            Self::Merger => MachineKind::Merger,
            Self::Filter { .. } => MachineKind::Filter,
            Self::Valve { .. } => MachineKind::Valve,
            Self::Gate { .. } => MachineKind::Gate,
            Self::Meter { .. } => MachineKind::Meter,
            Self::Monitor => MachineKind::Monitor,
            Self::Accumulator { .. } => MachineKind::Accumulator,
            Self::Source { .. } => MachineKind::Source,
            Self::Voider => MachineKind::Voider,
        }
    }

    /// Changes a setting of a machine that is not in a network; for one that is, see
    /// [`Network::configure`](crate::Network::configure).
    ///
    /// # Errors
    /// If it has no such setting, or the value is out of range. Nothing has changed then.
    pub fn set(&mut self, setting: Setting<I>) -> Result<(), CargoError> {
        match (self, setting) {
            (Self::Extractor { group, .. } | Self::Inserter { group }, Setting::Group(name)) => {
                *group = Some(name)
            }
            (Self::Extractor { samples, .. } | Self::Filter { samples }, Setting::Samples(new)) => {
                (new.len() <= SAMPLES).then_some(()).ok_or(CargoError::TooManySamples(SAMPLES))?;
                *samples = new;
            }
            (Self::Source { sample }, Setting::Samples(mut new)) => {
                (new.len() <= 1).then_some(()).ok_or(CargoError::TooManySamples(1))?;
                *sample = new.pop();
            }
            (Self::Extractor { is_whitelist, .. }, Setting::Whitelist(new)) => *is_whitelist = new,
            (
                Self::Splitter { ratio, turn, left_in_turn, is_midway },
                Setting::Ratio(left, right),
            ) => {
                within(AT_LEAST_ONE, left.min(right).0)?;
                // A save of format 1 does not say whether it is midway, but nearly always shows it.
                *is_midway |= *left_in_turn != ratio[*turn as usize];
                *ratio = [left, right];
                *left_in_turn = if *is_midway { *left_in_turn } else { ratio[*turn as usize] };
            }
            (Self::OverflowGate { priority, .. }, Setting::Priority(new)) => *priority = new,
            (Self::Valve { is_open }, Setting::Open(new)) => *is_open = new,
            (Self::Gate { threshold, passed }, Setting::Threshold(new)) => {
                within(AT_LEAST_ONE, new.0)?;
                (*threshold, *passed) = (new, Count::ZERO);
            }
            (Self::Accumulator { threshold, .. }, Setting::Threshold(new)) => {
                within(AT_LEAST_ONE, new.0)?;
                *threshold = new;
            }
            (Self::Meter { window, .. }, Setting::Window(new)) => {
                within(WINDOW, new.into())?;
                *window = new;
            }
            _ => return Err(CargoError::NoSuchSetting),
        }
        Ok(())
    }

    /// Whether fields that were filled in by hand or read from a file are in range.
    pub(crate) fn check(&self) -> Result<(), CargoError> {
        match self {
            Self::Splitter { ratio, left_in_turn, .. } => {
                within(AT_LEAST_ONE, ratio[0].min(ratio[1]).min(*left_in_turn).0)
            }
            Self::Gate { threshold, .. } | Self::Accumulator { threshold, .. } => {
                within(AT_LEAST_ONE, threshold.0)
            }
            Self::Meter { window, .. } => within(WINDOW, (*window).into()),
            _ => Ok(()),
        }
    }

    /// A meter's arrivals over its window, and the intervals in that.
    pub fn reading(&self) -> Option<(Count, u32)> {
        let Self::Meter { window, history, .. } = self else { return None };
        Some((history.iter().take(*window as usize).copied().sum(), *window))
    }

    /// Ends an interval for a meter, and says whether it has anything left to forget.
    pub(crate) fn sample(&mut self) -> bool {
        let Self::Meter { arrived, history, .. } = self else { return false };
        history.push_front(std::mem::take(arrived));
        history.truncate(*WINDOW.end() as usize);
        history.truncate(
            history.iter().rposition(|&count| count > Count::ZERO).map_or(0, |last| last + 1),
        );
        !history.is_empty()
    }
}
