//! Faults of sprites, visualizers and RSIs.

use std::io::Cursor;

use hullwright::check::{Checker, Finding};
use hullwright::sprite::RgbaImage;

use crate::{assert_one, edited, rules_of};

const META: &str = r#"{"size": {"x": 32, "y": 32}, "states": [
  {"name": "off"},
  {"name": "on"}
]}"#;

const LAMP: &str = "
- type: entity
  id: BaseLamp
  abstract: true
  components:
  - type: Appearance
  - type: Sprite
    sprite: lamp.rsi
    state: unused
    layers:
    - {state: off, map: [bulb]}
  - type: GenericVisualizer
    visuals:
      enum.ConstructionVisuals.Key:
        bulb:
          lit: {visible: true}
      enum.PowerDeviceVisuals.Powered:
        bulb:
          True: {state: on}
        mappedByCode:
          True: {visible: false}
      enum.OpenableVisuals.Opened:
        bulb:
          True: {state: open}
- {type: entity, id: Lamp, parent: BaseLamp}
";

fn check(yaml: &str, meta: &str, images: &[&str]) -> Vec<Finding> {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::new(32, 32).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let paths: Vec<_> = images.iter().map(|name| format!("Textures/lamp.rsi/{name}.png")).collect();
    let plain = br#"{"size": {"x": 32, "y": 32}, "states": [{"name": "off"}]}"#;
    let mut files = vec![
        ("Prototypes/pack.yml", yaml.as_bytes()),
        ("Textures/lamp.rsi/meta.json", meta.as_bytes()),
        ("Textures/lamp.rsi/m.rsi/meta.json", plain),
    ];
    files.extend(
        paths
            .iter()
            .map(String::as_str)
            .chain(["Textures/lamp.rsi/m.rsi/off.png"])
            .map(|path| (path, &png.get_ref()[..])),
    );
    Checker::new(&rules_of(&files)).check()
}

#[test]
fn sprites_are_judged_after_inheritance() {
    assert_eq!(check(LAMP, META, &["off", "on"]).len(), 0);
    let heir = |components: &str| {
        format!("{LAMP}- {{type: entity, id: Odd, parent: BaseLamp, components: [{components}]}}")
    };
    for (yaml, kind, place, words) in [
        (
            edited(LAMP, "lamp.rsi", "Lamp.rsi"),
            "missing-sprite",
            "Lamp.rsi",
            &["mean `lamp.rsi`"][..],
        ),
        (edited(LAMP, "state: off", "state: of"), "missing-sprite", "state: of", &["mean `off`"]),
        (edited(LAMP, "    sprite: lamp.rsi\n", ""), "missing-sprite", "state: off", &["no RSI"]),
        (
            heir("{type: Icon, sprite: lamp.rsi, state: icon}"),
            "missing-sprite",
            "state: icon",
            &["`Odd`"],
        ),
        (
            heir("{type: Sprite, sprite: lamp.rsi/m.rsi}"),
            "visualizer-missing-state",
            "state: on",
            &["`Odd`, from the parent `BaseLamp`"],
        ),
        (heir("{type: Openable}"), "visualizer-missing-state", "state: open", &["`Odd`"]),
        (
            edited(LAMP, "map: [bulb]", "map: [bulb], color: blurple"),
            "invalid-value",
            "blurple",
            &["colour"],
        ),
        (
            edited(LAMP, "map: [bulb]", "map: [bulb], visble: false"),
            "unknown-field",
            "visble",
            &["mean `visible`"],
        ),
        (
            edited(LAMP, "map: [bulb]}", "map: [bulb]}\n    - {map: [bulb]}"),
            "layer-conflict",
            "{map: [bulb]}",
            &["`bulb`"],
        ),
        (
            edited(LAMP, "  - type: Appearance\n", ""),
            "visualizer-without-appearance",
            "GenericVisualizer",
            &["`Lamp`"],
        ),
        (
            edited(LAMP, "bulb:\n          lit", "blub:\n          lit"),
            "visualizer-unmapped-layer",
            "blub",
            &["mean `bulb`"],
        ),
    ] {
        assert_one(&check(&yaml, META, &["off", "on"]), kind, place, words);
    }
}

#[test]
fn a_broken_rsi_is_one_finding_and_none_for_those_who_use_it() {
    let turning = edited(META, r#""on""#, r#""on", "directions": 4"#);
    assert_one(
        &check(LAMP, &turning, &["off", "on"]),
        "broken-rsi",
        "directions",
        &["lamp.rsi", "`on`", "4 frames"],
    );
    assert_one(
        &check(LAMP, META, &["off", "On"]),
        "broken-rsi",
        r#""on""#,
        &["`on.png`", "`On.png` is there"],
    );
    assert_one(
        &check(LAMP, META, &["off", "on", "spare"]),
        "broken-rsi",
        "states",
        &["`spare.png`"],
    );
    assert_one(&check(LAMP, "{", &["off", "on"]), "broken-rsi", "", &["invalid JSON"]);
}

#[test]
fn a_region_must_lie_within_its_image() {
    let yaml = |frames: u32| {
        format!(
            "- {{type: entity, id: Cut, components: [{{type: Sprite, texture: lamp.rsi/on.png, region: '0,0,16,32', frames: {frames}}}]}}"
        )
    };
    let found = |frames| check(&yaml(frames), META, &["off", "on"]);
    assert_eq!(found(2).len(), 0);
    assert_one(&found(3), "missing-sprite", "'0,0,16,32'", &["reaches to 48,32"]);
}

#[test]
fn states_that_other_components_select_must_exist() {
    let plain = |more: &str| {
        let sprite = "{type: Sprite, sprite: lamp.rsi, layers: [{state: off, map: [enum.DamageStateVisualLayers.Base]}]}";
        check(
            &format!("- {{type: entity, id: Moth, components: [{sprite}, {more}]}}"),
            META,
            &["on", "off"],
        )
    };
    assert_eq!(plain("{type: DamageStateVisuals, states: {Dead: {Base: on}}}").len(), 0);
    for (component, kind, words) in [
        (
            "{type: DamageStateVisuals, states: {Dead: {Base: gone}}}",
            "visualizer-missing-state",
            "`gone`",
        ),
        (
            "{type: DamageVisuals, thresholds: [5, 10], trackAllDamage: true, damageOverlay: {sprite: lamp.rsi}}",
            "visualizer-missing-state",
            "`DamageOverlay_5` and `DamageOverlay_10`",
        ),
        ("{type: Item, inhandVisuals: {left: [{state: held}]}}", "missing-sprite", "`held`"),
    ] {
        assert_one(&plain(component), kind, "Moth", &[words]);
    }
}

#[test]
fn a_sprite_needs_a_state_unless_another_component_may_give_it_one() {
    let bare = |more: &str| {
        check(
            &format!(
                "- {{type: entity, id: Bulb, components: [{{type: Sprite, sprite: lamp.rsi}}{more}]}}"
            ),
            META,
            &["on", "off"],
        )
    };
    assert_one(&bare(""), "blank-sprite", "Bulb", &["`off` and `on`"]);
    assert_eq!(bare(", {type: Glow, lit: on}").len(), 0);
}

#[test]
fn a_visualizer_may_get_its_appearance_from_another_component() {
    let without = edited(LAMP, "  - type: Appearance\n", "");
    assert_one(&check(&without, META, &["on", "off"]), "visualizer-without-appearance", "", &[]);
    let added = edited(LAMP, "type: Appearance", "{type: Switch, adds: [{type: Appearance}]}");
    assert_eq!(check(&added, META, &["on", "off"]).len(), 0);
}
