//! The ducts and blocks of a world.

mod edit;
mod extractor;
mod lines;
mod links;
mod pieces;
mod regions;
mod route;
mod schedule;
mod status;
mod tick;
mod wake;
mod wings;

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use hullwright_core::{Count, Faces, Region, Tick, Tile};
pub use regions::{SavedBlock, SavedNetwork, SavedPiece};
use serde::{Deserialize, Serialize};

use crate::Block;
use crate::display::Displays;

/// What holds for a whole network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The ticks between two turns of a block; 20 by default. Each costs a few words of memory, so
    /// more than [`Settings::LONGEST_INTERVAL`] count as that many.
    pub interval: NonZeroU32,
    /// What every block's rate is multiplied by; 1 by default.
    pub multiplier: Count,
}

impl Settings {
    /// Over half a day at the usual rate.
    pub const LONGEST_INTERVAL: NonZeroU32 = NonZeroU32::new(1 << 20).unwrap();
}

impl Default for Settings {
    fn default() -> Self {
        Self { interval: const { NonZeroU32::new(20).unwrap() }, multiplier: Count::ONE }
    }
}

/// The size of a network's bookkeeping, and the work that it has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The ducts and blocks that are loaded.
    pub pieces: usize,
    /// The faces and machines that will have their next turn.
    pub awake: usize,
    /// The entries in the lists of who waits on which group.
    pub waiting: usize,
    /// The steps taken along ducts so far. Only cutting a line takes any.
    pub duct_steps: u64,
}

/// Ducts and blocks on a grid, and the turns that they take. `I` is the host's [item](crate::Host::Item).
#[derive(Clone, Debug)]
pub struct Network<I> {
    settings: Settings,
    now: Tick,
    pieces: pieces::Pieces<I>,
    unloaded: BTreeSet<Region>,

    // All that follows is worked out from the above, and is not saved.
    schedule: schedule::Schedule,
    slots: wake::SlotIndex,
    wings: wings::Wings,
    /// Kept only once a host has asked for them.
    displays: Option<Displays>,
    duct_steps: u64,
}

impl<I> Network<I> {
    /// An empty network at tick 0, in which every region counts as loaded.
    pub fn new(settings: Settings) -> Self {
        let settings =
            Settings { interval: settings.interval.min(Settings::LONGEST_INTERVAL), ..settings };
        Self {
            settings,
            now: Tick(0),
            pieces: pieces::Pieces::default(),
            unloaded: BTreeSet::new(),
            schedule: schedule::Schedule::new(settings.interval),
            slots: wake::SlotIndex::default(),
            wings: wings::Wings::default(),
            displays: None,
            duct_steps: 0,
        }
    }

    /// What it was made with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The last tick that it ran.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Whether there is a duct or a block on a tile.
    pub fn is_occupied(&self, tile: Tile) -> bool {
        self.pieces.get(tile).is_some()
    }

    /// The block on a tile.
    pub fn block(&self, tile: Tile) -> Option<&Block<I>> {
        Some(&self.pieces.station(tile)?.block)
    }

    /// The linked faces of the duct or block on a tile.
    pub fn links(&self, tile: Tile) -> Faces {
        self.pieces.get(tile).map(|piece| piece.links).unwrap_or_default()
    }

    /// Counts its bookkeeping, which takes time in proportion to its size.
    pub fn stats(&self) -> Stats {
        let stations = self.pieces.iter().filter_map(|piece| piece.station.as_ref());
        Stats {
            pieces: self.pieces.iter().count(),
            awake: self.schedule.len(),
            waiting: stations.map(|station| station.waiters.len()).sum(),
            duct_steps: self.duct_steps,
        }
    }

    fn is_loaded(&self, tile: Tile) -> bool {
        !self.unloaded.contains(&tile.region())
    }
}
