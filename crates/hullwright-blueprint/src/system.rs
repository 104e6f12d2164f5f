//! Plugs blueprints into a world.

use hullwright_construction::ForeignGhostClicked;
use hullwright_core::EntityId;
use hullwright_kernel::system::hooks::{Loaded, Replaced};
use hullwright_kernel::system::{Changes, Setup, System};
use hullwright_kernel::{Registry, WorldState};

use crate::paste::{CancelPlan, paste};
use crate::plans::{Planned, Plans, cancel, finish_due, join, leave, note_if_waiting, set_member};
use crate::read::compile_blueprints;
use crate::settings::BlueprintRegistry;
use crate::standard::{CARGO, ORDERS, POWER};

/// Adds blueprints. Call it after construction, cargo, crew and power have been added.
pub fn register(registry: &mut Registry) {
    registry.system::<Plans>();
    registry.setting_copier(CARGO).setting_copier(POWER).setting_copier(ORDERS);
}

fn note_due(world: &mut WorldState, id: EntityId) {
    world.system_mut::<Plans>().due.push(id);
    world.request_settle::<Plans>();
}

fn on_loaded(world: &mut WorldState, loaded: &mut Loaded) {
    for &id in &loaded.entities {
        if let Some(plan) = world.state::<Planned>(id).map(|own| own.plan) {
            set_member(world, plan, id, true);
            note_if_waiting(world, id);
        }
    }
    if !loaded.is_restore {
        let cancelled = std::mem::take(&mut world.system_mut::<Plans>().cancelled);
        // Each is noted again if some region is still away.
        cancelled.into_iter().for_each(|plan| _ = cancel(world, plan));
    }
}

impl System for Plans {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.after_entities(compile_blueprints);
        let state = setup.entity_state::<Planned>().not_copied();
        state.on_removed(|world, removal, planned| {
            set_member(world, planned.plan, removal.entity, false)
        });
        setup.command(paste);
        setup.command(|world, CancelPlan(plan)| cancel(world, plan));
        setup.listen(Changes::SWITCHED, |def| !def.is_item);
        setup.on_start(|world| world.set_listening::<Self>(Changes::empty()));
        setup.on_settle(finish_due);
        setup.settle_last();
        setup.on::<Replaced>(|world, hook| {
            if !world.system::<Self>().members.is_empty()
                && let Some(planned) =
                    leave(world, hook.old).filter(|_| world.entity(hook.new).is_some())
            {
                join(world, hook.new, planned);
                note_due(world, hook.new);
            }
        });
        setup.on::<ForeignGhostClicked>(|world, hook| {
            hook.is_allowed |= world.state::<Planned>(hook.ghost).is_some()
        });
        setup.on::<Loaded>(on_loaded);
    }
}
