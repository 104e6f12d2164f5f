//! Damaged input of each kind that is decoded, and then used. It may be refused, but never with a panic.
//!
//! `HULLWRIGHT_SEEDS=1000..9000` picks other seeds. With `--nocapture`, the last one printed is the one that hangs or aborts.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::{env, fs};

use hullwright::check::Checker;
use hullwright::content::MemoryFiles;
use hullwright::map::{Map, Migrations, with_placers};
use hullwright::pictures::{Film, Shot};
use hullwright::plan::tree::{Run, Tree};
use hullwright::prelude::*;
use hullwright::save::{Saves, Slot};
use hullwright::scenario::{Observer, Scenario, Unobserved};
use hullwright::shipyard::{Action, InputEvent, Shipyard};
use hullwright::sprite::{Area, Art, Camera, DVec2, Scene, render};
use hullwright::wire::{Decoder, Encoder};
use hullwright::world::blueprint::{Blueprint, Paste};
use hullwright::world::replay::Replay;
use hullwright::world::{Outcome, Settings};
use hullwright_tools::Presenter;
use hullwright_tools::diff::{Diff, Style};
use hullwright_tools::site::Site;

use crate::mutate::Chance;
use crate::random::{Dice, cargo_command};
use crate::rules_with;

static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(crate::random::PROPS));
static ART: LazyLock<Art> = LazyLock::new(|| Art::new(RULES.content()));

/// Each scenario of the tests and of the built-in pack, as text.
static SCENARIOS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let folders =
        ["tests/scenarios", "pack/Scenarios"].map(|folder| engine_file(folder).read_dir().unwrap());
    let mut files: Vec<_> = folders
        .into_iter()
        .flatten()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    files.sort();
    files.iter().flat_map(|text| text.split("\n---\n")).map(String::from).collect()
});

/// Worlds from the middle of those scenarios.
static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    struct Sampler(Vec<World>, u32);
    impl Observer for Sampler {
        fn changed(&mut self, world: &mut World) {
            self.1 += 1;
            self.0.extend((self.1 > 8 && self.1.count_ones() <= 2).then(|| world.clone()));
        }
    }
    let samples = SCENARIOS.iter().flat_map(|text| {
        let mut sampler = Sampler(Vec::new(), 0);
        play(text.clone().into(), &RULES, &mut sampler);
        sampler.0
    });
    samples.collect()
});

fn engine_file(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../hullwright").join(path)
}

fn fuzz(usual: u64, case: impl Fn(&mut Chance)) {
    let chosen = env::var("HULLWRIGHT_SEEDS").ok().and_then(|range| {
        let (first, end) = range.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    });
    let panics = chosen.unwrap_or(0..usual).filter(|&seed| {
        println!("seed {seed}");
        catch_unwind(AssertUnwindSafe(|| case(&mut Chance::new(seed)))).is_err()
    });
    assert_eq!(Vec::from_iter(panics), [0; 0], "these seeds panic");
}

fn play(text: Vec<u8>, rules: &Arc<Rules>, observer: &mut dyn Observer) {
    let problems = match Scenario::parse("test.yml", text) {
        Ok(scenarios) => scenarios
            .iter()
            .flat_map(|scenario| scenario.play(rules, &hullwright::registry(), observer).problems)
            .collect(),
        Err(problems) => problems,
    };
    problems.iter().for_each(|problem| _ = problem.to_string());
}

fn draw(scene: &Scene) {
    let camera =
        Camera { ambient: 0.5, ..Camera::new(Area::around(DVec2::ZERO, DVec2::splat(2.0))) };
    _ = render::draw(&scene.frame(&camera, scene.time()), camera.area, 1);
}

/// Does what a game does with a world.
fn exercise(
    world: &mut World,
    chance: &mut Chance,
    alter: fn(Command, &mut Chance) -> Option<Command>,
) {
    let (mut dice, mut scene) = (Dice::default(), Scene::new(ART.clone(), world.rate()));
    for _ in 0..12 {
        world.run(Ticks(chance.below(12) as u64));
        let commands = [
            dice.commands(world, chance.roll()),
            dice.jobs(world, chance.roll()),
            vec![cargo_command(world, chance.roll())],
        ];
        for command in commands.concat().into_iter().filter_map(|command| alter(command, chance)) {
            match world.apply(command) {
                Ok(Outcome::Unloaded(region)) => dice.unloaded.push(*region),
                outcome => _ = outcome.map_err(|refusal| refusal.to_string()),
            }
        }
    }
    world.entities().take(200).for_each(|entity| _ = entity.examine());
    world.jobs().for_each(|job| _ = job.status());
    scene.apply(&world.view_for_newcomer());
    draw(&scene);
    world.take_duct_displays();
    _ = World::restore(Arc::clone(world.rules()), &world.snapshot());
    for region in world.regions().into_iter().take(4) {
        if let Ok(Outcome::Unloaded(region)) = world.apply(Command::Unload { region }) {
            _ = world.apply(Command::Load { region });
        }
    }
    world.run(Ticks(30));
}

