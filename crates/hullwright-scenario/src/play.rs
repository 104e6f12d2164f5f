//! Plays the steps of a scenario, and knows what its labels stand for.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::sync::Arc;

use hullwright_content::{Locale, Node, Problem, Span, ValueError};
use hullwright_core::{
    Angle, Decimal, Direction, EntityId, Length, Name, Position, Tick, Ticks, Tile,
};
use hullwright_map::{Layout, Map, Migrations};
use hullwright_world::blueprint::{Blueprint, PlanId};
use hullwright_world::crew::ZoneId;
use hullwright_world::replay::Replay;
use hullwright_world::{Command, EntityRef, Event, Refusal, Registry, Rules, World};

use crate::verbs::{Keeper, Verb};
use crate::{Failure, Observer, Scenario};
use hullwright_world::rehearsal::Sandbox;

/// How far from the origin the floor that every scenario starts with reaches.
const FLOOR_RADIUS: i32 = 8;

/// What came of playing a scenario.
#[derive(Debug)]
pub struct Playback {
    /// The expectations that failed, and the step that could not be done if there was one.
    pub problems: Vec<Problem>,
    /// The actions that came up and were not carried out, as only a game's own code defines them.
    pub passed_over: BTreeSet<Name>,
    /// The prototypes of all the entities that there have been.
    pub spawned: BTreeSet<Name>,
    /// The world as the scenario left it.
    pub world: World,
    /// The map that it started on, if any.
    pub map: Option<(Map, Layout)>,
    labels: Vec<(Name, EntityId)>,
}

impl Playback {
    /// Whether every step was done and every expectation held.
    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }

    /// The entity that a label stood for at the end.
    pub fn labelled(&self, label: &str) -> Option<EntityId> {
        self.labels.iter().rev().find(|(known, _)| *known == label).map(|&(_, entity)| entity)
    }

    /// How long it ran.
    pub fn ticks(&self) -> Ticks {
        self.world.now() - Tick(0)
    }
}

/// Why a step stops the scenario.
pub(crate) enum Halt {
    /// The step itself is wrong.
    Written(Problem, Span),
    /// The world would not have it.
    Failed(Failure),
}

impl From<ValueError> for Halt {
    fn from(error: ValueError) -> Self {
        Self::Written(Problem::error(error.to_string()), error.span)
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Failed(refusal.into())
    }
}

pub(crate) struct Player<'a> {
    pub(crate) sandbox: Sandbox<'a>,
    pub(crate) keeper: Keeper,
    map: Option<(Map, Layout)>,
    scenario: &'a Scenario,
    labels: Vec<(Name, EntityId)>,
    pub(crate) zones: Vec<(Name, ZoneId)>,
    pub(crate) copies: Vec<(Name, Blueprint)>,
    pub(crate) plans: Vec<(Name, PlanId)>,
    /// The actor of a step that names none.
    lead: Option<EntityId>,
    /// What `it` stands for: the last thing spawned, planned or crafted.
    it: Option<EntityId>,
    locale: OnceCell<Locale>,
    problems: Vec<Problem>,
    passed_over: BTreeSet<Name>,
    spawned: BTreeSet<Name>,
}

impl Scenario {
    /// Plays it. The registry is only used if the scenario has prototypes of its own.
    pub fn play(
        &self,
        rules: &Arc<Rules>,
        registry: &Registry,
        observer: &mut dyn Observer,
    ) -> Playback {
        self.perform(rules, registry, observer, false)
    }

    /// As [`Scenario::play`], and also gives a replay, whether or not the scenario passes.
    pub fn record(
        &self,
        rules: &Arc<Rules>,
        registry: &Registry,
        observer: &mut dyn Observer,
    ) -> (Playback, Replay) {
        let playback = self.perform(rules, registry, observer, true);
        let replay = Replay::of(&playback.world).expect("a recording lasts through reloads");
        (playback, replay)
    }

    fn perform(
        &self,
        rules: &Arc<Rules>,
        registry: &Registry,
        observer: &mut dyn Observer,
        records: bool,
    ) -> Playback {
        let own = self
            .content(rules.content())
            .map(|content| Arc::new(Rules::compile(content, registry)));
        let is_new = |problem: &&Problem| problem.is_error() && !rules.problems().contains(problem);
        let problems: Vec<_> =
            own.iter().flat_map(|own| own.problems()).filter(is_new).cloned().collect();
        let mut world =
            World::with_settings(own.unwrap_or_else(|| Arc::clone(rules)), self.settings);
        if records {
            world.record();
        }
        let sandbox = Sandbox::new(world, observer);
        let (keeper, labels, lead, it, locale, passed_over, spawned) = Default::default();
        let (zones, copies, plans) = Default::default();
        let mut player = Player {
            zones,
            copies,
            plans,
            sandbox,
            keeper,
            map: None,
            scenario: self,
            labels,
            lead,
            it,
            locale,
            problems,
            passed_over,
            spawned,
        };
        if player.problems.is_empty() {
            player.set_scene();
        }
        if player.problems.is_empty() {
            _ = self.steps.iter().all(|(verb, step)| player.play_step(verb, step));
        }
        let labels =
            player.labels.iter().map(|&(label, id)| (label, player.sandbox.latest(id))).collect();
        let Player { problems, passed_over, spawned, sandbox, map, .. } = player;
        Playback { labels, problems, passed_over, spawned, map, world: sandbox.world }
    }
}

