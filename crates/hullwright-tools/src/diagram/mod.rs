//! A construction graph as a picture: the sprite at each node, and the steps on each edge.

mod direction;
mod layout;
mod looks;
mod svg;
mod text;

use std::collections::HashMap;
use std::sync::Arc;

use hullwright::content::Image;
use hullwright::world::behaviour::{Action, Condition, Effect, Named, Requirement};
use hullwright::world::rules::{Edge, Graph, NodeEntity};
use hullwright::{Count, Name, Seconds};
pub use layout::TooLarge;
use serde::Serialize;
pub(crate) use svg::{Links, STYLE};

use crate::{Portrait, Presenter};

/// One graph, ready to be written in any format. It serialises without its pictures.
#[derive(Debug, Serialize)]
pub struct Diagram {
    pub(crate) id: Name,
    pub(crate) nodes: Vec<Stop>,
    pub(crate) edges: Vec<Arrow>,
    /// Whether its picture leaves out the conditions, which make up most of a large one.
    #[serde(skip)]
    is_brief: bool,
}

/// A node.
#[derive(Debug, Serialize)]
pub(crate) struct Stop {
    pub(crate) node: Name,
    /// What its box is headed with: the node's id, or for players a name.
    #[serde(skip)]
    pub(crate) title: String,
    /// The prototype that stands there.
    pub(crate) entity: Option<Name>,
    pub(crate) name: String,
    pub(crate) is_start: bool,
    #[serde(skip)]
    pub(crate) picture: Option<Arc<Portrait>>,
    /// What arriving there gives.
    pub(crate) lines: Vec<Line>,
}

/// An edge. Its ends are places in the list of nodes.
#[derive(Debug, Serialize)]
pub(crate) struct Arrow {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// Whether it undoes work.
    pub(crate) is_back: bool,
    pub(crate) lines: Vec<Line>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Line {
    pub(crate) role: Role,
    pub(crate) text: String,
    #[serde(skip)]
    pub(crate) icon: Option<Arc<Portrait>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Condition,
    Step,
    Gain,
}

impl Role {
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Condition => "condition",
            Self::Step => "step",
            Self::Gain => "gain",
        }
    }
}

impl Diagram {
    /// That of a graph. Each node's picture is of an entity that was really taken there, if one can be.
    pub fn new(presenter: &Presenter<'_>, graph: &Graph) -> Self {
        let rules = presenter.rules;
        let mut visits = looks::visit(rules, graph);
        let back = direction::back_edges(
            rules,
            graph,
            &Vec::from_iter(visits.iter().map(|visit| visit.node)),
        );
        let stages = direction::stages(rules, visits.iter().map(|visit| visit.node), &back);
        visits.sort_by_key(|visit| stages[&visit.node]);
        let places: HashMap<_, _> =
            visits.iter().enumerate().map(|(n, visit)| (visit.node, n)).collect();
        let nodes = visits.iter().map(|visit| {
            let (node, entity) = (&rules[visit.node], visit.look.as_ref().map(|look| look.0));
            let picture = visit.look.as_ref().and_then(|(id, data)| {
                // Much that joins its neighbours, such as a wall, is known by its icon.
                let is_as_spawned = presenter.figure(*id).data() == data;
                let icon = is_as_spawned.then(|| presenter.icon(Image::Entity(*id))).flatten();
                icon.or_else(|| Portrait::of(&presenter.art.figure(*id, data), Default::default()))
            });
            let name = match (entity, &node.entity) {
                (Some(id), _) => presenter.locale.entity_name(id),
                (None, NodeEntity::Board(_)) => "what its board builds".into(),
                (None, _) => String::new(),
            };
            let (is_start, lines) =
                (graph.start == Some(visit.node), gains(presenter, &node.actions));
            Stop {
                node: node.name,
                title: node.name.to_string(),
                entity,
                name,
                is_start,
                picture,
                lines,
            }
        });
        let edges = visits.iter().flat_map(|visit| &rules[visit.node].edges).filter_map(|&edge| {
            let (from, to) = (*places.get(&rules[edge].from)?, *places.get(&rules[edge].to)?);
            Some(Arrow {
                from,
                to,
                is_back: back.contains(&edge),
                lines: edge_lines(presenter, &rules[edge]),
            })
        });
        Self { id: graph.id, nodes: nodes.collect(), edges: edges.collect(), is_brief: false }
    }

