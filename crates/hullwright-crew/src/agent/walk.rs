//! Walking, tick by tick, and through doors.

use hullwright_core::{EntityId, Length, Position, Seconds, Tile};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Act, Command, Stall, Switch};

use super::{Agent, NEXT_TICK, Pause, Step};
use crate::map::{Passage, find_route, is_site, passage, span};
use crate::state::{crew_of, sight_of};

/// How long a door is given to open.
const DOOR_TIME: Seconds = Seconds::from_millis(400);

/// How far one goes to get off a site.
const ASIDE: u32 = 12;

impl Agent<'_> {
    /// Goes on to the middle of the next tile, if that has been set out for.
    pub(super) fn finish_stride(&mut self) -> Step {
        let at = self.me()?.position();
        match self.crew.route.last() {
            Some(&next) if at != at.tile().centre() && span(at.tile(), next) <= 1 => {
                self.stride(next)
            }
            _ => Ok(()),
        }
    }

    /// Ends the walk at the next middle of a tile.
    pub(super) fn halt(&mut self) {
        let is_between = self.me().is_ok_and(|me| me.position() != me.position().tile().centre());
        let next = self.crew.route.pop().filter(|_| is_between);
        (self.crew.route, self.crew.bound_for) = (Vec::from_iter(next), None);
    }

    fn stride(&mut self, next: Tile) -> Step {
        let (entity, (at, to)) = (self.id, (self.me()?.position(), next.centre()));
        let per_second = self.world.rate().ticks(Seconds::whole(1)).0.cast_signed();
        let pace = (i64::from(Length::from(self.crew.traits.speed).0) / per_second).max(2);
        let left = at.distance(to).map_or(0, |left| i64::from(left.0));
        let part = |from: Length, to: Length| {
            Length(from.0 + ((i64::from(to.0) - i64::from(from.0)) * pace / left) as i32)
        };
        let now = if left <= pace {
            to
        } else {
            Position { x: part(at.x, to.x), y: part(at.y, to.y), ..at }
        };
        if let Some(facing) = at.direction_to(to).filter(|_| at == at.tile().centre()) {
            self.world.rotate(entity, facing.into());
        }
        if now == to {
            self.crew.route.pop();
        }
        if let Err(refusal) = self.send(Command::Move { entity, to: now.into() }) {
            self.crew.route.clear();
            return Err(refusal);
        }
        Err(NEXT_TICK)
    }

    /// Shuts the door that was opened last, once they are through and nobody else is in it.
    pub(super) fn shut_door(&mut self) -> Option<()> {
        let (door, here) = (self.world.entity(self.crew.door?), self.me().ok()?.position().tile());
        let tile = door.map(|door| door.position().tile());
        (tile != Some(here) && tile != self.crew.route.last().copied()).then_some(())?;
        let (target, tile) = (self.crew.door.take()?, tile?);
        let around = tile.offset(-1, -1).through(tile.offset(1, 1));
        let is_coming = |other: EntityRef<'_>| {
            other.is_actor()
                && (other.position().tile() == tile
                    || crew_of(other).is_some_and(|c| c.route.last() == Some(&tile)))
        };
        (!around.flat_map(|near| self.world.entities_on(near)).any(is_coming)).then_some(())?;
        self.act(Act::Set { target, switch: Switch::Open, on: false }).ok().map(drop)
    }

    /// Sees to it that they stand where `suits`, which is at most `slack` tiles from `aim`.
    pub(super) fn go(
        &mut self,
        (aim, slack): (Tile, u32),
        suits: impl Fn(&WorldState, Position) -> bool,
    ) -> Step {
        let at = self.me()?.position();
        let here = at.tile();
        if suits(self.world, at) {
            self.crew.route.clear();
            self.shut_door();
            return Ok(());
        }
        let is_open = |&next: &Tile| {
            span(here, next) == 1 && passage(self.world, here, next) != Passage::Shut
        };
        if self.crew.bound_for != Some(aim) || !self.crew.route.last().is_some_and(is_open) {
            let range = 2 * sight_of(self.crew.traits);
            let route = find_route(self.world, here, (aim, slack), range, |tile| {
                suits(self.world, tile.centre())
            });
            (self.crew.route, self.crew.bound_for) = (route.ok_or(Stall::NoWay)?, Some(aim));
            self.crew.route.pop_if(|first| first.centre() == at);
        }
        self.shut_door();
        let next = *self.crew.route.last().ok_or(Stall::NoWay)?;
        if let Passage::Door(target) = passage(self.world, here, next) {
            self.act(Act::Set { target, switch: Switch::Open, on: true })?;
            self.crew.door = Some(target);
            return Err(Pause::Wait(self.world.rate().ticks(DOOR_TIME)));
        }
        self.stride(next)
    }

    /// Sees to it that an entity, or what it is in, can be touched. Nobody builds where they stand.
    pub(super) fn approach(&mut self, target: EntityId) -> Step {
        let family = std::iter::successors(Some(self.world.find(target)?), |inner| inner.holder());
        let outer = family.last().filter(|outer| outer.id() != self.id);
        let Some((id, tile)) = outer.map(|outer| (outer.id(), outer.position().tile())) else {
            return Ok(());
        };
        let is_site = outer.is_some_and(|outer| !outer.def().is_item);
        self.go((tile, 1), |world, at| {
            !(is_site && at.tile() == tile)
                && world
                    .entity(id)
                    .is_some_and(|outer| outer.check_reach_from(at, WorldState::REACH).is_ok())
        })
    }

    /// Sees to it that they stand on no site.
    pub(super) fn step_aside(&mut self) -> Step {
        let here = self.me()?.position().tile();
        let aim = self.crew.bound_for.filter(|_| !self.crew.route.is_empty()).unwrap_or(here);
        self.go((aim, ASIDE), |world, at| !is_site(world, at.tile()))
    }
}
