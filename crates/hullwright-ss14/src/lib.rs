//! What only Space Station 14 has: lathes, microwaves, mechs, its reactor shield, toilets and the like,
//! and the [`Sources`] of what nobody makes.
//!
//! All of it comes in through the public [`Registry`], so it is also a worked example of extending
//! the engine.

mod at_rest;
mod contents;
mod entity_effect;
mod fill;
mod keys;
mod label;
mod lamp;
mod lathe;
mod loot;
mod materials;
mod meal;
mod mech;
mod microwave;
mod reactor;
mod schema;
mod sources;
mod toilet;
#[cfg(feature = "sprite")]
mod visuals;

pub use fill::SolutionContainerVisuals;
use hullwright_world::Registry;
pub use lathe::{EMAG, Lock};
pub use loot::spawned_by;
pub use meal::MEAL_KINDS;
pub use microwave::{Uncookable, timer_for, uncookable};
pub use reactor::CoreIntegrity;
pub use sources::{Lack, Origin, Source, Sources};
#[cfg(feature = "sprite")]
pub use visuals::{Outfit, missing_code, visualizers};

/// The game's behaviours for damage thresholds that are left to the host.
const NOT_SIMULATED: [&str; 16] = [
    "BurnBodyBehavior",
    "DumpCanisterBehavior",
    "DumpRestockInventory",
    "EjectVendorItems",
    "ExplodeBehavior",
    "GibBehavior",
    "GibPartBehavior",
    "OpenBehavior",
    "PopupBehavior",
    "SolutionExplosionBehavior",
    "SpawnGasBehavior",
    "SpillBehavior",
    "TimerStartBehavior",
    "TriggerBehavior",
    "VomitBehavior",
    "WeightedSpawnEntityBehavior",
];

/// Adds the game's actions, conditions and components.
pub fn register(registry: &mut Registry) {
    registry.describe(schema::describe);
    registry.leave_to_host(&NOT_SIMULATED);
    at_rest::register(registry);
    contents::register(registry);
    entity_effect::register(registry);
    fill::register(registry);
    keys::register(registry);
    label::register(registry);
    lamp::register(registry);
    lathe::register(registry);
    loot::register(registry);
    materials::register(registry);
    mech::register(registry);
    microwave::register(registry);
    reactor::register(registry);
    toilet::register(registry);
}
