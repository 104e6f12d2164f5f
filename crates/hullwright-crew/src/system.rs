//! Plugs crew into a world: their state, their commands, and what they react to.

use std::sync::Arc;

use hullwright_construction::{Erecting, ForeignGhostClicked, NodeReached};
use hullwright_content::Problem;
use hullwright_core::EntityId;
use hullwright_kernel::system::hooks::{
    ActorDeleting, ActorSpawned, Crafted, GhostOrphaned, Leaving, Loaded, Replaced, RulesChanged,
    Unloading,
};
use hullwright_kernel::system::{Compiler, Setup, System};
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_navigation::WalkEnded;
use hullwright_protocol::{
    Act, Command, Duties, Goal, Outcome, Refusal, Request, StockLimits, Storage, Traits, Zone,
};
use hullwright_stations::AutomaticVetoes;

use crate::agent::{LABOUR, LABOUR_KIND, check_erecting, dispatch, think};
use crate::board::{JobBoard, Rule, job_board};
use crate::closing::Incorporeal;
use crate::duties::{NeverCrafts, check_duties};
use crate::filing::{end_rests, rest_alarm, wake_all_jobs, wake_behind_actor};
use crate::jobs::{assign, cancel_job, end_jobs_aimed_at, end_walks, pass_on_jobs, remove_jobs};
use crate::limiter::{holds_back, list_limited, set_limits};
use crate::members::{
    abandon_job, enlist, on_deleting, on_loaded, record_craft, remove_member, set_duties,
};
use crate::notice::{notice_leaving, settle};
use crate::planning::LazyBook;
use crate::records::{CraftCountRecord, CrewRecord, DutiesRecord, LimitsRecord, PostingsRecord};
use crate::sleep::{changes_of_interest, dispatch_alarm, think_alarm, update_listening};
use crate::state::{CraftCount, Crew, Postings, postings_on};
use crate::stockpile::{add_zone, check_ids, end_holds, hold_alarm, set_zone};

/// Adds crew, their jobs and the planner's recipe book to a registry, and navigation if it lacks that.
pub fn register(registry: &mut Registry) {
    registry.describe(crate::schema::describe);
    registry.component("Crew", |node, def, reader| {
        let usual = Traits::default();
        def.insert_part(Traits {
            speed: node.field_or("speed", usual.speed)?,
            carry: node.field_or("carry", usual.carry)?,
            range: node.field_or("range", usual.range)?,
        });
        if !node.field_or("crafts", true)? {
            def.insert_part(NeverCrafts);
        }
        let duties: Duties = node.read()?;
        if let Err(refusal) = check_duties(reader.rules(), &duties) {
            reader.report(Problem::warning(refusal.to_string()), node.span());
        }
        def.insert_part(duties);
        Ok(())
    });
    registry.table::<AutomaticVetoes>().0.push(holds_back);
    hullwright_navigation::register(registry);
    registry.system::<JobBoard>();
}

impl System for JobBoard {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.before_entities(|compiler| compiler.insert_part(LazyBook::default()));

        setup.component("Incorporeal", &[], |_, def, _| {
            def.insert_part(Incorporeal);
            Ok(())
        });

        setup.component("Stockpile", Storage::FIELDS, |node, def, _| {
            def.insert_part(Rule::new(node.read()?));
            Ok(())
        });
        setup.after_entities(check_stockpiles);
        setup.work(LABOUR, LABOUR_KIND);
        // One recipe makes every machine, and only the job says which.
        setup.ghost_look(|ghost| {
            crate::state::postings_on(ghost).iter().find_map(|posting| match posting.request.goal {
                hullwright_protocol::Goal::Build { result } => result,
                _ => None,
            })
        });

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
            .on_removed(|world, removal, crew| remove_member(world, removal.entity, *crew));
        setup
            .entity_state_as::<CraftCount, CraftCountRecord>(
                |&count, _| CraftCountRecord::save(count),
                |record, _| record.load(),
            )
            .not_copied();

        setup
            .entity_state_as::<Duties, DutiesRecord>(
                |own, _| DutiesRecord(own.clone()),
                |own, _| own.0,
            )
            .not_copied();
        setup
            .entity_state_as::<StockLimits, LimitsRecord>(
                |own, _| LimitsRecord(own.clone()),
                |own, _| own.0,
            )
            .not_copied()
            .on_removed(|world, removal, _| list_limited(world, removal.entity));

        setup.on_command(obey_command);
        setup.on_act(obey_act);
        setup.on_alarm(&think_alarm(), think);
        setup.on_alarm(&rest_alarm(), end_rests);
        setup.on_world_alarm(&dispatch_alarm(), dispatch);
        setup.on_world_alarm(&hold_alarm(), end_holds);

        setup.listen(changes_of_interest(), |_| true);
        setup.on_start(update_listening);
        setup.on_settle(settle);
        setup.settle_last();

