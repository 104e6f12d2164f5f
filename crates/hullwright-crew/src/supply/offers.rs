//! Turns what a survey has found into a task for the planner, and its plan into reservations.

use hullwright_construction::prelude::*;
use hullwright_core::{Count, EntityId, Name, Seconds, Ticks};
use hullwright_kernel::rules::{EntityDef, KindId};
use hullwright_navigation::span;
use hullwright_plan::{Answer, Cost, ItemId, Offer, Plan, RecipeId, Steps, Task};
use hullwright_protocol::{Goal, Stall};
use hullwright_stations::Unlocked;
use hullwright_stations::prelude::*;

use super::Fetch;
use super::piles::is_kept_stocked;
use super::survey::{Found, PLENTY, Source, Survey, Workplace};
use crate::board::{JobRef, colony_stock, find_job, job_board};
use crate::items::{carried_by, is_fit, kept_by};
use crate::planning::{Thing, Way};
use crate::state::{Pile, Reservation, crew_of};

/// The planner's work for one job, which keeps a hard one from holding up a tick for long.
const BUDGET: Steps = Steps(100_000);

/// The nearest heaps of an item that are weighed one by one. All the others are one lot.
const HEAPS: usize = 3;

/// Piles that are at most this far apart are one heap, and are fetched in one walk.
const HEAP_SPAN: u32 = 4;

/// No tool or station is made while a walk of this many tiles could get one.
const THRIFT: u32 = 1000;

/// What a task takes for granted, to find out why there is no plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assume {
    Nothing,
    /// Where things lie does not matter, which makes for a much smaller search.
    Haste,
    /// Nobody else has a use for any tool or station.
    Patience,
    /// Nobody else has a use for anything.
    AllFree,
    /// That, and any number of things can be carried.
    Strength,
    /// No station is built, and the planner names what is lacking.
    Explaining,
}

impl Assume {
    fn frees_all(self) -> bool {
        matches!(self, Self::AllFree | Self::Strength | Self::Explaining)
    }

    fn frees_equipment(self) -> bool {
        self.frees_all() || self == Self::Patience
    }
}

/// Some of an item that a plan may take.
#[derive(Clone, Copy)]
pub(super) struct Share<'w> {
    pile: Pile,
    def: &'w EntityDef,
    /// The crew member who has to put it down first, if one carries it.
    carrier: Option<EntityId>,
    each: Count,
    count: Count,
}

/// A plan with all that it needs reserved.
#[derive(Clone, Default)]
pub(crate) struct Supplies {
    pub(crate) plan: Plan,
    /// Each with the crew member who has to put it down first, if one carries it.
    pub(crate) reservations: Vec<(Reservation, Option<EntityId>)>,
    /// The goods that it has a use for.
    pub(crate) uses: Vec<Name>,
    /// How many there are of the scarcest tool or station that it needs, if there are few.
    pub(crate) bottleneck: Option<u64>,
    /// The tools that it uses and does not make.
    pub(crate) tools: Vec<KindId>,
}

pub(super) struct Solved<'w> {
    pub(super) answer: Answer,
    /// What is carried, or taken for granted.
    pub(super) stock: Vec<(ItemId, Count)>,
    /// The item and the shares of each offer.
    pub(super) lots: Vec<(ItemId, Vec<Share<'w>>)>,
}

impl Solved<'_> {
    /// All that the plan could have used of an item.
    pub(super) fn supply_of(&self, item: ItemId) -> Count {
        let own = self.stock.iter().filter(|own| own.0 == item).map(|own| own.1);
        let shares = self.lots.iter().filter(|lot| lot.0 == item).flat_map(|lot| &lot.1);
        own.chain(shares.map(|share| share.each * share.count)).sum()
    }
}

/// The station that a job is to build, if it is one.
pub(crate) fn station_planned(job: JobRef<'_>) -> Option<&EntityDef> {
    let (Goal::Build { result }, rules) = (&job.request().goal, job.entity().world().rules())
    else {
        return None;
    };
    let display = || job.entity().plan()?.0.display;
    let def = result.and_then(|id| rules.entity(id)).or_else(|| Some(&rules[display()?]))?;
    def.station().map(|_| def)
}

impl<'w> Survey<'w> {
    /// The ticks of a walk there and back.
    pub(crate) fn trip(&self, distance: u32) -> Ticks {
        let Ticks(ticks) = self.world().rate().ticks_at_speed(Seconds::whole(1), self.traits.speed);
        Ticks(2 * u64::from(distance) * ticks + 1)
    }

