//! Faulty and unusual content: what is reported, and what the world does with it.

use hullwright::prelude::*;
use hullwright::scenario::{BuildOptions, build};
use hullwright::world::{Audience, Sound};

use crate::{SITE, hands, rules_with, workshop};

/// A graph of the nodes `start`, `a` and `b`, with a recipe from the first to the last.
fn graph(first_steps: &str, a: &str, b: &str) -> String {
    format!(
        "
- {{type: entity, id: Thing, components: [{{type: Construction, graph: Thing, node: a}}]}}
- {{type: construction, id: Thing, graph: Thing, startNode: start, targetNode: b}}
- type: constructionGraph
  id: Thing
  start: start
  graph:
  - {{node: start, edges: [{{to: a, steps: [{first_steps}]}}]}}
  - {{node: a, entity: Thing, {a}}}
  - {{node: b, {b}}}"
    )
}

const STEEL: &str = "{material: Steel}";

#[test]
fn build_says_why_a_recipe_cannot_be_built() {
    for (first, a, reason) in [
        ("{tool: Screwing}", "edges: [{to: b, steps: [{tool: Prying}]}]", "can only take items"),
        (STEEL, "edges: []", "no edges lead from `start` to `b`"),
        (STEEL, "edges: [{to: b}]", "has no steps"),
        (STEEL, "edges: [{to: b, steps: [{tag: Unicorn}]}]", "tagged `Unicorn`"),
        (
            "{material: Steel, amount: 31}",
            "edges: [{to: b, steps: [{tool: Prying}]}]",
            "a stack of 31 Steel",
        ),
        (
            STEEL,
            "edges: [{to: b, steps: [{tool: Prying}], conditions: [!type:EntityAnchored {}]}]",
            "it must be anchored, and no move",
        ),
        (
            STEEL,
            "edges: [{to: start, steps: [{tool: Prying}]}, {to: b, steps: [{tool: Prying}]}]",
            "an earlier edge takes",
        ),
        (
            STEEL,
            "edges: [{to: b, steps: [{tool: Prying}], completed: [!type:Explode {}]}]",
            "action `Explode`",
        ),
        (
            STEEL,
            "actions: [!type:DeleteEntity {}], edges: [{to: b, steps: [{tool: Prying}]}]",
            "deleted on reaching `a`",
        ),
        (
            STEEL,
            "actions: [!type:SpawnPrototype {prototype: Thing, amount: 2}], edges: [{to: b, steps: [{tool: Prying}]}]",
            "without end",
        ),
    ] {
        let rules = rules_with(&graph(first, a, ""));
        let report = build(&rules, rules.recipe("Thing").unwrap(), &BuildOptions::default());
        let failure = report.failure.unwrap().to_string();
        assert!(failure.contains(reason), "{a}: {failure}");
    }
}

#[test]
fn build_finds_the_way_that_is_open() {
    const PRY: &str = "steps: [{tool: Prying}]";
    const SHUT: &str = "steps: [{tool: Cutting}], conditions: [!type:HasTag {tag: Never}]";
    for (a, more_nodes) in [
        (
            format!("{{to: x, {PRY}}}, {{to: y, steps: [{STEEL}]}}"),
            format!(
                "{{node: x, edges: [{{to: b, {SHUT}}}]}}\n  - {{node: y, edges: [{{to: b, {PRY}}}]}}"
            ),
        ),
        (
            format!("{{to: b, {SHUT}}}, {{to: x, {PRY}}}"),
            format!(
                "{{node: x, edges: [{{to: a, {PRY}}}, {{to: y, steps: [{STEEL}]}}]}}\n  - {{node: y, edges: [{{to: z, {PRY}}}]}}\n  - {{node: z, edges: [{{to: b, {PRY}}}]}}"
            ),
        ),
        (
            format!(
                "{{to: b, steps: [{STEEL}, {{tag: Unicorn}}]}}, {{to: b, steps: [{{chant: x}}]}}, {{to: b, {PRY}}}"
            ),
            "{node: x}".into(),
        ),
        (
            format!(
                "{{to: b, {PRY}, conditions: [!type:EntityAnchored {{}}]}}, {{to: a, steps: [{STEEL}], completed: [!type:SetAnchor {{}}]}}"
            ),
            "{node: x}".into(),
        ),
    ] {
        let rules = rules_with(&format!(
            "{}\n  - {more_nodes}",
            graph(STEEL, &format!("edges: [{a}]"), "")
        ));
        assert_eq!(
            build(&rules, rules.recipe("Thing").unwrap(), &BuildOptions::default()).failure,
            None,
            "{a}"
        );
    }
}

