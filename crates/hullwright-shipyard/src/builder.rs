//! The ship builder: hulls, systems and crew, into a world and out of it.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Tile};
use hullwright_world::crew::Goal;
use hullwright_world::prelude::*;
use hullwright_world::rules::Access;
use hullwright_world::{Command, EntityRef, Refusal, Switch, World};

use crate::ledger::{Fitting, Hire, Ledger, Removed, label};
use crate::{Merchandise, Offer, Ship};

/// Where systems wait that have been taken out: on a deck that nobody walks on or draws.
const DOCK: Tile = Tile { deck: i16::MIN, ..Tile::new(0, 0) };

fn find(world: &World, id: EntityId) -> Result<EntityRef<'_>, Refusal> {
    world.entity(id).ok_or(Refusal::NoEntity(id))
}

impl Ship {
    /// Lays its floors and spawns its fixtures, but no system or crew. That also serves for an enemy's ship.
    ///
    /// # Errors
    /// If the world refuses one of them.
    pub fn build_hull(&self, world: &mut World) -> Result<(), Refusal> {
        for &(tile, floor) in &self.floors {
            world.apply(Command::lay_floor(floor, tile, tile))?;
        }
        for &(tile, prototype, facing, count) in &self.fixtures {
            let is_item = world.rules().find_entity(prototype)?.is_item;
            world.apply(match is_item || count != Count::ONE {
                true => Command::Stock { prototype, count, place: tile.into() },
                false => Command::Spawn {
                    prototype,
                    place: tile.into(),
                    rotation: facing.into(),
                    count: None,
                },
            })?;
        }
        Ok(())
    }
}

/// Spawns what an offer is, whole or not at all.
pub(crate) fn deliver(world: &mut World, offer: &Offer, tile: Tile) -> Result<EntityId, Refusal> {
    let entity = world.create(match offer.merchandise {
        Merchandise::System { kit, .. } => {
            Command::spawn(kit.map_or(offer.entity, |(kit, _)| kit), tile)
        }
        Merchandise::Crew => {
            Command::SpawnActor { prototype: Some(offer.entity), at: tile.centre(), hands: 2 }
        }
    })?;
    let mut commands = vec![match offer.merchandise {
        Merchandise::System { .. } => {
            Command::SetSwitch { entity, switch: Switch::Anchored, on: true }
        }
        Merchandise::Crew => Command::Enlist {
            entity,
            traits: Some(find(world, entity)?.traits().unwrap_or_default()),
        },
    }];
    if let Merchandise::System { kit: Some((_, node)), .. } = offer.merchandise
        && find(world, entity)?.node().is_some_and(|here| here.name != node)
    {
        commands.push(Command::SetNode { entity, node });
    }
    commands.extend(offer.contents.iter().map(|&(container, prototype, count)| Command::Stock {
        prototype,
        count,
        place: Place::Inside(entity, container),
    }));
    commands.push(Command::Seal { entity });
    let outcome = commands.into_iter().try_for_each(|command| world.apply(command).map(drop));
    outcome.map(|()| entity).inspect_err(|_| _ = world.apply(Command::Delete { entity }))
}

/// Has the crew complete a system that is not finished.
fn ask_for_completion(world: &mut World, entity: EntityId, system: Name) {
    if world.entity(entity).is_some_and(|found| !is_finished(found, system)) {
        // One that has no way there stays as it is.
        _ = world.apply(Command::assign(entity, Goal::Build { result: Some(system) }));
    }
}

pub(crate) fn is_finished(entity: EntityRef<'_>, system: Name) -> bool {
    let end = entity.world().rules().entity(system).and_then(|def| def.buildable());
    entity.prototype() == system && entity.node_id() == end.map(|end| end.node)
}

fn is_part_of(entity: EntityRef<'_>, container: Name) -> bool {
    entity.def().container(container).is_none_or(|container| container.access == Access::Sealed)
}

/// Deletes an entity, but not what it holds.
pub(crate) fn dismiss(world: &mut World, entity: EntityId) -> Result<(), Refusal> {
    for container in find(world, entity)?.containers().collect::<Vec<_>>() {
        world.apply(Command::Empty { entity, container })?;
    }
    world.apply(Command::Delete { entity }).map(drop)
}

