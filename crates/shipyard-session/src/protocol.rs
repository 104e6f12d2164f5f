//! All that passes between a player and the session.

use std::fmt;

use hullwright::world::blueprint::{Blueprint, Piece};
use hullwright::world::crew::ZoneId;
use hullwright::world::power::Watts;
use hullwright::{Count, Direction, EntityId, Name, Position, Tile};
use serde::{Deserialize, Serialize};

/// A player's place in a game. The host has the first, if they play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", u32::from(self.0) + 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Paused,
    #[default]
    Normal,
    Fast,
    Fastest,
}

impl Speed {
    pub fn factor(self) -> f32 {
        match self {
            Self::Paused => 0.0,
            Self::Normal => 1.0,
            Self::Fast => 3.0,
            Self::Fastest => 8.0,
        }
    }
}

/// What a player asks for. It names no player, as that is whoever sent it. Ids are plain text, since a [`Name`] is kept for ever.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Point(Pointer),
    OpenShop,
    CloseShop,
    Buy(String),
    /// A left click while placing a purchase.
    Click(Tile),
    /// A right click while placing one.
    Cancel,
    Undo,
    Redo,
    Battle,
    Build {
        plan: Plan,
        sites: Vec<Position>,
    },
    /// Has the crew make the item of a recipe.
    Make(String),
    /// Takes apart what is on some tiles, or gives up what is planned there.
    Clear(Vec<Tile>),
    Select(Option<EntityId>),
    /// Does something to what is selected.
    Do(Deed),
    SetSpeed(Speed),
    /// In battle, gives a tile of the raider to the selected gun, or with no gun selected to all. `None` frees them.
    Aim(Option<Tile>),
    Power {
        system: EntityId,
        change: PowerChange,
    },
    Order(Order),
    /// Starts or stops a replay of the last battle.
    Replay(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PowerChange {
    /// These two last for one battle.
    On,
    Off,
    /// Makes it the last to go without.
    First,
}

/// A change to the crew's standing orders, or to the ship's blueprints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    AddZone(Tile, Tile),
    RemoveZone(ZoneId),
    /// With no list of items, the zone takes anything.
    SetZone {
        zone: ZoneId,
        items: Option<Vec<String>>,
        priority: i8,
    },
    /// Has the crew keep so many of an item aboard. A count of 0 ends that.
    Bill {
        item: String,
        count: u32,
    },
    Duty {
        crew: EntityId,
        work: String,
        is_allowed: bool,
    },
    /// Keeps what is between two corners as a blueprint.
    Copy(Tile, Tile),
    /// These two take a place in the list of blueprints.
    Paste {
        blueprint: usize,
        at: Tile,
        facing: Direction,
    },
    Forget(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub at: Option<Position>,
    pub entity: Option<EntityId>,
    /// What a click would plan there.
    pub plan: Option<Plan>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub blueprint: String,
    pub facing: Direction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    TakeApart,
    /// Gives up a ghost, or the work on something.
    Abandon,
    RebuildAs(String),
    /// Turns a valve, or moves an extractor or inserter to its next group.
    Switch,
    /// Sets a filter to one item, or to none.
    Sample(Option<String>),
}

/// All that one player is told besides the view stream.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub seat: Seat,
    /// The other players, and where they point.
    pub company: Vec<(Seat, Option<Position>)>,
    pub speed: Speed,
    /// There is none in a sandbox.
    pub voyage: Option<Voyage>,
    /// What the camera should show.
    pub focus: Bounds,
    pub hint: String,
    pub hovered: Option<Card>,
    /// Why the pointer's plan cannot go there.
    pub misfit: Option<String>,
    pub selected: Option<Selection>,
    /// The last thing that was refused or went wrong, with a number that tells a repeat from it.
    pub notice: (u32, String),
}

/// The south-west and north-east tiles of a rectangle.
pub type Bounds = (Tile, Tile);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voyage {
    pub stage: Stage,
    pub credits: u64,
    pub stock: Vec<(Name, Count)>,
    pub rooms: Vec<RoomView>,
    pub crew: usize,
    /// What each would take back or buy again, or why not.
    pub undo: Result<String, String>,
    pub redo: Result<String, String>,
    pub victories: u32,
    pub raiders: u32,
    pub next_raider: Card,
    /// How the last battle went, with the number of the visit that it began.
    pub report: Option<(u32, Card)>,
    pub can_replay: bool,
    /// The guns and shields, from north to south.
    pub systems: Vec<SystemView>,
    /// What those draw in battle, and what the generators and batteries on their cables can give.
    pub demand: Watts,
    pub supply: Watts,
    pub orders: OrdersView,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemView {
    pub entity: EntityId,
    pub prototype: Name,
    pub draw: Watts,
    pub is_gun: bool,
    /// Its place in the queue for power, from 1.
    pub rank: usize,
    pub shells: Option<Count>,
    pub readiness: Readiness,
}

/// Whether a gun or a shield can fight, or the first thing that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    Ready,
    /// It is a ghost, a frame or a wreck.
    Unbuilt,
    Off,
    NoCable,
    /// Its cable leads to nothing that gives power.
    CutOff,
    ShortOfPower,
    NoShells,
}

