//! An NPC is told only to build a shield generator. It works out the smelting, the tools and the parts by itself.

use bevy::prelude::*;
use bevy_hullwright::prelude::*;

#[derive(Component)]
struct StatusOf(EntityId);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HullwrightPlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(WorldTick, report)
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed =
        OrthographicProjection { scale: 1.0 / 3.0, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(zoomed)));
    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-5, -3), Tile::new(4, 2)))?;
    for (station, x) in [("Furnace", -4), ("Anvil", -1), ("Loom", 2)] {
        world.apply(WorldCommand::spawn(station, Tile::new(x, 2)))?;
    }
    for (x, ore) in (-5..).zip(["IronOre", "CopperOre", "Quartz", "Coal"]) {
        world.apply(WorldCommand::spawn_stack(ore, 12, Tile::new(x, -3)))?;
    }
    let (prototype, at) = (Some("Deckhand".into()), Tile::new(0, 0).centre());
    let deckhand = world.create(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;

    let goal = Goal::BuildAt {
        structure: "ShieldGenerator".into(),
        at: Tile::new(3, -1).centre(),
        facing: Direction::South,
    };
    world.apply(WorldCommand::assign(deckhand, goal))?;
    commands.spawn((Text::default(), StatusOf(deckhand)));
    Ok(())
}

fn report(world: Res<Simulation>, mut labels: Query<(&mut Text, &StatusOf)>) {
    for (mut text, &StatusOf(npc)) in &mut labels {
        // Bevy's own font has only ASCII.
        text.0 = world
            .entity(npc)
            .and_then(|npc| npc.status())
            .map(|status| status.to_string().replace('×', "x"))
            .unwrap_or_default();
    }
}
