//! Builds one recipe from start to end, and takes it apart again.

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Tick, Ticks};
use hullwright_kernel::behaviour::Move;
use hullwright_kernel::{EntityRef, Rules};
use hullwright_protocol::{Act, Event, Good, ItemFilter, Refusal};

use super::builder::{Builder, MoveMade};
use super::failure::Failure;
use super::observer::Unobserved;
use super::sandbox::Sandbox;
use super::site;
use super::stage::Stage;
use crate::graph::EdgeId;
use crate::node_state::GraphEntity;
use crate::placement::Site;
use crate::recipe::{ObjectType, Recipe};
use crate::solver::Stuck;

/// How many closed edges a build learns of before it stops starting again.
const ATTEMPT_LIMIT: usize = 64;

/// How to [`build`].
#[derive(Clone, Debug, Default)]
pub struct BuildOptions {
    /// Whether to take the result apart again.
    pub teardown: bool,
    /// Entities to choose wherever they will do, such as the board for a machine frame.
    pub preferred: Vec<Name>,
}

/// What came of building a recipe.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BuildReport {
    /// Why it was not built, if it was not.
    pub failure: Option<Failure>,
    /// The prototype that it ended as.
    pub entity: Option<Name>,
    /// How long building took.
    pub ticks: Ticks,
    /// What its steps and frames took of each stack, before any refund.
    pub used: BTreeMap<Name, Count>,
    /// How many it ended as a stack of.
    pub count: Count,
    /// The moves that built it. The first are the ingredients of its first edge.
    pub moves: Vec<MoveMade>,
    /// The edges that proved to be closed, and why.
    pub closed: Vec<(EdgeId, Stuck)>,
    /// What came of taking it apart; `None` if that was not asked for, or it has no way back.
    pub teardown: Option<Teardown>,
}

/// What came of taking something apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Teardown {
    /// Why it was not taken apart, if it was not.
    pub failure: Option<Failure>,
    /// How long it took.
    pub ticks: Ticks,
    /// What came out of it.
    pub refund: BTreeMap<Good, Count>,
    /// The prototype of what is still there in its place.
    pub remains: Option<Name>,
    /// The moves that took it apart.
    pub moves: Vec<MoveMade>,
}

/// Builds a recipe in a world of its own, by the commands that a player would send.
///
/// The site, the builder, the tools and the ingredients are supplied; no node is ever sandbox.
pub fn build(rules: &Arc<Rules>, recipe: &Recipe, options: &BuildOptions) -> BuildReport {
    attempt_until_settled(rules, recipe, options).0
}

/// Starts again whenever a way has proved to be a dead end. It also gives what was seen on the way.
pub(crate) fn attempt_until_settled(
    rules: &Arc<Rules>,
    recipe: &Recipe,
    options: &BuildOptions,
) -> (BuildReport, Vec<Stage>) {
    let mut blocked = Vec::new();
    let mut first = None;
    loop {
        let known = blocked.len();
        let outcome = attempt(rules, recipe, options, &mut blocked);
        let (report, _) = &outcome;
        if report.failure.is_none() && report.teardown.as_ref().is_none_or(|t| t.failure.is_none())
        {
            return outcome;
        }
        // The shortest way tells best what is wrong, unless a later one at least got it built.
        let best = first.take().filter(|(old, _): &(BuildReport, _)| {
            old.failure.is_none() || report.failure.is_some()
        });
        let best = best.unwrap_or(outcome);
        if blocked.len() == known || known > ATTEMPT_LIMIT {
            return best;
        }
        first = Some(best);
    }
}

fn attempt(
    rules: &Arc<Rules>,
    recipe: &Recipe,
    options: &BuildOptions,
    blocked: &mut Vec<(EdgeId, Stuck)>,
) -> (BuildReport, Vec<Stage>) {
    let failed =
        |failure| (BuildReport { failure: Some(failure), ..BuildReport::default() }, Vec::new());
    if let Some(unknown) = recipe.unknown_at_start {
        return failed(Failure::Unknown(unknown));
    } else if let Err(refusal) = recipe.opening() {
        return failed(refusal.into());
    }
    let (world, site) = match site::prepare(rules, recipe) {
        Ok(ready) => ready,
        Err(refusal) => return failed(Failure::NoSite(refusal)),
    };
    let mut observer = Unobserved;
    let mut sandbox = Sandbox::new(world, &mut observer);
    let mut builder = Builder::new(&mut sandbox, site.user, &options.preferred);
    builder.blocked = std::mem::take(blocked);
    let mut made = None;
    let outcome = start(&mut builder, recipe, site)
        .and_then(|entity| builder.finish(recipe, *made.insert(entity)));
    let (moves, mut used) = (std::mem::take(&mut builder.moves), BTreeMap::new());
    for made in &moves {
        if let Move::Insert { filter: ItemFilter::Stack(id), amount, .. } = made.what {
            *used.entry(id).or_default() += amount;
        }
    }
    let product = made.and_then(|entity| product(builder.sandbox, entity));
    let mut report = BuildReport {
        failure: outcome.err(),
        entity: product.map(EntityRef::prototype),
        count: product.map(EntityRef::count).unwrap_or_default(),
        closed: builder.blocked.clone(),
        moves,
        ticks: builder.sandbox.world.now() - Tick(0),
        used,
        teardown: None,
    };
    if options.teardown && report.failure.is_none() {
        report.teardown = made.and_then(|entity| tear_down(&mut builder, entity));
    }
    *blocked = builder.blocked;
    (report, sandbox.stages)
}

