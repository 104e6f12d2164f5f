//! Crew on random floor plans, judged by a plain flood that shares no code with theirs.
//!
//! `HULLWRIGHT_SEEDS=0..500` tries other plans.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::crew::{JobRef, Traits};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::BUILT_IN;

/// The last tile of a plan along each axis. Its outermost ring on deck 0 is always left free.
const SIDE: i32 = 20;

/// Where all crew must be able to walk to in the end.
const HOME: Tile = Tile::new(0, 0);

pub(crate) fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("HULLWRIGHT_SEEDS") else { return usual };
    let (from, to) = text.split_once("..").expect("seeds are written as `0..500`");
    from.parse().unwrap()..to.parse().unwrap()
}

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u32() % limit.unsigned_abs()).cast_signed()
    }

    pub(crate) fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len() as i32) as usize]
    }

    fn inner_tile(&mut self, deck: i16) -> Tile {
        Tile { deck, ..Tile::new(1 + self.below(SIDE - 1), 1 + self.below(SIDE - 1)) }
    }

    /// The tiles of a room, two nested ones, a solid block, a dead end or a straight wall.
    fn shape(&mut self, deck: i16) -> Vec<Tile> {
        let (middle, radius) = (self.inner_tile(deck), 1 + self.below(4));
        let square =
            |radius: i32| middle.offset(-radius, -radius).through(middle.offset(radius, radius));
        let ring = |radius: i32| {
            square(radius)
                .filter(move |at| (at.x - middle.x).abs().max((at.y - middle.y).abs()) == radius)
        };
        let is_upright = self.below(2) == 0;
        let line = |aside: i32| {
            (0..3 * radius).map(move |n| {
                if is_upright { middle.offset(aside, n) } else { middle.offset(n, aside) }
            })
        };
        let tiles: Vec<_> = match self.below(6) {
            0 | 1 => ring(radius).collect(),
            2 => ring(radius + 2).chain(ring(radius)).collect(),
            3 => square(radius.min(2)).collect(),
            4 => line(-1).chain(line(1)).chain(line(0).take(1)).collect(),
            _ => line(0).collect(),
        };
        tiles
            .into_iter()
            .filter(|at| (1..SIDE).contains(&at.x) && (1..SIDE).contains(&at.y))
            .collect()
    }
}

fn has(world: &WorldState, tile: Tile, prototypes: &[&str]) -> bool {
    world.entities_on(tile).any(|entity| prototypes.contains(&entity.prototype().as_str()))
}

/// A door that is half built counts as the door that it is about to be.
fn is_free(world: &WorldState, tile: Tile) -> bool {
    world.has_floor(tile) && !has(world, tile, &["Wall", "Girder"])
}

/// The tiles that can be walked to from one.
pub(crate) fn flood(
    world: &WorldState,
    from: Tile,
    is_free: impl Fn(Tile) -> bool,
) -> BTreeSet<Tile> {
    let (mut found, mut pending) = (BTreeSet::from([from]), vec![from]);
    while let Some(tile) = pending.pop() {
        let (up, down) =
            (Tile { deck: tile.deck + 1, ..tile }, Tile { deck: tile.deck - 1, ..tile });
        let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Some(tile.offset(x, y)));
        let climbs = [
            has(world, tile, &["Ladder"]).then_some(up),
            has(world, down, &["Ladder"]).then_some(down),
        ];
        let next = sides.into_iter().chain(climbs).flatten().filter(|&next| is_free(next));
        pending.extend(next.filter(|&next| found.insert(next)));
    }
    found
}

fn is_beside(tiles: &BTreeSet<Tile>, site: Tile) -> bool {
    site.offset(-1, -1).through(site.offset(1, 1)).any(|near| near != site && tiles.contains(&near))
}

struct Colony {
    world: World,
    crew: Vec<EntityId>,
    dice: Dice,
    /// The steel that is loose, carried or built in.
    steel: u64,
}