    /// Whether using up a good that is kept stocked would have its own job undo this one, for ever.
    fn would_feed(&self, fetch: &Fetch, kept: ItemId) -> bool {
        let mut wanted = fetch.goal.iter().map(|&(item, _)| item).filter(|&item| item != kept);
        fetch.is_standing && wanted.any(|item| self.book.is_made_from(kept, item))
    }

    /// What the crew member carries, and may use for a fetch.
    pub(crate) fn carried(&self, fetch: &Fetch) -> Vec<(ItemId, Count)> {
        let mut all = Vec::<(ItemId, Count)>::new();
        for item in carried_by(self.crew).filter(|&item| is_fit(item)) {
            for (id, each) in self.book.aspects(item) {
                match all.iter_mut().find(|own| own.0 == id) {
                    Some((_, count)) => *count += each * item.count(),
                    None => all.push((id, each * item.count())),
                }
            }
        }
        for (item, count) in all.iter_mut().filter(|_| fetch.is_standing) {
            let good = self.book.book().name(*item);
            if is_kept_stocked(self.crew, good) && self.would_feed(fetch, *item) {
                *count -= kept_by(self.crew, good);
            }
        }
        for (item, count) in &mut all {
            let Some((made, _)) = fetch.made else { break };
            let stock =
                || colony_stock(self.world(), self.here().grid, self.book.book().name(*item));
            *count = match self.earmarked(*item, fetch) {
                _ if *item == made => Count::ZERO,
                Count::ZERO => *count,
                earmarked => (*count).min(stock() - earmarked),
            };
        }
        all
    }

    fn usable(&self, item: ItemId, source: &Source<'_>, fetch: &Fetch, assume: Assume) -> Count {
        let stock = &source.stock;
        let is_all = assume.frees_all()
            || assume.frees_equipment()
                && self.book.is_equipment(self.book.item_of(stock.item.def()));
        let count = if is_all { stock.count } else { stock.free };
        if fetch.delivery.is_some_and(|(_, target)| stock.pile == target.into()) {
            return Count::ZERO;
        }
        match fetch.delivery.filter(|&(good, _)| good == stock.item.def().usual) {
            Some((_, target)) if stock.keeper == Some(target) => Count::ZERO,
            Some(_) => count - stock.kept,
            None if stock.kept > Count::ZERO
                && stock.is_kept_stocked()
                && self.would_feed(fetch, item) =>
            {
                count - stock.kept
            }
            None => count,
        }
    }

