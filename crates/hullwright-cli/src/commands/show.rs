use std::path::PathBuf;

use hullwright::content::{Content, Entry, Node, Problem, Prototype, Span, Spelling};
use hullwright::world::Refusal;
use hullwright::{Name, closest};
use serde_json::{Map, Value, json};

use crate::content::ContentArgs;
use crate::output::{BOLD, DIM, Output, plural};
use crate::{Error, maps};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The ids of entities, or of other prototypes, perhaps as `kind:id` [default: a count of each kind of prototype]
    #[arg(value_name = "ENTITY")]
    entities: Vec<String>,
    /// Count the entities and tiles of a map
    #[arg(long, value_name = "FILE", conflicts_with = "entities")]
    map: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let content = content.or_above(args.map.as_ref()).load(out)?;
    if let Some(path) = &args.map {
        maps::read(path, content, out)?.inspect(|map| map_counts(map, content, out));
        return Ok(());
    } else if args.entities.is_empty() {
        counts(content, out);
        return Ok(());
    }
    let find = |id: &String| {
        let of_a_kind = || id.split_once(':').and_then(|(kind, id)| content.get(kind, id));
        let of_any = || content.prototypes().find(|other| other.id() == id.as_str());
        content.get("entity", id.as_str()).or_else(of_a_kind).or_else(of_any).ok_or_else(|| {
            Refusal::UnknownId {
                kind: "entity".into(),
                id: Name::new(id),
                meant: closest(id, content.of_kind("entity").map(Prototype::id)),
            }
        })
    };
    let entities = args.entities.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    for (index, &entity) in entities.iter().enumerate() {
        if index > 0 {
            out.line("");
        }
        describe(content, entity, out);
    }
    out.json(|| {
        entities.iter().map(|&entity| (entity.id().to_string(), to_json(content, entity))).collect()
    });
    Ok(())
}

fn counts(content: &Content, out: &mut Output) {
    let counts = content.counts();
    counts.iter().for_each(|(kind, count)| out.line(format_args!("{count:>7}  {kind}")));
    let total = plural(counts.iter().map(|(_, count)| count).sum(), "prototype");
    let (kinds, files) = (plural(counts.len(), "kind"), plural(content.files().count(), "file"));
    out.line(format_args!("{BOLD}{total} of {kinds}, from {files}{BOLD:#}"));
    let eras = eras(content);
    eras.iter().for_each(|line| out.line(format_args!("{DIM}read so: {line}{DIM:#}")));
    let counts: Map<_, _> = counts.iter().map(|(kind, n)| (kind.to_string(), json!(n))).collect();
    out.json(|| json!({"counts": counts, "eras": eras}));
}

fn map_counts(map: &hullwright::map::Map, content: &Content, out: &mut Output) {
    let (entities, tiles) = (map.entity_counts(), map.tile_counts());
    for (counts, title) in [(&tiles, "Tiles"), (&entities, "Entities")] {
        out.line(format_args!("{BOLD}{title}: {}{BOLD:#}", counts.values().sum::<usize>()));
        counts.iter().for_each(|(id, count)| out.line(format_args!("{count:>7}  {id}")));
    }
    for (counts, kind) in [(&tiles, "tile"), (&entities, "entity")] {
        let undefined = counts.keys().filter(|&&id| content.get(kind, id).is_none());
        let warn =
            |id| Problem::warning(format!("the map has the {kind} `{id}`, which is not defined"));
        out.urgent_warnings(&Vec::from_iter(undefined.map(warn)));
    }
    let decals = plural(map.grids().iter().map(|grid| grid.decals.len()).sum(), "decal");
    out.line(format_args!("{BOLD}{}, with {decals}{BOLD:#}", plural(map.grids().len(), "grid")));
    out.json(|| json!({"entities": entities, "tiles": tiles}));
}

/// How the last pack was found to differ from Hullwright's own format.
fn eras(content: &Content) -> Vec<String> {
    let Some(eras) = content.eras().last() else { return Vec::new() };
    let renamed =
        eras.spellings().filter(|&(_, used)| used != Spelling::Ours).map(|(rename, _)| {
            let [ours, other] =
                [rename.ours, rename.other].map(|own| format!("`{}.{}`", own.component, own.key));
            format!("{other} stands for {ours}")
        });
    eras.rules().iter().map(ToString::to_string).chain(renamed).collect()
}