impl Colony {
    /// Walls that stand, with gaps and doors, and ladders to an upper deck.
    fn lay_out(world: &mut World, dice: &mut Dice, decks: i16) {
        for deck in 0..decks {
            let (from, to) = (Tile { deck, ..HOME }, Tile { deck, ..Tile::new(SIDE, SIDE) });
            world.apply(Command::lay_floor("Plating", from, to)).unwrap();
            for _ in 0..dice.below(4) {
                for tile in dice.shape(deck) {
                    let prototype = [None, Some("Airlock")].get(dice.below(14) as usize).copied();
                    let is_bare = world.entities_on(tile).next().is_none();
                    if let Some(prototype) = prototype.unwrap_or(Some("Wall")).filter(|_| is_bare) {
                        world.apply(Command::spawn(prototype, tile)).unwrap();
                    }
                }
            }
        }
        for deck in (1..decks).flat_map(|deck| [deck - 1; 2]) {
            let tile = dice.inner_tile(deck);
            if world.entities_on(tile).next().is_none() {
                world.apply(Command::spawn("Ladder", tile)).unwrap();
            }
        }
    }

    fn new(seed: u64) -> Self {
        let (mut world, mut dice) = (World::new(Arc::clone(&BUILT_IN)), Dice::new(seed));
        let decks = dice.pick(&[1, 1, 2, 3]);
        Self::lay_out(&mut world, &mut dice, decks);
        let open = Vec::from_iter(flood(&world, HOME, |tile| is_free(&world, tile)));
        let open: Vec<_> =
            open.into_iter().filter(|&tile| !has(&world, tile, &["Airlock"])).collect();
        let mut crew = Vec::new();
        for _ in 0..dice.pick(&[1, 2, 5, 12, 30]) {
            let entity = world.create(Command::spawn_actor(dice.pick(&open))).unwrap();
            let traits = Traits { carry: dice.pick(&[4, 10, 10]), ..Traits::default() };
            world.apply(Command::Enlist { entity, traits: Some(traits) }).unwrap();
            crew.push(entity);
        }
        let shapes = (0..2 + dice.below(5)).map(|n| dice.shape((n % i32::from(decks)) as i16));
        let (mut steel, mut doors) = (0, 0);
        for tile in Vec::from_iter(shapes.flatten()) {
            let is_taken = world.entities_on(tile).any(|entity| !entity.is_actor());
            if !is_taken && !has(&world, Tile { deck: tile.deck - 1, ..tile }, &["Ladder"]) {
                let structure = if dice.below(25) == 0 { "Airlock" } else { "Wall" };
                let goal = Goal::BuildAt {
                    structure: structure.into(),
                    at: tile.centre(),
                    facing: Direction::South,
                };
                world.apply(Command::assign(crew[0], goal)).unwrap();
                (steel, doors) = (steel + 4, doors + u64::from(structure == "Airlock"));
            }
        }
        // Just what it all takes, and anywhere: under a site or in a room that is to be closed too.
        let (half, tools) = (steel / 8 * 4, doors.min(1));
        let stock = [
            ("SteelSheet", half),
            ("SteelSheet", steel - half),
            ("CableCoil", 3 * doors),
            ("DoorBoard", doors),
            ("Screwdriver", tools),
        ];
        for (prototype, count) in stock.into_iter().filter(|&(_, count)| count > 0) {
            let place = dice.pick(&open).into();
            world
                .apply(Command::Stock { prototype: prototype.into(), count: Count(count), place })
                .unwrap();
        }
        let mut colony = Self { world, crew, dice, steel: 0 };
        colony.steel = colony.count_steel();
        colony
    }

