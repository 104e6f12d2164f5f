//! Steps for crew and their jobs.

use hullwright_content::{Node, Problem, Shape, ValueError};
use hullwright_core::{Count, Direction, EntityId, Name, Seconds, Tile};
use hullwright_world::behaviour::Site;
use hullwright_world::crew::{Goal, Repeat, Request, Traits};
use hullwright_world::planning::tree::Tree;
use hullwright_world::prelude::*;
use hullwright_world::{Command, EntityRef, Event, Limit, Refusal};
use serde_json::Value;

use super::Verb;
use super::setup::{ACTOR_FIELDS, spawn_actor};
use crate::play::{Halt, Player, facing, position};

/// How long `wait: crew` lets them work with no job getting done.
const LONGEST_WAIT: Seconds = Seconds::whole(3600);

/// The tiles of floor that one step plans at most.
const PLANNED_AT_ONCE: usize = 100_000;

const GOALS: &[&str] = &[
    "have",
    "build",
    "dismantle",
    "repair",
    "follow",
    "go",
    "floor",
    "bill",
    "make",
    "harvest",
    "move",
];

const DUTIES: &[&str] = &["work", "speeds"];

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "crew", fields: &[ACTOR_FIELDS, &["speed", "carry", "range"], DUTIES], run: crew },
    Verb { name: "duties", fields: &[DUTIES, &["refused"]], run: duties },
    Verb {
        name: "goal",
        fields: &[GOALS, &["at", "from", "to", "facing", "as", "priority", "standing", "refused"]],
        run: goal,
    },
    Verb { name: "withdraw", fields: &[], run: withdraw },
    Verb { name: "find", fields: &[&["as"]], run: find },
];

fn crew(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = spawn_actor(player, step)?;
    player.add_label(step.required("crew")?, entity);
    let usual = player.sandbox.entity(entity)?.traits().unwrap_or_default();
    let traits = Traits {
        speed: step.field_or("speed", usual.speed)?,
        carry: step.field_or("carry", usual.carry)?,
        range: step.field_or("range", usual.range)?,
    };
    player.sandbox.apply(Command::Enlist { entity, traits: Some(traits) })?;
    if DUTIES.iter().any(|key| step.get(key).is_some()) {
        player.sandbox.apply(Command::set_duties(entity, step.read()?))?;
    }
    Ok(())
}

fn duties(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.subject(step, "duties")?;
    player.sandbox.apply(Command::set_duties(entity, step.read()?))?;
    Ok(())
}

/// The bills under a key: amounts that `repeat` makes sense of, or `forever`.
fn bills(step: &Node, key: &str, repeat: fn(Count) -> Repeat) -> Result<Vec<Goal>, ValueError> {
    let read = |(item, written): (Name, Node)| {
        let amount = |text: &str| {
            if text == "forever" {
                Some(Repeat::Forever)
            } else {
                text.parse().ok().map(Count).map(repeat)
            }
        };
        Ok(Goal::Bill { item, repeat: written.parse("an amount, or `forever`", amount)? })
    };
    step.pairs(key)?.into_iter().map(read).collect()
}

/// In a tree, whatever spells a number is one, but for the names of things.
fn to_json(node: &Node, key: &str) -> Value {
    match node.shape() {
        Shape::Null => Value::Null,
        Shape::Text(text) if ["object", "items", "name", "recipe"].contains(&key) => {
            text.as_str().into()
        }
        Shape::Text(text) => text.parse().map_or_else(|_| text.as_str().into(), Value::Number),
        Shape::List(items) => items.iter().map(|item| to_json(item, key)).collect(),
        Shape::Map(entries) => {
            entries.iter().map(|e| (e.key.as_str(), to_json(&e.value, &e.key))).collect()
        }
    }
}

