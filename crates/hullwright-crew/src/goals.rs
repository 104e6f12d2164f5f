//! What the board needs to know of a game's own goals.

use hullwright_core::{Count, Name, NameMap};
use hullwright_kernel::{EntityRef, Rules};
use hullwright_plan::tree::Tree;
use hullwright_protocol::{Payload, Refusal, WorkType};

type Amounts = Vec<(Name, Count)>;

/// The methods of one type of goal, each of which reads it from its payload.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GoalKind {
    pub(crate) work: WorkType,
    pub(crate) check: fn(&Payload, EntityRef<'_>) -> Result<(), Refusal>,
    pub(crate) is_met: fn(&Payload, EntityRef<'_>) -> Option<bool>,
    pub(crate) needs: fn(&Payload, EntityRef<'_>) -> Option<Amounts>,
    pub(crate) tree: fn(&Payload) -> Option<Tree>,
    pub(crate) describe: fn(&Payload) -> Option<String>,
}

/// A table of the registry, by the names of the goals.
#[derive(Clone, Debug, Default)]
pub(crate) struct GoalKinds(pub(crate) NameMap<GoalKind>);

pub(crate) fn kind_of(rules: &Rules, goal: &Payload) -> Result<GoalKind, Refusal> {
    let found = rules.part().and_then(|GoalKinds(all)| all.get(&goal.name()).copied());
    found.ok_or(Refusal::NoSystem(goal.name()))
}
