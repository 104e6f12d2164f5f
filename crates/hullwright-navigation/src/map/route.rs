//! Routes. A long one is found over patches first, and then tile by tile in the corridor that those make.

use foldhash::HashSet;
use hullwright_core::{Face, Tile};
use pathfinding::directed::astar::astar;
use smallvec::SmallVec;

use super::Map;
use super::distances::{Distances, scaled};
use super::grid::Node;
use super::measure::{BEND, Effort, span, straight_cost};
use super::patches::PatchId;
use crate::cell::SIDES;
use crate::content::{LADDER_COST, STEP};

/// A route to a tile that is at most this far away is first looked for within twice that.
const NEAR: u32 = 8;

/// The effort of looking at one tile.
const TILE_EFFORT: u64 = 3;

const DIAGONALS: [(Face, Face); 4] = [
    (Face::East, Face::South),
    (Face::East, Face::North),
    (Face::West, Face::South),
    (Face::West, Face::North),
];

/// A way from one tile to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "Path")]
#[non_exhaustive]
pub struct Route {
    /// Its tiles, from the first to the last.
    pub tiles: Vec<Tile>,
    /// What it took to find.
    pub effort: Effort,
}

impl Map {
    /// A quick way to whichever of some tiles is nearest. It weighs floors, doors and ladders. A long one
    /// may be a few percent slower than the very quickest.
    #[doc(alias = "find_path")]
    pub fn route(&self, from: Tile, goals: &[Tile]) -> Option<Route> {
        let start = self.grid.node(from)?;
        let goals = goals.iter().filter(|&&goal| self.can_walk(from, goal));
        let goals: SmallVec<[(Tile, Node); 9]> =
            goals.filter_map(|&goal| Some((goal, self.walkable(goal)?))).collect();
        let (aim, mut effort) = (goals.first()?.0, Effort(5));
        let is_close = |tile: Tile, most| tile.deck == from.deck && span(from, tile) <= most;
        let nearby = is_close(aim, NEAR).then(|| {
            self.search(start, &goals, &mut effort, |node| is_close(self.grid.tile(node), 2 * NEAR))
        });
        let tiles = nearby.flatten().or_else(|| {
            let corridor = self.corridor(from, &goals, &mut effort)?;
            let is_inside = |node| corridor.contains(&self.patches.id(&self.grid, node));
            self.search(start, &goals, &mut effort, is_inside)
        });
        Some(Route { tiles: tiles?, effort })
    }

    /// The patches on the way, and those beside them.
    fn corridor(
        &self,
        from: Tile,
        goals: &[(Tile, Node)],
        effort: &mut Effort,
    ) -> Option<HashSet<PatchId>> {
        let Self { grid, patches, .. } = self;
        let mut coarse = Distances::new(self, from, Some(goals.first()?.0));
        let is_goal =
            |&patch: &PatchId| goals.iter().any(|&(_, node)| patches.id(grid, node) == patch);
        let last = std::iter::from_fn(|| coarse.advance()).find(is_goal)?;
        *effort += coarse.effort();
        let beside =
            |patch| patches.get(grid, patch).exits.iter().map(|to| patches.id(grid, to.first));
        Some(coarse.way_to(last).flat_map(|patch| beside(patch).chain([patch])).collect())
    }

    fn search(
        &self,
        start: Node,
        goals: &[(Tile, Node)],
        effort: &mut Effort,
        is_inside: impl Fn(Node) -> bool,
    ) -> Option<Vec<Tile>> {
        let grid = &self.grid;
        let (aim, _) = *goals.first()?;
        let (low, high) = goals.iter().fold((aim, aim), |(low, high), &(goal, _)| {
            let corner = |to: Tile, pick: fn(i32, i32) -> i32| Tile {
                x: pick(to.x, goal.x),
                y: pick(to.y, goal.y),
                deck: pick(to.deck.into(), goal.deck.into()) as i16,
                ..to
            };
            (corner(low, i32::min), corner(high, i32::max))
        });
        let estimate = |&node: &Node| {
            let Tile { x, y, deck, .. } = grid.tile(node);
            let (east, north) =
                (x.abs_diff(x.clamp(low.x, high.x)), y.abs_diff(y.clamp(low.y, high.y)));
            let cost = straight_cost(east, north, deck.abs_diff(deck.clamp(low.deck, high.deck)));
            // A little too high, so that of many equally good ways only one is followed.
            u64::from(scaled(cost + cost / 16, self.least_pace))
        };
        let steps = |&node: &Node| {
            *effort += Effort(TILE_EFFORT);
            let mut steps = SmallVec::<[(Node, u64); 10]>::new();
            let mut add = |next: Option<Node>, cost: u32| {
                if let Some(next) = next.filter(|&next| is_inside(next)) {
                    let cell = grid.cell(next);
                    steps.push((
                        next,
                        (scaled(cost, cell.pace.into()) + u32::from(cell.toll)).into(),
                    ));
                }
            };
            SIDES.into_iter().for_each(|side| add(grid.step(node, side), STEP));
            DIAGONALS.into_iter().for_each(|way| add(grid.diagonal(node, way), STEP + BEND));
            [Face::Up, Face::Down]
                .into_iter()
                .for_each(|way| add(grid.step(node, way), LADDER_COST));
            steps
        };
        let is_goal = |node: &Node| goals.iter().any(|(_, goal)| goal == node);
        let (nodes, _) = astar(&start, steps, estimate, is_goal)?;
        Some(nodes.into_iter().map(|node| grid.tile(node)).collect())
    }
}
