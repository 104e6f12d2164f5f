//! Divides the walkable tiles into connected sets, and keeps them as tiles change one at a time.

use std::sync::OnceLock;

use foldhash::HashSet;
use hullwright_core::{Face, Region, Tile};

use super::floods::Floods;
use super::grid::{AREA, Grid, Node};
use crate::cell::SIDES;

/// What joins tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Joints {
    /// Any step, through doors and up ladders too.
    Areas,
    /// Only open floor. A doorway is in no room.
    Rooms,
}

impl Joints {
    fn includes(self, grid: &Grid, node: Node) -> bool {
        let cell = grid.cell(node);
        cell.is_walkable() && (self == Self::Areas || !cell.doors.is_solid)
    }

    #[inline(always)]
    pub(super) fn neighbours(self, grid: &Grid, node: Node) -> impl Iterator<Item = Node> + use<> {
        let step = |face| match self {
            Self::Areas => grid.step(node, face),
            Self::Rooms => grid.open_step(node, face),
        };
        Face::ALL.map(step).into_iter().flatten()
    }
}

/// The number of a set. It depends on history.
pub(super) type Label = u32;

const NONE: Label = Label::MAX;

#[derive(Clone, Debug)]
pub(super) struct Set {
    /// It is 0 while the label is not in use.
    pub(super) size: usize,
    /// Any one of its tiles.
    pub(super) member: Node,
    /// The lowest and highest numbers of the regions that it has had tiles in, along each axis.
    bounds: [[i32; 2]; 2],
    is_enclosed: OnceLock<bool>,
}

#[derive(Clone, Debug)]
pub(super) struct Partition {
    pub(super) joints: Joints,
    /// By node. Nodes past its end have none.
    labels: Vec<Label>,
    pub(super) sets: Vec<Set>,
    free: Vec<Label>,
}

impl Partition {
    pub(super) fn new(grid: &Grid, joints: Joints) -> Self {
        let labels = vec![NONE; grid.cells.len()];
        let mut all = Self { joints, labels, sets: Vec::new(), free: Vec::new() };
        for node in (0..grid.chunks()).flat_map(|chunk| (0..AREA).map(move |n| Node::new(chunk, n)))
        {
            if all.label(node).is_none() && joints.includes(grid, node) {
                let label = all.add_set(node);
                all.paint(grid, node, label);
            }
        }
        all
    }

    #[inline]
    pub(super) fn label(&self, node: Node) -> Option<Label> {
        self.labels.get(node.index()).copied().filter(|&label| label != NONE)
    }

    fn add_set(&mut self, member: Node) -> Label {
        let set = Set {
            size: 0,
            member,
            bounds: [[i32::MAX, i32::MIN]; 2],
            is_enclosed: OnceLock::new(),
        };
        let Some(label) = self.free.pop() else {
            self.sets.push(set);
            return self.sets.len() as Label - 1;
        };
        self.sets[label as usize] = set;
        label
    }

    fn relabel(&mut self, grid: &Grid, node: Node, label: Label) {
        let old = std::mem::replace(&mut self.labels[node.index()], label);
        if let Some(set) = self.sets.get_mut(label as usize) {
            set.size += 1;
            let Region { x, y, .. } = grid.region(node);
            for ([low, high], own) in set.bounds.iter_mut().zip([x, y]) {
                (*low, *high) = (own.min(*low), own.max(*high));
            }
        }
        if let Some(set) = self.sets.get_mut(old as usize) {
            set.size -= 1;
            self.free.extend((set.size == 0).then_some(old));
        }
    }

    /// Gives a label to a node, and to all that are joined to it and lack it.
    fn paint(&mut self, grid: &Grid, start: Node, label: Label) {
        let mut pending = vec![start];
        self.relabel(grid, start, label);
        while let Some(node) = pending.pop() {
            for next in self.joints.neighbours(grid, node) {
                if self.labels[next.index()] != label {
                    self.relabel(grid, next, label);
                    pending.push(next);
                }
            }
        }
    }

