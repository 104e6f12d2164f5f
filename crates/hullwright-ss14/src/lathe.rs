//! Lathes, which print an item for each [order](hullwright_world::Act::Order) that names a recipe.

use std::collections::VecDeque;

use hullwright_content::{Node, ValueError};
use hullwright_core::{Decimal, EntityId, Name, NameMap, Quantity, Seconds, name};
use hullwright_world::behaviour::{Mechanism, Occasion};
use hullwright_world::rules::EntityDef;
use hullwright_world::{EntityData, EntityRef, Reader, Refusal, Registry, WorldState};
use serde::{Deserialize, Serialize};

use crate::StoredMaterials;

#[derive(Debug)]
struct Lathe(NameMap<Print>);

/// A recipe at this lathe's prices, so that what is checked and what is debited cannot differ.
#[derive(Debug)]
struct Print {
    result: Option<Name>,
    cost: Vec<(Name, Quantity)>,
    time: Seconds,
}

/// The recipes that are paid for; the first is being printed.
#[derive(Default, Serialize, Deserialize)]
struct Orders(VecDeque<Name>);

impl EntityData for Orders {
    const KEY: &'static str = "Lathe";
}

impl Lathe {
    fn start_next(&self, world: &mut WorldState, lathe: EntityId, orders: &Orders) {
        if let Some(next) = orders.0.front() {
            let time = self.0.get(next).map(|print| print.time).unwrap_or_default();
            world.set_alarm(lathe, name!("Lathe"), world.rate().ticks(time));
        }
    }
}

impl Mechanism for Lathe {
    fn obey(
        &self,
        world: &mut WorldState,
        id: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        let (print, lathe) = (self.0.get(&order)?, world.entity(id)?);
        for &(material, needed) in &print.cost {
            let held = StoredMaterials::held(lathe, material);
            if held < needed {
                return Some(Err(Refusal::NotEnoughMaterial { material, needed, held }));
            }
        }
        let mut orders: Orders = lathe.data().unwrap_or_default();
        for &(material, needed) in &print.cost {
            StoredMaterials::change(world, id, material, Quantity::ZERO - needed);
        }
        orders.0.push_back(order);
        world.set_data(id, &orders);
        if orders.0.len() == 1 {
            self.start_next(world, id, &orders);
        }
        Some(Ok(()))
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        let lathe = world.entity(id).filter(|_| occasion == Occasion::Alarm(name!("Lathe")));
        let Some(at) = lathe.map(EntityRef::position) else { return };
        let mut orders: Orders = lathe.and_then(EntityRef::data).unwrap_or_default();
        let result = orders.0.pop_front().and_then(|order| self.0.get(&order)?.result);
        world.set_data(id, &orders);
        self.start_next(world, id, &orders);
        if let Some(kind) = result.and_then(|result| Some(world.rules().entity(result)?.kind)) {
            world.spawn(kind, at.into(), None);
        }
    }
}

fn lathe(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let discount = node.field_or("materialUseMultiplier", Decimal::ONE)?;
    let slowness = node.field_or("timeMultiplier", Decimal::ONE)?;
    let mut ids: Vec<Name> = node.field("staticRecipes")?;
    // What has been researched is for the host to judge, before it passes the order on.
    for pack in node
        .field::<Vec<Name>>("staticPacks")?
        .into_iter()
        .chain(node.field::<Vec<Name>>("dynamicPacks")?)
    {
        let pack = reader.content().get("latheRecipePack", pack);
        ids.extend(
            pack.map(|pack| pack.fields().field::<Vec<Name>>("recipes"))
                .transpose()?
                .into_iter()
                .flatten(),
        );
    }
    let mut prints = NameMap::default();
    for recipe in ids.into_iter().filter_map(|id| reader.content().get("latheRecipe", id)) {
        let fields = recipe.fields();
        let factor =
            if fields.field_or("applyMaterialDiscount", true)? { discount } else { Decimal::ONE };
        // The game counts materials in whole units, and rounds a discounted price up.
        let price = |(material, full): (Name, Quantity)| {
            (material, Quantity::units(full.scaled(factor).hundredths().saturating_add(99) / 100))
        };
        let Seconds(time) = fields.field_or("completetime", Seconds::whole(5))?;
        let print = Print {
            result: fields.optional("result")?,
            cost: fields.pairs("materials")?.into_iter().map(price).collect(),
            time: Seconds(Quantity::from(time).scaled(slowness).into()),
        };
        prints.insert(recipe.id(), print);
    }
    def.add_mechanism(Lathe(prints));
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("Lathe", lathe);
}
