//! A hauler's trip.

use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Tile, name};
use hullwright_plan::tree::Leaf;
use hullwright_protocol::{Act, Goal, ItemFilter, Refusal, Stall, Switch, Want};

use super::carry::{left_of, numbered};
use super::{Agent, NEXT_TICK, Pause, Step};
use crate::board::{board_mut, job_board};
use crate::choose::{Approach, HAUL, HaulTrip};
use crate::filing::{list, lone_likeness, posting_mut};
use crate::items::{count_at, is_fit, kept_by};
use crate::jobs::{post, release_room};
use crate::state::{Delivery, postings_on};
use crate::stockpile::{Store, hold, rule_on};
use crate::supply::Supplies;

impl Agent<'_> {
    pub(super) fn set_out_hauling(&mut self, HaulTrip { pickups, deliveries }: HaulTrip) -> Step {
        let mut uses = Vec::from_iter(deliveries.iter().map(|own| own.good));
        uses.sort_unstable();
        uses.dedup();
        let job = post(self.world, self.id, Goal::Haul.into(), None);
        posting_mut(self.world, job).ok_or(Stall::Interrupted)?.likeness = Some(lone_likeness(job));
        list(self.world, self.id, job);
        let reservations = pickups.into_iter().map(|reservation| (reservation, None)).collect();
        let supplies = Some(Supplies { reservations, uses: uses.clone(), ..Supplies::default() });
        self.take_up(job, Approach { supplies, ..Approach::of(Leaf::call(HAUL).into()) })?;
        deliveries.iter().for_each(|&own| board_mut(self.world).stockpiles.set_expected(own, true));
        self.active_job()?.deliveries = deliveries;
        uses.retain(|good| !self.crew.cargo.contains(good));
        self.crew.cargo.append(&mut uses);
        Ok(())
    }

    /// Picks up all that is reserved, and then makes each delivery. A stop that goes wrong is passed over.
    pub(super) fn haul(&mut self) -> Step {
        let outcome = self.tidy();
        self.pass_over_failure(outcome, None)?;
        while let Some(&next) = self.active_job()?.reservations.first() {
            let tile = self.world.entity(next.pile.entity).map(|entity| entity.position().tile());
            if left_of(self.world, next).is_some() {
                let outcome = self.fetch_reserved(0).and_then(|()| self.make_room_to_haul());
                self.pass_over_failure(outcome, tile)?;
            }
            self.unreserve(0, next.count)?;
        }
        while let Some(&next) = self.active_job()?.deliveries.first() {
            let outcome = self.put_in_place(next);
            self.pass_over_failure(outcome, Some(next.tile))?;
            let done = self.active_job()?.deliveries.remove(0);
            release_room(self.world, &[done]);
        }
        let me = self.me()?;
        let left = self.crew.cargo.iter().copied().filter(|&good| count_at(me, good) > Count::ZERO);
        let is_delivered = |good: &Name| {
            self.crew.active_job.iter().flat_map(|own| &own.uses).any(|own| own.contains(good))
        };
        self.crew.cargo = left.filter(|good| !is_delivered(good)).collect();
        Ok(())
    }

    /// Puts down something that is not for this trip.
    fn make_room_to_haul(&mut self) -> Step {
        let goods = self.active_job()?.uses.clone().unwrap_or_default();
        let rules = Arc::clone(&self.rules);
        let wants = goods.into_iter().filter_map(|good| rules.entity(good));
        let wants = wants.map(|def| (Want::Item(ItemFilter::like(def)), Count::MAX));
        let is_empty_handed = self.active_job()?.leaf.moves == 0;
        self.active_job()?.leaf.moves = 1;
        if is_empty_handed && self.make_room(&Vec::from_iter(wants)).is_ok() {
            Err(NEXT_TICK)
        } else {
            Ok(())
        }
    }

    /// Keeps haulers off a tile at which something was refused, or they would try it for ever.
    fn pass_over_failure(&mut self, outcome: Step, tile: Option<Tile>) -> Step {
        match outcome {
            Err(Pause::Fail(_)) => tile.into_iter().for_each(|tile| hold(self.world, tile)),
            outcome => outcome?,
        }
        Ok(())
    }

    fn put_in_place(&mut self, Delivery { tile, good, count }: Delivery) -> Step {
        let (me, rules) = (self.me()?, Arc::clone(&self.rules));
        let (carried, def) = (count_at(me, good), rules.find_entity(good)?);
        let rule = rule_on(self.world, tile).filter(|rule| rule.accepts(def, &rules));
        let store = rule.and_then(|_| Store::on(self.world, tile));
        let count = count.min(carried - kept_by(me, good));
        // The stockpile may have been changed since. The next trip will see to that.
        let Some(store) = store.filter(|_| {
            count > Count::ZERO && !job_board(self.world).stockpiles.holds.contains_key(&tile)
        }) else {
            return Ok(());
        };
        match store {
            Store::Floor => {
                self.go_to(tile)?;
                self.stack_up(tile, good, carried - count)
            }
            Store::Crate(locker) => {
                let (target, is_open) = (locker.id(), locker.is(Switch::Open));
                if !is_open {
                    self.approach(target)?;
                    self.act(Act::Set { target, switch: Switch::Open, on: true })?;
                }
                self.go_to(tile)?;
                self.stack_up(tile, good, carried - count)?;
                let is_last =
                    self.active_job()?.deliveries.get(1).is_none_or(|next| next.tile != tile);
                if is_last {
                    _ = self.act(Act::Set { target, switch: Switch::Open, on: false });
                }
                Ok(())
            }
            Store::Table(holder) | Store::Bin(holder) => {
                let (target, is_table) = (holder.id(), matches!(store, Store::Table(_)));
                self.approach(target)?;
                if is_table {
                    self.gather_part_stacks(tile, good)?;
                }
                self.put_in(target, good, carried - count)
            }
        }
    }

    /// Picks up the stacks of a good on a tile that are not full, so that they merge with what is brought.
    fn gather_part_stacks(&mut self, tile: Tile, good: Name) -> Step {
        let board = job_board(self.world);
        let parts = self.world.entities_on(tile).filter(|it| {
            it.def().usual == good
                && it.is_loose()
                && it.count() < it.def().max_count()
                && !it.def().stack.is_some_and(|stack| stack.unlimited)
                && is_fit(it.item())
                && postings_on(*it).is_empty()
                && board.reserved(it.id().into()) == Count::ZERO
        });
        for from in Vec::from_iter(parts.map(|part| part.id())) {
            self.act(Act::Stow { from, slot: None, count: Count::MAX })?;
        }
        Ok(())
    }

    fn stack_up(&mut self, tile: Tile, good: Name, keep: Count) -> Step {
        self.gather_part_stacks(tile, good)?;
        Ok(self.unload(good, keep)?.then_some(()).ok_or(Refusal::NoRoomFor(good))?)
    }

    /// Puts all of a good but `keep` into a bin or onto a table.
    fn put_in(&mut self, target: EntityId, good: Name, keep: Count) -> Step {
        while let surplus @ Count(1..) = count_at(self.me()?, good) - keep {
            let mut items = numbered(self.me()?, name!("inventory"));
            let found =
                items.find(|(_, item)| item.def().usual == good).and_then(|((_, slot), _)| slot);
            drop(items);
            let (container, slot) = found.ok_or(Stall::Interrupted)?;
            self.take_in_hand(container, slot, surplus)?;
            // What is refused is still carried, which is seen below.
            _ = self.act(Act::Put { target });
            self.stow_hands()?;
            if count_at(self.me()?, good) - keep >= surplus {
                return Err(Refusal::NoRoomFor(good).into());
            }
        }
        Ok(())
    }
}
