//! The zones of a world, and the indices by which haulers find what is out of place and where there is room.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use hullwright_core::{Count, EntityId, Name, Region, Tick, Tile};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::EntityDef;
use hullwright_protocol::{Priority, Storage, Zone, ZoneId};
use smallvec::SmallVec;

use super::tile_index::TileIndex;
use crate::state::Delivery;

/// A digest of a [`Storage`]. Stockpiles that are set up alike are indexed as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RuleId(u64);

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) id: RuleId,
    pub(crate) storage: Storage,
}

impl Rule {
    pub(crate) fn new(storage: Storage) -> Arc<Self> {
        let id = RuleId(xxhash_rust::xxh3::xxh3_64(format!("{storage:?}").as_bytes()));
        Arc::new(Self { id, storage })
    }

    /// Whether it takes a good, which is given by its usual prototype.
    pub(crate) fn accepts(&self, good: &EntityDef, rules: &Rules) -> bool {
        let is_it = |&id: &Name| {
            id == good.id
                || good.tags.contains(&id)
                || good.stack.is_some_and(|stack| {
                    stack.id == id || rules.entity(id).is_some_and(|def| def.usual == good.id)
                })
        };
        self.storage.accepts.as_ref().is_none_or(|ids| ids.iter().any(is_it))
            && !self.storage.refuses.iter().any(is_it)
    }

    /// Whether it is a better place for a lot than where that is.
    pub(crate) fn draws(&self, lot: Lot, rules: &Rules) -> bool {
        Some(self.storage.priority) > lot.level
            && rules.entity(lot.good).is_some_and(|good| self.accepts(good, rules))
    }
}

/// Items of one good that are equally well placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lot {
    pub(crate) good: Name,
    /// The priority of the stockpile that has them, if one does.
    pub(crate) level: Option<Priority>,
}

/// A sort of room on a tile of a stockpile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Room {
    /// For more of a good that is there.
    With(Name),
    /// Nothing is there.
    Empty,
    /// For another stack, beside others.
    Shared,
}

pub(crate) type Lots = SmallVec<[Lot; 2]>;
pub(crate) type Rooms = SmallVec<[Room; 2]>;

/// It is kept while there are both crew and stockpiles, and is exact whenever the world has settled.
#[derive(Clone, Debug, Default)]
pub(crate) struct HaulIndex {
    /// The tiles with items that a hauler may take.
    pub(crate) tiles: TileIndex<()>,
    pub(crate) lots_on: HashMap<Tile, Lots>,
    /// How many tiles have each lot, in all and by region.
    pub(crate) lots: BTreeMap<Lot, usize>,
    pub(crate) lots_in: HashMap<Region, BTreeMap<Lot, usize>>,
    /// The rules that have any room, each with on how many tiles.
    pub(crate) rules: BTreeMap<RuleId, (Arc<Rule>, usize)>,
    pub(crate) rooms: HashMap<(RuleId, Room), TileIndex<()>>,
    rooms_on: HashMap<Tile, (RuleId, Rooms)>,
}

fn count(all: &mut BTreeMap<Lot, usize>, lot: Lot, is_added: bool) {
    let tiles = all.entry(lot).or_default();
    *tiles = if is_added { *tiles + 1 } else { *tiles - 1 };
    if *tiles == 0 {
        all.remove(&lot);
    }
}

impl HaulIndex {
    /// Whether some stockpile that has room would be a better place for a lot.
    pub(crate) fn is_wanted(&self, lot: Lot, rules: &Rules) -> bool {
        let kinds = [Room::Empty, Room::Shared, Room::With(lot.good)];
        let has_room = |id| kinds.iter().any(|&room| self.rooms.contains_key(&(id, room)));
        self.rules.values().any(|(rule, _)| rule.draws(lot, rules) && has_room(rule.id))
    }

    /// Says what lies on a tile, and gives the lots that are new there.
    pub(crate) fn set_lots(&mut self, tile: Tile, mut lots: Lots) -> Lots {
        let old = match lots.is_empty() {
            true => self.lots_on.remove(&tile),
            false => self.lots_on.insert(tile, lots.clone()),
        };
        match (old.is_some(), lots.is_empty()) {
            (false, false) => self.tiles.insert(tile, ()),
            (true, true) => self.tiles.remove(tile, ()),
            _ => {}
        }
        let old = old.unwrap_or_default();
        let gone = old.iter().filter(|lot| !lots.contains(lot)).map(|&lot| (lot, false));
        let new = lots.iter().filter(|lot| !old.contains(lot)).map(|&lot| (lot, true));
        for (lot, is_added) in gone.chain(new) {
            count(&mut self.lots, lot, is_added);
            let near = self.lots_in.entry(tile.region()).or_default();
            count(near, lot, is_added);
            if near.is_empty() {
                self.lots_in.remove(&tile.region());
            }
        }
        lots.retain(|lot| !old.contains(lot));
        lots
    }

