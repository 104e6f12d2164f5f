use hullwright_core::{EntityId, Name};

use crate::behaviour::{Click, Mechanism, Offer, ToolUse};
use crate::rules::EntityDef;
use crate::{EntityRef, Refusal, Switch, WorldState};

/// A way for an actor to set a switch in one direction: with a tool, or by hand.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// The switch.
    pub switch: Switch,
    /// What it is set to.
    pub on: bool,
    /// The work that it takes; none if [a hand](crate::Act::Set) will do.
    pub tool: Option<ToolUse>,
    name: Name,
}

impl Control {
    /// A control for one direction.
    pub fn new(switch: Switch, on: bool, tool: Option<ToolUse>) -> Self {
        Self { switch, on, tool, name: switch.describe(on).into() }
    }

    /// Gives an entity controls for both directions.
    pub fn add_both(def: &mut EntityDef, switch: Switch, tool: Option<ToolUse>) {
        [true, false].into_iter().for_each(|on| def.add_mechanism(Self::new(switch, on, tool)));
    }

    fn check(&self, entity: EntityRef<'_>, user: EntityId) -> Result<(), Refusal> {
        let Self { switch, on, .. } = *self;
        if let Some((switch, on)) = entity.def().unmet_guard(entity.switches(), switch, on) {
            return Err(Refusal::MustBe { switch, on });
        }
        entity
            .def()
            .mechanisms()
            .find_map(|m| m.objection(entity, user, switch, on))
            .map_or(Ok(()), Err)
    }
}

impl Mechanism for Control {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let offer = match self.tool {
            _ if target.is(self.switch) == self.on => return None,
            Some(tool) if tool.fits(target.world(), click) => Offer::Work(self.name, tool),
            None if self.switch == Switch::Open && click.item.is_none() => Offer::Now,
            _ => return None,
        };
        Some(self.check(target, click.user).map_or_else(Offer::Refused, |()| offer))
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        world.set_switch_by(click.target, self.switch, self.on, Some(click.user));
    }
}

impl WorldState {
    pub(crate) fn set_by_hand(
        &mut self,
        user: EntityId,
        target: EntityId,
        switch: Switch,
        on: bool,
    ) -> Result<(), Refusal> {
        let entity = self.find(target)?;
        self.find(user)?.reach(entity)?;
        let controls = entity.def().mechanisms_of::<Control>();
        let fitting = controls.filter(|control| (control.switch, control.on) == (switch, on));
        let control = fitting.min_by_key(|control| control.tool.is_some());
        let control = control.ok_or(Refusal::CannotSwitch { switch, on })?;
        if entity.is(switch) == on {
            return Err(Refusal::Already { switch, on });
        } else if let Some(tool) = control.tool {
            return Err(Refusal::NeedsTool(tool.quality));
        }
        control.check(entity, user)?;
        self.set_switch_by(target, switch, on, Some(user));
        Ok(())
    }
}
