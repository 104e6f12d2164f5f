//! What the changes in a world mean for the board. Each costs only the jobs that it could concern.

use hullwright_core::{EntityId, Face, Footprint, Rect, Region, Ticks, Tile};
use hullwright_kernel::system::Change;
use hullwright_kernel::{EntityRef, SlotId, WorldState};
use hullwright_navigation::prelude::*;
use hullwright_navigation::{is_door, lets_through};
use hullwright_protocol::{JobId, Stall, Switch};

use crate::board::{Depot, ItemIds, JobBoard, board_mut, find_job, job_board, recount};
use crate::filing::{
    likeness_of, notice_item, offer, rouse_groups, wake_all_jobs, wake_behind_actor, wake_job,
};
use crate::jobs::{end_job, notice_items, relist};
use crate::limiter::{ask_stations, is_limited, stations_watching};
use crate::members::on_able_changed;
use crate::planning::CrewRules;
use crate::reach::{area_of, around, outermost};
use crate::sleep::{call_dispatcher, check_shut_in, wake_if_idle};
use crate::state::{Wait, postings_on};
use crate::stockpile::{call_haulers, list_shelf, refresh, switch_index};
use crate::supply::{items_on, items_with};

/// Looks at a job again whose entity or tile has changed.
fn touch_job(world: &mut WorldState, id: JobId) -> Option<()> {
    let job = find_job(world, id).filter(|_| !job_board(world).taken.contains_key(&id))?;
    match (job.is_met(), job.posting.wait) {
        (true, _) if !job.request().is_standing && !job.is_own() => end_job(world, id, true),
        (true, Some(Wait::Met)) | (_, Some(Wait::Rest)) => {}
        (_, Some(_)) => wake_job(world, id),
        (_, None) if job.posting.likeness != Some(likeness_of(job)) => offer(world, id, Ticks(1))?,
        (_, None) => {}
    }
    Some(())
}

pub(crate) fn touch_entity(world: &mut WorldState, id: EntityId) {
    let jobs = world.entity(id).map_or(&[][..], postings_on);
    Vec::from_iter(jobs.iter().map(|job| job.id))
        .into_iter()
        .for_each(|job| _ = touch_job(world, job));
}

fn touch_tile(world: &mut WorldState, tile: Tile) {
    job_board(world).jobs_at(tile).to_vec().into_iter().for_each(|job| _ = touch_job(world, job));
}

fn has_crew(world: &WorldState) -> bool {
    !job_board(world).roster.is_empty()
}

/// Lists items where they have turned up, and tells the jobs that watch for them.
fn add_stock(world: &mut WorldState, holder: EntityId, items: ItemIds) -> Option<()> {
    let outer = outermost(world.entity(holder)?);
    let (id, tile, is_actor) = (outer.id(), outer.position().tile(), outer.is_actor());
    // What a crew member has in hand is of no use to others until they have done with it.
    let is_spare = !is_actor || job_board(world).thinking != Some(id);
    (!is_actor || job_board(world).is_crew(id)).then_some(())?;
    for item in items {
        let stock = &mut board_mut(world).stock;
        if is_actor {
            stock.add_carried(id, item)
        } else {
            stock.add(tile, item)
        }
        if is_spare && !job_board(world).groups.shortages.is_empty() {
            notice_item(world, world.rules().recipe_book().book().name(item));
        }
    }
    Some(())
}

fn restock(world: &mut WorldState, id: EntityId) -> Option<()> {
    let entity = world.entity(id).filter(|entity| has_crew(world) && !entity.is_actor())?;
    add_stock(world, id, items_with(entity))
}

fn restock_slot(world: &mut WorldState, holder: EntityId, slot: SlotId) -> Option<()> {
    let item = world.item_in(slot).filter(|_| has_crew(world))?;
    let items = world.rules().recipe_book().aspects(item).into_iter().map(|(item, _)| item);
    add_stock(world, holder, items.collect())
}

/// Stops listing what is no longer on a tile.
fn take_stock(world: &mut WorldState, tile: Tile) {
    if job_board(world).stock.lists(tile) {
        let items = items_on(world, tile);
        board_mut(world).stock.keep_only(tile, &items);
    }
}

