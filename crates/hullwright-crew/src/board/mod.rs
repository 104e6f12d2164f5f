//! The job board: indices of the jobs, the stock and the idle crew. Nearly all of it follows from what is
//! saved with entities, and is built again as they load.

mod groups;
mod job;
mod stock;
mod stockpiles;
mod takers;
mod tally;
mod tile_index;

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
pub(crate) use groups::Group;
use groups::Groups;
use hullwright_core::{Count, EntityId, Footprint, GridId, Name, Rect, Tick, Tile};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::State;
use hullwright_navigation::Effort;
use hullwright_protocol::{JobId, WorkType};
pub use job::JobRef;
pub(crate) use job::{find_job, jobs_on};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;
pub(crate) use stock::{ItemIds, StockIndex};
pub(crate) use stockpiles::{HaulIndex, Lot, Lots, Room, Rooms, Rule, Stockpiles};
use takers::Takers;
pub(crate) use tally::Depot;
use tally::{Bills, Tally};
use tile_index::TileIndex;

use crate::limits::ZONE_TILES;
use crate::records::BoardRecord;
use crate::state::{GroupId, Pile, Reservation, Round, Wait};

/// The thinking that all crew together may begin in one tick: about 1.5 ms.
const EFFORT_IN_A_TICK: u64 = 15_000;

/// What each crew member adds to that.
const EFFORT_FOR_EACH: u64 = 5;

/// Where a job is listed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filed {
    pub(crate) entity: EntityId,
    /// Where it is to be done. There is none for most jobs of a crew member's own, or on what is carried.
    pub(crate) tile: Option<Tile>,
    /// That tile, and any others that its entity covers or will cover.
    pub(crate) site: Option<Rect>,
    pub(crate) group: GroupId,
    pub(crate) work: WorkType,
    pub(crate) wait: Option<Wait>,
    /// The good, if it is a bill.
    pub(crate) billed: Option<Name>,
    /// Whether it is for any crew member, and has a tile or needs none.
    pub(crate) is_shared: bool,
}

/// The world state of the crew system.
#[derive(Clone, Debug, Default)]
pub(crate) struct JobBoard {
    pub(crate) round: Round,
    pub(crate) groups: Groups,
    pub(crate) filed: HashMap<JobId, Filed>,
    by_tile: HashMap<Tile, SmallVec<[JobId; 2]>>,
    /// The jobs that wait for a way to open or for the crew to change, among other things.
    pub(crate) blocked: BTreeSet<JobId>,
    /// The jobs that wait on each job.
    pub(crate) behind_job: BTreeMap<JobId, BTreeSet<JobId>>,
    /// The jobs that wait on each actor.
    pub(crate) behind_actor: BTreeMap<EntityId, BTreeSet<JobId>>,
    /// The crew member who is doing each job.
    pub(crate) taken: HashMap<JobId, EntityId>,
    /// The crew member who will do each job later in their trip.
    pub(crate) claimed: HashMap<JobId, EntityId>,
    /// The crew who have claims, by how many.
    pub(crate) trips: BTreeSet<(usize, EntityId)>,
    reserved: HashMap<Pile, Count>,
    /// All crew, oldest first.
    pub(crate) roster: Vec<EntityId>,
    /// Those who sleep, and could work.
    pub(crate) sleepers: TileIndex<EntityId>,
    /// Those who sleep because they cannot.
    pub(crate) unable: BTreeSet<EntityId>,
    /// Those who may be about to make a tool or a station.
    pub(crate) toolmakers: BTreeSet<EntityId>,
    /// It is kept only while there are crew.
    pub(crate) stock: StockIndex,
    pub(crate) stockpiles: Stockpiles,
    pub(crate) bills: Bills,
    pub(crate) takers: Takers,

    // What follows is of no account between ticks.
    /// The thinking that has been done in a tick.
    spent: (Tick, Effort),
    /// The crew member whose turn it is, and whose state is therefore not on their entity.
    pub(crate) thinking: Option<EntityId>,
    /// The footprints of the large entities that have just left their tiles.
    pub(crate) gone: HashMap<EntityId, Footprint>,
    /// The crew whom the host has just moved, each with where from.
    pub(crate) displaced: Vec<(EntityId, Tile)>,
}

