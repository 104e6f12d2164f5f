use hullwright_core::appearance::ToggleableVisuals;
use hullwright_core::{EntityId, Name, Quantity, Seconds, name};

use super::{Control, Indicator, Means};
use crate::behaviour::{Mechanism, Occasion};
use crate::{EntityRef, Refusal, Registry, Switch, WorldState};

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

    /// Whether a tool can do work that costs `needed`. One that is no welder always can.
    pub(crate) fn check(tool: EntityRef<'_>, needed: Quantity) -> Result<(), Refusal> {
        let Some(welder) = Self::of(tool) else { return Ok(()) };
        match welder.fuel(tool) {
            _ if !tool.is(Switch::Lit) => Err(Refusal::WelderUnlit),
            held if held < needed => Err(Refusal::NotEnoughFuel { needed, held }),
            _ => Ok(()),
        }
    }

    /// Takes fuel from a tool if it is a welder, which goes out when it has none left.
    pub(crate) fn burn(world: &mut WorldState, tool: EntityId, fuel: Quantity) {
        let Some(welder) = world.entity(tool).and_then(Self::of).copied() else { return };
        world.add_reagent(tool, welder.tank, welder.reagent, Quantity::ZERO - fuel);
        if world.entity(tool).is_some_and(|tool| welder.fuel(tool) == Quantity::ZERO) {
            world.set_switch(tool, Switch::Lit, false);
        }
    }

    fn of(tool: EntityRef<'_>) -> Option<&Self> {
        tool.def().has_switches.has(Switch::Lit).then(|| tool.def().mechanism())?
    }
}

impl Mechanism for Welder {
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
        Self::burn(world, entity, cost);
    }
}

pub(super) fn register(registry: &mut Registry) {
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
