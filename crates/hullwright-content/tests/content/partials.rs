use hullwright_content::{Content, Pack};

use crate::{component, pack};

const LAMP: &str = "
- {type: entity, id: Light, components: [{type: Glow, hues: [red]}]}
- {type: entity, id: Heavy}
- type: entity
  id: Lamp
  parent: Light
  name: lamp
  components:
  - type: Item
  - type: Dial
    marks: [1, 2, 3]
    labels: {low: dim, high: bright}
    modes: [{name: day, level: 1}, {name: night}]
    knob: brass
";

fn patched(patch: &str) -> Content {
    let content = Content::load(&[pack(&[
        ("PartialPrototypes/list.yml", "- /Prototypes/Fork"),
        ("Prototypes/Fork/patch.yml", patch),
        ("Prototypes/lamp.yml", LAMP),
    ])]);
    assert_eq!(content.problems(), []);
    content
}

fn lamp(fields: &str) -> Content {
    patched(&format!("- type: entity\n  id: Lamp\n  {}", fields.replace('\n', "\n  ")))
}

#[test]
fn each_tag_does_its_work_on_a_field() {
    for (patch, result) in [
        ("marks: [4, 5]", "[1, 2, 3, 4, 5]"),
        ("marks: 4", "[1, 2, 3, 4]"),
        ("marks: [!Remove 2, !Remove 9, 4]", "[1, 3, 4]"),
        ("marks: [!Index:0 4, !Index:1 5]", "[4, 5, 1, 2, 3]"),
        ("marks: [!Index:-1 4, !Index:99 5, !Index:-99 6]", "[6, 1, 2, 4, 3, 5]"),
        ("marks: !Clear [7, 8]", "[7, 8]"),
        ("marks: !clear 7", "[7]"),
        ("marks: !Clear", "[]"),
        ("marks: []", "[1, 2, 3]"),
        ("marks:", "[1, 2, 3]"),
        ("marks: null", "null"),
        ("marks: !Remove", "gone"),
        ("!Remove marks:", "gone"),
        ("labels: {low: faint, mid: fair}", "{low: faint, high: bright, mid: fair}"),
        ("labels: {low: !Remove dim, high: !Remove dim}", "{high: bright}"),
        ("labels: !Clear {mid: fair}", "{mid: fair}"),
        ("modes: [{name: dusk}]", "[{name: day, level: 1}, {name: night}, {name: dusk}]"),
        ("modes:\n- !Index:0 name: dusk", "[{name: dusk}, {name: day, level: 1}, {name: night}]"),
        ("modes:\n- !CombineIndex:-1 level: 9", "[{name: day, level: 1}, {name: night, level: 9}]"),
        ("modes:\n- !CombineIndex:0\n  level: !Remove", "[{name: day}, {name: night}]"),
        ("modes: [!Remove {level: 1, name: day}]", "[{name: night}]"),
        ("knob: steel", "steel"),
        ("knob: [steel]", "[brass, steel]"),
        ("fresh: [!Remove 1, 2]", "[2]"),
        ("fresh: [!Remove 1]", "gone"),
    ] {
        let content =
            lamp(&format!("components:\n- type: Dial\n  {}", patch.replace('\n', "\n  ")));
        let key = patch.trim_start_matches("!Remove ").split(':').next().unwrap();
        let dial = content.get("entity", "Lamp").unwrap().component("Dial").unwrap();
        assert_eq!(dial.get(key).map_or("gone".into(), ToString::to_string), result, "{patch}");
    }
}

#[test]
fn components_go_by_their_type() {
    let types = |patch: &str| {
        let content = lamp(&format!("components:\n{patch}"));
        let own = content.get("entity", "Lamp").unwrap().components();
        Vec::from_iter(own.map(|(name, _)| name.as_str())).join(" ")
    };
    assert_eq!(types("- type: Fuse\n- type: Item"), "Item Dial Fuse Glow");
    assert_eq!(types("- !Remove type: Dial\n- !Remove type: Fuse"), "Item Glow");
    assert_eq!(types("- type: !Remove Item"), "Dial Glow");
    let afresh = lamp("components:\n- !Remove type: Dial\n- {type: Dial, knob: bone}");
    assert_eq!(component(&afresh, "Lamp", "Dial"), "{type: Dial, knob: bone}");
}

