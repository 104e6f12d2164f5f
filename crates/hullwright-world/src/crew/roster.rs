//! Indices of jobs, claims and sleepers, which are all saved with their entities, and the waking of crew.

use std::collections::BTreeSet;

use foldhash::HashMap;
use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Region, Seconds, Ticks, Tile};

use super::{Claim, Crew, Duty, Goal, JobId, Pile, Priority, Sleep, Traits};
use crate::state::Entity;
use crate::{EntityRef, Interruption, Loss, Refusal, WorldState};

/// How long a sleeper lets changes add up before looking at them.
const DROWSINESS: Seconds = Seconds::from_millis(500);

/// Entities by the region that they are in.
#[derive(Clone, Debug, Default)]
pub(super) struct Register(BTreeSet<(Region, Option<EntityId>)>);

impl Register {
    pub(super) fn set(&mut self, tile: Tile, id: EntityId, is_in: bool) {
        match is_in {
            true => self.0.insert((tile.region(), Some(id))),
            false => self.0.remove(&(tile.region(), Some(id))),
        };
    }

    /// Those in the regions that come within `range` of a tile.
    pub(super) fn near(&self, tile: Tile, range: u32) -> impl Iterator<Item = EntityId> {
        let range = range.cast_signed();
        let (low, high) =
            (tile.offset(-range, -range).region(), tile.offset(range, range).region());
        let column =
            move |x| (Region { x, ..low }, None)..(Region { x, y: high.y + 1, ..low }, None);
        (low.x..=high.x).flat_map(move |x| self.0.range(column(x))).filter_map(|&(_, id)| id)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    /// The entity of each job.
    pub(super) located: HashMap<JobId, EntityId>,
    /// The crew member who has each job in hand.
    pub(super) taken: HashMap<JobId, EntityId>,
    pub(super) claimed: HashMap<Pile, Count>,
    /// The entities that have a job for anybody.
    pub(super) open: Register,
    /// Those who sleep deeply, and those who sleep lightly.
    sleepers: [Register; 2],
    /// No crew member sees further.
    longest_sight: u32,
    // Scratch space, which is empty between commands.
    /// Where something changed, and whether that is a job that has come open.
    stirs: Vec<(Tile, bool)>,
}

impl Roster {
    #[inline]
    pub(crate) fn is_stirred(&self) -> bool {
        !self.stirs.is_empty()
    }

    pub(crate) fn forget_stirs(&mut self) {
        self.stirs.clear();
    }

    #[inline]
    fn has_light_sleepers(&self) -> bool {
        !self.sleepers[1].0.is_empty()
    }

    /// Notes a change that might let a job be done.
    pub(crate) fn stir(&mut self, tile: Tile) {
        let is_new = self.stirs.last().is_none_or(|(last, _)| last.region() != tile.region());
        if self.has_light_sleepers() && is_new {
            self.stirs.push((tile, false));
        }
    }

    pub(super) fn note_sleep(&mut self, id: EntityId, sleep: Sleep, is_asleep: bool) {
        self.sleepers[usize::from(sleep.is_light)].set(sleep.at, id, is_asleep);
    }

    pub(super) fn claimed(&self, pile: Pile) -> Count {
        self.claimed.get(&pile).copied().unwrap_or_default()
    }

    pub(super) fn claim(&mut self, Claim { pile, count }: Claim) {
        *self.claimed.entry(pile).or_default() += count;
    }

    pub(super) fn unclaim(&mut self, Claim { pile, count }: Claim) {
        match self.claimed(pile) - count {
            Count::ZERO => self.claimed.remove(&pile),
            left => self.claimed.insert(pile, left),
        };
    }

    /// Takes out an entity that is deleted or unloaded.
    pub(crate) fn forget(&mut self, entity: &Entity) {
        entity.postings().iter().for_each(|posting| _ = self.located.remove(&posting.id));
        if let Place::Floor(at) = entity.place {
            self.open.set(at.tile(), entity.id, false);
        }
        let sleep = entity.actor.as_ref().and_then(|actor| actor.crew.as_ref()?.sleep);
        sleep.into_iter().for_each(|sleep| self.note_sleep(entity.id, sleep, false));
    }
}

impl<'w> EntityRef<'w> {
    pub(super) fn crew(self) -> Option<&'w Crew> {
        self.state.actor.as_ref()?.crew.as_deref()
    }

    /// Whether it is a crew member.
    pub fn is_crew(self) -> bool {
        self.crew().is_some()
    }

    /// What this crew member can do.
    pub fn traits(self) -> Option<Traits> {
        Some(self.crew()?.traits)
    }
}

/// The most tiles between two along either axis.
pub(super) fn span(a: Tile, b: Tile) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

