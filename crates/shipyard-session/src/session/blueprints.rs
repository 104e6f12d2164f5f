//! The blueprints that the player has copied. They are kept in the world as text, and so are saved with it.

use std::collections::BTreeMap;

use hullwright::prelude::*;
use hullwright::world::blueprint::{Blueprint, Paste};

use super::building::check_room_for_jobs;
use super::{Objection, StartError, check_area};
use crate::protocol::BlueprintView;
use crate::ship::around;

const KEPT: usize = 6;

fn key(index: usize) -> Name {
    Name::new(&format!("shipyard.blueprint.{index}"))
}

#[derive(Debug)]
pub(super) struct Blueprints(Vec<Blueprint>);

impl Blueprints {
    pub(super) fn read(world: &WorldState) -> Result<Self, StartError> {
        let texts = (0..KEPT).map_while(|index| world.world_data(key(index)));
        let read = |text| {
            let read = Blueprint::from_yaml("a saved blueprint", text, world.rules());
            read.map_err(|mut problems| problems.swap_remove(0))
        };
        Ok(Self(texts.map(read).collect::<Result<_, _>>()?))
    }

    fn write(&self, world: &mut World) -> Result<(), Objection> {
        (0..KEPT).try_for_each(|index| {
            let bytes = self.0.get(index).map(|blueprint| blueprint.to_yaml("Copy").into_bytes());
            Ok(world.apply(Command::SetWorldData { key: key(index), bytes }).map(drop)?)
        })
    }

    pub(super) fn copy(
        &mut self,
        world: &mut World,
        from: Tile,
        to: Tile,
    ) -> Result<(), Objection> {
        let area = check_area(from, to)?;
        let mut copy = Blueprint::copy(world, from, to)?;
        if self.0.len() >= KEPT {
            return Err(Objection::TooMany(KEPT));
        } else if copy.pieces.is_empty() {
            return Err(Objection::NothingToCopy);
        }
        // Plating goes wherever a paste hangs over the edge, whatever the floor was here.
        let floored = area.tiles().filter(|&tile| world.has_floor(tile));
        let offset = |tile: Tile| Tile::new(tile.x - area.low().x, tile.y - area.low().y);
        copy.floors.values_mut().for_each(|floor| *floor = "Plating".into());
        copy.floors.extend(floored.map(|tile| (offset(tile), "Plating".into())));
        self.0.push(copy);
        self.write(world)
    }

    pub(super) fn paste(
        &self,
        world: &mut World,
        index: usize,
        at: Tile,
        facing: Direction,
    ) -> Result<(), Objection> {
        let blueprint = self.0.get(index).ok_or(Objection::Unknown)?.clone().turned(facing);
        check_area(at, at)?;
        let pieces = blueprint.pieces.iter().flat_map(|piece| piece.covers(world.rules()).tiles());
        let tiles = pieces.chain(blueprint.floors.keys().copied());
        let (low, high) =
            around(tiles.map(|offset| Blueprint::place(offset, at))).unwrap_or((at, at));
        check_area(low, high)?;
        check_room_for_jobs(world, blueprint.pieces.len().max(blueprint.floors.len()))?;
        Ok(world.paste(&Paste::new(blueprint, at)).map(drop)?)
    }

    pub(super) fn forget(&mut self, world: &mut World, index: usize) -> Result<(), Objection> {
        self.0.get(index).ok_or(Objection::Unknown)?;
        self.0.remove(index);
        self.write(world)
    }

    pub(super) fn views(&self, locale: &Locale) -> Vec<BlueprintView> {
        let view = |plan: &Blueprint| {
            let mut counts = BTreeMap::<String, usize>::new();
            for piece in &plan.pieces {
                *counts.entry(locale.entity_name(piece.prototype)).or_default() += 1;
            }
            let parts =
                Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} × {name}")));
            BlueprintView {
                summary: parts.join(", "),
                floors: plan.floors.clone().into_iter().collect(),
                pieces: plan.pieces.clone(),
            }
        };
        self.0.iter().map(view).collect()
    }
}
