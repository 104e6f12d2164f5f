//! The looks that the game finishes in C#.

mod body;
mod lights;
mod locker;
mod magazine;
mod missing;
mod outfit;
mod panel;
mod pipe;
mod puddle;
mod random;
mod screens;
mod table;
mod vessel;

use hullwright_content::Image;
use hullwright_sprite::Patch;
use hullwright_sprite::visualizer::Visualizers;

pub use missing::missing_code;
pub use outfit::Outfit;

/// The standard visualizers, and then the game's own.
pub fn visualizers() -> Visualizers {
    let mut all = Visualizers::standard();
    all.add("RandomSprite", random::read)
        .add("EntityStorageVisuals", locker::read)
        .add("SolutionContainerVisuals", vessel::read)
        .add("MagazineVisuals", magazine::read)
        .add("PdaVisuals", screens::pda)
        .add("VendingMachine", screens::vending)
        .add("BarSign", lights::bar_sign)
        .add("LightBulb", lights::bulb)
        .add("Computer", panel::read)
        .add("PoweredLightVisuals", lights::fitting)
        .add("Puddle", puddle::read)
        .add("PipeColorVisuals", pipe::read)
        .add("AtmosPipeLayers", pipe::layers)
        .add("PipeAppearance", pipe::collars)
        .add("InitialBody", body::of_organs)
        .add("HumanoidAppearance", body::of_species)
        .add("ScaleVisuals", body::stature)
        .add("Inventory", outfit::read);
    table::register(&mut all);
    all
}

fn patch_of(image: Option<Image>) -> Patch {
    image.and_then(Patch::showing).unwrap_or_default()
}
