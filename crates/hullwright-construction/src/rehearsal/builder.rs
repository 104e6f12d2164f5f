//! An actor who follows the solver's advice.

use std::sync::Arc;

use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds};
use hullwright_kernel::behaviour::Move;
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Rules};
use hullwright_mechanisms::{Board, Drainable, Welder};
use hullwright_protocol::{Act, Command, Event, ItemFilter, Need, Refusal, Switch};

use super::failure::Failure;
use super::sandbox::Sandbox;
use crate::graph::{ConstructionDef, EdgeId, NodeId};
use crate::limits::MOVES;
use crate::node_state::GraphEntity;
use crate::recipe::Recipe;
use crate::solver::{Advice, ClickError, Equipment, SolverEntity, SolverMove, Stuck};

/// A move that a builder made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveMade {
    /// The move.
    pub what: Move,
    /// The prototype of what it was made with.
    pub with: Option<Name>,
    /// How long it took. The ingredients of a first edge have no time of their own.
    pub time: Seconds,
}

/// An actor who follows the solver's advice, and is handed whatever each move takes.
pub struct Builder<'s, 'o> {
    pub(crate) sandbox: &'s mut Sandbox<'o>,
    pub(crate) actor: EntityId,
    /// Entities to choose wherever they will do.
    pub(crate) preferred: &'s [Name],
    /// Whether ingredients are taken from what lies about, rather than made.
    pub(super) uses_floor_stock: bool,
    pub(crate) moves: Vec<MoveMade>,
    /// The edges that turned out to be closed, and why.
    pub(crate) blocked: Vec<(EdgeId, Stuck)>,
    rules: Arc<Rules>,
}

impl<'s, 'o> Builder<'s, 'o> {
    /// A builder who chooses `preferred` entities wherever they will do.
    pub fn new(sandbox: &'s mut Sandbox<'o>, actor: EntityId, preferred: &'s [Name]) -> Self {
        let rules = Arc::clone(sandbox.world.rules());
        Self {
            sandbox,
            actor,
            preferred,
            uses_floor_stock: false,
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
            self.moves.push(MoveMade { what, with: Some(def.id), time: Seconds::ZERO });
            if n + 1 < wanted.len() {
                self.sandbox.act(self.actor, Act::Drop)?;
            }
        }
        self.sandbox.events.clear();
        self.sandbox.act(
            self.actor,
            ghost.map_or(Act::Craft { recipe: recipe.id }, |target| Act::Use { target }),
        )?;
        self.sandbox.wait_for(self.actor)?;
        let built = self.sandbox.events.iter().find_map(|event| match *event {
            Event::Built { user, entity, .. } if user == self.actor => Some(entity),
            _ => None,
        });
        let built = built.ok_or(Refusal::NothingHappens)?;
        self.sandbox.note_stage(built);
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
        for _ in 0..MOVES {
            let found = self.sandbox.entity(entity).map_err(|_| Failure::Deleted(node))?;
            if found.node().is_none_or(|here| here.graph != rules[target].graph) {
                return Err(Failure::LeftGraph { node, entity: found.prototype() });
            } else if found.node_id() == Some(target) {
                return Ok(());
            }
            let (id, is_committed) = (found.id(), found.progress().is_some());
            let advice = found.advise_avoiding(target, &mut self.blocked)?;
            self.sandbox.events.clear();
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
            self.sandbox.note_stage(entity);
            let reached = self.sandbox.events.iter().find_map(|event| match *event {
                Event::EdgeCompleted { entity, to, .. } if entity == id => Some(to),
                _ => None,
            });
            match reached {
                Some(to) if to == rules[target].name => return Ok(()),
                Some(to) => node = to,
                None if self.sandbox.entity(entity).is_err() => {
                    return Err(Failure::DeletedEarly(node));
                }
                None => {}
            }
        }
        Err(Failure::Circles)
    }

    /// Makes one move, and waits for its end.
    pub(super) fn follow(&mut self, target: EntityId, advice: &Advice) -> Result<(), Failure> {
        let (rules, began) = (Arc::clone(&self.rules), self.sandbox.world.now());
        let with = self.make_move(&rules, target, advice)?;
        self.sandbox.wait_for(self.actor)?;
        let time = self.sandbox.world.rate().seconds(self.sandbox.world.now() - began);
        self.moves.push(MoveMade { what: advice.next.clone(), with, time });
        Ok(())
    }

