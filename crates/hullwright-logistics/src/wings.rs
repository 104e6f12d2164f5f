//! The further tiles of a cargo block that has a footprint.

use hullwright_cargo::{Block, Group};
use hullwright_core::{Direction, EntityId, Face, Name, Tile};
use hullwright_kernel::rules::{EntityDef, Port};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::Ware;

use crate::def::{BlockDef, LogisticsDef};
use crate::host::with_network;
use crate::state::{Logistics, idle_network, member_id};

/// The groups on the faces of one tile of a block that faces south. Its inner edges have none.
pub(crate) fn faces_at(def: &EntityDef, block: &BlockDef, at: (i32, i32)) -> [Option<Name>; 6] {
    let covered = def.footprint().placed(Tile::default(), Direction::South);
    Face::ALL.map(|face| match block.ports.iter().rfind(|(port, _)| *port == Port { at, face }) {
        Some(&(_, group)) => group,
        None => block.faces[face as usize]
            .filter(|_| !covered.contains(Tile::new(at.0, at.1).beside(face))),
    })
}

/// The tiles that an entity covers besides its own.
pub(crate) fn wing_tiles(entity: EntityRef<'_>) -> impl Iterator<Item = Tile> {
    entity.covers().tiles().filter(move |&tile| tile != entity.position().tile())
}

/// The block for one of those tiles.
pub(crate) fn as_wing(entity: EntityRef<'_>, tile: Tile) -> Option<Block<Ware>> {
    let (def, home, facing) =
        (entity.def(), entity.position().tile(), entity.rotation().direction());
    let (block, offset) = (def.cargo_block()?, (tile.x - home.x, tile.y - home.y));
    let unturned = def.footprint().placed(Tile::default(), Direction::South).tiles();
    let at = unturned.map(|own| (own.x, own.y)).find(|&at| facing.turn(at) == offset)?;
    let mut wing = Block::new(block.groups.iter().map(|own| Group::new(own.name, own.role, [])));
    for (face, group) in Face::ALL.into_iter().zip(faces_at(def, block, at)) {
        wing.faces[facing.turn_face(face) as usize] = group;
    }
    Some(Block { front: facing.into(), ..wing }).filter(|_| entity.covers().contains(tile))
}

/// Whether a block is a wing. One whose entity is not loaded can be told only by this.
pub(crate) fn has_no_slots(block: &Block<Ware>) -> bool {
    block.machine.is_none() && block.groups.iter().all(|group| group.slots.is_empty())
}

pub(crate) fn is_wing(world: &WorldState, tile: Tile) -> bool {
    idle_network(world).is_some_and(|network| {
        network.home(tile) != tile
            || world.rules().has_footprints()
                && network.block(tile).is_some_and(has_no_slots)
                && member_id(world, tile).is_some_and(|id| world.entity(id).is_none())
    })
}

/// Adds a further tile of a block that is at work, if the tile is free.
pub(crate) fn join_as_wing(world: &mut WorldState, tile: Tile, id: EntityId) -> Option<()> {
    let entity = world.entity(id).filter(|_| member_id(world, tile).is_none())?;
    let (wing, home) = (as_wing(entity, tile)?, entity.position().tile());
    world.system_mut::<Logistics>().members.insert(tile, id);
    let outcome = with_network(world, |network, host| {
        network.place_block(host, tile, wing).and_then(|()| network.set_home(tile, home))
    });
    if outcome.is_err() {
        world.system_mut::<Logistics>().members.remove(&tile);
    }
    Some(())
}

/// Tells the network whose wing a tile is, once both are loaded. One that no longer fits its entity is taken out.
pub(crate) fn attach_wing(world: &mut WorldState, tile: Tile) -> Option<()> {
    let (entity, network) = (world.entity(member_id(world, tile)?)?, idle_network(world)?);
    let home = Some(entity.position().tile()).filter(|&home| home != tile)?;
    let fits = as_wing(entity, tile)
        .is_some_and(|own| Some(own.front) == network.block(tile).map(|it| it.front));
    if fits {
        with_network(world, |network, _| network.set_home(tile, home)).ok()
    } else {
        with_network(world, |network, host| network.remove(host, tile));
        world.system_mut::<Logistics>().members.remove(&tile).map(drop)
    }
}
