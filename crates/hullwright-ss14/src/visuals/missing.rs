//! Which entities may be drawn wrongly as they spawn, for want of some of the game's C#.

use hullwright_content::Node;
use hullwright_core::{Angle, Name};
use hullwright_sprite::{Art, Figure};

/// The game's components that change a sprite as it spawns, and have no visualizer here.
#[rustfmt::skip]
const UNDRAWN: &[&str] = &[
    "BorgSwitchableType", "Ghost", "HolopadHologram", "RandomArtifactSprite", "RgbLightController", "Stealth",
];

/// Those whose names say that they draw, and which only set data or leave a sprite as it is until something happens.
#[rustfmt::skip]
const AT_REST: &[&str] = &[
    "AtmosAlarmableVisuals", "BatteryVisuals", "BurnStateVisuals", "CableVisualizer", "ClusterGrenadeVisuals",
    "DamageVisuals", "EffectVisuals", "ElectrocutionHUDVisuals", "FireVisuals", "FlippableClothingVisuals",
    "FloatingVisuals", "HolidayVisuals", "MechAssemblyVisuals", "OptionsVisualizer",
    "ParticleAcceleratorPartVisuals", "PlantHolderVisuals", "PortableScrubberVisuals", "PotencyVisuals",
    "PowerChargerVisuals", "RecyclerVisuals", "RotationVisuals", "SpentAmmoVisuals", "StickyVisualizer",
    "StunVisuals", "SurveillanceCameraVisuals", "TimerTriggerVisuals", "ToggleableLightVisuals",
];

/// The components and the appearance keys on which the look of a figure depends, and which nothing here deals with.
///
/// A component counts if the game is known to draw with it, or its name says so. A key of a `GenericVisualizer`
/// counts if the figure has no value for it, and looks as it would with none of the values that are listed.
pub fn missing_code(art: &Art, figure: &Figure) -> Vec<Name> {
    let Some(entity) = art.content().get("entity", figure.look().id) else { return Vec::new() };
    let draws = |name: &Name| {
        let says_so = ["Visuals", "Visualizer"].iter().any(|ending| name.ends_with(ending));
        (UNDRAWN.contains(&name.as_str()) || says_so && !AT_REST.contains(&name.as_str()))
            && !art.visualizers().has(*name)
    };
    let pictures = |figure: &Figure| {
        Vec::from_iter(
            figure
                .frame(Angle::default(), 0.0)
                .layers
                .into_iter()
                .map(|it| (it.picture, it.texels)),
        )
    };
    let is_open = |key: Name| {
        let samples = figure.look().samples().into_iter().filter_map(|it| it.get(key));
        let looks =
            samples.map(|value| art.figure(entity.id(), &figure.data().clone().with(key, value)));
        let looks = Vec::from_iter(looks.map(|it| pictures(&it)));
        looks.len() > 1 && !looks.contains(&pictures(figure))
    };
    let keys = entity
        .component("GenericVisualizer")
        .and_then(|it| it.get("visuals"))
        .map_or(&[][..], Node::entries);
    let keys = keys
        .iter()
        .map(|it| it.key)
        .filter(|&key| figure.data().get(key).is_none() && is_open(key));
    entity.components().map(|own| own.0).filter(draws).chain(keys).collect()
}
