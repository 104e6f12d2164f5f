//! One world with all systems, for a long time.

use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::save::{Saves, Slot};
use hullwright::shipyard::{Action, BuildingEvent, InputEvent, PhaseEvent, Shipyard};
use hullwright::sprite::{Area, Art, Camera, DVec2, Scene};
use hullwright::wire::{Decoder, Encoder};
use hullwright::world::Settings;

use crate::books::{Totals, census, enter};
use crate::colony::colony_command;
use crate::mutate::Chance;
use crate::random::{Dice, PROPS, cargo_command};
use crate::{MEMORY, rules_with};

const TICKS: u64 = 1_000_000;
const AUDITS: u64 = 100;
/// Past this many entities or jobs, the host clears some away, so that any growth is a leak.
const ENTITIES: usize = 300;
const JOBS: usize = 8;
const OFFERS: [&str; 5] = ["Hand", "Cannon", "Furnace", "ShellPress", "ShieldKit"];
const SHIP: &str = "
- {type: shopOffer, id: Hand, parent: Deckhand, stock: 1000}
- {type: shop, id: All, shelves: [{offers: [Hand, Cannon, Furnace, ShellPress, ShieldKit]}]}
- {type: ship, id: Rich, parent: FittedWren, shop: All, credits: 100000000}";

/// A purchase, and then something that may undo it or end the visit.
fn shopping(site: Tile, chance: &mut Chance) -> [PhaseEvent; 6] {
    let endings: [PhaseEvent; 4] = [
        BuildingEvent::Undo.into(),
        BuildingEvent::Redo.into(),
        Action::OpenShop.into(),
        Action::ProceedToBattle.into(),
    ];
    [
        Action::OpenShop.into(),
        Action::Buy((*chance.pick(&OFFERS)).into()).into(),
        InputEvent::LeftClick(site).into(),
        Action::Cancel.into(),
        Action::CloseShop.into(),
        chance.pick(&endings).clone(),
    ]
}

/// Makes room for a purchase on a ship that random commands wreck and fill.
fn clear(world: &mut World, site: Tile) {
    _ = world.apply(Command::lay_floor("Deck", site, site));
    for entity in Vec::from_iter(world.entities_on(site).map(EntityRef::id)) {
        _ = world.apply(Command::Delete { entity });
    }
}

/// Keeps the world from filling up, or from wearing away.
fn housekeeping(world: &World, chance: &mut Chance) -> Vec<Command> {
    let mut commands = vec![Command::lay_floor("Deck", Tile::new(-3, -2), Tile::new(3, 2))];
    let near: Vec<_> = world
        .entities()
        .filter(|entity| {
            entity.position().tile().x.abs() <= 3 && entity.position().tile().y.abs() <= 2
                || entity.def().is_item
        })
        .map(EntityRef::id)
        .collect();
    commands.extend(
        (ENTITIES..world.entities().count())
            .filter(|_| !near.is_empty())
            .map(|_| Command::Delete { entity: *chance.pick(&near) }),
    );
    commands.extend(world.jobs().skip(JOBS).map(|job| Command::CancelJob { job: job.id() }));
    let actors = world.entities().filter(|entity| entity.is_actor());
    commands.extend(actors.skip(8).map(|actor| Command::Delete { entity: actor.id() }));
    commands
}

#[test]
#[ignore = "takes minutes"]
fn a_million_ticks_keep_the_books_in_flat_memory() {
    let (rules, folder) = (rules_with(&[PROPS, SHIP].concat()), tempfile::tempdir().unwrap());
    let (art, mut chance, dice) = (Art::new(rules.content()), Chance::new(1), &mut Dice::default());
    let open = || {
        Shipyard::open(
            Saves::in_folder(folder.path()).open(Slot(0)).unwrap(),
            Arc::clone(&rules),
            "Rich",
            Settings::default(),
        )
        .unwrap()
    };
    let (mut yard, mut world) = open();
    world.drain_events();
    let (mut books, mut memory): (Totals, _) = (census(&world), Vec::new());
    let (mut encoder, mut decoder, mut scene) =
        (Encoder::default(), Decoder::default(), Scene::new(art, world.rate()));
    let [mut steps, mut transfers, mut jobs, mut purchases, mut unloads, mut harvests] = [0; 6];

    for audit in 1..=AUDITS {
        while world.now().0 < audit * TICKS / AUDITS {
            let mut commands = [
                dice.commands(&world, chance.roll()),
                dice.jobs(&world, chance.roll()),
                vec![cargo_command(&world, chance.roll())],
                Vec::from_iter(
                    colony_command(&world, chance.roll()).filter(|_| chance.below(3) == 0),
                ),
            ]
            .concat();
            commands.extend(if chance.below(20) == 0 {
                housekeeping(&world, &mut chance)
            } else {
                Vec::new()
            });
            for command in commands {
                match command {
                    Command::Unload { region } => {
                        unloads +=
                            usize::from(yard.world_save().unload_region(&mut world, region).is_ok())
                    }
                    command => _ = world.apply(command),
                }
            }
            let away = world.unloaded_regions().next();
            if let Some(region) = away.filter(|_| chance.below(8) == 0) {
                yard.world_save().load_region(&mut world, region).unwrap();
            }
            if chance.below(40) == 0 {
                _ = yard.return_from_battle(&mut world, &Default::default());
                let site = chance.pick(yard.rooms()).tiles[0];
                clear(&mut world, site);
                let heard: Vec<_> = shopping(site, &mut chance)
                    .into_iter()
                    .flat_map(|event| yard.send(&mut world, event))
                    .collect();
                purchases += heard
                    .iter()
                    .filter(|event| {
                        matches!(event, PhaseEvent::Building(BuildingEvent::SystemInstalled { .. }))
                    })
                    .count();
            }
            let events = world.run(Ticks(chance.below(40) as u64 + 1));
            yard.update(&mut world);
            steps +=
                events.iter().filter(|event| matches!(event, Event::StepCompleted { .. })).count();
            transfers +=
                events.iter().filter(|event| matches!(event, Event::Carried { .. })).count();
            jobs += events
                .iter()
                .filter(|event| matches!(event, Event::JobEnded { is_done: true, .. }))
                .count();
            harvests +=
                events.iter().filter(|event| matches!(event, Event::Harvested { .. })).count();
            enter(&mut books, &events);
            scene.apply(&decoder.decode(&encoder.encode(&world.take_view())).unwrap());
        }
        // Nothing is saved during a battle.
        _ = yard.return_from_battle(&mut world, &Default::default());
        for region in Vec::from_iter(world.unloaded_regions()) {
            yard.world_save().load_region(&mut world, region).unwrap();
        }
        enter(&mut books, &Vec::from_iter(world.drain_events()));
        assert_eq!(census(&world), books, "items were lost or duplicated");
        yard.save(&mut world).unwrap();
        assert_eq!(
            yard.world_save().read(Arc::clone(&rules)).unwrap().unwrap().hash(),
            world.hash()
        );
        scene.frame(&Camera::new(Area::around(DVec2::ZERO, DVec2::splat(8.0))), scene.time());
        memory.push(MEMORY.allocated());
    }

    let mean = |part: &[usize]| part.iter().sum::<usize>() / part.len();
    let (early, late) = (mean(&memory[20..40]), mean(&memory[80..]));
    println!(
        "{steps} steps, {transfers} transfers, {jobs} jobs, {purchases} purchases, {unloads} unloads, {harvests} harvests; {early} then {late} bytes"
    );
    assert!(
        [steps, transfers, jobs, purchases, unloads, harvests].iter().all(|&count| count > 100)
    );
    assert!(late < early + early / 10);
}
