//! From types as they are stored to types as hosts see them: names for fields that have none, defaults, and numbers
//! in place of wrappers.

use hullwright::world::crew::{Storage, Traits};
use serde_json::{Value, json};

use super::trace::{Found, Traced};
use super::{Definition, DefinitionId, Field, Idiom, Schema, Shape, Sort, Variant};

fn idiom(name: &str) -> Option<Idiom> {
    let fixed = |bits, parts| Idiom::Fixed { bits, parts };
    Some(match name {
        "Decimal" => fixed(64, 1_000_000),
        "Quantity" => fixed(64, 100),
        "Length" => fixed(32, 1000),
        "EntityId" => Idiom::Entity,
        "Tile" => Idiom::Tile,
        "Position" => Idiom::Position,
        "StateHash" => Idiom::Hash,
        _ => return None,
    })
}

/// Names for the fields of tuple variants, where those of their types would not do.
fn given_keys(owner: &str, variant: &str) -> &'static [&'static str] {
    match (owner, variant) {
        ("Place", "Inside") => &["holder", "container"],
        ("ViewChange", "Tile") => &["tile", "floor"],
        ("ViewChange", "Spawned") => &["entity", "view"],
        ("ViewChange", "Progress") => &["entity", "bars"],
        ("ViewChange", "Appearance") => &["entity", "key", "value"],
        ("Stall", "Lacks" | "InUse" | "OutOfReach" | "WouldShutOff") => &["items"],
        ("Good", _) => &["id"],
        ("Outcome", "Unloaded") => &["region"],
        ("Refit", "Face") => &["face", "group"],
        ("Refit", "Filter") => &["group", "filter"],
        ("Setting", "Ratio") => &["left", "right"],
        _ => &[],
    }
}

fn given_default(variant: &str, key: &str) -> Option<Value> {
    Some(match (variant, key) {
        ("SpawnActor", "hands") => json!(2),
        ("Traits" | "Walk", "speed") => json!(Traits::default().speed.to_f64()),
        ("Traits", "carry") => json!(Traits::default().carry),
        ("Traits", "range") => json!(Traits::default().range),
        ("Storage", "stacks") => json!(Storage::default().stacks),
        ("Zone", "storage") | ("LoadContent", "scripts") => json!({}),
        ("Step", "ticks") | ("Viewport", "ambient") | ("PlannerRecipe", "cost") => json!(1),
        ("Amount" | "Fetch" | "Consume" | "ConsumeItem" | "Have", "count") => json!(1),
        ("Save" | "Open", "slot") | ("Start", "seed") | ("Frame" | "Render", "lead") => json!(0),
        ("Spawn" | "GridPose", "rotation")
        | ("Request" | "Storage" | "Paste" | "AssignScript", "priority") => json!(0),
        ("PlaceGhost" | "BuildAt" | "SetDown" | "Move" | "Paste", "facing") => json!("south"),
        (_, "is_standing" | "is_forced" | "is_mirrored" | "ignore_resistances" | "require_all") => {
            json!(false)
        }
        _ => return None,
    })
}

fn snake_case(name: &str) -> String {
    let parts = name
        .chars()
        .enumerate()
        .flat_map(|(n, it)| [(n > 0 && it.is_uppercase()).then_some('_'), Some(it)]);
    parts.flatten().collect::<String>().to_lowercase()
}

struct Dresser<'t> {
    found: &'t [Found],
    /// Those that hosts see as types, by their places in `found`.
    kept: Vec<usize>,
}

/// What a struct of one unnamed field wraps, or the mark of a format.
fn wrapped(found: &Found) -> Option<&Shape> {
    match found.variants[0].1.as_deref() {
        Some([(None, inner)]) if !found.is_enum => Some(inner),
        Some([(_, inner)]) if found.name == "Marked" => Some(inner),
        _ => None,
    }
}

fn is_id(found: &Found) -> bool {
    wrapped(found).is_some() && found.name.ends_with("Id") && found.name != "GridId"
}

impl Dresser<'_> {
    fn shape(&self, shape: &Shape) -> Shape {
        let boxed = |inner: &Shape| Box::new(self.shape(inner));
        match shape {
            Shape::Option(inner) => Shape::Option(boxed(inner)),
            Shape::List(inner) => Shape::List(boxed(inner)),
            Shape::Map(key, value) => Shape::Map(boxed(key), boxed(value)),
            Shape::Tuple(parts) => Shape::Tuple(parts.iter().map(|it| self.shape(it)).collect()),
            &Shape::Defined(DefinitionId(id)) => {
                match (self.kept.binary_search(&id), idiom(self.found[id].name)) {
                    (Ok(place), _) => Shape::Defined(DefinitionId(place)),
                    (_, Some(idiom)) => Shape::Idiom(idiom),
                    _ => self.shape(wrapped(&self.found[id]).expect("only wrappers are left out")),
                }
            }
            plain => plain.clone(),
        }
    }

    fn key_for(&self, shape: &Shape) -> String {
        match shape {
            Shape::Option(inner) => self.key_for(inner),
            &Shape::Defined(DefinitionId(id)) if self.found[id].name != "Value" => {
                snake_case(self.found[id].name.trim_end_matches("Id"))
            }
            Shape::Idiom(Idiom::Tree) => "tree".into(),
            _ => "value".into(),
        }
    }

    fn definition(&self, found: &Found) -> Definition {
        let variants = found.variants.iter().map(|(name, traced)| {
            let mut fields = Vec::<Field>::new();
            for (n, (key, shape)) in traced.iter().flatten().enumerate() {
                let key = key.or(given_keys(found.name, name).get(n).copied());
                let mut key = key.map_or_else(|| self.key_for(shape), str::to_owned);
                if fields.iter().any(|own| own.key == key) {
                    key += &(n + 1).to_string();
                }
                let shape = self.shape(shape);
                let default = given_default(name, &key).or(match shape {
                    Shape::Option(_) => Some(Value::Null),
                    Shape::List(_) => Some(json!([])),
                    Shape::Map(..) => Some(json!({})),
                    _ => None,
                });
                fields.push(Field { key, shape, default });
            }
            Variant { name, key: snake_case(name), fields }
        });
        let variants = Vec::from_iter(variants);
        let sort = match found.is_enum {
            true if variants.iter().all(|it| it.fields.is_empty()) => Sort::Word,
            true => Sort::Union,
            false if is_id(found) => Sort::Id,
            false => Sort::Struct,
        };
        Definition { name: self.name(found), sort, variants }
    }

    /// Of two types with one name, the later is told apart by its crate. So are those whose names say too little.
    fn name(&self, found: &Found) -> String {
        let first = self.found.iter().find(|other| other.name == found.name);
        if first.is_some_and(|it| it.rust_type == found.rust_type)
            && !["Status", "Setting", "Error"].contains(&found.name)
        {
            return found.name.into();
        }
        let home = found
            .rust_type
            .trim_start_matches("hullwright_")
            .split("::")
            .next()
            .unwrap_or_default();
        format!("{}{}{}", home[..1].to_uppercase(), &home[1..], found.name)
    }
}

pub(super) fn dress(traced: &Traced) -> Schema {
    let found = &traced.found[..];
    let is_kept = |it: &Found| idiom(it.name).is_none() && (wrapped(it).is_none() || is_id(it));
    let dresser =
        Dresser { found, kept: (0..found.len()).filter(|&id| is_kept(&found[id])).collect() };
    let (definitions, types) = dresser
        .kept
        .iter()
        .map(|&id| (dresser.definition(&found[id]), found[id].rust_type))
        .unzip();
    Schema { definitions, types }
}