    fn count_steel(&self) -> u64 {
        let built_in = |entity: EntityRef<'_>| match entity.prototype().as_str() {
            "Girder" => 2,
            "Wall" | "AirlockFrame" | "Airlock" => 4,
            _ => 0,
        };
        let numbers = self
            .world
            .entities()
            .flat_map(EntityRef::all_contents)
            .filter(|it| it.entity().is_none());
        let items = numbers.chain(self.world.entities().map(EntityRef::item));
        let sheets =
            items.filter(|item| item.def().usual == "SteelSheet").map(|item| item.count().0);
        sheets.chain(self.world.entities().map(built_in)).sum()
    }

    fn crew_tiles(&self) -> Vec<Tile> {
        self.crew.iter().filter_map(|&id| Some(self.world.entity(id)?.position().tile())).collect()
    }

    /// The girders that have just gone up have parted no crew, and shut off no site.
    fn check_closed(&self, girders: &[Tile]) {
        let (world, crew) = (&self.world, self.crew_tiles());
        for &girder in girders {
            assert!(
                world.entities_on(girder).all(|it| !it.is_actor()),
                "someone is built over at {girder:?}"
            );
            let before = flood(world, girder, |tile| tile == girder || is_free(world, tile));
            let inside: Vec<_> = crew.iter().filter(|tile| before.contains(tile)).collect();
            let Some(&&first) = inside.first() else { continue };
            let after = flood(world, first, |tile| is_free(world, tile));
            assert!(inside.iter().all(|tile| after.contains(tile)), "{girder:?} parts the crew");
            for site in world.jobs().filter(|job| job.taken_by().is_none()).map(site_of) {
                assert!(
                    is_beside(&after, site) || !is_beside(&before, site),
                    "{girder:?} shuts off {site:?}"
                );
            }
        }
    }

    /// The host puts up a wall or takes one away, or strikes a crew member down for good.
    fn meddle(&mut self) -> Option<Command> {
        let tile = self.dice.inner_tile(0);
        match (self.dice.below(12), self.world.entities_on(tile).next()) {
            (0, _) if self.crew.len() > 1 => Some(Command::Delete { entity: self.crew.pop()? }),
            (_, Some(wall)) if wall.prototype() == "Wall" => {
                self.steel -= 4;
                Some(Command::Delete { entity: wall.id() })
            }
            (_, None)
                if self
                    .crew_tiles()
                    .iter()
                    .all(|at| (at.x - tile.x).abs().max((at.y - tile.y).abs()) > 1) =>
            {
                // One that closed a room by itself would make it nobody's fault that jobs are left.
                let before = flood(&self.world, HOME, |at| is_free(&self.world, at));
                let is_going_up = |at| self.world.jobs().any(|job| site_of(job) == at);
                let around = tile.offset(-1, -1).through(tile.offset(1, 1));
                let is_clear =
                    around.filter(|&at| before.contains(&at) && !is_going_up(at)).count() >= 8;
                is_clear.then(|| {
                    self.steel += 4;
                    Command::spawn("Wall", tile)
                })
            }
            _ => None,
        }
    }

    /// Runs until all crew sleep, beside a twin that is restored afresh every few seconds.
    fn work(&mut self, is_meddled_with: bool) {
        for _ in 0..2000 {
            let mut twin = World::restore(Arc::clone(&BUILT_IN), &self.world.snapshot()).unwrap();
            for _ in 0..if is_meddled_with && self.world.jobs().next().is_some() { 3 } else { 0 } {
                if let Some(command) = self.meddle() {
                    assert_eq!(twin.apply(command.clone()), self.world.apply(command));
                }
            }
            for _ in 0..40 + self.dice.below(80) {
                let events: Vec<_> = self.world.tick().collect();
                twin.run(Ticks(1));
                let built = events.iter().filter_map(|event| match *event {
                    Event::Built { entity, .. } => self.world.entity(entity),
                    _ => None,
                });
                let girders =
                    built.filter(|it| it.prototype() == "Girder").map(|it| it.position().tile());
                self.check_closed(&Vec::from_iter(girders));
                if !self
                    .crew
                    .iter()
                    .any(|&id| self.world.entity(id).is_some_and(EntityRef::is_awake))
                {
                    return assert_eq!(twin.hash(), self.world.hash());
                }
            }
            assert_eq!(twin.hash(), self.world.hash());
        }
        panic!("the crew never rest:\n{}", self.describe());
    }

    fn describe(&self) -> String {
        let mut decks = BTreeMap::<i16, String>::new();
        for (tile, _) in self.world.view().tiles {
            let kinds = [
                ("Wall", '#'),
                ("Girder", 'x'),
                ("Airlock", 'D'),
                ("AirlockFrame", 'd'),
                ("Ladder", 'H'),
            ];
            let marks = self.world.entities_on(tile).map(|entity| match entity.ghost() {
                _ if entity.is_actor() => '@',
                Some(_) => '?',
                None => kinds
                    .iter()
                    .find(|kind| entity.prototype() == kind.0)
                    .map_or('$', |kind| kind.1),
            });
            let rows = decks.entry(tile.deck).or_default();
            rows.push(marks.max().unwrap_or('.'));
            rows.extend((tile.y == SIDE).then(|| format!(" x = {}\n", tile.x)));
        }
        let jobs = self
            .world
            .jobs()
            .map(|job| format!("{:?} at {:?}: {:?}\n", job.id(), site_of(job), job.status()));
        let crew = self.crew.iter().filter_map(|&id| self.world.entity(id));
        let crew = crew
            .map(|it| format!("{it:?} at {:?}: {}\n", it.position().tile(), it.status().unwrap()));
        let items = self.world.entities().filter(|it| it.def().is_item);
        let items =
            items.map(|it| format!("{} {it:?} at {:?}\n", it.count(), it.position().tile()));
        let maps = decks.into_values().map(|rows| rows + "\n");
        maps.chain(jobs.take(30)).chain(crew).chain(items.take(30)).collect()
    }
}

