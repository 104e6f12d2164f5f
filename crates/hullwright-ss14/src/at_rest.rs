//! The appearance data that the game's systems set as an entity spawns, where nothing here would change it later.

use hullwright_content::{Node, Prototype};
use hullwright_core::{Decimal, Name, Value};
use hullwright_world::mechanisms::Indicator;
use hullwright_world::{Registry, Switch};

type Reading = fn(&Node, Prototype<'_>) -> Option<Value>;

const YES: Reading = |_, _| Some(true.into());
const NO: Reading = |_, _| Some(false.into());

/// A component, a key after `enum.`, and its value, sorted by component. Machines are taken to have power.
const ENTRIES: &[(&str, &str, Reading)] = &[
    ("AnomalyCore", "AnomalyCoreVisuals.Decaying", |own, _| {
        Some((!flag(own, "isDecayed", false)).into())
    }),
    ("Apc", "ApcVisuals.ChargeState", |_, entity| {
        Some(if charge(entity)? > 0 { "Full" } else { "Lack" }.into())
    }),
    ("AtmosPipeLayers", "AtmosPipeLayerVisuals.Layer", |own, _| {
        own.get("pipeLayer")?.text().map(Value::from)
    }),
    ("BatteryVisuals", "BatteryVisuals.State", |_, entity| {
        Some(
            match charge(entity)? {
                0 => "Empty",
                101.. => "Full",
                _ => "Neither",
            }
            .into(),
        )
    }),
    ("ChamberMagazineAmmoProvider", "AmmoVisuals.BoltClosed", |own, _| {
        Some(own.get("boltClosed").map_or(Ok(false), Node::read::<bool>).ok()?.into())
    }),
    ("Computer", "ComputerVisuals.Powered", YES),
    ("Conveyor", "ConveyorVisuals.State", |_, _| Some("Off".into())),
    ("DisposalUnit", "DisposalUnitVisuals.Ready", YES),
    ("FaxMachine", "FaxMachineVisuals.VisualState", |_, _| Some("Normal".into())),
    ("Flash", "FlashVisuals.Flashing", NO),
    ("Foldable", "FoldedVisuals.State", |own, _| Some(flag(own, "folded", false).into())),
    ("GasCanister", "GasCanisterVisuals.PressureState", pressure_level),
    ("GasCanister", "GasCanisterVisuals.TankInserted", NO),
    ("GasVentPump", "VentPumpVisuals.State", |_, _| Some("Out".into())),
    ("GasVentScrubber", "ScrubberVisuals.State", |_, _| Some("Scrub".into())),
    ("Implanter", "ImplanterImplantOnlyVisuals.ImplantOnly", |own, _| {
        Some(flag(own, "implantOnly", false).into())
    }),
    ("Implanter", "ImplanterVisuals.Full", |own, _| {
        Some(own.get("implant").and_then(Node::text).is_some().into())
    }),
    ("MaterialStorage", "MaterialStorageVisuals.Inserting", NO),
    ("Microwave", "PowerDeviceVisuals.VisualState", |_, _| Some("Idle".into())),
    ("MobState", "MobStateVisuals.State", |_, _| Some("Alive".into())),
    ("NavMapBeacon", "NavMapBeaconVisuals.Enabled", |own, _| {
        Some(flag(own, "enabled", true).into())
    }),
    ("Paper", "PaperVisuals.Stamp", |own, _| own.get("stampState")?.text().map(Value::from)),
    ("Paper", "PaperVisuals.Status", |own, _| {
        own.get("content")?.text().filter(|it| !it.is_empty()).map(|_| "Written".into())
    }),
    ("Smes", "SmesVisuals.LastChargeLevel", |_, entity| {
        Some(((charge(entity)? + 24) / 25).min(5).into())
    }),
    ("SpaceHeater", "SpaceHeaterVisuals.State", |_, _| Some("Off".into())),
    ("Storage", "StorageVisuals.Open", NO),
    ("Storage", "SharedBagOpenVisuals.BagState", |_, _| Some("Closed".into())),
    ("TechnologyDisk", "TechDiskVisuals.Tier", |own, _| {
        Some(own.field_or("tier", 1_i64).ok()?.into())
    }),
    ("Thruster", "ThrusterVisualState.State", |own, _| Some(flag(own, "enabled", true).into())),
    ("TimerTriggerVisuals", "Trigger.TriggerVisuals.VisualState", |_, _| Some("Unprimed".into())),
    ("Toilet", "ToiletVisuals.SeatVisualState", |_, _| Some("SeatDown".into())),
    ("ToolOpenable", "ToolOpenableVisuals.ToolOpenableVisualState", |_, _| Some("Closed".into())),
];

fn flag(fields: &Node, key: &str, usual: bool) -> bool {
    fields.field_or(key, usual).unwrap_or(usual)
}

fn number(value: &Node) -> Option<f64> {
    value.read::<Decimal>().ok().map(Decimal::to_f64)
}

/// In hundredths, and more than all for a battery that is full.
fn charge(entity: Prototype<'_>) -> Option<i64> {
    let battery = entity.component("Battery")?;
    let [now, most] = ["startingCharge", "maxCharge"].map(|key| battery.get(key).and_then(number));
    let part = now.unwrap_or_default() / most?;
    Some((part * 100.0) as i64 + i64::from(part >= 1.0))
}

/// Which of a canister's four lights shows.
fn pressure_level(canister: &Node, _: Prototype<'_>) -> Option<Value> {
    const GAS_CONSTANT: f64 = 8.314;
    const KILOPASCALS: [f64; 3] = [10.0, 101.325, 1519.875];
    let gas = canister.get("gasMixture");
    let field = |key| gas?.get(key);
    let moles: f64 = field("moles").into_iter().flat_map(Node::children).filter_map(number).sum();
    let [kelvin, litres] =
        ["temperature", "volume"].map(|key| field(key).and_then(number).unwrap_or(1.0));
    let pressure = moles * GAS_CONSTANT * kelvin / litres;
    Some(KILOPASCALS.iter().map(|&least| i64::from(pressure >= least)).sum::<i64>().into())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.after_component("Appearance", |_, def, reader| {
        let (entity, Some(data)) = (reader.prototype(), &mut def.appearance) else { return Ok(()) };
        for (name, fields) in entity.components() {
            let first = ENTRIES.partition_point(|own| own.0 < name.as_str());
            for (_, key, read) in ENTRIES[first..].iter().take_while(|own| name == own.0) {
                let key = Name::new(&format!("enum.{key}"));
                data.put(key, data.get(key).or_else(|| read(fields, entity)));
            }
        }
        if ["GasCanister", "DisposalUnit"].into_iter().any(|it| entity.component(it).is_some()) {
            def.add_mechanism(Indicator(Switch::Anchored, "enum.AnchorVisuals.Anchored".into()));
        }
        Ok(())
    });
}
