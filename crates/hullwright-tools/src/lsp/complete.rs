//! Completion. A stand-in is put where the cursor is, and the parser says what belongs there.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gen_lsp_types::{
    CompletionItem, CompletionList, CompletionParams, CompletionResponse, TextEdit,
};
use hullwright::Name;
use hullwright::content::Content;
use hullwright::content::schema::{Class, Type};
use hullwright::world::prelude::*;
use rayon::prelude::*;

use super::mentions::{self, Focus, Mention, Sort};
use super::position;
use super::workspace::Workspace;

const STAND_IN: &str = "TheWordAtTheCursor";
/// What a line that is being typed may still lack.
const ENDINGS: [&str; 6] = ["", ": ", "]", "}", "}]", "\""];
/// With more, the editor is told to ask again as the word grows.
const MOST_ITEMS: usize = 200;

pub(super) fn complete(
    workspace: &Workspace,
    params: &CompletionParams,
) -> Option<CompletionResponse> {
    let cursor = &params.text_document_position_params;
    let text = workspace.text(&cursor.text_document.uri)?;
    let offset = position::offset(text, cursor.position);
    let is_in_word = |c: char| !(c.is_whitespace() || "[]{},:\"'#".contains(c));
    let (start, rest) = (
        text[..offset].trim_end_matches(is_in_word).len(),
        text[offset..].trim_start_matches(is_in_word),
    );
    if let Some(list) = enum_reference(workspace, text, start..offset) {
        return Some(list);
    }
    let is_tag = text[..start].ends_with("!type:");
    if text[..start].ends_with(':') && !is_tag {
        return None;
    }
    let names = ENDINGS.iter().find_map(|ending| {
        let focus = Focus::new(&format!("{}{STAND_IN}{ending}{rest}", &text[..start]), start)?;
        let mention = focus.mention(workspace).filter(|mention| mention.name == STAND_IN)?;
        Some(candidates(workspace, &focus, &mention))
    })?;
    Some(list(names, text, start..offset))
}

/// The enums after `enum.`, and the values of one after its name.
fn enum_reference(
    workspace: &Workspace,
    text: &str,
    word: Range<usize>,
) -> Option<CompletionResponse> {
    let (schema, typed) = (workspace.schema(), text[word.clone()].strip_prefix("enum.")?);
    workspace.content().code()?;
    let enums = |name| schema.named(name).filter(|class| class.is_enum);
    let (start, names): (_, Vec<_>) = match typed.rsplit_once('.') {
        Some((name, value)) => {
            (value, enums(name.into()).flat_map(|it| &it.fields).map(|it| it.key).collect())
        }
        None => (typed, schema.names().filter(|&name| enums(name).next().is_some()).collect()),
    };
    Some(list(names.iter().map(Name::to_string).collect(), text, word.end - start.len()..word.end))
}

/// Those of some names that have the word which is being typed.
fn list(mut names: Vec<String>, text: &str, word: Range<usize>) -> CompletionResponse {
    let typed = text[word.clone()].to_lowercase();
    names.retain(|name| name.to_lowercase().contains(&typed) && name != STAND_IN);
    names.sort_by_cached_key(|name| (!name.to_lowercase().starts_with(&typed), name.clone()));
    names.dedup();
    let range = position::range(text, word);
    let is_incomplete = names.len() > MOST_ITEMS;
    let item = |name: String| CompletionItem {
        label: name.clone(),
        text_edit: Some(TextEdit { range, new_text: name }.into()),
        ..Default::default()
    };
    let items = names.into_iter().take(MOST_ITEMS).map(item).collect();
    CompletionList { is_incomplete, items, ..Default::default() }.into()
}

/// The keys of a class, or of all that a serializer picks from, but for those that a mapping has.
fn keys(workspace: &Workspace, class: &Class, is_set: impl Fn(Name) -> bool) -> Vec<Name> {
    let choices = class.choices.iter().filter_map(|&key| workspace.schema().class(key));
    let fields = choices.chain([class]).flat_map(|class| &class.fields);
    fields.map(|field| field.key).filter(|&key| !is_set(key)).collect()
}

