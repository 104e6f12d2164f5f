//! Finds the mixes of plays that leave no less of anything and more of something.
//!
//! Holdings are eliminated one by one, the least connected first, by joining each mix that gives one with each that takes it.
//! All is in whole numbers, and a mix that only takes is dropped, so most of the net soon cancels out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use foldhash::HashMap;
use num_integer::Integer;

use super::{Amounts, Economy, HoldingId, PlayAction};

/// The most deeds in one round of a loop.
const LENGTH: u64 = 2000;
/// The mixes on each side of a holding that are joined, the shortest first.
const BREADTH: usize = 400;

#[derive(Clone, Debug)]
pub(crate) struct Loop {
    /// Each play, with how often it is made.
    pub(crate) plays: Vec<(usize, u64)>,
    pub(crate) gain: Amounts,
}

type Change = Vec<(HoldingId, i64)>;

#[derive(Clone)]
struct Mix {
    /// Of the holdings that have not been eliminated, sorted.
    change: Change,
    /// Whether it leaves something over of those that have.
    has_surplus: bool,
    plays: Vec<(usize, i64)>,
    length: u64,
}

fn sum(parts: [(&[(usize, i64)], i64); 2]) -> Option<Vec<(usize, i64)>> {
    let mut sums = BTreeMap::<usize, i64>::new();
    for (amounts, factor) in parts {
        for &(id, amount) in amounts {
            let sum = sums.entry(id).or_default();
            *sum = sum.checked_add(amount.checked_mul(factor)?)?;
        }
    }
    Some(sums.into_iter().filter(|&(_, amount)| amount != 0).collect())
}

impl Mix {
    fn of(&self, holding: HoldingId) -> i64 {
        self.change.iter().find(|&&(id, _)| id == holding).map_or(0, |&(_, amount)| amount)
    }

    fn uncount(&self, sides: &mut [[usize; 2]]) {
        self.change.iter().for_each(|&(id, amount)| sides[id][usize::from(amount > 0)] -= 1);
    }

    /// As much of each as makes one holding cancel out.
    fn joined(giver: &Self, taker: &Self, holding: HoldingId) -> Option<Self> {
        let (given, taken) = (giver.of(holding), -taker.of(holding));
        let (givers, takers) = (taken / given.gcd(&taken), given / given.gcd(&taken));
        let mut plays = sum([(&giver.plays, givers), (&taker.plays, takers)])?;
        let mut change = sum([(&giver.change, givers), (&taker.change, takers)])?;
        let common = plays.iter().fold(0, |common, (_, times)| times.gcd(&common));
        plays.iter_mut().chain(&mut change).for_each(|(_, amount)| *amount /= common);
        let length = plays
            .iter()
            .try_fold(0_u64, |length, &(_, times)| length.checked_add(times.unsigned_abs()))
            .filter(|&length| length <= LENGTH)?;
        Some(Self { change, has_surplus: giver.has_surplus || taker.has_surplus, plays, length })
    }
}

#[derive(Default)]
struct Net {
    mixes: Vec<Option<Mix>>,
    /// For each holding, the mixes that have had to do with it.
    touching: Vec<Vec<usize>>,
    /// For each holding, how many of the mixes that are left take it and give it.
    sides: Vec<[usize; 2]>,
    /// The best mix with each change, in lowest terms.
    best: HashMap<Change, usize>,
    loops: Vec<Mix>,
}

impl Net {
    fn add(&mut self, mix: Mix) {
        let (gives, takes) = (
            mix.change.iter().any(|&(_, amount)| amount > 0),
            mix.change.iter().any(|&(_, amount)| amount < 0),
        );
        if !takes && (gives || mix.has_surplus) {
            self.loops.push(mix);
        } else if gives {
            let common = mix.change.iter().fold(0, |common, (_, amount)| amount.gcd(&common));
            let rival = self
                .best
                .entry(mix.change.iter().map(|&(id, amount)| (id, amount / common)).collect())
                .or_insert(self.mixes.len());
            let rank = |mix: &Mix| (mix.has_surplus, Reverse(mix.length));
            match self.mixes.get_mut(*rival) {
                // Two that both gain may do so by different faults.
                Some(Some(old))
                    if mix.has_surplus
                        && old.has_surplus
                        && old
                            .plays
                            .iter()
                            .all(|play| mix.plays.iter().any(|own| own.0 == play.0)) =>
                {
                    return;
                }
                Some(Some(old))
                    if !mix.has_surplus && !old.has_surplus && rank(old) >= rank(&mix) =>
                {
                    return;
                }
                Some(old @ Some(_))
                    if !mix.has_surplus && old.as_ref().is_some_and(|old| !old.has_surplus) =>
                {
                    old.take().inspect(|old| old.uncount(&mut self.sides));
                }
                _ => {}
            }
            *rival = self.mixes.len();
            for &(id, amount) in &mix.change {
                self.touching[id].push(self.mixes.len());
                self.sides[id][usize::from(amount > 0)] += 1;
            }
            self.mixes.push(Some(mix));
        }
    }

