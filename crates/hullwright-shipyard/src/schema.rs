//! The fields of what is read here.

use hullwright_content::schema::{Schema, Type};

/// Adds the types that this crate reads to a schema.
pub fn describe(schema: &mut Schema) {
    schema
        .declare_kind("shopOffer")
        .field("system", Type::id("entity"))
        .field("crew", Type::id("entity"));
    schema.declare_kind("shop").field("shelves", Type::class("shelf"));
    schema.declare_kind("ship").field("shop", Type::id("shop"));
    schema.declare_class("shelf").field("offers", Type::id("shopOffer")).fields("pick");
}
