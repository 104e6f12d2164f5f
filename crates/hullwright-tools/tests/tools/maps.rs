//! Maps in the checker, the diff and the site.

use std::sync::Arc;

use base64::prelude::*;
use hullwright::check::Checker;
use hullwright::content::MemoryFiles;
use hullwright::map::{Map, Migrations};
use hullwright::prelude::*;
use hullwright_tools::Presenter;
use hullwright_tools::diff::{Diff, Style};
use hullwright_tools::site::{Site, stations};

const PACK: &str = "
- {type: entity, id: Fixed, abstract: true, components: [{type: Transform, anchored: true}, {type: Sprite, sprite: crate.rsi, state: closed}]}
- {type: entity, id: Bulkhead, parent: Wall, components: [{type: Airtight}, {type: Tag, tags: [Wall]}]}
- {type: Tag, id: Wall}
- {type: entity, id: Wire, parent: Fixed, components: [{type: ExtensionCableProvider}]}
- {type: entity, id: Fridge, name: fridge, parent: Fixed, components: [{type: ExtensionCableReceiver}, {type: ApcPowerReceiver}]}
- {type: entity, id: Start, parent: Fixed, components: [{type: SpawnPoint}]}
- {type: entity, id: Button, parent: Fixed}
- {type: gameMap, id: Deck, mapName: The Deck, mapPath: /Maps/deck.yml}
";

/// A prototype, its tile, and any more components. `@n` in those is the uid of the thing with that index.
type Thing = (&'static str, (i32, i32), &'static str);

/// A room of 2 × 2 with a gap in its wall, on a floor of 16 × 16.
fn things() -> Vec<Thing> {
    let mut all = vec![
        ("Fridge", (9, 9), ""),
        (
            "Button",
            (7, 7),
            ", {type: DeviceLinkSource, linkedPorts: {@0: []}}, {type: Own, partner: @0}",
        ),
        ("Wire", (9, 8), ""),
        ("Fridge", (8, 8), ""),
        ("Start", (1, 1), ""),
    ];
    let ring = [(0, 1), (0, 2), (1, 0), (2, 0), (3, 1), (3, 2), (1, 3)];
    all.extend(ring.map(|at| ("Bulkhead", at, "")));
    all
}

fn map(things: &[Thing], uid: fn(usize) -> usize) -> String {
    let tiles = BASE64_STANDARD.encode([1, 0, 0, 0, 0, 0, 0].repeat(256));
    let mut text = format!(
        "meta: {{format: 7}}\ntilemap: {{0: Space, 1: Deck}}\nentities:\n- proto: ''\n  entities:
  - {{uid: 900, components: [{{type: MapGrid, chunks: {{a: {{ind: '0,0', version: 7, tiles: {tiles}}}}}}}]}}\n"
    );
    for (n, (id, (x, y), more)) in things.iter().enumerate() {
        let more = more.replace("@0", &uid(0).to_string()).replace("@3", &uid(3).to_string());
        text += &format!(
            "- {{proto: {id}, entities: [{{uid: {}, components: [{{type: Transform, parent: 900, pos: '{x}.5,{y}.5'}}{more}]}}]}}\n",
            uid(n)
        );
    }
    text
}

fn load(map: &str, migrations: &str) -> Arc<Rules> {
    let files = [("Prototypes/a.yml", PACK), ("Maps/deck.yml", map), ("migration.yml", migrations)];
    hullwright::load(&[hullwright::built_in_pack(), Pack::new(MemoryFiles::from_iter(files))])
}

fn findings(map: &str, migrations: &str) -> Vec<String> {
    let all = Checker::new(&load(map, migrations)).check().into_iter();
    let own = all.filter(|it| !it.file().starts_with("Prototypes"));
    own.map(|it| format!("{}:{} {}: {}", it.file(), it.line(), it.kind.name, it.problem.message))
        .collect()
}

