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
    /// Whether a wall lies between two points. The walls that they are in do not count, so a wall's
    /// face is lit and seen.
    fn hide(&self, from: DVec2, to: DVec2) -> bool {
        let (from, to) = (self.to_grid.transform_point2(from), self.to_grid.transform_point2(to));
        let (mut tile, last, way) = (from.floor().as_ivec2(), to.floor().as_ivec2(), to - from);
        // How far along the line each axis next crosses into another tile.
        let border = from.floor() + DVec2::select(way.cmpgt(DVec2::ZERO), DVec2::ONE, DVec2::ZERO);
        let mut crossing =
            DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::INFINITY, (border - from) / way);
        let is_wall_at_end = self.tiles.contains(&last);
        for _ in 1..(last - tile).abs().element_sum() {
            let axis = usize::from(crossing.y < crossing.x);
            tile[axis] += if way[axis] > 0.0 { 1 } else { -1 };
            crossing[axis] += 1.0 / way[axis].abs();
            // A wall that is seen at a slant is not hidden by the next one in its own run.
            let is_same_run = is_wall_at_end
                && (last - tile).abs().element_sum() == 1
                && self.has_open_face(last, from);
            if self.tiles.contains(&tile) && !is_same_run {
                return true;
            }
        }
        false
    }

    fn has_open_face(&self, wall: IVec2, from: DVec2) -> bool {
        let back = (from.floor().as_ivec2() - wall).signum();
        let towards = [IVec2::new(back.x, 0), IVec2::new(0, back.y), back];
        back.x != 0
            && back.y != 0
            && towards.iter().any(|step| !self.tiles.contains(&(wall + *step)))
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
            let occludes = view.ghost.is_none()
                && self.figures.get(&id).is_some_and(|figure| figure.sprite.occludes);
            if let Some(tile) = self.position(id).filter(|_| occludes).map(|at| at.tile()) {
                let new = || Walls {
                    to_grid: self.grid_transform(tile.grid).inverse(),
                    tiles: HashSet::default(),
                };
                grids.entry(tile.grid).or_insert_with(new).tiles.insert(IVec2::new(tile.x, tile.y));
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
