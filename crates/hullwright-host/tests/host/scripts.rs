use std::cell::Cell;

use hullwright::prelude::*;
use hullwright_host::plain::read_call;
use hullwright_host::scripts::{Invocation, Scripts, ask};
use hullwright_host::{Host, Query, Reply};
use serde_json::{Value, json};

use crate::{create, done, failure, with_floor};

const SHRINE: &str = "
- {type: entity, id: Shrine, parent: BaseStructure, components: [{type: Construction, graph: Shrine, node: lit}]}
- {type: construction, id: Shrine, graph: Shrine, startNode: start, targetNode: lit}
- type: constructionGraph
  id: Shrine
  start: start
  graph:
  - node: start
    edges:
    - {to: lit, steps: [{material: Steel}], completed: [!type:Reward {count: 3, rare: True, item: Coal}]}
  - {node: lit, entity: Shrine}
";

#[derive(Default)]
struct Game {
    rewards: Cell<u32>,
}

impl Scripts for Game {
    fn action(&self, call: Invocation<'_>) -> Vec<Command> {
        assert_eq!(*call.fields, json!({"count": 3, "rare": true, "item": "Coal"}));
        let Some(Reply::Entity { info }) = ask(Query::GetEntity { entity: call.entity }) else {
            panic!()
        };
        self.rewards.set(self.rewards.get() + 1);
        vec![Command::spawn_stack("Coal", 3, info.position)]
    }
}

#[test]
fn a_script_runs_for_the_world_itself_and_not_for_a_rehearsal() {
    let (mut host, game) = (with_floor(), Game::default());
    let packs = json!(["built_in", {"type": "files", "files": {"Prototypes/a.yml": SHRINE}}]);
    done(
        &mut host,
        json!({"type": "load_content", "packs": packs, "scripts": {"actions": ["Reward"]}}),
    );
    let crew =
        create(&mut host, json!({"type": "spawn_actor", "prototype": "Deckhand", "at": [0, 0]}));
    done(&mut host, json!({"type": "spawn", "prototype": "SteelSheet", "place": [1, 1]}));
    let run = |host: &mut Host, call: Value| host.call_with(read_call(&call).unwrap(), &game);
    run(&mut host, json!({"type": "get_requisites", "recipe": "Shrine"}));
    run(
        &mut host,
        json!({"type": "assign", "to": crew, "request": {"type": "build_at", "structure": "Shrine", "at": [3, 0]}}),
    );
    run(&mut host, json!({"type": "step", "ticks": 200}));

    assert_eq!(game.rewards.get(), 1);
    assert!(host.world().unwrap().entities_on(Tile::new(3, 0)).any(|it| it.prototype() == "Coal"));
    assert_eq!(ask(Query::GetState), None);
    assert!(
        failure(&mut host, json!({"type": "assign_script", "to": crew, "goal": "pray"}))
            .contains("no script `pray`")
    );
}
