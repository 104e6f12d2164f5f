//! The game's own maps.

use std::sync::Arc;

use hullwright::content::{SourceFile, limits};
use hullwright::map::{Map, Migrations};
use hullwright::prelude::*;
use rayon::prelude::*;

use crate::{corpus, json};

#[test]
#[ignore = "needs ../shared"]
fn every_map_loads_with_every_entity() {
    let rules = hullwright::load(&[Pack::open(corpus("ss14-2026")).unwrap()]);
    let (content, mut paths) = (rules.content(), rules.content().resources("Maps"));
    paths.retain(|path| path.ends_with(".yml"));
    let migrations = Migrations::load(content);
    assert_eq!((paths.len(), migrations.problems.len()), (208, 0));
    paths.par_iter().for_each(|path| {
        let (path, bytes) = content.resource(path, limits::FILE_BYTES).unwrap();
        let map =
            Map::read(&SourceFile::decode(&path, bytes).unwrap(), content, &migrations).unwrap();
        assert_eq!(map.lay_out(&mut World::new(Arc::clone(&rules))).problems, [], "{path}");
    });
}

#[test]
#[ignore = "needs ../shared"]
fn reach_is_counted_and_drawn() {
    let shown = json("ss14-2026", &["show", "--map", "reach.yml"]);
    let counts = shown["entities"].as_object().unwrap().values();
    assert_eq!(counts.map(|count| count.as_u64().unwrap()).sum::<u64>(), 2779);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("reach.webp");
    let drawn = json(
        "ss14-2026",
        &["render", "--map", "reach.yml", "--area", "-9,0,0,4", "-o", file.to_str().unwrap()],
    );
    assert_eq!((&drawn["width"], &drawn["height"]), (&320.into(), &160.into()));
    assert!(file.exists());
}
