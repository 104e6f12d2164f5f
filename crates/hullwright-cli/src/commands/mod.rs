pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod guide;
pub(crate) mod plan;
mod record;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod show;

use hullwright::world::rules::Recipe;
use hullwright::world::{Refusal, Rules};

/// The recipes with these ids, or all if there are none.
fn recipes<'r>(rules: &'r Rules, ids: &[String]) -> Result<Vec<&'r Recipe>, Refusal> {
    if ids.is_empty() {
        return Ok(rules.recipes().iter().collect());
    }
    ids.iter().map(|id| rules.recipe(id.as_str())).collect()
}

fn light_level(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|level| (0.0..=1.0).contains(level))
        .ok_or("expected a number from 0 to 1")
}
