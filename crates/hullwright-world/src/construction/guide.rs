use std::collections::{BTreeMap, BTreeSet};

use hullwright_content::{Argument, Image, Locale, Message};
use hullwright_core::{Count, Name, Seconds};

use crate::Rules;
use crate::behaviour::{ItemFilter, Need};
use crate::rules::{EdgeId, ObjectType, Recipe};

/// One line of a recipe's guide. The default is a blank line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GuideLine {
    /// What it says.
    pub text: Option<Message>,
    /// The picture beside it.
    pub icon: Option<Image>,
    /// How many spaces it is indented by.
    pub indent: u8,
    /// Its number. A condition asks for one with `Some(0)`, and the guide fills it in.
    pub number: Option<u32>,
}

impl GuideLine {
    /// A line with a message.
    pub fn new(text: Message) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    /// Adds a picture.
    #[must_use]
    pub fn with_icon(self, icon: Option<Image>) -> Self {
        Self { icon, ..self }
    }

    /// Indents it by one more level.
    #[must_use]
    pub fn indented(self) -> Self {
        Self { indent: self.indent.saturating_add(4), ..self }
    }

    /// Its text in a language, with its number but without markup or indentation.
    pub fn localise(&self, locale: &Locale) -> String {
        match (self.text.clone(), self.number) {
            (None, _) => String::new(),
            (Some(text), None) => locale.plain(&text),
            (Some(text), Some(number)) => locale.plain(
                &Message::new("construction-presenter-step-wrapper")
                    .with("step-number", Count(number.into()))
                    .with("text", text),
            ),
        }
    }
}

/// What the steps of some edges take. What only their conditions call for is not counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bill {
    /// The total of each stack.
    pub materials: BTreeMap<Name, Count>,
    /// The whole items, in order.
    pub parts: Vec<ItemFilter>,
    /// The tool qualities.
    pub tools: BTreeSet<Name>,
    /// The time, with tools of speed 1.
    pub time: Seconds,
}

impl Recipe {
    /// Its name: its own, or that of the entity that it shows as.
    pub fn title(&self, rules: &Rules) -> Argument {
        match (self.name, self.display) {
            (Some(name), _) => Message::new(name).into(),
            (None, Some(kind)) => Argument::EntityName(rules[kind].id),
            (None, None) => self.id.into(),
        }
    }
}

impl Rules {
    /// Adds up the steps of a path.
    pub fn bill(&self, path: &[EdgeId]) -> Bill {
        let steps = || path.iter().flat_map(|&edge| &self[edge].steps);
        let mut bill = Bill { time: steps().map(|step| step.time).sum(), ..Bill::default() };
        for need in steps().filter_map(|step| step.kind.need()) {
            match need {
                Need::Item { filter: ItemFilter::Stack(id), amount, .. } => {
                    *bill.materials.entry(*id).or_default() += *amount;
                }
                Need::Item { filter, .. } => bill.parts.push(filter.clone()),
                Need::Tool { quality, .. } => _ = bill.tools.insert(*quality),
                _ => {}
            }
        }
        bill
    }

    /// The guide to a recipe. There is none if it has no path, or its first edge takes more than items.
    pub fn guide(&self, recipe: &Recipe) -> Option<Vec<GuideLine>> {
        let (&first, later) = recipe.path.split_first()?;
        let first = &self[first].steps;
        if !first.iter().all(|step| matches!(step.kind.need(), Some(Need::Item { .. }))) {
            return None;
        }
        let opening = Message::new(match recipe.object_type {
            ObjectType::Structure => "construction-presenter-to-build",
            ObjectType::Item => "construction-presenter-to-craft",
        });
        let numbered = |line| GuideLine { number: Some(0), ..line };
        let mut lines = vec![numbered(GuideLine::new(opening))];
        lines.extend(first.iter().filter_map(|step| step.kind.guide()));
        lines.extend(recipe.conditions.iter().filter_map(|c| c.guide()).map(GuideLine::indented));
        lines.extend(later.first().map(|_| GuideLine::default()));

        let mut said_before = Vec::new();
        for &edge in later {
            let conditions: Vec<_> = self[edge].conditions.iter().flat_map(|c| c.guide()).collect();
            let key = |line: &GuideLine| line.text.as_ref().map(|text| text.id);
            let said: Vec<_> = conditions.iter().map(key).collect();
            let new = conditions.into_iter().filter(|line| !said_before.contains(&key(line)));
            lines
                .extend(new.map(|line| if line.number.is_some() { line } else { line.indented() }));
            lines
                .extend(self[edge].steps.iter().filter_map(|step| step.kind.guide()).map(numbered));
            said_before = said;
        }
        for (number, slot) in (1..).zip(lines.iter_mut().filter_map(|line| line.number.as_mut())) {
            *slot = number;
        }
        Some(lines)
    }
}
