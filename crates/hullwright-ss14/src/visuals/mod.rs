//! The looks that the game finishes in C#.

mod lights;
mod locker;
mod magazine;
mod panel;
mod pipe;
mod random;
mod screens;
mod vessel;

use hullwright_content::Image;
use hullwright_sprite::Patch;
use hullwright_sprite::visualizer::Visualizers;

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
        .add("PipeColorVisuals", pipe::read);
    all
}

fn patch_of(image: Option<Image>) -> Patch {
    image.and_then(Patch::showing).unwrap_or_default()
}
