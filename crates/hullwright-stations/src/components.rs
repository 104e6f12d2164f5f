//! Reads the components of stations, of tools that wear, and of items that can be tampered with.

use hullwright_content::{Node, Problem, ValueError};
use hullwright_core::{Count, Decimal, Name, Value};
use hullwright_kernel::behaviour::{Click, Mechanism, Offer};
use hullwright_kernel::rules::{Access, EntityDef, Spill};
use hullwright_kernel::{EntityRef, Reader, Registry, WorldState};
use hullwright_logistics::Role;
use hullwright_logistics::prelude::LogisticsDef;
use hullwright_protocol::Loss;

use crate::mechanism::Works;
use crate::station::{Station, StationDef};
use crate::wear::Uses;

/// For the reader of a component that makes an entity a station.
#[easy_ext::ext(MakeStation)]
pub impl EntityDef {
    /// Makes it a station if it is none yet.
    fn make_station(&mut self) -> &mut Station {
        if self.station().is_none() {
            self.add_mechanism(Works);
            self.insert_part(Station::new());
        }
        self.station_mut().expect("it is a station by now")
    }
}

/// Each item that can be used up on this one, with the data that it attaches.
#[derive(Debug)]
struct Treatable(Vec<(Name, Vec<(Name, Value)>)>);

impl Treatable {
    fn treatment(&self, target: EntityRef<'_>, click: Click) -> Option<&[(Name, Value)]> {
        let def = click.loose_item(target)?.def();
        let found = self.0.iter().find(|&&(id, _)| id == def.usual || id == def.good().id());
        found.map(|(_, data)| data.as_slice())
    }
}

impl Mechanism for Treatable {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        self.treatment(target, click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let (Some(target), Some(item)) = (world.entity(click.target), click.item) else { return };
        let (data, slot) =
            (self.treatment(target, click).unwrap_or_default(), target.item().slot());
        data.iter().for_each(|&(key, value)| world.attach(slot, key, Some(value)));
        if let Some(slot) = world.entity(item).map(|item| item.item().slot()) {
            world.remove_items(slot, Count::ONE, Loss::Consumed);
        }
    }
}

fn station(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let groups = def.cargo_block().map_or(&[][..], |block| &block.groups);
    let containers = |is_output: bool| {
        let fitting = groups.iter().filter(move |group| (group.role == Role::Output) == is_output);
        fitting.flat_map(|group| group.containers.iter().copied())
    };
    let mut inputs: Vec<_> = containers(false).collect();
    let output = containers(true).find(|container| !inputs.contains(container));
    inputs.sort_by_key(|&name| def.containers.iter().position(|container| container.name == name));
    inputs.dedup();
    if inputs.is_empty() {
        let container = def.add_container("input");
        (container.access, container.spill) = (Access::Free, Spill::Always);
        inputs.push(container.name);
    }
    let speed = node.field_or("speed", Decimal::ONE)?;
    if speed <= Decimal::default() {
        return Err(node.get("speed").unwrap_or(node).expected("a speed above 0"));
    }
    let station = def.make_station();
    (station.inputs, station.output, station.speed) = (inputs, output, speed);
    station.vessel = node.optional("vessel")?;
    station.capacity = node.field_or("capacity", Count::MAX)?;
    station.is_attended = node.field("attended")?;
    station.is_automatic = node.field("automatic")? && !station.is_attended;
    station.stokes_on_click = true;
    Ok(())
}

/// It comes after the cargo components, whose groups are a station's slots.
pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("Station", station)
        .component("Wear", |node, def, _| {
            def.insert_part(Uses(node.required::<Count>("uses")?.max(Count::ONE)));
            Ok(())
        })
        .component("Treatable", |node, def, reader| {
            let mut treatments = Vec::new();
            for (id, data) in node.pairs::<Node>("with")? {
                if ["entity", "stack"].iter().all(|&kind| reader.content().get(kind, id).is_none())
                {
                    reader.report(
                        Problem::warning(format!("there is no entity `{id}`")),
                        data.span(),
                    );
                }
                treatments.push((id, node.required::<Node>("with")?.pairs(&id)?));
            }
            def.add_mechanism(Treatable(treatments));
            Ok(())
        });
}
