//! Appearance data: the few small values from which a client works out an entity's picture.
//!
//! A key is any text. The enums here are typed keys, which stand for text such as
//! `enum.DoorVisuals.State`; [`appearance_keys!`](crate::appearance_keys) declares a game's own.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Name, Value};

/// The appearance data of one entity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Appearance(BTreeMap<Name, Value>);

impl Appearance {
    /// The value under `key`.
    pub fn get(&self, key: impl Into<Name>) -> Option<Value> {
        self.0.get(&key.into()).copied()
    }

    /// Whether the value under `key` is true. One that is missing is not.
    pub fn is(&self, key: impl Into<Name>) -> bool {
        self.get(key) == Some(Value::Bool(true))
    }

    /// The value under `key`, if it is a number.
    pub fn number(&self, key: impl Into<Name>) -> Option<i64> {
        match self.get(key)? {
            Value::Int(number) => Some(number),
            _ => None,
        }
    }

    /// Sets an entry.
    pub fn set(&mut self, key: impl Into<Name>, value: impl Into<Value>) {
        self.0.insert(key.into(), value.into());
    }

    /// Sets an entry, or with `None` removes it.
    pub fn put(&mut self, key: impl Into<Name>, value: Option<Value>) {
        match value {
            Some(value) => self.set(key, value),
            None => _ = self.0.remove(&key.into()),
        }
    }

    /// A copy with one more entry.
    #[must_use]
    pub fn with(mut self, key: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    /// All entries, sorted by key.
    pub fn iter(&self) -> impl Iterator<Item = (Name, Value)> {
        self.0.iter().map(|(&key, &value)| (key, value))
    }
}

impl Extend<(Name, Value)> for Appearance {
    fn extend<I: IntoIterator<Item = (Name, Value)>>(&mut self, entries: I) {
        self.0.extend(entries);
    }
}

impl FromIterator<(Name, Value)> for Appearance {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

/// Declares enums whose members are appearance keys or layer keys, spelt `enum.Type.Member` in content.
///
/// ```
/// use hullwright_core::{Name, appearance_keys};
///
/// appearance_keys! {
///     /// What an oven shows.
///     pub enum OvenVisuals { Heat, Stoked }
/// }
/// assert_eq!(Name::from(OvenVisuals::Heat), "enum.OvenVisuals.Heat");
/// ```
#[macro_export]
macro_rules! appearance_keys {
    ($($(#[$doc:meta])* $visibility:vis enum $kind:ident { $($member:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $kind {
            $(#[doc = concat!("`enum.", stringify!($kind), ".", stringify!($member), "`")] $member,)*
        }

        impl From<$kind> for $crate::Name {
            fn from(key: $kind) -> Self {
                match key {
                    $($kind::$member => $crate::name!(concat!("enum.", stringify!($kind), ".", stringify!($member))),)*
                }
            }
        }
    )*};
}

appearance_keys! {
    /// A bool for each face, which is true if it is linked, and one for a valve. `Item` is the id of an
    /// entity, `Count` how many of it, and `Reading` a meter's, in hundredths of an item a second.
    pub enum CargoVisuals { Up, Down, East, West, South, North, Open, Item, Count, Reading }
    /// `Key` is the name of a construction node.
    pub enum ConstructionVisuals { Key }
    /// `State` is a [`DoorState`]; the lights are bools.
    pub enum DoorVisuals { State, BoltLights, EmergencyLights, ClosedLights }
    /// `Ready` is a bool, and `Left` the harvests that it has in it.
    pub enum HarvestVisuals { Ready, Left }
    /// Bools. `IsOpen` is the older twin of [`OpenableVisuals::Opened`].
    pub enum ItemCabinetVisuals { ContainsItem, IsOpen }
    /// A bool.
    pub enum LockVisuals { Locked }
    /// `Stage` is `Empty`, `Board` or `Complete`.
    pub enum MachineFrameVisuals { Stage }
    /// A bool.
    pub enum OpenableVisuals { Opened }
    /// A bool.
    pub enum PowerDeviceVisuals { Powered }
    /// Two counts, and a bool that hides the stack.
    pub enum StackVisuals { Actual, MaxCount, Hide }
    /// `Working` and `Stoked` are bools, and `Making` is the id of an entity.
    pub enum StationVisuals { Working, Making, Stoked }
    /// A bool, for crates and lockers.
    pub enum StorageVisuals { Open }
    /// A bool: whether a floor lies over a pipe or a cable.
    pub enum SubFloorVisuals { Covered }
    /// A bool, such as for a welder that is lit.
    pub enum ToggleableVisuals { Enabled }
    /// A bool.
    pub enum WeldableVisuals { IsWelded }
    /// A bool: whether the panel is open.
    pub enum WiresVisuals { MaintenancePanelState }
}

/// The values of [`DoorVisuals::State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are the game's, and say it all")]
pub enum DoorState {
    Closed,
    Closing,
    Open,
    Opening,
    Welded,
    Denying,
    Emagging,
}

impl DoorState {
    /// Every state.
    pub const ALL: [Self; 7] = [
        Self::Closed,
        Self::Closing,
        Self::Open,
        Self::Opening,
        Self::Welded,
        Self::Denying,
        Self::Emagging,
    ];

    /// The state in some data. With none, a door is closed.
    pub fn of(data: &Appearance) -> Self {
        let value = data.get(DoorVisuals::State);
        Self::ALL.into_iter().find(|&state| Some(state.into()) == value).unwrap_or(Self::Closed)
    }
}

impl From<DoorState> for Value {
    fn from(state: DoorState) -> Self {
        ["Closed", "Closing", "Open", "Opening", "Welded", "Denying", "Emagging"][state as usize]
            .into()
    }
}

/// The key under which construction sets a field of a layer directly: `layer.0.state`.
pub fn layer_key(layer: u32, field: &str) -> Name {
    Name::new(&format!("layer.{layer}.{field}"))
}

/// The layer and the field of a [`layer_key`].
pub fn parse_layer_key(key: Name) -> Option<(usize, &'static str)> {
    let (layer, field) = key.as_str().strip_prefix("layer.")?.split_once('.')?;
    Some((layer.parse().ok()?, field))
}
