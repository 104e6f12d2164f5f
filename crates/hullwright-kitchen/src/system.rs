//! Where the kitchen hooks into a world.

use hullwright_core::{EntityId, Name};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::{Change, Changes, Setup, State, System};
use hullwright_mechanisms::Pouring;
use hullwright_protocol::{Act, Command, Outcome, Refusal};
use serde::{Deserialize, Serialize};

use crate::appliance::{dispense, extract, heater};
use crate::chemistry::{self, KitchenRules};
use crate::contents::{KitchenWorld, carry_heat};

/// It saves nothing: temperatures and settings are the data of their entities.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kitchen {}

impl State for Kitchen {
    const NAME: &'static str = "hullwright.kitchen";
}

impl System for Kitchen {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.after_entities(chemistry::compile).after_entities(heater::compile);
        setup.listen(Changes::REAGENTS, |def| !def.solutions.is_empty());
        setup.listen(Changes::THING_ENTERED, |def| {
            def.temperature.is_some() || !def.solutions.is_empty()
        });
        setup.on_start(|world| {
            let mut changes = Changes::all();
            changes.set(Changes::THING_ENTERED, heater::is_any(world.rules()));
            changes.set(Changes::REAGENTS, !world.rules().chemistry().reactions().is_empty());
            world.set_listening::<Self>(changes);
        });
        setup.on_settle(settle).on_act(act).on_command(command).on::<Pouring>(carry_heat);
    }
}

fn solutions_of(world: &WorldState, id: EntityId) -> Vec<Name> {
    world.entity(id).into_iter().flat_map(|it| it.solutions()).map(|own| own.name).collect()
}

fn act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let result = match *act {
        Act::Dispense { target, reagent, amount } => {
            dispense(world, user, target, (reagent, amount))
        }
        Act::Extract { target, reagent, amount } => extract(world, user, target, (reagent, amount)),
        _ => return None,
    };
    Some(result.map(|()| Outcome::Done))
}

fn command(world: &mut WorldState, command: &Command) -> Option<Result<Outcome, Refusal>> {
    let Command::SetTemperature { entity, temperature } = *command else { return None };
    for solution in solutions_of(world, entity) {
        world.heat_solution((entity, solution), temperature);
    }
    Some(Ok(Outcome::Done))
}

fn settle(world: &mut WorldState) {
    let mut changes = world.take_changes::<Kitchen>();
    let mut last = None;
    for &change in &changes {
        if let Change::Reagents { entity, .. } = change
            && last.replace(entity) != Some(entity)
        {
            solutions_of(world, entity).into_iter().for_each(|own| world.react((entity, own), &[]));
        }
    }
    // What reactions change sets off no more of them, or two that undo each other would never stop.
    changes.append(&mut world.take_changes::<Kitchen>());
    changes.iter().filter_map(|change| change.tile()).for_each(|tile| heater::wake_on(world, tile));
    world.recycle_changes::<Kitchen>(changes);
}
