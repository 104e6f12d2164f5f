//! Crew cook and mix all that the game's files have, from exactly what the planner says to get.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use hullwright::plan::{ItemId, Task};
use hullwright::prelude::*;
use hullwright::ss14::{Lack, MEAL_KINDS, Origin, Sources};
use hullwright::world::behaviour::Want;
use hullwright::world::crew::Traits;
use hullwright::world::kitchen::prepare::vessel_solution;
use hullwright::world::planning::Thing;
use hullwright::world::rules::EntityDef;
use hullwright::world::{Rules, Switch};
use hullwright::{Count, Name, Quantity};
use rayon::prelude::*;

use crate::corpus;

static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| hullwright::load(&[Pack::open(corpus("ss14-2026")).unwrap()]));

/// A room with one crew member, and things set out along its rows.
struct Kitchen {
    world: World,
    cook: EntityId,
    spots: i32,
}

impl Kitchen {
    fn new() -> Self {
        let mut world = World::new(Arc::clone(&RULES));
        world
            .apply(Command::lay_floor("FloorSteel", Tile::new(-1, -1), Tile::new(13, 40)))
            .unwrap();
        let cook = world.create(Command::spawn_actor(Tile::new(0, 0))).unwrap();
        world.apply(Command::Enlist { entity: cook, traits: Some(Traits::default()) }).unwrap();
        Self { world, cook, spots: 0 }
    }

    fn next_spot(&mut self) -> Tile {
        self.spots += 1;
        Tile::new(1 + self.spots % 6 * 2, 1 + self.spots / 6 * 2)
    }

    fn set_out(&mut self, def: &EntityDef, count: u64) -> Vec<EntityId> {
        let at = self.next_spot();
        if def.stack.is_some() {
            self.world
                .apply(Command::Stock { prototype: def.id, count: Count(count), place: at.into() })
                .unwrap();
            return Vec::new();
        }
        let all = Vec::from_iter(
            (0..count).map(|_| self.world.create(Command::spawn(def.id, at)).unwrap()),
        );
        // The host slaughters an animal, and drags it to the spike.
        for &entity in all.iter().filter(|_| def.has_component("MobState")) {
            self.world
                .apply(Command::SetSwitch { entity, switch: Switch::Incapacitated, on: true })
                .unwrap();
            self.world.create(Command::spawn("KitchenSpike", at.offset(0, 1))).unwrap();
        }
        all
    }

    fn with(mut self, things: &[(&str, u64)]) -> Self {
        things.iter().for_each(|&(id, count)| _ = self.set_out(RULES.entity(id).unwrap(), count));
        self
    }

    /// Sets out an item of a shopping list as its source has it.
    fn supply(&mut self, (item, Count(count)): (ItemId, Count), lack: Lack) {
        let book = RULES.recipe_book();
        let source = if let Lack::Source(own) = lack { Some(own) } else { None };
        match *book.thing(item) {
            Thing::Carried(Want::Pure(reagent) | Want::Reagent(reagent)) => {
                let holder = source.and_then(|own| RULES.entity(own.within?));
                let each = holder
                    .and_then(|def| book.aspects_of(def).into_iter().find(|own| own.0 == item));
                let dispenser = source
                    .filter(|own| own.origin == Origin::Dispensed)
                    .and_then(|own| RULES.entity(own.place));
                match (dispenser.or(holder), each) {
                    (Some(def), Some((_, Count(each)))) => {
                        let there = self
                            .world
                            .entities()
                            .filter(|it| it.kind() == def.kind && dispenser.is_some())
                            .count();
                        self.set_out(def, count.div_ceil(each).saturating_sub(there as u64));
                    }
                    _ => {
                        for entity in
                            self.set_out(RULES.entity("LargeBeaker").unwrap(), count.div_ceil(100))
                        {
                            let (solution, quantity) =
                                ("beaker".into(), Quantity::from(Count(count)));
                            self.world
                                .apply(Command::AddReagent { entity, solution, reagent, quantity })
                                .unwrap();
                        }
                    }
                }
            }
            Thing::Carried(Want::Tool(quality)) => _ = self.set_out(RULES.tools(quality)[0], 1),
            Thing::Vessel(class) => {
                let members = book.vessels(class).iter().map(|&kind| &RULES[kind]);
                let empty = members.filter(|def| vessel_solution(def).unwrap().reagents.is_empty());
                self.set_out(
                    empty
                        .min_by_key(|def| {
                            (def.id != "LargeBeaker", def.id != "ChemistryEmptyVial", def.id.len())
                        })
                        .unwrap(),
                    12,
                );
            }
            _ => _ = self.set_out(RULES.entity(book.book().name(item)).unwrap(), count),
        }
    }

