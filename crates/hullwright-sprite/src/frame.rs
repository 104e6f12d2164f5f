//! All that a renderer gets.

use std::fmt;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use hullwright_content::Problem;
use hullwright_core::{EntityId, Name};
use image::RgbaImage;

use crate::Colour;

/// Texels along one side of a tile.
pub(crate) const TILE: f64 = 32.0;

/// Something to draw, resolved for one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The layers, the first at the bottom. Ghosts, progress bars and field of view are among them.
    pub layers: Vec<DrawLayer>,
    /// The light on those that are lit.
    pub light: Light,
    /// Why something is missing, or is drawn as the error image.
    pub problems: Vec<Problem>,
}

impl Frame {
    /// The smallest area that holds all layers.
    pub fn area(&self) -> Option<Area> {
        self.layers.iter().map(DrawLayer::area).reduce(Area::union)
    }

    /// The entity that is drawn on top at a point.
    pub fn entity_at(&self, point: DVec2) -> Option<EntityId> {
        self.layers.iter().rev().find_map(|layer| layer.entity.filter(|_| layer.covers(point)))
    }

    pub(crate) fn report(&mut self, problem: &Problem) {
        if !self.problems.contains(problem) {
            self.problems.push(problem.clone());
        }
    }
}

/// One rectangle of one picture, in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawLayer {
    /// The picture, to be sampled without filtering.
    pub picture: Picture,
    /// The part of it to show.
    pub texels: Texels,
    /// Takes the square from (-0.5, -0.5) to (0.5, 0.5), which that part fills, to tiles with y up.
    pub transform: DAffine2,
    /// What its colours are multiplied by, in linear light.
    pub tint: Colour,
    /// Whether it is multiplied by the light too.
    pub is_lit: bool,
    /// The entity that it belongs to.
    pub entity: Option<EntityId>,
}

impl DrawLayer {
    /// A whole picture, untinted and lit, stretched by `transform`.
    pub fn new(picture: Picture, transform: DAffine2) -> Self {
        Self {
            texels: picture.whole(),
            picture,
            transform,
            tint: Colour::WHITE,
            is_lit: true,
            entity: None,
        }
    }

    /// Whether it has a texel at a point that is not clear.
    pub fn covers(&self, point: DVec2) -> bool {
        let Texels { x, y, width, height } = self.texels;
        let at = self.transform.inverse().transform_point2(point) * DVec2::new(1.0, -1.0) + 0.5;
        let texel = (at * DVec2::new(width.into(), height.into())).as_uvec2();
        let is_inside = at.cmpge(DVec2::ZERO).all() && at.cmplt(DVec2::ONE).all();
        is_inside
            && self
                .picture
                .image()
                .get_pixel_checked(x + texel.x, y + texel.y)
                .is_some_and(|colour| colour[3] > 0)
    }

    /// The smallest upright area that holds it.
    pub fn area(&self) -> Area {
        let (centre, axes) = (self.transform.translation, self.transform.matrix2);
        Area::around(centre, (axes.x_axis.abs() + axes.y_axis.abs()) / 2.0)
    }
}

/// A decoded image. Clones share it, and are equal only to each other.
#[derive(Clone)]
pub struct Picture {
    name: Name,
    image: Arc<RgbaImage>,
}

impl Picture {
    /// Wraps an image of sRGB colours with straight alpha.
    pub fn new(name: impl Into<Name>, image: RgbaImage) -> Self {
        Self { name: name.into(), image: Arc::new(image) }
    }

    /// The path of its file, or a word for one that was drawn by code.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Its pixels. The pointer tells pictures apart, for a renderer that uploads each one once.
    pub fn image(&self) -> &Arc<RgbaImage> {
        &self.image
    }

    /// All of it.
    pub fn whole(&self) -> Texels {
        Texels { x: 0, y: 0, width: self.image.width(), height: self.image.height() }
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// A rectangle of a picture, counted from its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "a rectangle's fields need no words")]
pub struct Texels {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Texels {
    /// Its size in tiles.
    pub fn tiles(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into()) / TILE
    }
}

/// An upright rectangle, in tiles with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Its south-west corner.
    pub min: DVec2,
    /// Its north-east corner.
    pub max: DVec2,
}

impl Area {
    /// The area that reaches `half` from `centre` each way.
    pub fn around(centre: DVec2, half: DVec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// Its width and height.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The smallest area that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// This area with a margin all round.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two have more than an edge in common.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The transform that stretches a [`DrawLayer`] over it.
    pub fn transform(self) -> DAffine2 {
        DAffine2::from_scale_angle_translation(self.size(), 0.0, self.min.midpoint(self.max))
    }

    /// The smallest upright area that holds this one after `transform`.
    #[must_use]
    pub fn transformed(self, transform: DAffine2) -> Self {
        let moved = transform * self.transform();
        Self::around(
            moved.translation,
            (moved.matrix2.x_axis.abs() + moved.matrix2.y_axis.abs()) / 2.0,
        )
    }
}

/// What lit layers are multiplied by, in linear light.
#[derive(Clone, Debug, PartialEq)]
pub enum Light {
    /// The same everywhere: 1 is full light.
    Even(f32),
    /// Lamps and their shadows.
    Map(Arc<LightMap>),
}

impl Default for Light {
    fn default() -> Self {
        Self::Even(1.0)
    }
}

/// Light over an area, as a coarse image that is to be sampled with filtering.
#[derive(Clone, Debug, PartialEq)]
pub struct LightMap {
    /// What it covers.
    pub area: Area,
    /// The samples in a row.
    pub width: usize,
    /// Red, green and blue from 0 to 1, row by row from the north-west.
    pub samples: Vec<[f32; 3]>,
}

impl Light {
    /// The light at a point.
    pub fn at(&self, point: DVec2) -> [f32; 3] {
        let map = match self {
            Self::Even(level) => return [*level; 3],
            Self::Map(map) => map,
        };
        let last = DVec2::new(map.width as f64, (map.samples.len() / map.width) as f64) - 1.0;
        let along =
            DVec2::new(point.x - map.area.min.x, map.area.max.y - point.y) / map.area.size();
        let at = (along * (last + 1.0) - 0.5).clamp(DVec2::ZERO, last);
        let (low, high, part) = (at.floor(), at.ceil(), at.fract().as_vec2());
        let sample =
            |x: f64, y: f64| glam::Vec3::from(map.samples[y as usize * map.width + x as usize]);
        let row = |y| sample(low.x, y).lerp(sample(high.x, y), part.x);
        row(low.y).lerp(row(high.y), part.y).into()
    }
}