impl Readiness {
    pub fn words(self) -> (Tone, &'static str) {
        match self {
            Self::Ready => (Tone::Good, "Ready"),
            Self::Unbuilt => (Tone::Busy, "Needs work"),
            Self::Off => (Tone::Faint, "Off"),
            Self::NoCable => (Tone::Bad, "No cable"),
            Self::CutOff => (Tone::Bad, "Cut off"),
            Self::ShortOfPower => (Tone::Bad, "Low power"),
            Self::NoShells => (Tone::Bad, "No shells"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrdersView {
    /// The items that a zone can be set to take.
    pub goods: Vec<Name>,
    pub zones: Vec<ZoneView>,
    pub bills: Vec<BillView>,
    pub crew: Vec<CrewView>,
    pub blueprints: Vec<BlueprintView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZoneView {
    pub id: ZoneId,
    pub area: Vec<Bounds>,
    pub items: Option<Vec<Name>>,
    pub priority: i8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BillView {
    pub item: Name,
    pub stock: Count,
    pub wanted: u32,
    /// Why it waits, or where a machine stops making the item.
    pub note: Option<(Tone, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrewView {
    pub entity: EntityId,
    pub prototype: Name,
    /// For each of [`WORK`], whether they do it.
    pub duties: [bool; 4],
}

/// The kinds of work on a ship: each one's id, its name, and what it covers.
pub const WORK: [(&str, &str, &str); 4] = [
    ("build", "Build", "Builds, takes apart, and mends what is shot down"),
    ("haul", "Load", "Loads guns and machines, and fills zones"),
    ("craft", "Make", "Makes what the bills ask for"),
    ("repair", "Weld", "Welds dents, such as those in armour"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlueprintView {
    pub summary: String,
    /// Not a map as in a blueprint, since JSON has only text for keys.
    pub floors: Vec<(Tile, Name)>,
    pub pieces: Vec<Piece>,
}

impl BlueprintView {
    pub fn turned(&self, facing: Direction) -> Blueprint {
        Blueprint { floors: self.floors.iter().copied().collect(), pieces: self.pieces.clone() }
            .turned(facing)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Idle,
    Shopping(Vec<OfferView>),
    Placing {
        entity: Name,
        tiles: Vec<Tile>,
        /// The net price under the pointer, or why it cannot go there.
        quote: Option<Result<String, String>>,
    },
    /// Another player has the shop.
    Waiting(Seat),
    Battle(BattleView),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfferView {
    pub id: Name,
    pub entity: Name,
    pub name: String,
    pub description: String,
    pub is_system: bool,
    pub price: u64,
    pub denial: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    pub name: String,
    pub tiles: Vec<Tile>,
    pub system: Option<Name>,
    pub is_lit: bool,
}

/// A title, and lines under it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub lines: Vec<(Tone, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Faint,
    Plain,
    Good,
    Busy,
    Bad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub entity: EntityId,
    pub card: Card,
    /// A crew member's behaviour tree: the depth of each node, how it stands and what it is.
    pub tree: Vec<(usize, Tone, String)>,
    pub deeds: Vec<(String, Deed)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleView {
    /// Ours, then theirs.
    pub ships: [Combatant; 2],
    pub shots: Vec<ShotView>,
    pub seconds_left: u64,
    /// The target of all guns but those in `own_targets`, which has the tile of each gun with its own.
    pub target: Option<Tile>,
    pub own_targets: Vec<(Tile, Tile)>,
    /// The raider's guns and shields that are out of action.
    pub silenced: Vec<Tile>,
    pub is_replay: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    pub name: String,
    pub bounds: Bounds,
    pub hull: u32,
    pub full_hull: u32,
    pub is_shielded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShotView {
    pub from: Position,
    pub to: Position,
    /// In seconds of the world's time.
    pub leaves: f64,
    pub lands: f64,
    pub fate: Fate,
    pub is_heavy: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Misses,
    Shielded,
    /// It takes this much of the hull.
    Hits(u32),
}
