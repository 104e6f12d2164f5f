//! The values with which one entity of a map names another.

use hullwright_content::schema::{Schema, Site, Type, Visitor};
use hullwright_content::{Entry, Node};

struct Finder<'s> {
    schema: &'s Schema,
    found: Vec<Node>,
}

impl<'s> Visitor<'s, '_> for Finder<'s> {
    fn value(&mut self, _: &Site<'s, '_>, node: &Node, expected: &'s Type) {
        let name = match *expected {
            Type::Hidden(name) => Some(name),
            Type::Class(key) if node.text().is_some() => self.schema.class(key).map(|it| it.name),
            _ => None,
        };
        if name.is_some_and(|it| it == "EntityUid" || it == "NetEntity") {
            self.found.push(node.clone());
        }
    }
}

/// The keys and values of a component that are uids. With no C# behind the schema, these are those of containers and linked devices.
pub fn references(component: &Node, schema: &Schema) -> Vec<Node> {
    let mut finder = Finder { schema, found: Vec::new() };
    let Some(name) = component.type_name() else { return Vec::new() };
    if schema.component(name).is_some_and(|class| class.is_from_code()) {
        schema.walk_component(component, &mut finder);
    }
    let listed = |fields: &Node, keys: &[&str]| {
        Vec::from_iter(
            keys.iter().filter_map(|key| fields.get(key)).flat_map(Node::values).cloned(),
        )
    };
    let inner = |key| component.get(key).map_or(&[][..], Node::entries).iter();
    let mut all = finder.found;
    match name.as_str() {
        "ContainerContainer" => {
            all.extend(inner("containers").flat_map(|it| listed(&it.value, &["ent", "ents"])))
        }
        "DeviceLinkSource" => all.extend(inner("linkedPorts").map(Entry::key_node)),
        "DeviceList" => all.extend(listed(component, &["devices"])),
        "DeviceNetwork" => all.extend(listed(component, &["deviceLists", "configurators"])),
        "Transform" => {
            all.retain(|it| component.get("parent").is_none_or(|own| own.span() != it.span()))
        }
        _ => {}
    }
    all.retain(|it| it.text().is_some());
    all.sort_unstable_by_key(Node::span);
    all.dedup_by_key(|it| it.span());
    all
}
