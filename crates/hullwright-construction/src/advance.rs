//! Runs the queue: each trigger starts the wait for a step, or completes the step.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Name, name};
use hullwright_kernel::behaviour::{Click, Subject};
use hullwright_kernel::work::{Wait, Work, WorkKind};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Event, Loss, Need, Refusal, Trigger};

use crate::graph::{EdgeId, Graphs, Step};
use crate::hooks::NodeReached;
use crate::node_change::enter_node;
use crate::node_state::{GraphPlace, takes, why_not_taken};
use crate::queue::{Construction, Queued, enqueue, waiting};
use crate::room::check_room_to_grow;
use crate::step::split_amount;

/// The kind of the timed action that is a step of an edge.
pub const STEP_WORK: &str = "hullwright.construction.step";

#[inline]
fn step_work() -> Name {
    name!("hullwright.construction.step")
}

pub(crate) const STEP_WORK_KIND: WorkKind = WorkKind {
    finish: finish_wait,
    cancel: |world, _, work| work.target.into_iter().for_each(|target| release_edge(world, target)),
    is_delicate: false,
    changes_target: false,
};

/// After its wait, a click goes to the queue again.
fn finish_wait(world: &mut WorldState, user: EntityId, work: Work) -> Result<(), Refusal> {
    let Some(id) = work.target else { return Ok(()) };
    let trigger = Trigger::Click { user, item: work.item };
    let target = world.find(id)?;
    if !takes(target, trigger) {
        let refusal = why_not_taken(target, trigger);
        release_edge(world, id);
        return Err(refusal);
    }
    enqueue(world, id, trigger, true);
    Ok(())
}

pub(crate) fn run_queue(world: &mut WorldState) {
    if waiting(world).is_empty() {
        return;
    }
    let rules = Arc::clone(world.rules());
    let graphs = Graphs::of(&rules);
    let mut index = 0;
    while let Some(rest @ &[queued, ..]) = waiting(world).get(index..) {
        if index.is_multiple_of(WorldState::BATCH) {
            prefetch(world, &rest[..rest.len().min(WorldState::BATCH)]);
        }
        match run_queued(world, graphs, queued) {
            Ok(Wait::Started) => {}
            outcome => {
                release_edge(world, queued.entity);
                world.report_refusal(queued.trigger.user(), outcome.map(drop));
            }
        }
        world.settle();
        index += 1;
    }
    world.system_mut::<Construction>().queue.clear();
}

/// What queued an entry has just read its actor and its entity, and they are still in the cache unless the
/// queue is longer than this.
const CACHED_ENTRIES: usize = 1024;

/// Fetches the memory that a batch will need, so that its cache misses overlap.
fn prefetch(world: &WorldState, batch: &[Queued]) {
    let is_long = waiting(world).len() > CACHED_ENTRIES;
    let wanted = batch.iter().filter(|queued| is_long || queued.has_waited);
    world.prefetch_entities(wanted.map(|queued| queued.entity));
    if is_long {
        world.prefetch_actors(batch.iter().filter_map(|queued| queued.trigger.user()));
    }
}

fn run_queued(world: &mut WorldState, graphs: &Graphs, queued: Queued) -> Result<Wait, Refusal> {
    let Queued { entity, trigger, has_waited, .. } = queued;
    let mut target = world.find(entity)?;
    let mut new_click = None;
    if let Trigger::Click { user, item } = trigger {
        let actor = world.find(user)?;
        actor.check_can_act()?;
        if actor.held().map(EntityRef::id) != item {
            return Err(Refusal::HandEmpty);
        } else if !has_waited {
            actor.reach(target)?;
            new_click = Some(Click { user, item, target: entity });
        }
    }
    // If the work for one edge is refused, such as for want of fuel, the next edge is tried.
    let mut first_refusal = None;
    for attempt in 0.. {
        let Some(place) = GraphPlace::of(target) else { break };
        let Some(edge) = place.edges_for(target, graphs, trigger).nth(attempt) else { break };
        let (index, is_committed) = (place.step, has_waited && place.edge.is_some());
        let is_last = index as usize + 1 == graphs[edge].steps.len();
        let may_grow = is_last && world.rules().has_footprints();
        let room =
            if may_grow { check_room_to_grow(target, &graphs[graphs[edge].to]) } else { Ok(()) };
        let wait = match new_click {
            _ if let Err(refusal) = room => Err(refusal),
            Some(click) => begin_wait(world, click, &graphs[edge].steps[index as usize]),
            None => Ok(Wait::None),
        };
        match wait {
            Ok(Wait::None) => {
                match is_committed {
                    true => world.break_seal(entity),
                    false => set_progress(world, entity, Some((edge, index))),
                }
                complete_step(world, graphs, entity, (edge, index), trigger);
            }
            Ok(Wait::Started) => set_progress(world, entity, Some((edge, index))),
            Ok(Wait::CalledOff) => {}
            Err(refusal) => {
                first_refusal.get_or_insert(refusal);
                target = world.find(entity)?;
                continue;
            }
        }
        return wait;
    }
    Err(first_refusal.unwrap_or_else(|| why_not_taken(target, trigger)))
}

