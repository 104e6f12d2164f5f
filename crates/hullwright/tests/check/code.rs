//! Content that is checked by the C# beside it.

use std::sync::Arc;

use hullwright::check::{Baseline, Checker, Finding};
use hullwright::content::MemoryFiles;
use hullwright::prelude::*;

use crate::checkout::{FILES, LAMP_CODE, LAMPS, SYSTEM_CODE, TEXT};
use crate::{assert_one, edited};

fn load(files: impl IntoIterator<Item = (&'static str, String)>) -> Arc<Rules> {
    hullwright::load(&[Pack::new(MemoryFiles::from_iter(files))])
}

/// The checkout, with the first `old` of one file replaced.
fn with(file: &str, old: &str, new: &str) -> Arc<Rules> {
    load(FILES.map(|(path, text)| {
        (path, if path == file { edited(text, old, new) } else { text.into() })
    }))
}

fn check(file: &str, old: &str, new: &str) -> Vec<Finding> {
    Checker::new(&with(file, old, new)).check()
}

#[track_caller]
fn assert_none(findings: Vec<Finding>) {
    assert_eq!(Vec::from_iter(findings.iter().map(|it| it.problem.to_string())), [""; 0]);
}

#[test]
fn a_sound_checkout_is_clean_and_what_a_serializer_hides_is_counted() {
    let (findings, unchecked) = Checker::new(&with(LAMPS, "", "")).check_and_count();
    assert_none(findings);
    assert_eq!(Vec::from_iter(unchecked.hidden), [("RuneSerializer".into(), 1)]);
    assert_eq!(unchecked.components, 0);
}

#[test]
fn each_slip_in_a_prototype_is_one_finding_at_the_games_own_level() {
    for (old, new, kind, is_error, words) in [
        ("type: Soot", "type: Sooot", "unknown-type", true, "mean `Soot`"),
        ("type: fuel, id: Resin", "type: feul, id: Resin", "unknown-type", true, "mean `fuel`"),
        ("!type:Blink", "!type:Blank", "unknown-type", true, "mean `Blink`"),
        ("!type:Blink", "!type:Flicker", "unknown-type", true, "abstract"),
        (
            "!type:Blink\n      period: 2s\n      times: 3",
            "!type: Blink",
            "unknown-type",
            true,
            "space",
        ),
        ("draw:", "drow:", "unknown-field", false, "mean `draw`"),
        ("frosted:", "frosty:", "unknown-field", false, "`frosty`"),
        ("period:", "perod:", "unknown-field", false, "mean `period`"),
        ("draw: 2.5", "draw: much", "wrong-type", true, "number"),
        ("wicks: 3", "wicks: 300", "wrong-type", true, "0 to 255"),
        ("Wavering", "Waving", "wrong-type", true, "`Wavering`"),
        ("steps: [3]", "steps: 3", "wrong-type", true, "list"),
        ("fuel: Tallow", "fuel: Talow", "unknown-prototype", true, "mean `Tallow`"),
        ("husk: Cinder", "husk: Peat", "unknown-prototype", true, "entity `Peat`"),
        ("lamp-greeting", "lamp-greting", "missing-text", false, "mean `lamp-greeting`"),
        ("hum.ogg", "Hum.ogg", "missing-file", true, "/Audio/hum.ogg"),
    ] {
        let findings = check(LAMPS, old, new);
        assert_one(&findings, kind, new, &[words]);
        assert_eq!(findings[0].problem.is_error(), is_error, "{new}");
    }
}

#[test]
fn a_required_field_may_come_from_a_parent_and_a_bare_tag_needs_none() {
    let findings = check(LAMPS, "    fuel: Tallow\n", "");
    assert!(
        !findings.is_empty()
            && findings.iter().all(|it| it.problem.message.contains("needs `fuel`"))
    );
    assert_one(&check(LAMPS, "      times: 3\n", ""), "missing-field", "", &["`times`"]);
    let body = "\n      period: 2s\n      times: 3";
    assert_one(&check(LAMPS, body, " {}"), "missing-field", "Blink", &["`times`"]);
    assert_none(check(LAMPS, body, ""));
}

#[test]
fn a_tag_may_be_the_end_of_its_class_name() {
    assert_none(check(LAMP_CODE, "class Blink", "class SlowBlink"));
    let findings = check(LAMPS, "!type:Blink\n      period", "!type:link\n      perod");
    assert_one(&findings, "unknown-field", "perod", &["mean `period`"]);
    assert_one(&check(LAMP_CODE, "class Blink", "class Blinker"), "unknown-type", "", &["`Blink`"]);
}

#[test]
fn what_is_valid_depends_on_the_version_of_the_engine() {
    let variants = "id: !type:CreateVariants {values: [Peat, Resin]}";
    let patch = "id: Peat}\n- {type: !PartialOnly fuel, id: Peat";
    for (old, new, class, [without, with]) in [
        ("id: Peat}\n- {type: fuel, id: Resin", variants, "CreateVariants", [1, 0]),
        ("id: Peat", patch, "PartialOnly", [1, 0]),
        ("period: 2s", "period: 2,5", "TimeSpanExt", [0, 1]),
    ] {
        for (class, count) in [("Other", without), (class, with)] {
            let later = ("RobustToolbox/Robust.Shared/Later.cs", format!("class {class} {{ }}"));
            let files = FILES.map(|(path, text)| {
                (path, if path == LAMPS { edited(text, old, new) } else { text.into() })
            });
            let findings = Checker::new(&load(files.into_iter().chain([later]))).check();
            assert_eq!(findings.len(), count, "{new} with {class}: {findings:?}");
        }
    }
}

#[test]
fn a_baseline_holds_for_a_checkout_and_for_its_resources() {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in FILES {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text.replace("\"lamp-lit\"", "\"lamp-light\"")).unwrap();
    }
    let [whole, resources] = ["", "Resources"].map(|folder| {
        Checker::new(&hullwright::load(&[Pack::open(root.path().join(folder)).unwrap()])).check()
    });
    assert_eq!(whole[0].file(), SYSTEM_CODE);
    assert_eq!(Baseline::of(&whole), Baseline::of(&resources));
}

