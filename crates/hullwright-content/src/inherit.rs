//! Inheritance: finding each prototype's parents, and folding their fields into its own.

use hullwright_core::{Name, NameMap, name};

use crate::budget::Budget;
use crate::eras::facts::{self, Inheritance};
use crate::{Content, Entry, Eras, Location, Node, Problem, Prototype, Shape, limits};

/// The parents of every prototype, without those that are missing, would close a cycle or
/// would give it more than the budget has left.
pub(crate) fn link_parents(
    content: &Content,
    budget: &mut Budget,
    problems: &mut Vec<Problem>,
) -> Vec<Vec<usize>> {
    let all = 0..content.index.records.len();
    let mut parents: Vec<_> = all.map(|i| named_parents(content.at(i), problems)).collect();
    cut_cycles_and_long_chains(content, &mut parents, problems);
    cut_at_budget(content, &mut parents, budget, problems);
    parents
}

/// Charges each heir for all that each of its parents has, overridden or not, which bounds both the
/// work of folding and the result. From the first for which there is no room, none inherits.
fn cut_at_budget(
    content: &Content,
    parents: &mut [Vec<usize>],
    budget: &mut Budget,
    problems: &mut Vec<Problem>,
) {
    let mut sizes = vec![None; parents.len()];
    let mut last_seen_from = vec![usize::MAX; parents.len()];
    // A walk takes fewer steps than the size that it finds, so the budget bounds these too.
    let mut size_with_ancestors = |root: usize| {
        *sizes[root].get_or_insert_with(|| {
            let (mut size, mut waiting) = (0, vec![root]);
            while let Some(next) = waiting.pop() {
                if std::mem::replace(&mut last_seen_from[next], root) != root {
                    size += content.index.records[next].size;
                    waiting.extend(&parents[next]);
                }
            }
            size
        })
    };
    let refused = parents.iter().enumerate().find_map(|(heir, own)| {
        let mut sized = own.iter().map(|&parent| (heir, parent, size_with_ancestors(parent)));
        sized.find(|&(.., size)| !budget.spend(size))
    });
    let Some((first, parent, size)) = refused else { return };
    let later = parents[first + 1..].iter().filter(|own| !own.is_empty()).count();
    parents[first..].fill(Vec::new());

    let (heir, parent) = (content.at(first), content.at(parent).id());
    let message = format!(
        "with the {size} that {} `{}` inherits from `{parent}`, prototypes have over {budget}",
        heir.kind(),
        heir.id()
    );
    let help = format!(
        "it inherits nothing, nor do the {later} heirs after it; a parent counts in full for each heir"
    );
    problems.push(Problem::error(message).with_help(help).at(parent_field(heir)));
}

fn parent_field(child: Prototype<'_>) -> Location {
    let written = child.written();
    child.content.locate(written.get_named(name!("parent")).unwrap_or(written).span())
}

fn named_parents(child: Prototype<'_>, problems: &mut Vec<Problem>) -> Vec<usize> {
    let (content, kind) = (child.content, child.kind());
    let written = child.written().get_named(name!("parent"));
    let Some(written) = written.filter(|_| !facts::NOT_INHERITING.contains(&kind.as_str())) else {
        return Vec::new();
    };
    let names = if written.is_null() { &[] } else { written.values() };
    let mut parents = Vec::with_capacity(names.len());
    for node in names {
        match node.text().and_then(|id| content.get(kind, id)) {
            Some(parent) => parents.push(parent.index),
            None if facts::INHERITING.contains(&kind.as_str()) => {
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
        let message = format!("{} `{}` {fault}", child.kind(), child.id());
        problems.push(Problem::error(message).at(parent_field(child)));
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

/// The child's mapping with its parents folded in from left to right, so that the first wins.
pub(crate) fn fold_parents(child: Prototype<'_>) -> Node {
    let (eras, kind) = (child.eras(), child.kind());
    let rule = |key| facts::field_inheritance(&kind, key);
    let own = child.written().clone();
    child.parents().fold(own, |own, parent| fold(&own, parent.inherited(), eras, &rule))
}

fn fold(
    child: &Node,
    parent: &Node,
    eras: &Eras,
    rule: &dyn Fn(&'static str) -> Inheritance,
) -> Node {
    let mut entries: Vec<Entry> =
        Vec::with_capacity(child.entries().len() + parent.entries().len());
    entries.extend_from_slice(child.entries());
    let own_keys = Positions::of(child.entries(), |entry| Some(entry.key));
    for inherited in parent.entries() {
        let own = own_keys.find(inherited.key).map(|n| &mut entries[n]);
        match (own, rule(inherited.key.as_str())) {
            (_, Inheritance::Never) | (Some(_), Inheritance::Fill) => {}
            (None, _) => entries.push(inherited.clone()),
            (Some(own), Inheritance::Push(levels)) => {
                own.value = push(&own.value, &inherited.value, eras, levels);
            }
            (Some(own), Inheritance::Components) => {
                own.value = fold_components(&own.value, &inherited.value, eras)
            }
        }
    }
    child.reshaped(Shape::Map(entries.into()))
}

fn push(child: &Node, parent: &Node, eras: &Eras, levels: usize) -> Node {
    match (child.shape(), parent.shape()) {
        (Shape::List(own), Shape::List(inherited)) => {
            // In a diamond the same entries arrive twice, and would double with each generation.
            let is_new = |item: &&Node| {
                own.iter().all(|known| known.span() != item.span() || !known.is_same(item))
            };
            child.reshaped(Shape::List(
                own.iter().chain(inherited.iter().filter(is_new)).cloned().collect(),
            ))
        }
        (Shape::Map(_), Shape::Map(_)) => fold(child, parent, eras, &|_| {
            if levels > 1 { Inheritance::Push(levels - 1) } else { Inheritance::Fill }
        }),
        _ => child.clone(),
    }
}

fn fold_components(child: &Node, parent: &Node, eras: &Eras) -> Node {
    let own_types = Positions::of(child.items(), Node::type_name);
    let mut components = Vec::with_capacity(child.items().len() + parent.items().len());
    components.extend_from_slice(child.items());
    for inherited in parent.items() {
        let Some(name) = inherited.type_name() else { continue };
        match own_types.find(name) {
            Some(n) => {
                let rule = |key| facts::component_inheritance(&name, key, eras);
                components[n] = fold(&components[n], inherited, eras, &rule);
            }
            None => components.push(inherited.clone()),
        }
    }
    child.reshaped(Shape::List(components.into()))
}

/// Where each name first is in a list. A long one is indexed, or folding would take quadratic time.
enum Positions<'l, T> {
    Short(&'l [T], fn(&T) -> Option<Name>),
    Long(NameMap<usize>),
}

impl<'l, T> Positions<'l, T> {
    fn of(list: &'l [T], name_of: fn(&T) -> Option<Name>) -> Self {
        if list.len() <= 32 {
            return Self::Short(list, name_of);
        }
        let last_to_first = list.iter().enumerate().rev();
        Self::Long(last_to_first.filter_map(|(n, item)| Some((name_of(item)?, n))).collect())
    }

    fn find(&self, name: Name) -> Option<usize> {
        match self {
            Self::Short(list, name_of) => list.iter().position(|item| name_of(item) == Some(name)),
            Self::Long(positions) => positions.get(&name).copied(),
        }
    }
}
