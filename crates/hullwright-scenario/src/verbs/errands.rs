//! Steps that use only what lies in the world, so that a scenario can show what a loop gains.

use hullwright_content::Node;
use hullwright_core::{Count, Name, closest};
use hullwright_world::Refusal;
use hullwright_world::prelude::*;
use hullwright_world::rehearsal::Supply;

use super::setup::DEFAULT_SITE;

use super::Verb;
use crate::play::{Halt, Player, position};

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "begin", fields: &[&["as", "at", "with", "refused"]], run: begin },
    Verb { name: "advance", fields: &[&["to", "edge", "with", "refused"]], run: advance },
    Verb { name: "fetch", fields: &[&["as", "at", "count", "refused"]], run: fetch },
    Verb { name: "repair", fields: &[&["refused"]], run: repair },
    Verb {
        name: "letGo",
        fields: &[&["by"]],
        run: |p, step| Ok(p.sandbox.free_hand(p.actor(step, "by")?)?),
    },
];

fn begin(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (rules, preferred) =
        (player.sandbox.world.rules().clone(), step.field::<Vec<Name>>("with")?);
    let (recipe, plot) = (
        rules.recipe(step.required::<Name>("begin")?)?,
        position(step, "at")?.map_or(DEFAULT_SITE, |at| at.tile()),
    );
    let (entity, _) = player.sandbox.begin(
        recipe,
        plot,
        Supply { preferred: &preferred, is_from_floor: true },
    )?;
    player.introduce(step, entity)
}

fn advance(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (rules, preferred) =
        (player.sandbox.world.rules().clone(), step.field::<Vec<Name>>("with")?);
    let (entity, to) = (player.subject(step, "advance")?, step.required::<Name>("to")?);
    let edges = player.sandbox.entity(entity)?.node().map_or(&[][..], |node| &node.edges);
    let end = |&edge: &hullwright_world::rules::EdgeId| rules[rules[edge].to].name;
    let edge = edges.iter().filter(|edge| end(edge) == to).nth(step.field::<u32>("edge")? as usize);
    let edge = edge.ok_or_else(|| Refusal::UnknownId {
        kind: "edge to".into(),
        id: to,
        meant: closest(&to, edges.iter().map(end)),
    })?;
    Ok(player
        .sandbox
        .advance(entity, *edge, Supply { preferred: &preferred, is_from_floor: true })
        .map(drop)?)
}

fn fetch(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (rules, at) = (
        player.sandbox.world.rules().clone(),
        position(step, "at")?.unwrap_or(DEFAULT_SITE.centre()),
    );
    let entity = player.sandbox.fetch(
        rules.good(step.required("fetch")?)?,
        step.field_or("count", Count::ONE)?,
        at.into(),
    )?;
    player.introduce(step, entity)
}

fn repair(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    Ok(player.sandbox.repair(player.subject(step, "repair")?).map(drop)?)
}
