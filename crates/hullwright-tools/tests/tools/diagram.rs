use hullwright::world::prelude::*;
use hullwright_tools::diagram::Diagram;

use crate::{buildable, presenter, with};

/// The cards of an SVG, as left, top, right and bottom.
fn cards(svg: &str) -> Vec<[f64; 4]> {
    let card = |tag: &str| {
        let numbers: Vec<f64> = tag
            .split('"')
            .skip(1)
            .step_by(2)
            .take(4)
            .map(|number| number.parse().unwrap())
            .collect();
        [numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]]
    };
    svg.split("<rect x=").skip(1).map(card).collect()
}

#[test]
fn each_node_and_edge_has_a_card_that_no_other_covers() {
    let rules =
        with(&(buildable("Looping") + "\n- {type: constructionGraph, id: Empty, graph: []}"));
    let presenter = presenter(&rules);
    for graph in rules.graphs() {
        let svg = Diagram::new(&presenter, graph).svg().unwrap();
        let (cards, edges) = (
            cards(&svg),
            graph.nodes.iter().map(|&(_, node)| rules[node].edges.len()).sum::<usize>(),
        );
        assert_eq!(cards.len(), graph.nodes.len() + edges, "{}", graph.id);
        for (n, a) in cards.iter().enumerate() {
            assert!(
                cards[..n]
                    .iter()
                    .all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]),
                "{}",
                graph.id
            );
        }
        assert!(!svg.contains("light-dark") && !svg.contains("NaN"));
    }
}

#[test]
fn a_node_with_no_entity_of_its_own_shows_its_stage() {
    let rules = with("");
    let graph = &rules[rules[rules.entity("Airlock").unwrap().buildable().unwrap().node].graph];
    let svg = Diagram::new(&presenter(&rules), graph).svg().unwrap();
    let mut pictures: Vec<_> = svg
        .split("<image ")
        .filter(|tag| tag.contains(r#"width="64""#))
        .map(|tag| tag.split('"').nth(1))
        .collect();
    pictures.sort_unstable();
    pictures.dedup();
    assert_eq!(pictures.len(), graph.nodes.len() - 1);
}

#[test]
fn text_stays_text_in_every_format() {
    let rules = with(&buildable("Odd"));
    let diagram = Diagram::new(&presenter(&rules), rules.graph("Odd").unwrap());
    assert!(
        diagram.svg().unwrap().contains("&lt;script&gt;")
            && !diagram.svg().unwrap().contains("<script")
    );
    assert!(diagram.mermaid().contains("#60;script#62;alert#40;#34;x#34;#41;"));
    assert!(diagram.mermaid().contains(r#"n0 -->|"1 steel"| n1"#), "{}", diagram.mermaid());
    assert!(diagram.dot().contains(r#"alert(\"x\")"#));
}
