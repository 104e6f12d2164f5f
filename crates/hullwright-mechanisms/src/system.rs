//! Takes the commands, acts and effects that belong to mechanisms.

use hullwright_core::{EntityId, Name, name};
use hullwright_kernel::WorldState;
use hullwright_kernel::behaviour::{Effect, Subject};
use hullwright_kernel::system::hooks::ActorDeleting;
use hullwright_kernel::system::{Setup, State, System};
use hullwright_protocol::{Act, Command, Event, Outcome, Refusal};
use serde::{Deserialize, Serialize};

use crate::control::set_by_hand;
use crate::damage::DamageWorld;
use crate::lifting::{LiftingWorld, lift, set_down};
use crate::vessel::{drain, fill, pour};
use crate::wires::{WireGuard, work_wire};

/// It has no state: what mechanisms remember is the data of their entities.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mechanisms {}

impl State for Mechanisms {
    const NAME: &'static str = "hullwright.mechanisms";
}

impl System for Mechanisms {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.on_command(command);
        setup.on_act(act);
        setup.on_effect(effect);
        setup.on::<ActorDeleting>(|world, hook| world.drop_lifted(hook.entity));
    }
}

fn command(world: &mut WorldState, command: &Command) -> Option<Result<Outcome, Refusal>> {
    let Command::Damage { entity, damage, ignore_resistances } = command else { return None };
    Some(world.damage(*entity, damage, *ignore_resistances).map(|()| Outcome::Done))
}

fn act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let result = match *act {
        Act::Set { target, switch, on } => set_by_hand(world, user, target, switch, on),
        Act::Wire { target, wire, cut } => work_wire(world, user, target, wire, cut),
        Act::Pour { target } => pour(world, user, target, None),
        Act::PourSome { target, amount } => pour(world, user, target, Some(amount)),
        Act::Fill { target, amount } => fill(world, user, target, amount),
        Act::Lift { target } => lift(world, user, target),
        Act::SetDown { at, facing } => set_down(world, user, at, facing),
        Act::Drain { target } => drain(world, user, target),
        _ => return None,
    };
    Some(result.map(|()| Outcome::Done))
}

fn effect(world: &mut WorldState, effect: &Effect, Subject { entity, user }: Subject) {
    let has =
        |component: Name| world.entity(entity).is_some_and(|e| e.def().has_component(component));
    match (effect, user) {
        (&Effect::GuardWires { examine, accessible }, _) if has(name!("WiresPanelSecurity")) => {
            world.set_data(entity, &WireGuard { examine, accessible });
        }
        // What cannot be damaged is left as it is.
        (Effect::Damage { damage }, _) => _ = world.damage(entity, damage, false),
        (Effect::Shock, Some(user)) if has(name!("Electrified")) => {
            world.emit(Event::Shocked { entity, user });
        }
        _ => {}
    }
}
