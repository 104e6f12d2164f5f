//! Rewrites the items and recipes of minecraft-data as prototypes.

mod formats;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use self::formats::{Amount, Entry, Item, Key, Recipe};
use crate::{Folder, Pack, PackError};

const FILES: [&str; 2] = ["items.json", "recipes.json"];

fn parse<T: DeserializeOwned>(folder: &Path, file: &'static str) -> Result<T, PackError> {
    let text = Pack::new(Folder(folder.to_owned())).read_text(file);
    let text = text.map_err(|problem| PackError::Minecraft(file, problem.message))?;
    serde_json::from_str(text.text()).map_err(|error| PackError::Minecraft(file, error.to_string()))
}

/// The folders with the items and the recipes of a version. `dataPaths.json` may send it to those of others.
pub(crate) fn folders(version: &Path) -> Option<[PathBuf; 2]> {
    if FILES.iter().all(|file| version.join(file).is_file()) {
        return Some([version.to_owned(), version.to_owned()]);
    }
    let version = std::path::absolute(version).ok()?;
    let (edition, data) = (version.parent()?, version.parent()?.parent()?);
    let paths: Value = parse(data, "dataPaths.json").ok()?;
    let own = paths.get(edition.file_name()?.to_str()?)?.get(version.file_name()?.to_str()?)?;
    let [items, recipes] = ["items", "recipes"].map(|key| Some(data.join(own.get(key)?.as_str()?)));
    Some([items?, recipes?])
}

/// The items, each with the numbers of its variants.
struct Catalogue<'i> {
    items: BTreeMap<Key, &'i Item>,
    variants: BTreeMap<&'i str, BTreeSet<i64>>,
}

impl<'i> Catalogue<'i> {
    fn new(items: &'i [Item], recipes: &[Recipe]) -> Self {
        let keys = |item: &'i Item| {
            [Key::Id(item.id), Key::Name(item.name.clone())].map(|key| (key, item))
        };
        let listed = |item: &'i Item| {
            (&*item.name, item.variations.iter().map(|own| own.metadata).chain([0]).collect())
        };
        let mut all = Self {
            items: items.iter().flat_map(keys).collect(),
            variants: items.iter().map(listed).collect(),
        };
        for amount in recipes.iter().flat_map(|own| own.takes.iter().chain(&own.gives)) {
            let numbers =
                all.items.get(&amount.item).and_then(|item| all.variants.get_mut(&*item.name));
            numbers.into_iter().for_each(|numbers| numbers.extend(amount.metadata));
        }
        all
    }

    /// The first variant has the item's own name. Another has its own if that is free, and is otherwise like `dye/4`.
    fn id(&self, item: &Item, metadata: i64) -> String {
        let own = item
            .variations
            .iter()
            .find(|own| own.metadata == metadata)
            .and_then(|own| own.name.as_deref());
        let is_only = |name: &&str| {
            item.variations.iter().filter(|own| own.name.as_deref() == Some(name)).count() == 1
        };
        match own.filter(|name| !self.variants.contains_key(name)).filter(is_only) {
            _ if metadata == 0 => item.name.clone(),
            Some(name) => name.to_owned(),
            None => format!("{}/{metadata}", item.name),
        }
    }

    /// The tag of all the variants of an item, if it has several.
    fn tag(&self, item: &Item) -> Option<String> {
        (self.variants[&*item.name].len() > 1).then(|| format!("any_{}", item.name))
    }

    fn goods(&self, item: &Item) -> Vec<Value> {
        let tag = self.tag(item);
        let mut all = Vec::from_iter(tag.iter().map(|id| json!({"type": "Tag", "id": id})));
        for &metadata in &self.variants[&*item.name] {
            let (id, own) = (
                self.id(item, metadata),
                item.variations.iter().find(|own| own.metadata == metadata),
            );
            let name = own.and_then(|own| own.display_name.as_ref()).or(item.display_name.as_ref());
            let stack = json!({"type": "Stack", "stackType": id, "count": 1});
            let components = Vec::from_iter(
                tag.iter().map(|tag| json!({"type": "Tag", "tags": [tag]})).chain([stack]),
            );
            all.push(json!({"type": "stack", "id": id, "spawn": id, "maxCount": item.stack_size.unwrap_or(64)}));
            all.push(json!({"type": "entity", "id": id, "name": name, "components": components}));
        }
        all
    }

    /// The fields of a recipe and the id of its result, unless it has an item that is not listed.
    fn recipe(&self, recipe: &Recipe) -> Option<(String, Value)> {
        let (mut takes, mut tagged, mut gives) = (Map::new(), Map::new(), Map::new());
        let add = |amounts: &mut Map<_, _>, id: String, count: u64| {
            let sum = amounts.entry(id).or_insert(json!(0));
            *sum = count.saturating_add(sum.as_u64().unwrap_or(0)).into();
        };
        for &Amount { ref item, metadata, count } in &recipe.takes {
            let item = self.items.get(item)?;
            match self.tag(item).filter(|_| metadata.is_none()) {
                Some(tag) => add(&mut tagged, tag, count),
                None => add(&mut takes, self.id(item, metadata.unwrap_or(0)), count),
            }
        }
        for own in &recipe.gives {
            add(
                &mut gives,
                self.id(self.items.get(&own.item)?, own.metadata.unwrap_or(0)),
                own.count,
            );
        }
        let block = recipe
            .block
            .as_deref()
            .map(|own| if own == "stonecutter" { "stonecutter_block" } else { own });
        let tools = Vec::from_iter(block.filter(|own| self.variants.contains_key(own)));
        let result = gives.keys().next()?.clone();
        Some((
            result,
            json!({"type": "craftRecipe", "takes": takes, "tagged": tagged, "tools": tools, "gives": gives}),
        ))
    }
}

/// An entity and a stack for each variant of each item, and a `craftRecipe` for each recipe that makes something.
pub(crate) fn prototypes([items, recipes]: &[PathBuf; 2]) -> Result<String, PackError> {
    let items: Vec<Item> = parse(items, FILES[0])?;
    let recipes: BTreeMap<i64, Entry> = parse(recipes, FILES[1])?;
    let recipes = Vec::from_iter(recipes.into_values().flat_map(Entry::recipes));
    let catalogue = Catalogue::new(&items, &recipes);
    let mut prototypes = Vec::from_iter(items.iter().flat_map(|item| catalogue.goods(item)));
    let mut made = BTreeMap::<String, u32>::new();
    for (result, mut fields) in recipes.iter().filter_map(|recipe| catalogue.recipe(recipe)) {
        fields["id"] = match *made.entry(result.clone()).and_modify(|n| *n += 1).or_insert(1) {
            1 => result.into(),
            n => format!("{result}#{n}").into(),
        };
        prototypes.push(fields);
    }
    Ok(prototypes.iter().map(|prototype| format!("- {prototype}\n")).collect())
}