fn candidates(workspace: &Workspace, focus: &Focus, at: &Mention<'_>) -> Vec<String> {
    let (content, schema) = (workspace.content(), workspace.schema());
    let class = |expected: &Type| match *expected.item() {
        Type::Class(key) | Type::Enum(key) | Type::Flags(key) => schema.class(key),
        _ => None,
    };
    // With the game's code at hand, what only Hullwright reads is of no use.
    let has_code = content.code().is_some_and(|code| code.has_engine());
    let names_of = |all: Vec<&Class>| {
        Vec::from_iter(all.iter().filter(|it| it.is_from_code() || !has_code).map(|it| it.name))
    };
    let used = |is_wanted: &(dyn Fn(&Mention<'_>) -> bool + Sync)| used(workspace, is_wanted);
    let files = |keep: fn(&str) -> Option<&str>| {
        workspace
            .assets
            .files()
            .iter()
            .filter_map(|path| keep(path.strip_prefix("Textures/")?))
            .map(String::from)
            .collect()
    };
    let names = match (at.sort, class(at.expected)) {
        (Sort::Rsi, _) => return files(|path| path.strip_suffix("/meta.json")),
        (Sort::Texture, _) => {
            return files(|path| {
                Some(path).filter(|path| path.ends_with(".png") && !path.contains(".rsi/"))
            });
        }
        _ if at.is_definition => Vec::new(),
        (Sort::Prototype(kind), _) => content
            .of_kind(kind)
            .filter(|found| found.is_usable() || at.key == "parent")
            .map(|found| found.id())
            .collect(),
        (Sort::Node(graph), _) => {
            let own = mentions::within(workspace, &focus.prototype)
                .into_iter()
                .filter(|other| other.is_definition && other.sort == at.sort);
            own.map(|other| other.name)
                .chain(
                    workspace.rules.graph(graph).into_iter().flat_map(|graph| graph.node_names()),
                )
                .collect()
        }
        (Sort::State(rsi), _) => workspace
            .assets
            .textures()
            .rsi(Name::new(&format!("/{rsi}")))
            .map(|rsi| rsi.state_names())
            .unwrap_or_default(),
        (Sort::Text, _) => {
            let all = workspace.assets.locale().definitions();
            return all.iter().filter(|it| !it.is_term).map(|it| it.id.into()).collect();
        }
        (Sort::Tag, Some(family)) if family.is_from_code() => names_of(schema.heirs(family)),
        (Sort::Tag, Some(family)) => {
            let of_a_fork = used(&|other| {
                other.sort == Sort::Tag && other.expected.item() == at.expected.item()
            });
            [names_of(schema.heirs(family)), of_a_fork].concat()
        }
        (Sort::Tag, _) => used(&|other| other.sort == Sort::Tag && other.key == at.key),
        (Sort::Key, _)
            if let Some(site) =
                at.as_key().filter(|it| it.class.is_complete || it.class.fields.len() > 2) =>
        {
            // Until its first key is whole, a serializer may yet pick another class.
            let outer =
                site.within.into_iter().flat_map(|it| &it.fields).filter_map(|it| class(&it.value));
            let mut outer = outer.filter(|it| !it.choices.is_empty() && site.class.is_a(it));
            let own =
                outer.next().filter(|_| site.mapping.entries().len() == 1).unwrap_or(site.class);
            keys(workspace, own, |key| site.mapping.get(&key).is_some())
        }
        (Sort::Word | Sort::Key, Some(class)) => keys(workspace, class, |_| false),
        _ if *at.expected == Type::Bool => vec!["true".into(), "false".into()],
        _ if at.is_component() && has_code => names_of(schema.components()),
        _ if at.is_component() => {
            [names_of(schema.components()), used(&|it| it.is_component())].concat()
        }
        _ if at.is_kind() => content
            .counts()
            .into_iter()
            .map(|(kind, _)| kind)
            .chain(names_of(schema.kinds()))
            .collect(),
        _ => ids_like(
            content,
            used(&|other| (other.sort, other.owner, other.key) == (at.sort, at.owner, at.key)),
        ),
    };
    names.into_iter().map(|name| name.to_string()).collect()
}

/// The words of some sort that content has.
pub(super) fn used(
    workspace: &Workspace,
    is_wanted: impl Fn(&Mention<'_>) -> bool + Sync,
) -> Vec<Name> {
    let all = Vec::from_iter(workspace.content().prototypes()).into_par_iter();
    let words = all.flat_map_iter(|prototype| {
        mentions::within(workspace, prototype.written())
            .into_iter()
            .filter(&is_wanted)
            .map(|mention| mention.name)
    });
    BTreeSet::from_par_iter(words).into_iter().collect()
}

/// Some words, and if nearly all are ids of one kind, all others of that kind.
fn ids_like(content: &Content, mut words: Vec<Name>) -> Vec<Name> {
    let mut votes = BTreeMap::<_, usize>::new();
    for prototype in
        content.prototypes().filter(|prototype| words.binary_search(&prototype.id()).is_ok())
    {
        *votes.entry(prototype.kind()).or_default() += 1;
    }
    if let Some((kind, _)) = votes
        .into_iter()
        .filter(|&(_, count)| count * 10 >= words.len() * 9)
        .max_by_key(|&(kind, count)| (count, kind == "entity"))
    {
        words.extend(
            content.of_kind(kind).filter(|found| found.is_usable()).map(|found| found.id()),
        );
    }
    words
}
