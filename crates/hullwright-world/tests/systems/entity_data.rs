//! `EntityData` whose type has changed is read if it can be, and kept if not.

use crate::support::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Old {
    coats: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Wider {
    #[serde(default)]
    is_wet: bool,
    coats: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Retyped {
    coats: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Narrower {}

impl EntityData for Old {
    const KEY: &'static str = "paint";
}

impl EntityData for Wider {
    const KEY: &'static str = "paint";
}

impl EntityData for Retyped {
    const KEY: &'static str = "paint";
}

impl EntityData for Narrower {
    const KEY: &'static str = "paint";
}

fn painted() -> (World, EntityId) {
    let mut world = World::new(no_systems());
    let rock = spawn(&mut world, "Rock", HERE);
    world.apply(Command::set_data(rock, &Old { coats: 2 })).unwrap();
    (reopen(&world, no_systems()), rock)
}

#[test]
fn data_may_gain_a_defaulted_field() {
    let (mut world, rock) = painted();
    assert_eq!(world.find(rock).unwrap().try_data(), Ok(Some(Wider { is_wet: false, coats: 2 })));
    let wet = Wider { is_wet: true, coats: 3 };
    world.apply(Command::set_data(rock, &wet)).unwrap();
    assert_eq!(world.find(rock).unwrap().data(), Some(wet));
}

fn check_is_kept<T: EntityData + std::fmt::Debug>(new: &T) {
    let (mut world, rock) = painted();
    assert_eq!(world.find(rock).unwrap().try_data::<T>().unwrap_err().key, "paint");

    let command = Command::set_data(rock, new);
    assert!(matches!(world.apply(command), Err(Refusal::Unreadable(_))));

    handle(&mut world, |world| world.set_data(rock, new));
    let events = world.run(Ticks(1));
    assert!(matches!(events[..], [Event::Unreadable { entity, .. }] if entity == rock));

    let again = reopen(&world, no_systems());
    assert_eq!(again.find(rock).unwrap().data(), Some(Old { coats: 2 }));
}

#[test]
fn data_with_a_field_of_another_type_is_kept() {
    check_is_kept(&Retyped { coats: "two".into() });
}

#[test]
fn data_with_a_field_that_was_removed_is_kept() {
    check_is_kept(&Narrower {});
}
