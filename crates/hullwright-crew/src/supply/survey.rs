//! The stock and the stations that one crew member can get to, the nearest first.

use hullwright_core::{Count, Region, Tile, name};
use hullwright_kernel::{EntityRef, ItemRef, WorldState};
use hullwright_navigation::{Area, Distances, Effort, Map, distance, span};
use hullwright_plan::ItemId;
use hullwright_protocol::{Traits, Want};
use hullwright_stations::prelude::*;

use super::Fetch;
use super::piles::{Stock, fixtures_on, harvests_on, piles_on, take_kept};
use crate::board::job_board;
use crate::duties::NeverCrafts;
use crate::items::{is_fit, pile_of};
use crate::planning::{CrewRules, RecipeBook, Thing};
use crate::reach::{area_of, spot_in, spots};
use crate::state::{can_work, crew_of, kept_at};

/// How many tools or stations of one sort are looked for. With that many, they hold nobody up.
pub(super) const PLENTY: u64 = 8;

/// The tiles that are looked at past those that have enough, in case the walk to them is shorter.
const RIVALS: usize = 8;

/// A walk that seems this much longer than the straight line may only have been measured roughly.
const ROUGHNESS: u32 = 6;

/// What a survey takes in.
#[derive(Clone, Copy)]
pub(crate) enum Scope<'w> {
    /// What the crew member can walk to, within their range.
    InReach,
    /// The same, but for the things that this is true of.
    Without(&'w dyn Fn(EntityRef<'_>) -> bool),
    /// All that there is.
    Anywhere,
}

/// Some of an item of the book, in one place.
#[derive(Clone, Copy)]
pub(crate) struct Source<'w> {
    pub(crate) stock: Stock<'w>,
    /// How many of the item each of the stock is.
    pub(crate) each: Count,
    pub(crate) distance: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Workplace<'w> {
    pub(crate) station: EntityRef<'w>,
    pub(crate) is_free: bool,
    pub(crate) distance: u32,
}

/// What there is of all that a fetch could call for.
#[derive(Default)]
pub(crate) struct Found<'w> {
    pub(super) sources: Vec<(ItemId, Vec<Source<'w>>)>,
    pub(super) workplaces: Vec<(ItemId, Vec<Workplace<'w>>)>,
    /// Whether there may be more, further off.
    pub(super) is_partial: bool,
}

pub(crate) struct Survey<'w> {
    pub(crate) crew: EntityRef<'w>,
    pub(crate) traits: Traits,
    pub(crate) map: &'w Map,
    pub(crate) area: Option<Area<'w>>,
    pub(crate) book: &'w RecipeBook,
    pub(crate) scope: Scope<'w>,
    /// What is left for more urgent jobs.
    pub(crate) earmarks: Vec<(ItemId, Count)>,
    /// What a bill must leave alone, once that has been worked out.
    pub(crate) claimed: Option<Vec<(ItemId, Count)>>,
    distances: Option<Distances<'w>>,
    effort: Effort,
}

impl<'w> Survey<'w> {
    pub(crate) fn new(crew: EntityRef<'w>, traits: Traits, map: &'w Map) -> Self {
        Self {
            crew,
            traits,
            map,
            area: area_of(map, crew),
            book: crew.world().rules().recipe_book(),
            scope: Scope::InReach,
            earmarks: Vec::new(),
            claimed: None,
            distances: None,
            effort: Effort(10),
        }
    }

