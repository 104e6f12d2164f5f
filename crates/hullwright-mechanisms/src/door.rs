//! Doors and their bolts.

use hullwright_content::{Node, ValueError};
use hullwright_core::appearance::{Appearance, DoorState, DoorVisuals, PowerDeviceVisuals};
use hullwright_core::{EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Mechanism, Occasion, ToolUse};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Reader, Registry, WorldState};
use hullwright_protocol::Switch;

use crate::control::{Control, Means};
use crate::indicator::Indicator;

/// A door is open or shut at once as far as the rules go, and takes time only to be seen doing it.
#[derive(Debug)]
struct Door {
    opening: Seconds,
    closing: Seconds,
}

impl Mechanism for Door {
    fn react(&self, world: &mut WorldState, door: EntityId, occasion: Occasion) {
        if let Occasion::Switched { switch: Switch::Open, on, .. } = occasion {
            let time = if on { self.opening } else { self.closing };
            world.set_alarm(door, name!("Door"), world.rate().ticks(time));
        }
    }

    fn show(&self, door: EntityRef<'_>, appearance: &mut Appearance) {
        let state = match (door.is(Switch::Open), door.has_alarm(name!("Door"))) {
            (true, true) => DoorState::Opening,
            (true, false) => DoorState::Open,
            (false, true) => DoorState::Closing,
            (false, false) if door.is(Switch::Welded) => DoorState::Welded,
            (false, false) => DoorState::Closed,
        };
        appearance.set(DoorVisuals::State, state);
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
    let both = |one, two| {
        let halves = [
            node.field_or(one, Seconds::from_millis(400))?,
            node.field_or(two, Seconds::from_millis(200))?,
        ];
        Ok(halves.into_iter().sum())
    };
    def.add_mechanism(Door {
        opening: both("openTimeOne", "openTimeTwo")?,
        closing: both("closeTimeOne", "closeTimeTwo")?,
    });
    Ok(())
}

/// Pulsing the wires behind an open panel works the bolts.
fn bolts(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    def.add_switch(Switch::Bolted, node.field("boltsDown")?);
    def.add_mechanism(Indicator(Switch::Bolted, DoorVisuals::BoltLights.into()));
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

/// What needs power has it until the host or a power network says otherwise.
fn power(_: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    def.add_switch(Switch::Powered, true);
    def.add_mechanism(Indicator(Switch::Powered, PowerDeviceVisuals::Powered.into()));
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("Door", door)
        .component("DoorBolt", bolts)
        .component("DoorSignalControl", |node, def, _| {
            for (port, default, on) in [("openPort", "Open", true), ("closePort", "Close", false)] {
                let signal = Means::Signal(node.field_or(port, default.into())?);
                def.add_mechanism(Control::new(Switch::Open, on, signal));
            }
            Ok(())
        })
        .component("Airlock", |node, def, _| {
            let is_emergency: bool = node.field("emergencyAccess")?;
            def.appearance
                .iter_mut()
                .for_each(|data| data.set(DoorVisuals::EmergencyLights, is_emergency));
            Ok(())
        })
        .component("ApcPowerReceiver", power)
        .component("PowerReceiver", power);
}
