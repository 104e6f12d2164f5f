//! A small pack, and short ways to make worlds and systems.

pub(crate) use hullwright_core::{EntityId, Name, Region, Ticks, Tile};
pub(crate) use hullwright_world::system::{Change, Changes, Setup, State, System};
pub(crate) use hullwright_world::*;
pub(crate) use serde::{Deserialize, Serialize};

use hullwright_content::{Content, Pack};

const PACK: &str = "
- {type: tile, id: Plating}
- {type: entity, id: Rock}
- {type: entity, id: Probe}
- {type: entity, id: Post, components: [{type: Transform, anchored: true}]}
- type: entity
  id: Tank
  components:
  - {type: ContainerContainer, containers: {hold: !type:Container {}}}
  - {type: SolutionContainerManager, solutions: {main: {maxVol: 100}}}
";

pub(crate) const HERE: Tile = Tile::new(1, 1);
pub(crate) const FAR: Tile = Tile::new(100, 1);

pub(crate) fn compile(yaml: &str, registry: &Registry) -> Rules {
    Rules::compile(Content::load(&[Pack::from_yaml(yaml)]), registry)
}

pub(crate) fn rules_of(registry: &Registry) -> Rules {
    compile(PACK, registry)
}

/// Rules with `S` and no standard system.
pub(crate) fn rules<S: System>() -> Rules {
    rules_of(Registry::default().system::<S>())
}

pub(crate) fn no_systems() -> Rules {
    rules_of(&Registry::default())
}

pub(crate) fn spawn(world: &mut World, prototype: &str, tile: Tile) -> EntityId {
    world.create(Command::spawn(prototype, tile)).unwrap()
}

/// Runs what a handler would, with no command made for the purpose.
pub(crate) fn handle(world: &mut World, handler: impl FnOnce(&mut WorldState)) {
    world.lend_state(|state| {
        handler(state);
        state.settle();
    });
}

pub(crate) fn through_json<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

pub(crate) fn reopen(world: &World, rules: Rules) -> World {
    World::restore(rules, &through_json(&world.snapshot())).unwrap()
}

/// Unloads a tile's region, and gives the command that loads it.
pub(crate) fn unload(world: &mut World, tile: Tile) -> Command {
    match world.apply(Command::Unload { region: tile.region() }) {
        Ok(Outcome::Unloaded(region)) => Command::Load { region },
        other => panic!("not unloaded: {other:?}"),
    }
}

/// Declares a system: its type, its name and its `setup`.
macro_rules! system {
    ($name:ident { $($field:ident: $type:ty),* }, $saved:literal, |$setup:ident| $body:expr) => {
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        struct $name { $($field: $type),* }

        impl State for $name {
            const NAME: &'static str = $saved;
        }

        impl System for $name {
            fn setup($setup: &mut Setup<'_, Self>) {
                $body;
            }
        }
    };
}

/// Declares a command, an act, an event or a refusal.
macro_rules! custom {
    ($name:ident($type:ty), $sent:literal) => {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        struct $name($type);

        impl Custom for $name {
            const NAME: &'static str = $sent;
        }
    };
}

pub(crate) use {custom, system};
