//! A world with the standard systems: the [kernel](hullwright_kernel), and construction, mechanisms,
//! cargo, stations, the kitchen, navigation, crew, power and blueprints on top of it.
//!
//! A world changes only by [`Command`]s and ticks. It answers with [`Event`]s and [`Refusal`]s, and
//! the same rules, seed and commands always give the same [hash](WorldState::hash).
//!
//! Each system adds methods to the kernel's types, so import the [`prelude`].
//!
//! | To | See |
//! |---|---|
//! | run a world | [`World`], [`Command`], [`Act`], [`Event`] |
//! | look at it | [`WorldState`], [`EntityRef`], [`ItemRef`] |
//! | read the compiled content | [`rules`] |
//! | show guides and a menu | [`construction`] |
//! | lay ducts and set up machines | [`cargo`] |
//! | make things at stations | [`station`] |
//! | mix reagents, grind, slice and heat | [`kitchen`] |
//! | run generators, batteries and cables | [`power`] |
//! | find out how to get something | [`planning`] |
//! | find routes and rooms, and send actors about | [`navigation`] |
//! | have NPCs do the work | [`crew`] |
//! | copy and paste plans of many things | [`blueprint`] |
//! | add actions, conditions, steps and components | [`behaviour`], [`Registry`] |
//! | add a system with its own state, commands and events | [`system`] |
//! | record a world, and play it again | [`replay`] |
//! | ask what to do next | [`solver`], [`rehearsal`] |

pub mod replay;
mod standard;

pub use hullwright_blueprint as blueprint;
pub use hullwright_construction::rehearsal;
pub use hullwright_crew as crew;
pub use hullwright_crew::planning;
pub use hullwright_kernel::{
    EntityRef, Entry, Factory, HANDS, INVENTORY, ItemRef, Items, LayoutVersion, Reader, Registry,
    Rules, SlotId, TileRef, World, WorldState, system, work,
};
pub use hullwright_kitchen as kitchen;
pub use hullwright_logistics as cargo;
pub use hullwright_mechanisms as mechanisms;
pub use hullwright_navigation as navigation;
pub use hullwright_power as power;
pub use hullwright_protocol::{
    Act, Attached, Audience, Command, Custom, CustomRefusal, DataError, EntityData, Event, Good,
    Header, Interruption, Limit, Loss, Outcome, Payload, PlayerMessage, Refusal, RegionSnapshot,
    RestoreError, Settings, Shortage, Snapshot, Solution, Sound, StateHash, Stored, Switch,
    Switches, Unmet, Wanted, records,
};
pub use hullwright_stations as station;
pub use standard::StandardRegistry;

/// The traits by which the standard systems add their methods to [`EntityRef`], [`WorldState`], [`Rules`]
/// and the rest.
pub mod prelude {
    pub use hullwright_blueprint::prelude::*;
    pub use hullwright_construction::prelude::*;
    pub use hullwright_crew::prelude::*;
    pub use hullwright_kitchen::prelude::*;
    pub use hullwright_logistics::prelude::*;
    pub use hullwright_mechanisms::prelude::*;
    pub use hullwright_navigation::prelude::*;
    pub use hullwright_power::prelude::*;
    pub use hullwright_stations::prelude::*;

    pub use crate::standard::StandardRegistry;
}

/// The traits by which a game adds actions, conditions, steps and components.
///
/// Implement one and put it in the [`Registry`]. The built-in behaviours come in by the same door.
///
/// A behaviour describes itself: an action by its effects, a condition by its requirement, a step by its
/// need, a placement by its rule for the site. The [solver] reasons from those. A behaviour that declares
/// nothing still runs, but is opaque to it.
pub mod behaviour {
    pub use hullwright_construction::{Placement, Site, StepKind};
    pub use hullwright_kernel::behaviour::*;
    pub use hullwright_protocol::{
        ItemFacts, ItemFilter, Need, SiteRule, Trigger, Want, Whitelist,
    };
}

/// How entities move along their graphs, and the text that explains it to players.
pub mod construction {
    pub use hullwright_construction::*;
    pub use hullwright_kernel::behaviour::GuideLine;
}

/// Content, compiled: entities, graphs and recipes, with names turned into indices.
pub mod rules {
    pub use hullwright_construction::graph::*;
    pub use hullwright_construction::recipe::*;
    pub use hullwright_kernel::rules::*;
    pub use hullwright_protocol::RecipeFault;
}

/// Works out the next move that brings an entity towards a node, from what behaviours declare.
pub mod solver {
    pub use hullwright_construction::solver::*;
    pub use hullwright_kernel::behaviour::Move;
}

/// Bounds that keep bad content or a bad command from hanging a world, or from using up its memory.
pub mod limits {
    pub use hullwright_blueprint::limits::*;
    pub use hullwright_construction::limits::*;
    pub use hullwright_crew::limits::*;
    pub use hullwright_kernel::limits::*;
    pub use hullwright_kitchen::limits::*;
    pub use hullwright_logistics::limits::*;
    pub use hullwright_power::limits::*;
    pub use hullwright_stations::limits::*;
}
