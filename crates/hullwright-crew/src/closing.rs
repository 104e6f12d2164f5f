//! The order of building: what a structure would shut off, were it put up now.
//!
//! A site is closed only when all other jobs can still be got at from outside. That is enough to finish
//! every job that any order could: the site that is furthest in always passes, as it lies on the way to
//! no other.

use foldhash::HashSet;
use hullwright_construction::graph::NodeEntity;
use hullwright_construction::prelude::*;
use hullwright_core::{EntityId, Footprint, Rect, Tile};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::{Area, Cut, Effort, Map, Obstruction, lets_through};
use hullwright_protocol::{Goal, JobId, Stall};
use smallvec::SmallVec;

use crate::board::{JobRef, find_job, job_board};
use crate::floors::{is_in_space, leaves_hole};
use crate::reach::{AROUND, area_of, around, is_mounted, spots};
use crate::state::{Alertness, Wait, can_work, crew_of};

/// How many tiles are looked at for one that is no site.
const ASIDE: usize = 400;

/// The entities that a job's own will turn into, in order.
fn stages<'w>(job: JobRef<'w>) -> Vec<&'w EntityDef> {
    let (entity, rules) = (job.entity(), job.entity().world().rules());
    let path = match (&job.request().goal, entity.plan()) {
        (Goal::Build { .. }, Some((recipe, _))) => Some(recipe.path.clone()),
        (Goal::Build { .. }, None) => {
            entity.node_id().zip(job.aim()).and_then(|(a, b)| rules.path(a, b))
        }
        _ => None,
    };
    let defs = path.into_iter().flatten().filter_map(|edge| match rules[rules[edge].to].entity {
        NodeEntity::Fixed(kind) => Some(&rules[kind]),
        _ => None,
    });
    defs.collect()
}

/// The tiles that some work shuts, each with how.
pub(crate) type Shut = SmallVec<[(Tile, Obstruction); 1]>;

/// What the work of a job shuts of a tile, at one stage or another.
fn obstruction(job: JobRef<'_>, stages: &[&EntityDef], tile: Tile) -> Obstruction {
    if leaves_hole(job) {
        return Obstruction::solid();
    }
    let (at, facing) = (job.entity().position(), job.entity().rotation().direction());
    let covers = |def: &&&EntityDef| def.footprint().placed(at.tile(), facing).contains(tile);
    let structures = stages.iter().filter(|def| !def.is_item).filter(covers);
    structures
        .fold(Obstruction::default(), |all, def| all.and(Obstruction::on(tile, def, at, facing)))
}

/// The tiles that the entity of a job covers, at one stage or another.
pub(crate) fn site_of(job: JobRef<'_>) -> Rect {
    let entity = job.entity();
    if entity.ghost().is_some() || !entity.world().rules().has_footprints() {
        return entity.covers();
    }
    let sizes = stages(job).into_iter().map(EntityDef::footprint);
    let size = sizes.fold(entity.footprint(), Footprint::around);
    size.placed(entity.position().tile(), entity.rotation().direction())
}

/// The component of an actor who is only a player's cursor.
#[derive(Debug)]
pub(crate) struct Incorporeal;

/// Whether it is an actor who must not be built over. A plain one with no body who stands on their own ghost
/// has only been moved there to place it.
pub(crate) fn takes_room(actor: EntityRef<'_>) -> bool {
    let is_own = |ghost: EntityRef<'_>| ghost.ghost().is_some_and(|it| it.owner == actor.id());
    let is_placing = || {
        crew_of(actor).is_none()
            && actor.def().body.is_empty()
            && actor.world().entities_on(actor.position().tile()).any(is_own)
    };
    actor.is_actor() && actor.def().part::<Incorporeal>().is_none() && !is_placing()
}

/// Whether something on a tile is waiting to be built, or its floor to be removed.
pub(crate) fn is_site(world: &WorldState, tile: Tile) -> bool {
    let mut jobs = job_board(world).jobs_at(tile).iter().filter_map(|&job| find_job(world, job));
    jobs.any(|job| {
        matches!(job.request().goal, Goal::Build { .. }) && !job.is_met() || leaves_hole(job)
    })
}

