//! Inheritance: finding each prototype's parents, and folding their fields into its own.

use hullwright_core::{Name, NameMap, name};
use rayon::prelude::*;

use crate::budget::Budget;
use crate::eras::facts;
use crate::schema::{Class, Inheritance, Schema, Type};
use crate::{Code, Content, Entry, Location, Node, Problem, Prototype, Shape, limits};

/// The parents of every prototype, without those that are missing, would close a cycle or
/// would give it more than the budget has left.
pub(crate) fn link_parents(
    content: &Content,
    budget: &mut Budget,
    problems: &mut Vec<Problem>,
) -> Vec<Vec<usize>> {
    let all = 0..content.index.records.len();
    let each = all.into_par_iter().with_min_len(512).map(|i| named_parents(content.at(i)));
    let (mut parents, missing): (Vec<_>, Vec<_>) = each.unzip();
    for (child, missing) in missing.into_iter().enumerate() {
        missing.into_iter().for_each(|node| report_missing(content.at(child), node, problems));
    }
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
    let mut waiting = Vec::new();
    // A walk takes fewer steps than the size that it finds, so the budget bounds these too.
    let mut size_with_ancestors = |root: usize| {
        *sizes[root].get_or_insert_with(|| {
            let mut size = 0;
            waiting.push(root);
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

/// The parents that exist, and the names of those that should.
fn named_parents(child: Prototype<'_>) -> (Vec<usize>, Vec<&Node>) {
    let (content, kind) = (child.content, child.kind());
    let written = child.written().get_named(name!("parent"));
    let Some(written) = written else { return Default::default() };
    let known = child.code().and_then(|code| code.for_loader.kind(kind));
    // `None` if it is not known whether the kind inherits.
    let inherits = match known.map(|class| (class.get(name!("parent")), class.is_complete)) {
        Some((Some(parent), _)) => Some(parent.value == Type::Parent(kind)),
        Some((None, true)) => Some(false),
        _ if facts::NOT_INHERITING.contains(&kind.as_str()) => Some(false),
        _ => facts::INHERITING.contains(&kind.as_str()).then_some(true),
    };
    if inherits == Some(false) {
        return Default::default();
    }
    let names = if written.is_null() { &[] } else { written.values() };
    let (mut parents, mut missing) = (Vec::with_capacity(names.len()), Vec::new());
    for node in names {
        match node.text().and_then(|id| content.get(kind, id)) {
            Some(parent) => parents.push(parent.index),
            None => missing.extend(inherits.map(|_| node)),
        }
    }
    (parents, missing)
}

fn report_missing(child: Prototype<'_>, parent: &Node, problems: &mut Vec<Problem>) {
    let (content, kind) = (child.content, child.kind());
    let message = format!("the parent `{parent}` of {kind} `{}` does not exist", child.id());
    let mut problem = Problem::error(message).at(content.locate(parent.span()));
    // Searching every id for each of thousands of orphans would take minutes.
    if problems.len() < 100 {
        let others = content.of_kind(kind).map(Prototype::id).filter(|&id| id != child.id());
        problem = problem.suggesting(&parent.to_string(), others);
    }
    problems.push(problem);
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
    let folder = Folder { code: child.code(), usual: facts::inheritance(child.eras()) };
    let own = folder.code.and_then(|code| code.for_loader.kind(child.kind()));
    let class = own.or(folder.usual.kind(child.kind()));
    let rule = |key| match key == name!("abstract") || key == name!("parent") {
        true => (Inheritance::Never, &Type::Any),
        false => rule_in(class, key),
    };
    let written = child.written().clone();
    child.parents().fold(written, |own, parent| folder.fold(&own, parent.inherited(), &rule))
}

fn rule_in(class: Option<&Class>, key: Name) -> (Inheritance, &Type) {
    let field = class.and_then(|class| class.get(key));
    field.map_or((Inheritance::Fill, &Type::Any), |field| (field.inheritance, &field.value))
}

struct Folder<'s> {
    code: Option<&'s Code>,
    usual: &'s Schema,
}

impl<'s> Folder<'s> {
    fn fold(
        &self,
        child: &Node,
        parent: &Node,
        rule: &dyn Fn(Name) -> (Inheritance, &'s Type),
    ) -> Node {
        let mut entries: Vec<Entry> =
            Vec::with_capacity(child.entries().len() + parent.entries().len());
        entries.extend_from_slice(child.entries());
        let own_keys = Positions::of(child.entries(), |entry| Some(entry.key));
        for inherited in parent.entries() {
            let own = own_keys.find(inherited.key).map(|n| &mut entries[n]);
            match (own, rule(inherited.key)) {
                (_, (Inheritance::Never, _)) | (Some(_), (Inheritance::Fill, _)) => {}
                (None, _) => entries.push(inherited.clone()),
                (Some(own), (Inheritance::Push(levels), holds)) => {
                    own.value = self.push(&own.value, &inherited.value, holds, levels);
                }
            }
        }
        child.reshaped(Shape::Map(entries.into()))
    }

    fn push(&self, child: &Node, parent: &Node, holds: &'s Type, levels: u8) -> Node {
        match (holds, child.shape(), parent.shape()) {
            (Type::Nullable(inner), ..) => self.push(child, parent, inner, levels),
            (Type::Components, ..) => self.components(child, parent),
            (_, Shape::List(own), Shape::List(inherited)) => {
                // In a diamond the same entries arrive twice, and would double with each generation.
                let is_new = |item: &&Node| {
                    own.iter().all(|known| known.span() != item.span() || !known.is_same(item))
                };
                child.reshaped(Shape::List(
                    own.iter().chain(inherited.iter().filter(is_new)).cloned().collect(),
                ))
            }
            (_, Shape::Map(_), Shape::Map(_)) if levels > 1 => {
                self.fold(child, parent, &|_| (Inheritance::Push(levels - 1), &Type::Any))
            }
            (_, Shape::Map(_), Shape::Map(_)) => {
                let class = match (holds, self.code) {
                    (&Type::Class(key), Some(code)) => code.for_loader.class(key),
                    _ => None,
                };
                self.fold(child, parent, &|key| rule_in(class, key))
            }
            _ => child.clone(),
        }
    }

    fn components(&self, child: &Node, parent: &Node) -> Node {
        let own_types = Positions::of(child.items(), Node::type_name);
        let mut components = Vec::with_capacity(child.items().len() + parent.items().len());
        components.extend_from_slice(child.items());
        for inherited in parent.items() {
            let Some(name) = inherited.type_name() else { continue };
            match own_types.find(name) {
                Some(n) => {
                    let class = self.component(name);
                    components[n] = self.fold(&components[n], inherited, &|it| rule_in(class, it));
                }
                None => components.push(inherited.clone()),
            }
        }
        child.reshaped(Shape::List(components.into()))
    }

    /// `None` if all its fields inherit in the plain way.
    fn component(&self, name: Name) -> Option<&'s Class> {
        let Some(code) = self.code else { return self.usual.component(name) };
        // The engine's source may be missing, or a file broken.
        let usual = || self.usual.component(name).filter(|_| !code.has_component(name));
        code.for_loader.component(name).or_else(usual)
    }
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