impl WorldState {
    pub(super) fn crew_mut(&mut self, id: EntityId) -> Option<&mut Crew> {
        self.edit(id)?.actor.as_mut()?.crew.as_deref_mut()
    }

    pub(crate) fn set_traits(
        &mut self,
        id: EntityId,
        traits: Option<Traits>,
    ) -> Result<(), Refusal> {
        self.find(id)?.is_actor().then_some(()).ok_or(Refusal::NoHands(id))?;
        self.stand_down(id);
        let traits = traits.map(Traits::within_limits);
        self.roster.longest_sight = self.roster.longest_sight.max(traits.map_or(0, Traits::sight));
        if let Some(actor) = self.edit(id).and_then(|entity| entity.actor.as_mut()) {
            actor.crew = traits.map(|traits| Box::new(Crew { traits, ..Crew::default() }));
        }
        self.wake_soon(id);
        Ok(())
    }

    /// Has a crew member let go of the job in hand, and think afresh.
    pub(crate) fn stand_down(&mut self, id: EntityId) {
        if self.entity(id).is_some_and(EntityRef::is_crew) {
            self.wake_soon(id);
            if let Some(duty) = self.crew_mut(id).and_then(|crew| crew.duty.take()) {
                self.cancel_work(id, Interruption::Requested);
                self.give_up(id, &duty);
            }
        }
    }

    /// Frees what a duty has claimed.
    pub(super) fn release(&mut self, claims: &[Claim]) {
        for &claim in claims {
            self.roster.unclaim(claim);
            self.stir_crew(claim.pile.entity);
        }
    }

    /// Frees a duty's claims and jobs.
    pub(super) fn give_up(&mut self, crew: EntityId, duty: &Duty) {
        self.release(&duty.claims);
        duty.leaf.piece.into_iter().for_each(|piece| self.give_up_piece(crew, piece));
        self.reopen(crew, duty.job);
    }

    /// A structure that has been begun for a plan is left for anybody to finish.
    pub(super) fn give_up_piece(&mut self, crew: EntityId, piece: JobId) {
        match self.job(piece).map(|job| job.entity()) {
            Some(ghost) if ghost.ghost().is_some() => self.delete(ghost.id(), Loss::Deleted),
            Some(item) if item.def().is_item => self.end_job(piece, false),
            _ => {}
        }
        self.reopen(crew, piece);
    }

    pub(super) fn reopen(&mut self, crew: EntityId, job: JobId) {
        if self.roster.taken.get(&job) == Some(&crew) {
            self.roster.taken.remove(&job);
            self.roster.located.get(&job).copied().into_iter().for_each(|id| self.offer_jobs(id));
        }
    }

    /// Lists an entity's jobs if any is open, and gives its tile then.
    pub(super) fn index_jobs(&mut self, id: EntityId) -> Option<Tile> {
        let entity = self.entities.get(id).filter(|entity| entity.actor.is_none())?;
        let Place::Floor(at) = entity.place else { return None };
        let is_open = entity.postings().iter().any(|job| !self.roster.taken.contains_key(&job.id));
        self.roster.open.set(at.tile(), id, is_open);
        is_open.then_some(at.tile())
    }

    /// Tells whoever could take an entity's jobs.
    pub(super) fn offer_jobs(&mut self, id: EntityId) {
        let tile = self.index_jobs(id);
        self.roster.stirs.extend(tile.map(|tile| (tile, true)));
        if self.entity(id).and_then(EntityRef::crew).is_some_and(|crew| crew.duty.is_none()) {
            self.wake_soon(id);
        }
    }

    /// Notes a change to an entity that might let a job be done.
    #[inline]
    pub(crate) fn stir_crew(&mut self, id: EntityId) {
        if self.roster.has_light_sleepers()
            && let Some(tile) = self.entity(id).map(|entity| entity.position().tile())
        {
            self.roster.stir(tile);
        }
    }

    /// Notes that an entity has come onto a tile, or is leaving it.
    #[inline]
    pub(crate) fn note_passage(&mut self, id: EntityId, tile: Tile, has_come: bool) {
        let Some(entity) = self.entities.get(id) else { return };
        match &entity.actor {
            Some(actor) if actor.crew.as_ref().is_some_and(|crew| crew.sleep.is_some()) => {
                if !has_come {
                    self.wake_soon(id);
                }
            }
            // All that an actor's walking changes is whether they are in the way of a site.
            Some(_) if has_come || !self.roster.has_light_sleepers() => {}
            Some(_) if self.entities_on(tile).all(|other| other.ghost().is_none()) => {}
            None if !entity.postings().is_empty() => {
                match has_come {
                    true => self.offer_jobs(id),
                    false => self.roster.open.set(tile, id, false),
                }
                self.roster.stir(tile);
            }
            _ => self.roster.stir(tile),
        }
    }

