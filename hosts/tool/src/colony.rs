//! The benchmark that every host runs: 1,000 crew, each with walls to build and the steel for them a walk away.

use std::sync::Arc;
use std::time::Instant;

use hullwright::prelude::*;
use hullwright::scenario::{Scenario, Unobserved};
use hullwright::view::{Pose, ViewChange};

const TICKS: u32 = 600;

pub(crate) fn scenario() -> String {
    let mut text = String::from("steps:\n- {floor: Plating, from: \"0,0\", to: \"400,280\"}\n");
    for n in 0..1000 {
        let (x, y) = (n % 25 * 16, n / 25 * 7);
        text +=
            &format!("- {{crew: crew{n}, prototype: Deckhand, at: \"{},{y}\"}}\n", x + n * 7 % 13);
        for row in [y + 1, y + 3, y + 5] {
            text += &format!("- {{spawn: SteelSheet, count: 8, at: \"{x},{row}\"}}\n");
            for column in [x + 11, x + 13] {
                text += &format!("- {{goal: crew{n}, build: Wall, at: \"{column},{row}\"}}\n");
            }
        }
    }
    text
}

/// Prints the milliseconds, the walls that were begun, the moves that were seen, and the hash.
pub(crate) fn bench(rules: &Arc<Rules>, scenario: Vec<u8>) {
    let scenario = Scenario::parse("colony.yml", scenario).expect("it is well formed").remove(0);
    let mut world = scenario.play(rules, &hullwright::registry(), &mut Unobserved).world;
    world.take_view();
    let is_move = |it: &&ViewChange| {
        matches!(it, ViewChange::Placed(_, Pose { place: Place::Floor(_), anchored: false, .. }))
    };
    let (start, mut built, mut moves) = (Instant::now(), 0, 0);
    for _ in 0..TICKS {
        built += world.tick().filter(|event| matches!(event, Event::Built { .. })).count();
        moves += world.take_view().changes.iter().filter(is_move).count();
    }
    println!("{} {built} {moves} {}", start.elapsed().as_millis(), world.hash());
}
