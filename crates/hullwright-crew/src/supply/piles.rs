//! The items on a tile that crew may take.

use hullwright_core::{Count, EntityId, Name, Tile};
use hullwright_kernel::rules::{Access, KindId};
use hullwright_kernel::{EntityRef, ItemRef, WorldState};
use hullwright_kitchen::Refinable;
use hullwright_logistics::Role;
use hullwright_logistics::prelude::*;
use hullwright_navigation::opens_by_hand;
use hullwright_protocol::Goal;
use hullwright_stations::Harvestable;
use hullwright_stations::prelude::*;

use crate::board::{ItemIds, job_board, jobs_on};
use crate::items::{holds_its_tile, is_fit, is_tank, pile_of};
use crate::planning::{CrewRules, Thing};
use crate::state::{Pile, Reservation, kept_at, postings_on};

/// Items that crew could have.
#[derive(Clone, Copy)]
pub(crate) struct Stock<'w> {
    pub(crate) pile: Pile,
    /// The first of its slots.
    pub(crate) item: ItemRef<'w>,
    /// What it is in, or itself if it lies loose.
    pub(crate) holder: EntityRef<'w>,
    pub(crate) count: Count,
    /// How many nobody has a use for.
    pub(crate) free: Count,
    /// How many of those were delivered to where they are, and are not to be delivered elsewhere.
    pub(crate) kept: Count,
    /// The bin, table or machine whose stock they are.
    pub(crate) keeper: Option<EntityId>,
}

impl Stock<'_> {
    /// That of some of them, with the crew member who has to put them down first, if one carries them.
    pub(crate) fn reservation_of(&self, count: Count) -> (Reservation, Option<EntityId>) {
        (Reservation { pile: self.pile, count }, self.holder.is_actor().then(|| self.holder.id()))
    }

    /// Whether a standing job sees to it that they are there.
    pub(crate) fn is_kept_stocked(&self) -> bool {
        let keeper = self.keeper.and_then(|keeper| self.holder.world().entity(keeper));
        keeper.is_some_and(|keeper| is_kept_stocked(keeper, self.item.def().usual))
    }
}

pub(super) fn is_kept_stocked(keeper: EntityRef<'_>, good: Name) -> bool {
    let is_it = |item| keeper.world().rules().good(item).is_ok_and(|def| def.usual == good);
    jobs_on(keeper).map(|job| job.request()).any(|request| {
        request.is_standing && matches!(request.goal, Goal::Have { item, .. } if is_it(item))
    })
}

/// Whether crew help themselves to what is in a container. They leave alone what a machine or a
/// line of ducts is about to use.
fn is_open_to_crew(entity: EntityRef<'_>, container: Name) -> bool {
    let Some(access) = entity.def().container(container).map(|container| container.access) else {
        return false;
    };
    let can_reach =
        entity.is_accessible(container) || access == Access::WhenOpen && opens_by_hand(entity);
    let is_spare = match (entity.def().station(), entity.def().cargo_block()) {
        (Some(station), _) => !station.inputs.contains(&container) || entity.orders().is_empty(),
        (None, Some(block)) => {
            let mut groups =
                block.groups.iter().filter(|group| group.containers.contains(&container));
            block.machine.is_none() && groups.any(|group| group.role != Role::Input)
        }
        (None, None) => entity.def().is_store(container),
    };
    can_reach && is_spare
}

/// How many of some items count towards what is to be kept where they are.
pub(super) fn take_kept(kept: &mut [(Name, Count)], item: ItemRef<'_>, most: Count) -> Count {
    let Some((_, left)) = kept.iter_mut().find(|(good, _)| *good == item.def().usual) else {
        return Count::ZERO;
    };
    let taken = most.min(*left);
    *left -= taken;
    taken
}

