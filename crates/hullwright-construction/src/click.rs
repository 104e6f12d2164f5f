//! Who gets a click: a mechanism that outranks construction, an edge, or another mechanism.

use hullwright_core::EntityId;
use hullwright_kernel::behaviour::{Click, Offer};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Refusal, Trigger};

use crate::first_edge::build_ghost;
use crate::graph::EdgeId;
use crate::node_state::{edge_for, why_not_taken};
use crate::queue::enqueue;

/// What a click would go to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// The next step of this edge.
    Edge(EdgeId),
    /// The mechanism at this index of [`EntityDef::mechanisms`](hullwright_kernel::rules::EntityDef::mechanisms).
    Mechanism(usize, Offer),
    /// Nothing.
    Nowhere,
}

#[inline(always)]
pub(crate) fn route(target: EntityRef<'_>, click: Click) -> Route {
    let trigger = Trigger::Click { user: click.user, item: click.item };
    if let Some((index, offer)) = target.offer_for(click, true) {
        Route::Mechanism(index, offer)
    } else if let Some(edge) = edge_for(target, trigger) {
        Route::Edge(edge)
    } else if let Some((index, offer)) = target.offer_for(click, false) {
        Route::Mechanism(index, offer)
    } else {
        Route::Nowhere
    }
}

/// A click that is taken also turns the actor towards it.
pub(crate) fn click(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
) -> Result<(), Refusal> {
    world.face_after(user, target, |world| deliver(world, user, target))
}

fn deliver(world: &mut WorldState, user: EntityId, target: EntityId) -> Result<(), Refusal> {
    let (actor, found) = (world.find(user)?, world.find(target)?);
    if found.ghost().is_some() {
        return build_ghost(world, user, target);
    }
    actor.reach(found)?;
    let item = actor.held().map(EntityRef::id);
    let (click, trigger) = (Click { user, item, target }, Trigger::Click { user, item });
    match route(found, click) {
        Route::Edge(_) => {
            enqueue(world, target, trigger, false);
            Ok(())
        }
        Route::Mechanism(_, Offer::Refused(refusal)) => Err(refusal),
        Route::Mechanism(index, offer) => world.accept_offer(click, index, offer),
        Route::Nowhere => Err(why_not_taken(found, trigger)),
    }
}
