//! Which conductors are joined, and which network each device is on.
//!
//! None of this is saved. A network's number depends on the order of building, so nothing that a
//! world shows may depend on it: networks are always taken in the order of their devices' ids.

use std::collections::{BTreeSet, VecDeque};
use std::mem::take;

use foldhash::HashMap;
use hullwright_core::{EntityId, Face, Faces, Region, Tile};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::def::ConductorDef;
use crate::sockets::{Sockets, Spot, reached};
use crate::units::Watts;

/// The power system's part of a world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Power {
    #[serde(skip)]
    pub(crate) networks: Networks,
    /// The region that is being unloaded, whose entities must not join again.
    #[serde(skip)]
    pub(crate) unloading: Option<Region>,
}

/// An index into `Networks::all`.
type NetworkId = usize;

/// The conductors on one spot, which act as one.
#[derive(Clone, Debug)]
struct Node {
    network: NetworkId,
    conductors: SmallVec<[(EntityId, ConductorDef); 1]>,
    /// The devices that are connected here.
    devices: SmallVec<[EntityId; 2]>,
}

impl Node {
    fn reaches(&self, face: Face) -> bool {
        self.conductors.iter().any(|(_, def)| def.reaches(face))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    /// How many spots it has.
    pub(crate) size: usize,
    pub(crate) devices: BTreeSet<EntityId>,
}

/// An anchored device.
#[derive(Clone, Debug)]
struct Plug {
    sockets: Sockets,
    /// The node that it is connected to.
    node: Option<Spot>,
    /// What it could give when its network was last balanced.
    can_give: Watts,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Networks {
    all: Vec<Network>,
    free: Vec<NetworkId>,
    nodes: HashMap<Spot, Node>,
    conductors: HashMap<EntityId, Spot>,
    plugs: HashMap<EntityId, Plug>,
    devices_on: HashMap<Spot, SmallVec<[EntityId; 2]>>,
    /// Devices that must be balanced again, each with the whole of its network.
    pub(crate) dirty: BTreeSet<EntityId>,
    /// Entities whose links may have changed, and must be drawn again.
    pub(crate) relinked: Vec<EntityId>,
}

impl Networks {
    /// The network that a device is connected to.
    pub(crate) fn of_device(&self, device: EntityId) -> Option<&Network> {
        self.at(self.plugs.get(&device)?.node?)
    }

    pub(crate) fn of_conductor(&self, conductor: EntityId) -> Option<&Network> {
        self.at(*self.conductors.get(&conductor)?)
    }

    fn at(&self, spot: Spot) -> Option<&Network> {
        Some(&self.all[self.nodes.get(&spot)?.network])
    }

    /// The faces across which a conductor is joined to another, or feeds a device.
    pub(crate) fn links(&self, conductor: EntityId) -> Faces {
        let Some(&spot) = self.conductors.get(&conductor) else { return Faces::default() };
        let devices = &self.nodes[&spot].devices;
        let feeds = |face: Face| devices.iter().any(|&id| self.lead(id) == Some(face.opposite()));
        Face::ALL.into_iter().filter(|&face| self.is_joined(spot, face) || feeds(face)).collect()
    }

    /// The side at which a device is connected, unless its conductor is under it.
    pub(crate) fn lead(&self, device: EntityId) -> Option<Face> {
        let plug = self.plugs.get(&device)?;
        plug.sockets.iter().find(|&socket| Some(reached(socket)) == plug.node)?.1
    }

    /// What a device could give when its network was last balanced.
    pub(crate) fn last_offer(&self, device: EntityId) -> Option<Watts> {
        Some(self.plugs.get(&device)?.can_give)
    }

    pub(crate) fn note_offer(&mut self, device: EntityId, can_give: Watts) {
        self.plugs.entry(device).and_modify(|plug| plug.can_give = can_give);
    }

    /// Notes where a conductor is anchored, or that it is not.
    pub(crate) fn place_conductor(&mut self, id: EntityId, place: Option<(Tile, ConductorDef)>) {
        let place = place.map(|(tile, def)| (Spot { tile, kind: def.network }, def));
        if self.conductors.get(&id).copied() == place.map(|(spot, _)| spot) {
            return;
        }
        if let Some(spot) = self.conductors.remove(&id) {
            self.cut(id, spot);
        }
        if let Some((spot, def)) = place {
            self.conductors.insert(id, spot);
            self.lay(id, spot, def);
        }
    }

