//! Steps for stockpiles, limits, loose structures and blueprints.

use hullwright_content::{Node, Problem};
use hullwright_core::{Name, Tile};
use hullwright_shipyard::Catalogue;
use hullwright_world::blueprint::{Blueprint, CancelPlan, Paste, Pasted};
use hullwright_world::crew::{Storage, Zone, ZoneId};
use hullwright_world::prelude::*;
use hullwright_world::{Act, Command, Event, ItemRef, WorldState};

use super::Verb;
use crate::play::{Halt, Player, facing, position};

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "zone", fields: &[Storage::FIELDS, &["from", "to", "refused"]], run: zone },
    Verb { name: "unzone", fields: &[], run: unzone },
    Verb { name: "limit", fields: &[&["until", "keep", "refused"]], run: limit },
    Verb { name: "lift", fields: &[&["by", "refused"]], run: lift },
    Verb { name: "setDown", fields: &[&["facing", "by", "refused"]], run: set_down },
    Verb { name: "copy", fields: &[&["from", "to", "refused"]], run: copy },
    Verb {
        name: "paste",
        fields: &[&["at", "facing", "mirrored", "priority", "jobs", "partly", "as", "refused"]],
        run: paste,
    },
    Verb { name: "unplan", fields: &[], run: unplan },
];

fn tile(step: &Node, key: &str) -> Result<Tile, Halt> {
    let nowhere = || Halt::Written(Problem::error(format!("this needs `{key}`")), step.span());
    Ok(position(step, key)?.ok_or_else(nowhere)?.tile())
}

fn corners(step: &Node) -> Result<(Tile, Tile), Halt> {
    let from = tile(step, "from")?;
    Ok((from, position(step, "to")?.map_or(from, |to| to.tile())))
}

/// What the name under `key` stands for, among some that steps have given.
fn named<T: Copy>(all: &[(Name, T)], what: &str, step: &Node, key: &str) -> Result<T, Halt> {
    let name: Name = step.required(key)?;
    all.iter().rfind(|own| own.0 == name).map(|own| own.1).ok_or_else(|| {
        let problem = Problem::error(format!("there is no {what} `{name}`"));
        Halt::Written(
            problem.suggesting(&name, all.iter().map(|own| own.0)),
            step.get(key).unwrap_or(step).span(),
        )
    })
}

/// A name that has been used changes that zone, and keeps its tiles unless there is a `from`.
fn zone(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (name, storage) = (step.required("zone")?, step.read()?);
    let known =
        player.zone(name).and_then(|id| Some((id, player.sandbox.world.zone(id)?.area.clone())));
    let area = match &known {
        Some((_, area)) if step.get("from").is_none() => area.clone(),
        _ => vec![corners(step)?.into()],
    };
    let new = Zone { area, storage };
    match known {
        Some((zone, _)) => {
            _ = player.sandbox.apply(Command::SetZone { zone, to: Some(Box::new(new)) })?
        }
        None => player
            .zones
            .extend(player.sandbox.apply(Command::add_zone(new))?.zone().map(|id| (name, id))),
    }
    Ok(())
}

fn unzone(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let zone = named(&player.zones, "zone", step, "unzone")?;
    player.sandbox.apply(Command::SetZone { zone, to: None })?;
    Ok(())
}

/// All that lies on the tiles of a zone, or is in the bins and crates there.
pub(super) fn items_in(world: &WorldState, id: ZoneId) -> Vec<ItemRef<'_>> {
    let mut tiles = Vec::from_iter(world.zone(id).into_iter().flat_map(Zone::tiles));
    tiles.sort_unstable();
    tiles.dedup();
    let things = tiles
        .into_iter()
        .flat_map(|tile| world.entities_on(tile).filter(move |it| it.position().tile() == tile));
    let mut items = Vec::new();
    for entity in things.filter(|entity| !entity.is_actor()) {
        let is_store = |&name: &Name| {
            entity.def().is_store(name)
                || entity.def().cargo_block().is_some() && entity.is_accessible(name)
        };
        match entity.def().is_item {
            true => items.push(entity.item()),
            false => items.extend(
                entity.containers().filter(is_store).flat_map(|name| entity.contents(name)),
            ),
        }
    }
    items
}

fn limit(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.subject(step, "limit")?;
    player.sandbox.apply(Command::SetLimits { entity, limits: Box::new(step.read()?) })?;
    Ok(())
}

fn lift(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (actor, target) = (player.actor(step, "by")?, player.subject(step, "lift")?);
    player.sandbox.act(actor, Act::Lift { target })?;
    Ok(())
}

fn set_down(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let act = Act::SetDown {
        at: tile(step, "setDown")?,
        facing: facing(step)?.unwrap_or_default().direction(),
    };
    player.sandbox.act(player.actor(step, "by")?, act)?;
    Ok(())
}

fn copy(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (from, to) = corners(step)?;
    player.copies.push((step.required("copy")?, Blueprint::copy(&player.sandbox.world, from, to)?));
    Ok(())
}

/// One that was copied, one in content, or a ship.
fn blueprint(player: &Player<'_>, name: Name) -> Result<Blueprint, Halt> {
    let rules = player.sandbox.world.rules();
    let copied = player.copies.iter().rfind(|own| own.0 == name).map(|own| &own.1);
    let found = copied.map_or_else(|| rules.blueprint(name), Ok).cloned();
    Ok(found.or_else(|refusal| {
        Catalogue::read(rules).ships.get(&name).map(|ship| ship.blueprint(rules)).ok_or(refusal)
    })?)
}

fn paste(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (name, mut blueprint) = step
        .required("paste")
        .map_err(Halt::from)
        .and_then(|name| Ok((name, blueprint(player, name)?)))?;
    if step.field("mirrored")? {
        blueprint = blueprint.mirrored(player.sandbox.world.rules());
    }
    let paste = Paste {
        blueprint: blueprint.turned(facing(step)?.unwrap_or_default().direction()),
        at: tile(step, "at")?,
        build: step.field_or("jobs", true)?.then_some(step.field("priority")?),
        skips_misfits: step.field("partly")?,
    };
    player.sandbox.apply(Command::custom(&paste))?;
    let (pasted, name) =
        (player.sandbox.events.iter().rev().find_map(Event::read), step.field_or("as", name)?);
    player.plans.extend(pasted.map(|Pasted { plan, .. }| (name, plan)));
    Ok(())
}

fn unplan(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let plan = named(&player.plans, "plan", step, "unplan")?;
    player.sandbox.apply(Command::custom(&CancelPlan(plan)))?;
    Ok(())
}
