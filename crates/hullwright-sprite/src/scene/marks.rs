//! What is drawn over the world and is no part of it: ghosts' corners, previews, shaded tiles and links.

use std::sync::LazyLock;

use glam::{DAffine2, DVec2};
use hullwright_content::Image;
use hullwright_core::{Direction, Face, Faces, Name, Tile};
use image::{Rgba, RgbaImage};

use super::Scene;
use super::draw::point;
use crate::frame::TILE;
use crate::layer::radians;
use crate::resolve::{Stance, rotation};
use crate::{Area, Colour, DrawLayer, Frame, Look, Picture, Texels};

static WHITE: LazyLock<Picture> =
    LazyLock::new(|| Picture::new("white", RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));

/// Corner marks, which show a ghost however dark its picture is.
static BRACKETS: LazyLock<Picture> = LazyLock::new(|| {
    let colour = |x: u32, y: u32| {
        let (across, down) = (x.min(31 - x), y.min(31 - y));
        Rgba([111, 211, 242, if across.min(down) == 0 && across.max(down) < 5 { 255 } else { 0 }])
    };
    Picture::new("brackets", RgbaImage::from_fn(32, 32, colour))
});

const SIDES: [(Face, DVec2); 4] = [
    (Face::North, DVec2::Y),
    (Face::East, DVec2::X),
    (Face::South, DVec2::NEG_Y),
    (Face::West, DVec2::NEG_X),
];

/// A rectangle of one colour, which light does not dim.
pub(super) fn patch(transform: DAffine2, tint: Colour) -> DrawLayer {
    DrawLayer { tint, is_lit: false, ..DrawLayer::new(WHITE.clone(), transform) }
}

/// Turns the layers of an entity into those of its ghost.
pub(super) fn haunt(look: &Look, stance: Stance, tint: Colour, frame: &mut Frame) {
    for layer in &mut frame.layers {
        (layer.tint, layer.is_lit) = (layer.tint * tint, false);
    }
    let quarters = ((stance.angle - stance.grid_angle) / std::f64::consts::FRAC_PI_2).round();
    let (width, height) = look.footprint.size();
    let size = DVec2::new(width.into(), height.into());
    let size = if quarters % 2.0 == 0.0 { size } else { DVec2::new(size.y, size.x) };
    let placed = DAffine2::from_translation(stance.position) * rotation(stance.grid_angle);
    let unlit = |placed| DrawLayer { is_lit: false, ..DrawLayer::new(BRACKETS.clone(), placed) };
    if !look.footprint.is_large() {
        return frame.layers.push(unlit(placed));
    }
    frame.layers.extend([(0, 0), (16, 0), (0, 16), (16, 16)].map(|(x, y)| {
        let outwards = DVec2::new(f64::from(x) - 8.0, 8.0 - f64::from(y)).signum();
        let corner = Area::around(outwards * (size / 2.0 - 0.25), DVec2::splat(0.25));
        DrawLayer {
            texels: Texels { x, y, width: 16, height: 16 },
            ..unlit(placed * corner.transform())
        }
    }));
}

impl Scene {
    fn on_tile(&self, tile: Tile, area: Area, colour: Colour) -> DrawLayer {
        let middle = DAffine2::from_translation(point(tile.centre()));
        patch(self.grid_transform(tile.grid) * middle * area.transform(), colour)
    }

    /// A wash of colour over a tile, with a solid line along some of its sides.
    pub fn shade(
        &self,
        tile: Tile,
        colour: Colour,
        borders: Faces,
    ) -> impl Iterator<Item = DrawLayer> {
        let (Colour([r, g, b, _]), half) = (colour, 0.5 / TILE);
        let lines =
            SIDES.into_iter().filter(move |side| borders.has(side.0)).map(move |(_, out)| {
                let line =
                    Area::around(out * (0.5 - half), out.abs() * half + out.perp().abs() * 0.5);
                self.on_tile(tile, line, Colour([r, g, b, 1.0]))
            });
        let wash = self.on_tile(tile, Area::around(DVec2::ZERO, DVec2::splat(0.5)), colour);
        std::iter::once(wash).chain(lines)
    }

    /// Lines from the middle of a tile to some of its sides. The dot in the middle is larger if one goes to another deck.
    pub fn spokes(
        &self,
        tile: Tile,
        colour: Colour,
        links: Faces,
    ) -> impl Iterator<Item = DrawLayer> {
        let texels = if links.has(Face::Up) || links.has(Face::Down) { 5.0 } else { 2.0 };
        let lines = SIDES.into_iter().filter(move |side| links.has(side.0));
        let lines = lines
            .map(|(_, out)| Area::around(out / 4.0, out.abs() / 4.0 + out.perp().abs() / TILE));
        let dot = Area::around(DVec2::ZERO, DVec2::splat(texels / TILE));
        lines.chain([dot]).map(move |area| self.on_tile(tile, area, colour))
    }

    /// The ghost that a prototype would have on a tile, for a cursor.
    pub fn preview(
        &self,
        prototype: Name,
        tile: Tile,
        facing: Direction,
        tint: Colour,
    ) -> Vec<DrawLayer> {
        let (figure, mut frame) = (self.art.icon(Image::Entity(prototype)), Frame::default());
        let grid = self.grid_transform(tile.grid);
        let grid_angle = grid.matrix2.x_axis.to_angle();
        let position = grid.transform_point2(point(tile.centre()) + figure.look.middle(facing));
        let stance = Stance { position, angle: grid_angle + radians(facing.into()), grid_angle };
        figure.sprite.resolve(stance, 0.0, &mut frame);
        haunt(&figure.look, stance, tint, &mut frame);
        frame.layers
    }
}
