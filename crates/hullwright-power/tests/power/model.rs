//! The rules of docs/power.md, done the plain way: every network is found afresh at every tick.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::{EntityId, Face, Name, Region, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_power::prelude::*;
use hullwright_power::{Role, Status};

/// Watt-ticks in a joule.
pub(crate) const JOULE: u64 = 20;

pub(crate) struct Thing {
    pub(crate) def: &'static EntityDef,
    pub(crate) tile: Tile,
    pub(crate) is_anchored: bool,
    pub(crate) is_on: bool,
    pub(crate) priority: i32,
    /// A battery's charge, or all of a generator's fuel.
    pub(crate) energy: u64,
    is_flat: bool,
    pub(crate) status: Status,
    pub(crate) gives: u64,
    pub(crate) takes: u64,
}

impl Thing {
    pub(crate) fn new(def: &'static EntityDef, tile: Tile) -> Self {
        let energy = match def.power_device().map(|device| &device.role) {
            Some(Role::Battery(battery)) => battery.charge * JOULE,
            _ => 0,
        };
        Self {
            def,
            tile,
            is_anchored: true,
            is_on: true,
            priority: def.power_device().map_or(0, |device| device.priority),
            energy,
            is_flat: energy == 0,
            status: Status::Idle,
            gives: 0,
            takes: 0,
        }
    }

    fn role(&self) -> Option<&'static Role> {
        Some(&self.def.power_device()?.role)
    }

    pub(crate) fn burns(&self) -> bool {
        matches!(self.role(), Some(Role::Generator(generator)) if generator.needs_fuel())
    }

    fn can_give(&self) -> u64 {
        match self.role() {
            Some(Role::Generator(generator)) if self.burns() => generator.output.min(self.energy),
            Some(Role::Generator(generator)) => generator.output,
            Some(Role::Battery(battery)) if !self.is_flat => {
                battery.discharge_rate.min(self.energy)
            }
            _ => 0,
        }
    }
}

#[derive(Default)]
pub(crate) struct Model {
    pub(crate) things: BTreeMap<EntityId, Thing>,
    pub(crate) unloaded: BTreeSet<Region>,
}

type Spot = (Tile, Option<Name>);

impl Model {
    /// For each spot with a conductor, the first spot of its network.
    fn networks(&self) -> BTreeMap<Spot, Spot> {
        let mut faces = BTreeSet::new();
        for thing in self.things.values() {
            let is_in_place = thing.is_anchored && !self.unloaded.contains(&thing.tile.region());
            if let Some(def) = thing.def.conductor().filter(|_| is_in_place) {
                let reached = Face::ALL.into_iter().filter(|&face| def.reaches(face));
                faces.extend(reached.map(|face| ((thing.tile, def.network), face)));
            }
        }
        let mut networks = BTreeMap::new();
        for &(first, _) in &faces {
            let mut open = vec![first];
            while let Some(spot) = open.pop() {
                if networks.contains_key(&spot) {
                    continue;
                }
                networks.insert(spot, first);
                for face in Face::ALL {
                    let next = (spot.0.beside(face), spot.1);
                    if faces.contains(&(spot, face)) && faces.contains(&(next, face.opposite())) {
                        open.push(next);
                    }
                }
            }
        }
        networks
    }

    /// Works out every status and flow for the coming tick.
    pub(crate) fn decide(&mut self) {
        let networks = self.networks();
        let mut members = BTreeMap::<Spot, Vec<&mut Thing>>::new();
        for thing in self.things.values_mut() {
            (thing.gives, thing.takes) = (0, 0);
            let is_loaded = !self.unloaded.contains(&thing.tile.region());
            let Some(def) = thing.def.power_device().filter(|_| is_loaded) else { continue };
            let sides = [Face::East, Face::West, Face::South, Face::North];
            let mut tiles =
                [thing.tile].into_iter().chain(sides.map(|face| thing.tile.beside(face)));
            match tiles.find_map(|tile| networks.get(&(tile, def.network))) {
                _ if !thing.is_on => thing.status = Status::SwitchedOff,
                _ if !thing.is_anchored => thing.status = Status::NotAnchored,
                None => thing.status = Status::NoConductor,
                Some(&network) => members.entry(network).or_default().push(thing),
            }
        }
        members.into_values().for_each(decide_network);
    }

    pub(crate) fn tick(&mut self) {
        for thing in self.things.values_mut() {
            match thing.role() {
                Some(Role::Battery(battery)) => {
                    thing.energy = thing.energy + thing.takes - thing.gives;
                    thing.is_flat |= thing.energy < thing.gives;
                    thing.is_flat &= thing.energy < battery.restart * JOULE;
                }
                _ if thing.burns() => thing.energy -= thing.gives,
                _ => {}
            }
        }
    }
}

fn decide_network(mut things: Vec<&mut Thing>) {
    things.sort_by_key(|thing| Reverse(thing.priority));
    let (mut generators, mut batteries, mut running) = (Vec::new(), Vec::new(), Vec::new());
    let supply: u64 = things.iter().map(|thing| thing.can_give()).sum();
    let if_fuelled = things.iter().map(|thing| match thing.role() {
        Some(Role::Generator(generator)) => generator.output,
        _ => thing.can_give(),
    });
    let if_fuelled: u64 = if_fuelled.sum();
    for thing in things {
        match *thing.role().unwrap() {
            Role::Generator(_) => generators.push(thing),
            Role::Battery(battery) => batteries.push((thing, battery)),
            Role::Consumer { draw } if draw.max(1) <= supply => {
                (thing.status, thing.takes) = (Status::Running, draw);
                running.push(thing);
            }
            Role::Consumer { draw } if draw.max(1) <= if_fuelled => {
                thing.status = Status::OutOfFuel
            }
            _ if supply == 0 => thing.status = Status::NoSupply,
            _ => thing.status = Status::SupplyTooWeak,
        }
    }
    let mut load: u64 = running.iter().map(|thing| thing.takes).sum();
    while load > supply {
        let shed = running.pop().unwrap();
        load -= shed.takes;
        (shed.status, shed.takes) = (Status::Outranked, 0);
    }
    let generated: u64 = generators.iter().map(|thing| thing.can_give()).sum();
    for (thing, battery) in &mut batteries {
        let room = battery.capacity * JOULE - thing.energy;
        thing.takes = generated.saturating_sub(load).min(battery.charge_rate).min(room);
        load += thing.takes;
    }
    generators.sort_by_key(|thing| thing.burns());
    for thing in generators.into_iter().chain(batteries.into_iter().map(|(thing, _)| thing)) {
        thing.gives = thing.can_give().min(load);
        load -= thing.gives;
        thing.status = match thing.role() {
            _ if thing.gives > 0 => Status::Running,
            _ if thing.takes > 0 => Status::Charging,
            Some(Role::Battery(_)) if thing.is_flat => Status::Flat,
            _ if thing.burns() && thing.energy == 0 => Status::OutOfFuel,
            _ => Status::Idle,
        };
    }
    assert_eq!(load, 0);
}