#[test]
fn each_fault_of_a_map_is_found_once_at_its_line() {
    assert_eq!(findings(&map(&things(), |n| n + 1), ""), [""; 0]);
    for (added, wanted) in [
        (("Frige", (5, 5), ""), "19 unknown-prototype: the entity `Frige` is not defined"),
        (("Fixed", (5, 5), ""), "19 unknown-prototype: the entity `Fixed` is abstract"),
        (("Bulkhead", (0, 1), ""), "19 stacked-walls: `Bulkhead` at 0,1"),
        (("Fridge", (12, 9), ""), "19 device-without-cable: no cable reaches `Fridge` at 12,9"),
        (("Bulkhead", (2, 3), ""), "11 sealed-room: `Start` at 1,1"),
        (
            ("Button", (5, 5), ", {type: DeviceList, devices: [77]}"),
            "19 dangling-reference: `Button` at 5,5",
        ),
        (
            ("Button", (5, 5), ", {type: Stack, cuont: 1}"),
            "19 unknown-field: `Stack` has no field `cuont`",
        ),
    ] {
        let found = findings(&map(&[things(), vec![added]].concat(), |n| n + 1), "");
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("Maps/deck.yml:{wanted}")),
            "{found:?}"
        );
    }
    let sound = map(&things(), |n| n + 1);
    for (map, migrations, wanted) in [
        (
            sound.replace("1: Deck", "1: Dekc"),
            "",
            "Maps/deck.yml:2 unknown-prototype: the tile `Dekc`",
        ),
        (sound.replace("7}", "7"), "", "Maps/deck.yml"),
        (sound.replace("uid: 900,", "uid: 900, pos: 1,"), "", "Maps/deck.yml:6 unknown-field"),
        (
            sound,
            "Old: Older\nOlder: Fridge",
            "migration.yml:1 unknown-prototype: `Old` migrates to nothing",
        ),
    ] {
        let found = findings(&map, migrations);
        assert!(found.len() == 1 && found[0].starts_with(wanted), "{found:?}");
    }
}

fn diff(new: &str) -> Diff {
    let [old, new] = [&map(&things(), |n| n + 1), new].map(|text| load(text, ""));
    Diff::new(
        &Presenter::new(&old, old.locale("en-US")),
        &Presenter::new(&new, new.locale("en-US")),
    )
}

#[test]
fn saving_a_map_with_new_uids_is_no_change() {
    assert!(diff(&map(&things(), |n| 12 - n)).is_empty());
}

#[test]
fn edits_are_told_by_place_with_pictures() {
    let mut edited = things();
    edited[1].2 = ", {type: DeviceLinkSource, linkedPorts: {@3: []}}, {type: Own, partner: @0}";
    edited[2].1 = (9, 7);
    edited[5] = ("Button", (0, 1), "");
    let diff = diff(&map(&edited, |n| 40 - n));
    let report = diff.report(Style::Markdown { pictures: None }).replace('`', "");
    for line in [
        "added Button: 0,1",
        "removed Bulkhead: 0,1",
        "moved Wire: 9,8 → 9,7",
        "linkedPorts › Fridge at 9,9: loses",
        "linkedPorts › Fridge at 8,8: gains",
    ] {
        assert!(report.contains(line), "{line}: {report}");
    }
    let edits = diff.maps[0].places.iter().flat_map(|place| &place.edits);
    assert_eq!(edits.count(), 4);
    let [Some(before), Some(after)] = &diff.maps[0].places[0].pictures else { panic!("{report}") };
    assert!(before.image.dimensions() == after.image.dimensions() && before.png != after.png);
}

#[test]
fn a_site_has_a_viewer_for_each_station_and_its_things_link_to_it() {
    let rules = load(&map(&things(), |n| n + 1), "");
    let presenter = Presenter::new(&rules, rules.locale("en-US"));
    let maps = stations(&presenter).into_iter().map(|(name, path)| {
        (name, Map::load(rules.content(), &path, &Migrations::default()).unwrap())
    });
    let site = Site::with_maps(&presenter, "", maps);
    let text = |path: &str| String::from_utf8_lossy(&site.files()[path]).into_owned();
    assert!(text("maps/The-Deck/chart.js").contains(r#""places":[[9.5,9.5],[8.5,8.5]]"#));
    assert!(text("entities/Fridge.html").contains("../maps/The-Deck.html#find=Fridge"));
    assert_eq!(site.files().keys().filter(|it| it.ends_with(".webp")).count(), 5);
}
