pub(crate) mod build;
pub(crate) mod guide;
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
