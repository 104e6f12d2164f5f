//! The component `Footprint`, and the tiles that a structure keeps while its own region is unloaded.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use hullwright_core::{Direction, EntityId, Name, Position, Region, Tile};
use hullwright_kernel::WorldState;
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::system::hooks::{Loaded, Unloaded};
use hullwright_kernel::system::{Changes, Setup, State, System};
use serde::{Deserialize, Serialize};

/// A large entity that reaches into a region from another. Saves hold these field names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overhang {
    /// The id of its prototype.
    pub prototype: Name,
    /// Its position, in the other region.
    pub at: Position,
    /// The way that it faces.
    pub facing: Direction,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct RegionOverhangs(BTreeMap<EntityId, Overhang>);

impl State for RegionOverhangs {
    const NAME: &'static str = "hullwright.mechanisms.overhangs";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Footprints {
    #[serde(skip)]
    overhangs: HashMap<Region, RegionOverhangs>,
    /// The regions in which each entity is listed.
    #[serde(skip)]
    regions: HashMap<EntityId, BTreeSet<Region>>,
}

impl State for Footprints {
    const NAME: &'static str = "hullwright.mechanisms.footprints";
}

impl System for Footprints {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.component("Footprint", &["size"], |node, def, _| {
            def.set_footprint(node.required("size")?);
            Ok(())
        });
        setup.region_state::<RegionOverhangs>(
            |world, region| world.system::<Self>().overhangs.get(&region).cloned(),
            |_, _| true,
            |world, region, RegionOverhangs(all)| {
                let own = world.system_mut::<Self>();
                all.into_iter().for_each(|(id, overhang)| own.add(region, id, overhang));
            },
        );
        let moves = Changes::ENTERED | Changes::LEFT | Changes::TURNED;
        setup.listen(moves, |def| def.footprint().is_large());
        setup.on_change(|world, change| {
            change.entity().into_iter().for_each(|id| relist(world, id))
        });
        setup.on::<Unloaded>(|world, hook| {
            let own = world.system_mut::<Self>();
            let listed = own.overhangs.get(&hook.region).into_iter().flat_map(|all| all.0.keys());
            Vec::from_iter(listed.copied()).into_iter().for_each(|id| own.remove(hook.region, id));
        });
        setup.on::<Loaded>(check_loaded);
    }
}

impl Footprints {
    fn add(&mut self, region: Region, id: EntityId, overhang: Overhang) {
        self.overhangs.entry(region).or_default().0.insert(id, overhang);
        self.regions.entry(id).or_default().insert(region);
    }

    fn remove(&mut self, region: Region, id: EntityId) {
        let mut all = self.overhangs.remove(&region).unwrap_or_default();
        all.0.remove(&id);
        self.overhangs.extend((!all.0.is_empty()).then_some((region, all)));
        let mut regions = self.regions.remove(&id).unwrap_or_default();
        regions.remove(&region);
        self.regions.extend((!regions.is_empty()).then_some((id, regions)));
    }
}

/// Lists an entity that is loaded or deleted in the regions that it reaches into now.
fn relist(world: &mut WorldState, id: EntityId) {
    let now =
        world.entity(id).filter(|it| it.holder().is_none() && it.ghost().is_none()).map(|it| {
            let (at, facing) = (it.position(), it.rotation().direction());
            let regions = it.covers().tiles().map(Tile::region);
            let regions = regions.filter(|&own| own != at.tile().region() && world.is_loaded(own));
            (Overhang { prototype: it.prototype(), at, facing }, BTreeSet::from_iter(regions))
        });
    let own = world.system::<Footprints>();
    let before = own.regions.get(&id).cloned().unwrap_or_default();
    let is_same = |(overhang, regions): &(Overhang, BTreeSet<Region>)| {
        *regions == before && regions.iter().all(|region| own.overhangs[region].0[&id] == *overhang)
    };
    if now.as_ref().is_some_and(is_same) {
        return;
    }
    for region in before {
        world.system_mut::<Footprints>().remove(region, id);
        world.mark_region_changed(region);
    }
    let Some((overhang, regions)) = now else { return };
    for region in regions {
        world.system_mut::<Footprints>().add(region, id, overhang);
        world.mark_region_changed(region);
    }
}

/// What a region has saved may be out of date, if its neighbours or the content changed while it was away.
fn check_loaded(world: &mut WorldState, hook: &mut Loaded) {
    if !world.rules().has_footprints() && world.system::<Footprints>().regions.is_empty() {
        return;
    }
    let mut ids = BTreeSet::new();
    for &region in &hook.regions {
        let listed = world.system::<Footprints>().overhangs.get(&region);
        let listed = listed.into_iter().flat_map(|all| &all.0);
        ids.extend(
            listed.filter(|(_, own)| world.is_loaded(own.at.tile().region())).map(|(&id, _)| id),
        );
        let all = region.tiles().flat_map(|tile| world.entities_on(tile));
        ids.extend(all.filter(|entity| entity.footprint().is_large()).map(|entity| entity.id()));
    }
    ids.into_iter().for_each(|id| relist(world, id));
}

/// Footprints at the borders of regions.
#[easy_ext::ext(FootprintWorld)]
pub impl WorldState {
    /// What covers a tile from a region that is unloaded, and so is not among [its entities](WorldState::entities_on).
    fn unloaded_on(&self, tile: Tile) -> impl Iterator<Item = (&EntityDef, Overhang)> {
        let all = self.try_system::<Footprints>().and_then(|own| own.overhangs.get(&tile.region()));
        all.into_iter().flat_map(|all| all.0.values()).filter_map(move |&overhang| {
            let (own, def) = (overhang.at.tile(), self.rules().entity(overhang.prototype)?);
            let covers = def.footprint().placed(own, overhang.facing).contains(tile);
            (covers && !self.is_loaded(own.region())).then_some((def, overhang))
        })
    }
}