#[test]
fn packs() {
    let files: Vec<_> = hullwright::built_in_files()
        .into_iter()
        .map(|(path, bytes)| (path, bytes.to_vec()))
        .collect();
    let texts: String = files.iter().filter_map(|(_, bytes)| str::from_utf8(bytes).ok()).collect();
    fuzz(6, |chance| {
        let mut files = files.clone();
        for ending in [".yml", ".yml", ".yml", ".json", *chance.pick(&[".png", ".ftl"])] {
            let mut choices: Vec<_> = files
                .iter_mut()
                .filter(|(path, _)| path.ends_with(ending))
                .map(|(_, bytes)| bytes)
                .collect();
            let bytes = choices.swap_remove(chance.below(choices.len()));
            match str::from_utf8(bytes).ok().filter(|_| ending != ".ftl") {
                Some(text) => *bytes = chance.text(text, &texts),
                None => chance.bytes(bytes),
            }
        }
        let rules = hullwright::load(&[Pack::new(MemoryFiles::from_iter(files))]);
        Checker::new(&rules).check().iter().for_each(|finding| _ = finding.problem.to_string());
        let mut film = Film::default();
        play(chance.pick(&SCENARIOS).clone().into(), &rules, &mut film);
        _ = film.still(&Art::new(rules.content()), Shot { scale: 1, ambient: 0.5, eye: None });
        let [old, new] =
            [&*RULES, &rules].map(|rules| Presenter::new(rules, rules.locale(Locale::ENGLISH)));
        match chance.below(6) {
            0 => _ = Site::new(&new, ""),
            1 => _ = Diff::new(&old, &new).report(Style::Terminal { draws: true }),
            2 => _ = hullwright::tour().play(&rules, &hullwright::registry(), &mut Film::default()),
            _ => {
                let mut world = World::new(Arc::clone(&rules));
                _ = world.reload(Arc::clone(&rules), &chance.pick(&WORLDS).snapshot());
                exercise(&mut world, chance, |command, _| Some(command));
            }
        }
    });
}

#[test]
fn checkouts() {
    let all: String = crate::checkout::FILES.iter().map(|file| file.1).collect();
    fuzz(150, |chance| {
        let mut files = crate::checkout::FILES.map(|(path, text)| (path, text.as_bytes().to_vec()));
        for _ in 0..3 {
            let bytes = &mut files[chance.below(9)].1;
            match chance.below(3) {
                0 => chance.bytes(bytes),
                _ => *bytes = chance.text(&String::from_utf8_lossy(bytes), &all),
            }
        }
        let rules = hullwright::load(&[Pack::new(MemoryFiles::from_iter(files))]);
        Checker::new(&rules).check().iter().for_each(|finding| _ = finding.problem.to_string());
    });
}

#[test]
fn kitchens() {
    let [lab, by_hand] = ["lab", "by_hand"].map(|name| {
        fs::read_to_string(engine_file(&format!("tests/engine/kitchen/{name}.yml"))).unwrap()
    });
    let steps = Vec::from_iter(by_hand.split("\n---\n"));
    let things = "Dispenser BrineTank Separator Blender Hotplate Griddle Spinner Whisk Shaker Mortar Cleaver \
        RustJar Egg Egg Grain Grain Plum Plum Flask Flask Flask Phial";
    let things = (0..)
        .zip(things.split(' '))
        .map(|(n, id)| format!("- {{spawn: {id}, at: '{},{}'}}\n", n % 5 - 2, n / 5 - 2));
    let things = String::from_iter(things);
    fuzz(12, |chance| {
        let files = [("Prototypes/lab.yml".to_owned(), chance.text(&lab, &lab))];
        let rules = hullwright::load(&[
            hullwright::built_in_pack(),
            Pack::new(MemoryFiles::from_iter(files)),
        ]);
        Checker::new(&rules).check().iter().for_each(|finding| _ = finding.problem.to_string());
        for text in &steps {
            let text = if chance.below(2) == 0 {
                text.as_bytes().to_vec()
            } else {
                chance.text(text, &by_hand)
            };
            play(text, &rules, &mut Unobserved);
        }
        let goal = chance.pick(&["Elixir", "Salve", "Char", "Fizz", "Glaze", "Flatbread"]);
        let cooking = format!(
            "steps:\n{things}- crew: cook\n- {{goal: cook, have: {{{goal}: 3}}}}\n- wait: 60s\n- reload:\n- wait: 9s"
        );
        play(cooking.into(), &rules, &mut Unobserved);
        if chance.below(6) == 0 {
            Site::new(&Presenter::new(&rules, rules.locale(Locale::ENGLISH)), "");
        }
    });
}

