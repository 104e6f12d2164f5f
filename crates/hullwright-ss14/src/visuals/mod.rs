//! The looks that the game finishes in C#.

mod locker;
mod magazine;
mod pipe;
mod random;
mod screens;
mod vessel;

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
        .add("PipeColorVisuals", pipe::read);
    all
}