    /// Notes where a device is anchored, or that it is not.
    pub(crate) fn place_device(&mut self, id: EntityId, place: Option<Sockets>) {
        if self.plugs.get(&id).map(|plug| &plug.sockets) == place.as_ref() {
            return;
        }
        self.connect(id, None);
        let old = self.plugs.remove(&id);
        for at in old.iter().flat_map(|plug| plug.sockets.spots()) {
            let others = self.devices_on.entry(at).or_default();
            others.retain(|other| *other != id);
            if others.is_empty() {
                self.devices_on.remove(&at);
            }
        }
        if let Some(sockets) = place {
            sockets.spots().for_each(|at| self.devices_on.entry(at).or_default().push(id));
            self.plugs.insert(id, Plug { sockets, node: None, can_give: 0 });
            self.connect(id, self.nearest_node(id));
        }
        self.dirty.insert(id);
    }

    fn is_joined(&self, spot: Spot, face: Face) -> bool {
        let reaches = |spot, face| self.nodes.get(&spot).is_some_and(|node| node.reaches(face));
        reaches(spot.beside(face), face.opposite()) && reaches(spot, face)
    }

    fn neighbours(&self, spot: Spot) -> SmallVec<[Spot; 6]> {
        let joined = Face::ALL.into_iter().filter(|&face| self.is_joined(spot, face));
        joined.map(|face| spot.beside(face)).collect()
    }

    fn nearest_node(&self, device: EntityId) -> Option<Spot> {
        self.plugs
            .get(&device)?
            .sockets
            .iter()
            .map(reached)
            .find(|spot| self.nodes.contains_key(spot))
    }

    fn node_mut(&mut self, spot: Spot) -> &mut Node {
        self.nodes.get_mut(&spot).expect("the spot has a conductor")
    }

    fn new_network(&mut self) -> NetworkId {
        self.free.pop().unwrap_or_else(|| {
            self.all.push(Network::default());
            self.all.len() - 1
        })
    }

    fn mark_dirty(&mut self, network: NetworkId) {
        self.dirty.extend(self.all[network].devices.first());
    }

    fn mark_relinked(&mut self, spot: Spot) {
        let conductors = self.nodes.get(&spot).into_iter().flat_map(|node| &node.conductors);
        self.relinked.extend(conductors.map(|&(id, _)| id));
    }

    /// Connects an anchored device to another node, or to none.
    fn connect(&mut self, id: EntityId, to: Option<Spot>) {
        let Some(plug) = self.plugs.get_mut(&id).filter(|plug| plug.node != to) else { return };
        let from = std::mem::replace(&mut plug.node, to);
        self.relinked.push(id);
        let old = from.map(|spot| {
            self.mark_relinked(spot);
            let node = self.node_mut(spot);
            node.devices.retain(|other| *other != id);
            node.network
        });
        let new = to.map(|spot| {
            self.mark_relinked(spot);
            let node = self.node_mut(spot);
            node.devices.push(id);
            node.network
        });
        if old != new {
            if let Some(old) = old {
                self.all[old].devices.remove(&id);
                self.mark_dirty(old);
            }
            if let Some(new) = new {
                self.all[new].devices.insert(id);
            }
            self.dirty.insert(id);
        }
    }

    fn reconnect_around(&mut self, spot: Spot) {
        for at in [spot].into_iter().chain(Face::ALL.map(|face| spot.beside(face))) {
            for id in self.devices_on.get(&at).cloned().unwrap_or_default() {
                self.connect(id, self.nearest_node(id));
            }
        }
    }

    fn lay(&mut self, id: EntityId, spot: Spot, def: ConductorDef) {
        if !self.nodes.contains_key(&spot) {
            let network = self.new_network();
            self.all[network].size = 1;
            let node = Node { network, conductors: SmallVec::new(), devices: SmallVec::new() };
            self.nodes.insert(spot, node);
        }
        self.node_mut(spot).conductors.push((id, def));
        self.mark_relinked(spot);
        for neighbour in self.neighbours(spot) {
            self.mark_relinked(neighbour);
            self.merge(spot, neighbour);
        }
        self.reconnect_around(spot);
    }

