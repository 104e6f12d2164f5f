//! The game's own controller moves a builder's `Transform`, and the world follows. What the builder cannot see is dark.

use bevy::prelude::*;
use bevy_hullwright::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HullwrightPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, (take_control, walk, click, explain))
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-6, -3), Tile::new(5, 2)))?;
    for (prototype, x, y) in
        [("Wall", -3, 0), ("Wall", -3, -1), ("Girder", 3, 1), ("Girder", -5, -1)]
    {
        world.apply(WorldCommand::spawn(prototype, Tile::new(x, y)))?;
    }
    let (prototype, at) = (Some("Engineer".into()), Tile::new(0, 0).centre());
    let builder = world.create(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;
    world.apply(WorldCommand::spawn_stack(
        "SteelSheet",
        10,
        Place::Inside(builder, HANDS.into()),
    ))?;

    let zoomed =
        OrthographicProjection { scale: 1.0 / 3.0, ..OrthographicProjection::default_2d() };
    commands.spawn((
        WorldCamera { viewer: Some(builder), field_of_view: true, ..default() },
        Projection::Orthographic(zoomed),
    ));
    commands.spawn(Text::new("Walk with the arrow keys, and click on a girder."));
    Ok(())
}

fn take_control(mut commands: Commands, new: Query<(Entity, &Mirrored), Added<Mirrored>>) {
    for (entity, _) in new.iter().filter(|(_, mirrored)| mirrored.prototype == "Engineer") {
        commands.entity(entity).insert(Controlled);
    }
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    world: Res<Simulation>,
    view: Res<View>,
    mut builder: Single<&mut Transform, With<Controlled>>,
) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let Some(way) = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    )
    .try_normalize() else {
        return;
    };
    let to = builder.translation.truncate() + way * 4.0 * TILE * time.delta_secs();
    if world.is_standing_room(view.to_position(to, default(), 0).tile()) {
        builder.translation = to.extend(0.0);
    }
    // With no rotation, an entity faces south.
    builder.rotation = Quat::from_rotation_z(Vec2::NEG_Y.angle_to(way));
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    cursor: Res<WorldCursor>,
    builder: Single<&Mirrored, With<Controlled>>,
    mut submit: MessageWriter<Submit>,
) {
    if let Some(target) = cursor.entity.filter(|_| mouse.just_pressed(MouseButton::Left)) {
        submit.write(Submit::act(builder.id, Act::Use { target }));
    }
}

fn explain(mut answers: MessageReader<Answered>, mut popups: MessageWriter<ShowPopup>) {
    for refusal in answers.read().filter_map(|answer| answer.result.as_ref().err()) {
        popups.write(ShowPopup { text: refusal.to_string(), at: None });
    }
}
