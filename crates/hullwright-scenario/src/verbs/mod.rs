//! What each sort of step does.

mod acts;
mod cargo;
mod colony;
mod crew;
mod errands;
mod expect;
mod saves;
mod setup;
mod shipyard;

use hullwright_content::{Node, ValueError};
use hullwright_world::Switch;

use crate::play::{Halt, Player};

pub(crate) use saves::Keeper;

/// A sort of step, known by its first key.
#[derive(Debug)]
pub(crate) struct Verb {
    pub(crate) name: &'static str,
    /// The other keys that it may have, in groups.
    fields: &'static [&'static [&'static str]],
    pub(crate) run: fn(&mut Player<'_>, &Node) -> Result<(), Halt>,
}

impl Verb {
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.fields.iter().copied().flatten().copied())
    }

    /// Whether a step is done by an actor, or to one, and does not say which.
    pub(crate) fn needs_actor_for(&self, step: &Node) -> bool {
        let key = if self.name == "give" { "to" } else { "by" };
        self.keys().any(|own| own == key) && step.get(key).is_none()
            || acts::VERBS.iter().any(|act| act.name == self.name) && step.get("by").is_none()
    }
}

pub(crate) fn all() -> impl Iterator<Item = &'static Verb> {
    [
        setup::VERBS,
        acts::VERBS,
        errands::VERBS,
        cargo::VERBS,
        crew::VERBS,
        colony::VERBS,
        saves::VERBS,
        shipyard::VERBS,
        expect::VERBS,
    ]
    .into_iter()
    .flatten()
}

/// The key for each of [`Switch::ALL`].
const SWITCHES: [&str; Switch::ALL.len()] = [
    "anchored",
    "panelOpen",
    "bolted",
    "welded",
    "locked",
    "open",
    "lit",
    "powered",
    "microwaved",
    "weightless",
    "incapacitated",
];

/// The switches that a step names.
fn switches(step: &Node) -> Result<Vec<(Switch, bool)>, ValueError> {
    let named = step.entries().iter().filter_map(|entry| {
        let switch = Switch::ALL[SWITCHES.iter().position(|&key| entry.key == key)?];
        Some(entry.value.read().map(|on| (switch, on)))
    });
    named.collect()
}
