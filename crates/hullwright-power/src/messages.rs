//! The commands, events and refusals of the power system.

use std::fmt;

use hullwright_content::Message;
use hullwright_core::EntityId;
use hullwright_protocol::{Custom, PlayerMessage};
use serde::{Deserialize, Serialize};

/// What a device is doing, or why it does nothing. Prints as words, such as `out of fuel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// A consumer has its power, or a generator or a battery is giving some.
    Running,
    /// A generator or a battery could give, but nothing draws on it.
    Idle,
    /// A battery is taking power.
    Charging,
    /// A battery has run out, and nothing is charging it.
    Flat,
    /// It was switched off.
    SwitchedOff,
    /// It is loose, or inside something.
    NotAnchored,
    /// No conductor of its kind is on its tile or beside it.
    NoConductor,
    /// Nothing on a consumer's network can give any power.
    NoSupply,
    /// A generator has no fuel, or a consumer could run if the network's generators had some.
    OutOfFuel,
    /// A consumer draws more than the whole network can give.
    SupplyTooWeak,
    /// There is not enough for all, and other consumers come first.
    Outranked,
}

impl Status {
    /// Its name in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Idle => "idle",
            Self::Charging => "charging",
            Self::Flat => "flat",
            Self::SwitchedOff => "switched off",
            Self::NotAnchored => "not anchored",
            Self::NoConductor => "no conductor",
            Self::NoSupply => "no supply",
            Self::OutOfFuel => "out of fuel",
            Self::SupplyTooWeak => "supply too weak",
            Self::Outranked => "outranked",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl PlayerMessage for Status {
    fn message(&self) -> Message {
        Message::new(&*format!("power-status-{}", self.name().replace(' ', "-")))
    }
}

/// Changes a setting of a device. Send it with `Command::custom` as the host, or with `Act::custom` as
/// an actor, who must be able to reach the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConfigurePower {
    /// A generator, a battery or a consumer.
    pub target: EntityId,
    /// What to set.
    pub setting: PowerSetting,
}

impl Custom for ConfigurePower {
    const NAME: &'static str = "hullwright.power.configure";
}

/// One setting of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PowerSetting {
    /// Whether it is switched on.
    On(bool),
    /// Its priority. Higher goes first.
    Priority(i32),
}

/// An event: a setting of a device has a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PowerConfigured {
    /// The device.
    pub entity: EntityId,
    /// The setting, with its new value.
    pub setting: PowerSetting,
    /// The actor who set it, if one did.
    pub user: Option<EntityId>,
}

impl Custom for PowerConfigured {
    const NAME: &'static str = "hullwright.power.configured";
}

/// An event: a device has its first status, or a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusChanged {
    /// The device.
    pub entity: EntityId,
    /// Its status from now on.
    pub status: Status,
}

impl Custom for StatusChanged {
    const NAME: &'static str = "hullwright.power.status";
}

/// Why a [`ConfigurePower`] was refused. Get it from a refusal with `Refusal::read`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum PowerRefusal {
    /// The target is no generator, battery or consumer.
    #[error("it is not a generator, a battery or a consumer")]
    NotADevice,
    /// Its prototype has `adjustable: false`.
    #[error("it has no power controls")]
    NotAdjustable,
}

impl Custom for PowerRefusal {
    const NAME: &'static str = "hullwright.power.refusal";
}

impl PlayerMessage for PowerRefusal {
    fn message(&self) -> Message {
        Message::new(match self {
            Self::NotADevice => "power-refusal-not-a-device",
            Self::NotAdjustable => "power-refusal-not-adjustable",
        })
    }
}
