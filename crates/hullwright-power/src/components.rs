//! Reads the four power components.

use std::ops::RangeInclusive;

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::Name;
use hullwright_kernel::Reader;
use hullwright_kernel::rules::{Access, EntityDef, Port, Spill};
use hullwright_protocol::{Refusal, Switch};

use crate::def::{BatteryDef, ConductorDef, DeviceDef, GeneratorDef, PowerDef, Role};
use crate::limits;
use crate::mechanism::{Conducts, Controls, FuelHatch};

const WATTS: u64 = u32::MAX as u64;

pub(crate) const CONDUCTOR_FIELDS: &[&str] = &["network", "up", "down"];
pub(crate) const GENERATOR_FIELDS: &[&str] =
    &["network", "priority", "on", "adjustable", "ports", "output", "fuels", "container"];
#[rustfmt::skip]
pub(crate) const BATTERY_FIELDS: &[&str] = &[
    "network", "priority", "on", "adjustable", "ports",
    "capacity", "charge", "chargeRate", "dischargeRate", "restart", "levels",
];
pub(crate) const CONSUMER_FIELDS: &[&str] =
    &["network", "priority", "on", "adjustable", "ports", "draw"];

fn whole(node: &Node, unit: &str, range: RangeInclusive<u64>) -> Result<u64, ValueError> {
    let expected = format!("a whole number of {unit} from {} to {}", range.start(), range.end());
    node.parse(&expected, |text| text.parse().ok().filter(|number| range.contains(number)))
}

fn whole_or(
    node: &Node,
    (key, default): (&str, u64),
    unit: &str,
    range: RangeInclusive<u64>,
) -> Result<u64, ValueError> {
    node.optional::<Node>(key)?.map_or(Ok(default), |value| whole(&value, unit, range))
}

pub(crate) fn conductor(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<(), ValueError> {
    if def.footprint().is_large() {
        let text = "a conductor covers one tile, so it can have no `Footprint`";
        reader.report(Problem::error(text), node.span());
    }
    def.insert_part(ConductorDef {
        network: node.optional("network")?,
        up: node.field("up")?,
        down: node.field("down")?,
    });
    def.add_mechanism(Conducts);
    Ok(())
}

/// Reads the fields that all devices have.
fn device(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
    role: Role,
) -> Result<(), ValueError> {
    if def.power_device().is_some() {
        let text =
            "an entity can have only one of `GridGenerator`, `GridBattery` and `GridConsumer`";
        reader.report(Problem::error(text), node.span());
        return Ok(());
    }
    let priority = match node.optional::<Node>("priority")? {
        Some(value) => value.parse("a whole number such as 2 or -1", |text| text.parse().ok())?,
        None => 0,
    };
    let ports = node.field::<Vec<Node>>("ports")?;
    let device = DeviceDef {
        ports: ports
            .iter()
            .map(|own| Port::read(own, def.footprint()))
            .collect::<Result<_, _>>()?,
        network: node.optional("network")?,
        priority,
        starts_on: node.field_or("on", true)?,
        is_adjustable: node.field_or("adjustable", true)?,
        role,
    };
    if matches!(device.role, Role::Consumer { .. }) {
        def.add_switch(Switch::Powered, false);
    }
    def.insert_part(device);
    def.add_mechanism(Controls);
    Ok(())
}

pub(crate) fn generator(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<(), ValueError> {
    let output = whole(&node.required("output")?, "watts", 1..=WATTS)?;
    let mut fuels = Vec::new();
    for (id, joules) in node.pairs::<Node>("fuels")? {
        let content = reader.content();
        if content.get("entity", id).or_else(|| content.get("stack", id)).is_none() {
            let known =
                content.of_kind("stack").chain(content.of_kind("entity")).map(|found| found.id());
            let text = Refusal::unknown_id("stack or entity", id, known).to_string();
            reader.report(Problem::error(text), joules.span());
        }
        fuels.push((id, whole(&joules, "joules", 1..=limits::JOULES)?));
    }
    let container: Name = node.field_or("container", "fuel".into())?;
    // A container with slots is a cargo group, which takes clicks by its own rules.
    if !fuels.is_empty() && def.container(container).is_none_or(|found| found.slots == 0) {
        let hatch = def.add_container(container);
        if hatch.access == Access::Sealed {
            (hatch.access, hatch.spill) = (Access::Free, Spill::Always);
        }
        def.add_mechanism(FuelHatch(container));
    }
    device(node, def, reader, Role::Generator(GeneratorDef { output, fuels, container }))
}

pub(crate) fn battery(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<(), ValueError> {
    let capacity = whole(&node.required("capacity")?, "joules", 1..=limits::JOULES)?;
    let battery = BatteryDef {
        capacity,
        charge: whole_or(node, ("charge", 0), "joules", 0..=capacity)?,
        charge_rate: whole(&node.required("chargeRate")?, "watts", 0..=WATTS)?,
        discharge_rate: whole(&node.required("dischargeRate")?, "watts", 1..=WATTS)?,
        restart: whole_or(node, ("restart", capacity.div_ceil(10)), "joules", 0..=capacity)?,
        levels: whole_or(node, ("levels", 4), "levels", 1..=limits::BATTERY_LEVELS)?,
    };
    device(node, def, reader, Role::Battery(battery))
}

pub(crate) fn consumer(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<(), ValueError> {
    let draw = whole(&node.required("draw")?, "watts", 0..=WATTS)?;
    device(node, def, reader, Role::Consumer { draw })
}