/// The job for the wall that the ghost of another is to be mounted on, if that is not built yet.
pub(crate) fn wall_awaited(job: JobRef<'_>) -> Option<JobId> {
    let (entity, tile) = (job.entity(), job.entity().position().tile());
    let others = job_board(entity.world()).jobs_at(tile).iter().filter(|_| is_mounted(entity));
    let mut others = others
        .filter_map(|&id| find_job(entity.world(), id))
        .filter(|other| other.id() != job.id());
    others
        .find(|&other| obstruction(other, &stages(other), tile).is_solid && !other.is_met())
        .map(JobRef::id)
}

/// The first of some tiles, the nearest first, that is no site and no doorway.
pub(crate) fn lasting_tile(
    world: &WorldState,
    map: &Map,
    tiles: impl Iterator<Item = Tile>,
) -> Option<Tile> {
    tiles.take(ASIDE).find(|&tile| !is_site(world, tile) && !map.has_door(tile))
}

/// Whether a job is going on, or only waits its turn.
fn is_live(job: JobRef<'_>) -> bool {
    let shortage = job_board(job.entity().world()).groups.shortages.get(&job.posting.group());
    let is_short = shortage
        .is_some_and(|own| own.state == Alertness::Asleep && !matches!(own.stall, Stall::InUse(_)));
    job.taken_by().is_some()
        || !is_short && !matches!(job.posting.wait, Some(Wait::Change | Wait::Rest))
}

/// Whether a job will leave its tile free to walk on.
fn opens_way(job: JobRef<'_>) -> bool {
    job.request().goal == Goal::Dismantle && !leaves_hole(job)
        || is_in_space(job)
        || stages(job).last().is_some_and(|def| lets_through(def))
}

/// Whether a job on a tile will leave it free to walk on.
pub(crate) fn is_being_opened(world: &WorldState, tile: Tile) -> bool {
    job_board(world).jobs_at(tile).iter().filter_map(|&job| find_job(world, job)).any(opens_way)
}

/// A site that is about to be shut, as one builder sees it.
pub(crate) struct Closing<'w> {
    job: JobRef<'w>,
    map: &'w Map,
    pub(crate) shuts: Shut,
    /// Whether it ends as a door, and so is shut only for a while.
    pub(crate) is_door: bool,
    pub(crate) cut: Cut,
    /// The area of the site and that of the builder, which are the same unless they reach across a corner.
    areas: [Option<Area<'w>>; 2],
    /// Whether there are crew who can walk to the site.
    is_inhabited: bool,
}

impl<'w> Closing<'w> {
    /// `None` if the job shuts nothing that is open.
    pub(crate) fn of(job: JobRef<'w>, builder: EntityRef<'w>, map: &'w Map) -> Option<Self> {
        let (world, entity) = (builder.world(), job.entity());
        let open =
            site_of(job).tiles().filter(|&tile| entity.holder().is_none() && map.is_walkable(tile));
        let mut open = open.peekable();
        open.peek()?;
        let stages = stages(job);
        let shuts = open.map(|tile| (tile, obstruction(job, &stages, tile)));
        let shuts: Shut = shuts.filter(|(_, shuts)| !shuts.is_empty()).collect();
        let area = map.area(shuts.first()?.0)?;
        let areas = [Some(area), area_of(map, builder)];
        let mut crew = job_board(world).roster.iter().filter_map(|&id| world.entity(id));
        Some(Self {
            job,
            map,
            is_door: stages.last().is_some_and(|def| lets_through(def)),
            cut: map.cut(&shuts),
            shuts,
            is_inhabited: areas[0] == areas[1] || crew.any(|mate| area_of(map, mate) == areas[0]),
            areas,
        })
    }

