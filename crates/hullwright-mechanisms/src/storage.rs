//! What takes in whatever is clicked on it: slots, bags and tables. Also seats.

use hullwright_content::{Node, ValueError};
use hullwright_core::appearance::ItemCabinetVisuals;
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::behaviour::{Click, Mechanism, Move, Occasion, Offer, Requirement};
use hullwright_kernel::rules::{Access, EntityDef, Fill, Spill, Unless};
use hullwright_kernel::{EntityRef, Reader, Registry, WorldState};
use hullwright_protocol::{ItemFilter, Switch, Whitelist};

use crate::indicator::{ContentsIndicator, Indicator};

/// The signal on which a machine that is being taken apart gives up what it holds.
pub const DECONSTRUCTED: &str = "MachineDeconstructedEvent";

/// A container that an item can be clicked into.
///
/// Its [remedy](Mechanism::remedy) is the insertion alone. The container may have to be opened or
/// unlocked first.
#[derive(Debug)]
pub struct Receptacle {
    container: Name,
    capacity: usize,
    whitelist: Option<Whitelist>,
    blacklist: Option<Whitelist>,
}

impl Receptacle {
    fn read(container: Name, capacity: usize, node: &Node) -> Result<Self, ValueError> {
        let (whitelist, blacklist) = (node.optional("whitelist")?, node.optional("blacklist")?);
        Ok(Self { container, capacity, whitelist, blacklist })
    }
}

impl Mechanism for Receptacle {
    fn stores_items(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let item = click.loose_item(target)?.item();
        let fits = target.is_accessible(self.container)
            && target.contents(self.container).count() < self.capacity
            && self.whitelist.as_ref().is_none_or(|list| list.admits(item))
            && !self.blacklist.as_ref().is_some_and(|list| list.admits(item));
        fits.then_some(Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(item) = click.item {
            world.move_entity(item, Place::Inside(click.target, self.container));
        }
    }

    fn remedy(&self, entity: EntityRef<'_>, requirement: &Requirement) -> Option<Move> {
        matches!(*requirement, Requirement::Container { container, filled: true } if container == self.container).then_some(())?;
        let admits = |def: &&EntityDef| {
            self.whitelist.as_ref().is_none_or(|list| list.admits_def(def))
                && !self.blacklist.as_ref().is_some_and(|list| list.admits_def(def))
        };
        let mut items = entity
            .world()
            .rules()
            .entities()
            .iter()
            .filter(|def| def.is_item && !def.is_unremovable);
        Some(Move::Insert {
            filter: ItemFilter::Prototype(items.find(admits)?.id),
            amount: Count::ONE,
            typical: None,
        })
    }
}

/// Containers that are emptied when the machine is taken apart.
#[derive(Debug)]
pub struct Ejector(pub Vec<Name>);

impl Mechanism for Ejector {
    fn react(&self, world: &mut WorldState, entity: EntityId, occasion: Occasion) {
        if matches!(occasion, Occasion::Signal(signal) if signal == DECONSTRUCTED) {
            self.0.iter().for_each(|&container| world.empty_container(entity, container));
        }
    }
}

/// A table or the like: an item that is clicked on it is put down there.
#[derive(Debug)]
pub struct Surface;

impl Mechanism for Surface {
    fn stores_items(&self) -> bool {
        true
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        click.loose_item(target).filter(|_| target.holder().is_none()).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some((item, at)) =
            click.item.zip(world.entity(click.target).map(EntityRef::position))
        {
            world.move_entity(item, at.into());
        }
    }
}

fn item_slots(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let mut ejected = Vec::new();
    for (container, slot) in node.pairs::<Node>("slots")? {
        let is_locked = slot.field("locked")? || slot.field("disableEject")?;
        let declared = def.add_container(container);
        declared.access = if is_locked { Access::Sealed } else { Access::Free };
        if slot.field("ejectOnBreak")? {
            declared.spill = Spill::WhenBroken;
        }
        let fill = |prototype| Fill { container, prototype, unless: Unless::Occupied };
        def.fills.extend(slot.optional("startingItem")?.map(fill));
        ejected.extend(slot.field_or("ejectOnDeconstruct", true)?.then_some(container));
        if slot.field_or("insertOnInteract", true)? {
            def.add_mechanism(Receptacle::read(container, 1, &slot)?);
        }
    }
    def.add_mechanism(Ejector(ejected));
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("ItemSlots", item_slots)
        .component("ItemCabinet", |node, def, _| {
            let slot = node.field_or("slot", "ItemCabinet".into())?;
            def.add_mechanism(ContentsIndicator(slot, ItemCabinetVisuals::ContainsItem.into()));
            def.add_mechanism(Indicator(Switch::Open, ItemCabinetVisuals::IsOpen.into()));
            def.add_container(slot).access = Access::WhenOpen;
            Ok(())
        })
        // The shapes and sizes of a bag's grid are left to the host.
        .component("Storage", |node, def, _| {
            let container = def.add_container("storagebase");
            (container.access, container.spill) = (Access::Free, Spill::WhenBroken);
            let receptacle = Receptacle::read(container.name, usize::MAX, node)?;
            if node.field_or("clickInsert", true)? {
                def.add_mechanism(receptacle);
            }
            Ok(())
        })
        .component("Strap", |_, def, _| {
            let seat = def.add_container("strap");
            (seat.access, seat.spill) = (Access::Free, Spill::Always);
            def.add_mechanism(Ejector(vec!["strap".into()]));
            Ok(())
        })
        .component("EmptyOnMachineDeconstruct", |node, def, _| {
            def.add_mechanism(Ejector(node.field("containers")?));
            Ok(())
        })
        .component("PlaceableSurface", |node, def, _| {
            if node.field_or("isPlaceable", true)? {
                def.add_mechanism(Surface);
            }
            Ok(())
        });
}
