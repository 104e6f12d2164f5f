use hullwright_content::schema::{Class, Field, Inheritance, Site, Type};
use hullwright_content::{Node, Prototype};
use hullwright_core::Name;
use rayon::prelude::*;

use super::unknown_field::is_slip;
use super::{Kind, Reach};
use crate::Checker;
use crate::finding::{Fault, listed};

pub(super) const KIND: Kind = Kind {
    name: "missing-field",
    level: "error",
    summary: "A field that the C# or a system requires is absent.",
    explanation: "The fields of a prototype and of its components are looked for after inheritance, in each \
        prototype that is not abstract.",
    reach: Reach::Prototype,
    find,
};

/// What is wrong with a mapping. A field that is there under a wrong name has a finding of its own.
fn lack(mapping: &Node, class: &Class) -> Option<String> {
    let is_misspelt = |key: Name| {
        mapping.entries().iter().any(|it| class.get(it.key).is_none() && is_slip(&it.key, &key))
    };
    let required = class.fields.iter().filter(|field| field.is_required).map(|field| field.key);
    let absent = required.filter(|&key| mapping.entries().iter().all(|entry| entry.key != key));
    let absent: Vec<_> = absent.filter(|&key| !is_misspelt(key)).collect();
    (!absent.is_empty()).then(|| format!("`{}` needs {}", class.name, listed(absent)))
}

fn is_braced(checker: &Checker<'_>, mapping: &Node) -> bool {
    let at = checker.content.locate(mapping.span());
    let line = at.bytes().and_then(|bytes| at.file().text()[bytes.start..].lines().next());
    line.is_some_and(|line| line.split('#').next().is_some_and(|code| code.contains('{')))
}

/// Whether an heir adds to its parents' value. Without the engine's C#, nothing says so of an entity's components.
fn is_pushed(prototype: Prototype<'_>, field: &Field) -> bool {
    matches!(field.inheritance, Inheritance::Push(_))
        || prototype.kind() == "entity" && field.key == "components" && field.origin.is_none()
}

/// The fault of a mapping within a field, unless parents and heirs can add to it.
pub(crate) fn within<'c>(
    checker: &Checker<'c>,
    writer: Prototype<'c>,
    site: &Site<'c, 'c>,
    mapping: &Node,
    class: &Class,
) -> Option<Fault<'c>> {
    let is_registry = site.field.is_some_and(|field| *field.value.item() == Type::Components);
    let is_open = site.field.is_some_and(|field| is_pushed(writer, field))
        && (is_registry || site.entry.value.items().is_empty());
    // The game makes a class that is only a `!type:` without reading any fields.
    let is_bare_tag = mapping.entries().is_empty() && !is_braced(checker, mapping);
    let text = lack(mapping, class)
        .filter(|_| !is_open && !is_bare_tag && writer.writes(mapping.span()))?;
    let is_used = !checker.users(writer, mapping.span()).is_empty();
    is_used.then(|| Fault::error(writer, mapping.span(), text))
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let concrete = checker.scope.par_iter().filter(|prototype| !prototype.is_abstract());
    let outermost = concrete.flat_map_iter(|&prototype| {
        let (schema, fields) = (checker.schema_of(prototype), prototype.inherited());
        let own = schema.kind(prototype.kind()).map(|class| (fields, class));
        let lists = own.into_iter().flat_map(|(_, class)| &class.fields).filter(move |field| {
            *field.value.item() == Type::Components && is_pushed(prototype, field)
        });
        let components = lists.filter_map(|field| fields.get(&field.key)).flat_map(Node::items);
        let components = components.filter_map(|it| Some((it, schema.component(it.type_name()?)?)));
        own.into_iter().chain(components).filter_map(move |(mapping, class)| {
            Some(Fault::error(prototype, mapping.span(), lack(mapping, class)?))
        })
    });
    let inner = checker.survey.par_iter().flat_map_iter(|part| part.missing_fields.clone());
    outermost.chain(inner).collect()
}
