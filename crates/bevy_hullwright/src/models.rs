//! The world in 3D: a game's own models on mirrored entities, and the camera that looks at them.
//!
//! A tile is one unit. East is +X, north is -Z, and up is +Y.

use bevy::camera::primitives::Aabb;
use bevy::ecs::system::SystemParam;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;
use hullwright::EntityId;
use hullwright::sprite::{Area, DVec2};
use hullwright::view::Place;

use crate::view::in_tiles;
use crate::{Mirrored, TILE, View};

/// How many tiles from a 3D camera the world's own layers are drawn.
const SIGHT: f64 = 64.0;

/// Makes the meshes of a [`Mirrored`] entity and its descendants take the place of its layers. Its `Transform` is kept in 3D, with
/// +Z as its front, and [`WorldCursor`](crate::WorldCursor) picks it by the meshes' boxes.
///
/// The plugin sets its `Visibility`, which hides it above the camera's deck and inside a container.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform, Visibility)]
pub struct WorldModel;

/// How a 3D camera shows the world. With the feature `3d`, floors, sprites, ghosts and overlays lie flat on its deck.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[require(Camera3d)]
pub struct WorldCamera3d {
    /// The deck.
    pub deck: i16,
    /// The actor whose ghosts are shown, beside the colony's. With none, everyone's are.
    pub viewer: Option<EntityId>,
}

/// The units from one deck to the next in 3D: 1, unless the game sets another at startup.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct DeckHeight(pub f32);

impl Default for DeckHeight {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Where a point of 3D space is in the plane of a 2D camera.
pub(crate) fn flatten(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z) * TILE
}

#[derive(SystemParam)]
pub(crate) struct Eye3d<'w, 's> {
    cameras: Query<'w, 's, (&'static Camera, &'static GlobalTransform, &'static WorldCamera3d)>,
    height: Res<'w, DeckHeight>,
}

impl Eye3d<'_, '_> {
    pub(crate) fn camera(&self) -> Option<(&Camera, &GlobalTransform, &WorldCamera3d)> {
        self.cameras.iter().filter(|(camera, ..)| camera.is_active).min_by_key(|it| it.0.order)
    }

    /// The height of the deck that it shows.
    pub(crate) fn level(&self) -> Option<f32> {
        Some(f32::from(self.camera()?.2.deck) * self.height.0)
    }

    /// How far along a ray that deck is.
    pub(crate) fn distance_to_deck(&self, ray: Ray3d) -> Option<f32> {
        ray.intersect_plane(Vec3::Y * self.level()?, InfinitePlane3d::new(Vec3::Y))
    }

    /// The whole tiles of that deck that may be in sight.
    pub(crate) fn area(&self) -> Option<Area> {
        let (camera, placed, _) = self.camera()?;
        let limit = Area::around(in_tiles(flatten(placed.translation())), DVec2::splat(SIGHT));
        let Rect { min, max } = camera.logical_viewport_rect()?;
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)].map(|pixel| {
            let ray = camera.viewport_to_world(placed, pixel).ok()?;
            let point = in_tiles(flatten(ray.get_point(self.distance_to_deck(ray)?)));
            Some(Area::around(point.clamp(limit.min, limit.max), DVec2::ZERO))
        });
        // A corner above the horizon sees any distance.
        let area = corners.into_iter().map(|corner| corner.unwrap_or(limit)).reduce(Area::union)?;
        Some(Area { min: area.min.floor(), max: area.max.ceil() })
    }
}

#[derive(SystemParam)]
pub(crate) struct Models<'w, 's> {
    roots: Query<'w, 's, (Entity, &'static Mirrored, &'static Visibility), With<WorldModel>>,
    children: Query<'w, 's, &'static Children>,
    boxes: Query<'w, 's, (&'static Aabb, &'static GlobalTransform)>,
}

impl Models<'_, '_> {
    /// The first model that a ray meets, and how far along that is.
    pub(crate) fn hit(&self, ray: Ray3d) -> Option<(EntityId, f32)> {
        let distance = |(bounds, placed): (&Aabb, &GlobalTransform)| {
            let inwards = placed.affine().inverse();
            let (direction, stretch) =
                Dir3::new_and_length(inwards.transform_vector3(*ray.direction)).ok()?;
            let cast = RayCast3d::new(inwards.transform_point3(ray.origin), direction, f32::MAX);
            Some(
                cast.aabb_intersection_at(&Aabb3d::new(bounds.center, bounds.half_extents))?
                    / stretch,
            )
        };
        let shown = self.roots.iter().filter(|(.., visibility)| **visibility != Visibility::Hidden);
        let hits = shown.flat_map(|(root, mirrored, _)| {
            let parts = std::iter::once(root).chain(self.children.iter_descendants(root));
            parts.filter_map(move |part| Some((mirrored.id, distance(self.boxes.get(part).ok()?)?)))
        });
        hits.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

pub(crate) fn hide(
    view: Res<View>,
    eye: Eye3d,
    mut models: Query<(&Mirrored, &mut Visibility), With<WorldModel>>,
) {
    let top = eye.camera().map_or(i16::MAX, |(.., settings)| settings.deck);
    for (mirrored, mut visibility) in &mut models {
        let place = view.scene().mirror().entities.get(&mirrored.id).map(|seen| seen.pose.place);
        let is_shown = matches!(place, Some(Place::Floor(at)) if at.deck <= top);
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