#[test]
fn scenarios() {
    let all = SCENARIOS.concat();
    fuzz(100, |chance| {
        let (text, mut film) = (chance.pick(&SCENARIOS), Film::default());
        play(chance.text(text, &all), &RULES, &mut film);
        if chance.below(10) == 0 {
            _ = film.still(&ART, Shot { scale: 1, ..Shot::default() });
        }
    });
}

#[test]
fn trees() {
    let book = RULES.recipe_book().book();
    let trees = ["poisoned_meat", "Meal", "SteelSheet"]
        .map(|item| format!("{:#}", book.tree(book.item(item).unwrap(), 2).to_json()));
    fuzz(200, |chance| {
        let text = chance.pick(&trees);
        let Ok(tree) = Tree::from_json(&String::from_utf8_lossy(&chance.text(text, text))) else {
            return;
        };
        let mut run = Run::new(tree.clone());
        for _ in 0..8 {
            run.report(chance.below(3) > 0);
            run = chance.value(&run).unwrap_or(run);
            _ = (run.nodes(), run.remaining(), run.current().map(|leaf| book.recipe_of(leaf)));
            _ = (chance.below(8) == 0).then(|| run.graft(tree.clone()));
        }
        let mut world = chance.pick(&WORLDS).clone();
        let actor = world.entities().find(|entity| entity.is_actor()).map(EntityRef::id);
        if let Some(member) = actor {
            _ = world.apply(Command::Enlist { entity: member, traits: Some(Default::default()) });
            _ = world.apply(Command::assign(member, Goal::Follow(tree)));
            world.run(Ticks(100));
        }
    });
}

#[test]
fn snapshots() {
    fuzz(200, |chance| {
        let world = chance.pick(&WORLDS);
        if let Some(Ok(mut world)) = chance
            .value(&world.snapshot())
            .map(|snapshot| World::restore(Arc::clone(world.rules()), &snapshot))
        {
            exercise(&mut world, chance, |command, _| Some(command));
        }
    });
}

#[test]
fn commands() {
    fuzz(100, |chance| {
        exercise(&mut chance.pick(&WORLDS).clone(), chance, |command, chance| {
            if chance.below(3) == 0 { Some(command) } else { chance.value(&command) }
        });
    });
}

#[test]
fn save_files() {
    let folder = tempfile::tempdir().unwrap();
    let store = Saves::in_folder(folder.path()).open(Slot(0)).unwrap();
    Shipyard::open(store, Arc::clone(&RULES), "FittedWren", Settings::default()).unwrap();
    let formats = [engine_file("tests/shipyard/format-1.redb"), folder.path().join("slot-0.redb")];
    let formats = formats
        .map(|file| fs::read(file).unwrap())
        .map(|saved| (Vec::from_iter((0..saved.len()).filter(|&at| saved[at] != 0)), saved));
    fuzz(40, |chance| {
        let (used, saved) = chance.pick(&formats);
        let mut bytes = saved.clone();
        match chance.below(3) {
            0 => chance.bytes(&mut bytes),
            1 => bytes[chance.below(320)] = chance.below(256) as u8,
            _ => bytes[*chance.pick(used)] = chance.below(256) as u8,
        }
        fs::write(folder.path().join("slot-0.redb"), bytes).unwrap();
        let Ok(store) = Saves::in_folder(folder.path()).open(Slot(0)) else { return };
        if let Ok((mut yard, mut world)) =
            Shipyard::open(store, Arc::clone(&RULES), "Wren", Settings::default())
        {
            yard.send(&mut world, Action::OpenShop);
            yard.send(&mut world, InputEvent::RightClick);
            world.run(Ticks(20));
        }
    });
}

#[test]
fn view_packets() {
    fuzz(200, |chance| {
        let (mut world, mut encoder, mut decoder) =
            (chance.pick(&WORLDS).clone(), Encoder::default(), Decoder::default());
        let mut scene = Scene::new(ART.clone(), world.rate());
        let welcome = world.view_for_newcomer();
        world.take_view();
        world.run(Ticks(40));
        for batch in [welcome.clone(), world.take_view(), welcome] {
            let mut packet = encoder.encode(&chance.value(&batch).unwrap_or(batch));
            (chance.below(4) == 0).then(|| chance.bytes(&mut packet));
            decoder.decode(&packet).iter().for_each(|batch| scene.apply(batch));
            draw(&scene);
        }
    });
}

