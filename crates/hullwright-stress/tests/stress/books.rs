//! What a world has, by its events and by looking.

use std::collections::BTreeMap;

use hullwright::prelude::*;

pub(crate) type Totals = BTreeMap<Good, i128>;

pub(crate) fn enter(books: &mut Totals, events: &[Event]) {
    for event in events {
        let (good, change) = match *event {
            Event::Made { good, count } => (good, i128::from(count.0)),
            Event::Unmade { good, count, .. } => (good, -i128::from(count.0)),
            _ => continue,
        };
        *books.entry(good).or_default() += change;
        books.retain(|_, total| *total != 0);
    }
}

/// Counts everything that is loaded, by looking.
pub(crate) fn census(world: &World) -> Totals {
    let mut totals = Totals::new();
    for entity in world.entities().filter(|entity| entity.ghost().is_none()) {
        let bulk = entity.all_contents().filter(|item| item.entity().is_none());
        for item in bulk.chain([entity.item()]) {
            assert!(item.count() > Count::ZERO);
            *totals.entry(item.def().good()).or_default() += i128::from(item.count().0);
        }
        let is_listed = match entity.place() {
            Place::Floor(at) => world.entities_on(at.tile()).any(|other| other.id() == entity.id()),
            Place::Inside(_, name) => {
                entity.holder().unwrap().contents(name).any(|i| i.slot() == entity.item().slot())
            }
        };
        assert!(is_listed && entity.count() <= entity.def().max_count(), "{entity:?}");
    }
    totals
}
