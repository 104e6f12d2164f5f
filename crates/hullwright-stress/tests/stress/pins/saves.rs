//! Saves of format 1 that hold every kind of state. The files never change.

mod write;

use std::fs::{self, File};
use std::sync::Arc;

use flate2::read::GzDecoder;
use hullwright::prelude::*;
use hullwright::save::{Saves, Slot, WorldSave};
use serde::{Deserialize, Serialize};

use super::runs::Run;
use super::{RULES, Transcript, compare, data_file, publish};

const SAVES: &[&str] =
    &["workshop", "crew", "bad-site", "stalls", "random-2", "random-4", "random-6", "random-8"];

/// A host's own data.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Plaque {
    text: String,
    level: u32,
    marks: Vec<Name>,
    depth: Option<i64>,
}

impl EntityData for Plaque {
    const KEY: &'static str = "test.plaque";
}

fn plaque() -> Plaque {
    Plaque { text: "Wren".into(), level: 300, marks: vec!["a".into(), "b".into()], depth: Some(-7) }
}

fn open(saves: &Saves) -> (WorldSave, World) {
    let mut save = WorldSave::new(saves.open(Slot(0)).unwrap());
    let world = save.load(Arc::clone(&RULES)).unwrap().unwrap();
    (save, world)
}

fn unpack(name: &str) -> (tempfile::TempDir, Saves) {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    let packed = fs::read(data_file(&format!("format-1/{name}.redb.gz"))).unwrap();
    let mut file = File::create(saves.path(Slot(0))).unwrap();
    std::io::copy(&mut GzDecoder::new(&packed[..]), &mut file).unwrap();
    (folder, saves)
}

/// Commands whose outcome shows the state that no description does.
fn probe_workshop(run: &mut Run) {
    let world = run.world.clone();
    let id = |label: &str| world.labelled(label).expect(label);
    let act = |user: &str, act| Command::Act { user: id(user), act };
    let hit = |units| Command::Damage {
        entity: id("dented"),
        damage: vec![("Blunt".into(), Quantity::units(units))],
        ignore_resistances: false,
    };
    let order =
        |order: &str| act("printer's", Act::Order { target: id("printer"), order: order.into() });
    let anchor = Command::SetSwitch { entity: id("loose"), switch: Switch::Anchored, on: true };
    let emag = Command::Signal { entity: id("printer"), signal: "Emag".into(), user: None };
    let wires =
        (0..3).map(|wire| act("wired's", Act::Wire { target: id("wired"), wire, cut: true }));
    for command in wires.chain([
        act("guarded's", Act::Wire { target: id("guarded"), wire: 0, cut: true }),
        act("harness's", Act::Use { target: id("harness") }),
        hit(1),
        hit(-40),
        hit(40),
        order("PrintCutter"),
        order("PrintProbe"),
        emag,
        order("PrintProbe"),
        anchor,
    ]) {
        run.apply(command);
    }
    let admits = |good| {
        world.entity(id("picky")).unwrap().admits("input".into(), RULES.entity(good).unwrap())
    };
    run.transcript.line(format_args!("admits {:?}", ["Coal", "IronOre"].map(admits)));
    run.transcript.line(format_args!("world data {:?}", world.world_data("log")));
    run.transcript
        .line(format_args!("tagged {}", world.entity(id("dented")).unwrap().has_tag("Ore")));
}

fn go_on(name: &str, (mut save, world): (WorldSave, World)) -> Transcript {
    let mut run = Run::resume(world, 1);
    run.transcript.drain(&mut run.world);
    run.transcript.describe(&run.world);
    run.transcript.run(&mut run.world, 5);
    for region in Vec::from_iter(run.world.unloaded_regions()) {
        save.load_region(&mut run.world, region).unwrap();
    }
    run.transcript.drain(&mut run.world);
    run.transcript.describe(&run.world);
    if name == "workshop" {
        for label in ["dented", "far"] {
            let entity = run.world.entity(run.world.labelled(label).unwrap()).unwrap();
            assert_eq!(entity.data(), Some(plaque()), "the host's data on `{label}`");
        }
        probe_workshop(&mut run);
    }
    for ticks in [60, 1200] {
        run.transcript.run(&mut run.world, ticks);
        run.transcript.describe(&run.world);
    }
    (0..20).for_each(|_| run.turn());
    run.transcript.describe(&run.world);
    run.transcript
}

#[test]
fn saves_of_format_1_open_whole_and_go_on() {
    if let Some(folder) = std::env::var_os("HULLWRIGHT_NEW_SAVE") {
        write::all(folder.as_ref());
    }
    let lines = SAVES.iter().map(|name| {
        let (_folder, saves) = unpack(name);
        let direct = go_on(name, open(&saves));
        let line = publish(&format!("save {name}"), &direct);

        let (_folder, saves) = unpack(name);
        let (mut save, mut world) = open(&saves);
        save.commit(&mut world).unwrap();
        drop(save);
        let again = go_on(name, open(&saves));
        let difference = direct.text.lines().zip(again.text.lines()).find(|(a, b)| a != b);
        assert_eq!(difference, None, "`{name}` goes another way once it is saved again");
        assert_eq!(direct.text.len(), again.text.len(), "{name}");
        line
    });
    compare("saves.txt", &Vec::from_iter(lines));
}
