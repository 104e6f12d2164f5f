//! The format of 2021, when most components had other fields and other defaults.

use crate::Node;
use crate::edit::Components;

pub(super) fn rewrite(kind: &str, fields: &Node) -> Node {
    match kind {
        "entity" => entity(fields),
        "constructionGraph" => conditions(fields),
        "latheRecipe" => {
            let millis = fields.get("completetime").and_then(Node::text).unwrap_or("2500".into());
            fields.with("completetime", fields.scalar(&format!("{millis}e-3")))
        }
        "tile" => {
            let texture =
                fields.get("texture").and_then(Node::text).filter(|name| !name.is_empty());
            let sprite =
                texture.map(|name| fields.scalar(&format!("Constructible/Tiles/{name}.png")));
            fields
                .renamed("is_space", "isSpace")
                .renamed("is_subfloor", "isSubfloor")
                .with("sprite", sprite)
        }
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
    looks(&mut components);
    lathes(&mut components);
    components.edit("Stack", |s| s.renamed("max", "maxCountOverride").or("maxCountOverride", "30"));
    components.edit("Damageable", |d| d.renamed("resistances", "damageModifierSet"));
    components.edit("Anchorable", |a| a.or("delay", "0.5").or("needsFreeTile", "false"));
    if components.get("Wires").is_some() {
        components.edit("Wires", |wires| wires.renamed("LayoutId", "layoutId"));
        components.ensure("WiresPanel", |panel| panel.or("openDelay", "0.5"));
    }
    if components.get("Window").is_some() {
        components.add_tag("Window");
    }
    // Whatever stood inside a wall could be reached.
    if components.get("Construction").is_some() {
        components.ensure("WallMount", Node::clone);
    }
    components.finish()
}

/// The draw depths that there were, from -7 upwards.
const DEPTHS: [&str; 14] = [
    "LowFloors",
    "BelowFloor",
    "FloorTiles",
    "FloorObjects",
    "Walls",
    "WallTops",
    "WallMountedItems",
    "Objects",
    "Items",
    "Mobs",
    "HighlightedItems",
    "Effects",
    "Ghosts",
    "Overlays",
];

fn looks(components: &mut Components<'_>) {
    components.edit("Sprite", |sprite| {
        let depth = (-7..).zip(DEPTHS).find(|(_, name)| is(sprite, "drawdepth", name));
        sprite
            .or("noRot", "true")
            .with("drawdepth", depth.map(|(number, _)| sprite.scalar(&number.to_string())))
    });
    let depth = components.get("Sprite").map(|sprite| sprite.or("drawdepth", "0").at("drawdepth"));
    components.edit("Door", |door| {
        door.with("openDrawDepth", depth.clone()).with("closedDrawDepth", depth)
    });
    // Three components were kinds of smoothing in code.
    for (heir, key, base) in [
        ("Window", "windows", "base"),
        ("LowWall", "walls", "base"),
        ("ReinforcedWall", "walls", "reinforcedBase"),
    ] {
        if let Some(old) = components.get(heir) {
            components.ensure("IconSmooth", |smooth| {
                smooth.or("key", key).with("base", old.get(base).cloned())
            });
        }
    }
    // Visualizers were listed in the component, and those that live on have components of their own.
    for visualizer in
        components.get("Appearance").map(|old| old.at("visuals")).iter().flat_map(Node::items)
    {
        match visualizer.type_name().as_deref() {
            Some("WiresVisualizer") => components.ensure("WiresVisuals", Node::clone),
            Some("StackVisualizer") => components.edit("Stack", |stack| {
                stack
                    .with("layerStates", visualizer.get("stackLayers").cloned())
                    .with("composite", visualizer.get("composite").cloned())
            }),
            _ => {}
        }
    }
}

fn body(components: &mut Components<'_>) {
    let Some(physics) = components.get("Physics") else { return };
    // A body that says nothing was static.
    let is_static = physics.get("bodyType").is_none() || is(&physics, "bodyType", "Static");
    components.ensure("Transform", |t| t.or("anchored", if is_static { "true" } else { "false" }));
    components.ensure("Fixtures", |f| f.with("fixtures", physics.get("fixtures").cloned()));
}

fn doors(components: &mut Components<'_>) {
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

fn tools(components: &mut Components<'_>) {
    if let Some(welder) = components.get("Welder") {
        let speed = welder.get("speed").cloned();
        components
            .ensure("Tool", |tool| tool.or("qualities", "Welding").with("speedModifier", speed));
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

fn lathes(components: &mut Components<'_>) {
    for (database, list) in
        [("LatheDatabase", "staticRecipes"), ("ProtolatheDatabase", "dynamicRecipes")]
    {
        if let Some(old) = components.get(database) {
            let recipes = old.get("recipes").or(old.get("protolatherecipes")).cloned();
            components.ensure("Lathe", |lathe| lathe.with(list, recipes));
        }
    }
    // A sheet was 100 units of each material that it listed.
    if let Some(old) = components.get("Material").filter(|_| components.get("Stack").is_some()) {
        let listed = old.at("materials");
        let materials = listed.items().iter().filter_map(|entry| entry.get("mat")?.text());
        let parts = materials.fold(old.mapping(), |parts, material| parts.or(&material, "100"));
        components.ensure("PhysicalComposition", |new| new.with("materialComposition", parts));
    }
}
