//! `SolutionContainerVisuals`: the level in a vessel, and glasses that take the shape of their drink.

use hullwright_content::{Image, Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, NameMap, Value};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, Patch, Sprite};

use super::patch_of;
use crate::fill::{FULL, SolutionContainerVisuals};

/// One shape of a vessel.
#[derive(Clone, Copy, Debug)]
struct Shape {
    image: Option<Image>,
    levels: u32,
    /// What the states of the levels start with.
    prefix: Option<Name>,
    is_tinted: bool,
}

#[derive(Debug)]
pub(super) struct Vessel {
    own: Shape,
    /// The shape for each reagent that has one, if it changes.
    drinks: Option<NameMap<Shape>>,
    empty: Option<(Name, Colour)>,
    fill: Name,
    body: Name,
    overlay: Name,
}

fn shape_for(reagent: Prototype<'_>) -> Option<(Name, Shape)> {
    let fields = reagent.fields();
    let shape = Shape {
        image: Some(fields.optional("metamorphicSprite").ok()??),
        levels: fields.field("metamorphicMaxFillLevels").ok()?,
        prefix: fields.optional("metamorphicFillBaseName").ok()?,
        is_tinted: fields.field_or("metamorphicChangeColor", true).ok()?,
    };
    Some((reagent.id(), shape))
}

pub(super) fn read(node: &Node, entity: Prototype<'_>) -> Result<Vessel, ValueError> {
    let layer = |key, usual: &str| {
        let name = node.field_or(key, Name::new(usual))?;
        Ok(Name::new(&format!("enum.SolutionContainerLayers.{name}")))
    };
    let drinks = || entity.content().of_kind("reagent").filter_map(shape_for).collect();
    let empty_colour = node.field_or("emptySpriteColor", Colour::WHITE)?;
    Ok(Vessel {
        own: Shape {
            image: node.optional("metamorphicDefaultSprite")?,
            levels: node.field("maxFillLevels")?,
            prefix: node.optional("fillBaseName")?,
            is_tinted: node.field_or("changeColor", true)?,
        },
        drinks: node.field::<bool>("metamorphic")?.then(drinks),
        empty: node.optional("emptySpriteName")?.map(|state| (state, empty_colour)),
        fill: layer("layer", "Fill")?,
        body: layer("baseLayer", "Base")?,
        overlay: layer("overlayLayer", "Overlay")?,
    })
}

/// The last level is only for what is quite full.
fn level(fraction: i64, levels: u32) -> u64 {
    match fraction {
        FULL.. => levels.into(),
        _ => (fraction.max(0).unsigned_abs() * u64::from(levels.saturating_sub(1)))
            .div_ceil(FULL.unsigned_abs()),
    }
}

impl Visualizer for Vessel {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let fraction = data.number(SolutionContainerVisuals::FillFraction);
        let Some((fraction, fill)) = fraction.zip(sprite.index_of(self.fill)) else { return };
        let mut shape = self.own;
        if let Some((drinks, body)) = self.drinks.as_ref().zip(sprite.index_of(self.body)) {
            let drink = match data.get(SolutionContainerVisuals::BaseOverride) {
                Some(Value::Text(reagent)) => drinks.get(&reagent),
                _ => None,
            };
            shape = drink.copied().unwrap_or(shape);
            sprite.patch_at(body, &patch_of(shape.image));
            sprite.set_visible(self.overlay, drink.is_none());
        }
        let colour = data.number(SolutionContainerVisuals::Color).and_then(|it| it.try_into().ok());
        let colour = colour.map_or(Colour::WHITE, Colour::from_hex);
        let shown = match level(fraction, shape.levels) {
            0 => self.empty,
            level => match shape.prefix {
                Some(prefix) => Some((Name::new(&format!("{prefix}{level}")), colour)),
                None => return,
            },
        };
        sprite.set_visible(self.fill, shown.is_some());
        if let Some((state, colour)) = shown {
            let colour = Some(if shape.is_tinted { colour } else { Colour::WHITE });
            let rsi = patch_of(shape.image).sprite;
            sprite.patch_at(
                fill,
                &Patch { sprite: rsi, state: Some(state), colour, ..Patch::default() },
            );
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        [0, FULL / 2, FULL]
            .map(|it| Appearance::default().with(SolutionContainerVisuals::FillFraction, it))
            .into()
    }
}
