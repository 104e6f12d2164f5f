//! What has been pasted and is not built yet.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::{EntityId, Name};
use hullwright_crew::prelude::*;
use hullwright_kernel::system::{Changes, State};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_logistics::prelude::*;
use hullwright_protocol::{Command, Goal, Loss, Refusal, Switch};
use serde::{Deserialize, Serialize};

use crate::settings::{Settings, copiers};

/// Names all that one [`Paste`](crate::Paste) has planned. Ids sort by age.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlanId(pub u64);

/// The state of a ghost of a plan, and of what it turns into until that is finished. Saves hold these field names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Planned {
    pub(crate) plan: PlanId,
    /// What it ends as.
    pub(crate) prototype: Name,
    pub(crate) settings: Settings,
}

impl State for Planned {
    const NAME: &'static str = "hullwright.blueprint.planned";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Plans {
    pub(crate) last: PlanId,
    /// Those that were cancelled while some region was unloaded.
    pub(crate) cancelled: BTreeSet<PlanId>,
    #[serde(skip)]
    pub(crate) members: BTreeMap<PlanId, BTreeSet<EntityId>>,
    /// The entities that may have just been finished.
    #[serde(skip)]
    pub(crate) due: Vec<EntityId>,
    /// Finished machines with a setting that was refused, as the block that it names is not built yet.
    #[serde(skip)]
    waiting: BTreeSet<EntityId>,
}

impl State for Plans {
    const NAME: &'static str = "hullwright.blueprint";
}

/// An entity as a part of a plan.
#[easy_ext::ext(PlannedEntity)]
pub impl EntityRef<'_> {
    /// The plan that this ghost or half-built thing was pasted with.
    fn part_of(self) -> Option<PlanId> {
        Some(self.state::<Planned>()?.plan)
    }
}

/// Adds an entity to the members of a plan, or takes it out.
pub(crate) fn set_member(world: &mut WorldState, plan: PlanId, id: EntityId, is_in: bool) {
    let plans = world.system_mut::<Plans>();
    let mut members = plans.members.remove(&plan).unwrap_or_default();
    _ = if is_in { members.insert(id) } else { plans.waiting.remove(&id) | members.remove(&id) };
    plans.members.extend((!members.is_empty()).then_some((plan, members)));
    let changes = if plans.members.is_empty() { Changes::empty() } else { Changes::SWITCHED };
    world.set_listening::<Plans>(changes);
}

pub(crate) fn join(world: &mut WorldState, id: EntityId, planned: Planned) {
    set_member(world, planned.plan, id, true);
    world.set_state(id, planned);
}

pub(crate) fn leave(world: &mut WorldState, id: EntityId) -> Option<Planned> {
    let planned = world.take_state::<Planned>(id)?;
    set_member(world, planned.plan, id, false);
    Some(planned)
}

/// The plan's part for an entity that has become what was planned.
fn finished(entity: EntityRef<'_>) -> Option<&Planned> {
    let is_fixed = entity.is(Switch::Anchored) || !entity.def().switches.has(Switch::Anchored);
    entity.state::<Planned>().filter(|own| own.prototype == entity.prototype() && is_fixed)
}

/// Whether a machine is set to a group of the block behind it, which the plan has yet to build.
fn awaits_neighbour(entity: EntityRef<'_>, planned: &Planned) -> bool {
    let behind =
        entity.cargo_block().map(|block| entity.position().tile().beside(block.front.opposite()));
    let mut others = behind.into_iter().flat_map(|tile| entity.world().entities_on(tile));
    planned.settings.0.contains_key(&"group".into())
        && entity.cargo_choices().is_empty()
        && others.any(|other| other.state::<Planned>().is_some())
}

/// Notes a machine that was waiting when it was saved.
pub(crate) fn note_if_waiting(world: &mut WorldState, id: EntityId) {
    if world.entity(id).and_then(finished).is_some() {
        world.system_mut::<Plans>().waiting.insert(id);
    }
}

/// Gives the entities that are finished their settings, and lets go of them.
pub(crate) fn finish_due(world: &mut WorldState) {
    let changed = world.take_changes::<Plans>().into_iter().filter_map(|change| change.entity());
    let mut due = std::mem::take(&mut world.system_mut::<Plans>().due);
    due.extend(changed);
    due.extend(std::mem::take(&mut world.system_mut::<Plans>().waiting));
    for id in due {
        let Some((entity, planned)) = world.entity(id).and_then(|it| Some((it, finished(it)?)))
        else {
            continue;
        };
        if awaits_neighbour(entity, planned) {
            world.system_mut::<Plans>().waiting.insert(id);
        } else if let Some(node) = leave(world, id)
            .filter(|own| !own.settings.0.is_empty())
            .and_then(|own| own.settings.to_node())
        {
            // A setting that no longer suits the machine costs only itself.
            copiers(world.rules())
                .to_vec()
                .into_iter()
                .for_each(|copier| _ = (copier.paste)(world, id, &node));
        }
    }
}

/// Removes the ghosts of a plan. What is half built stays, with no job.
pub(crate) fn cancel(world: &mut WorldState, plan: PlanId) -> Result<(), Refusal> {
    if plan > world.system::<Plans>().last {
        return Err(Refusal::NothingHappens);
    } else if world.unloaded_regions().next().is_some() {
        world.system_mut::<Plans>().cancelled.insert(plan);
    }
    let members = world.system::<Plans>().members.get(&plan).cloned().unwrap_or_default();
    for id in members {
        let Some(entity) = world.entity(id) else { continue };
        let builds = entity.jobs().filter(|job| matches!(job.request().goal, Goal::Build { .. }));
        let jobs = Vec::from_iter(builds.map(|job| job.id()));
        match entity.ghost() {
            Some(_) => world.delete(id, Loss::Deleted),
            None => {
                leave(world, id);
                jobs.into_iter().for_each(|job| _ = world.run_command(Command::CancelJob { job }));
            }
        }
    }
    Ok(())
}
