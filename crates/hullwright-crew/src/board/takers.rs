//! How many crew take each kind of work.

use std::collections::BTreeMap;

use hullwright_core::EntityId;
use hullwright_protocol::WorkType;

/// It lists only those who do not take all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Takers {
    choosy: BTreeMap<EntityId, Vec<WorkType>>,
    counts: BTreeMap<WorkType, usize>,
}

impl Takers {
    pub(crate) fn set(&mut self, crew: EntityId, work: Option<Vec<WorkType>>) {
        for own in self.choosy.remove(&crew).unwrap_or_default() {
            *self.counts.entry(own).or_default() -= 1;
        }
        work.iter().flatten().for_each(|&own| *self.counts.entry(own).or_default() += 1);
        self.choosy.extend(work.map(|work| (crew, work)));
    }

    /// Whether any of so many crew takes a kind of work.
    pub(crate) fn any(&self, work: WorkType, crew: usize) -> bool {
        crew > self.choosy.len() || self.counts.get(&work).is_some_and(|&count| count > 0)
    }
}
