//! Renaming an id, a message or a node wherever it is named: in prototypes, in Fluent and in C#.

use std::collections::HashMap;

use gen_lsp_types::{RenameParams, TextEdit, WorkspaceEdit};
use hullwright::Name;
use hullwright::check::{Literal, MessagePattern, Named};
use hullwright::content::{Locale, Location, Piece};
use hullwright::world::prelude::*;

use super::mentions::{Focus, Mention, Sort};
use super::workspace::Workspace;
use super::{complete, navigate, position};

/// Why something is not renamed.
#[derive(Debug, thiserror::Error)]
pub(super) enum RenameError {
    #[error("only the id of a prototype or a message, or the name of a node, can be renamed")]
    NothingThere,
    #[error("a name has only letters, digits, `_` and `-`, and starts with a letter")]
    NotAName,
    #[error("`{0}` is taken")]
    Taken(Name),
    #[error("`{0}` is defined in a pack that cannot be edited")]
    OutOfReach(Name),
    #[error("`{0}` cannot be read, so it may name this too; mend it first")]
    Unreadable(String),
}

pub(super) fn rename(
    workspace: &Workspace,
    params: &RenameParams,
) -> Result<WorkspaceEdit, RenameError> {
    let (content, new) = (workspace.content(), Name::new(&params.new_name));
    let focus = Focus::at(workspace, &params.text_document_position_params);
    let wanted = focus.as_ref().and_then(|focus| focus.mention(workspace));
    let wanted = wanted.ok_or(RenameError::NothingThere)?;
    let old = wanted.name;
    let sort = match (wanted.sort, &navigate::named(content, &wanted)[..]) {
        (_, [only]) => Sort::Prototype(only.kind()),
        (Sort::Word | Sort::Text, _) if workspace.assets.locale().has(&old) => Sort::Text,
        (node @ Sort::Node(_), _) => node,
        _ => return Err(RenameError::NothingThere),
    };
    let exists = |name: Name| match sort {
        Sort::Prototype(kind) => content.get(kind, name).is_some(),
        Sort::Node(graph) => workspace.rules.graph(graph).is_some_and(|it| it.node(name).is_some()),
        _ => workspace.assets.locale().has(&name),
    };
    let is_plain = new.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if !is_plain || !new.starts_with(char::is_alphabetic) || new.eq_ignore_ascii_case("null") {
        return Err(RenameError::NotAName);
    } else if exists(new) {
        return Err(RenameError::Taken(new));
    } else if let Some(path) = workspace.unreadable() {
        return Err(RenameError::Unreadable(path.into()));
    }

    let is_candidate =
        |it: &Mention<'_>| it.name == old && (it.sort == sort || navigate::may_be_id(it));
    let mut is_like = HashMap::new();
    let mut mentions = navigate::everywhere(workspace, is_candidate);
    // A plain string counts where most others in its field name the same sort of thing.
    mentions.retain(|it| {
        let field = (it.sort, it.owner, it.key);
        it.sort == sort
            || !matches!(sort, Sort::Node(_))
                && *is_like.entry(field).or_insert_with(|| {
                    let all = complete::used(workspace, |other| {
                        (other.sort, other.owner, other.key) == field
                    });
                    all.iter().filter(|&&word| exists(word)).count() * 3 > all.len() * 2
                })
    });
    let mut places = Vec::from_iter(mentions.iter().map(|it| content.locate(it.span)));
    places.extend(match sort {
        Sort::Prototype(kind) if kind == "entity" => in_fluent(workspace, &format!("ent-{old}")),
        Sort::Text => in_fluent(workspace, &old),
        _ => Vec::new(),
    });
    let literals = content.code().map(|code| Literal::all(code, workspace.schema()));
    let literals = literals.iter().flatten().filter(|literal| match (literal.names, sort) {
        (Named::Id(kind), Sort::Prototype(own)) => kind == own && old == literal.text(),
        (Named::Message | Named::Formatted, Sort::Text) => old == literal.text(),
        _ => false,
    });
    places.extend(literals.map(Literal::location));

    let mut places = Vec::from_iter(places.into_iter().map(|place| (place, old, new)));
    let patterns = MessagePattern::all(&workspace.assets);
    for pattern in patterns.iter().filter(|it| sort == Sort::Prototype(it.kind)) {
        let [old, new] = [old, new].map(|id| Name::new(&pattern.message(&id)));
        places.extend(in_fluent(workspace, &old).into_iter().map(|place| (place, old, new)));
    }

    let mut changes = HashMap::<_, Vec<_>>::new();
    for (place, old, new) in places {
        let (text, bytes) = (place.file().text(), place.bytes().unwrap_or_default());
        let Some(start) = text[bytes.clone()].rfind(old.as_str()) else { continue };
        let link =
            workspace.link(&place).filter(|_| !place.file().path().contains("RobustToolbox/"));
        let range = position::range(text, bytes.start + start..bytes.start + start + old.len());
        let edits = changes.entry(link.ok_or(RenameError::OutOfReach(old))?.uri).or_default();
        edits.push(TextEdit { range, new_text: new.to_string() });
    }
    Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

/// Where any culture defines a message, or refers to it.
fn in_fluent(workspace: &Workspace, id: &str) -> Vec<Location> {
    let mut places = Vec::new();
    for culture in Locale::cultures(workspace.content()) {
        let locale = workspace.rules.locale(&culture);
        for definition in locale.definitions() {
            let references = definition.pieces.iter().filter_map(|piece| match *piece {
                Piece::Message(other) => Some(other),
                _ => None,
            });
            let own = Some(definition.id).filter(|_| !definition.is_term);
            places.extend(
                references.chain(own).filter(|&it| it == id).map(|it| definition.locate(it)),
            );
        }
    }
    places
}
