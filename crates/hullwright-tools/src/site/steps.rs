//! The steps of a recipe as a builder really takes them, with those that only its conditions call for.

use hullwright::content::{Argument, Image, Message};
use hullwright::world::Switch;
use hullwright::world::behaviour::{ItemFilter, Move};
use hullwright::world::mechanisms::Wires;
use hullwright::world::prelude::*;
use hullwright::world::rehearsal::MoveMade;
use hullwright::world::rules::{ObjectType, Recipe};
use hullwright::{Count, Name};

use super::manual::Step;
use super::recipes::Writer;
use crate::diagram::plain_words;

impl Writer<'_> {
    pub(super) fn step(&self, text: String, picture: Option<Name>) -> Step {
        Step { text, picture: self.picture(picture.map(Image::Entity)), is_numbered: true }
    }

    fn say(&self, key: &str, variable: &'static str, value: impl Into<Argument>) -> Message {
        Message::new(&*format!("construction-presenter-{key}")).with(variable, value)
    }

    fn insertion(
        &self,
        filter: &ItemFilter,
        amount: Count,
        with: Option<Name>,
        board: Option<Name>,
    ) -> Step {
        let locale = &self.presenter.locale;
        let what = match with.filter(|_| with == board) {
            Some(board) => self.stock.entity(board, amount),
            None => self.stock.matching(filter, amount),
        };
        let message = match *filter {
            ItemFilter::Stack(id) => {
                let name = Name::new(&self.presenter.stack_name(id, amount));
                self.say("material-step", "material", name).with("amount", amount)
            }
            _ if amount > Count::ONE => {
                self.say("material-step", "material", Name::new(&what.name)).with("amount", amount)
            }
            _ => self.say("arbitrary-step", "name", Name::new(&what.name)),
        };
        self.step(locale.plain(&message), what.entity)
    }

    /// One step for each move. Items of one sort that go in one after another are one step, as are wires.
    pub(super) fn moves(&self, moves: &[MoveMade], board: Option<Name>) -> Vec<Step> {
        let (rules, locale) = (self.presenter.rules, &self.presenter.locale);
        let is_same = |a: &MoveMade, b: &MoveMade| match (&a.what, &b.what) {
            (Move::Insert { filter: a, .. }, Move::Insert { filter: b, .. }) => a == b,
            (Move::Wire { cut: a, .. }, Move::Wire { cut: b, .. }) => a == b,
            (a @ Move::TakeOut { .. }, b) => a == b,
            _ => false,
        };
        let tool = |quality: Name| rules.tools(quality).first().map(|def| def.id);
        let steps = moves.chunk_by(is_same).map(|run| match run[0].what {
            Move::Insert { ref filter, .. } => {
                let amounts = run.iter().map(|own| {
                    if let Move::Insert { amount, .. } = own.what { amount } else { Count::ZERO }
                });
                self.insertion(filter, amounts.sum(), run[0].with, board)
            }
            Move::Tool { quality, .. } => {
                let name = Name::new(&self.presenter.tool_name(quality));
                self.step(locale.plain(&self.say("tool-step", "tool", name)), tool(quality))
            }
            Move::Heat(goal) => {
                self.step(locale.plain(&self.say("temperature-step", "temperature", goal.0)), None)
            }
            Move::Wire { cut, .. } => self.step(
                format!("{} all its wires.", if cut { "Cut" } else { "Mend" }),
                tool(Wires::TOOL.into()),
            ),
            Move::Set { switch, on } => self.step(switching(switch, on), None),
            Move::TakeOut { container } => {
                self.step(format!("Empty its {} slot.", plain_words(&container)), None)
            }
            Move::Pour { reagent, quantity, .. } => self.step(
                format!("Pour in {quantity} u of {}.", self.presenter.name_of("reagent", reagent)),
                None,
            ),
            Move::Drain => self.step("Pour it out.".into(), None),
            Move::Signal(signal) => {
                self.step(format!("Wait for the signal “{}”.", plain_words(&signal)), None)
            }
            ref other => self.step(format!("{other:?}"), None),
        });
        steps.collect()
    }

    /// The steps of a recipe that was built by these moves. The first edge takes all its items at once.
    pub(super) fn build_steps(
        &self,
        recipe: &Recipe,
        moves: &[MoveMade],
        board: Option<Name>,
    ) -> Vec<Step> {
        let (rules, locale) = (self.presenter.rules, &self.presenter.locale);
        let first = recipe.path.first().map_or(0, |&edge| rules[edge].steps.len());
        let (opening, later) = moves.split_at(first.min(moves.len()));
        let verb = if recipe.object_type == ObjectType::Structure { "build" } else { "craft" };
        let heading = self
            .step(locale.plain(&Message::new(&*format!("construction-presenter-to-{verb}"))), None);
        let site = recipe.conditions.iter().filter_map(|own| own.guide()?.text);
        let under = self
            .moves(opening, board)
            .into_iter()
            .chain(site.map(|text| self.step(locale.plain(&text), None)));
        let under = under.map(|step| Step { is_numbered: false, ..step });
        [heading].into_iter().chain(under).chain(self.moves(later, board)).collect()
    }

    /// The game's own guide, for a recipe that could not be built.
    pub(super) fn guide(&self, recipe: &Recipe) -> Vec<Step> {
        let (rules, locale) = (self.presenter.rules, &self.presenter.locale);
        let steps = || recipe.path.iter().flat_map(|&edge| &rules[edge].steps);
        let lines = rules.guide(recipe).into_iter().flatten().filter_map(|line| {
            let text = line.text?;
            let step = || {
                steps().find(|step| {
                    step.kind.guide().is_some_and(|own| own.text.as_ref() == Some(&text))
                })
            };
            let picture = self
                .picture(line.icon)
                .or_else(|| self.gallery.add(self.presenter.step_icon(step()?)));
            Some(Step { text: locale.plain(&text), picture, is_numbered: line.number.is_some() })
        });
        lines.collect()
    }
}

fn switching(switch: Switch, on: bool) -> String {
    let [set, clear] = match switch {
        Switch::Open => ["Open it", "Shut it"],
        Switch::Locked => ["Lock it", "Unlock it"],
        Switch::Lit => ["Light it", "Put it out"],
        Switch::Bolted => ["Bolt it", "Raise its bolts"],
        Switch::PanelOpen => ["Open its panel", "Shut its panel"],
        _ => {
            return format!(
                "See to it that it is {}{}.",
                if on { "" } else { "not " },
                plain_words(&format!("{switch:?}"))
            );
        }
    };
    format!("{}.", if on { set } else { clear })
}
