//! Where someone has to stand to work on a thing.

use hullwright_construction::prelude::*;
use hullwright_core::{Face, Position, Rect, Tile};
use hullwright_kernel::rules::Layers;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::{Area, Map, span};
use hullwright_protocol::SiteRule;

/// A tile and the eight around it, the nearest first.
pub(crate) const AROUND: [(i32, i32); 9] =
    [(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

pub(crate) fn around(tile: Tile) -> impl Iterator<Item = Tile> {
    AROUND.into_iter().map(move |(x, y)| tile.offset(x, y))
}

/// What an entity is in, or itself if it is on the floor.
pub(crate) fn outermost(entity: EntityRef<'_>) -> EntityRef<'_> {
    std::iter::successors(Some(entity), |inner| inner.holder()).last().unwrap_or(entity)
}

/// Whether it is the ghost of something that is mounted on a wall, which is built from its front.
pub(crate) fn is_mounted(entity: EntityRef<'_>) -> bool {
    let conditions = entity.plan().into_iter().flat_map(|(recipe, _)| &recipe.conditions);
    conditions.filter_map(|condition| condition.rule()).any(|rule| matches!(rule, SiteRule::OnWall))
}

/// Whether someone at a position could work on an entity that is on the floor. Nobody builds where they stand.
pub(crate) fn can_work_from(entity: EntityRef<'_>, at: Position) -> bool {
    let (own, tile) = (entity.covers().nearest(at.tile()), at.tile());
    let is_in_front = || {
        let (east, north) = entity.rotation().direction().step();
        east * (tile.x - own.x) + north * (tile.y - own.y) > 0
    };
    (tile != own || entity.def().is_item)
        && entity.check_reach_from(at, WorldState::REACH).is_ok()
        && (!is_mounted(entity) || is_in_front())
}

/// The tiles that `suit`, and from whose middles an entity can be worked on.
pub(crate) fn spots(
    entity: EntityRef<'_>,
    suits: impl Fn(Tile) -> bool,
) -> impl Iterator<Item = Tile> {
    let entity = outermost(entity);
    let (near, covered) = (entity.position().tile(), entity.covers());
    let further = entity.footprint().is_large().then(|| covered.grown().tiles());
    let further = further.into_iter().flatten().filter(move |&tile| span(tile, near) > 1);
    around(near)
        .chain(further)
        .chain(entity.ghost().map(|_| near.beside(Face::Down)))
        .filter(move |&tile| suits(tile) && can_work_from(entity, tile.centre()))
}

/// A tile of an area from which an entity can be worked on.
pub(crate) fn spot_in(area: Option<Area<'_>>, entity: EntityRef<'_>) -> Option<Tile> {
    let area = area?;
    spots(entity, |tile| area.contains(tile)).next()
}

pub(crate) fn area_of<'m>(map: &'m Map, actor: EntityRef<'_>) -> Option<Area<'m>> {
    map.area_from(actor.position().tile())
}

/// The tiles of an area from which something can be put down on a rectangle.
pub(crate) fn spots_beside(
    world: &WorldState,
    area: Option<Area<'_>>,
    rect: Rect,
) -> impl Iterator<Item = Tile> {
    rect.grown().tiles().filter(move |&tile| {
        let line = (tile.centre(), rect.nearest(tile).centre());
        !rect.contains(tile)
            && area.is_some_and(|area| area.contains(tile))
            && world.check_line(line, WorldState::REACH, Layers::REACH, |_, _| true).is_ok()
    })
}
