//! Plugs crew into a world: their state, their commands, and what they react to.

use hullwright_construction::{ForeignGhostClicked, NodeReached};
use hullwright_core::EntityId;
use hullwright_kernel::system::hooks::{
    ActorSpawned, Crafted, Leaving, Loaded, Replaced, RulesChanged, Unloading,
};
use hullwright_kernel::system::{Setup, System};
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_protocol::{Act, Command, Outcome, Refusal, Request, Traits};

use crate::agent::think;
use crate::board::JobBoard;
use crate::jobs::{assign, cancel_job, end_jobs_aimed_at, pass_on_jobs, remove_jobs};
use crate::members::{
    abandon_job, enlist, index_loaded, notice_loaded, record_craft, remove_member,
};
use crate::planning::LazyBook;
use crate::records::{CraftCountRecord, CrewRecord, PostingsRecord};
use crate::state::{CraftCount, Crew, Postings, postings_on};
use crate::wake::{
    THINK, changes_of_interest, notice_leaving, read_journal, update_listening, wake_all,
    wake_noticing,
};

/// Adds crew, their jobs and the planner's recipe book to a registry.
pub fn register(registry: &mut Registry) {
    registry.component("Crew", |node, def, _| {
        let usual = Traits::default();
        def.insert_part(Traits {
            speed: node.field_or("speed", usual.speed)?,
            carry: node.field_or("carry", usual.carry)?,
            range: node.field_or("range", usual.range)?,
        });
        Ok(())
    });
    registry.system::<JobBoard>();
}

impl System for JobBoard {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.before_entities(|compiler| compiler.insert_part(LazyBook::default()));

        // Jobs come first, so that a deleted crew member's own jobs end before they are given up.
        setup
            .entity_state_as::<Postings, PostingsRecord>(
                |postings, _| PostingsRecord::save(postings),
                PostingsRecord::load,
            )
            .not_copied()
            .on_removed(remove_jobs);
        setup
            .entity_state_as::<Box<Crew>, CrewRecord>(
                |crew, _| CrewRecord::save(crew),
                |record, _| Box::new(record.load()),
            )
            .not_copied()
            .on_removed(|world, removal, crew| remove_member(world, removal.entity, &crew));
        setup
            .entity_state_as::<CraftCount, CraftCountRecord>(
                |&count, _| CraftCountRecord::save(count),
                |record, _| record.load(),
            )
            .not_copied();

        setup.on_command(obey_command);
        setup.on_act(obey_act);
        setup.on_alarm(THINK, think);

        setup.listen(changes_of_interest(), |_| true);
        setup.on_start(update_listening);
        setup.on_settle(wake_noticing);
        setup.settle_last();

        setup.on::<ActorSpawned>(|world, hook| enlist_spawned(world, hook.entity));
        setup.on::<Leaving>(|world, hook| notice_leaving(world, hook.entity, hook.tile));
        setup.on::<Replaced>(|world, hook| pass_on_jobs(world, hook.old, hook.new));
        setup.on::<NodeReached>(|world, hook| end_jobs_aimed_at(world, hook.entity, hook.node));
        // A ghost that is posted as a job is anybody's to build.
        setup.on::<ForeignGhostClicked>(|world, hook| {
            hook.is_allowed |=
                world.entity(hook.ghost).is_some_and(|ghost| !postings_on(ghost).is_empty());
        });
        setup.on::<Crafted>(|world, hook| record_craft(world, hook.user));
        setup.on::<Unloading>(|world, hook| abandon_job(world, hook.entity));
        setup.on::<RulesChanged>(|world, _| wake_all(world));
        setup.on::<Loaded>(|world, hook| {
            if !hook.is_restore {
                notice_loaded(world, &hook.regions, &hook.entities);
            }
            index_loaded(world, &hook.entities);
        });
    }
}

fn obey_command(world: &mut WorldState, command: &Command) -> Option<Result<Outcome, Refusal>> {
    Some(match *command {
        Command::Assign { to, ref request } => {
            assign(world, to, Request::clone(request)).map(Outcome::Posted)
        }
        Command::CancelJob { job } => cancel_job(world, job).map(|()| Outcome::Done),
        Command::Enlist { entity, traits } => enlist(world, entity, traits).map(|()| Outcome::Done),
        _ => return None,
    })
}

fn obey_act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let Act::Assign { to, ref request } = *act else { return None };
    if world.entity(to).and_then(EntityRef::ghost).is_some_and(|ghost| ghost.owner != user) {
        return Some(Err(Refusal::NotOwnGhost));
    }
    Some(assign(world, to, Request::clone(request)).map(Outcome::Posted))
}

/// Enlists a new actor whose prototype has the `Crew` component.
fn enlist_spawned(world: &mut WorldState, actor: EntityId) {
    read_journal(world, Some(actor));
    if let Some(&traits) = world.entity(actor).and_then(|actor| actor.def().part::<Traits>()) {
        // It is an actor, so this cannot be refused.
        _ = enlist(world, actor, Some(traits));
    }
}
