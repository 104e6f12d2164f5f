//! The fields of what is read here.

use hullwright_content::schema::{Schema, Type};

pub(crate) fn describe(schema: &mut Schema) {
    schema.declare_kind("cargoPace").fields("interval multiplier");
    schema
        .declare_component("Logistics")
        .field("groups", Type::each("group"))
        .field("ports", Type::class("port"))
        .fields("faces rate clickInsert");
    schema.declare_component("CargoDuct").fields("channel");
    schema
        .declare_component("CargoMachine")
        .fields("kind front group samples whitelist ratio priority open threshold window");
    schema.declare_class("port").fields("at face group");
    schema
        .declare_class("group")
        .field("whitelist", Type::class("whitelist"))
        .field("blacklist", Type::class("whitelist"))
        .fields("role slots stacks of");
}
