use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::view::{Ghost, Place};
use hullwright_core::{Angle, Count, EntityId, Kelvin, Name, Value};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::actor::Actor;
use super::clock::Alarm;
use super::snapshot::BuildingRecord;
use super::{SlotId, Solution};
use crate::Switches;
use crate::crew::Posting;
use crate::rules::{EdgeId, EntityDef, KindId, NodeId};

/// The state of one entity. Its count and attached data are in its slot.
#[derive(Clone, Debug)]
pub(crate) struct Entity {
    pub(crate) id: EntityId,
    pub(crate) kind: KindId,
    pub(crate) slot: SlotId,
    pub(crate) place: Place,
    pub(crate) rotation: Angle,
    pub(crate) switches: Switches,
    pub(crate) building: Option<Building>,
    /// A container of the definition is only here once something has been put in it.
    pub(crate) containers: SmallVec<[Container; 1]>,
    pub(crate) actor: Option<Box<Actor>>,
    pub(crate) details: Option<Box<Details>>,

    // Bookkeeping, which is outside every snapshot.
    /// The actors whose timed actions have this as their target.
    pub(crate) watchers: SmallVec<[EntityId; 2]>,
    /// Its newest entry in the construction queue.
    pub(crate) last_queued: Option<u32>,
    pub(crate) is_doomed: bool,
    pub(crate) is_view_stale: bool,
}

/// An entity's place on its construction graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Building {
    pub(crate) node: NodeId,
    pub(crate) edge: Option<EdgeId>,
    pub(crate) step: u32,
    pub(crate) target: Option<NodeId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Container {
    pub(crate) name: Name,
    pub(crate) slots: SmallVec<[SlotId; 4]>,
    /// Whether its slots stay when empty. Otherwise it has one for each thing that it holds.
    pub(crate) is_fixed: bool,
}

/// What few entities have, or what differs from the definition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Details {
    pub(crate) ghost: Option<Ghost>,
    pub(crate) tags: BTreeSet<Name>,
    pub(crate) owned: BTreeSet<Name>,
    /// `None` removes an entry that the definition has.
    pub(crate) appearance: BTreeMap<Name, Option<Value>>,
    pub(crate) solutions: Option<Vec<Solution>>,
    pub(crate) temperature: Option<Kelvin>,
    pub(crate) tool_mode: u32,
    pub(crate) alarms: Vec<Alarm>,
    pub(crate) data: BTreeMap<Name, Vec<u8>>,
    pub(crate) is_sealed: bool,
    /// Its place on a graph that the content lacks. A snapshot has it where any other is.
    #[serde(skip)]
    pub(crate) lost_building: Option<BuildingRecord>,
    pub(crate) jobs: Vec<Posting>,
    /// The items that crew were asked to get for it.
    pub(crate) kept: BTreeMap<Name, Count>,
}

impl Entity {
    pub(super) fn new(id: EntityId, def: &EntityDef, place: Place) -> Self {
        Self {
            id,
            kind: def.kind,
            slot: SlotId::NONE,
            place,
            rotation: Angle::default(),
            switches: def.switches,
            building: def.buildable.map(|start| Building {
                node: start.node,
                edge: start.progress.map(|(edge, _)| edge),
                step: start.progress.map_or(0, |(_, step)| step),
                target: start.default_target.filter(|&target| target != start.node),
            }),
            containers: SmallVec::new(),
            actor: None,
            details: None,
            watchers: SmallVec::new(),
            last_queued: None,
            is_doomed: false,
            is_view_stale: false,
        }
    }

    pub(crate) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub(crate) fn container(&self, name: Name) -> Option<&Container> {
        self.containers.iter().find(|container| container.name == name)
    }
}
