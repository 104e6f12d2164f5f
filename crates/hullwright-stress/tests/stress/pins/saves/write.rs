//! How the saves are made.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use hullwright::plan::tree::{Leaf, Tree};
use hullwright::prelude::*;
use hullwright::save::{Saves, Slot, WorldSave};
use hullwright::world::Settings;
use hullwright::world::behaviour::Whitelist;
use hullwright::world::cargo::{Filter, Refit, Setting};
use hullwright::world::crew::{Priority, Request, Stall};
use hullwright::{Decimal, GridId, GridPose, Kelvin, Length};

use super::plaque;
use crate::pins::RULES;
use crate::pins::runs::Run;

pub(super) fn all(folder: &Path) {
    let mut runs = vec![
        ("workshop".to_owned(), workshop()),
        ("crew".into(), crew()),
        ("bad-site".into(), bad_site()),
        ("stalls".into(), stalls()),
    ];
    for seed in [2, 4, 6, 8] {
        let mut run = Run::start(seed);
        (0..100).for_each(|_| run.turn());
        run.apply(Command::Unload { region: Tile::new(-1, -1).region() });
        run.turn();
        runs.push((format!("random-{seed}"), run));
    }
    for (name, Run { mut world, dice, .. }) in runs {
        let scratch = tempfile::tempdir().unwrap();
        let saves = Saves::in_folder(scratch.path());
        let mut save = WorldSave::new(saves.open(Slot(0)).unwrap());
        dice.unloaded.into_iter().for_each(|region| save.keep(region));
        save.commit(&mut world).unwrap();
        drop(save);
        let file = File::create(folder.join(name + ".redb.gz")).unwrap();
        let mut packer = GzEncoder::new(file, Compression::best());
        packer.write_all(&fs::read(saves.path(Slot(0))).unwrap()).unwrap();
        packer.finish().unwrap();
    }
}

/// Shorthand for commands that must succeed.
impl Run {
    fn on_plating() -> Self {
        let settings = Settings { seed: 3, ..Settings::default() };
        let mut run = Self::resume(World::with_settings(Arc::clone(&RULES), settings), 0);
        run.must(Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(15, 12)));
        run
    }

    #[track_caller]
    fn must(&mut self, command: Command) {
        self.world.apply(command).unwrap();
    }

    #[track_caller]
    fn act(&mut self, user: EntityId, act: Act) {
        self.must(Command::Act { user, act });
    }

    fn wait(&mut self, ticks: u32) {
        self.transcript.run(&mut self.world, ticks);
    }

    #[track_caller]
    fn spawn(&mut self, prototype: &str, place: impl Into<Place>) -> EntityId {
        self.world.create(Command::spawn(prototype, place)).unwrap()
    }

    #[track_caller]
    fn stock(&mut self, prototype: &str, count: u64, place: impl Into<Place>) {
        let (prototype, count, place) = (prototype.into(), Count(count), place.into());
        self.must(Command::Stock { prototype, count, place });
    }

    fn label(&mut self, label: &str, entity: EntityId) {
        self.must(Command::Label { label: label.into(), entity: Some(entity) });
    }

    /// Puts an item in an actor's hand, in place of what was there.
    fn hand(&mut self, user: EntityId, prototype: &str) -> EntityId {
        _ = self.world.act(user, Act::Drop);
        self.spawn(prototype, Place::Inside(user, HANDS.into()))
    }

    /// A labelled entity, and an actor beside it.
    fn bench(&mut self, label: &str, prototype: &str, x: i32, y: i32) -> (EntityId, EntityId) {
        let target = self.spawn(prototype, Tile::new(x, y));
        let user = self.world.create(Command::spawn_actor(Tile::new(x, y + 1))).unwrap();
        self.label(label, target);
        self.label(&format!("{label}'s"), user);
        (target, user)
    }

    #[track_caller]
    fn use_on(&mut self, user: EntityId, item: &str, target: EntityId) {
        self.hand(user, item);
        self.act(user, Act::Use { target });
        self.wait(1);
    }

    fn crew_member(&mut self, tile: Tile) -> EntityId {
        let entity = self.world.create(Command::spawn_actor(tile)).unwrap();
        self.must(Command::Enlist { entity, traits: Some(Default::default()) });
        entity
    }

    /// A line of ducts and machines from west to east, with coal on its way.
    fn cargo_line(&mut self, start: Tile, middle: &[&str]) -> Vec<EntityId> {
        let all = ["Silo"].iter().chain(middle).chain(&["Silo"]);
        let blocks = Vec::from_iter((0..).zip(all).map(|(x, &prototype)| {
            let (place, rotation) = (start.offset(x, 0).into(), Direction::West.into());
            let spawn =
                Command::Spawn { prototype: prototype.into(), place, rotation, count: None };
            self.world.create(spawn).unwrap()
        }));
        let store = self.world.entity(blocks[0]).unwrap().containers().next().unwrap();
        self.stock("Coal", 150, Place::Inside(blocks[0], store));
        blocks
    }

    /// A lit welder, a door that is opening, and a furnace at work.
    fn alarms(&mut self, x: i32, y: i32) {
        let (target, user) = self.bench(&format!("door {x}"), "SlowDoor", x, y);
        self.act(user, Act::Set { target, switch: Switch::Open, on: true });
        let target = self.hand(user, "Welder");
        self.act(user, Act::Set { target, switch: Switch::Lit, on: true });
        let furnace = self.spawn("Furnace", Tile::new(x + 2, y));
        self.stock("Coal", 3, Place::Inside(furnace, "fuel".into()));
        self.stock("IronOre", 9, Place::Inside(furnace, "ore".into()));
    }

    fn build_at(&mut self, crew: EntityId, structure: &str, tile: Tile) {
        let (structure, at) = (structure.into(), tile.centre());
        self.must(Command::assign(crew, Goal::BuildAt { structure, at, facing: Direction::North }));
    }

    #[track_caller]
    fn wait_for_stall(&mut self, words: &str) {
        for _ in 0..2000 {
            self.wait(1);
            let mut stalls =
                self.transcript.text.lines().filter(|line| line.contains("JobStalled"));
            if stalls.any(|line| line.contains(words)) {
                return;
            }
        }
        panic!("no job stalled with `{words}`");
    }
}

