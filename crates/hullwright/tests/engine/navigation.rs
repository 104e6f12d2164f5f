//! Areas, rooms and routes, and actors who walk along them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::navigation::Map;

use crate::BUILT_IN;
use crate::floor_plans::{Dice, flood, seeds};

fn has(world: &WorldState, tile: Tile, prototype: &str) -> bool {
    world.entities_on(tile).any(|entity| entity.prototype() == prototype)
}

fn is_walkable(world: &WorldState, tile: Tile) -> bool {
    let blocks = |entity: EntityRef<'_>| {
        entity.prototype() == "Wall" || entity.is(Switch::Bolted) && !entity.is(Switch::Open)
    };
    world.has_floor(tile) && !world.entities_on(tile).any(blocks)
}

/// A change to one tile of two decks that span several regions.
fn change(world: &WorldState, dice: &mut Dice, side: i32) -> Command {
    let tile = Tile {
        deck: dice.pick(&[0, 0, 1]),
        ..Tile::new(dice.below(side) - 5, dice.below(side) - 5)
    };
    match (world.entities_on(tile).next(), dice.below(20)) {
        (_, 0) => Command::SetFloor {
            from: tile,
            to: tile,
            floor: (dice.below(2) == 0).then(|| "Plating".into()),
        },
        (Some(door), 1..=12) if door.prototype() == "Airlock" => {
            let switch = dice.pick(&[Switch::Bolted, Switch::Open]);
            Command::SetSwitch { entity: door.id(), switch, on: !door.is(switch) }
        }
        (Some(entity), _) => Command::Delete { entity: entity.id() },
        (None, 1) => Command::spawn("Ladder", tile),
        (None, 2..=4) => Command::spawn("Airlock", tile),
        (None, _) => Command::spawn("Wall", tile),
    }
}

fn two_decks(side: i32) -> World {
    let mut world = World::new(Arc::clone(&BUILT_IN));
    for deck in 0..2 {
        let from = Tile { deck, ..Tile::new(-5, -5) };
        world.apply(Command::lay_floor("Plating", from, from.offset(side - 1, side - 1))).unwrap();
    }
    world
}

#[test]
fn areas_and_rooms_stay_right_as_walls_doors_floors_and_ladders_change() {
    for seed in seeds(0..3) {
        let (mut world, mut dice) = (two_decks(12), Dice::new(seed));
        for _ in 0..300 {
            for _ in 0..dice.pick(&[1, 1, 6]) {
                world.apply(change(&world, &mut dice, 12)).unwrap();
            }
            let (map, tile) = (world.map(), Tile::new(dice.below(12) - 5, dice.below(12) - 5));
            let in_room =
                |at: Tile| at.deck == 0 && is_walkable(&world, at) && !has(&world, at, "Airlock");
            let area = is_walkable(&world, tile)
                .then(|| flood(&world, tile, |at| is_walkable(&world, at)));
            let room = in_room(tile).then(|| flood(&world, tile, in_room));
            for (found, expected) in [(map.area(tile), &area), (map.room(tile), &room)] {
                assert_eq!(
                    found.map(|own| BTreeSet::from_iter(own.tiles())),
                    *expected,
                    "seed {seed}"
                );
                assert_eq!(found.map(|own| own.size()), expected.as_ref().map(BTreeSet::len));
            }
            let is_covered =
                |at: Tile| world.has_floor(at) || world.entities_on(at).any(|it| !is_open(it));
            let is_enclosed = room.map(|tiles| {
                tiles.iter().all(|at| {
                    [(1, 0), (-1, 0), (0, 1), (0, -1)]
                        .iter()
                        .all(|&(x, y)| is_covered(at.offset(x, y)))
                })
            });
            assert_eq!(map.room(tile).map(|own| own.is_enclosed()), is_enclosed, "seed {seed}");
        }
    }
}

/// Whether it lets a walker through, or would if it stood on a floor.
fn is_open(entity: EntityRef<'_>) -> bool {
    entity.prototype() != "Wall" && (!entity.is(Switch::Bolted) || entity.is(Switch::Open))
}

fn step_cost(world: &WorldState, from: Tile, to: Tile) -> u32 {
    let length = match (from.deck != to.deck, from.x != to.x && from.y != to.y) {
        (true, _) => 400,
        (_, true) => 141,
        _ => 100,
    };
    length + if has(world, to, "Airlock") { 200 } else { 0 }
}

/// The cost of the quickest way to each tile, found tile by tile.
fn least_costs(world: &WorldState, map: &Map, from: Tile) -> BTreeMap<Tile, u32> {
    let (mut settled, mut pending) = (BTreeMap::new(), BTreeSet::from([(0, from)]));
    while let Some((cost, tile)) = pending.pop_first() {
        if let Entry::Vacant(entry) = settled.entry(tile) {
            entry.insert(cost);
            let decks = [1, -1].map(|up| Tile { deck: tile.deck + up, ..tile });
            let near = tile.offset(-1, -1).through(tile.offset(1, 1)).chain(decks);
            let steps = near.filter(|&next| map.can_step(tile, next));
            pending.extend(steps.map(|next| (cost + step_cost(world, tile, next), next)));
        }
    }
    settled
}

#[test]
fn routes_exist_wherever_there_is_a_way_and_are_nearly_the_quickest() {
    let (mut walked, mut least) = (0, 0);
    for seed in seeds(0..2) {
        let (mut world, mut dice) = (two_decks(60), Dice::new(seed));
        (0..2200).for_each(|_| _ = world.apply(change(&world, &mut dice, 60)).unwrap());
        let map = world.map();
        let from = world
            .view()
            .tiles
            .into_keys()
            .find(|&at| map.area(at).is_some_and(|own| own.size() > 1000))
            .unwrap();
        let costs = least_costs(&world, &map, from);
        for _ in 0..60 {
            let to = Tile {
                deck: dice.pick(&[0, 1]),
                ..Tile::new(dice.below(60) - 5, dice.below(60) - 5)
            };
            let route = map.route(from, &[to]).map(|route| route.tiles);
            assert_eq!(route.is_some(), costs.contains_key(&to), "seed {seed}, to {to:?}");
            let Some(tiles) = route else { continue };
            assert_eq!((tiles[0], tiles[tiles.len() - 1]), (from, to));
            assert!(tiles.windows(2).all(|step| map.can_step(step[0], step[1])));
            walked += tiles.windows(2).map(|step| step_cost(&world, step[0], step[1])).sum::<u32>();
            least += costs[&to];
        }
    }
    assert!(walked * 100 <= least * 105, "{walked} against {least}");
}
