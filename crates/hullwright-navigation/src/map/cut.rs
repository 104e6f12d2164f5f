//! What would be shut off if something were built on a tile.

use foldhash::HashSet;
use hullwright_core::{Face, Tile};

use smallvec::SmallVec;

use super::Map;
use super::floods::Floods;
use super::grid::Node;
use super::measure::Effort;
use crate::cell::{Cell, Obstruction};

/// The tiles within which a way round a tile counts as no detour.
const LOCAL: usize = 40;

/// What an area would lose by an obstruction on one of its tiles.
///
/// Where it would fall into parts, the outside is kept. That is the part that spreads furthest on deck 0,
/// and of equals the one that spreads furthest in all.
#[derive(Clone, Debug, Default)]
pub struct Cut {
    lost: Vec<Tile>,
    is_lost: HashSet<Tile>,
    /// A tile of the part that is kept, at or beside the obstruction. `None` if nothing is.
    pub outside: Option<Tile>,
    /// What it took to find.
    pub effort: Effort,
}

impl Cut {
    /// The tiles that could no longer be walked to from outside, with the obstructed ones that are filled.
    /// Each part is listed from the obstruction outwards.
    pub fn lost(&self) -> &[Tile] {
        &self.lost
    }

    /// Whether a tile is among those.
    pub fn loses(&self, tile: Tile) -> bool {
        self.is_lost.contains(&tile)
    }
}

/// How far some tiles spread. It never falls as tiles are added, and a ring outdoes what is inside it.
fn extent(tiles: impl Iterator<Item = Tile>) -> [u64; 3] {
    let (mut boxes, mut count) = ([None::<[i32; 4]>; 2], 0);
    for Tile { x, y, deck, .. } in tiles {
        count += 1;
        for around in &mut boxes[usize::from(deck != 0)..] {
            let [west, south, east, north] = around.unwrap_or([x, y, x, y]);
            *around = Some([west.min(x), south.min(y), east.max(x), north.max(y)]);
        }
    }
    let side = |low: i32, high: i32| u64::from(low.abs_diff(high)) + 1;
    let [ground, all] =
        boxes.map(|around| around.map_or(0, |[w, s, e, n]| side(w, e) * side(s, n)));
    [ground, all, count]
}

impl Map {
    /// Floods from around some nodes, on the map as it would be with an obstruction on each.
    fn floods_past<'a>(
        &'a self,
        sites: &'a [(Node, Obstruction)],
    ) -> Floods<impl Fn(Node) -> std::iter::Flatten<std::array::IntoIter<Option<Node>, 6>>> {
        let grid = &self.grid;
        let cell = move |node| match sites.iter().find(|site| site.0 == node) {
            Some(&(_, shuts)) => Cell { shut: grid.cell(node).shut.and(shuts), ..grid.cell(node) },
            None => grid.cell(node),
        };
        let neighbours = move |node| {
            let step = |face| {
                grid.beside(node, face).filter(|&next| cell(node).leads_to(face, cell(next)))
            };
            Face::ALL.map(step).into_iter().flatten()
        };
        let mut seeds = SmallVec::<[Node; 8]>::new();
        for node in sites.iter().flat_map(|&(site, _)| grid.steps(site).chain([site])) {
            seeds.extend((cell(node).is_walkable() && !seeds.contains(&node)).then_some(node));
        }
        Floods::new(seeds.into_iter(), neighbours)
    }

    /// What obstructions on some tiles would shut off. The work is in proportion to that, or to the way round.
    pub fn cut(&self, shut: &[(Tile, Obstruction)]) -> Cut {
        let shut = shut.iter().filter_map(|&(tile, shuts)| Some((self.walkable(tile)?, shuts)));
        let sites: SmallVec<[_; 1]> = shut.collect();
        if sites.is_empty() {
            return Cut::default();
        }
        let mut floods = self.floods_past(&sites);
        floods.decide();
        let outside = loop {
            let tiles = |part| floods.nodes(part).map(|node| self.grid.tile(node));
            let only = floods.parts().next().filter(|_| floods.parts().count() == 1);
            let widest = only.or_else(|| floods.parts().max_by_key(|&part| extent(tiles(part))));
            if floods.parts().all(|part| Some(part) == widest || !floods.is_growing(part)) {
                break widest;
            }
            (0..floods.len()).for_each(|_| floods.spread());
        };
        let inside = floods.parts().filter(|&part| Some(part) != outside);
        let inside = inside.flat_map(|part| floods.nodes(part)).map(|node| self.grid.tile(node));
        let filled = sites.iter().filter(|site| site.1.is_solid).map(|site| self.grid.tile(site.0));
        let lost: Vec<_> = filled.chain(inside).collect();
        Cut {
            is_lost: lost.iter().copied().collect(),
            lost,
            outside: outside.and_then(|part| floods.nodes(part).next()).map(|n| self.grid.tile(n)),
            effort: Effort(5 + floods.len() as u64),
        }
    }

    /// Whether a tile is a doorway or a gap: one can walk on it, and there is no short way round it.
    pub fn is_chokepoint(&self, tile: Tile) -> bool {
        let Some(site) = self.walkable(tile) else { return false };
        let sites = [(site, Obstruction::solid())];
        let mut floods = self.floods_past(&sites);
        while !floods.is_decided() && floods.len() < LOCAL {
            floods.spread();
        }
        floods.parts().count() > 1
    }
}