/// The tree for an item, or one that is written out.
fn tree(player: &Player<'_>, written: &Node) -> Result<Tree, Halt> {
    let rules = player.sandbox.world.rules();
    let book = rules.recipe_book();
    match written.text() {
        Some(item) => Ok(book.book().tree(book.find(item, rules)?, 1)),
        None => serde_json::from_value(to_json(written, ""))
            .map_err(|error| Halt::Written(Problem::error(error.to_string()), written.span())),
    }
}

/// The goals that give each tile of a rectangle a floor, or take its floor up. It passes over those that do not suit.
fn floor_goals(player: &Player<'_>, step: &Node) -> Result<Vec<Goal>, Halt> {
    let (world, floor) = (&player.sandbox.world, step.required::<Name>("floor")?);
    let written = position(step, "from")?.or(position(step, "at")?);
    let nowhere = || Halt::Written(Problem::error("this needs `from`"), step.span());
    let from = written.ok_or_else(nowhere)?.tile();
    let to = position(step, "to")?.map_or(from, |to| to.tile());
    if from.through(to).nth(PLANNED_AT_ONCE).is_some() {
        return Err(Refusal::over_limit(Limit::TilesAtOnce, PLANNED_AT_ONCE).into());
    } else if floor == "none" {
        return Ok(from
            .through(to)
            .filter(|&at| world.has_floor(at))
            .map(Goal::TakeUpFloor)
            .collect());
    }
    let (recipe, facing) = (world.rules().floor_recipe(floor)?.0, Direction::South);
    let user = player.subject(step, "goal")?;
    let lacking = from.through(to).filter(|&at| world.floor(at).is_none_or(|own| own.id != floor));
    let (fit, unfit): (Vec<_>, Vec<_>) = lacking
        .map(Tile::centre)
        .partition(|&at| world.check_site(recipe, Site { user, at, facing }).is_ok());
    // With no tile that suits, the refusal says why.
    let sites = if fit.is_empty() { unfit } else { fit };
    Ok(sites.into_iter().map(|at| Goal::BuildAt { structure: recipe.id, at, facing }).collect())
}

fn goals(player: &Player<'_>, step: &Node) -> Result<Vec<Goal>, Halt> {
    let mut goals = Vec::new();
    for entry in step.entries() {
        match (entry.key.as_str(), position(step, "at")?) {
            ("have", _) if let Some(item) = entry.value.text() => goals.push(Goal::have(item, 1)),
            ("have", _) => goals
                .extend(step.pairs::<Count>("have")?.into_iter().map(|(i, n)| Goal::have(i, n))),
            ("build", Some(at)) => {
                let facing = facing(step)?.unwrap_or_default().direction();
                goals.push(Goal::BuildAt { structure: entry.value.read()?, at, facing });
            }
            ("build", None) => {
                goals.push(Goal::Build {
                    result: entry.value.text().filter(|_| entry.value.read() != Ok(true)),
                });
            }
            ("dismantle", _) if entry.value.read()? => goals.push(Goal::Dismantle),
            ("repair", _) if entry.value.read()? => goals.push(Goal::Repair),
            ("bill", _) => goals.extend(bills(step, "bill", Repeat::Until)?),
            ("make", _) => goals.extend(bills(step, "make", Repeat::Times)?),
            ("harvest", _) if entry.value.read()? => goals.push(Goal::Harvest),
            ("move", _) => {
                let now = player.sandbox.entity(player.subject(step, "goal")?)?.rotation();
                let facing = facing(step)?.unwrap_or(now).direction();
                goals
                    .extend(position(step, "move")?.map(|to| Goal::Move { to: to.tile(), facing }));
            }
            ("floor", _) => goals.extend(floor_goals(player, step)?),
            ("follow", _) => goals.push(Goal::Follow(tree(player, &entry.value)?)),
            ("go", _) => goals.extend(position(step, "go")?.map(|to| Goal::Go(to.tile()))),
            _ => {}
        }
    }
    if goals.is_empty() && step.get("floor").is_none() {
        let problem = Problem::error("this asks for nothing")
            .with_help(format!("add one of {}", GOALS.join(", ")));
        return Err(Halt::Written(problem, step.span()));
    }
    Ok(goals)
}

