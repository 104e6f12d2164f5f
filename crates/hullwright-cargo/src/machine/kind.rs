use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Role::{self, Input, Output};
use crate::Side::{self, Back, Front, Left, Right};

/// The kinds of [`Machine`](crate::Machine).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`Machine` describes each")]
pub enum MachineKind {
    Extractor,
    Inserter,
    Buffer,
    Splitter,
    OverflowGate,
    Merger,
    Filter,
    Valve,
    Gate,
    Meter,
    Monitor,
    Accumulator,
    Source,
    Voider,
}

/// A group's name and role, its share of the machine's slots, and the sides that it is on.
type GroupLayout = (&'static str, Role, Range<usize>, &'static [Side]);

impl MachineKind {
    /// Every kind.
    pub const ALL: [Self; 14] = [
        Self::Extractor,
        Self::Inserter,
        Self::Buffer,
        Self::Splitter,
        Self::OverflowGate,
        Self::Merger,
        Self::Filter,
        Self::Valve,
        Self::Gate,
        Self::Meter,
        Self::Monitor,
        Self::Accumulator,
        Self::Source,
        Self::Voider,
    ];

    /// How many slots it needs: those of its inputs come first, and left comes before right.
    pub fn slots(self) -> usize {
        self.layout().iter().map(|(_, _, range, _)| range.end).max().unwrap_or(0)
    }

    /// Whether it works on the block behind it. Such a machine takes one link, on any other face.
    pub fn reaches_behind(self) -> bool {
        matches!(self, Self::Extractor | Self::Inserter)
    }

    /// Whether it moves items between its own slots.
    pub(crate) fn moves_inside(self) -> bool {
        matches!(
            self,
            Self::Splitter | Self::OverflowGate | Self::Filter | Self::Gate | Self::Accumulator
        )
    }

    pub(crate) fn layout(self) -> &'static [GroupLayout] {
        match self {
            Self::Extractor => &[("output", Output, 0..1, &[])],
            Self::Inserter => &[("input", Input, 0..0, &[])],
            Self::Buffer | Self::Valve | Self::Meter | Self::Monitor => {
                &[("input", Input, 0..1, &[Front]), ("output", Output, 0..1, &[Back])]
            }
            Self::Splitter | Self::OverflowGate | Self::Filter => &[
                ("input", Input, 0..1, &[Front]),
                ("left", Output, 1..2, &[Left]),
                ("right", Output, 2..3, &[Right]),
            ],
            Self::Merger => {
                &[("input", Input, 0..1, &[Left, Right]), ("output", Output, 0..1, &[Front])]
            }
            Self::Gate => &[
                ("left", Input, 0..1, &[Left]),
                ("right", Input, 1..2, &[Right]),
                ("output", Output, 2..3, &[Back]),
            ],
            Self::Accumulator => {
                &[("input", Input, 0..5, &[Front]), ("output", Output, 5..10, &[Back])]
            }
            Self::Source => &[("output", Output, 0..0, &[Back])],
            Self::Voider => &[("input", Input, 0..0, &[Front])],
        }
    }
}

impl fmt::Display for MachineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
