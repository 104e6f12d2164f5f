//! Going to a definition, and finding references.

use gen_lsp_types::{Definition, DefinitionParams, DefinitionResponse, ReferenceParams};
use hullwright::content::schema::{Class, Origin, Type};
use hullwright::content::{Content, Location, Prototype, SourceFile, limits};
use hullwright::sprite::Textures;
use rayon::prelude::*;

use super::mentions::{self, Focus, Mention, Sort};
use super::workspace::Workspace;

/// Fields whose words are no ids, whatever they look like.
const NOT_IDS: [&str; 5] = ["type", "name", "description", "suffix", "state"];

pub(super) fn may_be_id(mention: &Mention<'_>) -> bool {
    match mention.sort {
        _ if !matches!(mention.expected, Type::Any | Type::Text | Type::Hidden(_)) => false,
        Sort::Word => !NOT_IDS.contains(&mention.key.as_str()),
        Sort::Key => mention.as_key().is_none() && mention.depth > 1,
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

/// Where the C# declares the kind, component, class, field or value of an enum that a word is.
pub(super) fn in_code<'w>(workspace: &'w Workspace, mention: &Mention<'w>) -> Vec<&'w Origin> {
    let (schema, name) = (workspace.schema(), mention.name);
    let of_value = |class: &'w Class, value: &str| {
        class.fields.iter().find(|it| it.key.eq_ignore_ascii_case(value))?.origin.as_ref()
    };
    let reference = name.strip_prefix("enum.").and_then(|path| path.rsplit_once('.'));
    let class = match (mention.expected, reference) {
        (_, Some((class, value))) => {
            return schema.named(class.into()).filter_map(|it| of_value(it, value)).collect();
        }
        (&Type::Enum(key) | &Type::Flags(key), _) => {
            return Vec::from_iter(schema.class(key).and_then(|class| of_value(class, &name)));
        }
        _ if let Some(site) = mention.as_key() => {
            return Vec::from_iter(site.field.and_then(|it| it.origin.as_ref()));
        }
        _ if mention.is_component() => schema.component(name),
        _ if mention.is_kind() => schema.kind(name),
        _ => mention.class.filter(|_| mention.sort == Sort::Tag),
    };
    class.into_iter().flat_map(|class| &class.origins).collect()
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

fn definitions<'w>(workspace: &'w Workspace, mention: &Mention<'w>) -> Vec<Location> {
    if let origins @ [_, ..] = &in_code(workspace, mention)[..] {
        return origins.iter().map(|origin| origin.location()).collect();
    }
    let (content, name) = (workspace.content(), mention.name);
    let image = |path: &str| {
        Some(Location::whole_file(&content.resource(path, limits::FILE_BYTES).ok()?.0))
    };
    let found = match mention.sort {
        Sort::Node(graph) => content.get("constructionGraph", graph).and_then(|graph| {
            let is_it = |other: &Mention<'_>| {
                other.is_definition && (other.sort, other.name) == (mention.sort, name)
            };
            Some(content.locate(
                mentions::within(workspace, graph.written()).into_iter().rfind(is_it)?.span,
            ))
        }),
        Sort::State(rsi) => place_in(content, &format!("{rsi}/meta.json"), |text| {
            text.rfind(&format!("\"{name}\""))
        }),
        Sort::Rsi | Sort::Texture => {
            let path = Textures::resource_path(&name);
            place_in(content, &format!("{path}/meta.json"), |_| Some(0)).or_else(|| image(&path))
        }
        Sort::Text => {
            let all = workspace.assets.locale().definitions();
            all.iter().rfind(|it| name == it.id && !it.is_term).map(|it| it.locate(it.id))
        }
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

pub(super) fn definition(
    workspace: &Workspace,
    params: &DefinitionParams,
) -> Option<DefinitionResponse> {
    let focus = Focus::at(workspace, &params.text_document_position_params)?;
    let mention = focus.mention(workspace)?;
    let links = definitions(workspace, &mention).into_iter().filter_map(|at| workspace.link(&at));
    Some(Definition::LocationList(links.collect()).into())
}

pub(super) fn references(
    workspace: &Workspace,
    params: &ReferenceParams,
) -> Option<Vec<gen_lsp_types::Location>> {
    let (content, focus) =
        (workspace.content(), Focus::at(workspace, &params.text_document_position_params)?);
    let wanted = focus.mention(workspace)?;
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
    let found = everywhere(workspace, is_it).into_iter();
    Some(found.filter_map(|mention| workspace.link(&content.locate(mention.span))).collect())
}

/// The words of some sort in all prototypes, in the order of their places.
pub(super) fn everywhere<'w>(
    workspace: &'w Workspace,
    is_wanted: impl Fn(&Mention<'_>) -> bool + Sync,
) -> Vec<Mention<'w>> {
    let all = Vec::from_iter(workspace.content().prototypes()).into_par_iter();
    let mut found = Vec::from_par_iter(all.flat_map_iter(|prototype| {
        let mentions = prototype.declarations().flat_map(|it| mentions::within(workspace, it));
        mentions.filter(&is_wanted)
    }));
    // An alias repeats the place of its anchor.
    found.sort_by_key(|mention| mention.span);
    found.dedup_by_key(|mention| mention.span);
    found
}