    fn world(&self) -> &'w WorldState {
        self.job.entity().world()
    }

    /// Whether it fills the middle of a tile.
    fn fills(&self, tile: Tile) -> bool {
        self.shuts.iter().any(|&(own, shuts)| own == tile && shuts.is_solid)
    }

    /// What it takes to ask all that can be asked of it.
    pub(crate) fn effort(&self) -> Effort {
        self.cut.effort + Effort(20 + 3 * self.cut.lost().len() as u64)
    }

    /// Whether a tile can still be walked to afterwards.
    pub(crate) fn keeps(&self, tile: Tile) -> bool {
        !self.cut.loses(tile)
            && self.map.area(tile).is_some_and(|area| self.areas.contains(&Some(area)))
    }

    /// The tiles from which the builder could close it, and be outside afterwards.
    pub(crate) fn safe_spots(&self) -> impl Iterator<Item = Tile> {
        spots(self.job.entity(), |tile| {
            !self.cut.loses(tile)
                && self.map.area(tile).is_some_and(|own| Some(own) == self.areas[1])
        })
    }

    /// Whether an entity can be got at now, and could not afterwards.
    pub(crate) fn shuts_off(&self, entity: EntityRef<'_>) -> bool {
        spots(entity, |tile| self.keeps(tile)).next().is_none()
            && spots(entity, |tile| self.cut.loses(tile)).next().is_some()
    }

    /// The tiles on which something could be shut off, from the site inwards.
    pub(crate) fn tiles_at_risk(&self) -> Vec<Tile> {
        let lost = if self.is_inhabited { self.cut.lost() } else { &[] };
        let mut seen = HashSet::default();
        let all = lost.iter().flat_map(|&tile| around(tile));
        all.filter(|&tile| lost.len() == 1 || seen.insert(tile)).collect()
    }

    fn must_precede(&self, other: JobRef<'_>, tile: Tile) -> bool {
        let borders = || AROUND[1..5].iter().any(|&(x, y)| self.cut.loses(tile.offset(x, y)));
        match other.request().goal {
            _ if other.entity().id() == self.job.entity().id() || other.is_met() => false,
            Goal::Go(_) => self.cut.loses(tile) && other.taken_by().is_some(),
            // A cable cannot be laid under a wall that stands.
            Goal::Build { .. } if self.shuts.iter().any(|own| own.0 == tile) => {
                self.fills(tile)
                    && is_live(other)
                    && !is_mounted(other.entity())
                    && !obstruction(other, &stages(other), tile).is_solid
            }
            _ if self.shuts_off(other.entity()) => !self.is_door || is_live(other),
            // The way that it opens must not lead only into what is shut off.
            _ => !self.map.is_walkable(tile) && borders() && opens_way(other) && is_live(other),
        }
    }

    /// The jobs that must be done first, with the one that is furthest in last.
    pub(crate) fn jobs_behind(&self) -> Vec<JobId> {
        let (world, mut behind) = (self.world(), Vec::new());
        for tile in self.tiles_at_risk() {
            let jobs =
                job_board(world).jobs_at(tile).iter().filter_map(|&job| find_job(world, job));
            behind.extend(jobs.filter(|&other| self.must_precede(other, tile)).map(JobRef::id));
        }
        behind
    }

    /// The actors who would be built over, and the crew who would be shut in, but for the builder.
    pub(crate) fn people(&self, builder: EntityId) -> Vec<EntityRef<'w>> {
        let (world, site) = (self.world(), site_of(self.job).grown());
        let actors =
            |tile| world.entities_on(tile).filter(move |it| takes_room(*it) && it.id() != builder);
        let inside = self.cut.lost().iter().flat_map(|&tile| actors(tile));
        let inside = inside.filter(|it| crew_of(*it).is_some() || self.is_under(*it));
        let is_coming = |actor: &EntityRef<'_>| {
            let next = crew_of(*actor).and_then(|crew| crew.walker.stepping_to(actor.position()));
            next.is_some_and(|next| self.cut.loses(next))
        };
        let outside = site.tiles().filter(|&tile| !self.cut.loses(tile)).flat_map(actors);
        inside.chain(outside.filter(is_coming)).collect()
    }

    /// Whether an actor stands where it will be.
    pub(crate) fn is_under(&self, actor: EntityRef<'_>) -> bool {
        self.fills(actor.position().tile())
    }

    /// One of those people who cannot be asked to move.
    pub(crate) fn immovable(&self, people: &[EntityRef<'_>]) -> Option<EntityId> {
        let matters = |actor: &&EntityRef<'_>| !self.is_door || self.is_under(**actor);
        let mut all = people.iter().filter(matters);
        all.find(|&&actor| crew_of(actor).is_none() || !can_work(actor)).map(|actor| actor.id())
    }

    /// A tile outside, for someone to go to or to put things down on.
    pub(crate) fn way_out(&self) -> Option<Tile> {
        let outside = self.cut.outside?;
        let tiles = self.map.flood(outside).filter(|&tile| !self.cut.loses(tile));
        lasting_tile(self.world(), self.map, tiles).or(Some(outside))
    }
}
