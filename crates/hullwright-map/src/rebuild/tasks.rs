//! What there is to build on one grid.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;
use hullwright_core::{Direction, Name, Tile};
use hullwright_world::behaviour::SiteRule;
use hullwright_world::blueprint::Piece;
use hullwright_world::prelude::*;
use hullwright_world::rules::{EntityDef, NodeEntity, ObjectType, Recipe};
use hullwright_world::{EntityRef, Rules, WorldState};

use super::placers::{floor_under, laying};
use super::{Obstacle, Part, PartKind};
use crate::{Grid, Map, MapEntity};

/// The most floors that lie on one another.
const LAYERS: usize = 8;

/// One is finished everywhere before the next is begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// Lattice, then plating.
    Subfloor(usize),
    /// Cables and pipes.
    UnderFloor,
    Floor(usize),
    /// All else at once, so that crew can see what a wall would shut off.
    Rest,
}

/// One ghost, to be placed and built.
#[derive(Clone)]
pub(super) struct Task<'r> {
    /// The index of the part that it is for. A floor has a task for each layer.
    pub(super) part: usize,
    pub(super) stage: Stage,
    pub(super) piece: Piece,
    pub(super) recipe: &'r Recipe,
    /// The prototype that it ends as, or `None` if any at the recipe's last node will do.
    pub(super) result: Option<Name>,
}

impl Task<'_> {
    /// Whether it hangs on a wall, and is built from its front.
    pub(super) fn is_mounted(&self) -> bool {
        self.recipe.conditions.iter().any(|it| it.rule() == Some(&SiteRule::OnWall))
    }

    /// The board that makes its frame what it is.
    pub(super) fn board(&self, rules: &Arc<Rules>) -> Option<Name> {
        let book = rules.recipe_book();
        let fits = |&board: &Name| matches!(book.bill(self.recipe.id, Some(board)), Some(Ok(_)));
        book.boards_for(self.result?).iter().copied().find(fits)
    }

    fn is_met_by(&self, entity: EntityRef<'_>, part: &Part) -> bool {
        let is_alike = || self.result.is_none() && entity.node_id() == self.recipe.target;
        let is_it = [Some(part.id), self.result].contains(&Some(entity.prototype()));
        entity.ghost().is_none() && entity.position().tile() == part.at && (is_it || is_alike())
    }
}

pub(super) struct Tasks<'r> {
    pub(super) rules: &'r Arc<Rules>,
    pub(super) parts: Vec<Part>,
    pub(super) all: Vec<Task<'r>>,
    /// The floors that are there from the start.
    pub(super) ground: Vec<(Tile, Name)>,
    /// Those that no item lays, and that are put on their plating once the cables are in.
    pub(super) coverings: Vec<(Tile, Name)>,
    ways: HashMap<Name, Way<'r>>,
}

/// How a prototype is built, or why it is not. `None` if no recipe leads to it.
type Way<'r> = Option<Result<(&'r Recipe, Option<Name>), Obstacle>>;

/// The recipe that lays a floor or a cable. Most ids have none, and `Rules::recipe` would then search for a near miss.
fn laying_recipe(rules: &Rules, id: Name) -> Option<&Recipe> {
    rules.recipe(Some(laying(id)).filter(|&id| rules.has_recipe(id))?).ok()
}

fn way_to<'r>(rules: &'r Arc<Rules>, def: &EntityDef) -> Way<'r> {
    if let Ok(way) = rules.structure_recipe(def.id) {
        return Some(Ok(way));
    }
    let node = def.buildable()?.node;
    let mut structures =
        rules.recipes().iter().filter(|it| it.object_type == ObjectType::Structure);
    structures.find(|recipe| {
        recipe.path.first().is_some_and(|&edge| rules.path(rules[edge].from, node).is_some())
    })?;
    Some(Err(match rules[node].entity {
        NodeEntity::Board(_) => Obstacle::NoBoard,
        _ => Obstacle::NotMeantToBeBuilt(rules[node].name),
    }))
}

impl<'r> Tasks<'r> {
    pub(super) fn of(
        map: &Map,
        grid: &Grid,
        rules: &'r Arc<Rules>,
        unplanned: &mut BTreeMap<Name, usize>,
    ) -> Self {
        let (parts, all, ground, coverings, ways) = Default::default();
        let mut tasks = Self { rules, parts, all, ground, coverings, ways };
        let part = |id, kind, at| Part { id, kind, grid: grid.uid, at, left: None };
        for tile in &grid.tiles {
            tasks.add_floor(part(tile.floor, PartKind::Floor, Tile::new(tile.x, tile.y)));
        }
        for entity in map.entities().iter().filter(|it| it.parent == Some(grid.uid)) {
            let Some(def) = entity.prototype.and_then(|id| rules.entity(id)) else { continue };
            let at = entity.tile();
            if entity.is_anchored(def)
                && !tasks.add_fixture(def, entity, part(def.id, PartKind::Structure, at))
            {
                *unplanned.entry(def.id).or_default() += 1;
            }
        }
        tasks.turn_mounts_to_rooms();
        tasks
    }

