//! The data behind a construction menu.

use hullwright_content::{Argument, Image, Locale, Message};
use hullwright_core::Name;
use hullwright_kernel::{EntityRef, Rules};

use crate::first_edge::check_supplies;
use crate::recipe::{ObjectType, Recipe, RecipeRules};

/// The data behind a construction menu, in one language.
#[derive(Clone, Debug)]
pub struct Menu {
    entries: Vec<MenuEntry>,
}

/// One recipe, as a menu shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuEntry {
    /// The id of the recipe.
    pub recipe: Name,
    /// Its name.
    pub name: String,
    /// Its description.
    pub description: String,
    /// The name of its category, which may be empty.
    pub category: String,
    /// Its picture.
    pub icon: Option<Image>,
    /// Whether it is placed as a ghost or crafted.
    pub object_type: ObjectType,
}

impl MenuEntry {
    /// The entry for any recipe, hidden or not.
    pub fn new(recipe: &Recipe, rules: &Rules, locale: &Locale) -> Self {
        let text = |id: Name| locale.plain(&Message::new(id));
        let display = recipe.display.map(|kind| rules[kind].id);
        let description = recipe.description.map(text);
        Self {
            recipe: recipe.id,
            name: match recipe.title(rules) {
                Argument::Message(name) => locale.plain(&name),
                _ => display.map_or(recipe.id.to_string(), |id| locale.entity_name(id)),
            },
            description: description
                .or_else(|| display.map(|id| locale.entity_description(id)))
                .unwrap_or_default(),
            category: recipe.category.map(text).unwrap_or_default(),
            icon: recipe.icon.or(display.map(Image::Entity)),
            object_type: recipe.object_type,
        }
    }
}

impl Menu {
    /// The recipes that are not hidden, sorted by name.
    pub fn new(rules: &Rules, locale: &Locale) -> Self {
        let shown = rules.recipes().iter().filter(|recipe| !recipe.is_hidden);
        let mut entries: Vec<_> =
            shown.map(|recipe| MenuEntry::new(recipe, rules, locale)).collect();
        entries.sort_by_cached_key(|entry| (entry.name.to_lowercase(), entry.recipe));
        Self { entries }
    }

    /// Its entries.
    pub fn entries(&self) -> &[MenuEntry] {
        &self.entries
    }

    /// The names of its entries' categories, sorted.
    pub fn categories(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.entries.iter().map(|entry| entry.category.as_str()).collect();
        names.retain(|name| !name.is_empty());
        names.sort_by_cached_key(|name| (name.to_lowercase(), *name));
        names.dedup();
        names
    }

    /// The part of the menu that is in one category.
    #[must_use]
    pub fn in_category(&self, category: &str) -> Self {
        self.filtered(|entry| entry.category == category)
    }

    /// The part whose name or id has every word of `query` in it, in any case.
    #[must_use]
    pub fn search(&self, query: &str) -> Self {
        let query = query.to_lowercase();
        self.filtered(|entry| {
            let text = format!("{} {}", entry.name, entry.recipe).to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        })
    }

    /// The part that an actor is allowed to see.
    #[must_use]
    pub fn for_actor(&self, actor: EntityRef<'_>) -> Self {
        self.filtered(|entry| {
            let recipe = actor.world().rules().recipe(entry.recipe);
            recipe.is_ok_and(|r| r.whitelist.as_ref().is_none_or(|list| list.admits(actor.item())))
        })
    }

    /// The part that an actor could start now, with what they carry and what lies near.
    #[must_use]
    pub fn affordable(&self, actor: EntityRef<'_>) -> Self {
        let supplies: Vec<_> = actor.supplies().collect();
        self.for_actor(actor).filtered(|entry| {
            let recipe = actor.world().rules().recipe(entry.recipe);
            recipe
                .and_then(|recipe| check_supplies(actor.world().rules(), recipe, &supplies))
                .is_ok()
        })
    }

    fn filtered(&self, keep: impl Fn(&MenuEntry) -> bool) -> Self {
        Self { entries: self.entries.iter().filter(|entry| keep(entry)).cloned().collect() }
    }
}