/// What crew could take on a tile of the items that are `wanted`, but for what actors carry.
pub(crate) fn piles_on<'w>(
    world: &'w WorldState,
    tile: Tile,
    wanted: impl Fn(ItemRef<'_>) -> bool,
) -> Vec<Stock<'w>> {
    let (board, mut piles) = (job_board(world), Vec::<Stock<'_>>::new());
    let mut table = None;
    for holder in world.entities_on(tile).filter(|entity| !entity.is_actor()) {
        let stock = |pile, item: ItemRef<'w>, keeper| {
            let count = item.count();
            Stock { pile, item, holder, count, free: count, kept: Count::ZERO, keeper }
        };
        let own = holder.item();
        // Of two on one tile, the one that is kept stocked has the claim.
        if !own.def().is_item
            && holds_its_tile(holder)
            && (table.is_none() || kept_at(holder).next().is_some())
        {
            table = Some(holder.id());
        }
        if holder.position().tile() != tile {
            continue;
        } else if wanted(own) && holder.is_loose() && is_fit(own) && postings_on(holder).is_empty()
        {
            piles.push(stock(holder.id().into(), own, None));
        }
        for name in holder.containers().filter(|&name| is_open_to_crew(holder, name)) {
            for item in holder.contents(name).filter(|&item| wanted(item) && is_fit(item)) {
                let pile = pile_of(holder, name, item);
                match piles.iter_mut().rfind(|other| pile.inside.is_some() && other.pile == pile) {
                    Some(same) => same.count += item.count(),
                    None => piles.push(stock(pile, item, Some(holder.id()))),
                }
            }
        }
    }
    let mut keepers = Vec::<(EntityId, Vec<_>)>::new();
    for stock in &mut piles {
        stock.free = stock.count - board.reserved(stock.pile);
        stock.keeper = stock.keeper.or(table);
        let Some(keeper) = stock.keeper.and_then(|keeper| world.entity(keeper)) else { continue };
        let known = keepers.iter().position(|(id, _)| *id == keeper.id()).unwrap_or_else(|| {
            keepers.push((keeper.id(), kept_at(keeper).collect()));
            keepers.len() - 1
        });
        stock.kept = take_kept(&mut keepers[known].1, stock.item, stock.free);
    }
    piles
}

/// The harvests of the entities of a prototype on a tile. One that is being harvested as a job has none.
pub(super) fn harvests_on(world: &WorldState, tile: Tile, kind: KindId) -> Vec<Stock<'_>> {
    let sources =
        world.entities_on(tile).filter(|it| it.kind() == kind && it.position().tile() == tile);
    let stocks = sources.map(|holder| {
        let (pile, count) = (holder.id().into(), holder.harvests_left());
        let is_taken = jobs_on(holder).any(|job| job.taken_by().is_some());
        let free = if is_taken { Count::ZERO } else { count - job_board(world).reserved(pile) };
        Stock { pile, item: holder.item(), holder, count, free, kept: Count::ZERO, keeper: None }
    });
    stocks.filter(|stock| stock.count > Count::ZERO).collect()
}

/// The things on a tile that are `wanted` and are used where they stand: tanks, and what is to be worked on.
pub(super) fn fixtures_on<'w>(
    world: &'w WorldState,
    tile: Tile,
    wanted: impl Fn(ItemRef<'_>) -> bool,
) -> impl Iterator<Item = Stock<'w>> {
    let fitting = world.entities_on(tile).filter(move |&it| {
        let is_ready = || {
            postings_on(it).is_empty()
                && it.def().mechanisms_of::<Refinable>().all(|own| own.check_ready(it).is_ok())
        };
        !(it.def().is_item || it.is_actor())
            && it.position().tile() == tile
            && wanted(it.item())
            && (is_tank(it.def()) || is_ready())
    });
    fitting.map(move |holder| {
        let (pile, count) = (holder.id().into(), Count::ONE);
        let free = count - job_board(world).reserved(pile);
        Stock { pile, item: holder.item(), holder, count, free, kept: Count::ZERO, keeper: None }
    })
}

/// The items of the book that an entity is or has in it, whether or not crew may take them at present.
pub(crate) fn items_with(entity: EntityRef<'_>) -> ItemIds {
    let (book, mut items) = (entity.world().rules().recipe_book(), ItemIds::new());
    if !entity.def().is_item && book.is_workpiece(book.item_of(entity.def()))
        || entity.def().station().is_some()
    {
        items.push(book.item_of(entity.def()));
    }
    if entity.def().mechanism::<Harvestable>().is_some() {
        items.extend(book.item_for(&Thing::Yield(entity.kind())));
    }
    for item in entity
        .all_contents()
        .chain([entity.item()])
        .filter(|item| item.def().is_item || is_tank(item.def()))
    {
        for (id, _) in book.aspects(item) {
            if !items.contains(&id) {
                items.push(id);
            }
        }
    }
    items
}

/// The same for all that is on a tile, but for actors.
pub(crate) fn items_on(world: &WorldState, tile: Tile) -> ItemIds {
    let all = world.entities_on(tile).filter(|entity| !entity.is_actor()).flat_map(items_with);
    let mut items: ItemIds = all.collect();
    items.sort_unstable();
    items.dedup();
    items
}
