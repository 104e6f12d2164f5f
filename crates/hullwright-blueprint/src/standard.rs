//! The settings of the standard systems: cargo machines, power devices, limits and bills.

use hullwright_content::{Node, ValueError};
use hullwright_core::{Count, EntityId, Name};
use hullwright_crew::prelude::*;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_logistics::prelude::*;
use hullwright_logistics::{Hand, Machine, SETTING_KEYS, read_settings};
use hullwright_power::prelude::*;
use hullwright_power::{ConfigurePower, PowerSetting};
use hullwright_protocol::{Command, Goal, Refit, Refusal, Repeat, Setting, StockLimits, Ware};

use crate::settings::{SettingCopier, Settings, quoted};

fn unreadable(error: ValueError) -> Refusal {
    Refusal::Other(error.to_string())
}

/// Sends every command, and gives the first refusal.
fn send_all(
    world: &mut WorldState,
    commands: impl IntoIterator<Item = Command>,
) -> Result<(), Refusal> {
    let outcomes = commands.into_iter().map(|command| world.run_command(command).map(drop));
    Vec::from_iter(outcomes).into_iter().collect()
}

fn cargo_settings(machine: &Machine<Ware>) -> Settings {
    let mut all = Settings::default();
    let list = |wares: &[Ware]| {
        format!("[{}]", Vec::from_iter(wares.iter().map(|ware| quoted(ware.prototype))).join(", "))
    };
    if let Machine::Extractor { group: Some(group), .. }
    | Machine::Inserter { group: Some(group) } = *machine
    {
        all.set("group", quoted(group));
    }
    match machine {
        Machine::Extractor { samples, is_whitelist, .. } => {
            all.set("samples", list(samples));
            all.set("whitelist", is_whitelist);
        }
        Machine::Filter { samples } => all.set("samples", list(samples)),
        Machine::Source { sample } => all.set("samples", list(sample.as_slice())),
        Machine::Splitter { ratio: [left, right], .. } => {
            all.set("ratio", format!("\"{left}:{right}\""))
        }
        Machine::OverflowGate { priority, .. } => {
            all.set(
                "priority",
                priority.map_or("none", |hand| if hand == Hand::Left { "left" } else { "right" }),
            );
        }
        Machine::Valve { is_open } => all.set("open", is_open),
        Machine::Gate { threshold, .. } | Machine::Accumulator { threshold, .. } => {
            all.set("threshold", threshold)
        }
        Machine::Meter { window, .. } => all.set("window", window),
        _ => {}
    }
    all
}

pub(crate) const CARGO: SettingCopier = SettingCopier {
    keys: &SETTING_KEYS,
    copy: |entity, settings| {
        let own = entity.cargo_block().and_then(|block| block.machine.as_deref());
        let usual = entity.def().cargo_block().and_then(|block| block.machine.as_ref());
        let [Settings(own), Settings(usual)] =
            [own, usual].map(|it| it.map(cargo_settings).unwrap_or_default());
        settings.0.extend(own.into_iter().filter(|(key, value)| usual.get(key) != Some(value)));
    },
    check: |node| read_settings(node).map(drop),
    paste: |world, entity, node| {
        let settings = read_settings(node).map_err(unreadable)?.into_iter();
        send_all(
            world,
            settings.map(|(setting, _)| Command::Refit { entity, refit: Refit::Setting(setting) }),
        )
    },
    mirror: |settings| {
        let read = settings.to_node().and_then(|node| {
            Some(Vec::from_iter(read_settings(&node).ok()?.into_iter().map(|own| own.0)))
        });
        for setting in read.unwrap_or_default() {
            match setting {
                Setting::Ratio(left, right) => settings.set("ratio", format!("\"{right}:{left}\"")),
                Setting::Priority(Some(hand)) => {
                    settings.set("priority", if hand == Hand::Left { "right" } else { "left" });
                }
                _ => {}
            }
        }
    },
};

fn power_settings(node: &Node) -> Result<Vec<PowerSetting>, ValueError> {
    let priority =
        node.get("powerPriority").map(|own| own.parse("a whole number", |text| text.parse().ok()));
    let on = node.optional("on")?.map(PowerSetting::On);
    Ok(on.into_iter().chain(priority.transpose()?.map(PowerSetting::Priority)).collect())
}

pub(crate) const POWER: SettingCopier = SettingCopier {
    keys: &["on", "powerPriority"],
    copy: |entity, settings| {
        let Some((own, usual)) = entity.power().zip(entity.def().power_device()) else { return };
        if own.is_on != usual.starts_on {
            settings.set("on", own.is_on);
        }
        if own.priority != usual.priority {
            settings.set("powerPriority", own.priority);
        }
    },
    check: |node| power_settings(node).map(drop),
    paste: |world, target, node| {
        let settings = power_settings(node).map_err(unreadable)?.into_iter();
        send_all(
            world,
            settings.map(|setting| Command::custom(&ConfigurePower { target, setting })),
        )
    },
    mirror: |_| {},
};

fn bills(node: &Node) -> Result<Vec<Goal>, ValueError> {
    let read = |(item, written): (Name, Node)| {
        let repeat = written.parse("an amount, or `forever`", |text| match text {
            "forever" => Some(Repeat::Forever),
            _ => text.parse().ok().map(|count| Repeat::Until(Count(count))),
        })?;
        Ok(Goal::Bill { item, repeat })
    };
    node.pairs("bills")?.into_iter().map(read).collect()
}

fn set_amounts<T: ToString>(
    settings: &mut Settings,
    key: &str,
    amounts: impl IntoIterator<Item = (Name, T)>,
) {
    let amounts =
        Settings(amounts.into_iter().map(|(item, amount)| (item, amount.to_string())).collect());
    if !amounts.0.is_empty() {
        settings.set(key, amounts);
    }
}

fn copy_orders(entity: EntityRef<'_>, settings: &mut Settings) {
    let StockLimits { until, keep } = entity.stock_limits().cloned().unwrap_or_default();
    set_amounts(settings, "until", until);
    set_amounts(settings, "keep", keep);
    let standing = entity.jobs().filter_map(|job| match job.request().goal {
        Goal::Bill { item, repeat: Repeat::Until(count) } => Some((item, count.to_string())),
        Goal::Bill { item, repeat: Repeat::Forever } => Some((item, "forever".into())),
        _ => None,
    });
    set_amounts(settings, "bills", standing);
}

fn paste_orders(world: &mut WorldState, entity: EntityId, node: &Node) -> Result<(), Refusal> {
    let limits = Some(node.read::<StockLimits>().map_err(unreadable)?)
        .filter(|own| *own != StockLimits::default());
    let limits = limits.map(|limits| Command::SetLimits { entity, limits: Box::new(limits) });
    let bills =
        bills(node).map_err(unreadable)?.into_iter().map(|goal| Command::assign(entity, goal));
    send_all(world, limits.into_iter().chain(bills))
}

pub(crate) const ORDERS: SettingCopier = SettingCopier {
    keys: &["until", "keep", "bills"],
    copy: copy_orders,
    check: |node| node.read::<StockLimits>().and_then(|_| bills(node)).map(drop),
    paste: paste_orders,
    mirror: |_| {},
};
