//! The saved form of a device. Networks are not saved: they follow from where the conductors are.

use hullwright_core::Tick;
use hullwright_kernel::system::State;
use serde::{Deserialize, Serialize};

use crate::device::Device;
use crate::messages::Status;

/// Version 1. A change to its fields needs a new version and an upgrade.
#[derive(Serialize, Deserialize)]
pub(crate) struct DeviceRecord {
    is_on: bool,
    priority: Option<i32>,
    status: Option<Status>,
    energy: u64,
    since: Tick,
    flow: i64,
    is_flat: bool,
}

impl State for DeviceRecord {
    const NAME: &'static str = "hullwright.power.device";
}

impl From<Device> for DeviceRecord {
    fn from(Device { is_on, priority, status, energy, since, flow, is_flat }: Device) -> Self {
        Self { is_on, priority, status, energy, since, flow, is_flat }
    }
}

impl From<DeviceRecord> for Device {
    fn from(record: DeviceRecord) -> Self {
        let DeviceRecord { is_on, priority, status, energy, since, flow, is_flat } = record;
        Self { is_on, priority, status, energy, since, flow, is_flat }
    }
}
