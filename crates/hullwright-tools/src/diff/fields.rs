//! Compares two values as a game would read them.

use std::collections::BTreeMap;

use hullwright::content::{Entry, Node, Shape, Span};
use hullwright::{Decimal, Name};

use super::Detail;

/// Lists whose order means nothing.
const SETS: [&str; 10] = [
    "tags",
    "allTags",
    "anyTags",
    "components",
    "qualities",
    "categories",
    "recipes",
    "flags",
    "layer",
    "mask",
];
/// What a graph means by leaving a field out.
const GRAPH_DEFAULTS: [(&str, &str); 7] = [
    ("amount", "1"),
    ("doAfter", "0"),
    ("conditions", "[]"),
    ("completed", "[]"),
    ("actions", "[]"),
    ("edges", "[]"),
    ("steps", "[]"),
];

/// A difference, with where its old and its new value are written.
pub(super) type Found = (Detail, [Option<Span>; 2]);

struct Walk {
    is_graph: bool,
    path: Vec<String>,
    found: Vec<Found>,
}

/// What differs between two versions of a prototype.
pub(super) fn compare(kind: Name, old: &Node, new: &Node) -> Vec<Found> {
    let mut walk =
        Walk { is_graph: kind == "constructionGraph", path: Vec::new(), found: Vec::new() };
    walk.mappings(old, new);
    walk.found
}

pub(super) fn is_same_text(old: &str, new: &str) -> bool {
    let is_truth = ["true", "false"].iter().any(|truth| old.eq_ignore_ascii_case(truth));
    // `01` and `1` may be the names of two states.
    let is_number = || {
        (old.contains('.') || new.contains('.'))
            && old.parse::<Decimal>().is_ok_and(|old| new.parse().ok() == Some(old))
    };
    old == new || is_truth && old.eq_ignore_ascii_case(new) || is_number()
}

/// What the items of a list are known by, and how they are called.
fn item_key(list: &str, items: &[&Node]) -> Option<(&'static str, &'static str)> {
    let (key, noun) = match list {
        "components" => ("type", ""),
        "graph" => ("node", "node "),
        "edges" => ("to", "edge to "),
        _ => return None,
    };
    items.iter().all(|item| item.get(key).is_some()).then_some((key, noun))
}

/// Whether one click may start either edge, so that their order counts.
fn compete(edges: [&Node; 2]) -> bool {
    let [one, other] = edges.map(|edge| edge.get("steps").and_then(|steps| steps.items().first()));
    let wanted = |step: &Node, key| step.get(key).and_then(Node::text);
    one.zip(other).is_some_and(|(one, other)| {
        ["tool", "material"].iter().all(|key| wanted(one, key) == wanted(other, key))
    })
}

impl Walk {
    fn note(&mut self, old: Option<&Node>, new: Option<&Node>) {
        let detail = Detail {
            what: self.path.join(" › "),
            old: old.map(Node::to_string),
            new: new.map(Node::to_string),
        };
        self.found.push((detail, [old, new].map(|node| node.map(Node::span))));
    }

    fn within(&mut self, label: String, inner: impl FnOnce(&mut Self)) {
        self.path.push(label);
        inner(self);
        self.path.pop();
    }

    fn is_same(&self, key: &str, old: &Node, new: &Node) -> bool {
        let mut walk =
            Self { is_graph: self.is_graph, path: vec![String::new()], found: Vec::new() };
        walk.values(key, Some(old), Some(new));
        walk.found.is_empty()
    }

    fn counts(&self, Entry { key, value, .. }: &Entry) -> bool {
        let is_default = |&(known, usual): &(&str, &str)| {
            *key == known && (value.is_null() || is_same_text(&value.to_string(), usual))
        };
        // What parents give is among the other fields already.
        !(self.path.is_empty() && ["parent", "abstract"].contains(&key.as_str())
            || self.is_graph && GRAPH_DEFAULTS.iter().any(is_default))
    }

    fn mappings(&mut self, old: &Node, new: &Node) {
        let mut pairs = BTreeMap::<Name, [Option<&Node>; 2]>::new();
        for (side, mapping) in [old, new].into_iter().enumerate() {
            for entry in mapping.entries().iter().filter(|entry| self.counts(entry)) {
                pairs.entry(entry.key).or_default()[side] = Some(&entry.value);
            }
        }
        for (key, [old, new]) in pairs {
            let items: Vec<_> = old.into_iter().chain(new).flat_map(Node::items).collect();
            match item_key(&key, &items).filter(|_| !items.is_empty()) {
                Some(naming) => self
                    .named_items(naming, [old, new].map(|list| list.map_or(&[][..], Node::items))),
                None => self.within(key.to_string(), |walk| walk.values(&key, old, new)),
            }
        }
    }

