use std::sync::Arc;

use hullwright_content::Problem;
use hullwright_core::{Name, Seconds, Tick, Tile, closest};
use hullwright_save::{Cause, SaveError, Store, WorldSave};
use hullwright_world::{Refusal, Rules, Settings, World, WorldState};

use crate::bus::Bus;
use crate::ledger::Ledger;
use crate::records::{Records, Strays};
use crate::{
    Accounts, BuildingEvent, CREDITS, CREW, Catalogue, Credits, CrewRecord, Held, Highlights,
    Preview, ROOMS, RoomRecord, Ship, State,
};

/// Why the phase could not be opened. The save is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The save cannot be read or written.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The ship is unknown, or cannot be built.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The ship, its shop or one of their offers is faulty.
    #[error("{0}")]
    Content(Problem),
    /// The store has a game already, which a new one would replace.
    #[error("the save holds a game already")]
    Occupied,
    /// The saved world was not made by the phase.
    #[error("the saved world has no ship")]
    NoShip,
}

/// The ship-building phase of one game, with its save.
#[derive(Debug)]
pub struct Shipyard {
    pub(crate) catalogue: Catalogue,
    /// A copy of the world's.
    pub(crate) ledger: Ledger,
    pub(crate) save: WorldSave,
    /// What the store has.
    pub(crate) records: Records,
    pub(crate) strays: Strays,
    pub(crate) bus: Bus,
    pub(crate) state: Option<State>,
    pub(crate) held: Option<Held>,
    pub(crate) cursor: Option<Tile>,
    pub(crate) highlights: Highlights,
    pub(crate) preview: Option<Preview>,
    autosave: Option<Seconds>,
    last_save: Tick,
}

impl Shipyard {
    /// The game time between two saves unless it is [set](Shipyard::set_autosave).
    pub const AUTOSAVE: Seconds = Seconds::whole(5);

    fn new(
        save: WorldSave,
        world: &World,
        catalogue: Catalogue,
        ledger: Ledger,
    ) -> Result<Self, SaveError> {
        let (strays, bus, held, cursor, highlights, preview) = Default::default();
        let (records, slot) = (Records::read(save.store())?, save.store().slot());
        let (state, autosave, last_save) = (Some(State::Idle), Some(Self::AUTOSAVE), world.now());
        let mut yard = Self {
            catalogue,
            ledger,
            save,
            records,
            strays,
            bus,
            state,
            held,
            cursor,
            highlights,
            preview,
            autosave,
            last_save,
        };
        yard.publish(BuildingEvent::SlotChosen(slot));
        Ok(yard)
    }

    /// Resumes the game in a store, or with none there starts one with a new world and this ship.
    ///
    /// # Errors
    /// As [`Shipyard::start`], or if the save cannot be read.
    pub fn open(
        store: Store,
        rules: Arc<Rules>,
        ship: impl Into<Name>,
        settings: Settings,
    ) -> Result<(Self, World), OpenError> {
        let mut save = WorldSave::new(store);
        let Some(mut world) = save.load(Arc::clone(&rules))? else {
            let mut world = World::with_settings(rules, settings);
            return Ok((Self::start(save, &mut world, ship)?, world));
        };
        let ledger = Ledger::read(&world).ok_or(OpenError::NoShip)?.map_err(|error| SaveError {
            path: save.store().path().map(Into::into),
            key: None,
            cause: Cause::Damaged(error.to_string()),
        })?;
        let mut yard = Self::new(save, &world, Catalogue::read(&rules), ledger)?;
        yard.build_from(&mut world, &yard.records.clone())?;
        yard.report_all_missing(&world);
        Ok((yard, world))
    }

    /// Builds a ship in a world, and saves it. If the store has [room](ROOMS), [crew](CREW) or
    /// [credit](CREDITS) records, those take the place of the ship's own.
    ///
    /// # Errors
    /// If the ship is unknown or faulty, the store has a world already, or it cannot be written.
    pub fn start(
        save: WorldSave,
        world: &mut World,
        ship: impl Into<Name>,
    ) -> Result<Self, OpenError> {
        let (id, catalogue) = (ship.into(), Catalogue::read(world.rules()));
        let Some(ship) = catalogue.ships.get(&id).cloned() else {
            return Err(
                match catalogue
                    .problems
                    .first()
                    .filter(|_| world.rules().content().get("ship", id).is_some())
                {
                    Some(problem) => OpenError::Content(problem.clone()),
                    None => Refusal::UnknownId {
                        kind: "ship".into(),
                        id,
                        meant: closest(&id, catalogue.ships.into_keys()),
                    }
                    .into(),
                },
            );
        };
        if save.has_world()? {
            return Err(OpenError::Occupied);
        }
        let ledger =
            Ledger { ship: id, shop: ship.shop, rooms: ship.rooms.clone(), ..Ledger::default() };
        let mut yard = Self::new(save, world, catalogue, ledger)?;
        ship.build_hull(world)?;
        let Records { credits, rooms, crew } = yard.records.clone();
        let system = |&(room, offer): &(Name, Name)| RoomRecord {
            room,
            offer: Some(offer),
            is_finished: true,
        };
        let member = |&(offer, tile): &(Name, Tile)| CrewRecord { offer, tile, entity: None };
        yard.begin_visit(world, credits.unwrap_or(ship.credits));
        yard.build_from(
            world,
            &Records {
                credits,
                rooms: rooms.or_else(|| Some(ship.systems.iter().map(system).collect())),
                crew: crew.or_else(|| Some(ship.crew.iter().map(member).collect())),
            },
        )?;
        yard.ledger.write(world)?;
        yard.report_all_missing(world);
        yard.save(world)?;
        Ok(yard)
    }

