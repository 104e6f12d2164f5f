//! The checker, on faults that arrive by the long way and on content that only looks faulty.

mod checkout;
mod code;
mod fit;
mod graphs;
mod late;
mod loops;
mod pictures;
mod slips;

use std::fmt::Write;
use std::sync::Arc;

use hullwright::check::{Baseline, Checker, Finding, KINDS};
use hullwright::content::{MemoryFiles, SourceFile};
use hullwright::prelude::*;

const KIT: &str = "
- {type: material, id: Tin, stackEntity: TinSheet}
- {type: stack, id: Tin, spawn: TinSheet, maxCount: 20}
- {type: stack, id: Wire, spawn: WireCoil, maxCount: 20}
- type: entity
  id: TinSheet
  components:
  - {type: Stack, stackType: Tin, count: 1}
  - {type: Material}
  - {type: PhysicalComposition, materialComposition: {Tin: 100}}
- {type: entity, id: WireCoil, components: [{type: Stack, stackType: Wire}]}
- {type: tool, id: Turning, spawn: Spanner}
- {type: tool, id: Filing, spawn: Rasp}
- {type: entity, id: Spanner, components: [{type: Tool, qualities: Turning}]}
- {type: entity, id: Rasp, components: [{type: Tool, qualities: Filing}]}
- {type: entity, id: Fixture, abstract: true, components: [{type: Transform, anchored: true}, {type: Damageable}]}
";

fn rules_of(files: &[(&str, &[u8])]) -> Arc<Rules> {
    let kit = [("Prototypes/kit.yml", KIT.as_bytes())];
    hullwright::load(&[Pack::new(kit.iter().chain(files).copied().collect::<MemoryFiles>())])
}

fn check(yaml: &str) -> Vec<Finding> {
    Checker::new(&rules_of(&[("Prototypes/pack.yml", yaml.as_bytes())])).check()
}

/// Holds that there is one finding, of a kind, on the line that has `place`, with some words in its report.
#[track_caller]
fn assert_one(findings: &[Finding], kind: &str, place: &str, words: &[&str]) {
    let reports: Vec<_> = findings
        .iter()
        .map(|finding| format!("{}: {}", finding.kind.name, finding.problem))
        .collect();
    let [finding] = findings else { panic!("{}", reports.join("\n\n")) };
    let line = finding
        .problem
        .location
        .as_ref()
        .unwrap()
        .file()
        .text()
        .lines()
        .nth(finding.line() - 1)
        .unwrap_or_default();
    let said = format!("{} {:?}", finding.problem.message, finding.problem.help);
    assert!(
        finding.kind.name == kind
            && line.contains(place)
            && words.iter().all(|word| said.contains(word)),
        "{}",
        reports[0]
    );
}

#[track_caller]
fn assert_clean(yaml: &str) {
    let reports: Vec<_> = check(yaml).iter().map(|finding| finding.problem.to_string()).collect();
    assert!(reports.is_empty(), "{}", reports.join("\n\n"));
}

/// A stand that is built from two tin, and comes apart into them.
const STAND: &str = "
- type: constructionGraph
  id: Stand
  start: start
  graph:
  - node: start
    edges:
    - to: stand
      steps:
      - {material: Tin, amount: 2}
  - node: stand
    entity: Stand
    edges:
    - to: start
      steps:
      - tool: Turning
      completed:
      - !type:SpawnPrototype {prototype: TinSheet, amount: 2}
      - !type:DeleteEntity
- {type: construction, id: Stand, graph: Stand, startNode: start, targetNode: stand}
- type: entity
  id: Stand
  parent: Fixture
  components:
  - {type: Construction, graph: Stand, node: stand}
";

#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "there is no `{old}`");
    text.replacen(old, new, 1)
}

#[test]
fn the_built_in_pack_is_clean() {
    let findings = Checker::new(&hullwright::load(&[hullwright::built_in_pack()])).check();
    assert_eq!(Vec::from_iter(findings.into_iter().map(|finding| finding.problem)), []);
    assert_clean(STAND);
}

#[test]
fn a_waiver_holds_for_its_own_line_and_kind() {
    let faulty =
        edited(STAND, "- to: stand", "- to: stand\n      conditions: [!type:EntityAnchored {}]");
    for (comment, left) in [
        ("# hullwright: allow(condition-in-first-edge)", 0),
        ("# hullwright: allow(a, condition-in-first-edge) as it is", 0),
        ("# hullwright: allow(duplicate-node)", 1),
    ] {
        assert_eq!(check(&edited(&faulty, "{}]", &format!("{{}}] {comment}"))).len(), left);
        assert_eq!(
            check(&edited(
                &faulty,
                "      conditions",
                &format!("      {comment}\r\n      # More words.\n      conditions")
            ))
            .len(),
            left
        );
        assert_eq!(
            check(&edited(&faulty, "- to: stand", &format!("- to: stand {comment}"))).len(),
            1
        );
    }
}

#[test]
fn a_baseline_knows_a_fault_that_has_moved_but_not_one_that_has_spread() {
    let faulty = edited(STAND, "node: stand}", "node: stnad}");
    let written = Baseline::of(&check(&faulty)).to_json().replace('\n', "\r\n");
    let baseline =
        Baseline::parse(&SourceFile::decode("baseline.json", written.into()).unwrap()).unwrap();
    let moved = Checker::new(&rules_of(&[(
        "Prototypes/other.yml",
        format!("\n\n# Moved.\n{faulty}").as_bytes(),
    )]))
    .check();
    assert!(baseline.has(&moved[0]));
    assert!(
        !baseline.has(&check(&format!("{faulty}- {{type: entity, id: Tall, parent: Stand}}"))[0])
    );
    assert_eq!(baseline.gone_from(&check(STAND)), 1);
}

#[test]
fn a_file_alone_has_the_quick_findings_that_the_whole_has_in_it() {
    let parent = "- {type: entity, id: Base, abstract: true, components: [{type: Construction, graph: Stand, node: sand}]}";
    let heir = format!("{STAND}- {{type: entity, id: Heir, parent: [Base, Nobody]}}");
    let rules =
        rules_of(&[("Prototypes/a.yml", parent.as_bytes()), ("Prototypes/b.yml", heir.as_bytes())]);
    let all = Checker::new(&rules).check();
    for (index, path) in ["Prototypes/a.yml", "Prototypes/b.yml"].into_iter().enumerate() {
        let own = Checker::new(&rules).check_file(path);
        assert_eq!(
            Vec::from_iter(own.iter().map(|finding| &finding.problem)),
            [&all[index].problem]
        );
    }
}

/// `HULLWRIGHT_BLESS=1` writes the list anew.
#[test]
fn the_manual_lists_the_kinds_as_they_explain_themselves() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/faults.md");
    let mut list = "# Kinds of fault\n\nThese are what [`hullwright check`](check.md) reports. This page is made from `check --explain`.\n".to_owned();
    for kind in KINDS {
        write!(
            list,
            "\n### `{}`\n\n{} Level: {}.\n\n{}\n",
            kind.name, kind.summary, kind.level, kind.explanation
        )
        .unwrap();
    }
    if std::env::var_os("HULLWRIGHT_BLESS").is_some() {
        std::fs::write(path, &list).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == list, "docs/faults.md is out of date");
}
