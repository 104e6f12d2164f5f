use hullwright_content::{Node, Problem};
use hullwright_map::{MapEntity, references};

use super::{Kind, Reach, only_in_maps};
use crate::maps::CheckedMap;

pub(super) const KIND: Kind = Kind {
    name: "dangling-reference",
    level: "error, or warning for `invalid`",
    summary: "An entity of a map names another that is not in it.",
    explanation: "Its parent, what a container holds, or a linked device has a uid that no entity has. \
        The game saves `invalid` for one that was deleted, and logs an error each time that it loads the \
        map. With the C#, every field that holds an entity counts.",
    reach: Reach::World,
    find: only_in_maps,
};

pub(super) fn find(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    let CheckedMap { map, checker, .. } = *checked;
    let is_listed = |uid| map.entity(uid).is_some() || map.is_deleted(uid);
    let fault = |entity: &MapEntity, what: &str, value: &Node| {
        let name = checked.name(entity);
        let problem = match value.text()?.as_str() {
            "invalid" => {
                Problem::warning(format!("{name}: {what} names an entity that was deleted"))
            }
            _ if value.read().is_ok_and(is_listed) => return None,
            _ => Problem::error(format!("{name}: {what} names an entity that is not in the map")),
        };
        Some(checked.at(value.span(), problem))
    };
    let orphans = map.entities().iter().filter(|it| it.parent.is_some_and(|uid| !is_listed(uid)));
    let mut all = Vec::from_iter(
        orphans.filter_map(|it| fault(it, "`parent`", it.component("Transform")?.get("parent")?)),
    );
    for &(entity, component) in &checked.overrides {
        let doubted = references(component, checker.schema)
            .into_iter()
            .filter(|it| !it.read().is_ok_and(is_listed));
        all.extend(
            doubted.filter_map(|it| fault(entity, &format!("`{}`", component.type_name()?), &it)),
        );
    }
    all
}
