//! Crafts that take an actor's time, with or without a station.

use std::sync::Arc;

use hullwright_core::{Count, Decimal, EntityId, Name};

use super::gather::{Maker, Picks, gather};
use crate::behaviour::Click;
use crate::rules::CraftRecipe;
use crate::state::{Job, Wait};
use crate::{EntityRef, Refusal, WorldState};

impl WorldState {
    /// The recipe with what it would take: from the actor, then the station, then what lies near.
    fn check_making(
        &self,
        user: EntityId,
        station: Option<EntityId>,
        id: Name,
    ) -> Result<(Arc<CraftRecipe>, Picks), Refusal> {
        let (actor, station) = (self.find(user)?, station.map(|id| self.find(id)).transpose()?);
        let recipe = station.map_or(self.rules.craft(id), |station| station.craft_here(id));
        let recipe = recipe.ok_or(Refusal::UnknownId { kind: "recipe".into(), id, meant: None })?;
        let mut sources: Vec<_> = actor.carried().collect();
        match (station, recipe.stations.first()) {
            (Some(station), _) => {
                station.check_station()?;
                station.check_stores(recipe)?;
                sources.extend(station.inputs().filter(|_| !station.is_working()));
            }
            (None, Some(&needed)) => return Err(Refusal::NeedsStation(needed)),
            (None, None) => {}
        }
        let picks = gather(recipe, &sources).or_else(|_| {
            sources.extend(actor.loose_near());
            gather(recipe, &sources)
        });
        Ok((Arc::clone(recipe), picks?))
    }

    pub(crate) fn begin_making(
        &mut self,
        user: EntityId,
        station: Option<EntityId>,
        id: Name,
    ) -> Result<(), Refusal> {
        let ((recipe, _), actor) = (self.check_making(user, station, id)?, self.find(user)?);
        if actor.work().iter().any(|work| matches!(work.job, Job::Make(_))) {
            return Err(Refusal::AlreadyCrafting);
        }
        let speed = station.and_then(|id| Some(self.entity(id)?.def().station.as_ref()?.speed));
        let ticks = self.rate().ticks_at_speed(recipe.time, speed.unwrap_or(Decimal::ONE));
        actor.check_free_for(ticks)?;
        let item = actor.held().map(EntityRef::id);
        let click = station.map(|target| (Click { user, item, target }, None));
        match self.schedule(user, Job::Make(id), ticks, click) {
            Wait::None => self.finish_making(user, station, id),
            _ => Ok(()),
        }
    }

    pub(crate) fn finish_making(
        &mut self,
        user: EntityId,
        station: Option<EntityId>,
        id: Name,
    ) -> Result<(), Refusal> {
        let (recipe, picks) = self.check_making(user, station, id)?;
        let into = self.find(user)?.hands();
        station.into_iter().for_each(|id| self.draw_from_stores(id, &recipe.draws, Count::ONE));
        self.transform(&recipe, picks, Maker { user: Some(user), station, into });
        Ok(())
    }
}
