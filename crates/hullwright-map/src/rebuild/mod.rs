//! Crew build a map anew, from its bill of materials and by the acts that a player has.

mod foreman;
mod order;
mod placers;
mod tasks;
mod yard;

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_core::{Count, Name, Ticks, Tile};
use hullwright_world::crew::Stall;
use hullwright_world::rehearsal::{Failure, Observer};
use hullwright_world::{Refusal, Rules, World};
pub use placers::with_placers;

use self::foreman::Foreman;
use self::tasks::Tasks;
use crate::{Map, Uid};

/// What came of building a map.
#[derive(Clone, Debug, Default)]
pub struct Rebuild {
    /// Each floor, cable and structure that was planned.
    pub parts: Vec<Part>,
    /// What was laid in the stockpile, tools included.
    pub bill: BTreeMap<Name, Count>,
    /// How many there are of each fixed thing that no recipe leads to, such as signs. These are not planned.
    pub unplanned: BTreeMap<Name, usize>,
    /// How long it took, with one grid after another.
    pub ticks: Ticks,
}

/// One thing of a map that was to be built.
#[derive(Clone, Debug)]
pub struct Part {
    /// The id of its entity or tile.
    pub id: Name,
    /// What sort of thing it is.
    pub kind: PartKind,
    /// The grid that it is on.
    pub grid: Uid,
    /// Its tile, as the file numbers it.
    pub at: Tile,
    /// Why it does not stand at the end. `None` if it does.
    pub left: Option<Obstacle>,
}

/// The sorts of [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    /// The floor of one tile, with the plating and lattice under it.
    Floor,
    /// A cable.
    Cable,
    /// An anchored entity at a node that a recipe leads to.
    Structure,
}

/// Why a part was not built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Obstacle {
    #[error("no item lays this floor, so it was put there for them")]
    NaturalGround,
    #[error("no recipe ends at its node `{0}`")]
    NotMeantToBeBuilt(Name),
    #[error("no board builds it")]
    NoBoard,
    #[error("no player could build it here: {0}")]
    Impossible(Failure),
    #[error("its ghost was refused: {0}")]
    Refused(Refusal),
    #[error("crew gave it up: {0}")]
    GivenUp(Stall),
    #[error("its recipe was followed, and left something else")]
    OtherResult,
}

impl Map {
    /// Has crew build each grid in a world of its own, the largest first. The observer sees only that one.
    /// The rules must be of content [`with_placers`].
    ///
    /// # Errors
    /// If a grid is too large for a world, or there are too many crew.
    pub fn rebuild(
        &self,
        rules: &Arc<Rules>,
        crew: usize,
        observer: &mut dyn Observer,
    ) -> Result<Rebuild, Refusal> {
        let mut grids = Vec::from_iter(self.grids().iter().filter(|it| !it.tiles.is_empty()));
        grids.sort_by_key(|grid| std::cmp::Reverse(grid.tiles.len()));
        let (mut all, mut unobserved) =
            (Rebuild::default(), hullwright_world::rehearsal::Unobserved);
        for (n, grid) in grids.into_iter().enumerate() {
            let mut tasks = Tasks::of(self, grid, rules, &mut all.unplanned);
            let mut world = World::new(Arc::clone(rules));
            let crew = yard::prepare(&mut world, &tasks, crew, &mut all.bill)?;
            let observer = if n == 0 { &mut *observer } else { &mut unobserved };
            Foreman::new(&mut world, &mut tasks, crew, observer).build_all();
            tasks.inspect(&world);
            all.ticks.0 += world.now().0;
            all.parts.extend(tasks.parts);
        }
        Ok(all)
    }
}