impl State for JobBoard {
    const NAME: &'static str = "hullwright.crew";
}

impl Serialize for JobBoard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = BoardRecord::save(self.round, &self.groups.shortages);
        record.zones.extend(self.stockpiles.zones.iter().map(|(&id, own)| (id, own.0.clone())));
        record.holds.extend(self.stockpiles.holds.clone());
        record.haul_call = self.stockpiles.call;
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for JobBoard {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut record, mut stockpiles) =
            (BoardRecord::deserialize(deserializer)?, Stockpiles::default());
        for (id, zone) in std::mem::take(&mut record.zones) {
            if zone.area.iter().map(|rect| rect.area()).fold(0, u64::saturating_add) > ZONE_TILES {
                return Err(serde::de::Error::custom("a zone is too large"));
            }
            stockpiles.set_zone(id, Some(zone));
        }
        stockpiles.holds.extend(std::mem::take(&mut record.holds));
        stockpiles.call = record.haul_call;
        let (round, shortages) = record.load();
        let mut board = Self { round, stockpiles, ..Self::default() };
        shortages.for_each(|(group, shortage)| board.groups.set_shortage(group, Some(shortage)));
        Ok(board)
    }
}

fn set_waiting<K: Ord>(all: &mut BTreeMap<K, BTreeSet<JobId>>, key: K, job: JobId, is_in: bool) {
    let mut jobs = all.remove(&key).unwrap_or_default();
    _ = if is_in { jobs.insert(job) } else { jobs.remove(&job) };
    all.extend((!jobs.is_empty()).then_some((key, jobs)));
}

impl JobBoard {
    fn index_wait(&mut self, job: JobId, wait: Option<Wait>, is_in: bool) {
        match wait {
            None | Some(Wait::Met | Wait::Rest) => return,
            Some(Wait::Change) => {}
            Some(Wait::Job(other)) => set_waiting(&mut self.behind_job, other, job, is_in),
            Some(Wait::Actor(actor)) => set_waiting(&mut self.behind_actor, actor, job, is_in),
        }
        _ = if is_in { self.blocked.insert(job) } else { self.blocked.remove(&job) };
    }

    /// Takes a job off all lists but that of its group.
    fn unlist(&mut self, job: JobId) -> Option<Filed> {
        let filed = self.filed.remove(&job)?;
        for tile in filed.site.into_iter().flat_map(Rect::tiles) {
            let mut jobs = self.by_tile.remove(&tile).unwrap_or_default();
            jobs.retain(|other| *other != job);
            self.by_tile.extend((!jobs.is_empty()).then_some((tile, jobs)));
        }
        self.groups.close(filed.group, job, filed.tile);
        filed.billed.into_iter().for_each(|good| self.bills.set_listed(good, job, false));
        self.index_wait(job, filed.wait, false);
        Some(filed)
    }

    /// Lists a job, and says whether it is open.
    pub(crate) fn file(&mut self, id: JobId, filed: Filed, is_told: bool) -> bool {
        let Filed { tile, group, work, wait, is_shared, .. } = filed;
        if let Some(old) = self.unlist(id).filter(|old| old.group != group) {
            self.groups.remove(old.group, id);
        }
        self.filed.insert(id, filed);
        for tile in filed.site.into_iter().flat_map(Rect::tiles) {
            let jobs = self.by_tile.entry(tile).or_default();
            jobs.insert(jobs.partition_point(|&other| other < id), id);
        }
        self.index_wait(id, wait, true);
        let is_held = self.taken.contains_key(&id) || self.claimed.contains_key(&id);
        let place = (is_shared && wait.is_none() && !is_held).then_some(tile);
        filed.billed.into_iter().for_each(|good| self.bills.set_listed(good, id, true));
        self.groups.add((group, work), id, place, is_told);
        place.is_some()
    }

    pub(crate) fn unfile(&mut self, job: JobId) -> Option<Filed> {
        let filed = self.unlist(job)?;
        self.groups.remove(filed.group, job);
        Some(filed)
    }

