//! Plays each thing that can be done to an entity in one state, and notes what goes in and comes out.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use hullwright_core::{Count, EntityId, Name, Quantity, Tile};
use hullwright_world::behaviour::{Action, Effect, ItemFilter, Named, Need};
use hullwright_world::kitchen::Refinable;
use hullwright_world::mechanisms::{Board, Destructible, Threshold};
use hullwright_world::prelude::*;
use hullwright_world::rehearsal::{MoveMade, Sandbox, Supply, Unobserved};
use hullwright_world::rules::{EdgeId, EntityDef, Graph, GraphId, NodeEntity, Recipe};
use hullwright_world::solver::Move;
use hullwright_world::{Command, EntityRef, Rules, World};
use rayon::prelude::*;

use super::hits::{hits_for, passed_by};
use super::{Holding, Loss, PlayAction, Source, Thing};
use crate::Checker;
use crate::graphs::{actions, edges, effects, product};
use crate::kinds::{missing_delete, wrong_node_on_entity};

const PLOT: Tile = Tile::new(8, 8);
/// The other graphs whose machines are tried in a frame.
const OTHER_GRAPHS: usize = 4;

/// An entity in a world of its own, with nothing lying about.
#[derive(Clone)]
pub(super) struct Stage(World, EntityId);

/// A play, before its holdings have numbers.
pub(super) struct Outcome {
    pub(super) action: PlayAction,
    pub(super) subject: Option<Holding>,
    /// With its world, unless a new one will do.
    pub(super) result: Option<(Holding, Count, Option<Stage>)>,
    pub(super) takes: Vec<(Holding, Count)>,
    pub(super) gives: Vec<(Holding, Count)>,
    pub(super) times: u64,
    pub(super) preferred: Vec<Name>,
    pub(super) sources: Vec<Source>,
    pub(super) losses: Vec<Loss>,
}

fn thing(entity: EntityRef<'_>) -> Thing {
    let mut contents = BTreeMap::new();
    for container in entity.containers() {
        entity.contents(container).for_each(|item| {
            *contents.entry((container, item.def().usual)).or_default() += item.count()
        });
    }
    Thing { prototype: entity.prototype(), node: entity.node_id(), contents }
}

fn spawned(rules: &Arc<Rules>, id: Name) -> Option<Stage> {
    let (mut world, def) = (World::new(Arc::clone(rules)), rules.entity(id)?);
    world.apply(Command::lay_floor(Rules::FLOOR, PLOT.offset(-1, 0), PLOT)).ok()?;
    let count = def.stack.map(|_| Count::ONE);
    let entity = world
        .create(Command::Spawn {
            prototype: id,
            place: PLOT.into(),
            rotation: Default::default(),
            count,
        })
        .ok()?;
    sweep(&mut world, Some(entity), &[]);
    Some(Stage(world, entity))
}

/// Removes all that is on the floor but the subject and the fixtures of the site, and gives it by good.
fn sweep(
    world: &mut World,
    subject: Option<EntityId>,
    fixtures: &[EntityId],
) -> Vec<(Holding, Count)> {
    let litter = world.entities().filter(|it| {
        it.holder().is_none()
            && it.ghost().is_none()
            && Some(it.id()) != subject
            && !fixtures.contains(&it.id())
    });
    let (ids, goods): (Vec<_>, _) =
        litter.map(|it| (it.id(), (Holding::Good(it.def().usual), it.count()))).unzip();
    ids.into_iter().for_each(|entity| _ = world.apply(Command::Delete { entity }));
    world.drain_events();
    goods
}

fn sources<'a>(
    rules: &Rules,
    (kind, id): (&'static str, Name),
    all: impl Iterator<Item = &'a Named<dyn Action>>,
) -> Vec<Source> {
    let each = all.flat_map(|action| {
        let made = effects([action]).unwrap_or_default().into_iter().filter_map(product);
        made.filter_map(move |made| {
            Some(Source {
                kind,
                id,
                span: action.written.span(),
                good: rules.entity(made)?.usual,
                is_action: true,
            })
        })
    });
    each.collect()
}

