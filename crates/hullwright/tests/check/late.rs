//! Content of other eras, with patches and variants.

use hullwright::check::{Checker, Finding};
use hullwright::content::MemoryFiles;
use hullwright::prelude::*;

use crate::{KIT, STAND, assert_clean, assert_one, check, edited, rules_of};

#[test]
fn a_fault_in_a_patch_is_found_in_the_patch() {
    let patch = "- type: entity\n  id: Stand\n  components:\n  - {type: Construction, node: stnad}";
    let rules = rules_of(&[
        ("Prototypes/pack.yml", STAND.as_bytes()),
        ("PartialPrototypes/fork.yml", b"- /Prototypes/fork.yml"),
        ("Prototypes/fork.yml", patch.as_bytes()),
    ]);
    assert_one(
        &Checker::new(&rules).check_file("Prototypes/fork.yml"),
        "unknown-node",
        "stnad",
        &["`Stand`"],
    );
}

#[test]
fn a_fault_in_one_variant_is_found_at_its_value() {
    let findings = check(
        "
- type: stack
  id: !type:CreateVariants {values: [Foil, Leaf]}
  spawn: !type:CreateVariants
    values:
    - FoilSheet
    - TinShet
- {type: entity, id: FoilSheet, components: [{type: Stack, stackType: Foil}]}",
    );
    assert_one(&findings, "unknown-prototype", "- TinShet", &["stack `Leaf`"]);
}

#[test]
fn each_variant_of_a_graph_has_its_own_loop() {
    let findings = check(
        "
- type: entity
  id: !type:CreateVariants {values: [Mine, Well]}
  components: [{type: Construction, graph: !type:CreateVariants {values: [Mine, Well]}, node: open}]
- type: constructionGraph
  id: !type:CreateVariants {values: [Mine, Well]}
  start: open
  graph:
  - node: open
    edges: [{to: worked, steps: [{tool: Filing}]}]
  - node: worked
    edges:
    - to: open
      steps: [{tool: Turning}]
      completed: [!type:GivePrototype {prototype: !type:CreateVariants {values: [TinSheet, WireCoil]}}]",
    );
    assert_one(&findings, "material-dupe", "GivePrototype", &["gains 1 `Tin`", "gains 1 `Wire`"]);
}

#[test]
fn a_patch_that_cannot_remove_an_inherited_component_is_reported() {
    let patch =
        "\n- type: !PartialOnly entity\n  id: Stand\n  components:\n  - !Remove type: Damageable";
    assert_one(&check(&format!("{STAND}{patch}")), "idle-patch", "!Remove", &["`Fixture`"]);
}

const BOARDS: &str = "
- {type: Tag, id: Lens}
- {type: entity, id: Coil, components: [{type: Item}, {type: MachinePart, part: Coil}]}
- {type: entity, id: Lens, components: [{type: Item}, {type: Tag, tags: [Lens]}]}
- {type: entity, id: Loom, components: [{type: Machine, board: LoomBoard}]}
- type: entity
  id: LoomBoard
  components:
  - type: MachineBoard
    prototype: Loom
    requirements: {Coil: 1}
    materialRequirements: {Tin: 2}
    tagRequirements: {Lens: {Amount: 1, DefaultPrototype: Lens}}
- {type: entity, id: FastRasp, parent: Rasp, components: [{type: Tool, speedModifier: 2}]}
";

#[test]
fn older_fields_are_checked_as_they_are_written_and_nothing_is_said_of_their_rewriting() {
    assert_clean(BOARDS);
    let findings = check(&edited(BOARDS, "DefaultPrototype: Lens", "DefaultPrototype: Lenz"));
    assert_one(&findings, "unknown-prototype", "Lenz", &["`DefaultPrototype`"]);
    let findings = check(&edited(BOARDS, "{Coil: 1}", "{Spring: 1}"));
    assert_one(&findings, "unobtainable-ingredient", "Spring", &["the part `Spring`"]);
}

