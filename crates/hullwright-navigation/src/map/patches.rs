//! The coarse map over which long distances are measured. A patch is a part of one region whose tiles are
//! joined inside it.

use std::sync::OnceLock;

use hullwright_core::{Face, Region};

use super::grid::{AREA, Grid, Node, SIDE};

/// The numbers depend on history, so their order must never decide anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PatchId(Node);

/// A row of tiles of another region, into which one can step from a patch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    pub(super) face: Face,
    pub(super) first: Node,
    pub(super) last: Node,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Patch {
    pub(super) exits: Vec<Exit>,
    /// The mean cost of a step on it.
    pub(super) pace: u32,
}

#[derive(Clone, Debug)]
struct Divided {
    /// The patch of each tile that is walkable.
    numbers: [u8; Region::AREA],
    patches: Vec<Patch>,
}

/// Each region is divided when a search first comes to it.
#[derive(Clone, Debug, Default)]
pub(super) struct Patches(Vec<OnceLock<Divided>>);

fn divide(grid: &Grid, chunk: usize) -> Divided {
    let mut numbers = [None; Region::AREA];
    let (mut patches, mut found) = (Vec::new(), Vec::new());
    for start in (0..AREA).map(|place| Node::new(chunk, place)) {
        if numbers[start.place()].is_some() || !grid.cell(start).is_walkable() {
            continue;
        }
        let (number, mut size, mut paces) = (patches.len() as u8, 0, 0);
        numbers[start.place()] = Some(number);
        found.push(start);
        while let Some(node) = found.pop() {
            (size, paces) = (size + 1, paces + u32::from(grid.cell(node).pace));
            let inside = grid.steps(node).filter(|next| next.chunk() == chunk);
            found.extend(inside.filter(|next| numbers[next.place()].replace(number).is_none()));
        }
        patches.push(Patch { exits: Vec::new(), pace: paces / size });
    }
    for face in Face::ALL {
        let (first, stride, count, along) = match face {
            Face::Up | Face::Down => (0, 1, AREA, None),
            Face::East => (SIDE - 1, SIDE, SIDE, Some(Face::North)),
            Face::West => (0, SIDE, SIDE, Some(Face::North)),
            Face::South => (0, 1, SIDE, Some(Face::East)),
            Face::North => (AREA - SIDE, 1, SIDE, Some(Face::East)),
        };
        if grid.beside(Node::new(chunk, first), face).is_none() {
            continue;
        }
        for node in (0..count).map(|n| Node::new(chunk, first + n * stride)) {
            let Some((number, next)) = numbers[node.place()].zip(grid.step(node, face)) else {
                continue;
            };
            let exits = &mut patches[usize::from(number)].exits;
            let runs_on = |exit: &&mut Exit| {
                exit.face == face
                    && along.and_then(|along| grid.step(exit.last, along)) == Some(next)
            };
            match exits.last_mut().filter(runs_on) {
                Some(exit) => exit.last = next,
                None => exits.push(Exit { face, first: next, last: next }),
            }
        }
    }
    Divided { numbers: numbers.map(Option::unwrap_or_default), patches }
}

impl Patches {
    pub(super) fn fit(&mut self, grid: &Grid) {
        self.0.resize_with(grid.chunks(), OnceLock::new);
    }

    /// Forgets the regions on whose patches a node has a bearing.
    pub(super) fn forget_around(&mut self, grid: &Grid, node: Node) {
        for near in Face::ALL.into_iter().filter_map(|face| grid.beside(node, face)) {
            self.0[near.chunk()].take();
        }
    }

    #[inline]
    fn divided(&self, grid: &Grid, chunk: usize) -> &Divided {
        self.0[chunk].get_or_init(|| divide(grid, chunk))
    }

    /// The patch of a node that is walkable.
    #[inline]
    pub(super) fn id(&self, grid: &Grid, node: Node) -> PatchId {
        let number = self.divided(grid, node.chunk()).numbers[node.place()];
        PatchId(Node::new(node.chunk(), number.into()))
    }

    pub(super) fn get(&self, grid: &Grid, PatchId(id): PatchId) -> &Patch {
        &self.divided(grid, id.chunk()).patches[id.place()]
    }
}