/// The components after inheritance, in the words in which they are written.
fn components(entity: Prototype<'_>) -> impl Iterator<Item = (Name, &Node)> {
    let list = entity.inherited().get("components").map_or(&[][..], Node::items);
    list.iter().filter_map(|component| Some((component.type_name()?, component)))
}

fn fields(node: &Node) -> impl Iterator<Item = &Entry> {
    node.entries().iter().filter(|entry| entry.key != "type")
}

/// Where a field was last set, and then each other patch or parent that has a part in its value.
fn sources(entity: Prototype<'_>, entry: &Entry) -> Vec<Span> {
    let mut sources = vec![entry.origin()];
    let lineage = [entity].into_iter().chain(entity.ancestors());
    for written in lineage.flat_map(Prototype::declarations).map(Node::span) {
        if !written.contains(entry.key_span) {
            sources
                .extend(entry.value.descendants().map(Node::span).find(|&s| written.contains(s)));
        }
    }
    sources
}

fn describe(content: &Content, entity: Prototype<'_>, out: &mut Output) {
    let origin = |entry: &Entry| {
        let places = sources(entity, entry).into_iter().map(|span| {
            match entity.writer_of(span).map(Prototype::id).filter(|&id| id != entity.id()) {
                Some(owner) => format!("{owner}, {}", content.locate(span)),
                None => content.locate(span).to_string(),
            }
        });
        format!("{DIM}# {}{DIM:#}", places.collect::<Vec<_>>().join("; "))
    };
    let mark = if entity.is_abstract() { " (abstract)" } else { "" };
    let mark =
        if entity.kind() == "entity" { mark.into() } else { format!(" ({}){mark}", entity.kind()) };
    out.line(format_args!(
        "{BOLD}{}{BOLD:#}{mark}  {DIM}# {}{DIM:#}",
        entity.id(),
        entity.location()
    ));
    for patch in entity.declarations().skip(1) {
        out.line(format_args!("  {DIM}# patched at {}{DIM:#}", content.locate(patch.span())));
    }
    for entry in fields(entity.inherited())
        .filter(|entry| !["id", "abstract", "components"].contains(&&*entry.key))
    {
        out.line(format_args!("  {}: {}  {}", entry.key, entry.value, origin(entry)));
    }
    for (name, component) in components(entity) {
        let source = component.entries().iter().find(|entry| entry.key == "type").map(origin);
        out.line(format_args!("  - {BOLD}{name}{BOLD:#}  {}", source.unwrap_or_default()));
        for entry in fields(component) {
            out.line(format_args!("      {}: {}  {}", entry.key, entry.value, origin(entry)));
        }
    }
}

fn to_json(content: &Content, entity: Prototype<'_>) -> Value {
    let mut types: Vec<_> = components(entity).map(|(name, _)| name).collect();
    types.sort_unstable();
    let each_field = |value: &dyn Fn(&Entry) -> Value| {
        let of = |component| {
            fields(component).map(|entry| (entry.key.to_string(), value(entry))).collect()
        };
        components(entity)
            .map(|(name, component)| (name.to_string(), of(component)))
            .collect::<Map<_, Value>>()
    };
    let own_fields = || fields(entity.inherited()).filter(|entry| entry.key != "components");
    let place = |entry: &Entry| content.locate(entry.origin()).to_string();
    json!({
        "name": entity.inherited().get("name"),
        "abstract": entity.is_abstract(),
        "kind": entity.kind(),
        "fields": own_fields().map(|entry| (entry.key.to_string(), json!(entry.value))).collect::<Value>(),
        "componentTypes": types,
        "components": each_field(&|entry| json!(entry.value)),
        "origins": each_field(&|entry| json!(place(entry))),
        "fieldOrigins": own_fields().map(|entry| (entry.key.to_string(), place(entry))).collect::<Value>(),
        "patches": entity.declarations().skip(1).map(|patch| content.locate(patch.span()).to_string()).collect::<Value>(),
    })
}
