//! Prototypes that are each sound, and do not fit together.

use hullwright::check::Checker;
use hullwright::prelude::*;

use crate::{STAND, assert_clean, assert_one, check, edited, rules_of};

/// It is built in three stages, and each can be undone.
const PUMP: &str = "
- {type: entity, id: Frame, parent: Fixture, components: [{type: Construction, graph: Pump, node: frame}]}
- {type: entity, id: Pump, parent: Fixture, components: [{type: Construction, graph: Pump, node: pump}]}
- {type: construction, id: Pump, graph: Pump, startNode: start, targetNode: pump}
- type: constructionGraph
  id: Pump
  start: start
  graph:
  - {node: start, edges: [{to: frame, steps: [{material: Tin}]}]}
  - node: frame
    entity: Frame
    edges:
    - {to: wired, steps: [{material: Wire}]}
    - {to: start, steps: [{tool: Turning}], completed: [!type:SpawnPrototype {prototype: TinSheet}, !type:DeleteEntity {}]}
  - node: wired
    entity: Frame # half built
    edges:
    - {to: pump, steps: [{material: Tin}]}
    - {to: frame, steps: [{tool: Filing}], completed: [!type:GivePrototype {prototype: WireCoil}]}
  - node: pump
    entity: Pump
    edges:
    - {to: wired, steps: [{tool: Turning}], completed: [!type:SpawnPrototype {prototype: TinSheet}]}
";

const PRESS: &str = "
- {type: Tag, id: Metal}
- {type: material, id: Clay, stackEntity: ClayLump}
- {type: entity, id: ClayLump, components: [{type: Material}, {type: Tag, tags: [Metal]}, {type: PhysicalComposition, materialComposition: {Clay: 100}}]}
- {type: entity, id: Pot}
- {type: latheRecipe, id: Pot, result: Pot, materials: {Clay: 100}}
- {type: latheRecipe, id: Urn, result: Pot, materials: {Clay: 200}}
- {type: technology, id: Pottery, recipeUnlocks: [Urn]}
- type: entity
  id: Press
  components:
  - {type: Lathe, staticRecipes: [Pot], dynamicRecipes: [Urn]}
  - {type: MaterialStorage, whitelist: {tags: [Metal]}}
";

#[test]
fn each_stage_is_undone_with_its_own_entity_and_material() {
    assert_clean(PUMP);
    let findings = check(&edited(PUMP, "    - {to: frame, steps: [{tool: Filing}]", "    # "));
    assert_one(&findings, "no-way-back", "node: wired", &["`frame`"]);
    let findings = check(&edited(PUMP, "entity: Frame # half built", ""));
    assert_one(&findings, "stays-finished", "node: wired", &["`Pump`", "entity: Frame"]);
    let other = "- {type: stack, id: Rope, spawn: Rope}\n- {type: entity, id: Rope, components: [{type: Stack, stackType: Rope}]}";
    let findings = check(&(edited(PUMP, "prototype: WireCoil", "prototype: Rope") + other));
    assert_one(&findings, "wrong-refund", "prototype: Rope", &["`Rope`", "`Wire`"]);
}

#[test]
fn a_graph_from_nothing_needs_a_recipe() {
    let findings = check(&edited(STAND, "- {type: construction,", "# "));
    assert_one(&findings, "graph-without-recipe", "id: Stand", &["graph: Stand"]);
}

#[test]
fn a_stack_is_asked_for_by_its_amount_and_splits_into_its_own_kind() {
    let findings = check(&edited(
        PUMP,
        "{to: pump, steps: [{material: Tin}",
        "{to: pump, steps: [{component: Material}",
    ));
    assert_one(&findings, "whole-stack-step", "component: Material", &["material: Tin"]);
    let findings = check("- {type: stack, id: Foil, spawn: TinSheet}");
    assert_one(&findings, "stack-mismatch", "Foil", &["stack `Tin`"]);
}

#[test]
fn a_lathe_takes_its_materials_and_offers_what_is_researched() {
    assert_clean(PRESS);
    let findings = check(&edited(PRESS, "{type: Tag, tags: [Metal]}, ", ""));
    assert_one(&findings, "refused-material", "whitelist", &["`Clay`", "`Pot`"]);
    let findings = check(&edited(PRESS, ", dynamicRecipes: [Urn]", ""));
    assert_one(&findings, "unprinted-research", "Pottery", &["`Urn`", "`dynamicRecipes`"]);
}

#[test]
fn a_machine_names_the_board_that_builds_it() {
    let mill = "
- {type: entity, id: MillBoard, components: [{type: MachineBoard, prototype: Mill}]}
- {type: entity, id: Mill, components: [{type: Construction, graph: Mill, node: mill}, {type: Machine, board: MillBoard}]}
- {type: constructionGraph, id: Mill, start: mill, graph: [{node: mill, entity: !type:BoardNodeEntity {container: machine_board}}]}";
    assert_clean(mill);
    let findings = check(&edited(mill, ", board: MillBoard", ""));
    assert_one(&findings, "missing-board", "id: Mill,", &["board: MillBoard"]);
}

#[test]
fn a_page_of_the_guidebook_closes_its_tags_and_shows_what_exists() {
    let check = |page: &str| {
        let entry = b"- {type: guideEntry, id: Tin, text: /ServerInfo/Tin.xml}";
        Checker::new(&rules_of(&[
            ("Prototypes/a.yml", entry),
            ("ServerInfo/Tin.xml", page.as_bytes()),
        ]))
        .check()
    };
    let page = "<Document>\nTin & wire, 1 < 2 \\<b> <!-- <i> -->\n<Box>\n<GuideEntityEmbed Caption=\">\" Entity=\"TinSheet\"/>\n</Box>\n</Document>";
    assert_eq!(check(page).len(), 0);
    assert_one(
        &check(&edited(page, "TinSheet", "TinShet")),
        "bad-guide",
        "TinShet",
        &["mean `TinSheet`"],
    );
    assert_one(&check(&edited(page, "</Box>", "")), "bad-guide", "<Box>", &["never closed"]);
}

#[test]
fn the_entity_of_a_node_declares_that_node() {
    let findings = check(&edited(PUMP, "graph: Pump, node: pump", "graph: Pump, node: frame"));
    assert_one(&findings, "wrong-node-on-entity", "id: Pump, parent", &["`pump`", "`Frame`"]);
}

#[test]
fn a_meal_must_fit_a_microwave_and_its_timer() {
    let oven = "
- {type: entity, id: Oven, components: [{type: Microwave, capacity: 3}]}
- {type: entity, id: Bean, components: [{type: Item}]}
- {type: entity, id: Stew}
- {type: microwaveMealRecipe, id: Stew, result: Stew, time: 15, solids: {Bean: 3}}";
    assert_clean(oven);
    for (old, new, words) in
        [("time: 15", "time: 7", "multiple"), ("Bean: 3", "Bean: 4", "the 3 things")]
    {
        let pack = edited(oven, old, new);
        assert_one(&check(&pack), "bad-station", new, &[words]);
        let rules = rules_of(&[("Prototypes/oven.yml", pack.as_bytes())]);
        assert!(rules.crafts_at(rules.entity("Oven").unwrap()).is_empty());
    }
    assert_clean(&edited(
        &edited(oven, "time: 15", "time: 7"),
        "capacity",
        "maxCookTime: 35, capacity",
    ));
}
