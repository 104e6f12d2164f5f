//! What only Space Station 14 has: its mechs, reactor shield, toilets, radio keys, lamps and lathes.
//!
//! All of it comes in through the public [`Registry`], so it is also a worked example of extending
//! the engine.

mod keys;
mod label;
mod lamp;
mod lathe;
mod materials;
mod mech;
mod reactor;
mod toilet;

use hullwright_world::Registry;
pub use materials::StoredMaterials;
pub use reactor::CoreIntegrity;

/// Adds the game's actions, conditions and components.
pub fn register(registry: &mut Registry) {
    keys::register(registry);
    label::register(registry);
    lamp::register(registry);
    lathe::register(registry);
    materials::register(registry);
    mech::register(registry);
    reactor::register(registry);
    toilet::register(registry);
}
