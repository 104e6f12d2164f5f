//! Reads blueprints from content and from text files.

use std::collections::BTreeMap;

use hullwright_construction::prelude::*;
use hullwright_content::{Location, Node, Problem, SourceFile, Span, ValueError, parse_documents};
use hullwright_core::{Direction, Name, Rect, Tile};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::{EntityDef, Layers};
use hullwright_kernel::system::Compiler;
use hullwright_protocol::Refusal;

use crate::blueprint::{Blueprint, Piece};
use crate::limits::BLUEPRINT_PARTS;
use crate::settings::{Settings, copiers};

const FIELDS: &[&str] =
    &["type", "id", "parent", "abstract", "name", "floor", "map", "legend", "floors", "pieces"];

pub(crate) const FACINGS: [&str; 4] = ["south", "east", "north", "west"];

/// The `blueprint` prototypes of some rules.
#[derive(Debug, Default)]
struct Library(BTreeMap<Name, Blueprint>);

struct Reading<'a> {
    rules: &'a Rules,
    blueprint: Blueprint,
    /// What fills each tile.
    solids: BTreeMap<Tile, Name>,
    problems: Vec<(Problem, Span)>,
}

/// Reads `x,y` or `x,y,deck`.
fn offset(node: &Node) -> Result<Tile, ValueError> {
    let parts = node.text().map_or_else(
        || node.items().iter().filter_map(Node::text).map(|part| part.as_str()).collect(),
        |text| Vec::from_iter(text.as_str().split(',')),
    );
    let numbers: Option<Vec<i16>> =
        parts.into_iter().map(|part| part.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y]) => Ok(Tile::new(x.into(), y.into())),
        Some(&[x, y, deck]) => Ok(Tile { deck, ..Tile::new(x.into(), y.into()) }),
        _ => Err(node.expected("whole numbers such as `2,0`, or `2,0,1` for a deck up")),
    }
}

impl Reading<'_> {
    fn check_keys(&mut self, node: &Node, owner: &str, known: &[&str]) {
        for entry in node.entries().iter().filter(|entry| !known.contains(&entry.key.as_str())) {
            let problem = Problem::error(format!("{owner} has no field `{}`", entry.key));
            self.report(problem.suggesting(&entry.key, known), entry.key_span);
        }
    }

    /// A letter of the legend is read once for each of its tiles, and reported once.
    fn report(&mut self, problem: Problem, span: Span) {
        if self.problems.iter().all(|own| own.1 != span) {
            self.problems.push((problem, span));
        }
    }

    fn check_size(&self, more: u64, node: &Node) -> Result<(), ValueError> {
        let parts = (self.blueprint.floors.len() + self.blueprint.pieces.len()) as u64;
        let fits = parts.saturating_add(more) <= BLUEPRINT_PARTS as u64;
        fits.then_some(())
            .ok_or_else(|| node.expected(format!("at most {BLUEPRINT_PARTS} floors and pieces")))
    }

    fn add_floor(&mut self, written: &Node, tiles: Rect) -> Result<(), ValueError> {
        let (id, catalog): (Name, _) = (written.read()?, self.rules.catalog());
        self.check_size(tiles.area(), written)?;
        if id == "none" {
            return Ok(());
        } else if catalog.floor(id).is_none() {
            let problem = Problem::error(format!("there is no tile `{id}`"));
            self.report(problem.suggesting(&id, catalog.floor_ids()), written.span());
        } else if self.rules.floor_recipe(id).is_err() {
            self.report(
                Problem::warning(format!("no recipe lays the floor `{id}`")),
                written.span(),
            );
        }
        self.blueprint.floors.extend(tiles.tiles().map(|tile| (tile, id)));
        Ok(())
    }

    fn settings(&mut self, fields: &Node) -> Result<Settings, ValueError> {
        let pairs = fields.pairs::<Node>("settings")?;
        if let Some(written) = fields.get("settings") {
            let copiers = copiers(self.rules);
            self.check_keys(
                written,
                "`settings`",
                &Vec::from_iter(copiers.iter().flat_map(|own| own.keys).copied()),
            );
            copiers.iter().try_for_each(|copier| (copier.check)(written))?;
        }
        Ok(Settings(pairs.into_iter().map(|(key, value)| (key, value.to_string())).collect()))
    }

    fn add_pieces(&mut self, fields: &Node, at: Tile) -> Result<(), ValueError> {
        let ways = Vec::from_iter(FACINGS.into_iter().zip(Direction::ALL));
        let facing = fields.get("facing").map_or(Ok(Direction::South), |way| way.choice(&ways))?;
        for written in fields.field::<Vec<Node>>("spawn")? {
            self.check_size(1, &written)?;
            let piece =
                Piece { prototype: written.read()?, at, facing, settings: self.settings(fields)? };
            let def = match self.rules.find_entity(piece.prototype) {
                Ok(def) => def,
                Err(refusal) => {
                    self.report(Problem::error(refusal.to_string()), written.span());
                    continue;
                }
            };
            if def.is_item || def.buildable().is_none() {
                let text = format!("`{}` is no structure that can be built", def.id);
                self.report(Problem::error(text), written.span());
            }
            let filled = piece.covers(self.rules).tiles().filter(|_| is_solid(def));
            if let Some(other) =
                Vec::from_iter(filled.filter_map(|tile| self.solids.insert(tile, def.id))).first()
            {
                self.report(
                    Problem::warning(format!("`{}` overlaps `{other}`", def.id)),
                    written.span(),
                );
            }
            self.blueprint.pieces.push(piece);
        }
        Ok(())
    }

    /// A list of maps is one for each deck, from the bottom. The offset 0,0 is the first letter of the last row.
    fn add_maps(&mut self, fields: &Node) -> Result<(), ValueError> {
        let legend = fields.pairs::<Node>("legend")?;
        legend.iter().for_each(|(_, sign)| {
            self.check_keys(sign, "a sign", &["floor", "spawn", "facing", "settings"])
        });
        for (deck, map) in (0..i16::MAX).zip(fields.field::<Vec<Node>>("map")?) {
            let rows = (0..).zip(map.read::<Name>()?.as_str().trim_end().lines().rev());
            let cells = rows
                .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| (x, y, letter)));
            for (x, y, letter) in cells.filter(|&(.., letter)| !". ".contains(letter)) {
                let Some((_, sign)) = legend.iter().find(|(key, _)| key.chars().eq([letter]))
                else {
                    self.report(
                        Problem::error(format!("the `legend` has no `{letter}`")),
                        map.span(),
                    );
                    continue;
                };
                let at = Tile { deck, ..Tile::new(x, y) };
                sign.get("floor")
                    .or(fields.get("floor"))
                    .into_iter()
                    .try_for_each(|id| self.add_floor(id, at.into()))?;
                self.add_pieces(sign, at)?;
            }
        }
        Ok(())
    }

    fn add_all(&mut self, fields: &Node) -> Result<(), ValueError> {
        self.check_keys(fields, "a blueprint", FIELDS);
        self.add_maps(fields)?;
        for run in fields.field::<Vec<Node>>("floors")? {
            self.check_keys(&run, "a floor", &["floor", "from", "to"]);
            let from = offset(&run.required("from")?)?;
            self.add_floor(
                &run.required("floor")?,
                Rect::new(from, run.get("to").map_or(Ok(from), offset)?),
            )?;
        }
        for piece in fields.field::<Vec<Node>>("pieces")? {
            self.check_keys(&piece, "a piece", &["spawn", "at", "facing", "settings"]);
            piece.required::<Node>("spawn")?;
            self.add_pieces(&piece, offset(&piece.required("at")?)?)?;
        }
        Ok(())
    }
}

