//! What players call things, and which things they never meet.

use std::collections::HashMap;

use hullwright::Name;
use hullwright::content::{Argument, Message, Node};
use hullwright::world::behaviour::{ItemFilter, Need};
use hullwright::world::mechanisms::Board;
use hullwright::world::prelude::*;

use crate::Presenter;

impl Presenter<'_> {
    /// The `name` of a prototype that is no entity, or else its id.
    pub(super) fn name_of(&self, kind: &str, id: Name) -> String {
        let fields = self.rules.content().get(kind, id).map(|own| own.fields());
        fields
            .and_then(|own| own.get("name")?.text())
            .map_or(id.to_string(), |name| self.text(name))
    }

    /// The name of an entity, with the label that tells one pill or bottle from another.
    pub(super) fn thing_name(&self, id: Name) -> String {
        let name = Some(self.locale.entity_name(id))
            .filter(|name| !name.trim().is_empty())
            .unwrap_or_else(|| id.to_string());
        let label = self
            .rules
            .content()
            .get("entity", id)
            .and_then(|own| own.component("Label")?.get("currentLabel")?.text());
        label.map_or(name.clone(), |label| format!("{name} ({})", self.text(label)))
    }

    /// Whether only developers and admins ever see an entity.
    pub(super) fn is_debug(&self, id: Name) -> bool {
        self.rules.content().get("entity", id).is_some_and(|own| {
            let suffix =
                own.fields().get("suffix").and_then(Node::text).unwrap_or_default().to_lowercase();
            let mut words = suffix.split(|c: char| !c.is_alphanumeric());
            words.any(|word| ["debug", "admeme", "admin", "testing"].contains(&word))
                || own.categories().contains(&"Debug".into())
        })
    }

    pub(super) fn argument(&self, argument: &Argument) -> String {
        match argument {
            Argument::Message(message) => self.locale.plain(message),
            &Argument::EntityName(id) => self.locale.entity_name(id),
            Argument::Text(text) => text.to_string(),
            Argument::Number(number) => number.to_string(),
        }
    }

    /// The word that steps and boards have for each sort of item that they ask for by tag or by component.
    pub(super) fn step_words(&self) -> HashMap<ItemFilter, String> {
        let rules = self.rules;
        let nodes = rules.graphs().iter().flat_map(|graph| &graph.nodes);
        let steps =
            nodes.flat_map(|&(_, node)| &rules[node].edges).flat_map(|&edge| &rules[edge].steps);
        let of_steps = steps.filter_map(|step| match step.kind.need()? {
            Need::Item { filter, .. } => {
                Some((filter, Message::new(step.kind.written.get("name")?.text()?).into()))
            }
            _ => None,
        });
        let parts = rules
            .entities()
            .iter()
            .filter_map(|def| def.mechanism::<Board>())
            .flat_map(|own| &own.parts);
        let mut words = HashMap::new();
        for (filter, word) in of_steps.chain(parts.map(|part| (&part.filter, part.name.clone()))) {
            if !matches!(filter, ItemFilter::Stack(_) | ItemFilter::Prototype(_)) {
                words.entry(filter.clone()).or_insert_with(|| self.argument(&word));
            }
        }
        words
    }
}
