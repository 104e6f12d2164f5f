//! Why there is no plan for a fetch, and what would have to turn up.

use hullwright_core::{Count, Name};
use hullwright_plan::{Answer, ItemId};
use hullwright_protocol::Stall;
use hullwright_stations::prelude::*;

use super::Fetch;
use super::offers::{Assume, Solved};
use super::survey::{Found, Scope, Survey};
use crate::planning::Thing;

/// More of an item than any plan has a use for.
const AMPLE: Count = Count(1 << 24);

/// The most items of which it is worked out that more would not help.
const ITEMS_WEIGHED: usize = 12;

impl<'w> Survey<'w> {
    fn look_anywhere(&mut self, fetch: &Fetch) -> Found<'w> {
        let scope = std::mem::replace(&mut self.scope, Scope::Anywhere);
        let found = self.look(fetch, false);
        self.scope = scope;
        found
    }

    /// The items of a plan's bill of which another task had too few.
    fn short_in(
        &self,
        fetch: &Fetch,
        possible: &Solved<'_>,
        actual: &Solved<'_>,
    ) -> Option<Vec<Name>> {
        let (lines, plan) = (self.book.book(), possible.answer.plan()?);
        let bill = lines.bill(&plan.steps, &fetch.goal).into_iter();
        let short =
            bill.filter(|&(item, needed)| actual.supply_of(item) < needed).map(|(item, _)| item);
        // What a station has stored comes with the station.
        let mut names: Vec<_> = short
            .map(|item| match *self.book.thing(item) {
                Thing::Store(kind, _) => self.world().rules()[kind].id,
                _ => lines.name(item),
            })
            .collect();
        names.sort_unstable();
        names.dedup();
        Some(names)
    }

    /// Whether there would be a plan, if nobody else had a use for any tool or station.
    pub(crate) fn is_within_means(&mut self, fetch: &Fetch) -> bool {
        self.plan(fetch, Assume::Patience).0.answer.plan().is_some()
    }

    /// All that could go towards those parts of a fetch for which there is too little.
    pub(crate) fn items_short_for(&mut self, fetch: &Fetch) -> Vec<ItemId> {
        if self.is_within_means(fetch) {
            return Vec::new();
        }
        let parts = fetch.goal.iter().map(|&part| Fetch { goal: vec![part], ..*fetch });
        let goal: Vec<_> =
            parts.filter(|part| !self.is_within_means(part)).flat_map(|part| part.goal).collect();
        // If each could be had alone, they are short of something that they share.
        self.items_behind(&if goal.is_empty() { fetch.clone() } else { Fetch { goal, ..*fetch } })
    }

    /// Why there is no plan for a fetch, in full.
    pub(crate) fn explain(&mut self, fetch: &Fetch) -> Stall {
        let (all_free, found) = self.plan(fetch, Assume::AllFree);
        if all_free.answer.plan().is_some() {
            let actual = self.solve((fetch, &found), Assume::Haste, &[]);
            // A tool that is in use is a truer cause than stock that only happens to be.
            let patient = self.solve((fetch, &found), Assume::Patience, &[]);
            let short = self.short_in(fetch, &patient, &actual);
            return Stall::InUse(
                short.or_else(|| self.short_in(fetch, &all_free, &actual)).unwrap_or_default(),
            );
        } else if self.solve((fetch, &found), Assume::Strength, &[]).answer.plan().is_some() {
            return Stall::TooMuch;
        }
        let scope = std::mem::replace(&mut self.scope, Scope::Anywhere);
        let (anywhere, everything) = self.plan(fetch, Assume::AllFree);
        self.scope = scope;
        if let Some(items) = self.short_in(fetch, &anywhere, &all_free) {
            return Stall::OutOfReach(items);
        }
        let items = match self.solve((fetch, &everything), Assume::Explaining, &[]).answer {
            Answer::Impossible(Some(shortfall)) => {
                self.without_needless(fetch, &everything, shortfall.items)
            }
            _ => fetch.goal.clone(),
        };
        Stall::Lacks(
            items.into_iter().map(|(item, count)| (self.book.book().name(item), count)).collect(),
        )
    }

    /// A shortfall was found with fewer recipes than crew may use, so some of it they may be able to make.
    fn without_needless(
        &mut self,
        fetch: &Fetch,
        found: &Found<'w>,
        mut items: Vec<(ItemId, Count)>,
    ) -> Vec<(ItemId, Count)> {
        for n in (0..items.len().min(ITEMS_WEIGHED)).rev() {
            let others = [&items[..n], &items[n + 1..]].concat();
            let is_makeable = !others.is_empty() && self.book.has_kitchen();
            if is_makeable
                && self.solve((fetch, found), Assume::AllFree, &others).answer.plan().is_some()
            {
                items = others;
            }
        }
        items
    }

    /// Whether a station's recipes can be unlocked, so that more depends on it than that it is there.
    fn can_learn(&self, item: ItemId) -> bool {
        let (&Thing::Structure(kind), rules) = (self.book.thing(item), self.world().rules()) else {
            return false;
        };
        rules.crafts_at(&rules[kind]).iter().any(|recipe| recipe.is_locked)
    }

    /// The items of which more might let a fetch be done. Coal that runs through a duct all day is not among
    /// them, if there is no ore.
    pub(crate) fn items_to_watch(&mut self, fetch: &Fetch, stall: &Stall) -> Vec<Name> {
        let mut ample = Vec::new();
        if !matches!(stall, Stall::InUse(_) | Stall::Undecided) {
            let (anywhere, found) = (self.look_anywhere(fetch), self.look(fetch, true));
            let stations =
                anywhere.workplaces.iter().map(|own| own.0).filter(|&item| !self.can_learn(item));
            let present = Vec::from_iter(anywhere.sources.iter().map(|own| own.0).chain(stations));
            for item in present.into_iter().take(ITEMS_WEIGHED) {
                let stores = self.book.stores_of(item, fetch.goal.iter().map(|own| own.0));
                let more = Vec::from_iter(stores.chain([item]).map(|item| (item, AMPLE)));
                let solved =
                    self.solve((fetch, &found), Assume::AllFree, &[&ample[..], &more].concat());
                if matches!(solved.answer, Answer::Impossible(_)) {
                    ample.extend(more);
                }
            }
        }
        let items = self
            .items_behind(fetch)
            .into_iter()
            .filter(|item| ample.iter().all(|own| own.0 != *item));
        items.map(|item| self.book.book().name(item)).collect()
    }
}
