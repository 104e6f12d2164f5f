//! Inheritance: finding each prototype's parents, and folding their fields into its own.

use hullwright_core::Name;

use crate::{Content, Entry, Node, Problem, Prototype, Shape, limits};

/// Kinds whose `parent` is known to name a prototype of the same kind.
#[rustfmt::skip]
const INHERITING: &[&str] = &[
    "entity", "stack", "material", "latheRecipe", "latheRecipePack", "tile", "reagent", "decal",
    "alert", "cargoProduct", "cloningSettings", "emoteSounds", "injectorMode", "loadoutGroup",
    "markingsGroup", "polymorph", "randomHumanoidSettings", "startingGear",
    "stationAiCustomization", "wireLayout", "jobIcon", "healthIcon", "satiationIcon",
    "securityIcon", "factionIcon", "debugIcon", "ssdIcon",
];
/// Kinds on which the game ignores `parent`. A kind in neither list inherits if the parent exists.
const NOT_INHERITING: &[&str] = &["construction", "constructionGraph", "Tag", "tool"];

/// The parents of every prototype, without those that are missing or would close a cycle.
pub(crate) fn link_parents(content: &Content, problems: &mut Vec<Problem>) -> Vec<Vec<usize>> {
    let all = 0..content.records.len();
    let mut parents: Vec<_> = all.map(|i| named_parents(content.at(i), problems)).collect();
    cut_cycles_and_long_chains(content, &mut parents, problems);
    parents
}

fn named_parents(child: Prototype<'_>, problems: &mut Vec<Problem>) -> Vec<usize> {
    let (content, kind) = (child.content, child.kind());
    let written = child.declaration().parents.as_ref();
    let Some(written) = written.filter(|_| !NOT_INHERITING.contains(&kind.as_str())) else {
        return Vec::new();
    };
    let names = match written.shape() {
        Shape::List(_) | Shape::Null => written.items(),
        _ => std::slice::from_ref(written),
    };
    let mut parents = Vec::with_capacity(names.len());
    for node in names {
        match node.text().and_then(|id| content.get(kind, id)) {
            Some(parent) => parents.push(parent.index),
            None if INHERITING.contains(&kind.as_str()) => {
                let message =
                    format!("the parent `{node}` of {kind} `{}` does not exist", child.id());
                let mut problem = Problem::error(message).at(content.locate(node.span()));
                // Searching every id for each of thousands of orphans would take minutes.
                if problems.len() < 100 {
                    let others =
                        content.of_kind(kind).map(Prototype::id).filter(|&id| id != child.id());
                    problem = problem.suggesting(&node.to_string(), others);
                }
                problems.push(problem);
            }
            None => {}
        }
    }
    parents
}

fn cut_cycles_and_long_chains(
    content: &Content,
    parents: &mut [Vec<usize>],
    problems: &mut Vec<Problem>,
) {
    #[derive(Clone, Copy)]
    enum Visit {
        NotYet,
        UnderWay,
        Done { depth: usize },
    }
    let mut visits = vec![Visit::NotYet; parents.len()];
    let mut report = |index: usize, fault: String| {
        let child = content.at(index);
        let place = child.declaration().parents.as_ref().unwrap_or(child.written()).span();
        let message = format!("{} `{}` {fault}", child.kind(), child.id());
        problems.push(Problem::error(message).at(content.locate(place)));
    };
    // Each frame is a prototype, how many of its parents are done, and its depth so far.
    let mut frames = Vec::new();
    for root in 0..parents.len() {
        if matches!(visits[root], Visit::NotYet) {
            frames.push((root, 0, 0));
        }
        while let Some((child, done, depth)) = frames.last_mut() {
            visits[*child] = Visit::UnderWay;
            let Some(&parent) = parents[*child].get(*done) else {
                visits[*child] = Visit::Done { depth: *depth };
                frames.pop();
                continue;
            };
            let fault = match visits[parent] {
                Visit::NotYet => {
                    frames.push((parent, 0, 0));
                    continue;
                }
                Visit::Done { depth: above } if above < limits::INHERITANCE_DEPTH => {
                    (*done, *depth) = (*done + 1, (*depth).max(above + 1));
                    continue;
                }
                Visit::Done { .. } => {
                    format!(
                        "has over {} generations of parents, the limit",
                        limits::INHERITANCE_DEPTH
                    )
                }
                Visit::UnderWay => {
                    format!("inherits from itself, through `{}`", content.at(parent).id())
                }
            };
            report(*child, fault);
            parents[*child].remove(*done);
        }
    }
}

