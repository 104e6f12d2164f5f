//! An entity of format 1.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::view::Ghost;
use hullwright_core::{
    Angle, Count, EntityId, Kelvin, Length, Name, Position, Quantity, Tick, Value,
};
use serde::{Deserialize, Serialize};

use super::crew::{Crew, Jobs, Posting};
use super::state;
use crate::item::Solution;
use crate::records::{
    ActorRecord, AlarmRecord, ContainerRecord, DetailsRecord, EntityRecord, ItemRecord,
    StateRecord, WorkRecord,
};
use crate::stored::Stored;
use crate::switch::Switches;

/// The keys of entity data that are now states, each with the name of its state.
const DATA_TO_STATES: [(&str, &str); 2] = [
    ("hullwright.cargo.mothballed", "hullwright.logistics.settings"),
    ("hullwright.cargo.filters", "hullwright.logistics.filters"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entity {
    id: EntityId,
    item: ItemRecord,
    position: Option<Position>,
    rotation: Angle,
    switches: Switches,
    building: Option<rmpv::Value>,
    containers: Vec<ContainerRecord>,
    actor: Option<Box<Actor>>,
    details: Option<Box<Details>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Actor {
    active_hand: u8,
    work: Vec<Work>,
    ghosts: BTreeSet<EntityId>,
    crafts: u32,
    crew: Option<Crew>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    timer: u64,
    job: Job,
    target: Option<EntityId>,
    item: Option<EntityId>,
    fuel: Option<Quantity>,
    hand: u8,
    origin: Position,
    distance: Length,
    start: Tick,
    end: Tick,
}

#[derive(Deserialize)]
enum Job {
    Step,
    Mechanism(Name),
    Craft(Craft),
    Make(Name),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Craft {
    recipe: Name,
    site: Option<(EntityId, Position, Angle)>,
    escrow: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Details {
    ghost: Option<Ghost>,
    tags: BTreeSet<Name>,
    owned: BTreeSet<Name>,
    appearance: BTreeMap<Name, Option<Value>>,
    solutions: Option<Vec<Solution>>,
    temperature: Option<Kelvin>,
    tool_mode: u32,
    alarms: Vec<AlarmRecord>,
    data: BTreeMap<Name, Vec<u8>>,
    is_sealed: bool,
    jobs: Vec<Posting>,
    kept: BTreeMap<Name, Count>,
}

impl From<Entity> for EntityRecord {
    fn from(old: Entity) -> Self {
        let node =
            old.building.map(|node| state("hullwright.construction.node", Stored::new(&node)));
        let mut states = Vec::from_iter(node);
        let mut details = old.details.map(|old| old.migrate(&mut states)).unwrap_or_default();
        let actor = old.actor.map(|old| Box::new(old.migrate(&mut states, &mut details.alarms)));
        states.sort_by_key(|state| state.name);
        Self {
            id: old.id,
            item: old.item,
            position: old.position,
            rotation: old.rotation,
            switches: old.switches,
            containers: old.containers,
            actor,
            details: (details != DetailsRecord::default()).then(|| Box::new(details)),
            states,
        }
    }
}

impl Details {
    fn migrate(mut self, states: &mut Vec<StateRecord>) -> DetailsRecord {
        if !self.jobs.is_empty() || !self.kept.is_empty() {
            let jobs = Jobs { jobs: self.jobs, kept: self.kept };
            states.push(state("hullwright.crew.jobs", Stored::new(&jobs)));
        }
        for (key, name) in DATA_TO_STATES {
            let bytes = self.data.remove(&Name::new(key));
            states.extend(bytes.map(|bytes| state(name, Stored::from_postcard(bytes))));
        }
        let data = self.data.into_iter().map(|(key, bytes)| (key, Stored::from_postcard(bytes)));
        DetailsRecord {
            ghost: self.ghost,
            tags: self.tags.into_iter().collect(),
            owned: self.owned.into_iter().collect(),
            appearance: self.appearance.into_iter().collect(),
            solutions: self.solutions,
            temperature: self.temperature,
            tool_mode: self.tool_mode,
            alarms: self.alarms,
            data: data.collect(),
            is_sealed: self.is_sealed,
        }
    }
}

impl Actor {
    fn migrate(self, states: &mut Vec<StateRecord>, alarms: &mut Vec<AlarmRecord>) -> ActorRecord {
        let craft = |work: &Work| match work.job {
            Job::Craft(craft) => Some(craft),
            _ => None,
        };
        let recipes: Vec<_> = self.work.iter().filter_map(craft).collect();
        if !recipes.is_empty() {
            states.push(state("hullwright.construction.recipes", Stored::new(&recipes)));
        }
        if let Some(crew) = self.crew {
            states.push(state("hullwright.crew.member", Stored::new(&crew)));
            if self.crafts != 0 {
                states.push(state("hullwright.crew.crafts", Stored::new(&self.crafts)));
            }
            if let Some((timer, due)) = crew.wake {
                // Alarms are listed in the order in which they were set.
                alarms.push(AlarmRecord { timer, due, name: "hullwright.crew.think".into() });
                alarms.sort_by_key(|alarm| alarm.timer);
            }
        }
        ActorRecord {
            active_hand: self.active_hand,
            work: self.work.into_iter().map(Into::into).collect(),
            ghosts: self.ghosts.into_iter().collect(),
        }
    }
}

impl From<Work> for WorkRecord {
    fn from(old: Work) -> Self {
        let (kind, name, ghost) = match old.job {
            Job::Step => ("hullwright.construction.step", Name::default(), None),
            Job::Mechanism(name) => ("hullwright.mechanism", name, None),
            Job::Make(recipe) => ("hullwright.stations.craft", recipe, None),
            Job::Craft(Craft { escrow, site, .. }) => {
                ("hullwright.construction.recipe", escrow, site.map(|(ghost, ..)| ghost))
            }
        };
        Self {
            timer: old.timer,
            kind: kind.into(),
            name,
            target: old.target.or(ghost),
            is_bound: old.target.is_some(),
            item: old.item,
            fuel: old.fuel,
            hand: old.hand,
            origin: old.origin,
            distance: old.distance,
            start: old.start,
            end: old.end,
        }
    }
}