    /// The jobs that are to be done on a tile, oldest first.
    pub(crate) fn jobs_at(&self, tile: Tile) -> &[JobId] {
        self.by_tile.get(&tile).map_or(&[], |jobs| jobs)
    }

    /// Whether anybody may take a job, as far as is known.
    pub(crate) fn is_open(&self, job: JobId) -> bool {
        self.filed.get(&job).is_some_and(|Filed { group, .. }| {
            self.groups.ready.contains(group) && self.groups.all[group].open.contains(&job)
        })
    }

    pub(crate) fn is_crew(&self, id: EntityId) -> bool {
        self.roster.binary_search(&id).is_ok()
    }

    pub(crate) fn reserved(&self, pile: Pile) -> Count {
        self.reserved.get(&pile).copied().unwrap_or_default()
    }

    pub(crate) fn reserve(&mut self, Reservation { pile, count }: Reservation) {
        *self.reserved.entry(pile).or_default() += count;
        self.mark_stale(pile.entity);
    }

    /// Has the haulers' index look at an entity's tiles again, when the world next settles.
    pub(crate) fn mark_stale(&mut self, entity: EntityId) {
        self.stockpiles.stale_entities.extend(self.stockpiles.index.is_some().then_some(entity));
    }

    pub(crate) fn unreserve(&mut self, Reservation { pile, count }: Reservation) {
        self.mark_stale(pile.entity);
        match self.reserved(pile) - count {
            Count::ZERO => self.reserved.remove(&pile),
            left => self.reserved.insert(pile, left),
        };
    }

    /// The thinking that may still be begun in a tick.
    pub(crate) fn effort_left(&self, now: Tick) -> Effort {
        let spent = if self.spent.0 == now { self.spent.1.0 } else { 0 };
        Effort(
            (EFFORT_IN_A_TICK + EFFORT_FOR_EACH * self.roster.len() as u64).saturating_sub(spent),
        )
    }

    pub(crate) fn spend(&mut self, now: Tick, effort: Effort) {
        self.spent = (now, if self.spent.0 == now { self.spent.1 + effort } else { effort });
    }
}

pub(crate) fn job_board(world: &WorldState) -> &JobBoard {
    world.system()
}

pub(crate) fn board_mut(world: &mut WorldState) -> &mut JobBoard {
    world.system_mut()
}

/// Asks for a round of settling if an index has anything to look at again.
pub(crate) fn settle_if_stale(world: &mut WorldState) {
    let JobBoard { stockpiles, bills, .. } = job_board(world);
    if !(stockpiles.stale.is_empty()
        && stockpiles.stale_entities.is_empty()
        && bills.stale.is_empty())
    {
        world.request_settle::<JobBoard>();
    }
}

/// Begins the tally, if there is a use for one.
pub(crate) fn start_counting(world: &mut WorldState) {
    let board = job_board(world);
    if board.bills.tally.is_none() && !board.bills.is_empty() {
        let tally = Tally::of(world, &board.roster);
        board_mut(world).bills.tally = Some(tally);
    }
}

/// How many of a good, by its usual prototype, the colony has on a grid.
pub(crate) fn colony_stock(world: &WorldState, grid: GridId, good: Name) -> Count {
    let board = job_board(world);
    match &board.bills.tally {
        Some(tally) => tally.total(grid, good),
        None => Tally::of(world, &board.roster).total(grid, good),
    }
}

/// Brings the tally up to date, and gives the goods whose stock may have changed.
pub(crate) fn recount(world: &mut WorldState) -> Vec<Name> {
    let bills = &mut board_mut(world).bills;
    let (mut depots, mut changed) = (std::mem::take(&mut bills.stale), Vec::new());
    let Some(mut tally) = bills.tally.take() else { return changed };
    depots.sort_unstable();
    depots.dedup();
    depots
        .into_iter()
        .for_each(|depot| tally.recount(world, depot, &job_board(world).roster, &mut changed));
    board_mut(world).bills.tally = Some(tally);
    changed.sort_unstable();
    changed.dedup();
    changed
}
