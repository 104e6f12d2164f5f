//! Moves inside a machine. They are immediate, and go on until something blocks them.

use hullwright_core::Count;
use smallvec::SmallVec;

use super::{Hand, Machine};
use crate::transfer::{Move, fit};
use crate::{Group, Host, SlotId};

/// The slots that a machine wrote.
pub(crate) type Written = SmallVec<[SlotId; 10]>;

struct Inside<'a, H> {
    host: &'a mut H,
    written: Written,
}

impl<H: Host> Inside<'_, H> {
    /// Moves up to `most` from one slot to another, and gives how many went.
    fn shift(&mut self, from: SlotId, to: SlotId, most: Count) -> Count {
        let Some((item, held)) = self.host.stack(from) else { return Count::ZERO };
        let Ok(count) = fit(&*self.host, Some(from), to, &item, held.min(most), &[]) else {
            return Count::ZERO;
        };
        self.carry_out(Move { from: Some(from), to: Some(to), item, count });
        count
    }

    fn carry_out(&mut self, planned: Move<H::Item>) {
        planned.apply(self.host);
        for slot in planned.from.into_iter().chain(planned.to) {
            if !self.written.contains(&slot) {
                self.written.push(slot);
            }
        }
    }

    /// The moves that take all of `input` to `output`, if it all fits.
    fn batch(&self, input: &Group, output: &Group) -> Option<Vec<Move<H::Item>>> {
        let mut moves = Vec::new();
        for &from in &input.slots {
            let Some((item, mut left)) = self.host.stack(from) else { continue };
            for &to in &output.slots {
                if let Ok(count) = fit(&*self.host, Some(from), to, &item, left, &moves) {
                    moves.push(Move { from: Some(from), to: Some(to), item: item.clone(), count });
                    left -= count;
                }
            }
            (left == Count::ZERO).then_some(())?;
        }
        Some(moves)
    }

    fn total(&self, group: &Group) -> Count {
        group.slots.iter().filter_map(|&slot| self.host.stack(slot)).map(|(_, count)| count).sum()
    }
}

impl<I: Clone + PartialEq> Machine<I> {
    /// Runs until blocked. `groups` are as its kind lays them out.
    pub(crate) fn work<H: Host<Item = I>>(&mut self, groups: &[Group], host: &mut H) -> Written {
        let mut inside = Inside { host, written: Written::new() };
        let slot = |group: usize| groups[group].slots[0];
        let outlet = |hand: Hand| slot(1 + hand as usize);
        match self {
            Self::Splitter { ratio, turn, left_in_turn, is_midway } => {
                while let moved @ Count(1..) = inside.shift(slot(0), outlet(*turn), *left_in_turn) {
                    *left_in_turn -= moved;
                    *is_midway = *left_in_turn > Count::ZERO;
                    if !*is_midway {
                        *turn = turn.other();
                        *left_in_turn = ratio[*turn as usize];
                    }
                }
            }
            Self::OverflowGate { priority, last } => loop {
                let first = priority.unwrap_or(last.other());
                let mut sides = [first, first.other()].into_iter();
                match sides
                    .find(|&hand| inside.shift(slot(0), outlet(hand), Count::ONE) > Count::ZERO)
                {
                    Some(used) => *last = used,
                    None => break,
                }
            },
            Self::Filter { samples } => {
                let is_listed =
                    inside.host.stack(slot(0)).is_some_and(|(item, _)| samples.contains(&item));
                inside.shift(
                    slot(0),
                    outlet(if is_listed { Hand::Left } else { Hand::Right }),
                    Count::MAX,
                );
            }
            Self::Gate { threshold, passed } => loop {
                let (from, due) = if passed < threshold {
                    (slot(0), *threshold - *passed)
                } else {
                    (slot(1), Count::ONE)
                };
                match inside.shift(from, slot(2), due) {
                    Count::ZERO => break,
                    moved if passed < threshold => *passed += moved,
                    _ => *passed = Count::ZERO,
                }
            },
            Self::Accumulator { threshold, is_shut } => {
                let (input, output) = (&groups[0], &groups[1]);
                *is_shut &= inside.total(output) > Count::ZERO;
                if inside.total(input) >= *threshold
                    && let Some(moves) = inside.batch(input, output)
                {
                    moves.into_iter().for_each(|planned| inside.carry_out(planned));
                    *is_shut = true;
                }
            }
            _ => {}
        }
        inside.written
    }
}
