//! Turns what a survey has found into a task for the planner, and its plan into reservations.

use std::collections::BTreeMap;

use hullwright_construction::prelude::*;
use hullwright_core::{Count, EntityId, Name, Seconds, Tile};
use hullwright_kernel::rules::KindId;
use hullwright_kernel::{EntityRef, ItemRef};
use hullwright_mechanisms::prelude::*;
use hullwright_plan::{Answer, Cost, ItemId, Offer, Plan, RecipeId, Steps, Task};
use hullwright_protocol::{Goal, Stall, Want};
use hullwright_stations::Unlocked;
use hullwright_stations::prelude::*;
use smallvec::SmallVec;

use crate::board::{jobs_on, reserved_of};
use crate::items::{carried_by, is_fit};
use crate::planning::{CrewRules, RecipeBook, Thing, Way};
use crate::state::{Reservation, crew_of, sight_of};
use crate::survey::{Survey, Workplace};

/// The planner's work for one job, which keeps a hard one from holding up a tick for long.
const BUDGET: Steps = Steps(200_000);

/// The nearest piles of an item that are weighed one by one. The others go in ever larger lots.
const SINGLE_PILES: usize = 4;

/// What is to be got, for a job at a tile.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Fetch {
    pub(crate) goal: Vec<(ItemId, Count)>,
    /// The good that is to be delivered, and where. What is there already is not fetched.
    pub(crate) delivery: Option<(Name, Tile)>,
}

/// What a task takes for granted, to find out why there is no plan.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Assume {
    Nothing,
    /// Where things lie does not matter, which makes for a much smaller search.
    Haste,
    /// Nobody else has a use for any tool or station.
    Patience,
    /// Nobody else has a use for anything.
    AllFree,
    /// Any number of things can be carried.
    Strength,
    /// No station is built, and the planner names what is lacking.
    Explaining,
}

/// Some of an item of the book, in one place.
#[derive(Clone, Copy)]
struct Source {
    /// The number of a stock or a workplace.
    place: Place,
    each: Count,
    count: Count,
    distance: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Stock(usize),
    Workplace(usize),
}

/// A plan with all that it needs reserved.
#[derive(Clone)]
pub(crate) struct Supplies {
    pub(crate) plan: Plan,
    /// Each with the crew member who has to put it down first, if one carries it.
    pub(crate) reservations: Vec<(Reservation, Option<EntityId>)>,
    /// The goods that it has a use for.
    pub(crate) uses: Vec<Name>,
}

struct Solved {
    answer: Answer,
    stock: Vec<(ItemId, Count)>,
    /// The item and the sources of each offer.
    lots: Vec<(ItemId, Vec<Source>)>,
}

/// The items of the book that each of some items is, with how many.
fn aspects(book: &RecipeBook, item: ItemRef<'_>) -> SmallVec<[(ItemId, Count); 2]> {
    let def = item.def();
    let known =
        |want: Want| Some((book.item_for(&Thing::Carried(want.clone()))?, want.worth(item)));
    let worn = (item.uses_left() != def.uses()).then(|| known(Want::Uses(def.id))).flatten();
    let reagents = item.tank().into_iter().flat_map(|tank| &tank.reagents);
    let reagents = reagents.filter_map(|&(id, _)| known(Want::Reagent(id)));
    let all = [worn.unwrap_or((book.item_of(def), Count::ONE))].into_iter().chain(reagents);
    all.filter(|&(_, each)| each > Count::ZERO).collect()
}

impl Assume {
    fn frees_equipment(self) -> bool {
        matches!(self, Self::Patience | Self::AllFree)
    }
}