/// Whether anything could come of an entity.
fn is_promising(def: &EntityDef, rules: &Rules) -> bool {
    let thresholds = def.mechanism().into_iter().flat_map(|Destructible(all)| all);
    def.buildable().is_some_and(|own| !rules[own.node].edges.is_empty())
        || def.mechanism::<Refinable>().is_some()
        || thresholds.into_iter().any(pays)
}

fn pays(threshold: &Threshold) -> bool {
    let all = threshold.actions.iter().filter_map(|action| action.effects()).flatten();
    all.into_iter().any(|effect| {
        product(effect).is_some()
            || matches!(effect, Effect::ChangeNode { .. } | Effect::Empty { .. })
    })
}

pub(super) struct Explorer<'a, 'c> {
    checker: &'a Checker<'c>,
    rules: &'c Arc<Rules>,
    /// For each graph, what it spawns or fills its entities with. Such an item is the likeliest to come back.
    favourites: HashMap<Name, Vec<Name>>,
    /// One board for each way in which a machine can differ in what it gives back.
    pub(super) boards: Vec<Name>,
}

impl<'a, 'c> Explorer<'a, 'c> {
    pub(super) fn new(checker: &'a Checker<'c>) -> Self {
        let rules = checker.rules;
        let favourites =
            rules.graphs().iter().map(|graph| (graph.id, favourites(graph, rules))).collect();
        Self { checker, rules, favourites, boards: distinct_boards(rules) }
    }

    fn outcome(
        &self,
        action: PlayAction,
        mut sandbox: Sandbox<'_>,
        entity: EntityId,
        moves: &[MoveMade],
        fixtures: &[EntityId],
    ) -> Option<Outcome> {
        let left = sandbox
            .entity(entity)
            .ok()
            .map(|left| (left.id(), thing(left), left.count(), left.def().stack.is_some()));
        let gives = sweep(&mut sandbox.world, left.as_ref().map(|left| left.0), fixtures);
        let mut takes = Vec::new();
        for made in moves {
            let good = made.with.and_then(|id| self.rules.entity(id)).map(|def| def.usual);
            match (&made.what, good) {
                (Move::Insert { filter, amount, .. }, Some(good)) => {
                    let is_kept = left.as_ref().is_some_and(|left| {
                        left.1.contents.keys().any(|&(_, inside)| inside == good)
                    });
                    let is_exact = is_kept
                        || matches!(filter, ItemFilter::Stack(_) | ItemFilter::Prototype(_));
                    takes.push((
                        if is_exact { Holding::Good(good) } else { Holding::Any(filter.clone()) },
                        *amount,
                    ));
                }
                // Reagents are not followed, so nothing can pay for this.
                (Move::Pour { reagent, .. }, _) => {
                    takes.push((Holding::Store(Name::default(), *reagent), Count::ONE))
                }
                _ => {}
            }
        }
        let result = left.map(|(id, left, count, is_stack)| {
            let is_as_new = is_stack || self.is_as_new(&left);
            let holding = if is_as_new {
                Holding::Good(
                    self.rules.entity(left.prototype).map_or(left.prototype, |def| def.usual),
                )
            } else {
                Holding::Thing(left)
            };
            (holding, count, (!is_as_new).then(|| Stage(sandbox.world, id)))
        });
        Some(Outcome {
            action,
            subject: None,
            result,
            takes,
            gives,
            times: 1,
            preferred: Vec::new(),
            sources: Vec::new(),
            losses: Vec::new(),
        })
    }

    fn is_as_new(&self, state: &Thing) -> bool {
        let Some(def) = self
            .rules
            .entity(state.prototype)
            .filter(|def| def.buildable().map(|own| own.node) == state.node)
        else {
            return false;
        };
        if state.contents.is_empty() && def.containers.is_empty() {
            return true;
        }
        spawned(self.rules, def.id).is_some_and(|Stage(world, id)| {
            world.entity(id).is_some_and(|new| thing(new) == *state)
        })
    }

