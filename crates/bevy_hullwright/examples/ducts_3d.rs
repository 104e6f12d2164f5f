//! Ducts as boxes in 3D. Runs that meet get different widths, so no two faces share a plane and flicker. Each width has its own colour here.

use bevy::prelude::*;
use bevy_hullwright::hullwright::Face;
use bevy_hullwright::hullwright::cargo::Display;
use bevy_hullwright::prelude::*;

#[derive(Component)]
struct Run(Display);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HullwrightPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(WorldTick, (lay, show.after(HullwrightSystems::Step)))
        .add_systems(Update, orbit)
        .run();
}

fn setup(mut commands: Commands) {
    commands.spawn((Camera3d::default(), bevy::core_pipeline::tonemapping::Tonemapping::None));
    commands.spawn((
        DirectionalLight { illuminance: 2500.0, ..default() },
        Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

/// One more duct on every other tick, up a winding stair.
fn lay(mut world: ResMut<Simulation>) -> Result {
    use Face::{Down, East, North, South, Up, West};
    let turns = [
        East, North, Up, West, South, Up, East, East, North, North, Down, Down, East, South, South,
    ];
    let tiles = turns
        .into_iter()
        .flat_map(|face| [face; 2])
        .scan(Tile::new(-3, -2), |tile, face| Some(std::mem::replace(tile, tile.beside(face))));
    let now = world.now().0 as usize;
    for (_, tile) in tiles.enumerate().filter(|&(index, _)| index * 2 == now) {
        world.apply(WorldCommand::lay_floor("Plating", tile, tile))?;
        world.apply(WorldCommand::spawn("Duct", tile))?;
    }
    Ok(())
}

fn show(
    mut commands: Commands,
    mut world: ResMut<Simulation>,
    runs: Query<(Entity, &Run)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let changes = world.take_duct_displays();
    for (entity, _) in runs.iter().filter(|(_, run)| changes.removed.contains(&run.0)) {
        commands.entity(entity).despawn();
    }
    for display in changes.added {
        let (centre, size) = display.centre_and_size();
        let [centre, size] =
            [centre, size].map(|[x, y, deck]| Vec3::new(x as f32, deck as f32, -y as f32));
        let colour = Color::hsl((display.width() * 240_000.0 % 360.0) as f32, 0.6, 0.6);
        let looks = (
            Mesh3d(meshes.add(Cuboid::from_size(size.abs()))),
            MeshMaterial3d(materials.add(colour)),
        );
        commands.spawn((Run(display), looks, Transform::from_translation(centre)));
    }
}

fn orbit(time: Res<Time>, mut camera: Single<&mut Transform, With<Camera3d>>) {
    let at = Quat::from_rotation_y(time.elapsed_secs() * 0.2) * Vec3::new(3.0, 6.0, 10.0);
    **camera = Transform::from_translation(at).looking_at(Vec3::Y * 2.0, Vec3::Y);
}