        setup.on::<ActorSpawned>(|world, hook| enlist_spawned(world, hook.entity));
        setup.on::<Leaving>(|world, hook| notice_leaving(world, hook.entity, hook.tile));
        setup.on::<Replaced>(|world, hook| pass_on_jobs(world, hook.old, hook.new));
        setup.on::<Replaced>(|world, hook| {
            if let Some(limits) = world.state::<StockLimits>(hook.old).cloned() {
                world.set_state(hook.new, limits);
                list_limited(world, hook.new);
            }
        });
        setup.on::<NodeReached>(|world, hook| end_jobs_aimed_at(world, hook.entity, hook.node));
        // A ghost that is posted as a job is anybody's to build.
        setup.on::<ForeignGhostClicked>(|world, hook| {
            hook.is_allowed |=
                world.entity(hook.ghost).is_some_and(|ghost| !postings_on(ghost).is_empty());
        });
        setup.on::<Crafted>(|world, hook| record_craft(world, hook.user));
        setup.on::<Erecting>(check_erecting);
        setup.on::<WalkEnded>(|world, hook| end_walks(world, hook.entity));
        setup.on::<ActorDeleting>(|world, hook| on_deleting(world, hook.entity));
        // A plan outlives whoever drew it, if that is a crew member or if it is a job.
        setup.on::<GhostOrphaned>(|world, hook| {
            hook.is_kept |= job_board(world).is_crew(hook.owner)
                || world.entity(hook.ghost).is_some_and(|ghost| !postings_on(ghost).is_empty());
        });
        setup.on::<Unloading>(|world, hook| {
            abandon_job(world, hook.entity);
            wake_behind_actor(world, hook.entity);
        });
        setup.on::<RulesChanged>(|world, _| wake_all_jobs(world));
        setup.on::<Loaded>(on_loaded);
    }
}

fn obey_command(world: &mut WorldState, command: &Command) -> Option<Result<Outcome, Refusal>> {
    Some(match *command {
        Command::Assign { to, ref request } => {
            assign(world, to, Request::clone(request)).map(Outcome::Posted)
        }
        Command::CancelJob { job } => cancel_job(world, job).map(|()| Outcome::Done),
        Command::Enlist { entity, traits } => enlist(world, entity, traits).map(|()| Outcome::Done),
        Command::AddZone(ref zone) => add_zone(world, Zone::clone(zone)).map(Outcome::Zoned),
        Command::SetZone { zone, ref to } => {
            set_zone(world, zone, to.as_deref().cloned()).map(|()| Outcome::Done)
        }
        Command::SetDuties { entity, ref duties } => {
            set_duties(world, entity, Duties::clone(duties)).map(|()| Outcome::Done)
        }
        Command::SetLimits { entity, ref limits } => {
            set_limits(world, entity, limits).map(|()| Outcome::Done)
        }
        // Crew go where their jobs take them, so for them it is a job.
        Command::Walk { entity, to: Some(tile), .. } if job_board(world).is_crew(entity) => {
            assign(world, entity, Goal::Go(tile).into()).map(Outcome::Posted)
        }
        _ => return None,
    })
}

fn obey_act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let Act::Assign { to, ref request } = *act else { return None };
    let plan = world.entity(to).and_then(EntityRef::ghost);
    if plan.is_some_and(|ghost| ![user, to].contains(&ghost.owner)) {
        return Some(Err(Refusal::NotOwnGhost));
    } else if matches!(request.goal, Goal::Go(_)) && !job_board(world).is_crew(to) {
        // Only the host moves players.
        return Some(Err(Refusal::NotCrew));
    }
    Some(assign(world, to, Request::clone(request)).map(Outcome::Posted))
}

/// Enlists a new actor whose prototype has the `Crew` component.
fn enlist_spawned(world: &mut WorldState, actor: EntityId) {
    if let Some(&traits) = world.entity(actor).and_then(|actor| actor.def().part::<Traits>()) {
        let duties = world.entity(actor).and_then(|actor| actor.def().part::<Duties>());
        if let Some(duties) = duties.filter(|own| **own != Duties::default()).cloned() {
            world.set_state(actor, duties);
        }
        // It is an actor, so this cannot be refused.
        _ = enlist(world, actor, Some(traits));
    }
}

/// Reports the ids in the filters of `Stockpile` components that stand for nothing.
fn check_stockpiles(compiler: &mut Compiler<'_>) {
    let (content, rules) = (compiler.content(), compiler.rules());
    let shelves =
        rules.entities().iter().filter_map(|def| Some((def.id, def.part::<Arc<Rule>>()?)));
    let faults =
        shelves.filter_map(|(id, rule)| Some((id, check_ids(rules, &rule.storage).err()?)));
    for (id, refusal) in Vec::from_iter(faults) {
        if let Some((prototype, fields)) =
            content.get("entity", id).and_then(|it| Some((it, it.component("Stockpile")?)))
        {
            compiler.read(prototype, |reader| {
                reader.report(Problem::error(refusal.to_string()), fields.span())
            });
        }
    }
}
