//! Walking along a route, tick by tick, through doors and up ladders.

use hullwright_core::{Decimal, EntityId, Face, Length, Position, Seconds, Ticks, Tile};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Act, Command, Refusal, Switch};

use crate::cell::{SIDES, is_door, obstruction_of};
use crate::content::{CLIMB_TIME, Paces, STEP};
use crate::map::{NavigationWorld, Route, span};

/// How long a door is given to open.
const DOOR_TIME: Seconds = Seconds::from_millis(400);

/// What came of one turn of a [`Walker`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// They are on their way. Their next turn is after this long.
    Wait(Ticks),
    /// There is no more of the route.
    Arrived,
    /// The next step cannot be taken, and the route has been dropped.
    Blocked,
}

/// How far an actor has got along a route. A system that moves its own actors keeps and saves one for each.
#[derive(Clone, Debug, Default)]
pub struct Walker {
    /// The tiles still to walk to, the next one last.
    pub route: Vec<Tile>,
    /// A door that they have opened, and will shut behind them.
    pub door: Option<EntityId>,
}

fn is_between_tiles(at: Position) -> bool {
    at != at.tile().centre()
}

/// A shut door that a step would run into.
fn door_between(world: &WorldState, from: Tile, to: Tile) -> Option<EntityId> {
    let face = Face::ALL.into_iter().find(|&face| from.beside(face) == to)?;
    let shut_on =
        |tile| world.entities_on(tile).filter(|it| is_door(it.def()) && !it.is(Switch::Open));
    let ahead = shut_on(to).find(|&door| {
        obstruction_of(door, to).is_solid || obstruction_of(door, to).sides.has(face.opposite())
    });
    ahead
        .or_else(|| shut_on(from).find(|&door| obstruction_of(door, from).sides.has(face)))
        .map(EntityRef::id)
}

impl Walker {
    /// Sets out along a route, from a position on its first tile.
    pub fn follow(&mut self, route: Route, from: Position) {
        self.route = route.tiles;
        self.route.reverse();
        self.route.pop_if(|first| first.centre() == from);
    }

    /// The tile whose middle they have set out for and not reached.
    pub fn stepping_to(&self, at: Position) -> Option<Tile> {
        let is_near = |next: &Tile| span(at.tile(), *next) <= 1 && next.deck == at.deck;
        self.route.last().copied().filter(|next| is_between_tiles(at) && is_near(next))
    }

    /// Ends the walk at the next middle of a tile.
    pub fn halt(&mut self, at: Position) {
        self.route = Vec::from_iter(self.stepping_to(at));
    }

    /// Takes an actor's turn, at `speed` tiles a second.
    ///
    /// # Errors
    /// If they cannot be moved, or cannot open a door. The route has been dropped then.
    pub fn advance(
        &mut self,
        world: &mut WorldState,
        actor: EntityId,
        speed: Decimal,
    ) -> Result<Stride, Refusal> {
        let outcome = self.try_advance(world, actor, speed);
        if !matches!(outcome, Ok(Stride::Wait(_))) {
            self.route.clear();
        }
        outcome
    }

    fn try_advance(
        &mut self,
        world: &mut WorldState,
        user: EntityId,
        speed: Decimal,
    ) -> Result<Stride, Refusal> {
        let at = world.find(user)?.position();
        if let Some(next) = self.stepping_to(at) {
            return self.stride(world, user, (at, next), speed);
        }
        self.shut_door(world, user);
        let (here, map) = (at.tile(), world.map());
        let Some(&next) = self.route.last() else { return Ok(Stride::Arrived) };
        if !map.can_step(here, next) {
            return Ok(Stride::Blocked);
        }
        let has_door = map.has_door(next) || map.has_door(here);
        drop(map);
        if let Some(target) = has_door.then(|| door_between(world, here, next)).flatten() {
            // One at the other end of a ladder is out of reach, and opens as they come through it.
            match next.deck == here.deck {
                true => _ = world.run_command(set_door(user, target, true))?,
                false => world.set_switch_by(target, Switch::Open, true, Some(user)),
            }
            self.door = Some(target);
            return Ok(Stride::Wait(world.rate().ticks(DOOR_TIME)));
        } else if next.deck != here.deck {
            self.route.pop();
            world.run_command(Command::Move { entity: user, to: next.into() })?;
            return Ok(Stride::Wait(world.rate().ticks(CLIMB_TIME)));
        }
        if let Some(facing) = at.direction_to(next.centre()) {
            world.rotate(user, facing.into());
        }
        self.stride(world, user, (at, next), speed)
    }

    fn stride(
        &mut self,
        world: &mut WorldState,
        entity: EntityId,
        (at, next): (Position, Tile),
        speed: Decimal,
    ) -> Result<Stride, Refusal> {
        let (to, paces) = (next.centre(), Paces::of(world.rules()));
        let floor = paces.and_then(|_| world.floor(at.tile()));
        let pace = floor.map_or(STEP.into(), |floor| i64::from(Paces::on(paces, floor.id)));
        let per_second = world.rate().ticks(Seconds::whole(1)).0.cast_signed();
        let length =
            (i64::from(Length::from(speed).0) * i64::from(STEP) / (pace * per_second)).max(2);
        let left = at.distance(to).map_or(0, |left| i64::from(left.0));
        let part = |from: Length, to: Length| {
            Length(from.0 + ((i64::from(to.0) - i64::from(from.0)) * length / left) as i32)
        };
        let now = match left <= length {
            true => to,
            false => Position { x: part(at.x, to.x), y: part(at.y, to.y), ..at },
        };
        if now == to {
            self.route.pop();
        }
        world.run_command(Command::Move { entity, to: now.into() })?;
        Ok(Stride::Wait(Ticks(1)))
    }

    /// Shuts the door that was opened last, once they are through and nobody else is in it or coming.
    pub fn shut_door(&mut self, world: &mut WorldState, user: EntityId) -> Option<()> {
        let target = self.door?;
        let (door, here) = (world.entity(target), world.entity(user)?.position().tile());
        let tile = door.map(|door| door.position().tile());
        (tile != Some(here) && tile != self.route.last().copied()).then_some(())?;
        self.door = None;
        let tile = tile?;
        let mut beside = SIDES.into_iter().flat_map(|side| world.entities_on(tile.beside(side)));
        let is_in_use = world.entities_on(tile).any(EntityRef::is_actor)
            || beside.any(|it| it.is_actor() && it.id() != user && is_between_tiles(it.position()));
        drop(beside);
        (!is_in_use).then_some(())?;
        world.run_command(set_door(user, target, false)).ok().map(drop)
    }
}

fn set_door(user: EntityId, target: EntityId, on: bool) -> Command {
    Command::Act { user, act: Act::Set { target, switch: Switch::Open, on } }
}
