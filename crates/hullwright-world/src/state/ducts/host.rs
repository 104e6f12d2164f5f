//! The world's slots, as the cargo network sees them.

use hullwright_cargo::{Host, Link, SlotId};
use hullwright_core::{Count, Name, Tile};

use crate::behaviour::Occasion;
use crate::cargo::{Flow, Ware};
use crate::state::Item;
use crate::{Event, Loss, Switch, WorldState};

impl WorldState {
    fn allows_cargo(&self, slot: SlotId, ware: &Ware, flow: Flow) -> bool {
        self.slot_holder(slot.into()).is_some_and(|holder| {
            let mut mechanisms = holder.def().mechanisms();
            !holder.is(Switch::Locked)
                && mechanisms.all(|m| m.allows_cargo(holder, slot.into(), ware, flow))
        })
    }

    /// The network wakes those who wait on its own writes.
    fn forget_write(&mut self, slot: SlotId) {
        self.ducts.written.retain(|&written| written != slot.into());
    }

    fn note_link(&mut self, link: Link, is_linked: bool) {
        let ends = [link.tile, link.other()].map(|tile| self.ducts.members.get(&tile).copied());
        let [Some(entity), other] = ends else { return };
        let (face, back) = (link.face, link.face.opposite());
        let occasion = if is_linked { Occasion::Linked } else { Occasion::Unlinked };
        self.ducts.occasions.push((entity, occasion(face)));
        self.ducts.occasions.extend(other.map(|other| (other, occasion(back))));
        self.emit(match other {
            Some(other) if is_linked => Event::Linked { entity, face, other },
            _ => Event::Unlinked { entity, face, other },
        });
    }
}

/// This is for the world's own network. Behaviours move items with [`WorldState::move_items`].
#[doc(hidden)]
impl Host for WorldState {
    type Item = Ware;

    fn stack(&self, slot: SlotId) -> Option<(Ware, Count)> {
        self.item_in(slot.into()).map(|item| (item.ware(), item.count()))
    }

    fn prefetch(&self, slot: SlotId) {
        self.slots.prefetch(slot.into());
    }

    fn limit(&self, slot: SlotId, ware: &Ware) -> Count {
        let is_item = self.rules.entity(ware.prototype).is_some_and(|def| def.is_item);
        if is_item { self.limit_of(slot.into(), ware) } else { Count::ZERO }
    }

    fn remove(&mut self, slot: SlotId, count: Count) {
        self.remove_items(slot.into(), count, Loss::Voided);
        self.forget_write(slot);
    }

    fn insert(&mut self, slot: SlotId, ware: &Ware, count: Count) {
        let Some(kind) = self.rules.entity(ware.prototype).map(|def| def.kind) else { return };
        self.note_made(kind, count);
        self.add_to(slot.into(), Item { kind, count, data: ware.data.clone(), entity: None });
        self.forget_write(slot);
    }

    fn transfer(&mut self, from: SlotId, to: SlotId, _: &Ware, count: Count) {
        let Some(item) = self.take(from.into(), count) else { return };
        let good = self.rules[item.kind].good();
        self.add_to(to.into(), item);
        [from, to].into_iter().for_each(|slot| self.forget_write(slot));
        if let [Some(from), Some(to)] = [from, to].map(|slot| self.slots.holder(slot.into()))
            && from != to
        {
            self.emit(Event::Carried { from, to, good, count });
        }
    }

    fn may_give(&self, slot: SlotId, ware: &Ware, _: Count) -> bool {
        let is_portable = self.item_in(slot.into()).map(|item| item.def()).is_some_and(|def| {
            def.is_item && !def.is_unremovable && !def.stack.is_some_and(|stack| stack.unlimited)
        });
        is_portable && self.allows_cargo(slot, ware, Flow::Out)
    }

    fn may_take(&self, slot: SlotId, ware: &Ware, _: Count) -> bool {
        self.allows_cargo(slot, ware, Flow::In)
    }

    fn admits(&self, block: Tile, group: Name, ware: &Ware) -> bool {
        let found = self.cargo_on(block).zip(self.rules.entity(ware.prototype));
        found.is_some_and(|(block, def)| block.admits(group, def))
    }

    fn connect(&mut self, link: Link) -> bool {
        let Some((a, b)) = self.cargo_on(link.tile).zip(self.cargo_on(link.other())) else {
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
        if let Some(&member) = self.ducts.members.get(&tile) {
            self.touch(member);
        }
    }
}
