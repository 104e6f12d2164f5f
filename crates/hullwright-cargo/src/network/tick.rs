//! The cargo tick.

use std::ops::Range;

use hullwright_core::{Count, Tick, Ticks};

use super::Network;
use super::route::{Route, Store};
use super::schedule::{Lane, Plain, Turn};
use crate::transfer::fit;
use crate::{Host, Machine, MachineKind, SlotId, Status};

/// How many lanes ahead the host is told which slots are coming.
const FETCH_AHEAD: usize = 24;

impl<I: Clone + PartialEq> Network<I> {
    /// Advances by one tick. The blocks that are due go in the order of their tiles; each does its
    /// machine's chore, and then gives from its faces in their order.
    pub fn tick(&mut self, host: &mut impl Host<Item = I>) {
        self.now = self.now + Ticks(1);
        let phase = self.schedule.phase_of(self.now);
        let mut lanes = std::mem::take(&mut self.schedule.phases[phase as usize].lanes);
        let mut awake = std::mem::take(&mut self.schedule.spare);
        // The lanes from `kept` up to `next` stay as they are, and are copied only if another changes.
        let (mut kept, mut next, mut last) = (0, 0, None);
        let mut woken = self.schedule.next_woken(phase, last);
        loop {
            // A transfer may wake someone whose turn is later in this very tick.
            if std::mem::take(&mut self.schedule.has_woken) {
                woken = self.schedule.next_woken(phase, last);
            }
            if let Some(Lane { plain: Some(coming), .. }) = lanes.get(next + FETCH_AHEAD) {
                host.prefetch(SlotId(coming.from.start));
                host.prefetch(SlotId(coming.to.start));
            }
            let unchanged = kept..next;
            let turn = match (lanes.get(next), woken) {
                (Some(lane), _) if woken.is_none_or(|woken| lane.turn < woken) => {
                    next += 1;
                    last = Some(lane.turn);
                    if lane.plain.as_ref().is_some_and(|plain| self.run_plain(host, plain)) {
                        continue;
                    }
                    lane.turn
                }
                (lane, Some(turn)) => {
                    next += usize::from(lane.is_some_and(|lane| lane.turn == turn));
                    self.schedule.forget(phase, turn);
                    self.schedule.has_woken = true;
                    *last.insert(turn)
                }
                (_, None) => break,
            };
            awake.extend_from_slice(&lanes[unchanged]);
            awake.extend(self.run(host, turn, phase));
            kept = next;
        }
        if kept == 0 && awake.is_empty() {
            std::mem::swap(&mut awake, &mut lanes);
        }
        awake.extend_from_slice(&lanes[kept..]);
        lanes.clear();
        (self.schedule.phases[phase as usize].lanes, self.schedule.spare) = (awake, lanes);
    }

    /// Advances by one tick if no block is due in it, which needs no host, and says whether it has.
    pub fn tick_if_idle(&mut self) -> bool {
        let next = self.now + Ticks(1);
        let is_idle = self.schedule.phases[self.schedule.phase_of(next) as usize].is_empty();
        if is_idle {
            self.now = next;
        }
        is_idle
    }

    /// The common case of [`Network::run`], which says whether anything moved.
    #[inline]
    fn run_plain(&mut self, host: &mut impl Host<Item = I>, plain: &Plain) -> bool {
        for from in plain.from.clone().map(SlotId) {
            let Some((item, held)) = host.stack(from) else { continue };
            let offered = held.min(plain.budget);
            let (mut left, mut watched) = (offered, None);
            for to in plain.to.clone().map(SlotId) {
                let Ok(count) = fit(host, Some(from), to, &item, left, &[]) else { continue };
                host.transfer(from, to, &item, count);
                left -= count;
                if self.is_watched(to) {
                    watched.get_or_insert_with(Vec::new).push(to);
                }
                if left == Count::ZERO {
                    break;
                }
            }
            if left < offered {
                self.slot_changed(host, from);
                watched.into_iter().flatten().for_each(|to| self.slot_changed(host, to));
                return true;
            }
        }
        false
    }

    /// Takes a turn, and gives its lane unless it has gone to sleep.
    #[inline(never)]
    fn run(&mut self, host: &mut impl Host<Item = I>, turn: Turn, phase: u32) -> Option<Lane> {
        // The block that was woken may have given way to one with another phase.
        let station =
            self.pieces.station_mut(turn.tile).filter(|station| station.phase == phase)?;
        if let (None, Some(meter @ Machine::Meter { .. })) =
            (turn.face, station.block.machine.as_deref_mut())
        {
            let is_counting = meter.sample();
            host.changed(turn.tile);
            return is_counting.then_some(Lane { turn, plain: None });
        }
        let route = self.route(turn).ok()?;
        let rivals = self.rival_ports(&route);
        let lane = Lane { turn, plain: route.plain().filter(|_| rivals.is_empty()) };
        let [from, to] = [&route.from, &route.to].map(|store| (store.tile, store.group.name));
        let (contested, end, decision) = match route.port {
            Some(port) => (
                Some(port).filter(|_| !rivals.is_empty()),
                None,
                self.decide(host, &route, &rivals),
            ),
            None => {
                let back = (turn.tile, route.to.block.front.opposite());
                let end = self.line_end(turn.tile).map(|line| (line.to.tile, line.to.group.name));
                (
                    Some(back).filter(|_| !self.rival_extractors(&route).is_empty()),
                    end,
                    self.extract(host, &route),
                )
            }
        };
        let plan = match decision {
            Ok(plan) => plan,
            Err(Status::WaitingItsTurn) => return Some(lane),
            Err(reason) => {
                self.wait_on(turn, from.0, from.1);
                if matches!(reason, Status::TargetFull | Status::Vetoed) || end.is_some() {
                    self.wait_on(turn, to.0, to.1);
                }
                // What the end of an extractor's line refuses may change with what is in it.
                if let Some((tile, group)) = end {
                    self.wait_on(turn, tile, group);
                }
                return None;
            }
        };
        plan.iter().for_each(|planned| planned.apply(host));

        let now = self.now;
        if let Some((tile, face)) = contested
            && let Some(station) = self.pieces.station_mut(tile)
        {
            station.served.get_or_insert_with(|| Box::new([Tick(0); 6]))[face as usize] = now;
            host.changed(tile);
        }
        if let Some(Machine::Meter { arrived, .. }) =
            self.pieces.station_mut(to.0).and_then(|s| s.block.machine.as_deref_mut())
        {
            *arrived += plan.iter().map(|planned| planned.count).sum();
            host.changed(to.0);
            self.wake(Turn { tile: to.0, face: None });
        }
        let written = plan[0].from.into_iter().chain(plan.iter().filter_map(|planned| planned.to));
        written.for_each(|slot| self.slot_changed(host, slot));
        Some(lane)
    }
}

impl<I> Route<'_, I> {
    fn plain(&self) -> Option<Plain> {
        use MachineKind::{Accumulator, Extractor, Meter};
        let in_a_row = |store: &Store<'_, I>| {
            let slots = &store.group.slots;
            let row: Range<u32> = slots.first()?.0..slots.last()?.0.checked_add(1)?;
            row.clone().map(SlotId).eq(slots.iter().copied()).then_some(row)
        };
        let is_fussy = self.to.group.is_filtered
            || matches!(self.to.block.kind(), Some(Accumulator | Extractor | Meter));
        Some(Plain {
            from: in_a_row(&self.from).filter(|_| !is_fussy)?,
            to: in_a_row(&self.to)?,
            budget: self.budget,
        })
    }
}
