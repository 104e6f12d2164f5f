//! Changing a device's settings, and passing them on.

use std::mem::discriminant;

use hullwright_core::EntityId;
use hullwright_kernel::WorldState;
use hullwright_protocol::{Event, Refusal, Switch};

use crate::balance::{freeze, mark_dirty};
use crate::def::{PowerDef, Role};
use crate::device::Device;
use crate::messages::{ConfigurePower, PowerConfigured, PowerRefusal, PowerSetting};

/// Carries out a [`ConfigurePower`] for an actor, or with no `user` for the host.
pub(crate) fn configure(
    world: &mut WorldState,
    user: Option<EntityId>,
    ConfigurePower { target, setting }: ConfigurePower,
) -> Result<(), Refusal> {
    let entity = world.find(target)?;
    let def =
        entity.def().power_device().ok_or_else(|| Refusal::custom(&PowerRefusal::NotADevice))?;
    if let Some(user) = user {
        world.find(user)?.reach(entity)?;
        if !def.is_adjustable {
            return Err(Refusal::custom(&PowerRefusal::NotAdjustable));
        }
        if entity.is(Switch::Locked) {
            return Err(Refusal::MustBe { switch: Switch::Locked, on: false });
        }
    }
    let old = Device::of(entity, def);
    let new = match setting {
        PowerSetting::On(is_on) => Device { is_on, ..old },
        PowerSetting::Priority(priority) => Device { priority: Some(priority), ..old },
    };
    if new != old {
        world.set_state(target, new);
        world.emit(Event::custom(&PowerConfigured { entity: target, setting, user }));
        mark_dirty(world, target);
    }
    Ok(())
}

/// Moves the settings and the energy of a device to one of the same role that replaces it.
pub(crate) fn pass_on(world: &mut WorldState, old: EntityId, new: EntityId) -> Option<()> {
    let (from, to) = (world.entity(old)?, world.entity(new)?);
    let (old_def, new_def) = (from.def().power_device()?, to.def().power_device()?);
    let is_same_role = discriminant::<Role>(&old_def.role) == discriminant(&new_def.role);
    let device = is_same_role.then(|| Device::now(from, old_def))?;
    world.set_state(new, Device { status: None, flow: 0, ..device });
    mark_dirty(world, new);
    freeze(world, old)?;
    world.state_mut::<Device>(old)?.energy = 0;
    Some(())
}
