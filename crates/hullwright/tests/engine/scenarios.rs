//! The scenario files beside these tests, and the scenario format itself.

use hullwright::content::Problem;
use hullwright::scenario::{BuildOptions, Scenario, Unobserved, build};
use hullwright::world::prelude::*;

use crate::BUILT_IN;

fn problems(path: &str, text: &str) -> Vec<Problem> {
    let registry = hullwright::registry();
    let play = |scenario: Scenario| scenario.play(&BUILT_IN, &registry, &mut Unobserved).problems;
    Scenario::parse(path, text)
        .map_or_else(|problems| problems, |all| all.into_iter().flat_map(play).collect())
}

macro_rules! scenario_files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let text = include_str!(concat!("../scenarios/", stringify!($name), ".yml"));
            let reports: Vec<_> = problems(stringify!($name), text).iter().map(Problem::to_string).collect();
            assert!(reports.is_empty(), "{}", reports.join("\n\n"));
        }
    )*};
}

scenario_files!(
    bills,
    blueprints,
    cargo,
    colony,
    contention,
    crew,
    damage,
    floors,
    footprints,
    hauling,
    late_format,
    mechanisms,
    power,
    recipes,
    replacement,
    shipyard,
    stations,
    steps
);

#[test]
fn the_tour_passes() {
    assert_eq!(
        hullwright::tour().play(&BUILT_IN, &hullwright::registry(), &mut Unobserved).problems,
        []
    );
}

#[test]
fn the_kitchen_passes() {
    assert_eq!(problems("kitchen", include_str!("../../pack/Scenarios/kitchen.yml")), []);
}

#[test]
fn the_built_in_pack_is_clean_and_gives_back_what_it_took() {
    assert_eq!(BUILT_IN.problems(), []);
    for recipe in BUILT_IN.recipes() {
        let report =
            build(&BUILT_IN, recipe, &BuildOptions { teardown: true, ..BuildOptions::default() });
        assert_eq!(report.failure, None, "{}", recipe.id);
        let Some(teardown) = report.teardown else { continue };
        assert_eq!(teardown.failure, None, "{}", recipe.id);
        let stacks = teardown.refund.into_iter().filter_map(|(good, count)| match good {
            hullwright::world::Good::Stack(id) => Some((id, count)),
            hullwright::world::Good::Entity(_) => None,
        });
        assert_eq!(report.used, stacks.collect(), "{}", recipe.id);
    }
}

#[test]
fn mistakes_are_reported_at_their_lines() {
    for (steps, line, words) in [
        ("- spwan: Girder", 2, "did you mean `spawn`?"),
        ("- spawn: Girder\n- expect: it\n  anchord: true", 4, "did you mean `anchored`?"),
        ("- spawn: Girdre", 2, "did you mean `Girder`?"),
        ("- spawn: Girdre\n  refused: true", 3, "did you mean `Girder`?"),
        ("- spawn: Girder\n  as: beam\n- use: Wrench\n  on: bean", 5, "did you mean `beam`?"),
        ("- spawn: Girder\n  at: here", 3, "a position such as"),
        ("- use: Wrench", 2, "nothing yet"),
        ("- spawn: Girder\n- use: Wrench\n  refused: true", 4, "it went ahead"),
        ("- spawn: Girder\n- use: Probe\n  refused: too far", 4, "another reason"),
        ("- spawn: Girder\n- expect: it", 3, "expects nothing"),
        ("- spawn: Girder\n- expect: it\n  anchored: false", 4, "expected false, found true"),
        ("- spawn: Girder\n- delete: it\n- expect: it\n  is: Girder", 5, "no longer exists"),
        (
            "- spawn: Probe\n- expect: floor\n  holds: {Steel: 1}",
            4,
            "expected {Steel: 1}, found {Probe: 1}",
        ),
        ("- expect: floor\n  holds: {Stele: 0}", 3, "did you mean `Steel`?"),
        ("- wait: 9999h", 2, "the limit"),
    ] {
        let found = problems("test.yml", &format!("steps:\n{steps}"));
        let [problem] = &found[..] else { panic!("{steps}: {found:?}") };
        assert!(problem.to_string().contains(words), "{problem}");
        assert_eq!(problem.location.as_ref().unwrap().line(), line, "{problem}");
    }
}
