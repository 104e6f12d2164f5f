//! Getting to where something is to be done.

use hullwright_core::{Decimal, EntityId, Tile};
use hullwright_navigation::prelude::*;
use hullwright_navigation::{Map, Stride, span};
use hullwright_protocol::{Stall, WorkType};

use super::{Agent, NEXT_TICK, Pause, Step};
use crate::closing::{is_site, lasting_tile};
use crate::duties::speed_of;
use crate::reach::{can_work_from, outermost, spots};

/// A route to a tile that is at most this far away is found at once, whatever else the tick has had to do.
const STEPS_AWAY: u32 = 2;

impl Agent<'_> {
    /// Goes on along the route, if there is one and what it leads to is still there.
    pub(super) fn walk_on(&mut self) -> Step {
        if self.crew.walker.route.is_empty() {
            return Ok(());
        }
        let at = self.me()?.position();
        let is_there = |id| {
            let found = self.world.entity(id).filter(|entity| entity.holder().is_none());
            found.map(|entity| entity.position().tile()) == self.crew.bound_for
        };
        if at == at.tile().centre() && !self.crew.bound_to.is_none_or(is_there) {
            self.halt();
        }
        let mut speed = self.crew.traits.speed;
        if self.crew.active_job.as_ref().is_some_and(|own| own.work == Some(WorkType::haul())) {
            let factor = speed_of(self.me()?, Some(WorkType::haul()));
            speed = Decimal::from_millionths(
                speed.millionths() * factor.millionths() / Decimal::ONE.millionths(),
            );
        }
        match self.crew.walker.advance(self.world, self.id, speed)? {
            Stride::Wait(delay) => Err(Pause::Wait(delay)),
            Stride::Arrived | Stride::Blocked => Ok(()),
        }
    }

    /// Ends the walk at the next middle of a tile.
    pub(super) fn halt(&mut self) {
        let at = self.me().map(|me| me.position()).unwrap_or_default();
        self.crew.walker.halt(at);
        (self.crew.bound_for, self.crew.bound_to) = (None, None);
    }

    /// Sets out for the nearest of some tiles, which are at or beside `aim`. It never succeeds at once.
    pub(super) fn set_out(&mut self, goals: &[Tile], aim: Tile, target: Option<EntityId>) -> Step {
        let at = self.me()?.position();
        if span(at.tile(), aim) > STEPS_AWAY || at.deck != aim.deck {
            self.await_time_to_think()?;
        }
        let route = self.world.map().route(at.tile(), goals).ok_or(Stall::NoWay)?;
        self.spend(route.effort);
        self.crew.walker.follow(route, at);
        (self.crew.bound_for, self.crew.bound_to) = (Some(aim), target);
        self.walk_on()?;
        Err(NEXT_TICK)
    }

    fn arrive(&mut self) {
        self.crew.walker.shut_door(self.world, self.id);
    }

    /// Sees to it that they stand in the middle of a tile.
    pub(super) fn go_to(&mut self, tile: Tile) -> Step {
        if self.me()?.position() != tile.centre() {
            self.set_out(&[tile], tile, None)?;
        }
        self.arrive();
        Ok(())
    }

    /// Sees to it that an entity, or what it is in, can be touched.
    pub(super) fn approach(&mut self, target: EntityId) -> Step {
        self.approach_from(target, |_| true)
    }

    /// The same, from a tile that `is_allowed`. They keep off other sites where they can.
    pub(super) fn approach_from(
        &mut self,
        target: EntityId,
        is_allowed: impl Fn(Tile) -> bool,
    ) -> Step {
        let (outer, at) = (outermost(self.world.find(target)?), self.me()?.position());
        if outer.id() != self.id && !(is_allowed(at.tile()) && can_work_from(outer, at)) {
            let map = self.world.map();
            let area = map.area_from(at.tile());
            let suits = |tile| is_allowed(tile) && area.is_some_and(|area| area.contains(tile));
            let (lasting, sites): (Vec<_>, Vec<_>) =
                spots(outer, suits).partition(|&tile| !is_site(self.world, tile));
            drop(map);
            let goals = if lasting.is_empty() { sites } else { lasting };
            self.set_out(&goals, outer.position().tile(), Some(outer.id()))?;
        }
        self.arrive();
        Ok(())
    }

    /// Sees to it that one who has nothing to do stands on no site and inside nothing, if there is a better place near.
    pub(super) fn step_aside(&mut self) -> Step {
        let here = self.me()?.position().tile();
        let better = |map: &Map| {
            let is_bad =
                is_site(self.world, here) || !map.is_walkable(here) && self.world.has_floor(here);
            is_bad.then(|| lasting_tile(self.world, map, map.flood(here)))?
        };
        let better = better(&self.world.map());
        better.map_or(Ok(()), |tile| self.go_to(tile))
    }
}
