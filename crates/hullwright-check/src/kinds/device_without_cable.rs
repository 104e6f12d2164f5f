use foldhash::HashMap;
use hullwright_content::Problem;
use hullwright_core::name;
use hullwright_map::MapEntity;

use super::{Kind, Reach, only_in_maps};
use crate::maps::{CheckedMap, Placed};

pub(super) const KIND: Kind = Kind {
    name: "device-without-cable",
    level: "warning",
    summary: "A device on a map needs power, and no low-voltage cable or APC is within its reach.",
    explanation: "It can never be switched on. Wrecks are meant to be dead, so nothing is said of the folders \
        `Dungeon`, `Lavaland`, `Ruins`, `Salvage` and `Test`, or of a grid on which most devices have no cable.",
    reach: Reach::World,
    find: only_in_maps,
};

/// Tiles that a device and a cable each reach over, unless they say otherwise.
const USUAL_RANGE: i32 = 3;
const LONGEST_RANGE: i32 = 16;

pub(super) fn find(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    let all = checked
        .grids
        .iter()
        .filter(|_| !checked.is_derelict())
        .flat_map(|(_, placed)| unreached(checked, placed));
    let fault = |device: &MapEntity| {
        let text = format!("no cable reaches {}", checked.name(device));
        checked.at(device.written.span(), Problem::warning(text))
    };
    all.map(fault).collect()
}

fn unreached<'m>(checked: &CheckedMap<'m, '_>, placed: &[Placed<'m>]) -> Vec<&'m MapEntity> {
    let range = |entity: &MapEntity, component, key| {
        let written = entity.value(checked.checker.content, component, key);
        written
            .and_then(|it| it.parse("", |text| text.parse().ok()).ok())
            .unwrap_or(USUAL_RANGE)
            .clamp(0, LONGEST_RANGE)
    };
    let (mut cables, mut devices) = (HashMap::default(), Vec::new());
    for alike in placed.chunk_by(|a, b| a.1.id == b.1.id) {
        let def = alike[0].1;
        let anchored = alike.iter().map(|own| own.0).filter(|it| it.is_anchored(def));
        if def.has_component(name!("ExtensionCableProvider")) {
            cables.extend(anchored.map(|it| (it.tile(), it)));
        } else if def.has_component(name!("ExtensionCableReceiver"))
            && def.has_component(name!("ApcPowerReceiver"))
        {
            let is_wanted = |it: &&MapEntity| {
                checked.flag(it, ("ApcPowerReceiver", "needsPower"), true)
                    && !checked.flag(it, ("ApcPowerReceiver", "powerDisabled"), false)
            };
            devices.extend(anchored.filter(is_wanted));
        }
    }
    let count = devices.len();
    devices.retain(|device| {
        let own = range(device, "ExtensionCableReceiver", "receptionRange");
        let mut around = (-own..=own).flat_map(|x| (-own..=own).map(move |y| (x, y)));
        !around.any(|(x, y)| {
            cables.get(&device.tile().offset(x, y)).is_some_and(|cable| {
                x * x + y * y
                    <= own.min(range(cable, "ExtensionCableProvider", "transferRange")).pow(2)
            })
        })
    });
    if devices.len() * 2 <= count { devices } else { Vec::new() }
}
