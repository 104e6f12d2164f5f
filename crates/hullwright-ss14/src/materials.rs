//! Machines that keep sheets as amounts of raw material, in their stores.

use hullwright_content::{Node, ValueError};
use hullwright_core::{Count, EntityId, Name, Quantity, Seconds, name};
use hullwright_world::behaviour::{Click, ItemFilter, Mechanism, Occasion, Offer, Whitelist};
use hullwright_world::mechanisms::DECONSTRUCTED;
use hullwright_world::prelude::*;
use hullwright_world::rules::{CraftRecipe, EntityDef, Ingredient};
use hullwright_world::{EntityRef, ItemRef, Loss, Registry, Rules, WorldState};

use crate::lathe::Lathe;

/// What one item is made of.
#[derive(Debug)]
struct Composition(Vec<(Name, Count)>);

impl Mechanism for Composition {}

#[derive(Debug)]
struct Hopper {
    takes_clicks: bool,
    whitelist: Option<Whitelist>,
    materials: Option<Vec<Name>>,
    limit: Count,
    drops: bool,
    first_filling: Vec<(Name, Count)>,
}

impl Hopper {
    /// What each item of a prototype comes to, if the machine takes it.
    fn worth<'d>(&self, machine: &EntityDef, item: &'d EntityDef) -> Option<&'d [(Name, Count)]> {
        item.has_component(name!("Material")).then_some(())?;
        let Composition(parts) = item.mechanism()?;
        let is_wanted = |&(id, _): &(Name, Count)| match (&self.materials, machine.mechanism()) {
            (list, Some(lathe)) => {
                Lathe::uses(lathe, id) || list.iter().flatten().any(|&m| m == id)
            }
            (list, None) => list.as_ref().is_none_or(|list| list.contains(&id)),
        };
        let is_taken = self.takes_clicks
            && self.whitelist.as_ref().is_none_or(|list| list.admits_def(item))
            && parts.iter().all(is_wanted);
        is_taken.then_some(parts.as_slice())
    }

    /// The stack of a click and what it comes to, if all of it is wanted and fits.
    fn intake<'w>(
        &self,
        machine: EntityRef<'w>,
        click: Click,
    ) -> Option<(ItemRef<'w>, Vec<(Name, Count)>)> {
        let item = machine.world().entity(click.item?)?.item();
        let parts = self.worth(machine.def(), item.def())?;
        let gained: Vec<_> = parts.iter().map(|&(id, each)| (id, each * item.count())).collect();
        let total: Count = machine.stores().into_values().chain(gained.iter().map(|g| g.1)).sum();
        (item.can_give(Count::ONE) && total <= self.limit).then_some((item, gained))
    }
}

fn add(world: &mut WorldState, machine: EntityId, amounts: &[(Name, Count)]) {
    amounts.iter().for_each(|&(id, amount)| world.change_store(machine, id, |held| held + amount));
}

impl Mechanism for Hopper {
    fn offer(&self, machine: EntityRef<'_>, click: Click) -> Option<Offer> {
        self.intake(machine, click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let intake = world.entity(click.target).and_then(|machine| self.intake(machine, click));
        if let Some((slot, gained)) = intake.map(|(item, gained)| (item.slot(), gained)) {
            world.remove_items(slot, Count::MAX, Loss::Consumed);
            add(world, click.target, &gained);
        }
    }

    /// A click feeds in a whole stack, and these one item of it.
    fn recipes(&self, machine: &EntityDef, rules: &Rules) -> Vec<CraftRecipe> {
        let goods = rules
            .with_component(name!("Material"))
            .filter(|def| def.id == def.usual && def.is_item);
        let recipes = goods.filter_map(|def| {
            let stores = self.worth(machine, def).filter(|parts| !parts.is_empty())?.to_vec();
            let mut recipe =
                CraftRecipe::new(Name::new(&format!("insert {}", def.id)), Seconds::ZERO);
            let filter = ItemFilter::like(def);
            recipe.takes.push(Ingredient { filter, amount: Count::ONE, passes_on: false });
            recipe.stores = stores;
            Some(recipe)
        });
        recipes.collect()
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if occasion == Occasion::Started {
            add(world, id, &self.first_filling);
        } else if self.drops && occasion == Occasion::Signal(DECONSTRUCTED.into()) {
            for (material, amount) in world.entity(id).map(EntityRef::stores).unwrap_or_default() {
                drop_sheets(world, id, material, amount);
            }
        }
    }
}

/// Gives back as many whole sheets as an amount makes.
fn drop_sheets(world: &mut WorldState, id: EntityId, material: Name, amount: Count) -> Option<()> {
    let rules = world.rules().clone();
    let sheet = rules.content().get("material", material)?.fields().get("stackEntity")?.text()?;
    let sheet = rules.entity(sheet)?;
    let &(_, each) = sheet.mechanism::<Composition>()?.0.iter().find(|part| part.0 == material)?;
    let count = Count(amount.0.checked_div(each.0)?);
    world.change_store(id, material, |held| held - each * count);
    world.stock(sheet.kind, count, world.entity(id)?.position().into());
    Some(())
}

fn amounts(node: &Node, key: &str) -> Result<Vec<(Name, Count)>, ValueError> {
    let written = node.pairs::<Quantity>(key)?;
    Ok(written.into_iter().map(|(id, amount)| (id, amount.whole_down())).collect())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("PhysicalComposition", |node, def, _| {
            def.add_mechanism(Composition(amounts(node, "materialComposition")?));
            Ok(())
        })
        .component("MaterialStorage", |node, def, _| {
            let limit = node.optional("storageLimit")?.map_or(Count::MAX, Quantity::whole_down);
            def.station_mut().into_iter().for_each(|station| station.capacity = limit);
            def.add_mechanism(Hopper {
                takes_clicks: node.field_or("insertOnInteract", true)?,
                whitelist: node.optional("whitelist")?,
                materials: node.optional("materialWhiteList")?,
                limit,
                drops: node.field_or("dropOnDeconstruct", true)?,
                first_filling: amounts(node, "storage")?,
            });
            Ok(())
        });
}
