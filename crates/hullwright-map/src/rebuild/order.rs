//! The order of things that share a tile, such as a grille and its window, or a machine and its table. It is found by trial.

use std::sync::Arc;

use foldhash::HashMap;
use hullwright_core::{Direction, Name, Tile};
use hullwright_world::blueprint::Piece;
use hullwright_world::rehearsal::{Builder, Failure, Sandbox, Unobserved};
use hullwright_world::{Act, Command, Refusal, Rules, World};

use super::tasks::Task;

/// Of more things than this on one tile, only the first are tried out.
const MOST_TRIED: usize = 8;

/// What a trial depends on: the floor, and the things that stand, with the one to be built last.
type Setting = (Name, Vec<(Name, Direction)>);

pub(super) struct Trials<'r> {
    rules: &'r Arc<Rules>,
    known: HashMap<Setting, Result<(), Failure>>,
}

impl<'r> Trials<'r> {
    pub(super) fn new(rules: &'r Arc<Rules>) -> Self {
        Self { rules, known: HashMap::default() }
    }

    /// The indices of the tasks of one tile in an order that works, each with why no order does for it.
    pub(super) fn sort(
        &mut self,
        floor: Name,
        tasks: &[Task<'_>],
        mut left: Vec<usize>,
    ) -> Vec<(usize, Option<Failure>)> {
        let untried = left.split_off(left.len().min(MOST_TRIED));
        let (mut standing, mut sorted) = (Vec::new(), Vec::new());
        while !left.is_empty() {
            let mut best = None;
            for (place, &next) in left.iter().enumerate() {
                if self.trial(floor, &standing, &tasks[next]).is_ok() {
                    let then = [&standing[..], &[&tasks[next]]].concat();
                    let others = left.iter().filter(|&&other| other != next);
                    let barred =
                        others.filter(|&&it| self.trial(floor, &then, &tasks[it]).is_err()).count();
                    let is_solid = self
                        .rules
                        .entity(tasks[next].piece.prototype)
                        .is_some_and(|it| it.shapes_layout());
                    best = best.into_iter().chain([(barred, is_solid, place)]).min();
                }
            }
            let Some((.., place)) = best else { break };
            let next = left.remove(place);
            standing.push(&tasks[next]);
            sorted.push((next, None));
        }
        sorted.extend(
            left.into_iter().map(|it| (it, self.trial(floor, &standing, &tasks[it]).err())),
        );
        sorted.extend(untried.into_iter().map(|it| (it, None)));
        sorted
    }

    fn trial(
        &mut self,
        floor: Name,
        standing: &[&Task<'_>],
        task: &Task<'_>,
    ) -> Result<(), Failure> {
        let key =
            |task: &Task<'_>| (task.result.unwrap_or(task.piece.prototype), task.piece.facing);
        let things = Vec::from_iter(standing.iter().copied().chain([task]).map(key));
        let outcome = self.known.entry((floor, things)).or_insert_with_key(|(_, things)| {
            let from = |side| build_from(self.rules, floor, &things[..standing.len()], task, side);
            let others = Direction::ALL.into_iter().filter(|_| !task.is_mounted());
            others.fold(from(task.piece.facing), |first, side| {
                first.or_else(|why| from(side).or(Err(why)))
            })
        });
        outcome.clone()
    }
}

/// Builds one thing in a world apart, from one side of its tile.
fn build_from(
    rules: &Arc<Rules>,
    floor: Name,
    standing: &[(Name, Direction)],
    task: &Task<'_>,
    side: Direction,
) -> Result<(), Failure> {
    let (mut world, plot, Piece { facing, .. }) =
        (World::new(Arc::clone(rules)), Tile::default(), task.piece.clone());
    let room = rules.largest_footprint().placed(plot, facing).grown();
    world.apply(Command::lay_floor(floor, room.low(), room.high()))?;
    for &(prototype, facing) in standing {
        world.apply(Command::Spawn {
            prototype,
            place: plot.into(),
            rotation: facing.into(),
            count: None,
        })?;
    }
    let (east, north) = side.step();
    let user = world.create(Command::spawn_actor(plot.offset(east, north)))?;
    let ghost =
        world.act(user, Act::PlaceGhost { recipe: task.recipe.id, at: plot.centre(), facing })?;
    let ghost = ghost.entity().ok_or(Refusal::NothingHappens)?;
    let (mut observer, board) = (Unobserved, task.board(rules));
    let mut sandbox = Sandbox::new(world, &mut observer);
    let mut builder = Builder::new(&mut sandbox, user, board.as_slice());
    let begun = builder.open(task.recipe, Some(ghost))?;
    builder.finish(task.recipe, begun)
}