/// Each mechanism's data, each kind of timed work, ducts, and what a host can note.
fn workshop() -> Run {
    let mut run = Run::on_plating();
    let (dented, _) = run.bench("dented", "Thing2", 0, 0);
    let damage = vec![("Blunt".into(), Quantity::units(35)), ("Heat".into(), Quantity::units(2))];
    run.must(Command::Damage { entity: dented, damage, ignore_resistances: false });
    run.must(Command::SetTemperature { entity: dented, temperature: Kelvin(Decimal::whole(450)) });
    run.must(Command::AddTag { entity: dented, tag: "Ore".into() });
    run.must(Command::SetAppearance { entity: dented, key: "glow".into(), value: Some(3.into()) });
    run.must(Command::set_data(dented, &plaque()));
    run.must(Command::SetWorldData { key: "log".into(), bytes: Some(vec![1, 2, 250]) });

    let (target, user) = run.bench("wired", "Thing3", 2, 0);
    run.hand(user, "Cutter");
    run.act(user, Act::Wire { target, wire: 1, cut: true });
    let (target, user) = run.bench("guarded", "Thing3", 4, 0);
    run.use_on(user, "SteelSheet", target);
    run.use_on(user, "GlassSheet", target);
    run.hand(user, "Cutter");
    let (target, user) = run.bench("harness", "Thing1", 6, 0);
    run.use_on(user, "FieldCoil", target);
    run.hand(user, "Extinguisher");
    let (target, user) = run.bench("frame", "MachineFrame", 8, 0);
    run.use_on(user, "ShieldBoard", target);
    run.use_on(user, "FieldCoil", target);
    let (cabinet, user) = run.bench("cabinet", "StockedCabinet", 10, 0);
    run.must(Command::Seal { entity: cabinet });
    let meat = run.hand(user, "meat");
    run.must(Command::Attach { entity: meat, key: "poisoned".into(), value: Some(true.into()) });
    run.act(user, Act::SwitchHand { hand: 1 });

    let (anvil, smith) = run.bench("anvil", "Anvil", 12, 0);
    run.stock("SteelSheet", 5, Tile::new(12, 1));
    run.hand(smith, "Mallet");
    run.act(smith, Act::Order { target: anvil, order: "Beat".into() });

    let line = run
        .cargo_line(Tile::new(0, 8), &["Duct", "CargoMeter", "Duct", "CargoAccumulator", "Duct"]);
    run.must(Command::Refit { entity: line[0], refit: Refit::Rate(Count(2)) });
    let line = run.cargo_line(Tile::new(0, 10), &["Duct", "CargoFilter", "Duct"]);
    let samples = Refit::Setting(Setting::Samples(vec!["Coal".into()]));
    run.must(Command::Refit { entity: line[2], refit: samples });
    run.label("loose", line[2]);
    run.label("picky", line[4]);
    let whitelist = Some(Whitelist { tags: vec!["Fuel".into()], ..Whitelist::default() });
    let refit = Refit::Filter("input".into(), Filter { whitelist, blacklist: None });
    run.must(Command::Refit { entity: line[4], refit });

    let pose = GridPose { x: Length(90_000), y: Length(-500), rotation: Direction::East.into() };
    run.must(Command::SetGrid { grid: GridId(1), pose });
    for tile in [Tile { grid: GridId(1), ..Tile::new(-3, 2) }, Tile { deck: 1, ..Tile::new(0, 8) }]
    {
        run.must(Command::lay_floor("Plating", tile, tile.offset(3, 1)));
        run.cargo_line(tile, &["Duct"]);
        run.spawn("Wall", tile.offset(0, 1));
    }

    // The region to unload has crew at work, alarms, and a duct line that crosses its border.
    let far = Tile::new(64, 2);
    run.must(Command::lay_floor("Plating", far.offset(-4, -2), far.offset(10, 8)));
    run.cargo_line(far.offset(-3, 7), &["Duct"; 5]);
    run.stock("SteelSheet", 20, far);
    let crew = run.crew_member(far.offset(9, 0));
    run.label("far", crew);
    run.must(Command::set_data(crew, &plaque()));
    run.build_at(crew, "Wall", far.offset(8, 4));
    run.wait(70);
    run.must(Command::SetSwitch { entity: line[2], switch: Switch::Anchored, on: false });
    run.alarms(66, 5);
    run.wait(2);
    run.apply(Command::Unload { region: far.region() });

    let (printer, user) = run.bench("printer", "Printer", 0, 4);
    for signal in ["Cutters", "Probes"] {
        run.must(Command::Signal { entity: printer, signal: signal.into(), user: None });
    }
    (0..3).for_each(|_| run.act(user, Act::Order { target: printer, order: "PrintWrench".into() }));
    run.alarms(10, 9);
    run.act(smith, Act::Order { target: anvil, order: "Beat".into() });
    let (target, user) = run.bench("step", "Wall", 2, 4);
    let welder = run.hand(user, "Welder");
    run.act(user, Act::Set { target: welder, switch: Switch::Lit, on: true });
    run.act(user, Act::Use { target });
    let (target, user) = run.bench("anchoring", "Crate", 4, 4);
    run.use_on(user, "Wrench", target);
    let (_, user) = run.bench("crafting", "SteelSheet", 6, 4);
    run.hand(user, "SteelSheet");
    run.act(user, Act::Craft { recipe: "SteelRod".into() });
    let (_, user) = run.bench("mashing", "masher", 8, 4);
    run.hand(user, "poisonberry");
    run.act(user, Act::Craft { recipe: "poison".into() });
    let (_, user) = run.bench("building", "Probe", 10, 4);
    let ghosts = [11, 14].map(|x| {
        let (recipe, at, facing) = ("Wall".into(), Tile::new(x, 5).centre(), Direction::South);
        run.world
            .create(Command::Act { user, act: Act::PlaceGhost { recipe, at, facing } })
            .unwrap()
    });
    run.must(Command::spawn_stack("SteelSheet", 3, Place::Inside(user, HANDS.into())));
    run.act(user, Act::Use { target: ghosts[0] });
    run.wait(2);
    // This click waits in the queue for the next tick.
    let (target, user) = run.bench("queued", "Thing3", 14, 0);
    run.hand(user, "SteelSheet");
    run.act(user, Act::Use { target });
    run
}

