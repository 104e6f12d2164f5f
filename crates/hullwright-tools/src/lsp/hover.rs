//! What a word means after inheritance, and where that comes from.

use gen_lsp_types::{Hover, HoverParams, MarkupContent, MarkupKind};
use hullwright::Name;
use hullwright::content::schema::Type;
use hullwright::content::{Entry, Message, Node, Prototype};
use hullwright::world::prelude::*;
use hullwright::world::rules::NodeEntity;

use super::mentions::{self, Focus, Mention, Sort};
use super::workspace::Workspace;
use super::{navigate, position};

/// Longer values are cut short.
const LONGEST_VALUE: usize = 160;

pub(super) fn hover(workspace: &Workspace, params: &HoverParams) -> Option<Hover> {
    let focus = Focus::at(workspace, &params.text_document_position_params)?;
    let mention = focus.mention(workspace)?;
    let parts: Vec<_> = [target(workspace, &mention), resolved(workspace, &focus, &mention)]
        .into_iter()
        .flatten()
        .collect();
    let origins = navigate::in_code(workspace, &mention);
    let declared = origins.first().map(|origin| {
        let (at, doc) = (origin.location(), origins.iter().find_map(|origin| origin.doc()));
        let file = at.file().path().rsplit('/').next().unwrap_or_default();
        let doc = textwrap::fill(&doc.unwrap_or_default(), 90);
        fenced("text", format!("{}, {file}:{}\n{doc}", origin.name(), at.line()).trim_end())
    });
    let fields = (!parts.is_empty()).then(|| fenced("yaml", &parts.join("\n\n")));
    let value = Vec::from_iter(declared.into_iter().chain(fields)).join("\n\n");
    (!value.is_empty()).then_some(())?;
    Some(Hover {
        contents: MarkupContent { kind: MarkupKind::Markdown, value }.into(),
        range: Some(position::range(focus.text(), focus.bytes(&mention))),
    })
}

/// Within a fence that is longer than any in it, content's text stays text.
fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).fold(2, usize::max) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// A field, with the prototype, file and line that it comes from.
fn line(owner: Prototype<'_>, entry: &Entry) -> String {
    let value = entry.value.to_string();
    let cut = value
        .char_indices()
        .nth(LONGEST_VALUE)
        .map_or(value.clone(), |(at, _)| format!("{}…", &value[..at]));
    let writer = owner.writer_of(entry.key_span).unwrap_or(owner).id();
    let place = owner.content().locate(entry.origin()).to_string();
    format!("{}: {cut}  # {writer}, {}", entry.key, place.rsplit('/').next().unwrap_or_default())
}

fn fields(owner: Prototype<'_>, mapping: &Node) -> Vec<String> {
    let shown = mapping.entries().iter().filter(|entry| {
        !["type", "id", "components", "graph"].contains(&entry.key.as_str())
            || entry.key == "graph" && entry.value.text().is_some()
    });
    shown.map(|entry| line(owner, entry)).collect()
}

/// Hovers show what is written, and not what the loader rewrites that to.
fn components(prototype: &Node) -> impl Iterator<Item = &Node> {
    prototype.get("components").into_iter().flat_map(Node::items)
}

fn summary(workspace: &Workspace, prototype: Prototype<'_>) -> String {
    let (kind, id) = (prototype.kind(), prototype.id());
    let name = if kind == "entity" {
        format!(", “{}”", workspace.assets.locale().entity_name(id))
    } else {
        String::new()
    };
    let mut lines = vec![format!("# {kind} {id}{name}, {}", prototype.location())];
    lines.extend(fields(prototype, prototype.inherited()));
    let list = |key: &str, names: Vec<Name>| {
        (!names.is_empty()).then(|| {
            format!(
                "{key}: [{}]",
                names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", ")
            )
        })
    };
    lines.extend(list(
        "components",
        components(prototype.inherited()).filter_map(Node::type_name).collect(),
    ));
    let graph = workspace.rules.graph(id).filter(|_| kind == "constructionGraph");
    lines.extend(graph.and_then(|graph| list("nodes", graph.node_names().collect())));
    lines.join("\n")
}

