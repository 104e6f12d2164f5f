use std::collections::BTreeMap;

use hullwright_content::{Node, Prototype};
use hullwright_core::{Count, Name, NameMap};
use hullwright_world::behaviour::Whitelist;
use hullwright_world::prelude::*;
use hullwright_world::rules::EntityDef;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::{Fault, listed};

pub(super) const KIND: Kind = Kind {
    name: "refused-material",
    level: "warning",
    summary: "A lathe's whitelist keeps out every item of a material that its own recipes need.",
    explanation: "Players cannot put that material in by hand. Add a tag of its sheets to the `whitelist` of \
        the lathe's `MaterialStorage`.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let lathes = checker.concrete("entity").filter(|entity| entity.component("Lathe").is_some());
    let lathes: Vec<_> = lathes.collect();
    let mut items = NameMap::<Vec<_>>::default();
    for def in checker.rules.with_component("Material").filter(|def| !def.is_abstract) {
        let parts = checker.composition(def.id);
        parts.into_iter().for_each(|material| items.entry(material).or_default().push(def));
    }
    lathes.into_iter().filter_map(|lathe| fault(checker, lathe, &items)).collect()
}

fn fault<'c>(
    checker: &Checker<'c>,
    lathe: Prototype<'c>,
    items: &NameMap<Vec<&EntityDef>>,
) -> Option<Fault<'c>> {
    let storage = lathe.component("MaterialStorage")?;
    storage.field_or("insertOnInteract", true).ok()?.then_some(())?;
    let whitelist: Whitelist = storage.optional("whitelist").ok()??;
    let mut refused = BTreeMap::<Name, Name>::new();
    for recipe in checker.rules.crafts_at(checker.rules.entity(lathe.id())?) {
        for &(material, _) in recipe.draws.iter().filter(|own| own.1 > Count::ZERO) {
            if items
                .get(&material)
                .is_some_and(|all| !all.iter().any(|&it| whitelist.admits_def(it)))
            {
                refused.entry(material).or_insert(recipe.id);
            }
        }
    }
    let recipe = refused.values().next()?;
    let text = format!(
        "its whitelist admits no item of {}, which it needs for recipes such as `{recipe}`",
        listed(refused.keys())
    );
    Some(Fault::warning(lathe, storage.get("whitelist").map(Node::span)?, text))
}
