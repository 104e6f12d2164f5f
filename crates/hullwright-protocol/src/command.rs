use hullwright_core::view::Place;
use hullwright_core::{
    Angle, Count, Decimal, Direction, EntityId, GridId, GridPose, Kelvin, Name, Position, Quantity,
    Region, Tile, Value,
};
use serde::{Deserialize, Serialize};

use crate::cargo::{Refit, Setting};
use crate::colony::{Duties, StockLimits, Zone, ZoneId};
use crate::custom::{Custom, Payload};
use crate::job::{JobId, Request, Traits};
use crate::records::RegionSnapshot;
use crate::stored::{EntityData, Stored};
use crate::switch::Switch;

/// A change to a world. A replay is a list of these and of ticks.
///
/// [`Command::Act`] is what a player may ask for, and is held to the rules of the game. The others
/// belong to the host, so a server should accept only an [`Act`] from a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
#[non_exhaustive]
pub enum Command {
    /// `user` does something.
    Act { user: EntityId, act: Act },
    /// Makes one entity. For a stack, `count` replaces the count of the prototype.
    Spawn { prototype: Name, place: Place, rotation: Angle, count: Option<Count> },
    /// Makes an actor: an entity with `hands` hands. With no prototype it is a blank one.
    SpawnActor { prototype: Option<Name>, at: Position, hands: u8 },
    /// Makes `count` items. In a container they stay a number until someone takes them out.
    Stock { prototype: Name, count: Count, place: Place },
    /// Deletes an entity with all that is in it.
    Delete { entity: EntityId },
    /// Puts an entity somewhere else. A host with its own movement calls this for its actors.
    Move { entity: EntityId, to: Place },
    /// Turns an entity.
    Rotate { entity: EntityId, rotation: Angle },
    /// Sets a switch, with no tool and no delay.
    SetSwitch { entity: EntityId, switch: Switch, on: bool },
    /// Gives an entity a tag.
    AddTag { entity: EntityId, tag: Name },
    /// Sets or removes an entry of the data that is attached to an item and travels with it.
    Attach { entity: EntityId, key: Name, value: Option<Value> },
    /// Sets or removes an entry of appearance data.
    SetAppearance { entity: EntityId, key: Name, value: Option<Value> },
    /// Sets or removes the host's own data. [`Command::set_data`] makes one.
    SetData { entity: EntityId, key: Name, bytes: Option<Stored> },
    /// Sets or removes the host's own data of the world as a whole. It is hashed and saved with it.
    SetWorldData { key: Name, bytes: Option<Vec<u8>> },
    /// Gives an entity a label that passes to whatever it turns into, or
    /// takes the label away.
    Label { label: Name, entity: Option<EntityId> },
    /// Marks an entity as untouched, until it is worked on, moved or damaged, its contents change, or
    /// as a crew member it takes a job.
    Seal { entity: EntityId },
    /// Moves an entity to a node of its graph, with no step.
    SetNode { entity: EntityId, node: Name },
    /// Drops all that is in a container where its entity is.
    Empty { entity: EntityId, container: Name },
    /// Uses up the first `count` items in a container, as a gun does its shells: all of them, or none.
    Consume { entity: EntityId, container: Name, count: Count },
    /// Heats or cools an entity, which may complete a temperature step. For a vessel that has no
    /// temperature of its own, it is that of its contents, which may react.
    SetTemperature { entity: EntityId, temperature: Kelvin },
    /// Adds a reagent to a solution, as far as there is room, or with a negative quantity removes it.
    AddReagent { entity: EntityId, solution: Name, reagent: Name, quantity: Quantity },
    /// Deals damage by type; a negative amount heals.
    Damage { entity: EntityId, damage: Vec<(Name, Quantity)>, ignore_resistances: bool },
    /// Sends a named signal to an entity's components and to its current step.
    Signal { entity: EntityId, signal: Name, user: Option<EntityId> },
    /// Changes a setting, the rate, a face or a filter of a cargo block.
    Refit { entity: EntityId, refit: Refit },
    /// Makes an actor a crew member, or with no traits a plain actor again.
    Enlist { entity: EntityId, traits: Option<Traits> },
    /// Posts a job on an entity. The outcome holds its id.
    Assign { to: EntityId, request: Box<Request> },
    /// Calls off a job.
    CancelJob { job: JobId },
    /// Lays a `tile` prototype over a rectangle, or removes the floor there.
    SetFloor { from: Tile, to: Tile, floor: Option<Name> },
    /// Adds a grid, or moves one.
    SetGrid { grid: GridId, pose: GridPose },
    /// Takes a region out of the world. The outcome holds it.
    Unload { region: Region },
    /// Puts back a region that was unloaded.
    Load { region: Box<RegionSnapshot> },
    /// A command of a game's own. [`Command::custom`] makes one.
    Custom(Payload),
    /// Sends an actor along the quickest route to a tile, at `speed` tiles a second, or with no tile
    /// stops them. [`Command::walk`] makes one.
    Walk { entity: EntityId, to: Option<Tile>, speed: Decimal },
    /// As [`Command::Consume`], for one item in any of the entity's containers: a meal among a crew member's
    /// tools. `item` is the id of an entity or a stack.
    ConsumeItem { entity: EntityId, item: Name, count: Count },
    /// Marks a stockpile. The outcome holds its id.
    AddZone(Box<Zone>),
    /// Changes a stockpile, or removes it.
    SetZone { zone: ZoneId, to: Option<Box<Zone>> },
    /// Says what kinds of work a crew member takes, and how fast they do each.
    SetDuties { entity: EntityId, duties: Box<Duties> },
    /// Says when an automatic station stops.
    SetLimits { entity: EntityId, limits: Box<StockLimits> },
}

