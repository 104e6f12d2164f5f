//! One item of a file's list: a prototype, a variant of one, or a patch.

use std::sync::OnceLock;

use hullwright_core::{Name, name};

use crate::patch::PatchTag;
use crate::{Node, Shape, Span, limits, variants};

pub(crate) struct Declaration {
    pub(crate) kind: Name,
    pub(crate) id: Name,
    /// The item as it is in the file, which all its variants share.
    item: Node,
    /// A variant's number and mapping. That is kept only once there is known to be room for it.
    variant: Option<Box<(usize, OnceLock<Node>)>>,
    /// How many values it has, with those that its aliases stand for.
    pub(crate) size: u64,
    /// Whether it says `abstract: true`.
    pub(crate) is_abstract: bool,
    /// `!Partial:n` or `!PartialOnly`, if it has one.
    pub(crate) patch_tag: Option<PatchTag>,
}

impl Declaration {
    /// Its mapping, with its variant chosen.
    pub(crate) fn node(&self) -> &Node {
        let Some((number, chosen)) = self.variant.as_deref() else { return &self.item };
        chosen.get_or_init(|| variants::choose(&self.item, *number))
    }

    /// As [`Declaration::node`], without keeping it.
    pub(crate) fn passing_node(&self) -> Node {
        self.variant.as_deref().map_or_else(|| self.item.clone(), |&(n, _)| self.item.variant(n))
    }

    pub(crate) fn span(&self) -> Span {
        self.item.span()
    }
}

/// Takes an error's message and place.
pub(crate) trait Report: FnMut(String, Span) {}

impl<F: FnMut(String, Span)> Report for F {}

/// Reads the items of one file.
pub(crate) struct Declarations {
    pub(crate) found: Vec<Declaration>,
    /// Looking for variants takes a walk over every value, so most files skip it.
    may_have_variants: bool,
    variant_values: u64,
}

impl Declarations {
    pub(crate) fn of_text(text: &str) -> Self {
        let may_have_variants = text.contains("CreateVariants");
        Self { found: Vec::new(), may_have_variants, variant_values: 0 }
    }

    pub(crate) fn read(&mut self, item: &Node, report: &mut impl Report) {
        match if self.may_have_variants { variants::count(item) } else { Ok(None) } {
            Ok(None) => self.found.extend(declare(item, report)),
            Ok(Some(count)) => {
                self.variant_values += count as u64 * size_of_one_variant(item);
                if self.variant_values > limits::VARIANT_EXPANSION {
                    let limit = limits::VARIANT_EXPANSION;
                    let text = format!("variants stand for over {limit} values, the limit");
                    return report(text, item.span());
                }
                let each = (0..count).filter_map(|n| {
                    let chosen = declare(&variants::choose(item, n), report)?;
                    Some(Declaration {
                        item: item.clone(),
                        variant: Some(Box::new((n, OnceLock::new()))),
                        ..chosen
                    })
                });
                self.found.extend(each);
            }
            Err(error) => report(error.to_string(), error.span()),
        }
    }
}

fn size(node: &Node) -> u64 {
    1 + match node.shape() {
        Shape::List(items) => items.iter().map(size).sum(),
        Shape::Map(entries) => entries.iter().map(|entry| size(&entry.value)).sum(),
        Shape::Null | Shape::Text(_) => 0,
    }
}

fn size_of_one_variant(node: &Node) -> u64 {
    1 + node.children().filter(|_| node.variants().is_none()).map(size_of_one_variant).sum::<u64>()
}

fn declare(node: &Node, report: &mut impl Report) -> Option<Declaration> {
    let Some(kind) = node.type_name() else {
        report("a prototype needs a `type`".into(), node.span());
        return None;
    };
    // Some kinds of 2021 are named by another field.
    let id = node.get_named(name!("id")).or_else(|| {
        let other = ["alertType", "actionType", "name"].iter().find_map(|key| node.get(key));
        other.filter(|_| matches!(&*kind, "tile" | "alert" | "action" | "itemAction"))
    });
    let id = match id.map(|id| (id, id.tag(), id.text())) {
        Some((_, None, Some(id))) => id,
        Some((id, Some(tag), _)) => {
            report(format!("an id cannot be made by `!type:{tag}`"), id.span());
            return None;
        }
        _ => {
            report(format!("this {kind} needs an `id`"), node.span());
            return None;
        }
    };
    let is_abstract = node.get_named(name!("abstract")).is_some()
        && node.field("abstract").unwrap_or_else(|error| {
            report(format!("{kind} `{id}`: {error}"), error.span);
            false
        });
    is_within_limits(kind, id, node, report).then_some(())?;
    if kind == name!("entity") {
        check_components(id, node, report);
    }
    let patch_tag = (node.get_named(name!("type"))?.patch_tag().or(node.item_tag()))
        .filter(|tag| matches!(tag, PatchTag::Partial(_) | PatchTag::PartialOnly));
    let (item, size) = (node.clone(), size(node));
    Some(Declaration { kind, id, item, variant: None, size, is_abstract, patch_tag })
}

pub(crate) fn is_within_limits(
    kind: Name,
    id: Name,
    node: &Node,
    report: &mut impl Report,
) -> bool {
    let components = (name!("components"), "components", limits::COMPONENTS);
    let bounded = [(name!("parent"), "parents", limits::PARENTS)].into_iter();
    for (key, noun, limit) in bounded.chain((kind == name!("entity")).then_some(components)) {
        if let Some(list) = node.get_named(key).filter(|list| list.items().len() > limit) {
            report(format!("{kind} `{id}` has over {limit} {noun}, the limit"), list.span());
            return false;
        }
    }
    true
}

fn check_components(id: Name, entity: &Node, report: &mut impl Report) {
    let Some(list) = entity.get_named(name!("components")) else { return };
    if list.text().is_some() || !list.entries().is_empty() {
        let text = format!("the components of `{id}` must be a list, each starting `- type:`");
        report(text, list.span());
    }
    let mut seen = Vec::with_capacity(list.items().len());
    for component in list.items() {
        // A patch may remove a component and then write it afresh.
        let type_tag = component.get_named(name!("type")).and_then(|name| name.patch_tag());
        match component.type_name() {
            _ if component.item_tag().or(type_tag).is_some() => {}
            None => report(format!("a component of `{id}` needs a `type`"), component.span()),
            Some(name) if seen.contains(&name) => {
                report(format!("entity `{id}` has the component `{name}` twice"), component.span());
            }
            Some(name) => seen.push(name),
        }
    }
}
