//! Tools that burn fuel.

use hullwright_core::appearance::ToggleableVisuals;
use hullwright_core::{Count, EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Mechanism, Occasion};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_protocol::{Refusal, Switch};

use crate::control::{Control, Means};
use crate::indicator::Indicator;

/// A tool that must be lit, and that pays for its work in fuel.
#[derive(Clone, Copy, Debug)]
pub struct Welder {
    /// The solution that is its tank.
    pub tank: Name,
    /// The reagent that it burns.
    pub reagent: Name,
    /// What lighting it costs.
    pub ignition: Quantity,
    /// What it burns in each second that it is lit.
    pub per_second: Quantity,
}

impl Welder {
    /// The fuel in a welder.
    pub fn fuel(&self, welder: EntityRef<'_>) -> Quantity {
        welder.solution(self.tank).map(|tank| tank.quantity(self.reagent)).unwrap_or_default()
    }

    /// All that it burns on one piece of work: to be lit, for the work's own `fuel`, and by staying
    /// lit for `time`.
    pub fn cost(&self, fuel: Quantity, time: Seconds) -> Quantity {
        self.ignition + fuel + self.per_second.scaled(time.0)
    }

    /// The whole units that it must hold to pay that [cost](Welder::cost) and not go out.
    pub fn needed(&self, fuel: Quantity, time: Seconds) -> Count {
        self.cost(fuel, time).whole_down() + Count::ONE
    }

    /// The fuel in a new welder of a prototype.
    pub fn fuel_at_spawn(&self, def: &EntityDef) -> Quantity {
        let tank = def.solutions.iter().find(|solution| solution.name == self.tank);
        tank.map(|tank| tank.quantity(self.reagent)).unwrap_or_default()
    }
}

impl Mechanism for Welder {
    fn check_tool(&self, tool: EntityRef<'_>, needed: Quantity) -> Result<(), Refusal> {
        match self.fuel(tool) {
            _ if !tool.is(Switch::Lit) => Err(Refusal::WelderUnlit),
            held if held < needed => Err(Refusal::NotEnoughFuel { needed, held }),
            _ => Ok(()),
        }
    }

    /// It goes out when it has no fuel left.
    fn use_tool(&self, world: &mut WorldState, tool: EntityId, fuel: Quantity) {
        world.add_reagent(tool, self.tank, self.reagent, Quantity::ZERO - fuel);
        if world.entity(tool).is_some_and(|tool| self.fuel(tool) == Quantity::ZERO) {
            world.set_switch(tool, Switch::Lit, false);
        }
    }

    fn objection(
        &self,
        welder: EntityRef<'_>,
        _: EntityId,
        switch: Switch,
        on: bool,
    ) -> Option<Refusal> {
        let (needed, held) = (self.ignition, self.fuel(welder));
        let is_dry = held == Quantity::ZERO || held < needed;
        (switch == Switch::Lit && on && is_dry).then_some(Refusal::NotEnoughFuel { needed, held })
    }

    fn react(&self, world: &mut WorldState, entity: EntityId, occasion: Occasion) {
        let alarm = name!("Welder");
        let cost = match occasion {
            Occasion::Switched { switch: Switch::Lit, on: true, .. } => self.ignition,
            Occasion::Alarm(name) if name == alarm => self.per_second,
            Occasion::Switched { switch: Switch::Lit, .. } => {
                return world.clear_alarm(entity, alarm);
            }
            _ => return,
        };
        world.set_alarm(entity, alarm, world.rate().ticks(Seconds::whole(1)));
        self.use_tool(world, entity, cost);
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Welder", |node, def, _| {
        def.add_switch(Switch::Lit, false);
        def.add_mechanism(Indicator(Switch::Lit, ToggleableVisuals::Enabled.into()));
        Control::add_both(def, Switch::Lit, Means::Hand);
        let tank = match &def.solutions[..] {
            [only] => only.name,
            // The game's default has been in lower case since May 2026.
            all if all.iter().any(|solution| solution.name == "welder") => "welder".into(),
            _ => "Welder".into(),
        };
        def.add_mechanism(Welder {
            tank: node.field_or("fuelSolutionName", tank)?,
            reagent: node.field_or("fuelReagent", "WeldingFuel".into())?,
            ignition: node.field_or("fuelLitCost", Quantity::from_hundredths(50))?,
            per_second: node.field_or("fuelConsumption", Quantity::units(1))?,
        });
        Ok(())
    });
}
