//! Carrying a structure that is loose.

use hullwright_core::view::Place;
use hullwright_core::{Direction, EntityId, Name, Tile, name};
use hullwright_kernel::rules::Layers;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Refusal, Switch};

use crate::footprint::FootprintWorld;

/// The container of an actor that holds what they have lifted.
fn shoulder() -> Name {
    name!("shoulder")
}

/// Structures that are carried.
#[easy_ext::ext(LiftingEntity)]
pub impl<'w> EntityRef<'w> {
    /// The structure that this actor has lifted.
    fn lifted(self) -> Option<EntityRef<'w>> {
        self.contents(shoulder()).next()?.entity()
    }

    /// Whether it is a structure that could be lifted, by someone beside it.
    ///
    /// # Errors
    /// That it is anchored, or no structure.
    fn check_liftable(self) -> Result<(), Refusal> {
        match self.is_loose() && !self.def().is_item {
            true => Ok(()),
            false if self.is(Switch::Anchored) => {
                Err(Refusal::MustBe { switch: Switch::Anchored, on: false })
            }
            false => Err(Refusal::NothingHappens),
        }
    }

    /// Whether there would be room for it at a tile.
    ///
    /// # Errors
    /// That a tile has no floor, or what is in the way.
    fn check_room_at(self, tile: Tile, facing: Direction) -> Result<(), Refusal> {
        let (world, is_solid) = (self.world(), self.def().layers().meets(Layers::WALKING));
        self.footprint().placed(tile, facing).tiles().try_for_each(|tile| {
            world.check_tile(tile)?;
            world.has_floor(tile).then_some(()).ok_or(Refusal::NoFloor)?;
            let here = world.entities_on(tile).filter(|it| it.id() != self.id() && !it.is_actor());
            let mut others =
                here.map(EntityRef::def).chain(world.unloaded_on(tile).map(|own| own.0));
            let other = others.find(|def| is_solid && def.layers().meets(Layers::WALKING));
            other.map_or(Ok(()), |def| Err(Refusal::Obstructed(def.id)))
        })
    }
}

/// Structures that are carried.
#[easy_ext::ext(LiftingWorld)]
pub impl WorldState {
    /// Has an actor drop the structure that they have lifted, where they stand.
    fn drop_lifted(&mut self, actor: EntityId) {
        if self.entity(actor).is_some_and(|it| it.has_container(shoulder())) {
            self.empty_container(actor, shoulder());
            self.remove_empty_container(actor, shoulder());
        }
    }
}

pub(crate) fn lift(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
) -> Result<(), Refusal> {
    let (actor, found) = (world.find(user)?, world.find(target)?);
    actor.reach(found)?;
    found.check_liftable()?;
    if actor.lifted().is_some() {
        return Err(Refusal::HandsFull);
    } else if world.is_within(actor.place(), target) {
        return Err(Refusal::InsideItself);
    }
    world.move_entity(target, Place::Inside(user, shoulder()));
    Ok(())
}

pub(crate) fn set_down(
    world: &mut WorldState,
    user: EntityId,
    at: Tile,
    facing: Direction,
) -> Result<(), Refusal> {
    let actor = world.find(user)?;
    let (load, from) = (actor.lifted().ok_or(Refusal::HandEmpty)?, actor.position());
    let nearest = load.footprint().placed(at, facing).nearest(from.tile()).centre();
    world.check_line((from, nearest), WorldState::REACH, Layers::REACH, |_, _| true)?;
    load.check_room_at(at, facing)?;
    let load = load.id();
    world.rotate(load, facing.into());
    world.move_entity(load, at.into());
    world.remove_empty_container(user, shoulder());
    Ok(())
}