    fn report_all_missing(&mut self, world: &WorldState) {
        let rooms = self.room_records(world).into_iter().filter_map(|record| record.offer);
        let crew = self.crew_records(world).into_iter().map(|record| record.offer);
        let mut offers: Vec<_> =
            rooms.chain(crew).chain(self.ledger.stock.iter().map(|&(id, _)| id)).collect();
        offers.retain(|id| !self.catalogue.offers.contains_key(id));
        offers.sort_unstable();
        offers.dedup();
        offers.into_iter().for_each(|id| self.report_missing("shopOffer", id));
        if self.ship().is_none() {
            self.report_missing("ship", self.ledger.ship);
        }
        if !self.catalogue.shops.contains_key(&self.ledger.shop) {
            self.report_missing("shop", self.ledger.shop);
        }
    }

    /// Reads ships, shops and offers again, after the world has been given edited rules. Whatever is being
    /// placed is cancelled, as its price may have changed.
    pub fn reread(&mut self, world: &WorldState) {
        self.catalogue = Catalogue::read(world.rules());
        if self.held.is_some() {
            self.hold(None);
            self.enter(Some(State::InShop));
        }
        self.report_all_missing(world);
    }

    /// The state; `None` while the ship is in battle.
    pub fn state(&self) -> Option<State> {
        self.state
    }

    /// What there is to spend.
    pub fn credits(&self) -> Credits {
        self.ledger.accounts.balance() - self.held.map(|held| held.price).unwrap_or_default()
    }

    /// What is being placed.
    pub fn held(&self) -> Option<Held> {
        self.held
    }

    /// The money of this visit.
    pub fn accounts(&self) -> Accounts {
        self.ledger.accounts
    }

    /// The number of this visit, from 1. Each battle ends one.
    pub fn visit(&self) -> u32 {
        self.ledger.visit
    }

    /// The ships, shops and offers.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The ship's prototype, unless the content has lost it.
    pub fn ship(&self) -> Option<&Ship> {
        self.catalogue.ships.get(&self.ledger.ship)
    }

    /// The most systems, and the most crew.
    pub(crate) fn limits(&self) -> (u32, u32) {
        self.ship().map_or((Ship::USUAL_LIMIT, Ship::USUAL_LIMIT), |ship| {
            (ship.max_systems, ship.max_crew)
        })
    }

    /// The save, for unloading regions and for values of the game's own.
    pub fn world_save(&mut self) -> &mut WorldSave {
        &mut self.save
    }

    /// Closes the phase without saving, and gives the store back.
    pub fn into_store(self) -> Store {
        self.save.into_store()
    }

    /// Sets the game time after which an update saves, or with `None` leaves that to the game. Purchases,
    /// undoing and battles save either way.
    pub fn set_autosave(&mut self, interval: Option<Seconds>) {
        self.autosave = interval;
    }

    /// Commits the world with its records. This does not change the world, and does nothing in a battle.
    ///
    /// # Errors
    /// If the save cannot be written. It is then as it was.
    pub fn save(&mut self, world: &mut World) -> Result<(), SaveError> {
        if self.state.is_none() {
            return Ok(());
        }
        let (credits, rooms, crew) =
            (self.ledger.accounts.balance(), self.room_records(world), self.crew_records(world));
        self.last_save = world.now();
        self.save.commit_with(world, |action| {
            action.save(CREDITS, &credits)?;
            action.save(ROOMS, &rooms)?;
            action.save(CREW, &crew)
        })?;
        self.records = Records { credits: Some(credits), rooms: Some(rooms), crew: Some(crew) };
        self.publish(BuildingEvent::Saved);
        Ok(())
    }

    pub(crate) fn save_and_tell(&mut self, world: &mut World) {
        if let Err(error) = self.save(world) {
            self.publish(BuildingEvent::SaveFailed(error));
        }
    }

    pub(crate) fn save_if_due(&mut self, world: &mut World) {
        let waited = world.now() - self.last_save;
        if self.autosave.is_some_and(|interval| waited.0 >= world.rate().ticks(interval).0.max(1)) {
            self.save_and_tell(world);
        }
    }
}