/// What a word refers to.
fn target(workspace: &Workspace, mention: &Mention<'_>) -> Option<String> {
    let (rules, name) = (&workspace.rules, mention.name);
    let lines = match mention.sort {
        Sort::Node(graph) => {
            let node = &rules[rules.graph(graph)?.node(name)?];
            let entity = if let NodeEntity::Fixed(kind) = node.entity {
                Some(format!("entity: {}", rules[kind].id))
            } else {
                None
            };
            let edges = node.edges.iter().map(|&edge| {
                let steps: Vec<_> =
                    rules[edge].steps.iter().map(|step| step.kind.to_string()).collect();
                format!("to {}: {}", rules[rules[edge].to].name, steps.join(", then "))
            });
            [format!("# node {name} of {graph}, {}", rules.content().locate(node.span))]
                .into_iter()
                .chain(entity)
                .chain(edges)
                .collect()
        }
        Sort::State(path) => {
            let rsi = workspace.assets.textures().rsi(Name::new(&format!("/{path}"))).ok()?;
            let state = rsi.state(name)?;
            let frames = state.delays.first().map_or(1, Vec::len);
            vec![
                format!("# state {name} of {path}"),
                format!("directions: {}\nframes: {frames}", state.delays.len()),
            ]
        }
        Sort::Rsi => {
            let rsi = workspace.assets.textures().rsi(name).ok()?;
            let states: Vec<_> = rsi.state_names().into_iter().map(Name::as_str).collect();
            vec![
                format!("size: {}×{}", rsi.size.0, rsi.size.1),
                format!("states: [{}]", states.join(", ")),
            ]
        }
        Sort::Text if workspace.assets.locale().has(&name) => {
            vec![format!("{name}: {}", workspace.assets.locale().format(&Message::new(name)))]
        }
        Sort::Tag => {
            let known = mention.class.filter(|class| !class.name.is_empty())?;
            let Type::Class(family) = *mention.expected.item() else { return None };
            let keys = Vec::from_iter(known.fields.iter().map(|field| field.key.as_str()));
            let family = workspace.schema().class(family)?.name;
            vec![format!("# {family} {name}"), format!("fields: [{}]", keys.join(", "))]
        }
        _ => navigate::named(rules.content(), mention)
            .into_iter()
            .map(|prototype| summary(workspace, prototype))
            .collect(),
    };
    Some(lines.join("\n")).filter(|text| !text.is_empty())
}

/// The mapping of a prototype that a word is in: one of its components, or itself.
fn mapping<'n>(prototype: &'n Node, word: &Mention<'_>) -> Option<&'n Node> {
    match word.component {
        Some(_) => components(prototype).find(|own| own.type_name() == word.component),
        None => Some(prototype),
    }
}

/// On the type of a component, all its fields after inheritance. On a key, its value and what that overrides.
fn resolved(workspace: &Workspace, focus: &Focus, mention: &Mention<'_>) -> Option<String> {
    let (content, written) = (workspace.content(), &focus.prototype);
    let own = content
        .get(written.type_name()?, written.get("id")?.text()?)
        .filter(|_| mention.depth == 1)?;
    let key = if mention.sort == Sort::Key { mention.name } else { mention.key };
    if let Some(component) = mention.component.filter(|_| key == "type") {
        return Some(
            [format!("# {component} of {}, after inheritance", own.id())]
                .into_iter()
                .chain(fields(own, mapping(own.inherited(), mention)?))
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }
    let entry =
        |prototype| mapping(prototype, mention)?.entries().iter().find(|own| own.key == key);
    let present = entry(own.inherited())?;
    let patched =
        own.declarations().filter_map(entry).filter(|old| old.key_span != present.key_span);
    let inherited = |parent| Some(line(parent, entry(Prototype::inherited(parent))?));
    let overridden = (patched.last().map(|old| line(own, old)))
        .or_else(|| mentions::parents(content, written).into_iter().find_map(inherited))
        .map(|line| format!("\n# instead of\n{line}"));
    let is_telling = !["type", "id", "parent", "abstract", "components"].contains(&key.as_str());
    is_telling.then(|| line(own, present) + &overridden.unwrap_or_default())
}
