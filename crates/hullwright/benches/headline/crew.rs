//! Crew who build rooms all round a stockpile that they share.

use std::sync::Arc;

use hullwright::prelude::*;

use crate::{PASSES, median, report, timed};

/// The distance from the middle of one room to that of the next, which leaves a corridor of three tiles.
const LOT: i32 = 12;

/// The tiles from the middle of a room to its walls.
const RADIUS: i32 = 4;

/// The walls of a room, which has one gap.
const WALLS: usize = 8 * RADIUS as usize - 1;

/// The ticks between two counts of who is busy.
const SLICE: u64 = 20;

struct Colony {
    world: World,
    crew: Vec<EntityId>,
    walls: usize,
    cpu_seconds: f64,
    worst_tick: f64,
    /// The sum over all ticks of the crew who had a job.
    busy_ticks: u64,
}

/// The middles of the rooms that are nearest to a stockpile, as seen from it.
fn lots(count: usize) -> Vec<(i32, i32)> {
    let far = (count as f64).sqrt() as i32;
    let mut all = Vec::from_iter(Tile::new(-far, -far).through(Tile::new(far, far)));
    all.sort_by_key(|lot| lot.x.abs().max(lot.y.abs()));
    all[1..=count].iter().map(|lot| (lot.x * LOT, lot.y * LOT)).collect()
}

fn walls_round(middle: Tile, gap: (i32, i32)) -> impl Iterator<Item = Tile> {
    let square = middle.offset(-RADIUS, -RADIUS).through(middle.offset(RADIUS, RADIUS));
    square.filter(move |at| {
        let (x, y) = (at.x - middle.x, at.y - middle.y);
        x.abs().max(y.abs()) == RADIUS && (x, y) != gap
    })
}

impl Colony {
    /// So many districts side by side with a gap between their floors, each with this many crew and about this many ghosts.
    fn new(rules: &Arc<Rules>, (districts, gap): (i32, i32), crew: i32, ghosts: usize) -> Self {
        let (world, lots) = (World::new(Arc::clone(rules)), lots(ghosts.div_ceil(WALLS)));
        let far = lots.iter().map(|&(x, y)| x.abs().max(y.abs())).max().unwrap() + LOT / 2;
        let apart = 2 * far + gap;
        let mut colony = Self {
            world,
            crew: Vec::new(),
            walls: 0,
            cpu_seconds: 0.0,
            worst_tick: 0.0,
            busy_ticks: 0,
        };
        for middle in (0..districts).map(|n| Tile::new(n % 4 * apart, n / 4 * apart)) {
            let (from, to) = (middle.offset(-far, -far), middle.offset(far, far));
            colony.world.apply(Command::lay_floor("Plating", from, to)).unwrap();
            colony.settle(middle, crew, &lots);
        }
        colony.world.drain_events().for_each(drop);
        colony
    }

    /// Adds a stockpile with its crew, and plans all the rooms round it at once.
    fn settle(&mut self, middle: Tile, crew: i32, lots: &[(i32, i32)]) {
        let (world, walls) = (&mut self.world, lots.len() * WALLS);
        for n in 0..walls.div_ceil(6) as i32 {
            let at = middle.offset(n % 7 - 3, n / 7 % 3 - 3);
            world.apply(Command::spawn_stack("SteelSheet", 30, at)).unwrap();
        }
        for n in 0..crew {
            let (prototype, at) =
                (Some("Deckhand".into()), middle.offset(n % 9 - 4, n / 9 % 2).centre());
            self.crew.push(world.create(Command::SpawnActor { prototype, at, hands: 2 }).unwrap());
        }
        let gaps = [(RADIUS, 0), (0, RADIUS), (-RADIUS, 0), (0, -RADIUS)].into_iter().cycle();
        for tile in
            lots.iter().zip(gaps).flat_map(|(&(x, y), gap)| walls_round(middle.offset(x, y), gap))
        {
            let (structure, at) = ("Wall".into(), tile.centre());
            let goal = Goal::BuildAt { structure, at, facing: Direction::South };
            world.apply(Command::assign(self.crew[0], goal)).unwrap();
        }
        self.walls += walls;
    }

    fn members(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.crew.iter().filter_map(|&id| self.world.entity(id))
    }

    /// Runs until all crew sleep, or for so many ticks.
    fn work(&mut self, ticks: u64) {
        for _ in 0..ticks / SLICE {
            if !self.members().any(EntityRef::is_awake) {
                return assert_eq!(self.world.jobs().count(), 0, "jobs are left");
            }
            for _ in 0..SLICE {
                let (time, _) = timed(|| self.world.tick().count());
                self.cpu_seconds += time;
                self.worst_tick = self.worst_tick.max(time);
            }
            let busy = self.members().filter(|crew| crew.behaviour().is_some()).count();
            self.busy_ticks += SLICE * busy as u64;
        }
    }

    fn finished(mut self) -> Self {
        self.work(u64::MAX);
        self
    }

    fn cpu_per_busy_tick(&self) -> f64 {
        self.cpu_seconds / self.busy_ticks as f64
    }

    /// The game time of all crew for each wall, until they are back at the stockpile.
    fn crew_seconds_per_wall(mut self) -> f64 {
        for &crew in &self.crew {
            self.world.apply(Command::assign(crew, Goal::Go(Tile::new(0, 0)))).unwrap();
        }
        let Self { world, crew, walls, .. } = self.finished();
        let seconds = world.now().0 as f64 / world.rate().ticks(Seconds::whole(1)).0 as f64;
        seconds * crew.len() as f64 / walls as f64
    }
}

pub(crate) fn run() {
    let rules = hullwright::load(&[hullwright::built_in_pack()]);
    // Ten stockpiles keep the trips as long as in the small colony, which is built after each part of the large.
    let mut large = Colony::new(&rules, (10, 0), 1000, 5000);
    let (small, worst): (Vec<_>, Vec<_>) = (0..PASSES)
        .map(|_| {
            large.work(300);
            let small = Colony::new(&rules, (1, 0), 1000, 5000).finished();
            (small.cpu_per_busy_tick(), small.worst_tick)
        })
        .unzip();
    let large = large.finished().cpu_per_busy_tick();
    report("crew.scale_ratio", large / median(small));
    report("crew.ns_per_member_tick", large * 1e9);
    let islands = Colony::new(&rules, (10, 2), 1000, 5000).finished().cpu_per_busy_tick();
    report("crew.islands_ratio", islands / large);
    report("crew.worst_tick_ms", median(worst) * 1e3);
    let colony = Colony::new(&rules, (1, 0), 100, 2000).finished();
    report("crew.seconds_per_wall", colony.crew_seconds_per_wall());
}