impl Ledger {
    /// Makes an entity that has been delivered the system of an empty room.
    pub(crate) fn fit(
        &mut self,
        world: &mut World,
        room: Name,
        offer: &Offer,
        entity: EntityId,
    ) -> Result<(), Refusal> {
        let found = find(world, entity)?;
        let mut parts = Vec::<(Name, Name, Count)>::new();
        for container in found.containers().filter(|&container| is_part_of(found, container)) {
            for item in found.contents(container) {
                match parts
                    .iter_mut()
                    .find(|part| (part.0, part.1) == (container, item.def().usual))
                {
                    Some(part) => part.2 += item.count(),
                    None => parts.push((container, item.def().usual, item.count())),
                }
            }
        }
        let node = found.node().map(|node| node.name);
        world.apply(Command::Label { label: label(room), entity: Some(entity) })?;
        self.fittings.insert(
            room,
            Fitting { offer: offer.id, system: offer.entity, paid: offer.price, node, parts },
        );
        ask_for_completion(world, entity, offer.entity);
        Ok(())
    }

    pub(crate) fn sign_on(&mut self, world: &World, offer: Name, entity: EntityId, tile: Tile) {
        self.hires.retain(|hire| world.exists(hire.entity));
        self.hires.push(Hire { offer, entity, tile });
    }

    /// Takes the system out of a room, and leaves there all that it held. The parts that it came with go
    /// with it, unless it has been taken apart too far to earn a refund.
    pub(crate) fn take_out(
        &mut self,
        world: &mut World,
        room: Name,
    ) -> Result<Option<Removed>, Refusal> {
        let Some((fitting, Some(old))) = self.system_in(world, room) else { return Ok(None) };
        let (entity, stood_at, is_intact) = (old.id(), old.position(), fitting.is_intact(old));
        let (was_anchored, was_sealed) = (old.is(Switch::Anchored), old.is_sealed());
        let stays =
            |&container: &Name| is_intact && fitting.parts.iter().any(|part| part.0 == container);
        let containers: Vec<_> = old.containers().filter(|container| !stays(container)).collect();
        let jobs: Vec<_> = old.jobs().map(|job| job.id()).collect();
        let mut removed = Removed {
            fitting: fitting.clone(),
            entity,
            stood_at,
            was_anchored,
            was_sealed,
            returned: Vec::new(),
        };

        let on_tile = |world: &World| {
            world.entities_on(stood_at.tile()).map(EntityRef::id).collect::<Vec<_>>()
        };
        for container in containers {
            let before = on_tile(world);
            world.apply(Command::Empty { entity, container })?;
            for item in on_tile(world).into_iter().filter(|item| !before.contains(item)) {
                world.apply(Command::Seal { entity: item })?;
                removed.returned.push((item, container));
            }
        }
        jobs.into_iter().try_for_each(|job| world.apply(Command::CancelJob { job }).map(drop))?;
        world.apply(Command::Move { entity, to: DOCK.into() })?;
        self.vacate(world, room)?;
        Ok(Some(removed))
    }

    pub(crate) fn vacate(&mut self, world: &mut World, room: Name) -> Result<(), Refusal> {
        self.fittings.remove(&room);
        world.apply(Command::Label { label: label(room), entity: None }).map(drop)
    }

    /// The reverse of [`Ledger::take_out`].
    pub(crate) fn put_back(
        &mut self,
        world: &mut World,
        room: Name,
        removed: Removed,
    ) -> Result<(), Refusal> {
        let Removed { fitting, entity, stood_at, was_anchored, was_sealed, returned } = removed;
        world.apply(Command::Move { entity, to: stood_at.into() })?;
        world.apply(Command::Label { label: label(room), entity: Some(entity) })?;
        ask_for_completion(world, entity, fitting.system);
        self.fittings.insert(room, fitting);
        let back = returned.into_iter().map(|(item, container)| Command::Move {
            entity: item,
            to: Place::Inside(entity, container),
        });
        let anchor = Command::SetSwitch { entity, switch: Switch::Anchored, on: was_anchored };
        // What no longer fits, or has no floor to be fixed to, stays loose in the room.
        back.chain([anchor])
            .chain(was_sealed.then_some(Command::Seal { entity }))
            .for_each(|command| _ = world.apply(command));
        Ok(())
    }
}

impl Removed {
    /// Ends the wait of a system whose removal will not be undone.
    pub(crate) fn scrap(self, world: &mut World) {
        // The host may have deleted it already.
        _ = world.apply(Command::Delete { entity: self.entity });
    }
}
