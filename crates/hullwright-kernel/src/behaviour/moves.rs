use hullwright_core::{Count, Kelvin, Name, Quantity};
use hullwright_protocol::{ItemFilter, Switch};

/// One thing for a builder to do to an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Move {
    /// [Use](hullwright_protocol::Act::Use) a tool on it. A welder must be lit and hold `fuel`.
    Tool { quality: Name, fuel: Quantity },
    /// [Use](hullwright_protocol::Act::Use) `amount` of an item on it; `typical` is one that will do.
    Insert { filter: ItemFilter, amount: Count, typical: Option<Name> },
    /// [Set](hullwright_protocol::Act::Set) a switch by hand.
    Set { switch: Switch, on: bool },
    /// Cut or mend a [wire](hullwright_protocol::Act::Wire).
    Wire { wire: u32, cut: bool },
    /// [Take](hullwright_protocol::Act::Take) the first thing out of a container.
    TakeOut { container: Name },
    /// [Pour](hullwright_protocol::Act::Pour) in this much of a reagent.
    Pour { solution: Name, reagent: Name, quantity: Quantity },
    /// [Drain](hullwright_protocol::Act::Drain) it.
    Drain,
    /// Bring it to this temperature.
    Heat(Kelvin),
    /// Have the host send this signal.
    Signal(Name),
}
