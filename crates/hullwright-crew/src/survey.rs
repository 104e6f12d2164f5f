//! What a crew member can walk to, looked at from the nearest outwards and only as far as need be.

use foldhash::{HashMap, HashMapExt};
use hullwright_core::{Count, EntityId, Name, Tile};
use hullwright_kernel::rules::{Access, Layers};
use hullwright_kernel::{EntityRef, HANDS, INVENTORY, ItemRef, WorldState};
use hullwright_logistics::Role;
use hullwright_logistics::prelude::*;
use hullwright_protocol::{Switch, Traits};
use hullwright_stations::prelude::*;

use crate::board::{job_board, jobs_on};
use crate::flood::Flood;
use crate::items::{is_fit, pile_of};
use crate::map::{RING, opens_by_hand};
use crate::state::{Pile, crew_of, kept_at, postings_on, sight_of};

/// Items that crew could have.
#[derive(Clone, Copy)]
pub(crate) struct Stock<'w> {
    pub(crate) item: ItemRef<'w>,
    pub(crate) pile: Pile,
    /// How many nobody has a use for.
    pub(crate) free: Count,
    /// How many of those were delivered to where they are, and are not to be delivered elsewhere.
    pub(crate) delivered: Count,
    /// The crew member who carries them.
    pub(crate) carrier: Option<EntityId>,
    pub(crate) tile: Tile,
    pub(crate) distance: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Workplace<'w> {
    pub(crate) station: EntityRef<'w>,
    pub(crate) is_free: bool,
    pub(crate) distance: u32,
}

pub(crate) struct Survey<'w> {
    pub(crate) crew: EntityRef<'w>,
    pub(crate) traits: Traits,
    flood: Flood<'w>,
    /// How far it has looked.
    pub(crate) radius: u32,
    /// The tiles that can be walked to, the nearest first.
    pub(crate) floor: Vec<Tile>,
    /// The distance of each tile that has something on it and can be reached from one of those.
    reached: HashMap<Tile, u32>,
    pub(crate) stocks: Vec<Stock<'w>>,
    pub(crate) workplaces: Vec<Workplace<'w>>,
    /// The other crew, with their distances.
    pub(crate) mates: Vec<(EntityRef<'w>, u32)>,
    /// What is waiting to be built.
    pub(crate) sites: Vec<EntityRef<'w>>,
}

/// Whether crew help themselves to what is in a container. They leave alone what a machine or a
/// line of ducts is about to use.
fn is_open_to_crew(entity: EntityRef<'_>, container: Name) -> bool {
    let Some(access) = entity.def().container(container).map(|container| container.access) else {
        return false;
    };
    let can_reach =
        entity.is_accessible(container) || access == Access::WhenOpen && opens_by_hand(entity);
    let is_spare = match (entity.def().station(), entity.def().cargo_block()) {
        (Some(station), _) => !station.inputs.contains(&container) || entity.orders().is_empty(),
        (None, Some(block)) => {
            let mut groups =
                block.groups.iter().filter(|group| group.containers.contains(&container));
            block.machine.is_none() && groups.any(|group| group.role != Role::Input)
        }
        (None, None) => entity.def().is_store(container),
    };
    can_reach && is_spare
}

/// Everything on a tile that crew could take, but for what actors carry.
pub(crate) fn piles_on(world: &WorldState, tile: Tile) -> Vec<(Pile, ItemRef<'_>)> {
    let mut piles = Vec::new();
    for entity in world.entities_on(tile).filter(|entity| !entity.is_actor()) {
        if entity.is_loose() && postings_on(entity).is_empty() {
            piles.push((entity.id().into(), entity.item()));
        }
        for name in entity.containers().filter(|&name| is_open_to_crew(entity, name)) {
            piles.extend(entity.contents(name).map(|item| (pile_of(entity, name, item), item)));
        }
    }
    piles.retain(|&(_, item)| is_fit(item));
    piles
}

/// How many of each of some piles are not reserved. Several may be parts of one.
pub(crate) fn unreserved(world: &WorldState, piles: &[(Pile, ItemRef<'_>)]) -> Vec<Count> {
    let mut counted = HashMap::<Pile, Count>::new();
    let free = piles.iter().map(|&(pile, item)| {
        let mut reserved = job_board(world).reserved(pile);
        if reserved > Count::ZERO && pile.inside.is_some() {
            let earlier = counted.entry(pile).or_default();
            reserved -= std::mem::replace(earlier, *earlier + item.count());
        }
        item.count() - reserved
    });
    free.collect()
}

impl<'w> Survey<'w> {
    pub(crate) fn new(crew: EntityRef<'w>, traits: Traits) -> Self {
        Self {
            crew,
            traits,
            flood: Flood::new(crew.world(), crew.position().tile()),
            radius: 0,
            floor: Vec::with_capacity(64),
            reached: HashMap::with_capacity(12),
            stocks: Vec::with_capacity(8),
            workplaces: Vec::new(),
            mates: Vec::new(),
            sites: Vec::new(),
        }
    }

    /// Whether there is nothing more to see.
    pub(crate) fn is_complete(&self) -> bool {
        !self.flood.has_within(sight_of(self.traits))
    }

    pub(crate) fn look_to(&mut self, radius: u32) {
        let radius = radius.min(sight_of(self.traits));
        self.radius = self.radius.max(radius);
        while let Some((here, distance)) = self.flood.next_within(radius) {
            let tile = here.tile();
            self.floor.push(tile);
            for (x, y) in [(0, 0)].into_iter().chain(RING) {
                let near = here.near(tile.offset(x, y));
                if near.entities().next().is_some() {
                    self.look_at(tile, near.tile(), distance);
                }
            }
        }
    }

    /// Looks further until `found` gives something.
    pub(crate) fn search<T>(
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
    pub(crate) fn distance_to(&mut self, tile: Tile) -> Option<u32> {
        self.search(u32::MAX, |survey| survey.reached.get(&tile).copied())
    }

    fn look_at(&mut self, from: Tile, tile: Tile, distance: u32) {
        let (world, at) = (self.crew.world(), tile.centre());
        if self.reached.contains_key(&tile) {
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
            if crew_of(entity).is_some() {
                self.look_at_mate(entity, distance);
            } else if !entity.is_actor() {
                kept.extend(kept_at(entity));
                self.sites.extend(Some(entity).filter(|&entity| jobs_on(entity).next().is_some()));
            }
            if entity.check_station().is_ok() {
                let is_free = job_board(world).reserved(entity.id().into()) == Count::ZERO
                    && entity.orders().is_empty();
                self.workplaces.push(Workplace { station: entity, is_free, distance });
            }
        }
        let piles = piles_on(world, tile);
        for (free, (pile, item)) in unreserved(world, &piles).into_iter().zip(piles) {
            let delivered = take_kept(&mut kept, item, free);
            self.stocks.push(Stock { item, pile, free, delivered, carrier: None, tile, distance });
        }
    }

    /// Crew put down for one another whatever their own job and goals have no use for.
    fn look_at_mate(&mut self, mate: EntityRef<'w>, distance: u32) {
        self.mates.push((mate, distance));
        let mut kept = Vec::from_iter(kept_at(mate));
        let active_job = crew_of(mate).and_then(|crew| crew.active_job.as_ref());
        for container in [HANDS, INVENTORY].map(Name::new) {
            for item in mate.contents(container).filter(|&item| is_fit(item)) {
                let is_spare = !mate.is(Switch::Incapacitated)
                    && active_job.is_none_or(|active_job| {
                        container != HANDS
                            && active_job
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
