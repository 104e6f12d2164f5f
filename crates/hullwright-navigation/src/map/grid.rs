//! The cells of all tiles, numbered so that a step to a neighbour takes no look-up.

use foldhash::HashMap;
use hullwright_core::{Face, Region, Tile};

use crate::cell::Cell;

pub(super) const SIDE: u32 = Region::SIDE.unsigned_abs();
pub(super) const AREA: u32 = SIDE * SIDE;

/// A tile of a grid. The numbers depend on history, so their order must never decide anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

impl Node {
    pub(super) fn new(chunk: usize, place: u32) -> Self {
        Self(chunk as u32 * AREA + place)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn chunk(self) -> usize {
        (self.0 / AREA) as usize
    }

    /// Its place among the tiles of its region.
    #[inline]
    pub(super) fn place(self) -> usize {
        (self.0 % AREA) as usize
    }
}

#[derive(Clone, Debug)]
struct Chunk {
    corner: Tile,
    /// By face.
    neighbours: [Option<u32>; 6],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub(super) cells: Vec<Cell>,
    chunks: Vec<Chunk>,
    numbers: HashMap<Region, u32>,
}

impl Grid {
    pub(super) fn chunks(&self) -> usize {
        self.chunks.len()
    }

    #[inline]
    pub(super) fn node(&self, tile: Tile) -> Option<Node> {
        Some(Node(self.numbers.get(&tile.region())? * AREA + tile.index_in_region() as u32))
    }

    /// Adds a region that is not in it yet, with no floor.
    pub(super) fn add(&mut self, region: Region) {
        let (number, corner) =
            (self.chunks.len() as u32, region.tiles().next().unwrap_or_default());
        let neighbours = Face::ALL.map(|face| {
            let Tile { x, y, deck, .. } = Tile { x: region.x, y: region.y, ..corner }.beside(face);
            let other = *self.numbers.get(&Region { x, y, deck, ..region })?;
            self.chunks[other as usize].neighbours[face.opposite() as usize] = Some(number);
            Some(other)
        });
        self.chunks.push(Chunk { corner, neighbours });
        self.numbers.insert(region, number);
        self.cells.resize(self.cells.len() + AREA as usize, Cell::default());
    }

    #[inline]
    pub(super) fn tile(&self, node: Node) -> Tile {
        let corner = self.chunks[node.chunk()].corner;
        let (x, y) = (node.0 % SIDE, node.0 % AREA / SIDE);
        Tile { x: corner.x + x.cast_signed(), y: corner.y + y.cast_signed(), ..corner }
    }

    #[inline]
    pub(super) fn region(&self, node: Node) -> Region {
        self.tile(node).region()
    }

    #[inline]
    pub(super) fn cell(&self, node: Node) -> Cell {
        self.cells[node.index()]
    }

    #[inline(always)]
    pub(super) fn beside(&self, node: Node, face: Face) -> Option<Node> {
        const LAST: u32 = SIDE - 1;
        let (x, y) = (node.0 % SIDE, node.0 % AREA / SIDE);
        let (x, y) = match face {
            Face::East if x < LAST => return Some(Node(node.0 + 1)),
            Face::West if x > 0 => return Some(Node(node.0 - 1)),
            Face::North if y < LAST => return Some(Node(node.0 + SIDE)),
            Face::South if y > 0 => return Some(Node(node.0 - SIDE)),
            Face::East | Face::West => (LAST - x, y),
            Face::North | Face::South => (x, LAST - y),
            Face::Up | Face::Down => (x, y),
        };
        Some(Node(self.chunks[node.chunk()].neighbours[face as usize]? * AREA + y * SIDE + x))
    }

    /// The node across a face, if one can step there.
    #[inline(always)]
    pub(super) fn step(&self, node: Node, face: Face) -> Option<Node> {
        self.beside(node, face).filter(|&next| self.cell(node).leads_to(face, self.cell(next)))
    }

    /// The same, if that takes no door and no ladder.
    #[inline(always)]
    pub(super) fn open_step(&self, node: Node, face: Face) -> Option<Node> {
        self.beside(node, face).filter(|&next| self.cell(node).is_open_to(face, self.cell(next)))
    }

    /// Where a diagonal step leads. It cuts no corner, and goes through no door.
    #[inline(always)]
    pub(super) fn diagonal(&self, node: Node, (one, other): (Face, Face)) -> Option<Node> {
        self.open_step(self.open_step(node, one)?, other)?;
        self.open_step(self.open_step(node, other)?, one)
    }

    /// All the nodes that one can step to along an axis.
    #[inline(always)]
    pub(super) fn steps(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        Face::ALL.map(|face| self.step(node, face)).into_iter().flatten()
    }
}
