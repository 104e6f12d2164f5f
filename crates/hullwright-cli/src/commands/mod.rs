pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod graph;
pub(crate) mod guide;
pub(crate) mod lsp;
pub(crate) mod new;
mod pictures;
pub(crate) mod plan;
pub(crate) mod render;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod show;
pub(crate) mod site;

use std::sync::Arc;

use hullwright::Name;
use hullwright::content::Locale;
use hullwright::world::mechanisms::Board;
use hullwright::world::planning::Way;
use hullwright::world::prelude::*;
use hullwright::world::rules::Recipe;
use hullwright::world::{Refusal, Rules};

use crate::Error;
use crate::output::Output;

#[derive(clap::Args)]
struct LocaleArgs {
    /// The culture of the content's text; what it lacks is in English
    #[arg(long, value_name = "CULTURE", default_value = Locale::ENGLISH)]
    locale: String,
}

impl LocaleArgs {
    fn load(&self, rules: &Rules, out: &mut Output) -> Result<Locale, Error> {
        if self.locale != Locale::ENGLISH {
            let cultures = Locale::cultures(rules.content());
            if !cultures.contains(&self.locale) {
                return Err(Error::Usage(format!(
                    "there is no locale `{}`; the content has: {}",
                    self.locale,
                    cultures.join(", ")
                )));
            }
        }
        let locale = rules.locale(&self.locale);
        out.problems(locale.problems());
        Ok(locale)
    }
}

/// A recipe, as it was asked for.
struct Wanted<'r> {
    id: Name,
    recipe: &'r Recipe,
    /// The board to use, if a machine or its board was asked for.
    board: Option<Name>,
}

/// The recipes with these ids, or that make the entities with them. With none, all.
fn recipes<'r>(rules: &'r Arc<Rules>, ids: &[String]) -> Result<Vec<Wanted<'r>>, Refusal> {
    if ids.is_empty() {
        return Ok(rules
            .recipes()
            .iter()
            .map(|recipe| Wanted { id: recipe.id, recipe, board: None })
            .collect());
    }
    let by_result = |id: Name| {
        let book = rules.recipe_book();
        let product =
            rules.entity(id)?.mechanism::<Board>().and_then(|board| board.prototype).unwrap_or(id);
        book.book().makers(book.item_of(rules.entity(product)?)).iter().find_map(|&line| match book
            .entry(line)
            .way
        {
            Way::Build { recipe, board } if product == id || board == Some(id) => {
                Some(Wanted { id, recipe: rules.recipe(recipe).ok()?, board })
            }
            _ => None,
        })
    };
    let find = |id: Name| {
        rules
            .recipe(id)
            .map(|recipe| Wanted { id, recipe, board: None })
            .or_else(|refusal| by_result(id).ok_or(refusal))
    };
    ids.iter().map(|id| find(Name::new(id))).collect()
}

fn light_level(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|level| (0.0..=1.0).contains(level))
        .ok_or("expected a number from 0 to 1")
}
