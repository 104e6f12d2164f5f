//! The world as a resource: commands in, ticks, and events out.

use std::time::Duration;

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use hullwright::EntityId;
use hullwright::world::{Act, Command, Event, Outcome, Refusal, Settings};

use crate::{GameContent, HullwrightSystems, ViewChanged, WorldTick};

/// The world. Read it freely, and call `apply` on it where the answer is needed at once.
///
/// The plugin ticks it and takes its events and its view. To load a save, call `replace_with`, which keeps the view going.
#[derive(Resource, Deref, DerefMut, Debug)]
pub struct Simulation(hullwright::world::World);

/// Asks for a command to be carried out before the next tick. Each is [`Answered`].
#[derive(Message, Clone, Debug)]
pub struct Submit(pub Command);

impl Submit {
    /// Asks for an actor to do something.
    pub fn act(user: EntityId, act: Act) -> Self {
        Self(Command::Act { user, act })
    }
}

impl From<Command> for Submit {
    fn from(command: Command) -> Self {
        Self(command)
    }
}

/// What came of a command that was [submitted](Submit).
#[derive(Message, Clone, Debug)]
pub struct Answered {
    /// The command.
    pub command: Command,
    /// What it gave, or why it was not carried out.
    pub result: Result<Outcome, Refusal>,
}

/// Something that happened in the world.
#[derive(Message, Clone, Debug, Deref)]
pub struct Happened(pub Event);

pub(crate) fn add(app: &mut App, simulation: Option<(Settings, InternedScheduleLabel)>) {
    app.add_message::<Submit>().add_message::<Answered>().add_message::<Happened>();
    let Some((settings, schedule)) = simulation else { return };
    let start = move |mut commands: Commands, content: Res<GameContent>| {
        commands.insert_resource(Simulation(hullwright::world::World::with_settings(
            content.rules.clone(),
            settings,
        )));
    };
    app.add_systems(PreStartup, start.after(HullwrightSystems::Content))
        .add_systems(schedule, run_due_ticks)
        .add_systems(
            WorldTick,
            (carry_out.in_set(HullwrightSystems::Commands), step.in_set(HullwrightSystems::Step)),
        )
        .add_systems(
            PostUpdate,
            (carry_out, send_view).chain().in_set(HullwrightSystems::Commands),
        );
}

fn run_due_ticks(world: &mut World, mut saved_up: Local<Duration>) {
    let tick = Duration::from_secs(1) / world.resource::<Simulation>().rate().0.get().into();
    *saved_up += world.resource::<Time>().delta();
    while let Some(rest) = saved_up.checked_sub(tick) {
        *saved_up = rest;
        world.run_schedule(WorldTick);
    }
}

pub(crate) fn carry_out(
    mut world: ResMut<Simulation>,
    mut submitted: ResMut<Messages<Submit>>,
    mut answers: MessageWriter<Answered>,
    mut events: MessageWriter<Happened>,
) {
    // This runs in two schedules, each of which would read every message.
    for Submit(command) in submitted.drain() {
        answers.write(Answered { result: world.apply(command.clone()), command });
    }
    events.write_batch(world.bypass_change_detection().drain_events().map(Happened));
}

fn step(mut world: ResMut<Simulation>, mut events: MessageWriter<Happened>) {
    events.write_batch(world.tick().map(Happened));
}

fn send_view(
    mut world: ResMut<Simulation>,
    mut sent: Local<hullwright::Tick>,
    mut batches: MessageWriter<ViewChanged>,
) {
    let batch = world.bypass_change_detection().take_view();
    if std::mem::replace(&mut *sent, batch.tick) != batch.tick || !batch.changes.is_empty() {
        batches.write(ViewChanged(batch));
    }
}
