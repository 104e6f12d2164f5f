//! Crafts that take an actor's time, with or without a station.

use std::sync::Arc;

use hullwright_core::{Count, Decimal, EntityId, Name};
use hullwright_kernel::behaviour::Click;
use hullwright_kernel::rules::CraftRecipe;
use hullwright_kernel::work::{Wait, WorkStart};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::Refusal;

use crate::gather::{Maker, Picks, gather, transform};
use crate::queries::{CRAFT_WORK, StationEntity};
use crate::recipes::StationRules;
use crate::station::StationDef;
use crate::stores::{StoresEntity, draw_from_stores};

/// The recipe with what it would take: from the actor, then the station, then what lies near.
fn check_making(
    world: &WorldState,
    user: EntityId,
    station: Option<EntityId>,
    id: Name,
) -> Result<(Arc<CraftRecipe>, Picks), Refusal> {
    let (actor, station) = (world.find(user)?, station.map(|id| world.find(id)).transpose()?);
    let recipe = station.map_or(world.rules().craft(id), |station| station.craft_here(id));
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
    world: &mut WorldState,
    user: EntityId,
    station: Option<EntityId>,
    id: Name,
) -> Result<(), Refusal> {
    let ((recipe, _), actor) = (check_making(world, user, station, id)?, world.find(user)?);
    if actor.work().iter().any(|work| work.kind == CRAFT_WORK) {
        return Err(Refusal::AlreadyCrafting);
    }
    let speed = station.and_then(|id| Some(world.entity(id)?.def().station()?.speed));
    let ticks = world.rate().ticks_at_speed(recipe.time, speed.unwrap_or(Decimal::ONE));
    actor.check_free_for(ticks)?;
    let item = actor.held().map(EntityRef::id);
    let click = station.map(|target| Click { user, item, target });
    let start =
        WorkStart { kind: CRAFT_WORK.into(), name: id, ticks, click, fuel: None, shown_on: None };
    match world.schedule_work(user, start) {
        Wait::None => finish_making(world, user, station, id),
        _ => Ok(()),
    }
}

pub(crate) fn finish_making(
    world: &mut WorldState,
    user: EntityId,
    station: Option<EntityId>,
    id: Name,
) -> Result<(), Refusal> {
    let (recipe, picks) = check_making(world, user, station, id)?;
    let into = world.find(user)?.hands();
    station.into_iter().for_each(|id| draw_from_stores(world, id, &recipe.draws, Count::ONE));
    transform(world, &recipe, picks, Maker { user: Some(user), station, into });
    Ok(())
}