#[test]
fn build_does_not_take_a_prop_or_a_skipped_edge_for_the_product() {
    let report = |yaml: String| {
        let rules = rules_with(&yaml);
        build(&rules, rules.recipe("Thing").unwrap(), &BuildOptions::default())
    };
    let pry = "edges: [{to: b, steps: [{tool: Prying}]}]";
    assert_eq!(report(graph(STEEL, pry, "actions: [!type:DeleteEntity {}]")).entity, None);
    let cut_off =
        report(graph(STEEL, pry, "").replace("graph: Thing, node: a", "graph: Thing, node: b"));
    assert!(cut_off.failure.unwrap().to_string().contains("skipped"));
}

#[test]
fn faults_are_reported_where_they_are_written() {
    for (a, is_error, words) in [
        ("edges: [{to: c, steps: [{tool: Prying}]}]", true, "has no node `c`"),
        ("edges: [{to: b, steps: [{tool: Prying, doAfter: soon}]}]", true, "found `soon`"),
        ("edges: [{to: b, steps: [{doAfter: 1}]}]", true, "asks for nothing"),
        ("edges: [{to: b, steps: [{material: Stele}]}]", false, "did you mean `Steel`?"),
        ("actions: [!type:DeleteEntitiy {}]", false, "did you mean `DeleteEntity`?"),
        ("actions: [{prototype: Wrench}]", true, "no `!type:` tag"),
        ("edges: [{to: b}], steps: []", false, "indent them into their edge"),
    ] {
        let rules = rules_with(&graph(STEEL, a, ""));
        let [problem] = rules.problems() else { panic!("{a}: {:?}", rules.problems()) };
        assert!(problem.to_string().contains(words), "{problem}");
        assert_eq!((problem.is_error(), problem.location.as_ref().unwrap().line()), (is_error, 9));
    }
}

#[test]
fn a_parents_faulty_value_is_reported_once() {
    let rules = rules_with(
        "
- {type: entity, id: Slow, abstract: true, components: [{type: Tool, speedModifier: slow}]}
- {type: entity, id: A, parent: Slow}
- {type: entity, id: B, parent: Slow}",
    );
    let lines: Vec<_> =
        rules.problems().iter().map(|p| p.location.as_ref().unwrap().line()).collect();
    assert_eq!(lines, [2]);
}

#[test]
fn of_two_shortest_paths_the_one_written_first_is_taken() {
    let rules = rules_with(
        "
- type: constructionGraph
  id: Diamond
  start: s
  graph:
  - {node: s, edges: [{to: long}, {to: right}, {to: left}]}
  - {node: long, edges: [{to: left}]}
  - {node: left, edges: [{to: t}]}
  - {node: right, edges: [{to: t}]}
  - {node: t}",
    );
    let node = |name| rules.graph("Diamond").unwrap().node(name).unwrap();
    let names = |from, to| {
        Some(
            rules
                .path(node(from), node(to))?
                .iter()
                .map(|&e| rules[rules[e].to].name.as_str())
                .collect(),
        )
    };
    assert_eq!(
        (names("s", "t"), names("t", "t"), names("t", "s")),
        (Some(vec!["right", "t"]), Some(vec![]), None)
    );
    assert!(
        !rules.is_path_unique(node("s"), node("t"))
            && rules.is_path_unique(node("long"), node("t"))
    );
}

#[test]
fn sounds_popups_and_unknown_actions_reach_the_host_in_order() {
    let actions = "actions: [
    !type:PlaySound {sound: a.ogg, soundCollection: clanks}, !type:PopupUser {text: Well done, cursor: true},
    !type:Confetti {}, !type:PopupEveryone {text: ta-da}]";
    let rules = rules_with(&graph(STEEL, "edges: [{to: b, steps: [{tool: Prying}]}]", actions));
    let (mut world, user) = workshop(&rules);
    let entity = world.create(Command::spawn("Thing", SITE)).unwrap();
    world.apply(Command::spawn("Crowbar", hands(user))).unwrap();
    world.act(user, Act::Use { target: entity }).unwrap();
    let events: Vec<_> = world
        .tick()
        .skip_while(|event| !matches!(event, Event::NodeChanged { .. }))
        .skip(1)
        .collect();
    let at = SITE.centre();
    let expected = [
        Event::Sound {
            at,
            sound: Sound::Collection("clanks".into()),
            variation: "0.125".parse().unwrap(),
        },
        Event::Popup { at, text: "Well done".into(), audience: Audience::Cursor(user) },
        Event::UnknownAction { entity, action: "Confetti".into() },
        Event::Popup { at, text: "ta-da".into(), audience: Audience::Everyone },
    ];
    assert_eq!(events, expected);
}

