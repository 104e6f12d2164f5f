//! What a body wears and holds.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, Value};
use hullwright_sprite::visualizer::Visualizer;
use hullwright_sprite::{Patch, Sprite};

/// Each slot, its flag in `Clothing`, and how the states for it end.
const SLOTS: [(&str, &str, &str); 13] = [
    ("jumpsuit", "innerclothing", "INNERCLOTHING"),
    ("outerClothing", "outerclothing", "OUTERCLOTHING"),
    ("head", "head", "HELMET"),
    ("eyes", "eyes", "EYES"),
    ("ears", "ears", "EARS"),
    ("mask", "mask", "MASK"),
    ("neck", "neck", "NECK"),
    ("back", "back", "BACKPACK"),
    ("belt", "belt", "BELT"),
    ("gloves", "gloves", "HAND"),
    ("shoes", "feet", "FEET"),
    ("id", "idcard", "IDCARD"),
    ("suitstorage", "suitstorage", "SUITSTORAGE"),
];
const HANDS: [&str; 2] = ["left", "right"];

/// Dresses an entity with an `Inventory`. The appearance keys `outfit.head`, `outfit.left` and so on name what it has there.
#[derive(Debug)]
pub struct Outfit {
    /// The ending of states that are drawn for its species.
    species: Option<Name>,
    /// What a humanoid's `Loadout` starts it with.
    gear: Option<Node>,
}

impl Outfit {
    /// The appearance key of a slot such as `head`, or of the hand `left` or `right`.
    pub fn key(slot: &str) -> Name {
        Name::new(&format!("outfit.{slot}"))
    }

    /// The first slot that an item can be worn in.
    pub fn slot_for(item: Prototype<'_>) -> Option<&'static str> {
        let flags = item.component("Clothing")?.get("slots")?.flags().ok()?;
        SLOTS
            .iter()
            .find(|slot| flags.iter().any(|it| it.eq_ignore_ascii_case(slot.1)))
            .map(|slot| slot.0)
    }

    /// The layers of an item in a slot or a hand: those that it lists for that, or else the usual state of its RSI.
    fn layers(&self, sprite: &Sprite, item: Prototype<'_>, slot: &str) -> Option<Vec<Patch>> {
        let worn = SLOTS.iter().find(|own| own.0 == slot);
        let (component, lists, prefix, usual) = match worn {
            Some(own) => {
                ("Clothing", "clothingVisuals", "equippedPrefix", format!("equipped-{}", own.2))
            }
            None => ("Item", "inhandVisuals", "heldPrefix", format!("inhand-{slot}")),
        };
        let own = item.component(component)?;
        let text = |key| own.get(key).and_then(Node::text).filter(|it| !it.is_empty());
        let rsi = text("sprite").or_else(|| item.component("Sprite")?.get("sprite")?.text());
        let for_species =
            |name: &str| self.species.filter(|_| worn.is_some()).map(|it| format!("{name}-{it}"));
        let listed = |key: &str| {
            own.get(lists)?.entries().iter().find(|it| it.key.eq_ignore_ascii_case(key))
        };
        if let Some(list) = for_species(slot).and_then(|it| listed(&it)).or(listed(slot)) {
            let patches = list.value.items().iter().filter_map(|it| it.read::<Patch>().ok());
            return Some(
                patches
                    .map(|it| Patch { sprite: it.sprite.or(rsi), map: Vec::new(), ..it })
                    .collect(),
            );
        }
        let usual = text(prefix).map_or(usual.clone(), |prefix| format!("{prefix}-{usual}"));
        let usual = text("equippedState").map_or(usual, |it| it.to_string());
        let mut states = for_species(&usual).into_iter().chain([usual]).map(|it| Name::new(&it));
        let state = states.find(|&it| rsi.is_some_and(|rsi| sprite.can_show(rsi, it)));
        Some(vec![Patch { sprite: rsi, state: Some(state?), ..Patch::default() }])
    }
}

pub(super) fn read(node: &Node, entity: Prototype<'_>) -> Result<Outfit, ValueError> {
    let first =
        entity.component("Loadout").and_then(|it| it.get("prototypes")?.items().first()?.text());
    let is_humanoid =
        ["HumanoidProfile", "HumanoidAppearance"].iter().any(|it| entity.component(it).is_some());
    let gear = first
        .filter(|_| is_humanoid)
        .and_then(|id| entity.content().get("startingGear", id)?.fields().get("equipment"));
    Ok(Outfit { species: node.optional("speciesId")?, gear: gear.cloned() })
}

impl Visualizer for Outfit {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>) {
        let content = sprite.content();
        for slot in SLOTS.iter().map(|own| own.0).chain(HANDS) {
            let named = data.get(Self::key(slot));
            if before.is_some_and(|it| it.get(Self::key(slot)) == named) {
                continue;
            }
            let id = match named {
                Some(Value::Text(id)) => Some(id),
                _ => self.gear.as_ref().and_then(|it| it.get(slot)?.text()),
            };
            let layers = id.and_then(|id| self.layers(sprite, content.get("entity", id)?, slot));
            let (mut layers, mut below) = (layers.unwrap_or_default().into_iter(), Name::new(slot));
            for key in (0..).map(|n| Name::new(&format!("{slot} {n}"))) {
                let patch = layers.next();
                if patch.is_none() && sprite.index_of(key).is_none() {
                    break;
                }
                let index = sprite.reserve_over(key, std::mem::replace(&mut below, key));
                sprite.layers[index] = Default::default();
                sprite.patch_at(index, &patch.unwrap_or_default());
            }
        }
    }
}
