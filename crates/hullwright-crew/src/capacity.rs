//! How much of a good a bin, a machine or the like would take. It is tried out on a copy, so it holds for a
//! game's own mechanisms too.

use hullwright_construction::Route;
use hullwright_construction::prelude::*;
use hullwright_core::{Count, EntityId};
use hullwright_kernel::behaviour::Offer;
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, World};
use hullwright_mechanisms::{Locker, Surface};
use hullwright_navigation::opens_by_hand;
use hullwright_protocol::{Act, Command, Refusal, Switch};

/// The clicks that are tried. What takes that many is held to take all.
const CLICKS: usize = 16;

/// Whether it is a crate or a locker, which is filled by shutting it on what lies there.
pub(crate) fn is_locker(entity: EntityRef<'_>) -> bool {
    entity.def().mechanism::<Locker>().is_some()
}

fn click_in(
    world: &mut World,
    target: EntityId,
    good: &EntityDef,
    most: Count,
) -> Result<Count, Refusal> {
    let user = world.create(Command::spawn_actor(world.find(target)?.position()))?;
    let (hands, mut taken) = (world.find(user)?.hands(), Count::ZERO);
    for _ in 0..CLICKS {
        let count = (most - taken).min(good.max_count());
        if count == Count::ZERO {
            break;
        }
        let item = world.create(Command::spawn_stack(good.id, count.0, hands))?;
        if !matches!(world.find(target)?.route(user, Some(item)), Route::Mechanism(_, Offer::Now)) {
            return Ok(taken);
        }
        world.act(user, Act::Use { target })?;
        let actor = world.find(user)?;
        match actor.held().map(EntityRef::count) {
            // A fuel is taken at the end of some work.
            Some(_) if !actor.work().is_empty() => break,
            Some(left) => return Ok(taken + count - left),
            None => taken += count,
        }
    }
    Ok(most)
}

/// How many of a good, up to `most`, an entity would take as it is now.
pub(crate) fn room_for(entity: EntityRef<'_>, good: &EntityDef, most: Count) -> Count {
    let opens = is_locker(entity) && (entity.is(Switch::Open) || opens_by_hand(entity));
    if opens || entity.def().mechanism::<Surface>().is_some() {
        return most;
    }
    let tried =
        World::excerpt(entity).and_then(|(mut world, copy)| click_in(&mut world, copy, good, most));
    tried.unwrap_or_default()
}

/// Whether an entity could hold a good at all: when it is empty, unlocked, open and finished.
pub(crate) fn could_hold(entity: EntityRef<'_>, good: &EntityDef) -> bool {
    let is_unfinished = entity.ghost().is_some() || entity.target().is_some();
    let when_cleared = || {
        let (mut world, copy) = World::excerpt(entity)?;
        for container in
            entity.containers().filter(|&name| entity.owned_containers().all(|own| own != name))
        {
            world.apply(Command::Empty { entity: copy, container })?;
        }
        for (switch, on) in [(Switch::Locked, false), (Switch::Open, true), (Switch::Powered, true)]
        {
            if entity.def().has_switches.has(switch) {
                world.apply(Command::SetSwitch { entity: copy, switch, on })?;
            }
        }
        click_in(&mut world, copy, good, Count::ONE)
    };
    is_unfinished
        || is_locker(entity)
        || room_for(entity, good, Count::ONE) > Count::ZERO
        || when_cleared().is_ok_and(|taken| taken > Count::ZERO)
}
