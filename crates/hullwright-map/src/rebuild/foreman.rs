//! Hands the work out stage by stage, and calls off what holds up the rest. Within a stage, crew find the order themselves.

use std::collections::{BTreeMap, VecDeque};

use hullwright_core::{Direction, EntityId, Seconds, Tick, Tile};
use hullwright_world::blueprint::{Blueprint, CancelPlan, Paste, Piece, PlanId};
use hullwright_world::crew::{JobId, JobStatus, Stall};
use hullwright_world::prelude::*;
use hullwright_world::rehearsal::Observer;
use hullwright_world::{Command, Event, Refusal, Rules, World};

use super::Obstacle;
use super::order::Trials;
use super::tasks::{Stage, Tasks};

/// Work is stuck once no step has been completed for this long, even if crew keep trying.
const PATIENCE: Seconds = Seconds::whole(120);
/// The most things of one kind that are built on one tile.
const MOST_ALIKE: usize = 8;

pub(super) struct Foreman<'a, 'r> {
    world: &'a mut World,
    tasks: &'a mut Tasks<'r>,
    crew: Vec<EntityId>,
    observer: &'a mut dyn Observer,
    trials: Trials<'r>,
    /// The tasks of each tile that have no ghost yet, in order.
    queues: BTreeMap<Tile, VecDeque<usize>>,
    posted: BTreeMap<JobId, (usize, PlanId)>,
    /// Why crew last put each job down.
    stalls: BTreeMap<JobId, Stall>,
    given_up: Vec<usize>,
}

impl<'a, 'r> Foreman<'a, 'r> {
    pub(super) fn new(
        world: &'a mut World,
        tasks: &'a mut Tasks<'r>,
        crew: Vec<EntityId>,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let (trials, (queues, posted, stalls, given_up)) =
            (Trials::new(tasks.rules), Default::default());
        Self { world, tasks, crew, observer, trials, queues, posted, stalls, given_up }
    }

    pub(super) fn build_all(&mut self) {
        let mut stages = BTreeMap::<Stage, Vec<usize>>::new();
        self.tasks
            .all
            .iter()
            .enumerate()
            .for_each(|(n, task)| stages.entry(task.stage).or_default().push(n));
        stages.entry(Stage::Rest).or_default();
        for (stage, tasks) in stages {
            for &(at, floor) in self.tasks.coverings.iter().filter(|_| stage == Stage::Rest) {
                // It is refused only for a floor that is not defined, which has no plating either.
                _ = self.world.apply(Command::lay_floor(floor, at, at));
            }
            self.observer.said(match stage {
                Stage::Subfloor(_) => "Lattice and plating",
                Stage::UnderFloor => "Cables and pipes",
                Stage::Floor(_) => "Floors",
                Stage::Rest => "Walls, windows, doors, machines and furniture",
            });
            self.queue(tasks);
            self.work();
            self.try_again();
        }
    }

    fn queue(&mut self, tasks: Vec<usize>) {
        let mut by_tile = BTreeMap::<Tile, Vec<usize>>::new();
        tasks
            .into_iter()
            .for_each(|n| by_tile.entry(self.tasks.all[n].piece.at).or_default().push(n));
        for (tile, tasks) in by_tile {
            let floor = self.world.floor(tile).map_or(Rules::FLOOR.into(), |floor| floor.id);
            for (task, failure) in self.trials.sort(floor, &self.tasks.all, tasks) {
                match failure {
                    Some(failure) => self.note(task, Obstacle::Impossible(failure)),
                    None => self.queues.entry(tile).or_default().push_back(task),
                }
            }
            self.post_next(tile);
        }
    }

    /// What was called off may have been only in the way of something else. What hangs on a wall is tried from each side.
    fn try_again(&mut self) {
        for turn in 0..Direction::ALL.len() {
            for task in std::mem::take(&mut self.given_up) {
                let own = &mut self.tasks.all[task];
                if turn == 0 || own.is_mounted() {
                    own.piece.facing =
                        Direction::ALL[(own.piece.facing as usize + turn.min(1)) % 4];
                    self.post(task);
                }
            }
            self.work();
        }
        self.given_up.clear();
    }

    fn note(&mut self, task: usize, obstacle: Obstacle) {
        self.tasks.parts[self.tasks.all[task].part].left.get_or_insert(obstacle);
    }