#[test]
fn maps() {
    const MAP: &str = include_str!("map.yml");
    let load = |map: Vec<u8>| {
        let files = [("Maps/a.yml", map), ("migration.yml", "Chest: Crate".into())];
        hullwright::load(&[hullwright::built_in_pack(), Pack::new(MemoryFiles::from_iter(files))])
    };
    let sound = load(MAP.into());
    let with_recipes =
        Arc::new(Rules::compile(with_placers(sound.content()), &hullwright::registry()));
    fuzz(10, |chance| {
        let rules = load(chance.text(MAP, MAP));
        let [old, new] =
            [&sound, &rules].map(|rules| Presenter::new(rules, rules.locale(Locale::ENGLISH)));
        Diff::new(&old, &new).report(Style::Markdown { pictures: Some("") });
        if let Ok(map) =
            Map::load(rules.content(), "Maps/a.yml", &Migrations::load(rules.content()))
        {
            _ = map.rebuild(&with_recipes, 2, &mut Unobserved);
        }
    });
}

#[test]
fn blueprints() {
    const TEXT: &str = r##"- type: blueprint
  id: Mill
  floor: Plating
  map: |
    ###
    #v-
  legend:
    "#": {spawn: Wall}
    v: {spawn: CargoValve, facing: east, settings: {open: false}}
    "-": {floor: Walkway}
  floors:
  - {floor: Plating, from: "3,0", to: "6,2"}
  pieces:
  - {spawn: Sawmill, at: "3,0", settings: {on: false, powerPriority: 2, until: {Plank: 9}, bills: {Plank: 20}}}
  - {spawn: PowerRiser, at: "6,2,0"}
"##;
    Blueprint::from_yaml("mill.yml", TEXT, &RULES).unwrap();
    fuzz(150, |chance| {
        let Ok(read) = Blueprint::from_yaml("mill.yml", chance.text(TEXT, TEXT), &RULES) else {
            return;
        };
        let mut world = World::new(Arc::clone(&RULES));
        let blueprint = read.turned(*chance.pick(&Direction::ALL)).mirrored(&RULES);
        _ = Blueprint::from_yaml("again.yml", blueprint.to_yaml("Again"), &RULES);
        _ = world.paste(&Paste { skips_misfits: true, ..Paste::new(blueprint, Tile::new(0, 0)) });
        world.run(Ticks(3));
    });
}

#[test]
fn replays() {
    let mut world = WORLDS[WORLDS.len() / 2].clone();
    world.record();
    exercise(&mut world, &mut Chance::new(0), |command, _| Some(command));
    let text = Replay::of(&world).unwrap().to_text().unwrap();
    fuzz(60, |chance| {
        let played = Replay::parse(chance.text(&text, &text)).map_err(|error| error.to_string());
        _ = played.map(|replay| replay.play(&RULES, &mut Unobserved).map_err(|it| it.to_string()));
    });
}

/// The shapes of today's Java Edition, of the versions with metadata, and of Bedrock.
#[test]
fn minecraft_data() {
    const ITEMS: &str = r#"[{"id": 1, "name": "log", "stackSize": 64, "variations": [{"metadata": 1}]},
{"id": 2, "name": "plank"},
{"id": 3, "name": "stick"}]"#;
    const RECIPES: [&str; 3] = [
        r#"{"2": [{"result": {"id": 2, "count": 4}, "ingredients": [1]}],
"3": [{"result": {"id": 3, "count": 4}, "inShape": [[2], [2, null]], "outShape": [[1]]}]}"#,
        r#"{"2": [{"result": {"id": 2, "metadata": 0, "count": 4},
"ingredients": [{"id": 1, "metadata": 1}, [1, 0]]}]}"#,
        r#"{"0": {"type": "crafting_table", "name": "plank", "ingredients": [{"name": "log", "count": 1}],
"input": [[1]], "output": [{"name": "plank", "count": 4}]}}"#,
    ];
    let folder = tempfile::tempdir().unwrap();
    let open = |items: Vec<u8>, recipes: Vec<u8>| {
        fs::write(folder.path().join("items.json"), items).unwrap();
        fs::write(folder.path().join("recipes.json"), recipes).unwrap();
        let rules = hullwright::load(&[Pack::open(folder.path()).ok()?]);
        Some(rules.recipe_book().book().item("plank").is_some())
    };
    assert_eq!(RECIPES.map(|recipes| open(ITEMS.into(), recipes.into())), [Some(true); 3]);
    fuzz(200, |chance| {
        let (all, recipes) = (RECIPES.concat(), *chance.pick(&RECIPES));
        match chance.below(4) {
            0 => open(chance.text(ITEMS, &all), recipes.into()),
            _ => open(ITEMS.into(), chance.text(recipes, &all)),
        };
    });
}
