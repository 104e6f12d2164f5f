//! The kitchen, worked by hand and by crew.

use std::sync::{Arc, LazyLock};

use hullwright::plan::Task;
use hullwright::prelude::*;
use hullwright::scenario::{Scenario, Unobserved};
use hullwright::ss14::Sources;
use hullwright::world::crew::Traits;
use hullwright::world::kitchen::prepare::{Cupboard, Obstacle, Preparation};
use hullwright::{Count, Quantity};

use crate::rules_with;

const LAB: &str = include_str!("lab.yml");
static RULES: LazyLock<Arc<Rules>> = LazyLock::new(|| rules_with(LAB));

const APPLIANCES: &str =
    "Dispenser BrineTank Separator Blender Hotplate Griddle Spinner Whisk Shaker Cleaver Wrench";

#[test]
fn a_player_works_every_appliance() {
    assert_eq!(RULES.problems(), []);
    let (all, registry) =
        (Scenario::parse("by_hand", include_str!("by_hand.yml")).unwrap(), hullwright::registry());
    let problems = all.iter().flat_map(|own| own.play(&RULES, &registry, &mut Unobserved).problems);
    let reports = Vec::from_iter(problems.map(|own| own.to_string()));
    assert!(reports.is_empty(), "{}", reports.join("\n\n"));
}

#[test]
fn a_misspelt_reagent_does_not_pass_for_an_absent_one() {
    let text = "steps: [{spawn: SapJug}, {expect: it, reagents: {Sapp: 0}}]";
    let scenario = Scenario::parse("slip", text).unwrap().remove(0);
    let problems = scenario.play(&RULES, &hullwright::registry(), &mut Unobserved).problems;
    assert!(problems[0].to_string().contains("did you mean `Sap`?"), "{problems:?}");
}

/// A room with some things in it, given as `Egg*3 Flask`, and some crew.
fn room(things: &str, crew: i32, carry: u32) -> (World, Vec<EntityId>) {
    let mut world = World::new(Arc::clone(&RULES));
    world.apply(Command::lay_floor("Plating", Tile::new(-1, -1), Tile::new(12, 14))).unwrap();
    for (n, thing) in (0..).zip(things.split_whitespace()) {
        let (id, count) = thing.split_once('*').unwrap_or((thing, "1"));
        for _ in 0..count.parse().unwrap() {
            world.create(Command::spawn(id, Tile::new(n % 6 * 2, 2 + n / 6 * 2))).unwrap();
        }
    }
    let enlist = |x| {
        let entity = world.create(Command::spawn_actor(Tile::new(x, 0))).unwrap();
        world
            .apply(Command::Enlist { entity, traits: Some(Traits { carry, ..Traits::default() }) })
            .unwrap();
        entity
    };
    let crew = (0..crew).map(enlist).collect();
    (world, crew)
}

/// Runs until no job is left, beside a twin that is restored every few ticks. Gives the reactions that ran.
fn finish(world: &mut World) -> Vec<String> {
    let (mut twin, mut reactions, mut stalls) = (world.clone(), Vec::new(), Vec::new());
    for tick in 0..12_000 {
        if world.entities().all(|it| it.jobs().next().is_none()) {
            assert_eq!(twin.hash(), world.hash());
            return reactions;
        } else if tick % 13 == 0 {
            twin = World::from_snapshot(Arc::clone(&RULES), twin.snapshot()).unwrap();
        }
        twin.tick().for_each(drop);
        for event in world.tick() {
            match event {
                Event::Reacted { reaction, .. } => reactions.push(reaction.to_string()),
                Event::JobStalled { stall, .. } | Event::JobWaiting { stall, .. } => {
                    stalls.push(stall.to_string())
                }
                _ => {}
            }
        }
    }
    panic!("{stalls:?}");
}

fn units(world: &World, reagent: &str) -> Quantity {
    world.entities().flat_map(|it| it.solutions()).map(|own| own.quantity(reagent)).sum()
}

fn count(world: &World, id: &str) -> usize {
    world.entities().filter(|it| it.prototype() == id).count()
}

#[test]
fn crew_make_everything_with_nothing_else_forming() {
    let stock = "RustJar*2 Egg*6 Grain*4 Plum*6 Flask*6 Phial*2";
    for (goal, amount, reactions) in [
        ("Elixir", 120, "Tonic Elixir"),
        ("Salve", 45, "Salve"),
        ("Syrup", 20, "Syrup"),
        ("Char", 5, "Syrup Char"),
        ("Fizz", 70, "Fizz"),
        ("Glaze", 12, "Cream Skim Glaze"),
        ("Flatbread", 4, "Dough"),
    ] {
        for carry in [3, 10] {
            let (mut world, crew) = room(&format!("{APPLIANCES} {stock}"), 1, carry);
            world.apply(Command::assign(crew[0], Goal::have(goal, amount))).unwrap();
            let ran = finish(&mut world);
            assert!(
                ran.iter().all(|own| reactions.split(' ').any(|it| it == own)),
                "{goal}: {ran:?}"
            );
            let made = units(&world, goal).whole_down().0.max(count(&world, goal) as u64);
            assert!((amount..amount + 3).contains(&made), "{goal}: {made}");
        }
    }
}

#[test]
fn one_flask_is_enough_for_a_chain_and_a_mortar_is_emptied_between_things() {
    let (mut world, crew) = room("Dispenser BrineTank Flask", 1, 10);
    world.apply(Command::assign(crew[0], Goal::have("Elixir", 30))).unwrap();
    finish(&mut world);
    assert_eq!(
        ["Elixir", "Sap", "Lye"].map(|id| units(&world, id)),
        [30, 90, 95].map(Quantity::units)
    );

    let (mut world, crew) = room("Mortar Separator Grain*4 Egg*2 Flask*4", 1, 10);
    world.apply(Command::assign(crew[0], Goal::have("Dough", 2))).unwrap();
    finish(&mut world);
    assert_eq!((count(&world, "Dough"), count(&world, "Grain")), (2, 0));
}