fn goal(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let to = player.subject(step, "goal")?;
    let priority = step.field("priority")?;
    for goal in goals(player, step)? {
        let (is_new, is_standing) = (matches!(goal, Goal::BuildAt { .. }), step.field("standing")?);
        let job = player
            .sandbox
            .apply(Command::assign(to, Request { goal, priority, is_standing }))?
            .job();
        let on = job.and_then(|job| player.sandbox.world.job(job)).map(|job| job.entity().id());
        if let Some(ghost) = on.filter(|_| is_new) {
            player.introduce(step, ghost)?;
        }
    }
    Ok(())
}

fn withdraw(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.sandbox.entity(player.subject(step, "withdraw")?)?;
    for job in entity.jobs().map(|job| job.id()).collect::<Vec<_>>() {
        player.sandbox.apply(Command::CancelJob { job })?;
    }
    Ok(())
}

/// Makes the newest entity of a prototype `it`.
fn find(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let prototype = player.sandbox.world.rules().find_entity(step.required("find")?)?.id;
    let found = player.sandbox.world.entities().filter(|entity| entity.prototype() == prototype);
    let none = || Refusal::Other(format!("there is no `{prototype}`"));
    let newest = found.map(EntityRef::id).max().ok_or_else(none)?;
    player.introduce(step, newest)
}

/// Runs until all crew are asleep, nobody is walking, and all stations are still.
pub(super) fn wait_for_crew(player: &mut Player<'_>) -> Result<(), Halt> {
    let patience = player.sandbox.world.rate().ticks(LONGEST_WAIT);
    let mut end = player.sandbox.world.now() + patience;
    let is_active =
        |it: &EntityRef<'_>| it.is_awake() || it.is_working() || it.destination().is_some();
    let mut active: Option<EntityId> = None;
    loop {
        let known = player.sandbox.events.len();
        player.sandbox.tick()?;
        narrate(player, known);
        let world = &player.sandbox.world;
        if player.sandbox.events[known..]
            .iter()
            .any(|event| matches!(event, Event::JobEnded { .. }))
        {
            end = world.now() + patience;
        }
        let last = active.and_then(|id| world.entity(id)).filter(is_active);
        let Some(found) = last.or_else(|| world.entities().find(is_active)) else { return Ok(()) };
        if world.now() >= end {
            let doing = found.status().map_or("working".into(), |status| status.to_string());
            return Err(
                Refusal::Other(format!("after an hour, {found} is still at it: {doing}")).into()
            );
        }
        active = Some(found.id());
    }
}

fn narrate(player: &mut Player<'_>, from: usize) {
    if !player.sandbox.observer.wants_narration() {
        return;
    }
    let world = &player.sandbox.world;
    let who = |crew| player.label_of(crew).unwrap_or(Name::new("someone"));
    let lines = player.sandbox.events[from..].iter().filter_map(|event| match *event {
        Event::JobTaken { job, crew } => {
            Some(format!("{}: sets out to {}", who(crew), world.job(job)?))
        }
        Event::JobStalled { crew, ref stall, .. } => {
            Some(format!("{}: thinks again, as {stall}", who(crew)))
        }
        Event::JobWaiting { job, ref stall } => {
            Some(format!("nobody can {}, as {stall}", world.job(job)?))
        }
        Event::ShutIn { crew, is_shut_in: true } => Some(format!("{}: is shut in", who(crew))),
        Event::Crafted { recipe, user: Some(user), .. } | Event::Built { recipe, user, .. } => {
            Some(format!("{}: {recipe}", who(user)))
        }
        _ => None,
    });
    lines.collect::<Vec<_>>().iter().for_each(|line| player.tell(line));
}
