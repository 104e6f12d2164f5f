//! The saved form of crew and jobs. Saves hold these field names, so a change needs a new version.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hullwright_core::{Count, EntityId, Name, Tick, Tile};
use hullwright_kernel::system::{Loading, State};
use hullwright_navigation::Walker;
use hullwright_plan::tree::Run;
use hullwright_protocol::{
    Duties, Goal, JobId, Priority, Request, Stall, StockLimits, Traits, WorkType, Zone, ZoneId,
};
use serde::{Deserialize, Serialize};

use crate::items::reagent_named;
use crate::state::{
    ActiveJob, Alertness, Batch, CraftCount, Crew, Delivery, GroupId, Likeness, Pile, Posting,
    Postings, Progress, Reservation, Round, Shortage, Sleep, Wait, within_limits,
};

#[derive(Serialize, Deserialize)]
pub(crate) struct CrewRecord {
    traits: Traits,
    sleep: Option<SleepRecord>,
    duty: Option<ActiveJobRecord>,
    route: Vec<Tile>,
    bound_for: Option<Tile>,
    door: Option<EntityId>,
    #[serde(default)]
    bound_to: Option<EntityId>,
    #[serde(default)]
    trip: Vec<JobId>,
    #[serde(default)]
    way_out: Option<Tile>,
    #[serde(default)]
    is_shut_in: bool,
    #[serde(default)]
    cargo: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
struct SleepRecord {
    at: Tile,
    /// Format 1 has this, which no longer means anything.
    #[serde(default, rename = "is_light")]
    _is_light: bool,
    #[serde(default)]
    round: u64,
}

#[derive(Serialize, Deserialize)]
struct ActiveJobRecord {
    job: JobId,
    run: Run,
    claims: Vec<ReservationRecord>,
    uses: Option<Vec<Name>>,
    board: Option<Name>,
    owed: Vec<(Name, Count)>,
    trouble: Option<Stall>,
    leaf: ProgressRecord,
    #[serde(default)]
    is_plan_stale: bool,
    #[serde(default)]
    makes_equipment: bool,
    #[serde(default)]
    work: Option<WorkType>,
    #[serde(default)]
    yields: Vec<Name>,
    #[serde(default)]
    batch: Count,
    #[serde(default)]
    deliveries: Vec<(Tile, Name, Count)>,
}

#[derive(Serialize, Deserialize)]
struct ProgressRecord {
    done: Count,
    crafts_before: Option<u32>,
    piece: Option<JobId>,
    moves: u32,
    unchanged: (u64, u8),
    #[serde(default)]
    waits: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cooking: Option<(Option<Box<Batch>>, u32)>,
}

#[derive(Serialize, Deserialize)]
struct ReservationRecord {
    pile: PileRecord,
    count: Count,
}

#[derive(Serialize, Deserialize)]
struct PileRecord {
    entity: EntityId,
    inside: Option<(Name, Name)>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct CraftCountRecord(u32);

#[derive(Serialize, Deserialize)]
pub(crate) struct PostingsRecord {
    jobs: Vec<PostingRecord>,
    kept: BTreeMap<Name, Count>,
}

#[derive(Serialize, Deserialize)]
struct PostingRecord {
    id: JobId,
    request: Request,
    aim: Option<Name>,
    setbacks: u8,
    stall: Option<(Stall, Tick)>,
    #[serde(default)]
    likeness: Option<u64>,
    #[serde(default)]
    wait: Option<WaitRecord>,
    #[serde(default)]
    told: Option<Stall>,
    #[serde(default)]
    made: Count,
}

#[derive(Serialize, Deserialize)]
enum WaitRecord {
    Met,
    Rest,
    Change,
    Job(JobId),
    Actor(EntityId),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BoardRecord {
    round: u64,
    shortages: Vec<ShortageRecord>,
    pub(crate) zones: Vec<(ZoneId, Zone)>,
    pub(crate) holds: Vec<(Tile, Tick)>,
    pub(crate) haul_call: Option<Tile>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct DutiesRecord(pub(crate) Duties);

impl State for DutiesRecord {
    const NAME: &'static str = "hullwright.crew.duties";
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct LimitsRecord(pub(crate) StockLimits);

impl State for LimitsRecord {
    const NAME: &'static str = "hullwright.crew.limits";
}

#[derive(Serialize, Deserialize)]
struct ShortageRecord {
    priority: i8,
    likeness: u64,
    stall: Stall,
    watch: Vec<Name>,
    state: AlertnessRecord,
}

#[derive(Serialize, Deserialize)]
enum AlertnessRecord {
    Asleep,
    Due,
    Awake,
}

impl BoardRecord {
    pub(crate) fn save(round: Round, shortages: &BTreeMap<GroupId, Shortage>) -> Self {
        let shortages = shortages.iter().map(|(group, own)| ShortageRecord {
            priority: group.priority().0,
            likeness: group.1.0,
            stall: own.stall.clone(),
            watch: own.watch.clone(),
            state: match own.state {
                Alertness::Asleep => AlertnessRecord::Asleep,
                Alertness::Due => AlertnessRecord::Due,
                Alertness::Awake => AlertnessRecord::Awake,
            },
        });
        Self { round: round.0, shortages: shortages.collect(), ..Self::default() }
    }

    pub(crate) fn load(self) -> (Round, impl Iterator<Item = (GroupId, Shortage)>) {
        let shortages = self.shortages.into_iter().map(|record| {
            let ShortageRecord { priority, likeness, stall, watch, state } = record;
            let state = match state {
                AlertnessRecord::Asleep => Alertness::Asleep,
                AlertnessRecord::Due => Alertness::Due,
                AlertnessRecord::Awake => Alertness::Awake,
            };
            let group = GroupId(Reverse(Priority(priority)), Likeness(likeness));
            (group, Shortage { stall, watch, state })
        });
        (Round(self.round), shortages)
    }
}

impl PostingRecord {
    fn save(posting: Posting) -> Self {
        let Posting { id, request, aim, failures, stall, likeness, wait, told, made } = posting;
        let wait = wait.map(|wait| match wait {
            Wait::Met => WaitRecord::Met,
            Wait::Rest => WaitRecord::Rest,
            Wait::Change => WaitRecord::Change,
            Wait::Job(job) => WaitRecord::Job(job),
            Wait::Actor(actor) => WaitRecord::Actor(actor),
        });
        let likeness = likeness.map(|Likeness(digest)| digest);
        Self { id, request, aim, setbacks: failures, stall, likeness, wait, told, made }
    }

    fn load(self) -> Posting {
        let Self { id, request, aim, setbacks, stall, likeness, wait, told, made } = self;
        let wait = wait.map(|wait| match wait {
            WaitRecord::Met => Wait::Met,
            WaitRecord::Rest => Wait::Rest,
            WaitRecord::Change => Wait::Change,
            WaitRecord::Job(job) => Wait::Job(job),
            WaitRecord::Actor(actor) => Wait::Actor(actor),
        });
        let likeness = likeness.map(Likeness);
        Posting { id, request, aim, failures: setbacks, stall, likeness, wait, told, made }
    }
}

impl State for CrewRecord {
    const NAME: &'static str = "hullwright.crew.member";
}

impl State for CraftCountRecord {
    const NAME: &'static str = "hullwright.crew.crafts";
}

impl State for PostingsRecord {
    const NAME: &'static str = "hullwright.crew.jobs";
}

impl CrewRecord {
    pub(crate) fn save(crew: &Crew) -> Self {
        Self {
            traits: crew.traits,
            sleep: crew.sleep.map(|Sleep { at, round }| SleepRecord {
                at,
                _is_light: false,
                round: round.0,
            }),
            duty: crew.active_job.as_deref().cloned().map(ActiveJobRecord::save),
            route: crew.walker.route.clone(),
            bound_for: crew.bound_for,
            door: crew.walker.door,
            bound_to: crew.bound_to,
            trip: crew.claims.clone(),
            way_out: crew.way_out,
            is_shut_in: crew.is_shut_in,
            cargo: crew.cargo.clone(),
        }
    }

    pub(crate) fn load(self) -> Crew {
        Crew {
            traits: within_limits(self.traits),
            sleep: self
                .sleep
                .map(|SleepRecord { at, round, .. }| Sleep { at, round: Round(round) }),
            active_job: self.duty.map(|record| Box::new(record.load())),
            walker: Walker { route: self.route, door: self.door },
            bound_for: self.bound_for,
            bound_to: self.bound_to,
            claims: self.trip,
            way_out: self.way_out,
            is_shut_in: self.is_shut_in,
            cargo: self.cargo,
        }
    }
}

impl ActiveJobRecord {
    fn save(active: ActiveJob) -> Self {
        let ActiveJob {
            job,
            run,
            reservations,
            uses,
            board,
            owed,
            trouble,
            is_plan_stale,
            makes_equipment,
            leaf,
            work,
            yields,
            batch,
            deliveries,
        } = active;
        let claims =
            reservations.into_iter().map(|Reservation { pile, count }| ReservationRecord {
                pile: PileRecord { entity: pile.entity, inside: pile.inside },
                count,
            });
        let Progress {
            done,
            crafts_before,
            piece,
            moves,
            digest,
            idle_moves,
            waits,
            batch: cooked,
            watched,
        } = leaf;
        let leaf = ProgressRecord {
            done,
            crafts_before,
            piece,
            moves,
            unchanged: (digest, idle_moves),
            waits,
            cooking: (cooked.is_some() || watched > 0).then_some((cooked, watched)),
        };
        Self {
            job,
            run,
            claims: claims.collect(),
            uses,
            board,
            owed,
            trouble,
            is_plan_stale,
            makes_equipment,
            leaf,
            work,
            yields,
            batch,
            deliveries: deliveries.into_iter().map(|own| (own.tile, own.good, own.count)).collect(),
        }
    }

    fn load(self) -> ActiveJob {
        let Self {
            job,
            run,
            claims,
            uses,
            board,
            owed,
            trouble,
            is_plan_stale,
            makes_equipment,
            leaf,
            work,
            yields,
            batch,
            deliveries,
        } = self;
        let reservations = claims.into_iter().map(|ReservationRecord { pile, count }| {
            Reservation { pile: Pile { entity: pile.entity, inside: pile.inside }, count }
        });
        let ProgressRecord {
            done,
            crafts_before,
            piece,
            moves,
            unchanged: (digest, idle_moves),
            waits,
            cooking,
        } = leaf;
        let (cooked, watched) = cooking.unwrap_or_default();
        let leaf = Progress {
            done,
            crafts_before,
            piece,
            moves,
            digest,
            idle_moves,
            waits,
            batch: cooked,
            watched,
        };
        ActiveJob {
            job,
            run,
            reservations: reservations.collect(),
            uses,
            board,
            owed,
            trouble,
            is_plan_stale,
            makes_equipment,
            leaf,
            work,
            yields,
            batch,
            deliveries: deliveries
                .into_iter()
                .map(|(tile, good, count)| Delivery { tile, good, count })
                .collect(),
        }
    }
}

impl CraftCountRecord {
    pub(crate) fn save(count: CraftCount) -> Self {
        Self(count.0)
    }

    pub(crate) fn load(self) -> CraftCount {
        CraftCount(self.0)
    }
}

impl PostingsRecord {
    pub(crate) fn save(postings: &Postings) -> Self {
        let jobs = postings.jobs.iter().cloned().map(PostingRecord::save);
        Self { jobs: jobs.collect(), kept: postings.kept.clone() }
    }

    /// A job for an item or a structure that the content lacks is reported, and kept.
    pub(crate) fn load(self, loading: &mut Loading) -> Postings {
        for job in &self.jobs {
            if let Goal::Have { item: id, .. }
            | Goal::Bill { item: id, .. }
            | Goal::Build { result: Some(id) } = job.request.goal
                && loading.rules().good(id).is_err()
                && reagent_named(loading.rules(), id).is_none()
            {
                loading.report_missing("entity", id);
            }
        }
        let jobs = self.jobs.into_iter().map(PostingRecord::load);
        Postings { jobs: jobs.collect(), kept: self.kept }
    }
}
