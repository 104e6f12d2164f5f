//! A builder puts up a wall: the first click makes a girder of the ghost, and the next a wall of that.

use bevy::prelude::*;
use bevy_hullwright::prelude::*;

#[derive(Resource)]
struct Builder(EntityId);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HullwrightPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, click)
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed =
        OrthographicProjection { scale: 1.0 / 3.0, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(zoomed)));
    commands.spawn(Text::new("Click on the ghost, and then on the girder."));

    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-3, -2), Tile::new(2, 1)))?;
    let (prototype, at) = (Some("Engineer".into()), Tile::new(-1, 0).centre());
    let builder = world.create(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;
    world.apply(WorldCommand::spawn_stack(
        "SteelSheet",
        4,
        Place::Inside(builder, HANDS.into()),
    ))?;
    world.act(
        builder,
        Act::PlaceGhost {
            recipe: "Wall".into(),
            at: Tile::new(0, 0).centre(),
            facing: Direction::South,
        },
    )?;
    commands.insert_resource(Builder(builder));
    Ok(())
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    cursor: Res<WorldCursor>,
    builder: Res<Builder>,
    mut submit: MessageWriter<Submit>,
) {
    if let Some(target) = cursor.entity.filter(|_| mouse.just_pressed(MouseButton::Left)) {
        submit.write(Submit::act(builder.0, Act::Use { target }));
    }
}
