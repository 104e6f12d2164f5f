//! The guide to a recipe, line by line.

use hullwright_content::Message;
use hullwright_kernel::Rules;
use hullwright_kernel::behaviour::GuideLine;
use hullwright_protocol::Need;

use crate::bill::Bill;
use crate::graph::EdgeId;
use crate::recipe::{ObjectType, Recipe};

/// Explains recipes to players.
#[easy_ext::ext(ConstructionRules)]
pub impl Rules {
    /// Adds up the steps of a path. What only their conditions call for is not counted.
    fn bill(&self, path: &[EdgeId]) -> Bill {
        Bill::of_path(path, self)
    }

    /// The guide to a recipe. There is none if it has no path, or its first edge takes more than items.
    fn guide(&self, recipe: &Recipe) -> Option<Vec<GuideLine>> {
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
