//! Single pieces of work, each by a builder who comes for it and then goes.

use hullwright_core::{EntityId, Name, Quantity, Tile};
use hullwright_kernel::behaviour::{Move, Requirement, ToolUse};
use hullwright_mechanisms::prelude::*;
use hullwright_protocol::{Command, Event};

use super::builder::{Builder, MoveMade};
use super::failure::Failure;
use super::sandbox::Sandbox;
use super::{build, site};
use crate::graph::EdgeId;
use crate::limits::MOVES;
use crate::node_state::GraphEntity;
use crate::recipe::Recipe;
use crate::solver::{Advice, SolverEntity, Stuck, advise_edge};

/// Where a builder gets ingredients. Tools are always supplied.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supply<'a> {
    /// Entities to choose wherever they will do.
    pub preferred: &'a [Name],
    /// Whether only what lies about in the world is used, so that nothing comes from nowhere.
    pub is_from_floor: bool,
}

impl Sandbox<'_> {
    fn employ<T>(
        &mut self,
        actor: EntityId,
        supply: Supply<'_>,
        work: impl FnOnce(&mut Builder<'_, '_>) -> Result<T, Failure>,
    ) -> Result<(T, Vec<MoveMade>), Failure> {
        let mut builder = Builder::new(self, actor, supply.preferred);
        builder.uses_floor_stock = supply.is_from_floor;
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
        mut next: impl FnMut(&Sandbox<'_>) -> Option<Result<Advice, Stuck>>,
    ) -> Result<Vec<MoveMade>, Failure> {
        let stand = self.entity(entity)?.position().tile().offset(-1, 0);
        self.provide_floor(stand)?;
        let actor =
            self.create(Command::SpawnActor { prototype: None, at: stand.centre(), hands: 1 })?;
        self.events.clear();
        let worked = self.employ(actor, supply, |builder| {
            for _ in 0..MOVES {
                let Some(advice) = next(builder.sandbox) else { return Ok(()) };
                builder.follow(builder.sandbox.latest(entity), &advice?)?;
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
    ) -> Result<(EntityId, Vec<MoveMade>), Failure> {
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
    ) -> Result<Vec<MoveMade>, Failure> {
        let (rules, mut was_step) = (self.world.rules().clone(), false);
        let (from, to) = (rules[edge].from, rules[edge].to);
        self.work_on(entity, supply, |sandbox| {
            let found = sandbox.entity(entity).ok()?;
            let is_done = matches!(
                sandbox.events.iter().rfind(|event| matches!(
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
                advise_edge(found, found.progress().map_or(edge, |(under_way, _)| under_way), true);
            was_step = advice.as_ref().is_ok_and(|advice| advice.step_of == Some(edge));
            Some(advice)
        })
    }

    /// Mends an entity, as far as it can be.
    ///
    /// # Errors
    /// Why a move could not be made.
    pub fn repair(&mut self, entity: EntityId) -> Result<Vec<MoveMade>, Failure> {
        self.work_on(entity, Supply::default(), |sandbox| {
            sandbox
                .entity(entity)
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
    ) -> Result<Vec<MoveMade>, Failure> {
        let mut only = Some(Advice { next: Move::Tool { quality, fuel }, step_of: None });
        self.work_on(entity, Supply::default(), |_| only.take().map(Ok))
    }
}
