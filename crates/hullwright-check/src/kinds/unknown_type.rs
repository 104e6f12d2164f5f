use std::cell::LazyCell;

use hullwright_content::schema::{Class, Type};
use hullwright_content::{Code, Node, Prototype, Side};
use hullwright_core::Name;
use rayon::prelude::*;

use super::unknown_field::is_slip;
use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::survey::Value;

pub(super) const KIND: Kind = Kind {
    name: "unknown-type",
    level: "error, or warning where the game is told to pass over it",
    summary: "The C# has no such kind of prototype, component or `!type:` class.",
    explanation: "The client and the server must each know a kind or a component, or have it on their list of \
        those to ignore. A class must be an heir of what its field holds, and not abstract. The \
        end of its name will do, as it does for the game. Variants and partial prototypes need an engine \
        that has them. This needs the C# of the game and of its engine.",
    reach: Reach::Prototype,
    find,
};

/// What .NET and the engine call the types that are no classes.
#[rustfmt::skip]
const PRIMITIVES: [&str; 10] = [
    "Bool", "Boolean", "Byte", "Int", "Int32", "Int64", "Float", "Single", "Double", "String",
];

/// The C# that says what a prototype may hold, if all of it is there.
pub(super) fn whole_code<'c>(prototype: Prototype<'c>) -> Option<&'c Code> {
    prototype.code().filter(|code| code.has_engine())
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let kinds = checker
        .scope
        .par_iter()
        .filter_map(|&writer| registered(checker, writer, writer.written().get("type")?, false));
    let inner = checker.values(|part| &part.typed).flat_map_iter(|value| match value.expected {
        Type::Components => {
            let names = value.node.items().iter().filter_map(|item| item.get("type"));
            names.filter_map(|name| registered(checker, value.writer, name, true)).collect()
        }
        _ if value.node.tag().is_some() => Vec::from_iter(tagged(checker, value)),
        _ => Vec::from_iter(component_name(checker, value)),
    });
    kinds.chain(inner).chain(too_new(checker)).collect()
}

/// Variants and patches that were copied from a fork with a later engine.
fn too_new<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let Some(code) = checker.content.code().filter(|code| code.has_engine()) else {
        return Vec::new();
    };
    let lacks = |word: &str| !code.files().par_iter().any(|it| it.source.text().contains(word));
    let no_variants = LazyCell::new(|| lacks("CreateVariants"));
    let no_patches = LazyCell::new(|| lacks("PartialPrototypes") && lacks("PartialOnly"));
    let is_own = |span| checker.content.locate(span).file().pack() == Some(code.pack());
    let fault = |&writer: &Prototype<'c>| {
        let is_variant = writer.written().get("id").is_some_and(Node::is_variant);
        let (span, what) = match (is_variant, writer.declarations().nth(1)) {
            (true, _) if *no_variants => (writer.written().span(), "`!type:CreateVariants`"),
            (_, Some(patch)) if *no_patches => (patch.span(), "partial prototypes"),
            _ => return None,
        };
        let text = format!("this version of the engine has no {what}");
        is_own(span).then(|| Fault::error(writer, span, text))
    };
    checker.scope.iter().filter_map(fault).collect()
}

fn names(classes: Vec<&Class>) -> impl Iterator<Item = Name> {
    classes.into_iter().filter(|class| class.is_from_code()).map(|class| class.name)
}

