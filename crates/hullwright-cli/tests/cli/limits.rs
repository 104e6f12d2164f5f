//! Input past a limit is refused by name, and never ends the process.

use crate::{folder, run_in};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn graph(node: &str) -> String {
    format!(
        "
- {{type: entity, id: E, components: [{{type: Construction, graph: G, node: a}}]}}
- {{type: constructionGraph, id: G, start: s, graph: [{{node: s, edges: [{{to: a, steps: [{{material: Steel}}]}}]}}, {{node: a, entity: E, {node}}}]}}
- {{type: construction, id: R, graph: G, startNode: s, targetNode: a}}"
    )
}

#[track_caller]
fn assert_refused(path: &str, text: &str, args: &[&str], words: &str) {
    let root = folder(&[("Prototypes/empty.yml", ""), (path, text)]);
    let ran = run_in(root.path(), &[args, &["--built-in"]].concat());
    let said = ran.stdout + &ran.stderr;
    assert!(ran.code == 1 && said.contains(words) && said.contains(path), "{words}: {said:.600}");
}

#[test]
fn content() {
    for (text, words) in [
        (
            format!("- {{type: entity, id: A, parent: [{}]}}", "Wall,".repeat(101)),
            "over 100 parents",
        ),
        (
            format!(
                "- {{type: entity, id: A, components: [{}]}}",
                numbered(1001, |n| format!("{{type: C{n}}},"))
            ),
            "over 1000 components",
        ),
        (
            format!("- {{type: entity, id: A, {}}}", numbered(10_000, |n| format!("k{n}: 1,"))),
            "over 10000 keys",
        ),
        ("- 1\n".repeat(5000), "over 1000 problems"),
        ("- {type: Tag, id: A}\n".repeat(5000), "over 1000 problems"),
        (
            graph(&format!("edges: [{{to: a, steps: [{}]}}]", "{tool: Prying},".repeat(1001))),
            "over 1000 steps",
        ),
        (
            graph("actions: [!type:SpawnPrototype {prototype: E, amount: 2}]"),
            "graph `G`: spawning `E` sets off more spawning",
        ),
        (
            graph("actions: [!type:SpawnPrototype {prototype: Wrench, amount: 2000000000}]"),
            "over the limit of 100000 entities",
        ),
    ] {
        assert_refused("Prototypes/bad.yml", &text, &["check"], words);
    }
    assert_refused(
        "Locale/en-US/bad.ftl",
        &format!("a = {}", "{".repeat(100_000)),
        &["check"],
        "250 brackets",
    );
}

#[test]
fn scenarios() {
    let far_apart = "- {floor: Deck, from: '0,0', to: '1100000,0'}\n- {spawn: Wrench}\n";
    for (steps, words) in [
        ("- {spawn: Wrench, at: '0,0', to: '9999,9999'}", "at most 100000 tiles"),
        ("- wait: 1e12s", "10000000 ticks"),
        (far_apart, "65536 regions"),
    ] {
        assert_refused("bad.yml", &format!("steps:\n{steps}"), &["run", "bad.yml"], words);
    }
}

#[test]
fn a_graph_that_is_too_large_to_draw_still_has_its_page() {
    let nodes = numbered(3000, |n| {
        format!("{{node: n{n}, edges: [{{to: n{}, steps: [{{tool: Prying}}]}}]}},", (n + 1) % 3000)
    });
    let root = folder(&[(
        "Prototypes/a.yml",
        &format!("- {{type: constructionGraph, id: G, start: n0, graph: [{nodes}]}}"),
    )]);
    assert!(run_in(root.path(), &["graph", "G"]).stderr.contains("too large to draw"));
    assert_eq!(run_in(root.path(), &["site", "-o", "out"]).code, 0);
    assert!(
        std::fs::read_to_string(root.path().join("out/graphs/G.html"))
            .unwrap()
            .contains("n2999 → n0")
    );
}
