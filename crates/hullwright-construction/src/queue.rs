//! Triggers wait in a queue, and are judged again when their turn comes.

use hullwright_core::EntityId;
use hullwright_kernel::WorldState;
use hullwright_kernel::system::State;
use hullwright_protocol::Trigger;
use serde::{Deserialize, Serialize};

use crate::node_state::{NodeState, takes};
use crate::records::QueueRecord;

/// The construction system. Its world state is the queue of triggers that have not run yet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "QueueRecord", into = "QueueRecord")]
pub struct Construction {
    pub(crate) queue: Vec<Queued>,
}

impl State for Construction {
    const NAME: &'static str = "hullwright.construction";
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    pub(crate) entity: EntityId,
    pub(crate) trigger: Trigger,
    /// Whether this is a click that comes back after its wait.
    pub(crate) has_waited: bool,
    /// The index of the entry before this one for the same entity. If there is none, it is out of
    /// date: it points past the end, at another entity's entry, or at one that is not earlier.
    previous: u32,
}

impl From<QueueRecord> for Construction {
    fn from(record: QueueRecord) -> Self {
        let unlinked =
            |(entity, trigger)| Queued { entity, trigger, has_waited: false, previous: 0 };
        Self { queue: record.queue.into_iter().map(unlinked).collect() }
    }
}

impl From<Construction> for QueueRecord {
    fn from(system: Construction) -> Self {
        Self { queue: system.queue.iter().map(|queued| (queued.entity, queued.trigger)).collect() }
    }
}

/// The waiting triggers, which are none if construction is not registered.
#[inline]
pub(crate) fn waiting(world: &WorldState) -> &[Queued] {
    world.try_system::<Construction>().map_or(&[], |system| &system.queue)
}

/// Offers a trigger to an entity's graph, and says whether a step will take it.
pub(crate) fn offer_trigger(world: &mut WorldState, entity: EntityId, trigger: Trigger) -> bool {
    let is_taken = world.entity(entity).is_some_and(|entity| takes(entity, trigger));
    if is_taken {
        enqueue(world, entity, trigger, false);
    }
    is_taken
}

#[inline]
pub(crate) fn enqueue(
    world: &mut WorldState,
    entity: EntityId,
    trigger: Trigger,
    has_waited: bool,
) {
    let index = waiting(world).len() as u32;
    let place = world.state_mut_unseen::<NodeState>(entity).and_then(NodeState::place_mut);
    let previous = place.map_or(0, |place| std::mem::replace(&mut place.last_queued, index));
    world.system_mut::<Construction>().queue.push(Queued { entity, trigger, has_waited, previous });
}

/// Links each entity's entries again, after entities were loaded or entries removed.
pub(crate) fn relink(world: &mut WorldState) {
    for queued in std::mem::take(&mut world.system_mut::<Construction>().queue) {
        enqueue(world, queued.entity, queued.trigger, queued.has_waited);
    }
}

pub(crate) fn drop_clicks(world: &mut WorldState, user: EntityId) {
    let is_theirs = |q: &Queued| matches!(q.trigger, Trigger::Click { user: by, .. } if by == user);
    if waiting(world).iter().any(is_theirs) {
        world.system_mut::<Construction>().queue.retain(|queued| !is_theirs(queued));
        relink(world);
    }
}

/// Passes what is queued for `old`, from its newest entry `last` back, to the entity that replaces it.
pub(crate) fn move_queued(world: &mut WorldState, last: u32, old: EntityId, new: EntityId) {
    let queue = &mut world.system_mut::<Construction>().queue;
    let mut next = last;
    while let Some(queued) = queue.get_mut(next as usize).filter(|queued| queued.entity == old) {
        queued.entity = new;
        next = queued.previous;
    }
}
