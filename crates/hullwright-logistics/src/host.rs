//! The world's slots, as the cargo network sees them.

use std::cell::Cell;

use hullwright_cargo::{Host, Link, Network};
use hullwright_core::{Count, Name, Tile};
use hullwright_kernel::behaviour::{Flow, Occasion};
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_kernel::{EntityRef, ItemRef, SlotId, WorldState};
use hullwright_protocol::{Event, Loss, Switch, Ware};

use crate::filters::CargoFilters;
use crate::state::{Logistics, changes_of_membership, member_id, pending, relevant_changes};

/// How many prefetches pass between that of a slot and that of its holder. The slot says who holds
/// it, so it has to have arrived first.
const HOLDER_LAG: usize = 16;

/// Runs something on the network, with the world as its host.
///
/// The network wakes those who wait on the slots that it writes, so it is not told of them again.
pub(crate) fn with_network<T>(
    world: &mut WorldState,
    run: impl FnOnce(&mut Network<Ware>, &mut WorldHost<&mut WorldState>) -> T,
) -> T {
    // Only hooks that cannot change the world run while it is out.
    let mut network =
        world.system_mut::<Logistics>().network.take().expect("the network is not at work");
    world.set_listening::<Logistics>(changes_of_membership());
    let result = run(&mut network, &mut WorldHost::new(&mut *world));
    world.set_listening::<Logistics>(relevant_changes());
    world.system_mut::<Logistics>().network = Some(network);
    result
}

/// A borrowed world. A shared one will do for a network that is only asked a question.
pub(crate) trait Borrowed: std::ops::Deref<Target = WorldState> {
    fn exclusive(&mut self) -> &mut WorldState;
}

impl Borrowed for &WorldState {
    fn exclusive(&mut self) -> &mut WorldState {
        unreachable!("the network writes only to a host that it borrows mutably")
    }
}

impl Borrowed for &mut WorldState {
    #[inline]
    fn exclusive(&mut self) -> &mut WorldState {
        self
    }
}

pub(crate) struct WorldHost<W> {
    world: W,
    /// The last prototype that was looked up. One transfer asks about the same one several times.
    last_kind: Cell<Option<(Name, KindId)>>,
    /// A ring of the slots that were last prefetched.
    announced: [Cell<Option<u32>>; HOLDER_LAG],
    oldest: Cell<usize>,
}

#[inline]
fn world_slot(slot: hullwright_cargo::SlotId) -> SlotId {
    SlotId::from_index(slot.0)
}

impl<W: Borrowed> WorldHost<W> {
    pub(crate) fn new(world: W) -> Self {
        Self {
            world,
            last_kind: Cell::new(None),
            announced: Default::default(),
            oldest: Cell::new(0),
        }
    }

    pub(crate) fn world_mut(&mut self) -> &mut WorldState {
        self.world.exclusive()
    }

    #[inline]
    fn def(&self, ware: &Ware) -> Option<&EntityDef> {
        let rules = self.world.rules();
        if let Some((prototype, kind)) = self.last_kind.get()
            && prototype == ware.prototype
        {
            return Some(&rules[kind]);
        }
        let def = rules.entity(ware.prototype)?;
        self.last_kind.set(Some((ware.prototype, def.kind)));
        Some(def)
    }

    fn member(&self, tile: Tile) -> Option<EntityRef<'_>> {
        self.world.entity(member_id(&self.world, tile)?)
    }

    #[inline]
    fn allows(&self, slot: SlotId, ware: &Ware, flow: Flow) -> bool {
        self.world.slot_holder(slot).is_some_and(|holder| {
            !holder.is(Switch::Locked)
                && holder.def().mechanisms().all(|m| m.allows_cargo(holder, slot, ware, flow))
        })
    }

    fn note_link(&mut self, link: Link, is_linked: bool) {
        let world = self.world_mut();
        let [Some(entity), other] = [link.tile, link.other()].map(|tile| member_id(world, tile))
        else {
            return;
        };
        let (face, back) = (link.face, link.face.opposite());
        let occasion = if is_linked { Occasion::Linked } else { Occasion::Unlinked };
        let occasions = &mut pending(world).occasions;
        occasions.push((entity, occasion(face)));
        occasions.extend(other.map(|other| (other, occasion(back))));
        world.emit(match other {
            Some(other) if is_linked => Event::Linked { entity, face, other },
            _ => Event::Unlinked { entity, face, other },
        });
    }
}

