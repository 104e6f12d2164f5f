//! The states that the game's visualizers of damage and of death ask for.

use hullwright_content::{Node, Prototype, Span};
use hullwright_core::{Name, Quantity};

use crate::pictures::{layer_with, text};

/// A state that some code will select.
pub(crate) struct Wanted {
    pub(crate) component: &'static str,
    pub(crate) rsi: Name,
    pub(crate) state: Name,
    pub(crate) cause: Span,
}

pub(crate) fn wanted(entity: Prototype<'_>) -> Vec<Wanted> {
    let mut all = by_mob_state(entity).unwrap_or_default();
    all.extend(by_damage(entity).unwrap_or_default());
    all
}

fn rsi_of(entity: Prototype<'_>, layer: &Node) -> Option<Name> {
    Some(text(layer, "sprite").or_else(|| text(entity.component("Sprite")?, "sprite"))?.0)
}

fn by_mob_state(entity: Prototype<'_>) -> Option<Vec<Wanted>> {
    let component = "DamageStateVisuals";
    let stages = entity.component(component)?.get("states")?.entries();
    // Random variants give the layers other RSIs.
    entity.component("RandomSprite").is_none().then_some(())?;
    let layers = stages.iter().flat_map(|stage| stage.value.entries());
    let each = layers.filter_map(|it| {
        let layer =
            layer_with(entity, Name::known(&format!("enum.DamageStateVisualLayers.{}", it.key))?)?;
        Some(Wanted {
            component,
            rsi: rsi_of(entity, layer)?,
            state: it.value.text()?,
            cause: it.value.span(),
        })
    });
    Some(each.collect())
}

/// Each is named by a layer, a group of damage if it tracks one, and a threshold.
fn by_damage(entity: Prototype<'_>) -> Option<Vec<Wanted>> {
    let component = "DamageVisuals";
    let fields = entity.component(component)?;
    fields.field_or("overlay", true).ok()?.then_some(())?;
    let overlays: Vec<_> = match fields.field_or("trackAllDamage", false).ok()? {
        true => vec![(String::new(), fields.get("damageOverlay")?)],
        false => {
            let groups = fields.get("damageOverlayGroups")?.entries();
            groups.iter().map(|it| (format!("{}_", it.key), &it.value)).collect()
        }
    };
    let layers: Vec<_> = match fields.get("targetLayers").map(Node::items) {
        None | Some([]) => vec!["DamageOverlay"],
        Some(keys) => {
            let present =
                keys.iter().filter_map(Node::text).filter(|&key| layer_with(entity, key).is_some());
            present.filter_map(|key| key.as_str().rsplit('.').next()).collect()
        }
    };
    let (thresholds, cause) =
        (fields.field::<Vec<Quantity>>("thresholds").ok()?, fields.get("thresholds")?.span());
    let mut all = Vec::new();
    for (group, overlay) in overlays {
        let (rsi, _) = text(overlay, "sprite")?;
        for threshold in thresholds.iter().filter(|&&it| it > Quantity::ZERO) {
            let states =
                layers.iter().map(|layer| Name::new(&format!("{layer}_{group}{threshold}")));
            all.extend(states.map(|state| Wanted { component, rsi, state, cause }));
        }
    }
    Some(all)
}
