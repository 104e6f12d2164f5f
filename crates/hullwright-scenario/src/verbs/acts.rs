//! Steps that an actor takes, by the commands that a player would send.

use hullwright_content::Node;
use hullwright_core::{Count, EntityId, Name, Quantity, Tick};
use hullwright_world::mechanisms::Wires;
use hullwright_world::prelude::*;
use hullwright_world::{Act, EntityRef, Event, HANDS, Refusal, Switch};

use super::setup::DEFAULT_SITE;
use super::{SWITCHES, Verb, switches};
use crate::play::{Halt, Player, facing, position};
use hullwright_world::rehearsal::Builder;

const ACT: &[&str] = &["by", "refused"];
const TIMED: &[&str] = &["by", "refused", "wait"];

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "ghost", fields: &[ACT, &["as", "at", "facing"]], run: ghost },
    Verb { name: "use", fields: &[TIMED, &["on", "count"]], run: use_item },
    Verb { name: "craft", fields: &[TIMED, &["as"]], run: craft },
    Verb { name: "build", fields: &[ACT, &["with"]], run: build },
    Verb { name: "dismantle", fields: &[ACT], run: dismantle },
    Verb { name: "toggle", fields: &[ACT, &SWITCHES], run: toggle },
    Verb { name: "take", fields: &[ACT, &["from"]], run: take },
    Verb { name: "cut", fields: &[ACT], run: |p, step| wires(p, step, "cut", true) },
    Verb { name: "mend", fields: &[ACT], run: |p, step| wires(p, step, "mend", false) },
    Verb {
        name: "deconstruct",
        fields: &[ACT],
        run: |p, step| on(p, step, "deconstruct", |target| Act::Deconstruct { target }),
    },
    Verb { name: "pour", fields: &[ACT, &["amount"]], run: pour },
    Verb { name: "draw", fields: &[ACT, &["amount"]], run: draw },
    Verb {
        name: "dispense",
        fields: &[ACT, &["amount", "on"]],
        run: |p, step| {
            measure(p, step, "dispense", |target, reagent, amount| Act::Dispense {
                target,
                reagent,
                amount,
            })
        },
    },
    Verb {
        name: "extract",
        fields: &[ACT, &["amount", "on"]],
        run: |p, step| {
            measure(p, step, "extract", |target, reagent, amount| Act::Extract {
                target,
                reagent,
                amount,
            })
        },
    },
    Verb {
        name: "drain",
        fields: &[ACT],
        run: |p, step| on(p, step, "drain", |target| Act::Drain { target }),
    },
    Verb {
        name: "cancel",
        fields: &[&["refused"]],
        run: |p, step| own(p, step, "cancel", Act::Cancel),
    },
    Verb { name: "drop", fields: &[&["refused"]], run: |p, step| own(p, step, "drop", Act::Drop) },
    Verb { name: "wear", fields: &[&["refused"]], run: |p, step| own(p, step, "wear", Act::Wear) },
    Verb {
        name: "cycle",
        fields: &[&["refused"]],
        run: |p, step| own(p, step, "cycle", Act::CycleTool),
    },
    Verb {
        name: "split",
        fields: &[ACT],
        run: |p, step| by(p, step, Act::Split { count: step.required("split")? }),
    },
    Verb { name: "hand", fields: &[ACT], run: switch_hand },
    Verb { name: "order", fields: &[TIMED, &["on"]], run: order },
];

fn by(player: &mut Player<'_>, step: &Node, act: Act) -> Result<(), Halt> {
    player.sandbox.act(player.actor(step, "by")?, act)?;
    Ok(())
}

/// An act on the entity that is the verb's value.
fn on(
    player: &mut Player<'_>,
    step: &Node,
    verb: &str,
    act: fn(EntityId) -> Act,
) -> Result<(), Halt> {
    by(player, step, act(player.subject(step, verb)?))
}

/// An act of the actor who is the verb's value.
fn own(player: &mut Player<'_>, step: &Node, verb: &str, act: Act) -> Result<(), Halt> {
    let is_named = step.get(verb).is_some_and(|actor| !actor.is_null());
    player.sandbox.act(player.actor(step, if is_named { verb } else { "by" })?, act)?;
    Ok(())
}

