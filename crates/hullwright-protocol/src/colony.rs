//! The standing orders of a colony: stockpiles, limits on stations, and who does what work.

use std::collections::BTreeMap;
use std::fmt;

use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::{Count, Decimal, Name, Rect, Tile, name};
use serde::{Deserialize, Serialize};

use crate::priority::Priority;

/// Names a [`Zone`]. Ids sort by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ZoneId(pub u64);

/// What a stockpile takes, and how much it wants it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Storage {
    /// The ids of the entities, stacks and tags that it takes. With `None` it takes anything.
    pub accepts: Option<Vec<Name>>,
    /// Those that it does not, whatever `accepts` says.
    pub refuses: Vec<Name>,
    /// Items go to the highest that has room.
    pub priority: Priority,
    /// The stacks and single items on one tile, table or crate. A bin has slots of its own.
    pub stacks: u32,
}

impl Storage {
    /// The fields that it is read from.
    pub const FIELDS: &[&str] = &["accepts", "refuses", "priority", "stacks"];
}

impl Default for Storage {
    fn default() -> Self {
        Self { accepts: None, refuses: Vec::new(), priority: Priority::default(), stacks: 20 }
    }
}

impl FromNode for Storage {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let usual = Self::default();
        Ok(Self {
            accepts: node.optional("accepts")?,
            refuses: node.field("refuses")?,
            priority: node.field("priority")?,
            stacks: node.field_or("stacks", usual.stacks)?,
        })
    }
}

/// A stockpile on some tiles. Where zones overlap, the newest has the tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "Stockpile")]
pub struct Zone {
    /// Its tiles.
    pub area: Vec<Rect>,
    /// What it takes.
    pub storage: Storage,
}

impl Zone {
    /// A rectangle that takes anything.
    pub fn new(from: Tile, to: Tile) -> Self {
        Self { area: vec![Rect::new(from, to)], storage: Storage::default() }
    }

    /// Has it take only these entities, stacks or tags.
    #[must_use]
    pub fn accepting(mut self, ids: impl IntoIterator<Item: Into<Name>>) -> Self {
        self.storage.accepts = Some(ids.into_iter().map(Into::into).collect());
        self
    }

    /// Sets its priority.
    #[must_use]
    pub fn with_priority(mut self, priority: i8) -> Self {
        self.storage.priority = Priority(priority);
        self
    }

    /// Its tiles. One that is in several of its rectangles comes as often.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.area.iter().flat_map(|rect| rect.tiles())
    }
}

/// When an automatic station stops, by the colony's stock. The keys are ids of entities or stacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StockLimits {
    /// It makes none of an item while the colony has this many.
    pub until: BTreeMap<Name, Count>,
    /// It uses none of an item if that would leave the colony fewer than this.
    pub keep: BTreeMap<Name, Count>,
}

impl FromNode for StockLimits {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let amounts = |key| node.pairs(key).map(BTreeMap::from_iter);
        Ok(Self { until: amounts("until")?, keep: amounts("keep")? })
    }
}

/// How long a [bill](crate::Goal::Bill) goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repeat {
    /// Until this many have been made. Then it ends.
    Times(Count),
    /// Until the colony has this many, and again when it has fewer.
    Until(Count),
    /// For as long as there are materials.
    Forever,
}

/// A kind of work. A game may make up its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
#[doc(alias = "Labor", alias = "Profession")]
pub struct WorkType(pub Name);

impl WorkType {
    /// Building, and taking apart.
    pub fn build() -> Self {
        Self(name!("build"))
    }

    /// Working on bills.
    pub fn craft() -> Self {
        Self(name!("craft"))
    }

    /// Bringing things to stockpiles, bins and machines, and moving structures.
    pub fn haul() -> Self {
        Self(name!("haul"))
    }

    /// Felling, mining and picking.
    pub fn harvest() -> Self {
        Self(name!("harvest"))
    }

    /// Mending what is damaged.
    pub fn repair() -> Self {
        Self(name!("repair"))
    }

    /// The five that every game has.
    pub fn standard() -> [Self; 5] {
        [Self::build(), Self::craft(), Self::haul(), Self::harvest(), Self::repair()]
    }
}

impl From<&str> for WorkType {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for WorkType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The kinds of work that a crew member takes, and how fast they are at each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Duties {
    /// The best first. With `None` they take all.
    pub work: Option<Vec<WorkType>>,
    /// How many times as fast as usual they do each; 1 for those left out.
    pub speeds: BTreeMap<WorkType, Decimal>,
}

impl Duties {
    /// Only these kinds, the best first, at the usual speed.
    pub fn only(work: impl IntoIterator<Item: Into<WorkType>>) -> Self {
        Self { work: Some(work.into_iter().map(Into::into).collect()), speeds: BTreeMap::new() }
    }

    /// The place of a kind of work in their order, from 0, if they take it.
    pub fn rank(&self, work: WorkType) -> Option<usize> {
        self.work.as_ref().map_or(Some(0), |own| own.iter().position(|&it| it == work))
    }

    /// Their speed at a kind of work, from 0.01 to 1,000.
    pub fn speed(&self, work: WorkType) -> Decimal {
        let speed = self.speeds.get(&work).copied().unwrap_or(Decimal::ONE);
        speed.clamp(Decimal::from_millionths(10_000), Decimal::whole(1000))
    }
}

/// Reads the fields `work` and `speeds`.
impl FromNode for Duties {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let work = node.optional::<Vec<Name>>("work")?;
        let speeds = node.pairs("speeds")?.into_iter().map(|(work, speed)| (WorkType(work), speed));
        Ok(Self {
            work: work.map(|all| all.into_iter().map(WorkType).collect()),
            speeds: speeds.collect(),
        })
    }
}
