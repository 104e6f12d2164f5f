//! The fields of what is read here.

use hullwright_content::schema::Schema;

pub(crate) fn describe(schema: &mut Schema) {
    schema.declare_component("Crew").fields("speed carry crafts range work speeds");
}
