//! What opens and shuts, and what keeps it shut: crates, cabinets, welds and locks.

use hullwright_content::{Node, ValueError};
use hullwright_core::appearance::{LockVisuals, OpenableVisuals, StorageVisuals, WeldableVisuals};
use hullwright_core::view::Place;
use hullwright_core::{EntityId, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Mechanism, Occasion, ToolUse};
use hullwright_kernel::rules::{Access, EntityDef, Spill};
use hullwright_kernel::{EntityRef, Reader, Registry, WorldState};
use hullwright_protocol::{Refusal, Switch};

use crate::control::{Control, Means};
use crate::indicator::Indicator;

/// A crate or locker: opening it tips it out, and shutting it takes in what lies on its tile.
#[derive(Debug)]
pub struct Locker;

impl Mechanism for Locker {
    fn objection(
        &self,
        locker: EntityRef<'_>,
        user: EntityId,
        switch: Switch,
        _: bool,
    ) -> Option<Refusal> {
        let is_inside = locker.world().entity(user)?.holder()?.id() == locker.id();
        (is_inside && switch != Switch::Open).then_some(Refusal::ShutAway)
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        let inside = name!("entity_storage");
        match occasion {
            Occasion::Switched { switch: Switch::Open, on: true, .. } => {
                world.empty_container(id, inside)
            }
            Occasion::Switched { switch: Switch::Open, on: false, .. } => {
                let locker = world.entity(id).filter(|locker| locker.holder().is_none());
                let on_tile =
                    locker.into_iter().flat_map(|e| world.entities_on(e.position().tile()));
                let loose = on_tile.filter(|e| e.def().is_item && !e.is(Switch::Anchored));
                for item in loose.map(EntityRef::id).collect::<Vec<_>>() {
                    world.move_entity(item, Place::Inside(id, inside));
                }
            }
            _ => {}
        }
    }
}

fn weldable(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    def.add_switch(Switch::Welded, node.field_or("isWelded", def.switches.has(Switch::Welded))?);
    def.add_mechanism(Indicator(Switch::Welded, WeldableVisuals::IsWelded.into()));
    def.guard((Switch::Welded, true), (Switch::Open, false));
    def.guard((Switch::Open, true), (Switch::Welded, false));
    let tool = ToolUse {
        quality: node.field_or("weldingQuality", "Welding".into())?,
        time: node.field_or("time", Seconds::whole(1))?,
        fuel: node.field_or("fuel", Quantity::units(3))?,
    };
    Control::add_both(def, Switch::Welded, Means::Tool(tool));
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("EntityStorage", |node, def, _| {
            def.add_switch(Switch::Open, node.field("open")?);
            let container = def.add_container("entity_storage");
            (container.access, container.spill) = (Access::WhenOpen, Spill::WhenBroken);
            Control::add_both(def, Switch::Open, Means::Hand);
            def.add_mechanism(Locker);
            def.add_mechanism(Indicator(Switch::Open, StorageVisuals::Open.into()));
            Ok(())
        })
        .component("Openable", |node, def, _| {
            def.add_switch(Switch::Open, node.field("opened")?);
            def.add_mechanism(Indicator(Switch::Open, OpenableVisuals::Opened.into()));
            def.add_mechanism(Control::new(Switch::Open, true, Means::Hand));
            if node.field("closeable")? {
                def.add_mechanism(Control::new(Switch::Open, false, Means::Hand));
            }
            Ok(())
        })
        .component("Weldable", weldable)
        // Who holds the key is for the host to judge, before it passes the act on.
        .component("Lock", |node, def, _| {
            def.add_switch(Switch::Locked, node.field_or("locked", true)?);
            def.add_mechanism(Indicator(Switch::Locked, LockVisuals::Locked.into()));
            def.guard((Switch::Open, true), (Switch::Locked, false));
            def.guard((Switch::Locked, true), (Switch::Open, false));
            Control::add_both(def, Switch::Locked, Means::Hand);
            Ok(())
        });
}