    /// Makes one network of those at two spots, at the cost of walking the smaller.
    fn merge(&mut self, one: Spot, other: Spot) {
        let mut sides = [one, other].map(|spot| (spot, self.nodes[&spot].network));
        sides.sort_by_key(|&(_, network)| self.all[network].size);
        let [(start, small), (_, large)] = sides;
        if small == large {
            return;
        }
        let both_have_devices = [small, large].iter().all(|&n| !self.all[n].devices.is_empty());
        let mut open = vec![start];
        while let Some(spot) = open.pop() {
            if self.nodes[&spot].network == small {
                self.move_node(spot, large);
                open.extend(self.neighbours(spot));
            }
        }
        self.free.push(small);
        if both_have_devices {
            self.mark_dirty(large);
        }
    }

    fn move_node(&mut self, spot: Spot, to: NetworkId) {
        let node = self.node_mut(spot);
        let from = std::mem::replace(&mut node.network, to);
        for device in node.devices.clone() {
            self.all[from].devices.remove(&device);
            self.all[to].devices.insert(device);
        }
        self.all[from].size -= 1;
        self.all[to].size += 1;
    }

    fn cut(&mut self, id: EntityId, spot: Spot) {
        let mut ends = self.neighbours(spot);
        self.mark_relinked(spot);
        ends.iter().for_each(|&end| self.mark_relinked(end));
        let node = self.node_mut(spot);
        node.conductors.retain(|(other, _)| *other != id);
        let network = node.network;
        if node.conductors.is_empty() {
            node.devices.clone().into_iter().for_each(|device| self.connect(device, None));
            self.nodes.remove(&spot);
            self.all[network].size -= 1;
            if self.all[network].size == 0 {
                self.free.push(network);
            }
        } else {
            ends.push(spot);
        }
        for part in self.parts_cut_off(&ends) {
            let new = self.new_network();
            part.into_iter().for_each(|spot| self.move_node(spot, new));
            if [network, new].iter().all(|&n| !self.all[n].devices.is_empty()) {
                self.mark_dirty(network);
                self.mark_dirty(new);
            }
        }
        self.reconnect_around(spot);
    }

    /// The parts into which a network has fallen at the ends of a cut, except for one.
    ///
    /// It searches from every end in turn, a step at a time, and searches that meet become one. It
    /// stops when a single search is left, so the largest part is never walked to its end.
    fn parts_cut_off(&self, ends: &[Spot]) -> Vec<Vec<Spot>> {
        #[derive(Default)]
        struct Search {
            open: VecDeque<Spot>,
            found: Vec<Spot>,
        }
        let start = |&end: &Spot| Search { open: [end].into(), found: vec![end] };
        let mut searches: Vec<_> = ends.iter().map(start).collect();
        let mut finder: HashMap<Spot, usize> = ends.iter().copied().zip(0..).collect();
        // For each search, the one that has taken it over, or else itself.
        let mut heir: Vec<usize> = (0..ends.len()).collect();
        let mut turns: VecDeque<usize> = (0..ends.len()).collect();
        let mut parts = Vec::new();
        while turns.len() > 1
            && let Some(own) = turns.pop_front()
        {
            let Some(spot) = searches[own].open.pop_front() else {
                parts.push(take(&mut searches[own].found));
                continue;
            };
            for next in self.neighbours(spot) {
                match finder.get(&next).map(|&first| heir[first]) {
                    None => {
                        finder.insert(next, own);
                        searches[own].open.push_back(next);
                        searches[own].found.push(next);
                    }
                    Some(other) if other != own => {
                        let met = take(&mut searches[other]);
                        searches[own].open.extend(met.open);
                        searches[own].found.extend(met.found);
                        heir.iter_mut().filter(|heir| **heir == other).for_each(|heir| *heir = own);
                        turns.retain(|&turn| turn != other);
                    }
                    Some(_) => {}
                }
            }
            turns.push_back(own);
        }
        parts
    }
}
