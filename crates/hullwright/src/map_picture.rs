//! The picture of a map.

use std::sync::Arc;

use crate::appearance::SubFloorVisuals;
use crate::map::{Layout, Map};
use crate::sprite::render::{RenderError, check_poster};
use crate::sprite::{Area, Art, Camera, Colour, DVec2, Decal, Frame, Ground, Scene, TileLook};
use crate::view::ViewChange;
use crate::world::{Rules, World};
use crate::{Angle, Decimal, Tile};

/// What to show of a map.
#[derive(Clone, Copy, Debug)]
pub struct MapView {
    /// The part to draw, in tiles of its largest grid. With none, all of that grid.
    pub area: Option<Area>,
    /// The light where no lamp shines: 1 is flat, and 0 is dark.
    pub ambient: f32,
    /// Whether cables and pipes show through the floor.
    pub shows_subfloor: bool,
    /// Whether spawn points and other marks for mappers show.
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
        let mut world = World::new(Arc::clone(rules));
        let layout = map.lay_out(&mut world);
        let main = map.grids().iter().max_by_key(|grid| grid.tiles.len());
        let mut scene = Scene::new(art.clone(), world.rate());
        let mut batch = world.take_view();
        batch.changes.retain_mut(|change| self.adjust(change, rules));
        scene.apply(&batch);
        scene.set_ground(ground(map, &layout));
        main.into_iter().for_each(|grid| scene.look_from(layout.grids[&grid.uid]));

        let tiles = main.into_iter().flat_map(|grid| &grid.tiles);
        let corners = tiles.map(|tile| DVec2::new(tile.x.into(), tile.y.into()));
        let whole = corners.map(|min| Area { min, max: min + 1.0 }).reduce(Area::union);
        let area = self
            .area
            .or(whole.map(|it| it.grown(1.0)))
            .unwrap_or(Area::around(DVec2::ZERO, DVec2::ONE));
        check_poster(area, 1)?;
        let mut frame = scene.frame(&Camera { ambient: self.ambient, ..Camera::new(area) }, 0.0);
        frame.problems.splice(0..0, layout.problems);
        Ok((frame, area))
    }

    /// False if the change is to be left out.
    fn adjust(&self, change: &mut ViewChange, rules: &Rules) -> bool {
        let ViewChange::Spawned(_, view) = change else { return true };
        if self.shows_subfloor && view.appearance.is(SubFloorVisuals::Covered) {
            view.appearance.set(SubFloorVisuals::Covered, false);
        }
        self.shows_markers
            || rules.entity(view.prototype).is_none_or(|def| !def.has_component("Marker"))
    }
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
