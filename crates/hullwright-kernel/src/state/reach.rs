//! What an actor can touch and see.

use hullwright_core::view::Place;
use hullwright_core::{EntityId, Face, Length, Position, Tile, name};
use hullwright_protocol::{Refusal, Switch};

use super::WorldState;
use super::entity_ref::EntityRef;
use crate::rules::{Bounds, Layers, Spill};

impl WorldState {
    /// How far an actor's hand goes.
    pub const REACH: Length = Length(1500);

    /// The first entity on `layers` that the line between two points passes through and for which
    /// `counts` is true. It is asked about the entity and the box that was hit.
    pub fn obstacle(
        &self,
        from: Position,
        to: Position,
        layers: Layers,
        counts: impl Fn(EntityRef<'_>, Bounds) -> bool,
    ) -> Option<EntityRef<'_>> {
        self.obstacle_except(None, (from, to), layers, counts)
    }

    #[inline]
    fn obstacle_except(
        &self,
        except: Option<EntityId>,
        (from, to): (Position, Position),
        layers: Layers,
        counts: impl Fn(EntityRef<'_>, Bounds) -> bool,
    ) -> Option<EntityRef<'_>> {
        let except = except.map(EntityId::index);
        self.space.find_between(from.tile(), to.tile(), |cell| {
            let near = self.space.entities_in(Some(cell).filter(|cell| cell.has_obstacle)?);
            let others = near.iter().filter(|&&index| Some(index as usize) != except);
            others.filter_map(|&index| self.entity_at(index)).find(|&entity| {
                entity.solids().any(|(fixture, bounds)| {
                    fixture.layer.meets(layers)
                        && bounds.is_crossed(from, to)
                        && counts(entity, bounds)
                })
            })
        })
    }

    /// Whether the line between two points is short and clear. What `from` is inside never counts.
    ///
    /// # Errors
    /// That it is too far, or behind something.
    pub fn check_line(
        &self,
        (from, to): (Position, Position),
        range: Length,
        layers: Layers,
        counts: impl Fn(EntityRef<'_>, Bounds) -> bool,
    ) -> Result<(), Refusal> {
        self.check_line_except(None, (from, to), range, layers, counts)
    }

    #[inline]
    fn check_line_except(
        &self,
        except: Option<EntityId>,
        (from, to): (Position, Position),
        range: Length,
        layers: Layers,
        counts: impl Fn(EntityRef<'_>, Bounds) -> bool,
    ) -> Result<(), Refusal> {
        if !from.is_within(range, to) {
            return Err(Refusal::TooFar);
        }
        match self.obstacle_except(except, (from, to), layers, |e, bounds| {
            !bounds.contains(from) && counts(e, bounds)
        }) {
            Some(obstacle) => Err(Refusal::Obstructed(obstacle.prototype())),
            None => Ok(()),
        }
    }
}

impl<'w> EntityRef<'w> {
    /// Whether this actor can touch `target`.
    ///
    /// # Errors
    /// That it is too far, shut away, or behind something.
    pub fn reach(self, target: Self) -> Result<(), Refusal> {
        self.reach_within(WorldState::REACH, target)
    }

    /// As [`EntityRef::reach`], with another length of arm.
    ///
    /// # Errors
    /// That it is too far, shut away, or behind something.
    pub fn reach_within(self, range: Length, target: Self) -> Result<(), Refusal> {
        let mut outer = target;
        while let (Place::Inside(_, container), Some(holder)) = (outer.place(), outer.holder()) {
            if holder.id() == self.id() || outer.place() == self.place() {
                return Ok(());
            } else if !holder.is_accessible(container) {
                return Err(Refusal::ShutAway);
            }
            outer = holder;
        }
        if let Some(enclosure) = self.enclosure() {
            return if enclosure.id() == target.id() { Ok(()) } else { Err(Refusal::ShutAway) };
        }
        outer.check_reach_from(self.position(), range)
    }

    /// Whether an actor at a position could touch this, which is in no container.
    ///
    /// # Errors
    /// That it is too far, or behind something.
    pub fn check_reach_from(self, from: Position, range: Length) -> Result<(), Refusal> {
        let (world, at) = (self.world(), self.position_nearest(from));
        if at.deck != from.deck && self.is_built_from_ladder(from.tile()) {
            return Ok(());
        }
        // Only what is fixed and flat, such as a cable, is out of reach under a wall.
        let lies_under = || {
            self.is(Switch::Anchored)
                && self.def().body.is_empty()
                && !self.def().has_component(name!("WallMount"))
        };
        let plan = self.ghost().and_then(|ghost| world.rules.ghosts.get(&ghost.recipe));
        world.check_line_except(
            Some(self.id()),
            (from, at),
            range,
            Layers::REACH,
            |other, bounds| match plan {
                Some(plan) => {
                    let is_on_tile =
                        other.is(Switch::Anchored) && other.covers().contains(at.tile());
                    !(plan.ignores_anchored && is_on_tile)
                }
                None => !bounds.contains(at) || lies_under(),
            },
        )
    }

    /// Whether it is a ghost in the empty space at the top of a ladder, which is how a new deck is begun.
    fn is_built_from_ladder(self, foot: Tile) -> bool {
        let (world, top) = (self.world(), self.position().tile());
        let is_ladder =
            |other: Self| other.is(Switch::Anchored) && other.def().has_component(name!("Ladder"));
        self.ghost().is_some()
            && foot.beside(Face::Up) == top
            && world.floor(top).is_none()
            && world.entities_on(foot).any(|other| other.ghost().is_none() && is_ladder(other))
    }

    /// What it is shut inside. A seat does not count.
    pub fn enclosure(self) -> Option<Self> {
        let (Place::Inside(_, container), holder) = (self.place(), self.holder()?) else {
            return None;
        };
        let is_seat = holder.def().container(container).is_some_and(|c| c.spill == Spill::Always);
        (!is_seat).then_some(holder)
    }
}
