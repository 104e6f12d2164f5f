//! Planning a hauler's trip: the nearest thing that is out of place, as much more as is on the way, and a
//! place for each.

use std::cell::RefCell;
use std::cmp::Reverse;

use foldhash::HashMap;
use hullwright_core::{Count, Name, Region, Tile};
use hullwright_kernel::Rules;
use hullwright_kernel::rules::EntityDef;
use hullwright_logistics::prelude::*;
use hullwright_navigation::distance;
use hullwright_protocol::WorkType;

use crate::board::{HaulIndex, Lot, Room, Rule, job_board};
use crate::duties::is_allowed;
use crate::items::{burden, spare_goods};
use crate::reach::spot_in;
use crate::state::{Delivery, Reservation};
use crate::stockpile::{Space, rule_on, strays_on};
use crate::supply::Survey;

/// The most piles on one trip.
const MOST_PICKUPS: usize = 100;

/// What is at most this many tiles aside is on the way, however short the trip.
const NEAR: u32 = 16;

/// A hauler goes this many tiles further to add to a pile of the same good than to an empty tile.
const FOR_EMPTY: u32 = 8;

/// And this many further than to a tile that has other goods.
const FOR_SHARED: u32 = 32;

#[derive(Default)]
pub(crate) struct HaulTrip {
    pub(crate) pickups: Vec<Reservation>,
    pub(crate) deliveries: Vec<Delivery>,
}

/// The lots that are still worth a look.
struct Wanted<'w> {
    index: &'w HaulIndex,
    rules: &'w Rules,
    known: RefCell<HashMap<Lot, bool>>,
}

impl Wanted<'_> {
    fn has(&self, lot: Lot) -> bool {
        *self.known.borrow_mut().entry(lot).or_insert_with(|| self.index.is_wanted(lot, self.rules))
    }

    fn has_any_in(&self, region: Region) -> bool {
        self.index.lots_in.get(&region).is_some_and(|lots| lots.keys().any(|&lot| self.has(lot)))
    }

    fn give_up(&self, lot: Lot) {
        self.known.borrow_mut().insert(lot, false);
    }
}

struct Loader<'s, 'w> {
    survey: &'s mut Survey<'w>,
    index: &'w HaulIndex,
    pickups: Vec<(Tile, Reservation)>,
    deliveries: Vec<Delivery>,
    /// The stacks and single items that there is still room for.
    slots: u64,
    /// What the last stack of each good has room for.
    slack: Vec<(Name, Count)>,
    /// How far a further stop may be from those that there are.
    detour: u32,
}

