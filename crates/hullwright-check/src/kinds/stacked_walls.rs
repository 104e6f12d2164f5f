use foldhash::HashMap;
use hullwright_content::Problem;
use hullwright_core::name;

use super::{Kind, Reach, only_in_maps};
use crate::maps::CheckedMap;

pub(super) const KIND: Kind = Kind {
    name: "stacked-walls",
    level: "warning",
    summary: "A tile of a map has two walls.",
    explanation: "They look like one, until a player takes it apart and finds the other. A wall is \
        whatever is anchored and has the tag `Wall`.",
    reach: Reach::World,
    find: only_in_maps,
};

pub(super) fn find(checked: &CheckedMap<'_, '_>) -> Vec<Problem> {
    let mut all = Vec::new();
    for (_, placed) in &checked.grids {
        let mut first = HashMap::default();
        for (wall, def) in placed
            .iter()
            .filter(|(it, def)| def.tags.contains(&name!("Wall")) && it.is_anchored(def))
        {
            if let Some(other) = first.insert(wall.tile(), def.id) {
                let text = format!("{} is on the same tile as a `{other}`", checked.name(wall));
                all.push(checked.at(wall.written.span(), Problem::warning(text)));
            }
        }
    }
    all
}
