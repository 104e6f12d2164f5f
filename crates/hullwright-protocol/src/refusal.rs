use std::fmt;

use hullwright_core::{Count, EntityId, GridId, Name, Quantity, Region, Tile, closest};
use serde::{Deserialize, Serialize};

use crate::custom::{Custom, CustomRefusal, PlayerMessage};
use crate::error::{DataError, Limit, RecipeFault, RestoreError};
use crate::need::{Shortage, Wanted};
use crate::requirement::{Requirement, SiteRule, Unmet, describe};
use crate::switch::Switch;

/// Why a command was not carried out.
///
/// It prints as a clause for developers and logs. [`Refusal::message`] says the same to a player.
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
    Restore(RestoreError),
    #[error("over the limit of {limit} {what}")]
    OverLimit { what: Limit, limit: u64 },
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
    Cargo(hullwright_cargo::CargoError),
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

    #[error("that does not fit; it takes {}", alternatives(wanted))]
    StepDoesNotFit { wanted: Vec<Wanted> },
    #[error("first, {}", describe(*condition, wanted.as_deref()))]
    ConditionUnmet { condition: Name, wanted: Option<Box<Requirement<Unmet>>> },
    #[error("it cannot be built there: {}", describe(*condition, wanted.as_deref()))]
    BadSite { condition: Name, wanted: Option<Box<SiteRule>> },
    #[error("there is no way to take it apart")]
    NoWayBack,
    #[error("recipe `{recipe}` cannot be started: {fault}")]
    BrokenRecipe { recipe: Name, fault: RecipeFault },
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
    NoMaterials { wanted: Box<Shortage> },
    /// A reason of the host's own.
    #[error("{0}")]
    Other(String),
    #[error("{0}")]
    Unreadable(Box<DataError>),
    #[error("no system handles `{0}`")]
    NoSystem(Name),
    /// A reason of a game's own. [`Refusal::custom`] makes one, and [`Refusal::read`] reads it.
    #[error("{0}")]
    Custom(Box<CustomRefusal>),
    #[error("there is no way to {0}")]
    NoRoute(Tile),
    #[error("there is no such zone")]
    NoZone,
}

fn suggestion(meant: Option<Name>) -> String {
    meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
}

fn alternatives(wanted: &[Wanted]) -> String {
    wanted.iter().map(Wanted::to_string).collect::<Vec<_>>().join(", or ")
}

// Nearly every function of a world returns one in its `Result`.
const _: () = assert!(size_of::<Refusal>() <= 48);

impl Refusal {
    /// [`Refusal::OverLimit`].
    pub fn over_limit(what: Limit, limit: impl TryInto<u64>) -> Self {
        Self::OverLimit { what, limit: limit.try_into().unwrap_or(u64::MAX) }
    }

    /// [`Refusal::UnknownId`], which suggests the nearest of the `known` ids.
    pub fn unknown_id(kind: &str, id: Name, known: impl Iterator<Item = Name>) -> Self {
        Self::UnknownId { kind: kind.into(), id, meant: closest(&id, known) }
    }

    /// [`Refusal::NoMaterials`].
    pub fn no_materials(wanted: Shortage) -> Self {
        Self::NoMaterials { wanted: Box::new(wanted) }
    }

    /// A reason of a game's own.
    pub fn custom<T: Custom + fmt::Display + PlayerMessage>(reason: &T) -> Self {
        Self::Custom(Box::new(CustomRefusal::new(reason)))
    }

    /// The game's own reason, if this is a `T`.
    pub fn read<T: Custom>(&self) -> Option<T> {
        match self {
            Self::Custom(custom) => custom.payload().read()?.ok(),
            _ => None,
        }
    }
}

impl From<DataError> for Refusal {
    fn from(error: DataError) -> Self {
        Self::Unreadable(Box::new(error))
    }
}