pub(super) fn start(
    builder: &mut Builder<'_, '_>,
    recipe: &Recipe,
    site: Site,
) -> Result<EntityId, Failure> {
    let ghost = match recipe.object_type {
        ObjectType::Item => None,
        ObjectType::Structure => {
            let place = Act::PlaceGhost { recipe: recipe.id, at: site.at, facing: site.facing };
            builder.sandbox.act(site.user, place)?.entity()
        }
    };
    builder.open(recipe, ghost)
}

/// What an entity is, or if its last edge deleted it, the first thing that the edge left instead.
fn product<'s>(sandbox: &'s Sandbox<'_>, entity: EntityId) -> Option<EntityRef<'s>> {
    let since =
        sandbox.events.iter().skip_while(|event| !matches!(event, Event::EdgeCompleted { .. }));
    let left = since.filter_map(|event| match *event {
        Event::Spawned { entity, .. } => Some(entity),
        _ => None,
    });
    [entity].into_iter().chain(left).find_map(|id| sandbox.entity(id).ok())
}

impl Builder<'_, '_> {
    /// Does the edges of a recipe that come after the first.
    pub fn finish(&mut self, recipe: &Recipe, entity: EntityId) -> Result<(), Failure> {
        let rules = Arc::clone(self.sandbox.world.rules());
        let first_entity = self.sandbox.entity(entity).ok();
        match (recipe.path.as_slice(), recipe.target) {
            ([_, _, ..], target)
                if let Some(early) = first_entity.filter(|e| e.node_id() == target) =>
            {
                Err(Failure::CutOff(early.prototype()))
            }
            ([first, _, ..], Some(target)) => {
                self.go_to(entity, rules[rules[*first].to].name, target)
            }
            _ => Ok(()),
        }
    }

    /// Takes an entity to its deconstruction target, or to its end if that comes first.
    pub fn dismantle(&mut self, entity: EntityId) -> Result<(), Failure> {
        let found = self.sandbox.entity(entity)?;
        let (target, node) = found.teardown_target().zip(found.node()).ok_or(Refusal::NoWayBack)?;
        let (id, node, is_offered) = (found.id(), node.name, found.can_deconstruct());
        if is_offered {
            self.sandbox.act(self.actor, Act::Deconstruct { target: id })?;
        }
        match self.go_to(id, node, target) {
            Err(Failure::Deleted(_)) => Ok(()),
            outcome => outcome,
        }
    }

    /// All that lies loose once the builder's hand is empty, leaving out one entity.
    fn litter(&mut self, except: EntityId) -> BTreeMap<Good, Count> {
        // A hand that cannot be emptied holds nothing that came out of the structure.
        _ = self.sandbox.free_hand(self.actor);
        let mut litter = BTreeMap::<Good, Count>::new();
        for item in
            self.sandbox.world.entities().filter(|item| item.is_loose() && item.id() != except)
        {
            *litter.entry(item.def().good()).or_default() += item.count();
        }
        litter
    }
}

fn tear_down(builder: &mut Builder<'_, '_>, entity: EntityId) -> Option<Teardown> {
    let found =
        builder.sandbox.entity(entity).ok().filter(|found| found.teardown_target().is_some())?;
    let (entity, began) = (found.id(), builder.sandbox.world.now());
    let before = builder.litter(entity);
    let failure = builder.dismantle(entity).err();
    let mut refund = builder.litter(builder.sandbox.latest(entity));
    refund
        .iter_mut()
        .for_each(|(good, count)| *count -= before.get(good).copied().unwrap_or_default());
    refund.retain(|_, count| *count > Count::ZERO);
    let remains = builder.sandbox.entity(entity).ok().map(|left| left.prototype());
    let moves = std::mem::take(&mut builder.moves);
    Some(Teardown { moves, remains, failure, ticks: builder.sandbox.world.now() - began, refund })
}
