//! Which items crew count and can take.

use hullwright_core::{Count, Name};
use hullwright_kernel::rules::Access;
use hullwright_kernel::{EntityRef, HANDS, INVENTORY, ItemRef};
use hullwright_stations::prelude::*;

use crate::state::{Pile, Postings};

/// What an actor has in hands and inventory.
pub(crate) fn carried_by(actor: EntityRef<'_>) -> impl Iterator<Item = ItemRef<'_>> {
    actor.contents(HANDS).chain(actor.contents(INVENTORY))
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

/// How many of a good are in an entity or lie on its tile, or a crew member carries.
pub(crate) fn count_at(entity: EntityRef<'_>, good: Name) -> Count {
    let items: Vec<_> = if entity.is_actor() {
        carried_by(entity).collect()
    } else {
        let loose =
            entity.world().entities_on(entity.position().tile()).filter(|other| other.is_loose());
        let is_part =
            |name| entity.def().container(name).is_none_or(|c| c.access == Access::Sealed);
        let inside = entity
            .containers()
            .filter(|&name| !is_part(name))
            .flat_map(|name| entity.contents(name));
        inside.chain(loose.map(EntityRef::item)).collect()
    };
    items
        .into_iter()
        .filter(|item| item.def().usual == good && !item.is_shunned())
        .map(ItemRef::count)
        .sum()
}

/// How many of a good a crew member carries because they were told to have them.
pub(crate) fn kept_by(crew: EntityRef<'_>, good: Name) -> Count {
    let kept = crew.state::<Postings>().and_then(|own| own.kept.get(&good));
    kept.map_or(Count::ZERO, |&kept| kept.min(count_at(crew, good)))
}