    pub(super) fn begin(&self, recipe: &Recipe) -> Option<Outcome> {
        let (rules, mut observer) = (self.rules, Unobserved);
        let (preferred, edge) =
            (self.favourites.get(&recipe.graph)?, &rules[*recipe.path.first()?]);
        wrong_node_on_entity::astray(rules, recipe).is_none().then_some(())?;
        let mut sandbox = Sandbox::new(World::new(Arc::clone(rules)), &mut observer);
        let (entity, moves) =
            sandbox.begin(recipe, PLOT, Supply { preferred, is_from_floor: false }).ok()?;
        let fixtures: Vec<_> =
            sandbox.world.entities().map(EntityRef::id).filter(|&older| older < entity).collect();
        let outcome =
            self.outcome(PlayAction::Begin(recipe.id), sandbox, entity, &moves, &fixtures)?;
        let owner = ("constructionGraph", recipe.graph);
        let mut sources = sources(rules, owner, actions(edge).chain(&rules[edge.to].actions));
        sources.push(Source {
            kind: owner.0,
            id: owner.1,
            span: edge.span,
            good: rules[recipe.first.clone().ok()?].usual,
            is_action: false,
        });
        Some(Outcome { sources, preferred: preferred.clone(), ..outcome })
    }

    fn advance(
        &self,
        Stage(world, entity): &Stage,
        id: EdgeId,
        board: Option<Name>,
    ) -> Option<Outcome> {
        let (rules, mut observer) = (self.rules, Unobserved);
        let (edge, before) = (&rules[id], thing(world.entity(*entity)?));
        let graph = &rules[rules[edge.from].graph];
        let preferred: Vec<_> = board
            .map_or_else(|| self.favourites.get(&graph.id).cloned(), |board| Some(vec![board]))?;
        let fixtures: Vec<_> =
            world.entities().filter(|it| it.holder().is_none()).map(EntityRef::id).collect();
        let mut sandbox = Sandbox::new(world.clone(), &mut observer);
        let moves = sandbox
            .advance(*entity, id, Supply { preferred: &preferred, is_from_floor: false })
            .ok()?;
        let after = sandbox.entity(*entity).ok().map(thing);
        let outcome = self.outcome(PlayAction::Advance(id), sandbox, *entity, &moves, &fixtures)?;

        let is_back = |container: Name, good: Name| {
            let mut kept =
                after.iter().flat_map(|after| after.contents.keys()).map(|&(_, inside)| inside);
            let mut dropped = outcome.gives.iter().filter_map(|(holding, _)| {
                if let Holding::Good(id) = holding { rules.entity(*id) } else { None }
            });
            let filters: Vec<_> = stored_in(rules, graph, container).collect();
            filters.is_empty()
                || kept.any(|inside| inside == good)
                || dropped.any(|def| {
                    def.usual == good || filters.iter().any(|filter| filter.matches_def(def))
                })
        };
        let lost = before.contents.keys().filter(|&&(container, good)| !is_back(container, good));
        let losses = lost
            .map(|&(container, _)| Loss { edge: id, holder: before.prototype, container })
            .collect();
        let mut sources = sources(
            rules,
            ("constructionGraph", graph.id),
            actions(edge).chain(&rules[edge.to].actions),
        );
        // What a part that was never put in comes out by, or what the entity turns into.
        let others = outcome
            .gives
            .iter()
            .map(|(holding, _)| holding)
            .chain(outcome.result.iter().map(|(holding, ..)| holding));
        let others: Vec<_> = others
            .filter_map(
                |holding| if let Holding::Good(good) = *holding { Some(good) } else { None },
            )
            .filter(|good| sources.iter().all(|source| source.good != *good))
            .collect();
        sources.extend(others.into_iter().map(|good| Source {
            kind: "constructionGraph",
            id: graph.id,
            span: edge.span,
            good,
            is_action: false,
        }));
        Some(Outcome { sources, losses, preferred, ..outcome })
    }

