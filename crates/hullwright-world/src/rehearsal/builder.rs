use std::sync::Arc;

use crate::behaviour::{ItemFilter, Need, Unknown};
use crate::mechanisms::{Board, Drainable, Welder, Wires};
use crate::rules::{EdgeId, EntityDef, NodeId, Recipe};
use crate::solver::{Advice, Misfire, Move, Stuck};
use crate::{Act, Command, EntityRef, Event, Interruption, Refusal, Rules, Switch};
use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds};

use super::set::Set;
use crate::limits::REHEARSAL_TICKS;

/// The most moves for one way through a graph. More means going round in circles.
const MOVE_LIMIT: u32 = 10_000;

/// Why something could not be built or taken apart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum Failure {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Stuck(#[from] Stuck),
    #[error("it depends on {0}")]
    Unknown(Unknown),
    #[error("no site could be made ready: {0}")]
    NoSite(Refusal),
    #[error("the work was interrupted: {0}")]
    Interrupted(Interruption),
    #[error("it is deleted on reaching `{0}`")]
    Deleted(Name),
    #[error("it is deleted partway along an edge from `{0}`, so the rest of that edge never runs")]
    DeletedEarly(Name),
    #[error(
        "its first entity `{0}` declares the target node, so the edges after the first are skipped"
    )]
    CutOff(Name),
    #[error(
        "on reaching `{node}` it turns into `{entity}`, which has no `Construction` on the same graph"
    )]
    LeftGraph { node: Name, entity: Name },
    #[error("spawning `{prototype}`{} sets off actions without end", graph.map(|g| format!(" of graph `{g}`")).unwrap_or_default())]
    Runaway { prototype: Name, graph: Option<Name> },
    #[error("it takes {0}, which is for the host to bring about")]
    ForHost(String),
    #[error("it goes round in circles")]
    Circles,
    #[error("it takes more than {REHEARSAL_TICKS} ticks, the limit")]
    TooLong,
}

/// A move that a builder made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    /// The move.
    pub what: Move,
    /// The prototype of what it was made with.
    pub with: Option<Name>,
    /// How long it took. The ingredients of a first edge have no time of their own.
    pub time: Seconds,
}

/// An actor who follows the solver's advice, and is handed whatever each move takes.
pub struct Builder<'s, 'o> {
    pub(crate) set: &'s mut Set<'o>,
    pub(crate) actor: EntityId,
    /// Entities to choose wherever they will do.
    pub(crate) preferred: &'s [Name],
    /// Whether ingredients are taken from what lies about, rather than made.
    pub(super) is_thrifty: bool,
    pub(crate) moves: Vec<Made>,
    /// The edges that turned out to be closed, and why.
    pub(crate) blocked: Vec<(EdgeId, Stuck)>,
    rules: Arc<Rules>,
}

impl<'s, 'o> Builder<'s, 'o> {
    /// A builder who chooses `preferred` entities wherever they will do.
    pub fn new(set: &'s mut Set<'o>, actor: EntityId, preferred: &'s [Name]) -> Self {
        let rules = Arc::clone(set.world.rules());
        Self {
            set,
            actor,
            preferred,
            is_thrifty: false,
            moves: Vec::new(),
            blocked: Vec::new(),
            rules,
        }
    }

    /// Completes the first edge of a recipe, at a ghost or by crafting, and gives what it made.
    pub fn open(&mut self, recipe: &Recipe, ghost: Option<EntityId>) -> Result<EntityId, Failure> {
        let rules = Arc::clone(&self.rules);
        let steps = recipe.path.first().into_iter().flat_map(|&edge| &rules[edge].steps);
        let mut wanted: Vec<_> = steps.filter_map(|step| step.kind.need()).collect();
        // The first is held, and the others are laid out in the order in which they are looked for.
        let first = wanted.len().min(1);
        wanted.rotate_left(first);
        for (n, need) in wanted.iter().enumerate() {
            let Need::Item { filter, amount, .. } = need else { continue };
            let def = *self
                .candidates(&rules, filter, *amount, None)
                .first()
                .ok_or_else(|| no_supply(need))?;
            self.hand_ingredient(def, stack_size(def, filter, *amount))?;
            let what = Move::Insert { filter: filter.clone(), amount: *amount, typical: None };
            self.moves.push(Made { what, with: Some(def.id), time: Seconds::ZERO });
            if n + 1 < wanted.len() {
                self.set.act(self.actor, Act::Drop)?;
            }
        }
        self.set.events.clear();
        self.set.act(
            self.actor,
            ghost.map_or(Act::Craft { recipe: recipe.id }, |target| Act::Use { target }),
        )?;
        self.set.wait_for(self.actor)?;
        let built = self.set.events.iter().find_map(|event| match *event {
            Event::Built { user, entity, .. } if user == self.actor => Some(entity),
            _ => None,
        });
        let built = built.ok_or(Refusal::NothingHappens)?;
        self.set.note_stage(built);
        Ok(built)
    }

