//! The colony example, with no window.

#[path = "../examples/colony/hunger.rs"]
mod hunger;
#[path = "../examples/colony/village.rs"]
mod village;

use std::fs;
use std::path::{Path, PathBuf};

use bevy_hullwright::hullwright::prelude::*;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/colony")
}

#[test]
fn the_village_builds_its_house_keeps_its_stock_and_eats() {
    let mut registry = bevy_hullwright::hullwright::registry();
    registry.system::<hunger::Meals>();
    let content = Content::load(&[Pack::open(folder().join("pack")).unwrap()]);
    let mut world = World::new(Rules::compile(content, &registry));
    assert_eq!(world.rules().problems(), []);
    village::found(&mut world).unwrap();
    world.run(Ticks(20 * 600));

    assert_eq!(world.entities().filter(|it| it.ghost().is_some()).count(), 0);
    assert!(world.map().room(Tile::new(6, -4)).is_some_and(|room| room.is_enclosed()));
    let stock = |id| world.colony_stock(Tile::default().grid, id).0;
    let (planks, logs) = (stock("Plank"), stock("Log"));
    assert!((40..46).contains(&planks) && (24..32).contains(&logs), "{planks} planks, {logs} logs");
    assert!(world.entities().any(|it| it.prototype() == "Berry" && it.position().deck == 1));
    assert!(world.system::<hunger::Meals>().eaten >= 40);
}

#[test]
fn the_manual_quotes_the_example_as_it_is() {
    let read = |path: PathBuf| fs::read_to_string(path).unwrap();
    let files = [folder(), folder().join("pack/Prototypes")].map(|it| fs::read_dir(it).unwrap());
    let files =
        files.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|it| it.is_file());
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let sources = words(&files.map(read).collect::<String>());
    let page = read(folder().join("../../../../docs/first-colony.md"));
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let quotes = Vec::from_iter(blocks.filter(|(language, _)| ["rust", "yaml"].contains(language)));
    assert!(quotes.len() > 8);
    for (_, quote) in quotes {
        assert!(sources.contains(&words(quote)), "{quote}");
    }
}
