//! Loops that gain, each with a twin that does not.

use hullwright::check::Checker;
use hullwright::scenario::{Scenario, Unobserved};

use crate::{STAND, assert_clean, assert_one, check, edited, rules_of};

/// Holds that content is clean, and after an edit has one loop, whose witness passes only then.
#[track_caller]
fn assert_loop(sound: &str, (old, new): (&str, &str), place: &str, words: &[&str]) {
    assert_clean(sound);
    let faulty = edited(sound, old, new);
    let [sound, faulty] =
        [sound, &faulty].map(|yaml| rules_of(&[("Prototypes/pack.yml", yaml.as_bytes())]));
    let findings = Checker::new(&faulty).check();
    assert_one(&findings, "material-dupe", place, words);
    let witness =
        Scenario::parse("witness.yml", findings[0].witness.clone().unwrap()).unwrap().remove(0);
    let play = |rules| witness.play(rules, &hullwright::registry(), &mut Unobserved);
    assert_eq!(play(&faulty).problems, []);
    assert!(!play(&sound).passed());
}

#[test]
fn by_a_step_action_or_a_node_action() {
    let by_step = edited(STAND, "- tool: Turning", "- {tool: Turning, completed: []}");
    assert_loop(
        &by_step,
        ("completed: []", "completed: [!type:GivePrototype {prototype: WireCoil}]"),
        "WireCoil",
        &["gains 1 `Wire`"],
    );
    let by_node = edited(STAND, "    entity: Stand\n", "    entity: Stand\n    actions: []\n");
    assert_loop(
        &by_node,
        ("actions: []", "actions: [!type:SpawnPrototype {prototype: WireCoil, amount: 3}]"),
        "WireCoil",
        &["gains 3 `Wire`"],
    );
}

