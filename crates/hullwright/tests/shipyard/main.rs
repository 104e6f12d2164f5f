//! The ship-building phase and saved worlds, through the public API.

mod money;
mod phase;
mod processes;
mod saves;

use std::sync::{Arc, LazyLock};

use hullwright::prelude::*;
use hullwright::save::Store;
use hullwright::shipyard::{Action, BuildingEvent, Denial, InputEvent, PhaseEvent, Shipyard};
use hullwright::world::Settings;

/// A ship whose shop has all its offers in every visit.
const TEST_SHIP: &str = "
- type: shop
  id: Everything
  shelves:
  - offers: [Deckhand, Rigger, Cannon, Furnace, ShellPress, ShieldGenerator, ShieldKit, Helm, Sensors]
- {type: ship, id: Test, parent: FittedWren, shop: Everything}
- {type: ship, id: Rich, parent: Test, credits: 1000, maxSystems: 3, maxCrew: 3}
- {type: ship, id: Deserted, parent: Wren, shop: Everything}
";

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(""));

fn rules_with(yaml: &str) -> Arc<Rules> {
    hullwright::load(&[
        hullwright::built_in_pack(),
        Pack::from_yaml(TEST_SHIP),
        Pack::from_yaml(yaml),
    ])
}

struct Game {
    yard: Shipyard,
    world: World,
}

impl Game {
    fn new(ship: &str) -> Self {
        Self::open(Store::in_memory(), &RULES, ship)
    }

    fn open(store: Store, rules: &Arc<Rules>, ship: &str) -> Self {
        let (yard, world) =
            Shipyard::open(store, Arc::clone(rules), ship, Settings::default()).unwrap();
        Self { yard, world }
    }

    /// Quits without saving, and starts again.
    fn restart(self, rules: &Arc<Rules>) -> Self {
        Self::open(self.yard.into_store(), rules, "none is needed")
    }

    fn send(&mut self, event: impl Into<PhaseEvent>) -> Result<Vec<PhaseEvent>, Denial> {
        let events = self.yard.send(&mut self.world, event);
        events.iter().find_map(PhaseEvent::denial).cloned().map_or(Ok(events), Err)
    }

    fn mount(&self, room: &str) -> Tile {
        self.yard.rooms().iter().find(|known| known.id == room).unwrap().tiles[0]
    }

    /// Buys an offer for a room, and leaves the shop open.
    fn install(&mut self, offer: &str, room: &str) -> EntityId {
        _ = self.send(Action::OpenShop);
        self.send(Action::Buy(offer.into())).unwrap();
        let events = self.send(InputEvent::LeftClick(self.mount(room))).unwrap();
        let bought = events.into_iter().find_map(|event| match event {
            PhaseEvent::Building(
                BuildingEvent::SystemInstalled { entity, .. }
                | BuildingEvent::CrewHired { entity, .. },
            ) => Some(entity),
            _ => None,
        });
        bought.unwrap()
    }

    fn credits(&self) -> u64 {
        self.yard.credits().0
    }

    fn system(&self, room: &str) -> Option<&'static str> {
        self.yard.system_in(&self.world, room).map(|system| system.prototype().as_str())
    }

    /// Has the crew build a recipe.
    fn order(&mut self, recipe: &str, tile: Tile) -> Result<EntityId, Refusal> {
        let user = self.world.create(Command::spawn_actor(tile))?;
        let act =
            Act::PlaceGhost { recipe: recipe.into(), at: tile.centre(), facing: Direction::South };
        let ghost = self.world.create(Command::Act { user, act })?;
        self.world.apply(Command::assign(ghost, Goal::Build { result: None })).map(|_| ghost)
    }

    fn finish_jobs(&mut self) {
        for _ in 0..1000 {
            self.world.run(Ticks(20));
            if self.world.jobs().next().is_none() {
                return;
            }
        }
        panic!("{:?}", Vec::from_iter(self.world.jobs().map(|job| job.status())));
    }
}
