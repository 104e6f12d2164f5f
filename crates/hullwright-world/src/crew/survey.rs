//! What a crew member can walk to, looked at from the nearest outwards and only as far as need be.

use std::iter::Peekable;

use foldhash::HashMap;
use hullwright_core::{Count, EntityId, Name, Tile};
use pathfinding::directed::dijkstra::dijkstra_reach;

use super::map::RING;
use super::{Pile, Traits};
use crate::cargo::Role;
use crate::rules::{Access, Layers};
use crate::{EntityRef, HANDS, INVENTORY, ItemRef, Switch, WorldState};

/// Items that crew could have.
#[derive(Clone, Copy)]
pub(super) struct Stock<'w> {
    pub(super) item: ItemRef<'w>,
    pub(super) pile: Pile,
    /// How many nobody has a use for.
    pub(super) free: Count,
    /// How many of those were delivered to where they are, and are not to be delivered elsewhere.
    pub(super) delivered: Count,
    /// The crew member who carries them.
    pub(super) carrier: Option<EntityId>,
    pub(super) tile: Tile,
    pub(super) distance: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Workplace<'w> {
    pub(super) station: EntityRef<'w>,
    pub(super) is_free: bool,
    pub(super) distance: u32,
}

type Flood<'w> = Peekable<Box<dyn Iterator<Item = (Tile, u32)> + 'w>>;

pub(super) struct Survey<'w> {
    pub(super) crew: EntityRef<'w>,
    pub(super) traits: Traits,
    flood: Flood<'w>,
    /// How far it has looked.
    pub(super) radius: u32,
    /// The tiles that can be walked to, the nearest first.
    pub(super) floor: Vec<Tile>,
    /// The distance of each tile that has something on it and can be reached from one of those.
    reached: HashMap<Tile, u32>,
    pub(super) stocks: Vec<Stock<'w>>,
    pub(super) workplaces: Vec<Workplace<'w>>,
    /// The other crew, with their distances.
    pub(super) mates: Vec<(EntityRef<'w>, u32)>,
    /// What is waiting to be built.
    pub(super) sites: Vec<EntityRef<'w>>,
}

impl<'w> EntityRef<'w> {
    /// What an actor has in hands and inventory.
    pub(super) fn load(self) -> impl Iterator<Item = ItemRef<'w>> {
        self.contents(HANDS).chain(self.contents(INVENTORY))
    }

    /// Whether crew help themselves to what is in a container. They leave alone what a machine or a
    /// line of ducts is about to use.
    fn is_open_to_crew(self, container: Name) -> bool {
        let Some(access) = self.def().container(container).map(|container| container.access) else {
            return false;
        };
        let can_reach =
            self.is_accessible(container) || access == Access::WhenOpen && self.opens_by_hand();
        let is_spare = match (&self.def().station, self.def().cargo_block()) {
            (Some(station), _) => !station.inputs.contains(&container) || self.orders().is_empty(),
            (None, Some(block)) => {
                let mut groups =
                    block.groups.iter().filter(|group| group.containers.contains(&container));
                block.machine.is_none() && groups.any(|group| group.role != Role::Input)
            }
            (None, None) => self.def().is_store(container),
        };
        can_reach && is_spare
    }
}

impl WorldState {
    /// Everything on a tile that crew could take, but for what actors carry.
    pub(super) fn piles_on(&self, tile: Tile) -> Vec<(Pile, ItemRef<'_>)> {
        let mut piles = Vec::new();
        for entity in self.entities_on(tile).filter(|entity| !entity.is_actor()) {
            if entity.is_loose() && entity.state.postings().is_empty() {
                piles.push((entity.id().into(), entity.item()));
            }
            for name in entity.containers().filter(|&name| entity.is_open_to_crew(name)) {
                piles.extend(entity.contents(name).map(|item| (pile_of(entity, name, item), item)));
            }
        }
        piles.retain(|&(_, item)| is_fit(item));
        piles
    }