#[test]
fn off_the_shortest_path() {
    let detour = edited(
        STAND,
        "    - to: start\n",
        "    - {to: a, steps: [{material: Wire, amount: 2}]}\n    - to: start\n",
    );
    let detour = edited(&detour, "- {type: construction", "  - {node: a, edges: [{to: b, steps: [tool: Filing]}]}
  - {node: b, edges: [{to: c, steps: [{material: Wire}]}]}
  - {node: c, edges: [{to: stand, steps: [tool: Filing], completed: [!type:SpawnPrototype {prototype: WireCoil, amount: 3}]}]}
- {type: construction");
    assert_loop(
        &detour,
        ("amount: 3", "amount: 4"),
        "amount: 4",
        &["gains 1 `Wire`", "`b` to `c`"],
    );
}

#[test]
fn by_a_stored_part_that_is_also_spawned() {
    let fitted = edited(
        STAND,
        "    - to: start\n",
        "    - {to: fitted, steps: [{tag: Chip, store: slot}]}\n    - to: start\n",
    );
    let fitted = edited(
        &fitted,
        "- {type: construction",
        "  - node: fitted
    edges:
    - to: stand
      steps: [tool: Filing]
      completed:
      - !type:DeleteEntitiesInContainer {container: slot}
      - !type:SpawnPrototype {prototype: LongNamedChip}
- {type: entity, id: Chip, components: [{type: Item}, {type: Tag, tags: [Chip]}]}
- {type: entity, id: LongNamedChip, parent: Chip}
- {type: construction",
    );
    assert_loop(
        &fitted,
        ("DeleteEntitiesInContainer", "EmptyContainer"),
        "LongNamedChip}",
        &["gains 1 `LongNamedChip`"],
    );
}

const PEGS: &str = "
- {type: stack, id: Peg, spawn: Peg}
- {type: entity, id: Peg, components: [{type: Stack, stackType: Peg, count: 1}, {type: Construction, graph: Peg, node: peg}]}
- type: constructionGraph
  id: Peg
  start: start
  graph:
  - {node: start, edges: [{to: peg, steps: [{material: Tin}], completed: [!type:SetStackCount {amount: 3}]}]}
  - {node: peg, entity: Peg}
- {type: construction, id: Peg, graph: Peg, startNode: start, targetNode: peg, objectType: Item}
";

#[test]
fn between_two_graphs_by_way_of_another_material() {
    let yaml = edited(STAND, "{material: Tin, amount: 2}", "{material: Peg, amount: 6}") + PEGS;
    let yaml = edited(
        &yaml,
        "type: Stack, stackType: Peg, count: 1}",
        "type: Stack, stackType: Peg, count: 1}, {type: PhysicalComposition, materialComposition: {Tin: 33}}",
    );
    assert_loop(
        &yaml,
        ("Peg, amount: 6", "Peg, amount: 5"),
        "TinSheet",
        &["`Stand`", "`Peg`", "`Tin`"],
    );
}

#[test]
fn by_a_hand_over_to_another_graph() {
    let yaml = edited(
        STAND,
        "    - to: start\n",
        "    - {to: done, steps: [{material: Wire}]}\n    - to: start\n",
    );
    let yaml = edited(&yaml, "- {type: construction", "  - {node: done, entity: Lamp}
- {type: entity, id: Lamp, parent: Fixture, components: [{type: Construction, graph: Lamp, node: lamp}]}
- type: constructionGraph
  id: Lamp
  start: lamp
  graph:
  - node: lamp
    edges:
    - to: bare
      steps: [tool: Filing]
      completed: [!type:SpawnPrototype {prototype: WireCoil, amount: 1}]
  - {node: bare, entity: Stand}
- {type: construction");
    assert_loop(
        &yaml,
        ("WireCoil, amount: 1", "WireCoil, amount: 2"),
        "WireCoil",
        &["gains 1 `Wire`", "`Lamp`", "`Stand`"],
    );
}

#[test]
fn by_damage_at_its_mean() {
    let yaml = format!(
        "{STAND}  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {{damage: 50}}
      behaviors:
      - !type:SpawnEntitiesBehavior {{spawn: {{TinSheet: {{min: 1, max: 3}}}}}}
      - !type:DoActsBehavior {{acts: [Destruction]}}"
    );
    assert_loop(
        &yaml,
        ("min: 1, max: 3", "min: 3, max: 3"),
        "SpawnEntitiesBehavior",
        &["gains 1 `Tin`", "50 damage"],
    );
    assert_one(
        &check(&edited(&yaml, "max: 3", "max: 4")),
        "material-dupe",
        "SpawnEntitiesBehavior",
        &["`Tin`"],
    );
}

#[test]
fn by_damage_that_can_be_mended() {
    let yaml = format!(
        "{STAND}  - type: Unrepairable
  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {{damage: 5}}
      behaviors: [!type:SpawnEntitiesBehavior {{spawn: {{WireCoil: {{min: 1, max: 1}}}}}}]"
    );
    let yaml = edited(&yaml, "TinSheet, amount: 2", "TinSheet, amount: 1");
    assert_loop(
        &yaml,
        ("type: Unrepairable", "{type: Repairable, qualityNeeded: Filing}"),
        "SpawnEntitiesBehavior",
        &["mend"],
    );
}

#[test]
fn by_a_lathe_at_its_best_discount_and_refining() {
    let yaml = "
- type: entity
  id: Cup
  components:
  - type: Item
  - {type: ToolRefinable, qualityNeeded: Filing, refineResult: [{id: TinSheet}]}
- {type: latheRecipe, id: PrintCup, result: Cup, materials: {Tin: 125}}
- {type: latheRecipePack, id: Cups, recipes: [PrintCup]}
- {type: technology, id: Crockery, recipeUnlocks: [PrintCup]}
- {type: entity, id: Lathe, parent: Fixture, components: [{type: Lathe, dynamicPacks: [Cups]}, {type: MaterialStorage}]}
- {type: entity, id: FineLathe, parent: Lathe, components: [{type: Lathe, materialUseMultiplier: 0.8}]}";
    assert_loop(
        yaml,
        ("0.8", "0.6"),
        "refineResult",
        &["`PrintCup` at `FineLathe`", "`Cup`", "`Tin`"],
    );
}

#[test]
fn by_craft_recipes_alone() {
    let yaml = "
- {type: craftRecipe, id: Draw, takes: {Tin: 1}, gives: {Wire: 4}}
- {type: craftRecipe, id: Melt, takes: {Wire: 4}, gives: {Tin: 1}}";
    assert_loop(yaml, ("takes: {Wire: 4}", "takes: {Wire: 3}"), "id: ", &["`Draw`", "`Melt`"]);
}

#[test]
fn on_something_that_only_a_map_can_place() {
    let yaml = "
- {type: entity, id: Tap, parent: Fixture, components: [{type: Construction, graph: Tap, node: tap}]}
- type: constructionGraph
  id: Tap
  start: tap
  graph:
  - node: tap
    edges:
    - {to: tap, steps: [tool: Turning], completed: [!type:GivePrototype {prototype: TinSheet}, !type:DeleteEntity {}]}";
    assert_loop(yaml, (", !type:DeleteEntity {}", ""), "GivePrototype", &["gains 1 `Tin`"]);
}

#[test]
fn two_faults_are_two_findings() {
    let faulty = edited(STAND, "TinSheet, amount: 2", "TinSheet, amount: 3");
    let findings = check(&(faulty.replace("Stand", "Easel") + &faulty));
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| finding.charges[0].owner.as_str())),
        ["constructionGraph Easel", "constructionGraph Stand"]
    );
}