fn pour(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (target, amount) = (player.subject(step, "pour")?, step.optional("amount")?);
    by(player, step, amount.map_or(Act::Pour { target }, |amount| Act::PourSome { target, amount }))
}

fn draw(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    by(
        player,
        step,
        Act::Fill { target: player.subject(step, "draw")?, amount: step.required("amount")? },
    )
}

/// An act on an amount of the reagent that is the verb's value.
fn measure(
    player: &mut Player<'_>,
    step: &Node,
    verb: &str,
    act: fn(EntityId, Name, Quantity) -> Act,
) -> Result<(), Halt> {
    by(
        player,
        step,
        act(player.subject(step, "on")?, step.required(verb)?, step.required("amount")?),
    )
}

fn switch_hand(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let hand = u8::try_from(step.required::<u32>("hand")?).map_err(|_| Refusal::NoSuchPart)?;
    by(player, step, Act::SwitchHand { hand })
}

/// It waits for the actor's own work, not for a station's.
fn order(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (actor, target) = (player.actor(step, "by")?, player.subject(step, "on")?);
    player.sandbox.act(actor, Act::Order { target, order: step.required("order")? })?;
    if step.field_or("wait", true)? && player.sandbox.entity(actor)?.is_busy() {
        player.sandbox.wait_for(actor)?;
    }
    Ok(())
}

fn toggle(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let target = player.subject(step, "toggle")?;
    let mut wanted = switches(step)?;
    if wanted.is_empty() {
        wanted.push((Switch::Open, !player.sandbox.entity(target)?.is(Switch::Open)));
    }
    wanted
        .into_iter()
        .try_for_each(|(switch, on)| by(player, step, Act::Set { target, switch, on }))
}

fn take(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    if step.get("from").is_none() {
        return on(player, step, "take", |item| Act::PickUp { item });
    }
    let (from, container) = (player.subject(step, "from")?, step.required("take")?);
    let slot = player.sandbox.entity(from).ok().and_then(|from| from.first_filled(container));
    by(player, step, Act::Take { from, container, slot: slot.unwrap_or(0) })
}

fn wires(player: &mut Player<'_>, step: &Node, verb: &str, cut: bool) -> Result<(), Halt> {
    let target = player.subject(step, verb)?;
    loop {
        let entity = player.sandbox.entity(target)?;
        let wires = entity.def().mechanism::<Wires>().ok_or(Refusal::Lacks("Wires".into()))?;
        let Some(wire) = wires.first_not(entity, cut) else { return Ok(()) };
        by(player, step, Act::Wire { target, wire, cut })?;
    }
}

fn ghost(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let at = position(step, "at")?.unwrap_or(DEFAULT_SITE.centre());
    let place = Act::PlaceGhost {
        recipe: step.required("ghost")?,
        at,
        facing: facing(step)?.unwrap_or_default().direction(),
    };
    let ghost = player.sandbox.act(player.actor(step, "by")?, place)?.entity();
    player.introduce(step, ghost.ok_or(Refusal::NothingHappens)?)
}

/// Clicks with `held`, with `nothing`, with a labelled item, or with a new one of a prototype.
fn use_item(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (actor, target) = (player.actor(step, "by")?, player.subject(step, "on")?);
    let item: Name = step.required("use")?;
    match (item.as_str(), player.labelled(item)) {
        ("held", _) => {}
        ("nothing", _) => player.sandbox.free_hand(actor)?,
        (_, Some(item)) => hold(player, actor, item)?,
        (_, None) => _ = player.sandbox.hand_prop(actor, item, step.optional("count")?)?,
    }
    let held = player.sandbox.entity(actor)?.held().map(|held| (held.prototype(), held.count()));
    let before = player.sandbox.entity(target)?.view().prototype;
    let was_ghost = player.sandbox.entity(target)?.ghost().is_some();
    player.sandbox.events.clear();
    player.sandbox.act(actor, Act::Use { target })?;
    if step.field_or("wait", true)? {
        player.sandbox.wait_for(actor)?;
        narrate(player, actor, held, (target, before, was_ghost));
    }
    Ok(())
}

