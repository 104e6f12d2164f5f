//! An entity's overrides, in a form that can be compared from one saving of a map to another.

use std::collections::BTreeMap;

use hullwright::content::{Node, Shape};
use hullwright::map::{MapEntity, Uid, references};

use super::pairing::{Pairing, Side};
use crate::diff::Detail;
use crate::diff::fields::is_same_text;

/// What the game works out again as it saves, or what is compared as a place.
const UNSTEADY: [&str; 9] = [
    "Transform › pos",
    "Transform › rot",
    "Transform › parent",
    "Docking › dockJointId",
    "Joint",
    "DeviceNetwork › address",
    "Broadphase",
    "GridPathfinding",
    "SpreaderGrid",
];

/// Each value by its path. An entity that is named has its prototype and place instead of its uid.
pub(super) struct Overrides<'p, 'm> {
    pairing: &'p Pairing<'m>,
    side: Side,
    values: BTreeMap<String, String>,
}

impl<'p, 'm> Overrides<'p, 'm> {
    pub(super) fn of(pairing: &'p Pairing<'m>, side: Side, entity: &MapEntity) -> Self {
        let mut this = Self { pairing, side, values: BTreeMap::new() };
        for component in entity.overrides() {
            let name = component.type_name().unwrap_or_default();
            this.add(name.to_string(), component, &references(component, pairing.schema));
        }
        this
    }

    /// A key or a value, as it is shown.
    fn text(&self, node: &Node, uids: &[Node]) -> String {
        let named = || {
            let uid: Uid = node
                .read()
                .ok()
                .filter(|_| uids.binary_search_by_key(&node.span(), Node::span).is_ok())?;
            let successor =
                self.pairing.successors.get(&uid).filter(|_| matches!(self.side, Side::Old));
            let (side, uid) = successor.map_or((self.side, uid), |&it| (Side::New, it));
            let entity = self.pairing.maps[side as usize].entity(uid)?;
            let tile = self.pairing.place(side, entity).1;
            Some(
                entity
                    .prototype
                    .map_or("the grid".into(), |id| format!("{id} at {},{}", tile.x, tile.y)),
            )
        };
        named().unwrap_or_else(|| node.text().map_or_else(|| node.to_string(), |it| it.to_string()))
    }

    fn add(&mut self, path: String, node: &Node, uids: &[Node]) {
        let is_uid = |item: &Node| uids.binary_search_by_key(&item.span(), Node::span).is_ok();
        match node.shape() {
            _ if UNSTEADY.contains(&path.as_str()) => {}
            Shape::Map(entries) if !entries.is_empty() => {
                let is_component = !path.contains('›');
                for entry in entries.iter().filter(|it| !is_component || it.key != "type") {
                    self.add(
                        format!("{path} › {}", self.text(&entry.key_node(), uids)),
                        &entry.value,
                        uids,
                    );
                }
                // A component with no fields says something by being there.
                if is_component && entries.len() == 1 {
                    self.values.insert(path, "present".into());
                }
            }
            // Lists of entities are sets.
            Shape::List(items) if !items.is_empty() && items.iter().all(is_uid) => {
                for item in &**items {
                    self.values
                        .insert(format!("{path} › {}", self.text(item, uids)), "listed".into());
                }
            }
            Shape::List(items) if !items.is_empty() => {
                (1..)
                    .zip(&**items)
                    .for_each(|(n, item)| self.add(format!("{path} › {n}"), item, uids));
            }
            _ => _ = self.values.insert(path, self.text(node, uids)),
        }
    }

    /// How the overrides of the new map differ from these.
    pub(super) fn details(self, mut new: Self) -> Vec<Detail> {
        // With no C#, a field that holds a uid is known only by following its entity.
        let follows = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|it| it.parse().ok().map(Uid));
            old.is_some_and(|old| {
                new.is_some() && self.pairing.successors.get(&old).copied() == new
            })
        };
        let mut details = Vec::new();
        for (what, old) in &self.values {
            let new = new.values.remove(what);
            if !new.as_ref().is_some_and(|new| is_same_text(old, new) || follows(old, new)) {
                details.push(Detail { what: what.clone(), old: Some(old.clone()), new });
            }
        }
        details.extend(new.values.into_iter().map(|(what, new)| Detail {
            what,
            old: None,
            new: Some(new),
        }));
        details
    }
}
