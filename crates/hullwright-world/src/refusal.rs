use hullwright_core::{Count, EntityId, GridId, Name, Quantity, Region, Tile};
use serde::{Deserialize, Serialize};

use crate::Switch;

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Refusal {
    #[error("there is no entity {0}")]
    NoEntity(EntityId),
    #[error("there is no {kind} `{id}`{}", suggestion(*meant))]
    UnknownId { kind: Name, id: Name, meant: Option<Name> },
    #[error("`{0}` is abstract: it can only be a parent")]
    Abstract(Name),
    #[error("there is no grid {}", .0.0)]
    NoGrid(GridId),
    #[error("tile {0} is beyond the edge of the world")]
    OutOfBounds(Tile),
    #[error("{0} is not loaded")]
    Unloaded(Region),
    #[error("that is not the snapshot with which {0} was unloaded")]
    WrongSnapshot(Region),
    #[error("{0}")]
    Restore(crate::RestoreError),
    #[error("over the limit of {limit} {what}")]
    OverLimit { what: Name, limit: u64 },
    #[error("a stack of it holds from 1 to {max}, not {count}")]
    BadCount { count: Count, max: Count },
    #[error("nothing can be put inside itself")]
    InsideItself,

    #[error("{0} has no hands")]
    NoHands(EntityId),
    #[error("the actor is unable to act")]
    Incapacitated,
    #[error("it is too far away")]
    TooFar,
    #[error("`{0}` is in the way")]
    Obstructed(Name),
    #[error("it is shut away in a container")]
    ShutAway,
    #[error("the active hand is empty")]
    HandEmpty,
    #[error("no hand is free")]
    HandsFull,
    #[error("every slot of `{0}` is taken")]
    Full(Name),
    #[error("{0}")]
    Cargo(crate::cargo::CargoError),
    #[error("there is no such hand, slot or wire")]
    NoSuchPart,
    #[error("`{0}` cannot be picked up")]
    NotAnItem(Name),
    #[error("`{0}` cannot be let go of")]
    Unremovable(Name),
    #[error("it must be {} first", switch.describe(*on))]
    MustBe { switch: Switch, on: bool },
    #[error("it cannot be made {} that way", switch.describe(*on))]
    CannotSwitch { switch: Switch, on: bool },
    #[error("it is already {}", switch.describe(*on))]
    Already { switch: Switch, on: bool },
    #[error("there is no floor there")]
    NoFloor,
    #[error("the floor covers it")]
    Covered,
    #[error("that needs a tool for {0}")]
    NeedsTool(Name),
    #[error("the welder is not lit")]
    WelderUnlit,
    #[error("that needs {needed} fuel, and the welder has {held}")]
    NotEnoughFuel { needed: Quantity, held: Quantity },
    #[error("that needs {needed} of `{store}`, and there is {held}")]
    NotEnoughStored { store: Name, needed: Count, held: Count },
    #[error("it has no room for more `{0}`")]
    StoreFull(Name),
    #[error("it has no room for the `{0}`")]
    NoRoomFor(Name),
    #[error("it is making something already")]
    StationBusy,
    #[error("that is made at a `{0}`, so order it there")]
    NeedsStation(Name),
    #[error("recipe `{0}` has not been unlocked there")]
    RecipeLocked(Name),
    #[error("that goal is for a crew member, and this is none")]
    NotCrew,
    #[error("there is no such job")]
    NoJob,
    #[error("it is not on its way to being anything")]
    NothingToBuild,
    #[error("there is no way for it to become a `{0}`")]
    CannotBecome(Name),
    #[error("crew know no recipe that builds a `{0}`")]
    NoRecipeFor(Name),
    #[error("plating guards the wires")]
    WiresGuarded,
    #[error("it has no `{0}`")]
    Lacks(Name),
    #[error("there is nothing to pour, or no room for it")]
    NothingToPour,
    #[error("nothing happens")]
    NothingHappens,

    #[error("that does not fit; it takes {}", wanted.join(", or "))]
    StepDoesNotFit { wanted: Vec<String> },
    #[error("first, {wanted}")]
    ConditionUnmet { condition: Name, wanted: String },
    #[error("it cannot be built there: {wanted}")]
    BadSite { condition: Name, wanted: String },
    #[error("there is no way to take it apart")]
    NoWayBack,
    #[error("recipe `{recipe}` cannot be started: {fault}")]
    BrokenRecipe { recipe: Name, fault: String },
    #[error("recipe `{0}` makes an item, so craft it")]
    NotAStructure(Name),
    #[error("recipe `{0}` makes a structure, so place its ghost")]
    NotCraftable(Name),
    #[error("recipe `{0}` is not for this actor")]
    NotAllowed(Name),
    #[error("there is a ghost there already")]
    GhostInTheWay,
    #[error("that is not one of the actor's ghosts")]
    NotOwnGhost,
    #[error("nobody can build from inside a container")]
    InsideContainer,
    #[error("that is being built already")]
    AlreadyBuilding,
    #[error("the actor is crafting something already")]
    AlreadyCrafting,
    #[error("there is not {wanted} in reach")]
    NoMaterials { wanted: String },
    /// A reason of the host's own.
    #[error("{0}")]
    Other(String),
}

fn suggestion(meant: Option<Name>) -> String {
    meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
}

impl Refusal {
    /// The Fluent id under which Space Station 14 says the same to a player, if it has one.
    pub fn fluent_id(&self) -> Option<&'static str> {
        Some(match self {
            Self::NotAllowed(_) => "construction-system-cannot-start",
            Self::InsideContainer => "construction-system-inside-container",
            Self::AlreadyBuilding => "construction-system-already-building",
            Self::AlreadyCrafting => {
                "construction-system-construct-cannot-start-another-construction"
            }
            Self::NoMaterials { .. } => "construction-system-construct-no-materials",
            Self::NoWayBack => "deconstructible-verb-activate-no-target-text",
            _ => return None,
        })
    }

    pub(crate) fn over_limit(what: &str, limit: impl TryInto<u64>) -> Self {
        Self::OverLimit { what: what.into(), limit: limit.try_into().unwrap_or(u64::MAX) }
    }
}
