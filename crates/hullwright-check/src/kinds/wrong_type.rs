use hullwright_content::schema::{Class, Schema, Type};
use hullwright_content::{Node, Shape};
use hullwright_core::{Angle, Name, Seconds};
use hullwright_sprite::Colour;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::{Fault, listed};
use crate::survey::Value;

pub(super) const KIND: Kind = Kind {
    name: "wrong-type",
    level: "error",
    summary: "A value is not of the type that the C# or a system declares for its field.",
    explanation: "A number is not one, an enum has no such value, a list stands where one value belongs, or \
        a field that cannot be null is empty.",
    reach: Reach::Prototype,
    find: |checker| checker.survey.iter().flat_map(|part| part.wrong_types.clone()).collect(),
};

/// The fault of one value.
pub(crate) fn of<'c>(checker: &Checker<'c>, value: &Value<'c>) -> Option<Fault<'c>> {
    let Value { writer, site, node, expected } = value;
    let schema = checker.schema_of(*writer);
    let fault = |text: String| {
        let fault = Fault::error(*writer, node.span(), format!("`{}`: {text}", site.entry.key));
        // The game reads an abstract prototype only through its heirs.
        fault.error_if(!checker.users(*writer, node.span()).is_empty())
    };
    match (expected, node.text()) {
        (Type::Enum(key) | Type::Flags(key), Some(text)) => {
            let known = schema.class(*key).filter(|known| known.is_complete)?;
            let is_any_case = matches!(expected, Type::Enum(_));
            let stray =
                text.split(',').map(str::trim).find(|word| !has(known, word, is_any_case))?;
            Some(no_such_value(fault, known, stray))
        }
        // An engine with `TimeSpanExt` refuses a comma. Older ones read `2,5` as 25.
        (Type::Time, Some(text))
            if text.contains(',') && writer.code()?.declares("TimeSpanExt".into()) =>
        {
            Some(fault(node.expected("a time with no comma, such as 2.5").to_string()))
        }
        (Type::EnumReference, Some(text)) if text.starts_with("enum.") => {
            let code = writer.code().filter(|code| code.has_engine())?;
            let (path, member) = text.strip_prefix("enum.")?.rsplit_once('.')?;
            let name = path.rsplit(['.', '+']).next()?;
            let enums = Vec::from_iter(schema.named(name.into()).filter(|class| class.is_enum));
            match enums.first() {
                _ if enums.iter().any(|known| !known.is_complete || has(known, member, false)) => {
                    None
                }
                Some(known) => Some(no_such_value(fault, known, member)),
                None if code.may_hide(name) => None,
                None => {
                    let is_enum = |&name: &Name| schema.named(name).any(|class| class.is_enum);
                    let fault = fault(format!("there is no enum `{name}`"));
                    Some(fault.suggesting(name, schema.names().filter(is_enum)))
                }
            }
        }
        _ => {
            let is_strict = site.class.is_from_code();
            let wanted =
                wanted(schema, node, expected).filter(|_| is_strict || node.text().is_some())?;
            let fault = fault(node.expected(wanted).to_string());
            // The game reads a list with nothing in it as null, and fails only if it comes to use it.
            let is_null_list = matches!(expected, Type::List(_) | Type::Map(_))
                && matches!(node.shape(), Shape::Null);
            Some(if is_null_list { fault.error_if(false) } else { fault })
        }
    }
}

fn has(known: &Class, word: &str, is_any_case: bool) -> bool {
    word.parse::<i64>().is_ok()
        || known
            .fields
            .iter()
            .any(|it| it.key == word || is_any_case && it.key.eq_ignore_ascii_case(word))
}

fn no_such_value<'c>(fault: impl Fn(String) -> Fault<'c>, known: &Class, typed: &str) -> Fault<'c> {
    let values = || known.fields.iter().map(|field| field.key);
    let fault = fault(format!("the enum `{}` has no value `{typed}`", known.name));
    fault.help(format!("it has {}", listed(values()))).suggesting(typed, values())
}

/// As .NET reads one, which allows commas between thousands.
fn is_number(text: &str) -> bool {
    let text = text.trim();
    text.parse::<f64>().is_ok()
        || text == "MaxValue"
        || !text.starts_with(',') && text.replace(',', "").parse::<f64>().is_ok()
}

/// What should have been written, unless it was.
fn wanted(schema: &Schema, node: &Node, expected: &Type) -> Option<String> {
    let text = node.text();
    let passes = |test: &dyn Fn(&str) -> bool| text.is_some_and(|text| test(text.trim()));
    let (is_list, is_map) =
        (matches!(node.shape(), Shape::List(_)), matches!(node.shape(), Shape::Map(_)));
    let (is_right, wanted) = match *expected {
        // A `!type:` may name a class that is read in another way.
        _ if node.tag().is_some() => return None,
        Type::Bool => (node.read::<bool>().is_ok(), "`true` or `false`"),
        Type::Whole => (passes(&|it| it.parse::<i128>().is_ok()), "a whole number"),
        Type::Within(low, high) => match text.and_then(|text| text.trim().parse::<i128>().ok()) {
            Some(number) if (low.into()..=high.into()).contains(&number) => return None,
            Some(_) => return Some(format!("a whole number from {low} to {high}")),
            None => (false, "a whole number"),
        },
        Type::Number => (passes(&is_number), "a number such as 2.5"),
        Type::Time => {
            (passes(&is_number) || node.read::<Seconds>().is_ok(), "a time such as 2.5, 30s or 1m")
        }
        Type::Angle => {
            (passes(&is_number) || node.read::<Angle>().is_ok(), "an angle such as 90 or 1.57rad")
        }
        Type::Numbers(count) => {
            let is_it = |it: &str| {
                it.split([',', 'x']).count() == usize::from(count)
                    && it.split([',', 'x']).all(is_number)
            };
            return (!passes(&is_it)).then(|| format!("{count} numbers with commas between them"));
        }
        Type::Colour => (node.read::<Colour>().is_ok(), "a colour such as `red` or \"#ff0000\""),
        Type::EnumReference => {
            (passes(&|it| it.starts_with("enum.")), "a value such as `enum.Type.Value`")
        }
        Type::Id(_) | Type::EntityWith(_) => (text.is_some(), "an id"),
        Type::Text
        | Type::Message
        | Type::Wording
        | Type::Node
        | Type::State
        | Type::ComponentName => (text.is_some(), "a word or some text"),
        Type::Path | Type::Rsi | Type::Texture => (text.is_some(), "a path"),
        Type::Image => {
            let has = |key| node.get(key).is_some();
            (
                text.is_some() || has("entity") || has("sprite") && has("state"),
                "a path, or `sprite` and `state`",
            )
        }
        Type::Enum(_) | Type::Flags(_) => (is_list, "a value of an enum"),
        Type::List(_) | Type::Components => (is_list, "a list, with `- ` before each item"),
        Type::Map(_) => (is_map, "`key: value` pairs"),
        Type::Pair(_) => (node.items().len() == 2 || node.entries().len() == 1, "a pair"),
        Type::Class(key) => match schema.class(key).filter(|class| class.is_from_code())? {
            class if is_map && !class.has_serializer && schema.class_of(node, class).is_none() => {
                return Some(format!("the `!type:` of a class that is a `{}`", class.name));
            }
            _ => (is_map || text.is_some_and(|text| text.is_empty()), "`key: value` pairs"),
        },
        _ => return None,
    };
    (!is_right).then(|| wanted.into())
}
