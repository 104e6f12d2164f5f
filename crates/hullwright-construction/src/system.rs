//! Connects construction to the kernel.

use hullwright_core::EntityId;
use hullwright_kernel::system::hooks::{Cancelling, Loaded, Runaway, Starting, Triggered};
use hullwright_kernel::system::{Phase, Setup, System};
use hullwright_kernel::{Registry, WorldState};
use hullwright_mechanisms::BoardInserted;
use hullwright_protocol::{Act, Command, Outcome, Refusal};

use crate::advance::{STEP_WORK, STEP_WORK_KIND, run_queue, set_progress};
use crate::first_edge::{RECIPE_WORK, RECIPE_WORK_KIND, Starts, craft};
use crate::flooring::Floors;
use crate::graph::{ConstructionDef, FIELDS, read_component, read_graphs};
use crate::node_change::{aim_at_teardown, carry_out, run_start_actions, set_node};
use crate::node_state::{GraphEntity, NodeState};
use crate::queue::Construction;
use crate::recipe::read_recipes;
use crate::{builtin, click, ghost, queue};

/// Adds construction, with the built-in steps and placement conditions. Register it before the other
/// systems, so that the `Construction` component is read first.
pub fn register(registry: &mut Registry) {
    registry.describe(crate::schema::describe);
    builtin::register(registry);
    registry.locale(include_str!("defaults.ftl"));
    registry.system::<Construction>();
    registry.system::<Floors>();
}

impl System for Construction {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.before_entities(read_graphs);
        setup.component("Construction", FIELDS, |fields, def, reader| {
            read_component(fields, def, reader);
            Ok(())
        });
        setup.after_entities(read_recipes);

        setup.entity_state_as(NodeState::save, NodeState::load).at_spawn(NodeState::at_spawn);
        setup.entity_state_as(Starts::save, Starts::load).not_copied();
        setup.work(STEP_WORK, STEP_WORK_KIND);
        setup.work(RECIPE_WORK, RECIPE_WORK_KIND);
        setup.caption(|entity| Some(entity.node()?.name));

        // Clicks run before the clock moves, so that work of one second ends one second after its click.
        setup.on_tick(Phase::Start, run_queue);
        setup.on_tick(Phase::End, run_queue);
        setup.on_command(command);
        setup.on_act(act);
        setup.on_effect(|world, effect, subject| _ = carry_out(world, effect, subject.entity));
        setup.on::<Starting>(|world, hook| run_start_actions(world, hook.entity));
        setup.on::<Triggered>(|world, hook| {
            _ = queue::offer_trigger(world, hook.entity, hook.trigger)
        });
        setup.on::<Cancelling>(|world, hook| queue::drop_clicks(world, hook.user));
        setup.on::<BoardInserted>(|world, hook| set_progress(world, hook.frame, None));
        setup.on::<Runaway>(|world, hook| {
            let rules = world.rules();
            hook.graph =
                rules[hook.kind].buildable().map(|start| rules[rules[start.node].graph].id);
        });
        setup.on::<Loaded>(|world, _| queue::relink(world));
    }
}

fn command(world: &mut WorldState, command: &Command) -> Option<Result<Outcome, Refusal>> {
    let &Command::SetNode { entity, node } = command else { return None };
    Some(set_node(world, entity, node).map(|()| Outcome::Done))
}

fn act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let done = match *act {
        Act::Use { target } => click::click(world, user, target),
        Act::PlaceGhost { recipe, at, facing } => {
            return Some(
                ghost::place_ghost(world, user, recipe, at, facing, true).map(Outcome::Spawned),
            );
        }
        Act::RemoveGhost { ghost } => ghost::remove_ghost(world, user, ghost),
        Act::Craft { recipe } => craft(world, user, recipe),
        Act::Deconstruct { target } => aim_at_teardown(world, user, target),
        _ => return None,
    };
    Some(done.map(|()| Outcome::Done))
}
