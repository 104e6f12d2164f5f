//! Lathes: stations that print from the raw materials in their stores.

use std::collections::BTreeSet;

use hullwright_content::{Content, Node, Prototype, ValueError};
use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds};
use hullwright_world::behaviour::{Mechanism, Occasion};
use hullwright_world::prelude::*;
use hullwright_world::rules::{CraftRecipe, EntityDef};
use hullwright_world::station::Unlocked;
use hullwright_world::{EntityData, EntityRef, Reader, Registry, Rules, WorldState};
use serde::{Deserialize, Serialize};

/// The signal that subverts a lathe. The id of a `technology` is the signal that teaches it.
pub const EMAG: &str = "Emag";

#[derive(Debug)]
pub(crate) struct Lathe {
    /// Each recipe at this lathe's prices, with its result.
    prints: Vec<(CraftRecipe, Option<Name>)>,
    /// The recipes that research unlocks here.
    researched: Vec<Name>,
    /// Those that the emag does.
    emag_static: Vec<Name>,
    /// Those that need both.
    emag_dynamic: Vec<Name>,
    /// What is researched when it spawns.
    known: Vec<Name>,
}

/// How far a lathe is towards the recipes that need both the emag and research.
#[derive(Default, Serialize, Deserialize)]
struct EmagProgress {
    is_emagged: bool,
    researched: BTreeSet<Name>,
}

impl EntityData for EmagProgress {
    const KEY: &'static str = "EmagLatheRecipes";
}

/// What a lathe needs before it prints a recipe.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Lock {
    /// Whether it must be emagged.
    pub needs_emag: bool,
    /// The ids of the technologies, any of which unlocks it. With `None`, it takes no research.
    pub technologies: Option<Vec<Name>>,
}

impl Lock {
    /// That of a recipe at a lathe, if it is locked there.
    pub fn of(lathe: &EntityDef, recipe: Name, content: &Content) -> Option<Self> {
        let own = lathe.mechanism::<Lathe>()?;
        own.prints.iter().find(|print| print.0.id == recipe && print.0.is_locked)?;
        let is_researched = own.researched.contains(&recipe);
        let teaches = |it: &Prototype<'_>| {
            it.fields().field::<Vec<Name>>("recipeUnlocks").is_ok_and(|all| all.contains(&recipe))
        };
        let technologies = (is_researched || !own.emag_static.contains(&recipe))
            .then(|| content.of_kind("technology").filter(teaches).map(Prototype::id).collect());
        Some(Self { needs_emag: !is_researched, technologies })
    }
}

impl Lathe {
    pub(crate) fn uses(&self, material: Name) -> bool {
        self.prints.iter().any(|(print, _)| print.draws.iter().any(|&(own, _)| own == material))
    }

    /// Notes a signal, and gives the recipes that are open because of it.
    fn unlock(&self, world: &mut WorldState, id: EntityId, signal: Name) -> Vec<Name> {
        let technology = world.rules().content().get("technology", signal);
        let taught = technology.and_then(|own| own.fields().field("recipeUnlocks").ok());
        let taught: Vec<Name> = taught.unwrap_or_default();
        let among =
            |all: &[Name]| Vec::from_iter(taught.iter().copied().filter(|id| all.contains(id)));
        let mut open =
            if signal == EMAG { self.emag_static.clone() } else { among(&self.researched) };

        let halfway = among(&self.emag_dynamic);
        if !halfway.is_empty() || signal == EMAG && !self.emag_dynamic.is_empty() {
            let mut progress: EmagProgress =
                world.entity(id).and_then(EntityRef::data).unwrap_or_default();
            progress.is_emagged |= signal == EMAG;
            progress.researched.extend(halfway);
            let is_known = |id: &&Name| progress.researched.contains(id) || self.known.contains(id);
            open.extend(self.emag_dynamic.iter().filter(|id| progress.is_emagged && is_known(id)));
            world.set_data(id, &progress);
        }
        open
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
        let new = self.unlock(world, id, signal);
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
    let emag_static = listed(emag, ["emagStaticRecipes", "emagStaticPacks"], content)?;
    let emag_dynamic = listed(emag, ["emagDynamicRecipes", "emagDynamicPacks"], content)?;
    let database = prototype.component("TechnologyDatabase");
    let known: Vec<Name> = database.map_or(Ok(Vec::new()), |own| own.field("unlockedRecipes"))?;
    open.extend(known.iter().filter(|id| researched.contains(id)));

    let mut prints: Vec<(CraftRecipe, _)> = Vec::new();
    for (n, &id) in
        open.iter().chain(&researched).chain(&emag_static).chain(&emag_dynamic).enumerate()
    {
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
    def.add_mechanism(Lathe { prints, researched, emag_static, emag_dynamic, known });
    def.make_station().vessel = node.optional("reagentOutputSlotId")?;
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Lathe", lathe);
}
