use hullwright_core::EntityId;
use hullwright_protocol::{Act, Command, Custom, EntityData, Event, Stored};
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Old {
    charge: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct New {
    charge: u32,
    #[serde(default)]
    owner: String,
}

impl EntityData for Old {
    const KEY: &str = "test.cell";
}

impl Custom for Old {
    const NAME: &str = "test.old";
}

impl Custom for New {
    const NAME: &str = "test.new";
}

fn both(value: &impl Serialize) -> [Stored; 2] {
    [Stored::new(value), Stored::from_postcard(postcard::to_stdvec(value).unwrap())]
}

#[test]
fn a_type_may_gain_defaulted_fields() {
    for stored in both(&Old { charge: 300 }) {
        assert_eq!(stored.read("cell"), Ok(New { charge: 300, owner: String::new() }));
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Pair(u8, u8, #[serde(default)] u8);
    for stored in both(&(1_u8, 2_u8)) {
        assert_eq!(stored.read("pair"), Ok(Pair(1, 2, 0)));
    }
}

#[test]
fn nothing_is_dropped_or_made_up() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "it is never read successfully")]
    struct Demanding {
        charge: u32,
        owner: String,
    }
    for stored in both(&Old { charge: 1 }) {
        assert!(stored.read::<Demanding>("cell").is_err());
    }
    for stored in both(&New { charge: 1, owner: "Ann".into() }) {
        assert_eq!(stored.read::<Old>("cell").unwrap_err().key, "cell");
    }
    let cut_within_a_field = Stored::from_postcard(vec![1, 3, b'A']);
    assert!(cut_within_a_field.read::<New>("cell").is_err());
}

#[test]
fn set_data_knows_what_it_would_lose() {
    let command = Command::set_data(EntityId::new(1.try_into().unwrap(), 0), &Old { charge: 1 });
    let Command::SetData { bytes: Some(stored), .. } = &command else { panic!("{command:?}") };
    assert_eq!(stored.check_replaces(&Stored::new(&Old { charge: 2 }), Old::KEY), Ok(()));
    let newer = Stored::new(&New { charge: 2, owner: "Ann".into() });
    let error = stored.check_replaces(&newer, Old::KEY).unwrap_err();
    assert_eq!(error.to_string(), "the data `test.cell` cannot be read: it has a field `owner`");
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&command).unwrap()), Ok(command));
}

#[test]
fn payloads_are_read_by_name_and_print_their_value() {
    let event = Event::custom(&Old { charge: 7 });
    assert_eq!((event.read(), event.read::<New>()), (Some(Old { charge: 7 }), None));
    let act = Act::custom(&Old { charge: 7 });
    assert_eq!(format!("{act:?}"), r#"Custom(test.old {"charge": 7})"#);
    assert_eq!(serde_json::from_str::<Act>(&serde_json::to_string(&act).unwrap()).unwrap(), act);
}

#[test]
fn a_map_may_have_keys_of_any_type() {
    let map = std::collections::BTreeMap::from([((1_u8, -2_i32), "far".to_owned())]);
    assert_eq!(Stored::new(&map).read("test.map"), Ok(map));
}
