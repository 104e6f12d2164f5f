//! A diagram as text, for Mermaid or Graphviz to lay out.

use std::fmt::Write;

use super::{Diagram, Line, Stop};

fn texts(lines: &[Line]) -> impl Iterator<Item = &str> {
    lines.iter().map(|line| line.text.as_str())
}

fn node_texts(stop: &Stop) -> impl Iterator<Item = &str> {
    [stop.node.as_str(), &stop.name]
        .into_iter()
        .filter(|text| !text.is_empty())
        .chain(texts(&stop.lines))
}

/// Mermaid reads markup even within quotes, but not in numbered characters.
fn for_mermaid<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let escaped = |c: char| match c.is_alphanumeric() || " \u{a0},.+·'-".contains(c) {
        true => c.to_string(),
        false => format!("#{};", u32::from(c)),
    };
    let lines: Vec<String> = texts.map(|text| text.chars().map(escaped).collect()).collect();
    // Empty quotes are an error there.
    if lines.is_empty() { " ".into() } else { lines.join("<br>") }
}

fn for_dot<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let escaped = |text: &str| {
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
            .replace(char::is_control, " ")
    };
    texts.map(escaped).collect::<Vec<_>>().join("\\n")
}

impl Diagram {
    /// A Mermaid flowchart, which GitHub draws in a pull request. It has no pictures.
    pub fn mermaid(&self) -> String {
        let mut text = String::from("flowchart LR\n");
        for (number, stop) in self.nodes.iter().enumerate() {
            let [open, close] = if stop.is_start { ["([", "])"] } else { ["[", "]"] };
            _ = writeln!(text, "  n{number}{open}\"{}\"{close}", for_mermaid(node_texts(stop)));
        }
        for arrow in &self.edges {
            let line = if arrow.is_back { "-.->" } else { "-->" };
            _ = writeln!(
                text,
                "  n{} {line}|\"{}\"| n{}",
                arrow.from,
                for_mermaid(texts(&arrow.lines)),
                arrow.to
            );
        }
        text
    }

    /// A graph for Graphviz. It has no pictures.
    pub fn dot(&self) -> String {
        let mut text = format!("digraph \"{}\" {{\n", for_dot([self.id.as_str()].into_iter()));
        text += "  rankdir=LR\n  node [shape=box, style=rounded, fontname=sans]\n  edge [fontname=sans, fontsize=11]\n";
        for (number, stop) in self.nodes.iter().enumerate() {
            let border = if stop.is_start { ", penwidth=3" } else { "" };
            _ = writeln!(text, "  n{number} [label=\"{}\"{border}]", for_dot(node_texts(stop)));
        }
        for arrow in &self.edges {
            let line = if arrow.is_back { ", style=dashed" } else { "" };
            _ = writeln!(
                text,
                "  n{} -> n{} [label=\"{}\"{line}]",
                arrow.from,
                arrow.to,
                for_dot(texts(&arrow.lines))
            );
        }
        text + "}\n"
    }
}