    /// Works on an entity until an edge has brought it to `target`. `node` is where it last arrived.
    pub fn go_to(
        &mut self,
        entity: EntityId,
        mut node: Name,
        target: NodeId,
    ) -> Result<(), Failure> {
        let rules = Arc::clone(&self.rules);
        for _ in 0..MOVE_LIMIT {
            let found = self.set.entity(entity).map_err(|_| Failure::Deleted(node))?;
            if found.node().is_none_or(|here| here.graph != rules[target].graph) {
                return Err(Failure::LeftGraph { node, entity: found.prototype() });
            } else if found.node_id() == Some(target) {
                return Ok(());
            }
            let (id, is_committed) = (found.id(), found.progress().is_some());
            let advice = found.advise_avoiding(target, &mut self.blocked)?;
            self.set.events.clear();
            match (self.follow(id, &advice), advice.step_of) {
                (Err(Failure::Stuck(stuck)), Some(edge)) => {
                    self.blocked.push((edge, stuck.clone()));
                    if is_committed {
                        return Err(stuck.into());
                    }
                    continue;
                }
                (outcome, _) => outcome?,
            }
            self.set.note_stage(entity);
            let reached = self.set.events.iter().find_map(|event| match *event {
                Event::EdgeCompleted { entity, to, .. } if entity == id => Some(to),
                _ => None,
            });
            match reached {
                Some(to) if to == rules[target].name => return Ok(()),
                Some(to) => node = to,
                None if self.set.entity(entity).is_err() => {
                    return Err(Failure::DeletedEarly(node));
                }
                None => {}
            }
        }
        Err(Failure::Circles)
    }

    /// Makes one move, and waits for its end.
    pub(super) fn follow(&mut self, target: EntityId, advice: &Advice) -> Result<(), Failure> {
        let (rules, began) = (Arc::clone(&self.rules), self.set.world.now());
        let with = self.make_move(&rules, target, advice)?;
        self.set.wait_for(self.actor)?;
        let time = self.set.world.rate().seconds(self.set.world.now() - began);
        self.moves.push(Made { what: advice.next.clone(), with, time });
        Ok(())
    }

    /// Gives the prototype of what is held for the move.
    fn make_move(
        &mut self,
        rules: &Rules,
        target: EntityId,
        advice: &Advice,
    ) -> Result<Option<Name>, Failure> {
        let aim = Some((target, advice.step_of));
        match advice.next {
            Move::Tool { quality, fuel } => {
                let time = self.set.entity(target)?.time_of(advice);
                let tools =
                    self.tools(rules, quality, fuel, time).into_iter().map(|def| (def, None));
                self.hold_first_fit(tools, &Need::Tool { quality, fuel }, aim)?;
            }
            Move::Insert { ref filter, amount, typical } => {
                let items = self.candidates(rules, filter, amount, typical).into_iter();
                let items = items.map(|def| (def, stack_size(def, filter, amount)));
                let need = Need::Item { filter: filter.clone(), amount, store: None };
                self.hold_first_fit(items, &need, aim)?;
            }
            Move::Wire { .. } => {
                let (quality, fuel) = (Wires::TOOL.into(), Quantity::ZERO);
                let tools = self.tools(rules, quality, fuel, Seconds::ZERO).into_iter();
                let tools = tools.map(|def| (def, None));
                self.hold_first_fit(tools, &Need::Tool { quality, fuel }, None)?;
            }
            Move::TakeOut { .. } => self.set.free_hand(self.actor)?,
            Move::Pour { reagent, quantity, .. } => self.hold_vessel(rules, reagent, quantity)?,
            Move::Set { .. } | Move::Drain | Move::Heat(_) | Move::Signal(_) => {}
        }
        let held = self.set.entity(self.actor)?.held().map(EntityRef::prototype);
        self.host(advice.next.command(self.actor, self.set.entity(target)?))?;
        Ok(held)
    }

    fn hand_ingredient(
        &mut self,
        def: &EntityDef,
        count: Option<Count>,
    ) -> Result<EntityId, Refusal> {
        if !self.is_thrifty {
            return self.set.hand_prop(self.actor, def.id, count);
        }
        self.set.free_hand(self.actor)?;
        let hands = self.set.entity(self.actor)?.hands();
        self.set.fetch(def, count.unwrap_or(Count::ONE), hands)
    }

    fn host(&mut self, command: Command) -> Result<(), Failure> {
        Ok(self.set.apply(command).map(drop)?)
    }

