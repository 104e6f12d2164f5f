//! Guns and shields draw power only in battle. The player says which get it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hullwright::prelude::*;
use hullwright::world::power::{ConfigurePower, PowerSetting, Role, Status, Watts};

use super::Objection;
use crate::battle::Stats;
use crate::protocol::{PowerChange, Readiness, SystemView};
use crate::ship::{BERTH, intended, within};

fn configure(world: &mut World, target: EntityId, setting: PowerSetting) -> Result<(), Refusal> {
    world.apply(Command::custom(&ConfigurePower { target, setting })).map(drop)
}

fn draw(rules: &Rules, prototype: Name) -> Watts {
    match rules.entity(prototype).and_then(|def| def.power_device()).map(|device| &device.role) {
        Some(&Role::Consumer { draw }) => draw,
        _ => 0,
    }
}

/// The guns and shields of the ship, with their ghosts and wrecks.
fn systems<'w>(world: &'w WorldState, stats: &Stats) -> Vec<EntityRef<'w>> {
    within(world, BERTH).filter(|&entity| stats.of(intended(entity)).is_system()).collect()
}

/// Knows each system by its tile, so that one which is shot down and mended keeps its place in the queue for power.
#[derive(Debug, Default)]
pub(super) struct Switchboard {
    ranks: BTreeMap<Tile, (EntityId, i32)>,
    /// Those that the player has switched off in this battle.
    off: BTreeSet<Tile>,
}

impl Switchboard {
    /// Switches each system on or off as it should be now.
    pub(super) fn tend(&mut self, world: &mut World, stats: &Stats, is_battle: bool) {
        self.off.retain(|_| is_battle);
        let devices = systems(world, stats).into_iter();
        let devices = devices.filter_map(|it| Some((it.id(), it.position().tile(), it.power()?)));
        for (id, tile, power) in Vec::from_iter(devices) {
            let old = self.ranks.get(&tile).filter(|&&(old, _)| old != id);
            let priority = old.map_or(power.priority, |&(_, priority)| priority);
            let is_on = is_battle && !self.off.contains(&tile);
            self.ranks.insert(tile, (id, priority));
            // Setting what is set already would make a purchase final.
            let settings = [
                (priority != power.priority).then_some(PowerSetting::Priority(priority)),
                (is_on != power.is_on).then_some(PowerSetting::On(is_on)),
            ];
            settings.into_iter().flatten().for_each(|setting| _ = configure(world, id, setting));
        }
    }

    pub(super) fn change(
        &mut self,
        world: &mut World,
        (stats, is_battle): (&Stats, bool),
        system: EntityId,
        change: PowerChange,
    ) -> Result<(), Objection> {
        let all = systems(world, stats);
        let found = all.iter().find(|it| it.id() == system).ok_or(Objection::Unfit)?;
        let highest = all.iter().filter_map(|it| Some(it.power()?.priority)).max().unwrap_or(0);
        match (change, found.position().tile()) {
            (PowerChange::First, _) => {
                configure(world, system, PowerSetting::Priority(highest.saturating_add(1)))?;
            }
            _ if !is_battle => return Err(Objection::NoBattle),
            (PowerChange::On, tile) => _ = self.off.remove(&tile),
            (PowerChange::Off, tile) => _ = self.off.insert(tile),
        }
        self.tend(world, stats, is_battle);
        Ok(())
    }
}

/// In dock, where all is switched off, this tells how it would stand in battle.
pub(super) fn readiness(entity: EntityRef<'_>, stats: &Stats, is_battle: bool) -> Readiness {
    let (world, Some(power)) = (entity.world(), entity.power()) else { return Readiness::Unbuilt };
    let Some(network) = entity.power_network() else { return Readiness::NoCable };
    let devices = network.devices.iter().filter_map(|&id| world.entity(id));
    let is_short = match is_battle {
        true => power.status != Status::Running,
        false => {
            devices.map(|it| draw(world.rules(), it.prototype())).sum::<Watts>() > network.supply
        }
    };
    match () {
        () if is_battle && !power.is_on => Readiness::Off,
        () if network.supply == 0 => Readiness::CutOff,
        () if is_short => Readiness::ShortOfPower,
        () if stats.of(entity.prototype()).is_dry(entity) => Readiness::NoShells,
        () => Readiness::Ready,
    }
}

pub(super) fn views(world: &WorldState, stats: &Stats, is_battle: bool) -> Vec<SystemView> {
    let mut all = systems(world, stats);
    // Of equals, the newest stops first.
    all.sort_by_key(|it| (Reverse(it.power().map(|power| power.priority)), it.id()));
    let mut ranked = Vec::from_iter(all.into_iter().zip(1..));
    ranked.sort_by_key(|(it, _)| (Reverse(it.position().tile().y), it.position().tile().x));
    let view = |(entity, rank): (EntityRef<'_>, usize)| {
        let prototype = intended(entity);
        SystemView {
            entity: entity.id(),
            prototype,
            draw: draw(world.rules(), prototype),
            is_gun: stats.of(prototype).is_gun(),
            rank,
            shells: stats.of(entity.prototype()).loaded(entity),
            readiness: readiness(entity, stats, is_battle),
        }
    };
    ranked.into_iter().map(view).collect()
}

/// What the networks with the reactor or a system on them can give.
pub(super) fn supply(world: &WorldState, stats: &Stats) -> Watts {
    let devices = systems(world, stats).into_iter().chain(super::refit::reactor(world));
    let networks = devices.filter_map(|entity| entity.power_network());
    BTreeMap::from_iter(networks.map(|network| (network.devices, network.supply))).values().sum()
}