    pub(super) fn wake_soon(&mut self, id: EntityId) {
        self.wake_in(id, Ticks(1));
    }

    fn wake_in(&mut self, id: EntityId, delay: Ticks) {
        let Some(&Crew { sleep, wake, .. }) = self.entity(id).and_then(EntityRef::crew) else {
            return;
        };
        sleep.into_iter().for_each(|sleep| self.roster.note_sleep(id, sleep, false));
        let due = self.now() + delay;
        let wake = wake
            .filter(|&(_, set)| set <= due)
            .unwrap_or_else(|| (self.timers.start(due, id), due));
        if let Some(crew) = self.crew_mut(id) {
            (crew.sleep, crew.wake) = (None, Some(wake));
        }
    }

    /// Wakes the sleepers who could see a change, the nearest to a new job first.
    pub(crate) fn wake_crew(&mut self) {
        let mut stirs = std::mem::take(&mut self.roster.stirs);
        stirs.sort_unstable_by_key(|&(tile, is_job)| (!is_job, tile.region(), tile));
        stirs.dedup_by_key(|&mut (tile, is_job)| (is_job, tile.region()));
        let side = Region::SIDE.unsigned_abs();
        for (tile, is_job) in stirs {
            let sleepers = self.roster.sleepers.iter().skip(usize::from(!is_job));
            let near = sleepers.flat_map(|all| all.near(tile, self.roster.longest_sight + side));
            let near = near.filter_map(|id| {
                let crew = self.entity(id)?.crew()?;
                let distance = span(crew.sleep?.at, tile);
                (distance <= crew.traits.sight() + side).then_some((distance, id))
            });
            let mut woken: Vec<_> = near.collect();
            woken.sort_unstable();
            let delay = if is_job { Ticks(1) } else { self.rate().ticks(DROWSINESS) };
            woken.into_iter().for_each(|(_, id)| self.wake_in(id, delay));
        }
    }

    /// For when the rules have changed.
    pub(crate) fn wake_all_crew(&mut self) {
        let sleepers = self.roster.sleepers.iter().flat_map(|all| &all.0).filter_map(|&(_, id)| id);
        sleepers.collect::<Vec<_>>().into_iter().for_each(|id| self.wake_soon(id));
    }

    /// Lists the crew and jobs among entities that have been restored.
    pub(crate) fn enrol_all(&mut self, ids: &[EntityId]) {
        let next = self.now() + Ticks(1);
        for &id in ids {
            let Some(entity) = self.entities.get_mut(id) else { continue };
            self.roster.located.extend(entity.postings().iter().map(|job| (job.id, id)));
            let Some(crew) = entity.actor.as_mut().and_then(|actor| actor.crew.as_mut()) else {
                continue;
            };
            crew.traits = crew.traits.within_limits();
            self.roster.longest_sight = self.roster.longest_sight.max(crew.traits.sight());
            crew.sleep.into_iter().for_each(|sleep| self.roster.note_sleep(id, sleep, true));
            if let Some((timer, due)) = &mut crew.wake {
                *due = next.max(*due);
                self.timers.resume(*timer, *due, id);
            }
            if let Some(duty) = &crew.duty {
                duty.claims.iter().for_each(|&claim| self.roster.claim(claim));
                self.roster
                    .taken
                    .extend([duty.job].into_iter().chain(duty.leaf.piece).map(|job| (job, id)));
            }
        }
        for &id in ids {
            if self.entities.get(id).is_some_and(|entity| !entity.postings().is_empty()) {
                self.index_jobs(id);
            }
        }
    }

    /// The jobs that a crew member could look into, the one to try first at the front.
    pub(super) fn jobs_near(&self, crew: EntityRef<'_>, sight: u32) -> Vec<JobId> {
        let here = crew.position().tile();
        let others = self.roster.open.near(here, sight).filter_map(|id| self.entity(id));
        let mut jobs = Vec::new();
        for entity in others.chain([crew]) {
            let (tile, is_own) = (entity.position().tile(), entity.id() == crew.id());
            for job in entity
                .state
                .postings()
                .iter()
                .filter(|job| !self.roster.taken.contains_key(&job.id))
            {
                let is_build = matches!(job.request.goal, Goal::Build { .. });
                if span(here, tile) <= sight {
                    let depth = if is_build { self.depth_among_sites(tile) } else { 0 };
                    let Priority(priority) = job.request.priority;
                    let distance = here.x.abs_diff(tile.x) + here.y.abs_diff(tile.y);
                    jobs.push((
                        (-i16::from(priority), !is_own, u32::MAX - depth, distance),
                        job.id,
                    ));
                }
            }
        }
        jobs.sort_unstable();
        jobs.into_iter().map(|(_, job)| job).collect()
    }
}
