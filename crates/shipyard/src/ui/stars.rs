//! Stars that drift past behind the world.

use bevy::prelude::*;
use bevy_hullwright::WorldCamera;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Component)]
struct Star {
    /// As a share of the window.
    place: Vec2,
    nearness: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb_u8(9, 11, 20)))
        .add_systems(Startup, scatter)
        .add_systems(Update, drift.after(super::lens::aim_camera));
}

fn scatter(mut commands: Commands) {
    let mut random = Pcg32::new(1, 1);
    for _ in 0..160 {
        let [x, y, nearness] = [0; 3].map(|_| random.next_u32() as f32 / u32::MAX as f32);
        let sprite = Sprite::from_color(
            Color::srgba(0.75, 0.85, 1.0, 0.04 + 0.5 * nearness.powi(3)),
            Vec2::splat(2.0),
        );
        commands.spawn((Star { place: Vec2::new(x, y), nearness }, sprite));
    }
}

type OnlyCamera = (With<WorldCamera>, Without<Star>);

fn drift(
    time: Res<Time>,
    window: Single<&Window>,
    camera: Single<(&Transform, &Projection), OnlyCamera>,
    mut stars: Query<(&mut Star, &mut Transform)>,
) {
    let (eye, Projection::Orthographic(projection)) = *camera else { return };
    for (mut star, mut transform) in &mut stars {
        star.place.x = (star.place.x - time.delta_secs() * 0.012 * star.nearness).rem_euclid(1.0);
        let at = eye.translation.truncate() + (star.place - 0.5) * window.size() * projection.scale;
        *transform =
            Transform::from_translation(at.extend(-10.0)).with_scale(Vec3::splat(projection.scale));
    }
}
