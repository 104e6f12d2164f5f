//! The fields of what is read here, with those that Space Station 14 has beside them.

use hullwright_content::schema::{Schema, Type};

pub(crate) fn describe(schema: &mut Schema) {
    schema
        .declare_component("SliceableFood")
        .field("slice", Type::id("entity"))
        .fields("count sliceTime sound spawnOffset");
    schema
        .declare_component("Butcherable")
        .field("spawned", Type::class("spawn"))
        .fields("butcherDelay butcheringType");
    schema
        .declare_component("ToolRefinable")
        .field("refineResult", Type::class("spawn"))
        .field("qualityNeeded", Type::id("tool"))
        .fields("refineTime refineFuel");
    schema
        .declare_component("WelderRefinable")
        .field("refineResult", Type::class("spawn"))
        .field("qualityNeeded", Type::id("tool"))
        .fields("refineTime refineFuel");
    schema
        .declare_class("spawn")
        .field("id", Type::id("entity"))
        .fields("amount maxAmount prob orGroup");
}
