//! All the ways that some rules have of making things, as a [`Book`] for the planner: craft recipes at
//! each of their stations, construction graphs down to boards and parts, and the kitchen.
//!
//! What a construction takes is found by [rehearsing](hullwright_construction::rehearsal) it, so the tools that only its
//! conditions call for are counted, and a recipe that does not work is left out.

mod asking;
mod compile;
mod inputs;
mod kitchen;
mod writer;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use hullwright_construction::graph::{EdgeId, NodeEntity, NodeId};
use hullwright_construction::prelude::*;
use hullwright_construction::recipe::{ObjectType, Recipe};
use hullwright_construction::rehearsal::Failure;
use hullwright_construction::solver::Stuck;
use hullwright_core::{Count, Name, NameMap, Quantity, Seconds};
use hullwright_kernel::rules::{CraftRecipe, EntityDef, KindId};
use hullwright_kernel::{ItemRef, Rules};
use hullwright_kitchen::Treatment;
use hullwright_kitchen::prepare::{Kit, Preparation, vessel_solution};
use hullwright_mechanisms::prelude::*;
use hullwright_mechanisms::{Board, Drainable, Machine, Welder};
use hullwright_plan::{Book, ItemId, RecipeId};
use hullwright_protocol::{Refusal, Solution, Want};
use hullwright_stations::prelude::*;
use smallvec::SmallVec;

pub use hullwright_plan::tree;
pub use inputs::Inputs;

/// What an item of the book stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    /// Something that can be carried.
    Carried(Want),
    /// A station, or anything else that stays where it is.
    Structure(KindId),
    /// A unit of the store of this name, in a station of this prototype.
    Store(KindId, Name),
    /// One craft with any tool of this quality, some of which wear out.
    Wear(Name),
    /// A unit of fuel's worth of work with any tool of this quality.
    Burn(Name),
    /// One harvest of a tree, a vein or a plant of this prototype.
    Yield(KindId),
    /// A vessel together with the appliances that it goes to.
    Kit(Kit),
    /// Any one of the [vessels](RecipeBook::vessels) of the class with this number.
    Vessel(usize),
}

impl Thing {
    fn grill() -> Kit {
        Kit { treatments: vec![Treatment::Grill], volume: Quantity::ZERO }
    }
}

/// The vessels that are large enough for something, and fit its appliances.
#[derive(Debug)]
struct VesselClass {
    item: ItemId,
    members: Vec<KindId>,
}

/// What a recipe of the book stands for.
#[derive(Clone, Debug)]
pub enum Way {
    /// Nothing to do.
    Bookkeeping,
    /// A craft recipe, by hand or at a station of this prototype.
    Craft(Arc<CraftRecipe>, Option<KindId>),
    /// A `construction` recipe.
    Build {
        /// Its id.
        recipe: Name,
        /// The board that decides what it becomes, if it takes one.
        board: Option<Name>,
    },
    /// One harvest of an entity of this prototype.
    Harvest(KindId),
    /// Something that is made in a vessel.
    Prepare(Arc<Preparation>),
    /// An entity of this prototype is cut up, by its [`Refinable`](hullwright_kitchen::Refinable) of this number.
    Refine(KindId, usize),
    /// An entity of this prototype is taken to this node of its graph, which no `construction` recipe does.
    Finish(KindId, NodeId),
}

/// A recipe of the book, as a world sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What it stands for.
    pub way: Way,
    /// How long one craft takes, with ordinary tools.
    pub time: Seconds,
    /// The stacks and tools that must be carried at once.
    pub load: u64,
    /// Whether it must be unlocked, or is only for some builders.
    pub is_restricted: bool,
}

/// The planner's book for some rules, with what its items and recipes stand for.
#[derive(Debug, Default)]
pub struct RecipeBook {
    book: Book,
    things: Vec<Thing>,
    ids: HashMap<Thing, ItemId>,
    /// The item of each entity definition.
    goods: Vec<ItemId>,
    entries: Vec<Entry>,
    /// For each item, all that making it could call for. It is worked out when first asked for.
    needs: Vec<OnceLock<Vec<ItemId>>>,
    /// For each item, those that count as it.
    stand_ins: Vec<OnceLock<Vec<ItemId>>>,
    /// Whether each item is a station or a tool.
    equipment: Vec<bool>,
    /// By construction recipe and board.
    bills: HashMap<(Name, Option<Name>), Result<Inputs, Failure>>,
    /// The boards that build each prototype.
    boards: NameMap<Vec<Name>>,
    /// The edges that are of no use on the way to each node.
    closed: HashMap<NodeId, Vec<(EdgeId, Stuck)>>,
    vessel_classes: Vec<VesselClass>,
    /// The classes of each vessel.
    classes_of: HashMap<KindId, Vec<ItemId>>,
    /// Whether any reagent is told apart by being pure.
    has_pure: bool,
    /// The kit that is any vessel at all.
    plain_kit: Option<ItemId>,
    /// The things that cannot be carried, and are made from one another where they stand.
    workpieces: HashSet<ItemId>,
}

