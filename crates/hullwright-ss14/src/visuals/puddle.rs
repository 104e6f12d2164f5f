//! `Puddle`: the colour of what was spilt.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Sprite};

use crate::fill::SolutionContainerVisuals;

/// How opaque it is, out of 255.
const OPACITY: u32 = 179;

#[derive(Debug)]
pub(super) struct Puddle;

pub(super) fn read(_: &Node, _: Prototype<'_>) -> Result<Puddle, ValueError> {
    Ok(Puddle)
}

impl Visualizer for Puddle {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        if let Some(colour) =
            data.number(SolutionContainerVisuals::Color).and_then(|it| u32::try_from(it).ok())
        {
            sprite.colour = Colour::from_hex(colour & !0xFF | OPACITY);
        }
    }
}