/// Whether it fills the middle of its tile, unlike a pane along one edge.
fn is_solid(def: &EntityDef) -> bool {
    def.body
        .iter()
        .any(|part| part.layer.meets(Layers::WALKING) && part.bounds.contains(Default::default()))
}

/// The blueprint, unless one of the problems is an error.
fn read(fields: &Node, rules: &Rules) -> (Option<Blueprint>, Vec<(Problem, Span)>) {
    let (blueprint, solids, problems) = Default::default();
    let mut reading = Reading { rules, blueprint, solids, problems };
    if let Err(error) = reading.add_all(fields) {
        reading.report(Problem::error(error.to_string()), error.span);
    }
    let is_sound = reading.problems.iter().all(|(problem, _)| !problem.is_error());
    (is_sound.then_some(reading.blueprint), reading.problems)
}

pub(crate) fn compile_blueprints(compiler: &mut Compiler<'_>) {
    let (content, mut library) = (compiler.content(), Library::default());
    for prototype in content.of_kind("blueprint").filter(|it| it.is_usable()) {
        let blueprint = compiler.read(prototype, |reader| {
            let (blueprint, problems) = read(prototype.fields(), reader.rules());
            problems.into_iter().for_each(|(problem, span)| reader.report(problem, span));
            blueprint
        });
        library.0.extend(blueprint.map(|own| (prototype.id(), own)));
    }
    compiler.insert_part(library);
}

impl Blueprint {
    /// Reads a file that has one `blueprint` prototype, such as [`Blueprint::to_yaml`] writes. `path` is for messages.
    ///
    /// # Errors
    /// All that is wrong with it, each with its place.
    pub fn from_yaml(
        path: &str,
        text: impl Into<Vec<u8>>,
        rules: &Rules,
    ) -> Result<Self, Vec<Problem>> {
        let (file, mut problems) =
            (SourceFile::decode(path, text.into()).map_err(|it| vec![it])?, Vec::new());
        let documents = parse_documents(&file, &mut problems);
        let mut all = documents.iter().filter(|it| !it.is_null()).flat_map(|it| {
            if it.items().is_empty() { std::slice::from_ref(it) } else { it.items() }
        });
        let is_blueprint = |node: &&Node| {
            node.get("type").and_then(Node::text).is_some_and(|kind| kind == "blueprint")
        };
        let (blueprint, found) = match (all.next().filter(is_blueprint), all.next()) {
            _ if problems.iter().any(Problem::is_error) => return Err(problems),
            (Some(fields), None) => read(fields, rules),
            _ => {
                return Err(vec![
                    Problem::error("expected one `type: blueprint`").at(Location::whole_file(path)),
                ]);
            }
        };
        blueprint.ok_or_else(|| {
            found
                .into_iter()
                .map(|(problem, span)| problem.at(Location::new(&file, span)))
                .collect()
        })
    }
}

/// The blueprints in content.
#[easy_ext::ext(BlueprintRules)]
pub impl Rules {
    /// Each with its id, sorted.
    fn blueprints(&self) -> impl Iterator<Item = (Name, &Blueprint)> {
        self.part().into_iter().flat_map(|Library(all)| all).map(|(&id, own)| (id, own))
    }

    /// The one with this id.
    ///
    /// # Errors
    /// That there is none, with a guess at what was meant.
    fn blueprint(&self, id: impl Into<Name>) -> Result<&Blueprint, Refusal> {
        let id = id.into();
        let found = self.part().and_then(|Library(all)| all.get(&id));
        found
            .ok_or_else(|| Refusal::unknown_id("blueprint", id, self.blueprints().map(|own| own.0)))
    }
}