impl Player<'_> {
    fn set_scene(&mut self) {
        let corner = |sign: i32| Tile::new(sign * FLOOR_RADIUS, sign * FLOOR_RADIUS);
        if let Some((name, span)) = self.scenario.map {
            self.lay_out_map(name, span);
        } else if self.scenario.steps.iter().all(|(verb, _)| verb.name != "ship") {
            _ = self.sandbox.apply(Command::lay_floor(Rules::FLOOR, corner(-1), corner(1)));
        }
        if self.scenario.steps.iter().all(|(verb, _)| verb.name != "actor")
            && !self.is_only_for_crew()
            && let Ok(builder) = self.sandbox.create(Command::spawn_actor(Tile::new(0, 0)))
        {
            self.add_actor("builder".into(), builder);
        }
    }

    /// What cannot be spawned is left out, as in the game; `check` reports that.
    fn lay_out_map(&mut self, name: Name, span: Span) {
        let content = Arc::clone(self.sandbox.world.rules().content());
        match Map::find(&content, &name, &Migrations::load(&content)) {
            Ok(map) => {
                let layout = self.sandbox.lend(|world| map.lay_out(world));
                self.map = Some((map, layout));
            }
            Err(Problem { message, location, .. }) => {
                let place = location.map_or(name.to_string(), |at| at.to_string());
                self.fail(
                    Problem::error(format!("the map cannot be loaded: {place}: {message}")),
                    span,
                );
            }
        }
    }

    /// Whether it has crew, and no step that a builder would do or be named in. One would only be in their way.
    fn is_only_for_crew(&self) -> bool {
        let steps = &self.scenario.steps;
        let names_builder = |step: &Node| {
            step.entries().iter().any(|entry| entry.value.text() == Some("builder".into()))
        };
        steps.iter().any(|(verb, _)| verb.name == "crew")
            && steps.iter().all(|(verb, step)| !verb.needs_actor_for(step) && !names_builder(step))
    }

    /// Plays one step, and says whether the scenario can go on.
    fn play_step(&mut self, verb: &Verb, step: &Node) -> bool {
        self.sandbox.events.clear();
        let outcome = (verb.run)(self, step).and_then(|()| {
            let runaway = self.sandbox.events.iter().find_map(|event| match *event {
                Event::Runaway { prototype, graph } => Some(Failure::Runaway { prototype, graph }),
                _ => None,
            });
            runaway.map_or(Ok(()), |failure| Err(failure.into()))
        });
        for event in &self.sandbox.events {
            match *event {
                Event::UnknownAction { action, .. } => self.passed_over.insert(action),
                Event::Spawned { prototype, .. } => self.spawned.insert(prototype),
                _ => continue,
            };
        }
        let expected = step.get("refused").filter(|expected| expected.read() != Ok(false));
        let (problem, span) = match (outcome, expected) {
            (Ok(()), None) => return true,
            (Err(Halt::Written(problem, span)), _) => (problem, span),
            (Err(Halt::Failed(failure)), None) => {
                (Problem::error(format!("`{}` failed: {failure}", verb.name)), step.span())
            }
            (Ok(()), Some(expected)) => {
                (Problem::error("expected a refusal, but it went ahead"), expected.span())
            }
            (Err(Halt::Failed(failure)), Some(expected)) => {
                let words =
                    expected.text().filter(|_| expected.read() != Ok(true)).unwrap_or_default();
                // A misspelt id would otherwise pass for the refusal that was meant.
                let is_slip = words.is_empty()
                    && matches!(failure, Failure::Refused(Refusal::UnknownId { .. }));
                if !is_slip && failure.to_string().contains(&*words) {
                    return true;
                }
                (
                    Problem::error(format!("it was refused for another reason: {failure}")),
                    expected.span(),
                )
            }
        };
        self.fail(problem, span);
        false
    }

    pub(crate) fn fail(&mut self, problem: Problem, span: Span) {
        self.problems.push(problem.at(self.scenario.locate(span)));
    }

    pub(crate) fn locale(&self) -> &Locale {
        self.locale.get_or_init(|| self.sandbox.world.rules().locale(Locale::ENGLISH))
    }

    /// Goes on in a saved world. A label of what was made since then stands for something that is gone.
    pub(crate) fn resume(&mut self, saved: World) {
        let labelled =
            self.labels.iter_mut().map(|(_, id)| id).chain(&mut self.it).chain(&mut self.lead);
        for id in labelled.filter(|id| !saved.has_issued(**id)) {
            *id = EntityId::new(NonZeroU32::MAX, 0);
        }
        self.sandbox.rewind(saved);
    }

    /// Tells whoever listens what was just done.
    pub(crate) fn tell(&mut self, line: &str) {
        let time = self.sandbox.world.rate().seconds(self.sandbox.world.now() - Tick(0));
        self.sandbox.observer.did(time, line);
    }

    pub(crate) fn add_actor(&mut self, label: Name, actor: EntityId) {
        self.add_label(label, actor);
        self.lead.get_or_insert(actor);
    }

    pub(crate) fn add_label(&mut self, label: Name, entity: EntityId) {
        self.labels.push((label, entity));
    }

    /// Gives an entity the label under the step's `as`.
    pub(crate) fn label(&mut self, step: &Node, entity: EntityId) -> Result<(), Halt> {
        self.labels.extend(step.optional::<Name>("as")?.map(|label| (label, entity)));
        Ok(())
    }

    /// As [`Player::label`], and makes the entity `it`.
    pub(crate) fn introduce(&mut self, step: &Node, entity: EntityId) -> Result<(), Halt> {
        self.it = Some(entity);
        self.label(step, entity)
    }

    pub(crate) fn labelled(&self, label: Name) -> Option<EntityId> {
        let found = self.labels.iter().rev().find(|(known, _)| *known == label).map(|&(_, id)| id);
        found.or(self.it.filter(|_| label == "it")).map(|id| self.sandbox.latest(id))
    }

    pub(crate) fn zone(&self, name: Name) -> Option<ZoneId> {
        self.zones.iter().rfind(|own| own.0 == name).map(|own| own.1)
    }

    pub(crate) fn label_of(&self, entity: EntityId) -> Option<Name> {
        self.labels
            .iter()
            .rev()
            .find(|&&(_, id)| self.sandbox.latest(id) == entity)
            .map(|&(label, _)| label)
    }

    /// The entity that the label under `key` stands for; `it` if there is none.
    pub(crate) fn subject(&self, step: &Node, key: &str) -> Result<EntityId, Halt> {
        let label = step.field_or(key, "it".into())?;
        self.labelled(label).ok_or_else(|| {
            let problem = match label.as_str() {
                "it" => Problem::error("there is nothing yet for this step to be about"),
                _ => Problem::error(format!("nothing is labelled `{label}`")),
            };
            let problem =
                problem.with_help("spawn or plan something first, and label it with `as:`");
            let known = self.labels.iter().map(|&(label, _)| label);
            Halt::Written(problem.suggesting(&label, known), step.get(key).unwrap_or(step).span())
        })
    }

    /// The actor under `key`, or else the first.
    pub(crate) fn actor(&self, step: &Node, key: &str) -> Result<EntityId, Halt> {
        match (step.get(key), self.lead) {
            (None, Some(lead)) => Ok(lead),
            (None, None) => {
                Err(Halt::Written(Problem::error("there is no actor yet"), step.span()))
            }
            (Some(_), _) => self.subject(step, key),
        }
    }

    /// The name of an entity, for a reader.
    pub(crate) fn name_of(&self, entity: EntityRef<'_>) -> String {
        let name = self.locale().entity_name(entity.view().prototype);
        if entity.ghost().is_some() {
            format!("the ghost of the {name}")
        } else {
            format!("the {name}")
        }
    }
}

