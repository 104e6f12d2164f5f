//! `PipeColorVisuals`: a painted pipe.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Value, appearance_keys};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Sprite};

appearance_keys! {
    enum PipeColorVisuals { Color }
    enum PipeVisualLayers { Pipe }
}

/// The colour that its prototype gives it.
#[derive(Debug)]
pub(super) struct Paint(Option<Colour>);

pub(super) fn read(_: &Node, entity: Prototype<'_>) -> Result<Paint, ValueError> {
    entity.component("AtmosPipeColor").map_or(Ok(None), |it| it.optional("color")).map(Paint)
}

impl Visualizer for Paint {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let colour = match data.get(PipeColorVisuals::Color) {
            Some(Value::Text(written)) => Colour::parse(&written),
            _ => self.0,
        };
        if let Some((colour, layer)) = colour.zip(sprite.layer(PipeVisualLayers::Pipe)) {
            layer.colour = colour;
        }
    }
}