/// Notes that a tile may have been opened or shut, on any side.
pub(crate) fn notice_layout(world: &mut WorldState, tile: Tile) {
    if !has_crew(world) {
        return;
    }
    let (map, board) = (world.map(), job_board(world));
    let beside = Face::ALL.into_iter().map(|face| tile.beside(face)).chain([tile]);
    let mut areas = beside.filter_map(|near| map.area(near));
    let is_divided = areas.next().is_some_and(|first| areas.any(|other| other != first));
    let is_open = map.is_walkable(tile);
    let is_gap = is_open && map.is_chokepoint(tile);
    let is_awaited = !board.blocked.is_empty()
        || !board.groups.shortages.is_empty()
        || board.stockpiles.index.is_some();
    let has_open_jobs = !board.groups.ready.is_empty();
    drop(areas);
    drop(map);
    if is_divided || is_gap {
        check_shut_in(world);
    }
    if is_divided && has_open_jobs {
        // Nobody looks at jobs that are far from their own area.
        call_dispatcher(world, Ticks(2));
    }
    if is_open && !is_gap {
        call_haulers(world, tile);
    }
    if is_gap && is_awaited {
        wake_all_jobs(world);
    } else if is_awaited {
        for near in around(tile).chain([tile.beside(Face::Up)]) {
            let waiting = job_board(world).jobs_at(near).iter().copied();
            let is_stuck =
                |job: &JobId| match job_board(world).filed.get(job).and_then(|filed| filed.wait) {
                    Some(Wait::Job(_) | Wait::Actor(_)) => is_open,
                    wait => wait == Some(Wait::Change),
                };
            Vec::from_iter(waiting.filter(is_stuck))
                .into_iter()
                .for_each(|job| wake_job(world, job));
        }
        rouse_groups(world, |stall| is_open && matches!(stall, Stall::OutOfReach(_)));
    }
}

/// What some changes leave to be done once for each tile.
#[derive(Default)]
struct Tiles {
    reshaped: Vec<Tile>,
    touched: Vec<Tile>,
    emptied: Vec<Tile>,
    /// The limited stations that may be able to go on.
    stations: Vec<EntityId>,
}

fn each_once(mut tiles: Vec<Tile>, mut visit: impl FnMut(Tile)) {
    tiles.sort_unstable();
    tiles.dedup();
    tiles.into_iter().for_each(&mut visit);
}

/// The tiles that an entity may have covered while its own was `tile`.
fn covered_from(world: &WorldState, id: EntityId, tile: Tile) -> Rect {
    let size = match world.entity(id) {
        Some(entity) => entity.footprint(),
        None => world.system::<JobBoard>().gone.get(&id).copied().unwrap_or_default(),
    };
    let (width, height) = size.size();
    let reach = width.max(height) - 1;
    Rect::new(tile.offset(-reach, -reach), tile.offset(reach, reach))
}

/// Marks what the haulers' index and the tally have to look at again.
fn notice_stock(
    world: &mut WorldState,
    change: Change,
    is_actor: bool,
    stations: &mut Vec<EntityId>,
) {
    let tiles = match change {
        Change::Entered { .. } | Change::Left { .. } | Change::Turned { .. } if is_actor => return,
        Change::Entered { entity, tile } | Change::Left { entity, tile } => {
            list_shelf(world, entity);
            covered_from(world, entity, tile)
        }
        Change::RegionLoaded { region } | Change::RegionUnloaded { region } => {
            let shelves = job_board(world).stockpiles.shelves.clone();
            shelves.into_iter().for_each(|id| list_shelf(world, id));
            stations.extend(&job_board(world).bills.limited);
            let first = region.tiles().next().unwrap_or_default();
            let reach =
                i32::from(Footprint::LONGEST_SIDE) * i32::from(world.rules().has_footprints());
            Rect::new(
                first.offset(-reach, -reach),
                first.offset(Region::SIDE - 1 + reach, Region::SIDE - 1 + reach),
            )
        }
        _ => match change.tile() {
            Some(tile) => tile.into(),
            None => return,
        },
    };
    let board = job_board(world);
    let (is_counting, is_hauling) = (board.bills.tally.is_some(), board.stockpiles.index.is_some());
    if !is_counting && !is_hauling {
        return;
    }
    let entity = change.entity().and_then(|id| world.entity(id));
    stations.extend(entity.filter(|&it| is_counting && is_limited(it)).map(EntityRef::id));
    let carrier = entity.map(outermost).filter(|it| it.is_actor()).map(EntityRef::id);
    // What was on a tile may be in someone's hands by now.
    let is_on_tile = carrier.is_none()
        || matches!(
            change,
            Change::Entered { .. } | Change::Left { .. } | Change::Restacked { .. }
        );
    let board = board_mut(world);
    if is_counting {
        board.bills.stale.extend(carrier.map(Depot::Crew));
        board.bills.stale.extend(tiles.tiles().map(Depot::Tile));
    }
    if is_hauling && is_on_tile {
        board.stockpiles.stale.extend(tiles.tiles());
    }
}