impl Command {
    /// Makes one entity, facing south.
    pub fn spawn(prototype: impl Into<Name>, place: impl Into<Place>) -> Self {
        let (prototype, place) = (prototype.into(), place.into());
        Self::Spawn { prototype, place, rotation: Angle::default(), count: None }
    }

    /// Makes one stack of `count`.
    pub fn spawn_stack(prototype: impl Into<Name>, count: u64, place: impl Into<Place>) -> Self {
        let (prototype, place) = (prototype.into(), place.into());
        Self::Spawn { prototype, place, rotation: Angle::default(), count: Some(Count(count)) }
    }

    /// Makes a blank actor with two hands.
    pub fn spawn_actor(at: impl Into<Position>) -> Self {
        Self::SpawnActor { prototype: None, at: at.into(), hands: 2 }
    }

    /// Posts a job on an entity.
    pub fn assign(to: EntityId, request: impl Into<Request>) -> Self {
        Self::Assign { to, request: Box::new(request.into()) }
    }

    /// Marks a stockpile.
    pub fn add_zone(zone: Zone) -> Self {
        Self::AddZone(Box::new(zone))
    }

    /// Says what kinds of work a crew member takes.
    pub fn set_duties(entity: EntityId, duties: Duties) -> Self {
        Self::SetDuties { entity, duties: Box::new(duties) }
    }

    /// Sends an actor to a tile, at the usual speed of crew.
    pub fn walk(entity: EntityId, to: Tile) -> Self {
        Self::Walk { entity, to: Some(to), speed: Traits::default().speed }
    }

    /// Lays a floor over a rectangle.
    pub fn lay_floor(floor: impl Into<Name>, from: Tile, to: Tile) -> Self {
        Self::SetFloor { from, to, floor: Some(floor.into()) }
    }

    /// Keeps a value of the host's own on an entity. It is refused if the entity has a value under
    /// that key which cannot be read as a `T`, as that would be lost.
    pub fn set_data<T: EntityData>(entity: EntityId, data: &T) -> Self {
        Self::SetData { entity, key: T::KEY.into(), bytes: Some(Stored::checking(data)) }
    }

    /// A command of a game's own, for the system that handles its type.
    pub fn custom<T: Custom>(command: &T) -> Self {
        Self::Custom(Payload::new(command))
    }
}

