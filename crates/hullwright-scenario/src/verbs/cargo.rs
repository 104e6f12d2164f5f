//! Steps for ducts and cargo blocks.

use hullwright_content::{Entry, Node};
use hullwright_core::{Count, Face, Name, Tile};
use hullwright_world::cargo::{Refit, SETTING_KEYS, Setting, read_face, read_settings};
use hullwright_world::prelude::*;
use hullwright_world::{Act, Command, EntityRef};

use super::Verb;
use super::setup::inside;
use crate::play::{Halt, Player, point};

/// The most entities that one `line` lays.
const LINE_LENGTH: usize = 1_000_000;

pub(super) const VERBS: &[Verb] = &[
    Verb { name: "line", fields: &[&["through", "as", "refused"]], run: line },
    Verb { name: "stock", fields: &[&["in", "container", "refused"]], run: stock },
    Verb { name: "configure", fields: &[&SETTING_KEYS, &["by", "refused"]], run: configure },
    Verb {
        name: "refit",
        fields: &[&SETTING_KEYS, &["rate", "faces", "filters", "refused"]],
        run: refit,
    },
];

/// Spawns along straight stretches, in order, with a floor wherever there is none.
fn line(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let prototype: Name = step.required("line")?;
    let mut tiles: Vec<Tile> = Vec::new();
    for corner in step.required::<Vec<Node>>("through")? {
        let to = point(&corner)?.tile();
        let Some(&from) = tiles.last() else {
            tiles.push(to);
            continue;
        };
        let ways = [
            to.deck > from.deck,
            to.deck < from.deck,
            to.x > from.x,
            to.x < from.x,
            to.y < from.y,
            to.y > from.y,
        ];
        let faces: Vec<_> = Face::ALL.into_iter().filter(|&face| ways[face as usize]).collect();
        let [face] = faces[..] else {
            return Err(corner.expected("a corner in a straight line from the one before").into());
        };
        let stretch = std::iter::successors(Some(from), |&at| (at != to).then(|| at.beside(face)));
        tiles.extend(stretch.skip(1).take(LINE_LENGTH + 1));
        if tiles.len() > LINE_LENGTH {
            return Err(corner.expected(format!("a line of at most {LINE_LENGTH} tiles")).into());
        }
    }
    let mut last = None;
    for tile in tiles {
        player.sandbox.provide_floor(tile)?;
        last = Some(player.sandbox.create(Command::spawn(prototype, tile))?);
    }
    last.map_or(Ok(()), |entity| player.label(step, entity))
}

fn stock(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let place = inside(player, step, "in")?;
    for (prototype, count) in step.pairs::<Count>("stock")? {
        player.sandbox.apply(Command::Stock { prototype, count, place })?;
    }
    Ok(())
}

fn settings(step: &Node) -> Result<impl Iterator<Item = Setting>, Halt> {
    let is_next = |setting: &Setting| matches!(setting, Setting::Group(name) if *name == "next");
    let written = read_settings(step)?.into_iter();
    Ok(written
        .map(move |(setting, _)| if is_next(&setting) { Setting::NextGroup } else { setting }))
}

fn configure(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let (actor, target) = (player.actor(step, "by")?, player.subject(step, "configure")?);
    for setting in settings(step)? {
        player.sandbox.act(actor, Act::Configure { target, setting })?;
    }
    Ok(())
}

fn refit(player: &mut Player<'_>, step: &Node) -> Result<(), Halt> {
    let entity = player.subject(step, "refit")?;
    let mut refits: Vec<_> = settings(step)?.map(Refit::Setting).collect();
    refits.extend(step.optional("rate")?.map(Refit::Rate));
    for entry in step.get("faces").map_or(&[][..], Node::entries) {
        let group = entry.value.text().filter(|&group| group != "none");
        refits.push(Refit::Face(face(player.sandbox.entity(entity)?, entry)?, group));
    }
    refits.extend(step.pairs("filters")?.into_iter().map(|(group, new)| Refit::Filter(group, new)));
    Ok(refits
        .into_iter()
        .try_for_each(|refit| player.sandbox.apply(Command::Refit { entity, refit }).map(drop))?)
}

pub(super) fn face(entity: EntityRef<'_>, key: &Entry) -> Result<Face, Halt> {
    let turned = entity.rotation().direction().into();
    Ok(read_face(key, entity.cargo_block().map_or(turned, |block| block.front))?)
}