    /// The heaps of an item, each with the distance to it.
    fn heaps(
        &self,
        (item, sources): &(ItemId, Vec<Source<'w>>),
        fetch: &Fetch,
        assume: Assume,
    ) -> Vec<(u32, Vec<Share<'w>>)> {
        let earmarked = if assume.frees_all() { Count::ZERO } else { self.earmarked(*item, fetch) };
        let counts =
            Vec::from_iter(sources.iter().map(|own| self.usable(*item, own, fetch, assume)));
        let all: Count =
            sources.iter().zip(&counts).map(|(source, &count)| source.each * count).sum();
        let (mut left, mut heaps, mut places) =
            (all - earmarked, Vec::<(u32, Vec<_>)>::new(), Vec::new());
        for (&Source { stock, each, distance }, count) in sources.iter().zip(counts) {
            let count = count.min(Count(left.0 / each.0));
            if count == Count::ZERO {
                continue;
            }
            left -= each * count;
            let tile = stock.holder.position().tile();
            let is_near = |&place: &_| span(place, tile) <= HEAP_SPAN && place.deck == tile.deck;
            let most = if assume == Assume::Nothing { HEAPS } else { 0 };
            let heap = places.iter().position(is_near).unwrap_or(places.len().min(most));
            if heap == heaps.len() {
                heaps.push((distance, Vec::new()));
                places.push(tile);
            }
            let carrier = stock.holder.is_actor().then(|| stock.holder.id());
            heaps[heap].1.push(Share {
                pile: stock.pile,
                def: stock.item.def(),
                carrier,
                each,
                count,
            });
        }
        heaps
    }

    /// The stations and tools that other crew are about to make.
    fn coming(&self) -> Vec<ItemId> {
        let (book, world, mut items) = (self.book, self.world(), Vec::new());
        let mates = job_board(world).toolmakers.iter().filter_map(|&id| world.entity(id));
        for mate in mates.filter(|mate| self.map.area_from(mate.position().tile()) == self.area) {
            let Some(active) = crew_of(mate).and_then(|crew| crew.active_job.as_ref()) else {
                continue;
            };
            let recipes =
                active.run.remaining().iter().filter_map(|leaf| book.book().recipe_of(leaf));
            items.extend(recipes.filter_map(|recipe| book.equipment_from(recipe)));
            items.extend(
                find_job(world, active.job).and_then(station_planned).map(|def| book.item_of(def)),
            );
        }
        items
    }

    /// The stations and tools that others have or will have in use, and those that do the same work.
    /// Scarce stock is not spent on a second furnace or wrench for want of a little patience.
    fn worth_waiting_for(&self, found: &Found<'w>) -> Vec<ItemId> {
        let (book, lines, board) = (self.book, self.book.book(), job_board(self.world()));
        let stocks =
            found.sources.iter().flat_map(|(_, sources)| sources).map(|source| &source.stock);
        let tools = stocks.filter(|stock| stock.free < stock.count).map(|stock| stock.item.def());
        let stations = found.workplaces.iter().flat_map(|(_, all)| all).map(|place| place.station);
        let stations = stations.filter(|station| board.reserved(station.id().into()) > Count::ZERO);
        let in_use =
            tools.chain(stations.map(|station| station.def())).map(|def| book.item_of(def));
        let mut items: Vec<_> =
            in_use.filter(|&item| book.is_equipment(item)).chain(self.coming()).collect();
        items.sort_unstable();
        items.dedup();
        let users = items.iter().flat_map(|&item| lines.users(item)).map(|&user| &lines[user]);
        let classes = users.filter(|user| user.is_bookkeeping && user.inputs.is_empty());
        let peers = classes.flat_map(|user| lines.makers(user.outputs[0].0));
        let peers: Vec<_> = peers.flat_map(|&peer| lines[peer].tools.iter().copied()).collect();
        [items, peers].concat()
    }

    /// Plans with what was found, and with `extra` as if it were carried.
    pub(super) fn solve(
        &mut self,
        (fetch, found): (&Fetch, &Found<'w>),
        assume: Assume,
        extra: &[(ItemId, Count)],
    ) -> Solved<'w> {
        let (book, world) = (self.book, self.world());
        let mut task = Task::default().within(BUDGET);
        (task.goal, task.explains) = (fetch.goal.clone(), assume == Assume::Explaining);
        task.stock = [&self.carried(fetch), extra].concat();
        if assume.frees_equipment() {
            task.stock.extend(self.coming().into_iter().map(|item| (item, Count::ONE)));
        }
        let (mut lots, mut unlocked) = (Vec::new(), Vec::<(KindId, Unlocked)>::new());
        let mut offer = |item, distance, shares: Vec<Share<'w>>| {
            let amount: Count = shares.iter().map(|share| share.each * share.count).sum();
            let price = if assume == Assume::Nothing { self.trip(distance).0 } else { 1 };
            task.offers.push(Offer::pile(item, amount, Cost(price)));
            lots.push((item, shares));
        };
        for entry in &found.sources {
            let heaps = self.heaps(entry, fetch, assume);
            heaps.into_iter().for_each(|(distance, shares)| offer(entry.0, distance, shares));
        }
        for (item, all) in &found.workplaces {
            let usable = all.iter().find(|place| place.is_free || assume.frees_equipment());
            let Some(&Workplace { station, distance, .. }) = usable else { continue };
            let (pile, def) = (station.id().into(), station.def());
            let share = Share { pile, def, carrier: None, each: Count::ONE, count: Count::ONE };
            offer(*item, distance, vec![share]);
            for (store, each) in station.stores() {
                if let Some(item) = book.item_for(&Thing::Store(def.kind, store)) {
                    offer(item, 0, vec![Share { each, ..share }]);
                }
            }
            unlocked.push((def.kind, station.data().unwrap_or_default()));
        }
        let thrift = self.trip(THRIFT).0;
        let awaited =
            if assume.frees_equipment() { Vec::new() } else { self.worth_waiting_for(found) };
        let bench =
            fetch.made.and_then(|(made, station)| Some((made, world.entity(station?)?.kind())));
        let carried = if assume == Assume::Explaining { self.carried(fetch) } else { Vec::new() };
        let is_there = |item| {
            found
                .sources
                .iter()
                .map(|own| own.0)
                .chain(carried.iter().map(|own| own.0))
                .any(|own| own == item)
        };
        let crafts = self.crafts();
        let prices = |id: RecipeId| {
            let entry = book.entry(id);
            let makes = |made| book.book()[id].outputs.iter().any(|own| own.0 == made);
            let is_elsewhere = |kind| !matches!(entry.way, Way::Craft(_, Some(own)) if own == kind);
            let is_allowed = match &entry.way {
                Way::Bookkeeping => return Some(Cost(0)),
                _ if !crafts => false,
                _ if bench.is_some_and(|(made, kind)| makes(made) && is_elsewhere(kind)) => false,
                // With nothing to harvest, it is the item that is lacking.
                Way::Harvest(_) => {
                    assume != Assume::Explaining
                        || found.sources.iter().any(|own| own.0 == book.book()[id].inputs[0].0)
                }
                // With no trace of its ingredients about, it is the product that is lacking.
                Way::Prepare(_) | Way::Refine(..) | Way::Finish(..) => {
                    assume != Assume::Explaining || book.has_lead(id, &is_there)
                }
                Way::Craft(_, None) => true,
                Way::Craft(recipe, Some(kind)) => {
                    match unlocked.iter().find(|own| own.0 == *kind) {
                        Some((_, Unlocked(ids))) => !recipe.is_locked || ids.contains(&recipe.id),
                        None => !recipe.is_locked && assume != Assume::Explaining,
                    }
                }
                Way::Build { recipe, .. } => {
                    let list = world.rules().recipe(*recipe).ok()?.whitelist.as_ref();
                    list.is_none_or(|list| list.admits(self.crew.item()))
                }
            };
            let is_light = entry.load <= self.traits.carry.into() || assume == Assume::Strength;
            let extra = match book.equipment_from(id) {
                Some(made) if fetch.made.is_some_and(|own| own.0 == made) => 0,
                Some(made)
                    if bench
                        .is_some_and(|(_, kind)| book.item_of(&world.rules()[kind]) == made) =>
                {
                    return None;
                }
                Some(made) if awaited.contains(&made) => return None,
                Some(_) => thrift,
                None => 0,
            };
            (is_allowed && is_light)
                .then(|| Cost(world.rate().ticks(entry.time).0.saturating_add(1 + extra)))
        };
        task.prices = Some(&prices);
        let ((answer, Steps(steps)), stock) = (book.book().solve_counting(&task), task.stock);
        self.spend(steps / 2 + if task.explains { 400 } else { 60 });
        Solved { answer, stock, lots }
    }