    fn damage(
        &self,
        Stage(world, entity): &Stage,
        all: &[Threshold],
        goal: &Threshold,
    ) -> Option<Outcome> {
        let (rules, mut observer, prototype) =
            (self.rules, Unobserved, world.entity(*entity)?.prototype());
        let fixtures =
            Vec::from_iter(world.entities().filter(|it| it.holder().is_none()).map(EntityRef::id));
        let mut sandbox = Sandbox::new(world.clone(), &mut observer);
        let (kind, amount) = hits_for(&goal.trigger, rules).into_iter().find(|&hit| {
            let damage = vec![hit];
            _ = sandbox.apply(Command::Damage {
                entity: *entity,
                damage,
                ignore_resistances: true,
            });
            sandbox.world.entity(*entity).is_none_or(|hurt| hurt.damage() > Quantity::ZERO)
        })?;
        let passed = passed_by(all, kind, amount);
        // Mending does not bring back a threshold that is passed only once.
        let can_repeat = passed.iter().all(|threshold| !threshold.is_once || !pays(threshold));
        let passed: Vec<_> = passed.into_iter().flat_map(|threshold| &threshold.actions).collect();
        let drops = effects(passed.iter().copied())?;
        let is_hurt = |sandbox: &Sandbox<'_>| {
            sandbox.entity(*entity).is_ok_and(|left| left.damage() > Quantity::ZERO)
        };
        let is_mended = can_repeat
            && is_hurt(&sandbox)
            && sandbox.repair(*entity).is_ok()
            && !is_hurt(&sandbox);
        // One that stays hurt cannot pass the threshold again, and is followed no further.
        if let Ok(left) = sandbox.entity(*entity).map(EntityRef::id)
            && is_hurt(&sandbox)
        {
            sandbox.apply(Command::Delete { entity: left }).ok()?;
        }
        let mut outcome = self.outcome(
            PlayAction::Damage(kind, amount, is_mended),
            sandbox,
            *entity,
            &[],
            &fixtures,
        )?;

        let scatters = drops.into_iter().filter_map(|effect| match *effect {
            Effect::Scatter { prototype, min, max } => {
                Some((Holding::Good(rules.entity(prototype)?.usual), min, max.max(min)))
            }
            _ => None,
        });
        let scatters: Vec<_> = scatters.collect();
        if scatters.iter().any(|(_, min, max)| min != max) {
            outcome
                .gives
                .retain(|(good, _)| scatters.iter().all(|(scattered, ..)| scattered != good));
            outcome.gives.iter_mut().for_each(|(_, count)| *count += *count);
            outcome.gives.extend(scatters.into_iter().map(|(good, min, max)| (good, min + max)));
            outcome.times = 2;
        }
        Some(Outcome {
            sources: sources(rules, ("entity", prototype), passed.into_iter()),
            ..outcome
        })
    }

    fn refine(&self, Stage(world, entity): &Stage, refinable: &Refinable) -> Option<Outcome> {
        let (mut observer, id) = (Unobserved, world.entity(*entity)?.prototype());
        let mut sandbox = Sandbox::new(world.clone(), &mut observer);
        let moves = sandbox.work(*entity, refinable.tool).ok()?;
        let mut outcome =
            self.outcome(PlayAction::Refine(moves.first()?.with?), sandbox, *entity, &[], &[])?;
        let span = refinable.span;
        for result in &refinable.results {
            let Some(good) = self.rules.entity(result.prototype).map(|def| def.usual) else {
                continue;
            };
            outcome
                .gives
                .retain(|(holding, _)| result.is_certain() || *holding != Holding::Good(good));
            outcome.sources.push(Source { kind: "entity", id, span, good, is_action: false });
        }
        outcome.result.is_none().then_some(outcome)
    }

    /// All that can be done to one holding.
    pub(super) fn expand(&self, holding: &Holding, stage: Option<Stage>) -> Vec<Outcome> {
        let rules = self.rules;
        let stage = match *holding {
            Holding::Good(id) => rules
                .entity(id)
                .filter(|def| is_promising(def, rules))
                .and_then(|_| spawned(rules, id)),
            _ => stage,
        };
        let Some(stage) = stage else { return Vec::new() };
        let Some(entity) = stage.0.entity(stage.1) else { return Vec::new() };
        let mut outcomes = Vec::new();
        for &id in entity
            .node()
            .into_iter()
            .flat_map(|node| &node.edges)
            .filter(|&&id| !missing_delete::is_kept(self.checker, &rules[id]))
        {
            let usual = self.advance(&stage, id, None);
            let is_board = |(holding, _): &(Holding, Count)| matches!(*holding, Holding::Good(id) if rules.entity(id).is_some_and(|def| def.mechanism::<Board>().is_some()));
            let taken =
                usual.iter().flat_map(|outcome| &outcome.takes).find(|taken| is_board(taken));
            if let Some(Holding::Good(taken)) = taken.map(|(holding, _)| holding) {
                let component = |id: Name| {
                    rules.entity(id).and_then(|def| {
                        def.components.iter().copied().find(|name| name.ends_with("Board"))
                    })
                };
                let fitting = self
                    .boards
                    .iter()
                    .copied()
                    .filter(|board| board != taken && component(*board) == component(*taken));
                let (own, foreign): (Vec<_>, Vec<_>) = fitting
                    .partition(|&board| home(board, rules) == Some(rules[rules[id].from].graph));
                // One machine of another graph shows whether its refunds exceed what this frame costs.
                let mut graphs = HashSet::default();
                let foreign = foreign.into_iter().filter(|&board| {
                    own.is_empty()
                        || graphs.insert(home(board, rules)) && graphs.len() <= OTHER_GRAPHS
                });
                let others: Vec<_> = own.iter().copied().chain(foreign).collect();
                outcomes.par_extend(
                    others
                        .into_par_iter()
                        .filter_map(|board| self.advance(&stage, id, Some(board))),
                );
            }
            outcomes.extend(usual);
        }
        if let Some(Destructible(all)) = entity.def().mechanism() {
            outcomes.extend(
                all.iter()
                    .filter(|threshold| pays(threshold))
                    .filter_map(|threshold| self.damage(&stage, all, threshold)),
            );
        }
        outcomes.extend(
            entity
                .def()
                .mechanism()
                .filter(|_| matches!(holding, Holding::Good(_)))
                .and_then(|refinable| self.refine(&stage, refinable)),
        );
        outcomes
            .into_iter()
            .map(|outcome| Outcome { subject: Some(holding.clone()), ..outcome })
            .collect()
    }
}

