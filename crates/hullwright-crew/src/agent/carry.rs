//! Getting things into a crew member's hands: reserving, fetching, and keeping the load light enough.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Tile, name};
use hullwright_kernel::{EntityRef, HANDS, INVENTORY, ItemRef, WorldState};
use hullwright_protocol::{Act, Command, Stall, Switch, Want};
use hullwright_stations::prelude::*;

use super::{Agent, NEXT_TICK, Step};
use crate::board::{board_mut, settle_if_stale};
use crate::items::{burden, carried_by, count_at, is_fit, is_tank, pile_of};
use crate::limits;
use crate::planning::Thing;
use crate::state::{Pile, Postings, Reservation};
use crate::supply::piles_on;

/// A slot, as acts name it.
pub(super) type Spot = (EntityId, Option<(Name, u32)>);

/// The items of a pile, each with its spot.
fn items_of(world: &WorldState, pile: Pile) -> Vec<(Spot, ItemRef<'_>)> {
    let Some(entity) = world.entity(pile.entity) else { return Vec::new() };
    let mut items = match pile.inside {
        None => vec![((entity.id(), None), entity.item())],
        Some((container, _)) => numbered(entity, container).collect(),
    };
    items.retain(|&(_, item)| {
        (is_fit(item) || is_tank(item.def()))
            && pile.inside.is_none_or(|(container, _)| pile_of(entity, container, item) == pile)
    });
    items
}

/// As many of a reservation's items as are still to be had. What an actor has picked up is not.
pub(super) fn left_of(
    world: &WorldState,
    reservation: Reservation,
) -> Option<(Spot, ItemRef<'_>, Count)> {
    let mut family =
        std::iter::successors(world.entity(reservation.pile.entity), |inner| inner.holder());
    family.all(|entity| !entity.is_actor()).then_some(())?;
    let items = items_of(world, reservation.pile);
    let all: Count = items.iter().map(|(_, item)| item.count()).sum();
    items.first().map(|&(spot, item)| (spot, item, all.min(reservation.count)))
}

pub(super) fn numbered(
    entity: EntityRef<'_>,
    container: Name,
) -> impl Iterator<Item = (Spot, ItemRef<'_>)> {
    let slots = (0..).zip(entity.slots(container));
    slots.filter_map(move |(n, &slot)| {
        Some(((entity.id(), Some((container, n))), entity.world().item_in(slot)?))
    })
}

pub(super) fn lacks(want: &Want, count: Count) -> Stall {
    Stall::Lacks(vec![(Name::new(&want.to_string()), count)])
}

