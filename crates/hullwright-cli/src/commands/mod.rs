pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod graph;
pub(crate) mod guide;
pub(crate) mod lsp;
pub(crate) mod new;
pub(crate) mod plan;
mod record;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod show;
pub(crate) mod site;

use hullwright::content::Locale;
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
