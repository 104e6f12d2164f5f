//! What a map says of the look of floors, beyond which floor each tile has.

use foldhash::HashMap;
use glam::{DAffine2, DVec2};
use hullwright_content::{Image, Node};
use hullwright_core::{Angle, GridId, Name, Tile};

use super::draw::point;
use super::{Camera, Scene};
use crate::layer::radians;
use crate::resolve::rotation;
use crate::{Colour, DrawLayer, Frame};

/// Each key of `edgeSprites`, the way to the tile that it is drawn on, and its quarter turns to the left.
const EDGES: [(&str, (i32, i32), u8); 8] = [
    ("South", (0, -1), 0),
    ("East", (1, 0), 1),
    ("North", (0, 1), 2),
    ("West", (-1, 0), 3),
    ("SouthEast", (1, -1), 0),
    ("NorthEast", (1, 1), 1),
    ("NorthWest", (-1, 1), 2),
    ("SouthWest", (-1, -1), 3),
];

/// The variants of tiles, and decals. They are no part of a world, so a host gives them to its [`Scene`].
#[derive(Clone, Debug, Default)]
pub struct Ground {
    /// The tiles whose look is not left to chance.
    pub tiles: HashMap<Tile, TileLook>,
    /// The decals of deck 0, the lowest first.
    pub decals: Vec<Decal>,
}

/// How one tile shows its floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileLook {
    /// Which cell of the floor's picture it has.
    pub variant: u32,
    /// How that is turned.
    pub rotation: Angle,
    /// Whether it is first mirrored from east to west.
    pub is_mirrored: bool,
}

impl TileLook {
    pub(super) fn transform(self) -> DAffine2 {
        let across = if self.is_mirrored { -1.0 } else { 1.0 };
        rotation(radians(self.rotation)) * DAffine2::from_scale(DVec2::new(across, 1.0))
    }
}

/// Paint or dirt on a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// The id of its `decal` prototype.
    pub id: Name,
    /// The grid that it is on.
    pub grid: GridId,
    /// Its south-west corner, in tiles of that grid.
    pub corner: DVec2,
    /// How it is turned about its middle.
    pub rotation: Angle,
    /// Its tint.
    pub colour: Colour,
}

impl Scene {
    /// Has floors drawn as a map has them.
    pub fn set_ground(&mut self, ground: Ground) {
        self.ground = ground;
    }

    /// What [`Scene::set_ground`] was given.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// Grass and snow spill over the floors beside them that have a lower `edgeSpritePriority`.
    pub(super) fn draw_floor_edges(&self, camera: &Camera, frame: &mut Frame) {
        let mut known = HashMap::default();
        let mut fringe_of = |floor: Name| {
            *known.entry(floor).or_insert_with(|| {
                let fields = self.art.content().get("tile", floor).map(|it| it.fields());
                let priority = fields.and_then(|it| it.field::<i64>("edgeSpritePriority").ok());
                (priority.unwrap_or_default(), fields.and_then(|it| it.get("edgeSprites")))
            })
        };
        for (tile, floor) in self.floors_in(&Camera { area: camera.area.grown(1.0), ..*camera }) {
            let (priority, Some(edges)) = fringe_of(floor) else { continue };
            for (side, (east, north), turns) in EDGES {
                let other = tile.offset(east, north);
                let is_lower =
                    self.mirror.tiles.get(&other).is_some_and(|&it| fringe_of(it).0 < priority);
                let Some(path) = edges.get(side).and_then(Node::text).filter(|_| is_lower) else {
                    continue;
                };
                let transform = self.grid_transform(tile.grid)
                    * DAffine2::from_translation(point(other.centre()))
                    * rotation(f64::from(turns) * std::f64::consts::FRAC_PI_2);
                match self.art.textures().picture(path) {
                    Ok(picture) => frame.layers.push(DrawLayer::new(picture, transform)),
                    Err(problem) => frame.report(&problem),
                }
            }
        }
    }

    pub(super) fn draw_decals(&self, camera: &Camera, frame: &mut Frame) {
        let mut pictures = HashMap::default();
        for decal in self.ground.decals.iter().filter(|_| camera.deck == 0) {
            let picture =
                pictures.entry(decal.id).or_insert_with(|| self.decal_layer(decal.id, frame));
            let Some(picture) = picture else { continue };
            let size = picture.texels.tiles();
            let transform = self.grid_transform(decal.grid)
                * DAffine2::from_translation(decal.corner + size / 2.0)
                * rotation(radians(decal.rotation))
                * DAffine2::from_scale(size);
            let layer = DrawLayer { transform, tint: decal.colour, ..picture.clone() };
            frame.layers.extend(layer.area().overlaps(camera.area).then_some(layer));
        }
    }

    /// The game draws nothing for a decal that is no longer defined.
    fn decal_layer(&self, id: Name, frame: &mut Frame) -> Option<DrawLayer> {
        let image: Image =
            self.art.content().get("decal", id)?.fields().get("sprite")?.read().ok()?;
        let own = self.art.icon(image).frame(Angle::default(), 0.0);
        own.problems.iter().for_each(|problem| frame.report(problem));
        own.layers.into_iter().next()
    }
}
