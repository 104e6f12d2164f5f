//! Lamps, their shadows, and field of view. Walls are whole tiles for all three.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{DAffine2, DVec2, IVec2, Vec3};
use hullwright_core::view::{EntityView, HANDS};
use hullwright_core::{EntityId, GridId};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;

use super::{Camera, Scene};
use crate::resolve::{Stance, rotation};
use crate::{Area, DrawLayer, Frame, Lamp, Light, LightMap, Picture};

const LIGHT_SAMPLES_PER_TILE: f64 = 8.0;
const SIGHT_SAMPLES_PER_TILE: f64 = 32.0;
/// Along one side. A wider view gets coarser samples.
const MOST_SAMPLES: f64 = 1024.0;

/// The tiles of one grid that stop light.
struct Walls {
    to_grid: DAffine2,
    tiles: HashSet<IVec2>,
}

impl Walls {
    /// Whether a point is hidden from another. A wall shares the fate of the floor at its faces.
    fn hide(&self, from: DVec2, to: DVec2) -> bool {
        let (from, to) = (self.to_grid.transform_point2(from), self.to_grid.transform_point2(to));
        let (tile, own) = (to.floor().as_ivec2(), from.floor().as_ivec2());
        if tile == own || !self.tiles.contains(&tile) {
            return self.is_blocked(from, to);
        }
        let back = (own - tile).signum();
        let is_open = |step: &IVec2| {
            *step != IVec2::ZERO && (tile + *step == own || !self.tiles.contains(&(tile + *step)))
        };
        let just_outside = |step: IVec2| {
            DVec2::select(step.cmpeq(IVec2::ZERO), to, to.floor() + 0.5 + step.as_dvec2() * 0.55)
        };
        let faces = [back.with_y(0), back.with_x(0)];
        // A wall in the corner of a room shows no face, but belongs to the room all the same.
        let corner = Some(back).filter(|_| !faces.iter().any(is_open));
        faces
            .into_iter()
            .chain(corner)
            .filter(is_open)
            .all(|step| self.is_blocked(from, just_outside(step)))
    }

    /// Whether a wall lies on the tiles between those of two points.
    fn is_blocked(&self, from: DVec2, to: DVec2) -> bool {
        let (mut tile, way) = (from.floor().as_ivec2(), to - from);
        // How far along the line each axis next crosses into another tile.
        let border = from.floor() + DVec2::select(way.cmpgt(DVec2::ZERO), DVec2::ONE, DVec2::ZERO);
        let mut crossing =
            DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::INFINITY, (border - from) / way);
        (1..(to.floor().as_ivec2() - tile).abs().element_sum()).any(|_| {
            let axis = usize::from(crossing.y < crossing.x);
            tile[axis] += if way[axis] > 0.0 { 1 } else { -1 };
            crossing[axis] += 1.0 / way[axis].abs();
            self.tiles.contains(&tile)
        })
    }
}

/// The middles of a grid of samples over an area, row by row from the north-west, and its width.
fn samples(area: Area, per_tile: f64) -> (impl IndexedParallelIterator<Item = DVec2>, usize) {
    let count = (area.size() * per_tile).ceil().clamp(DVec2::ONE, DVec2::splat(MOST_SAMPLES));
    let (step, width) = (area.size() / count, count.x as usize);
    let middle = move |n: usize| {
        DVec2::new(
            area.min.x + ((n % width) as f64 + 0.5) * step.x,
            area.max.y - ((n / width) as f64 + 0.5) * step.y,
        )
    };
    ((0..width * count.y as usize).into_par_iter().map(middle), width)
}

impl Scene {
    pub(super) fn illuminate(
        &self,
        camera: &Camera,
        standing: &[(EntityId, &EntityView, Stance)],
        frame: &mut Frame,
    ) {
        frame.light = Light::Even(camera.ambient.clamp(0.0, 1.0));
        let eye =
            camera.viewer.filter(|_| camera.field_of_view).and_then(|viewer| self.locate(viewer));
        if camera.ambient >= 1.0 && eye.is_none() {
            return;
        }
        let walls = self.walls(standing);
        let is_hidden = |from, to| walls.iter().any(|walls| walls.hide(from, to));
        let lamps = self.lamps(standing, camera.area);
        if camera.ambient < 1.0 && !lamps.is_empty() {
            let shine = |point: DVec2| {
                let beams = lamps.iter().filter_map(|(at, lamp)| {
                    let near = 1.0 - (at.distance_squared(point) / lamp.radius.powi(2)) as f32;
                    let is_reached = near > 0.0 && !(lamp.casts_shadows && is_hidden(*at, point));
                    is_reached.then(|| {
                        Vec3::from_slice(&lamp.colour.linear()) * lamp.energy * near.powi(3)
                    })
                });
                (beams.sum::<Vec3>() + camera.ambient).clamp(Vec3::ZERO, Vec3::ONE).into()
            };
            let (points, width) = samples(camera.area, LIGHT_SAMPLES_PER_TILE);
            frame.light = Light::Map(Arc::new(LightMap {
                area: camera.area,
                width,
                samples: points.map(shine).collect(),
            }));
        }
        if let Some(eye) = eye {
            let (points, width) = samples(camera.area, SIGHT_SAMPLES_PER_TILE);
            let hidden: Vec<bool> = points.map(|point| is_hidden(eye, point)).collect();
            let shade = |x: u32, y: u32| {
                Rgba([0, 0, 0, 255 * u8::from(hidden[y as usize * width + x as usize])])
            };
            let mask = Picture::new(
                "field of view",
                RgbaImage::from_fn(width as u32, (hidden.len() / width) as u32, shade),
            );
            frame
                .layers
                .push(DrawLayer { is_lit: false, ..DrawLayer::new(mask, camera.area.transform()) });
        }
    }

    fn walls(&self, standing: &[(EntityId, &EntityView, Stance)]) -> Vec<Walls> {
        let mut grids = HashMap::<GridId, Walls>::default();
        for &(id, view, _) in standing {
            let figure =
                self.figures.get(&id).filter(|it| it.sprite.occludes && view.ghost.is_none());
            if let Some((figure, tile)) = figure.zip(self.position(id).map(|at| at.tile())) {
                let new = || Walls {
                    to_grid: self.grid_transform(tile.grid).inverse(),
                    tiles: HashSet::default(),
                };
                let covered = figure.look.footprint.placed(tile, view.pose.rotation.direction());
                let covered = covered.tiles().map(|tile| IVec2::new(tile.x, tile.y));
                grids.entry(tile.grid).or_insert_with(new).tiles.extend(covered);
            }
        }
        grids.into_values().collect()
    }

    /// The lamps that shine into an area, those in hands included.
    fn lamps(
        &self,
        standing: &[(EntityId, &EntityView, Stance)],
        area: Area,
    ) -> Vec<(DVec2, Lamp)> {
        let mut lamps = Vec::new();
        for &(id, _, stance) in standing.iter().filter(|(_, view, _)| view.ghost.is_none()) {
            let held = self
                .contents
                .get(&id)
                .into_iter()
                .flatten()
                .filter(|&&inner| self.container_of(inner).is_some_and(|name| name == HANDS));
            let own =
                [&id].into_iter().chain(held).filter_map(|id| self.figures.get(id)?.sprite.lamp);
            let placed = own.map(|lamp| {
                (stance.position + rotation(stance.angle).transform_vector2(lamp.offset), lamp)
            });
            lamps.extend(placed.filter(|(at, lamp)| {
                lamp.is_on && Area::around(*at, DVec2::splat(lamp.radius)).overlaps(area)
            }));
        }
        lamps
    }
}
