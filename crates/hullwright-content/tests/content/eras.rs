use hullwright_content::{Content, Pack, Rule};

use crate::{component, load, pack};

fn rules(content: &Content) -> &[Rule] {
    content.eras().last().unwrap().rules()
}

/// Some entities that have one component.
fn many(count: usize, prefix: &str, component: &str) -> String {
    let each = (0..count)
        .map(|n| format!("- {{type: entity, id: {prefix}{n}, components: [{component}]}}\n"));
    each.collect()
}

#[test]
fn content_of_2021_is_read_in_todays_terms() {
    let content = load(
        "
- type: entity
  id: Base
  abstract: true
  components:
  - {type: SnapGrid}
  - {type: Physics, bodyType: Static}
  - {type: Welder, speed: 2}
- {type: tile, name: plating, is_subfloor: true}",
    );
    let base = content.get("entity", "Base").unwrap();
    assert!(base.eras().follows(Rule::Of2021) && base.is_usable());
    assert_eq!(component(&content, "Base", "Transform"), "{type: Transform, anchored: true}");
    assert!(component(&content, "Base", "Tool").contains("qualities: Welding, speedModifier: 2"));
    assert!(
        !base.inherited().to_string().contains("Transform"),
        "what was written stays as it was"
    );
    let plating = content.get("tile", "plating").unwrap();
    assert!(plating.fields().required::<bool>("isSubfloor").unwrap());
}

#[test]
fn a_stale_component_does_not_make_new_content_old() {
    let content = load(
        "- {type: entity, id: A, components: [{type: SnapGrid}, {type: Tool, speedModifier: 2}]}",
    );
    assert_eq!(rules(&content), []);
}

#[test]
fn each_field_has_its_own_era() {
    let content = load(
        "
- {type: entity, id: Drill, components: [{type: Tool, speedModifier: 2}, {type: Temperature, temperature: 300}]}
- {type: machinePart, id: Coil, stockPartPrototype: WoundCoil}
- {type: entity, id: BareCoil, components: [{type: MachinePart, part: Coil}]}
- {type: entity, id: WoundCoil, components: [{type: MachinePart, part: Coil, rating: 2}]}
- type: entity
  id: Board
  components:
  - type: MachineBoard
    requirements: {Coil: 2}
    stackRequirements: {Tin: 3}
    componentRequirements: {Lens: {Amount: 1}}",
    );
    assert!(component(&content, "Drill", "Temperature").contains("currentTemperature: 300"));
    let board = component(&content, "Board", "MachineBoard");
    for part in [
        "stackRequirements: {Tin: 3}",
        "Amount: 1, amount: 1",
        "amount: 2, defaultPrototype: WoundCoil",
    ] {
        assert!(board.contains(part), "{board}");
    }
}

#[test]
fn a_name_that_the_rest_of_the_pack_has_given_up_is_not_read_and_is_listed() {
    for (usual, stale) in [("speedModifier", "speed"), ("speed", "speedModifier")] {
        let tools = many(5, "Usual", &format!("{{type: Tool, {usual}: 2}}"));
        let content = load(&(tools + &many(1, "Stale", &format!("{{type: Tool, {stale}: 3}}"))));
        assert!(component(&content, "Usual0", "Tool").contains("speedModifier: 2"));
        assert!(!component(&content, "Stale0", "Tool").contains("speedModifier"));
        let ignored = content.get("entity", "Stale0").unwrap().ignored_fields();
        assert_eq!((ignored[0].key.as_str(), ignored[0].meant.key), (stale, usual));
        assert!(content.get("entity", "Usual0").unwrap().ignored_fields().is_empty());
    }
}

#[test]
fn a_field_means_what_it_does_in_the_pack_that_it_is_written_in() {
    let content = Content::load(&[
        "- {type: entity, id: Old, components: [{type: Tool, speed: 2}]}",
        "- {type: entity, id: Quiet, parent: Old}",
        "- {type: entity, id: Heir, parent: Old}\n- {type: entity, id: Own, parent: Old, components: [{type: Tool, speedModifier: 4}]}",
    ].map(Pack::from_yaml));
    for (id, speed) in [("Quiet", 2), ("Heir", 2), ("Own", 4)] {
        assert!(
            component(&content, id, "Tool").contains(&format!("speedModifier: {speed}")),
            "{id}"
        );
    }
}

