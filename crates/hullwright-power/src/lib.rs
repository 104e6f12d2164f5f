//! Hullwright's power networks: conductors, generators, batteries and consumers.
//!
//! Anchored conductors join into networks. Each network shares what its generators and batteries can
//! give among its consumers, and sets [`Switch::Powered`](hullwright_protocol::Switch::Powered) on
//! those that get their whole draw. [`PowerEntity`] tells what a device is doing and why,
//! [`StatusChanged`] announces it, and [`ConfigurePower`] switches a device or sets its priority.
//!
//! No code runs while the flow is steady. A device keeps its energy as an amount at some tick and a
//! rate, and has an alarm for the next tick at which that stops being true.
//!
//! The crate uses only the kernel's public interface, so it is also a worked example of a game's
//! own system. `system.rs` is the place to start reading.

mod balance;
mod components;
mod configure;
mod def;
mod device;
mod mechanism;
mod messages;
mod networks;
mod query;
mod records;
mod share;
mod sockets;
mod system;
mod units;

pub use def::{BatteryDef, ConductorDef, DeviceDef, GeneratorDef, PowerDef, Role};
use hullwright_kernel::Registry;
pub use mechanism::GridVisuals;
pub use messages::{
    ConfigurePower, PowerConfigured, PowerRefusal, PowerSetting, Status, StatusChanged,
};
pub use query::{DeviceReport, NetworkReport, PowerEntity};
pub use units::{Energy, Watts};

/// The traits that add this crate's methods to the kernel's types.
pub mod prelude {
    pub use crate::def::PowerDef;
    pub use crate::query::PowerEntity;
}

/// The bounds on what content may ask for.
pub mod limits {
    /// The most joules in one battery or one item of fuel.
    pub const JOULES: u64 = 1_000_000_000_000;
    /// The most steps in which a battery shows its charge.
    pub const BATTERY_LEVELS: u64 = 100;
}

/// Adds the power system and its components.
///
/// Call it after registering logistics, so that a generator can keep its fuel in a cargo group.
pub fn register(registry: &mut Registry) {
    registry.system::<networks::Power>();
}
