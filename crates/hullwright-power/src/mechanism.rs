//! What conductors and devices show, what examining them tells, and what a click or a signal does.

use hullwright_content::Message;
use hullwright_core::appearance::{Appearance, PowerDeviceVisuals};
use hullwright_core::view::Place;
use hullwright_core::{Count, Decimal, EntityId, Face, Name, appearance_keys};
use hullwright_kernel::behaviour::{Click, Mechanism, Occasion, Offer};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{PlayerMessage, Switch};

use crate::configure::configure;
use crate::def::{PowerDef, Role};
use crate::device::{Battery, Device};
use crate::messages::{ConfigurePower, PowerSetting, Status};
use crate::networks::Power;
use crate::query::PowerEntity;

appearance_keys! {
    /// A conductor's links, and a device's state.
    pub enum GridVisuals { Up, Down, East, West, South, North, Lead, On, Running, Charging, Level }
}

fn describe_network(entity: EntityRef<'_>) -> Option<Message> {
    let network = entity.power_network()?;
    let message = Message::new("power-examine-network")
        .with("supply", Count(network.supply))
        .with("demand", Count(network.demand))
        .with("stored", Count(network.stored.joules(entity.world().rate())));
    Some(message)
}

/// Every conductor has this.
#[derive(Debug)]
pub(crate) struct Conducts;

impl Mechanism for Conducts {
    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        use GridVisuals::{Down, East, North, South, Up, West};
        let links = entity.power_links();
        for (face, key) in Face::ALL.into_iter().zip([Up, Down, East, West, South, North]) {
            appearance.set(key, links.has(face));
        }
    }

    fn describe(&self, entity: EntityRef<'_>) -> Vec<Message> {
        if entity.def().power_device().is_some() {
            return Vec::new();
        }
        vec![describe_network(entity).unwrap_or_else(|| Message::new("power-examine-loose"))]
    }
}

/// Every generator, battery and consumer has this.
#[derive(Debug)]
pub(crate) struct Controls;

fn switch(world: &mut WorldState, user: Option<EntityId>, target: EntityId, on: bool) {
    let outcome = configure(world, user, ConfigurePower { target, setting: PowerSetting::On(on) });
    world.report_refusal(user, outcome);
}

fn is_on(world: &WorldState, id: EntityId) -> bool {
    world.entity(id).and_then(|entity| entity.power()).is_some_and(|device| device.is_on)
}

impl Mechanism for Controls {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let is_adjustable = target.def().power_device()?.is_adjustable;
        (is_adjustable && click.item.is_none() && target.is(Switch::Anchored)).then_some(Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        switch(world, Some(click.user), click.target, !is_on(world, click.target));
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        let Occasion::Signal(signal) = occasion else { return };
        match signal.as_str() {
            "PowerOn" => switch(world, None, id, true),
            "PowerOff" => switch(world, None, id, false),
            "PowerToggle" => switch(world, None, id, !is_on(world, id)),
            _ => {}
        }
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        let Some(def) = entity.def().power_device() else { return };
        let device = Device::now(entity, def);
        let lead = entity.world().system::<Power>().networks.lead(entity.id());
        appearance.set(GridVisuals::Lead, lead.map_or("none", Face::name));
        appearance.set(GridVisuals::On, device.is_on);
        appearance.set(GridVisuals::Running, device.status == Some(Status::Running));
        if let Some(battery) = Battery::of(def, entity.world().rate()) {
            appearance.set(GridVisuals::Charging, device.status == Some(Status::Charging));
            appearance.set(GridVisuals::Level, battery.level(device) as i64);
        } else if matches!(def.role, Role::Consumer { .. }) {
            appearance.set(PowerDeviceVisuals::Powered, entity.is(Switch::Powered));
        }
    }

    fn describe(&self, entity: EntityRef<'_>) -> Vec<Message> {
        let Some((def, report)) = entity.def().power_device().zip(entity.power()) else {
            return Vec::new();
        };
        let joules = Count(report.energy.joules(entity.world().rate()));
        let mut lines = vec![report.status.message()];
        match &def.role {
            Role::Generator(generator) => {
                let line = Message::new("power-examine-generator");
                lines.push(
                    line.with("flow", Count(report.gives)).with("output", Count(generator.output)),
                );
                if generator.needs_fuel() {
                    lines.push(Message::new("power-examine-fuel").with("joules", joules));
                }
            }
            Role::Battery(battery) => {
                let line = Message::new("power-examine-battery");
                lines.push(line.with("joules", joules).with("capacity", Count(battery.capacity)));
            }
            &Role::Consumer { draw } => {
                let line = Message::new("power-examine-consumer").with("draw", Count(draw));
                lines.push(line.with("priority", Decimal::whole(report.priority.into())));
            }
        }
        lines.extend(describe_network(entity));
        lines
    }
}

/// Puts fuel that is clicked on a generator into the container of this name.
#[derive(Debug)]
pub(crate) struct FuelHatch(pub(crate) Name);

impl Mechanism for FuelHatch {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let Role::Generator(generator) = &target.def().power_device()?.role else { return None };
        generator.joules_in(click.loose_item(target)?.def())?;
        target.is_accessible(self.0).then_some(Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(item) = click.item {
            world.move_entity(item, Place::Inside(click.target, self.0));
        }
    }
}
