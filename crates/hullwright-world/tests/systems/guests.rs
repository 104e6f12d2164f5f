//! A guest's act cannot add a name to the program.

use std::error::Error;

use crate::support::*;

custom!(Call(Name), "radio.call");
// What a guest can send in its place, made with no `Name`.
custom!(RawCall(String), "radio.call");

system!(Radio {}, "radio", |setup| setup.act(|_, _, _: Call| Ok(())));

fn read(json: &str) -> Result<Act, Box<dyn Error>> {
    rules::<Radio>().read_act(|| Ok(serde_json::from_str(json)?))
}

fn call(name: &str) -> String {
    serde_json::to_string(&Act::custom(&RawCall(name.into()))).unwrap()
}

#[test]
fn known_names_are_read() {
    let craft = read(r#"{"Craft": {"recipe": "Rock"}}"#).unwrap();
    assert_eq!(craft, Act::Craft { recipe: "Rock".into() });
    assert_eq!(read(&call("Rock")).unwrap(), Act::custom(&Call("Rock".into())));
}

#[test]
fn a_made_up_name_is_refused_and_not_kept() {
    let acts = [
        (r#"{"Craft": {"recipe": "made-up-1"}}"#.into(), "made-up-1"),
        (call("made-up-2"), "made-up-2"),
        (call("Rock").replace("radio.call", "made-up-3"), "made-up-3"),
    ];
    for (json, name) in acts {
        assert!(read(&json).is_err(), "{json}");
        assert_eq!(Name::known(name), None);
    }
    assert!(serde_json::from_str::<Name>(r#""the-host's-own""#).is_ok());
}
