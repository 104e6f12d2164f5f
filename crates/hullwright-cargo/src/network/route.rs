//! Where a turn would send what. Nothing here changes anything, so it also answers why not.

use hullwright_core::{Count, Face, Name, Tile};
use smallvec::SmallVec;

use super::Network;
use super::schedule::Turn;
use crate::transfer::{Move, fit, nearer};
use crate::{Block, Group, Host, Machine, MachineKind, SlotId, Status};

/// A face of a block.
pub(super) type Port = (Tile, Face);

pub(super) type Plan<I> = SmallVec<[Move<I>; 2]>;

/// A group, with the block that has it.
pub(super) struct Store<'n, I> {
    pub(super) tile: Tile,
    pub(super) block: &'n Block<I>,
    pub(super) group: &'n Group,
}

pub(super) struct Route<'n, I> {
    pub(super) from: Store<'n, I>,
    pub(super) to: Store<'n, I>,
    /// The face that it arrives by, which may be an inserter's. An extractor's own intake has none.
    pub(super) port: Option<Port>,
    pub(super) budget: Count,
}

impl<I> Store<'_, I> {
    fn machine(&self) -> Option<&Machine<I>> {
        self.block.machine.as_deref()
    }
}

impl<I> Network<I> {
    /// The tile that the extractor or inserter on a tile works on.
    pub(super) fn tile_behind(&self, tile: Tile) -> Option<Tile> {
        let block = self.block(tile)?;
        block.kind()?.reaches_behind().then(|| self.home(tile.beside(block.front.opposite())))
    }

    fn eligible_behind(&self, tile: Tile) -> impl Iterator<Item = &Group> {
        let extracts = self.block(tile).and_then(Block::kind) == Some(MachineKind::Extractor);
        // An inserter's own group is only a name for another's.
        let behind = self
            .tile_behind(tile)
            .and_then(|behind| self.block(behind))
            .filter(|b| b.kind() != Some(MachineKind::Inserter));
        behind
            .into_iter()
            .flat_map(|block| &block.groups)
            .filter(move |group| if extracts { group.gives() } else { group.takes() })
    }

    /// The names of the groups that the extractor or inserter on a tile could use, sorted.
    pub fn groups_behind(&self, tile: Tile) -> Vec<Name> {
        let mut names: Vec<_> = self.eligible_behind(tile).map(|group| group.name).collect();
        names.sort_unstable();
        names
    }

    /// The one that it uses: that which was chosen if it will do, or else the first.
    pub fn chosen_group(&self, tile: Tile) -> Option<Name> {
        let (Machine::Extractor { group, .. } | Machine::Inserter { group }) =
            self.block(tile)?.machine.as_deref()?
        else {
            return None;
        };
        self.eligible_behind(tile)
            .map(|eligible| eligible.name)
            .min_by_key(|&name| (Some(name) != *group, name))
    }

