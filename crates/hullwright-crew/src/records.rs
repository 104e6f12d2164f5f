//! The saved form of crew and jobs. Saves hold these field names, so a change needs a new version.

use std::collections::BTreeMap;

use hullwright_core::{Count, EntityId, Name, Tick, Tile};
use hullwright_kernel::system::{Loading, State};
use hullwright_plan::tree::Run;
use hullwright_protocol::{Goal, JobId, Request, Stall, Traits};
use serde::{Deserialize, Serialize};

use crate::state::{
    ActiveJob, CraftCount, Crew, Pile, Posting, Postings, Progress, Reservation, Sleep,
    within_limits,
};

#[derive(Serialize, Deserialize)]
pub(crate) struct CrewRecord {
    traits: Traits,
    sleep: Option<SleepRecord>,
    duty: Option<ActiveJobRecord>,
    route: Vec<Tile>,
    bound_for: Option<Tile>,
    door: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
struct SleepRecord {
    at: Tile,
    is_light: bool,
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
}

#[derive(Serialize, Deserialize)]
struct ProgressRecord {
    done: Count,
    crafts_before: Option<u32>,
    piece: Option<JobId>,
    moves: u32,
    unchanged: (u64, u8),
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
            sleep: crew.sleep.map(|Sleep { at, is_light }| SleepRecord { at, is_light }),
            duty: crew.active_job.as_deref().cloned().map(ActiveJobRecord::save),
            route: crew.route.clone(),
            bound_for: crew.bound_for,
            door: crew.door,
        }
    }

    pub(crate) fn load(self) -> Crew {
        Crew {
            traits: within_limits(self.traits),
            sleep: self.sleep.map(|SleepRecord { at, is_light }| Sleep { at, is_light }),
            active_job: self.duty.map(|record| Box::new(record.load())),
            route: self.route,
            bound_for: self.bound_for,
            door: self.door,
        }
    }
}

impl ActiveJobRecord {
    fn save(active: ActiveJob) -> Self {
        let ActiveJob { job, run, reservations, uses, board, owed, trouble, leaf } = active;
        let claims =
            reservations.into_iter().map(|Reservation { pile, count }| ReservationRecord {
                pile: PileRecord { entity: pile.entity, inside: pile.inside },
                count,
            });
        let Progress { done, crafts_before, piece, moves, digest, idle_moves } = leaf;
        let leaf =
            ProgressRecord { done, crafts_before, piece, moves, unchanged: (digest, idle_moves) };
        Self { job, run, claims: claims.collect(), uses, board, owed, trouble, leaf }
    }

    fn load(self) -> ActiveJob {
        let Self { job, run, claims, uses, board, owed, trouble, leaf } = self;
        let reservations = claims.into_iter().map(|ReservationRecord { pile, count }| {
            Reservation { pile: Pile { entity: pile.entity, inside: pile.inside }, count }
        });
        let ProgressRecord { done, crafts_before, piece, moves, unchanged: (digest, idle_moves) } =
            leaf;
        let leaf = Progress { done, crafts_before, piece, moves, digest, idle_moves };
        ActiveJob {
            job,
            run,
            reservations: reservations.collect(),
            uses,
            board,
            owed,
            trouble,
            leaf,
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
        let jobs =
            postings.jobs.iter().cloned().map(|Posting { id, request, aim, failures, stall }| {
                PostingRecord { id, request, aim, setbacks: failures, stall }
            });
        Self { jobs: jobs.collect(), kept: postings.kept.clone() }
    }

    /// A job for an item or a structure that the content lacks is reported, and kept.
    pub(crate) fn load(self, loading: &mut Loading) -> Postings {
        for job in &self.jobs {
            if let Goal::Have { item: id, .. } | Goal::Build { result: Some(id) } = job.request.goal
                && loading.rules().good(id).is_err()
            {
                loading.report_missing("entity", id);
            }
        }
        let jobs =
            self.jobs.into_iter().map(|PostingRecord { id, request, aim, setbacks, stall }| {
                Posting { id, request, aim, failures: setbacks, stall }
            });
        Postings { jobs: jobs.collect(), kept: self.kept }
    }
}
