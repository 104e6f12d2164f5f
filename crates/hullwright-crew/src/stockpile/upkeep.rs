//! Marking zones, keeping the haulers' index up to date, and waking them.

use std::sync::Arc;

use hullwright_core::{EntityId, Name, Seconds, Ticks, Tile, name};
use hullwright_kernel::{Rules, WorldState};
use hullwright_protocol::{Limit, Refusal, Storage, Zone, ZoneId};

use super::{Space, rule_on, strays_on};
use crate::board::{HaulIndex, Lots, Room, Rule, board_mut, job_board};
use crate::limits::ZONE_TILES;
use crate::sleep::call_dispatcher;

/// How long haulers leave a tile alone.
const HOLD: Seconds = Seconds::whole(120);

/// The world's alarm at which the first hold ends.
pub(crate) fn hold_alarm() -> Name {
    name!("hullwright.crew.hold")
}

/// Whether each id of a stockpile's filter is that of an entity, a stack or a tag.
pub(crate) fn check_ids(rules: &Rules, storage: &Storage) -> Result<(), Refusal> {
    const KINDS: [&str; 3] = ["entity", "stack", "Tag"];
    let is_known = |&id: &Name| {
        rules.good(id).is_ok()
            || rules.content().get("Tag", id).is_some()
            || rules.entities().iter().any(|def| def.tags.contains(&id))
    };
    let unknown = storage.accepts.iter().flatten().chain(&storage.refuses).find(|id| !is_known(id));
    let known = KINDS
        .into_iter()
        .flat_map(|kind| rules.content().of_kind(kind))
        .filter(|it| it.is_usable());
    unknown.map_or(Ok(()), |&id| {
        Err(Refusal::unknown_id("item, stack or tag", id, known.map(|it| it.id())))
    })
}

fn check_zone(world: &WorldState, zone: &Zone) -> Result<(), Refusal> {
    if zone.area.iter().map(|rect| rect.area()).fold(0, u64::saturating_add) > ZONE_TILES {
        return Err(Refusal::over_limit(Limit::TilesAtOnce, ZONE_TILES));
    }
    for corner in zone.area.iter().flat_map(|rect| [rect.low(), rect.high()]) {
        match world.check_tile(corner) {
            Ok(()) | Err(Refusal::Unloaded(_)) => {}
            Err(refusal) => return Err(refusal),
        }
    }
    check_ids(world.rules(), &zone.storage)
}

fn replace_zone(world: &mut WorldState, id: ZoneId, zone: Option<Zone>) {
    let new = Vec::from_iter(zone.iter().flat_map(Zone::tiles));
    let all = &mut board_mut(world).stockpiles;
    let old = all.set_zone(id, zone);
    all.stale.extend(old.iter().flat_map(Zone::tiles).chain(new.iter().copied()));
    switch_index(world);
    refresh(world, true);
    new.first().into_iter().for_each(|&tile| call_haulers(world, tile));
}

pub(crate) fn add_zone(world: &mut WorldState, zone: Zone) -> Result<ZoneId, Refusal> {
    check_zone(world, &zone)?;
    let id = ZoneId(world.next_serial());
    replace_zone(world, id, Some(zone));
    Ok(id)
}

pub(crate) fn set_zone(
    world: &mut WorldState,
    id: ZoneId,
    zone: Option<Zone>,
) -> Result<(), Refusal> {
    job_board(world).stockpiles.zones.get(&id).ok_or(Refusal::NoZone)?;
    zone.iter().try_for_each(|zone| check_zone(world, zone))?;
    replace_zone(world, id, zone);
    Ok(())
}

/// Notes whether an entity is a shelf that stands somewhere.
pub(crate) fn list_shelf(world: &mut WorldState, id: EntityId) {
    let entity = world.entity(id).filter(|entity| entity.holder().is_none());
    let is_shelf = entity.is_some_and(|entity| entity.def().part::<Arc<Rule>>().is_some());
    let board = board_mut(world);
    let shelves = &mut board.stockpiles.shelves;
    _ = if is_shelf && !board.roster.is_empty() { shelves.insert(id) } else { shelves.remove(&id) };
}