/// Crew who walk, work and sleep, with reservations and with jobs of each kind.
fn crew() -> Run {
    let mut run = Run::on_plating();
    for (x, tool) in (0..).zip(["Wrench", "Screwdriver", "Crowbar", "Cutter", "Welder", "Hammer"]) {
        run.spawn(tool, Tile::new(x, 0));
    }
    let (depot, bin) = (run.spawn("Bin", Tile::new(8, 0)), run.spawn("Bin", Tile::new(15, 0)));
    let store = run.world.entity(depot).unwrap().containers().next().unwrap();
    run.stock("SteelSheet", 25, Place::Inside(depot, store));
    run.stock("IronOre", 20, Tile::new(0, 12));
    run.stock("Coal", 30, Tile::new(1, 12));
    run.stock("CopperIngot", 10, Tile::new(2, 12));
    for (x, station) in [(4, "Furnace"), (6, "Anvil"), (8, "Loom")] {
        run.spawn(station, Tile::new(x, 12));
    }
    let crew = [1, 3, 5, 7, 9, 11, 13].map(|x| run.crew_member(Tile::new(x, 6)));
    run.must(Command::lay_floor("Plating", Tile::new(200, 0), Tile::new(201, 0)));
    run.crew_member(Tile::new(200, 0));
    let standing =
        Request { goal: Goal::have("Coal", 12), priority: Priority(2), is_standing: true };
    run.must(Command::assign(bin, standing));
    run.must(Command::assign(bin, Goal::have("Quartz", 3)));
    run.must(Command::assign(crew[0], Goal::have("CableCoil", 4)));
    run.must(Command::assign(crew[1], Goal::have("SteelSheet", 30)));
    run.build_at(crew[2], "Wall", Tile::new(14, 10));
    run.build_at(crew[3], "Crate", Tile::new(12, 10));
    let [old, hurt] = [3, 5].map(|y| run.spawn("Wall", Tile::new(15, y)));
    let damage = vec![("Blunt".into(), Quantity::units(40))];
    run.must(Command::Damage { entity: hurt, damage, ignore_resistances: true });
    run.must(Command::assign(old, Goal::Dismantle));
    run.must(Command::assign(hurt, Goal::Repair));
    run.wait(150);
    run.must(Command::assign(crew[6], Goal::Go(Tile::new(0, 3))));
    run.build_at(crew[5], "Wall", Tile::new(0, 9));
    run.wait(10);
    run
}

