//! Recipes for floors and cables. The game has none: its players use the item on the tile, and C# does the rest.

use std::collections::BTreeMap;

use hullwright_content::{Content, Node, Prototype, SourceFile, parse_documents};
use hullwright_core::{Name, name};

/// The prototype of the crew.
pub(super) const BUILDER: &str = "HullwrightBuilder";

/// The floor that stands for `Space` while a map is built, so that crew can cross it as the game's do in suits.
pub(super) fn open_space() -> Name {
    name!("HullwrightOpenSpace")
}

/// The id of the recipe that lays a floor or a cable, and of the entity that it builds.
pub(super) fn laying(id: Name) -> Name {
    Name::new(&format!("Lay{id}"))
}

/// The floor that another is laid on, unless that is space.
pub(super) fn floor_under(content: &Content, floor: Name) -> Option<Name> {
    let under = content.get("tile", floor)?.fields().get("baseTurf")?.text();
    under.filter(|&id| id != "Space" && content.get("tile", id).is_some())
}

/// Some content, and a recipe for each floor and cable that an item of it lays. [`Map::rebuild`](crate::Map::rebuild) needs those.
pub fn with_placers(content: &Content) -> Content {
    let mut recipes = BTreeMap::new();
    for item in content.of_kind("entity").filter(|it| it.is_usable()) {
        let Some(stack) = item.component("Stack").and_then(|it| it.get("stackType")?.text()) else {
            continue;
        };
        let outputs = item.component("FloorTile").and_then(|it| it.get("outputs"));
        let floors = outputs.into_iter().flat_map(Node::items).filter_map(Node::text);
        for floor in floors.filter_map(|id| content.get("tile", id)) {
            // Of all that lay one floor, take what comes up with it again.
            let drop = floor.fields().get("itemDrop").and_then(Node::text);
            let drop = content.get("entity", drop.unwrap_or(name!("FloorTileItemSteel")));
            let is_usual = drop
                .and_then(|it| it.component("Stack")?.get("stackType")?.text())
                .is_some_and(|own| own == stack);
            if is_usual || !recipes.contains_key(&floor.id()) {
                recipes.insert(floor.id(), floor_recipe(floor, stack));
            }
        }
        let placer = item.component("CablePlacer");
        let cable =
            placer.and_then(|it| content.get("entity", it.get("cablePrototypeID")?.text()?));
        if let Some((placer, cable)) = placer.zip(cable) {
            recipes.entry(cable.id()).or_insert_with(|| cable_recipe(cable, placer, stack));
        }
    }
    let space = format!(
        "- {{type: tile, id: {}, isSpace: true, isSubfloor: true, sturdy: false}}\n",
        open_space()
    );
    // Crew who cut their own rods from steel would leave the bill short of steel.
    let crew =
        format!("- {{type: entity, id: {BUILDER}, components: [{{type: Crew, crafts: false}}]}}\n");
    let text = String::from_iter(recipes.into_values().chain([space, crew]));
    let file = SourceFile::decode("the recipes for floors and cables", text.into_bytes())
        .expect("a string is text");
    let parsed = parse_documents(&file, &mut Vec::new());
    content.with_prototypes(&file, parsed.first().expect("each id is quoted"))
}

fn floor_recipe(floor: Prototype<'_>, stack: Name) -> String {
    let mut bases: Vec<Name> = floor.fields().field("baseWhitelist").unwrap_or_default();
    bases.push(floor_under(floor.content(), floor.id()).unwrap_or(open_space()));
    let flooring = format!("components: [{{type: Flooring, tile: {:?}}}, ", floor.id().as_str());
    recipe(floor.id(), stack, &flooring, "", &bases)
}

fn cable_recipe(cable: Prototype<'_>, placer: &Node, stack: Name) -> String {
    let flag = |fields: &Node, key, default| fields.field_or(key, default).unwrap_or(default);
    let floors = cable.content().of_kind("tile").filter(|floor| {
        flag(floor.fields(), "sturdy", true)
            && (flag(placer, "overTile", false) || flag(floor.fields(), "isSubfloor", false))
    });
    let id = cable.id().as_str();
    let ending = format!("!type:SpawnPrototype {{prototype: {id:?}}}, !type:DeleteEntity {{}}");
    recipe(cable.id(), stack, "components: [", &ending, &Vec::from_iter(floors.map(Prototype::id)))
}

/// One of a stack becomes an entity at once, on any of some floors.
fn recipe(laid: Name, stack: Name, entity: &str, ending: &str, floors: &[Name]) -> String {
    let (id, stack) = (laying(laid).as_str(), stack.as_str());
    let floors = Vec::from_iter(floors.iter().map(|id| id.as_str()));
    format!(
        "- {{type: entity, id: {id:?}, {entity}{{type: Construction, graph: {id:?}, node: laid}}]}}
- type: constructionGraph
  id: {id:?}
  start: start
  graph:
  - {{node: start, edges: [{{to: laid, steps: [{{material: {stack:?}, amount: 1}}], completed: [{ending}]}}]}}
  - {{node: laid, entity: {id:?}}}
- type: construction
  id: {id:?}
  graph: {id:?}
  startNode: start
  targetNode: laid
  canRotate: false
  placementMode: SnapgridCenter
  conditions: [!type:TileType {{targets: {floors:?}}}]
"
    )
}