/// The place in the rules for their book, which is written when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct LazyBook(OnceLock<RecipeBook>);

/// The planner's view of some rules.
#[easy_ext::ext(CrewRules)]
pub impl Rules {
    /// Their recipes, for planning. The first call rehearses every construction, so a game with much
    /// content should make it while it loads.
    ///
    /// # Panics
    /// If the rules were compiled without [the crew system](crate::register).
    fn recipe_book(self: &Arc<Self>) -> &RecipeBook {
        let LazyBook(book) = self.part().expect("the crew system should be registered");
        book.get_or_init(|| compile::compile(self))
    }

    /// The recipe by which crew build a structure, with the `result` for their [job](hullwright_protocol::Goal::Build).
    /// A variant that no recipe ends as is built as what its board makes, or else, with no `result`, as what its node stands for.
    ///
    /// # Errors
    /// If there is no such entity, or no recipe.
    fn structure_recipe(
        self: &Arc<Self>,
        structure: Name,
    ) -> Result<(&Recipe, Option<Name>), Refusal> {
        let (def, book) = (self.find_entity(structure)?, self.recipe_book());
        let is_structure = |recipe: &&Recipe| recipe.object_type == ObjectType::Structure;
        let exactly = |def: &EntityDef| {
            book.book.makers(book.item_of(def)).iter().find_map(|&id| match book.entry(id).way {
                Way::Build { recipe, .. } => {
                    Some((self.recipe(recipe).ok().filter(is_structure)?, Some(def.id)))
                }
                _ => None,
            })
        };
        let by_board = || {
            let own = def.mechanism::<Machine>().and_then(|machine| machine.board);
            let mut boards = own.into_iter().chain(def.fills.iter().map(|fill| fill.prototype));
            boards.find_map(|id| {
                exactly(self.entity(self.entity(id)?.mechanism::<Board>()?.prototype?)?)
            })
        };
        // The menu has some recipes only behind the keys that flip a ghost or change its layer.
        let is_offered = |recipe: &Recipe| {
            let leads_to_it =
                |it: &Recipe| it.mirror == Some(recipe.id) || it.alternatives.contains(&recipe.id);
            !recipe.is_hidden || self.recipes().iter().any(|it| !it.is_hidden && leads_to_it(it))
        };
        let by_node = || {
            let node = def.buildable()?.node;
            let is_any_machine = matches!(self[node].entity, NodeEntity::Board(_));
            let mut all = self.recipes().iter().filter(is_structure).filter(|_| !is_any_machine);
            let found =
                all.find(|it| it.target == Some(node) && it.opening().is_ok() && is_offered(it));
            Some((found?, None))
        };
        exactly(def).or_else(by_board).or_else(by_node).ok_or(Refusal::NoRecipeFor(structure))
    }
}

impl RecipeBook {
    /// The book, in which each craft and each construction costs 1.
    pub fn book(&self) -> &Book {
        &self.book
    }

    /// What an item stands for.
    pub fn thing(&self, item: ItemId) -> &Thing {
        &self.things[item.index()]
    }

    /// The item that stands for a thing, if any recipe has to do with it.
    pub fn item_for(&self, thing: &Thing) -> Option<ItemId> {
        self.ids.get(thing).copied()
    }

    /// The item that entities of a prototype count as.
    pub fn item_of(&self, def: &EntityDef) -> ItemId {
        self.goods[def.kind.index()]
    }

