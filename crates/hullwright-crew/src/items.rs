//! Which items crew count and can take.

use hullwright_core::{Count, Name, name};
use hullwright_kernel::rules::{Access, EntityDef};
use hullwright_kernel::{EntityRef, ItemRef, Rules};
use hullwright_mechanisms::{Drainable, Locker, Refillable, Surface};
use hullwright_protocol::{Switch, Want};
use hullwright_stations::prelude::*;

use crate::planning::CrewRules;
use crate::state::{Pile, Postings};

/// What an actor has in hands and inventory.
pub(crate) fn carried_by(actor: EntityRef<'_>) -> impl Iterator<Item = ItemRef<'_>> {
    actor.contents(name!("hands")).chain(actor.contents(name!("inventory")))
}

/// The stacks and single items that this actor carries.
pub(crate) fn burden(actor: EntityRef<'_>) -> u64 {
    carried_by(actor).map(|item| item.count().0.div_ceil(item.def().max_count().0)).sum()
}

pub(crate) fn pile_of(holder: EntityRef<'_>, container: Name, item: ItemRef<'_>) -> Pile {
    let number = Pile { entity: holder.id(), inside: Some((container, item.def().id)) };
    item.entity().map_or(number, |entity| entity.id().into())
}

pub(crate) fn is_fit(item: ItemRef<'_>) -> bool {
    let def = item.def();
    def.is_item && !def.is_unremovable && def.station().is_none() && !item.is_shunned()
}

/// Whether reagents are drawn from it where it stands.
pub(crate) fn is_tank(def: &EntityDef) -> bool {
    !def.is_item && !def.solutions.is_empty() && def.mechanism::<Drainable>().is_some()
}

/// The reagent that the id of a goal means, if no entity or stack has that id. `unit of Plasma` is always one.
pub(crate) fn reagent_named(rules: &Rules, id: Name) -> Option<Name> {
    rules.good(id).err()?;
    let id = id.strip_prefix("unit of ").map_or(id, Name::new);
    rules.content().get("reagent", id).map(|_| id)
}

/// The whole units of a reagent that a vessel holds, or a crew member carries.
pub(crate) fn reagent_at(entity: EntityRef<'_>, reagent: Name) -> Count {
    if entity.is_actor() {
        let fit = carried_by(entity).filter(|&item| is_fit(item));
        return fit.map(|item| Want::Reagent(reagent).worth(item) * item.count()).sum();
    }
    let own = entity.def().mechanism().and_then(|&Refillable(name)| entity.solution(name));
    own.map(|own| own.quantity(reagent).whole_down()).unwrap_or_default()
}

/// Whether what lies on an entity's tile counts as its own: it is a table, or a crate that stands open.
pub(crate) fn holds_its_tile(entity: EntityRef<'_>) -> bool {
    entity.def().mechanism::<Surface>().is_some()
        || entity.def().mechanism::<Locker>().is_some() && entity.is(Switch::Open)
}

/// How many of a good an entity holds, or a crew member carries.
pub(crate) fn count_at(entity: EntityRef<'_>, good: Name) -> Count {
    let worth = |item: ItemRef<'_>| {
        if item.def().usual == good && !item.is_shunned() { item.count() } else { Count::ZERO }
    };
    if entity.is_actor() {
        return carried_by(entity).map(worth).sum();
    }
    let is_part = |name| entity.def().container(name).is_none_or(|c| c.access == Access::Sealed);
    let inside =
        entity.containers().filter(|&name| !is_part(name)).flat_map(|n| entity.contents(n));
    let top = holds_its_tile(entity).then(|| entity.covers().tiles());
    let top = top.into_iter().flatten().flat_map(|tile| entity.world().entities_on(tile));
    let on_top = top.filter(|other| other.is_loose()).map(EntityRef::item);
    inside.chain(on_top).map(worth).sum()
}

/// How many of a good a crew member carries because they were told to have them.
pub(crate) fn kept_by(crew: EntityRef<'_>, good: Name) -> Count {
    let kept = crew.state::<Postings>().and_then(|own| own.kept.get(&good));
    kept.map_or(Count::ZERO, |&kept| kept.min(count_at(crew, good)))
}

/// The goods that a crew member carries and has no use for, with how many. They keep their tools, but for `cargo`.
pub(crate) fn spare_goods(
    crew: EntityRef<'_>,
    cargo: &[Name],
) -> impl Iterator<Item = (Name, Count)> {
    let book = crew.world().rules().recipe_book();
    let is_tool =
        |def: &EntityDef| !def.tool.modes.is_empty() || book.is_equipment(book.item_of(def));
    let spare = carried_by(crew).filter(|&item| is_fit(item)).map(ItemRef::def);
    let spare = spare.filter(|def| !is_tool(def) || cargo.contains(&def.usual));
    let spare = spare.filter(|def| !def.stack.is_some_and(|stack| stack.unlimited));
    let mut goods = Vec::from_iter(spare.map(|def| def.usual));
    goods.sort_unstable();
    goods.dedup();
    let counts =
        goods.into_iter().map(move |good| (good, count_at(crew, good) - kept_by(crew, good)));
    counts.filter(|own| own.1 > Count::ZERO)
}
