//! What may go into a logistic group.

use hullwright_cargo::Role;
use hullwright_core::Name;
use hullwright_kernel::EntityRef;
use hullwright_kernel::rules::EntityDef;
use hullwright_protocol::Filter;

use crate::def::LogisticsDef;
use crate::records::Filters;

/// The filters of a cargo block.
#[easy_ext::ext(CargoFilters)]
pub impl EntityRef<'_> {
    /// Whether the filter of one of its logistic groups lets in items of a prototype.
    fn admits(self, group: Name, item: &EntityDef) -> bool {
        ask_filter(self, group, |filter| filter.admits(item))
    }

    /// Whether a container is in no logistic group, or in one that takes items of a prototype.
    fn lets_in(self, container: Name, def: &EntityDef) -> bool {
        let groups = self.def().cargo_block().into_iter().flat_map(|block| &block.groups);
        let mut own = groups.filter(|group| group.containers.contains(&container)).peekable();
        own.peek().is_none() || own.any(|g| g.role != Role::Output && self.admits(g.name, def))
    }
}

fn ask_filter(block: EntityRef<'_>, group: Name, ask: impl FnOnce(&Filter) -> bool) -> bool {
    let swapped = block.state().and_then(|Filters(all)| all.get(&group));
    let mut groups = block.def().cargo_block().into_iter().flat_map(|block| &block.groups);
    let declared = groups.find(|def| def.name == group).map(|def| &def.filter);
    swapped.or(declared).is_some_and(ask)
}

pub(crate) fn is_filtered(block: EntityRef<'_>, group: Name) -> bool {
    ask_filter(block, group, |filter| *filter != Filter::default())
}
