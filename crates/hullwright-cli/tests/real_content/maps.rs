//! The game's own maps.

use hullwright::map::{Map, Migrations};
use hullwright::prelude::*;

use crate::{corpus, json};

#[test]
#[ignore = "needs ../shared"]
fn every_map_and_migration_is_found() {
    let content = Content::load(&[Pack::open(corpus("ss14-2026")).unwrap()]);
    assert_eq!((Map::paths(&content).len(), Migrations::load(&content).problems.len()), (208, 0));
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

#[test]
#[ignore = "needs ../shared"]
fn crew_build_a_shuttle_and_each_part_that_is_left_has_a_reason() {
    let done = json("ss14-2026", &["build", "--map", "Shuttles/cargo.yml", "--crew", "8"]);
    let [planned, built] = ["planned", "built"].map(|key| done[key].as_u64().unwrap());
    let left = done["left"].as_array().unwrap();
    assert!(planned > 80 && built * 100 >= planned * 90, "{done}");
    assert_eq!(built + left.len() as u64, planned);
    assert!(left.iter().all(|it| !it["reason"].as_str().unwrap().contains("gave it up")), "{done}");
    assert_eq!(done["cables"]["built"], done["cables"]["planned"]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_scenario_starts_on_a_map() {
    let rules = hullwright::load(&[Pack::open(corpus("ss14-2026")).unwrap()]);
    let play = |map: &str| {
        let text = format!(
            "map: {map}\nsteps:\n- find: GravityGeneratorMini\n- {{expect: it, anchored: true}}"
        );
        let scenarios = hullwright::scenario::Scenario::parse("a.yml", text).unwrap();
        scenarios[0]
            .play(&rules, &hullwright::registry(), &mut hullwright::scenario::Unobserved)
            .problems
    };
    assert_eq!(play("reach.yml"), []);
    assert!(play("raech.yml")[0].message.contains("no such file"));
}
