use hullwright_content::{FromNode, Node};
use hullwright_core::{Angle, Decimal, Direction, Seconds};

use crate::load;

fn value(yaml: &str) -> Node {
    let content = load(&format!("- type: thing\n  id: A\n  value: {yaml}"));
    content.get("thing", "A").unwrap().fields().get("value").unwrap().clone()
}

fn read<T: FromNode>(yaml: &str) -> Option<T> {
    value(yaml).read().ok()
}

#[test]
fn scalars_stay_text() {
    for text in ["off", "1.50", "007", "True", "~", "0x10"] {
        assert_eq!(value(text).text().unwrap(), text);
    }
    assert_eq!(value("{True: a, on: b}").to_string(), "{True: a, on: b}");
}

#[test]
fn only_an_unquoted_null_or_nothing_is_null() {
    assert!(["null", "NULL", "", "#52ff39"].iter().all(|text| value(text).is_null()));
    assert!(["'null'", "\"\"", "!type:X"].iter().all(|text| !value(text).is_null()));
}

#[test]
fn a_tag_on_nothing_is_a_tag_on_an_empty_mapping() {
    assert_eq!(value("!type:X").to_string(), value("!type:X {}").to_string());
    assert_eq!(value("!type:Single\n    0.5").to_string(), "!type:Single 0.5");
}

#[test]
fn an_alias_is_its_anchor_tag_and_all_even_from_further_down() {
    let content =
        load("- {type: t, id: A, v: *later}\n- {type: t, id: B, v: &later !type:X {n: 1}}");
    let aliased = content.get("t", "A").unwrap().fields().get("v").unwrap();
    assert_eq!(aliased.to_string(), "!type:X {n: 1}");
    assert_eq!(content.locate(aliased.span()).line(), 2);
}

#[test]
fn fields_are_typed_by_the_games_rules() {
    assert_eq!(
        [read("TRUE"), read("false"), read("yes"), read("1")],
        [Some(true), Some(false), None, None]
    );
    let times = [read("90"), read("1.5m"), read("90S"), read("1 m")];
    assert_eq!(
        times,
        [Some(Seconds::whole(90)), Some(Seconds::whole(90)), Some(Seconds::whole(90)), None]
    );
    assert_eq!(read::<Angle>("1.5708 rad").map(Angle::direction), Some(Direction::East));
    assert_eq!(read("2x-3"), Some([Decimal::whole(2), Decimal::whole(-3)]));
    assert_eq!((read("1.0e+3"), read::<Decimal>("1,5")), (Some(Decimal::whole(1000)), None));
}
