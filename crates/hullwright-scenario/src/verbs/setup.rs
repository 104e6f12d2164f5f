//! Steps that the host takes: they make and change things with no regard for the rules.

use hullwright_content::{Node, Problem};
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Length, Name, Position, Quantity, Seconds, Tile, Value};
use hullwright_world::prelude::*;
use hullwright_world::{Command, EntityRef, Refusal, limits};

use super::{SWITCHES, Verb, switches};
use crate::play::{Halt, Player, facing, position};

pub(super) const ACTOR_FIELDS: &[&str] = &["at", "facing", "hands", "prototype", "tags"];

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "say", fields: &[], run: say },
    Verb { name: "wait", fields: &[], run: wait },
    Verb { name: "floor", fields: &[&["from", "to"]], run: floor },
    Verb { name: "actor", fields: &[ACTOR_FIELDS], run: actor },
    Verb {
        name: "spawn",
        fields: &[&["as", "at", "to", "facing", "count", "in", "container", "refused"]],
        run: spawn,
    },
    Verb { name: "give", fields: &[&["as", "count", "to", "refused"]], run: give },
    Verb {
        name: "move",
        fields: &[&["to", "into", "container", "facing", "refused"]],
        run: move_entity,
    },
    Verb { name: "walk", fields: &[&["by"]], run: walk },
    Verb { name: "delete", fields: &[], run: delete },
    Verb {
        name: "set",
        fields: &[&SWITCHES, &["temperature", "tags", "appearance", "attached", "refused"]],
        run: set,
    },
    Verb { name: "fill", fields: &[&["solution", "with"]], run: fill },
    Verb { name: "damage", fields: &[&["types", "ignoreResistances", "refused"]], run: damage },
    Verb { name: "signal", fields: &[&["to"]], run: signal },
];

/// Where a structure goes unless the step says otherwise: beside the default builder.
pub(super) const DEFAULT_SITE: Tile = Tile::new(1, 0);

/// How far an actor walks in a tick, in thousandths of a tile.
const STRIDE: u32 = 125;

fn say(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    player.sandbox.observer.said(step.required::<Name>("say")?.trim_end());
    Ok(())
}

fn wait(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (set, written) = (&mut player.sandbox, step.required::<Node>("wait")?);
    let ticks = match written.text().as_deref() {
        Some("crew") => return super::crew::wait_for_crew(player),
        Some("tick") => 1,
        Some("done") => {
            set.tick()?;
            while set.world.entities().any(EntityRef::is_busy) {
                set.tick()?;
            }
            0
        }
        _ => {
            let time = written.read::<Seconds>().ok().filter(|&time| time >= Seconds::ZERO);
            set.world
                .rate()
                .ticks(time.ok_or_else(|| {
                    written.expected("a time such as 2s, `tick`, `done` or `crew`")
                })?)
                .0
        }
    };
    if ticks > limits::REHEARSAL_TICKS {
        return Err(crate::Failure::TooLong.into());
    }
    Ok((0..ticks).try_for_each(|_| set.tick())?)
}

fn floor(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let from = position(step, "from")?.map_or(DEFAULT_SITE, |from| from.tile());
    let to = position(step, "to")?.map_or(from, |to| to.tile());
    let floor = step.optional::<Name>("floor")?.filter(|&id| id != "none");
    player.sandbox.apply(Command::SetFloor { from, to, floor })?;
    Ok(())
}

fn actor(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = spawn_actor(player, step)?;
    player.add_actor(step.required("actor")?, entity);
    Ok(())
}

pub(super) fn spawn_actor(player: &mut Player<'_>, step: &Node) -> Result<EntityId, Halt> {
    let at = position(step, "at")?.unwrap_or(Tile::new(0, 0).centre());
    let hands = u8::try_from(step.field_or("hands", 2_u32)?).unwrap_or(u8::MAX);
    let entity = player.sandbox.create(Command::SpawnActor {
        prototype: step.optional("prototype")?,
        at,
        hands,
    })?;
    player
        .sandbox
        .apply(Command::Rotate { entity, rotation: facing(step)?.unwrap_or_default() })?;
    for tag in step.field::<Vec<Name>>("tags")? {
        player.sandbox.apply(Command::AddTag { entity, tag })?;
    }
    Ok(entity)
}

/// The container under `container` on the entity under `key`, which may be left out if it has one
/// that an actor can use.
pub(super) fn inside(player: &Player<'_>, step: &Node, key: &str) -> Result<Place, Halt> {
    let written = step.get(key).unwrap_or(step);
    let holder = player.sandbox.entity(player.subject(step, key)?)?;
    let usual = ["entity_storage", "storagebase", "strap", "hands"].map(Name::new);
    let shelves = holder.def().containers.iter().filter(|c| c.slots > 0).map(|c| c.name);
    let first = usual.into_iter().chain(shelves).find(|&name| holder.has_container(name));
    let container = step.optional("container")?.or(first);
    let unclear =
        || Halt::Written(Problem::error("say which container, with `container:`"), written.span());
    Ok(Place::Inside(holder.id(), container.ok_or_else(unclear)?))
}