impl<'w> Survey<'w> {
    pub(crate) fn book(&self) -> &'w RecipeBook {
        self.crew.world().rules().recipe_book()
    }

    /// The ticks of a walk there and back.
    fn trip(&self, distance: u32) -> u64 {
        let ticks = self.crew.world().rate().ticks_at_speed(Seconds::whole(1), self.traits.speed);
        2 * u64::from(distance) * ticks.0 + 1
    }

    /// The nearest station of each prototype that could be used.
    fn chosen_workplaces(&self, assume: Assume) -> BTreeMap<KindId, (usize, Workplace<'w>)> {
        let numbered = self.workplaces.iter().copied().enumerate().rev();
        let usable = numbered.filter(|(_, place)| place.is_free || assume.frees_equipment());
        usable.map(|(n, place)| (place.station.def().kind, (n, place))).collect()
    }

    fn sources(&self, fetch: &Fetch, assume: Assume) -> BTreeMap<ItemId, Vec<Source>> {
        let (book, mut sources) = (self.book(), BTreeMap::<_, Vec<_>>::new());
        for (n, stock) in self.stocks.iter().enumerate() {
            let is_all = assume == Assume::AllFree
                || assume == Assume::Patience && self.is_equipment(book.item_of(stock.item.def()));
            let free = if is_all { stock.item.count() } else { stock.free };
            let count = match fetch.delivery.filter(|&(good, _)| good == stock.item.def().usual) {
                Some((_, tile)) if tile == stock.tile && stock.carrier.is_none() => Count::ZERO,
                Some(_) => free - stock.delivered,
                None => free,
            };
            for (item, each) in
                aspects(book, stock.item).into_iter().filter(|_| count > Count::ZERO)
            {
                let source =
                    Source { place: Place::Stock(n), each, count, distance: stock.distance };
                sources.entry(item).or_default().push(source);
            }
        }
        for (kind, (n, Workplace { station, distance, .. })) in self.chosen_workplaces(assume) {
            let source = Source {
                place: Place::Workplace(n),
                each: Count::ONE,
                count: Count::ONE,
                distance,
            };
            sources.insert(book.item_of(station.def()), vec![source]);
            for (store, each) in station.stores() {
                let item = book.item_for(&Thing::Store(kind, store));
                sources
                    .extend(item.map(|item| (item, vec![Source { each, distance: 0, ..source }])));
            }
        }
        sources
    }

    /// Whether an item is a station or a tool, of which one does for many jobs.
    fn is_equipment(&self, item: ItemId) -> bool {
        let (book, lines) = (self.book(), self.book().book());
        let is_use =
            |&(item, _): &(ItemId, _)| matches!(book.thing(item), Thing::Carried(Want::Uses(_)));
        let mut users = lines.users(item).iter().map(|&user| &lines[user]);
        users.any(|user| user.tools.contains(&item) || user.outputs.iter().any(is_use))
    }

    fn makes_equipment(&self, recipe: RecipeId) -> bool {
        let recipe = &self.book().book()[recipe];
        !recipe.is_bookkeeping
            && recipe.outputs.first().is_some_and(|&(item, _)| self.is_equipment(item))
    }

    /// Sets aside, for the rest of this survey, the stock for a fetch that only waits for equipment.
    pub(crate) fn earmark(&mut self, fetch: &Fetch) {
        let solved = self.solve(fetch, Assume::Patience);
        let Some(plan) = solved.answer.plan() else { return };
        for (place, count) in
            self.shares(&solved, plan, &self.book().book().bill(&plan.steps, &fetch.goal))
        {
            if let Place::Stock(n) = place
                && !self.is_equipment(self.book().item_of(self.stocks[n].item.def()))
            {
                self.stocks[n].free -= count;
            }
        }
    }

    /// The stations and tools that other crew are about to make.
    fn coming(&self) -> Vec<ItemId> {
        let (book, rules) = (self.book(), self.crew.world().rules());
        let active_jobs =
            self.mates.iter().filter_map(|&(mate, _)| crew_of(mate)?.active_job.as_ref());
        let planned =
            active_jobs.flat_map(|active_job| active_job.run.remaining()).filter_map(|leaf| {
                let recipe =
                    book.book().recipe_of(leaf).filter(|&recipe| self.makes_equipment(recipe))?;
                Some(book.book()[recipe].outputs.first()?.0)
            });
        let building = self.sites.iter().flat_map(|&site| jobs_on(site)).filter_map(|job| {
            let Goal::Build { result } = job.request().goal else { return None };
            let display = || rules.recipe(job.entity().ghost()?.recipe).ok()?.display;
            let def =
                result.and_then(|id| rules.entity(id)).or_else(|| Some(&rules[display()?]))?;
            (job.taken_by().is_some() && def.station().is_some()).then(|| book.item_of(def))
        });
        planned.chain(building).collect()
    }

    /// The stations and tools that others have or will have in use, and those that do the same work.
    /// Scarce stock is not spent on a second furnace or wrench for want of a little patience.
    fn worth_waiting_for(&self) -> Vec<ItemId> {
        let (book, lines) = (self.book(), self.book().book());
        let stocks = self.stocks.iter().filter(|stock| stock.free < stock.item.count());
        let stations = self.workplaces.iter().map(|place| place.station);
        let stations = stations.filter(|&station| reserved_of(station) > Count::ZERO);
        let in_use = stocks.map(|stock| stock.item.def()).chain(stations.map(EntityRef::def));
        let mut items: Vec<_> = in_use.map(|def| book.item_of(def)).chain(self.coming()).collect();
        items.sort_unstable();
        items.dedup();
        let users = items.iter().flat_map(|&item| lines.users(item)).map(|&user| &lines[user]);
        let classes = users.filter(|user| user.is_bookkeeping && user.inputs.is_empty());
        let peers = classes.flat_map(|user| lines.makers(user.outputs[0].0));
        let peers: Vec<_> = peers.flat_map(|&peer| lines[peer].tools.iter().copied()).collect();
        [items, peers].concat()
    }

    fn solve(&self, fetch: &Fetch, assume: Assume) -> Solved {
        let (book, world) = (self.book(), self.crew.world());
        let mut task = Task::default().within(BUDGET);
        (task.goal, task.explains) = (fetch.goal.clone(), assume == Assume::Explaining);
        for item in carried_by(self.crew).filter(|&item| is_fit(item)) {
            task.stock.extend(
                aspects(book, item).into_iter().map(|(id, each)| (id, each * item.count())),
            );
        }
        if assume.frees_equipment() {
            task.stock.extend(self.coming().into_iter().map(|item| (item, Count::ONE)));
        }
        let mut lots = Vec::new();
        for (item, sources) in self.sources(fetch, assume) {
            let (mut rest, mut made) = (&sources[..], 0_usize);
            while !rest.is_empty() {
                let size = match assume {
                    Assume::Nothing => 1 << (made + 1).saturating_sub(SINGLE_PILES),
                    _ => rest.len(),
                };
                let lot;
                (lot, rest) = rest.split_at(rest.len().min(size));
                let amount: Count = lot.iter().map(|source| source.each * source.count).sum();
                let trips = lot.iter().map(|source| self.trip(source.distance));
                let price = if assume == Assume::Nothing { trips.sum() } else { 1 };
                task.offers.push(Offer::pile(item, amount, Cost(price)));
                lots.push((item, lot.to_vec()));
                made += 1;
            }
        }

        let workplaces = self.chosen_workplaces(assume);
        let unlocked: BTreeMap<KindId, Unlocked> = workplaces
            .iter()
            .map(|(&kind, (_, place))| (kind, place.station.data().unwrap_or_default()))
            .collect();
        // No equipment is made while a walk could get it.
        let thrift = self.trip(sight_of(self.traits));
        let awaited = if assume.frees_equipment() { Vec::new() } else { self.worth_waiting_for() };
        let prices = |id: RecipeId| {
            let entry = book.entry(id);
            let is_allowed = match &entry.way {
                Way::Bookkeeping => return Some(Cost(0)),
                Way::Craft(_, None) => true,
                Way::Craft(recipe, Some(kind)) => match unlocked.get(kind) {
                    Some(Unlocked(ids)) => !recipe.is_locked || ids.contains(&recipe.id),
                    None => !recipe.is_locked && assume != Assume::Explaining,
                },
                Way::Build { recipe, .. } => {
                    let list = world.rules().recipe(*recipe).ok()?.whitelist.as_ref();
                    list.is_none_or(|list| list.admits(self.crew.item()))
                }
            };
            let is_light = entry.load <= self.traits.carry.into() || assume == Assume::Strength;
            let extra = match self.makes_equipment(id) {
                true if awaited.contains(&book.book()[id].outputs[0].0) => return None,
                true => thrift,
                false => 0,
            };
            (is_allowed && is_light)
                .then(|| Cost(world.rate().ticks(entry.time).0.saturating_add(1 + extra)))
        };
        task.prices = Some(&prices);
        Solved { answer: book.book().solve(&task), stock: task.stock, lots }
    }

    /// The quickest way to get what a fetch is for. It looks only as far as a quicker one could be.
    pub(crate) fn provide(&mut self, fetch: &Fetch) -> Result<Supplies, Stall> {
        self.look_to(2);
        let solved = loop {
            let solved = self.solve(fetch, Assume::Nothing);
            let known = (self.stocks.len(), self.workplaces.len());
            let enough = match solved.answer.plan() {
                Some(plan) => u32::try_from(plan.cost.0 / (self.trip(1) - 1)).unwrap_or(u32::MAX),
                None => u32::MAX,
            };
            while self.radius < enough
                && !self.is_complete()
                && known == (self.stocks.len(), self.workplaces.len())
            {
                self.look_to(enough.min(2 * self.radius));
            }
            if known == (self.stocks.len(), self.workplaces.len()) {
                break solved;
            }
        };
        let solved = match solved.answer {
            Answer::Undecided { .. } => self.solve(fetch, Assume::Haste),
            _ => solved,
        };
        let plan = match solved.answer {
            Answer::Optimal(ref plan) | Answer::Valid { ref plan, .. } => plan,
            Answer::Undecided { .. } => return Err(Stall::Undecided),
            Answer::Impossible(_) => return Err(Stall::Lacks(Vec::new())),
        };
        Ok(self.supplies_for(&solved, plan, fetch))
    }

    /// How much of a plan's bill comes from each place.
    fn shares(
        &self,
        solved: &Solved,
        plan: &Plan,
        bill: &[(ItemId, Count)],
    ) -> BTreeMap<Place, Count> {
        let mut shares = BTreeMap::<Place, Count>::new();
        for &(item, needed) in bill {
            let own = solved.stock.iter().filter(|own| own.0 == item).map(|own| own.1);
            let mut lacking = needed - own.sum();
            let taken = plan.taken.iter().map(|&(offer, _)| &solved.lots[offer]);
            for source in taken.filter(|lot| lot.0 == item).flat_map(|lot| &lot.1) {
                let count = Count(lacking.0.div_ceil(source.each.0)).min(source.count);
                lacking -= count * source.each;
                // One welder may be both the tool and the fuel.
                let share = shares.entry(source.place).or_default();
                *share = count.max(*share);
            }
        }
        shares.retain(|_, count| *count > Count::ZERO);
        shares
    }

    fn supplies_for(&self, solved: &Solved, plan: &Plan, fetch: &Fetch) -> Supplies {
        let book = self.book();
        let bill = book.book().bill(&plan.steps, &fetch.goal);
        let mut uses = Vec::new();
        let is_used =
            |item| aspects(book, item).iter().any(|own| bill.iter().any(|line| line.0 == own.0));
        uses.extend(
            carried_by(self.crew).filter(|&item| is_used(item)).map(|item| item.def().usual),
        );
        let outputs = plan.steps.iter().flat_map(|step| &book.book()[step.recipe].outputs);
        uses.extend(outputs.map(|&(item, _)| book.book().name(item)));

        let reservations =
            self.shares(solved, plan, &bill).into_iter().map(|(place, count)| match place {
                Place::Stock(n) => {
                    uses.push(self.stocks[n].item.def().usual);
                    (Reservation { pile: self.stocks[n].pile, count }, self.stocks[n].carrier)
                }
                Place::Workplace(n) => {
                    (Reservation { pile: self.workplaces[n].station.id().into(), count }, None)
                }
            });
        let reservations = reservations.collect();
        uses.sort_unstable();
        uses.dedup();
        Supplies { plan: plan.clone(), reservations, uses }
    }

    /// Why there is no plan for a fetch, in full.
    pub(crate) fn explain(&self, fetch: &Fetch) -> Stall {
        let lines = self.book().book();
        let solved = self.solve(fetch, Assume::AllFree);
        if let Some(plan) = solved.answer.plan() {
            let free = self.sources(fetch, Assume::Nothing);
            let is_short = |&(item, needed): &(ItemId, Count)| {
                let near =
                    free.get(&item).into_iter().flatten().map(|source| source.each * source.count);
                let own = carried_by(self.crew).flat_map(|held| {
                    aspects(self.book(), held)
                        .into_iter()
                        .map(move |(id, each)| (id, each * held.count()))
                });
                near.chain(own.filter(|own| own.0 == item).map(|own| own.1)).sum::<Count>() < needed
            };
            let bill = lines.bill(&plan.steps, &fetch.goal);
            return Stall::InUse(
                bill.into_iter().filter(is_short).map(|(item, _)| lines.name(item)).collect(),
            );
        } else if self.solve(fetch, Assume::Strength).answer.plan().is_some() {
            return Stall::TooMuch;
        }
        let items = match self.solve(fetch, Assume::Explaining).answer {
            Answer::Impossible(Some(shortfall)) => shortfall.items,
            _ => fetch.goal.clone(),
        };
        Stall::Lacks(items.into_iter().map(|(item, count)| (lines.name(item), count)).collect())
    }
}
