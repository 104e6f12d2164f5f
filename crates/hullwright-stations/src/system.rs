//! Where stations hook into a world.

use hullwright_core::EntityId;
use hullwright_kernel::behaviour::Occasion;
use hullwright_kernel::system::hooks::Loaded;
use hullwright_kernel::system::{Changes, Setup, State, System};
use hullwright_kernel::work::WorkKind;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Act, Outcome, Refusal};
use serde::{Deserialize, Serialize};

use crate::by_hand::{begin_making, finish_making};
use crate::harvest;
use crate::queries::CRAFT_WORK;
use crate::recipes::{StationRules, compile_crafts, is_construction};
use crate::station::StationDef;

/// It saves nothing: orders and stores are the data of their stations.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stations {
    /// The stations that have just been loaded. It is empty between commands.
    #[serde(skip)]
    loaded: Vec<EntityId>,
}

impl State for Stations {
    const NAME: &'static str = "hullwright.stations";
}

impl System for Stations {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.after_entities(compile_crafts);
        setup.work(
            CRAFT_WORK,
            WorkKind {
                finish: |world, user, work| finish_making(world, user, work.target, work.name),
                // The ingredients stay where they are until the end, so there is nothing to give back.
                cancel: |_, _, _| {},
                is_delicate: true,
                changes_target: true,
            },
        );
        setup.component("Harvestable", harvest::FIELDS, harvest::read);
        setup.on_act(act);
        setup.listen(Changes::CONTENTS | Changes::DATA, |def| {
            def.station().is_some_and(|station| station.is_automatic)
        });
        setup.on_settle(settle);
        setup.on::<Loaded>(note_loaded);
    }
}

fn act(world: &mut WorldState, user: EntityId, act: &Act) -> Option<Result<Outcome, Refusal>> {
    let Act::Craft { recipe } = *act else { return None };
    let is_ours = world.rules().craft(recipe).is_some() && !is_construction(world.rules(), recipe);
    is_ours.then(|| begin_making(world, user, None, recipe).map(|()| Outcome::Done))
}

/// A station may have missed an order's alarm while the content lacked its prototype.
fn note_loaded(world: &mut WorldState, loaded: &mut Loaded) {
    let is_station = |&id: &EntityId| world.entity(id).is_some_and(|e| e.def().station().is_some());
    let stations: Vec<_> = loaded.entities.iter().copied().filter(is_station).collect();
    if !stations.is_empty() {
        world.system_mut::<Stations>().loaded.extend(stations);
        world.request_settle::<Stations>();
    }
}

/// Wakes the automatic stations whose contents or data have changed, and those that were loaded.
fn settle(world: &mut WorldState) {
    let mut stations = std::mem::take(&mut world.system_mut::<Stations>().loaded);
    let changes = world.take_changes::<Stations>();
    let changed = changes.iter().filter_map(|change| world.entity(change.entity()?));
    stations.extend(changed.filter(|station| !station.is_actor()).map(EntityRef::id));
    world.recycle_changes::<Stations>(changes);
    stations.sort_unstable();
    stations.dedup();
    // Each round counts once, so that only handlers that set each other off reach the limit.
    let first = stations.iter().find_map(|&id| Some(world.entity(id)?.kind()));
    if first.is_some_and(|kind| world.charge_chain(kind, 1)) {
        stations.into_iter().for_each(|id| world.notify(id, Occasion::Restocked));
    }
}