/// The fault of the name of a kind or a component.
fn registered<'c>(
    checker: &Checker<'c>,
    writer: Prototype<'c>,
    written: &Node,
    is_component: bool,
) -> Option<Fault<'c>> {
    let (code, name, schema) = (whole_code(writer)?, written.text()?, checker.schema_of(writer));
    let known = if is_component { schema.component(name) } else { schema.kind(name) };
    let noun = if is_component { "component" } else { "kind of prototype" };
    let sides = known.into_iter().flat_map(|class| &class.origins).map(|origin| origin.side());
    let has = |side| sides.clone().any(|own| own == side || own == Side::Shared);
    let (on_client, on_server) = (has(Side::Client), has(Side::Server));
    // A pack above the checkout may be for Hullwright itself.
    let is_ours = known.is_some_and(|class| !class.is_from_code())
        && checker.content.locate(written.span()).file().pack() != Some(code.pack());
    if on_client && on_server || is_ours {
        return None;
    }
    let ignores = |side| code.ignores(side, name, is_component);
    let fault = |text: String| Fault::error(writer, written.span(), text);
    if on_client || on_server {
        let (side, lacking, other) = if on_client {
            (Side::Server, "server", "client")
        } else {
            (Side::Client, "client", "server")
        };
        (ignores(side) == Some(false) && !code.may_hide(&name)).then_some(())?;
        let text = format!(
            "only the {other} has the {noun} `{name}`, and the {lacking} is not told to ignore it"
        );
        return Some(fault(text));
    }
    (!code.may_hide(&name)).then_some(())?;
    let is_ignored =
        [Side::Client, Side::Server].into_iter().all(|side| ignores(side) == Some(true));
    let is_used = !checker.users(writer, written.span()).is_empty() || !is_component;
    let fault = fault(format!("the C# has no {noun} `{name}`")).error_if(is_used && !is_ignored);
    Some(match is_component {
        true if code.declares(Name::new(&format!("{name}Component"))) => {
            fault.help(format!("the class `{name}Component` is not registered under that name"))
        }
        true => fault.suggesting(&name, names(schema.components())),
        false => fault.suggesting(&name, names(schema.kinds())),
    })
}

fn component_name<'c>(checker: &Checker<'c>, value: &Value<'c>) -> Option<Fault<'c>> {
    let (name, schema) = (value.node.text()?, checker.schema_of(value.writer));
    let is_fault = schema.component(name).is_none() && !whole_code(value.writer)?.may_hide(&name);
    let text =
        format!("`{}` names the component `{name}`, which the C# lacks", value.site.entry.key);
    is_fault.then(|| {
        Fault::warning(value.writer, value.node.span(), text)
            .suggesting(&name, names(schema.components()))
    })
}

fn tagged<'c>(checker: &Checker<'c>, value: &Value<'c>) -> Option<Fault<'c>> {
    let Value { writer, node, site, .. } = value;
    let (code, tag, schema) = (whole_code(*writer)?, node.tag()?, checker.schema_of(*writer));
    let fault = |text: String| {
        Fault::error(*writer, node.span(), text)
            .error_if(!checker.users(*writer, node.span()).is_empty())
    };
    if tag.is_empty() {
        return Some(
            fault("this `!type:` names no class".into()).help("remove the space after it"),
        );
    }
    let last = Name::new(tag.rsplit(['.', '+']).next()?);
    let mut namesakes = schema.named(tag).filter(|class| class.is_from_code());
    let expected = match *value.expected.item() {
        Type::Class(key) => schema.class(key).filter(|class| class.is_from_code()),
        _ => None,
    };
    let Some(expected) = expected else {
        // Any type of .NET may stand here, so only a near miss is sure to be none.
        (namesakes.next().is_none() && !code.declares(last) && !PRIMITIVES.contains(&&*tag))
            .then_some(())?;
        let known = schema.names().chain(PRIMITIVES.map(Name::new));
        let meant = known.filter(|known| is_slip(&tag, known)).min()?;
        return Some(fault(format!("the C# has no class `{tag}`")).meaning(&tag, &meant));
    };
    (schema.class_of(node, expected).is_none() && !code.may_hide(&last)).then_some(())?;
    let text = match namesakes.next() {
        Some(class) if !class.is_complete => return None,
        Some(class) if class.is_a(expected) => format!("the class `{tag}` is abstract"),
        Some(_) => {
            format!("`{}` holds a `{}`, and `{tag}` is not one", site.entry.key, expected.name)
        }
        None if code.declares(last) => return None,
        None => format!("the C# has no class `{tag}`"),
    };
    Some(fault(text).suggesting(&tag, names(schema.heirs(expected))))
}
