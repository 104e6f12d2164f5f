use hullwright_content::Dialect;

use crate::{component, load};

#[test]
fn content_of_2021_is_read_in_todays_terms() {
    let content = load(
        "
- type: entity
  id: Base
  abstract: true
  components:
  - {type: SnapGrid}
  - {type: Physics, bodyType: Static}
  - {type: Welder, speed: 2}
- {type: tile, name: plating, is_subfloor: true}",
    );
    let base = content.get("entity", "Base").unwrap();
    assert_eq!((base.dialect(), base.is_usable()), (Dialect::Of2021, true));
    assert_eq!(component(&content, "Base", "Transform"), "{type: Transform, anchored: true}");
    assert!(
        component(&content, "Base", "Tool")
            .contains("qualities: Welding, speed: 2, speedModifier: 2")
    );
    assert!(
        !base.inherited().to_string().contains("Transform"),
        "what was written stays as it was"
    );
    assert!(
        content.get("tile", "plating").unwrap().fields().required::<bool>("isSubfloor").unwrap()
    );
}

#[test]
fn a_stale_field_does_not_make_new_content_old() {
    let content = load(
        "- {type: entity, id: A, components: [{type: SnapGrid}, {type: Tool, speedModifier: 2}]}",
    );
    assert_eq!(content.get("entity", "A").unwrap().dialect(), Dialect::Current);
}
