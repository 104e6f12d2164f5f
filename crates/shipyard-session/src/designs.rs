//! What the build menu has: the construction recipes, and each machine that a board makes of a frame.

use std::sync::Arc;

use hullwright::content::{Image, Locale};
use hullwright::world::Rules;
use hullwright::world::construction::{Menu, MenuEntry};
use hullwright::world::planning::Inputs;
use hullwright::world::prelude::*;
use hullwright::world::rules::{EntityDef, ObjectType};
use hullwright::{Count, Name};

#[derive(Clone, Debug)]
pub struct Design {
    /// That of the recipe, or of the machine.
    pub id: Name,
    pub entry: MenuEntry,
    board: Option<Name>,
}

impl Design {
    /// All that anyone may build, sorted by name.
    pub fn all(rules: &Arc<Rules>, locale: &Locale) -> Vec<Self> {
        let (menu, book) = (Menu::new(rules, locale), rules.recipe_book());
        let is_public = |entry: &&MenuEntry| {
            rules.recipe(entry.recipe).is_ok_and(|recipe| recipe.whitelist.is_none())
        };
        let plain = menu.entries().iter().filter(is_public).map(|entry| Self {
            id: entry.recipe,
            entry: entry.clone(),
            board: None,
        });
        let (frames, mut all): (Vec<_>, Vec<_>) =
            plain.partition(|plain| plain.bill(rules).is_some_and(|bill| bill.board.is_some()));
        for def in rules.entities().iter().filter(|def| rules.recipe(def.id).is_err()) {
            let ways = book
                .boards_for(def.id)
                .iter()
                .flat_map(|&board| frames.iter().map(move |frame| (frame, Some(board))));
            let mut ways =
                ways.filter(|&(frame, board)| matches!(book.bill(frame.id, board), Some(Ok(_))));
            all.extend(ways.next().map(|(frame, board)| {
                let (name, description) =
                    (locale.entity_name(def.id), locale.entity_description(def.id));
                let mut entry = frame.entry.clone();
                (entry.name, entry.description, entry.icon) =
                    (name, description, Some(Image::Entity(def.id)));
                Self { id: def.id, entry, board }
            }));
        }
        all.sort_by_cached_key(|design| design.entry.name.to_lowercase());
        all
    }

    pub fn is_item(&self) -> bool {
        self.entry.object_type == ObjectType::Item
    }

    fn bill<'r>(&self, rules: &'r Arc<Rules>) -> Option<&'r Inputs> {
        rules.recipe_book().bill(self.entry.recipe, self.board)?.as_ref().ok()
    }

    /// What it uses up, and then its tools with no count.
    pub fn needs<'r>(&self, rules: &'r Arc<Rules>) -> Vec<(&'r EntityDef, Option<Count>)> {
        self.bill(rules).map(|bill| rules.recipe_book().examples(bill, rules)).unwrap_or_default()
    }
}
