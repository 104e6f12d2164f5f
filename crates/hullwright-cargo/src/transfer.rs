//! What fits where. Nothing here changes a slot but [`Move::apply`].

use hullwright_core::Count;

use crate::{Host, SlotId, Status};

/// Items that are to move. They come from nowhere at a source, and go nowhere at a voider.
#[derive(Clone, Debug)]
pub(crate) struct Move<I> {
    pub(crate) from: Option<SlotId>,
    pub(crate) to: Option<SlotId>,
    pub(crate) item: I,
    pub(crate) count: Count,
}

impl<I> Move<I> {
    pub(crate) fn apply(&self, host: &mut impl Host<Item = I>) {
        match (self.from, self.to) {
            (Some(from), Some(to)) => host.transfer(from, to, &self.item, self.count),
            (Some(from), None) => host.remove(from, self.count),
            (None, Some(to)) => host.insert(to, &self.item, self.count),
            (None, None) => {}
        }
    }
}

/// How many of `offered` a slot takes, once the moves that are `planned` have been made.
#[inline]
pub(crate) fn fit<H: Host>(
    host: &H,
    from: Option<SlotId>,
    to: SlotId,
    item: &H::Item,
    offered: Count,
    planned: &[Move<H::Item>],
) -> Result<Count, Status> {
    let coming = planned.iter().filter(|planned| planned.to == Some(to));
    let mut stacks = host
        .stack(to)
        .into_iter()
        .chain(coming.map(|planned| (planned.item.clone(), planned.count)));
    let held =
        stacks.try_fold(Count::ZERO, |sum, (other, count)| (other == *item).then(|| sum + count));
    let count = offered.min(host.limit(to, item) - held.ok_or(Status::TargetFull)?);
    if count == Count::ZERO || from == Some(to) {
        Err(Status::TargetFull)
    } else if from.is_none_or(|from| host.may_give(from, item, count))
        && host.may_take(to, item, count)
    {
        Ok(count)
    } else {
        Err(Status::Vetoed)
    }
}

/// Of two reasons for not moving, the one that got further.
pub(crate) fn nearer(a: Status, b: Status) -> Status {
    let rank = |status| {
        [Status::Filtered, Status::TargetFull, Status::Vetoed].iter().position(|&s| s == status)
    };
    if rank(b) > rank(a) { b } else { a }
}
