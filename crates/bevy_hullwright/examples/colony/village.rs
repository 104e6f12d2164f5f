//! Lays the village out and gives its standing orders. Nothing here needs Bevy.

use bevy_hullwright::hullwright::prelude::*;
use bevy_hullwright::hullwright::world::blueprint::Paste;
use bevy_hullwright::hullwright::world::crew::{Request, StockLimits, Zone};

pub(crate) fn found(world: &mut World) -> Result<(), Refusal> {
    settle(world)?;
    store(world)?;
    saw(world)?;
    let house = world.rules().blueprint("House")?.clone();
    world.paste(&Paste::new(house, Tile::new(4, -5)))?;
    Ok(())
}

fn settle(world: &mut World) -> Result<(), Refusal> {
    world.apply(Command::lay_floor("Grass", Tile::new(-10, -6), Tile::new(9, 4)))?;
    for n in 0..12 {
        world.apply(Command::spawn(
            "Tree",
            Tile::new(-10 + n % 2 * 2 + n / 2 % 2, n - 6 - n / 11),
        ))?;
    }
    for x in [-5, -3, -1] {
        world.apply(Command::spawn("Bush", Tile::new(x, -6)))?;
    }
    for (x, person) in (-2..).zip(["Woodcutter", "Woodcutter", "Hauler", "Hauler"]) {
        let (prototype, at) = (Some(person.into()), Tile::new(x, -2).centre());
        let id = world.create(Command::SpawnActor { prototype, at, hands: 2 })?;
        if person == "Woodcutter" {
            world.apply(Command::spawn("Axe", Place::Inside(id, HANDS.into())))?;
        }
    }
    Ok(())
}

/// A log pile below, a larder in the loft, and bills that keep both supplied.
fn store(world: &mut World) -> Result<(), Refusal> {
    let loft = |x, y| Tile { deck: 1, ..Tile::new(x, y) };
    world.apply(Command::spawn("Ladder", Tile::new(1, -3)))?;
    world.apply(Command::lay_floor("Boards", loft(-2, -4), loft(2, -1)))?;
    let pile = Zone::new(Tile::new(-5, -3), Tile::new(-4, -2)).accepting(["Log"]);
    world.apply(Command::add_zone(pile))?;
    world.apply(Command::add_zone(Zone::new(loft(-2, -2), loft(-1, -1)).accepting(["Berry"])))?;

    let board = world.create(Command::spawn("Noticeboard", Tile::new(-2, -4)))?;
    world.apply(Command::assign(board, Goal::keep_in_stock("Log", 24)))?;
    world.apply(Command::assign(board, Goal::keep_in_stock("Berry", 12)))?;
    Ok(())
}

/// Haulers fill the hopper, and the mill works until there are planks enough.
fn saw(world: &mut World) -> Result<(), Refusal> {
    let mill = world.create(Command::spawn("Sawmill", Tile::new(-1, 1)))?;
    let hopper = world.create(Command::spawn("Hopper", Tile::new(-4, 1)))?;
    for (part, x, y) in [
        ("Chute", -3, 1),
        ("Chute", -2, 1),
        ("Chute", 2, 1),
        ("Tray", 3, 1),
        ("Cable", 0, 3),
        ("Windmill", 0, 4),
    ] {
        world.apply(Command::spawn(part, Tile::new(x, y)))?;
    }
    let logs = Request { is_standing: true, ..Goal::have("Log", 6).into() };
    world.apply(Command::assign(hopper, logs))?;
    let limits = StockLimits { until: [("Plank".into(), Count(40))].into(), ..Default::default() };
    world.apply(Command::SetLimits { entity: mill, limits: limits.into() })?;
    Ok(())
}
