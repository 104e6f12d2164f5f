//! Entities come onto tiles and leave them, and floors are laid.

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Face, Name, Rect, Region, Tile};
use hullwright_protocol::{Limit, Refusal, Switch};

use crate::limits;
use crate::state::{EntityRef, WorldState};
use crate::storage::entity::Flags;
use crate::storage::journal::{Change, Changes};

impl WorldState {
    /// The tile that an entity is on, and whether it is an obstacle there. The layout is told of it.
    #[inline(always)]
    pub(crate) fn touch_tile(&mut self, id: EntityId) -> Option<(Tile, bool)> {
        let entity = self.entities.get(id)?;
        let Place::Floor(at) = entity.place else { return None };
        let flags = entity.flags;
        if flags.contains(Flags::SHAPES_LAYOUT) && !entity.is_actor() {
            self.layout_log.push(at.tile());
            if flags.contains(Flags::LARGE) {
                self.further_tiles(id).into_iter().for_each(|tile| self.layout_log.push(tile));
            }
        }
        Some((at.tile(), flags.contains(Flags::OBSTACLE)))
    }

    /// Adds a tile to the [changes of layout](WorldState::layout_changes), for a reason of a system's own.
    pub fn mark_layout_changed(&mut self, tile: Tile) {
        self.layout_log.push(tile);
    }

    pub(crate) fn enter_tile(&mut self, entity: EntityId) {
        let Some((tile, is_obstacle)) = self.touch_tile(entity) else { return };
        self.space.enter(tile, entity, is_obstacle, &self.entities);
        self.cover(entity, true);
        let is_actor = self.entity(entity).is_some_and(EntityRef::is_actor);
        let what = if is_actor { Changes::ACTOR_ENTERED } else { Changes::THING_ENTERED };
        self.note(what, entity, |_| Change::Entered { entity, tile });
        self.tell_neighbours_if_anchored(entity);
        if is_obstacle {
            self.check_work_around(entity);
        }
    }

    pub(crate) fn leave_tile(&mut self, entity: EntityId) {
        let Some((tile, is_obstacle)) = self.touch_tile(entity) else { return };
        self.space.leave(tile, entity, is_obstacle, &self.entities);
        self.cover(entity, false);
        self.note(Changes::LEFT, entity, |_| Change::Left { entity, tile });
        self.tell_neighbours_if_anchored(entity);
    }

    #[inline]
    pub(crate) fn tell_neighbours_if_anchored(&mut self, entity: EntityId) {
        if self.journal.is_heard(Changes::NEIGHBOURS)
            && self.entity(entity).is_some_and(|entity| entity.is(Switch::Anchored))
        {
            self.tell_neighbours_of(entity);
        }
    }

    #[inline]
    pub(crate) fn tell_neighbours_of(&mut self, id: EntityId) {
        if self.journal.is_heard(Changes::NEIGHBOURS)
            && let Some(entity) = self.entity(id).filter(|entity| entity.holder().is_none())
        {
            self.tell_neighbours(entity.covers());
        }
    }

    /// Tells the entities beside, above and below some tiles that those have changed.
    fn tell_neighbours(&mut self, changed: Rect) {
        if !self.journal.is_heard(Changes::NEIGHBOURS) {
            return;
        }
        let beside = |own: Tile| Face::ALL.map(|way| (own.beside(way), way.opposite()));
        for (tile, face) in
            changed.tiles().flat_map(beside).filter(|&(it, _)| !changed.contains(it))
        {
            for entity in Vec::from_iter(self.entities_on(tile).map(EntityRef::id)) {
                self.note(Changes::NEIGHBOURS, entity, |_| Change::Neighbour {
                    entity,
                    tile,
                    face,
                });
            }
        }
    }

    /// Lays a `tile` prototype over a rectangle, or removes the floor there.
    ///
    /// # Errors
    /// If there is no such floor, or the rectangle is too large or not all there. Nothing is laid then.
    pub fn lay_floor(&mut self, from: Tile, to: Tile, floor: Option<Name>) -> Result<(), Refusal> {
        let catalog = self.rules.catalog();
        if let Some(id) = floor.filter(|&id| catalog.floor(id).is_none()) {
            return Err(Refusal::unknown_id("tile", id, catalog.floor_ids().into_iter()));
        }
        let side = |a: i32, b: i32| u64::from(a.abs_diff(b)) + 1;
        if side(from.x, to.x).saturating_mul(side(from.y, to.y)) > limits::FLOOR_AREA {
            return Err(Refusal::over_limit(Limit::TilesAtOnce, limits::FLOOR_AREA));
        }
        from.through(to).try_for_each(|tile| self.check_region_of(tile))?;
        let most = self.rules.capacity().regions;
        if floor.is_some()
            && let new @ 1.. = self.new_regions(from.region(), to.region())
            && self.region_count() + new > most
        {
            return Err(Refusal::over_limit(Limit::Regions, most));
        }
        from.through(to).for_each(|tile| _ = self.set_floor(tile, floor));
        Ok(())
    }

    /// How many of a rectangle of regions have nothing in them.
    fn new_regions(&self, from: Region, to: Region) -> usize {
        let all = Tile::new(from.x, from.y).through(Tile::new(to.x, to.y));
        all.filter(|&Tile { x, y, .. }| self.space.cells(Region { x, y, ..from }).is_none()).count()
    }

    fn set_floor(&mut self, tile: Tile, floor: Option<Name>) -> Option<()> {
        (self.space.floor(tile) != floor).then_some(())?;
        self.space.set_floor(tile, floor)?;
        self.mark_tile_changed(tile);
        self.journal.announce(Changes::FLOORS, Change::Floor { tile });
        self.tell_neighbours(tile.into());
        for id in Vec::from_iter(self.entities_on(tile).map(EntityRef::id)) {
            // The floor may cover or uncover it.
            self.mark_changed(id);
            if floor.is_none() {
                self.set_switch(id, Switch::Anchored, false);
            }
        }
        Some(())
    }
}
