//! Reads the sources of entities and reagents, and follows them into boxes and bottles.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use hullwright_content::{Content, Node, Prototype};
use hullwright_core::{Count, Name, NameMap};
use hullwright_plan::ItemId;
use hullwright_world::Rules;
use hullwright_world::behaviour::Want;
use hullwright_world::kitchen::Refinable;
use hullwright_world::planning::{RecipeBook, Thing};

use super::{Origin, Source};
use crate::loot::{Loot, LootReader};

/// The sources of one sort that are kept for an entity.
const OF_A_SORT: usize = 32;

struct Survey<'c> {
    content: &'c Content,
    inside: NameMap<Vec<Loot>>,
    entities: BTreeMap<Name, Vec<Source>>,

    reagents: Vec<(Name, Source)>,
}

fn source(origin: Origin, place: Name) -> Source {
    Source { origin, within: None, place, count: Count::ONE }
}

fn text(node: &Node, key: &str) -> Option<Name> {
    node.get(key)?.text()
}

fn list(node: &Node, key: &str) -> Vec<Name> {
    node.field(key).unwrap_or_default()
}

impl Survey<'_> {
    /// Notes a source of an entity, and so of all that is in it.
    fn add(&mut self, id: Name, source: Source) {
        let mut pending = VecDeque::from([(id, source)]);
        while let Some((id, source)) = pending.pop_front() {
            let known = self.entities.entry(id).or_default();
            let mut alike = known.iter().filter(|own| own.origin == source.origin);
            // What comes as it is must not be crowded out by what comes in boxes.
            let is_crowded = source.within.is_some() && alike.clone().count() >= OF_A_SORT;
            if is_crowded || alike.any(|own| own.place == source.place) {
                continue;
            }
            known.push(source);
            pending.extend(self.inside.get(&id).into_iter().flatten().map(|loot| {
                let origin = if loot.least > Count::ZERO { source.origin } else { Origin::Chance };
                (
                    loot.id,
                    Source { origin, within: Some(id), count: source.count * loot.least, ..source },
                )
            }));
        }
    }

    /// The same, unless it has enough of that sort. Hundreds of things break into steel.
    fn add_few(&mut self, id: Name, source: Source) {
        let known = self.entities.get(&id).into_iter().flatten();
        if known.filter(|own| own.origin == source.origin).count() < OF_A_SORT {
            self.add(id, source);
        }
    }

    fn add_contents(&mut self, holder: Name, origin: Origin) {
        for loot in self.inside.get(&holder).cloned().unwrap_or_default() {
            self.add(
                loot.id,
                source(if loot.least > Count::ZERO { origin } else { Origin::Chance }, holder),
            );
        }
    }

    fn entity(&mut self, entity: Prototype<'_>) {
        let (id, content) = (entity.id(), self.content);
        for (name, own) in entity.components() {
            match &*name {
                "ReagentDispenser" => self.add_contents(id, Origin::Dispensed),
                "SolutionRegeneration" if entity.component("Item").is_none() => {
                    self.add(id, source(Origin::Dispensed, id))
                }
                "VendingMachine" => {
                    let Some(pack) =
                        text(own, "pack").and_then(|it| content.get("vendingMachineInventory", it))
                    else {
                        continue;
                    };
                    let shelves = [
                        ("startingInventory", Origin::Sold),
                        ("contrabandInventory", Origin::Contraband),
                        ("emaggedInventory", Origin::Contraband),
                    ];
                    for (key, origin) in shelves {
                        pack.fields()
                            .get(key)
                            .into_iter()
                            .flat_map(Node::entries)
                            .for_each(|it| self.add(it.key, source(origin, id)));
                    }
                }
                "OreVein" => {
                    let ore = text(own, "currentOre")
                        .and_then(|it| text(content.get("ore", it)?.fields(), "oreEntity"));
                    ore.into_iter().for_each(|ore| self.add(ore, source(Origin::Mined, id)));
                }
                "InitialBody" => {
                    let organs = own
                        .get("organs")
                        .into_iter()
                        .flat_map(Node::entries)
                        .filter_map(|it| it.value.text());
                    organs.for_each(|organ| self.add(organ, source(Origin::Animal, id)));
                }
                "Destructible" => {
                    for drop in
                        own.descendants().filter_map(|it| it.get("spawn")).flat_map(Node::entries)
                    {
                        let is_sure =
                            drop.value.field::<Count>("min").is_ok_and(|least| least > Count::ZERO);
                        self.add_few(
                            drop.key,
                            source(if is_sure { Origin::Broken } else { Origin::Chance }, id),
                        );
                    }
                }
                "EggLayer" => {
                    let mut eggs = LootReader::new(content);
                    own.get("eggSpawn").into_iter().for_each(|it| eggs.entry(it, Count::ONE, 0));
                    eggs.found.iter().for_each(|egg| self.add(egg.id, source(Origin::Animal, id)));
                }
                "Udder" | "Wooly" | "Bloodstream" => {
                    let blood =
                        own.get("bloodReferenceSolution").into_iter().flat_map(Node::descendants);
                    let named =
                        ["reagentId", "bloodReagent"].into_iter().filter_map(|key| text(own, key));
                    let all = named.chain(blood.filter_map(|it| text(it, "ReagentId")));
                    self.reagents.extend(all.map(|reagent| (reagent, source(Origin::Animal, id))));
                }
                _ => {}
            }
        }
    }

    /// A plant that nobody has the seeds of is only ever a mutation of another.
    fn plants(&mut self) {
        let seeds =
            Vec::from_iter(self.content.of_kind("seed").map(|own| (own.id(), own.fields())));
        for &(id, seed) in &seeds {
            let packet = text(seed, "packetPrototype").unwrap_or(id);
            let parent = seeds.iter().find(|own| list(own.1, "mutationPrototypes").contains(&id));
            let is_sold = self
                .entities
                .get(&packet)
                .is_some_and(|all| all.iter().any(|own| own.origin.is_usual()));
            let own = match parent.filter(|_| !is_sold) {
                Some(&(id, parent)) => {
                    source(Origin::Chance, text(parent, "packetPrototype").unwrap_or(id))
                }
                None => source(Origin::Grown, packet),
            };
            list(seed, "productPrototypes").into_iter().for_each(|product| self.add(product, own));
        }
    }
}