fn begin_wait(world: &mut WorldState, click: Click, step: &Step) -> Result<Wait, Refusal> {
    let fuel = match step.kind.need() {
        Some(&Need::Tool { fuel, .. }) => Some(fuel),
        _ => None,
    };
    world.begin_work(click, step_work(), name!(""), step.time, fuel)
}

/// Commits an entity to a step of an edge, or with `None` opens all its edges again.
#[inline]
pub(crate) fn set_progress(
    world: &mut WorldState,
    entity: EntityId,
    progress: Option<(EdgeId, u32)>,
) {
    if let Some(place) = GraphPlace::edit(world, entity) {
        place.edge = progress.map(|(edge, _)| edge);
        place.step = progress.map_or(0, |(_, step)| step);
    }
    world.break_seal(entity);
}

/// Opens all edges again, if no step has been done and nobody is at work on the first.
fn release_edge(world: &mut WorldState, id: EntityId) {
    let Some(GraphPlace { edge: Some(_), step: 0, .. }) = GraphPlace::get(world, id) else {
        return;
    };
    let is_step = |work: &Work| work.target == Some(id) && work.kind == step_work();
    let is_worked_on =
        |entity: EntityRef<'_>| entity.workers().any(|user| user.work().iter().any(is_step));
    if !world.entity(id).is_some_and(is_worked_on) {
        set_progress(world, id, None);
    }
}

fn complete_step(
    world: &mut WorldState,
    graphs: &Graphs,
    entity: EntityId,
    (edge_id, index): (EdgeId, u32),
    trigger: Trigger,
) {
    let (edge, user) = (&graphs[edge_id], trigger.user());
    let step = &edge.steps[index as usize];
    let subject = Subject { entity, user };
    let to = graphs[edge.to].name;
    if let Some(need) = step.kind.need() {
        pay(world, entity, need, trigger);
    }
    step.kind.complete(world, entity, trigger);
    world.emit(Event::StepCompleted { entity, user, to, step: index });
    world.run_actions(&step.completed, subject);

    // Any action may have deleted the entity, or moved it to another node.
    let is_on_edge = |world: &WorldState| {
        GraphPlace::get(world, entity)
            .is_some_and(|place| (place.edge, place.step) == (Some(edge_id), index))
    };
    if !is_on_edge(world) {
        return;
    }
    if index as usize + 1 < edge.steps.len() {
        return set_progress(world, entity, Some((edge_id, index + 1)));
    }
    world.emit(Event::EdgeCompleted { entity, user, from: graphs[edge.from].name, to });
    world.raise(NodeReached { entity, node: to });
    world.run_actions(&edge.completed, subject);
    if is_on_edge(world) {
        enter_node(world, graphs, entity, edge.to, user);
    }
}

/// Takes the ingredient of a step from the hand that clicked.
fn pay(world: &mut WorldState, entity: EntityId, need: &Need, trigger: Trigger) -> Option<()> {
    let Need::Item { filter, amount, store } = need else { return None };
    let slot = world.entity(trigger.item()?)?.slot();
    let items = world.take_ingredient(slot, split_amount(filter, *amount))?;
    match *store {
        Some(container) => {
            world.own_container(entity, container);
            world.put_items(items, Place::Inside(entity, container));
        }
        None => world.destroy_items(items, Loss::Consumed),
    }
    Some(())
}