    /// Runs a job to its end, or says why it stalled.
    fn run(&mut self, on: EntityId, goal: Goal) -> Result<(), String> {
        let job =
            self.world.apply(Command::assign(on, goal)).map_err(|e| e.to_string())?.job().unwrap();
        let mut stalls = Vec::new();
        for _ in 0..20_000 {
            for event in self.world.tick() {
                match event {
                    Event::JobEnded { job: own, is_done: true } if own == job => return Ok(()),
                    Event::JobStalled { stall, .. } => stalls.push(stall.to_string()),
                    Event::JobWaiting { stall, .. } => stalls.push(format!("waits: {stall}")),
                    _ => {}
                }
            }
            if stalls.len() > 4 {
                break;
            }
        }
        let jobs =
            Vec::from_iter(self.world.jobs().map(|job| format!("{job}: {:?}", job.status())));
        Err(format!("{stalls:?} {jobs:?}"))
    }

    fn make(&mut self, item: Name, count: u64) -> Result<(), String> {
        self.run(self.cook, Goal::have(item, count))
    }

    fn count(&self, id: &str) -> usize {
        self.world.entities().filter(|it| it.prototype() == id).count()
    }

    fn units(&self, reagent: &str) -> Quantity {
        self.world.entities().flat_map(|it| it.solutions()).map(|own| own.quantity(reagent)).sum()
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_cook_bakes_a_cake() {
    let larder = [
        ("ReagentContainerFlour", 1),
        ("FoodEgg", 2),
        ("ReagentContainerSugar", 1),
        ("DrinkMilkCarton", 1),
    ];
    let mut kitchen =
        Kitchen::new().with(&larder).with(&[("KitchenMicrowave", 1), ("FoodBowlBig", 1)]);
    kitchen.make("FoodCakePlain".into(), 1).unwrap();
    assert_eq!((kitchen.count("FoodCakePlain"), kitchen.count("FoodEgg")), (1, 0));
    assert_eq!(["Flour", "Milk"].map(|id| kitchen.units(id)), [35, 95].map(Quantity::units));
}

#[test]
#[ignore = "needs ../shared"]
fn a_chemist_with_a_dispenser_and_one_beaker_makes_bicaridine() {
    let mut kitchen = Kitchen::new().with(&[("ChemDispenser", 1), ("Beaker", 1)]);
    kitchen.make("Bicaridine".into(), 30).unwrap();
    let left = ["Bicaridine", "Inaprovaline", "Carbon", "Oxygen"].map(|id| kitchen.units(id));
    assert_eq!(left, [30, 0, 180, 195].map(Quantity::units));
    let jugs = kitchen.world.entities().filter(|it| it.prototype().starts_with("Jug"));
    assert!(jugs.map(|it| it.holder().unwrap().prototype()).all(|id| id == "ChemDispenser"));
}

#[test]
#[ignore = "needs ../shared"]
fn a_cook_who_has_everything_is_not_spoilt_for_choice() {
    let machines = "ChemDispenser BoozeDispenser SodaDispenser ChemMaster ChemistryHotplate KitchenMicrowave \
        KitchenReagentGrinder KitchenElectricGrill MachineCentrifuge MachineElectrolysisUnit Autolathe Spoon \
        DrinkShaker KitchenKnife RollingPin MortarAndPestle WaterTankFull";
    let larder = "LargeBeaker ChemistryEmptyVial FoodEgg FoodMeat FoodBowlBig DrinkMilkCarton FoodButter \
        FoodCondimentBottleEnzyme SheetPlasma1 SheetGlass1";
    let goals = [
        "FoodPizzaMargherita",
        "FoodBurgerCheese",
        "FoodCakeCheese",
        "DexalinPlus",
        "Cryoxadone",
        "Epinephrine",
        "Mojito",
        "Leporazine",
    ];
    goals.into_par_iter().for_each(|goal| {
        let things =
            machines.split(' ').map(|id| (id, 1)).chain(larder.split(' ').map(|id| (id, 6)));
        let mut kitchen = Kitchen::new().with(&Vec::from_iter(things));
        RULES
            .with_component("Produce")
            .filter(|def| !def.is_abstract)
            .for_each(|def| _ = kitchen.set_out(def, 8));
        let count = if RULES.entity(goal).is_some() { 2 } else { 30 };
        assert_eq!(kitchen.make(goal.into(), count), Ok(()), "{goal}");
    });
}

#[test]
#[ignore = "needs ../shared"]
fn crew_put_mechs_and_cyborgs_together() {
    for (frame, result) in
        [("RipleyHarness", "MechRipley"), ("CyborgEndoskeleton", "BorgChassisSelectable")]
    {
        let (book, mut kitchen) = (RULES.recipe_book(), Kitchen::new());
        let line = &book.book()[book.book().makers(book.item_of(RULES.entity(result).unwrap()))[0]];
        let task = Task::want(line.outputs[0].0, 1);
        let parts = line.required().filter(|own| book.book().name(own.0) != frame);
        let sources = Sources::new(&RULES);
        for (item, count) in parts {
            match book.thing(item) {
                Thing::Burn(_) => {}
                Thing::Carried(Want::Item(filter)) => {
                    _ = kitchen.set_out(RULES.ingredients(filter)[0], count.0)
                }
                _ => kitchen.supply((item, count), sources.lack(&task, item)),
            }
        }
        let frame = kitchen.set_out(RULES.entity(frame).unwrap(), 1)[0];
        kitchen.run(frame, Goal::Build { result: Some(result.into()) }).unwrap();
        assert_eq!(kitchen.count(result), 1);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_product_and_dish_is_planned_and_the_plan_works() {
    let (book, sources) = (RULES.recipe_book(), Sources::new(&RULES));
    let reactions = RULES.chemistry().reactions();
    let reagents = reactions
        .iter()
        .flat_map(|own| &own.products)
        .map(|own| (Name::new(&format!("unit of {}", own.0)), 10));
    let spawned = reactions.iter().flat_map(|own| &own.spawns).map(|own| (RULES[own.kind].id, 1));
    let dishes = RULES
        .content()
        .of_kind(MEAL_KINDS[0])
        .map(|own| (own.fields().required("result").unwrap(), 1));
    let goals = BTreeSet::from_iter(reagents.chain(spawned).chain(dishes));
    let outcomes = Vec::from_par_iter(goals.par_iter().map(|&(id, count)| {
        let prices = |id| (!book.entry(id).is_restricted).then(|| book.book()[id].cost);
        let mut task = Task::want(book.find(id, &RULES).unwrap(), count);
        task.prices = Some(&prices);
        let (plan, list) = sources.shop(&task).unwrap_or_else(|| panic!("no plan for {id}"));
        assert!(
            plan.steps.iter().any(|step| !book.book()[step.recipe].is_bookkeeping),
            "{id} is not made"
        );
        let lacks = Vec::from_iter(list.iter().map(|own| sources.lack(&task, own.0)));
        let mut kitchen = Kitchen::new().with(&[("LargeBeaker", 4)]);
        list.iter().zip(&lacks).for_each(|(&own, &lack)| kitchen.supply(own, lack));
        let played = if RULES.entity(id).is_some_and(|def| !def.is_item) {
            kitchen.run(kitchen.cook, Goal::Follow(book.book().plan_tree(&plan, &task.goal)))
        } else {
            kitchen.make(id, count)
        };
        assert_eq!(played, Ok(()), "{id}");
        let unknown = list.iter().zip(&lacks).filter(|own| *own.1 == Lack::NoSource);
        (
            lacks.iter().all(|own| own.is_usual()),
            Vec::from_iter(unknown.map(|own| book.book().name(own.0.0))),
        )
    }));
    assert_eq!((goals.len(), outcomes.iter().filter(|own| own.0).count()), (504, 433));
    let unknown = BTreeSet::from_iter(outcomes.iter().flat_map(|own| &own.1).map(|id| id.as_str()));
    assert_eq!(
        Vec::from_iter(unknown),
        [
            "Ectoplasm",
            "FoodDonkpocketDank",
            "FoodSpaceshroom",
            "MobDragon",
            "unit of pure DryRamen",
            "unit of pure ZombieBlood"
        ]
    );
}