    /// Gives the prototype of what is held for the move.
    fn make_move(
        &mut self,
        rules: &Rules,
        target: EntityId,
        advice: &Advice,
    ) -> Result<Option<Name>, Failure> {
        // A wire is worked on by a command of its own, which no edge can take.
        let is_click = matches!(advice.next, Move::Tool { .. } | Move::Insert { .. });
        let aim = is_click.then_some((target, advice.step_of));
        match advice.next.equipment() {
            Equipment::Tool { quality, fuel } => {
                let time = self.sandbox.entity(target)?.time_of(advice);
                let tools =
                    self.tools(rules, quality, fuel, time).into_iter().map(|def| (def, None));
                self.hold_first_fit(tools, &Need::Tool { quality, fuel }, aim)?;
            }
            Equipment::Items { filter, amount, typical } => {
                let items = self.candidates(rules, &filter, amount, typical).into_iter();
                let items = items.map(|def| (def, stack_size(def, &filter, amount)));
                let need = Need::Item { filter: filter.clone(), amount, store: None };
                self.hold_first_fit(items, &need, aim)?;
            }
            Equipment::FreeHand => self.sandbox.free_hand(self.actor)?,
            Equipment::Vessel { reagent, quantity } => {
                self.hold_vessel(rules, reagent, quantity)?
            }
            Equipment::Nothing | Equipment::Host => {}
        }
        let held = self.sandbox.entity(self.actor)?.held().map(EntityRef::prototype);
        self.host(advice.next.command(self.actor, self.sandbox.entity(target)?))?;
        Ok(held)
    }

    fn hand_ingredient(
        &mut self,
        def: &EntityDef,
        count: Option<Count>,
    ) -> Result<EntityId, Refusal> {
        if !self.uses_floor_stock {
            return self.sandbox.hand_prop(self.actor, def.id, count);
        }
        self.sandbox.free_hand(self.actor)?;
        let hands = self.sandbox.entity(self.actor)?.hands();
        self.sandbox.fetch(def, count.unwrap_or(Count::ONE), hands)
    }

    fn host(&mut self, command: Command) -> Result<(), Failure> {
        Ok(self.sandbox.apply(command).map(drop)?)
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
                _ => self.sandbox.hand_prop(self.actor, def.id, count),
            };
            let Ok(item) = handed else { continue };
            if let Need::Tool { quality, .. } = need {
                for _ in def.tool.modes.iter().take_while(|mode| !mode.contains(quality)) {
                    self.sandbox.act(self.actor, Act::CycleTool)?;
                }
            }
            let Some((target, step_of)) = aim else { return Ok(()) };
            let error = match self.sandbox.entity(target)?.check_aim(self.actor, item, step_of) {
                Ok(()) => return Ok(()),
                Err(ClickError::Refused(refusal)) => refusal.into(),
                Err(ClickError::Shadowed(to)) => Stuck::Shadowed(to).into(),
                Err(ClickError::Astray) => no_supply(need),
            };
            failure.get_or_insert(error);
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
        let entity = self.sandbox.hand_prop(self.actor, id, None)?;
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
                welder.fuel_at_spawn(def) > welder.cost(fuel, at_speed(time, def.tool.speed))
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
            def.max_count() >= amount
                && (!self.uses_floor_stock || self.sandbox.spare(def) >= amount)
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
            .is_none_or(|product| product.buildable().is_none())
    };
    def.mechanism().is_some_and(builds_nothing)
        || def.stack.is_some_and(|stack| stack.unlimited)
        || def.switches.has(Switch::Anchored) && !def.is_item
}

/// How long work takes with a tool of some speed.
fn at_speed(time: Seconds, speed: Decimal) -> Seconds {
    let scaled = i128::from(time.0.millionths()) * i128::from(Decimal::ONE.millionths());
    let millionths = scaled / i128::from(speed.millionths().max(1));
    Seconds(Decimal::from_millionths(millionths.try_into().unwrap_or(i64::MAX)))
}

fn stack_size(def: &EntityDef, filter: &ItemFilter, amount: Count) -> Option<Count> {
    (def.stack.is_some() || matches!(filter, ItemFilter::Stack(_))).then_some(amount)
}

fn no_supply(need: &Need) -> Failure {
    Stuck::NoSupply(need.to_string()).into()
}
