//! Tools that wear out.

use hullwright_core::{Count, EntityId};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{ItemRef, WorldState};
use hullwright_protocol::Loss;

use crate::records::Worn;

/// The `Wear` component: the crafts that a tool lasts for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uses(pub(crate) Count);

/// The `Wear` of a prototype.
#[easy_ext::ext(WearDef)]
pub impl EntityDef {
    /// The crafts that it lasts for as a tool, if it wears out.
    fn uses(&self) -> Option<Count> {
        self.part().map(|&Uses(uses)| uses)
    }
}

/// Items as tools that wear out.
#[easy_ext::ext(WearItem)]
pub impl ItemRef<'_> {
    /// The crafts that each has left in it, if it is a tool that wears out.
    fn uses_left(self) -> Option<Count> {
        let uses = self.def().uses()?;
        let Worn(worn) = self.entity().and_then(|tool| tool.data()).unwrap_or_default();
        Some((uses - worn).max(Count::ONE))
    }
}

/// Counts one craft against a tool, and ends it if that was its last.
pub(crate) fn wear(world: &mut WorldState, id: EntityId) {
    let Some(tool) = world.entity(id) else { return };
    let (slot, Worn(worn)) = (tool.item().slot(), tool.data().unwrap_or_default());
    if tool.item().uses_left() == Some(Count::ONE) {
        world.remove_data::<Worn>(id);
        world.remove_items(slot, Count::ONE, Loss::WornOut);
    } else {
        world.set_data(id, &Worn(worn + Count::ONE));
    }
}
