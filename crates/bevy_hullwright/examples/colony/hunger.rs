//! The game's own system: people grow hungry, and then put down their work to eat.

use std::fmt;

use bevy_hullwright::hullwright::prelude::*;
use bevy_hullwright::hullwright::world::Custom;
use bevy_hullwright::hullwright::world::crew::{CustomGoal, Priority, Request, Step, Worker};
use bevy_hullwright::hullwright::world::system::{Changes, Setup, State, System};
use serde::{Deserialize, Serialize};

const PANG: &str = "village.pang";

/// The component.
#[derive(Debug)]
struct Hunger {
    every: Seconds,
}

/// The system, and what it saves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Meals {
    pub(crate) eaten: u32,
}

impl State for Meals {
    const NAME: &'static str = "village.meals";
}

impl System for Meals {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.registry().goal::<Eat>();
        setup
            .component("Hunger", &["every"], |fields, def, _| {
                def.insert_part(Hunger { every: fields.required("every")? });
                Ok(())
            })
            .listen(Changes::SPAWNED, |def| def.part::<Hunger>().is_some())
            .on_change(|world, change| _ = change.entity().and_then(|id| digest(world, id)))
            .on_alarm(PANG, send_to_eat);
    }
}

/// Sets the time of the next pang.
fn digest(world: &mut WorldState, id: EntityId) -> Option<()> {
    let wait = world.rate().ticks(world.entity(id)?.def().part::<Hunger>()?.every);
    world.set_alarm(id, PANG.into(), wait);
    Some(())
}

fn send_to_eat(world: &mut WorldState, id: EntityId) {
    let meal = Request { goal: Goal::custom(&Eat), priority: Priority::URGENT, is_standing: false };
    if world.entity(id).is_some_and(|it| it.jobs().all(|job| *job.request() != meal)) {
        // Only someone who is no longer crew is refused.
        _ = world.run_command(Command::assign(id, meal));
    }
    digest(world, id);
}

/// The goal.
#[derive(Serialize, Deserialize)]
struct Eat;

impl Custom for Eat {
    const NAME: &'static str = "village.eat";
}

impl fmt::Display for Eat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("eat")
    }
}

impl CustomGoal for Eat {
    const WORK: &'static str = "eat";

    fn needs(&self, _: EntityRef<'_>) -> Vec<(Name, Count)> {
        vec![("Berry".into(), Count(2))]
    }

    fn perform(&self, worker: &mut Worker<'_, '_>) -> Step {
        worker.labour(Seconds::whole(2))?;
        worker.consume("Berry", 2)?;
        worker.world_mut().system_mut::<Meals>().eaten += 1;
        Ok(())
    }
}
