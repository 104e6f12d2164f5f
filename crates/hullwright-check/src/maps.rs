//! Reads each map once, for all the rules about maps.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use hullwright_content::{Node, Problem, Prototype, Side, Span};
use hullwright_core::{Name, Tile};
use hullwright_map::{Grid, Map, MapEntity, Migrations};
use hullwright_world::rules::EntityDef;
use rayon::prelude::*;

use crate::kinds::{MAP_RULES, OVERRIDE_KINDS, unknown_prototype, unreadable_file};
use crate::{Checker, Kind};

/// An entity that is right on a grid, and its prototype.
pub(crate) type Placed<'m> = (&'m MapEntity, &'m EntityDef);

pub(crate) struct CheckedMap<'m, 'c> {
    pub(crate) checker: &'m Checker<'c>,
    pub(crate) map: &'m Map,
    /// Each grid, with what is on it.
    pub(crate) grids: Vec<(&'m Grid, Vec<Placed<'m>>)>,
    /// Every override, with its entity.
    pub(crate) overrides: Vec<(&'m MapEntity, &'m Node)>,
}

impl<'m, 'c> CheckedMap<'m, 'c> {
    fn new(checker: &'m Checker<'c>, map: &'m Map) -> Self {
        let (mut on_grids, mut overrides) = (HashMap::<_, Vec<_>>::default(), Vec::new());
        for alike in map.entities().chunk_by(|a, b| a.prototype == b.prototype) {
            let def = alike[0].prototype.and_then(|id| checker.rules.entity(id));
            for entity in alike {
                on_grids.entry(entity.parent).or_default().extend(def.map(|def| (entity, def)));
                overrides.extend(entity.overrides().map(|own| (entity, own)));
            }
        }
        let grids =
            map.grids().iter().map(|it| (it, on_grids.remove(&Some(it.uid)).unwrap_or_default()));
        Self { checker, map, grids: grids.collect(), overrides }
    }

    /// An entity by its prototype and its place, which stay the same when the map is saved again.
    pub(crate) fn name(&self, entity: &MapEntity) -> String {
        let Tile { x, y, .. } = self.map.outermost(entity).tile();
        entity.prototype.map_or("the grid".into(), |id| format!("`{id}` at {x},{y}"))
    }

    /// Whether it is in one of the folders where the game keeps wrecks, parts of dungeons and tests. Those are not meant to work.
    pub(crate) fn is_derelict(&self) -> bool {
        let (_, path) = self.map.file().path().split_once("Maps/").unwrap_or_default();
        path.split('/')
            .any(|folder| ["Dungeon", "Lavaland", "Ruins", "Salvage", "Test"].contains(&folder))
    }

    pub(crate) fn at(&self, span: Span, problem: Problem) -> Problem {
        problem.at(self.map.locate(span))
    }

    /// Whether a flag of a component is set, given its default.
    pub(crate) fn flag(
        &self,
        entity: &MapEntity,
        (component, key): (&str, &str),
        usual: bool,
    ) -> bool {
        let written = entity.value(self.checker.content, component, key);
        written.and_then(|it| it.read().ok()).unwrap_or(usual)
    }

    /// Runs the rules about fields and values.
    fn faults_of_overrides(&self) -> Vec<(&'static Kind, Problem)> {
        let entities = self.checker.content.of_kind("entity");
        let mut writers = entities.filter(|it| {
            !it.is_abstract() && it.code().is_some() == self.checker.content.code().is_some()
        });
        let Some(writer) = writers.next() else { return Vec::new() };
        let components = Vec::from_iter(self.overrides.iter().map(|own| own.1));
        let checker = self.checker.of_overrides(writer, &components);
        let faults = OVERRIDE_KINDS.iter().flat_map(|&kind| {
            (kind.find)(&checker)
                .into_iter()
                .filter_map(move |it| Some((kind, it.in_map(self.map)?)))
        });
        faults.collect()
    }
}

