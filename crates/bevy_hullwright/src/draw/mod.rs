//! Draws the resolved layers of what the camera sees. Layers that share a page of the atlas are one mesh.

mod atlas;
#[cfg(feature = "3d")]
mod flat;
mod material;
mod quads;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::{NoFrustumCulling, VisibilitySystems};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use hullwright::EntityId;
use hullwright::sprite::{self, Area, Frame};

use self::atlas::Atlas;
use self::material::Palette;
use crate::models::{self, Eye3d, WorldModel};
use crate::overlay::{CursorGhost, Marks, Overlays};
use crate::own_sprites::{self, Depths, OwnSprites, stood_for};
use crate::view::in_tiles;
use crate::{HullwrightSystems, TILE, View};

/// How a 2D camera shows the world. If no camera has one, the first shows it with the defaults.
///
/// The world is drawn from `z` = 0 to 1, so a game's other sprites go below or above it. A [`WorldSprite`](crate::WorldSprite) is
/// sorted into it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Camera2d)]
pub struct WorldCamera {
    /// The deck.
    pub deck: i16,
    /// The light where no lamp shines, from 0 to the default of 1.
    pub ambient: f32,
    /// The actor whose ghosts and popups are shown, beside the colony's ghosts. With none, everyone's are.
    pub viewer: Option<EntityId>,
    /// Whether what the viewer cannot see is blacked out.
    pub field_of_view: bool,
}

impl Default for WorldCamera {
    fn default() -> Self {
        Self { deck: 0, ambient: 1.0, viewer: None, field_of_view: false }
    }
}

/// The layers that are on the screen, in tiles.
#[derive(Resource, Debug, Default, Deref)]
pub struct DrawnFrame(Frame);

type Lens =
    (&'static Camera, &'static GlobalTransform, &'static Projection, Option<&'static WorldCamera>);

#[derive(SystemParam)]
pub(crate) struct Eye<'w, 's>(Query<'w, 's, Lens, With<Camera2d>>);

impl Eye<'_, '_> {
    pub(crate) fn camera(
        &self,
    ) -> Option<(&Camera, &GlobalTransform, &OrthographicProjection, WorldCamera)> {
        let active = self.0.iter().filter(|(camera, ..)| camera.is_active);
        match active.min_by_key(|&(camera, .., settings)| (settings.is_none(), camera.order))? {
            (camera, transform, Projection::Orthographic(projection), settings) => {
                Some((camera, transform, projection, settings.copied().unwrap_or_default()))
            }
            _ => None,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let draw = draw.run_if(resource_changed::<DrawnFrame>);
    #[cfg(feature = "3d")]
    let draw = {
        let can_draw = resource_exists::<Assets<StandardMaterial>>;
        (draw, flat::draw.run_if(resource_changed::<DrawnFrame>).run_if(can_draw))
    };
    let systems = (resolve, draw, own_sprites::sort, models::hide)
        .chain()
        .in_set(HullwrightSystems::Draw)
        .after(TransformSystems::Propagate)
        .after(CameraUpdateSystems)
        .before(AssetEventSystems)
        .before(VisibilitySystems::VisibilityPropagate);
    app.add_plugins(material::plugin)
        .init_resource::<DrawnFrame>()
        .init_resource::<Depths>()
        .init_resource::<Overlays>()
        .init_resource::<CursorGhost>()
        .add_systems(PostUpdate, systems);
}

fn resolve(
    (eye, eye_3d): (Eye, Eye3d),
    (view, marks, own): (Res<View>, Marks, OwnSprites),
    models: Query<(), With<WorldModel>>,
    mut drawn: ResMut<DrawnFrame>,
) {
    let from_above = || {
        let (_, transform, projection, settings) = eye.camera()?;
        let WorldCamera { deck, ambient, viewer, field_of_view } = settings;
        let Rect { min, max } = projection.area;
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)].map(|corner| {
            let point = in_tiles(transform.transform_point(corner.extend(0.0)).truncate());
            // On whole tiles, so that the samples of light stay put while the camera glides.
            Area { min: point.floor(), max: point.ceil() }
        });
        let area = corners.into_iter().fold(corners[0], Area::union);
        Some(sprite::Camera { area, deck, ambient, viewer, field_of_view })
    };
    let camera = eye_3d.camera().map_or_else(from_above, |(.., it)| {
        let area = eye_3d.area().filter(|_| cfg!(feature = "3d"))?;
        Some(sprite::Camera { deck: it.deck, viewer: it.viewer, ..sprite::Camera::new(area) })
    });
    let frame = camera.map(|camera| {
        let has_own = !own.is_empty();
        let stand_in = |id| has_own.then(|| own.stand_in(&view, id))?;
        let mut frame = view.scene().frame_with(&camera, view.time(), &stand_in);
        if !models.is_empty() {
            let has_model = |id| view.entity(id).is_some_and(|own| models.contains(own));
            frame.layers.retain(|layer| !layer.entity.is_some_and(has_model));
        }
        marks.add_to(&mut frame.layers, view.scene(), &camera);
        frame
    });
    let frame = frame.unwrap_or_default();
    if frame != drawn.0 {
        frame
            .problems
            .iter()
            .filter(|problem| !drawn.problems.contains(problem))
            .for_each(|problem| warn!("{problem}"));
        drawn.0 = frame;
    }
}

fn draw(
    mut commands: Commands,
    (frame, eye_3d): (Res<DrawnFrame>, Eye3d),
    (mut meshes, mut depths): (ResMut<Assets<Mesh>>, ResMut<Depths>),
    mut palette: Palette,
    mut atlas: Local<Atlas>,
    mut runs: Local<Vec<(Entity, Handle<Mesh>)>>,
) {
    let layers = if eye_3d.camera().is_none() { &frame.layers[..] } else { &[] };
    let cells = atlas.place(layers, &mut palette);
    palette.shine(&frame.light, atlas.materials());
    let placed: Vec<_> = layers.iter().zip(cells).collect();
    let batches: Vec<_> = placed
        .chunk_by(|a, b| {
            a.1.material == b.1.material && stood_for(a.0).or(stood_for(b.0)).is_none()
        })
        .collect();
    let step = 1.0 / batches.len() as f32;
    let mut batches: Vec<_> =
        batches.into_iter().enumerate().map(|(n, it)| (it, n as f32 * step)).collect();
    depths.0 = batches.iter().filter_map(|&(batch, z)| Some((stood_for(batch[0].0)?, z))).collect();
    batches.retain(|(batch, _)| stood_for(batch[0].0).is_none());
    let kept = batches.len().min(runs.len());
    runs.drain(kept..).for_each(|(entity, _)| commands.entity(entity).try_despawn());
    for (index, (batch, z)) in batches.into_iter().enumerate() {
        if index == runs.len() {
            let mesh = meshes.reserve_handle();
            runs.push((commands.spawn((Mesh2d(mesh.clone()), NoFrustumCulling)).id(), mesh));
        }
        let (entity, mesh) = &runs[index];
        _ = meshes.insert(mesh, quads::mesh(batch));
        let transform = Transform::from_xyz(0.0, 0.0, z).with_scale(Vec3::new(TILE, TILE, 1.0));
        commands.entity(*entity).try_insert((
            MeshMaterial2d(batch[0].1.material.clone()),
            transform,
            GlobalTransform::from(transform),
        ));
    }
}