#[test]
fn three_cooks_share_a_kitchen_and_fill_a_vat() {
    let (mut world, crew) = room(&format!("{APPLIANCES} Vat Plum*8 RustJar*2 Flask*10"), 3, 10);
    let vat = world.entities().find(|it| it.prototype() == "Vat").unwrap().id();
    world.apply(Command::assign(vat, Goal::have("Tonic", 90))).unwrap();
    for (&cook, goal) in crew.iter().zip(["Syrup", "Salve", "Fizz"]) {
        world.apply(Command::assign(cook, Goal::have(goal, 12))).unwrap();
    }
    finish(&mut world);
    assert_eq!(
        world.entity(vat).unwrap().solutions()[0].reagents,
        [("Tonic".into(), Quantity::units(90))]
    );
}

#[test]
fn crew_wait_for_an_animal_to_die_and_put_a_kit_together() {
    let (mut world, crew) = room("Hen Cleaver KitFrame KitArm KitLeg Wrench", 1, 10);
    let find = |world: &World, id| world.entities().find(|it| it.prototype() == id).unwrap().id();
    let (hen, frame) = (find(&world, "Hen"), find(&world, "KitFrame"));
    world.apply(Command::assign(crew[0], Goal::have("Chop", 2))).unwrap();
    (0..300).for_each(|_| world.tick().for_each(drop));
    assert_eq!(count(&world, "Hen"), 1);
    world
        .apply(Command::SetSwitch { entity: hen, switch: Switch::Incapacitated, on: true })
        .unwrap();
    world.apply(Command::assign(frame, Goal::Build { result: None })).unwrap();
    finish(&mut world);
    assert_eq!(["Hen", "Chop", "Walker"].map(|id| count(&world, id)), [0, 2, 1]);
}

#[test]
fn a_reaction_that_another_always_spoils_has_no_plan() {
    let spoilt = "- {type: reaction, id: Lost, reactants: {Sap: {}, Lye: {}, Husk: {}}, products: {Glaze: 3, Fizz: 1}}";
    let rules = rules_with(&format!("{LAB}{spoilt}"));
    let found = Preparation::of_reaction(
        rules.chemistry().reaction("Lost".into()).unwrap(),
        &Cupboard::new(&rules),
    );
    assert_eq!(found.unwrap_err(), Obstacle::Forms("Tonic".into()));
    assert_eq!(rules.recipe_book().book().recipe("mix Lost"), None);
}

#[test]
fn reactions_that_undo_each_other_stop() {
    let rules = rules_with(&format!(
        "{LAB}- {{type: reaction, id: A, reactants: {{Husk: {{}}}}, products: {{Whey: 1}}}}
- {{type: reaction, id: B, reactants: {{Whey: {{}}}}, products: {{Char: 1}}}}
- {{type: reaction, id: C, reactants: {{Char: {{}}}}, products: {{Husk: 1}}}}"
    ));
    let (mut world, _) = crate::workshop(&rules);
    let entity = world.create(Command::spawn("Flask", crate::SITE)).unwrap();
    let (solution, reagent) = ("inside".into(), "Husk".into());
    world
        .apply(Command::AddReagent { entity, solution, reagent, quantity: Quantity::units(5) })
        .unwrap();
    let ran = world.drain_events().filter(|event| matches!(event, Event::Reacted { .. })).count();
    assert_eq!((ran, units(&world, "Char")), (20, Quantity::units(5)));
}

#[test]
fn a_shopping_list_says_where_each_thing_is_got_or_why_not() {
    let shops = "
- {type: entity, id: Vendor, components: [{type: VendingMachine, pack: Larder}]}
- {type: vendingMachineInventory, id: Larder, startingInventory: {EggBox: 1, Lucky: 1}}
- {type: entity, id: EggBox, components: [{type: StorageFill, contents: [{id: Egg, amount: 6}]}]}
- {type: entity, id: Lucky, components: [{type: SpawnItemsOnUse, items: [{id: KitArm, prob: 0.5}]}]}
- {type: seed, id: grain, packetPrototype: GrainSeeds, productPrototypes: [Grain]}
- {type: latheRecipe, id: PrintLeg, result: KitLeg}";
    let rules = rules_with(&format!("{LAB}{shops}"));
    let (book, sources) = (rules.recipe_book(), Sources::new(&rules));
    let list = |goal: &str| {
        let task = Task::want(book.find(goal.into(), &rules).unwrap(), 1);
        let line = |(item, count): (_, Count)| {
            format!("{count} {}: {}", book.book().name(item), sources.lack(&task, item))
        };
        Vec::from_iter(sources.shop(&task).unwrap().1.into_iter().map(line)).join("\n")
    };
    for (goal, line) in [
        ("Dough", "1 Egg: bought from Vendor, in EggBox"),
        ("Dough", "2 Grain: grown from GrainSeeds"),
        ("Tonic", "2 unit of pure Sap: dispensed by Dispenser, in SapJug"),
        ("Walker", "1 KitArm: only by chance, from Vendor, in Lucky"),
        ("Walker", "1 KitLeg: nothing prints it: no lathe has the recipe `PrintLeg`"),
        ("Walker", "1 KitFrame: nothing makes it"),
    ] {
        assert!(list(goal).lines().any(|own| own == line), "{line} is not in\n{}", list(goal));
    }
}