fn hear(world: &mut WorldState, change: Change, tiles: &mut Tiles) {
    let entity = change.entity().and_then(|id| world.entity(id));
    let (is_actor, shapes) =
        entity.map_or((false, true), |it| (it.is_actor(), it.def().shapes_layout()));
    let swung = entity.is_some_and(swings);
    notice_stock(world, change, is_actor, &mut tiles.stations);
    match change {
        Change::Entered { entity, .. } if job_board(world).unable.contains(&entity) => {
            on_able_changed(world, entity)
        }
        Change::Switched { entity, switch: Switch::Incapacitated, .. } if is_actor => {
            on_able_changed(world, entity)
        }
        Change::Entered { .. }
        | Change::Left { .. }
        | Change::Turned { .. }
        | Change::Switched { .. }
        | Change::Data { .. }
            if is_actor => {}
        Change::Entered { entity, tile } | Change::Left { entity, tile } => {
            for job in Vec::from_iter(
                world.entity(entity).map_or(&[][..], postings_on).iter().map(|job| job.id),
            ) {
                relocate(world, job);
            }
            let covered = covered_from(world, entity, tile);
            tiles.touched.extend(covered.tiles());
            tiles.reshaped.extend(covered.tiles().filter(|_| shapes));
            match change {
                Change::Entered { .. } => _ = restock(world, entity),
                _ => tiles.emptied.push(tile),
            }
        }
        Change::Turned { entity, tile } => {
            tiles.reshaped.extend(covered_from(world, entity, tile).tiles().filter(|_| shapes))
        }
        Change::Switched { entity: id, tile, switch, .. } => {
            let is_swing = switch == Switch::Open && swung;
            tiles.reshaped.extend((shapes && !is_swing).then_some(tile));
            tiles.touched.push(tile);
            restock(world, id);
        }
        Change::Contents { entity, slot, .. } => {
            restock_slot(world, entity, slot);
            touch_entity(world, entity);
        }
        Change::Data { entity, .. } | Change::Reagents { entity, .. } => {
            restock(world, entity);
            touch_entity(world, entity);
        }
        Change::Floor { tile } => {
            tiles.touched.push(tile);
            tiles.reshaped.push(tile);
        }
        Change::RegionLoaded { .. } | Change::RegionUnloaded { .. } if has_crew(world) => {
            check_shut_in(world);
            wake_all_jobs(world);
        }
        _ => {}
    }
}

/// Whether it is a door that anybody can open again, so that opening and shutting it change no route.
fn swings(entity: EntityRef<'_>) -> bool {
    is_door(entity.def()) && lets_through(entity.def())
}

/// Lists a job whose entity has been moved.
fn relocate(world: &mut WorldState, job: JobId) {
    let before = job_board(world).filed.get(&job).map(|filed| filed.tile);
    relist(world, job);
    if before != job_board(world).filed.get(&job).map(|filed| filed.tile) {
        wake_job(world, job);
    }
}

/// Notes that an entity is about to leave their tile.
pub(crate) fn notice_leaving(world: &mut WorldState, id: EntityId, tile: Tile) {
    if let Some(size) = world.entity(id).map(EntityRef::footprint).filter(|it| it.is_large()) {
        board_mut(world).gone.insert(id, size);
        world.request_settle::<JobBoard>();
    }
    let board = job_board(world);
    let is_displaced = board.thinking != Some(id) && board.is_crew(id);
    if board.behind_actor.contains_key(&id) {
        wake_behind_actor(world, id);
    }
    if is_displaced {
        board_mut(world).displaced.push((id, tile));
        world.request_settle::<JobBoard>();
    }
}

/// The changes of layout above which it is quicker to look at everything than at each.
const MANY: usize = 64;

/// Whether two tiles side by side are open now. Neither would count as a gap, as the other is a way round it.
fn opens_wide(world: &WorldState, reshaped: &[Tile]) -> bool {
    let beside = |&tile: &Tile| [tile.offset(1, 0), tile.offset(0, 1)].map(|next| [tile, next]);
    let mut pairs = reshaped.iter().flat_map(beside).filter(|[_, next]| reshaped.contains(next));
    has_crew(world) && pairs.any(|pair| pair.iter().all(|&tile| world.map().is_walkable(tile)))
}

/// Brings the board up to date, once a command or a turn is over.
pub(crate) fn settle(world: &mut WorldState) {
    let (changes, mut tiles) = (world.take_changes::<JobBoard>(), Tiles::default());
    changes.iter().for_each(|&change| hear(world, change, &mut tiles));
    world.recycle_changes::<JobBoard>(changes);
    board_mut(world).gone.clear();
    let board = board_mut(world);
    if board.bills.tally.is_some() {
        board.bills.stale.extend(board.displaced.iter().map(|&(id, _)| Depot::Crew(id)));
    }
    tiles.stations.append(&mut board.bills.freed);
    for good in recount(world) {
        let bills = Vec::from_iter(job_board(world).bills.for_good(good));
        bills.into_iter().for_each(|job| _ = touch_job(world, job));
        tiles.stations.extend(stations_watching(world, good));
    }
    ask_stations(world, tiles.stations);
    switch_index(world);
    refresh(world, true);
    each_once(tiles.emptied, |tile| take_stock(world, tile));
    each_once(tiles.touched, |tile| touch_tile(world, tile));
    if tiles.reshaped.len() <= MANY && !opens_wide(world, &tiles.reshaped) {
        each_once(tiles.reshaped, |tile| notice_layout(world, tile));
    } else if has_crew(world) {
        check_shut_in(world);
        wake_all_jobs(world);
    }
    for (id, from) in std::mem::take(&mut board_mut(world).displaced) {
        wake_if_idle(world, id);
        let map = world.map();
        let is_elsewhere =
            world.entity(id).is_some_and(|crew| area_of(&map, crew) != map.area_from(from));
        drop(map);
        if is_elsewhere {
            wake_all_jobs(world);
            notice_items(world, id);
        }
    }
}
