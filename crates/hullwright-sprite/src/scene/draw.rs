//! Resolves a scene to the layers of one frame.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{DAffine2, DVec2};
use hullwright_core::view::{EntityView, HANDS, Place, Progress};
use hullwright_core::{Angle, EntityId, GridId, Length, Name, Position, Region, Tile};
use image::{Rgba, RgbaImage};

use super::Scene;
use super::marks::{haunt, patch};
use crate::frame::TILE;
use crate::layer::radians;
use crate::resolve::{Stance, rotation};
use crate::{Area, Colour, Depth, DrawLayer, Frame, Picture, Texels};

/// How far outside the view an entity may stand and still show or shine in it.
pub(super) const OVERHANG: f64 = 16.0;

const GHOST_TINT: u32 = 0x8F_E3_FF_60;

/// A floor that has no picture.
static PLAIN_FLOOR: LazyLock<Picture> = LazyLock::new(|| {
    let colour = |x, y| Rgba(if x == 0 || y == 0 { [44, 48, 60, 255] } else { [54, 59, 72, 255] });
    Picture::new("plain floor", RgbaImage::from_fn(32, 32, colour))
});

/// An actor who has no picture.
static PAWN: LazyLock<Picture> = LazyLock::new(|| {
    let colour = |x: u32, y: u32| match (f64::from(x) - 15.5).hypot(f64::from(y) - 15.5) {
        ..7.0 => Rgba([238, 243, 248, 255]),
        ..8.5 => Rgba([20, 22, 31, 255]),
        _ => Rgba([0; 4]),
    };
    Picture::new("pawn", RgbaImage::from_fn(32, 32, colour))
});

/// What to show of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The part of the host's space, in which grids lie.
    pub area: Area,
    /// The deck.
    pub deck: i16,
    /// The light where no lamp shines: 1 is full light, and 0 is dark.
    pub ambient: f32,
    /// The actor whose ghosts are shown, beside the colony's. With none, everyone's are.
    pub viewer: Option<EntityId>,
    /// Whether what the viewer cannot see is blacked out.
    pub field_of_view: bool,
}

impl Camera {
    /// A view of deck 0 in full light, with nothing hidden.
    pub fn new(area: Area) -> Self {
        Self { area, deck: 0, ambient: 1.0, viewer: None, field_of_view: false }
    }
}

#[derive(Clone, Copy)]
struct Moment<'h> {
    time: f64,
    own_layer: &'h dyn Fn(EntityId) -> Option<DrawLayer>,
}

pub(super) fn point(position: Position) -> DVec2 {
    DVec2::new(position.x.0.into(), position.y.0.into()) / f64::from(Length::TILE.0)
}

impl Scene {
    /// Takes the tiles of a grid to the host's space.
    pub fn grid_transform(&self, grid: GridId) -> DAffine2 {
        let pose = self.mirror.grids.get(&grid).copied().unwrap_or_default();
        DAffine2::from_translation(point(Position { x: pose.x, y: pose.y, ..Position::default() }))
            * rotation(radians(pose.rotation))
    }

    /// Moves and turns all grids together, so that the tiles of one are the host's space.
    pub fn look_from(&mut self, grid: GridId) {
        let Some(&main) = self.mirror.grids.get(&grid) else { return };
        let back = self.grid_transform(grid).inverse();
        for pose in self.mirror.grids.values_mut() {
            let at = back.transform_point2(point(Position {
                x: pose.x,
                y: pose.y,
                ..Position::default()
            }));
            [pose.x, pose.y] =
                (at * f64::from(Length::TILE.0)).round().as_ivec2().to_array().map(Length);
            pose.rotation = Angle::from_degrees(pose.rotation.degrees() - main.rotation.degrees());
        }
    }

    /// Where an entity is, or the outermost thing that holds it.
    pub fn position(&self, entity: EntityId) -> Option<Position> {
        Some(self.outermost(entity)?.1)
    }

    fn outermost(&self, mut entity: EntityId) -> Option<(EntityId, Position)> {
        // A damaged stream could put two entities inside each other.
        for _ in 0..self.mirror.entities.len() {
            match self.mirror.entities.get(&entity)?.pose.place {
                Place::Floor(position) => return Some((entity, position)),
                Place::Inside(holder, _) => entity = holder,
            }
        }
        None
    }

    pub(super) fn container_of(&self, entity: EntityId) -> Option<Name> {
        match self.mirror.entities.get(&entity)?.pose.place {
            Place::Inside(_, container) => Some(container),
            Place::Floor(_) => None,
        }
    }

    /// Where an entity is shown in the host's space. For a large one, that is the middle of its footprint.
    pub fn locate(&self, entity: EntityId) -> Option<DVec2> {
        let (outer, at) = self.outermost(entity)?;
        let look = &self.figures.get(&outer)?.look;
        let mut shown = point(at) - self.strides.lag_of(outer);
        if look.footprint.is_large() {
            shown += look.middle(self.mirror.entities.get(&outer)?.pose.rotation.direction());
        }
        Some(self.grid_transform(at.grid).transform_point2(shown))
    }

