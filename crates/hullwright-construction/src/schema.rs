//! The fields of what is read here, with those that Space Station 14 has beside them.

use hullwright_content::schema::{Schema, Type};

pub(crate) fn describe(schema: &mut Schema) {
    kinds(schema);
    classes(schema);
    components(schema);
    behaviours(schema);
}

fn kinds(schema: &mut Schema) {
    schema
        .declare_kind("constructionGraph")
        .field("start", Type::Node)
        .field("graph", Type::class("node"));
    schema
        .declare_kind("construction")
        .field("graph", Type::id("constructionGraph"))
        .field("startNode", Type::Node)
        .field("targetNode", Type::Node)
        .field("name", Type::Wording)
        .field("description", Type::Wording)
        .field("category", Type::Wording)
        .field("icon", Type::Image)
        .field("conditions", Type::class("placement"))
        .field("mirror", Type::id("construction"))
        .field("alternativePrototypes", Type::id("construction"))
        .field("entityWhitelist", Type::class("whitelist"))
        .fields("objectType placementMode canRotate canBuildInImpassable hide layers");
}

fn classes(schema: &mut Schema) {
    schema
        .declare_class("node")
        .field("entity", Type::either(Type::id("entity"), Type::class("nodeEntity")))
        .field("actions", Type::class("action"))
        .field("edges", Type::class("edge"))
        .fields("node doNotReplaceInheritingEntities transform");
    schema
        .declare_class("edge")
        .field("to", Type::Node)
        .field("steps", Type::class("step"))
        .field("conditions", Type::class("condition"))
        .field("completed", Type::class("action"));
    schema
        .declare_class("step")
        .field("material", Type::id("stack"))
        .field("tool", Type::id("tool"))
        .field("tag", Type::id("Tag"))
        .field("allTags", Type::id("Tag"))
        .field("anyTags", Type::id("Tag"))
        .field("prototype", Type::id("entity"))
        .field("name", Type::Wording)
        .field("icon", Type::Image)
        .field("completed", Type::class("action"))
        .field("examine", Type::Wording)
        .field("guideString", Type::Wording)
        .fields("component amount store doAfter fuel minTemperature maxTemperature assemblyId");
}

fn components(schema: &mut Schema) {
    schema
        .declare_component("Construction")
        .field("graph", Type::id("constructionGraph"))
        .field("node", Type::Node)
        .field("defaultTarget", Type::Node)
        .field("deconstructionTarget", Type::Node)
        .fields("containers edge step dropContents");
}

fn behaviours(schema: &mut Schema) {
    schema.declare_tagged("nodeEntity", "StaticNodeEntity").field("id", Type::id("entity"));
    schema.declare_tagged("nodeEntity", "BoardNodeEntity").fields("container");
    schema.declare_tagged("nodeEntity", "NullNodeEntity");
    schema
        .declare_tagged("placement", "TileNotBlocked")
        .fields("filterMobs failIfSpace failIfNotSturdy");
    schema.declare_tagged("placement", "NoUnstackableInTile");
    schema.declare_tagged("placement", "WallmountCondition");
    schema.declare_tagged("placement", "NoWindowsInTile");
    schema.declare_tagged("placement", "EmptyOrWindowValidInTile").fields("tileNotBlocked");
    schema.declare_tagged("placement", "LowWallInTile");
    schema.declare_tagged("placement", "NoFloor");
    schema
        .declare_tagged("placement", "TileType")
        .field("guideText", Type::Wording)
        .field("guideIcon", Type::Image)
        .fields("targets");
    schema
        .declare_tagged("placement", "EntityWhitelistCondition")
        .field("whitelist", Type::class("whitelist"))
        .field("conditionString", Type::Wording)
        .field("conditionIcon", Type::Image);
}
