//! From what a person says and is shown to the items of a book, and back.

use hullwright_core::Count;
use hullwright_kernel::Rules;
use hullwright_kernel::rules::EntityDef;
use hullwright_kitchen::{Appliance, Treatment};
use hullwright_plan::{ItemId, RecipeId};
use hullwright_protocol::Want;

use super::{Inputs, RecipeBook, Thing, Way};

impl RecipeBook {
    /// What having some of an item comes to. A reagent is taken to be pure, and a vessel or a dispenser to be full.
    pub fn contents_of(&self, item: ItemId, count: Count, rules: &Rules) -> Vec<(ItemId, Count)> {
        if let &Thing::Carried(Want::Reagent(id)) = self.thing(item) {
            return vec![(self.item_for(&Thing::Carried(Want::Pure(id))).unwrap_or(item), count)];
        }
        let Some(def) = rules.entity(self.book.name(item)) else { return vec![(item, count)] };
        let fills = def.fills.iter().filter(|_| Appliance::of(def, Treatment::Dispense).is_some());
        let jugs = fills
            .filter_map(|fill| rules.entity(fill.prototype))
            .flat_map(|jug| self.aspects_of(jug).into_iter().skip(1));
        self.aspects_of(def)
            .into_iter()
            .chain(jugs)
            .map(|(item, each)| (item, each * count))
            .collect()
    }

    /// Whether a recipe harvests something that is not at hand. What it gives is then raw material.
    pub fn lacks_source(&self, recipe: RecipeId, at_hand: &[(ItemId, Count)]) -> bool {
        let Way::Harvest(kind) = self.entry(recipe).way else { return false };
        at_hand.iter().all(|own| *self.thing(own.0) != Thing::Structure(kind))
    }

    /// The most ordinary entity that will do for an item.
    pub fn example_of<'r>(&self, item: ItemId, rules: &'r Rules) -> Option<&'r EntityDef> {
        match self.thing(item) {
            Thing::Carried(Want::Item(filter)) => rules.ingredients(filter).first().copied(),
            &(Thing::Carried(Want::Tool(quality))
            | Thing::Wear(quality)
            | Thing::Burn(quality)) => rules.tools(quality).first().copied(),
            &Thing::Carried(Want::Reagent(reagent)) => rules.entities().iter().find(|def| {
                def.is_item
                    && def
                        .solutions
                        .iter()
                        .any(|it| it.quantity(reagent).whole_down() > Count::ZERO)
            }),
            &Thing::Carried(Want::Uses(id)) => rules.entity(id),
            _ => None,
        }
    }

    /// An example of each thing that some work uses up, and then of its tools with no count.
    pub fn examples<'r>(
        &self,
        inputs: &Inputs,
        rules: &'r Rules,
    ) -> Vec<(&'r EntityDef, Option<Count>)> {
        let is_carried = |item| matches!(self.thing(item), Thing::Carried(Want::Item(_)));
        let takes =
            inputs.takes.iter().map(|&(item, count)| (item, is_carried(item).then_some(count)));
        let mut needs = Vec::<(&EntityDef, _)>::new();
        for (item, count) in takes.chain(inputs.tools.iter().map(|&tool| (tool, None))) {
            let is_new = |def: &&EntityDef| {
                count.is_some() || needs.iter().all(|(known, _)| known.id != def.id)
            };
            needs.extend(self.example_of(item, rules).filter(is_new).map(|def| (def, count)));
        }
        needs.sort_by_key(|(_, count)| count.is_none());
        needs
    }
}
