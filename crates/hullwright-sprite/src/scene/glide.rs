//! Movement between two ticks.

use foldhash::{HashMap, HashSet};
use glam::DVec2;
use hullwright_core::EntityId;
use hullwright_core::view::{Mirror, Place, ViewBatch, ViewChange};

use super::Scene;
use super::draw::point;

/// More tiles than this in a tick is a jump.
const LONGEST_STRIDE: f64 = 1.0;

/// How loose things moved in the last tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Strides {
    /// In tiles of each one's grid.
    last: HashMap<EntityId, DVec2>,
    /// Those that have been moved since. Whoever does that is making them smooth already.
    led: HashSet<EntityId>,
    /// The part of its stride that each has still to go.
    lag: f64,
}

impl Strides {
    /// Takes note of a batch that the mirror is about to get.
    pub(super) fn note(&mut self, mirror: &Mirror, batch: &ViewBatch) {
        let ticks = batch.tick.0.saturating_sub(mirror.tick.0);
        let mut led = HashSet::default();
        if batch.tick != mirror.tick {
            self.last.clear();
            led = std::mem::take(&mut self.led);
        }
        for change in &batch.changes {
            let ViewChange::Placed(id, pose) = *change else { continue };
            let before = mirror.entities.get(&id).map(|view| view.pose.place);
            let Some(before) = before.filter(|&before| before != pose.place) else { continue };
            self.last.remove(&id);
            if ticks == 0 {
                self.led.insert(id);
            } else if let (Place::Floor(from), Place::Floor(to)) = (before, pose.place)
                && (from.grid, from.deck) == (to.grid, to.deck)
                && !pose.anchored
                && !led.contains(&id)
            {
                let stride = (point(to) - point(from)) / ticks as f64;
                self.last.extend((stride.length() <= LONGEST_STRIDE).then_some((id, stride)));
            }
        }
    }

    /// How far an entity is shown behind where it is.
    pub(super) fn lag_of(&self, entity: EntityId) -> DVec2 {
        self.last.get(&entity).map_or(DVec2::ZERO, |stride| stride * self.lag)
    }
}

impl Scene {
    /// Shows what walked in the last tick only part of the way: from 0, where it was, to the default of 1, where it is.
    ///
    /// For smooth movement, give the part of a tick that has passed since the last batch.
    pub fn glide(&mut self, part: f64) {
        self.strides.lag = 1.0 - part.clamp(0.0, 1.0);
    }

    /// Shows an entity where it is until the next tick, whatever [`Scene::glide`] says.
    pub fn stop_gliding(&mut self, entity: EntityId) {
        self.strides.last.remove(&entity);
    }

    /// Whether [`Scene::glide`] has anything to move.
    pub fn is_gliding(&self) -> bool {
        !self.strides.last.is_empty()
    }
}
