//! Humanoids, in their species' own skin and with the tail, snout or wings that it must have.
//!
//! Today's game draws them from their organs, and older forks from their species' `speciesBaseSprites`.

use hullwright_content::{Content, Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Decimal, Name};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Colour, DVec2, Patch, Sprite};

use super::patch_of;

const HUMAN_SKIN: u32 = 0xC0_96_7F_FF;
const EYES: u32 = 0x00_00_00_FF;

#[derive(Debug, Default)]
pub(super) struct Body {
    parts: Vec<(Name, Patch)>,
    /// Each goes over the layer that it names.
    markings: Vec<(Name, Patch)>,
}

fn layer_key(part: &str) -> Name {
    Name::new(&format!("enum.HumanoidVisualLayers.{}", part.rsplit('.').next().unwrap_or(part)))
}

fn species_of(entity: Prototype<'_>) -> Option<&Node> {
    let profile = entity.component("HumanoidProfile").or(entity.component("HumanoidAppearance"))?;
    let id = profile.get("species").and_then(Node::text).unwrap_or("Human".into());
    Some(entity.content().get("species", id)?.fields())
}

fn skin_of(species: &Node) -> Colour {
    let is_human =
        species.get("skinColoration").and_then(Node::text).is_some_and(|it| it == "HumanToned");
    let written = species.get("defaultSkinTone").and_then(|it| it.read().ok());
    written.unwrap_or(if is_human { Colour::from_hex(HUMAN_SKIN) } else { Colour::WHITE })
}

impl Body {
    fn add_part(&mut self, part: &str, patch: Patch, skin: Option<Colour>) {
        let colour =
            if part.ends_with("Eyes") { skin.map(|_| Colour::from_hex(EYES)) } else { skin };
        self.parts.push((layer_key(part), Patch { colour: patch.colour.or(colour), ..patch }));
    }

    /// Adds the defaults of those of some limits that are `required`.
    fn add_markings(&mut self, content: &Content, limits: Option<&Node>, skin: Option<Colour>) {
        let required = limits
            .into_iter()
            .flat_map(Node::children)
            .filter(|it| it.field("required") == Ok(true));
        let ids = required
            .filter_map(|it| it.get("default").or(it.get("defaultMarkings")))
            .flat_map(Node::items);
        for marking in ids.filter_map(|id| Some(content.get("marking", id.text()?)?.fields())) {
            let part = layer_key(&marking.get("bodyPart").and_then(Node::text).unwrap_or_default());
            let pictures = marking.get("sprites").map_or(&[][..], Node::items).iter();
            self.markings.extend(
                pictures.map(|it| (part, Patch { colour: skin, ..patch_of(it.read().ok()) })),
            );
        }
    }
}

pub(super) fn of_organs(node: &Node, entity: Prototype<'_>) -> Result<Body, ValueError> {
    let (content, skin, mut body) =
        (entity.content(), species_of(entity).map(skin_of), Body::default());
    let mut group = None;
    for organ in
        node.pairs::<Name>("organs")?.into_iter().filter_map(|own| content.get("entity", own.1))
    {
        let Some(look) = organ.component("VisualOrgan") else { continue };
        body.add_part(&look.required::<Name>("layer")?, look.field("data")?, skin);
        group = group.or_else(|| {
            organ.component("VisualOrganMarkings")?.get("markingData")?.get("group")?.text()
        });
    }
    body.add_markings(
        content,
        group.and_then(|id| content.get("markingsGroup", id)?.fields().get("limits")),
        skin,
    );
    Ok(body)
}

pub(super) fn of_species(_: &Node, entity: Prototype<'_>) -> Result<Body, ValueError> {
    let (content, species, mut body) = (entity.content(), species_of(entity), Body::default());
    let named = |key, kind| Some(content.get(kind, species?.get(key)?.text()?)?.fields());
    let skin = species.map(skin_of);
    for (part, id) in named("sprites", "speciesBaseSprites")
        .map_or(Ok(Vec::new()), |it| it.pairs::<Name>("sprites"))?
    {
        let Some(own) = content.get("humanoidBaseSprite", id).map(Prototype::fields) else {
            continue;
        };
        body.add_part(
            &part,
            patch_of(own.optional("baseSprite")?),
            skin.filter(|_| own.field_or("matchSkin", true) == Ok(true)),
        );
    }
    body.add_markings(
        content,
        named("markingLimits", "markingPoints").and_then(|it| it.get("points")),
        skin,
    );
    Ok(body)
}

/// `ScaleVisuals`, which makes a dwarf short.
#[derive(Debug)]
pub(super) struct Stature(DVec2);

pub(super) fn stature(node: &Node, _: Prototype<'_>) -> Result<Stature, ValueError> {
    Ok(Stature(node.field_or("scale", [Decimal::ONE; 2])?.map(Decimal::to_f64).into()))
}

impl Visualizer for Stature {
    fn update(&self, sprite: &mut Sprite, _: &Appearance, before: Option<&Appearance>) {
        sprite.scale *= if before.is_none() { self.0 } else { DVec2::ONE };
    }
}

impl Visualizer for Body {
    fn update(&self, sprite: &mut Sprite, _: &Appearance, before: Option<&Appearance>) {
        if before.is_some() {
            return;
        }
        for (key, patch) in &self.parts {
            sprite.index_of(*key).into_iter().for_each(|index| sprite.patch_at(index, patch));
        }
        for (number, (part, patch)) in self.markings.iter().enumerate().rev() {
            let index = sprite.reserve_over(format!("marking {number}").as_str(), *part);
            sprite.patch_at(index, patch);
        }
    }
}
