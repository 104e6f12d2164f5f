use std::collections::BTreeSet;

use hullwright::world::Command;
use hullwright_host::plain::{read_call, to_json};
use hullwright_host::schema::{Idiom, Schema, Shape, Sort};
use hullwright_host::{Call, Query};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::{failure, send, with_floor};

fn keys_of<T>() -> Vec<&'static str> {
    Schema::get().variants_of::<T>().iter().map(|own| own.key.as_str()).collect()
}

#[test]
fn no_two_calls_or_types_have_one_name() {
    let all = [keys_of::<Call>(), keys_of::<Query>(), keys_of::<Command>()].concat();
    assert_eq!(BTreeSet::from_iter(&all).len(), all.len());
    let types = Schema::get().definitions();
    assert_eq!(BTreeSet::from_iter(types.iter().map(|own| &own.name)).len(), types.len());
    assert!(
        types
            .iter()
            .flat_map(|it| &it.variants)
            .flat_map(|it| &it.fields)
            .all(|it| it.key != "type")
    );
}

#[test]
fn a_slip_is_named_with_its_place() {
    let mut host = with_floor();
    for (call, words) in [
        (json!({"type": "spwan"}), "did you mean `spawn`?"),
        (json!({"type": "spawn", "place": [0, 0]}), "`spawn` needs the field `prototype`"),
        (
            json!({"type": "act", "user": 1, "act": {"type": "use", "targt": 2}}),
            "in `act`: there is no field of `use` named `targt`; did",
        ),
        (
            json!({"type": "delete", "entity": 0}),
            "in `entity`: expected the id of an entity, not 0",
        ),
        (
            json!({"type": "get_entities_on", "tile": [0.5, 0]}),
            "in `tile`: expected a whole number",
        ),
        (json!({"type": "spawn_actor", "at": [1e30, 0]}), "in `at`: expected a smaller number"),
        (json!({"type": "spawn_actor", "at": [0, 0], "hands": 256}), "from 0 to 255"),
        (json!({"type": "step", "ticks": u64::MAX}), "a step is at most"),
        (json!({"type": "start", "tick_rate": 0}), "at least one tick"),
        (json!([]), "expected a name, or a dictionary with a `type`"),
    ] {
        let message = failure(&mut host, call);
        assert!(message.contains(words), "{message}");
    }
}

/// A value of a shape, with its choices taken from some dice.
fn sample(shape: &Shape, dice: &mut dyn Iterator<Item = u8>) -> Value {
    const NAMES: [&str; 8] =
        ["Wall", "SteelSheet", "Plating", "hands", "Deckhand", "Bin", "", "ü\"\0"];
    let roll = usize::from(dice.next().unwrap_or(0));
    match shape {
        Shape::Bool => json!(roll % 2 == 1),
        Shape::Int { .. } | Shape::F32 | Shape::F64 | Shape::Idiom(Idiom::Fixed { .. }) => {
            json!(roll % 4)
        }
        Shape::Text | Shape::Bytes => json!(NAMES[roll % 8]),
        Shape::Option(inner) if roll % 2 == 1 => sample(inner, dice),
        Shape::Option(_) => Value::Null,
        Shape::List(item) => (0..roll % 2).map(|_| sample(item, dice)).collect(),
        Shape::Map(..) => json!({}),
        Shape::Tuple(parts) => parts.iter().map(|part| sample(part, dice)).collect(),
        Shape::Idiom(Idiom::Entity) => json!((roll as u64 % 3) << 32 | (roll as u64 % 3 + 1)),
        Shape::Idiom(Idiom::Tile | Idiom::Position) => json!([roll % 3, roll / 3 % 3]),
        Shape::Idiom(Idiom::Hash) => json!("00ff"),
        Shape::Idiom(Idiom::Tree) => json!({"type": "SUB", "btf": "dance"}),
        &Shape::Defined(id) => {
            let definition = &Schema::get()[id];
            let variant = &definition.variants[roll % definition.variants.len()];
            let fields =
                variant.fields.iter().map(|field| (field.key.clone(), sample(&field.shape, dice)));
            match definition.sort {
                Sort::Id => json!(roll % 3),
                Sort::Struct => fields.collect(),
                Sort::Word | Sort::Union => {
                    fields.chain([("type".into(), json!(variant.key))]).collect()
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_command_comes_back_from_json_as_it_went_and_is_answered(dice in prop::collection::vec(any::<u8>(), 2000)) {
        let (mut host, mut dice) = (with_floor(), dice.into_iter());
        for prototype in ["Deckhand", "Engineer"] {
            send(&mut host, json!({"type": "spawn_actor", "prototype": prototype, "at": [0, 0]}));
        }
        for shape in [Schema::get().shape_of::<Command>(), Schema::get().shape_of::<Query>()].iter().cycle().take(100) {
            let written = sample(shape, &mut dice);
            let call = read_call(&written).map_err(|error| TestCaseError::fail(format!("{error}: {written}")))?;
            prop_assert_eq!(read_call(&serde_json::from_str(&to_json(&call))?)?, call);
            prop_assert!(send(&mut host, written)["type"].is_string());
            prop_assert_eq!(&send(&mut host, json!("step"))["type"], "stepped");
        }
    }

    #[test]
    fn any_bytes_get_a_reply(calls in prop::collection::vec(prop::collection::vec(0..40_u8, 0..12), 200)) {
        let mut host = hullwright_host::Host::default();
        for call in calls {
            prop_assert!(postcard::from_bytes::<hullwright_host::Reply>(&host.call_bytes(&call)).is_ok());
        }
    }
}
