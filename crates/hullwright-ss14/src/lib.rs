//! What only Space Station 14 has: lathes, microwaves, mechs, its reactor shield, toilets and the like.
//!
//! All of it comes in through the public [`Registry`], so it is also a worked example of extending
//! the engine.

mod keys;
mod label;
mod lamp;
mod lathe;
mod materials;
mod mech;
mod microwave;
mod reactor;
mod refine;
mod toilet;

use hullwright_world::Registry;
pub use lathe::EMAG;
pub use reactor::CoreIntegrity;
pub use refine::{Refinable, Refined};

/// Adds the game's actions, conditions and components.
pub fn register(registry: &mut Registry) {
    keys::register(registry);
    label::register(registry);
    lamp::register(registry);
    lathe::register(registry);
    materials::register(registry);
    mech::register(registry);
    microwave::register(registry);
    reactor::register(registry);
    refine::register(registry);
    toilet::register(registry);
}
