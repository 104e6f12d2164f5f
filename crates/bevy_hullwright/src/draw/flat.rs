//! Lays the frame flat on the deck of a 3D camera, where the depth buffer sorts it with a game's models.

use std::f32::consts::FRAC_PI_2;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::atlas::Atlas;
use super::material::Palette;
use super::{DrawnFrame, quads};
use crate::models::Eye3d;

/// Above the deck, so that it does not flicker with a model of a floor.
const LIFT: f32 = 0.005;

type Run = (Entity, Handle<Mesh>, Handle<StandardMaterial>);

pub(super) fn draw(
    mut commands: Commands,
    (frame, eye): (Res<DrawnFrame>, Eye3d),
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut palette: Palette,
    mut atlas: Local<Atlas>,
    mut runs: Local<Vec<Run>>,
) {
    let layers = if eye.camera().is_some() { &frame.layers[..] } else { &[] };
    let placed: Vec<_> = layers.iter().zip(atlas.place(layers, &mut palette)).collect();
    let batches: Vec<_> = placed.chunk_by(|(_, a), (_, b)| a.material == b.material).collect();
    let kept = batches.len().min(runs.len());
    runs.drain(kept..).for_each(|(entity, ..)| commands.entity(entity).try_despawn());
    for (index, batch) in batches.iter().enumerate() {
        if index == runs.len() {
            let (mesh, material) = (meshes.reserve_handle(), materials.reserve_handle());
            let looks = (Mesh3d(mesh.clone()), MeshMaterial3d(material.clone()));
            runs.push((
                commands.spawn((looks, NoFrustumCulling, NotShadowCaster)).id(),
                mesh,
                material,
            ));
        }
        let Some((page, size)) = palette.page(&batch[0].1.material) else { continue };
        let (entity, mesh, material) = &runs[index];
        _ = meshes.insert(mesh, quads::standard_mesh(batch, size));
        let unlit = StandardMaterial {
            base_color_texture: Some(page),
            unlit: true,
            cull_mode: None,
            alpha_mode: AlphaMode::Blend,
            // Bevy adds this to the distance by which it sorts what is see-through.
            depth_bias: index as f32 * 256.0,
            ..default()
        };
        _ = materials.insert(material, unlit);
        let transform = Transform::from_xyz(0.0, eye.level().unwrap_or_default() + LIFT, 0.0)
            .with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
        commands.entity(*entity).try_insert((transform, GlobalTransform::from(transform)));
    }
}
