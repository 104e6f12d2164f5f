//! The steps and placement conditions of the content format.

mod placements;
mod steps;

use hullwright_kernel::Registry;

pub(crate) fn register(registry: &mut Registry) {
    placements::register(registry);
    steps::register(registry);
}