    /// For each grid, the corners of the rectangle of its tiles that covers an area.
    fn tiles_under(&self, area: Area, deck: i16) -> impl Iterator<Item = (Tile, Tile)> {
        self.mirror.grids.keys().map(move |&grid| {
            let own = area.transformed(self.grid_transform(grid).inverse());
            let limit = DVec2::splat(Tile::LIMIT.into());
            let tile = |corner: DVec2| corner.floor().clamp(-limit, limit).as_ivec2();
            let [from, to] =
                [own.min, own.max].map(tile).map(|at| Tile { grid, deck, x: at.x, y: at.y });
            (from, to)
        })
    }

    /// The tiles with a floor that a camera shows, and their floors.
    pub fn floors_in(&self, camera: &Camera) -> impl Iterator<Item = (Tile, Name)> {
        self.tiles_under(camera.area, camera.deck).flat_map(move |(from, to)| {
            let column = move |x| self.mirror.tiles.range(Tile { x, ..from }..=Tile { x, ..to });
            (from.x..=to.x).flat_map(column).map(|(&tile, &floor)| (tile, floor))
        })
    }

    /// What lies on the floor in or near an area, oldest first, with where it stands.
    pub(super) fn standing(&self, area: Area, deck: i16) -> Vec<(EntityId, &EntityView, Stance)> {
        let mut ids = Vec::new();
        for (from, to) in self.tiles_under(area, deck) {
            let (from, to) = (from.region(), to.region());
            let regions =
                (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Region { x, y, ..from }));
            ids.extend(regions.filter_map(|region| self.regions.get(&region)).flatten().copied());
        }
        ids.sort_unstable();
        let stand = |id| {
            let (view, at) = (self.mirror.entities.get(&id)?, self.position(id)?);
            let grid_angle = radians(self.mirror.grids.get(&at.grid)?.rotation);
            let stance = Stance {
                position: self.locate(id)?,
                angle: grid_angle + radians(view.pose.rotation),
                grid_angle,
            };
            area.overlaps(Area::around(stance.position, DVec2::ZERO)).then_some((id, view, stance))
        };
        ids.into_iter().filter_map(stand).collect()
    }

    /// All that a camera shows at `time`, which may be later than the last batch.
    pub fn frame(&self, camera: &Camera, time: f64) -> Frame {
        self.frame_with(camera, time, &|_| None)
    }

    /// As [`Scene::frame`], with a layer of the host's own on top of some entities, which is sorted with them.
    pub fn frame_with(
        &self,
        camera: &Camera,
        time: f64,
        own_layer: &dyn Fn(EntityId) -> Option<DrawLayer>,
    ) -> Frame {
        let moment = Moment { time, own_layer };
        let mut frame = Frame::default();
        self.draw_floors(camera, &mut frame);
        self.draw_floor_edges(camera, &mut frame);
        self.draw_decals(camera, &mut frame);
        let mut standing = self.standing(camera.area.grown(OVERHANG), camera.deck);
        // A mapper has put each thing where it should be.
        if self.ground.tiles.is_empty() {
            self.fan_out(&mut standing);
        }
        let mut drawn = Vec::new();
        for &(id, view, stance) in &standing {
            let mut own = Frame::default();
            // A ghost that is its own owner belongs to the colony.
            let owner = view.ghost.map(|ghost| ghost.owner).filter(|&owner| owner != id);
            if owner.zip(camera.viewer).is_none_or(|(owner, viewer)| owner == viewer)
                && let Some(depth) = self.draw_entity(id, stance, moment, &mut own)
                && let Some(area) = own.area().filter(|area| area.overlaps(camera.area))
            {
                own.problems.iter().for_each(|problem| frame.report(problem));
                drawn.push((depth, area.min.y, own.layers));
            }
        }
        // Of equal depths, what is lower on the screen is in front. The sort keeps the older first.
        drawn.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        frame.layers.extend(drawn.into_iter().flat_map(|(_, _, layers)| layers));
        for (_, view, stance) in &standing {
            for (row, bar) in (0..).zip(&view.progress) {
                self.draw_bar(
                    bar,
                    stance.position + DVec2::new(0.0, 0.5625 + 0.1875 * f64::from(row)),
                    time,
                    &mut frame,
                );
            }
        }
        self.illuminate(camera, &standing, &mut frame);
        frame
    }

    /// Spreads items that lie on exactly one spot, as refunds do, so that each can be seen.
    fn fan_out(&self, standing: &mut [(EntityId, &EntityView, Stance)]) {
        const SPREAD: [[f64; 2]; 5] =
            [[-8.0, 7.0], [8.0, 6.0], [-7.0, -8.0], [8.0, -7.0], [0.0, 0.0]];
        let mut heaps = BTreeMap::<_, Vec<&mut Stance>>::new();
        for (id, view, stance) in standing {
            if !view.pose.anchored
                && self.figures.get(id).is_some_and(|f| f.sprite.depth == Depth::ITEMS)
            {
                heaps.entry(stance.position.to_array().map(f64::to_bits)).or_default().push(stance);
            }
        }
        for heap in heaps.into_values().filter(|heap| heap.len() > 1) {
            for (stance, &offset) in heap.into_iter().zip(SPREAD.iter().cycle()) {
                stance.position += DVec2::from(offset) / TILE;
            }
        }
    }

    fn draw_floors(&self, camera: &Camera, frame: &mut Frame) {
        let mut grid = None;
        for (tile, floor) in self.floors_in(camera) {
            grid.take_if(|(id, _)| *id != tile.grid);
            let (_, transform) =
                *grid.get_or_insert_with(|| (tile.grid, self.grid_transform(tile.grid)));
            let picture = self.floor_picture(floor, frame);
            // Any fixed scramble of the position will do for choosing a variant.
            let scramble = (tile.x.wrapping_mul(0x2C1B_3C6D) ^ tile.y.wrapping_mul(0x297A_2D39))
                .cast_unsigned()
                >> 13;
            let look = self.ground.tiles.get(&tile);
            let side = picture.image().height().min(picture.image().width());
            let texels = Texels {
                x: look.map_or(scramble, |it| it.variant) % (picture.image().width() / side) * side,
                y: 0,
                width: side,
                height: side,
            };
            let placed = transform * DAffine2::from_translation(point(tile.centre()));
            let placed = look.map_or(placed, |it| placed * it.transform());
            frame.layers.push(DrawLayer { texels, ..DrawLayer::new(picture, placed) });
        }
    }

    fn floor_picture(&self, floor: Name, frame: &mut Frame) -> Picture {
        self.art.floor(floor).unwrap_or_else(|| Ok(PLAIN_FLOOR.clone())).unwrap_or_else(|problem| {
            frame.report(&problem);
            self.art.textures().error_picture()
        })
    }

    /// Draws an entity with what it holds or has lifted, and who sits on it, and gives its depth.
    fn draw_entity(
        &self,
        id: EntityId,
        stance: Stance,
        moment: Moment<'_>,
        frame: &mut Frame,
    ) -> Option<Depth> {
        let (figure, view) = (self.figures.get(&id)?, self.mirror.entities.get(&id)?);
        let mut depth = self.draw_figure(id, stance, moment, frame)?;
        if view.ghost.is_some() {
            depth = Depth::GHOSTS;
            haunt(&figure.look, stance, Colour::from_hex(GHOST_TINT), frame);
            frame.layers.iter_mut().for_each(|layer| layer.entity = Some(id));
        } else if !figure.look.has_sprite && figure.look.is_actor && frame.layers.is_empty() {
            depth = Depth::DOORS;
            frame.layers.push(DrawLayer {
                entity: Some(id),
                ..DrawLayer::new(PAWN.clone(), DAffine2::from_translation(stance.position))
            });
        }
        let mut side = 1.0;
        for &inner in self.contents.get(&id).into_iter().flatten() {
            match self.container_of(inner).as_deref() {
                Some("strap") => {
                    depth =
                        depth.max(self.draw_figure(inner, stance, moment, frame).unwrap_or(depth));
                }
                Some(HANDS) => {
                    // At the hip: the first on the side that the actor faces, and the next on the other.
                    let forward = if stance.angle.sin() < -0.5 { -1.0 } else { 1.0 };
                    let position = stance.position + DVec2::new(10.0 * side * forward, -4.0) / TILE;
                    self.draw_figure(
                        inner,
                        Stance { position, ..Stance::default() },
                        moment,
                        frame,
                    );
                    side = -side;
                }
                Some("shoulder") => {
                    let position = stance.position + DVec2::new(0.0, 14.0) / TILE;
                    self.draw_figure(
                        inner,
                        Stance { position, ..Stance::default() },
                        moment,
                        frame,
                    );
                }
                _ => {}
            }
        }
        Some(depth)
    }

    fn draw_figure(
        &self,
        id: EntityId,
        stance: Stance,
        moment: Moment<'_>,
        frame: &mut Frame,
    ) -> Option<Depth> {
        let (figure, first) = (self.figures.get(&id)?, frame.layers.len());
        figure.look.problems.iter().for_each(|problem| frame.report(problem));
        figure.sprite.resolve(stance, moment.time, frame);
        frame.layers.extend((moment.own_layer)(id));
        frame.layers[first..].iter_mut().for_each(|layer| layer.entity = Some(id));
        Some(figure.sprite.depth)
    }

    fn draw_bar(&self, bar: &Progress, centre: DVec2, time: f64, frame: &mut Frame) {
        let (start, end) = (bar.start.0 as f64, bar.end.0 as f64);
        let done = ((time * f64::from(self.rate.0.get()) - start) / (end - start)).clamp(0.0, 1.0);
        let groove = Area::around(centre, DVec2::new(11.0, 1.0) / TILE);
        let filled = Area {
            max: DVec2::new(groove.min.x + (done * 22.0).round() / TILE, groove.max.y),
            ..groove
        };
        for (area, colour) in [
            (groove.grown(1.0 / TILE), 0x14_16_1F_FF),
            (groove, 0x39_42_5A_FF),
            (filled, 0x9B_E8_7F_FF),
        ] {
            frame.layers.push(patch(area.transform(), Colour::from_hex(colour)));
        }
    }
}