    /// Looks for what a fetch takes and plans it, as widely as it takes to find a plan.
    pub(super) fn plan(&mut self, fetch: &Fetch, assume: Assume) -> (Solved<'w>, Found<'w>) {
        let mut found = self.look(fetch, false);
        let mut solved = self.solve((fetch, &found), assume, &[]);
        if solved.answer.plan().is_none() && found.is_partial {
            found = self.look(fetch, true);
            solved = self.solve((fetch, &found), assume, &[]);
        }
        if matches!(solved.answer, Answer::Undecided { .. }) && assume == Assume::Nothing {
            solved = self.solve((fetch, &found), Assume::Haste, &[]);
        }
        (solved, found)
    }

    /// How many times over what is carried covers a fetch, with no planning.
    pub(crate) fn times_carried(&self, fetch: &Fetch) -> u64 {
        let carried = self.carried(fetch);
        let times =
            fetch.goal.iter().filter(|(_, count)| *count > Count::ZERO).map(|&(item, count)| {
                let held = carried.iter().find(|own| own.0 == item).map_or(0, |own| own.1.0);
                if held >= count.0 && self.book.is_equipment(item) {
                    u64::MAX
                } else {
                    held / count.0
                }
            });
        times.min().unwrap_or(u64::MAX)
    }

