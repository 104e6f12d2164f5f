//! Tells the age of a pack, and rewrites older prototypes in today's terms.

mod edit;
mod of_2021;
mod of_2023;

use hullwright_core::Name;
pub(crate) use of_2023::StockParts;

use crate::prototype::components_of;
use crate::{Node, Prototype};

/// The generation of Space Station 14's format that a pack is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Bodies hold their own fixtures, and the tool qualities are fixed.
    Of2021,
    /// Machines are built from rated parts, and some fields have their old names.
    Of2023,
    /// The format of 2026, which is also Hullwright's own.
    #[default]
    Current,
}

/// What some prototypes show of their age. Old fields linger in new content, so new signs win.
#[derive(Clone, Copy, Default)]
pub(crate) struct Signs {
    of_2021: bool,
    after_2021: bool,
    up_to_2023: bool,
    after_2023: bool,
}

impl Signs {
    pub(crate) fn of(kind: Name, prototype: &Node) -> Self {
        let mut signs = Self { after_2021: kind == "tool", ..Self::default() };
        for (component, fields) in components_of(prototype) {
            let has = |key| fields.get(key).is_some();
            match component.as_str() {
                "SnapGrid" => signs.of_2021 = true,
                "Physics" => signs.of_2021 |= has("fixtures"),
                "Fixtures" => signs.after_2021 = true,
                "Transform" => signs.after_2021 |= has("anchored"),
                "Tool" | "MachineBoard" => {
                    signs.up_to_2023 |= has("speed") || has("materialRequirements");
                    signs.after_2023 |= has("speedModifier") || has("stackRequirements");
                }
                _ => {}
            }
        }
        signs
    }

    pub(crate) fn dialect(self) -> Option<Dialect> {
        match self {
            Self { after_2023: true, .. } => Some(Dialect::Current),
            Self { of_2021: true, after_2021: false, .. } => Some(Dialect::Of2021),
            Self { up_to_2023: true, .. } => Some(Dialect::Of2023),
            Self { after_2021: true, .. } => Some(Dialect::Current),
            _ => None,
        }
    }
}

impl FromIterator<Signs> for Signs {
    fn from_iter<I: IntoIterator<Item = Signs>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), |a, b| Self {
            of_2021: a.of_2021 | b.of_2021,
            after_2021: a.after_2021 | b.after_2021,
            up_to_2023: a.up_to_2023 | b.up_to_2023,
            after_2023: a.after_2023 | b.after_2023,
        })
    }
}

/// The fields of a prototype of an older dialect, as the current one would give them.
pub(crate) fn upgrade(prototype: Prototype<'_>) -> Node {
    let mut fields = prototype.inherited().clone();
    if prototype.dialect() == Dialect::Of2021 {
        fields = of_2021::upgrade(&prototype.kind(), &fields);
    }
    of_2023::upgrade(prototype, &fields)
}