    fn store(&self, tile: Tile, group: Option<Name>) -> Option<Store<'_, I>> {
        let block = self.block(tile)?;
        Some(Store { tile, block, group: block.group(group?)? })
    }

    /// The group on a face.
    fn store_on(&self, (tile, face): Port) -> Result<Store<'_, I>, Status> {
        let group = self.block(tile).and_then(|block| block.faces[face as usize]);
        let (group, home) = (group.ok_or(Status::NoGroup)?, self.home(tile));
        let lack = || if self.is_loaded(home) { Status::NoGroup } else { Status::Unloaded(home) };
        self.store(home, Some(group)).ok_or_else(lack)
    }

    fn store_behind(&self, tile: Tile) -> Result<Store<'_, I>, Status> {
        let behind = self.tile_behind(tile).ok_or(Status::NoGroup)?;
        let lack = if self.is_loaded(behind) {
            Status::NothingBehind(tile)
        } else {
            Status::Unloaded(behind)
        };
        self.store(behind, self.chosen_group(tile)).ok_or(lack)
    }

    /// The face at the other end of the line from a face.
    pub(super) fn far_port(&self, tile: Tile, face: Face) -> Result<Port, Status> {
        let piece =
            self.pieces.get(tile).filter(|piece| piece.links.has(face)).ok_or(Status::NoLink)?;
        let station = piece.station.as_ref().filter(|_| piece.live.has(face));
        let end = station.ok_or(Status::Unloaded(tile.beside(face)))?.far[face as usize];
        let far = self.pieces.by_id(end.piece).ok_or(Status::NoLink)?;
        match (end.face, far.links.iter().find(|&face| !far.live.has(face))) {
            (Some(face), _) => Ok((far.tile, face)),
            (None, Some(dormant)) => Err(Status::Unloaded(far.tile.beside(dormant))),
            (None, None) => Err(Status::DeadEnd(far.tile)),
        }
    }

    /// The group that what arrives at a face goes into.
    fn inlet(&self, (tile, face): Port) -> Result<Store<'_, I>, Status> {
        let own = self.store_on((tile, face))?;
        match own.block.kind() {
            Some(MachineKind::Inserter) => self.store_behind(tile),
            _ => Some(own).filter(|own| own.group.takes()).ok_or(Status::WrongDirection),
        }
    }

    pub(super) fn route(&self, Turn { tile, face }: Turn) -> Result<Route<'_, I>, Status> {
        let block = self.block(tile).ok_or(Status::NoGroup)?;
        let (from, to, port) = match (face, block.kind()) {
            (Some(face), _) => {
                let from = self.store_on((tile, face))?;
                let port = self.far_port(tile, face)?;
                from.group.gives().then_some(()).ok_or(Status::WrongDirection)?;
                (from, self.inlet(port)?, Some(port))
            }
            (None, Some(MachineKind::Extractor)) => {
                (self.store_behind(tile)?, Store { tile, block, group: &block.groups[0] }, None)
            }
            (None, _) => return Err(Status::NoGroup),
        };
        let block = if face.is_some() { from.block } else { block };
        let budget = match block.machine.as_deref() {
            Some(Machine::Source { .. }) => Count::MAX,
            Some(Machine::Valve { is_open: false }) => Count::ZERO,
            _ => Count(block.rate.0.saturating_mul(self.settings.multiplier.0)),
        };
        let inlet = port.and_then(|(tile, _)| self.block(tile));
        let mut blocks = [block, from.block, to.block].into_iter().chain(inlet);
        match budget {
            _ if blocks.any(|block| block.is_halted) => Err(Status::Vetoed),
            _ if from.tile == to.tile => Err(Status::SameBlock),
            Count::ZERO => Err(Status::RateZero),
            _ => Ok(Route { from, to, port, budget }),
        }
    }

    /// The other linked faces by which items come into the group that a route ends in.
    pub(super) fn rival_ports(&self, route: &Route<'_, I>) -> SmallVec<[Port; 6]> {
        let (tile, name) = (route.to.tile, route.to.group.name);
        let linked = |tile| self.links(tile).iter().map(move |face| (tile, face));
        let own = self.tiles_of(tile).flat_map(linked).filter(|&(tile, face)| {
            self.block(tile).is_some_and(|block| block.faces[face as usize] == Some(name))
        });
        let inserters = self.reaching_into(tile).into_iter().filter(|&other| {
            self.block(other).and_then(Block::kind) == Some(MachineKind::Inserter)
                && self.chosen_group(other) == Some(name)
        });
        own.chain(inserters.flat_map(linked))
            .filter(|&port| route.port.is_some_and(|own| own != port))
            .collect()
    }
}

