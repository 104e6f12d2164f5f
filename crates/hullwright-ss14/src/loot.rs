//! What an entity comes with, or gives way to: its fills, its entity tables and its spawn lists.

use hullwright_content::{Content, Node, Prototype};
use hullwright_core::{Count, Decimal, Name};
use hullwright_world::Registry;
use hullwright_world::limits::SLOTS;
use hullwright_world::rules::{Fill, Unless};

/// The entries that are followed for one entity. Tables may name each other in a circle.
const ENTRIES: usize = 20_000;
const DEPTH: usize = 32;

/// An entity that may be given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loot {
    pub(crate) id: Name,
    /// How many are given with the worst luck.
    pub(crate) least: Count,
}

pub(crate) struct LootReader<'c> {
    content: &'c Content,
    entries_left: usize,
    pub(crate) found: Vec<Loot>,
}

/// The least that a number, a range such as `1, 3` or a selector of one comes to.
fn least_of(node: Option<&Node>) -> Count {
    let Some(node) = node else { return Count::ONE };
    let text = node.get("value").or(node.get("range")).unwrap_or(node).text();
    let first = text.and_then(|text| text.split(',').next()?.trim().parse().ok());
    Count(first.unwrap_or(0))
}

fn is_sure(node: &Node, key: &str) -> bool {
    node.get(key).is_none_or(|chance| chance.read().is_ok_and(|own: Decimal| own >= Decimal::ONE))
}

impl<'c> LootReader<'c> {
    pub(crate) fn new(content: &'c Content) -> Self {
        Self { content, entries_left: ENTRIES, found: Vec::new() }
    }

    /// An entity table's selector, an entry of a spawn list or a bare id, which is reached `times` over.
    pub(crate) fn entry(&mut self, node: &Node, times: Count, depth: usize) {
        let Some(left) = self.entries_left.checked_sub(1).filter(|_| depth < DEPTH) else { return };
        self.entries_left = left;
        let is_sure = is_sure(node, "prob")
            && ["orGroup", "conditions"].iter().all(|key| node.get(key).is_none());
        let times = times * Count(is_sure.into()) * least_of(node.get("rolls"));
        if let Some(id) = node.text().or_else(|| node.get("id")?.text()) {
            self.found.push(Loot { id, least: times * least_of(node.get("amount")) });
        } else if let Some(id) = node.get("tableId").and_then(Node::text) {
            let table =
                self.content.get("entityTable", id).and_then(|own| own.fields().get("table"));
            table.into_iter().for_each(|table| self.entry(table, times, depth + 1));
        } else {
            let children = node.get("children").unwrap_or(node).items();
            let is_pick =
                node.tag().is_some_and(|tag| tag == "GroupSelector") && children.len() > 1;
            children
                .iter()
                .for_each(|child| self.entry(child, times * Count((!is_pick).into()), depth + 1));
        }
    }

    /// A list of which one is picked.
    fn one_of(&mut self, list: &Node, is_sure: bool) {
        self.entry(list, Count((is_sure && list.items().len() == 1).into()), 0);
    }

    /// All that an entity has in it as it spawns, or is turned into by opening it or by spawning it.
    pub(crate) fn within(mut self, entity: Prototype<'_>) -> Vec<Loot> {
        for (name, component) in entity.components() {
            let field = |key| component.get(key).into_iter();
            match &*name {
                "EntityTableContainerFill" | "ContainerFill" => {
                    field("containers")
                        .flat_map(Node::entries)
                        .for_each(|own| self.entry(&own.value, Count::ONE, 0));
                }
                "StorageFill" | "SpawnItemsOnUse" | "EntityTableSpawner" | "SpawnTableOnUse" => {
                    ["contents", "items", "table"]
                        .into_iter()
                        .flat_map(field)
                        .for_each(|own| self.entry(own, Count::ONE, 0));
                }
                "RandomSpawner" | "ConditionalSpawner" => {
                    field("prototypes")
                        .for_each(|own| self.one_of(own, is_sure(component, "chance")));
                    field("rarePrototypes").for_each(|own| self.one_of(own, false));
                }
                "Rehydratable" => field("possibleSpawns").for_each(|own| self.one_of(own, true)),
                "ReagentDispenser" => {
                    let pack = field("pack")
                        .find_map(|id| self.content.get("reagentDispenserInventory", id.text()?));
                    pack.and_then(|own| own.fields().get("inventory"))
                        .into_iter()
                        .for_each(|own| self.entry(own, Count::ONE, 0));
                }
                _ => {}
            }
        }
        self.found
    }
}

/// All that a spawner may turn into as a round starts. There is none if it more likely stays empty, or waits for a game rule.
pub fn spawned_by(spawner: Prototype<'_>) -> Vec<Name> {
    let own = ["RandomSpawner", "ConditionalSpawner", "EntityTableSpawner"]
        .into_iter()
        .find_map(|it| spawner.component(it));
    let is_likely = own.is_some_and(|own| {
        let mut chances = [own.get("chance"), own.get("table").and_then(|it| it.get("prob"))]
            .into_iter()
            .flatten();
        own.get("gameRules").is_none()
            && chances.all(|it| it.read::<Decimal>().is_ok_and(|it| it.to_f64() >= 0.5))
    });
    let found =
        if is_likely { LootReader::new(spawner.content()).within(spawner) } else { Vec::new() };
    found.into_iter().map(|own| own.id).collect()
}

pub(crate) fn register(registry: &mut Registry) {
    // A dispenser is no use without its jugs. What else such fills put into lockers and bags is left to the host.
    registry.after_component("ReagentDispenser", |_, def, reader| {
        let jugs = LootReader::new(reader.content()).within(reader.prototype());
        let jugs = jugs.into_iter().filter(|own| {
            reader
                .content()
                .get("entity", own.id)
                .is_some_and(|it| it.component("DrainableSolution").is_some())
                && def.fills.iter().all(|fill| fill.prototype != own.id)
        });
        let ids = Vec::from_iter(
            jugs.flat_map(|own| (0..own.least.0).map(move |_| own.id)).take(SLOTS as usize),
        );
        let fill =
            |prototype| Fill { container: "storagebase".into(), prototype, unless: Unless::Built };
        def.fills.extend(ids.into_iter().map(fill));
        Ok(())
    });
}
