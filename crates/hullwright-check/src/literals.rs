//! The strings in a game's C# that plainly name a message, a prototype or a file.

use std::ops::Range;

use hullwright_content::schema::Schema;
use hullwright_content::{Code, CodeFile, Location};
use hullwright_core::{Name, NameMap};
use rayon::prelude::*;

/// How far before a string its meaning is looked for.
const CONTEXT: usize = 240;

/// What a string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// A message.
    Message,
    /// A message, in a call that gives it its variables.
    Formatted,
    /// A prototype of this kind.
    Id(Name),
    /// A file or an RSI.
    Path,
}

/// A string in C#.
#[derive(Clone, Debug)]
pub struct Literal<'c> {
    /// Its file.
    pub file: &'c CodeFile,
    /// What is between its quotes.
    pub bytes: Range<usize>,
    /// What it names.
    pub names: Named,
}

impl<'c> Literal<'c> {
    /// All in the game's own code, by file.
    pub fn all(code: &'c Code, schema: &Schema) -> Vec<Self> {
        let classes = schema.kinds().into_iter().flat_map(|kind| {
            kind.origins.iter().map(|origin| (Name::new(origin.name()), kind.name))
        });
        let kinds: NameMap<_> =
            classes.chain([("EntityPrototype".into(), "entity".into())]).collect();
        let files = code.files().par_iter().filter(|file| !file.is_engines());
        files.flat_map_iter(|file| of_file(file, &kinds)).collect()
    }

    /// The string.
    pub fn text(&self) -> &'c str {
        &self.file.source.text()[self.bytes.clone()]
    }

    /// Where it is.
    pub fn location(&self) -> Location {
        Location::of_bytes(&self.file.source, self.bytes.clone())
    }

    /// The variables that its call gives. `None` unless all are written out there.
    pub(crate) fn variables(&self) -> Option<Vec<&'c str>> {
        let all = hullwright_csharp::arguments(self.file.source.text(), self.bytes.end + 1)?;
        let name = |pair: &&'c str| {
            let (name, rest) =
                pair.strip_prefix('(')?.trim_start().strip_prefix('"')?.split_once('"')?;
            rest.trim_start().starts_with(',').then_some(name)
        };
        all[1..].iter().map(name).collect()
    }
}

fn of_file<'c>(file: &'c CodeFile, kinds: &NameMap<Name>) -> Vec<Literal<'c>> {
    let (text, mut found) = (file.source.text(), Vec::new());
    // The end of the last item of a list whose type is known, and what its items name.
    let mut list: Option<(usize, Named)> = None;
    for bytes in file.strings() {
        let (own, after) = (&text[bytes.clone()], text[bytes.end + 1..].trim_start());
        // A string that is joined to another is no name by itself.
        if own.is_empty()
            || own.contains([' ', '\\', '{'])
            || !after.starts_with([',', ')', ';', '}', ']'])
        {
            continue;
        }
        let before = text
            [text.floor_char_boundary(bytes.start.saturating_sub(CONTEXT))..bytes.start - 1]
            .trim_end();
        let follows = list.filter(|&(end, _)| text[end..bytes.start - 1].trim() == ",");
        let in_list = follows.map(|(_, names)| names).or_else(|| first_item(before, kinds));
        list = in_list.map(|names| (bytes.end + 1, names));
        let is_file = [".ogg", ".png", ".rsi"].iter().any(|ending| own.ends_with(ending));
        let names = match own.starts_with("/Audio/") || own.starts_with("/Textures/") {
            true => (is_file && !before.ends_with('+')).then_some(Named::Path),
            false => {
                in_list.or_else(|| call(before, kinds)).or_else(|| initial_value(before, kinds))
            }
        };
        found.extend(names.map(|names| Literal { file, bytes: bytes.clone(), names }));
    }
    found
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Some text without its last word, and that word.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    text.split_at(text.trim_end_matches(is_in_word).len())
}

/// The word before a type argument, with what is before it, and that argument.
fn generic(text: &str) -> Option<(&str, &str)> {
    let (rest, argument) = text.trim_end().strip_suffix('>')?.rsplit_once('<')?;
    Some((rest, argument.rsplit('.').next()?))
}

fn id_of(class: &str, kinds: &NameMap<Name>) -> Option<Named> {
    kinds.get(&Name::known(class)?).copied().map(Named::Id)
}

/// What a value of the type at the end of some text names.
fn of_type(text: &str, kinds: &NameMap<Name>) -> Option<Named> {
    let text = text.trim_end().trim_end_matches('?');
    let (outer, argument) = generic(text).unwrap_or((text, ""));
    match last_word(outer).1 {
        "LocId" => Some(Named::Message),
        "EntProtoId" => Some(Named::Id("entity".into())),
        "ProtoId" => id_of(argument, kinds),
        "SoundCollectionSpecifier" => Some(Named::Id("soundCollection".into())),
        _ => None,
    }
}

/// The first argument of a call.
fn call(before: &str, kinds: &NameMap<Name>) -> Option<Named> {
    let callee = before.strip_suffix('(')?;
    let (callee, argument) = generic(callee).unwrap_or((callee, ""));
    let (receiver, method) = last_word(callee);
    let receiver = last_word(receiver.trim_end_matches('.')).1;
    match method {
        "GetString" if receiver.to_lowercase().contains("loc") && !receiver.contains("lock") => {
            Some(Named::Formatted)
        }
        "Index" => id_of(argument, kinds),
        "Spawn" | "SpawnEntity" | "SpawnAtPosition" | "SpawnAttachedTo" | "SpawnNextToOrDrop" => {
            Some(Named::Id("entity".into()))
        }
        "new" => initial_value(callee.trim_end().strip_suffix("new")?.trim_end(), kinds),
        _ if receiver == "new" => of_type(before.strip_suffix('(')?, kinds),
        _ => None,
    }
}

/// The text up to the type of the field or property that is given a value at its end.
fn declared(before: &str) -> Option<&str> {
    let head = before.trim_end().strip_suffix('=')?.trim_end();
    let head = if head.ends_with('}') { head.rsplit_once('{')?.0 } else { head };
    Some(last_word(head)).filter(|(_, name)| !name.is_empty()).map(|(typed, _)| typed)
}

fn initial_value(before: &str, kinds: &NameMap<Name>) -> Option<Named> {
    let typed = declared(before)?;
    of_type(typed, kinds).or_else(|| {
        let (_, checked) =
            typed.rsplit([';', '{', '}']).next()?.split_once("[ValidatePrototypeId<")?;
        id_of(checked.split('>').next()?, kinds)
    })
}

/// The first item in the initial value of a list.
fn first_item(before: &str, kinds: &NameMap<Name>) -> Option<Named> {
    let opening = before.strip_suffix(['[', '{'])?.trim_end();
    let value = ["new()", "new[]"].iter().find_map(|new| opening.strip_suffix(new));
    let typed = declared(value.unwrap_or(opening))?.trim_end();
    let items = typed.strip_suffix("[]").or_else(|| {
        let line = typed.rsplit(['\n', ']']).next()?;
        typed.strip_suffix('>').filter(|_| !line.contains(','))
    });
    of_type(items?, kinds)
}
