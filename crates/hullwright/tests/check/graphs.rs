//! Faults of graphs, fields and Hullwright's own kinds.

use hullwright::check::Checker;
use hullwright::prelude::*;

use crate::{STAND, assert_clean, assert_one, check, edited};

const BACK: &str = "    - to: start\n";
const DELETE: &str = "      - !type:DeleteEntity\n";

#[test]
fn each_slip_in_a_graph_is_one_finding_with_no_echo() {
    for (old, new, kind, place, words) in [
        (
            "to: stand",
            "to: stnad",
            "unknown-edge-target",
            "stnad",
            &["`Stand`", "mean `stand`"][..],
        ),
        (
            "targetNode: stand",
            "targetNode: stnad",
            "unknown-node",
            "stnad",
            &["recipe `Stand`", "mean `stand`"],
        ),
        ("entity: Stand", "entity: Stnad", "unknown-prototype", "Stnad", &["mean `Stand`"]),
        ("entity: Stand", "entity: Fixture", "unknown-prototype", "Fixture", &["abstract"]),
        ("material: Tin", "material: Tim", "unknown-prototype", "Tim", &["mean `Tin`"]),
        (
            "graph: Stand, start",
            "graph: Stan, start",
            "unknown-prototype",
            "Stan,",
            &["mean `Stand`"],
        ),
        ("parent: Fixture", "parent: Fixtur", "unknown-prototype", "Fixtur", &["mean `Fixture`"]),
        ("    entity: Stand\n", "", "bad-first-node", "node: stand", &["no entity"]),
        (
            "  - {type: Construction, graph: Stand, node: stand}\n",
            "  - type: Item\n",
            "bad-first-node",
            "node: stand",
            &["`Construction`"],
        ),
        (
            "    - to: stand\n",
            "    - to: start\n",
            "recipe-no-path",
            "targetNode",
            &["`start` to `stand`"],
        ),
        (
            "{material: Tin, amount: 2}",
            "{tool: Filing}",
            "tool-in-first-edge",
            "Filing",
            &["Filing"],
        ),
        (
            "amount: 2}\n  - node",
            "amount: 21}\n  - node",
            "amount-over-stack-limit",
            "21",
            &["21", "20"],
        ),
        (
            "amount: 2}\n  - node",
            "amount: two}\n  - node",
            "invalid-value",
            "two",
            &["whole number"],
        ),
        (
            "      steps:\n      - tool: Turning\n",
            "",
            "edge-without-steps",
            "to: start",
            &["`stand` to `start`"],
        ),
        (
            "      steps:\n      - tool: Turning\n",
            "      stpes:\n      - tool: Turning\n",
            "edge-without-steps",
            "to: start",
            &["no steps"],
        ),
        ("      completed:", "      complted:", "unknown-field", "complted", &["mean `completed`"]),
        (
            "- tool: Turning\n",
            "- tool: Turning\n      doAfter: 2\n",
            "unknown-field",
            "doAfter",
            &["a step has one"],
        ),
        (
            "- tool: Turning\n",
            "- tool: Turning\n        conditions: []\n",
            "unknown-field",
            "conditions",
            &["an edge has one"],
        ),
        ("TinSheet, amount", "TinSheet, amonut", "unknown-field", "amonut", &["mean `amount`"]),
        ("startNode", "startnode", "unknown-field", "startnode", &["mean `startNode`"]),
        (
            "!type:SpawnPrototype",
            "!type:SpawnPrototyp",
            "invalid-value",
            "SpawnPrototyp",
            &["mean `SpawnPrototype`"],
        ),
        ("- tool: Turning", "- tag: Key", "unobtainable-ingredient", "Key", &["`Key`"]),
        (
            "- tool: Turning",
            "- {tool: Turning, examine: hint-turn-it}",
            "missing-text",
            "hint-turn-it",
            &["hint-turn-it"],
        ),
        (DELETE, "", "missing-delete", "to: start", &["refund"]),
        (
            DELETE,
            "      - !type:DeleteEntity\n      - !type:PopupUser {text: Gone}\n",
            "action-after-delete",
            "PopupUser",
            &["PopupUser"],
        ),
        (
            DELETE,
            "      - !type:DeleteEntity\n  - {node: a, edges: [{to: b, steps: [tool: Filing]}]}\n  - node: b\n",
            "unreachable-node",
            "node: a",
            &["`a`", "`b` behind"],
        ),
        (
            DELETE,
            "      - !type:DeleteEntity\n  - {node: stand, entity: Stand}\n",
            "duplicate-node",
            "{node: stand",
            &["twice"],
        ),
        (
            BACK,
            "    - {to: stand, steps: [tool: Turning]}\n    - to: start\n",
            "shadowed-edge",
            "to: start",
            &["Turning"],
        ),
        (
            "prototype: TinSheet",
            "prototype: WireCoil",
            "wrong-refund",
            "WireCoil",
            &["`Wire`", "`Tin`"],
        ),
        (
            "node: stand}",
            "node: stand}\n  - type: Storage",
            "lost-contents",
            "DeleteEntity",
            &["belongings"],
        ),
        ("- type: entity", "- type: entity\n\t", "unreadable-file", "", &["tab"]),
    ] {
        let faulty =
            edited(STAND, old, new).replace("- type: entity\n\t\n  id", "- type: entity\n\tid");
        assert_one(&check(&faulty), kind, place, words);
    }
}

