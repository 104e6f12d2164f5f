//! Maintenance panels, and the wires behind them.

use hullwright_content::Prototype;
use hullwright_core::appearance::WiresVisuals;
use hullwright_core::{EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Effect, Mechanism, Occasion, Subject, ToolUse};
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_protocol::{EntityData, Refusal, Switch};
use serde::{Deserialize, Serialize};

use crate::control::{Control, Means};
use crate::indicator::Indicator;
use crate::records::CutWires;

/// Wires that can be cut and mended. Graphs read whether they are; they control nothing.
#[derive(Debug)]
pub struct Wires {
    /// How many there are.
    pub count: u32,
}

impl Wires {
    /// The quality of the tool that cuts and mends them.
    pub const TOOL: &str = "Cutting";

    /// The first wire that is not cut, or with `cut` false the first that is not whole.
    pub fn first_not(&self, entity: EntityRef<'_>, cut: bool) -> Option<u32> {
        let CutWires(severed) = entity.data().unwrap_or_default();
        (0..self.count).find(|wire| severed.contains(wire) != cut)
    }
}

/// What stands between an open panel and the wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WireGuard {
    /// The Fluent id of its description.
    pub examine: Option<Name>,
    /// Whether the wires can be reached.
    pub accessible: bool,
}

impl EntityData for WireGuard {
    const KEY: &'static str = "WiresPanelSecurity";
}

impl WireGuard {
    /// The guard that an entity has at present.
    pub fn of(entity: EntityRef<'_>) -> Option<Self> {
        entity.data().or_else(|| Some(entity.def().mechanism::<PanelSecurity>()?.guard))
    }
}

#[derive(Debug)]
struct PanelSecurity {
    guard: WireGuard,
    /// The node that the entity moves to when it spawns.
    level: Option<Name>,
}

impl Mechanism for Wires {}

impl Mechanism for PanelSecurity {
    fn react(&self, world: &mut WorldState, entity: EntityId, occasion: Occasion) {
        if let (Occasion::Started, Some(node)) = (occasion, self.level) {
            world.carry_out(&Effect::ChangeNode { node }, Subject { entity, user: None });
        }
    }
}

pub(crate) fn work_wire(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
    wire: u32,
    cut: bool,
) -> Result<(), Refusal> {
    let (actor, entity) = (world.find(user)?, world.find(target)?);
    actor.reach(entity)?;
    let wires = entity.def().mechanism::<Wires>().ok_or(Refusal::Lacks(name!("Wires")))?;
    if !entity.is(Switch::PanelOpen) {
        return Err(Refusal::MustBe { switch: Switch::PanelOpen, on: true });
    } else if WireGuard::of(entity).is_some_and(|guard| !guard.accessible) {
        return Err(Refusal::WiresGuarded);
    } else if !actor.held().is_some_and(|tool| tool.has_quality(Wires::TOOL.into())) {
        return Err(Refusal::NeedsTool(Wires::TOOL.into()));
    } else if wire >= wires.count {
        return Err(Refusal::NoSuchPart);
    }
    let mut severed: CutWires = entity.data().unwrap_or_default();
    if !(if cut { severed.0.insert(wire) } else { severed.0.remove(&wire) }) {
        return Err(Refusal::NothingHappens);
    }
    world.set_data(target, &severed);
    Ok(())
}

/// A layout has its own wires and those of its ancestors.
fn wire_count(layout: Prototype<'_>) -> u32 {
    let own = |layout: Prototype<'_>| {
        let wires = layout.written().get("wires").map_or(0, |wires| wires.items().len() as u32);
        wires.saturating_add(layout.written().field("dummyWires").unwrap_or(0))
    };
    layout.ancestors().into_iter().chain([layout]).map(own).fold(0, u32::saturating_add)
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("WiresPanel", |node, def, _| {
            def.add_switch(Switch::PanelOpen, node.field("open")?);
            if node.field_or("visible", true)? {
                def.add_mechanism(Indicator(
                    Switch::PanelOpen,
                    WiresVisuals::MaintenancePanelState.into(),
                ));
            }
            let tool = ToolUse {
                quality: node.field_or("openingTool", "Screwing".into())?,
                time: node.field_or("openDelay", Seconds::whole(1))?,
                fuel: Quantity::ZERO,
            };
            Control::add_both(def, Switch::PanelOpen, Means::Tool(tool));
            Ok(())
        })
        .component("LockedWiresPanel", |_, def, _| {
            def.guard((Switch::PanelOpen, true), (Switch::Locked, false));
            def.guard((Switch::PanelOpen, false), (Switch::Locked, false));
            Ok(())
        })
        .component("Wires", |node, def, reader| {
            let layout = reader.content().get("wireLayout", node.field::<Name>("layoutId")?);
            def.add_mechanism(Wires { count: layout.map_or(0, wire_count) });
            Ok(())
        })
        .component("WiresPanelSecurity", |node, def, _| {
            let accessible = node.field_or("wiresAccessible", true)?;
            let guard = WireGuard { examine: node.optional("examine")?, accessible };
            def.add_mechanism(PanelSecurity { guard, level: node.optional("securityLevel")? });
            Ok(())
        });
}