impl<'w> Loader<'_, 'w> {
    /// The room for a good on a tile, if they can get there.
    fn room_at(&self, tile: Tile, rule: &Rule, good: &EntityDef) -> Option<Count> {
        let (world, area) = (self.survey.world(), self.survey.area?);
        let is_open = !job_board(world).stockpiles.holds.contains_key(&tile)
            && distance(self.survey.here(), tile) <= self.survey.traits.range;
        let mut space = Space::on(world, tile, rule).filter(|_| is_open)?;
        let own = self.deliveries.iter().filter(|own| own.tile == tile);
        own.for_each(|own| space.add(own.good, own.count));
        let room = Some(space.room_for(good)).filter(|&room| room > Count::ZERO)?;
        let is_in_reach = space
            .store
            .entity()
            .map_or(area.contains(tile), |it| spot_in(Some(area), it).is_some());
        is_in_reach.then_some(room)
    }

    /// The best tile under a rule for a good, with how far away it seems and its room.
    fn place_under(
        &mut self,
        rule: &Rule,
        good: &EntityDef,
        from: Tile,
    ) -> Option<(u32, Tile, Count)> {
        let [empty, shared] = [FOR_EMPTY, FOR_SHARED];
        let (mut best, is_near) = (None::<(u32, Tile, Count)>, self.survey.near_regions());
        for (room, aside) in
            [(Room::With(good.id), 0), (Room::Empty, empty), (Room::Shared, shared)]
        {
            let Some(tiles) = self.index.rooms.get(&(rule.id, room)) else { continue };
            let Some(range) = best.map_or(u32::MAX - shared, |own| own.0).checked_sub(aside) else {
                continue;
            };
            self.survey.spend(20);
            // Other goods of this trip may be bound for a tile that is empty as yet.
            let is_taken =
                |tile| room == Room::Empty && self.deliveries.iter().any(|own| own.tile == tile);
            let mut found = None;
            for (far, tile, ()) in tiles.nearest_in(from, range, is_near) {
                let Some(count) = self.room_at(tile, rule, good) else { continue };
                let far = far + if is_taken(tile) { shared } else { aside };
                found = found.into_iter().chain([(far, tile, count)]).min();
                if !is_taken(tile) {
                    break;
                }
            }
            best = best.into_iter().chain(found).min();
        }
        best
    }

    /// Where some of a lot should go, with how many fit.
    fn place_for(&mut self, lot: Lot, from: Tile) -> Option<(Tile, Count)> {
        let (world, rules) = (self.survey.world(), self.survey.world().rules());
        let good = rules.entity(lot.good)?;
        if let Some(last) = self.deliveries.iter().rfind(|own| own.good == lot.good)
            && let Some(rule) = rule_on(world, last.tile).filter(|rule| rule.draws(lot, rules))
            && let Some(room) = self.room_at(last.tile, rule, good)
        {
            return Some((last.tile, room));
        }
        let from = self.deliveries.last().map_or(from, |last| last.tile);
        let mut better = Vec::from_iter(
            self.index.rules.values().map(|own| &own.0).filter(|own| own.draws(lot, rules)),
        );
        self.survey.spend(self.index.rules.len() as u64 / 4);
        better.sort_by_key(|rule| Reverse(rule.storage.priority));
        let mut ranks = better.chunk_by(|a, b| a.storage.priority == b.storage.priority);
        let (_, tile, room) = ranks.find_map(|equals| {
            equals.iter().filter_map(|rule| self.place_under(rule, good, from)).min()
        })?;
        let nearest = self.deliveries.iter().map(|own| distance(own.tile, tile)).min();
        nearest.is_none_or(|far| far <= self.detour).then_some((tile, room))
    }

    /// Finds places for up to `count` of a lot, and says for how many.
    fn deliver(&mut self, lot: Lot, count: Count, from: Tile) -> Count {
        let mut left = count;
        while left > Count::ZERO
            && let Some((tile, room)) = self.place_for(lot, from)
        {
            if self.deliveries.is_empty() {
                self.detour = NEAR.max(distance(from, tile) / 2);
            }
            match self.deliveries.iter_mut().find(|own| (own.tile, own.good) == (tile, lot.good)) {
                Some(same) => same.count += left.min(room),
                None => {
                    self.deliveries.push(Delivery { tile, good: lot.good, count: left.min(room) })
                }
            }
            left -= room;
        }
        count - left
    }

    fn is_full(&self) -> bool {
        self.pickups.len() >= MOST_PICKUPS
            || self.slots == 0 && self.slack.iter().all(|own| own.1 == Count::ZERO)
    }

    /// Adds what is wanted of a tile to the trip.
    fn pick_up(&mut self, tile: Tile, wanted: &Wanted<'_>) -> Option<()> {
        let (world, crew) = (self.survey.world(), self.survey.crew);
        self.index.lots_on.get(&tile)?.iter().find(|&&lot| wanted.has(lot))?;
        (!job_board(world).stockpiles.holds.contains_key(&tile)).then_some(())?;
        self.survey.spend(5);
        for stray in strays_on(world, tile) {
            let (stock, max) = (stray.stock, stray.stock.item.def().max_count());
            let slack = self.slack.iter().position(|own| own.0 == stray.lot.good);
            let on_top = slack.map_or(Count::ZERO, |place| self.slack[place].1);
            let most = stray.count.min(on_top + max * Count(self.slots));
            if self.is_full()
                || !wanted.has(stray.lot)
                || stray.output.is_some_and(|group| stock.holder.has_link_to(group))
                || spot_in(self.survey.area, stock.holder).is_none()
                || !is_allowed(crew, WorkType::haul(), stock.item.entity().unwrap_or(stock.holder))
            {
                continue;
            }
            self.survey.spend(15);
            let count = self.deliver(stray.lot, most, tile);
            if count < most || most == Count::ZERO {
                wanted.give_up(stray.lot);
            }
            if count > Count::ZERO {
                let stacks = (count - on_top).0.div_ceil(max.0);
                self.slots -= stacks;
                self.slack.retain(|own| own.0 != stray.lot.good);
                self.slack.push((stray.lot.good, on_top + max * Count(stacks) - count));
                self.pickups.push((tile, Reservation { pile: stock.pile, count }));
            }
        }
        Some(())
    }

    /// Fills their arms, from the nearest pile outwards.
    fn load(&mut self) {
        let (index, here, range) = (self.index, self.survey.here(), self.survey.traits.range);
        let wanted =
            Wanted { index, rules: self.survey.world().rules(), known: RefCell::default() };
        self.survey.spend(index.lots.len() as u64);
        if !index.lots.keys().any(|&lot| wanted.has(lot)) {
            return;
        }
        let is_near = self.survey.near_regions();
        let is_promising = |region| wanted.has_any_in(region) && is_near(region);
        let reach = if self.deliveries.is_empty() { range } else { range.min(self.detour) };
        let first = index.tiles.nearest_in(here, reach, is_promising).find(|&(_, tile, ())| {
            self.pick_up(tile, &wanted);
            !self.pickups.is_empty()
        });
        let Some((walk, first, ())) = first else { return };
        let radius = self.detour.max(walk / 2);
        let mut walks = self.survey.map.distances(first);
        for (_, tile, ()) in index.tiles.nearest_in(first, radius, is_promising) {
            if self.is_full() {
                break;
            }
            self.survey.spend(1);
            // What lies just behind a wall may be a long way off.
            let is_round_about =
                self.survey.area.is_some_and(|own| own.contains(first) && own.contains(tile))
                    && index.lots_on[&tile].iter().any(|&lot| wanted.has(lot))
                    && walks.to(tile).is_none_or(|far| far > 2 * radius);
            if tile != first && !is_round_about && distance(here, tile) <= range {
                self.pick_up(tile, &wanted);
            }
        }
        self.survey.spend(walks.effort().0);
    }
}

