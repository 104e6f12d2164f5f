//! Where crew can walk.

use hullwright_core::{EntityId, Position, Tile, name};
use hullwright_kernel::rules::Layers;
use hullwright_kernel::{EntityRef, TileRef, WorldState};
use hullwright_mechanisms::{Control, Means};
use hullwright_protocol::{Goal, Switch};
use hullwright_stations::prelude::*;
use pathfinding::directed::astar::astar;

use crate::board::jobs_on;

/// The eight tiles around one, in a ring.
pub(crate) const RING: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// How deep inside a block of sites crew still tell which to build first.
const DEEPEST: u32 = 8;

/// What a step from one tile to the next meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    Open,
    Door(EntityId),
    Shut,
}

/// Whether it is shut, and a bare hand could open it as things stand.
pub(crate) fn opens_by_hand(entity: EntityRef<'_>) -> bool {
    let is_handle = |c: &Control| (c.switch, c.on, c.means) == (Switch::Open, true, Means::Hand);
    !entity.is(Switch::Open)
        && entity.def().mechanisms_of().any(is_handle)
        && entity.def().unmet_guard(entity.switches(), Switch::Open, true).is_none()
}

pub(crate) fn is_door(entity: EntityRef<'_>) -> bool {
    entity.def().has_component(name!("Door"))
}

/// Nobody is held by what they stand inside, nor by another actor.
fn bars(entity: EntityRef<'_>, from: Position, to: Position) -> bool {
    let mut solids = entity.solids().filter(|(part, _)| part.layer.meets(Layers::WALKING));
    solids.any(|(_, bounds)| !bounds.contains(from) && bounds.is_crossed(from, to))
        && !entity.is_actor()
}

/// A diagonal step cuts no corner, and goes through no door.
pub(crate) fn passage(world: &WorldState, from: Tile, to: Tile) -> Passage {
    passage_from(world.tile(from), to)
}

pub(crate) fn passage_from(here: TileRef<'_>, to: Tile) -> Passage {
    let (from, ahead) = (here.tile(), here.near(to));
    if !ahead.has_floor() {
        return Passage::Shut;
    } else if from.x != to.x && from.y != to.y {
        let corners = [Tile { x: from.x, ..to }, Tile { y: from.y, ..to }];
        let is_open = corners.into_iter().all(|corner| {
            [(from, corner), (corner, to)]
                .iter()
                .all(|&(a, b)| passage_from(here.near(a), b) == Passage::Open)
        });
        return if is_open { Passage::Open } else { Passage::Shut };
    }
    let mut passage = Passage::Open;
    for entity in ahead.entities().chain(here.entities()) {
        match bars(entity, from.centre(), to.centre()) {
            true if is_door(entity) && opens_by_hand(entity) => {
                passage = Passage::Door(entity.id())
            }
            true => return Passage::Shut,
            false => {}
        }
    }
    passage
}

/// The shortest walk to a tile that `suits`, and is at most `slack` from `aim`. Its last tile comes
/// first.
pub(crate) fn find_route(
    world: &WorldState,
    from: Tile,
    (aim, slack): (Tile, u32),
    range: u32,
    suits: impl Fn(Tile) -> bool,
) -> Option<Vec<Tile>> {
    ((from.grid, from.deck) == (aim.grid, aim.deck)).then_some(())?;
    let steps = |&tile: &Tile| {
        let here = world.tile(tile);
        RING.into_iter().filter_map(move |(x, y)| {
            let to = Some(tile.offset(x, y)).filter(|&to| span(from, to) <= range)?;
            match passage_from(here, to) {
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
pub(crate) fn is_standing_room(world: &WorldState, tile: Tile) -> bool {
    let fills = |entity: EntityRef<'_>| {
        let mut solids = entity.solids().filter(|(part, _)| part.layer.meets(Layers::WALKING));
        !entity.is_actor() && solids.any(|(_, bounds)| bounds.contains(tile.centre()))
    };
    let found = world.tile(tile);
    found.has_floor() && !found.entities().any(fills)
}

/// Whether something on a tile is waiting to be built.
pub(crate) fn is_site(world: &WorldState, tile: Tile) -> bool {
    let mut jobs = world.entities_on(tile).flat_map(jobs_on);
    jobs.any(|job| matches!(job.request().goal, Goal::Build { .. }) && !job.is_met())
}

/// How many sites lie between this one and a place to stand that will still be there when they are
/// all built. The deeper ones must be built first.
pub(crate) fn depth_among_sites(world: &WorldState, site: Tile) -> u32 {
    let is_lasting = |tile| is_standing_room(world, tile) && !is_site(world, tile);
    let ring = |radius: i32| {
        let square = site.offset(-radius, -radius).through(site.offset(radius, radius));
        square.filter(move |&tile| span(site, tile) == radius.unsigned_abs())
    };
    (0..DEEPEST).find(|&depth| ring(depth.cast_signed() + 1).any(is_lasting)).unwrap_or(DEEPEST)
}

/// Whether a structure on a tile would leave the ways past it open.
pub(crate) fn is_out_of_the_way(world: &WorldState, tile: Tile) -> bool {
    let ring = RING.map(|(x, y)| tile.offset(x, y));
    let is_free = ring.map(|tile| is_standing_room(world, tile) && !is_site(world, tile));
    let changes = (0..8).filter(|&n| is_free[n] != is_free[(n + 1) % 8]).count();
    let is_worked_at = |entity: EntityRef<'_>| is_door(entity) || entity.def().station().is_some();
    changes <= 2
        && is_free.iter().filter(|&&is_free| is_free).count() >= 3
        && world.entities_on(tile).next().is_none()
        && !ring.into_iter().flat_map(|tile| world.entities_on(tile)).any(is_worked_at)
}

/// The most tiles between two along either axis.
pub(crate) fn span(a: Tile, b: Tile) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}