    pub(crate) fn world(&self) -> &'w WorldState {
        self.crew.world()
    }

    /// Whether the crew member makes what a job takes, if that is quicker than fetching it.
    pub(super) fn crafts(&self) -> bool {
        self.crew.def().part::<NeverCrafts>().is_none()
    }

    pub(crate) fn here(&self) -> Tile {
        self.crew.position().tile()
    }

    pub(crate) fn spend(&mut self, effort: u64) {
        self.effort += Effort(effort);
    }

    /// All the thinking that has gone into it.
    pub(crate) fn effort(&self) -> Effort {
        self.effort + self.distances.as_ref().map(Distances::effort).unwrap_or_default()
    }

    /// Tells whether a region may have anything that is in scope, so that others are not looked through.
    pub(crate) fn near_regions(&self) -> impl Fn(Region) -> bool + Copy + use<'w> {
        let (area, home, is_all) =
            (self.area, self.here().region(), matches!(self.scope, Scope::Anywhere));
        move |region| is_all || region == home || area.is_some_and(|area| area.is_near(region))
    }

    /// How many of an item a fetch must leave for other jobs.
    pub(super) fn earmarked(&self, item: ItemId, fetch: &Fetch) -> Count {
        let of = |list: &[(ItemId, Count)]| {
            list.iter().filter(|own| own.0 == item).map(|own| own.1).sum::<Count>()
        };
        let claimed = self.claimed.as_deref().filter(|_| fetch.made.is_some());
        of(&self.earmarks).max(claimed.map_or(Count::ZERO, of))
    }

    /// The walk to an entity, if it is in scope.
    fn walk_to(&mut self, entity: EntityRef<'_>) -> Option<u32> {
        let (here, map) = (self.here(), self.map);
        let spot = match self.scope {
            Scope::Anywhere => return Some(distance(here, entity.position().tile()).min(1 << 20)),
            Scope::Without(is_left_out) if is_left_out(entity) => return None,
            _ if entity.is_actor() => {
                Some(entity.position().tile()).filter(|&tile| map.area(tile) == self.area)?
            }
            // What they have just made must not seem further off than making it again.
            _ if span(here, entity.position().tile()) <= 1
                && spots(entity, |tile| tile == here).next().is_some() =>
            {
                return Some(0);
            }
            _ => spot_in(self.area, entity)?,
        };
        // They stop beside it.
        Some(self.distances.get_or_insert_with(|| map.distances(here)).to(spot)?.saturating_sub(1))
    }

    fn range(&self, radius: u32) -> u32 {
        if matches!(self.scope, Scope::Anywhere) { u32::MAX } else { self.traits.range.min(radius) }
    }

    /// The sources of an item within `radius`, the nearest first, as far as it takes to find `enough` that
    /// is free. Also whether there may be more.
    pub(crate) fn sources(
        &mut self,
        item: ItemId,
        enough: Count,
        radius: u32,
    ) -> (Vec<Source<'w>>, bool) {
        let (world, book) = (self.world(), self.book);
        let is_plain = matches!(book.thing(item), Thing::Carried(Want::Item(_)));
        let each = |found: ItemRef<'_>| {
            if matches!(book.thing(item), Thing::Yield(_)) {
                return Some(Count::ONE);
            }
            (!is_plain || book.item_of(found.def()) == item).then_some(())?;
            Some(book.aspects(found).into_iter().find(|&(id, _)| id == item)?.1)
        };
        let (mut sources, mut free, mut furthest, mut rivals) = (Vec::new(), Count::ZERO, 0, 0);
        let mut is_partial = false;
        for (straight, tile) in
            job_board(world).stock.tiles(item, self.here(), self.range(radius), self.near_regions())
        {
            let piles = match *book.thing(item) {
                Thing::Yield(kind) => harvests_on(world, tile, kind),
                Thing::Structure(_) => {
                    fixtures_on(world, tile, |found| each(found).is_some()).collect()
                }
                Thing::Carried(Want::Pure(_)) => {
                    let wanted = |found: ItemRef<'_>| each(found).is_some();
                    piles_on(world, tile, wanted)
                        .into_iter()
                        .chain(fixtures_on(world, tile, wanted))
                        .collect()
                }
                _ => piles_on(world, tile, |found| each(found).is_some()),
            };
            if piles.is_empty() {
                continue;
            } else if free >= enough {
                rivals += 1;
                is_partial = rivals > RIVALS || straight.saturating_add(ROUGHNESS) >= furthest;
                if is_partial {
                    break;
                }
            }
            self.spend(5 + piles.len() as u64);
            let mut loose = None;
            for stock in piles {
                let distance =
                    match stock.pile.entity == stock.holder.id() && stock.pile.inside.is_none() {
                        true => *loose.get_or_insert_with(|| self.walk_to(stock.holder)),
                        false => self.walk_to(stock.holder),
                    };
                let Some((distance, each)) = distance.zip(each(stock.item)) else { continue };
                furthest = if free < enough { furthest.max(distance) } else { furthest };
                free += each * (stock.free - stock.kept);
                sources.push(Source { stock, each, distance });
            }
        }
        if free < enough {
            for mate in job_board(world).stock.carriers(item).filter_map(|id| world.entity(id)) {
                self.look_at_mate(mate, &each, radius, &mut sources);
            }
        }
        sources.sort_by_key(|source| source.distance);
        (sources, is_partial)
    }

    /// Crew put down for one another whatever their own jobs and goals have no use for.
    fn look_at_mate(
        &mut self,
        mate: EntityRef<'w>,
        each: &impl Fn(ItemRef<'_>) -> Option<Count>,
        radius: u32,
        sources: &mut Vec<Source<'w>>,
    ) -> Option<()> {
        let crew = crew_of(mate).filter(|_| mate.id() != self.crew.id())?;
        let straight = distance(self.here(), mate.position().tile());
        (straight <= self.range(radius)).then_some(())?;
        let mut kept = Vec::from_iter(kept_at(mate));
        for container in [name!("hands"), name!("inventory")] {
            for item in mate.contents(container).filter(|&item| is_fit(item)) {
                let Some(each) = each(item) else { continue };
                self.spend(2);
                let is_spare = can_work(mate)
                    && crew.active_job.as_ref().map_or(crew.claims.is_empty(), |job| {
                        let is_unused = |uses: &Vec<_>| !uses.contains(&item.def().usual);
                        container != name!("hands") && job.uses.as_ref().is_some_and(is_unused)
                    });
                let count = item.count() - take_kept(&mut kept, item, item.count());
                let (pile, free) =
                    (pile_of(mate, container, item), if is_spare { count } else { Count::ZERO });
                let distance = match is_spare || area_of(self.map, mate) != self.area {
                    true => self.walk_to(mate)?,
                    false => straight,
                };
                let stock = Stock {
                    pile,
                    item,
                    holder: mate,
                    count,
                    free,
                    kept: Count::ZERO,
                    keeper: None,
                };
                sources.extend((count > Count::ZERO).then_some(Source { stock, each, distance }));
            }
        }
        Some(())
    }

    fn workplace(&mut self, station: EntityRef<'w>) -> Option<Workplace<'w>> {
        station.check_station().ok()?;
        self.spend(8);
        let is_reserved = job_board(self.world()).reserved(station.id().into()) > Count::ZERO;
        let is_free = !is_reserved && station.orders().is_empty();
        Some(Workplace { station, is_free, distance: self.walk_to(station)? })
    }

    /// The stations that are an item and in working order, the nearest first: a few, and one that is free
    /// if there is any.
    pub(crate) fn workplaces(&mut self, item: ItemId, radius: u32) -> Vec<Workplace<'w>> {
        let (world, book, mut all) = (self.world(), self.book, Vec::<Workplace<'w>>::new());
        for (_, tile) in
            job_board(world).stock.tiles(item, self.here(), self.range(radius), self.near_regions())
        {
            if all.len() as u64 >= PLENTY && all.iter().any(|place| place.is_free) {
                break;
            }
            let fitting = world
                .entities_on(tile)
                .filter(|it| book.item_of(it.def()) == item && it.position().tile() == tile);
            all.extend(fitting.filter_map(|station| self.workplace(station)));
        }
        all.sort_by_key(|place| place.distance);
        all
    }

    /// The items that a fetch could call for, and that can lie about or stand somewhere.
    pub(crate) fn items_behind(&self, fetch: &Fetch) -> Vec<ItemId> {
        let all =
            fetch.goal.iter().flat_map(|&(item, _)| self.book.behind(item, self.crafts())).copied();
        let is_real = |&item: &ItemId| match self.book.thing(item) {
            Thing::Carried(Want::Uses(_))
            | Thing::Structure(_)
            | Thing::Yield(_)
            | Thing::Vessel(_) => true,
            Thing::Carried(_) => !self.book.book().is_notional(item),
            _ => false,
        };
        let mut items: Vec<_> = all.filter(is_real).collect();
        items.sort_unstable();
        items.dedup();
        items
    }

    /// Looks for all that a fetch could call for: everywhere, or only until there is likely to be enough.
    pub(super) fn look(&mut self, fetch: &Fetch, is_thorough: bool) -> Found<'w> {
        let (mut found, largest) =
            (Found::default(), fetch.goal.iter().map(|&(_, count)| count).max());
        let items = self.items_behind(fetch);
        self.spend(items.len() as u64);
        for item in items {
            if matches!(self.book.thing(item), Thing::Structure(_)) && !self.book.is_workpiece(item)
            {
                let own = fetch.made.and_then(|(_, station)| self.world().entity(station?));
                let workplaces = match own.filter(|own| self.book.item_of(own.def()) == item) {
                    Some(own) => Vec::from_iter(self.workplace(own)),
                    None => self.workplaces(item, u32::MAX),
                };
                found.workplaces.extend((!workplaces.is_empty()).then_some((item, workplaces)));
                continue;
            } else if fetch.made.is_some_and(|(made, _)| made == item) {
                continue;
            }
            let wanted: Count =
                fetch.goal.iter().filter(|own| own.0 == item).map(|own| own.1).sum();
            let earmarked = self.earmarked(item, fetch);
            let enough = match wanted {
                _ if is_thorough => Count::MAX,
                _ if self.book.is_equipment(item) => Count(PLENTY).max(wanted),
                Count::ZERO => largest.unwrap_or_default() * Count(2) + Count(16),
                _ => wanted,
            };
            let (sources, is_partial) = self.sources(item, enough + earmarked, u32::MAX);
            found.is_partial |= is_partial;
            found.sources.extend((!sources.is_empty()).then_some((item, sources)));
        }
        found
    }
}
