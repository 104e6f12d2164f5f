//! What crew and jobs keep on entities.

use std::collections::BTreeMap;

use hullwright_core::{Count, Decimal, EntityId, Name, Tick, Tile};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_plan::tree::Run;
use hullwright_protocol::{JobId, Request, Stall, Switch, Traits};

use crate::limits::CREW_RANGE;

/// Idle crew within this many steps of one who finds nothing to do are spared looking.
pub(crate) const COMPANY: u32 = 12;

/// What makes an actor a crew member. It is taken off the entity while they think.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crew {
    pub(crate) traits: Traits,
    pub(crate) sleep: Option<Sleep>,
    pub(crate) active_job: Option<Box<ActiveJob>>,
    /// The tiles still to walk to, the next one last.
    pub(crate) route: Vec<Tile>,
    /// The tile that the route is to bring them to or beside.
    pub(crate) bound_for: Option<Tile>,
    /// A door that they have opened, and will shut behind them.
    pub(crate) door: Option<EntityId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sleep {
    pub(crate) at: Tile,
    /// Whether there are jobs that any change could make possible. Otherwise only a new one matters.
    pub(crate) is_light: bool,
}

/// The job that a crew member is doing.
#[derive(Clone, Debug)]
pub(crate) struct ActiveJob {
    pub(crate) job: JobId,
    pub(crate) run: Run,
    /// What is theirs and not yet carried, in the order in which to fetch it.
    pub(crate) reservations: Vec<Reservation>,
    /// The goods that the plan has a use for. Others may have the rest of what they carry. A tree
    /// that was given has no list.
    pub(crate) uses: Option<Vec<Name>>,
    /// The board that the plan is for.
    pub(crate) board: Option<Name>,
    /// Refuelling recipes that had to wait for room in a station's store, with how often each is due.
    pub(crate) owed: Vec<(Name, Count)>,
    /// Why the last leaf failed.
    pub(crate) trouble: Option<Stall>,
    pub(crate) leaf: Progress,
}

/// How far the current leaf of the behaviour tree has got.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// The crafts made or the items delivered.
    pub(crate) done: Count,
    /// Their [`CraftCount`] when the craft that is under way was begun.
    pub(crate) crafts_before: Option<u32>,
    /// The job on the thing that is being built for this leaf.
    pub(crate) piece: Option<JobId>,
    /// The moves made on the thing worked on. In a delivery, 1 once the trip's load is picked up.
    pub(crate) moves: u32,
    /// The digest of the thing worked on, before the last move.
    pub(crate) digest: u64,
    /// The moves in a row that have left it with that digest.
    pub(crate) idle_moves: u8,
}

/// Items or a station that one crew member alone may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reservation {
    pub(crate) pile: Pile,
    pub(crate) count: Count,
}

/// An entity, or the items of one prototype that are only a number in one of its containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pile {
    pub(crate) entity: EntityId,
    /// The container and the prototype.
    pub(crate) inside: Option<(Name, Name)>,
}

impl From<EntityId> for Pile {
    fn from(entity: EntityId) -> Self {
        Self { entity, inside: None }
    }
}

/// Counts the crafts that a crew member has made or had made, by which they tell that one worked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CraftCount(pub(crate) u32);

/// The jobs on an entity, and what they have asked for. An entity with neither does not have this.
#[derive(Clone, Debug, Default)]
pub(crate) struct Postings {
    pub(crate) jobs: Vec<Posting>,
    /// The items that crew were asked to get for it, and so do not take elsewhere.
    pub(crate) kept: BTreeMap<Name, Count>,
}

/// A job, as its entity keeps it.
#[derive(Clone, Debug)]
pub(crate) struct Posting {
    pub(crate) id: JobId,
    pub(crate) request: Request,
    /// The node at which building or taking apart ends.
    pub(crate) aim: Option<Name>,
    /// The times in a row that it has been given up.
    pub(crate) failures: u8,
    /// Why it last was, and when to try again.
    pub(crate) stall: Option<(Stall, Tick)>,
}

pub(crate) fn crew_of(entity: EntityRef<'_>) -> Option<&Crew> {
    entity.state::<Box<Crew>>().map(Box::as_ref)
}

pub(crate) fn crew_mut(world: &mut WorldState, id: EntityId) -> Option<&mut Crew> {
    world.state_mut::<Box<Crew>>(id).map(Box::as_mut)
}

pub(crate) fn postings_on(entity: EntityRef<'_>) -> &[Posting] {
    entity.state::<Postings>().map_or(&[], |postings| &postings.jobs)
}

/// The goods that are to stay with an entity, and how many of each.
pub(crate) fn kept_at(entity: EntityRef<'_>) -> impl Iterator<Item = (Name, Count)> {
    let kept = entity.state::<Postings>().into_iter().flat_map(|postings| &postings.kept);
    kept.map(|(&good, &count)| (good, count))
}

pub(crate) fn can_work(crew: EntityRef<'_>) -> bool {
    !crew.is(Switch::Incapacitated) && crew.holder().is_none()
}

/// How far crew look: past their range, so as to cover that of the idle crew around them.
pub(crate) fn sight_of(traits: Traits) -> u32 {
    traits.range + COMPANY
}

pub(crate) fn within_limits(traits: Traits) -> Traits {
    Traits {
        speed: traits.speed.clamp(Decimal::from_millionths(10_000), Decimal::whole(1000)),
        carry: traits.carry.max(1),
        range: traits.range.min(CREW_RANGE),
    }
}

/// The stall for a reason that the solver or a rehearsal gives.
pub(crate) fn cannot(reason: impl ToString) -> Stall {
    Stall::Cannot(reason.to_string())
}