/// The problems of all maps and migrations.
pub(crate) fn check(checker: &Checker<'_>) -> Vec<(&'static Kind, Problem)> {
    let (content, unreadable) = (checker.content, &unreadable_file::KIND);
    let migrations = Migrations::load(content);
    let each = Map::paths(content).into_par_iter().with_max_len(1).flat_map_iter(|path| {
        let map = match Map::load(content, &path, &migrations) {
            Ok(map) => map,
            Err(problem) => return vec![(unreadable, problem)],
        };
        let checked = CheckedMap::new(checker, &map);
        let found = MAP_RULES
            .iter()
            .flat_map(|&(kind, find)| find(&checked).into_iter().map(move |it| (kind, it)));
        once_each(found.chain(checked.faults_of_overrides()))
    });
    let mut all = Vec::from_par_iter(each);
    all.extend(migrations.problems.iter().map(|it| (unreadable, it.clone())));
    all.extend(migrations.renames().filter_map(|(old, new, at)| {
        let problem = undefined(checker, "entity", new)?;
        let message = format!("`{old}` migrates to nothing that exists: {}", problem.message);
        let problem = Problem { message, ..problem }.at(at.clone());
        Some((
            &unknown_prototype::KIND,
            match migrations.apply(new) {
                Some(last) if last == new => problem,
                last => problem.with_help(format!(
                    "the game does not migrate an id twice; write `{}`",
                    last.unwrap_or("null".into())
                )),
            },
        ))
    }));
    all
}

/// The game writes a map, so one fault may be in it a thousand times. It is told at the first.
fn once_each(all: impl Iterator<Item = (&'static Kind, Problem)>) -> Vec<(&'static Kind, Problem)> {
    let mut alike = BTreeMap::<_, (_, usize)>::new();
    for (kind, problem) in all {
        alike.entry((kind.name, problem.message.clone())).or_insert(((kind, problem), 0)).1 += 1;
    }
    let told = alike.into_values().map(|((kind, mut problem), count)| {
        if count > 1 {
            let times = format!("this map has it {count} times");
            problem.help =
                Some(problem.help.map_or(times.clone(), |help| format!("{help} ({times})")));
        }
        (kind, problem)
    });
    told.collect()
}

fn undefined(checker: &Checker<'_>, kind: &str, id: Name) -> Option<Problem> {
    let known = checker.content.of_kind(kind).filter(|it| it.is_usable()).map(Prototype::id);
    match checker.content.get(kind, id) {
        Some(found) if found.is_usable() => None,
        Some(_) => Some(Problem::error(format!(
            "the {kind} `{id}` is abstract, so it can only be a parent"
        ))),
        None => {
            Some(Problem::error(format!("the {kind} `{id}` is not defined")).suggesting(&id, known))
        }
    }
}

pub(crate) fn undefined_ids(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    let CheckedMap { checker, map, .. } = *checked;
    let groups = map.entities().chunk_by(|a, b| a.named_at == b.named_at);
    let entities = groups.filter_map(|all| Some(("entity", all[0].prototype?, all[0].named_at)));
    let is_floor = |id: &Name| *id != "Space" && checker.content.get("tileAlias", *id).is_none();
    let tiles =
        map.tile_ids().filter_map(|it| Some(("tile", it.text().filter(is_floor)?, it.span())));
    let mut seen = HashSet::default();
    let decals = map.grids().iter().flat_map(|grid| &grid.decals).filter(|it| seen.insert(it.id));
    let ids = entities.chain(tiles).chain(decals.map(|it| ("decal", it.id, it.named_at)));
    ids.filter_map(|(kind, id, span)| Some(checked.at(span, undefined(checker, kind, id)?)))
        .collect()
}

/// The fields of a component that are indented as those of its entity.
pub(crate) fn stray_fields(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    let own =
        ["uid", "components", "mapInit", "paused", "missingComponents", "type"].map(Name::new);
    let entries = checked.map.entities().iter().flat_map(|entity| entity.written.entries());
    let strays = entries.filter(|entry| !own.contains(&entry.key)).map(|entry| {
        let problem = Problem::warning(format!("an entity of a map has no field `{}`", entry.key));
        let problem = problem.with_help("if it is a component's, indent it further");
        checked.at(entry.key_span, problem.suggesting(&entry.key, own))
    });
    strays.collect()
}

/// Only the server reads a map.
pub(crate) fn unknown_components(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    let CheckedMap { checker, .. } = *checked;
    let Some(code) = checker.content.code().filter(|code| code.has_engine()) else {
        return Vec::new();
    };
    let mut seen = HashSet::default();
    let unknown = checked.overrides.iter().filter_map(|(_, own)| {
        let name = own.type_name().filter(|&name| seen.insert(name))?;
        let is_known = checker.schema.component(name).is_some_and(|class| class.is_from_code());
        (!is_known
            && code.ignores(Side::Server, name, true) != Some(true)
            && !code.may_hide(&name))
        .then_some(())?;
        let known = checker.schema.components().into_iter().map(|class| class.name);
        let problem = Problem::error(format!("the C# has no component `{name}`"));
        Some(checked.at(own.get("type")?.span(), problem.suggesting(&name, known)))
    });
    unknown.collect()
}
