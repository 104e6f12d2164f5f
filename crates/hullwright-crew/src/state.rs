//! What crew and jobs keep on entities.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hullwright_core::{Count, Decimal, EntityId, Kelvin, Name, Quantity, Tick, Tile};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_kitchen::Program;
use hullwright_navigation::Walker;
use hullwright_plan::tree::Run;
use hullwright_protocol::{JobId, Priority, Request, Stall, Switch, Traits, WorkType};
use serde::{Deserialize, Serialize};

/// What makes an actor a crew member. It is taken off the entity while they think.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crew {
    pub(crate) traits: Traits,
    pub(crate) sleep: Option<Sleep>,
    pub(crate) active_job: Option<Box<ActiveJob>>,
    /// The other jobs of their trip, which nobody else takes.
    pub(crate) claims: Vec<JobId>,
    pub(crate) walker: Walker,
    /// The tile that the route is to bring them to or beside.
    pub(crate) bound_for: Option<Tile>,
    /// What they are going there for. The walk ends if that moves.
    pub(crate) bound_to: Option<EntityId>,
    /// Where a builder has asked them to go, to be out of the way.
    pub(crate) way_out: Option<Tile>,
    pub(crate) is_shut_in: bool,
    /// The goods that they have picked up to haul. A tool among them is not theirs to keep.
    pub(crate) cargo: Vec<Name>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sleep {
    pub(crate) at: Tile,
    /// The last round in which they found nothing to do.
    pub(crate) round: Round,
}

/// Counts the times that work has come open. A sleeper looks for a job at most once in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Round(pub(crate) u64);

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
    /// Whether they have made something, and are to plan again as soon as there is time.
    pub(crate) is_plan_stale: bool,
    /// Whether it is for a station, or its tree makes a tool or a station at some point.
    pub(crate) makes_equipment: bool,
    pub(crate) leaf: Progress,
    pub(crate) work: Option<WorkType>,
    /// The goods that the job makes, which are put down when it is over.
    pub(crate) yields: Vec<Name>,
    /// How many they have set out to make for a bill.
    pub(crate) batch: Count,
    /// The stops of a hauler's trip that are still ahead.
    pub(crate) deliveries: Vec<Delivery>,
}

/// Items for which room is kept on a tile of a stockpile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delivery {
    pub(crate) tile: Tile,
    pub(crate) good: Name,
    pub(crate) count: Count,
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
    /// The times in a row that they have waited for someone to get out of the way.
    pub(crate) waits: u8,
    /// The vessel or the thing that is being worked on in the kitchen.
    pub(crate) batch: Option<Box<Batch>>,
    /// The ticks for which they have watched it heat.
    pub(crate) watched: u32,
}

/// Work on one vessel or one thing. It is saved as it is, so its fields keep their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Batch {
    pub(crate) subject: EntityId,
    /// Where that last was, which is where the results are.
    pub(crate) at: Tile,
    /// How many of the leaf's crafts it makes.
    pub(crate) runs: Count,
    /// What is left to do.
    pub(crate) operations: Vec<Operation>,
    /// Whether the first of them is under way.
    pub(crate) is_begun: bool,
    /// What the vessel should hold at the end, if that is known.
    pub(crate) expected: Option<Vec<(Name, Quantity)>>,
}

impl Batch {
    pub(crate) fn on(subject: EntityId, at: Tile) -> Self {
        Self {
            subject,
            at,
            runs: Count::ONE,
            operations: Vec::new(),
            is_begun: false,
            expected: None,
        }
    }
}

/// Something that is done to the vessel of a [`Batch`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Operation {
    Pour(Name, Quantity),
    Separate(Name, Quantity),
    /// One item of this prototype is ground, juiced, or else cracked.
    Feed(Name, Option<Program>),
    /// Until this reaction has run, or it is this warm.
    Heat(Name, Kelvin),
    Mix(Vec<Name>),
    /// All that is in this other vessel is poured in, to free that.
    Decant(EntityId),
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
    /// Stands for what it takes. A job from a save of the first release has none until it is loaded.
    pub(crate) likeness: Option<Likeness>,
    /// What keeps this job alone off the board.
    pub(crate) wait: Option<Wait>,
    /// The cause of waiting that the host was last told of.
    pub(crate) told: Option<Stall>,
    /// How many have been made for a bill.
    pub(crate) made: Count,
}

impl Posting {
    pub(crate) fn group(&self) -> GroupId {
        GroupId(Reverse(self.request.priority), self.likeness.unwrap_or_default())
    }
}

/// A digest that is the same for jobs which take the same things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Likeness(pub(crate) u64);

/// Names the jobs that are alike and equally urgent. The most urgent sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupId(pub(crate) Reverse<Priority>, pub(crate) Likeness);

impl GroupId {
    pub(crate) fn priority(self) -> Priority {
        self.0.0
    }
}

/// What one job sleeps on. Any but `Rest` also ends with a change to its entity or its tile, and the last
/// three when a way opens or the crew changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    /// It is a standing job whose goal holds.
    Met,
    /// It has failed, and is left until the time in [`Posting::stall`].
    Rest,
    /// Only for such a change.
    Change,
    /// For another job to end, or to be given up.
    Job(JobId),
    /// For an actor to move.
    Actor(EntityId),
}

/// What the jobs of a group lack.
#[derive(Clone, Debug)]
pub(crate) struct Shortage {
    pub(crate) stall: Stall,
    /// The items of which more might help.
    pub(crate) watch: Vec<Name>,
    pub(crate) state: Alertness,
}

/// Whether the jobs of a group are on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alertness {
    /// No crew member can get what they take.
    Asleep,
    /// That may have changed, and the dispatcher is about to wake them.
    Due,
    /// They are.
    Awake,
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

pub(crate) fn within_limits(traits: Traits) -> Traits {
    Traits {
        speed: traits.speed.clamp(Decimal::from_millionths(10_000), Decimal::whole(1000)),
        carry: traits.carry.max(1),
        ..traits
    }
}

/// The stall for a reason that the solver or a rehearsal gives.
pub(crate) fn cannot(reason: impl ToString) -> Stall {
    Stall::Cannot(reason.to_string())
}
