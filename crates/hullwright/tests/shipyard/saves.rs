//! Whole worlds in a store.

use std::sync::Arc;
use std::{env, fs};

use hullwright::prelude::*;
use hullwright::save::{Cause, Saves, Slot, Store, WorldSave};
use hullwright::shipyard::{BuildingEvent, CREW, CrewRecord, PhaseEvent, ROOMS, Shipyard};

use crate::processes::busy_ship;
use crate::{Game, RULES, rules_with};

#[test]
fn the_players_own_walls_and_ducts_come_back() {
    let mut game = busy_ship(Store::in_memory());
    game.world.run(Ticks(1500));
    // Only the passing of time asks for this save.
    game.yard.update(&mut game.world);
    let (before, game) = (game.world.snapshot(), game.restart(&RULES));
    assert_eq!(game.world.snapshot(), before);
    assert_eq!(game.world.anchored_on(Tile::new(3, 3)).next().unwrap().prototype(), "Wall");
}

#[test]
fn a_crew_member_who_is_added_to_the_stored_list_comes_aboard() {
    let (mut store, tile) = (Game::new("Test").yard.into_store(), Tile::new(4, 2));
    store
        .edit(CREW, |crew| crew.push(CrewRecord { offer: "Rigger".into(), tile, entity: None }))
        .unwrap();
    let mut game = Game::open(store, &RULES, "");
    game.yard.save(&mut game.world).unwrap();
    let game = game.restart(&RULES);
    assert_eq!(game.yard.crew_records(&game.world).len(), 2);
    assert!(
        game.world
            .entities_on(tile)
            .any(|entity| entity.prototype() == "Rigger" && entity.is_crew())
    );
}

#[test]
fn a_ship_is_built_from_records_alone() {
    let mut old = Game::new("Test");
    old.install("Cannon", "battery");
    let mut store = Store::in_memory();
    store.save(ROOMS, &old.yard.room_records(&old.world)).unwrap();
    store.save(CREW, &old.yard.crew_records(&old.world)).unwrap();
    let new = Game::open(store, &RULES, "Deserted");
    assert_eq!(
        (new.system("battery"), new.yard.crew_records(&new.world).len()),
        (Some("Cannon"), 1)
    );
}

#[test]
fn what_names_missing_content_is_reported_kept_and_comes_back() {
    let modded = rules_with(
        "- {type: entity, id: Laser, parent: Cannon}
- {type: entity, id: Gem, components: [{type: Item}]}
- {type: shopOffer, id: Laser, system: Laser, price: 10}
- {type: shop, id: Mod, shelves: [{offers: [Laser]}]}
- {type: ship, id: Modded, parent: Test, shop: Mod}",
    );
    let mut game = Game::open(Store::in_memory(), &modded, "Modded");
    let laser = game.install("Laser", "bay");
    let place = Place::Inside(laser, "magazine".into());
    game.world.apply(Command::Stock { prototype: "Gem".into(), count: Count(3), place }).unwrap();
    game.yard.save(&mut game.world).unwrap();
    let (before, mut game) =
        (game.world.snapshot_region(game.mount("bay").region()), game.restart(&RULES));

    let of_world = game.world.drain_events().filter_map(|event| match event {
        Event::Missing { kind, id } => Some(format!("{kind} {id}")),
        _ => None,
    });
    let mut missing: Vec<_> = of_world.collect();
    for event in game.yard.update(&mut game.world) {
        if let PhaseEvent::Building(BuildingEvent::Missing { kind, id }) = event {
            missing.push(format!("{kind} {id}"));
        }
    }
    assert_eq!(
        missing,
        ["entity Gem", "entity Laser", "shopOffer Laser", "ship Modded", "shop Mod"]
    );

    let tile = game.mount("bay").offset(1, 0);
    let passing = game.world.create(Command::spawn("Wrench", tile)).unwrap();
    game.world.apply(Command::Delete { entity: passing }).unwrap();
    game.yard.save(&mut game.world).unwrap();
    let game = game.restart(&modded);
    assert_eq!(
        (game.system("bay"), game.world.snapshot_region(tile.region())),
        (Some("Laser"), before)
    );
}

#[test]
fn regions_unload_to_the_store_and_come_back_after_a_restart() {
    let mut game = busy_ship(Store::in_memory());
    game.world.run(Ticks(30));
    let region = game.mount("battery").region();
    let mut twin = game.world.clone();
    let Ok(hullwright::world::Outcome::Unloaded(kept)) = twin.apply(Command::Unload { region })
    else {
        panic!()
    };

    game.yard.world_save().unload_region(&mut game.world, region).unwrap();
    game.yard.save(&mut game.world).unwrap();
    let mut game = game.restart(&RULES);
    assert_eq!((game.world.is_loaded(region), game.system("battery")), (false, None));
    assert!(
        game.yard
            .room_records(&game.world)
            .iter()
            .any(|record| record.offer == Some("Cannon".into()))
    );

    game.yard.world_save().load_region(&mut game.world, region).unwrap();
    twin.apply(Command::Load { region: kept }).unwrap();
    game.yard.save(&mut game.world).unwrap();
    assert_eq!(game.restart(&RULES).world.hash(), twin.hash());
}

#[test]
fn a_region_that_was_unloaded_behind_the_saves_back_is_not_lost() {
    let (Game { mut world, .. }, mut save) =
        (Game::new("Test"), WorldSave::new(Store::in_memory()));
    save.commit(&mut world).unwrap();
    let whole = world.hash();
    world.apply(Command::Unload { region: Tile::new(1, 1).region() }).unwrap();
    assert!(matches!(save.commit(&mut world).unwrap_err().cause, Cause::RegionNotKept(_)));
    assert_eq!(save.read(Arc::clone(&RULES)).unwrap().unwrap().hash(), whole);
}

#[test]
fn a_new_game_never_replaces_a_saved_one() {
    let save = WorldSave::new(Game::new("Test").yard.into_store());
    let refused = Shipyard::start(save, &mut World::new(Arc::clone(&RULES)), "Wren");
    assert_eq!(refused.unwrap_err().to_string(), "the save holds a game already");
}

/// The file never changes. A new format gets a new one beside it, for which `HULLWRIGHT_NEW_SAVE` names a folder.
#[test]
fn a_save_of_format_1_opens_and_goes_on() {
    if let Some(folder) = env::var_os("HULLWRIGHT_NEW_SAVE") {
        let mut game = busy_ship(Saves::in_folder(folder).open(Slot(0)).unwrap());
        game.install("ShellPress", "battery");
        game.world.run(Ticks(70));
        game.yard.save(&mut game.world).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    fs::write(saves.path(Slot(0)), include_bytes!("format-1.redb")).unwrap();
    let mut game = Game::open(saves.open(Slot(0)).unwrap(), &RULES, "");
    assert!(!game.world.drain_events().any(|event| matches!(event, Event::Missing { .. })));
    assert_eq!(
        (game.world.now(), game.credits(), game.system("battery")),
        (Tick(70), 697, Some("ShellPress"))
    );
    let crew = game.world.entities().filter(|entity| entity.is_crew());
    assert_eq!(crew.filter(|member| member.behaviour().is_some()).count(), 3);

    game.send(BuildingEvent::Undo).unwrap();
    assert_eq!((game.credits(), game.system("battery")), (720, Some("Cannon")));
    game.world.run(Ticks(3000));
    assert_eq!(game.world.anchored_on(Tile::new(3, 3)).next().unwrap().prototype(), "Wall");
}