/// What the steps of a graph put into a container.
fn stored_in<'r>(
    rules: &'r Rules,
    graph: &'r Graph,
    container: Name,
) -> impl Iterator<Item = &'r ItemFilter> {
    edges(graph, rules).flat_map(|(_, edge)| &edge.steps).filter_map(move |step| {
        match step.kind.need()? {
            Need::Item { filter, store, .. } if *store == Some(container) => Some(filter),
            _ => None,
        }
    })
}

fn favourites(graph: &Graph, rules: &Rules) -> Vec<Name> {
    let nodes = || graph.nodes.iter().map(|&(_, node)| &rules[node]);
    let all = edges(graph, rules)
        .flat_map(|(_, edge)| actions(edge))
        .chain(nodes().flat_map(|node| &node.actions));
    let spawned = all.filter_map(|action| effects([action])).flatten().filter_map(product);
    let defs = nodes().filter_map(|node| {
        if let NodeEntity::Fixed(kind) = node.entity { Some(&rules[kind]) } else { None }
    });
    let mut all: Vec<_> =
        spawned.chain(defs.flat_map(|def| &def.fills).map(|fill| fill.prototype)).collect();
    // Any stack of the right kind is as good as another.
    all.retain(|&id| rules.entity(id).is_some_and(|def| def.stack.is_none()));
    all.sort_unstable();
    all.dedup();
    all
}

/// The graph of what a board builds.
fn home(board: Name, rules: &Rules) -> Option<GraphId> {
    let machine = rules.entity(rules.entity(board)?.mechanism::<Board>()?.prototype?)?;
    Some(rules[machine.buildable()?.node].graph)
}

fn distinct_boards(rules: &Rules) -> Vec<Name> {
    let mut seen = HashSet::default();
    let boards = rules.entities().iter().filter(|def| {
        let Some(machine) =
            def.mechanism::<Board>().and_then(|board| rules.entity(board.prototype?))
        else {
            return false;
        };
        let thresholds = machine
            .mechanism()
            .into_iter()
            .flat_map(|Destructible(all)| all)
            .filter(|threshold| pays(threshold));
        let drops = thresholds
            .flat_map(|threshold| &threshold.actions)
            .filter_map(|action| action.effects())
            .flatten();
        let drops = drops
            .filter(|effect| !matches!(effect, Effect::Sound { .. }))
            .map(|effect| format!("{effect:?}"));
        let extras = machine.fills.iter().map(|fill| fill.prototype).filter(|&fill| fill != def.id);
        seen.insert((
            machine.buildable().map(|own| own.node),
            drops.collect::<Vec<_>>(),
            extras.collect::<Vec<_>>(),
        ))
    });
    boards.map(|def| def.id).collect()
}