    fn values(&mut self, key: &str, old: Option<&Node>, new: Option<&Node>) {
        let both = old.zip(new).filter(|(old, new)| old.tag() == new.tag());
        match both.map(|(old, new)| (old, new, old.shape(), new.shape())) {
            Some((.., Shape::Null, Shape::Null)) => {}
            Some((.., Shape::Text(old), Shape::Text(new))) if is_same_text(old, new) => {}
            Some((old, new, Shape::Map(_), Shape::Map(_))) => self.mappings(old, new),
            Some((.., Shape::List(old), Shape::List(new))) => self.lists(key, old, new),
            _ => self.note(old, new),
        }
    }

    /// For each old item, the first new one that is left and that `is_pair` with it.
    fn pair_up(pairs: &mut [Option<usize>], new: usize, is_pair: impl Fn(usize, usize) -> bool) {
        let mut is_taken = vec![false; new];
        pairs.iter().flatten().for_each(|&to| is_taken[to] = true);
        for (from, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.is_none()) {
            *pair = (0..new)
                .find(|&to| !is_taken[to] && is_pair(from, to))
                .inspect(|&to| is_taken[to] = true);
        }
    }

    fn named_items(&mut self, (key, noun): (&str, &str), [old, new]: [&[Node]; 2]) {
        let name = |item: &Node| item.get(key).and_then(Node::text).unwrap_or_default();
        let mut pairs = vec![None; old.len()];
        if key == "to" {
            Self::pair_up(&mut pairs, new.len(), |from, to| {
                name(&old[from]) == name(&new[to]) && self.is_same("", &old[from], &new[to])
            });
        }
        Self::pair_up(&mut pairs, new.len(), |from, to| name(&old[from]) == name(&new[to]));
        for (item, pair) in old.iter().zip(&pairs) {
            self.within(format!("{noun}{}", name(item)), |walk| {
                walk.values("", Some(item), pair.map(|to| &new[to]))
            });
        }
        for (_, item) in new.iter().enumerate().filter(|&(to, _)| !pairs.contains(&Some(to))) {
            self.within(format!("{noun}{}", name(item)), |walk| walk.note(None, Some(item)));
        }
        let is_swapped = |first: usize| {
            (first..old.len()).any(|later| {
                pairs[later].is_some()
                    && pairs[later] < pairs[first]
                    && compete([&old[first], &old[later]])
            })
        };
        if key == "to" && (0..old.len()).any(is_swapped) {
            let [old, new] = [old, new].map(|edges| {
                edges.iter().map(|edge| name(edge).as_str()).collect::<Vec<_>>().join(", ")
            });
            let what = [&self.path[..], &["order of edges".into()]].concat().join(" › ");
            self.found.push((Detail { what, old: Some(old), new: Some(new) }, [None; 2]));
        }
    }

    fn lists(&mut self, key: &str, old: &[Node], new: &[Node]) {
        let mut pairs: Vec<_> = (0..old.len())
            .map(|n| {
                new.get(n)
                    .filter(|item| old.len() == new.len() && self.is_same("", &old[n], item))
                    .map(|_| n)
            })
            .collect();
        Self::pair_up(&mut pairs, new.len(), |from, to| self.is_same("", &old[from], &new[to]));
        let is_edited = |from: usize, to: usize| {
            from == to && old[from].tag() == new[to].tag() && !old[from].entries().is_empty()
        };
        Self::pair_up(&mut pairs, new.len(), is_edited);
        let is_in_order = SETS.contains(&key) || pairs.iter().flatten().is_sorted();
        for (from, (item, pair)) in old.iter().zip(&pairs).enumerate() {
            match pair.filter(|&to| is_in_order || to == from) {
                Some(to) => {
                    let label = item.tag().map_or(format!("{}", to + 1), |tag| tag.to_string());
                    self.within(label, |walk| walk.values("", Some(item), Some(&new[to])));
                }
                None if is_in_order => self.note(Some(item), None),
                None => self
                    .within(format!("{}", from + 1), |walk| walk.note(Some(item), new.get(from))),
            }
        }
        let is_added =
            |to: usize| if is_in_order { !pairs.contains(&Some(to)) } else { to >= old.len() };
        (0..new.len()).filter(|&to| is_added(to)).for_each(|to| self.note(None, Some(&new[to])));
    }
}
