//! A system's components are read from content.

use hullwright_content::Severity;

use crate::support::*;

#[derive(Debug, PartialEq)]
struct Lamp(u32);

system!(Lamps {}, "lamps", |setup| setup.component("Lamp", &["radius"], |fields, def, _| {
    def.insert_part(Lamp(fields.field_or("radius", 1)?));
    Ok(())
}));

fn lamp(fields: &str) -> Rules {
    let yaml = format!("- {{type: entity, id: Torch, components: [{{type: Lamp, {fields}}}]}}");
    compile(&yaml, Registry::default().system::<Lamps>())
}

#[test]
fn a_declared_field_is_read() {
    let rules = lamp("radius: 4");
    assert_eq!(rules.problems(), []);
    assert_eq!(rules.entity(Name::new("Torch")).unwrap().part(), Some(&Lamp(4)));
}

#[test]
fn a_misspelt_field_warns_with_a_guess() {
    let rules = lamp("raduis: 4");
    let [problem] = rules.problems() else { panic!("{:?}", rules.problems()) };
    assert_eq!(problem.severity, Severity::Warning);
    assert!(problem.message.contains("`raduis`"), "{problem:?}");
    assert!(problem.help.as_ref().unwrap().contains("`radius`"), "{problem:?}");
    assert!(problem.location.is_some());
}
