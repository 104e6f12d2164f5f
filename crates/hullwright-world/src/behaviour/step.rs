use std::fmt::{self, Debug};

use hullwright_content::Message;
use hullwright_core::{Count, EntityId, Kelvin, Name, Quantity};
use serde::{Deserialize, Serialize};

use super::{ItemFilter, Named};
use crate::construction::GuideLine;
use crate::mechanisms::PartAssembly;
use crate::{EntityRef, Switch, WorldState};

/// What a step of an edge waits for.
///
/// The engine takes the item or the fuel that the [`Need`] names, and waits out the `doAfter` of a
/// step that is set off by a click.
pub trait StepKind: Debug + Send + Sync {
    /// What satisfies the step, as data; `None` if it is opaque.
    fn need(&self) -> Option<&Need> {
        None
    }

    /// Whether `trigger` satisfies the step. By default, the need decides.
    fn accepts(&self, entity: EntityRef<'_>, trigger: Trigger) -> bool {
        self.need().is_some_and(|need| need.is_met(entity, trigger))
    }

    /// Runs when the step is completed, before its `completed` actions.
    fn complete(&self, _world: &mut WorldState, _entity: EntityId, _trigger: Trigger) {}

    /// What to tell someone who examines an entity that waits for this step.
    fn hint(&self) -> Option<Message> {
        None
    }

    /// Its line in a recipe's guide.
    fn guide(&self) -> Option<GuideLine> {
        None
    }
}

/// Something that may move an entity along its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Trigger {
    /// `user` clicked with `item`, or with an empty hand.
    Click { user: EntityId, item: Option<EntityId> },
    /// Its temperature changed.
    Temperature,
    /// A part was added to its assembly.
    PartAdded,
    /// The host sent a [signal](crate::Command::Signal).
    Signal { signal: Name, user: Option<EntityId> },
}

impl Trigger {
    /// Who is behind it.
    pub fn user(self) -> Option<EntityId> {
        match self {
            Self::Click { user, .. } => Some(user),
            Self::Signal { user, .. } => user,
            Self::Temperature | Self::PartAdded => None,
        }
    }

    /// The item that was clicked with.
    pub fn item(self) -> Option<EntityId> {
        match self {
            Self::Click { item, .. } => item,
            _ => None,
        }
    }
}

/// What satisfies a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Need {
    /// `amount` from one stack, or one whole entity, which goes into `store` or is used up.
    Item { filter: ItemFilter, amount: Count, store: Option<Name> },
    /// A tool with a quality. A welder pays `fuel`.
    Tool { quality: Name, fuel: Quantity },
    /// A change of temperature that ends in this range.
    Temperature { min: Option<Kelvin>, max: Option<Kelvin> },
    /// The last part of this assembly.
    Assembly(Name),
    /// This [signal](crate::Command::Signal) from the host.
    Signal(Name),
}

impl Need {
    /// Whether `trigger` gives `entity` what is needed.
    pub fn is_met(&self, entity: EntityRef<'_>, trigger: Trigger) -> bool {
        let held = || trigger.item().and_then(|item| entity.world().entity(item));
        match (self, trigger) {
            (Self::Item { filter, amount, .. }, _) => held().is_some_and(|held| {
                let item = held.item();
                held.id() != entity.id() && filter.matches(item) && item.can_give(*amount)
            }),
            (Self::Tool { quality, .. }, _) => {
                held().is_some_and(|tool| tool.has_quality(*quality))
            }
            (Self::Temperature { min, max }, Trigger::Temperature) => {
                let fits =
                    |now| min.is_none_or(|min| min <= now) && max.is_none_or(|max| now <= max);
                !entity.is(Switch::Microwaved) && entity.temperature().is_some_and(fits)
            }
            (Self::Assembly(id), Trigger::PartAdded) => {
                let assembly = entity.def().mechanism::<PartAssembly>();
                assembly.and_then(|a| a.missing(entity, *id)).is_some_and(|tags| tags.is_empty())
            }
            (Self::Signal(wanted), Trigger::Signal { signal, .. }) => *wanted == signal,
            _ => false,
        }
    }
}

/// Names what is needed: `2 Steel`, `a tool for Welding`.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Item { filter: ItemFilter::Stack(id), amount, .. } => {
                write!(f, "a stack of {amount} {id}")
            }
            Self::Item { filter, .. } => fmt::Display::fmt(filter, f),
            Self::Tool { quality, .. } => write!(f, "a tool for {quality}"),
            Self::Temperature { min: Some(min), .. } => write!(f, "heating to {min}"),
            Self::Temperature { max: Some(max), .. } => write!(f, "cooling to {max}"),
            Self::Temperature { .. } => f.write_str("a change of temperature"),
            Self::Assembly(id) => write!(f, "the parts of the assembly `{id}`"),
            Self::Signal(signal) => write!(f, "the signal `{signal}`"),
        }
    }
}

impl fmt::Display for Named<dyn StepKind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.need() {
            Some(need) => fmt::Display::fmt(need, f),
            None => write!(f, "the step `{}`", self.name),
        }
    }
}
