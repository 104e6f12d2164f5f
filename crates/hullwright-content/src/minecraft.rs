//! Rewrites the items and recipes of minecraft-data as prototypes.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::{Pack, PackError};

pub(crate) const FILES: [&str; 2] = ["items.json", "recipes.json"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    id: i64,
    name: String,
    display_name: Option<String>,
    stack_size: Option<u64>,
}

/// Older versions tell variants of an item apart by a second number, which is not kept.
#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected the id of an item, `[id, metadata]` or `{\"id\": ...}`")]
enum Cell {
    Id(Option<i64>),
    Pair(Vec<Option<i64>>),
    Object { id: Option<i64>, count: Option<u64> },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Variant {
    result: Cell,
    #[serde(default)]
    ingredients: Vec<Cell>,
    #[serde(default)]
    in_shape: Vec<Vec<Cell>>,
    #[serde(default)]
    out_shape: Vec<Vec<Cell>>,
}

impl Cell {
    /// The item with its count, unless it is a gap.
    fn amount(&self) -> Option<(i64, u64)> {
        let (id, count) = match self {
            Self::Id(id) => (*id, None),
            Self::Pair(numbers) => (numbers.first().copied().flatten(), None),
            Self::Object { id, count } => (*id, *count),
        };
        Some((id?, count.unwrap_or(1))).filter(|&(id, count)| id >= 0 && count > 0)
    }
}

fn parse<T: DeserializeOwned>(pack: &Pack, file: &'static str) -> Result<T, PackError> {
    let text =
        pack.read_text(file).map_err(|problem| PackError::Minecraft(file, problem.message))?;
    serde_json::from_str(text.text()).map_err(|error| PackError::Minecraft(file, error.to_string()))
}

/// An entity and a stack for each item, and a `craftRecipe` for each variant that makes something.
pub(crate) fn prototypes(pack: &Pack) -> Result<String, PackError> {
    let items: Vec<Item> = parse(pack, FILES[0])?;
    let recipes: BTreeMap<i64, Vec<Variant>> = parse(pack, FILES[1])?;
    let names: BTreeMap<_, _> = items.iter().map(|item| (item.id, item.name.as_str())).collect();
    let amounts = |cells: &mut dyn Iterator<Item = &Cell>| {
        let mut amounts = Map::new();
        for (id, count) in cells.filter_map(Cell::amount) {
            let unknown =
                || PackError::Minecraft(FILES[1], format!("`{}` has no item {id}", FILES[0]));
            let sum = amounts.entry(*names.get(&id).ok_or_else(unknown)?).or_insert(json!(0));
            *sum = count.saturating_add(sum.as_u64().unwrap_or(0)).into();
        }
        Ok::<_, PackError>(amounts)
    };

    let mut prototypes = Vec::<Value>::new();
    for Item { name, display_name, stack_size, .. } in &items {
        let stack = json!({"type": "Stack", "stackType": name, "count": 1});
        prototypes.extend([
            json!({"type": "stack", "id": name, "spawn": name, "maxCount": stack_size.unwrap_or(64)}),
            json!({"type": "entity", "id": name, "name": display_name, "components": [stack]}),
        ]);
    }
    let mut made = BTreeMap::<String, u32>::new();
    for variant in recipes.values().flatten().filter(|variant| variant.result.amount().is_some()) {
        let takes = amounts(&mut variant.in_shape.iter().flatten().chain(&variant.ingredients))?;
        let gives =
            amounts(&mut [&variant.result].into_iter().chain(variant.out_shape.iter().flatten()))?;
        let result = gives.keys().next().cloned().unwrap_or_default();
        let id = match *made.entry(result.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => result,
            n => format!("{result}#{n}"),
        };
        prototypes.push(json!({"type": "craftRecipe", "id": id, "takes": takes, "gives": gives}));
    }
    Ok(prototypes.iter().map(|prototype| format!("- {prototype}\n")).collect())
}
