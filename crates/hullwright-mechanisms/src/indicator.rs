//! Appearance data that follows from an entity's state. It is worked out when asked for, so it can
//! never be out of date.

use hullwright_core::Name;
use hullwright_core::appearance::{Appearance, StackVisuals};
use hullwright_kernel::EntityRef;
use hullwright_kernel::behaviour::Mechanism;
use hullwright_protocol::Switch;

/// Shows a switch, as a bool under an appearance key.
#[derive(Clone, Copy, Debug)]
pub struct Indicator(pub Switch, pub Name);

impl Mechanism for Indicator {
    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        appearance.set(self.1, entity.is(self.0));
    }
}

/// Shows whether the container of the first name holds anything, as a bool under the second.
#[derive(Clone, Copy, Debug)]
pub struct ContentsIndicator(pub Name, pub Name);

impl Mechanism for ContentsIndicator {
    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        appearance.set(self.1, entity.contents(self.0).next().is_some());
    }
}

/// Shows how full a stack is.
#[derive(Debug)]
pub(crate) struct StackIndicator;

impl Mechanism for StackIndicator {
    fn show(&self, stack: EntityRef<'_>, appearance: &mut Appearance) {
        let counts = [
            (StackVisuals::Actual, stack.count()),
            (StackVisuals::MaxCount, stack.def().max_count()),
        ];
        for (key, count) in counts {
            appearance.set(key, i64::try_from(count.0).unwrap_or(i64::MAX));
        }
    }
}
