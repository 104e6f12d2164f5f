use hullwright_core::{Tick, Tile, packed};
use hullwright_protocol::records::StateRecord;
use hullwright_protocol::{Limit, Refusal, Settings, Snapshot, Stall};
use serde_json::{Value, json};

/// A snapshot of format 1: one crew member who is building, with a job that has stalled.
fn old(stall: Value) -> Value {
    let (at, ghost) = (Tile::new(1, 1).centre(), json!({"serial": 2, "index": 1}));
    let id = json!({"serial": 1, "index": 0});
    let work = json!({
        "timer": 4, "job": {"Craft": {"recipe": "Wall", "site": [ghost, at, 0], "escrow": "escrow0"}},
        "target": null, "item": null, "fuel": null, "hand": 0, "origin": at, "distance": 0,
        "start": 1, "end": 9,
    });
    let crew = json!({
        "traits": {"speed": 4_000_000, "carry": 10, "range": 50}, "wake": [5, 12], "sleep": null,
        "duty": null, "route": [], "bound_for": null, "door": null,
    });
    let job = json!({
        "id": 3, "request": {"goal": "Repair", "priority": 0, "is_standing": false}, "aim": null,
        "setbacks": 1, "stall": [stall, 40],
    });
    let details = json!({
        "ghost": null, "tags": [], "owned": [], "appearance": {}, "solutions": null,
        "temperature": null, "tool_mode": 0, "alarms": [], "is_sealed": false,
        "data": {"game.cell": [7], "hullwright.cargo.filters": [0]}, "jobs": [job], "kept": {},
    });
    let entity = json!({
        "id": id, "item": {"prototype": "Robot", "count": 1, "data": null}, "position": at,
        "rotation": 0, "switches": 0, "containers": [], "details": details,
        "building": {"graph": "Robot", "node": "done", "edge": null, "step": 0, "target": null},
        "actor": {"active_hand": 0, "work": [work], "ghosts": [ghost], "crafts": 2, "crew": crew},
    });
    json!({
        "header": {
            "settings": Settings::default(), "now": 3, "random": {"state": 1, "increment": 1},
            "last_entity": 2, "last_timer": 5, "grids": {}, "queue": [[id, "PartAdded"]],
            "notes": {"data": {}, "labels": {"hero": id}},
        },
        "regions": [{"region": at.tile().region(), "floors": [[256, null]], "entities": [entity], "cargo": []}],
        "unloaded": {},
    })
}

fn read(old: &Value) -> Result<Snapshot, packed::Error> {
    packed::decode(&packed::encode(old).unwrap())
}

fn value(states: &[StateRecord], name: &str) -> Value {
    let state = states.iter().find(|state| state.name == name).expect(name);
    state.value.as_ref().unwrap().read(name).unwrap()
}

#[test]
fn format_1_is_migrated() {
    let old = old(json!("NoWay"));
    let snapshot = read(&old).unwrap();
    assert_eq!(serde_json::from_str::<Snapshot>(&old.to_string()).unwrap(), snapshot);
    assert_eq!(
        value(&snapshot.header.systems, "hullwright.construction")["queue"][0][1],
        "PartAdded"
    );

    let entity = &snapshot.regions[0].entities[0];
    let names = entity.states.iter().map(|state| &state.name["hullwright.".len()..]);
    assert_eq!(
        names.collect::<Vec<_>>().join(" "),
        "construction.node construction.recipes crew.crafts crew.jobs crew.member logistics.filters"
    );
    assert_eq!(value(&entity.states, "hullwright.crew.member").get("wake"), None);
    assert_eq!(value(&entity.states, "hullwright.construction.recipes")[0]["recipe"], "Wall");

    let (actor, details) = (entity.actor.as_ref().unwrap(), entity.details.as_ref().unwrap());
    let (work, alarm) = (actor.work[0], details.alarms[0]);
    assert_eq!((&*work.kind, &*work.name), ("hullwright.construction.recipe", "escrow0"));
    assert_eq!((work.target, work.is_bound), (Some(actor.ghosts[0]), false));
    assert_eq!((&*alarm.name, alarm.timer, alarm.due), ("hullwright.crew.think", 5, Tick(12)));
    assert_eq!((details.data.len(), details.data[0].1.read("game.cell")), (1, Ok(7_u8)));
}

