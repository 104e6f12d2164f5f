//! Inputs with which the fuzzers overflowed a number or ran out of memory.

use std::sync::Arc;

use hullwright::pictures::{Film, Shot};
use hullwright::prelude::*;
use hullwright::scenario::Observer;
use hullwright::sprite::Art;
use hullwright::world::RestoreError;
use hullwright::world::crew::{JobStatus, Stall};

use crate::rules_with;

const HERE: Tile = Tile::new(0, 0);

fn deck(side: i32) -> World {
    let mut world = World::new(rules_with(""));
    world.apply(Command::lay_floor("Plating", HERE, HERE.offset(side - 1, side - 1))).unwrap();
    world
}

#[test]
fn a_walk_to_the_end_of_the_numbers_stalls() {
    let mut world = deck(3);
    let prototype = Some("Deckhand".into());
    let member = world.create(Command::SpawnActor { prototype, at: HERE.centre(), hands: 2 });
    let goal = Goal::Go(Tile::new(i32::MAX, i32::MIN));
    world.apply(Command::assign(member.unwrap(), goal)).unwrap();
    world.run(Ticks(20));
    assert_eq!(world.jobs().next().unwrap().status(), JobStatus::Stalled(Stall::NoWay));
}

#[test]
fn a_snapshot_with_a_stray_index_is_damaged() {
    let mut world = deck(1);
    world.create(Command::spawn("Girder", HERE)).unwrap();
    let text = serde_json::to_string(&world.snapshot()).unwrap();
    let restore = |text: &str| {
        World::restore(Arc::clone(world.rules()), &serde_json::from_str(text).unwrap()).err()
    };
    assert_eq!(restore(&text), None);
    let damaged = text.replace(r#""index":0"#, r#""index":60000000"#);
    assert_eq!(restore(&damaged), Some(RestoreError::Damaged));
}

#[test]
fn a_film_of_too_many_changes_is_refused() {
    let (mut world, mut film) = (deck(100), Film::default());
    let mut changes = 0;
    while changes <= 2_000_000 {
        for floor in ["Deck", "Plating"] {
            film.changed(&mut world);
            world.apply(Command::lay_floor(floor, HERE, HERE.offset(99, 99))).unwrap();
            changes += 100 * 100;
        }
    }
    let refusal = film.still(&Art::new(world.rules().content()), Shot::default()).unwrap_err();
    assert_eq!(refusal.to_string(), "the film is over the limit of 2000000 changes");
}