fn spawn(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let floor = position(step, "at")?.unwrap_or(DEFAULT_SITE.centre());
    let place = step.get("in").map_or(Ok(floor.into()), |_| inside(player, step, "in"))?;
    let (prototype, rotation) = (step.required("spawn")?, facing(step)?.unwrap_or_default());
    let count: Option<Count> = step.optional("count")?;
    let is_stack = player.sandbox.world.rules().find_entity(prototype)?.stack.is_some();
    // With `to`, one goes on each other tile of the rectangle first.
    let others = position(step, "to")?.into_iter().flat_map(|to| floor.tile().through(to.tile()));
    let others: Vec<_> =
        others.filter(|&tile| tile != floor.tile()).take(limits::CHAIN_LENGTH as usize).collect();
    if others.len() == limits::CHAIN_LENGTH as usize {
        let expected = format!("a rectangle of at most {} tiles", limits::CHAIN_LENGTH);
        return Err(step.get("to").unwrap_or(step).expected(expected).into());
    }
    for tile in others {
        player.sandbox.apply(Command::Spawn {
            prototype,
            place: tile.into(),
            rotation,
            count: count.filter(|_| is_stack),
        })?;
    }
    // Of what does not stack, a count means that many; the last is labelled.
    if let Some(count) = count.filter(|&count| !is_stack && count > Count::ONE) {
        player.sandbox.apply(Command::Stock { prototype, count: count - Count::ONE, place })?;
    }
    let count = count.filter(|&count| is_stack || count == Count::ZERO);
    let entity = player.sandbox.create(Command::Spawn { prototype, place, rotation, count })?;
    player.introduce(step, entity)
}

fn give(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let place = player.sandbox.entity(player.actor(step, "to")?)?.hands();
    let (prototype, count) = (step.required("give")?, step.optional("count")?);
    let item = player.sandbox.create(Command::Spawn {
        prototype,
        place,
        rotation: Default::default(),
        count,
    })?;
    player.label(step, item)
}

fn move_entity(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.subject(step, "move")?;
    let into = step.get("into").map(|_| inside(player, step, "into")).transpose()?;
    let to = into.or(position(step, "to")?.map(Place::from));
    let rotation = facing(step)?;
    if to.is_none() && rotation.is_none() {
        return Err(Halt::Written(
            Problem::error("`move` needs `to`, `into` or `facing`"),
            step.span(),
        ));
    }
    let turn = rotation.map(|rotation| Command::Rotate { entity, rotation });
    for command in to.map(|to| Command::Move { entity, to }).into_iter().chain(turn) {
        player.sandbox.apply(command)?;
    }
    Ok(())
}

/// Moves an actor along a straight line, tick by tick, through whatever is in the way.
fn walk(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.actor(step, "by")?;
    let from = player.sandbox.entity(entity)?.position();
    let to =
        position(step, "walk")?.ok_or_else(|| step.expected("a position such as `walk: 1,0`"))?;
    let ticks =
        i64::from(from.distance(to).ok_or(Refusal::TooFar)?.0.unsigned_abs().div_ceil(STRIDE));
    if let Some(facing) = from.direction_to(to) {
        player.sandbox.apply(Command::Rotate { entity, rotation: facing.into() })?;
    }
    for tick in 1..=ticks {
        let part = |a: Length, b: Length| {
            Length((i64::from(a.0) + (i64::from(b.0) - i64::from(a.0)) * tick / ticks) as i32)
        };
        let at = Position { x: part(from.x, to.x), y: part(from.y, to.y), ..from };
        player.sandbox.apply(Command::Move { entity, to: at.into() })?;
        player.sandbox.tick()?;
    }
    Ok(())
}

fn delete(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    player.sandbox.apply(Command::Delete { entity: player.subject(step, "delete")? })?;
    Ok(())
}

fn set(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.subject(step, "set")?;
    let mut commands: Vec<_> = switches(step)?
        .into_iter()
        .map(|(switch, on)| Command::SetSwitch { entity, switch, on })
        .collect();
    commands.extend(
        step.field::<Vec<Name>>("tags")?.into_iter().map(|tag| Command::AddTag { entity, tag }),
    );
    for (key, value) in step.pairs::<Value>("appearance")? {
        commands.push(Command::SetAppearance { entity, key, value: Some(value) });
    }
    for (key, value) in step.pairs::<Value>("attached")? {
        commands.push(Command::Attach { entity, key, value: Some(value) });
    }
    commands.extend(
        step.optional("temperature")?
            .map(|temperature| Command::SetTemperature { entity, temperature }),
    );
    Ok(commands.into_iter().try_for_each(|command| player.sandbox.apply(command).map(drop))?)
}

fn fill(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.subject(step, "fill")?;
    let first = player.sandbox.entity(entity)?.solutions().first().map(|solution| solution.name);
    let solution = step.optional("solution")?.or(first).ok_or(Refusal::Lacks("solution".into()))?;
    for (reagent, quantity) in step.pairs::<Quantity>("with")? {
        player.sandbox.apply(Command::AddReagent { entity, solution, reagent, quantity })?;
    }
    Ok(())
}

fn damage(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (entity, damage) = (player.subject(step, "damage")?, step.pairs("types")?);
    player.sandbox.apply(Command::Damage {
        entity,
        damage,
        ignore_resistances: step.field("ignoreResistances")?,
    })?;
    Ok(())
}

fn signal(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (entity, signal) = (player.subject(step, "to")?, step.required("signal")?);
    player.sandbox.apply(Command::Signal { entity, signal, user: None })?;
    Ok(())
}
