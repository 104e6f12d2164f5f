//! What a tile of a stockpile has room for.

use hullwright_construction::prelude::*;
use hullwright_core::{Count, Name, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_logistics::Role;
use hullwright_logistics::prelude::*;
use hullwright_mechanisms::Surface;
use hullwright_navigation::prelude::*;
use hullwright_navigation::{is_door, opens_by_hand};
use hullwright_protocol::Switch;
use hullwright_stations::prelude::*;
use smallvec::SmallVec;

use crate::board::{Room, Rooms, Rule, job_board};
use crate::capacity::is_locker;

/// What items are put in or on.
#[derive(Clone, Copy)]
pub(crate) enum Store<'w> {
    Floor,
    Table(EntityRef<'w>),
    Crate(EntityRef<'w>),
    Bin(EntityRef<'w>),
}

/// The containers of a cargo block that is only for keeping things in, and that a click fills.
fn shelves_of(entity: EntityRef<'_>) -> impl Iterator<Item = Name> {
    let block = entity
        .def()
        .cargo_block()
        .filter(|own| own.takes_clicks && entity.def().station().is_none());
    let groups = block.into_iter().flat_map(|own| &own.groups).filter(|own| own.role == Role::Both);
    let own = groups.filter(|group| group.containers == [group.name]).map(|group| group.name);
    own.filter(move |&name| entity.is_accessible(name))
}

impl<'w> Store<'w> {
    /// `None` if nothing can be kept on the tile.
    pub(crate) fn on(world: &'w WorldState, tile: Tile) -> Option<Self> {
        let mut is_clear = true;
        for entity in world.entities_on(tile).filter(|it| !it.is_actor() && !it.def().is_item) {
            let is_own_tile = entity.position().tile() == tile;
            if is_own_tile && shelves_of(entity).next().is_some() {
                return Some(Self::Bin(entity));
            } else if is_own_tile
                && is_locker(entity)
                && (entity.is(Switch::Open) || opens_by_hand(entity))
            {
                // It is filled by standing in it.
                let is_solid = |it: EntityRef<'_>| {
                    it.id() != entity.id() && !it.is_actor() && it.def().shapes_layout()
                };
                return (world.floor(tile).is_some() && !world.entities_on(tile).any(is_solid))
                    .then_some(Self::Crate(entity));
            } else if is_own_tile && entity.def().mechanism::<Surface>().is_some() {
                return Some(Self::Table(entity));
            }
            let planned = entity.plan().and_then(|(recipe, _)| recipe.display);
            is_clear &= !is_door(entity.def())
                && entity.def().station().is_none()
                && !planned.is_some_and(|kind| world.rules()[kind].shapes_layout());
        }
        (is_clear && world.is_standing_room(tile)).then_some(Self::Floor)
    }

    pub(crate) fn entity(self) -> Option<EntityRef<'w>> {
        match self {
            Self::Floor => None,
            Self::Table(entity) | Self::Crate(entity) | Self::Bin(entity) => Some(entity),
        }
    }
}

/// A store, with what is in it and what is on its way there.
pub(crate) struct Space<'w> {
    world: &'w WorldState,
    pub(crate) store: Store<'w>,
    /// The slots that are not filled, or that only `goods` fill.
    slots: u64,
    /// For a bin, only what is coming.
    goods: SmallVec<[(&'w EntityDef, Count); 4]>,
}

impl<'w> Space<'w> {
    pub(crate) fn on(world: &'w WorldState, tile: Tile, rule: &Rule) -> Option<Self> {
        let store = Store::on(world, tile)?;
        let mut space =
            Self { world, store, slots: rule.storage.stacks.into(), goods: SmallVec::new() };
        if let Store::Bin(bin) = store {
            space.slots = shelves_of(bin).map(|name| bin.free_slots(name)).sum();
        } else {
            let loose = world.entities_on(tile).filter(|it| it.def().is_item && it.is_loose());
            let packed = store.entity().into_iter().flat_map(|own| {
                own.containers()
                    .filter(move |&name| own.def().is_store(name))
                    .flat_map(move |name| own.contents(name))
            });
            loose
                .map(EntityRef::item)
                .chain(packed)
                .for_each(|item| space.add(item.def().usual, item.count()));
        }
        let incoming = job_board(world).stockpiles.incoming(tile);
        incoming.iter().for_each(|&(good, count)| space.add(good, count));
        Some(space)
    }

    /// Counts some more items as being there.
    pub(crate) fn add(&mut self, good: Name, count: Count) {
        match self.goods.iter_mut().find(|own| own.0.id == good) {
            Some((_, all)) => *all += count,
            None => self.goods.extend(self.world.rules().entity(good).map(|def| (def, count))),
        }
    }

    /// The slots that all goods but one take up.
    fn slots_used(&self, but: Option<Name>) -> u64 {
        let others = self.goods.iter().filter(|own| Some(own.0.id) != but);
        others.map(|(def, count)| count.0.div_ceil(def.max_count().0)).fold(0, u64::saturating_add)
    }

    /// How many more of a good fit.
    pub(crate) fn room_for(&self, good: &EntityDef) -> Count {
        let (others, max) = (self.slots_used(Some(good.id)), good.max_count());
        let own: Count = self.goods.iter().filter(|own| own.0.id == good.id).map(|own| own.1).sum();
        let Store::Bin(bin) = self.store else {
            return max * Count(self.slots.saturating_sub(others)) - own;
        };
        let fitting = shelves_of(bin).filter(|&name| bin.lets_in(name, good));
        let (mut room, mut in_slot) = (Count::ZERO, max);
        for name in fitting {
            room += bin.room_for(name, &good.id.into());
            let stacks = bin
                .def()
                .container(name)
                .filter(|_| good.stack.is_some())
                .map_or(1, |own| own.stacks);
            in_slot = in_slot.max(max * Count(stacks.into()));
        }
        room - in_slot * Count(others.min(self.slots)) - own
    }

    /// The sorts of room that it has.
    pub(crate) fn rooms(&self) -> Rooms {
        let mut present =
            SmallVec::<[&EntityDef; 4]>::from_iter(self.goods.iter().map(|own| own.0));
        if let Store::Bin(bin) = self.store {
            for item in shelves_of(bin).flat_map(|name| bin.contents(name)) {
                let is_new = present.iter().all(|def| def.id != item.def().usual);
                present.extend(self.world.rules().entity(item.def().usual).filter(|_| is_new));
            }
        }
        let other = if present.is_empty() { Room::Empty } else { Room::Shared };
        let with = present.iter().filter(|good| self.room_for(good) > Count::ZERO);
        let has_slot = self.slots > self.slots_used(None);
        with.map(|good| Room::With(good.id)).chain(has_slot.then_some(other)).collect()
    }
}
