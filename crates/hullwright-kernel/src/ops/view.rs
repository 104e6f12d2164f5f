//! What can be seen, and what has changed for viewers and for saves. Neither is tracked until asked for.

use std::fmt;

use hullwright_core::appearance::Appearance;
use hullwright_core::view::{EntityView, Mirror, Pose, ViewBatch, ViewChange};
use hullwright_core::{EntityId, Region, Tile};
use hullwright_protocol::Switch;

use crate::state::{Dirty, EntityRef, ViewFeed, WorldState};
use crate::storage::entity::{Entity, Flags};

/// Prints as `Girder@girder`: the prototype, and a system's [caption](crate::system::Setup::caption) if
/// there is one.
impl fmt::Display for EntityRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut captions = self.world().dispatch.captions.iter();
        match (self.ghost(), captions.find_map(|caption| caption(*self))) {
            (Some(ghost), _) => write!(f, "a ghost of {}", ghost.recipe),
            (_, Some(caption)) => write!(f, "{}@{caption}", self.prototype()),
            _ => f.write_str(&self.prototype()),
        }
    }
}

impl fmt::Debug for EntityRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} {}", self.id())
    }
}

impl EntityRef<'_> {
    /// Its appearance data: what it starts with, what its state shows, and what was set on it.
    pub fn appearance(self) -> Appearance {
        let mut appearance = self.def().appearance.clone().unwrap_or_default();
        if self.def().appearance.is_some() {
            self.def().mechanisms().for_each(|mechanism| mechanism.show(self, &mut appearance));
        }
        for (&key, &value) in self.details().into_iter().flat_map(|details| &details.appearance) {
            appearance.put(key, value);
        }
        appearance
    }

    /// All that a client is told about it.
    pub fn view(self) -> EntityView {
        let rules = self.world().rules();
        let planned = self.ghost().and_then(|ghost| {
            let own = self.world().dispatch.ghost_looks.iter().find_map(|look| look(self));
            own.or_else(|| Some(rules[rules.ghosts.get(&ghost.recipe)?.display?].id))
        });
        let anchored = self.is(Switch::Anchored);
        EntityView {
            prototype: planned.unwrap_or(self.prototype()),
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
        self.dirty
            .as_ref()
            .and_then(|dirty| dirty.view.as_ref())
            .map(|feed| feed.sent.to_batch())
            .unwrap_or_default()
    }

    pub(crate) fn take_view(&mut self) -> ViewBatch {
        let Some(mut feed) = self.dirty().view.take() else {
            let sent = self.view();
            return self
                .dirty()
                .view
                .insert(ViewFeed { sent, ..ViewFeed::default() })
                .sent
                .to_batch();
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
            self.entities
                .get_mut(id)
                .into_iter()
                .for_each(|entity| entity.flags.remove(Flags::VIEW_DIRTY));
        }
        let batch = ViewBatch { tick: self.now, changes };
        feed.sent.apply(&batch);
        self.dirty().view = Some(feed);
        batch
    }

    /// Has the next batch tell the viewers of another world how this one differs.
    pub(crate) fn take_over_view(&mut self, old: Self) {
        let Some(ViewFeed { sent, .. }) = old.dirty.and_then(|dirty| dirty.view) else { return };
        let own = self.view();
        let entities = sent.entities.keys().chain(own.entities.keys()).copied().collect();
        let tiles = sent.tiles.keys().chain(own.tiles.keys()).copied().collect();
        self.dirty().view = Some(ViewFeed { sent, entities, tiles });
    }

    /// Whether it knows which regions have changed since some moment. A new or restored world does not.
    pub fn is_tracking_changes(&self) -> bool {
        self.dirty.as_ref().is_some_and(|dirty| dirty.unsaved.is_some())
    }

    pub(crate) fn dirty(&mut self) -> &mut Dirty {
        self.dirty.get_or_insert_default()
    }

    pub(crate) fn take_changed_regions(&mut self) -> Vec<Region> {
        match self.dirty().unsaved.replace(Default::default()) {
            Some(changed) => sorted(&mut changed.into_iter().collect()).collect(),
            None => self.regions(),
        }
    }

    /// The entity, for a change that its viewers and its save must hear of.
    #[inline]
    pub(crate) fn edit(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.mark_changed(id);
        self.entities.get_mut(id)
    }

    /// Has viewers and saves look at an entity again. The kernel does so for all that it keeps, so this is
    /// for a change in a system's own tables that the entity [shows](crate::behaviour::Mechanism::show).
    #[inline]
    pub fn mark_changed(&mut self, id: EntityId) {
        if self.dirty.is_some() {
            self.mark_dirty(id);
        }
    }

    fn mark_dirty(&mut self, id: EntityId) -> Option<()> {
        let (dirty, entity) = (self.dirty.as_mut()?, self.entities.get_mut(id)?);
        if let Some(feed) =
            dirty.view.as_mut().filter(|_| !entity.flags.contains(Flags::VIEW_DIRTY))
        {
            entity.flags.insert(Flags::VIEW_DIRTY);
            feed.entities.push(id);
        }
        if dirty.unsaved.is_some() || dirty.unhashed.is_some() {
            self.mark_region_dirty(self.entity(id)?.position().tile().region());
        }
        Some(())
    }

    pub(crate) fn mark_region_dirty(&mut self, region: Region) {
        let sets =
            self.dirty.iter_mut().flat_map(|dirty| [&mut dirty.unsaved, &mut dirty.unhashed]);
        sets.flatten().for_each(|changed| _ = changed.insert(region));
    }

    /// Has a region saved again, after a change to a system's [state](crate::system::Setup::region_state)
    /// for it.
    pub fn mark_region_changed(&mut self, region: Region) {
        if self.is_loaded(region) {
            self.stateful_regions.insert(region);
        }
        self.mark_region_dirty(region);
    }

    /// Notes that an entity has been deleted or unloaded.
    #[inline]
    pub(crate) fn mark_gone(&mut self, entity: &Entity) {
        let feed = self.dirty.as_mut().and_then(|dirty| dirty.view.as_mut());
        if let Some(feed) = feed.filter(|_| !entity.flags.contains(Flags::VIEW_DIRTY)) {
            feed.entities.push(entity.id);
        }
    }

    pub(crate) fn mark_tile_changed(&mut self, tile: Tile) {
        self.layout_log.push(tile);
        let Some(dirty) = &mut self.dirty else { return };
        dirty.view.iter_mut().for_each(|feed| feed.tiles.push(tile));
        self.mark_region_dirty(tile.region());
    }
}

fn sorted<T: Ord>(items: &mut Vec<T>) -> std::vec::Drain<'_, T> {
    items.sort_unstable();
    items.dedup();
    items.drain(..)
}