/// Something that an actor does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
#[non_exhaustive]
pub enum Act {
    /// Clicks on `target` with what is in the active hand. On a ghost, this starts building it.
    Use { target: EntityId },
    /// Plans a structure. The outcome holds the ghost.
    PlaceGhost { recipe: Name, at: Position, facing: Direction },
    /// Gives up a plan.
    RemoveGhost { ghost: EntityId },
    /// Makes an item from what is held, worn and lying near, by a `construction` or a `craftRecipe`.
    Craft { recipe: Name },
    /// Makes examining `target` tell how to take it apart.
    Deconstruct { target: EntityId },
    /// Stops all of the actor's timed actions.
    Cancel,
    /// Takes an item into the active hand, or else into another that is free.
    PickUp { item: EntityId },
    /// Takes what is in the slot numbered `slot`, from 0, of a container on `from`.
    Take { from: EntityId, container: Name, slot: u32 },
    /// Puts the item in the active hand on the floor.
    Drop,
    /// Moves the item in the active hand to the actor's inventory.
    Wear,
    /// Moves up to `count` of `from`, or of what is in a numbered slot of one of its containers, to the
    /// actor's inventory, where equal stacks merge.
    Stow { from: EntityId, slot: Option<(Name, u32)>, count: Count },
    /// Puts up to `count` from a numbered slot of the actor's inventory on the floor.
    Unstow { slot: u32, count: Count },
    /// Splits `count` off the stack in the active hand, into a free hand or onto the floor.
    Split { count: Count },
    /// Makes another hand, numbered from 0, the active one.
    SwitchHand { hand: u8 },
    /// Changes the tool in the active hand to its next set of qualities.
    CycleTool,
    /// Works a switch that needs no tool: opens a door, unlocks a crate, lights a welder.
    Set { target: EntityId, switch: Switch, on: bool },
    /// Cuts or mends the wire numbered `wire`, from 0, with the tool in the active hand.
    Wire { target: EntityId, wire: u32, cut: bool },
    /// Pours from the vessel in the active hand into `target`, as much as fits.
    Pour { target: EntityId },
    /// Pours out all that `target` holds.
    Drain { target: EntityId },
    /// Changes a setting of a cargo machine.
    Configure { target: EntityId, setting: Setting },
    /// Gives a machine an order: for a station, the id of a recipe to make once.
    Order { target: EntityId, order: Name },
    /// As [`Command::Assign`], but a ghost must be the actor's own.
    Assign { to: EntityId, request: Box<Request> },
    /// An act of a game's own. [`Act::custom`] makes one.
    Custom(Payload),
    /// Takes a structure that is loose onto the actor's shoulder.
    Lift { target: EntityId },
    /// Puts that structure on a tile in reach.
    SetDown { at: Tile, facing: Direction },
    /// Puts the item in the active hand on a table or in a container, even a tool that a click would use on it.
    Put { target: EntityId },
    /// As [`Act::Pour`], but no more than `amount`.
    PourSome { target: EntityId, amount: Quantity },
    /// Draws up to `amount` from `target`, such as a tank, into the vessel in the active hand.
    Fill { target: EntityId, amount: Quantity },
    /// Has a dispenser or a separator add up to `amount` of a reagent to the vessel in its slot.
    Dispense { target: EntityId, reagent: Name, amount: Quantity },
    /// Has a separator take up to `amount` of one reagent out of the vessel in its slot, and keep it.
    Extract { target: EntityId, reagent: Name, amount: Quantity },
}

impl Act {
    /// An act of a game's own, for the system that handles its type.
    pub fn custom<T: Custom>(act: &T) -> Self {
        Self::Custom(Payload::new(act))
    }
}

/// What an accepted [`Command`] gives back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing. What follows from the command arrives as events.
    Done,
    /// The entity or ghost that was made. Its node's actions may have deleted it again.
    Spawned(EntityId),
    /// The job that was posted.
    Posted(JobId),
    /// The region that was unloaded, for the host to keep.
    Unloaded(Box<RegionSnapshot>),
    /// The stockpile that was marked.
    Zoned(ZoneId),
}

impl Outcome {
    /// The job that was posted, if the command posts one.
    pub fn job(&self) -> Option<JobId> {
        match self {
            Self::Posted(job) => Some(*job),
            _ => None,
        }
    }

    /// The stockpile that was marked, if the command marks one.
    pub fn zone(&self) -> Option<ZoneId> {
        match self {
            Self::Zoned(zone) => Some(*zone),
            _ => None,
        }
    }

    /// The entity that was made, if the command makes one.
    pub fn entity(&self) -> Option<EntityId> {
        match self {
            Self::Spawned(entity) => Some(*entity),
            _ => None,
        }
    }
}