impl Agent<'_> {
    pub(super) fn reserve(&mut self, reservation: Reservation) {
        if let Some(active_job) = &mut self.crew.active_job {
            active_job.reservations.push(reservation);
            board_mut(self.world).reserve(reservation);
            settle_if_stale(self.world);
        }
    }

    pub(super) fn unreserve(&mut self, index: usize, count: Count) -> Step {
        let reservations = &mut self.active_job()?.reservations;
        let freed =
            Reservation { count: count.min(reservations[index].count), ..reservations[index] };
        reservations[index].count -= count;
        reservations.retain(|reservation| reservation.count > Count::ZERO);
        board_mut(self.world).unreserve(freed);
        settle_if_stale(self.world);
        Ok(())
    }

    /// Reserves up to `count` of a good on a tile, the newest first.
    pub(super) fn reserve_on(&mut self, tile: Tile, good: Name, mut count: Count) {
        let piles = piles_on(self.world, tile, |item| item.def().usual == good).into_iter().rev();
        let reservations = piles.filter_map(|stock| {
            let taken = stock.free.min(count);
            count -= taken;
            (taken > Count::ZERO).then_some(Reservation { pile: stock.pile, count: taken })
        });
        Vec::from_iter(reservations).into_iter().for_each(|reservation| self.reserve(reservation));
    }

    pub(super) fn reserve_all(&mut self, reservations: Vec<(Reservation, Option<EntityId>)>) {
        for (reservation, carrier) in reservations {
            match carrier {
                Some(mate) => _ = self.ask_for(mate, reservation),
                None => self.reserve(reservation),
            }
        }
    }

    /// Puts down all of a good that they carry beyond `keep`, for anybody. Says whether there was any.
    pub(super) fn unload(&mut self, good: Name, keep: Count) -> Step<bool> {
        let before = self.stacks_put_down;
        loop {
            let me = self.me()?;
            let found = numbered(me, name!("inventory")).find(|(_, item)| item.def().usual == good);
            match (found, count_at(me, good) - keep) {
                (Some((spot, _)), surplus @ Count(1..)) => {
                    self.put_down(self.id, spot, surplus, false)?
                }
                _ => return Ok(self.stacks_put_down > before),
            }
        }
    }

    /// Has an actor put down what is in one of their slots, and reserves it.
    fn put_down(&mut self, user: EntityId, (from, slot): Spot, count: Count, keeps: bool) -> Step {
        self.stacks_put_down += 1;
        if self.stacks_put_down > limits::STACKS_PUT_DOWN {
            return Err(Stall::TooMuch.into());
        }
        let actor = self.world.find(user)?;
        let is_it = |&(spot, item): &(Spot, ItemRef<'_>)| {
            spot == (from, slot)
                || slot.is_none() && item.entity().is_some_and(|entity| entity.id() == from)
        };
        let found = [HANDS, INVENTORY]
            .into_iter()
            .flat_map(|name| numbered(actor, name.into()))
            .find(is_it);
        let ((_, slot), item) = found.ok_or(Stall::Interrupted)?;
        let (tile, good, count) =
            (actor.position().tile(), item.def().usual, count.min(item.def().max_count()));
        let acts = match slot.ok_or(Stall::Interrupted)? {
            (container, hand) if container == HANDS => {
                vec![Act::SwitchHand { hand: hand as u8 }, Act::Drop]
            }
            (_, slot) => vec![Act::Unstow { slot, count }],
        };
        acts.into_iter().try_for_each(|act| self.send(Command::Act { user, act }).map(drop))?;
        if keeps {
            self.reserve_on(tile, good, count);
        }
        Ok(())
    }

    /// Has another crew member put down what is reserved of theirs.
    fn ask_for(&mut self, mate: EntityId, Reservation { pile, mut count }: Reservation) -> Step {
        while let Some(&(spot, item)) =
            items_of(self.world, pile).first().filter(|_| count > Count::ZERO)
        {
            let some = count.min(item.count()).min(item.def().max_count());
            self.put_down(mate, spot, some, true)?;
            count -= some;
        }
        Ok(())
    }

    /// Empties the hands into the inventory, and merges stacks.
    pub(super) fn stow_hands(&mut self) -> Step {
        let (from, count) = (self.id, Count::MAX);
        let next = |me: EntityRef<'_>| {
            let is_part = |item: ItemRef<'_>| item.count() < item.def().max_count() && is_fit(item);
            let pocketed: Vec<_> =
                numbered(me, name!("inventory")).filter(|&(_, item)| is_part(item)).collect();
            let is_repeat = |&(n, &(_, item)): &(usize, &(Spot, ItemRef<'_>))| {
                !item.def().stack.is_some_and(|stack| stack.unlimited)
                    && pocketed[..n].iter().any(|(_, other)| other.ware() == item.ware())
            };
            let repeat = pocketed.iter().enumerate().find(is_repeat).map(|(_, &found)| found);
            let held = numbered(me, name!("hands")).find(|(_, item)| !item.def().is_unremovable);
            held.or(repeat).map(|((_, slot), _)| slot)
        };
        while let Some(slot) = next(self.me()?) {
            self.act(Act::Stow { from, slot, count })?;
        }
        Ok(())
    }

    /// The same, and puts down what is spoilt or too much.
    pub(super) fn tidy(&mut self) -> Step {
        self.stow_hands()?;
        loop {
            let me = self.me()?;
            let spoilt = numbered(me, name!("inventory")).find(|(_, item)| item.is_shunned());
            match spoilt.map(|(spot, _)| spot) {
                Some(spot) => self.put_down(self.id, spot, Count::MAX, false)?,
                None if self.crew.active_job.is_some()
                    && burden(me) > self.crew.traits.carry.into() =>
                {
                    self.make_room(&[])?;
                }
                None => return Ok(()),
            }
        }
    }

    /// Puts down one stack that none of `wants` is for: one that the job has no use for, if there is one.
    pub(super) fn make_room(&mut self, wants: &[(Want, Count)]) -> Step {
        let (me, active_job) = (self.me()?, self.crew.active_job.as_deref());
        let is_used = |item: ItemRef<'_>| {
            active_job.is_some_and(|active_job| {
                active_job.uses.as_ref().is_none_or(|uses| uses.contains(&item.def().usual))
            })
        };
        let is_kept = |item: ItemRef<'_>| {
            me.state::<Postings>().is_some_and(|own| own.kept.contains_key(&item.def().usual))
        };
        // More of a wanted thing than is wanted now can go too.
        let is_spare = |item: ItemRef<'_>| {
            wants.iter().all(|(want, count)| {
                let all: Count =
                    carried_by(me).map(|other| want.worth(other) * other.count()).sum();
                let own = want.worth(item) * item.count().min(item.def().max_count());
                own == Count::ZERO || all - own >= *count
            })
        };
        let subject = active_job.and_then(|own| Some(own.leaf.batch.as_ref()?.subject));
        let is_subject =
            |item: ItemRef<'_>| item.entity().is_some_and(|own| Some(own.id()) == subject);
        let spare = numbered(me, name!("inventory"))
            .filter(|&(_, item)| is_spare(item) && !item.def().is_unremovable && !is_subject(item));
        let best = spare
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .min_by_key(|&(_, item)| (is_used(item), is_kept(item)));
        let (spot, item) = best.ok_or(Stall::TooMuch)?;
        self.put_down(self.id, spot, item.count(), is_used(item))
    }

    /// The first of some wants that what is carried does not cover, with how much is lacking.
    pub(super) fn lacking<'a>(
        &self,
        wants: &'a [(Want, Count)],
    ) -> Step<Option<(&'a Want, Count)>> {
        let mut load: Vec<_> =
            carried_by(self.me()?).filter(|&item| is_fit(item)).map(|i| (i, i.count())).collect();
        Ok(wants.iter().find_map(|(want, count)| {
            let mut lacking = *count;
            for (item, left) in &mut load {
                // An ingredient that is a vessel gives what is in it too.
                let is_bowl = matches!(want, Want::Reagent(_)) && item.entity().is_some();
                let found =
                    lacking.min(want.worth(*item) * if is_bowl { item.count() } else { *left });
                lacking -= found;
                *left -= if matches!(want, Want::Item(_)) { found } else { Count::ZERO };
            }
            (lacking > Count::ZERO).then_some((want, lacking))
        }))
    }

    /// How much of a want is reserved. A tank counts only for what is poured.
    pub(super) fn reserved(&self, want: &Want) -> Count {
        self.reserved_where(want, |item| matches!(want, Want::Pure(_)) || is_fit(item))
    }

    pub(super) fn reserved_to_carry(&self, want: &Want) -> Count {
        self.reserved_where(want, is_fit)
    }

    fn reserved_where(&self, want: &Want, counts: impl Fn(ItemRef<'_>) -> bool) -> Count {
        let reservations =
            self.crew.active_job.iter().flat_map(|active_job| &active_job.reservations);
        let left = reservations.filter_map(|&reservation| left_of(self.world, reservation));
        left.filter(|own| counts(own.1)).map(|(_, item, n)| want.worth(item) * n).sum()
    }

    /// Reserves all of an amount from what is free within `radius`, or else none of it.
    pub(super) fn secure(&mut self, want: &Want, count: Count, radius: u32) -> Step {
        let found = self.survey(|survey| {
            let (book, rules) = (survey.book, survey.world().rules());
            let members = match want {
                Want::Item(filter) => rules.ingredients(filter),
                &Want::Tool(quality) => rules.tools(quality),
                &Want::Uses(id) => Vec::from_iter(rules.entity(id)),
                _ => Vec::new(),
            };
            let items = members.into_iter().map(|def| book.item_of(def));
            let mut items =
                Vec::from_iter(items.chain(book.item_for(&Thing::Carried(want.clone()))));
            if let &Want::Reagent(id) = want {
                items.extend(book.item_for(&Thing::Carried(Want::Pure(id))));
            }
            items.sort_unstable();
            items.dedup();
            let mut sources = Vec::from_iter(
                items.into_iter().flat_map(|item| survey.sources(item, count, radius).0),
            );
            sources.retain(|own| matches!(want, Want::Pure(_)) || is_fit(own.stock.item));
            sources.sort_by_key(|source| source.distance);
            let (mut lacking, mut reservations) = (count, Vec::new());
            for stock in
                sources.into_iter().filter(|own| own.distance <= radius).map(|own| own.stock)
            {
                let each = want.worth(stock.item);
                let count = Count(lacking.0.div_ceil(each.0.max(1))).min(stock.free);
                lacking -= count * each;
                reservations
                    .extend((count * each > Count::ZERO).then(|| stock.reservation_of(count)));
            }
            (lacking == Count::ZERO).then_some(reservations)
        })?;
        self.reserve_all(found.ok_or_else(|| lacks(want, count))?);
        Ok(())
    }

    /// Sees to it that what is lacking of a want is reserved. A plan has reserved all that it needs, so
    /// for one that is short it is time to plan again.
    pub(super) fn cover(&mut self, want: &Want, lacking: Count, radius: u32) -> Step {
        let short = lacking - self.reserved(want);
        match self.active_job()?.uses.is_some() {
            _ if short == Count::ZERO => Ok(()),
            true => Err(lacks(want, short).into()),
            false => self.secure(want, short, radius),
        }
    }

    /// Goes for the next reservation that serves a want. It only returns if there is no room for that.
    fn fetch(&mut self, want: &Want) -> Step {
        let mut reservations = self.crew.active_job.iter().flat_map(|active| &active.reservations);
        let serves = |&reservation: &Reservation| {
            left_of(self.world, reservation)
                .is_some_and(|(_, item, _)| want.worth(item) > Count::ZERO && is_fit(item))
        };
        let index = reservations.position(serves).ok_or_else(|| lacks(want, Count::ONE))?;
        self.fetch_reserved(index)
    }

    /// Goes for one of their reservations. It only returns if there is no room for that.
    pub(super) fn fetch_reserved(&mut self, index: usize) -> Step {
        let reservation = self.active_job()?.reservations[index];
        let (me, ((from, slot), item, count)) =
            (self.me()?, left_of(self.world, reservation).ok_or(Stall::Interrupted)?);
        let (max, alike) =
            (item.def().max_count(), carried_by(me).filter(|other| other.ware() == item.ware()));
        let slack: Count = alike.map(|other| max - other.count()).sum();
        let room = slack + max * (Count(self.crew.traits.carry.into()) - Count(burden(me)));
        let count = count.min(room).min(item.count()).min(max);
        if count == Count::ZERO {
            return Ok(());
        }
        let entity = self.world.find(from)?;
        let inside =
            slot.map(|(container, _)| Place::Inside(from, container)).unwrap_or(entity.place());
        let shut = match inside {
            Place::Inside(holder, name) => Some(holder)
                .filter(|&id| self.world.entity(id).is_some_and(|e| !e.is_accessible(name))),
            Place::Floor(_) => None,
        };
        let (good, tile) = (item.def().usual, entity.position().tile());
        self.approach(from)?;
        if let Some(target) = shut {
            self.act(Act::Set { target, switch: Switch::Open, on: true })?;
            // A crate tips out, and what was only a number in it is now other entities.
            let reserved = self.active_job()?.reservations[index].count;
            self.unreserve(index, reserved)?;
            self.reserve_on(tile, good, reserved);
        } else {
            self.act(Act::Stow { from, slot, count })?;
            self.unreserve(index, count)?;
        }
        Err(NEXT_TICK)
    }

    /// Sees to it that an amount is theirs: carried as far as there is room, and otherwise reserved.
    pub(super) fn get(&mut self, want: Want, count: Count, radius: u32) -> Step {
        let wants = [(want, count)];
        let Some((want, lacking)) = self.lacking(&wants)? else { return Ok(()) };
        self.tidy()?;
        self.cover(want, lacking, radius)?;
        self.fetch(want)
    }

    /// Sees to it that all of some wants are carried at once.
    pub(super) fn bring(&mut self, wants: &[(Want, Count)]) -> Step {
        self.tidy()?;
        while let Some((want, lacking)) = self.lacking(wants)? {
            self.cover(want, lacking, u32::MAX)?;
            self.fetch(want)?;
            self.make_room(wants)?;
        }
        Ok(())
    }

    /// Takes the carried item of the highest rank into the active hand, with at most `count` of it.
    pub(super) fn hold<R: Ord>(
        &mut self,
        count: Count,
        rank: impl Fn(ItemRef<'_>) -> Option<R>,
    ) -> Step<EntityId> {
        self.tidy()?;
        let ranked = numbered(self.me()?, name!("inventory"))
            .filter_map(|((_, slot), item)| Some((rank(item)?, slot?)));
        let (_, (container, slot)) = ranked.max().ok_or(Stall::Interrupted)?;
        self.take_in_hand(container, slot, count)
    }

    /// Takes at most `count` of what is in one of their slots into the active hand.
    pub(super) fn take_in_hand(
        &mut self,
        container: Name,
        slot: u32,
        count: Count,
    ) -> Step<EntityId> {
        self.act(Act::Take { from: self.id, container, slot })?;
        let taken =
            numbered(self.me()?, name!("hands")).find(|(_, item)| !item.def().is_unremovable);
        let ((_, hand), held) = taken
            .and_then(|(spot, item)| Some((spot, item.entity()?)))
            .ok_or(Stall::Interrupted)?;
        let (held, surplus) = (held.id(), held.count() - count);
        self.act(Act::SwitchHand { hand: hand.map_or(0, |(_, hand)| hand as u8) })?;
        if surplus > Count::ZERO {
            self.act(Act::Stow { from: held, slot: None, count: surplus })?;
        }
        Ok(held)
    }
}
