use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright_core::{Count, EntityId, Name, Tick, Ticks};
use hullwright_world::behaviour::Site;
use hullwright_world::rules::{ObjectType, Recipe};
use hullwright_world::{Act, Event, Good, Refusal, Rules};

use crate::builder::Builder;
use crate::stage::Stage;
use crate::{Failure, Unobserved, site};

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
}

/// Builds a recipe in a world of its own, by the commands that a player would send.
///
/// The site, the builder, the tools and the ingredients are supplied; no node is ever set.
pub fn build(rules: &Arc<Rules>, recipe: &Recipe, options: &BuildOptions) -> BuildReport {
    let failed = |failure| BuildReport { failure: Some(failure), ..BuildReport::default() };
    if let Some(&unknown) = recipe.unknown.first() {
        return failed(Failure::Unknown(unknown));
    } else if let Err(fault) = &recipe.first {
        return failed(
            Refusal::BrokenRecipe { recipe: recipe.id, fault: fault.to_string() }.into(),
        );
    }
    let (world, site) = match site::prepare(rules, recipe) {
        Ok(ready) => ready,
        Err(refusal) => return failed(Failure::NoSite(refusal)),
    };
    let mut observer = Unobserved;
    let mut stage = Stage::new(world, &mut observer);
    let mut builder = Builder::new(&mut stage, site.user, &options.preferred);
    let mut made = None;
    let outcome = start(&mut builder, recipe, site)
        .and_then(|entity| builder.finish(recipe, *made.insert(entity)));
    let mut report = BuildReport {
        failure: outcome.err(),
        entity: made.and_then(|entity| last_prototype(builder.stage, entity)),
        ticks: builder.stage.world.now() - Tick(0),
        used: std::mem::take(&mut builder.used),
        teardown: None,
    };
    if options.teardown && report.failure.is_none() {
        report.teardown = made.and_then(|entity| tear_down(&mut builder, entity));
    }
    report
}

fn start(builder: &mut Builder<'_, '_>, recipe: &Recipe, site: Site) -> Result<EntityId, Failure> {
    let ghost = match recipe.object_type {
        ObjectType::Item => None,
        ObjectType::Structure => {
            let place = Act::PlaceGhost { recipe: recipe.id, at: site.at, facing: site.facing };
            builder.stage.act(site.user, place)?.entity()
        }
    };
    builder.open(recipe, ghost)
}

/// What an entity is, or if its last edge deleted it, what that edge left in its place.
fn last_prototype(stage: &Stage<'_>, entity: EntityId) -> Option<Name> {
    let left = stage.events.iter().rev().find_map(|event| match *event {
        Event::Spawned { prototype, .. } => Some(prototype),
        _ => None,
    });
    stage.entity(entity).ok().map(|found| found.prototype()).or(left)
}

impl Builder<'_, '_> {
    /// Does the edges of a recipe that come after the first.
    pub(crate) fn finish(&mut self, recipe: &Recipe, entity: EntityId) -> Result<(), Failure> {
        let rules = Arc::clone(self.stage.world.rules());
        match (recipe.path.as_slice(), recipe.target) {
            ([first, _, ..], Some(target)) => {
                self.go_to(entity, rules[rules[*first].to].name, target)
            }
            _ => Ok(()),
        }
    }

    /// Takes an entity to its deconstruction target, or to its end if that comes first.
    pub(crate) fn dismantle(&mut self, entity: EntityId) -> Result<(), Failure> {
        let found = self.stage.entity(entity)?;
        let (target, node) = found.teardown_target().zip(found.node()).ok_or(Refusal::NoWayBack)?;
        let (id, node, is_offered) = (found.id(), node.name, found.can_deconstruct());
        if is_offered {
            self.stage.act(self.actor, Act::Deconstruct { target: id })?;
        }
        match self.go_to(id, node, target) {
            Err(Failure::Deleted(_)) => Ok(()),
            outcome => outcome,
        }
    }

    /// All that lies loose once the builder's hand is empty, leaving out one entity.
    fn litter(&mut self, except: EntityId) -> BTreeMap<Good, Count> {
        // A hand that cannot be emptied holds nothing that came out of the structure.
        _ = self.stage.free_hand(self.actor);
        let mut litter = BTreeMap::<Good, Count>::new();
        for item in
            self.stage.world.entities().filter(|item| item.is_loose() && item.id() != except)
        {
            *litter.entry(item.def().good()).or_default() += item.count();
        }
        litter
    }
}

fn tear_down(builder: &mut Builder<'_, '_>, entity: EntityId) -> Option<Teardown> {
    let found =
        builder.stage.entity(entity).ok().filter(|found| found.teardown_target().is_some())?;
    let (entity, began) = (found.id(), builder.stage.world.now());
    let before = builder.litter(entity);
    let failure = builder.dismantle(entity).err();
    let mut refund = builder.litter(entity);
    refund
        .iter_mut()
        .for_each(|(good, count)| *count -= before.get(good).copied().unwrap_or_default());
    refund.retain(|_, count| *count > Count::ZERO);
    Some(Teardown { failure, ticks: builder.stage.world.now() - began, refund })
}