#[test]
fn a_component_of_one_side_must_be_ignored_by_the_other() {
    let findings = check("Content.Client/Entry/EntryPoint.cs", "Warmth", "Chill");
    assert_one(&findings, "unknown-type", "Warmth", &["only the server"]);
}

#[test]
fn what_the_code_names_is_checked_too() {
    assert_one(&check(SYSTEM_CODE, "Tallow", "Lard"), "unknown-prototype", "Lard", &["fuel"]);
    assert_one(
        &check(SYSTEM_CODE, "lamp-lit", "lamp-lid"),
        "missing-text",
        "lamp-lid",
        &["`lamp-lit`"],
    );
    assert_one(
        &check(SYSTEM_CODE, "(\"fuel\"", "(\"oil\""),
        "bad-message",
        "lamp-lit",
        &["`$fuel`"],
    );
    let findings = check(LAMPS, "- {type: entity", "- {type: fuel, id: Coke}\n- {type: entity");
    assert_one(&findings, "unnamed-prototype", "Coke", &["`fuel-name-Coke`", "LampSystem.cs"]);
}

#[test]
fn references_and_markup_of_messages_are_checked() {
    for (old, new, words) in [
        ("{ lamp-greeting }", "{ lamp-gretting }", "mean `lamp-greeting`"),
        ("{ $fuel }", "{ fuel }", "`$fuel`"),
        ("[/bold]", "", "never closed"),
        ("[bold]Hello[/bold]", "[color=rde]Hello[/color]", "no colour"),
    ] {
        assert_one(&check(TEXT, old, new), "bad-message", "lamp-", &[words]);
    }
    assert_none(check(TEXT, "[bold]Hello[/bold]", "Usage: lamp [color]"));
}

#[test]
fn the_code_says_how_a_field_inherits() {
    let steps = |attribute: &str| {
        let rules = with(
            LAMP_CODE,
            "[DataField] public List<int>",
            &format!("[{attribute}] public List<int>"),
        );
        let lamp = rules.content().get("entity", "Beacon").unwrap().component("Lamp").unwrap();
        let mut steps: Vec<u32> = lamp.field("steps").unwrap();
        steps.sort_unstable();
        (steps, lamp.get("wicks").is_some())
    };
    assert_eq!(steps("DataField"), (vec![3], true));
    assert_eq!(steps("DataField, AlwaysPushInheritance"), (vec![1, 2, 3], true));
}

