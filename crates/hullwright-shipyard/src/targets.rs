//! Where a purchase may go. Highlights, previews and clicks all go by the one test here.

use hullwright_core::{Count, Decimal, Direction, Footprint, Name, Tile};
use hullwright_world::prelude::*;
use hullwright_world::{EntityRef, WorldState};
use serde::{Deserialize, Serialize};

use crate::ledger::Fitting;
use crate::{BuildingEvent, Credits, Denial, Merchandise, Offer, Room, Shipyard, Shop};

/// Where a purchase goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// A system's room.
    Room(Name),
    /// A crew member's tile.
    Tile(Tile),
}

/// The targets that a click would be accepted on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Highlights {
    /// While placing a system.
    pub rooms: Vec<RoomLight>,
    /// While placing a crew member.
    pub tiles: Vec<Tile>,
}

/// A room that could be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomLight {
    /// Its id.
    pub room: Name,
    /// The system that it would lose. Such a room should differ in more than colour.
    pub replaces: Option<Name>,
}

/// What a click would do while placing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// What is under the cursor, unless that is off the ship.
    pub target: Option<Target>,
    /// The price that is held.
    pub price: Credits,
    /// What would come back for a system that is replaced, or why the click would be refused.
    pub refund: Result<Credits, Denial>,
}

impl Preview {
    /// The price less the refund, if the click would be accepted.
    pub fn net_price(&self) -> Option<i128> {
        self.refund.as_ref().ok().map(|refund| i128::from(self.price.0) - i128::from(refund.0))
    }
}

/// What a purchase would come to.
pub(crate) struct Quote {
    pub(crate) tile: Tile,
    pub(crate) replaces: Option<Name>,
    pub(crate) refund: Credits,
}

impl Fitting {
    /// Whether it has all that it came with, and has not been taken back along its graph.
    pub(crate) fn is_intact(&self, entity: EntityRef<'_>) -> bool {
        let rules = entity.world().rules();
        let has = |&(container, good, count): &(Name, Name, Count)| {
            let alike = entity.contents(container).filter(|item| item.def().usual == good);
            alike.map(|item| item.count()).sum::<Count>() >= count
        };
        let is_on_its_way = |delivered: Name| {
            let (here, end) = (entity.node_id()?, rules.entity(self.system)?.buildable()?.node);
            let start = rules.sibling(end, delivered)?;
            Some(
                here == start || rules.path(start, end)?.iter().any(|&edge| rules[edge].to == here),
            )
        };
        self.parts.iter().all(has) && self.node.is_none_or(|node| is_on_its_way(node) == Some(true))
    }
}

impl Offer {
    pub(crate) fn footprint(&self, world: &WorldState) -> Footprint {
        world.rules().entity(self.entity).map(|def| def.footprint()).unwrap_or_default()
    }
}

impl Shipyard {
    /// The rooms of the ship.
    pub fn rooms(&self) -> &[Room] {
        &self.ledger.rooms
    }

    /// The room that a tile is the floor of.
    pub fn room_at(&self, tile: Tile) -> Option<&Room> {
        self.rooms().iter().find(|room| room.tiles.contains(&tile))
    }