    /// The item that an id means: that of an entity, a stack or a reagent, or its name in the book.
    ///
    /// # Errors
    /// That there is none, with a guess at what was meant.
    pub fn find(&self, id: Name, rules: &Rules) -> Result<ItemId, Refusal> {
        // A refusal searches all ids for a guess, which crew cannot afford at each turn.
        let is_good = rules.entity(id).is_some() || rules.catalog().stack(id).is_some();
        if let Some(item) = self.book.item(id).filter(|_| !is_good) {
            return Ok(item);
        }
        let good = rules.good(id).map(|def| self.item_of(def));
        let other = || self.book.item(id).or(self.item_for(&Thing::Carried(Want::Reagent(id))));
        match good.or_else(|refusal| other().ok_or(refusal)) {
            Err(Refusal::UnknownId { .. }) => Err(Refusal::unknown_id(
                "item",
                id,
                self.book.items().map(|item| self.book.name(item)),
            )),
            found => found,
        }
    }

    /// What a recipe stands for.
    pub fn entry(&self, recipe: RecipeId) -> &Entry {
        &self.entries[recipe.index()]
    }

    /// What a construction recipe takes, with any board or with one.
    pub fn bill(&self, recipe: Name, board: Option<Name>) -> Option<&Result<Inputs, Failure>> {
        self.bills.get(&(recipe, board))
    }

    /// The boards that make a frame into an entity.
    pub fn boards_for(&self, prototype: Name) -> &[Name] {
        self.boards.get(&prototype).map_or(&[], Vec::as_slice)
    }

    /// An item and all that any way of making it could call for, sorted.
    pub(crate) fn all_behind(&self, item: ItemId) -> &[ItemId] {
        self.needs[item.index()].get_or_init(|| {
            let required = self.book.beneath(item).iter().flat_map(|&id| self.book[id].required());
            let mut items: Vec<_> = required.map(|(item, _)| item).chain([item]).collect();
            items.sort_unstable();
            items.dedup();
            items
        })
    }

    /// The same, or for one who makes nothing, only the items that count as it.
    pub(crate) fn behind(&self, item: ItemId, crafts: bool) -> &[ItemId] {
        if crafts {
            return self.all_behind(item);
        }
        self.stand_ins[item.index()].get_or_init(|| {
            let (mut pending, mut seen) = (vec![item], BTreeSet::from([item]));
            while let Some(item) = pending.pop() {
                let makers = self.book.makers(item).iter().map(|&id| &self.book[id]);
                let required = makers.filter(|it| it.is_bookkeeping).flat_map(|it| it.required());
                pending.extend(required.map(|own| own.0).filter(|&it| seen.insert(it)));
            }
            Vec::from_iter(seen)
        })
    }

    /// The stores of a station on which the making of some items could draw.
    pub(crate) fn stores_of(
        &self,
        station: ItemId,
        items: impl Iterator<Item = ItemId>,
    ) -> impl Iterator<Item = ItemId> {
        let is_its = move |&item: &ItemId| matches!(*self.thing(item), Thing::Store(kind, _) if self.goods[kind.index()] == station);
        items.flat_map(|item| self.all_behind(item)).copied().filter(is_its)
    }

    /// Whether some way of making `product` uses up `ingredient`, at whatever remove.
    pub(crate) fn is_made_from(&self, product: ItemId, ingredient: ItemId) -> bool {
        let (mut pending, mut seen) = (vec![product], HashSet::default());
        while let Some(item) = pending.pop() {
            let inputs = self.book.makers(item).iter().flat_map(|&id| &self.book[id].inputs);
            pending.extend(inputs.map(|&(input, _)| input).filter(|&input| seen.insert(input)));
        }
        seen.contains(&ingredient)
    }

    /// Whether an ingredient of a recipe is there, or one for making such an ingredient.
    pub(crate) fn has_lead(&self, recipe: RecipeId, is_there: &impl Fn(ItemId) -> bool) -> bool {
        let inputs = |id: RecipeId| self.book[id].inputs.iter().map(|own| own.0);
        let deeper = |item| self.book.makers(item).iter().flat_map(|&id| inputs(id));
        inputs(recipe).any(|item| is_there(item) || deeper(item).any(is_there))
    }

    /// Whether an item can be harvested, and cannot be made.
    pub(crate) fn is_only_harvested(&self, def: &EntityDef) -> bool {
        let makers = self.book.makers(self.item_of(def));
        !makers.is_empty() && makers.iter().all(|&id| matches!(self.entry(id).way, Way::Harvest(_)))
    }

    /// Whether an item is a station or a tool, of which one does for many jobs.
    pub fn is_equipment(&self, item: ItemId) -> bool {
        self.equipment[item.index()]
    }