#[test]
fn a_field_from_another_era_than_the_rest_of_the_pack_is_reported() {
    let tool = |n, key| {
        format!(
            "- {{type: entity, id: Rasp{n}, parent: Rasp, components: [{{type: Tool, {key}: 2}}]}}\n"
        )
    };
    let pack = String::from_iter((0..5).map(|n| tool(n, "speedModifier"))) + &tool(9, "speed");
    assert_one(&check(&pack), "unknown-field", "Rasp9", &["did you mean `speedModifier`"]);
}

const BREAKS: &str = "
- type: entity
  id: Urn
  parent: Fixture
  components:
  - {type: Repairable, qualityNeeded: Filing}
  - type: Destructible
    thresholds:
    - trigger: !type:OrTrigger {triggers: [!type:DamageTrigger {damage: 5}]}
      triggersOnce: true
      behaviors: [!type:SpawnEntitiesBehavior {spawn: {TinSheet: {min: 1, max: 1}}}]
";

#[test]
fn a_joined_trigger_can_be_in_a_loop_unless_it_triggers_once() {
    assert_clean(BREAKS);
    let findings = check(&edited(BREAKS, "triggersOnce: true", "triggersOnce: false"));
    assert_one(&findings, "material-dupe", "SpawnEntitiesBehavior", &["gains 1 `Tin`"]);
}

#[test]
fn an_unknown_trigger_or_behaviour_is_named_once_for_all_heirs() {
    let pack = edited(&edited(BREAKS, "OrTrigger", "MoonPhase"), "SpawnEntitiesBehavior", "Haunt");
    let pack = pack + "- {type: entity, id: Vase, parent: Urn}";
    let rules = rules_of(&[("Prototypes/pack.yml", pack.as_bytes())]);
    let said = Vec::from_iter(rules.problems().iter().map(|problem| &*problem.message));
    assert_eq!(
        said,
        ["entity `Urn`: unknown trigger `MoonPhase`", "entity `Urn`: unknown action `Haunt`"]
    );
    assert_eq!(Vec::from_iter(rules.unknown().iter().map(|own| own.name)), ["Haunt", "MoonPhase"]);
}

const CHEST: &str = "
- type: entity
  id: Chest
  parent: Fixture
  components: [{type: EntityStorage}, {type: Construction, graph: Chest, node: plain}]
- {type: entity, id: Coffer, parent: Fixture, components: [{type: Construction, graph: Chest, node: sealed}]}
- type: constructionGraph
  id: Chest
  start: plain
  graph:
  - node: plain
    entity: Chest
    edges: [{to: sealed, steps: [{material: Tin}], completed: []}]
  - {node: sealed, entity: Coffer}
";

fn check_as_the_games(yaml: &str) -> Vec<Finding> {
    let files = [("Resources/Prototypes/kit.yml", KIT), ("Resources/Prototypes/pack.yml", yaml)];
    Checker::new(&hullwright::load(&[Pack::new(MemoryFiles::from_iter(files))])).check()
}

#[test]
fn belongings_that_the_game_loses_in_a_replacement_are_reported() {
    assert_clean(CHEST);
    assert_one(
        &check_as_the_games(CHEST),
        "lost-contents",
        "to: sealed",
        &["replaces `Chest`", "`entity_storage`"],
    );
    let emptied = edited(CHEST, "completed: []", "completed: [!type:EmptyAllContainers {}]");
    assert!(check_as_the_games(&emptied).is_empty());

    let threshold = "{trigger: !type:DamageTrigger {damage: 9}, behaviors: [!type:ChangeConstructionNodeBehavior {node: sealed}]}";
    let brittle =
        format!("{{type: EntityStorage}}, {{type: Destructible, thresholds: [{threshold}]}}");
    let findings = check_as_the_games(&edited(&emptied, "{type: EntityStorage}", &brittle));
    assert_one(&findings, "lost-contents", "Destructible", &["damage replaces it"]);
}