    /// The system in a room, finished or not.
    pub fn system_in<'w>(
        &self,
        world: &'w WorldState,
        room: impl Into<Name>,
    ) -> Option<EntityRef<'w>> {
        self.ledger.system_in(world, room.into())?.1
    }

    /// The legal targets, as of the last update. There are none unless something is being placed.
    pub fn highlights(&self) -> &Highlights {
        &self.highlights
    }

    /// What a click under the cursor would do, as of the last update.
    pub fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    /// Every room or every tile.
    pub(crate) fn targets(&self, offer: &Offer) -> impl Iterator<Item = Target> {
        let rooms = self.rooms().iter().map(|room| Target::Room(room.id));
        let tiles =
            self.rooms().iter().flat_map(|room| &room.tiles).map(|&tile| Target::Tile(tile));
        rooms.chain(tiles).filter(|target| matches!(target, Target::Room(_)) == offer.is_system())
    }

    /// A refund is never more than buying the system again would cost, or a dear one could be traded for
    /// its kit and money.
    fn refund_for(&self, fitting: &Fitting, entity: EntityRef<'_>) -> Credits {
        let share = self
            .catalogue
            .shops
            .get(&self.ledger.shop)
            .map_or(Shop::USUAL_REFUND, |shop| shop.refund);
        let [share, whole] =
            [share, Decimal::ONE].map(|share| u128::from(share.millionths().unsigned_abs()));
        let due = Credits((u128::from(fitting.paid.0) * share / whole).try_into().unwrap_or(0));
        let again = self.catalogue.offers.values().filter(|offer| offer.entity == fitting.system);
        if fitting.is_intact(entity) {
            again.map(|offer| offer.price).fold(due, Credits::min)
        } else {
            Credits(0)
        }
    }

    /// Where in a room a system would go: where the old one stands, or else on the first free tile.
    pub(crate) fn mount(
        &self,
        world: &WorldState,
        room: &Room,
        footprint: Footprint,
    ) -> Result<Tile, Denial> {
        let old = self
            .ledger
            .system_in(world, room.id)
            .map(|(_, old)| old.ok_or(Denial::Unloaded))
            .transpose()?;
        let is_in_the_way = |other: EntityRef<'_>| {
            let lies_under = other.def().conductor().is_some() && other.def().body.is_empty()
                || other.def().flooring().is_some();
            let gives_way = other.is_actor() || other.def().is_item && other.is_loose();
            !lies_under && !gives_way && old.is_none_or(|old| old.id() != other.id())
        };
        let is_free = |&corner: &Tile| {
            footprint.placed(corner, Direction::South).tiles().all(|tile| {
                room.tiles.contains(&tile)
                    && world.floor(tile).is_some()
                    && !world.entities_on(tile).any(is_in_the_way)
            })
        };
        let own = old.map(|old| old.position().tile()).filter(|tile| room.tiles.contains(tile));
        let is_loaded = room.tiles.iter().all(|tile| world.is_loaded(tile.region()));
        let found = own.into_iter().chain(room.tiles.iter().copied()).find(is_free);
        found.ok_or(if is_loaded { Denial::RoomFull } else { Denial::Unloaded })
    }

    pub(crate) fn check_target(
        &self,
        world: &WorldState,
        offer: &Offer,
        target: Target,
    ) -> Result<Quote, Denial> {
        match (target, &offer.merchandise) {
            (Target::Room(id), Merchandise::System { rooms, .. }) => {
                let room = self.rooms().iter().find(|room| room.id == id).ok_or(Denial::OffShip)?;
                let (old, (max_systems, _)) = (self.ledger.system_in(world, id), self.limits());
                if !rooms.is_empty() && !rooms.contains(&id) {
                    return Err(Denial::WrongRoom);
                } else if old.is_none()
                    && self.ledger.systems(world).count() >= max_systems as usize
                {
                    return Err(Denial::SystemLimit(max_systems));
                }
                let refund =
                    old.and_then(|(fitting, entity)| Some(self.refund_for(fitting, entity?)));
                let replaces = old.map(|(fitting, _)| fitting.system);
                Ok(Quote {
                    tile: self.mount(world, room, offer.footprint(world))?,
                    replaces,
                    refund: refund.unwrap_or_default(),
                })
            }
            (Target::Tile(tile), Merchandise::Crew) if self.room_at(tile).is_some() => {
                if !world.is_loaded(tile.region()) {
                    Err(Denial::Unloaded)
                } else if world.entities_on(tile).any(EntityRef::is_crew) {
                    Err(Denial::TileTaken(tile))
                } else if !world.is_standing_room(tile) {
                    Err(Denial::TileBlocked(tile))
                } else {
                    Ok(Quote { tile, replaces: None, refund: Credits(0) })
                }
            }
            _ => Err(Denial::OffShip),
        }
    }

    /// The highlighter. Crew walk and walls go up while the player chooses, so it looks afresh each time.
    pub(crate) fn refresh_highlights(&mut self, world: &WorldState) {
        let (mut highlights, mut preview) = (Highlights::default(), None);
        if let Some((held, offer)) =
            self.held.and_then(|held| Some((held, self.catalogue.offers.get(&held.offer)?)))
        {
            for target in self.targets(offer) {
                match (target, self.check_target(world, offer, target)) {
                    (Target::Room(room), Ok(Quote { replaces, .. })) => {
                        highlights.rooms.push(RoomLight { room, replaces })
                    }
                    (Target::Tile(tile), Ok(_)) => highlights.tiles.push(tile),
                    (_, Err(_)) => {}
                }
            }
            preview = self.cursor.map(|tile| {
                let room = self.room_at(tile);
                let target = room.map(|room| {
                    if offer.is_system() { Target::Room(room.id) } else { Target::Tile(tile) }
                });
                let quote = target
                    .ok_or(Denial::OffShip)
                    .and_then(|target| self.check_target(world, offer, target));
                Preview { target, price: held.price, refund: quote.map(|quote| quote.refund) }
            });
        }
        if highlights != self.highlights {
            self.highlights = highlights.clone();
            self.publish(BuildingEvent::Highlighted(highlights));
        }
        if preview != self.preview {
            self.preview.clone_from(&preview);
            self.publish(BuildingEvent::Previewed(preview));
        }
    }
}
