//! The ways in which an actor or a signal sets a switch.

use hullwright_core::{EntityId, Name};
use hullwright_kernel::behaviour::{Click, Mechanism, Occasion, Offer, ToolUse};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Refusal, Switch};

/// A way to set a switch in one direction.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    /// The switch.
    pub switch: Switch,
    /// What it is set to.
    pub on: bool,
    /// What it takes.
    pub means: Means,
    name: Name,
}

/// What works a [`Control`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// An actor's [hand](hullwright_protocol::Act::Set).
    Hand,
    /// Work with a tool.
    Tool(ToolUse),
    /// A [signal](hullwright_protocol::Command::Signal), as from a button that is wired to it.
    Signal(Name),
}

impl Means {
    /// Orders them from the least trouble to the most.
    pub fn trouble(self) -> u8 {
        match self {
            Self::Hand => 0,
            Self::Tool(_) => 1,
            Self::Signal(_) => 2,
        }
    }
}

impl Control {
    /// A control for one direction.
    pub fn new(switch: Switch, on: bool, means: Means) -> Self {
        Self { switch, on, means, name: switch.describe(on).into() }
    }

    /// Gives an entity controls for both directions, with a hand or a tool.
    pub fn add_both(def: &mut EntityDef, switch: Switch, means: Means) {
        [true, false].into_iter().for_each(|on| def.add_mechanism(Self::new(switch, on, means)));
    }

    fn check(&self, entity: EntityRef<'_>, user: Option<EntityId>) -> Result<(), Refusal> {
        let Self { switch, on, .. } = *self;
        if let Some((switch, on)) = entity.def().unmet_guard(entity.switches(), switch, on) {
            return Err(Refusal::MustBe { switch, on });
        }
        let mut mechanisms = entity.def().mechanisms();
        mechanisms.find_map(|m| m.objection(entity, user?, switch, on)).map_or(Ok(()), Err)
    }
}

impl Mechanism for Control {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let offer = match self.means {
            _ if target.is(self.switch) == self.on => return None,
            Means::Tool(tool) if tool.fits(target.world(), click) => Offer::Work(self.name, tool),
            Means::Hand if self.switch == Switch::Open && click.item.is_none() => Offer::Now,
            _ => return None,
        };
        Some(self.check(target, Some(click.user)).map_or_else(Offer::Refused, |()| offer))
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        world.set_switch_by(click.target, self.switch, self.on, Some(click.user));
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if matches!(occasion, Occasion::Signal(signal) if self.means == Means::Signal(signal))
            && world.entity(id).is_some_and(|entity| self.check(entity, None).is_ok())
        {
            world.set_switch(id, self.switch, self.on);
        }
    }
}

pub(crate) fn set_by_hand(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
    switch: Switch,
    on: bool,
) -> Result<(), Refusal> {
    let entity = world.find(target)?;
    world.find(user)?.reach(entity)?;
    let controls = entity.def().mechanisms_of::<Control>();
    let fitting = controls.filter(|control| (control.switch, control.on) == (switch, on));
    let control = fitting.min_by_key(|control| control.means.trouble());
    let control = control.ok_or(Refusal::CannotSwitch { switch, on })?;
    match control.means {
        _ if entity.is(switch) == on => return Err(Refusal::Already { switch, on }),
        Means::Tool(tool) => return Err(Refusal::NeedsTool(tool.quality)),
        Means::Signal(_) => return Err(Refusal::CannotSwitch { switch, on }),
        Means::Hand => control.check(entity, Some(user))?,
    }
    world.set_switch_by(target, switch, on, Some(user));
    Ok(())
}