    /// Posts the next task of a tile. What hangs on a wall is posted with it, so that its front is kept open.
    fn post_next(&mut self, tile: Tile) {
        let mut has_posted = false;
        while let Some(queue) = self.queues.get_mut(&tile) {
            match queue.pop_front_if(|&mut next| !has_posted || self.tasks.all[next].is_mounted()) {
                Some(task) => has_posted |= self.post(task),
                None => break,
            }
        }
    }

    fn post(&mut self, task: usize) -> bool {
        let outcome = self.paste(self.tasks.all[task].piece.clone());
        let outcome = outcome.map(|(job, plan)| self.posted.insert(job, (task, plan)));
        outcome.map_err(|refusal| self.note(task, Obstacle::Refused(refusal))).is_ok()
    }

    /// A paste passes over what is there already, so a second of a kind takes a blueprint with two.
    fn paste(&mut self, piece: Piece) -> Result<(JobId, PlanId), Refusal> {
        for copies in 1..=MOST_ALIKE {
            let blueprint =
                Blueprint { pieces: vec![piece.clone(); copies], ..Blueprint::default() };
            let plan = self.world.paste(&Paste::new(blueprint, Tile::default()))?;
            if let Some(job) = self.world.left_of_plan(plan).find_map(|ghost| ghost.jobs().next()) {
                return Ok((job.id(), plan));
            }
        }
        Err(Refusal::GhostInTheWay)
    }

    /// Runs the world until no job is left.
    fn work(&mut self) {
        let (mut last_step, patience) = (self.world.now(), self.world.rate().ticks(PATIENCE));
        while !self.posted.is_empty() {
            self.observer.tick_begins();
            let events = Vec::from_iter(self.world.tick());
            self.observer.tick_ends();
            self.observer.happened(&events);
            events.into_iter().for_each(|event| self.follow(event, &mut last_step));
            let is_awake = |&id: &EntityId| self.world.entity(id).is_some_and(|it| it.is_awake());
            if !self.crew.iter().any(is_awake) || self.world.now() - last_step > patience {
                self.call_off_blockers();
                last_step = self.world.now();
            }
            self.observer.changed(self.world);
        }
    }

    fn follow(&mut self, event: Event, last_step: &mut Tick) {
        match event {
            Event::StepCompleted { .. } => *last_step = self.world.now(),
            Event::JobStalled { job, stall, .. } => _ = self.stalls.insert(job, *stall),
            Event::JobEnded { job, .. } => self.close(job),
            _ => {}
        }
    }

    fn close(&mut self, job: JobId) {
        self.stalls.remove(&job);
        if let Some((task, _)) = self.posted.remove(&job) {
            let task = &self.tasks.all[task];
            if !task.is_mounted() {
                self.post_next(task.piece.at);
            }
        }
    }

    /// Gives up the jobs that cannot be done, so that those which only wait for them can.
    fn call_off_blockers(&mut self) {
        let stall_of = |&job: &JobId| {
            let stall = match self.world.job(job).map(|it| it.status()) {
                Some(JobStatus::Stalled(stall)) => stall,
                _ => self.stalls.get(&job).cloned().unwrap_or(Stall::NoProgress),
            };
            (job, stall)
        };
        let mut stuck = Vec::from_iter(self.posted.keys().map(stall_of));
        let only_waits = |stall: &Stall| matches!(stall, Stall::Behind | Stall::After(_));
        // Where all wait for each other, the one that costs the least is what hangs on a wall.
        stuck.sort_by_key(|(job, stall)| {
            (only_waits(stall), !self.tasks.all[self.posted[job].0].is_mounted())
        });
        stuck.truncate(stuck.partition_point(|(_, stall)| !only_waits(stall)).max(1));
        for (job, stall) in stuck {
            let (task, plan) = self.posted[&job];
            let is_begun = self.world.left_of_plan(plan).any(|it| it.ghost().is_none());
            self.given_up.extend((!is_begun).then_some(task));
            self.note(task, Obstacle::GivenUp(stall));
            // It is refused only for a plan that was never made.
            _ = self.world.apply(Command::custom(&CancelPlan(plan)));
            self.close(job);
        }
    }
}
