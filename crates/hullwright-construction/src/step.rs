//! The steps of an edge, and what satisfies them.

use std::fmt::{self, Debug};

use hullwright_content::Message;
use hullwright_core::{Count, EntityId, Name};
use hullwright_kernel::behaviour::{Describe, GuideLine, Named, Opaque};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::PartAssembly;
use hullwright_protocol::{ItemFilter, Need, Switch, Trigger, Wanted};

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

impl StepKind for Opaque {}

/// Tests a trigger against a [`Need`].
#[easy_ext::ext(ConstructionNeed)]
pub impl Need {
    /// Whether `trigger` gives `entity` what is needed.
    fn is_met(&self, entity: EntityRef<'_>, trigger: Trigger) -> bool {
        let held = || trigger.item().and_then(|item| entity.world().entity(item));
        match (self, trigger) {
            (Need::Item { filter, amount, .. }, _) => held().is_some_and(|held| {
                let item = held.item();
                held.id() != entity.id() && filter.matches(item) && item.can_give(*amount)
            }),
            (Need::Tool { quality, .. }, _) => {
                held().is_some_and(|tool| tool.has_quality(*quality))
            }
            (Need::Temperature { min, max }, Trigger::Temperature) => {
                let fits =
                    |now| min.is_none_or(|min| min <= now) && max.is_none_or(|max| now <= max);
                !entity.is(Switch::Microwaved) && entity.temperature().is_some_and(fits)
            }
            (Need::Assembly(id), Trigger::PartAdded) => {
                let assembly = entity.def().mechanism::<PartAssembly>();
                assembly.and_then(|a| a.missing(entity, *id)).is_some_and(|tags| tags.is_empty())
            }
            (Need::Signal(wanted), Trigger::Signal { signal, .. }) => *wanted == signal,
            _ => false,
        }
    }
}

/// What a step asks for, as a refusal names it.
pub(crate) fn wanted(step: &Named<dyn StepKind>) -> Wanted {
    step.need().cloned().map_or(Wanted::Step(step.name), Wanted::Need)
}

impl Describe for dyn StepKind {
    fn describe(&self, name: Name, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.need() {
            Some(need) => fmt::Display::fmt(need, f),
            None => write!(f, "the step `{name}`"),
        }
    }
}

/// How much to split off for a step, or `None` if it takes a whole entity.
pub(crate) fn split_amount(filter: &ItemFilter, amount: Count) -> Option<Count> {
    (matches!(filter, ItemFilter::Stack(_)) || amount > Count::ONE).then_some(amount)
}