/// How a field of the parent gets into the child.
#[derive(Clone, Copy)]
enum Rule {
    /// Copied if the child lacks it.
    Fill,
    Never,
    /// A list is appended to the child's; a mapping fills in the child's, this many levels deep.
    Combine(usize),
    /// A list of components, folded by type.
    Components,
}

fn prototype_rule(kind: &str, key: &str) -> Rule {
    match (kind, key) {
        (_, "abstract" | "parent")
        | ("entity", "categories")
        | ("wireLayout", "wires" | "dummyWires") => Rule::Never,
        ("entity" | "randomHumanoidSettings", "components") => Rule::Components,
        ("latheRecipePack", "recipes")
        | ("loadoutGroup", "loadouts")
        | ("emoteSounds", "sounds")
        | ("startingGear", "equipment" | "inhand" | "storage")
        | ("cloningSettings", "components" | "eventComponents")
        | ("markingsGroup", "limits" | "appearances") => Rule::Combine(1),
        ("reagent", "metabolisms") => Rule::Combine(2),
        _ => Rule::Fill,
    }
}

fn component_rule(component: &str, key: &str) -> Rule {
    match (component, key) {
        ("Fixtures", "fixtures") => Rule::Never,
        ("UserInterface", "interfaces")
        | ("ActionGrant" | "ItemActionGrant", "actions")
        | ("VisualOrgan", "data")
        | ("VisualOrganMarkings", "markingData") => Rule::Combine(1),
        _ => Rule::Fill,
    }
}

/// The child's mapping with its parents folded in from left to right, so that the first wins.
pub(crate) fn fold_parents(child: Prototype<'_>) -> Node {
    let rule = |key: Name| prototype_rule(&child.kind(), &key);
    child
        .parents()
        .fold(child.written().clone(), |own, parent| fold(&own, parent.inherited(), &rule))
}

fn fold(child: &Node, parent: &Node, rule: &dyn Fn(Name) -> Rule) -> Node {
    let mut entries: Vec<Entry> =
        Vec::with_capacity(child.entries().len() + parent.entries().len());
    entries.extend_from_slice(child.entries());
    for inherited in parent.entries() {
        let own = entries.iter_mut().find(|entry| entry.key == inherited.key);
        match (own, rule(inherited.key)) {
            (_, Rule::Never) | (Some(_), Rule::Fill) => {}
            (None, _) => entries.push(inherited.clone()),
            (Some(own), Rule::Combine(levels)) => {
                own.value = combine(&own.value, &inherited.value, levels);
            }
            (Some(own), Rule::Components) => {
                own.value = fold_components(&own.value, &inherited.value)
            }
        }
    }
    child.reshaped(Shape::Map(entries.into()))
}

fn combine(child: &Node, parent: &Node, levels: usize) -> Node {
    match (child.shape(), parent.shape()) {
        (Shape::List(own), Shape::List(inherited)) => {
            // In a diamond the same entries arrive twice, and would double with each generation.
            let is_new = |item: &&Node| own.iter().all(|known| known.span() != item.span());
            child.reshaped(Shape::List(
                own.iter().chain(inherited.iter().filter(is_new)).cloned().collect(),
            ))
        }
        (Shape::Map(_), Shape::Map(_)) => fold(child, parent, &|_| {
            if levels > 1 { Rule::Combine(levels - 1) } else { Rule::Fill }
        }),
        _ => child.clone(),
    }
}

fn fold_components(child: &Node, parent: &Node) -> Node {
    let own_types: Vec<_> = child.items().iter().map(Node::type_name).collect();
    let mut components = Vec::with_capacity(own_types.len() + parent.items().len());
    components.extend_from_slice(child.items());
    for inherited in parent.items() {
        let Some(name) = inherited.type_name() else { continue };
        match own_types.iter().position(|&own| own == Some(name)) {
            Some(n) => {
                components[n] = fold(&components[n], inherited, &|key| component_rule(&name, &key))
            }
            None => components.push(inherited.clone()),
        }
    }
    child.reshaped(Shape::List(components.into()))
}
