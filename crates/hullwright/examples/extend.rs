//! A game adds its own step, condition and action, and its content names them like any others.
//!
//! Run it with `cargo run -p hullwright --example extend`.

use hullwright::content::Message;
use hullwright::prelude::*;
use hullwright::world::behaviour::{Action, Condition, Need, StepKind, Subject};
use serde::{Deserialize, Serialize};

const CONTENT: &str = "
- type: entity
  id: Whetstone
  components:
  - {type: Construction, graph: Whetstone, node: cold, defaultTarget: blessed}

- type: constructionGraph
  id: Whetstone
  start: cold
  graph:
  - node: cold
    edges:
    - to: blessed
      conditions:
      - !type:AfterDusk {seconds: 2}
      steps:
      - {material: Steel}
      - {chant: forge-song}
      completed:
      - !type:GainSkill {points: 5}
  - node: blessed
";

/// A step. It declares what it needs, so the solver can tell a builder to do it.
#[derive(Debug)]
struct Chant(Need);

impl StepKind for Chant {
    fn need(&self) -> Option<&Need> {
        Some(&self.0)
    }

    fn hint(&self) -> Option<Message> {
        Some(Message::new("Sing to it."))
    }
}

/// A condition. It declares no requirement, so to the solver it is opaque.
#[derive(Debug)]
struct AfterDusk(Seconds);

impl Condition for AfterDusk {
    fn holds(&self, whetstone: EntityRef<'_>) -> bool {
        whetstone.world().now() >= Tick(0) + whetstone.world().rate().ticks(self.0)
    }

    fn hints(&self, _: EntityRef<'_>) -> Vec<Message> {
        vec![Message::new("Wait for dusk.")]
    }
}

/// The game's own data, which is hashed and saved with the world.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Skill(u32);

impl EntityData for Skill {
    const KEY: &'static str = "Skill";
}

/// An action. One that only spawns, gives or deletes would give `effects` instead of `run`.
#[derive(Debug)]
struct GainSkill(u32);

impl Action for GainSkill {
    fn run(&self, world: &mut WorldState, subject: Subject) {
        let Some(user) = subject.user.and_then(|user| world.entity(user)) else { return };
        let Skill(points) = user.data().unwrap_or_default();
        world.set_data(user.id(), &Skill(points + self.0));
    }
}

fn main() -> Result<(), Refusal> {
    let mut registry = hullwright::registry();
    registry
        .step("chant", |fields, _| Ok(Chant(Need::Signal(fields.required("chant")?))))
        .condition("AfterDusk", |fields, _| Ok(AfterDusk(fields.required("seconds")?)))
        .action("GainSkill", |fields, _| Ok(GainSkill(fields.field_or("points", 1)?)));
    let content = Content::load(&[hullwright::built_in_pack(), Pack::from_yaml(CONTENT)]);
    let mut world = World::new(Rules::compile(content, &registry));
    let locale = world.rules().locale(Locale::ENGLISH);

    let smith = world.create(Command::spawn_actor(Tile::new(0, 0)))?;
    let whetstone = world.create(Command::spawn("Whetstone", Tile::new(1, 0)))?;
    world.apply(Command::spawn("SteelSheet", Place::Inside(smith, HANDS.into())))?;
    let examine = |world: &World| {
        let lines = world.entity(whetstone).map(EntityRef::examine).unwrap_or_default();
        println!("{}", lines.iter().map(|line| locale.plain(line)).collect::<Vec<_>>().join(" "));
    };

    examine(&world);
    if let Err(refusal) = world.act(smith, Act::Use { target: whetstone }) {
        println!("Refused: {refusal}");
    }
    world.run(Ticks(40));
    world.act(smith, Act::Use { target: whetstone })?;
    world.tick();
    examine(&world);
    world.apply(Command::Signal {
        entity: whetstone,
        signal: "forge-song".into(),
        user: Some(smith),
    })?;
    world.tick();

    let skill = world.entity(smith).and_then(EntityRef::data::<Skill>);
    println!("The whetstone is blessed, and the smith has {skill:?}.");
    assert_eq!(skill, Some(Skill(5)));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
