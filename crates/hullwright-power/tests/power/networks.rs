use std::time::Instant;

use hullwright_core::Face;

use super::*;

#[test]
fn a_junction_feeds_every_branch_and_a_cut_parts_them() {
    let mut world = world();
    let centre = spawn(&mut world, "Cable", 3, 3);
    let arms = [(2, 3), (4, 3), (3, 2), (3, 4)].map(|(x, y)| spawn(&mut world, "Cable", x, y));
    spawn(&mut world, "Panel", 1, 3);
    let alarms = [(5, 3), (3, 1), (3, 5)].map(|(x, y)| spawn(&mut world, "Alarm", x, y));
    assert_eq!(alarms.map(|id| is_powered(&world, id)), [true; 3]);
    assert_eq!(world.entity(centre).unwrap().power_links().count(), 4);
    world.apply(Command::Delete { entity: centre }).unwrap();
    assert_eq!(alarms.map(|id| status(&world, id)), [Status::NoSupply; 3]);
    assert_eq!(arms.map(|id| network(&world, id).tiles), [1; 4]);
}

#[test]
fn only_risers_join_decks() {
    for (upper, is_joined) in [("Cable", false), ("Riser", true)] {
        let mut world = world();
        let riser = spawn(&mut world, "Riser", 0, 0);
        spawn(&mut world, "Panel", 1, 0);
        world.apply(Command::spawn(upper, tile(0, 0, 1))).unwrap();
        let lamp = world.create(Command::spawn("Lamp", tile(1, 0, 1))).unwrap();
        assert_eq!(is_powered(&world, lamp), is_joined);
        assert_eq!(world.entity(riser).unwrap().power_links().has(Face::Up), is_joined);
    }
}

#[test]
fn kinds_share_tiles_and_never_join() {
    let mut world = world();
    let [_, lamp, whistle] = row(&mut world, ["Vent", "Lamp", "Whistle"]);
    assert_eq!(status(&world, whistle), Status::NoConductor);
    (0..3).for_each(|x| _ = spawn(&mut world, "Pipe", x, 0));
    assert_eq!([lamp, whistle].map(|id| status(&world, id)), [Status::NoSupply, Status::Running]);
}

#[test]
fn a_device_joins_one_conductor_and_carries_nothing_across() {
    let mut world = world();
    let [west, east] = [1, 3].map(|x| spawn(&mut world, "Cable", x, 0));
    let panel = spawn(&mut world, "Panel", 2, 0);
    assert_eq!([west, east].map(|id| network(&world, id).devices), [vec![], vec![panel]]);
}

#[test]
fn laying_and_cutting_cost_no_more_on_a_large_network() {
    let time = |side: i32| {
        let mut world = World::new(Arc::clone(&RULES));
        let (from, to) = (Tile::new(0, 0), Tile::new(side, side));
        world.apply(Command::lay_floor(Rules::FLOOR, Tile::new(-1, 0), to)).unwrap();
        for at in from.through(to) {
            spawn(&mut world, "Cable", at.x, at.y);
        }
        (0..side).for_each(|x| _ = spawn(&mut world, "Lamp", x, side));
        let round = |_| {
            let start = Instant::now();
            // One cable inside the mesh, and one that sticks out of it.
            for at in [Tile::new(4, 4), Tile::new(-1, 0)].repeat(20) {
                let cable = world.anchored_on(at).next().map(|cable| cable.id());
                let cut = cable.map(|entity| Command::Delete { entity });
                world.apply(cut.unwrap_or(Command::spawn("Cable", at))).unwrap();
            }
            start.elapsed()
        };
        (0..10).map(round).min().unwrap()
    };
    // The larger has 180 times as many cables.
    let (small, large) = (time(10), time(150));
    assert!(large < small * 10, "{small:?} against {large:?}");
}
