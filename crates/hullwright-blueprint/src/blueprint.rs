//! What a blueprint holds, and turning and mirroring it.

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_construction::prelude::*;
use hullwright_core::{Direction, Footprint, Name, Rect, Tile};
use hullwright_crew::prelude::*;
use hullwright_kernel::Rules;
use serde::{Deserialize, Serialize};

use crate::settings::{Settings, mirror_settings};

/// Floors and structures, each at an offset from the tile that it is pasted at. Offsets are [`Tile`]s of the main grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "Schematic", alias = "Template", alias = "Prefab")]
pub struct Blueprint {
    /// The id of the `tile` prototype for each offset that has a floor.
    pub floors: BTreeMap<Tile, Name>,
    /// The structures.
    pub pieces: Vec<Piece>,
}

/// One structure of a [`Blueprint`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// The id of its entity prototype.
    pub prototype: Name,
    /// The offset of its own tile.
    pub at: Tile,
    /// The way that it faces.
    pub facing: Direction,
    /// How it is set up once it is built.
    pub settings: Settings,
}

impl Piece {
    /// One with no settings.
    pub fn new(prototype: impl Into<Name>, at: Tile, facing: Direction) -> Self {
        Self { prototype: prototype.into(), at, facing, settings: Settings::default() }
    }

    fn footprint(&self, rules: &Rules) -> Footprint {
        rules.entity(self.prototype).map_or(Footprint::ONE, |def| def.footprint())
    }

    /// The offsets that it covers.
    pub fn covers(&self, rules: &Rules) -> Rect {
        self.footprint(rules).placed(self.at, self.facing)
    }

    /// Has it face a way, and cover tiles from a south-western one.
    pub(crate) fn fit(&mut self, low: Tile, facing: Direction, rules: &Rules) {
        let corner = self.footprint(rules).placed(Tile::default(), facing).low();
        (self.at, self.facing) = (low.offset(-corner.x, -corner.y), facing);
    }
}

impl Blueprint {
    /// One structure that faces south, for planning a single thing that belongs to the colony.
    pub fn of(prototype: impl Into<Name>) -> Self {
        let pieces = vec![Piece::new(prototype, Tile::default(), Direction::South)];
        Self { floors: BTreeMap::new(), pieces }
    }

    /// Where an offset lies once a blueprint is pasted at a tile.
    pub fn place(offset: Tile, at: Tile) -> Tile {
        Tile { deck: at.deck.saturating_add(offset.deck), ..at.offset(offset.x, offset.y) }
    }

    /// Turned about the offset 0,0, so that what faced south faces this way.
    #[must_use]
    pub fn turned(mut self, facing: Direction) -> Self {
        let turn = |tile: Tile| {
            let (x, y) = facing.turn((tile.x, tile.y));
            Tile { x, y, ..tile }
        };
        self.floors = self.floors.into_iter().map(|(tile, floor)| (turn(tile), floor)).collect();
        for piece in &mut self.pieces {
            piece.at = turn(piece.at);
            piece.facing = Direction::ALL[(piece.facing as usize + facing as usize) % 4];
        }
        self
    }

    /// With east and west swapped, about the offset 0,0. A structure whose recipe has a `mirror` becomes that, and
    /// settings for left and right change sides.
    #[must_use]
    pub fn mirrored(mut self, rules: &Arc<Rules>) -> Self {
        let flip = |tile: Tile| Tile { x: tile.x.saturating_neg(), ..tile };
        self.floors = self.floors.into_iter().map(|(tile, floor)| (flip(tile), floor)).collect();
        for piece in &mut self.pieces {
            let covered = piece.covers(rules);
            let twin = rules.structure_recipe(piece.prototype).ok().and_then(|(recipe, _)| {
                Some(rules[rules.recipe(recipe.mirror?).ok()?.display?].id)
            });
            piece.prototype = twin.unwrap_or(piece.prototype);
            let facing = Direction::ALL[(4 - piece.facing as usize) % 4];
            piece.fit(Rect::new(flip(covered.low()), flip(covered.high())).low(), facing, rules);
            mirror_settings(rules, &mut piece.settings);
        }
        self
    }
}
