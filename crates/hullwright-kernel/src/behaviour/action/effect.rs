use hullwright_core::{Count, Decimal, Name, Quantity, Value};
use hullwright_protocol::{Sound, Switch};

use super::Action;
use crate::behaviour::Named;
use crate::behaviour::condition::Condition;

/// One thing that an action does. The engine, the solver and the checker all read this one account.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Effect {
    /// Spawns at the entity: one stack of `amount`, or else `amount` entities.
    Spawn { prototype: Name, amount: Count },
    /// Spawns from `min` to `max` items at the entity, once for each item if it is a stack.
    Scatter { prototype: Name, min: Count, max: Count },
    /// Hands `amount` items to the user.
    Give { prototype: Name, amount: Count },
    /// Spawns `amount` entities into a container on the entity.
    SpawnInside { prototype: Name, amount: Count, container: Name },
    /// Deletes the entity and its contents at once. Later actions do not run.
    Delete,
    /// Destroys the entity, which is deleted after the later actions have run.
    Destroy,
    /// Takes everything out of one container, or out of all.
    Empty { container: Option<Name>, to: Handover },
    /// Deletes what is in a container.
    DeleteContents { container: Name },
    /// Moves what is in one container to another.
    MoveContents { from: Name, to: Name },
    /// Makes a container one whose contents pass to the entity's replacement.
    OwnContainer { container: Name },
    /// Sets the count of the entity's stack.
    SetCount { count: Count },
    /// Sets a switch.
    Set { switch: Switch, on: bool },
    /// Moves an unanchored entity into line with its tile, and may turn it south.
    SnapToGrid { to: Snap, face_south: bool },
    /// Sets appearance data. With no value, it is the name of the node being reached.
    Appearance { key: Name, value: Option<Value> },
    /// Changes the picture of a sprite layer. This travels as appearance data too.
    Layer { layer: u32, sprite: Option<Name>, state: Option<Name>, texture: Option<Name> },
    /// Sets what guards the wires behind the entity's panel.
    GuardWires { examine: Option<Name>, accessible: bool },
    /// Deals damage to the entity.
    Damage { damage: Vec<(Name, Quantity)> },
    /// Shocks the user, if the entity can be electrified.
    Shock,
    /// Moves the entity to another node of its graph.
    ChangeNode { node: Name },
    /// Turns the entity into what the board in `container` builds, keeping the containers `keep`.
    BuildFromBoard { container: Name, keep: Vec<Name> },
    /// Turns the entity into `prototype`, whose container `into` gets what was in `from`.
    Become { prototype: Name, from: Name, into: Name },
    /// Raises a named event: on the entity's components, for the host, or both.
    Signal { signal: Name, directed: bool, broadcast: bool },
    /// Asks the host to play a sound.
    Sound { sound: Sound, variation: Decimal },
    /// Asks the host to show a message to everyone.
    Popup { text: Name },
    /// Asks the host to show a message to the user.
    PopupUser { text: Name, at_cursor: bool },
    /// Asks the host to log a line.
    Log { message: Name },
    /// Runs one of two actions. With `on_user`, it is the user who is tested.
    If {
        condition: Named<dyn Condition>,
        on_user: bool,
        then: Named<dyn Action>,
        otherwise: Option<Named<dyn Action>>,
    },
}

/// Where things go when a container is emptied. With no user, they all drop at the entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handover {
    /// Into the user's free hands, as far as there are any.
    pub pick_up: bool,
    /// The rest drops at the user instead of at the entity.
    pub at_user: bool,
}

impl Handover {
    /// Everything drops at the entity.
    pub const DROP: Self = Self { pick_up: false, at_user: false };
}

/// A point of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snap {
    /// Its middle.
    Center,
    /// Its south-west corner, where grid lines cross.
    Edge,
}