    /// Holds the first item whose click on the target would go where it is meant to.
    fn hold_first_fit<'r>(
        &mut self,
        items: impl Iterator<Item = (&'r EntityDef, Option<Count>)>,
        need: &Need,
        aim: Option<(EntityId, Option<EdgeId>)>,
    ) -> Result<(), Failure> {
        let mut failure = None;
        for (def, count) in items {
            let handed = match need {
                Need::Item { .. } => self.hand_ingredient(def, count),
                _ => self.set.hand_prop(self.actor, def.id, count),
            };
            let Ok(item) = handed else { continue };
            if let Need::Tool { quality, .. } = need {
                for _ in def.tool.modes.iter().take_while(|mode| !mode.contains(quality)) {
                    self.set.act(self.actor, Act::CycleTool)?;
                }
            }
            let Some((target, step_of)) = aim else { return Ok(()) };
            let misfire = match self.set.entity(target)?.check_aim(self.actor, item, step_of) {
                Ok(()) => return Ok(()),
                Err(Misfire::Refused(refusal)) => refusal.into(),
                Err(Misfire::Shadowed(to)) => Stuck::Shadowed(to).into(),
                Err(Misfire::Astray) => no_supply(need),
            };
            failure.get_or_insert(misfire);
        }
        Err(failure.unwrap_or_else(|| no_supply(need)))
    }

    fn hold_vessel(
        &mut self,
        rules: &Rules,
        reagent: Name,
        quantity: Quantity,
    ) -> Result<(), Failure> {
        let empty_vessel = |def: &EntityDef| {
            let &Drainable(name) =
                def.mechanism().filter(|_| def.is_item && !def.has_component("Openable"))?;
            let solution = def.solutions.iter().find(|solution| solution.name == name)?;
            (solution.reagents.is_empty() && !def.is_unremovable).then_some((
                solution.capacity,
                def.id,
                name,
            ))
        };
        let vessels = rules.entities().iter().filter_map(empty_vessel);
        let best = vessels
            .min_by_key(|&(capacity, id, _)| (quantity - capacity.min(quantity), id.len(), id));
        let (_, id, solution) =
            best.ok_or_else(|| Stuck::NoSupply(format!("a vessel for `{reagent}`")))?;
        let entity = self.set.hand_prop(self.actor, id, None)?;
        self.host(Command::AddReagent { entity, solution, reagent, quantity })
    }

    fn tools<'r>(
        &self,
        rules: &'r Rules,
        quality: Name,
        fuel: Quantity,
        time: Seconds,
    ) -> Vec<&'r EntityDef> {
        let mut tools = rules.tools(quality);
        tools.retain(|def| {
            def.mechanism::<Welder>().is_none_or(|welder| {
                let tank = def.solutions.iter().find(|solution| solution.name == welder.tank);
                let burnt = welder
                    .per_second
                    .scaled(time.0)
                    .share(Decimal::ONE.millionths(), def.tool.speed.millionths());
                tank.is_some_and(|tank| {
                    tank.quantity(welder.reagent) > fuel + welder.ignition + burnt
                })
            })
        });
        // The usual speed makes the ticks of one build comparable with another's.
        tools
            .sort_by_key(|def| (!self.preferred.contains(&def.id), def.tool.speed != Decimal::ONE));
        tools
    }

    fn candidates<'r>(
        &self,
        rules: &'r Rules,
        filter: &ItemFilter,
        amount: Count,
        typical: Option<Name>,
    ) -> Vec<&'r EntityDef> {
        let mut found = rules.ingredients(filter);
        found.retain(|def| {
            def.max_count() >= amount && (!self.is_thrifty || self.set.spare(def) >= amount)
        });
        found.sort_by_cached_key(|def| {
            (!self.preferred.contains(&def.id), Some(def.id) != typical, is_dud(rules, def))
        });
        found
    }
}

/// Whether something would disappoint: a board that builds nothing, or a stack that never runs out.
fn is_dud(rules: &Rules, def: &EntityDef) -> bool {
    let builds_nothing = |board: &Board| {
        board
            .prototype
            .and_then(|id| rules.entity(id))
            .is_none_or(|product| product.buildable.is_none())
    };
    def.mechanism().is_some_and(builds_nothing)
        || def.stack.is_some_and(|stack| stack.unlimited)
        || def.switches.has(Switch::Anchored) && !def.is_item
}

fn stack_size(def: &EntityDef, filter: &ItemFilter, amount: Count) -> Option<Count> {
    (def.stack.is_some() || matches!(filter, ItemFilter::Stack(_))).then_some(amount)
}

fn no_supply(need: &Need) -> Failure {
    Stuck::NoSupply(need.to_string()).into()
}
