//! Putting goods into a bin, a machine or a crate, or on a table.

use std::sync::Arc;

use hullwright_construction::Route;
use hullwright_construction::prelude::*;
use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::behaviour::Offer;
use hullwright_protocol::{Act, Goal, ItemFilter, Refusal, Stall, Switch, Want};
use hullwright_stations::prelude::*;

use super::{Agent, NEXT_TICK, Pause, Step};
use crate::board::find_job;
use crate::capacity::{is_locker, room_for};
use crate::items::{carried_by, count_at, reagent_named};
use crate::state::Wait;

impl Agent<'_> {
    pub(super) fn deliver(&mut self) -> Step {
        let job = self.active_job()?.job;
        let job = find_job(self.world, job).ok_or(Stall::Interrupted)?;
        let Goal::Have { item, count } = job.request().goal else {
            return Err(Stall::NoProgress.into());
        };
        let rules = Arc::clone(&self.rules);
        if let Some(reagent) = reagent_named(&rules, item) {
            return self.fill_up(job.entity().id(), reagent, count);
        }
        let (target, def) = (job.entity().id(), rules.good(item)?);
        let (good, filter, max) = (def.usual, ItemFilter::like(def), def.max_count());
        let want = Want::Item(filter.clone());
        // What a machine swallows is never there, so it is the items in hand that tell when to stop.
        let own = carried_by(self.me()?).map(|item| want.worth(item) * item.count()).sum::<Count>()
            + self.reserved(&want);
        let lacking =
            (count - count_at(job.entity(), good)).min(count - self.active_job()?.leaf.done);
        let lacking = lacking.min(own.max(Count::ONE));
        if lacking == Count::ZERO
            || own == Count::ZERO && self.active_job()?.leaf.done > Count::ZERO
        {
            self.shut_locker(target)?;
            return match lacking > room_for(self.world.find(target)?, def, lacking) {
                true => Err(Pause::Defer(Refusal::NoRoomFor(good).into(), Wait::Change)),
                false => Ok(()),
            };
        }
        // As much as can be carried goes in one trip.
        if count_at(self.me()?, good) == Count::ZERO {
            self.active_job()?.leaf.moves = 0;
        }
        if self.active_job()?.leaf.moves == 0 {
            self.get(want.clone(), lacking, u32::MAX)?;
            self.bring(&[(want, Count::ONE)])?;
            self.active_job()?.leaf.moves = 1;
        }
        if is_locker(self.world.find(target)?) {
            return self.pack(target, good, lacking);
        }
        self.approach(target)?;
        let held =
            self.hold(lacking.min(max), |item| filter.matches(item).then(|| item.count()))?;
        let before = count_at(self.me()?, good);
        let entity = self.world.find(target)?;
        if !matches!(entity.route(self.id, Some(held)), Route::Mechanism(_, Offer::Now)) {
            return Err(Refusal::NoRoomFor(good).into());
        }
        self.act(Act::Use { target })?;
        let given = before - count_at(self.me()?, good);
        // A click with a fuel is work, at the end of which it is taken.
        self.active_job()?.leaf.done += given.max(Count::ONE);
        self.await_work()?;
        Err(NEXT_TICK)
    }

    /// Opens a crate, and puts up to `count` of a good in it.
    fn pack(&mut self, target: EntityId, good: Name, count: Count) -> Step {
        let locker = self.world.find(target)?;
        let tile = locker.position().tile();
        if !locker.is(Switch::Open) {
            self.approach(target)?;
            self.act(Act::Set { target, switch: Switch::Open, on: true })?;
        }
        self.go_to(tile)?;
        let carried = count_at(self.me()?, good);
        self.unload(good, carried - count)?;
        self.active_job()?.leaf.done += carried.min(count).max(Count::ONE);
        Err(NEXT_TICK)
    }

    /// Sees to it that a crate which has been filled is shut again.
    fn shut_locker(&mut self, target: EntityId) -> Step {
        if self.world.entity(target).is_some_and(|it| is_locker(it) && it.is(Switch::Open)) {
            self.approach(target)?;
            _ = self.act(Act::Set { target, switch: Switch::Open, on: false });
        }
        Ok(())
    }
}
