use std::fmt;

use hullwright_core::{Count, Name, Value, name};
use hullwright_protocol::{Attached, ItemFacts, Ware};

use super::EntityRef;
use crate::rules::{EntityDef, KindId};
use crate::state::WorldState;
use crate::storage::slots::{Slot, SlotId};

/// The items in one slot, for reading.
#[derive(Clone, Copy)]
pub struct ItemRef<'w> {
    world: &'w WorldState,
    slot: SlotId,
    item: &'w Slot,
}

impl<'w> ItemRef<'w> {
    #[inline]
    pub(crate) fn new(world: &'w WorldState, slot: SlotId, item: &'w Slot) -> Self {
        Self { world, slot, item }
    }

    /// The attached data in which the stand-in for a missing prototype keeps its id.
    pub(crate) fn missing_key() -> Name {
        name!("hullwright.missing")
    }

    /// The prototype that they were saved as, if the content lacks it.
    pub fn stands_for(self) -> Option<Name> {
        (self.item.kind == KindId::MISSING).then_some(())?;
        match self.attached().get(Self::missing_key())? {
            Value::Text(prototype) => Some(prototype),
            _ => None,
        }
    }

    /// What tells them from items that they do not stack with.
    #[inline]
    pub fn ware(self) -> Ware {
        Ware { prototype: self.def().usual, data: self.attached().clone() }
    }

    /// The slot.
    #[inline]
    pub fn slot(self) -> SlotId {
        self.slot
    }

    /// What they are.
    #[inline]
    pub fn def(self) -> &'w EntityDef {
        &self.world.rules[self.item.kind]
    }

    /// How many there are.
    #[inline]
    pub fn count(self) -> Count {
        self.item.count
    }

    /// The data that rides along with them.
    #[inline]
    pub fn attached(self) -> &'w Attached {
        &self.item.data
    }

    /// That part of it which is not hidden. Crew go by this alone.
    pub fn visible_data(self) -> impl Iterator<Item = (Name, Value)> + 'w {
        let catalog = self.world.rules.catalog();
        self.attached().iter().filter(|&(key, _)| !catalog.attachment(key).is_hidden)
    }

    /// Whether crew can see something on them that makes them leave them alone.
    pub fn is_shunned(self) -> bool {
        let catalog = self.world.rules.catalog();
        let mut marks = self.visible_data().filter(|&(_, value)| value != Value::Bool(false));
        marks.any(|(key, _)| catalog.attachment(key).is_shunned)
    }

    /// The entity, unless they are only a number in a container.
    #[inline]
    pub fn entity(self) -> Option<EntityRef<'w>> {
        self.world.entity_at(self.item.entity)
    }

    /// Whether they have a tag.
    pub fn has_tag(self, tag: Name) -> bool {
        self.entity().map_or_else(|| self.def().tags.contains(&tag), |entity| entity.has_tag(tag))
    }

    /// Whether `amount` of them can be given up as an ingredient.
    #[inline]
    pub fn can_give(self, amount: Count) -> bool {
        self.count() >= amount && !self.def().is_unremovable
    }
}

impl fmt::Debug for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.count(), self.def().id)
    }
}

impl ItemFacts for ItemRef<'_> {
    fn prototype(self) -> Name {
        self.def().id
    }

    fn stack(self) -> Option<Name> {
        self.def().stack.map(|stack| stack.id)
    }

    fn size(self) -> Option<Name> {
        self.def().size
    }

    fn has_component(self, name: Name) -> bool {
        self.def().has_component(name)
    }

    fn has_tag(self, tag: Name) -> bool {
        ItemRef::has_tag(self, tag)
    }
}
