//! The picture of a map.

use std::sync::Arc;

use crate::appearance::{Appearance, SubFloorVisuals};
use crate::map::{Grid, Layout, Map, Uid};
use crate::pictures::appearance_at_spawn;
use crate::sprite::render::{RenderError, check_poster};
use crate::sprite::{Area, Art, Camera, Colour, DVec2, Decal, Frame, Ground, Scene, TileLook};
use crate::ss14::spawned_by;
use crate::view::{EntityView, Place, ViewChange};
use crate::world::{Rules, World};
use crate::{Angle, Decimal, Name, Tile};
use hullwright_core::{NameMap, name};

/// What to show of a map.
#[derive(Clone, Copy, Debug)]
pub struct MapView {
    /// The part to draw, in tiles of its largest grid. With none, all of that grid.
    pub area: Option<Area>,
    /// The light where no lamp shines: 1 is flat, and 0 is dark.
    pub ambient: f32,
    /// Whether cables and pipes show through the floor.
    pub shows_subfloor: bool,
    /// Whether spawn points and other marks for mappers show. Otherwise a spawner shows as one of the things that it spawns.
    pub shows_markers: bool,
}

impl Default for MapView {
    fn default() -> Self {
        Self { area: None, ambient: 1.0, shows_subfloor: false, shows_markers: false }
    }
}

impl MapView {
    /// The layers of a map as it is loaded, with its largest grid upright, and the area that they are for.
    ///
    /// # Errors
    /// If that area is too large to draw.
    pub fn frame(
        &self,
        map: &Map,
        rules: &Arc<Rules>,
        art: &Art,
    ) -> Result<(Frame, Area), RenderError> {
        let mut scene = self.scene(map, rules, art);
        let main = map.largest_grid();
        let area =
            self.area.or(main.and_then(area_of)).unwrap_or(Area::around(DVec2::ZERO, DVec2::ONE));
        Ok((scene.frame(main.map(|grid| grid.uid), area)?, area))
    }

    /// Lays a map out once, for many pictures. Its `area` plays no part.
    pub fn scene(&self, map: &Map, rules: &Arc<Rules>, art: &Art) -> MapScene {
        let mut world = World::new(Arc::clone(rules));
        let layout = map.lay_out(&mut world);
        let mut scene = Scene::new(art.clone(), world.rate());
        let mut batch = world.take_view();
        let mut spawners =
            Spawners { rules, choices: NameMap::default(), looks: NameMap::default() };
        batch.changes.retain_mut(|change| self.adjust(change, &mut spawners));
        scene.apply(&batch);
        scene.set_ground(ground(map, &layout));
        MapScene { scene, layout, ambient: self.ambient }
    }

    /// False if the change is to be left out.
    fn adjust(&self, change: &mut ViewChange, spawners: &mut Spawners<'_>) -> bool {
        let ViewChange::Spawned(_, view) = change else { return true };
        if self.shows_subfloor && view.appearance.is(SubFloorVisuals::Covered) {
            view.appearance.set(SubFloorVisuals::Covered, false);
        }
        self.shows_markers || spawners.resolve(view)
    }
}

/// Stands in for the start of a round, at which spawners turn into plants, posters and pets.
struct Spawners<'r> {
    rules: &'r Arc<Rules>,
    choices: NameMap<Vec<Name>>,
    looks: NameMap<Appearance>,
}

impl Spawners<'_> {
    /// The most spawners that lead to one another.
    const DEPTH: usize = 4;

    /// Turns a marker into what it spawns, chosen by its place. False if it stays a marker.
    fn resolve(&mut self, view: &mut EntityView) -> bool {
        let rules = self.rules;
        let Place::Floor(at) = view.pose.place else { return true };
        let luck =
            (at.x.0 / 7).unsigned_abs().wrapping_mul(31).wrapping_add((at.y.0 / 11).unsigned_abs())
                as usize;
        for _ in 0..Self::DEPTH {
            let id = view.prototype;
            if rules.entity(id).is_none_or(|def| !def.has_component(name!("Marker"))) {
                return true;
            }
            let all = self.choices.entry(id).or_insert_with(|| {
                rules.content().get("entity", id).map(spawned_by).unwrap_or_default()
            });
            let Some(&chosen) = all.get(luck % all.len().max(1)) else { break };
            let look = self
                .looks
                .entry(chosen)
                .or_insert_with(|| appearance_at_spawn(rules, chosen).unwrap_or_default());
            (view.prototype, view.appearance) = (chosen, look.clone());
        }
        false
    }
}

/// A map as it is loaded.
#[derive(Clone, Debug)]
pub struct MapScene {
    scene: Scene,
    layout: Layout,
    ambient: f32,
}

impl MapScene {
    /// The layers in an area of a grid, with that grid upright.
    ///
    /// # Errors
    /// If the area is too large to draw.
    pub fn frame(&mut self, grid: Option<Uid>, area: Area) -> Result<Frame, RenderError> {
        check_poster(area, 1)?;
        grid.and_then(|it| self.layout.grids.get(&it))
            .into_iter()
            .for_each(|&it| self.scene.look_from(it));
        let mut frame =
            self.scene.frame(&Camera { ambient: self.ambient, ..Camera::new(area) }, 0.0);
        frame.problems.splice(0..0, self.layout.problems.iter().cloned());
        Ok(frame)
    }
}

/// The tiles of a grid, and one more all round.
pub fn area_of(grid: &Grid) -> Option<Area> {
    let corners = grid.tiles.iter().map(|tile| DVec2::new(tile.x.into(), tile.y.into()));
    Some(corners.map(|min| Area { min, max: min + 1.0 }).reduce(Area::union)?.grown(1.0))
}

/// The variants and decals of a map that has been laid out, for a [`Scene`] of that world.
pub fn ground(map: &Map, layout: &Layout) -> Ground {
    let mut ground = Ground::default();
    for (own, &grid) in map.grids().iter().filter_map(|it| Some((it, layout.grids.get(&it.uid)?))) {
        ground.tiles.extend(own.tiles.iter().map(|tile| {
            let rotation =
                Angle::from_degrees(Decimal::whole(90 * i64::from(tile.orientation % 4)));
            let look = TileLook {
                variant: tile.variant.into(),
                rotation,
                is_mirrored: tile.orientation > 3,
            };
            (Tile { grid, ..Tile::new(tile.x, tile.y) }, look)
        }));
        ground.decals.extend(own.decals.iter().map(|decal| Decal {
            id: decal.id,
            grid,
            corner: decal.corner.map(Decimal::to_f64).into(),
            rotation: decal.rotation,
            colour: decal.colour.and_then(|it| Colour::parse(&it)).unwrap_or(Colour::WHITE),
        }));
    }
    ground
}