#[test]
fn what_only_looks_wrong_is_left_alone() {
    for (old, new) in [
        ("TinSheet, amount: 2", "TinSheet, amount: 1"),
        (DELETE, "      - !type:DestroyEntity\n      - !type:PopupUser {text: Gone}\n"),
        (DELETE, "      - !type:VanishInSmoke {}\n"),
        (
            BACK,
            "    - {to: stand, conditions: [!type:HasTag {tag: Odd}], steps: [tool: Turning]}\n    - to: start\n",
        ),
        (
            BACK,
            "    - {to: stand, conditions: [!type:FullMoon {}], steps: [tool: Filing], completed: [!type:GivePrototype {prototype: TinSheet}]}\n    - to: start\n",
        ),
        ("- tool: Turning\n", "- {tool: Turning, skillNeeded: 3}\n"),
        (
            "  - node: start\n",
            "  - node: start\n    actions: [!type:SpawnPrototype {prototype: TinSheet}, !type:DeleteEntity {}]\n",
        ),
    ] {
        assert_clean(&edited(STAND, old, new));
    }
    let entered = edited(STAND, DELETE, "      - !type:DeleteEntity\n  - node: wreck\n");
    assert_clean(&format!(
        "{entered}  - {{type: Destructible, thresholds: [{{trigger: !type:DamageTrigger {{damage: 5}}, behaviors: [!type:ChangeConstructionNodeBehavior {{node: wreck}}]}}]}}"
    ));
}

#[test]
fn an_inherited_fault_is_reported_once_at_the_parent_and_names_the_heirs_that_it_hurts() {
    let yaml = format!(
        "{STAND}  - type: Destructible
    thresholds:
    - trigger: !type:DamageTrigger {{damage: 5}}
      behaviors: [!type:ChangeConstructionNodeBehavior {{node: stand}}]
- {{type: constructionGraph, id: Other, start: only, graph: [node: only]}}
- {{type: entity, id: Fine, parent: Stand}}
- {{type: entity, id: Odd, parent: Stand, components: [{{type: Construction, graph: Other, node: only}}]}}
- {{type: entity, id: Odder, parent: Odd}}"
    );
    let findings = check(&yaml);
    assert_one(
        &findings,
        "unknown-node",
        "ChangeConstructionNodeBehavior",
        &["`Odd` and `Odder`, from the parent `Stand`", "`Other`"],
    );
    assert!(!findings[0].problem.message.contains("Fine"));

    let base = "- {type: entity, id: Base, abstract: true, components: [{type: Machine, board: Nothing}]}\n";
    assert_clean(&format!(
        "{base}- {{type: entity, id: Heir, parent: Base, components: [{{type: Machine, board: Rasp}}]}}"
    ));
    let heirs: String =
        (0..20).map(|n| format!("- {{type: entity, id: Heir{n}, parent: Base}}\n")).collect();
    assert_one(
        &check(&format!("{base}{heirs}")),
        "unknown-prototype",
        "Nothing",
        &["`Base` and all its heirs"],
    );
}