#[test]
fn a_ghost_on_a_turned_grid_is_built_in_that_grids_terms() {
    let (mut world, _) = workshop(&rules_with(""));
    let grid = hullwright::GridId(1);
    let pose = hullwright::GridPose { rotation: Direction::East.into(), ..Default::default() };
    world.apply(Command::SetGrid { grid, pose }).unwrap();
    let (stand, site) = (Tile { grid, ..Tile::new(0, 0) }, Tile { grid, ..SITE });
    world.apply(Command::lay_floor("Plating", stand, site)).unwrap();
    let user = world.create(Command::spawn_actor(stand)).unwrap();
    for command in [
        Command::spawn("Wall", site),
        Command::spawn("SteelSheet", hands(user)),
        Command::spawn("GlassSheet", stand),
    ] {
        world.apply(command).unwrap();
    }
    let plan =
        Act::PlaceGhost { recipe: "Cabinet".into(), at: site.centre(), facing: Direction::West };
    let ghost = world.act(user, plan).unwrap().entity().unwrap();
    world.act(user, Act::Use { target: ghost }).unwrap();
    world.run(Ticks(40));
    let on_site: Vec<_> = world
        .entities_on(site)
        .map(|e| (e.prototype().as_str(), e.rotation().direction()))
        .collect();
    assert_eq!(on_site, [("Wall", Direction::South), ("Cabinet", Direction::West)]);
    assert_eq!(world.entities_on(SITE).count(), 0);
}

#[test]
fn a_faulty_craft_recipe_is_reported_and_left_out() {
    for (fields, words) in [
        ("takes: [Stel], gives: [Rod]", "did you mean `Steel`?"),
        ("take: [Steel], gives: [Rod]", "did you mean `takes`?"),
        ("takes: {Steel: 0}, gives: [Rod]", "1 or more"),
        ("takes: [Steel]", "makes nothing"),
        ("gives: [Rod], draws: {Heat: 1}", "needs a `station`"),
        ("gives: [Rod], station: Wall", "no entity with a `Station`"),
        ("gives: [Rod], reagents: {Water: -1}", "above 0"),
        ("takes: [Steel], gives: [Rod], passesOn: [Glass]", "one of `Steel`, `all`"),
    ] {
        let rules = rules_with(&format!("- {{type: craftRecipe, id: Odd, {fields}}}"));
        let [problem] = rules.problems() else { panic!("{fields}: {:?}", rules.problems()) };
        assert!(problem.is_error() && problem.to_string().contains(words), "{problem}");
        assert!(rules.craft("Odd".into()).is_none());
    }
}

#[test]
fn a_pack_may_have_its_own_of_any_prototype_in_an_optional_file() {
    let content = crate::BUILT_IN.content();
    let is_optional =
        |path: &str| ["colony/", "power/", "ladder.yml"].iter().any(|part| path.contains(part));
    let optional = content
        .prototypes()
        .filter(|it| it.kind() == "entity" && is_optional(&it.location().to_string()));
    let ids = Vec::from_iter(optional.map(|it| it.id()));
    assert!(ids.len() > 15);
    for id in ids {
        let rules = crate::rules_with(&format!(
            "- {{type: entity, id: {id}, components: [{{type: Item}}]}}"
        ));
        assert_eq!(rules.problems(), [], "{id}");
        assert!(rules.entity(id).unwrap().is_item);
    }
    let rules = crate::rules_with("- {type: entity, id: Log}");
    assert_eq!(
        ["Tree", "Sawmill", "IronVein"].map(|id| rules.entity(id).is_some()),
        [false, false, true]
    );
    assert_eq!(crate::rules_with("- {type: entity, id: Wall}").problems().len(), 1);
}
