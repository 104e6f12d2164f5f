//! What a world and its entities can say about their cargo network.

use hullwright_cargo::{Block, DisplayChanges, Network, Stats, Status};
use hullwright_core::{Decimal, Face, Faces, Name, Seconds, Ticks, Tile};
use hullwright_kernel::{EntityRef, World, WorldState};
use hullwright_protocol::Ware;

use crate::host::{WorldHost, with_network};
use crate::pace::network_settings;
use crate::state::{idle_network, member_id};

/// The cargo network of a world.
#[easy_ext::ext(LogisticsWorld)]
pub impl WorldState {
    /// The ticks between two turns of a cargo block.
    fn cargo_interval(&self) -> Ticks {
        Ticks(network_settings(self).interval.get().into())
    }

    /// How much of the cargo network is awake. It takes time in proportion to its size.
    fn cargo_stats(&self) -> Stats {
        idle_network(self).map(Network::stats).unwrap_or_default()
    }

    /// The duct or cargo block that is at work on a tile.
    fn cargo_on(&self, tile: Tile) -> Option<EntityRef<'_>> {
        self.entity(member_id(self, tile)?)
    }
}

/// An entity's part in the cargo network.
#[easy_ext::ext(LogisticsEntity)]
pub impl<'w> EntityRef<'w> {
    /// Its groups, faces, rate and machine, if it is a cargo block at work.
    fn cargo_block(self) -> Option<&'w Block<Ware>> {
        in_network(self).and_then(|(network, tile)| network.block(tile))
    }

    /// The faces by which it is linked to ducts and cargo blocks.
    fn cargo_links(self) -> Faces {
        let Some((network, home)) = in_network(self) else { return Faces::default() };
        network
            .wings(home)
            .iter()
            .chain([&home])
            .flat_map(|&tile| network.links(tile).iter())
            .collect()
    }

    /// Whether a duct or another block is linked to one of its groups.
    fn has_link_to(self, group: Name) -> bool {
        in_network(self).is_some_and(|(network, home)| {
            network.wings(home).iter().chain([&home]).any(|&tile| {
                let group_on = |face: Face| network.block(tile)?.faces[face as usize];
                network.links(tile).iter().any(|face| group_on(face) == Some(group))
            })
        })
    }

    /// Whether items would pass through a face, and if not, why. An extractor's back answers for its
    /// intake. Along the side of a large block, the first edge that is linked answers, or else one with a group.
    fn cargo_status(self, face: Face) -> Status {
        let status = |(network, home): (&Network<_>, Tile)| {
            let is_open = |tile| network.block(tile).is_some_and(|it| it.group_on(face).is_some());
            let tiles = [home].into_iter().chain(network.wings(home).iter().copied());
            let tile = tiles
                .min_by_key(|&it| (!network.links(it).has(face), !is_open(it)))
                .unwrap_or(home);
            network.status(&WorldHost::new(self.world()), tile, face)
        };
        in_network(self).map_or(Status::NotInPlace, status)
    }

    /// The groups behind this extractor or inserter that it could use, sorted.
    fn cargo_choices(self) -> Vec<Name> {
        in_network(self).map(|(network, tile)| network.groups_behind(tile)).unwrap_or_default()
    }

    /// The one that it uses.
    fn cargo_choice(self) -> Option<Name> {
        in_network(self).and_then(|(network, tile)| network.chosen_group(tile))
    }

    /// The items per second that a meter shows, to two decimals.
    fn cargo_reading(self) -> Option<Decimal> {
        let (arrived, intervals) = self.cargo_block()?.machine.as_ref()?.reading()?;
        let ticks = u128::from(self.world().cargo_interval().0) * u128::from(intervals);
        let Ticks(per_second) = self.world().rate().ticks(Seconds::whole(1));
        let hundredths = (u128::from(arrived.0) * u128::from(per_second) * 100 + ticks / 2) / ticks;
        Some(Decimal::from_millionths(i64::try_from(hundredths * 10_000).unwrap_or(i64::MAX)))
    }
}

fn in_network<'w>(entity: EntityRef<'w>) -> Option<(&'w Network<Ware>, Tile)> {
    let (world, tile) = (entity.world(), entity.position().tile());
    member_id(world, tile).filter(|&member| member == entity.id())?;
    Some((idle_network(world)?, tile))
}

/// What a host needs to draw ducts.
#[easy_ext::ext(DuctDisplays)]
pub impl World {
    /// How the boxes that draw ducts in three dimensions have changed since the last call. The first
    /// call gives all, and so does the first after [`World::reload`].
    fn take_duct_displays(&mut self) -> DisplayChanges {
        if idle_network(self).is_none() {
            return DisplayChanges::default();
        }
        self.lend_state(|world| with_network(world, |network, _| network.take_displays()))
    }
}
