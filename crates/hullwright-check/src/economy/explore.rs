//! Reaches each state that an entity can get into, once, and makes a net of what was done to them.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use hullwright_core::Count;
use hullwright_world::Rules;
use hullwright_world::prelude::*;
use rayon::prelude::*;

use super::trial::{Explorer, Outcome, Stage};
use super::{Economy, Holding, HoldingId, Play};
use crate::Checker;

/// The different contents that are tried for one prototype at one node, besides those that differ by a board.
const FILLINGS: usize = 6;

impl Economy {
    pub(crate) fn explore(checker: &Checker<'_>) -> Self {
        let rules = checker.rules;
        let (explorer, mut economy) = (Explorer::new(checker), Self::default());
        economy.add_crafts(rules);
        // A loop may also begin with something that only a map can place.
        let mut nodes = HashSet::default();
        for def in rules.entities().iter().filter(|def| {
            def.buildable().is_some_and(|own| nodes.insert(own.node))
                || def.has_component("Repairable") && def.buildable().is_none()
        }) {
            economy.id(Holding::Good(def.usual));
        }

        let (mut stages, mut fillings, mut done) =
            (HashMap::<HoldingId, Stage>::default(), HashMap::<_, Vec<HoldingId>>::default(), 0);
        let mut outcomes: Vec<_> =
            rules.recipes().par_iter().filter_map(|recipe| explorer.begin(recipe)).collect();
        loop {
            for outcome in outcomes {
                let known = economy.holdings.len();
                let Some((id, stage)) = economy.add(outcome).filter(|&(id, _)| id >= known) else {
                    continue;
                };
                let Holding::Thing(new) = economy.holdings[id].clone() else { continue };
                let board = new
                    .contents
                    .keys()
                    .map(|&(_, good)| good)
                    .find(|good| explorer.boards.contains(good));
                let alike = fillings.entry((new.prototype, new.node, board)).or_default();
                let as_new = rules.entity(new.prototype).filter(|def| {
                    def.buildable().map(|own| own.node) == new.node
                        && def.fills.is_empty()
                        && def.containers.is_empty()
                });
                let poorer = alike.iter().copied().filter(|&old| matches!(&economy.holdings[old], Holding::Thing(old) if old.contents.iter().all(|(key, count)| new.contents.get(key) >= Some(count))));
                let poorer: Vec<_> = poorer.collect();
                let as_new = as_new.map(|def| economy.id(Holding::Good(def.usual)));
                poorer.into_iter().chain(as_new).for_each(|old| economy.regard(id, old));
                if alike.len() < FILLINGS {
                    alike.push(id);
                    stages.insert(id, stage);
                }
            }
            let next: Vec<_> = (done..economy.holdings.len())
                .map(|id| (&economy.holdings[id], stages.remove(&id)))
                .collect();
            if next.is_empty() {
                break;
            }
            done = economy.holdings.len();
            outcomes = next
                .into_par_iter()
                .flat_map_iter(|(holding, stage)| explorer.expand(holding, stage))
                .collect();
        }
        economy.add_choices(rules);
        economy
    }

    /// Notes a play, and gives what its subject has become.
    fn add(&mut self, outcome: Outcome) -> Option<(HoldingId, Stage)> {
        let Outcome { action, subject, result, takes, gives, times, preferred, sources, losses } =
            outcome;
        let subject = subject.map(|holding| self.id(holding));
        let result = result.map(|(holding, count, stage)| (self.id(holding), count, stage));
        let takes = self.numbered(takes, subject.map(|id| (id, times)));
        let gives =
            self.numbered(gives, result.as_ref().map(|&(id, count, _)| (id, count.0 * times)));
        self.losses.extend(losses);
        self.plays.push(Play {
            action,
            subject,
            result: result.as_ref().map(|result| result.0),
            takes,
            gives,
            times,
            preferred,
            sources,
        });
        result.and_then(|(id, _, stage)| Some((id, stage?)))
    }

    pub(super) fn numbered(
        &mut self,
        amounts: Vec<(Holding, Count)>,
        more: Option<(HoldingId, u64)>,
    ) -> super::Amounts {
        let mut sums = BTreeMap::from_iter(more);
        for (holding, Count(count)) in amounts.into_iter().filter(|&(_, count)| count > Count::ZERO)
        {
            let sum = sums.entry(self.id(holding)).or_default();
            *sum = count.saturating_add(*sum);
        }
        sums.into_iter().collect()
    }

    /// Lets each good that can be come by stand for what it will do as.
    fn add_choices(&mut self, rules: &Rules) {
        let given: HashSet<_> =
            self.plays.iter().flat_map(|play| &play.gives).map(|&(id, _)| id).collect();
        for any in 0..self.holdings.len() {
            let Holding::Any(filter) = &self.holdings[any] else { continue };
            let goods = rules
                .matching(filter)
                .into_iter()
                .filter_map(|def| self.ids.get(&Holding::Good(def.id)).copied());
            let mut goods: Vec<_> = goods.filter(|good| given.contains(good)).collect();
            goods.sort_unstable();
            goods.into_iter().for_each(|good| self.regard(good, any));
        }
    }
}
