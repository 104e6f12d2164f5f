//! Going to a definition, and finding references.

use gen_lsp_types::{Definition, DefinitionParams, DefinitionResponse, ReferenceParams};
use hullwright::content::{Content, Location, Prototype, SourceFile, limits};
use hullwright::sprite::Textures;
use hullwright::{Name, content};
use rayon::prelude::*;

use super::mentions::{self, Focus, Mention, Sort};
use super::workspace::Workspace;

/// Fields whose words are no ids, whatever they look like.
const NOT_IDS: [&str; 5] = ["type", "name", "description", "suffix", "state"];

fn may_be_id(mention: &Mention<'_>) -> bool {
    match mention.sort {
        Sort::Word => !NOT_IDS.contains(&mention.key.as_str()),
        Sort::Key => mention.field.is_none() && mention.depth > 1,
        _ => false,
    }
}

/// The prototypes that a word names. Where its field is not known, that is all with such an id.
pub(super) fn named<'c>(content: &'c Content, mention: &Mention<'_>) -> Vec<Prototype<'c>> {
    match mention.sort {
        Sort::Prototype(kind) => Vec::from_iter(content.get(kind, mention.name)),
        _ if may_be_id(mention) => {
            content.prototypes().filter(|prototype| prototype.id() == mention.name).collect()
        }
        _ => Vec::new(),
    }
}

/// The first place in a file that `find` picks.
fn place_in(
    content: &Content,
    path: &str,
    find: impl Fn(&str) -> Option<usize>,
) -> Option<Location> {
    let (shown, bytes) = content.resource(path, limits::FILE_BYTES).ok()?;
    let file = SourceFile::decode(&shown, bytes).ok()?;
    find(file.text()).map(|at| Location::of_bytes(&file, at..at))
}

fn definitions(workspace: &Workspace, mention: &Mention<'_>) -> Vec<Location> {
    let (content, name) = (workspace.content(), mention.name);
    let image = |path: &str| {
        Some(Location::whole_file(&content.resource(path, limits::FILE_BYTES).ok()?.0))
    };
    let found = match mention.sort {
        Sort::Node(graph) => {
            content.get("constructionGraph", graph).and_then(|graph| {
                let is_it = |other: &Mention<'_>| {
                    other.is_definition && (other.sort, other.name) == (mention.sort, name)
                };
                Some(content.locate(
                    mentions::within(content, graph.written()).into_iter().rfind(is_it)?.span,
                ))
            })
        }
        Sort::State(rsi) => place_in(content, &format!("{rsi}/meta.json"), |text| {
            text.rfind(&format!("\"{name}\""))
        }),
        Sort::Rsi | Sort::Texture => {
            let path = Textures::resource_path(&name);
            place_in(content, &format!("{path}/meta.json"), |_| Some(0)).or_else(|| image(&path))
        }
        Sort::Text => message(content, name),
        _ => {
            let declarations =
                named(content, mention).into_iter().flat_map(Prototype::declarations);
            return declarations
                .map(|own| content.locate(own.get("id").unwrap_or(own).span()))
                .collect();
        }
    };
    Vec::from_iter(found)
}

fn message(content: &Content, id: Name) -> Option<Location> {
    let find = |text: &str| {
        let is_it = |&at: &usize| {
            (at == 0 || text[..at].ends_with('\n'))
                && text[at + id.len()..].trim_start_matches(' ').starts_with('=')
        };
        text.match_indices(id.as_str()).map(|(at, _)| at).find(is_it)
    };
    content
        .resources(&format!("Locale/{}", content::Locale::ENGLISH))
        .par_iter()
        .find_map_last(|path| place_in(content, path, find))
}

pub(super) fn definition(
    workspace: &Workspace,
    params: &DefinitionParams,
) -> Option<DefinitionResponse> {
    let focus = Focus::at(workspace, &params.text_document_position_params)?;
    let mention = focus.mention(workspace.content())?;
    let links = definitions(workspace, &mention).into_iter().filter_map(|at| workspace.link(&at));
    Some(Definition::LocationList(links.collect()).into())
}

pub(super) fn references(
    workspace: &Workspace,
    params: &ReferenceParams,
) -> Option<Vec<gen_lsp_types::Location>> {
    let (content, focus) =
        (workspace.content(), Focus::at(workspace, &params.text_document_position_params)?);
    let wanted = focus.mention(content)?;
    let kinds: Vec<_> = named(content, &wanted)
        .into_iter()
        .map(|prototype| Sort::Prototype(prototype.kind()))
        .collect();
    let is_it = |other: &Mention<'_>| {
        let is_same = other.sort == wanted.sort && !matches!(other.sort, Sort::Key | Sort::Word)
            || kinds.contains(&other.sort)
            || !kinds.is_empty() && may_be_id(other);
        other.name == wanted.name
            && is_same
            && (params.context.include_declaration || !other.is_definition)
    };
    let found = Vec::from_iter(content.prototypes()).into_par_iter().flat_map_iter(|prototype| {
        prototype
            .declarations()
            .flat_map(|written| mentions::within(content, written))
            .filter(is_it)
            .map(|mention| mention.span)
    });
    // An alias repeats the place of its anchor.
    let spans = std::collections::BTreeSet::from_par_iter(found);
    Some(spans.into_iter().filter_map(|span| workspace.link(&content.locate(span))).collect())
}