/// Someone steps on the site while its builder is on the way.
fn bad_site() -> Run {
    let (mut run, site) = (Run::on_plating(), Tile::new(12, 10));
    run.stock("SteelSheet", 20, Tile::new(0, 0));
    let crew = run.crew_member(Tile::new(1, 1));
    run.build_at(crew, "Wall", site);
    run.wait(30);
    run.spawn("Girder", site);
    run.wait_for_stall("cannot be built there");
    run
}

/// Jobs that have stalled on refusals with all sorts of payloads, and a tree that has met one.
///
/// Crew seldom run into these, so each is put in the snapshot in place of a stall that is easy to cause.
fn stalls() -> Run {
    let mut run = Run::on_plating();
    let (girder, user) = run.bench("girder", "Girder", 0, 0);
    let mut refusals = Vec::from_iter(
        ["SteelRod", "poison", "Wal"]
            .map(|recipe| run.world.act(user, Act::Craft { recipe: recipe.into() }).unwrap_err()),
    );
    for tool in ["Probe", "Screwdriver"] {
        run.hand(user, tool);
        refusals.push(run.world.act(user, Act::Use { target: girder }).unwrap_err());
    }
    let floor = Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(90_000, 90_000));
    refusals.push(run.world.apply(floor).unwrap_err());
    refusals.push(Refusal::Other("the union forbids it".into()));
    let leaf = |n: usize| Leaf::call(&*format!("stall{n}"));
    for n in 0..refusals.len() {
        let crew = run.crew_member(Tile::new(2 * n as i32, 4));
        run.must(Command::assign(crew, Goal::Follow(leaf(n).into())));
    }
    run.wait(400);
    run.stock("Coal", 1, Tile::new(15, 12));
    let crew = run.crew_member(Tile::new(0, 12));
    let ways = vec![leaf(0).into(), Leaf::get("Coal".into(), Count(1)).into()];
    run.must(Command::assign(crew, Goal::Follow(Tree::Priority("Try".into(), ways))));
    run.wait(10);

    let mut bytes = postcard::to_stdvec(&run.world.snapshot()).unwrap();
    for (n, refusal) in refusals.into_iter().enumerate() {
        let [old, new] = [Stall::UnknownLeaf(leaf(n).to_string()), Stall::Refused(refusal)]
            .map(|stall| postcard::to_stdvec(&stall).unwrap());
        while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
            bytes.splice(at..at + old.len(), new.iter().copied());
        }
    }
    run.world.reload(Arc::clone(&RULES), &postcard::from_bytes(&bytes).unwrap()).unwrap();
    run
}
