//! Machines that keep sheets as amounts of raw material.

use std::collections::BTreeMap;

use hullwright_core::{Count, EntityId, Name, Quantity, name};
use hullwright_world::behaviour::{Click, Mechanism, Occasion, Offer, Whitelist};
use hullwright_world::mechanisms::DECONSTRUCTED;
use hullwright_world::{EntityData, EntityRef, Event, ItemRef, Loss, Registry, WorldState};
use serde::{Deserialize, Serialize};

/// How much of each `material` a machine holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredMaterials(pub BTreeMap<Name, Quantity>);

impl EntityData for StoredMaterials {
    const KEY: &'static str = "MaterialStorage";
}

impl StoredMaterials {
    /// How much of one material a machine holds.
    pub fn held(machine: EntityRef<'_>, material: Name) -> Quantity {
        machine
            .data::<Self>()
            .and_then(|stored| stored.0.get(&material).copied())
            .unwrap_or_default()
    }

    pub(crate) fn change(
        world: &mut WorldState,
        entity: EntityId,
        material: Name,
        change: Quantity,
    ) {
        let mut stored: Self = world.entity(entity).and_then(EntityRef::data).unwrap_or_default();
        *stored.0.entry(material).or_default() += change;
        stored.0.retain(|_, amount| *amount > Quantity::ZERO);
        world.set_data(entity, &stored);
        world.emit(Event::MaterialChanged { entity, material, change });
    }
}

/// What one item is made of.
#[derive(Debug)]
struct Composition(Vec<(Name, Quantity)>);

impl Mechanism for Composition {}

fn times(amount: Quantity, count: Count) -> Quantity {
    amount.share(i64::try_from(count.0).unwrap_or(i64::MAX), 1)
}

#[derive(Debug)]
struct Hopper {
    takes_clicks: bool,
    whitelist: Option<Whitelist>,
    materials: Option<Vec<Name>>,
    limit: Quantity,
    drops: bool,
}

impl Hopper {
    /// The stack of a click and what it comes to, if all of it is wanted and fits.
    fn intake<'w>(
        &self,
        machine: EntityRef<'w>,
        click: Click,
    ) -> Option<(ItemRef<'w>, Vec<(Name, Quantity)>)> {
        let item = machine.world().entity(click.item?)?.item();
        let Composition(parts) = item.def().mechanism()?;
        let gained: Vec<_> =
            parts.iter().map(|&(id, each)| (id, times(each, item.count()))).collect();
        let stored: StoredMaterials = machine.data().unwrap_or_default();
        let total: Quantity =
            stored.0.into_values().chain(gained.iter().map(|&(_, amount)| amount)).sum();
        let is_wanted = self.takes_clicks
            && item.def().has_component(name!("Material"))
            && item.can_give(Count::ONE)
            && self.whitelist.as_ref().is_none_or(|list| list.admits(item))
            && self
                .materials
                .as_ref()
                .is_none_or(|list| parts.iter().all(|(id, _)| list.contains(id)));
        (is_wanted && total <= self.limit).then_some((item, gained))
    }
}

impl Mechanism for Hopper {
    fn offer(&self, machine: EntityRef<'_>, click: Click) -> Option<Offer> {
        self.intake(machine, click).map(|_| Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let intake = world.entity(click.target).and_then(|machine| self.intake(machine, click));
        let Some((slot, gained)) = intake.map(|(item, gained)| (item.slot(), gained)) else {
            return;
        };
        world.remove_items(slot, Count::MAX, Loss::Consumed);
        gained
            .into_iter()
            .for_each(|(id, amount)| StoredMaterials::change(world, click.target, id, amount));
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if self.drops && occasion == Occasion::Signal(DECONSTRUCTED.into()) {
            let stored: StoredMaterials =
                world.entity(id).and_then(EntityRef::data).unwrap_or_default();
            stored
                .0
                .into_iter()
                .for_each(|(material, amount)| _ = drop_sheets(world, id, material, amount));
        }
    }
}

/// Gives back as many whole sheets as an amount makes.
fn drop_sheets(
    world: &mut WorldState,
    id: EntityId,
    material: Name,
    amount: Quantity,
) -> Option<()> {
    let rules = world.rules().clone();
    let sheet = rules
        .entity(rules.content().get("material", material)?.fields().get("stackEntity")?.text()?)?;
    let &(_, each) =
        sheet.mechanism::<Composition>()?.0.iter().find(|(part, _)| *part == material)?;
    let count = Count(u64::try_from(amount.hundredths().checked_div(each.hundredths())?).ok()?);
    StoredMaterials::change(world, id, material, Quantity::ZERO - times(each, count));
    world.stock(sheet.kind, count, world.entity(id)?.position().into());
    Some(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("PhysicalComposition", |node, def, _| {
            def.add_mechanism(Composition(node.pairs("materialComposition")?));
            Ok(())
        })
        .component("MaterialStorage", |node, def, _| {
            def.add_mechanism(Hopper {
                takes_clicks: node.field_or("insertOnInteract", true)?,
                whitelist: node.optional("whitelist")?,
                materials: node.optional("materialWhiteList")?,
                limit: node.field_or("storageLimit", Quantity::MAX)?,
                drops: node.field_or("dropOnDeconstruct", true)?,
            });
            Ok(())
        });
}
