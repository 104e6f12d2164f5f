//! Crew who can do the same jobs form a class, so that one of them can answer for all.

use foldhash::HashMap;
use hullwright_core::EntityId;
use hullwright_kernel::EntityRef;
use hullwright_kernel::rules::KindId;
use hullwright_navigation::{Area, Map};
use hullwright_protocol::{Duties, Traits, WorkType};

use crate::reach::area_of;
use crate::state::{can_work, crew_of, kept_at};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Class<'m> {
    area: Option<Area<'m>>,
    kind: KindId,
    carry: u32,
    work: Option<&'m [WorkType]>,
    /// One who has tags or belongings of their own is like nobody else.
    alone: Option<EntityId>,
}

impl<'m> Class<'m> {
    /// A crew member's class, were there no limit to their range.
    pub(crate) fn of(crew: EntityRef<'m>, traits: Traits, map: &'m Map) -> Self {
        let is_special = crew.has_own_tags() || kept_at(crew).next().is_some();
        let work = crew.state::<Duties>().and_then(|own| own.work.as_deref());
        let alone = is_special.then_some(crew.id());
        Self { area: area_of(map, crew), kind: crew.kind(), carry: traits.carry, work, alone }
    }
}

/// One of each class among some crew who can work, with their traits: the first who is idle, or else the first.
pub(crate) fn representatives<'w>(
    crew: impl Iterator<Item = EntityRef<'w>>,
    map: &'w Map,
) -> Vec<(Class<'w>, EntityRef<'w>, Traits)> {
    let (mut places, mut all) = (HashMap::default(), Vec::new());
    let is_idle = |member| crew_of(member).is_some_and(|own| own.active_job.is_none());
    for (member, own) in
        crew.filter(|&member| can_work(member)).filter_map(|it| Some((it, crew_of(it)?)))
    {
        let class = Class::of(member, own.traits, map);
        let place = *places.entry(class).or_insert(all.len());
        match all.get_mut(place) {
            None => all.push((class, member, own.traits)),
            Some(first) if own.active_job.is_none() && !is_idle(first.1) => {
                *first = (class, member, own.traits)
            }
            Some(_) => {}
        }
    }
    all
}
