//! One ship in a battle.

use std::collections::BTreeMap;

use hullwright::prelude::*;
use hullwright::world::power::Status;

use super::stats::{Combat, Stats};
use crate::protocol::Bounds;
use crate::ship::{is_line, is_structure, structure_on, structures, within};

/// A structure as the battle sees it in one tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fitting {
    pub(super) id: EntityId,
    pub(super) tile: Tile,
    pub(super) muzzle: Position,
    pub(super) combat: Combat,
    /// Whether it has its power, and has not been silenced.
    pub(super) works: bool,
}

#[derive(Debug)]
pub(super) struct Side {
    pub(super) name: Name,
    pub(super) bounds: Bounds,
    pub(super) hull: u32,
    pub(super) full_hull: u32,
    /// When each gun and shield is next ready.
    pub(super) ready: BTreeMap<EntityId, Tick>,
    /// Until when each is out of action after a hit.
    pub(super) silenced: BTreeMap<EntityId, Tick>,
    /// All but its plain walls and furniture.
    pub(super) fittings: Vec<Fitting>,
}

impl Side {
    pub(super) fn new(name: Name, bounds: Bounds, hull: u32) -> Self {
        let (ready, silenced, fittings) = Default::default();
        Self { name, bounds, hull, full_hull: hull, ready, silenced, fittings }
    }

    /// Looks the ship over. What does not work neither reloads nor recharges.
    pub(super) fn survey(&mut self, world: &WorldState, stats: &Stats) {
        let now = world.now();
        self.silenced.retain(|_, until| *until > now);
        let fittings = structures(world, self.bounds).filter_map(|entity| {
            let combat = stats.of(entity.prototype());
            (combat.is_system() || combat.aim + combat.evasion > 0).then(|| Fitting {
                id: entity.id(),
                tile: entity.position().tile(),
                muzzle: Position {
                    x: entity.covers().high().centre().x,
                    ..entity.covers().centre()
                },
                combat,
                works: entity.power().is_none_or(|power| power.status == Status::Running)
                    && !self.silenced.contains_key(&entity.id()),
            })
        });
        self.fittings = fittings.collect();
        for Fitting { id, combat, .. } in self.fittings.iter().filter(|fitting| !fitting.works) {
            self.ready
                .insert(*id, now + world.rate().ticks(combat.shield.unwrap_or(combat.reload)));
        }
    }

    pub(super) fn best(&self, skill: fn(Combat) -> u32) -> u32 {
        self.fittings.iter().map(|fitting| skill(fitting.combat)).max().unwrap_or(0)
    }

    pub(super) fn charged_shield(&self, now: Tick) -> Option<(EntityId, Seconds)> {
        let is_ready = |it: &&Fitting| self.ready.get(&it.id).is_none_or(|&ready| ready <= now);
        self.fittings.iter().filter(is_ready).find_map(|it| Some((it.id, it.combat.shield?)))
    }

    /// The tiles that can be shot at: all of them, or only those with a machine, a duct or a cable.
    pub(super) fn targets(&self, world: &WorldState, stats: &Stats, only_vital: bool) -> Vec<Tile> {
        let is_vital = |entity: EntityRef<'_>| {
            stats.of(entity.prototype()).is_system()
                || stats.supplies.contains_key(&entity.prototype())
                || entity.power().is_some()
        };
        let targets = within(world, self.bounds)
            .filter(|&it| is_line(it) || is_structure(it) && (!only_vital || is_vital(it)));
        targets.flat_map(|entity| entity.covers().tiles()).collect()
    }

    /// Where a shot at a tile lands: on the first armour in its row, from the east or from the west.
    pub(super) fn cover(
        &self,
        world: &WorldState,
        stats: &Stats,
        target: Tile,
        is_ours: bool,
    ) -> Tile {
        let (edge, step) = if is_ours { (self.bounds.1.x, -1) } else { (self.bounds.0.x, 1) };
        let row =
            (0..edge.abs_diff(target.x) as i32).map(|n| Tile { x: edge + n * step, ..target });
        row.into_iter().find(|&tile| exposure(world, stats, tile) == 0).unwrap_or(target)
    }
}

/// What a hit on a tile is multiplied by.
pub(super) fn exposure(world: &WorldState, stats: &Stats, tile: Tile) -> u32 {
    structure_on(world, tile).map_or(1, |entity| stats.of(entity.prototype()).exposure)
}