    /// The same with names where authors would look for ids, and a picture that has only the steps.
    pub(crate) fn for_players(mut self) -> Self {
        let names = Vec::from_iter(self.nodes.iter().map(|stop| stop.name.clone()));
        for stop in &mut self.nodes {
            let (stage, is_shared) = (
                plain_words(&stop.node),
                names.iter().filter(|own| **own == stop.name).count() > 1,
            );
            stop.title = match stop.name.is_empty() {
                true => stage,
                false if is_shared && !stop.name.to_lowercase().contains(&stage) => {
                    format!("{} ({stage})", stop.name)
                }
                false => stop.name.clone(),
            };
        }
        Self { is_brief: true, ..self }
    }
}

/// An id as words: `light_bulb` and `LightBulb` are both `light bulb`.
pub(crate) fn plain_words(id: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in id.chars().map(|c| if "_-".contains(c) { ' ' } else { c }) {
        words.extend((letter.is_uppercase() && last.is_lowercase()).then_some(' '));
        words.extend(letter.to_lowercase());
        last = letter;
    }
    words
}

/// A condition that has no text for players, with its ids as words.
fn plain_condition(condition: &Named<dyn Condition>) -> String {
    match condition.requirement() {
        Some(&Requirement::Container { container, filled }) => {
            format!(
                "Its {} slot must be {}.",
                plain_words(&container),
                if filled { "filled" } else { "empty" }
            )
        }
        _ => (0..)
            .zip(condition.to_string().split('`'))
            .map(|(n, part)| if n % 2 == 1 { plain_words(part) } else { part.into() })
            .collect(),
    }
}

fn edge_lines(presenter: &Presenter<'_>, edge: &Edge) -> Vec<Line> {
    let conditions = edge.conditions.iter().map(|condition| {
        let said: Vec<_> = condition
            .guide()
            .into_iter()
            .filter_map(|line| line.text)
            .map(|text| presenter.locale.plain(&text))
            .collect();
        let text = if said.is_empty() { plain_condition(condition) } else { said.join(" ") };
        Line { role: Role::Condition, text, icon: None }
    });
    let mut lines: Vec<_> = conditions.collect();
    for step in &edge.steps {
        let time = if step.time > Seconds::ZERO {
            format!(" · {}", step.time).replace(' ', "\u{a0}")
        } else {
            String::new()
        };
        let text = presenter.step_name(step) + &time;
        lines.push(Line { role: Role::Step, text, icon: presenter.step_icon(step) });
        lines.extend(gains(presenter, &step.completed));
    }
    lines.extend(gains(presenter, &edge.completed));
    lines
}

/// What some actions hand out.
fn gains(presenter: &Presenter<'_>, actions: &[Named<dyn Action>]) -> Vec<Line> {
    let item = |id: Name, amount: Count, note: &str| Line {
        role: Role::Gain,
        text: format!("+ {amount} {}{note}", presenter.locale.entity_name(id)),
        icon: presenter.icon(Image::Entity(id)),
    };
    let lines = |effect: &Effect| match effect {
        &Effect::Spawn { prototype, amount } | &Effect::Give { prototype, amount } => {
            vec![item(prototype, amount, "")]
        }
        &Effect::SpawnInside { prototype, amount, .. } => vec![item(prototype, amount, ", inside")],
        Effect::Empty { container, .. } => {
            let text = container.map_or("+ all that is in it".into(), |name| {
                format!("+ what is in its {} slot", plain_words(&name))
            });
            vec![Line { role: Role::Gain, text, icon: None }]
        }
        Effect::If { then, otherwise, .. } => {
            let branches: Vec<_> = [then].into_iter().chain(otherwise).cloned().collect();
            let sometimes = |line: Line| Line { text: line.text + ", sometimes", ..line };
            gains(presenter, &branches).into_iter().map(sometimes).collect()
        }
        _ => Vec::new(),
    };
    actions.iter().flat_map(|action| action.effects().unwrap_or_default()).flat_map(lines).collect()
}