#[test]
fn parents_can_be_replaced_added_and_cleared() {
    for (patch, parents) in [
        ("parent: Heavy", "Heavy"),
        ("parent: [Heavy]", "Light Heavy"),
        ("parent: !Clear [Heavy]", "Heavy"),
        ("parent: !Clear", ""),
    ] {
        let content = lamp(patch);
        let found = content.get("entity", "Lamp").unwrap().parents().map(|own| own.id().as_str());
        assert_eq!(Vec::from_iter(found).join(" "), parents);
    }
}

#[test]
fn a_patch_reaches_heirs_and_keeps_its_place() {
    let content = patched(
        "\n- type: entity\n  id: Light\n  abstract: true\n  components: [{type: Glow, hues: [blue]}]",
    );
    let lamp = content.get("entity", "Lamp").unwrap();
    let hues = lamp.component("Glow").unwrap().get("hues").unwrap().items();
    let places = Vec::from_iter(hues.iter().map(|hue| content.locate(hue.span())));
    assert_eq!(format!("{places:?}"), "[Prototypes/lamp.yml:2, Prototypes/Fork/patch.yml:5]");
    assert_eq!(lamp.writer_of(hues[1].span()).unwrap().id(), "Light");
    assert!(content.prototype_at(&places[1]).unwrap().is_abstract());
}

#[test]
fn patches_apply_in_the_listed_order_and_pack_by_pack() {
    let mark = |kind: &str, n: u32| {
        format!("- {{type: {kind}, id: Lamp, components: [{{type: Dial, marks: [{n}]}}]}}")
    };
    let base = pack(&[
        ("PartialPrototypes/a.yml", "- /Prototypes/Zebra/\n- /Prototypes/Ant"),
        ("PartialPrototypes/b.yml", "# Only a comment."),
        ("PartialPrototypes/c.yml", "- /Prototypes/Zebra/last.yml"),
        ("Prototypes/Ant/a.yml", &mark("entity", 5)),
        ("Prototypes/Zebra/a.yml", &mark("entity", 4)),
        ("Prototypes/Zebra/last.yml", &mark("entity", 6)),
        ("Prototypes/elsewhere.yml", &mark("!Partial:9 entity", 7)),
        ("Prototypes/lamp.yml", LAMP),
    ]);
    let content = Content::load(&[base, Pack::from_yaml(&mark("!PartialOnly entity", 8))]);
    assert_eq!(content.problems(), []);
    assert!(component(&content, "Lamp", "Dial").contains("[1, 2, 3, 4, 5, 6, 7, 8]"));
}

#[test]
fn with_nothing_to_patch_it_defines_a_prototype_unless_it_is_partial_only() {
    let content = patched("- {type: entity, id: Torch}\n- {type: !PartialOnly entity, id: Candle}");
    assert!(content.get("entity", "Torch").is_some() && content.get("entity", "Candle").is_none());
}

#[test]
fn variants_of_a_patch_change_several_prototypes() {
    let content = patched(
        "
- type: !PartialOnly entity
  id: !type:CreateVariants {values: [Lamp, Nobody, Heavy]}
  name: !type:CreateVariants {values: [lantern, nobody, anvil]}",
    );
    let name = |id| Some(content.get("entity", id)?.fields().get("name")?.to_string());
    assert_eq!(
        ["Lamp", "Nobody", "Heavy"].map(name),
        [Some("lantern".into()), None, Some("anvil".into())]
    );
}

#[test]
fn what_a_patch_cannot_do_is_explained() {
    for (patch, words) in [
        (
            "components:\n- !Remove type: Glow",
            "keeps the component `Glow`, which it inherits from `Light`",
        ),
        ("components:\n- {type: Glow, hues: [!Remove red]}", "keeps `hues` of `Glow`"),
        ("components:\n- type: Glow\n  hues: !Clear", "keeps `hues` of `Glow`"),
        ("components:\n- {type: Dial, modes: [!CombineIndex:2 {level: 1}]}", "nothing to merge"),
    ] {
        let idle = lamp(patch).idle_patches();
        assert!(idle.len() == 1 && idle[0].message.contains(words), "{patch}: {idle:?}");
    }
    assert_eq!(lamp("components:\n- !Remove type: Fuse").idle_patches(), []);
    let stray =
        patched("- type: entity\n  id: Lmap\n  components:\n  - !Remove type: Item").idle_patches();
    assert!(stray[0].message.contains("patches nothing"));
}

#[test]
fn endless_patching_is_refused() {
    let patch = format!(
        "- {{type: !Partial:0 entity, id: Lamp, list: [{}]}}\n",
        "!Index:0 1, ".repeat(7000)
    );
    let content = Content::load(&[Pack::from_yaml(&format!("{LAMP}{patch}"))]);
    assert!(content.problems()[0].message.contains("the limit"));
}
