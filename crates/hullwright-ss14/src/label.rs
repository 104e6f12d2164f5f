use hullwright_core::appearance_keys;
use hullwright_world::Registry;
use hullwright_world::mechanisms::ContentsIndicator;

appearance_keys! {
    enum PaperLabelVisuals { HasLabel }
}

/// A crate's sprite has a label on it until its data says that there is none.
pub(crate) fn register(registry: &mut Registry) {
    registry.component("PaperLabel", |_, def, _| {
        def.add_mechanism(ContentsIndicator(
            "paper_label".into(),
            PaperLabelVisuals::HasLabel.into(),
        ));
        Ok(())
    });
}
