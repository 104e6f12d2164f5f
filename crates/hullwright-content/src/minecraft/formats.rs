//! The files of minecraft-data, for Java and for Bedrock.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Item {
    pub(super) id: i64,
    pub(super) name: String,
    pub(super) display_name: Option<String>,
    pub(super) stack_size: Option<u64>,
    #[serde(default)]
    pub(super) variations: Vec<Variation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Variation {
    pub(super) metadata: i64,
    pub(super) name: Option<String>,
    pub(super) display_name: Option<String>,
}

/// How a recipe names an item.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Id(i64),
    Name(String),
}

/// So many of an item. With no metadata, any of its variants will do.
pub(super) struct Amount {
    pub(super) item: Key,
    pub(super) metadata: Option<i64>,
    pub(super) count: u64,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the id of an item, `[id, metadata]` or `{\"id\": ...}`")]
enum Cell {
    Id(Option<i64>),
    Pair(Vec<Option<i64>>),
    Object { id: Option<i64>, name: Option<String>, metadata: Option<i64>, count: Option<u64> },
}

impl Cell {
    /// Unless it is a gap.
    fn amount(self) -> Option<Amount> {
        /// The game's own number for any variant.
        const ANY: i64 = 32767;
        let (id, name, metadata, count) = match self {
            Self::Id(id) => (id, None, None, None),
            Self::Pair(numbers) => {
                (*numbers.first()?, None, numbers.get(1).copied().flatten(), None)
            }
            Self::Object { id, name, metadata, count } => (id, name, metadata, count),
        };
        Some(Amount {
            item: id.filter(|&id| id >= 0).map(Key::Id).or(name.map(Key::Name))?,
            metadata: metadata.filter(|own| (0..ANY).contains(own)),
            count: Some(count.unwrap_or(1)).filter(|&count| count > 0)?,
        })
    }
}

/// Java has `result` and shapes. Bedrock has `output` and `type`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Written {
    result: Option<Cell>,
    #[serde(default)]
    output: Vec<Cell>,
    #[serde(default)]
    ingredients: Vec<Cell>,
    #[serde(default)]
    in_shape: Vec<Vec<Cell>>,
    #[serde(default)]
    out_shape: Vec<Vec<Cell>>,
    #[serde(rename = "type")]
    kind: Option<String>,
}

/// What one key of `recipes.json` has: a list for Java, and one recipe for Bedrock.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a recipe, or a list of them")]
pub(super) enum Entry {
    Many(Vec<Written>),
    One(Written),
}

pub(super) struct Recipe {
    pub(super) takes: Vec<Amount>,
    /// The result, then any by-products.
    pub(super) gives: Vec<Amount>,
    /// The block that it is made at, unless it is crafted.
    pub(super) block: Option<String>,
}

impl Entry {
    /// Those of its recipes that make something.
    pub(super) fn recipes(self) -> impl Iterator<Item = Recipe> {
        let all = match self {
            Self::Many(all) => all,
            Self::One(one) => vec![one],
        };
        all.into_iter().filter_map(|own| {
            let mut results = own.result.into_iter().chain(own.output);
            let first = results.next()?.amount()?;
            let others =
                results.chain(own.out_shape.into_iter().flatten()).filter_map(Cell::amount);
            let cells = own.in_shape.into_iter().flatten().chain(own.ingredients);
            Some(Recipe {
                takes: cells.filter_map(Cell::amount).collect(),
                gives: std::iter::once(first).chain(others).collect(),
                block: own
                    .kind
                    .filter(|kind| !kind.starts_with("crafting_table") && kind != "shulker_box"),
            })
        })
    }
}