    /// Takes out a node whose cell is about to change. What that cuts off gets labels of its own.
    pub(super) fn detach(&mut self, grid: &Grid, node: Node) {
        let (Some(label), joints) = (self.label(node), self.joints) else { return };
        self.relabel(grid, node, NONE);
        let around = |from| joints.neighbours(grid, from).filter(move |&next| next != node);
        let mut floods = Floods::new(around(node), around);
        floods.decide();
        let kept = floods.parts().find(|&part| floods.is_growing(part)).or(floods.parts().next());
        for part in floods.parts() {
            let seed = floods.nodes(part).next().unwrap_or(node);
            if Some(part) == kept {
                let set = &mut self.sets[label as usize];
                (set.member, set.is_enclosed) = (seed, OnceLock::new());
            } else {
                let own = self.add_set(seed);
                floods.nodes(part).for_each(|found| self.relabel(grid, found, own));
            }
        }
    }

    /// Puts back a node whose cell has changed. Smaller sets that it joins take the label of the largest.
    pub(super) fn attach(&mut self, grid: &Grid, node: Node) {
        self.labels.resize(grid.cells.len(), NONE);
        if self.joints.includes(grid, node) {
            let joined = self.joints.neighbours(grid, node).filter_map(|next| self.label(next));
            let largest = joined.max_by_key(|&label| self.sets[label as usize].size);
            let label = largest.unwrap_or_else(|| self.add_set(node));
            self.paint(grid, node, label);
        }
    }

    /// Forgets whether the sets at and beside a node are enclosed.
    pub(super) fn forget_around(&mut self, grid: &Grid, node: Node) {
        for near in SIDES.into_iter().filter_map(|side| grid.beside(node, side)).chain([node]) {
            if let Some(label) = self.label(near) {
                self.sets[label as usize].is_enclosed.take();
            }
        }
    }

    /// Whether a set has a tile in a region, or in one of the eight around it.
    pub(super) fn is_near(&self, grid: &Grid, label: Label, region: Region) -> bool {
        let bounds = self.sets[label as usize].bounds.into_iter().zip([region.x, region.y]);
        let has_any = |step: i32| {
            let (x, y) = (region.x + (step + 1) % 3 - 1, region.y + (step / 3 + 1) % 3 - 1);
            let corner = Tile {
                grid: region.grid,
                deck: region.deck,
                x: x * Region::SIDE,
                y: y * Region::SIDE,
            };
            let labels = grid
                .node(corner)
                .and_then(|node| self.labels.get(node.index()..)?.get(..Region::AREA));
            labels.is_some_and(|labels| labels.contains(&label))
        };
        bounds.into_iter().all(|([low, high], own)| low <= own + 1 && own - 1 <= high)
            && (0..9).any(has_any)
    }

    /// The nodes of a set, in an order that depends on history.
    pub(super) fn nodes(&self, grid: &Grid, label: Label) -> impl Iterator<Item = Node> {
        let member = self.sets[label as usize].member;
        let (mut pending, mut seen) = (vec![member], HashSet::from_iter([member]));
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(self.joints.neighbours(grid, node).filter(|&next| seen.insert(next)));
            Some(node)
        })
    }

    /// Whether no tile of a set lies open to one that has no floor.
    pub(super) fn is_enclosed(&self, grid: &Grid, label: Label) -> bool {
        let is_open = |node: Node, side: Face| {
            let (cell, next) =
                (grid.cell(node), grid.beside(node, side).map(|next| grid.cell(next)));
            !(cell.shut.sides.has(side)
                || self.joints == Joints::Rooms && cell.doors.sides.has(side))
                && next.is_none_or(|next| next.pace == 0 && !next.shut.is_solid)
        };
        *self.sets[label as usize].is_enclosed.get_or_init(|| {
            !self.nodes(grid, label).any(|node| SIDES.into_iter().any(|side| is_open(node, side)))
        })
    }
}