#[test]
fn a_tag_that_every_heir_replaces_is_explained() {
    let yaml = edited(STAND, "- tool: Turning", "- tag: Key")
        + "- {type: entity, id: BaseKey, abstract: true, components: [{type: Item}, {type: Tag, tags: [Key]}]}
- {type: entity, id: Key, parent: BaseKey, components: [{type: Tag, tags: [Shiny]}]}";
    assert_one(&check(&yaml), "unobtainable-ingredient", "tag: Key", &["`BaseKey`", "replace"]);
}

#[test]
fn boards_and_first_entities_must_agree_with_their_graphs() {
    let machines = "
- {type: entity, id: Board, components: [{type: Item}, {type: MachineBoard, prototype: Kiln}]}
- {type: entity, id: BigBoard, parent: Board, components: [{type: MachineBoard, prototype: BigKiln}]}
- {type: entity, id: Kiln, components: [{type: Machine, board: Board}]}
- {type: entity, id: BigKiln, parent: Kiln}";
    assert_one(&check(machines), "board-mismatch", "board: Board", &["`BigKiln`", "`BigBoard`"]);

    let astray = edited(STAND, "graph: Stand, node: stand}", "graph: Other, node: only}")
        + "- {type: constructionGraph, id: Other, start: only, graph: [node: only]}";
    assert_one(&check(&astray), "wrong-node-on-entity", "graph: Other", &["`Stand`", "`Other`"]);
}

#[test]
fn stations_cargo_blocks_and_ships_have_rules_too() {
    for (yaml, kind, words) in [
        (
            "{type: craftRecipe, id: X, station: Wrench, takes: [Steel], gives: [Rod]}",
            "invalid-value",
            "craftRecipe `X`",
        ),
        (
            "{type: craftRecipe, id: X, station: Anvil, draws: {Heat: 1}, takes: [Steel], gives: [Hammer]}",
            "bad-station",
            "`Heat`",
        ),
        (
            "{type: reagent, id: Sap}\n- {type: reaction, id: X, reactants: {Sapp: {}}}",
            "bad-reaction",
            "mean `Sap`",
        ),
        (
            "{type: reagent, id: A}\n- {type: reaction, id: Y, reactants: {A: {}}}\n- {type: reaction, id: X, reactants: {A: {}, WeldingFuel: {}}, products: {WeldingFuel: 2}}",
            "bad-reaction",
            "`Y` gets in the way",
        ),
        (
            "{type: reaction, id: X, reactants: {WeldingFuel: {}}, requiredMixerCategories: [Spin]}",
            "bad-reaction",
            "no mixer for Spin",
        ),
        (
            "{type: entity, id: X, components: [{type: CargoDuct}]}",
            "bad-cargo-block",
            "never anchored",
        ),
        (
            "{type: entity, id: X, parent: Bin, components: [{type: Logistics, groups: {a: {whitelist: {tags: [Wall]}}}}]}",
            "bad-cargo-block",
            "`a`",
        ),
        (
            "{type: shopOffer, id: X, system: Cannon, price: 1, rooms: [brigde]}",
            "bad-ship",
            "mean `bridge`",
        ),
        ("{type: shopOffer, id: X, system: Canon, price: 1}", "unknown-prototype", "mean `Cannon`"),
        (
            "{type: shopOffer, id: X, system: Cannon}\n- {type: shop, id: Y, shelves: [{offers: [X]}]}",
            "bad-ship",
            "`price`",
        ),
    ] {
        let rules =
            hullwright::load(&[hullwright::built_in_pack(), Pack::from_yaml(&format!("- {yaml}"))]);
        assert_one(&Checker::new(&rules).check(), kind, "id: X", &[words]);
    }
}
