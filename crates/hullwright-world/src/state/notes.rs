//! What a host keeps track of: data of the world as a whole, labels that follow entities, and seals.

use std::collections::BTreeMap;

use hullwright_core::{EntityId, Name};
use serde::{Deserialize, Serialize};

use super::{EntityRef, WorldState};
use crate::{Refusal, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Notes {
    data: BTreeMap<Name, Vec<u8>>,
    labels: BTreeMap<Name, EntityId>,
}

impl EntityRef<'_> {
    /// Whether nothing has been done to it since it was [sealed](crate::Command::Seal).
    pub fn is_sealed(self) -> bool {
        self.details().is_some_and(|details| details.is_sealed)
    }
}

impl WorldState {
    /// The host's own [data](crate::Command::SetWorldData) under a key.
    pub fn world_data(&self, key: impl Into<Name>) -> Option<&[u8]> {
        self.notes.data.get(&key.into()).map(Vec::as_slice)
    }

    /// The entity that has a [label](crate::Command::Label), or what it has turned into. It may have
    /// been deleted or unloaded since.
    pub fn labelled(&self, label: impl Into<Name>) -> Option<EntityId> {
        self.notes.labels.get(&label.into()).copied()
    }

    pub(super) fn set_world_data(&mut self, key: Name, bytes: Option<Vec<u8>>) {
        self.notes.data.remove(&key);
        self.notes.data.extend(bytes.map(|bytes| (key, bytes)));
    }

    pub(super) fn label(&mut self, label: Name, entity: Option<EntityId>) -> Result<(), Refusal> {
        entity.map(|entity| self.find(entity)).transpose()?;
        if self.notes.labels.remove(&label).is_none() && self.notes.labels.len() >= limits::LABELS {
            return entity.map_or(Ok(()), |_| Err(Refusal::over_limit("labels", limits::LABELS)));
        }
        self.notes.labels.extend(entity.map(|entity| (label, entity)));
        Ok(())
    }

    /// Has jobs and labels follow an entity or a ghost that turns into another.
    pub(crate) fn note_successor(&mut self, old: EntityId, new: EntityId) {
        self.pass_on_jobs(old, new);
        self.notes.labels.values_mut().filter(|id| **id == old).for_each(|id| *id = new);
    }

    /// Its callers have noted the change already.
    #[inline]
    pub(crate) fn break_seal(&mut self, id: EntityId) {
        if let Some(details) = self.entities.get_mut(id).and_then(|entity| entity.details.as_mut())
        {
            details.is_sealed = false;
        }
    }
}
