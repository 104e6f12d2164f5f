//! A session with no window and no network.

mod battles;
mod orders;
mod players;
mod rules;

use std::sync::{Arc, LazyLock};

use hullwright::prelude::*;
use hullwright::save::Store;
use hullwright::world::Settings;
use shipyard_session::protocol::{Board, Card, Plan, Pointer, Request, Seat, Stage, Voyage};
use shipyard_session::session::Session;
use shipyard_session::{campaign_pack, players_pack};

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(""));

fn rules_with(yaml: &str) -> Arc<Rules> {
    hullwright::load(&[
        hullwright::built_in_pack(),
        campaign_pack(),
        players_pack(),
        Pack::from_yaml(yaml),
    ])
}

struct Game {
    session: Session,
    world: World,
    seat: Seat,
}

impl Game {
    fn open(store: Option<Store>) -> Self {
        Self::in_world(World::new(RULES.clone()), store)
    }

    fn seeded(seed: u64) -> Self {
        let world = World::with_settings(RULES.clone(), Settings { seed, ..Settings::default() });
        Self::in_world(world, Some(Store::in_memory()))
    }

    fn in_world(mut world: World, store: Option<Store>) -> Self {
        let locale = Arc::new(world.rules().locale(Locale::ENGLISH));
        let mut session = Session::open(&mut world, store, locale).unwrap();
        Self { seat: session.join(&mut world).unwrap(), session, world }
    }

    fn new() -> Self {
        Self::open(Some(Store::in_memory()))
    }

    fn board(&self) -> Board {
        self.session.board(&self.world, self.seat)
    }

    fn voyage(&self) -> Voyage {
        self.board().voyage.unwrap()
    }

    fn ask(&mut self, request: Request) -> Result<(), String> {
        let before = self.board().notice;
        self.session.handle(&mut self.world, self.seat, request);
        Some(self.board().notice)
            .filter(|notice| *notice != before)
            .map_or(Ok(()), |(_, why)| Err(why))
    }

    fn buy(&mut self, offer: &str, x: i32, y: i32) {
        for request in [
            Request::OpenShop,
            Request::Buy(offer.into()),
            Request::Click(Tile::new(x, y)),
            Request::CloseShop,
        ] {
            self.ask(request).unwrap_or_else(|why| panic!("{offer}: {why}"));
        }
    }

    fn build(&mut self, blueprint: &str, tiles: &[(i32, i32)]) -> Result<(), String> {
        let sites = tiles.iter().map(|&(x, y)| Tile::new(x, y).centre()).collect();
        self.ask(Request::Build {
            plan: Plan { blueprint: blueprint.into(), facing: Direction::South },
            sites,
        })
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.tick().for_each(|event| self.session.hear(&event));
            self.session.tick(&mut self.world);
        }
    }

    /// Until the crew have done all that they can.
    fn settle(&mut self) {
        self.run(40);
        for _ in 0..2000 {
            self.run(20);
            if !self.world.entities().any(EntityRef::is_awake) {
                return;
            }
        }
        panic!("the crew never rest");
    }

    /// Plans something, and has it built.
    fn make(&mut self, blueprint: &str, tiles: &[(i32, i32)]) {
        self.build(blueprint, tiles).unwrap_or_else(|why| panic!("{blueprint}: {why}"));
        self.settle();
        for &(x, y) in tiles {
            let is_there =
                self.world.anchored_on(Tile::new(x, y)).any(|it| it.prototype() == blueprint);
            assert!(is_there, "no {blueprint} at {x},{y}: {}", self.board().hint);
        }
    }

    fn is_in_battle(&self) -> bool {
        matches!(self.voyage().stage, Stage::Battle(_))
    }

    fn tiles_of(&self, prototype: &str) -> Vec<Tile> {
        let all = self.world.entities().filter(|entity| entity.prototype() == prototype);
        all.map(|entity| entity.position().tile()).collect()
    }

    /// Starts a battle, with all guns aimed at the first of a prototype.
    fn engage(&mut self, target: Option<&str>) {
        self.settle();
        self.ask(Request::Battle).unwrap();
        let tile = target.and_then(|target| self.tiles_of(target).first().copied());
        self.ask(Request::Aim(tile)).unwrap();
    }

    fn finish(&mut self) -> Card {
        while self.is_in_battle() {
            self.run(40);
        }
        self.voyage().report.unwrap().1
    }

    fn fight(&mut self, target: Option<&str>) -> Card {
        self.engage(target);
        self.finish()
    }

    /// The lines of the tooltip of a structure.
    fn tooltip(&mut self, x: i32, y: i32) -> String {
        let entity = self.on(x, y).map(EntityRef::id);
        self.ask(Request::Point(Pointer { entity, ..Pointer::default() })).unwrap();
        Vec::from_iter(self.board().hovered.unwrap().lines.into_iter().map(|line| line.1))
            .join("\n")
    }

    fn on(&self, x: i32, y: i32) -> Option<EntityRef<'_>> {
        self.world.anchored_on(Tile::new(x, y)).next()
    }

    fn count(&self, prototype: &str) -> usize {
        self.world.entities().filter(|entity| entity.prototype() == prototype).count()
    }
}
