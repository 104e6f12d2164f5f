//! How a system gets at its own state and its part of the journal.

use std::any::{Any, type_name};

use hullwright_core::EntityId;

use super::System;
use crate::state::WorldState;
use crate::storage::column;
use crate::storage::journal::{Change, Changes};

#[cold]
fn unregistered<T>() -> ! {
    panic!(
        "`{}` was not added to the registry that these rules were compiled with",
        type_name::<T>()
    )
}

impl WorldState {
    #[inline]
    fn number_of<S: System>(&self) -> usize {
        self.systems.position::<S>().unwrap_or_else(|| unregistered::<S>())
    }

    /// A system's state, if the rules have that system.
    #[inline(always)]
    pub fn try_system<S: System>(&self) -> Option<&S> {
        self.systems.find::<S, _>(|system| (&**system as &dyn Any).downcast_ref())
    }

    /// A system's state.
    ///
    /// # Panics
    /// If the rules lack that system.
    #[inline]
    pub fn system<S: System>(&self) -> &S {
        self.try_system().unwrap_or_else(|| unregistered::<S>())
    }

    /// A system's state, for changing.
    ///
    /// # Panics
    /// If the rules lack that system.
    #[inline(always)]
    pub fn system_mut<S: System>(&mut self) -> &mut S {
        let system = self.systems.at_mut(self.number_of::<S>());
        (&mut **system as &mut dyn Any).downcast_mut().unwrap_or_else(|| unregistered::<S>())
    }

    /// An entity's [state](super::Setup::entity_state) of type `T`.
    #[inline(always)]
    pub fn state<T: 'static>(&self, entity: EntityId) -> Option<&T> {
        self.entity(entity)?.state()
    }

    /// An entity's state of type `T`, for changing. Viewers and saves hear of it.
    #[inline(always)]
    pub fn state_mut<T: 'static>(&mut self, entity: EntityId) -> Option<&mut T> {
        self.mark_changed(entity);
        self.state_mut_unseen(entity)
    }

    /// As [`WorldState::state_mut`], for fields that are neither saved nor shown.
    #[inline(always)]
    pub fn state_mut_unseen<T: 'static>(&mut self, entity: EntityId) -> Option<&mut T> {
        let number = self.columns.position::<T>()?;
        self.entities.get(entity).filter(|found| found.columns & column::bit(number) != 0)?;
        self.columns.at_mut(number).of_mut()?.get_mut(entity.index())
    }

    /// Gives an entity state of type `T`, in place of any that it has.
    ///
    /// # Panics
    /// If no system has [registered](super::Setup::entity_state) the type.
    pub fn set_state<T: 'static>(&mut self, entity: EntityId, state: T) {
        let number = self.columns.position::<T>().unwrap_or_else(|| unregistered::<T>());
        let Some(found) = self.edit(entity) else { return };
        found.columns |= column::bit(number);
        if let Some(column) = self.columns.at_mut(number).of_mut() {
            column.insert(entity.index(), state);
        }
    }

    /// Takes away an entity's state of type `T`.
    #[inline]
    pub fn take_state<T: 'static>(&mut self, entity: EntityId) -> Option<T> {
        let number = self.columns.position::<T>()?;
        self.edit(entity).filter(|found| found.columns & column::bit(number) != 0)?;
        self.columns.at_mut(number).of_mut()?.take(entity.index())
    }

    /// Whether the journal has entries that a system has not taken.
    #[inline]
    pub fn has_changes<S: System>(&self) -> bool {
        self.systems.position::<S>().is_some_and(|number| !self.journal.inbox(number).is_empty())
    }

    /// Takes a system's entries from the journal, oldest first.
    #[inline]
    pub fn take_changes<S: System>(&mut self) -> Vec<Change> {
        std::mem::take(self.journal.inbox_mut(self.number_of::<S>()))
    }

    /// Gives back a list that was [taken](WorldState::take_changes), which saves making another.
    #[inline]
    pub fn recycle_changes<S: System>(&mut self, list: Vec<Change>) {
        self.journal.recycle(self.number_of::<S>(), list);
    }

    /// Has a system hear from now on of only these changes, among those that it
    /// [listens](super::Setup::listen) to. This is not saved.
    #[inline]
    pub fn set_listening<S: System>(&mut self, changes: Changes) {
        self.journal.set_listening(self.number_of::<S>(), changes);
    }

    /// Has a system's [`on_settle`](super::Setup::on_settle) run when the command, step or timer is over.
    #[inline]
    pub fn request_settle<S: System>(&mut self) {
        self.journal.pending |= 1 << self.number_of::<S>();
    }
}
