//! Single pieces of work, each by a builder who comes for it and then goes.

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Quantity, Tile};

use super::{Builder, Failure, Made, Set, build, site};
use crate::behaviour::{Requirement, ToolUse};
use crate::rules::{EdgeId, EntityDef, Recipe};
use crate::solver::{Advice, Move, Stuck};
use crate::{Command, EntityRef, Event, Refusal};

/// The most moves for one edge or one repair.
const MOVES: usize = 200;

/// Where a builder gets ingredients. Tools are always supplied.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supply<'a> {
    /// Entities to choose wherever they will do.
    pub preferred: &'a [Name],
    /// Whether only what lies about in the world is used, so that nothing comes from nowhere.
    pub is_from_floor: bool,
}

impl Set<'_> {
    /// What is on the floor and as good as a new entity of a prototype, oldest first.
    fn spares(&self, def: &EntityDef) -> Vec<EntityRef<'_>> {
        let is_as_new = |it: &EntityRef<'_>| {
            it.node_id() == it.def().buildable.map(|start| start.node) && it.progress().is_none()
        };
        let alike = self
            .world
            .entities()
            .filter(|it| it.def().good() == def.good() && it.holder().is_none() && !it.is_actor());
        alike.filter(|it| def.stack.is_some() || is_as_new(it)).collect()
    }

    pub(super) fn spare(&self, def: &EntityDef) -> Count {
        self.spares(def).into_iter().map(EntityRef::count).sum()
    }

    /// Brings one entity of a prototype, or a stack of `count`, from anywhere on the floor. One that is anchored stays where it is.
    ///
    /// # Errors
    /// If there is not that much.
    pub fn fetch(&mut self, def: &EntityDef, count: Count, to: Place) -> Result<EntityId, Refusal> {
        let (spares, total) = (self.spares(def), self.spare(def));
        let first = spares
            .first()
            .filter(|_| total >= count)
            .ok_or_else(|| Refusal::NoMaterials { wanted: format!("{count} `{}`", def.id) })?;
        let (entity, heap) = (first.id(), first.position().into());
        if def.stack.is_none() {
            let is_loose = first.is_loose();
            return is_loose
                .then(|| self.apply(Command::Move { entity, to }))
                .transpose()
                .map(|_| entity);
        }
        // Stacks are merged and split by making them anew.
        let stacks: Vec<_> = spares.into_iter().map(EntityRef::id).collect();
        let fetched = self.create(Command::spawn_stack(def.id, count.0, to))?;
        stacks
            .into_iter()
            .try_for_each(|entity| self.apply(Command::Delete { entity }).map(drop))?;
        self.apply(Command::Stock { prototype: def.usual, count: total - count, place: heap })?;
        Ok(fetched)
    }

    fn employ<T>(
        &mut self,
        actor: EntityId,
        supply: Supply<'_>,
        work: impl FnOnce(&mut Builder<'_, '_>) -> Result<T, Failure>,
    ) -> Result<(T, Vec<Made>), Failure> {
        let mut builder = Builder::new(self, actor, supply.preferred);
        builder.is_thrifty = supply.is_from_floor;
        let outcome = work(&mut builder).map(|result| (result, builder.moves));
        self.free_hand(actor)?;
        self.apply(Command::Delete { entity: actor })?;
        outcome
    }

    /// Has a builder make the moves that `next` gives, until it gives none.
    fn work_on(
        &mut self,
        entity: EntityId,
        supply: Supply<'_>,
        mut next: impl FnMut(&Set<'_>) -> Option<Result<Advice, Stuck>>,
    ) -> Result<Vec<Made>, Failure> {
        let stand = self.entity(entity)?.position().tile().offset(-1, 0);
        self.provide_floor(stand)?;
        let actor =
            self.create(Command::SpawnActor { prototype: None, at: stand.centre(), hands: 1 })?;
        self.events.clear();
        let worked = self.employ(actor, supply, |builder| {
            for _ in 0..MOVES {
                let Some(advice) = next(builder.set) else { return Ok(()) };
                builder.follow(builder.set.latest(entity), &advice?)?;
            }
            Err(Failure::Circles)
        });
        worked.map(|((), moves)| moves)
    }

    /// Makes a plot ready for a recipe, and completes its first edge there. It gives what that made, and the moves.
    ///
    /// # Errors
    /// Why that could not be done.
    pub fn begin(
        &mut self,
        recipe: &Recipe,
        plot: Tile,
        supply: Supply<'_>,
    ) -> Result<(EntityId, Vec<Made>), Failure> {
        recipe.unknown_at_start.map_or(Ok(()), |unknown| Err(Failure::Unknown(unknown)))?;
        recipe.opening()?;
        let site =
            self.lend(|world| site::prepare_in(world, recipe, plot)).map_err(Failure::NoSite)?;
        self.employ(site.user, supply, |builder| build::start(builder, recipe, site))
    }

    /// Takes an entity along one edge of its node, after meeting that edge's conditions.
    ///
    /// # Errors
    /// Why that could not be done.
    pub fn advance(
        &mut self,
        entity: EntityId,
        edge: EdgeId,
        supply: Supply<'_>,
    ) -> Result<Vec<Made>, Failure> {
        let (rules, mut was_step) = (self.world.rules().clone(), false);
        let (from, to) = (rules[edge].from, rules[edge].to);
        self.work_on(entity, supply, |set| {
            let found = set.entity(entity).ok()?;
            let is_done = matches!(
                set.events.iter().rfind(|event| matches!(
                    event,
                    Event::StepCompleted { .. } | Event::EdgeCompleted { .. }
                )),
                Some(Event::EdgeCompleted { .. })
            );
            // An edge back to the same node may have been taken only to meet a condition.
            if is_done && (was_step || found.node_id() != Some(from)) {
                return None;
            } else if found.node_id() != Some(from) {
                return Some(Err(Stuck::NoPath(rules[to].name)));
            }
            let advice =
                found.advise_edge(found.progress().map_or(edge, |(under_way, _)| under_way), true);
            was_step = advice.as_ref().is_ok_and(|advice| advice.step_of == Some(edge));
            Some(advice)
        })
    }

    /// Mends an entity, as far as it can be.
    ///
    /// # Errors
    /// Why a move could not be made.
    pub fn repair(&mut self, entity: EntityId) -> Result<Vec<Made>, Failure> {
        self.work_on(entity, Supply::default(), |set| {
            set.entity(entity)
                .ok()
                .filter(|found| found.damage() > Quantity::ZERO)?
                .remedy(&Requirement::Intact, false)
                .map(Ok)
        })
    }

    /// Uses a tool on an entity once, for one of its mechanisms.
    ///
    /// # Errors
    /// Why that could not be done.
    pub fn work(
        &mut self,
        entity: EntityId,
        ToolUse { quality, fuel, .. }: ToolUse,
    ) -> Result<Vec<Made>, Failure> {
        let mut only = Some(Advice { next: Move::Tool { quality, fuel }, step_of: None });
        self.work_on(entity, Supply::default(), |_| only.take().map(Ok))
    }
}