    fn way(&mut self, def: &EntityDef) -> Way<'r> {
        self.ways.entry(def.id).or_insert_with(|| way_to(self.rules, def)).clone()
    }

    fn add_floor(&mut self, mut part: Part) {
        let rules = self.rules;
        let layers = std::iter::successors(Some(part.id), |&id| floor_under(rules.content(), id));
        let is_laid = |id| laying_recipe(rules, id).is_some();
        let mut laid = Vec::new();
        for floor in layers.take(LAYERS) {
            match laying_recipe(rules, floor) {
                Some(recipe) => laid.push((floor, recipe)),
                None if floor == part.id
                    && floor_under(rules.content(), floor).is_some_and(is_laid) =>
                {
                    self.coverings.push((part.at, floor));
                    part.left = Some(Obstacle::NaturalGround);
                }
                None => {
                    self.ground.extend(rules.catalog().floor(floor).map(|_| (part.at, floor)));
                    part.left = part.left.or(laid.is_empty().then_some(Obstacle::NaturalGround));
                    break;
                }
            }
        }
        let mut is_covered = false;
        for (n, (floor, recipe)) in laid.into_iter().rev().enumerate() {
            is_covered |= rules.catalog().floor(floor).is_some_and(|it| !it.is_subfloor);
            let stage = if is_covered { Stage::Floor(n) } else { Stage::Subfloor(n) };
            let piece = Piece::new(recipe.id, part.at, Direction::South);
            self.all.push(Task { part: self.parts.len(), stage, piece, recipe, result: None });
        }
        self.parts.push(part);
    }

    /// False if no recipe leads to it.
    fn add_fixture(&mut self, def: &EntityDef, entity: &MapEntity, mut part: Part) -> bool {
        let cable = laying_recipe(self.rules, def.id).filter(|_| def.buildable().is_none());
        let Some(way) = cable.map(|recipe| Ok((recipe, Some(def.id)))).or_else(|| self.way(def))
        else {
            return false;
        };
        part.kind = if cable.is_some() { PartKind::Cable } else { PartKind::Structure };
        match way {
            Ok((recipe, result)) => {
                let is_under = cable.is_some() || def.has_component("SubFloorHide");
                let stage = if is_under { Stage::UnderFloor } else { Stage::Rest };
                let facing =
                    if recipe.can_rotate { entity.rotation.direction() } else { Direction::South };
                let piece = Piece::new(cable.map_or(def.id, |it| it.id), part.at, facing);
                self.all.push(Task { part: self.parts.len(), stage, piece, recipe, result });
            }
            Err(obstacle) => part.left = Some(obstacle),
        }
        self.parts.push(part);
        true
    }

    /// Mappers leave what hangs on a wall facing any way, but a player can hang it only on an open side.
    fn turn_mounts_to_rooms(&mut self) {
        let is_wall = |task: &&Task<'_>| {
            self.rules
                .entity(task.piece.prototype)
                .is_some_and(|def| def.tags.contains(&"Wall".into()))
        };
        let walls = BTreeSet::from_iter(self.all.iter().filter(is_wall).map(|it| it.piece.at));
        for Task { piece, .. } in self.all.iter_mut().filter(|it| it.is_mounted()) {
            let is_open = |facing: &Direction| {
                let (east, north) = facing.step();
                !walls.contains(&piece.at.offset(east, north))
            };
            let open = [piece.facing].into_iter().chain(Direction::ALL).find(is_open);
            piece.facing = open.unwrap_or(piece.facing);
        }
    }

    /// Goes by what stands in the world, whatever crew have reported.
    pub(super) fn inspect(&mut self, world: &WorldState) {
        let mut counted = BTreeSet::new();
        for task in &self.all {
            let part = &mut self.parts[task.part];
            if part.left == Some(Obstacle::NaturalGround) {
                continue;
            }
            let stands = match part.kind {
                PartKind::Floor => world.floor(part.at).is_some_and(|floor| floor.id == part.id),
                _ => world
                    .entities_on(part.at)
                    .any(|it| task.is_met_by(it, part) && counted.insert(it.id())),
            };
            part.left = (!stands).then(|| part.left.take().unwrap_or(Obstacle::OtherResult));
        }
    }
}
