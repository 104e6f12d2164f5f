//! The fields of what is read here.

use hullwright_content::schema::Schema;

pub(crate) fn describe(schema: &mut Schema) {
    schema
        .declare_kind("craftRecipe")
        .fields("takes tagged tools reagents draws gives stores pours attaches passesOn time")
        .fields("station locked");
    schema.declare_component("Treatable").fields("with");
    schema.declare_component("Station").fields("speed vessel capacity attended automatic");
    schema.declare_component("Wear").fields("uses");
}
