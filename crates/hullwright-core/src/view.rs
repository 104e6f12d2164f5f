//! The view stream: all that a client is told about a world.
//!
//! A world sends [`ViewBatch`]es, and a client applies them to a [`Mirror`]. Renderers and the
//! network read this and nothing else.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::appearance::Appearance;
use crate::{Angle, Count, EntityId, GridId, GridPose, Name, Position, Tick, Tile, Value};

/// The name of the container that is an actor's hands. What is in it can be seen.
pub const HANDS: &str = "hands";
/// The prototype of an actor who was given none.
pub const BLANK_ACTOR: &str = "HullwrightActor";

/// What changed since the batch before, or everything for a client that has just joined.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ViewBatch {
    /// The world's time when the batch was made.
    pub tick: Tick,
    /// The changes, to be applied in order.
    pub changes: Vec<ViewChange>,
}

/// One change to what can be seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ViewChange {
    /// A grid was added or moved.
    Grid(GridId, GridPose),
    /// A tile got this floor, or lost its floor.
    Tile(Tile, Option<Name>),
    /// An entity came into view.
    Spawned(EntityId, Box<EntityView>),
    /// An entity was deleted or unloaded.
    Removed(EntityId),
    /// An entity moved, turned, or went into or out of a container.
    Placed(EntityId, Pose),
    /// The size of a stack changed.
    Counted(EntityId, Count),
    /// The timed actions of an actor are now these.
    Progress(EntityId, Vec<Progress>),
    /// An entry of appearance data was set or removed.
    Appearance(EntityId, Name, Option<Value>),
}

/// All that a client knows of one entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityView {
    /// The prototype to draw. For a ghost, that of the thing planned.
    pub prototype: Name,
    /// Where it is.
    pub pose: Pose,
    /// How many there are in the stack.
    pub count: Count,
    /// Present if the entity is a construction ghost.
    pub ghost: Option<Ghost>,
    /// What the entity is busy with.
    pub progress: Vec<Progress>,
    /// The appearance data.
    pub appearance: Appearance,
}

/// Where an entity is and how it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// On the floor or inside something.
    pub place: Place,
    /// The rotation relative to the grid.
    pub rotation: Angle,
    /// Whether it is fixed to the floor.
    pub anchored: bool,
}

/// Where an item is, or is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// Out in the open.
    Floor(Position),
    /// In the container of this name on this entity. Hands are a container too.
    Inside(EntityId, Name),
}

impl From<Position> for Place {
    fn from(position: Position) -> Self {
        Self::Floor(position)
    }
}

impl From<Tile> for Place {
    fn from(tile: Tile) -> Self {
        Self::Floor(tile.centre())
    }
}

/// A plan to build a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    /// The actor who placed it, and the only one who may see and build it.
    pub owner: EntityId,
    /// The recipe.
    pub recipe: Name,
}

/// A progress bar. The client works out how full it is from the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// What is being worked on; nothing when crafting.
    pub target: Option<EntityId>,
    /// When the work began.
    pub start: Tick,
    /// When it will be done.
    pub end: Tick,
}

impl EntityView {
    /// Appends the changes that turn `self` into `newer`, a later view of the entity `id`.
    pub fn changes_to(&self, newer: &Self, id: EntityId, changes: &mut Vec<ViewChange>) {
        if self.prototype != newer.prototype {
            // A ghost is to become something else, or another world has been loaded.
            return changes.extend([
                ViewChange::Removed(id),
                ViewChange::Spawned(id, Box::new(newer.clone())),
            ]);
        }
        if self.ghost != newer.ghost {
            // A ghost whose owner is gone is too rare to have a change of its own.
            return changes.push(ViewChange::Spawned(id, Box::new(newer.clone())));
        }
        if self.pose != newer.pose {
            changes.push(ViewChange::Placed(id, newer.pose));
        }
        if self.count != newer.count {
            changes.push(ViewChange::Counted(id, newer.count));
        }
        if self.progress != newer.progress {
            changes.push(ViewChange::Progress(id, newer.progress.clone()));
        }
        let gone = self.appearance.iter().filter(|&(key, _)| newer.appearance.get(key).is_none());
        changes.extend(gone.map(|(key, _)| ViewChange::Appearance(id, key, None)));
        let set = newer.appearance.iter().filter(|&(k, v)| self.appearance.get(k) != Some(v));
        changes.extend(set.map(|(key, value)| ViewChange::Appearance(id, key, Some(value))));
    }
}

/// A client's copy of what can be seen, kept up to date from batches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mirror {
    /// The time of the last batch.
    pub tick: Tick,
    /// Where each grid lies.
    pub grids: BTreeMap<GridId, GridPose>,
    /// The floor of each tile that has one.
    pub tiles: BTreeMap<Tile, Name>,
    /// Every entity, oldest first.
    pub entities: BTreeMap<EntityId, EntityView>,
}

impl Mirror {
    /// Applies a batch. A change to an entity that is not known is passed over.
    pub fn apply(&mut self, batch: &ViewBatch) {
        self.tick = batch.tick;
        for change in &batch.changes {
            self.apply_change(change);
        }
    }

    /// The batch that makes an empty mirror equal to this one.
    pub fn to_batch(&self) -> ViewBatch {
        let grids = self.grids.iter().map(|(&grid, &pose)| ViewChange::Grid(grid, pose));
        let tiles = self.tiles.iter().map(|(&tile, &floor)| ViewChange::Tile(tile, Some(floor)));
        let entities =
            self.entities.iter().map(|(&id, v)| ViewChange::Spawned(id, v.clone().into()));
        ViewBatch { tick: self.tick, changes: grids.chain(tiles).chain(entities).collect() }
    }

    /// Applies one change, unless its entity is not known.
    pub fn apply_change(&mut self, change: &ViewChange) -> Option<()> {
        match change {
            ViewChange::Grid(grid, pose) => _ = self.grids.insert(*grid, *pose),
            ViewChange::Tile(tile, Some(floor)) => _ = self.tiles.insert(*tile, *floor),
            ViewChange::Tile(tile, None) => _ = self.tiles.remove(tile),
            ViewChange::Spawned(id, view) => _ = self.entities.insert(*id, (**view).clone()),
            ViewChange::Removed(id) => _ = self.entities.remove(id),
            ViewChange::Placed(id, pose) => self.entities.get_mut(id)?.pose = *pose,
            ViewChange::Counted(id, count) => self.entities.get_mut(id)?.count = *count,
            ViewChange::Progress(id, bars) => self.entities.get_mut(id)?.progress.clone_from(bars),
            ViewChange::Appearance(id, key, value) => {
                self.entities.get_mut(id)?.appearance.put(*key, *value);
            }
        }
        Some(())
    }
}
