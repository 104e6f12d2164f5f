//! Completion. A stand-in is put where the cursor is, and the parser says what belongs there.

use std::collections::{BTreeMap, BTreeSet};

use gen_lsp_types::{
    CompletionItem, CompletionList, CompletionParams, CompletionResponse, TextEdit,
};
use hullwright::Name;
use hullwright::check::schema::{self, Role, Type};
use hullwright::content::Content;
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
    let is_tag = text[..start].ends_with("!type:");
    if text[..start].ends_with(':') && !is_tag {
        return None;
    }
    let mut names = ENDINGS.iter().find_map(|ending| {
        let focus = Focus::new(&format!("{}{STAND_IN}{ending}{rest}", &text[..start]), start)?;
        let mention =
            focus.mention(workspace.content()).filter(|mention| mention.name == STAND_IN)?;
        Some(candidates(workspace, &focus, &mention))
    })?;

    let typed = text[start..offset].to_lowercase();
    names.retain(|name| name.to_lowercase().contains(&typed) && name != STAND_IN);
    names.sort_by_cached_key(|name| (!name.to_lowercase().starts_with(&typed), name.clone()));
    names.dedup();
    let range = position::range(text, start..offset);
    let is_incomplete = names.len() > MOST_ITEMS;
    let item = |name: String| CompletionItem {
        label: name.clone(),
        text_edit: Some(TextEdit { range, new_text: name }.into()),
        ..Default::default()
    };
    let items = names.into_iter().take(MOST_ITEMS).map(item).collect();
    Some(CompletionList { is_incomplete, items, ..Default::default() }.into())
}

fn keys(known: &Type) -> Vec<Name> {
    known.fields.iter().map(|&(key, _)| key).filter(|&key| key != "*").collect()
}

fn candidates(workspace: &Workspace, focus: &Focus, at: &Mention<'_>) -> Vec<String> {
    let (content, role) = (workspace.content(), at.field.map(|field| field.role));
    let files = |keep: fn(&str) -> Option<&str>| {
        workspace
            .assets
            .files()
            .iter()
            .filter_map(|path| keep(path.strip_prefix("Textures/")?))
            .map(String::from)
            .collect()
    };
    let names = match (at.sort, role) {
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
            let own = mentions::within(content, &focus.prototype)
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
        (Sort::Tag, Some(Role::Tagged(family))) => {
            let of_a_fork = used(content, |other| {
                other.sort == Sort::Tag && other.field.map(|field| field.role) == role
            });
            schema::behaviours(family)
                .into_iter()
                .map(|known| known.name)
                .chain(of_a_fork)
                .collect()
        }
        (Sort::Tag, _) => used(content, |other| other.sort == Sort::Tag && other.key == at.key),
        (Sort::Key, _)
            if let Some(known) =
                at.field.map(|field| keys(field.of)).filter(|keys| !keys.is_empty()) =>
        {
            known
        }
        (Sort::Word, Some(Role::Nested(name))) => {
            schema::nested(name).map(keys).unwrap_or_default()
        }
        (Sort::Word, _) if at.key == "type" && at.depth == 1 && at.component.is_some() => {
            let written = used(content, |other| {
                other.sort == Sort::Word
                    && other.key == "type"
                    && other.depth == 1
                    && other.component.is_some()
            });
            written.into_iter().chain(schema::components()).collect()
        }
        (Sort::Word, _) if at.key == "type" && at.depth == 1 => {
            content.counts().into_iter().map(|(kind, _)| kind).collect()
        }
        _ => ids_like(
            content,
            used(content, |other| {
                (other.sort, other.owner, other.key) == (at.sort, at.owner, at.key)
            }),
        ),
    };
    names.into_iter().map(|name| name.to_string()).collect()
}

/// The words of some sort that content has.
fn used(content: &Content, is_wanted: impl Fn(&Mention<'_>) -> bool + Sync) -> Vec<Name> {
    let all = Vec::from_iter(content.prototypes()).into_par_iter();
    let words = all.flat_map_iter(|prototype| {
        mentions::within(content, prototype.written())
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