#[test]
fn a_file_of_code_that_is_broken_or_enormous_costs_only_itself() {
    let soot = "Content.Shared/Lamps/SootComponent.cs";
    for damage in ["public sealed partial class SootComponent {{{ (".into(), " ".repeat(5 << 20)] {
        let files = FILES.map(|(path, text)| match path {
            LAMPS => (path, edited(text, "draw:", "drow:")),
            _ if path == soot => (path, damage.clone()),
            _ => (path, text.into()),
        });
        let findings = Checker::new(&load(files)).check();
        let found = Vec::from_iter(findings.iter().map(|it| (it.kind.name, it.file())));
        assert_eq!(found, [("unreadable-file", soot), ("unknown-field", LAMPS)]);
    }
}

#[test]
fn without_the_engine_or_any_code_nothing_is_claimed_and_the_gap_is_counted() {
    for kept in ["Resources/", "Content."] {
        let files =
            FILES.into_iter().filter(|it| it.0.starts_with("Resources/") || it.0.starts_with(kept));
        let rules =
            load(files.map(|(path, text)| (path, text.replace("type: Soot", "type: Smoke"))));
        let (findings, unchecked) = Checker::new(&rules).check_and_count();
        assert_none(findings);
        assert!(unchecked.components > 0);
    }
}

#[test]
fn a_serializer_that_joins_values_goes_one_level_deeper() {
    let code = "[Prototype] class BrewPrototype { [IdDataField] string ID; [ParentDataField] string[] Parents;
        [DataField, AlwaysPushInheritance] Stages? Stages; }
    [DataDefinition] class Stages { }";
    let handler =
        "[TypeSerializer] class Joiner : ITypeInheritanceHandler<Stages, MappingDataNode> { }";
    let brews = "- {type: brew, id: A, stages: {boil: {heat: 9}}}\n- {type: brew, id: B, parent: A, stages: {boil: {time: 2}}}";
    for (handler, keys) in [("", 1), (handler, 2)] {
        let files =
            [("Content.Shared/A.cs", code), ("Content.Shared/B.cs", handler), (LAMPS, brews)];
        let rules = load(files.map(|(path, text)| (path, text.into())));
        let stages = rules.content().get("brew", "B").unwrap().fields().get("stages").unwrap();
        assert_eq!(stages.get("boil").unwrap().entries().len(), keys);
    }
}

#[test]
fn a_serializer_may_pick_the_class_and_a_prototype_within_another_has_no_parent_to_find() {
    let code = "[Prototype] class BrewPrototype { [IdDataField] string ID; [ParentDataField] string[] Parents;
        [DataField] Gauge? Gauge; [DataField] BrewPrototype? Dregs; }
    [ImplicitDataDefinitionForInheritors] abstract class Gauge { }
    class Dial : Gauge { }";
    let reader = "[TypeSerializer] class ByName : ITypeReader<Gauge, MappingDataNode> { }";
    let brews = "- {type: brew, id: A, gauge: {type: Dial}, dregs: {id: B, parent: [Gone]}}";
    for (reader, kinds) in [("", &["wrong-type"][..]), (reader, &[])] {
        let files = [
            FILES[0],
            ("Content.Shared/A.cs", code),
            ("Content.Shared/B.cs", reader),
            (LAMPS, brews),
        ];
        let findings = Checker::new(&load(files.map(|(path, text)| (path, text.into())))).check();
        assert_eq!(Vec::from_iter(findings.iter().map(|it| it.kind.name)), kinds);
    }
}

#[test]
fn a_rare_key_of_a_map_is_doubted() {
    let code = "[Prototype] class KitPrototype { [IdDataField] string ID; [DataField] Dictionary<string, int> Worn; }";
    let kits: String =
        (0..8).map(|n| format!("- {{type: kit, id: Kit{n}, worn: {{gloves: 1}}}}\n")).collect();
    let rules =
        load([("Content.Shared/A.cs", code.into()), (LAMPS, edited(&kits, "gloves", "glovse"))]);
    assert_one(&Checker::new(&rules).check(), "doubtful-word", "glovse", &["mean `gloves`"]);
}
