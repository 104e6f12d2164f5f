//! What a [`Host`](crate::Host) answers.

use hullwright::content::Problem;
use hullwright::view::{EntityView, ViewChange};
use hullwright::world::blueprint::PlanId;
use hullwright::world::crew::JobId;
use hullwright::world::power::StatusChanged;
use hullwright::world::{Event, Outcome, Refusal, Solution, StateHash, Switch};
use hullwright::{Angle, Count, EntityId, Name, Position, Quantity, Tick};
use serde::{Deserialize, Serialize};

use crate::Amount;

/// The answer to one [`Call`](crate::Call).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
#[non_exhaustive]
pub enum Reply {
    /// It was done.
    Done,
    /// It was not done, and nothing has changed.
    Failed { failure: Failure },
    /// What is wrong with the content.
    Findings { findings: Vec<Finding> },
    /// A command was carried out.
    Applied { outcome: Outcome },
    /// A step was taken. Apply the `changes` first. They leave out loose things that `moved` about the floor, as
    /// those are most of them. The `power` has each device whose status changed.
    Stepped {
        tick: Tick,
        events: Vec<Event>,
        changes: Vec<ViewChange>,
        moved: Vec<Moved>,
        power: Vec<StatusChanged>,
    },
    /// The time, the ticks in a second, and a hash that is the same in every host.
    State { tick: Tick, tick_rate: u16, hash: StateHash },
    /// One entity.
    Entity { info: Box<EntityInfo> },
    /// Some entities.
    Entities { entities: Vec<EntityId> },
    /// The jobs, oldest first.
    Jobs { jobs: Vec<JobInfo> },
    /// A construction menu, sorted by name.
    Recipes { recipes: Vec<RecipeInfo> },
    /// What a recipe takes.
    Requisites { requisites: Vec<Requisite> },
    /// Ids of prototypes, sorted.
    Ids { ids: Vec<Name> },
    /// A message, or an SVG.
    Text { text: String },
    /// A blueprint was pasted.
    Pasted { plan: PlanId },
    /// What to draw, the first at the bottom.
    Layers { layers: Vec<Layer> },
    /// A picture. One of a film has the last thing that its scenario said.
    Picture { pixels: Pixels, caption: String },
    /// A scenario was played, which lasts so many seconds. It has passed if there are no findings.
    Played { name: String, seconds: f64, hash: StateHash, findings: Vec<Finding> },
    /// The planner's answer: the crafts in order, or what is `missing`.
    Plan { status: PlanStatus, crafts: Vec<Craft>, cost: u64, missing: Vec<Amount> },
}

/// Why a call was not carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// For the developer.
    pub message: String,
    /// For the player, in their language, if the rules of the game refused it.
    pub player_message: Option<String>,
    /// That refusal as data.
    pub refusal: Option<Refusal>,
    /// The errors for which content or a scenario was turned down.
    pub findings: Vec<Finding>,
}

/// Something wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// Whether it is an error rather than a warning.
    pub is_error: bool,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The path of the file in its pack.
    pub file: String,
    /// Its line, from 1.
    pub line: u32,
    /// Where in the file it starts, in UTF-16 units as C# and JavaScript count them.
    pub start: u32,
    /// Where it ends.
    pub end: u32,
    /// All that as a report, with an excerpt.
    pub report: String,
}

impl From<&Problem> for Finding {
    fn from(problem: &Problem) -> Self {
        let at = problem.location.as_ref();
        let (text, bytes) =
            at.and_then(|at| Some((at.file().text(), at.bytes()?))).unwrap_or_default();
        let units = |end: usize| text.get(..end).unwrap_or(text).encode_utf16().count() as u32;
        Self {
            is_error: problem.is_error(),
            message: problem.message.clone(),
            help: problem.help.clone(),
            file: at.map_or("", |at| at.file().path()).into(),
            line: at.map_or(1, |at| at.line() as u32),
            start: units(bytes.start),
            end: units(bytes.end),
            report: problem.to_string(),
        }
    }
}

/// Something loose that is now elsewhere on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moved {
    /// Who or what.
    pub entity: EntityId,
    /// Where.
    pub position: Position,
    /// Which way it faces.
    pub rotation: Angle,
}

/// All about an entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityInfo {
    /// Its id.
    pub entity: EntityId,
    /// Its name, in the player's language.
    pub name: String,
    /// Where it is, or where that is which holds it.
    pub position: Position,
    /// What can be seen of it.
    pub view: EntityView,
    /// Its node, if it is on a construction graph.
    pub node: Option<Name>,
    /// The switches that are on.
    pub switches: Vec<Switch>,
    /// Its total damage.
    pub damage: Quantity,
    /// What is in its containers, hands included.
    pub items: Vec<Item>,
    /// What is in its active hand.
    pub held: Option<EntityId>,
    /// Its reagents.
    pub solutions: Vec<Solution>,
    /// What a player who examines it is told to do next.
    pub hints: Vec<String>,
    /// What it is doing, if it is a crew member.
    pub activity: Option<String>,
}

/// The items in one slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// The container.
    pub container: Name,
    /// The number of the slot in that, from 0.
    pub slot: u32,
    /// What they are.
    pub prototype: Name,
    /// How many.
    pub count: Count,
    /// Their entity, unless they are only a number so far.
    pub entity: Option<EntityId>,
}

/// A job for crew.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobInfo {
    /// Its id.
    pub job: JobId,
    /// What it is posted on.
    pub entity: EntityId,
    /// What is to be done, in English.
    pub description: String,
    /// Who has it in hand.
    pub taken_by: Option<EntityId>,
    /// Why nobody can do it, in English.
    pub stall: Option<String>,
}

/// An entry of the construction menu.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecipeInfo {
    /// Its id.
    pub recipe: Name,
    /// Its name.
    pub name: String,
    /// Its description.
    pub description: String,
    /// The name of its category.
    pub category: String,
    /// The entity that shows it.
    pub prototype: Option<Name>,
    /// Whether it is placed as a ghost rather than crafted.
    pub is_structure: bool,
}

/// The most ordinary entity that will do for one thing that a recipe takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Requisite {
    /// The entity.
    pub prototype: Name,
    /// How many are used up. A tool has none.
    pub count: Option<Count>,
}

/// One rectangle of one picture, in its place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// The number of the picture.
    pub picture: u32,
    /// The part to show: left, top, width and height, in pixels.
    pub region: [u32; 4],
    /// The x axis, the y axis and the centre of that part, in tiles with y up. The axes span its whole size.
    pub transform: [f32; 6],
    /// What to multiply its colours by, with the light on it: sRGB and alpha.
    pub tint: [f32; 4],
    /// The entity that it belongs to.
    pub entity: Option<EntityId>,
}

/// A picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pixels {
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
    /// Four bytes a pixel, row by row from the top: sRGB and straight alpha. As JSON this is `{"base64": …}`.
    #[serde(with = "serde_bytes")]
    pub rgba: Vec<u8>,
}

/// How far the planner got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlanStatus {
    /// No plan costs less.
    Optimal,
    /// The plan works, and the budget ran out before it was proven the cheapest.
    Valid,
    /// There is no plan.
    Impossible,
    /// The budget ran out before any plan was found.
    Undecided,
}

/// Crafts of one recipe, one after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Craft {
    /// Its name.
    pub recipe: Name,
    /// How many.
    pub times: Count,
}