#[test]
fn stalls_keep_their_words() {
    let other = |text: &str| Refusal::Other(text.into());
    for (refusal, expected) in [
        (json!("TooFar"), Refusal::TooFar),
        (
            json!({"OverLimit": {"what": "orders", "limit": 9}}),
            Refusal::over_limit(Limit::Orders, 9),
        ),
        (
            json!({"StepDoesNotFit": {"wanted": ["a", "b"]}}),
            other("that does not fit; it takes a, or b"),
        ),
        (json!({"ConditionUnmet": {"condition": "C", "wanted": "a"}}), other("first, a")),
        (
            json!({"BadSite": {"condition": "C", "wanted": "a"}}),
            other("it cannot be built there: a"),
        ),
        (
            json!({"BrokenRecipe": {"recipe": "R", "fault": "a"}}),
            other("recipe `R` cannot be started: a"),
        ),
        (json!({"NoMaterials": {"wanted": "a"}}), other("there is not a in reach")),
    ] {
        let snapshot = read(&old(json!({"Refused": refusal}))).unwrap();
        let jobs = value(&snapshot.regions[0].entities[0].states, "hullwright.crew.jobs");
        assert_eq!(jobs["jobs"][0]["stall"][0], json!(Stall::Refused(expected)));
    }
}

#[test]
fn format_2_comes_back_from_any_encoding() {
    let snapshot = read(&old(json!("NoWay"))).unwrap();
    let json = serde_json::to_string(&snapshot).unwrap();
    assert!(json.starts_with(r#"{"format2":"#));
    assert_eq!(serde_json::from_str::<Snapshot>(&json).unwrap(), snapshot);
    assert_eq!(packed::decode(&packed::encode(&snapshot).unwrap()).as_ref(), Ok(&snapshot));
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&snapshot).unwrap()), Ok(snapshot));
}

#[test]
fn unknown_fields_are_errors() {
    let sound = old(json!({"Refused": {"NoMaterials": {"wanted": "a"}}}));
    let new = json!(read(&sound).unwrap());
    let stall = "/regions/0/entities/0/details/jobs/0/stall/0/Refused/NoMaterials";
    let places = [
        "",
        "/header",
        "/regions/0/entities/0/position",
        "/regions/0/entities/0/actor/crew",
        stall,
    ];
    for (sound, place) in
        places.map(|p| (&sound, p)).into_iter().chain([(&new, ""), (&new, "/format2")])
    {
        let mut changed = sound.clone();
        changed.pointer_mut(place).unwrap()["extra"] = json!(1);
        assert!(read(&changed).is_err(), "{place}");
    }
}

#[test]
fn damage_does_not_panic() {
    let bytes = packed::encode(&old(json!({"Refused": {"NoMaterials": {"wanted": "a"}}}))).unwrap();
    for at in 0..bytes.len() {
        assert!(packed::decode::<Snapshot>(&bytes[..at]).is_err());
        // Nil, and the starts of a huge array, a huge map and an extension.
        for byte in [0xc0, 0xdd, 0xdf, 0xd4] {
            let mut changed = bytes.clone();
            changed[at] = byte;
            _ = packed::decode::<Snapshot>(&changed);
        }
    }
    let nested = (0..400).fold(json!(0), |inner, _| Value::Array(vec![inner]));
    let mut deep = old(json!("NoWay"));
    deep["regions"][0]["entities"][0]["building"] = nested;
    assert!(read(&deep).is_err());
}