/// Reads `x,y` or `x,y,deck`. Whole numbers are the middles of tiles.
pub(crate) fn position(step: &Node, key: &str) -> Result<Option<Position>, ValueError> {
    step.optional(key)?.as_ref().map(point).transpose()
}

pub(crate) fn point(node: &Node) -> Result<Position, ValueError> {
    let numbers: Vec<Decimal> = match node.text() {
        Some(text) => text.split(',').map(str::parse).collect::<Result<_, _>>().unwrap_or_default(),
        None => node.read()?,
    };
    let (x, y, deck) = match numbers[..] {
        [x, y] => (x, y, 0),
        [x, y, deck] => (x, y, deck.to_f64() as i16),
        _ => return Err(node.expected("a position such as `1,0`")),
    };
    Ok(Tile { deck, ..Tile::new(0, 0) }.centre().offset(Length::from(x), Length::from(y)))
}

/// Spells a position as a scenario does.
pub(crate) fn spell(position: Position) -> String {
    let corner = position.offset(Length(-500), Length(-500));
    format!("{},{}", corner.x.tiles(), corner.y.tiles())
}

/// Reads a point of the compass, or an angle.
pub(crate) fn facing(step: &Node) -> Result<Option<Angle>, ValueError> {
    use Direction::{East, North, South, West};
    let points = [("south", South), ("east", East), ("north", North), ("west", West)];
    let read = |node: Node| node.read().or_else(|_| node.choice(&points).map(Angle::from));
    step.optional("facing")?.map(read).transpose()
}