const DESTROY: &str = "!type:DoActsBehavior {acts: [Destruction]}";

fn threshold(damage: u32, behaviours: &str) -> String {
    format!("{{trigger: !type:DamageTrigger {{damage: {damage}}}, behaviors: [{behaviours}]}}")
}

/// A parent that is destroyed at 60, and an heir with these thresholds.
fn family(parent: &str, more: &str, own: &[String]) -> Content {
    let (parents, own) = (threshold(60, DESTROY), own.join(", "));
    load(&format!(
        "
- {{type: entity, id: {parent}, abstract: true, components: [{{type: Destructible, thresholds: [{parents}]}}, {more}]}}
- {{type: entity, id: Heir, parent: {parent}, components: [{{type: Destructible, thresholds: [{own}]}}]}}"
    ))
}

fn thresholds(content: &Content) -> Vec<String> {
    let heir = content.get("entity", "Heir").unwrap().component("Destructible").unwrap();
    let line = |threshold: &hullwright_content::Node| {
        let damage = threshold.get("trigger").unwrap().get("damage").unwrap();
        let tags = threshold
            .get("behaviors")
            .unwrap()
            .items()
            .iter()
            .map(|own| own.tag().unwrap().as_str());
        format!("{damage}: {}", Vec::from_iter(tags).join(" "))
    };
    heir.get("thresholds").unwrap().items().iter().map(line).collect()
}

#[test]
fn pushed_thresholds_are_fused_and_sorted_behind_one_for_overkill() {
    let own = [threshold(60, "!type:Drop {}"), threshold(20, "!type:Crack {}")];
    let expected = ["120: DoActsBehavior", "20: Crack", "60: Drop DoActsBehavior"];
    assert_eq!(thresholds(&family("StructureHealthLow", "", &own)), expected);
    assert_eq!(thresholds(&family("Sturdy", "{type: Injurable}", &own)), expected);
}

#[test]
fn no_threshold_for_overkill_is_added_where_one_only_destroys() {
    let content =
        family("StructureHealthLow", "{type: Injurable}", &[threshold(20, "!type:Drop {}")]);
    assert_eq!(thresholds(&content), ["20: Drop", "60: DoActsBehavior"]);
}

#[test]
fn thresholds_replace_their_parents_unless_the_pack_relies_on_pushing() {
    let drop = [threshold(60, "!type:Drop {}")];
    assert_eq!(thresholds(&family("Sturdy", "", &drop)), ["60: Drop"]);
    let whole = [threshold(90, &format!("!type:Drop {{}}, {DESTROY}"))];
    assert_eq!(
        thresholds(&family("Sturdy", "{type: Injurable}", &whole)),
        ["90: Drop DoActsBehavior"]
    );
}

#[test]
fn in_a_whole_game_of_the_late_era_only_the_injurable_are_hurt() {
    let bare = many(1, "Bare", "{type: Damageable}");
    let injurable = |count| {
        many(count, "Soft", "{type: Damageable}, {type: Injurable, damageContainer: Flesh}")
    };
    let game = load(&(injurable(20) + &bare));
    assert_eq!(
        component(&game, "Soft0", "Damageable"),
        "{type: Damageable, damageContainer: Flesh}"
    );
    assert_eq!(component(&game, "Bare0", "Damageable"), "{type: Damageable, immune: true}");
    assert_eq!(
        component(&load(&(injurable(1) + &bare)), "Bare0", "Damageable"),
        "{type: Damageable}"
    );
}

#[test]
fn only_the_games_content_loses_what_a_replaced_entity_holds() {
    let chest = "- {type: entity, id: Chest, components: [{type: Construction}]}";
    let own = component(&load(chest), "Chest", "Construction");
    assert_eq!(own, "{type: Construction}");
    for packs in [
        vec![pack(&[("Resources/Prototypes/a.yml", chest)])],
        vec![Pack::from_yaml("- {type: gameMap, id: Box}"), Pack::from_yaml(chest)],
    ] {
        assert!(
            component(&Content::load(&packs), "Chest", "Construction")
                .contains("dropContents: false")
        );
    }
}
