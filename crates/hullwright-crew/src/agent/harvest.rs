//! Felling, mining and picking.

use std::sync::Arc;

use hullwright_core::{Count, EntityId, Quantity};
use hullwright_kernel::rules::KindId;
use hullwright_protocol::{Act, JobId, Refusal, Stall};
use hullwright_stations::Harvestable;
use hullwright_stations::prelude::*;

use super::{Agent, NEXT_TICK, Step};
use crate::board::find_job;
use crate::planning::Thing;
use crate::state::Reservation;

impl Agent<'_> {
    /// Sees to it that a harvest of an entity of a prototype is theirs.
    pub(super) fn source_of(&mut self, kind: KindId, radius: u32) -> Step<EntityId> {
        let reservations = self.crew.active_job.iter().flat_map(|own| &own.reservations);
        let mut reserved = reservations.filter_map(|own| self.world.entity(own.pile.entity));
        if let Some(source) =
            reserved.find(|it| it.kind() == kind && it.harvests_left() > Count::ZERO)
        {
            return Ok(source.id());
        }
        let found = self.survey(|survey| {
            let (sources, _) =
                survey.sources(survey.book.item_for(&Thing::Yield(kind))?, Count::ONE, radius);
            sources.into_iter().find(|own| own.stock.free > Count::ZERO).map(|own| own.stock.pile)
        })?;
        let pile = found.ok_or_else(|| Stall::Lacks(vec![(self.rules[kind].id, Count::ONE)]))?;
        self.reserve(Reservation { pile, count: Count::ONE });
        Ok(pile.entity)
    }

    fn begin_harvest(&mut self, target: EntityId, own: &Harvestable) -> Step {
        match own.tool {
            Some(quality) => _ = self.wield((None, target), quality, Quantity::ZERO, own.time)?,
            None => {
                self.tidy()?;
                self.approach(target)?;
            }
        }
        let before = self.crafts()?;
        self.act(Act::Use { target })?;
        self.active_job()?.leaf.crafts_before = Some(before);
        self.await_work()
    }

    /// Sees one harvest through for a plan, and keeps what it gives.
    pub(super) fn harvest_any(&mut self, kind: KindId) -> Step {
        let rules = Arc::clone(&self.rules);
        let own = rules[kind].mechanism::<Harvestable>().ok_or(Refusal::NothingHappens)?;
        if self.active_job()?.leaf.crafts_before.is_none() {
            let target = self.source_of(kind, u32::MAX)?;
            self.begin_harvest(target, own)?;
        }
        if self.is_craft_owed()? {
            return Err(Stall::Interrupted.into());
        }
        let is_it = |own: &Reservation| {
            self.world.entity(own.pile.entity).is_none_or(|it| it.kind() == kind)
        };
        let mut reservations = self.crew.active_job.iter().flat_map(|own| &own.reservations);
        if let Some(index) = reservations.position(is_it) {
            self.unreserve(index, Count::ONE)?;
        }
        let gives =
            own.gives.iter().filter_map(|&(id, count)| Some((rules.good(id).ok()?.kind, count)));
        self.keep_results(self.me()?.position().tile(), &Vec::from_iter(gives))?;
        self.tidy()
    }

    /// Sees to it that the entity of a job has no harvest left. What it gives is put down beside it.
    pub(super) fn harvest_all(&mut self, job: JobId) -> Step {
        let rules = Arc::clone(&self.rules);
        loop {
            if self.is_craft_owed()? {
                return Err(Stall::Interrupted.into());
            } else if self.active_job()?.leaf.crafts_before.is_some() {
                self.count_craft()?;
                self.hand_in()?;
                // Work that takes no time must not go on for ever within a tick.
                return Err(NEXT_TICK);
            }
            let Some(job) = find_job(self.world, job).filter(|job| !job.is_met()) else {
                return Ok(());
            };
            let (target, kind) = (job.entity().id(), job.entity().kind());
            self.begin_harvest(target, rules[kind].mechanism().ok_or(Refusal::NothingHappens)?)?;
        }
    }
}
