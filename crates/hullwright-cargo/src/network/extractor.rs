//! An extractor's chore. It takes only what the end of its line would, puts back what jams it, and takes
//! turns with the others on its store.

use hullwright_core::{Count, Tile};
use smallvec::SmallVec;

use super::Network;
use super::route::{Plan, Route, Store};
use super::schedule::Turn;
use crate::transfer::{Move, fit, nearer};
use crate::{Host, Machine, MachineKind, SlotId, Status};

/// What the end of a line has against an item.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Objection {
    /// It has room, and keeps that for something else.
    ForNow,
    /// It takes no such thing.
    Always,
}

impl<I> Network<I> {
    /// The group that the line from an extractor ends in.
    pub(super) fn line_end(&self, extractor: Tile) -> Option<Route<'_, I>> {
        let face = self.links(extractor).iter().next()?;
        self.route(Turn { tile: extractor, face: Some(face) }).ok()
    }

    /// The other extractors that take from the same group.
    pub(super) fn rival_extractors(&self, intake: &Route<'_, I>) -> SmallVec<[Tile; 5]> {
        let is_rival = |&other: &Tile| {
            other != intake.to.tile
                && self.block(other).and_then(|block| block.kind()) == Some(MachineKind::Extractor)
                && self.chosen_group(other) == Some(intake.from.group.name)
        };
        self.reaching_into(intake.from.tile).into_iter().filter(is_rival).collect()
    }
}

impl<I: Clone + PartialEq> Route<'_, I> {
    fn objection(&self, host: &impl Host<Item = I>, from: SlotId, item: &I) -> Option<Objection> {
        let slots = &self.to.group.slots;
        if !slots.is_empty() && slots.iter().all(|&slot| host.limit(slot, item) == Count::ZERO) {
            return Some(Objection::Always);
        }
        match self.spread(host, Some(from), item.clone(), Count::ONE, &[]) {
            Err(Status::Filtered) => Some(Objection::Always),
            // An accumulator shuts out all items alike.
            Err(Status::Vetoed) if self.to.block.kind() != Some(MachineKind::Accumulator) => {
                Some(Objection::ForNow)
            }
            _ => None,
        }
    }
}

/// The moves that put all of a slot back into a store, if it fits.
fn put_back<I: Clone + PartialEq>(
    host: &impl Host<Item = I>,
    (from, item, mut left): (SlotId, I, Count),
    store: &Store<'_, I>,
) -> Option<Plan<I>> {
    let mut plan = Plan::new();
    for &to in &store.group.slots {
        if let Ok(count) = fit(host, Some(from), to, &item, left, &plan) {
            plan.push(Move { from: Some(from), to: Some(to), item: item.clone(), count });
            left -= count;
        }
    }
    (left == Count::ZERO).then_some(plan)
}

impl<I: Clone + PartialEq> Network<I> {
    /// What an extractor would do now, were it alone on its store.
    fn extract_alone(
        &self,
        host: &impl Host<Item = I>,
        intake: &Route<'_, I>,
    ) -> Result<Plan<I>, Status> {
        let Some(line) = self.line_end(intake.to.tile) else { return intake.plan(host, &[]) };
        let objection = |slot: Option<SlotId>, item: &I| line.objection(host, slot?, item);
        if let Some((Some(own), item, count)) = line.stock(host).next()
            && let Some(against) = objection(Some(own), &item)
        {
            let passes = |item: &I| match intake.to.block.machine.as_deref() {
                Some(Machine::Extractor { samples, is_whitelist, .. }) => {
                    samples.contains(item) == *is_whitelist
                }
                _ => true,
            };
            let mut stock = intake.stock(host);
            let is_in_the_way = against == Objection::Always
                || stock.any(|(slot, other, _)| {
                    other != item && passes(&other) && objection(slot, &other).is_none()
                });
            if let Some(plan) =
                is_in_the_way.then(|| put_back(host, (own, item, count), &intake.from)).flatten()
            {
                return Ok(plan);
            }
        }
        let mut reason = Status::SourceEmpty;
        for (from, item, held) in intake.stock(host) {
            let plan = match objection(from, &item) {
                Some(Objection::Always) => Err(Status::Filtered),
                Some(Objection::ForNow) => Err(Status::Vetoed),
                None => intake.spread(host, from, item, held.min(intake.budget), &[]),
            };
            match plan {
                Ok(plan) => return Ok(plan),
                Err(other) => reason = nearer(reason, other),
            }
        }
        Err(reason)
    }

    /// Why the block on a tile leaves what it could take, if it is an extractor and its line's end is the cause.
    pub(super) fn refusal_at_end(&self, host: &impl Host<Item = I>, tile: Tile) -> Option<Status> {
        let intake = self.route(Turn { tile, face: None }).ok()?;
        intake.plan(host, &[]).ok().and(self.extract_alone(host, &intake).err())
    }

    /// What an extractor would do now. It stands back if it would leave too few for a rival who has gone
    /// unserved for longer.
    pub(super) fn extract(
        &self,
        host: &impl Host<Item = I>,
        intake: &Route<'_, I>,
    ) -> Result<Plan<I>, Status> {
        let plan = self.extract_alone(host, intake)?;
        let Move { from, count, .. } = plan[0];
        let left =
            from.and_then(|slot| host.stack(slot)).map_or(Count::MAX, |(_, held)| held - count);
        // Its back has no link, so that face's time is free to stand for its intake.
        let seniority = |tile| {
            (self.pieces.station(tile).map(|own| own.served(own.block.front.opposite())), tile)
        };
        let seniors = self
            .rival_extractors(intake)
            .into_iter()
            .filter(|&rival| seniority(rival) < seniority(intake.to.tile));
        let mut plans = seniors.filter_map(|tile| {
            self.extract_alone(host, &self.route(Turn { tile, face: None }).ok()?).ok()
        });
        match plans.any(|theirs| theirs[0].from == from && theirs[0].count > left) {
            true => Err(Status::WaitingItsTurn),
            false => Ok(plan),
        }
    }
}
