//! Finds entity definitions by what they have. A game has ten thousand, and a builder asks at every move.

use std::sync::{OnceLock, PoisonError, RwLock};

use foldhash::HashMap;
use hullwright_core::Name;
use hullwright_protocol::{ItemFilter, Want};

use super::entity::EntityDef;
use super::{KindId, Rules};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Component(Name),
    Tag(Name),
    Stack(Name),
    Quality(Name),
}

#[derive(Default)]
pub(super) struct Lookup {
    holders: OnceLock<HashMap<Key, Vec<KindId>>>,
    rankings: RwLock<HashMap<Want, Vec<KindId>>>,
}

impl Rules {
    fn holders(&self, key: Key) -> impl Iterator<Item = &EntityDef> {
        let all = self.lookup.holders.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::default();
            for def in &self.entities {
                let listed = def
                    .components
                    .iter()
                    .copied()
                    .map(Key::Component)
                    .chain(def.tags.iter().copied().map(Key::Tag));
                for key in listed
                    .chain(def.tool.modes.iter().flatten().copied().map(Key::Quality))
                    .chain(def.stack.map(|stack| Key::Stack(stack.id)))
                {
                    let holders = all.entry(key).or_default();
                    if holders.last() != Some(&def.kind) {
                        holders.push(def.kind);
                    }
                }
            }
            all
        });
        all.get(&key).into_iter().flatten().map(|&kind| &self[kind])
    }

    /// The entities that have a component.
    pub fn with_component(&self, name: impl Into<Name>) -> impl Iterator<Item = &EntityDef> {
        self.holders(Key::Component(name.into()))
    }

    /// The entities that match a filter as they spawn, in the order of [`Rules::entities`].
    pub fn matching(&self, filter: &ItemFilter) -> Vec<&EntityDef> {
        let mut found: Vec<_> = match filter {
            ItemFilter::Prototype(id) => Vec::from_iter(self.entity(*id)),
            ItemFilter::Stack(id) => self.holders(Key::Stack(*id)).collect(),
            ItemFilter::Component(name) => self.with_component(*name).collect(),
            ItemFilter::Tags { all, any } => all
                .get(..1)
                .unwrap_or(any)
                .iter()
                .flat_map(|&tag| self.holders(Key::Tag(tag)))
                .collect(),
            _ => self.entities.iter().collect(),
        };
        found.retain(|&def| filter.matches(def));
        found.sort_by_key(|def| def.kind.index());
        found.dedup_by_key(|def| def.kind);
        found
    }

    /// The entities that could be handed over for `filter`, the most ordinary first.
    pub fn ingredients(&self, filter: &ItemFilter) -> Vec<&EntityDef> {
        let typical = match filter {
            ItemFilter::Stack(id) => self.catalog.stack(*id).and_then(|stack| stack.spawn),
            _ => None,
        };
        self.ranked(Want::Item(filter.clone()), typical, || {
            self.matching(filter).into_iter().filter(|def| !def.is_unremovable).collect()
        })
    }

    /// The tools that have a quality in one of their modes, the most ordinary first.
    pub fn tools(&self, quality: Name) -> Vec<&EntityDef> {
        self.ranked(Want::Tool(quality), self.catalog.quality(quality).spawn, || {
            self.holders(Key::Quality(quality)).collect()
        })
    }

    fn ranked<'r>(
        &'r self,
        want: Want,
        typical: Option<Name>,
        find: impl FnOnce() -> Vec<&'r EntityDef>,
    ) -> Vec<&'r EntityDef> {
        let rankings = &self.lookup.rankings;
        if let Some(kinds) = rankings.read().unwrap_or_else(PoisonError::into_inner).get(&want) {
            return kinds.iter().map(|&kind| &self[kind]).collect();
        }
        let mut found = find();
        found.sort_by_key(|def| {
            let is_odd = (def.is_abstract, !def.is_item, def.is_unremovable);
            (Some(def.id) != typical, is_odd, def.tool.modes.len(), def.id.len(), def.id)
        });
        rankings
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(want, found.iter().map(|def| def.kind).collect());
        found
    }
}
