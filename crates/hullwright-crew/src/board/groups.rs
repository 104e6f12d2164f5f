//! Jobs that take the same things form a group. One plan answers for all of them, and when there is none
//! they all sleep until one of the items that they watch turns up.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::{Name, NameMap, Tile};
use hullwright_protocol::{JobId, WorkType};

use super::tile_index::TileIndex;
use crate::state::{Alertness, GroupId, Shortage};

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) work: WorkType,
    pub(crate) jobs: BTreeSet<JobId>,
    /// Those that anybody may take, if the group is awake.
    pub(crate) open: BTreeSet<JobId>,
    pub(crate) places: TileIndex<JobId>,
    /// The open ones that are done at no one place.
    pub(crate) anywhere: BTreeSet<JobId>,
    /// The open ones of whose shortage the host has not been told.
    pub(crate) untold: BTreeSet<JobId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Groups {
    pub(crate) all: BTreeMap<GroupId, Group>,
    /// These alone are saved.
    pub(crate) shortages: BTreeMap<GroupId, Shortage>,
    /// The groups that have open jobs, and are not asleep.
    pub(crate) ready: BTreeSet<GroupId>,
    pub(crate) due: BTreeSet<GroupId>,
    watchers: NameMap<BTreeSet<GroupId>>,
}

impl Groups {
    pub(crate) fn alertness(&self, id: GroupId) -> Alertness {
        self.shortages.get(&id).map_or(Alertness::Awake, |shortage| shortage.state)
    }

    fn update(&mut self, id: GroupId) {
        let has_open = self.all.get(&id).is_some_and(|group| !group.open.is_empty());
        match has_open && self.alertness(id) != Alertness::Asleep {
            true => self.ready.insert(id),
            false => self.ready.remove(&id),
        };
    }

    /// Adds a job. One that is open has a place, which is a tile or else anywhere.
    pub(super) fn add(
        &mut self,
        (id, work): (GroupId, WorkType),
        job: JobId,
        place: Option<Option<Tile>>,
        is_told: bool,
    ) {
        let group = self.all.entry(id).or_insert_with(|| {
            let (jobs, open, places, anywhere, untold) = Default::default();
            Group { work, jobs, open, places, anywhere, untold }
        });
        group.jobs.insert(job);
        if let Some(place) = place {
            group.open.insert(job);
            match place {
                Some(tile) => group.places.insert(tile, job),
                None => _ = group.anywhere.insert(job),
            }
            group.untold.extend((!is_told).then_some(job));
            self.update(id);
        }
    }

    /// Makes a job no longer open, and leaves it in its group.
    pub(super) fn close(&mut self, id: GroupId, job: JobId, tile: Option<Tile>) {
        if let Some(group) = self.all.get_mut(&id).filter(|group| group.open.contains(&job)) {
            group.open.remove(&job);
            group.untold.remove(&job);
            group.anywhere.remove(&job);
            tile.into_iter().for_each(|tile| group.places.remove(tile, job));
            self.update(id);
        }
    }

    /// Takes out a job that is not open.
    pub(super) fn remove(&mut self, id: GroupId, job: JobId) {
        let Some(group) = self.all.get_mut(&id) else { return };
        group.jobs.remove(&job);
        if group.jobs.is_empty() {
            self.all.remove(&id);
            self.set_shortage(id, None);
        }
    }

    pub(crate) fn set_shortage(&mut self, id: GroupId, shortage: Option<Shortage>) {
        for item in self.shortages.remove(&id).into_iter().flat_map(|old| old.watch) {
            let watchers = self.watchers.entry(item).or_default();
            watchers.remove(&id);
            if watchers.is_empty() {
                self.watchers.remove(&item);
            }
        }
        self.due.remove(&id);
        if let Some(shortage) = shortage {
            shortage
                .watch
                .iter()
                .for_each(|&item| _ = self.watchers.entry(item).or_default().insert(id));
            self.due.extend((shortage.state == Alertness::Due).then_some(id));
            self.shortages.insert(id, shortage);
        }
        self.update(id);
    }

    /// Changes how alert a group with a shortage is. It then watches nothing.
    pub(crate) fn set_alertness(&mut self, id: GroupId, state: Alertness) {
        if let Some(stall) = self.shortages.get(&id).map(|shortage| shortage.stall.clone()) {
            self.set_shortage(id, Some(Shortage { stall, watch: Vec::new(), state }));
        }
    }

    pub(crate) fn watching(&self, item: Name) -> impl Iterator<Item = GroupId> {
        self.watchers.get(&item).into_iter().flatten().copied()
    }
}
