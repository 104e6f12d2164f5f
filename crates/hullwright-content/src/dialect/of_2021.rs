//! From the dialect of 2021 to that of 2023.

use super::edit::Components;
use crate::Node;

pub(super) fn upgrade(kind: &str, fields: &Node) -> Node {
    match kind {
        "entity" => entity(fields),
        "constructionGraph" => conditions(fields),
        "tile" => fields.renamed("is_space", "isSpace").renamed("is_subfloor", "isSubfloor"),
        _ => fields.clone(),
    }
}

/// Two conditions gave the opposite answer for an entity that lacks what they test.
fn conditions(node: &Node) -> Node {
    let node = node.each(conditions);
    match node.tag().as_deref() {
        Some("WirePanel") => node.or("ifMissing", "false"),
        Some("ContainerEmpty") => node.or("ifMissing", "true").renamed("text", "examineText"),
        Some("ContainerNotEmpty") => node.renamed("text", "examineText"),
        _ => node,
    }
}

fn is(fields: &Node, key: &str, text: &str) -> bool {
    fields.get(key).and_then(Node::text).is_some_and(|value| value.eq_ignore_ascii_case(text))
}

fn entity(fields: &Node) -> Node {
    let mut components = Components::of(fields);
    body(&mut components);
    doors(&mut components);
    tools(&mut components);
    components.edit("Sprite", |sprite| sprite.or("noRot", "true"));
    components.edit("Stack", |s| s.renamed("max", "maxCountOverride").or("maxCountOverride", "30"));
    components.edit("Damageable", |d| d.renamed("resistances", "damageModifierSet"));
    components.edit("Anchorable", |a| a.or("delay", "0.5").or("needsFreeTile", "false"));
    if components.get("Wires").is_some() {
        components.edit("Wires", |wires| wires.renamed("LayoutId", "layoutId"));
        components.ensure("WiresPanel", |panel| panel.or("openDelay", "0.5"));
    }
    if components.get("Window").is_some() {
        super::of_2023::add_tag(&mut components, "Window");
    }
    // Whatever stood inside a wall could be reached.
    if components.get("Construction").is_some() {
        components.ensure("WallMount", Node::clone);
    }
    components.finish()
}

fn body(components: &mut Components) {
    let Some(physics) = components.get("Physics") else { return };
    // A body that says nothing was static.
    let is_static = physics.get("bodyType").is_none() || is(&physics, "bodyType", "Static");
    components.ensure("Transform", |t| t.or("anchored", if is_static { "true" } else { "false" }));
    components.ensure("Fixtures", |f| f.with("fixtures", physics.get("fixtures").cloned()));
}

fn doors(components: &mut Components) {
    let Some(door) = components.get("Door") else { return };
    if is(&door, "startOpen", "true") {
        components.edit("Door", |door| door.or("state", "Open"));
    }
    if !is(&door, "weldable", "false") {
        let welded = door.get("welded").cloned();
        components.ensure("Weldable", |w| w.or("time", "3").with("isWelded", welded));
    }
    if components.get("Airlock").is_some() {
        components.ensure("DoorBolt", Node::clone);
    }
}

fn tools(components: &mut Components) {
    if let Some(welder) = components.get("Welder") {
        let speed = welder.get("speed").cloned();
        components.ensure("Tool", |tool| tool.or("qualities", "Welding").with("speed", speed));
        components.edit("Welder", |welder| welder.or("fuelConsumption", "0.5"));
    }
    if let Some(modes) = components.get("MultiTool") {
        components.ensure("MultipleTool", |m| m.with("entries", modes.get("tools").cloned()));
    }
    // An entity had one solution, with no name.
    if let Some(old) = components.get("SolutionContainer") {
        let name = if components.get("Welder").is_some() { "Welder" } else { "default" };
        let solution = old.at("contents").with("maxVol", old.get("maxVol").cloned());
        let solutions = old.mapping().with(name, solution);
        components.ensure("SolutionContainerManager", |m| m.with("solutions", solutions));
    }
}
