//! The world in 3D. Walls and people get models, all else lies flat on the deck, and a click plans a wall. It needs the feature `3d`.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_hullwright::hullwright::world::blueprint::{Blueprint, Paste};
use bevy_hullwright::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HullwrightPlugin::default()))
        .insert_resource(CursorGhost(Some(Blueprint::of("Wall"))))
        .add_systems(Startup, setup)
        .add_systems(Update, (dress, click))
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let above = Transform::from_xyz(3.0, 8.0, 9.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((WorldCamera3d::default(), Tonemapping::None, above));
    let sun = Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight { illuminance: 2500.0, ..default() }, sun));
    commands.spawn(Text::default());

    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-5, -3), Tile::new(4, 4)))?;
    world.apply(WorldCommand::spawn_stack("SteelSheet", 30, Tile::new(-4, -2)))?;
    world.apply(WorldCommand::spawn("Sawmill", Tile::new(0, 1)))?;
    for x in -2..1 {
        world.apply(WorldCommand::spawn("Wall", Tile::new(x, 0)))?;
    }
    let (prototype, at) = (Some("Deckhand".into()), Tile::new(2, -2).centre());
    world.apply(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;
    Ok(())
}

fn dress(
    mut commands: Commands,
    changed: Query<(Entity, &Mirrored), Changed<Mirrored>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, mirrored) in changed.iter().filter(|(_, mirrored)| !mirrored.is_ghost) {
        let (shape, hue) = match mirrored.prototype.as_str() {
            "Wall" => (Mesh::from(Cuboid::from_length(1.0)), 220.0),
            "Deckhand" => (Mesh::from(Capsule3d::new(0.3, 0.4)), 130.0),
            _ => continue,
        };
        let mesh = Mesh3d(meshes.add(shape.translated_by(Vec3::Y / 2.0)));
        let paint = MeshMaterial3d(materials.add(Color::hsl(hue, 0.4, 0.6)));
        commands.entity(entity).insert((WorldModel, mesh, paint));
    }
}

fn click(
    (mouse, cursor): (Res<ButtonInput<MouseButton>>, Res<WorldCursor>),
    world: Res<Simulation>,
    mut submit: MessageWriter<Submit>,
    mut label: Single<&mut Text>,
) {
    let pointed = cursor.entity.and_then(|id| world.entity(id));
    label.0 = pointed.map(|entity| entity.prototype().to_string()).unwrap_or_default();
    if let Some(at) = cursor.position.filter(|_| mouse.just_pressed(MouseButton::Left)) {
        submit.write(Submit(WorldCommand::custom(&Paste::new(Blueprint::of("Wall"), at.tile()))));
    }
}
