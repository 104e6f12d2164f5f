//! Making a blueprint of a part of a world.

use hullwright_construction::prelude::*;
use hullwright_core::{GridId, Rect, Tile};
use hullwright_crew::prelude::*;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Limit, Refusal};

use crate::blueprint::{Blueprint, Piece};
use crate::limits::BLUEPRINT_PARTS;
use crate::plans::Planned;
use crate::settings::{Settings, copiers};

/// An entity as a piece, if it is a structure that can be built or the ghost of one.
fn as_piece(entity: EntityRef<'_>, at: Tile) -> Option<Piece> {
    let (rules, facing) = (entity.world().rules(), entity.rotation().direction());
    if let Some(Planned { prototype, settings, .. }) = entity.state::<Planned>().cloned() {
        return Some(Piece { prototype, at, facing, settings });
    }
    let def = match entity.ghost() {
        Some(_) => rules.entity(entity.view().prototype)?,
        None => Some(entity.def()).filter(|def| !def.is_item && !entity.is_actor())?,
    };
    rules.structure_recipe(def.id).ok()?;
    let mut settings = Settings::default();
    copiers(rules).iter().for_each(|copier| (copier.copy)(entity, &mut settings));
    Some(Piece { prototype: def.id, at, facing, settings })
}

impl Blueprint {
    /// All that can be built of a box of tiles, which may span decks: floors, structures, and the ghosts of
    /// both. The offset 0,0 is its south-western tile on its lowest deck.
    ///
    /// # Errors
    /// If it is too large, or not all loaded.
    pub fn copy(world: &WorldState, from: Tile, to: Tile) -> Result<Self, Refusal> {
        let (decks, rect, rules) =
            (from.deck.min(to.deck)..=from.deck.max(to.deck), Rect::new(from, to), world.rules());
        if rect.area().saturating_mul(decks.len() as u64) > BLUEPRINT_PARTS as u64 {
            return Err(Refusal::over_limit(Limit::TilesAtOnce, BLUEPRINT_PARTS));
        }
        let (mut copy, low, ground) = (Self::default(), rect.low(), *decks.start());
        for tile in decks.flat_map(|deck| rect.tiles().map(move |tile| Tile { deck, ..tile })) {
            world.is_loaded(tile.region()).then_some(()).ok_or(Refusal::Unloaded(tile.region()))?;
            let at = Tile {
                grid: GridId::MAIN,
                deck: tile.deck.saturating_sub(ground),
                x: tile.x - low.x,
                y: tile.y - low.y,
            };
            let floor = world
                .floor(tile)
                .map(|floor| floor.id)
                .filter(|&id| rules.floor_recipe(id).is_ok());
            copy.floors.extend(floor.map(|floor| (at, floor)));
            let own = world.entities_on(tile).filter(|entity| entity.position().tile() == tile);
            for (entity, piece) in own.filter_map(|entity| Some((entity, as_piece(entity, at)?))) {
                match rules.entity(piece.prototype).and_then(|def| def.flooring()) {
                    Some(planned) if entity.ghost().is_some() => {
                        _ = copy.floors.insert(at, planned.tile)
                    }
                    Some(_) => {}
                    None => copy.pieces.push(piece),
                }
            }
        }
        Ok(copy)
    }
}
