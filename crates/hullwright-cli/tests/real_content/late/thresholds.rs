//! Rewrites thresholds for a game that pushes them, so that each entity still has the same ones.

use std::collections::{BTreeMap, BTreeSet};

use hullwright::Name;
use hullwright::content::{Content, Node, Prototype};
use serde_json::{Value, json};

use super::yaml::{self, add_component, component, items, remove, tagged};

/// Ends the id of the abstract parent that takes over an entity's heirs, so that they do not get its thresholds.
pub(super) const STAND_IN: &str = "WithoutThresholds";

fn effective(entity: Prototype<'_>) -> Option<&Node> {
    entity.component("Destructible")?.get("thresholds")
}

/// Where each list goes: as high as it can, and to no entity twice.
#[derive(Default)]
pub(super) struct Plan {
    lists: BTreeMap<Name, Value>,
    with_stand_in: BTreeSet<Name>,
    healths: BTreeSet<String>,
}

impl Plan {
    pub(super) fn new(content: &Content) -> Self {
        let mut entities: Vec<_> = content.of_kind("entity").collect();
        entities.sort_by_cached_key(|entity| entity.ancestors().len());
        let mut heirs = BTreeMap::<_, Vec<_>>::new();
        for &entity in &entities {
            entity
                .ancestors()
                .iter()
                .for_each(|own| heirs.entry(own.id()).or_default().push(entity));
        }
        let (mut plan, mut served) = (Self::default(), BTreeSet::new());
        for entity in entities {
            let Some(list) = effective(entity).filter(|_| !served.contains(&entity.id())) else {
                continue;
            };
            let heirs = heirs.remove(&entity.id()).unwrap_or_default();
            let wants_it = |&heir: &Prototype<'_>| {
                effective(heir).unwrap().span() == list.span() && !served.contains(&heir.id())
            };
            if heirs.iter().all(wants_it) {
                served.extend(heirs.iter().map(|heir| heir.id()));
            } else if entity.is_abstract() {
                continue;
            } else {
                plan.with_stand_in.insert(entity.id());
            }
            plan.lists.insert(entity.id(), yaml::read(list));
        }
        plan
    }

    /// The entity in the late format, after its stand-in if it needs one.
    pub(super) fn rewrite(&mut self, mut entity: Value) -> Vec<Value> {
        let id = Name::new(entity["id"].as_str().unwrap());
        let parents = items(&entity["parent"]).into_iter().map(|parent| {
            let parent = parent.as_str().unwrap();
            let ending = if self.with_stand_in.contains(&parent.into()) { STAND_IN } else { "" };
            format!("{parent}{ending}")
        });
        entity["parent"] = parents.collect();
        if let Some(destructible) = component(&mut entity, "Destructible") {
            remove(destructible, "thresholds");
        }
        if let Some(damageable) = component(&mut entity, "Damageable") {
            let mut injurable = json!({"type": "Injurable"});
            if let Some(container) = remove(damageable, "damageContainer") {
                injurable["damageContainer"] = container;
            }
            add_component(&mut entity, injurable);
        }
        let mut all = Vec::new();
        if self.with_stand_in.contains(&id) {
            let stand_in = format!("{id}{STAND_IN}");
            (entity["id"], entity["abstract"]) = (json!(stand_in), json!("true"));
            let heir = json!({"type": "entity", "id": id, "parent": [stand_in]});
            all.push(std::mem::replace(&mut entity, heir));
        }
        if let Some(list) = self.lists.remove(&id) {
            self.split(&mut entity, items(&list));
        }
        all.push(entity);
        all
    }

    /// Leaves the destroying to a parent, and overkill to the game.
    fn split(&mut self, entity: &mut Value, mut list: Vec<Value>) {
        let is_destruction = |behaviour: &Value| {
            behaviour["!"] == "type:DoActsBehavior"
                && items(&behaviour["="]["acts"]) == ["Destruction"]
        };
        let mut destroyed_at = Vec::new();
        for threshold in list.iter_mut().filter(|own| own["trigger"]["!"] == "type:DamageTrigger") {
            let (destroying, rest): (Vec<_>, Vec<_>) =
                items(&threshold["behaviors"]).into_iter().partition(is_destruction);
            if !destroying.is_empty() {
                destroyed_at.push(threshold["trigger"]["="]["damage"].as_str().unwrap().to_owned());
                threshold["behaviors"] = rest.into();
            }
        }
        list.retain(|threshold| threshold["behaviors"] != json!([]));
        let amount = |damage: &String| damage.parse::<f64>().unwrap();
        if let Some(least) = destroyed_at.into_iter().min_by(|a, b| amount(a).total_cmp(&amount(b)))
        {
            let health = json!(format!("StructureHealth{least}"));
            entity["parent"] = [items(&entity["parent"]), vec![health]].concat().into();
            self.healths.insert(least);
        }
        if component(entity, "Destructible").is_none() {
            add_component(entity, json!({"type": "Destructible"}));
        }
        component(entity, "Destructible").unwrap()["thresholds"] = list.into();
    }

    /// The parents that do the destroying.
    pub(super) fn health_parents(&self) -> Vec<Value> {
        let parent = |damage: &String| {
            let threshold = json!({
                "trigger": tagged("type:DamageTrigger", json!({"damage": damage})),
                "behaviors": [tagged("type:DoActsBehavior", json!({"acts": ["Destruction"]}))],
            });
            json!({
                "type": "entity",
                "id": format!("StructureHealth{damage}"),
                "abstract": "true",
                "components": [{"type": "Destructible", "thresholds": [threshold]}],
            })
        };
        self.healths.iter().map(parent).collect()
    }
}
