//! Tiles that are kept clear for something that is about to stand there.

use foldhash::HashMap;
use hullwright_core::{EntityId, Tile};
use hullwright_kernel::WorldState;
use hullwright_kernel::system::hooks::Loaded;
use hullwright_kernel::system::{Setup, State, System};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::cell::Obstruction;

/// The state of an entity that holds a cordon.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Cordon {
    tile: Tile,
    shuts: Obstruction,
    #[serde(default)]
    further: Vec<(Tile, Obstruction)>,
}

impl Cordon {
    fn parts(&self) -> impl Iterator<Item = (Tile, Obstruction)> {
        std::iter::once((self.tile, self.shuts)).chain(self.further.iter().copied())
    }
}

impl State for Cordon {
    const NAME: &'static str = "hullwright.navigation.cordon";
}

/// The holders of cordons, by tile. It is built again as they load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cordons {
    #[serde(skip)]
    holders: HashMap<Tile, SmallVec<[EntityId; 1]>>,
}

impl State for Cordons {
    const NAME: &'static str = "hullwright.navigation.cordons";
}

impl System for Cordons {
    fn setup(setup: &mut Setup<'_, Self>) {
        let state = setup.entity_state::<Cordon>().not_copied();
        state.on_removed(|world, removal, cordon| {
            cordon.parts().for_each(|(tile, _)| unlist(world, removal.entity, tile));
        });
        setup.on::<Loaded>(|world, hook| {
            for &holder in &hook.entities {
                for tile in world.cordon_of(holder) {
                    list(world, holder, tile);
                }
            }
        });
    }
}

impl Cordons {
    /// What the cordons on a tile shut.
    pub(crate) fn on(&self, world: &WorldState, tile: Tile) -> Obstruction {
        let holders = self.holders.get(&tile).into_iter().flatten();
        let all = holders.filter_map(|&holder| world.state::<Cordon>(holder));
        let here = all.flat_map(Cordon::parts).filter(|part| part.0 == tile);
        here.fold(Obstruction::default(), |all, (_, shuts)| all.and(shuts))
    }
}

fn list(world: &mut WorldState, holder: EntityId, tile: Tile) {
    world.system_mut::<Cordons>().holders.entry(tile).or_default().push(holder);
    world.mark_layout_changed(tile);
}

fn unlist(world: &mut WorldState, holder: EntityId, tile: Tile) {
    let all = &mut world.system_mut::<Cordons>().holders;
    let mut holders = all.remove(&tile).unwrap_or_default();
    holders.retain(|other| *other != holder);
    all.extend((!holders.is_empty()).then_some((tile, holders)));
    world.mark_layout_changed(tile);
}

/// Cordons, by which a system keeps walkers off a tile while something is being built there.
#[easy_ext::ext(CordonWorld)]
pub impl WorldState {
    /// Has the map count some tiles as shut already, until the cordon is lifted or its holder is gone. An
    /// entity holds one at a time.
    fn cordon_off(&mut self, holder: EntityId, parts: &[(Tile, Obstruction)]) {
        self.lift_cordon(holder);
        if let (Some(_), &[(tile, shuts), ref further @ ..]) = (self.entity(holder), parts) {
            self.set_state(holder, Cordon { tile, shuts, further: further.to_vec() });
            parts.iter().for_each(|&(tile, _)| list(self, holder, tile));
        }
    }

    /// The tiles that an entity has cordoned off.
    fn cordon_of(&self, holder: EntityId) -> Vec<Tile> {
        let parts = self.state::<Cordon>(holder).into_iter().flat_map(Cordon::parts);
        parts.map(|(tile, _)| tile).collect()
    }

    /// Lifts an entity's cordon, and gives its tiles.
    fn lift_cordon(&mut self, holder: EntityId) -> Vec<Tile> {
        let tiles = self.cordon_of(holder);
        if !tiles.is_empty() {
            self.take_state::<Cordon>(holder);
        }
        tiles.iter().for_each(|&tile| unlist(self, holder, tile));
        tiles
    }
}
