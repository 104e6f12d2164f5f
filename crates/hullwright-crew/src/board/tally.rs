//! How much of each good the colony has. It is kept while there are bills or limits.

use std::collections::BTreeSet;

use foldhash::HashMap;
use hullwright_core::{Count, EntityId, GridId, Name, NameMap, Tile, name};
use hullwright_kernel::rules::Access;
use hullwright_kernel::{EntityRef, ItemRef, WorldState};
use hullwright_protocol::JobId;
use smallvec::SmallVec;

/// Where stock is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Depot {
    Tile(Tile),
    Crew(EntityId),
}

type Amounts = SmallVec<[((GridId, Name), Count); 2]>;

fn add_item(item: ItemRef<'_>, grid: GridId, amounts: &mut Amounts) {
    if item.def().is_item && !item.is_shunned() {
        let key = (grid, item.def().usual);
        match amounts.iter_mut().find(|own| own.0 == key) {
            Some((_, all)) => *all += item.count(),
            None => amounts.push((key, item.count())),
        }
    }
}

/// Adds what is in an entity, however deep, but for its parts.
fn add_contents(outermost: EntityRef<'_>, grid: GridId, amounts: &mut Amounts) {
    let mut holders = SmallVec::<[_; 4]>::from_slice(&[outermost]);
    while let Some(holder) = holders.pop() {
        let is_stock = |&name: &Name| match holder.def().container(name) {
            Some(container) if container.access != Access::Sealed => true,
            _ => {
                holder.is_actor()
                    && [name!("hands"), name!("inventory"), name!("shoulder")].contains(&name)
            }
        };
        for item in holder.containers().filter(is_stock).flat_map(|name| holder.contents(name)) {
            add_item(item, grid, amounts);
            holders.extend(item.entity().filter(|inner| !inner.is_actor()));
        }
    }
}

fn amounts_at(world: &WorldState, depot: Depot, roster: &[EntityId]) -> Amounts {
    let mut amounts = Amounts::new();
    match depot {
        Depot::Crew(id) => {
            if let Some(crew) = world.entity(id).filter(|_| roster.binary_search(&id).is_ok()) {
                add_contents(crew, crew.position().grid, &mut amounts);
            }
        }
        Depot::Tile(tile) => {
            let things =
                world.entities_on(tile).filter(|it| !it.is_actor() && it.position().tile() == tile);
            for entity in things {
                if entity.is_loose() {
                    add_item(entity.item(), tile.grid, &mut amounts);
                }
                add_contents(entity, tile.grid, &mut amounts);
            }
        }
    }
    amounts
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    depots: HashMap<Depot, Amounts>,
    totals: HashMap<(GridId, Name), Count>,
}

impl Tally {
    /// Counts a whole world.
    pub(crate) fn of(world: &WorldState, roster: &[EntityId]) -> Self {
        let things = world.entities().filter(|it| it.holder().is_none() && !it.is_actor());
        let tiles = things.map(|entity| Depot::Tile(entity.position().tile()));
        let depots = BTreeSet::from_iter(tiles.chain(roster.iter().copied().map(Depot::Crew)));
        let mut tally = Self::default();
        depots.into_iter().for_each(|depot| tally.recount(world, depot, roster, &mut Vec::new()));
        tally
    }

    pub(crate) fn total(&self, grid: GridId, good: Name) -> Count {
        self.totals.get(&(grid, good)).copied().unwrap_or_default()
    }

    /// Counts one depot again, and adds the goods of which it has more or fewer to `changed`.
    pub(crate) fn recount(
        &mut self,
        world: &WorldState,
        depot: Depot,
        roster: &[EntityId],
        changed: &mut Vec<Name>,
    ) {
        let (old, new) =
            (self.depots.remove(&depot).unwrap_or_default(), amounts_at(world, depot, roster));
        for &(key, count) in old.iter().filter(|own| !new.contains(own)) {
            *self.totals.entry(key).or_default() -= count;
            changed.push(key.1);
        }
        for &(key, count) in new.iter().filter(|own| !old.contains(own)) {
            *self.totals.entry(key).or_default() += count;
            changed.push(key.1);
        }
        self.depots.extend((!new.is_empty()).then_some((depot, new)));
    }
}

/// What goes by the tally.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bills {
    pub(crate) by_good: NameMap<BTreeSet<JobId>>,
    /// The stations that have limits.
    pub(crate) limited: BTreeSet<EntityId>,
    pub(crate) tally: Option<Tally>,
    /// The depots that the tally has yet to count again.
    pub(crate) stale: Vec<Depot>,
    /// The entities whose bills have just ended.
    pub(crate) freed: Vec<EntityId>,
    /// Whether limited stations are being asked to go on, with the tally up to date.
    pub(crate) is_asking: bool,
}

impl Bills {
    pub(crate) fn is_empty(&self) -> bool {
        self.by_good.is_empty() && self.limited.is_empty()
    }

    pub(super) fn set_listed(&mut self, good: Name, job: JobId, is_in: bool) {
        let mut jobs = self.by_good.remove(&good).unwrap_or_default();
        _ = if is_in { jobs.insert(job) } else { jobs.remove(&job) };
        self.by_good.extend((!jobs.is_empty()).then_some((good, jobs)));
    }

    pub(crate) fn for_good(&self, good: Name) -> impl Iterator<Item = JobId> {
        self.by_good.get(&good).into_iter().flatten().copied()
    }
}