/// Puts stops in order, each the nearest to the one before, and gives the last.
fn tour<T>(stops: &mut [T], mut from: Tile, tile: impl Fn(&T) -> Tile) -> Tile {
    for next in 0..stops.len() {
        let nearest = (next..stops.len()).min_by_key(|&n| distance(from, tile(&stops[n])));
        stops.swap(next, nearest.unwrap_or(next));
        from = tile(&stops[next]);
    }
    from
}

/// A trip for a crew member, if there is anything to haul. `cargo` is the goods that they picked up to haul before.
pub(super) fn plan_haul(survey: &mut Survey<'_>, cargo: &[Name]) -> Option<HaulTrip> {
    let (index, here) = (job_board(survey.world()).stockpiles.index.as_ref()?, survey.here());
    let (carry, burden) = (u64::from(survey.traits.carry), burden(survey.crew));
    let (pickups, deliveries, slack) = Default::default();
    let slots = carry.saturating_sub(burden);
    let mut loader = Loader { survey, index, pickups, deliveries, slots, slack, detour: NEAR };
    for (good, count) in spare_goods(loader.survey.crew, cargo) {
        loader.deliver(Lot { good, level: None }, count, here);
    }
    // Someone whose arms are full of what has no place puts some of that down.
    loader.slots = slots.max(loader.deliveries.is_empty().into());
    loader.load();
    let Loader { mut pickups, mut deliveries, .. } = loader;
    survey.spend(40 + (pickups.len() * pickups.len() / 20) as u64);
    let last = tour(&mut pickups, here, |own| own.0);
    tour(&mut deliveries, last, |own| own.tile);
    let pickups = pickups.into_iter().map(|(_, reservation)| reservation).collect();
    (!deliveries.is_empty()).then_some(HaulTrip { pickups, deliveries })
}
