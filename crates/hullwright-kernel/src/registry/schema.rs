//! The fields of what is read here, with those that Space Station 14 has beside them.

use hullwright_content::schema::{Schema, Type};

pub(crate) fn describe(schema: &mut Schema) {
    schema
        .declare_class("whitelist")
        .field("tags", Type::id("Tag"))
        .fields("components sizes requireAll mindRoles");
    schema.declare_class("damage").fields("types groups");
    schema
        .declare_kind("entity")
        .field("components", Type::Components)
        .fields("name description suffix categories placement save localizationId noSpawn");
    schema
        .declare_kind("stack")
        .field("name", Type::Wording)
        .field("icon", Type::Image)
        .field("spawn", Type::id("entity"))
        .fields("maxCount itemSize");
    schema
        .declare_kind("tool")
        .field("name", Type::Wording)
        .field("toolName", Type::Wording)
        .field("spawn", Type::id("entity"))
        .field("icon", Type::Image);
    schema
        .declare_kind("tile")
        .field("sprite", Type::Image)
        .field("name", Type::Wording)
        .fields("isSpace isSubfloor sturdy walkSpeed");
}