    /// The station or tool that a recipe makes, if it does.
    pub(crate) fn equipment_from(&self, recipe: RecipeId) -> Option<ItemId> {
        let recipe = Some(&self.book[recipe]).filter(|recipe| !recipe.is_bookkeeping)?;
        Some(recipe.outputs.first()?.0).filter(|&item| self.is_equipment(item))
    }

    /// The prototypes of a [class of vessels](Thing::Vessel).
    pub fn vessels(&self, class: usize) -> &[KindId] {
        self.vessel_classes.get(class).map_or(&[], |own| &own.members)
    }

    pub(crate) fn is_vessel_of(&self, class: ItemId, def: &EntityDef) -> bool {
        self.classes_of.get(&def.kind).is_some_and(|own| own.contains(&class))
    }

    /// Whether anything is made in a vessel.
    pub(crate) fn has_kitchen(&self) -> bool {
        self.vessel_classes.len() > 1
    }

    pub(crate) fn plain_kit(&self) -> Option<ItemId> {
        self.plain_kit
    }

    pub(crate) fn is_workpiece(&self, item: ItemId) -> bool {
        self.workpieces.contains(&item)
    }

    /// The node at which an entity of a prototype is finished as `result`, or as the only thing that it can be.
    pub(crate) fn finishing_node(
        &self,
        def: &EntityDef,
        result: Option<&EntityDef>,
    ) -> Option<NodeId> {
        let mut all =
            self.book.users(self.item_of(def)).iter().filter_map(|&id| match self.entry(id).way {
                Way::Finish(from, node) if from == def.kind => result
                    .is_none_or(|own| self.book[id].given(self.item_of(own)) > Count::ZERO)
                    .then_some(node),
                _ => None,
            });
        all.next().filter(|_| all.next().is_none())
    }

    /// The items of the book that each entity of a prototype is as it spawns, with how many: itself, its
    /// reagents, and the classes of vessel that it is of.
    pub fn aspects_of(&self, def: &EntityDef) -> Vec<(ItemId, Count)> {
        let name = def
            .mechanism::<Welder>()
            .map(|own| own.tank)
            .or(def.mechanism().map(|&Drainable(name)| name));
        let mut all = SmallVec::from_iter([(self.item_of(def), Count::ONE)]);
        self.add_contents(def, def.solutions.iter().find(|own| Some(own.name) == name), &mut all);
        all.into_vec()
    }

    /// The same for each of some items as they are now.
    pub(crate) fn aspects(&self, item: ItemRef<'_>) -> SmallVec<[(ItemId, Count); 2]> {
        let def = item.def();
        let worn = (item.uses_left() != def.uses()).then(|| {
            Some((self.item_for(&Thing::Carried(Want::Uses(def.id)))?, item.uses_left()?))
        });
        let own = worn.flatten().unwrap_or((self.item_of(def), Count::ONE));
        let mut all = SmallVec::from_iter(Some(own).filter(|own| own.1 > Count::ZERO));
        self.add_contents(def, item.tank(), &mut all);
        all
    }

    fn add_contents(
        &self,
        def: &EntityDef,
        tank: Option<&Solution>,
        all: &mut SmallVec<[(ItemId, Count); 2]>,
    ) {
        let Some(tank) = tank else { return };
        let is_pure = tank.reagents.len() == 1 && def.mechanism::<Welder>().is_none();
        for &(id, quantity) in tank.reagents.iter().filter(|own| own.1.whole_down() > Count::ZERO) {
            let pure = is_pure.then(|| self.item_for(&Thing::Carried(Want::Pure(id)))).flatten();
            // A mixture in a tank cannot be taken to where it is needed.
            let mixed =
                || self.item_for(&Thing::Carried(Want::Reagent(id))).filter(|_| def.is_item);
            all.extend(pure.or_else(mixed).map(|item| (item, quantity.whole_down())));
        }
        // A beaker will do even while it holds the last step's product. A full carton of milk will not.
        if tank.reagents.is_empty()
            || vessel_solution(def).is_some_and(|own| own.reagents.is_empty())
        {
            all.extend(
                self.classes_of
                    .get(&def.kind)
                    .into_iter()
                    .flatten()
                    .map(|&class| (class, Count::ONE)),
            );
        }
    }

    pub(crate) fn closed_to(&self, node: NodeId) -> &[(EdgeId, Stuck)] {
        self.closed.get(&node).map_or(&[], Vec::as_slice)
    }
}