impl<W: Borrowed> Host for WorldHost<W> {
    type Item = Ware;

    #[inline]
    fn stack(&self, slot: hullwright_cargo::SlotId) -> Option<(Ware, Count)> {
        self.world.item_in(world_slot(slot)).map(|item| (item.ware(), item.count()))
    }

    #[inline]
    fn prefetch(&self, slot: hullwright_cargo::SlotId) {
        self.world.prefetch_slot(world_slot(slot));
        let oldest = self.oldest.get() % HOLDER_LAG;
        self.oldest.set(oldest + 1);
        if let Some(earlier) = self.announced[oldest].replace(Some(slot.0)) {
            self.world.prefetch_holder(SlotId::from_index(earlier));
        }
    }

    #[inline]
    fn limit(&self, slot: hullwright_cargo::SlotId, ware: &Ware) -> Count {
        let def = self.def(ware).filter(|def| def.is_item);
        def.map_or(Count::ZERO, |def| self.world.slot_capacity(world_slot(slot), def))
    }

    fn remove(&mut self, slot: hullwright_cargo::SlotId, count: Count) {
        self.world_mut().remove_items(world_slot(slot), count, Loss::Voided);
    }

    fn insert(&mut self, slot: hullwright_cargo::SlotId, ware: &Ware, count: Count) {
        if let Some(kind) = self.def(ware).map(|def| def.kind) {
            self.world_mut().create_in_slot(world_slot(slot), kind, count, ware.data.clone());
        }
    }

    #[inline]
    fn transfer(
        &mut self,
        from: hullwright_cargo::SlotId,
        to: hullwright_cargo::SlotId,
        _: &Ware,
        count: Count,
    ) {
        let world = self.world_mut();
        let (from, to) = (world_slot(from), world_slot(to));
        let Some(good) = world.transfer(from, to, count) else { return };
        let holder = |slot| world.slot_holder(slot).map(EntityRef::id);
        if let (Some(from), Some(to)) = (holder(from), holder(to))
            && from != to
        {
            world.emit(Event::Carried { from, to, good, count });
        }
    }

    #[inline]
    fn may_give(&self, slot: hullwright_cargo::SlotId, ware: &Ware, _: Count) -> bool {
        let slot = world_slot(slot);
        let is_portable = self.world.item_in(slot).map(ItemRef::def).is_some_and(|def| {
            def.is_item && !def.is_unremovable && !def.stack.is_some_and(|stack| stack.unlimited)
        });
        is_portable && self.allows(slot, ware, Flow::Out)
    }

    #[inline]
    fn may_take(&self, slot: hullwright_cargo::SlotId, ware: &Ware, _: Count) -> bool {
        self.allows(world_slot(slot), ware, Flow::In)
    }

    fn admits(&self, block: Tile, group: Name, ware: &Ware) -> bool {
        self.member(block).zip(self.def(ware)).is_some_and(|(block, def)| block.admits(group, def))
    }

    fn connect(&mut self, link: Link) -> bool {
        let Some((a, b)) = self.member(link.tile).zip(self.member(link.other())) else {
            return false;
        };
        let is_allowed = [(a, link.face, b), (b, link.face.opposite(), a)].into_iter().all(
            |(own, face, other)| own.def().mechanisms().all(|m| m.allows_link(own, face, other)),
        );
        if is_allowed {
            self.note_link(link, true);
        }
        is_allowed
    }

    fn disconnected(&mut self, link: Link) {
        self.note_link(link, false);
    }

    fn changed(&mut self, tile: Tile) {
        if let Some(member) = member_id(&self.world, tile) {
            let world = self.world_mut();
            world.mark_changed(member);
            // A wing is saved with its own region, which may not be that of its entity.
            if world.rules().has_footprints()
                && world.entity(member).is_none_or(|it| it.position().tile() != tile)
            {
                world.mark_region_changed(tile.region());
            }
        }
    }
}
