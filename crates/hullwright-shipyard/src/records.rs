//! The ship as plain records, which follow from the world and are committed with it.

use hullwright_core::{EntityId, Name, Tile};
use hullwright_save::{Key, SaveError, Store};
use hullwright_world::prelude::*;
use hullwright_world::{Refusal, World, WorldState};
use serde::{Deserialize, Serialize};

use crate::builder::{deliver, dismiss, is_finished};
use crate::{Accounts, BuildingEvent, Credits, Denial, Shipyard};

/// The player's credits, with no price held.
pub const CREDITS: Key<Credits> = Key::new("ship/credits");

/// Each room with its system.
pub const ROOMS: Key<Vec<RoomRecord>> = Key::new("ship/rooms");

/// The crew.
pub const CREW: Key<Vec<CrewRecord>> = Key::new("ship/crew");

/// A room of the saved ship.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomRecord {
    /// Its id.
    pub room: Name,
    /// The offer that its system was bought by, unless it is empty.
    pub offer: Option<Name>,
    /// Whether the system is whole, rather than a kit or a wreck.
    pub is_finished: bool,
}

/// A member of the saved crew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CrewRecord {
    /// The offer that they were hired by.
    pub offer: Name,
    /// Where they stand.
    pub tile: Tile,
    /// Who they are in the saved world. One who is added to the list has none yet.
    pub entity: Option<EntityId>,
}

/// What a store has, or is to have. It may have none of a kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Records {
    pub(crate) credits: Option<Credits>,
    pub(crate) rooms: Option<Vec<RoomRecord>>,
    pub(crate) crew: Option<Vec<CrewRecord>>,
}

impl Records {
    pub(crate) fn read(store: &Store) -> Result<Self, SaveError> {
        Ok(Self {
            credits: store.find(CREDITS)?.map(|found| found.into_copy()),
            rooms: store.find(ROOMS)?.map(|found| found.into_copy()),
            crew: store.find(CREW)?.map(|found| found.into_copy()),
        })
    }
}

/// Records that name what the content or the ship lacks. They are saved on as they are.
#[derive(Debug, Default)]
pub(crate) struct Strays {
    rooms: Vec<RoomRecord>,
    crew: Vec<CrewRecord>,
}

impl Shipyard {
    /// The rooms, as they would be saved now.
    pub fn room_records(&self, world: &WorldState) -> Vec<RoomRecord> {
        let records = self.rooms().iter().map(|room| {
            let system = self.ledger.system_in(world, room.id);
            let as_saved = || {
                self.records
                    .rooms
                    .iter()
                    .flatten()
                    .any(|old| old.room == room.id && old.is_finished)
            };
            RoomRecord {
                room: room.id,
                offer: system.map(|(fitting, _)| fitting.offer),
                is_finished: system.is_some_and(|(fitting, entity)| {
                    entity.map_or_else(as_saved, |e| is_finished(e, fitting.system))
                }),
            }
        });
        records.chain(self.strays.rooms.iter().cloned()).collect()
    }

    /// The crew, as they would be saved now.
    pub fn crew_records(&self, world: &WorldState) -> Vec<CrewRecord> {
        let records = self.ledger.crew(world).map(|hire| {
            let entity = Some(hire.entity);
            let as_saved = || {
                self.records
                    .crew
                    .iter()
                    .flatten()
                    .find(|old| old.entity == entity)
                    .map(|old| old.tile)
            };
            let tile =
                world.entity(hire.entity).map(|found| found.position().tile()).or_else(as_saved);
            CrewRecord { offer: hire.offer, tile: tile.unwrap_or(hire.tile), entity }
        });
        records.chain(self.strays.crew.iter().cloned()).collect()
    }

    pub(crate) fn report_missing(&mut self, kind: &str, id: Name) {
        self.publish(BuildingEvent::Missing { kind: kind.into(), id });
    }

    /// Makes the world agree with some records. Those that were saved with it agree already, unless the
    /// game has edited them.
    pub(crate) fn build_from(
        &mut self,
        world: &mut World,
        records: &Records,
    ) -> Result<(), Refusal> {
        let before = self.ledger.clone();
        if let Some(wanted) = &records.rooms {
            self.build_rooms(world, wanted)?;
        }
        if let Some(wanted) = &records.crew {
            self.build_crew(world, wanted)?;
        }
        if let Some(opening) = records.credits.filter(|&credits| credits != self.credits()) {
            self.ledger.accounts = Accounts { opening, ..Accounts::default() };
        }
        if self.ledger != before {
            self.forget_deals(world, 0);
            self.ledger.write(world)?;
        }
        Ok(())
    }

    fn build_rooms(&mut self, world: &mut World, wanted: &[RoomRecord]) -> Result<(), Refusal> {
        let mut strays: Vec<_> =
            wanted.iter().filter(|record| record.offer.is_some()).cloned().collect();
        for room in self.ledger.rooms.clone() {
            let present = self.ledger.system_in(world, room.id).map(|(fitting, _)| fitting.offer);
            let own = |record: &RoomRecord| record.offer.filter(|_| record.room == room.id);
            let known = |record: &RoomRecord| {
                self.catalogue.offers.get(&own(record)?).filter(|offer| offer.is_system())
            };
            if let Some(same) =
                strays.iter().position(|record| own(record).is_some() && own(record) == present)
            {
                strays.remove(same);
                continue;
            }
            let new =
                strays.iter().enumerate().find_map(|(n, record)| Some((n, known(record)?.clone())));
            let footprint = new.as_ref().map(|(_, offer)| offer.footprint(world));
            let mount = self.mount(world, &room, footprint.unwrap_or_default());
            if matches!(mount, Err(Denial::Unloaded))
                || new.is_none() && strays.iter().any(|r| own(r).is_some())
            {
                continue;
            }
            self.ledger.take_out(world, room.id)?.into_iter().for_each(|old| old.scrap(world));
            if let Some(((index, offer), tile)) = new.zip(mount.ok()) {
                let entity = deliver(world, &offer, tile)?;
                self.ledger.fit(world, room.id, &offer, entity)?;
                strays.remove(index);
            }
        }
        for stray in &strays {
            if self.rooms().iter().all(|room| room.id != stray.room) {
                self.report_missing("room", stray.room);
            }
        }
        self.strays.rooms = strays;
        Ok(())
    }

    fn build_crew(&mut self, world: &mut World, wanted: &[CrewRecord]) -> Result<(), Refusal> {
        let mut strays = wanted.to_vec();
        for hire in self.ledger.crew(world).copied().collect::<Vec<_>>() {
            match strays
                .iter()
                .position(|record| (record.entity, record.offer) == (Some(hire.entity), hire.offer))
            {
                Some(same) => _ = strays.remove(same),
                None if world.entity(hire.entity).is_some() => {
                    dismiss(world, hire.entity)?;
                    self.ledger.hires.retain(|other| other.entity != hire.entity);
                }
                None => {}
            }
        }
        strays.retain(|&CrewRecord { offer, tile, .. }| {
            let offer = self.catalogue.offers.get(&offer).filter(|offer| !offer.is_system());
            let tiles = self.ledger.rooms.iter().flat_map(|room| room.tiles.iter().copied());
            let tile = [tile].into_iter().chain(tiles).find(|&tile| world.is_standing_room(tile));
            let Some((offer, tile)) = offer.zip(tile) else { return true };
            deliver(world, offer, tile)
                .map(|entity| self.ledger.sign_on(world, offer.id, entity, tile))
                .is_err()
        });
        self.strays.crew = strays;
        Ok(())
    }
}