    /// How many of each of some piles are not claimed. Several may be parts of one.
    pub(super) fn unclaimed(&self, piles: &[(Pile, ItemRef<'_>)]) -> Vec<Count> {
        let free = piles.iter().enumerate().map(|(n, &(pile, item))| {
            let earlier =
                piles[..n].iter().filter(|other| pile.inside.is_some() && other.0 == pile);
            item.count() - (self.roster.claimed(pile) - earlier.map(|other| other.1.count()).sum())
        });
        free.collect()
    }
}

pub(super) fn pile_of(holder: EntityRef<'_>, container: Name, item: ItemRef<'_>) -> Pile {
    let number = Pile { entity: holder.id(), inside: Some((container, item.def().id)) };
    item.entity().map_or(number, |entity| entity.id().into())
}

pub(super) fn is_fit(item: ItemRef<'_>) -> bool {
    let def = item.def();
    def.is_item && !def.is_unremovable && def.station.is_none() && !item.is_shunned()
}

impl<'w> Survey<'w> {
    pub(super) fn new(crew: EntityRef<'w>, traits: Traits) -> Self {
        let (world, start) = (crew.world(), crew.position().tile());
        let steps = move |&tile: &Tile| world.steps_from(tile).map(|to| (to, 1));
        let flood = dijkstra_reach(&start, steps).map(|found| (found.node, found.total_cost));
        let flood: Box<dyn Iterator<Item = _>> = Box::new(flood);
        let (floor, reached, stocks, workplaces, mates, sites) = Default::default();
        Self {
            crew,
            traits,
            flood: flood.peekable(),
            radius: 0,
            floor,
            reached,
            stocks,
            workplaces,
            mates,
            sites,
        }
    }

    /// Whether there is nothing more to see.
    pub(super) fn is_complete(&mut self) -> bool {
        let sight = self.traits.sight();
        self.flood.peek().is_none_or(|&(_, distance)| distance > sight)
    }

    pub(super) fn look_to(&mut self, radius: u32) {
        let radius = radius.min(self.traits.sight());
        self.radius = self.radius.max(radius);
        while let Some((tile, distance)) = self.flood.next_if(|&(_, distance)| distance <= radius) {
            self.floor.push(tile);
            for (x, y) in [(0, 0)].into_iter().chain(RING) {
                self.look_at(tile, tile.offset(x, y), distance);
            }
        }
    }

    /// Looks further until `found` gives something.
    pub(super) fn search<T>(
        &mut self,
        radius: u32,
        found: impl Fn(&Self) -> Option<T>,
    ) -> Option<T> {
        self.look_to(0);
        loop {
            let result = found(self);
            if result.is_some() || self.radius >= radius || self.is_complete() {
                return result;
            }
            self.look_to(radius.min(self.radius + 1 + self.radius / 4));
        }
    }

    /// How far it is to where a tile with something on it can be reached from.
    pub(super) fn distance_to(&mut self, tile: Tile) -> Option<u32> {
        self.search(u32::MAX, |survey| survey.reached.get(&tile).copied())
    }

    fn look_at(&mut self, from: Tile, tile: Tile, distance: u32) {
        let (world, at) = (self.crew.world(), tile.centre());
        if world.entities_on(tile).next().is_none() || self.reached.contains_key(&tile) {
            return;
        }
        let line = (from.centre(), at);
        if world
            .check_line(line, WorldState::REACH, Layers::REACH, |_, solid| !solid.contains(at))
            .is_err()
        {
            return;
        }
        self.reached.insert(tile, distance);

        let (mut kept, own) = (Vec::new(), self.crew.id());
        for entity in world.entities_on(tile).filter(|entity| entity.id() != own) {
            if entity.is_crew() {
                self.look_at_mate(entity, distance);
            } else if !entity.is_actor() {
                kept.extend(entity.details().into_iter().flat_map(|d| d.kept.clone()));
                self.sites.extend(Some(entity).filter(|entity| entity.jobs().next().is_some()));
            }
            if entity.check_station().is_ok() {
                let is_free = world.roster.claimed(entity.id().into()) == Count::ZERO
                    && entity.orders().is_empty();
                self.workplaces.push(Workplace { station: entity, is_free, distance });
            }
        }
        let piles = world.piles_on(tile);
        for (free, (pile, item)) in world.unclaimed(&piles).into_iter().zip(piles) {
            let delivered = take_kept(&mut kept, item, free);
            self.stocks.push(Stock { item, pile, free, delivered, carrier: None, tile, distance });
        }
    }

    /// Crew put down for one another whatever their own job and goals have no use for.
    fn look_at_mate(&mut self, mate: EntityRef<'w>, distance: u32) {
        self.mates.push((mate, distance));
        let mut kept = Vec::from_iter(mate.details().into_iter().flat_map(|d| d.kept.clone()));
        let duty = mate.crew().and_then(|crew| crew.duty.as_ref());
        for container in [HANDS, INVENTORY].map(Name::new) {
            for item in mate.contents(container).filter(|&item| is_fit(item)) {
                let is_spare = !mate.is(Switch::Incapacitated)
                    && duty.is_none_or(|duty| {
                        container != HANDS
                            && duty
                                .uses
                                .as_ref()
                                .is_some_and(|uses| !uses.contains(&item.def().usual))
                    });
                let spare = item.count() - take_kept(&mut kept, item, item.count());
                self.stocks.extend((spare > Count::ZERO).then(|| Stock {
                    item,
                    pile: pile_of(mate, container, item),
                    free: if is_spare { spare } else { Count::ZERO },
                    delivered: Count::ZERO,
                    carrier: Some(mate.id()),
                    tile: mate.position().tile(),
                    distance,
                }));
            }
        }
    }
}

/// How many of some items count towards what is to be kept where they are.
fn take_kept(kept: &mut [(Name, Count)], item: ItemRef<'_>, most: Count) -> Count {
    let Some((_, left)) = kept.iter_mut().find(|(good, _)| *good == item.def().usual) else {
        return Count::ZERO;
    };
    let taken = most.min(*left);
    *left -= taken;
    taken
}
