//! Entities join the network when they are anchored, and leave it when they come loose or go.

use hullwright_cargo::Group;
use hullwright_core::{EntityId, Face, Tile};
use serde::{Deserialize, Serialize};

use crate::cargo::{Block, BlockDef, Machine, Ware};
use crate::{EntityData, EntityRef, Switch, WorldState};

/// The settings of a block that has come loose, until it is fixed down again.
#[derive(Serialize, Deserialize)]
pub(super) struct Mothballed(pub(super) Block<Ware>);

impl EntityData for Mothballed {
    const KEY: &'static str = "hullwright.cargo.mothballed";
}

/// A block without its slots' numbers, which do not last.
pub(super) fn anonymous(mut block: Block<Ware>) -> Block<Ware> {
    block.groups.iter_mut().for_each(|group| group.slots.fill(hullwright_cargo::SlotId(0)));
    block
}

impl EntityRef<'_> {
    fn front(self, def: &BlockDef) -> Face {
        def.tilt.unwrap_or(self.rotation().direction().into())
    }

    fn is_fit_for(self, tile: Tile) -> bool {
        self.def().cargo.is_some() && self.is(Switch::Anchored) && self.position().tile() == tile
    }

    /// It as a block, with what still applies of the block that it was before.
    pub(super) fn as_block(self, before: Option<Block<Ware>>) -> Option<Block<Ware>> {
        let def = self.def().cargo_block()?;
        let kind = def.machine.as_ref().map(Machine::kind);
        let fresh = || Block {
            faces: def.faces,
            rate: def.rate,
            front: def.tilt.unwrap_or(Face::South),
            machine: def.machine.clone().map(|machine| Box::new(self.world().usual(machine))),
            ..Block::new([])
        };
        let fits = |old: &Block<Ware>| {
            old.kind() == kind && def.tilt == Some(old.front).filter(|f| f.left().is_none())
        };
        let mut block = before.filter(fits).unwrap_or_else(fresh);
        let groups = def.groups.iter().map(|group| {
            // A container keeps the slots that edited content took away, but a machine has no use for them.
            let slots = group.containers.iter().flat_map(|&name| {
                let declared = self.def().container(name).filter(|_| kind.is_some());
                self.slots(name).iter().take(declared.map_or(usize::MAX, |c| c.slots as usize))
            });
            let plain = Group::new(group.name, group.role, slots.map(|&slot| slot.into()));
            Group { is_filtered: self.is_filtered(group.name), ..plain }
        });
        block.groups = groups.collect();
        block.is_halted = self.is(Switch::Locked);
        block.faces = block.faces.map(|name| name.filter(|&name| block.group(name).is_some()));
        while let Some(turned) = block.front.left().filter(|_| block.front != self.front(def)) {
            let from_right = |face: Face| face.opposite().left().unwrap_or(face);
            block.faces = Face::ALL.map(|face| block.faces[from_right(face) as usize]);
            block.front = turned;
        }
        Some(block)
    }
}

impl WorldState {
    /// All leave before any joins, as one that joins may have the slots of one that is gone.
    pub(super) fn update_members(&mut self) {
        let tiles = std::mem::take(&mut self.ducts.tiles);
        for &tile in &tiles {
            if let Some(&member) = self.ducts.members.get(&tile).filter(|_| !self.may_stay(tile)) {
                self.dismiss(tile, member);
            }
        }
        for tile in tiles {
            let newcomer = self.entities_on(tile).find(|entity| entity.is_fit_for(tile));
            if let Some(id) = newcomer.filter(|_| self.cargo_on(tile).is_none()).map(EntityRef::id)
            {
                self.enrol(tile, id);
            }
            let lock =
                self.cargo_on(tile).and_then(|it| Some((it.is(Switch::Locked), it.cargo_block()?)));
            if let Some((is_locked, _)) =
                lock.filter(|(is_locked, block)| *is_locked != block.is_halted)
            {
                _ = self.with_network(|network, world| network.set_halted(world, tile, is_locked));
            }
        }
    }

    /// Gives a machine the settings of the one of its kind that it replaces.
    pub(crate) fn pass_on_settings(&mut self, old: EntityId, new: EntityId) -> Option<()> {
        let (old, fresh) = (self.entity(old)?, self.entity(new)?.as_block(None)?);
        let before = old.cargo_block().cloned().or(old.data().map(|Mothballed(block)| block));
        let machine = before.filter(|before| before.kind() == fresh.kind())?.machine;
        self.keep_data(new, Some(&Mothballed(anonymous(Block { machine, ..fresh }))));
        Some(())
    }

    fn may_stay(&self, tile: Tile) -> bool {
        self.cargo_on(tile).is_some_and(|member| {
            let front = member.def().cargo_block().map(|def| member.front(def));
            member.is_fit_for(tile) && front == member.cargo_block().map(|block| block.front)
        })
    }

    fn dismiss(&mut self, tile: Tile, member: EntityId) {
        if let Some(block) = self.with_network(|network, world| network.remove(world, tile)) {
            self.keep_data(member, Some(&Mothballed(anonymous(block))));
        }
        self.ducts.members.remove(&tile);
    }

    fn enrol(&mut self, tile: Tile, id: EntityId) {
        let block =
            self.entity(id).and_then(|it| it.as_block(it.data().map(|Mothballed(old)| old)));
        self.ducts.members.insert(tile, id);
        let outcome = self.with_network(|network, world| match block {
            Some(block) => network.place_block(world, tile, block),
            None => network.place_duct(world, tile),
        });
        match outcome {
            Ok(()) => self.keep_data::<Mothballed>(id, None),
            Err(_) => _ = self.ducts.members.remove(&tile),
        }
    }
}