    /// Says what room a tile has, and gives the sorts that are new there, each with whether it is the first of
    /// its rule.
    pub(crate) fn set_rooms(
        &mut self,
        tile: Tile,
        now: Option<(Arc<Rule>, Rooms)>,
    ) -> Vec<(Room, bool)> {
        let now = now.filter(|(_, rooms)| !rooms.is_empty());
        let keys = |id, rooms: &Rooms| Vec::from_iter(rooms.iter().map(|&room| (id, room)));
        let new = now.as_ref().map_or(Vec::new(), |(rule, rooms)| keys(rule.id, rooms));
        let before = match now {
            Some((rule, rooms)) => {
                let id = rule.id;
                self.rules.entry(id).or_insert((rule, 0)).1 += 1;
                self.rooms_on.insert(tile, (id, rooms))
            }
            None => self.rooms_on.remove(&tile),
        };
        if let Some((id, _)) = before
            && let Some((rule, tiles @ 2..)) = self.rules.remove(&id)
        {
            self.rules.insert(id, (rule, tiles - 1));
        }
        let old = before.map_or(Vec::new(), |(id, rooms)| keys(id, &rooms));
        for key in old.iter().filter(|key| !new.contains(key)) {
            let tiles = self.rooms.entry(*key).or_default();
            tiles.remove(tile, ());
            if tiles.is_empty() {
                self.rooms.remove(key);
            }
        }
        let gained = new.into_iter().filter(|key| !old.contains(key)).map(|key| {
            let tiles = self.rooms.entry(key).or_default();
            let is_first = tiles.is_empty();
            tiles.insert(tile, ());
            (key.1, is_first)
        });
        gained.collect()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stockpiles {
    pub(crate) zones: BTreeMap<ZoneId, (Zone, Arc<Rule>)>,
    /// The tiles that haulers leave alone, each until when.
    pub(crate) holds: BTreeMap<Tile, Tick>,
    /// Where there may be something to haul that the sleepers have yet to look at.
    pub(crate) call: Option<Tile>,

    // What follows is not saved.
    /// The zones on each tile, oldest first.
    zones_on: HashMap<Tile, SmallVec<[ZoneId; 1]>>,
    /// The entities that have the component `Stockpile`. It is kept only while there are crew.
    pub(crate) shelves: BTreeSet<EntityId>,
    pub(crate) index: Option<HaulIndex>,
    /// What haulers are bringing to each tile.
    incoming: HashMap<Tile, SmallVec<[(Name, Count); 2]>>,
    /// The tiles and entities that the index has yet to look at again.
    pub(crate) stale: Vec<Tile>,
    pub(crate) stale_entities: Vec<EntityId>,
}

impl Stockpiles {
    /// Adds, changes or removes a zone, and gives it as it was.
    pub(crate) fn set_zone(&mut self, id: ZoneId, zone: Option<Zone>) -> Option<Zone> {
        let old = self.zones.remove(&id).map(|(zone, _)| zone);
        for tile in old.iter().flat_map(Zone::tiles) {
            let mut ids = self.zones_on.remove(&tile).unwrap_or_default();
            ids.retain(|other| *other != id);
            self.zones_on.extend((!ids.is_empty()).then_some((tile, ids)));
        }
        for tile in zone.iter().flat_map(Zone::tiles) {
            let ids = self.zones_on.entry(tile).or_default();
            ids.insert(ids.partition_point(|&other| other < id), id);
        }
        if let Some(zone) = zone {
            let rule = Rule::new(zone.storage.clone());
            self.zones.insert(id, (zone, rule));
        }
        old
    }

    pub(crate) fn zone_on(&self, tile: Tile) -> Option<ZoneId> {
        self.zones_on.get(&tile)?.last().copied()
    }

    pub(crate) fn incoming(&self, tile: Tile) -> &[(Name, Count)] {
        self.incoming.get(&tile).map_or(&[], |goods| goods)
    }

    /// Keeps room for a delivery, or gives it up.
    pub(crate) fn set_expected(
        &mut self,
        Delivery { tile, good, count }: Delivery,
        is_coming: bool,
    ) {
        let mut goods = self.incoming.remove(&tile).unwrap_or_default();
        match goods.iter_mut().find(|own| own.0 == good) {
            Some((_, all)) if is_coming => *all += count,
            Some((_, all)) => *all -= count,
            None => goods.extend(is_coming.then_some((good, count))),
        }
        goods.retain(|own| own.1 > Count::ZERO);
        self.incoming.extend((!goods.is_empty()).then_some((tile, goods)));
        self.stale.extend(self.index.is_some().then_some(tile));
    }
}
