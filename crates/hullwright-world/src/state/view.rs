//! Notes what has changed, for the view stream and for saves. Neither is tracked until asked for.

use hullwright_core::view::{EntityView, Mirror, Pose, ViewBatch, ViewChange};
use hullwright_core::{EntityId, Region, Tile};

use super::{Entity, EntityRef, WorldState};
use crate::Switch;

/// What viewers have been told, and what may have changed since.
#[derive(Clone, Debug, Default)]
pub(super) struct Feed {
    sent: Mirror,
    entities: Vec<EntityId>,
    tiles: Vec<Tile>,
}

impl EntityRef<'_> {
    /// All that a client is told about it.
    pub fn view(self) -> EntityView {
        let rules = self.world().rules();
        let planned = self.ghost().and_then(|ghost| rules.recipe(ghost.recipe).ok()?.display);
        let anchored = self.is(Switch::Anchored);
        EntityView {
            prototype: planned.map_or(self.prototype(), |kind| rules[kind].id),
            pose: Pose { place: self.place(), rotation: self.rotation(), anchored },
            count: self.count(),
            ghost: self.ghost(),
            progress: self.tasks().collect(),
            appearance: self.appearance(),
        }
    }
}

impl WorldState {
    /// All that can be seen at this moment.
    pub fn view(&self) -> Mirror {
        let tiles = self.regions().into_iter().flat_map(Region::tiles);
        Mirror {
            tick: self.now,
            grids: self.space.grids.clone(),
            tiles: tiles.filter_map(|tile| Some((tile, self.space.floor(tile)?))).collect(),
            entities: self.entities().map(|entity| (entity.id(), entity.view())).collect(),
        }
    }

    /// What a client that joins now must be sent before the next batch of
    /// [`World::take_view`](crate::World::take_view).
    pub fn view_for_newcomer(&self) -> ViewBatch {
        self.view.as_ref().map(|feed| feed.sent.to_batch()).unwrap_or_default()
    }

    pub(crate) fn take_view(&mut self) -> ViewBatch {
        let Some(mut feed) = self.view.take() else {
            let sent = self.view();
            return self.view.insert(Feed { sent, ..Feed::default() }).sent.to_batch();
        };
        let grids =
            self.space.grids.iter().filter(|&(id, pose)| feed.sent.grids.get(id) != Some(pose));
        let mut changes: Vec<_> = grids.map(|(&id, &pose)| ViewChange::Grid(id, pose)).collect();
        for tile in sorted(&mut feed.tiles) {
            let floor = self.space.floor(tile);
            if floor != feed.sent.tiles.get(&tile).copied() {
                changes.push(ViewChange::Tile(tile, floor));
            }
        }
        for id in sorted(&mut feed.entities) {
            match (feed.sent.entities.get(&id), self.entity(id).map(EntityRef::view)) {
                (Some(old), Some(new)) => old.changes_to(&new, id, &mut changes),
                (None, Some(new)) => changes.push(ViewChange::Spawned(id, Box::new(new))),
                (Some(_), None) => changes.push(ViewChange::Removed(id)),
                (None, None) => {}
            }
            self.entities.get_mut(id).into_iter().for_each(|entity| entity.is_view_stale = false);
        }
        let batch = ViewBatch { tick: self.now, changes };
        feed.sent.apply(&batch);
        self.view = Some(feed);
        batch
    }

    /// Has the next batch tell the viewers of another world how this one differs.
    pub(crate) fn take_over_view(&mut self, old: Self) {
        let Some(Feed { sent, .. }) = old.view else { return };
        let own = self.view();
        let entities = sent.entities.keys().chain(own.entities.keys()).copied().collect();
        let tiles = sent.tiles.keys().chain(own.tiles.keys()).copied().collect();
        self.view = Some(Feed { sent, entities, tiles });
    }

    /// Whether it knows which regions have changed since some moment. A new or restored world does not.
    pub fn is_tracking_changes(&self) -> bool {
        self.changed_regions.is_some()
    }

    pub(crate) fn track_changes(&mut self) {
        self.changed_regions = Some(Default::default());
    }

    pub(crate) fn take_changed_regions(&mut self) -> Vec<Region> {
        match self.changed_regions.replace(Default::default()) {
            Some(changed) => sorted(&mut changed.into_iter().collect()).collect(),
            None => self.regions(),
        }
    }

    /// Notes that an entity is about to change, or just has.
    pub(super) fn touch(&mut self, id: EntityId) {
        if let Some(feed) = &mut self.view
            && let Some(entity) = self.entities.get_mut(id).filter(|entity| !entity.is_view_stale)
        {
            entity.is_view_stale = true;
            feed.entities.push(id);
        }
        if self.changed_regions.is_some()
            && let Some(entity) = self.entity(id)
        {
            let region = entity.position().tile().region();
            self.changed_regions.get_or_insert_default().insert(region);
        }
    }

    /// Notes that an entity has been deleted or unloaded.
    pub(super) fn mark_gone(&mut self, entity: &Entity) {
        if let Some(feed) = self.view.as_mut().filter(|_| !entity.is_view_stale) {
            feed.entities.push(entity.id);
        }
        self.disturbed.extend_from_slice(&entity.watchers);
    }

    pub(super) fn touch_tile(&mut self, tile: Tile) {
        self.view.iter_mut().for_each(|feed| feed.tiles.push(tile));
        self.changed_regions.iter_mut().for_each(|changed| _ = changed.insert(tile.region()));
    }
}

fn sorted<T: Ord>(items: &mut Vec<T>) -> std::vec::Drain<'_, T> {
    items.sort_unstable();
    items.dedup();
    items.drain(..)
}
