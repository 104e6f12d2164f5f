//! Where crew can walk.

use hullwright_core::{Direction, EntityId, Position, Tile, name};
use pathfinding::directed::astar::astar;

use super::Goal;
use super::roster::span;
use crate::mechanisms::{Control, Means};
use crate::rules::Layers;
use crate::{EntityRef, Switch, WorldState};

/// The eight tiles around one, in a ring.
pub(super) const RING: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// How deep inside a block of sites crew still tell which to build first.
const DEEPEST: u32 = 8;

/// What a step from one tile to the next meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    Open,
    Door(EntityId),
    Shut,
}

impl EntityRef<'_> {
    /// Whether it is shut, and a bare hand could open it as things stand.
    pub(super) fn opens_by_hand(self) -> bool {
        let is_handle =
            |c: &Control| (c.switch, c.on, c.means) == (Switch::Open, true, Means::Hand);
        !self.is(Switch::Open)
            && self.def().mechanisms_of().any(is_handle)
            && self.def().unmet_guard(self.switches(), Switch::Open, true).is_none()
    }

    pub(super) fn is_door(self) -> bool {
        self.def().has_component(name!("Door"))
    }

    /// Nobody is held by what they stand inside, nor by another actor.
    fn bars(self, from: Position, to: Position) -> bool {
        let mut solids = self.solids().filter(|(part, _)| part.layer.meets(Layers::WALKING));
        solids.any(|(_, bounds)| !bounds.contains(from) && bounds.is_crossed(from, to))
            && !self.is_actor()
    }
}

impl WorldState {
    /// A diagonal step cuts no corner, and goes through no door.
    pub(super) fn passage(&self, from: Tile, to: Tile) -> Passage {
        if !self.has_floor(to) {
            return Passage::Shut;
        } else if from.x != to.x && from.y != to.y {
            let corners = [Tile { x: from.x, ..to }, Tile { y: from.y, ..to }];
            let is_open = corners.into_iter().all(|corner| {
                [(from, corner), (corner, to)]
                    .iter()
                    .all(|&(a, b)| self.passage(a, b) == Passage::Open)
            });
            return if is_open { Passage::Open } else { Passage::Shut };
        }
        let mut passage = Passage::Open;
        for entity in self.entities_on(to).chain(self.entities_on(from)) {
            match entity.bars(from.centre(), to.centre()) {
                true if entity.is_door() && entity.opens_by_hand() => {
                    passage = Passage::Door(entity.id())
                }
                true => return Passage::Shut,
                false => {}
            }
        }
        passage
    }

    /// The tiles one step away along the axes.
    pub(super) fn steps_from(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let beside = Direction::ALL.map(|way| tile.offset(way.step().0, way.step().1));
        beside.into_iter().filter(move |&to| self.passage(tile, to) != Passage::Shut)
    }

    /// The shortest walk to a tile that `suits`, and is at most `slack` from `aim`. Its last tile comes
    /// first.
    pub(super) fn route(
        &self,
        from: Tile,
        (aim, slack): (Tile, u32),
        range: u32,
        suits: impl Fn(Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        ((from.grid, from.deck) == (aim.grid, aim.deck)).then_some(())?;
        let steps = |&tile: &Tile| {
            RING.into_iter().filter_map(move |(x, y)| {
                let to = Some(tile.offset(x, y)).filter(|&to| span(from, to) <= range)?;
                match self.passage(tile, to) {
                    Passage::Open => Some((to, if x == 0 || y == 0 { 10 } else { 14 })),
                    Passage::Door(_) => Some((to, 30)),
                    Passage::Shut => None,
                }
            })
        };
        let estimate = |tile: &Tile| {
            let [x, y] = [tile.x.abs_diff(aim.x), tile.y.abs_diff(aim.y)]
                .map(|d| d.saturating_sub(slack).min(1 << 24));
            10 * x.max(y) + 4 * x.min(y)
        };
        let (mut tiles, _) =
            astar(&from, steps, estimate, |&tile| span(tile, aim) <= slack && suits(tile))?;
        tiles.reverse();
        Some(tiles)
    }

    /// Whether a tile has a floor, and nothing solid in the middle of it.
    pub fn is_standing_room(&self, tile: Tile) -> bool {
        let fills = |entity: EntityRef<'_>| {
            let mut solids = entity.solids().filter(|(part, _)| part.layer.meets(Layers::WALKING));
            !entity.is_actor() && solids.any(|(_, bounds)| bounds.contains(tile.centre()))
        };
        self.has_floor(tile) && !self.entities_on(tile).any(fills)
    }

    /// Whether something on a tile is waiting to be built.
    pub(super) fn is_site(&self, tile: Tile) -> bool {
        let mut jobs = self.entities_on(tile).flat_map(EntityRef::jobs);
        jobs.any(|job| matches!(job.request().goal, Goal::Build { .. }) && !job.is_met())
    }

    /// How many sites lie between this one and a place to stand that will still be there when they are
    /// all built. The deeper ones must be built first.
    pub(super) fn depth_among_sites(&self, site: Tile) -> u32 {
        let is_lasting = |tile| self.is_standing_room(tile) && !self.is_site(tile);
        let ring = |radius: i32| {
            let square = site.offset(-radius, -radius).through(site.offset(radius, radius));
            square.filter(move |&tile| span(site, tile) == radius.unsigned_abs())
        };
        (0..DEEPEST).find(|&depth| ring(depth.cast_signed() + 1).any(is_lasting)).unwrap_or(DEEPEST)
    }

    /// Whether a structure on a tile would leave the ways past it open.
    pub(super) fn is_out_of_the_way(&self, tile: Tile) -> bool {
        let ring = RING.map(|(x, y)| tile.offset(x, y));
        let is_free = ring.map(|tile| self.is_standing_room(tile) && !self.is_site(tile));
        let changes = (0..8).filter(|&n| is_free[n] != is_free[(n + 1) % 8]).count();
        let is_worked_at =
            |entity: EntityRef<'_>| entity.is_door() || entity.def().station.is_some();
        changes <= 2
            && is_free.iter().filter(|&&is_free| is_free).count() >= 3
            && self.entities_on(tile).next().is_none()
            && !ring.into_iter().flat_map(|tile| self.entities_on(tile)).any(is_worked_at)
    }
}