impl<I: Clone + PartialEq> Route<'_, I> {
    /// What the giver has, slot by slot.
    pub(super) fn stock(
        &self,
        host: &impl Host<Item = I>,
    ) -> impl Iterator<Item = (Option<SlotId>, I, Count)> {
        let endless = match self.from.machine() {
            Some(Machine::Source { sample }) => sample.clone().map(|item| (None, item, Count::MAX)),
            _ => None,
        };
        let stacks =
            self.from.group.slots.iter().filter_map(|&slot| {
                host.stack(slot).map(|(item, count)| (Some(slot), item, count))
            });
        endless.into_iter().chain(stacks)
    }

    /// What would move, once the moves that are `planned` have been made.
    pub(super) fn plan(
        &self,
        host: &impl Host<Item = I>,
        planned: &[Move<I>],
    ) -> Result<Plan<I>, Status> {
        let mut reason = Status::SourceEmpty;
        for (from, item, held) in self.stock(host) {
            match self.spread(host, from, item, held.min(self.budget), planned) {
                Ok(plan) => return Ok(plan),
                Err(other) => reason = nearer(reason, other),
            }
        }
        Err(reason)
    }

    /// Where the items of one source slot would go: first fit.
    pub(super) fn spread(
        &self,
        host: &impl Host<Item = I>,
        from: Option<SlotId>,
        item: I,
        mut left: Count,
        planned: &[Move<I>],
    ) -> Result<Plan<I>, Status> {
        let Store { tile, group, block } = self.to;
        if group.is_filtered && !host.admits(tile, group.name, &item) {
            return Err(Status::Filtered);
        }
        match block.machine.as_deref() {
            Some(Machine::Extractor { samples, is_whitelist, .. })
                if samples.contains(&item) != *is_whitelist =>
            {
                return Err(Status::Filtered);
            }
            Some(Machine::Accumulator { is_shut: true, .. }) => return Err(Status::Vetoed),
            Some(Machine::Voider) => {
                let is_given = from.is_some_and(|from| host.may_give(from, &item, left));
                return is_given
                    .then(|| Plan::from_iter([Move { from, to: None, item, count: left }]))
                    .ok_or(Status::Vetoed);
            }
            _ => {}
        }
        let (mut plan, mut reason) = (Plan::new(), Status::TargetFull);
        for &to in &group.slots {
            match fit(host, from, to, &item, left, planned) {
                Ok(count) if plan.iter().all(|earlier| earlier.to != Some(to)) => {
                    plan.push(Move { from, to: Some(to), item: item.clone(), count });
                    left -= count;
                }
                Ok(_) => {}
                Err(other) => reason = nearer(reason, other),
            }
            if left == Count::ZERO {
                break;
            }
        }
        if plan.is_empty() { Err(reason) } else { Ok(plan) }
    }
}

impl<I: Clone + PartialEq> Network<I> {
    /// What a route would move now. It stands back if that would leave less room for a rival who could
    /// deliver and has gone unserved for longer.
    pub(super) fn decide(
        &self,
        host: &impl Host<Item = I>,
        route: &Route<'_, I>,
        rivals: &[Port],
    ) -> Result<Plan<I>, Status> {
        let plan = route.plan(host, &[])?;
        // Of two that were served in one tick, the one whose turn comes first was served first.
        let seniority = |(tile, face): Port| {
            (self.pieces.station(tile).map(|s| s.served(face)), self.far_port(tile, face).ok())
        };
        let seniors =
            rivals.iter().filter(|&&rival| Some(seniority(rival)) < route.port.map(seniority));
        let mut routes = seniors.filter_map(|&(tile, face)| {
            let (tile, face) = self.far_port(tile, face).ok()?;
            self.route(Turn { tile, face: Some(face) }).ok()
        });
        let is_robbed = |rival: Route<'_, I>| {
            let share = |planned: &[Move<I>]| -> Count {
                rival.plan(host, planned).iter().flatten().map(|moved| moved.count).sum()
            };
            let has_other = || rival.stock(host).any(|(_, item, _)| item != plan[0].item);
            match share(&[]) {
                Count::ZERO => self.is_draining(host, &route.to) && has_other(),
                whole => share(&plan) < whole,
            }
        };
        if routes.any(is_robbed) {
            return Err(Status::WaitingItsTurn);
        }
        Ok(plan)
    }

    /// Whether it is a merger that will empty if left alone. One that was topped up for ever would
    /// never let in another kind of item.
    fn is_draining(&self, host: &impl Host<Item = I>, store: &Store<'_, I>) -> bool {
        let outlet = Turn { tile: store.tile, face: Some(store.block.front) };
        store.block.kind() == Some(MachineKind::Merger)
            && self.route(outlet).and_then(|route| route.plan(host, &[])).is_ok()
    }
}
