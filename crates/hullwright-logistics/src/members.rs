//! Entities join the network when they are anchored, and leave it when they come loose or go.

use hullwright_cargo::{Block, Group, Machine};
use hullwright_core::{EntityId, Face, Tile};
use hullwright_kernel::system::Change;
use hullwright_kernel::{EntityRef, SlotId, WorldState};
use hullwright_protocol::{Switch, Ware};

use crate::def::{BlockDef, LogisticsDef};
use crate::filters::is_filtered;
use crate::host::with_network;
use crate::queries::{LogisticsEntity, LogisticsWorld};
use crate::records::{KeptSettings, forget_slots};
use crate::state::{Logistics, cargo_slot, idle_network, member_id, pending};
use crate::wings::{faces_at, is_wing, join_as_wing, wing_tiles};

/// Keeps a block's settings on its entity, for when that joins the network again.
pub(crate) fn keep_settings(world: &mut WorldState, id: EntityId, mut block: Block<Ware>) {
    forget_slots(&mut block);
    world.set_state(id, KeptSettings(Box::new(block)));
}

fn kept_settings(entity: EntityRef<'_>) -> Option<Block<Ware>> {
    entity.state().map(|KeptSettings(block)| Block::clone(block))
}

/// Turns the journal's entries into dirty tiles and slots.
fn read_journal(world: &mut WorldState) {
    let changes = world.take_changes::<Logistics>();
    let mut work = std::mem::take(pending(world));
    let network = idle_network(world);
    let is_watched = |&slot: &SlotId| network.is_some_and(|n| n.is_watched(cargo_slot(slot)));
    for change in &changes {
        let (entity, tile, has_moved) = match *change {
            Change::Contents { slot, .. } => {
                work.dirty_slots.extend(Some(slot).filter(is_watched));
                continue;
            }
            Change::Entered { entity, tile } | Change::Left { entity, tile } => {
                (entity, tile, true)
            }
            Change::Turned { entity, tile }
            | Change::Switched { entity, tile, .. }
            | Change::Data { entity, tile } => (entity, tile, false),
            _ => continue,
        };
        let entity = world.entity(entity);
        // Its vetoes may have changed, which is as good as a write to each of its slots.
        let slots =
            entity.into_iter().flat_map(|e| e.containers().flat_map(move |name| e.slots(name)));
        work.dirty_slots.extend(slots.copied().filter(is_watched));
        if has_moved || entity.is_none_or(|entity| entity.holder().is_none()) {
            work.dirty_tiles.push(tile);
            work.dirty_tiles.extend(entity.into_iter().flat_map(wing_tiles));
        }
    }
    *pending(world) = work;
    world.recycle_changes::<Logistics>(changes);
}

fn front_of(entity: EntityRef<'_>, def: &BlockDef) -> Face {
    def.tilt.unwrap_or(entity.rotation().direction().into())
}

fn can_join_at(entity: EntityRef<'_>, tile: Tile) -> bool {
    let home = entity.position().tile();
    entity.def().cargo().is_some()
        && entity.is(Switch::Anchored)
        && (home == tile
            || entity.covers().contains(tile)
                && member_id(entity.world(), home) == Some(entity.id()))
}

/// It as a block, with what still applies of the block that it was before.
pub(crate) fn as_block(entity: EntityRef<'_>, before: Option<Block<Ware>>) -> Option<Block<Ware>> {
    let def = entity.def().cargo_block()?;
    let kind = def.machine.as_ref().map(Machine::kind);
    let fresh = || Block {
        faces: faces_at(entity.def(), def, (0, 0)),
        rate: def.rate,
        front: def.tilt.unwrap_or(Face::South),
        machine: def
            .machine
            .clone()
            .map(|machine| Box::new(with_usual_samples(entity.world(), machine))),
        ..Block::new([])
    };
    let fits = |old: &Block<Ware>| {
        old.kind() == kind && def.tilt == Some(old.front).filter(|f| f.left().is_none())
    };
    let mut block = before.filter(fits).unwrap_or_else(fresh);
    let groups = def.groups.iter().map(|group| {
        // A container keeps the slots that edited content took away, but a machine has no use for them.
        let slots = group.containers.iter().flat_map(|&name| {
            let declared = entity.def().container(name).filter(|_| kind.is_some());
            entity.slots(name).iter().take(declared.map_or(usize::MAX, |c| c.slots as usize))
        });
        let plain = Group::new(group.name, group.role, slots.map(|&slot| cargo_slot(slot)));
        Group { is_filtered: is_filtered(entity, group.name), ..plain }
    });
    block.groups = groups.collect();
    block.is_halted = entity.is(Switch::Locked);
    block.faces = block.faces.map(|name| name.filter(|&name| block.group(name).is_some()));
    while let Some(turned) = block.front.left().filter(|_| block.front != front_of(entity, def)) {
        let from_right = |face: Face| face.opposite().left().unwrap_or(face);
        block.faces = Face::ALL.map(|face| block.faces[from_right(face) as usize]);
        block.front = turned;
    }
    Some(block)
}

