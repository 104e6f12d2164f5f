//! What opens and shuts, and what keeps it shut: doors, crates, bolts, welds and locks.

use hullwright_content::{Node, ValueError};
use hullwright_core::view::Place;
use hullwright_core::{EntityId, Name, Quantity, Seconds, name};

use super::{Control, Means};
use crate::behaviour::{Mechanism, Occasion, ToolUse};
use crate::rules::{Access, EntityDef, Spill};
use crate::{EntityRef, Reader, Refusal, Registry, Switch, WorldState};

/// A crate or locker: opening it tips it out, and shutting it takes in what lies on its tile.
#[derive(Debug)]
struct Locker;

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

fn door(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let state: Name = node.field("state")?;
    def.add_switch(Switch::Open, state.eq_ignore_ascii_case("Open"));
    def.add_switch(Switch::Welded, state.eq_ignore_ascii_case("Welded"));
    if node.field_or("clickOpen", true)? || node.field_or("bumpOpen", true)? {
        Control::add_both(def, Switch::Open, Means::Hand);
    }
    if node.field_or("canPry", true)? {
        let time = node.field_or("pryTime", Seconds::from_millis(1500))?;
        let tool = ToolUse { quality: "Prying".into(), time, fuel: Quantity::ZERO };
        Control::add_both(def, Switch::Open, Means::Tool(tool));
    }
    Ok(())
}

fn weldable(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    def.add_switch(Switch::Welded, node.field_or("isWelded", def.switches.has(Switch::Welded))?);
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

/// Pulsing the wires behind an open panel works the bolts.
fn bolts(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    def.add_switch(Switch::Bolted, node.field("boltsDown")?);
    for on in [true, false] {
        def.guard((Switch::Open, on), (Switch::Bolted, false));
        def.guard((Switch::Bolted, on), (Switch::PanelOpen, true));
    }
    for quality in ["Pulsing", "Multitool"] {
        let tool = ToolUse { quality: quality.into(), time: Seconds::ZERO, fuel: Quantity::ZERO };
        Control::add_both(def, Switch::Bolted, Means::Tool(tool));
    }
    Ok(())
}

pub(super) fn register(registry: &mut Registry) {
    registry
        .component("Door", door)
        .component("EntityStorage", |node, def, _| {
            def.add_switch(Switch::Open, node.field("open")?);
            let container = def.add_container("entity_storage");
            (container.access, container.spill) = (Access::WhenOpen, Spill::WhenBroken);
            Control::add_both(def, Switch::Open, Means::Hand);
            def.add_mechanism(Locker);
            Ok(())
        })
        .component("Openable", |node, def, _| {
            def.add_switch(Switch::Open, node.field("opened")?);
            def.add_mechanism(Control::new(Switch::Open, true, Means::Hand));
            if node.field("closeable")? {
                def.add_mechanism(Control::new(Switch::Open, false, Means::Hand));
            }
            Ok(())
        })
        .component("DoorSignalControl", |node, def, _| {
            for (port, default, on) in [("openPort", "Open", true), ("closePort", "Close", false)] {
                let signal = Means::Signal(node.field_or(port, default.into())?);
                def.add_mechanism(Control::new(Switch::Open, on, signal));
            }
            Ok(())
        })
        .component("Weldable", weldable)
        .component("DoorBolt", bolts)
        // Who holds the key is for the host to judge, before it passes the act on.
        .component("Lock", |node, def, _| {
            def.add_switch(Switch::Locked, node.field_or("locked", true)?);
            def.guard((Switch::Open, true), (Switch::Locked, false));
            def.guard((Switch::Locked, true), (Switch::Open, false));
            Control::add_both(def, Switch::Locked, Means::Hand);
            Ok(())
        });
}
