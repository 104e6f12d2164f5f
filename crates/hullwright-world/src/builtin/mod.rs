//! The actions, conditions, steps and plain components of the format, read from content.

mod actions;
mod components;
mod conditions;
mod placements;
mod steps;

pub(crate) use actions::read_damage;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    actions::register(registry);
    components::register(registry);
    conditions::register(registry);
    placements::register(registry);
    steps::register(registry);
}
