//! Who does what work, and how fast.

use hullwright_core::Decimal;
use hullwright_kernel::{EntityRef, Rules};
use hullwright_protocol::{Duties, Refusal, WorkType};

/// Says whether a crew member may do a kind of work on an entity.
pub type WorkPermit = fn(crew: EntityRef<'_>, work: WorkType, target: EntityRef<'_>) -> bool;

/// The component of crew who only fetch what their jobs take, and make none of it.
#[derive(Debug)]
pub(crate) struct NeverCrafts;

/// A table of the registry.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorkRules {
    /// The kinds of work that a game has added.
    pub(crate) kinds: Vec<WorkType>,
    pub(crate) permits: Vec<WorkPermit>,
}

pub(crate) fn work_types(rules: &Rules) -> impl Iterator<Item = WorkType> {
    let own = rules.part::<WorkRules>().into_iter().flat_map(|own| own.kinds.iter().copied());
    WorkType::standard().into_iter().chain(own)
}

/// Whether some duties name only kinds of work that there are.
pub(crate) fn check_duties(rules: &Rules, duties: &Duties) -> Result<(), Refusal> {
    let mut named = duties.work.iter().flatten().chain(duties.speeds.keys());
    match named.find(|&&work| work_types(rules).all(|known| known != work)) {
        Some(work) => {
            Err(Refusal::unknown_id("kind of work", work.0, work_types(rules).map(|own| own.0)))
        }
        None => Ok(()),
    }
}

/// The place of a kind of work in a crew member's order, from 0, if they take it.
pub(crate) fn rank_of(crew: EntityRef<'_>, work: WorkType) -> Option<usize> {
    crew.state::<Duties>().map_or(Some(0), |own| own.rank(work))
}

/// That of filling stockpiles. Someone with no order of their own does it last.
pub(crate) fn rank_of_tidying(crew: EntityRef<'_>) -> Option<usize> {
    let own = crew.state::<Duties>().filter(|own| own.work.is_some());
    own.map_or(Some(1), |own| own.rank(WorkType::haul()))
}

pub(crate) fn speed_of(crew: EntityRef<'_>, work: Option<WorkType>) -> Decimal {
    crew.state::<Duties>().zip(work).map_or(Decimal::ONE, |(own, work)| own.speed(work))
}

pub(crate) fn has_permits(rules: &Rules) -> bool {
    rules.part::<WorkRules>().is_some_and(|own| !own.permits.is_empty())
}

/// Whether the game lets a crew member do a kind of work on an entity.
pub(crate) fn is_allowed(crew: EntityRef<'_>, work: WorkType, target: EntityRef<'_>) -> bool {
    let rules = crew.world().rules().part::<WorkRules>();
    rules.is_none_or(|own| own.permits.iter().all(|allows| allows(crew, work, target)))
}