    /// By how much eliminating a holding would grow the net.
    fn cost(&self, holding: HoldingId) -> usize {
        self.sides[holding].iter().product()
    }

    /// Gives the holdings that are affected.
    fn eliminate(&mut self, holding: HoldingId) -> Vec<HoldingId> {
        let mut all: Vec<_> = std::mem::take(&mut self.touching[holding])
            .into_iter()
            .filter_map(|mix| self.mixes[mix].take())
            .inspect(|mix| mix.uncount(&mut self.sides))
            .collect();
        let mut affected: Vec<_> =
            all.iter().flat_map(|mix| &mix.change).map(|&(id, _)| id).collect();
        all.sort_by_key(|mix| mix.length);
        let (givers, takers): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|mix| mix.of(holding) > 0);
        for giver in givers.iter().take(BREADTH) {
            takers
                .iter()
                .take(BREADTH)
                .filter_map(|taker| Mix::joined(giver, taker, holding))
                .for_each(|mix| self.add(mix));
        }
        for mut giver in givers {
            giver.change.retain(|&(id, _)| id != holding);
            self.add(Mix { has_surplus: true, ..giver });
        }
        affected.sort_unstable();
        affected.dedup();
        affected
    }
}

fn change(economy: &Economy, play: usize) -> Option<Change> {
    let signed = |amounts: &Amounts| {
        amounts
            .iter()
            .map(|&(id, count)| Some((id, count.try_into().ok()?)))
            .collect::<Option<Vec<_>>>()
    };
    sum([(&signed(&economy.plays[play].gives)?, 1), (&signed(&economy.plays[play].takes)?, -1)])
}

/// All loops, the shortest first.
pub(crate) fn find(economy: &Economy) -> Vec<Loop> {
    let mut net = Net {
        touching: vec![Vec::new(); economy.holdings.len()],
        sides: vec![[0; 2]; economy.holdings.len()],
        ..Net::default()
    };
    for play in 0..economy.plays.len() {
        change(economy, play).into_iter().for_each(|change| {
            net.add(Mix { change, has_surplus: false, plays: vec![(play, 1)], length: 1 })
        });
    }
    let mut queue: BinaryHeap<_> =
        (0..economy.holdings.len()).map(|id| Reverse((net.cost(id), id))).collect();
    while let Some(Reverse((cost, holding))) = queue.pop() {
        if net.cost(holding) == cost && !net.touching[holding].is_empty() {
            let affected = net.eliminate(holding);
            queue.extend(affected.into_iter().map(|id| Reverse((net.cost(id), id))));
        }
    }
    let deeds = |mix: &Mix| {
        mix.plays
            .iter()
            .filter(|&&(play, _)| !matches!(economy.plays[play].action, PlayAction::CountAs))
            .count()
    };
    net.loops.sort_by_cached_key(|mix| (deeds(mix), mix.length));
    let loops = net.loops.into_iter().filter_map(|mix| {
        let gain = mix.plays.iter().try_fold(Vec::new(), |gain, &(play, times)| {
            sum([(&gain, 1), (&change(economy, play)?, times)])
        })?;
        let unsigned = |amounts: Vec<(usize, i64)>| {
            amounts.into_iter().map(|(id, amount)| (id, amount.unsigned_abs())).collect()
        };
        Some(Loop { plays: unsigned(mix.plays), gain: unsigned(gain) })
    });
    loops.collect()
}