    /// The quickest way to get what a fetch is for. If there is none, [`Survey::explain`] says why.
    pub(crate) fn provide(&mut self, fetch: &Fetch) -> Result<Supplies, Stall> {
        if self.times_carried(fetch) > 0 {
            return Ok(self.supplies_for(&Plan::default(), fetch, &[], &[]));
        }
        let (solved, found) = self.plan(fetch, Assume::Nothing);
        let plan = match &solved.answer {
            Answer::Optimal(plan) | Answer::Valid { plan, .. } => plan,
            Answer::Undecided { .. } => return Err(Stall::Undecided),
            Answer::Impossible(_) => return Err(Stall::Lacks(Vec::new())),
        };
        let bill = self.book.book().bill(&plan.steps, &fetch.goal);
        let supplies = self.supplies_for(plan, fetch, &bill, &shares(&solved, plan, &bill));
        Ok(Supplies { bottleneck: self.bottleneck(plan, &bill, &found), ..supplies })
    }

    fn bottleneck(&self, plan: &Plan, bill: &[(ItemId, Count)], found: &Found<'_>) -> Option<u64> {
        let made = plan.steps.iter().filter_map(|step| self.book.equipment_from(step.recipe));
        let needed =
            bill.iter().map(|&(item, _)| item).filter(|&item| self.book.is_equipment(item));
        let counts = needed.chain(made).map(|item| {
            let tools = found.sources.iter().filter(|own| own.0 == item).flat_map(|own| &own.1);
            let stations =
                found.workplaces.iter().filter(|own| own.0 == item).map(|own| own.1.len());
            tools.map(|source| source.stock.count.0).sum::<u64>() + stations.sum::<usize>() as u64
        });
        counts.min().filter(|&count| count < PLENTY).map(|count| count.max(1))
    }

    fn supplies_for(
        &self,
        plan: &Plan,
        fetch: &Fetch,
        bill: &[(ItemId, Count)],
        shares: &[Share<'w>],
    ) -> Supplies {
        let lines = self.book.book();
        let is_used = |id| bill.iter().chain(&fetch.goal).any(|line| line.0 == id);
        let carried = carried_by(self.crew)
            .filter(|&it| self.book.aspects(it).iter().any(|own| is_used(own.0)));
        let defs = Vec::from_iter(
            carried.map(|item| item.def()).chain(shares.iter().map(|share| share.def)),
        );
        let outputs = plan.steps.iter().flat_map(|step| &lines[step.recipe].outputs);
        let mut uses: Vec<_> = defs
            .iter()
            .map(|def| def.usual)
            .chain(outputs.map(|&(item, _)| lines.name(item)))
            .collect();
        uses.sort_unstable();
        uses.dedup();
        let reservations = shares
            .iter()
            .map(|&Share { pile, count, carrier, .. }| (Reservation { pile, count }, carrier));
        let tools =
            defs.iter().filter(|def| !def.tool.modes.is_empty()).map(|def| def.kind).collect();
        Supplies {
            plan: plan.clone(),
            reservations: reservations.collect(),
            uses,
            bottleneck: None,
            tools,
        }
    }

    /// Sets aside, for the rest of this survey, the stock for a fetch that only waits for equipment. Says
    /// whether there is that much.
    pub(crate) fn earmark(&mut self, fetch: &Fetch) -> bool {
        let (solved, _) = self.plan(fetch, Assume::Patience);
        let Some(plan) = solved.answer.plan() else { return false };
        let bill = self.book.book().bill(&plan.steps, &fetch.goal);
        self.earmarks.extend(bill.into_iter().filter(|&(item, _)| !self.book.is_equipment(item)));
        true
    }
}

/// How much of a plan's bill comes from each pile, in the order in which to fetch it.
fn shares<'w>(solved: &Solved<'w>, plan: &Plan, bill: &[(ItemId, Count)]) -> Vec<Share<'w>> {
    let mut shares = Vec::<Share<'w>>::new();
    for &(item, needed) in bill {
        let own = solved.stock.iter().filter(|own| own.0 == item).map(|own| own.1);
        let mut lacking = needed - own.sum();
        let taken = plan.taken.iter().map(|&(offer, _)| &solved.lots[offer]);
        for share in taken.filter(|lot| lot.0 == item).flat_map(|lot| &lot.1) {
            let count = Count(lacking.0.div_ceil(share.each.0)).min(share.count);
            lacking -= count * share.each;
            // One welder may be both the tool and the fuel.
            match shares.iter_mut().find(|other| other.pile == share.pile) {
                _ if count == Count::ZERO => break,
                Some(same) if share.pile.inside.is_some() && share.carrier.is_some() => {
                    same.count += count
                }
                Some(same) => same.count = same.count.max(count),
                None => shares.push(Share { count, ..*share }),
            }
        }
    }
    shares
}
