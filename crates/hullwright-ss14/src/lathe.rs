//! Lathes: stations that print from the raw materials in their stores.

use hullwright_content::{Content, Node, ValueError};
use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds};
use hullwright_world::behaviour::{Mechanism, Occasion};
use hullwright_world::rules::{CraftRecipe, EntityDef};
use hullwright_world::station::Unlocked;
use hullwright_world::{EntityRef, Reader, Registry, Rules, WorldState};

/// The signal that subverts a lathe. The id of a `technology` is the signal that teaches it.
pub const EMAG: &str = "Emag";

#[derive(Debug)]
pub(crate) struct Lathe {
    /// Each recipe at this lathe's prices, with its result.
    prints: Vec<(CraftRecipe, Option<Name>)>,
    /// The recipes that research unlocks here.
    researched: Vec<Name>,
    /// Those that subverting it does.
    subverted: Vec<Name>,
}

impl Lathe {
    pub(crate) fn uses(&self, material: Name) -> bool {
        self.prints.iter().any(|(print, _)| print.draws.iter().any(|&(own, _)| own == material))
    }

    fn unlocked_by(&self, signal: Name, content: &Content) -> Vec<Name> {
        if signal == EMAG {
            return self.subverted.clone();
        }
        let taught = content.get("technology", signal).map(|t| t.fields().field("recipeUnlocks"));
        let mut ids: Vec<Name> = taught.and_then(Result::ok).unwrap_or_default();
        ids.retain(|id| self.researched.contains(id));
        ids
    }
}

impl Mechanism for Lathe {
    fn recipes(&self, _: &EntityDef, rules: &Rules) -> Vec<CraftRecipe> {
        let recipes = self.prints.iter().filter_map(|(print, result)| {
            let mut recipe = print.clone();
            if let Some(result) = *result {
                let def = rules.entity(result)?;
                recipe.gives.push((def.kind, def.stack.map_or(Count::ONE, |stack| stack.count)));
            }
            Some(recipe)
        });
        recipes.collect()
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        let Occasion::Signal(signal) = occasion else { return };
        let new = self.unlocked_by(signal, world.rules().content());
        if !new.is_empty() {
            let Unlocked(old) = world.entity(id).and_then(EntityRef::data).unwrap_or_default();
            world.set_data(id, &Unlocked(old.into_iter().chain(new).collect()));
        }
    }
}

/// The recipes that a component lists, directly and by packs.
fn listed(
    component: Option<&Node>,
    [recipes, packs]: [&str; 2],
    content: &Content,
) -> Result<Vec<Name>, ValueError> {
    let Some(component) = component else { return Ok(Vec::new()) };
    let mut ids: Vec<Name> = component.field(recipes)?;
    for pack in component.field::<Vec<Name>>(packs)? {
        if let Some(pack) = content.get("latheRecipePack", pack) {
            ids.extend(pack.fields().field::<Vec<Name>>("recipes")?);
        }
    }
    Ok(ids)
}

fn lathe(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let (content, prototype) = (reader.content(), reader.prototype());
    let discount = node.field_or("materialUseMultiplier", Decimal::ONE)?;
    let slowness = node.field_or("timeMultiplier", Decimal::ONE)?;
    let emag = prototype.component("EmagLatheRecipes");
    let mut open = listed(Some(node), ["staticRecipes", "staticPacks"], content)?;
    let researched = listed(Some(node), ["dynamicRecipes", "dynamicPacks"], content)?;
    let mut subverted = listed(emag, ["emagStaticRecipes", "emagStaticPacks"], content)?;
    subverted.extend(listed(emag, ["emagDynamicRecipes", "emagDynamicPacks"], content)?);
    if let Some(database) = prototype.component("TechnologyDatabase") {
        let known: Vec<Name> = database.field("unlockedRecipes")?;
        open.extend(known.into_iter().filter(|id| researched.contains(id)));
    }

    let mut prints: Vec<(CraftRecipe, _)> = Vec::new();
    for (n, &id) in open.iter().chain(&researched).chain(&subverted).enumerate() {
        let is_new = prints.iter().all(|(other, _)| other.id != id);
        let Some(recipe) = content.get("latheRecipe", id).filter(|_| is_new) else { continue };
        let fields = recipe.fields();
        let factor =
            if fields.field_or("applyMaterialDiscount", true)? { discount } else { Decimal::ONE };
        // The game counts materials in whole units, and rounds a discounted price up.
        let price = |(material, full): (Name, Quantity)| (material, full.scaled(factor).whole_up());
        let Seconds(time) = fields.field_or("completetime", Seconds::whole(5))?;
        let mut print = CraftRecipe::new(id, Seconds(Quantity::from(time).scaled(slowness).into()));
        print.draws = fields.pairs("materials")?.into_iter().map(price).collect();
        print.pours = fields.pairs("resultReagents")?;
        print.is_locked = n >= open.len();
        prints.push((print, fields.optional("result")?));
    }
    def.add_mechanism(Lathe { prints, researched, subverted });
    def.make_station().vessel = node.optional("reagentOutputSlotId")?;
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Lathe", lathe);
}
