//! Arriving at a node, and turning into the entity that it names.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name};

use crate::behaviour::Subject;
use crate::mechanisms::Board;
use crate::rules::{KindId, NodeEntity, NodeId, Spill};
use crate::state::Building;
use crate::{EntityRef, Event, Loss, Refusal, Switch, WorldState};

impl EntityRef<'_> {
    /// What the first thing in a container builds, if that is a board.
    pub(crate) fn board_product(self, container: Name) -> Option<KindId> {
        let board = self.contents(container).next()?.def().mechanism::<Board>()?;
        Some(self.world().rules().entity(board.prototype?)?.kind)
    }

    /// What it would turn into at a node; `None` if it would stay as it is.
    pub(crate) fn replacement_at(self, node: NodeId) -> Option<KindId> {
        let rules = self.world().rules();
        let kind = match rules[node].entity {
            NodeEntity::Keep => return None,
            NodeEntity::Fixed(kind) => kind,
            NodeEntity::Board(container) => self.board_product(container)?,
        };
        let is_heir =
            || rules[node].keeps_heirs && rules.inherits(self.prototype(), rules[kind].id);
        (kind != self.def().kind && !is_heir()).then_some(kind)
    }

    /// The node at which it counts as taken apart, if it is elsewhere and has a way there.
    pub fn teardown_target(self) -> Option<NodeId> {
        let (here, target) = (self.node_id()?, self.def().buildable?.deconstruction_target?);
        self.world().rules().path(here, target).filter(|path| !path.is_empty()).map(|_| target)
    }

    /// Whether [`Act::Deconstruct`](crate::Act::Deconstruct) is on offer.
    pub fn can_deconstruct(self) -> bool {
        self.teardown_target().is_some_and(|target| self.target() != Some(target))
    }
}

impl WorldState {
    pub(crate) fn aim_at_teardown(&mut self, user: EntityId, id: EntityId) -> Result<(), Refusal> {
        let entity = self.find(id)?;
        self.find(user)?.reach(entity)?;
        let target = entity.teardown_target().ok_or(Refusal::NoWayBack)?;
        if !entity.can_deconstruct() {
            return Err(Refusal::NothingHappens);
        }
        self.aim(id, Some(target));
        Ok(())
    }

    /// Sets the node that hints lead to.
    pub(super) fn aim(&mut self, entity: EntityId, target: Option<NodeId>) -> Option<()> {
        let (building, rules) = (self.entities.get(entity)?.building?, &self.rules);
        let is_ahead = |&target: &NodeId| {
            target != building.node && rules[target].graph == rules[building.node].graph
        };
        self.edit(entity)?.building =
            Some(Building { target: target.filter(is_ahead), ..building });
        Some(())
    }

    /// Moves an entity to a node of its graph. It is replaced, or else the node's actions run.
    pub fn change_node(&mut self, entity: EntityId, node: NodeId, user: Option<EntityId>) {
        self.nested(entity, |world| {
            let rules = Arc::clone(&world.rules);
            let building = world.edit(entity)?.building.as_mut()?;
            let target = building.target.filter(|&target| target != node);
            *building = Building { node, edge: None, step: 0, target };
            world.break_seal(entity);
            world.emit(Event::NodeChanged { entity, node: rules[node].name });
            match world.entity(entity)?.replacement_at(node) {
                Some(kind) => _ = world.replace(entity, kind, true),
                None => world.run_actions(&rules[node].actions, Subject { entity, user }),
            }
            Some(())
        });
    }

    /// Puts an entity of another prototype in place of `old`, which is deleted shortly.
    pub(crate) fn replace(
        &mut self,
        old: EntityId,
        kind: KindId,
        keep_node: bool,
    ) -> Option<EntityId> {
        let found = self.entity(old)?;
        let (was, def) = (found.def(), &self.rules[kind]);
        // The game would leave an item that a structure turned into stuck to the floor.
        let comes_loose = def.is_item && !was.is_item && !def.switches.has(Switch::Anchored);
        let anchored = found.is(Switch::Anchored) && !comes_loose;
        let owned: Vec<Name> = found.owned_containers().collect();
        let (building, at, rotation) = (found.state.building, found.position(), found.rotation());

        let new = self.create(kind, Place::Floor(at), None, rotation)?;
        self.emit(Event::Replaced { old, new });
        self.edit(old)?.building = None;
        self.delete_later(old, Loss::Replaced);
        self.move_queued(old, new);
        self.note_successor(old, new);
        self.pass_on_settings(old, new);
        let rules = &self.rules;
        let graph = |building: Option<Building>| building.map(|b| rules[b.node].graph);
        let stays_on_graph =
            keep_node && graph(self.entities.get(new)?.building) == graph(building);
        let is_on_floor = self.floor(at.tile()).is_some();
        let entity = self.edit(new)?;
        entity.switches = entity.switches.with(Switch::Anchored, anchored && is_on_floor);
        if let Some((own, old)) = entity.building.as_mut().zip(building).filter(|_| stays_on_graph)
        {
            let target = old.target.or(own.target).filter(|&target| target != old.node);
            *own = Building { target, ..old };
        }
        for container in owned {
            self.own_container(new, container);
            for slot in self.filled_slots(old, container).into_iter().rev() {
                self.move_items(slot, Count::MAX, Place::Inside(new, container));
            }
        }
        self.drop_leftovers(old);
        self.start(new, true);
        Some(new)
    }

    /// Drops what an entity that is being replaced has not handed on, unless its content says to lose it.
    pub(crate) fn drop_leftovers(&mut self, old: EntityId) -> Option<()> {
        let found = self.entity(old).filter(|found| found.def().drops_contents)?;
        // These are emptied as it is deleted.
        let spills =
            |&name: &Name| found.def().container(name).is_some_and(|c| c.spill == Spill::Always);
        for container in found.containers().filter(|name| !spills(name)).collect::<Vec<_>>() {
            self.empty_container(old, container);
        }
        Some(())
    }
}