fn site_of(job: JobRef<'_>) -> Tile {
    job.entity().position().tile()
}

fn play(seed: u64, is_meddled_with: bool) {
    println!("seed {seed}");
    let mut colony = Colony::new(seed);
    let at_first = flood(&colony.world, HOME, |tile| is_free(&colony.world, tile));
    colony.work(is_meddled_with);
    let at_last = flood(&colony.world, HOME, |tile| is_free(&colony.world, tile));
    let could_be_done =
        |&site: &Tile| is_beside(&at_last, site) || !is_meddled_with && is_beside(&at_first, site);
    let left = colony.world.jobs().map(site_of).find(could_be_done);
    assert_eq!(left, None, "a job is left:\n{}", colony.describe());
    assert!(
        colony.crew_tiles().iter().all(|tile| at_last.contains(tile)),
        "someone is trapped:\n{}",
        colony.describe()
    );
    assert_eq!(colony.count_steel(), colony.steel, "steel is lost");
}

#[test]
fn crew_finish_every_job_that_some_order_could_and_trap_nobody() {
    seeds(0..10).for_each(|seed| play(seed, false));
}

#[test]
fn they_do_so_while_walls_come_and_go_and_some_of_them_are_deleted() {
    seeds(10..16).for_each(|seed| play(seed, true));
}

#[test]
fn floors_are_laid_out_into_space_and_taken_up_again_with_nobody_left_adrift() {
    for seed in seeds(0..4) {
        println!("seed {seed}");
        let (mut world, mut dice) = (World::new(Arc::clone(&BUILT_IN)), Dice::new(seed));
        // It spreads further than all that is built from it, so it is the outside.
        let (from, to) = (HOME.offset(-SIDE, -SIDE), HOME.offset(2 * SIDE, 0));
        world.apply(Command::lay_floor("Plating", from, to)).unwrap();
        let hire = |_| {
            let entity = world.create(Command::spawn_actor(HOME)).unwrap();
            world.apply(Command::Enlist { entity, traits: Some(Traits::default()) }).unwrap();
            entity
        };
        let crew = Vec::from_iter((0..dice.pick(&[1, 3, 8])).map(hire));
        let pier = Tile::new(SIDE / 2, 1).through(Tile::new(SIDE / 2, SIDE));
        let planned = BTreeSet::from_iter((0..3).flat_map(|_| dice.shape(0)).chain(pier));
        let joined = flood(&world, HOME, |tile| planned.contains(&tile) || world.has_floor(tile));
        let sites = Vec::from_iter(planned.intersection(&joined).copied());
        for (prototype, count) in [("SteelSheet", sites.len() as u64), ("Crowbar", 2)] {
            let (prototype, count) = (prototype.into(), Count(count));
            world.apply(Command::Stock { prototype, count, place: HOME.into() }).unwrap();
        }
        let mut colony = Colony { world, crew, dice, steel: sites.len() as u64 };
        let lay: fn(Tile) -> Goal = |tile| Goal::BuildAt {
            structure: "PlatingFloor".into(),
            at: tile.centre(),
            facing: Direction::South,
        };
        for (goal, is_laid) in [(lay, true), (Goal::TakeUpFloor, false)] {
            for &tile in &sites {
                colony.world.apply(Command::assign(colony.crew[0], goal(tile))).unwrap();
            }
            colony.work(false);
            let is_done = sites.iter().all(|&tile| colony.world.has_floor(tile) == is_laid);
            assert!(is_done, "{}", colony.describe());
            assert!(colony.crew_tiles().iter().all(|&tile| colony.world.has_floor(tile)));
        }
        assert_eq!(colony.count_steel(), colony.steel, "{}", colony.describe());
        let is_adrift = |it: &EntityRef<'_>| !colony.world.has_floor(it.position().tile());
        assert_eq!(colony.world.entities().filter(is_adrift).count(), 0, "{}", colony.describe());
    }
}
