//! An action of the game's own, which content names as `!type:Cheer`. A deckhand sets it off by building a trophy.

use bevy::prelude::*;
use bevy_hullwright::hullwright::content::Pack;
use bevy_hullwright::hullwright::world::behaviour::Effect;
use bevy_hullwright::prelude::*;

const CONTENT: &str = "
- type: constructionGraph
  id: Trophy
  start: start
  graph:
  - node: start
    edges:
    - to: trophy
      steps: [{material: Steel, amount: 2, doAfter: 3}]
      completed: [!type:Cheer {words: A masterpiece!}]
  - {node: trophy, entity: Trophy}
- {type: entity, id: Trophy, parent: Anvil, components: [{type: Construction, graph: Trophy, node: trophy}]}
- {type: construction, id: Trophy, graph: Trophy, startNode: start, targetNode: trophy}
";

fn main() {
    // An action that is made of effects can be reasoned about by the planner and the checker.
    // For anything else, implement the trait `Action`.
    let plugin = HullwrightPlugin::default().with_pack(Pack::from_yaml(CONTENT)).with_behaviours(
        |registry| {
            registry.action("Cheer", |fields, _| {
                let signal =
                    Effect::Signal { signal: "cheer".into(), directed: false, broadcast: true };
                Ok(vec![Effect::Popup { text: fields.required("words")? }, signal])
            });
        },
    );
    App::new()
        .add_plugins((DefaultPlugins, plugin))
        .add_systems(Startup, setup)
        .add_systems(Update, celebrate)
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed =
        OrthographicProjection { scale: 1.0 / 3.0, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(zoomed)));
    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-3, -2), Tile::new(2, 1)))?;
    world.apply(WorldCommand::spawn_stack("SteelSheet", 10, Tile::new(2, -2)))?;
    let (prototype, at) = (Some("Deckhand".into()), Tile::new(-3, 0).centre());
    let deckhand = world.create(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;
    let goal = Goal::BuildAt {
        structure: "Trophy".into(),
        at: Tile::new(0, 0).centre(),
        facing: Direction::South,
    };
    world.apply(WorldCommand::assign(deckhand, goal))?;
    Ok(())
}

fn celebrate(mut events: MessageReader<Happened>, mut sky: ResMut<ClearColor>) {
    if events
        .read()
        .any(|event| matches!(**event, WorldEvent::Signal { signal, .. } if signal == "cheer"))
    {
        sky.0 = Color::srgb(0.35, 0.25, 0.05);
    }
}
