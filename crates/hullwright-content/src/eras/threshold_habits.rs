//! How a pack writes its damage thresholds. The two rules about them changed no field, so only this shows them.

use crate::prototype::components_of;
use crate::rewrite::thresholds::{Summary, summaries};
use crate::{Node, Prototype};

/// With fewer lists than this, a pack may lack thresholds for overkill by chance.
const MANY_LISTS: u32 = 50;

#[derive(Default)]
pub(super) struct ThresholdHabits {
    /// Heirs with thresholds that do not destroy, one of them just where a parent's does.
    pub(super) relying_on_a_parent: u32,
    /// Heirs that write a destroying threshold though a parent has one.
    repeating_a_parent: u32,
    /// Lists with a threshold that destroys and does more.
    with_drops: u32,
    /// Those of them that also have one that only destroys.
    with_own_overkill: u32,
}

fn own_thresholds(entity: Prototype<'_>) -> Option<&Node> {
    let (_, own) = components_of(entity.written()).find(|(name, _)| *name == "Destructible")?;
    own.get("thresholds").map(|_| own)
}

impl ThresholdHabits {
    pub(super) fn of<'c>(entities: impl Iterator<Item = Prototype<'c>>) -> Self {
        let mut habits = Self::default();
        for entity in entities {
            let Some(own) = own_thresholds(entity) else { continue };
            let (destroying, others): (Vec<_>, Vec<_>) = summaries(own).partition(|t| t.destroys);
            if destroying.iter().any(|threshold| !threshold.is_bare) {
                habits.with_drops += 1;
                habits.with_own_overkill += u32::from(destroying.iter().any(|t| t.is_bare));
            }
            let above = entity.ancestors().into_iter().filter_map(own_thresholds);
            let mut above = above.flat_map(summaries).filter(|threshold| threshold.destroys);
            let is_matched = |parents: Summary| others.iter().any(|t| t.damage == parents.damage);
            if destroying.is_empty() {
                habits.relying_on_a_parent += u32::from(above.any(is_matched));
            } else {
                habits.repeating_a_parent += u32::from(above.next().is_some());
            }
        }
        habits
    }

    /// Where thresholds are not pushed, an heir relies on its parent only by mistake, which is rare.
    pub(super) fn expect_pushing(&self) -> bool {
        self.relying_on_a_parent * 4 > self.repeating_a_parent
    }

    /// Until the game added the threshold for overkill itself, many lists had their own.
    pub(super) fn expect_overkill(&self) -> bool {
        self.with_drops >= MANY_LISTS && self.with_own_overkill * 10 < self.with_drops
    }
}
