use serde::{Deserialize, Serialize};

/// A yes-or-no fact about an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Switch {
    /// Fixed to the floor.
    Anchored,
    /// Its maintenance panel is open.
    PanelOpen,
    /// Its door bolts are down.
    Bolted,
    /// Welded shut.
    Welded,
    /// Locked.
    Locked,
    /// A door, crate, cabinet or lid that is open.
    Open,
    /// A welder that burns.
    Lit,
    /// It has power. The host decides this.
    Powered,
    /// In a running microwave, where heat does not cook it. The host decides this.
    Microwaved,
    /// An actor who floats, and so may drift while using a tool. The host decides this.
    Weightless,
    /// An actor who cannot act. The host decides this.
    Incapacitated,
}

impl Switch {
    /// Every switch.
    pub const ALL: [Self; 11] = [
        Self::Anchored,
        Self::PanelOpen,
        Self::Bolted,
        Self::Welded,
        Self::Locked,
        Self::Open,
        Self::Lit,
        Self::Powered,
        Self::Microwaved,
        Self::Weightless,
        Self::Incapacitated,
    ];

    /// Words that describe an entity with the switch on or off, such as `unanchored`.
    pub fn describe(self, on: bool) -> &'static str {
        let (yes, no) = match self {
            Self::Anchored => ("anchored", "unanchored"),
            Self::PanelOpen => ("open at the panel", "closed at the panel"),
            Self::Bolted => ("bolted", "unbolted"),
            Self::Welded => ("welded", "unwelded"),
            Self::Locked => ("locked", "unlocked"),
            Self::Open => ("open", "closed"),
            Self::Lit => ("lit", "unlit"),
            Self::Powered => ("powered", "unpowered"),
            Self::Microwaved => ("in a microwave", "out of the microwave"),
            Self::Weightless => ("weightless", "on its feet"),
            Self::Incapacitated => ("unable to act", "able to act"),
        };
        if on { yes } else { no }
    }
}

/// A set of [`Switch`]es.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Switches(u16);

impl Switches {
    /// Whether `switch` is in the set.
    pub fn has(self, switch: Switch) -> bool {
        self.0 & (1 << switch as u16) != 0
    }

    /// The set with `switch` put in or taken out.
    #[must_use]
    pub fn with(self, switch: Switch, on: bool) -> Self {
        Self(self.0 & !(1 << switch as u16) | (u16::from(on) << switch as u16))
    }
}