fn hold(player: &mut Player<'_>, actor: EntityId, item: EntityId) -> Result<(), Refusal> {
    let holder = player.sandbox.entity(actor)?;
    let slots =
        holder.slots(HANDS.into()).iter().map(|&slot| holder.world().item_in(slot)?.entity());
    match slots.map(|held| held.map(EntityRef::id)).position(|held| held == Some(item)) {
        Some(hand) => player.sandbox.act(actor, Act::SwitchHand { hand: hand as u8 })?,
        None => {
            player.sandbox.free_hand(actor)?;
            player.sandbox.act(actor, Act::PickUp { item })?
        }
    };
    Ok(())
}

/// Tells the observer what a click did.
fn narrate(
    player: &mut Player<'_>,
    actor: EntityId,
    held: Option<(Name, Count)>,
    (target, was, was_ghost): (EntityId, Name, bool),
) {
    if !player.sandbox.observer.wants_narration() {
        return;
    }
    let name = |prototype| player.locale().entity_name(prototype);
    let item = held.map_or("bare hand".into(), |(item, count)| match count {
        Count::ONE => name(item),
        _ => format!("{} × {count}", name(item)),
    });
    let switched = player.sandbox.events.iter().find_map(|event| match *event {
        Event::Switched { entity, switch, on } if entity == target => Some(switch.describe(on)),
        _ => None,
    });
    let result = match player.sandbox.entity(target) {
        Err(_) => "it is gone".into(),
        Ok(now) if now.prototype() != was || was_ghost => {
            format!("there stands {}", player.name_of(now))
        }
        Ok(now) => match (switched, now.progress(), now.node()) {
            (Some(state), ..) => format!("it is {state}"),
            (_, Some((edge, done)), _) => {
                format!("step {done} of {} is done", now.world().rules()[edge].steps.len())
            }
            (_, _, Some(node)) => format!("it is at `{}`", node.name),
            _ => "done".into(),
        },
    };
    let who = player.label_of(actor).unwrap_or_default();
    let line = format!(
        "{who}: {item} on the {}{}; {result}",
        name(was),
        if was_ghost { " ghost" } else { "" }
    );
    let time = player.sandbox.world.rate().seconds(player.sandbox.world.now() - Tick(0));
    player.sandbox.observer.did(time, &line);
}

fn craft(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let actor = player.actor(step, "by")?;
    player.sandbox.act(actor, Act::Craft { recipe: step.required("craft")? })?;
    if step.field_or("wait", true)? {
        player.sandbox.wait_for(actor)?;
    }
    let made = player.sandbox.events.iter().find_map(|event| match *event {
        Event::Built { user, entity, .. } if user == actor => Some(entity),
        _ => None,
    });
    // A craft recipe's result may have joined a stack, so it is known only by its prototype.
    let result =
        player.sandbox.world.rules().craft(step.required("craft")?).and_then(|r| r.gives.first());
    let alike = player
        .sandbox
        .world
        .entities()
        .filter(|e| result.is_some_and(|&(kind, _)| e.def().kind == kind));
    let made = made.or(alike.map(EntityRef::id).max());
    made.map_or(Ok(()), |entity| player.introduce(step, entity))
}

/// Finishes a ghost or a half-built thing, with all that it takes supplied.
fn build(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (actor, id) = (player.actor(step, "by")?, player.subject(step, "build")?);
    let (rules, preferred) =
        (player.sandbox.world.rules().clone(), step.field::<Vec<Name>>("with")?);
    preferred.iter().try_for_each(|&id| rules.find_entity(id).map(drop))?;
    let entity = player.sandbox.entity(id)?;
    let (ghost, aim) = (entity.ghost(), entity.node().map(|node| node.name).zip(entity.target()));
    let mut builder = Builder::new(&mut player.sandbox, actor, &preferred);
    match (ghost, aim) {
        (Some(ghost), _) => {
            let recipe = rules.recipe(ghost.recipe)?;
            let entity = builder.open(recipe, Some(id))?;
            builder.finish(recipe, entity)?;
        }
        (None, Some((node, target))) => builder.go_to(id, node, target)?,
        (None, None) => return Err(Refusal::NothingHappens.into()),
    }
    Ok(player.sandbox.free_hand(actor)?)
}

fn dismantle(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (actor, entity) = (player.actor(step, "by")?, player.subject(step, "dismantle")?);
    Builder::new(&mut player.sandbox, actor, &[]).dismantle(entity)?;
    Ok(player.sandbox.free_hand(actor)?)
}