/// Makes the index once there are both crew and stockpiles, and drops it when there are not.
pub(crate) fn switch_index(world: &mut WorldState) {
    let board = board_mut(world);
    let all = &mut board.stockpiles;
    if board.roster.is_empty() || all.zones.is_empty() && all.shelves.is_empty() {
        (all.index, all.call) = (None, None);
    } else if all.index.is_none() {
        all.index = Some(HaulIndex::default());
        let mut tiles = Vec::from_iter(all.zones.values().flat_map(|(zone, _)| zone.tiles()));
        let things = world.entities().filter(|it| it.holder().is_none() && !it.is_actor());
        tiles.extend(things.flat_map(|entity| entity.covers().tiles()));
        board_mut(world).stockpiles.stale.append(&mut tiles);
    }
}

/// Has the sleepers look whether there is something to haul, those nearest to a tile first.
pub(crate) fn call_haulers(world: &mut WorldState, tile: Tile) {
    let board = board_mut(world);
    if board.stockpiles.index.is_some() && !board.sleepers.is_empty() {
        board.stockpiles.call = Some(tile);
        call_dispatcher(world, Ticks(2));
    }
}

/// Lists a tile afresh, and says whether that may have given haulers work.
fn refresh_tile(world: &mut WorldState, tile: Tile) -> Option<bool> {
    let mut lots = Lots::from_iter(strays_on(world, tile).into_iter().map(|stray| stray.lot));
    lots.sort_unstable();
    lots.dedup();
    let rule = rule_on(world, tile).cloned();
    let rooms = rule
        .as_ref()
        .and_then(|rule| Some((Arc::clone(rule), Space::on(world, tile, rule)?.rooms())));
    let index = board_mut(world).stockpiles.index.as_mut()?;
    let (lots, rooms) = (index.set_lots(tile, lots), index.set_rooms(tile, rooms));
    let (board, rules) = (job_board(world), world.rules());
    let index = board.stockpiles.index.as_ref().filter(|_| !board.sleepers.is_empty())?;
    let draws = |room| {
        let mut fitting =
            index.lots.keys().filter(|lot| !matches!(room, Room::With(good) if good != lot.good));
        rule.as_ref().is_some_and(|rule| fitting.any(|&lot| rule.draws(lot, rules)))
    };
    // The first room of its sort may be for what a sleeper still carries.
    Some(
        lots.into_iter().any(|lot| index.is_wanted(lot, rules))
            || rooms.into_iter().any(|(room, is_first)| is_first || draws(room)),
    )
}

/// Lists the tiles afresh that have changed. Unless a world is being restored, haulers are to be `woken`.
pub(crate) fn refresh(world: &mut WorldState, wakes: bool) {
    let all = &mut board_mut(world).stockpiles;
    let (mut tiles, entities) =
        (std::mem::take(&mut all.stale), std::mem::take(&mut all.stale_entities));
    if all.index.is_none() {
        return;
    }
    let entities = entities.into_iter().filter_map(|id| world.entity(id));
    tiles.extend(entities.flat_map(|entity| entity.covers().tiles()));
    tiles.sort_unstable();
    tiles.dedup();
    let call = tiles.into_iter().filter(|&tile| refresh_tile(world, tile) == Some(true)).last();
    call.filter(|_| wakes).into_iter().for_each(|tile| call_haulers(world, tile));
}

/// Has haulers bring nothing to a tile for a while, and take nothing from it.
pub(crate) fn hold(world: &mut WorldState, tile: Tile) {
    if job_board(world).stockpiles.index.is_some() {
        let until = world.now() + world.rate().ticks(HOLD);
        board_mut(world).stockpiles.holds.insert(tile, until);
        end_holds(world);
    }
}

/// Ends the holds that are over, and sets the alarm for the next.
pub(crate) fn end_holds(world: &mut WorldState) {
    let now = world.now();
    let holds = &mut board_mut(world).stockpiles.holds;
    let over = holds.extract_if(.., |_, until| *until <= now).last();
    if let Some(next) = holds.values().min().copied() {
        world.set_world_alarm(hold_alarm(), next - now);
    }
    over.into_iter().for_each(|(tile, _)| call_haulers(world, tile));
}
