//! Gives a ship its reactor and its first cables. A ship from a save that has none gets its guns and shields wired too.

use hullwright::prelude::*;

use crate::ship::{BERTH, intended, within};

const LABEL: &str = "shipyard.reactor";
const STERN: Tile = Tile::new(-7, 0);
/// Where the shop puts the first gun.
const GUN_DECK: Tile = Tile::new(4, 2);
/// Enough for a first generator.
const SPARES: [(&str, u64); 2] = [("CableCoil", 10), ("SteelSheet", 6)];

pub(super) fn reactor(world: &WorldState) -> Option<EntityRef<'_>> {
    world.entity(world.labelled(LABEL)?)
}

pub(super) fn install_power(world: &mut World) -> Result<(), Refusal> {
    if reactor(world).is_some() {
        return Ok(());
    }
    let is_free = |&tile: &Tile| {
        world.has_floor(tile) && world.entities_on(tile).all(|entity| entity.def().is_item)
    };
    let free = BERTH.0.through(BERTH.1).filter(is_free);
    let site =
        free.min_by_key(|tile| tile.x.abs_diff(STERN.x) + tile.y.abs_diff(0)).unwrap_or(STERN);
    let draws = |&entity: &EntityRef<'_>| {
        world.rules().entity(intended(entity)).is_some_and(|def| def.power_device().is_some())
    };
    let devices = within(world, BERTH).filter(draws).map(|entity| entity.position().tile());
    let ends = Vec::from_iter(devices.chain([site, GUN_DECK]));

    // One cable runs along the corridor, with a branch to each end.
    let along = ends.iter().flat_map(|end| Tile::new(site.x, 0).through(Tile::new(end.x, 0)));
    let branches = ends
        .iter()
        .flat_map(|&end| Tile::new(end.x, 0).through(end).filter(move |&tile| tile != end));
    for tile in along.chain(branches).filter(|&tile| tile != site) {
        if world.entities_on(tile).all(|entity| entity.def().conductor().is_none()) {
            world.apply(Command::spawn("PowerCable", tile))?;
        }
    }
    let entity = world.create(Command::spawn("Reactor", site))?;
    world.apply(Command::Label { label: LABEL.into(), entity: Some(entity) })?;
    let hold = BERTH.0.through(BERTH.1).find(|&tile| world.is_standing_room(tile)).unwrap_or(site);
    SPARES.into_iter().try_for_each(|(prototype, count)| {
        let (prototype, count) = (prototype.into(), Count(count));
        world.apply(Command::Stock { prototype, count, place: hold.into() }).map(drop)
    })
}