pub(super) fn all(rules: &Rules, book: &RecipeBook) -> BTreeMap<ItemId, Vec<Source>> {
    let content = &**rules.content();
    let mut entities = Vec::from_iter(content.of_kind("entity").filter(|own| own.is_usable()));
    entities.sort_by_key(|own| (own.id().len(), own.id()));
    let inside = entities.iter().map(|&own| (own.id(), LootReader::new(content).within(own)));
    let inside = inside.filter(|own| !own.1.is_empty()).collect();
    let mut survey = Survey { content, inside, entities: BTreeMap::new(), reagents: Vec::new() };
    entities.iter().for_each(|&own| survey.entity(own));
    for product in content.of_kind("cargoProduct").filter_map(|own| text(own.fields(), "product")) {
        survey.add(product, source(Origin::Ordered, product));
    }
    for product in content.of_kind("listing").filter_map(|own| text(own.fields(), "productEntity"))
    {
        survey.add(product, source(Origin::Listed, product));
    }
    for gear in ["startingGear", "loadout"].into_iter().flat_map(|kind| content.of_kind(kind)) {
        let lists =
            ["equipment", "inhand", "storage"].into_iter().filter_map(|key| gear.fields().get(key));
        let items = lists.flat_map(Node::descendants).filter_map(Node::text);
        items.for_each(|item| survey.add_few(item, source(Origin::Issued, gear.id())));
    }
    let gases =
        content.of_kind("gas").filter_map(|own| Some((text(own.fields(), "reagent")?, own.id())));
    survey.reagents.extend(gases.map(|(reagent, gas)| (reagent, source(Origin::Condensed, gas))));
    survey.plants();
    for def in rules.entities().iter().filter(|def| !def.is_abstract) {
        let results = def.mechanisms_of::<Refinable>().flat_map(|own| &own.results);
        results
            .filter(|own| own.least(rules) == Count::ZERO)
            .for_each(|own| survey.add(own.prototype, source(Origin::Chance, def.id)));
    }
    let boxed = BTreeSet::from_iter(
        entities.iter().filter_map(|own| survey.inside.get(&own.id())).flatten().map(|own| own.id),
    );
    let outermost = entities
        .iter()
        .map(|own| own.id())
        .filter(|id| !boxed.contains(id) && !survey.entities.contains_key(id));
    Vec::from_iter(outermost).into_iter().for_each(|id| survey.add_contents(id, Origin::Found));

    let mut by_item = BTreeMap::<_, Vec<_>>::new();
    for (id, sources) in &survey.entities {
        let Some(def) = rules.entity(*id).filter(|def| !def.is_abstract) else { continue };
        for (n, (item, each)) in book.aspects_of(def).into_iter().enumerate() {
            let each = def.stack.map_or(each, |stack| stack.count);
            let as_it = |own: &Source| Source {
                within: if n == 0 { own.within } else { Some(*id) },
                count: own.count * each,
                ..*own
            };
            by_item.entry(item).or_default().extend(sources.iter().map(as_it));
        }
    }
    for (reagent, source) in survey.reagents {
        let item = book.item_for(&Thing::Carried(Want::Pure(reagent)));
        item.into_iter().for_each(|item| by_item.entry(item).or_default().push(source));
    }
    by_item
}