/// All leave before any joins, as one that joins may have the slots of one that is gone.
pub(crate) fn update_members(world: &mut WorldState) {
    read_journal(world);
    let mut tiles = std::mem::take(&mut pending(world).dirty_tiles);
    let mut next = 0;
    while let Some(&tile) = tiles.get(next) {
        next += 1;
        if let Some(member) = member_id(world, tile).filter(|_| !may_stay(world, tile)) {
            tiles.extend(idle_network(world).into_iter().flat_map(|network| network.wings(tile)));
            leave_network(world, tile, member);
        }
    }
    for tile in tiles {
        let newcomer = world.entities_on(tile).find(|entity| can_join_at(*entity, tile));
        if let Some(id) = newcomer.filter(|_| member_id(world, tile).is_none()).map(EntityRef::id) {
            join_network(world, tile, id);
        }
        let at_home = world.cargo_on(tile).filter(|it| it.position().tile() == tile);
        let lock = at_home.and_then(|it| Some((it.is(Switch::Locked), it.cargo_block()?)));
        if let Some((is_locked, _)) =
            lock.filter(|(is_locked, block)| *is_locked != block.is_halted)
        {
            _ = with_network(world, |network, host| network.set_halted(host, tile, is_locked));
        }
    }
}

/// Gives a machine the settings of the one of its kind that it replaces.
pub(crate) fn pass_on_settings(world: &mut WorldState, old: EntityId, new: EntityId) -> Option<()> {
    let (old, fresh) = (world.entity(old)?, as_block(world.entity(new)?, None)?);
    let before = old.cargo_block().cloned().or(kept_settings(old));
    let machine = before.filter(|before| before.kind() == fresh.kind())?.machine;
    keep_settings(world, new, Block { machine, ..fresh });
    Some(())
}

fn may_stay(world: &WorldState, tile: Tile) -> bool {
    let home = idle_network(world).map_or(tile, |network| network.home(tile));
    let is_away = || {
        member_id(world, tile).is_some_and(|id| {
            world.entity(id).is_none() && is_wing(world, tile) && world.exists(id)
        })
    };
    is_away()
        || world.cargo_on(tile).filter(|member| member.position().tile() == home).is_some_and(
            |member| {
                let front = member.def().cargo_block().map(|def| front_of(member, def));
                can_join_at(member, tile) && front == member.cargo_block().map(|block| block.front)
            },
        )
}

fn leave_network(world: &mut WorldState, tile: Tile, member: EntityId) {
    let is_wing = is_wing(world, tile);
    let removed = with_network(world, |network, host| network.remove(host, tile));
    if let Some(block) = removed.filter(|_| !is_wing) {
        keep_settings(world, member, block);
    }
    world.system_mut::<Logistics>().members.remove(&tile);
}

fn join_network(world: &mut WorldState, tile: Tile, id: EntityId) {
    if world.entity(id).is_some_and(|entity| entity.position().tile() != tile) {
        return join_as_wing(world, tile, id).unwrap_or_default();
    }
    let block = world.entity(id).and_then(|it| as_block(it, kept_settings(it)));
    world.system_mut::<Logistics>().members.insert(tile, id);
    let outcome = with_network(world, |network, host| match block {
        Some(block) => network.place_block(host, tile, block),
        None => network.place_duct(host, tile),
    });
    match outcome {
        Ok(()) => _ = world.take_state::<KeptSettings>(id),
        Err(_) => {
            world.system_mut::<Logistics>().members.remove(&tile);
            return;
        }
    }
    for wing in Vec::from_iter(world.entity(id).into_iter().flat_map(wing_tiles)) {
        join_as_wing(world, wing, id);
    }
}

/// A machine from content, with its samples named as cargo names items.
fn with_usual_samples(world: &WorldState, mut machine: Machine<Ware>) -> Machine<Ware> {
    let samples = match &mut machine {
        Machine::Extractor { samples, .. } | Machine::Filter { samples } => samples,
        Machine::Source { sample } => sample.as_mut_slice(),
        _ => &mut [],
    };
    for Ware { prototype, .. } in samples {
        *prototype = world.rules().entity(*prototype).map_or(*prototype, |def| def.usual);
    }
    machine
}
