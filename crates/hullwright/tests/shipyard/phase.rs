//! States, events, limits, undo and battle.

use std::sync::mpsc;

use hullwright::prelude::*;
use hullwright::save::Store;
use hullwright::shipyard::{
    Action, Aftermath, BuildingEvent, Catalogue, Credits, Denial, InputEvent, PhaseEvent, State,
    StateUpdate,
};

use crate::{Game, rules_with};

#[test]
fn every_state_against_every_action() {
    use State::{Idle, InShop, PlacingCrew, PlacingSystem};

    let (system, crew) = (Action::Buy("Cannon".into()), Action::Buy("Deckhand".into()));
    let [empty, occupied] = ["bay", "forge"].map(|room| Action::ChooseRoom(room.into()));
    let [free, taken] = [Tile::new(4, -2), Tile::new(4, 2)].map(Action::ChooseTile);
    let table = [
        (Idle, Action::OpenShop, Some(InShop), 0),
        (Idle, Action::ProceedToBattle, None, 0),
        (InShop, Action::CloseShop, Some(Idle), 0),
        (InShop, system, Some(PlacingSystem), -75),
        (InShop, crew, Some(PlacingCrew), -40),
        (PlacingSystem, Action::Cancel, Some(InShop), 75),
        (PlacingSystem, empty, Some(InShop), 0),
        (PlacingSystem, occupied, Some(InShop), 15),
        (PlacingCrew, Action::Cancel, Some(InShop), 40),
        (PlacingCrew, free, Some(InShop), 0),
    ];
    let astray = [taken, Action::ChooseTile(Tile::new(50, 0)), Action::ChooseRoom("attic".into())];
    let mut actions = Vec::from(astray);
    actions.extend(table.map(|(_, action, ..)| action));
    for way in [
        &[][..],
        &[Action::OpenShop],
        &[Action::OpenShop, system],
        &[Action::OpenShop, crew],
        &[Action::ProceedToBattle],
    ] {
        for &action in &actions {
            let mut game = Game::new("Test");
            game.install("Furnace", "forge");
            game.install("Deckhand", "battery");
            [Action::CloseShop].iter().chain(way).for_each(|&step| _ = game.send(step).unwrap());
            let look = |game: &Game| {
                (game.yard.state(), game.credits(), game.yard.held(), game.world.hash())
            };
            let (before, outcome) = (look(&game), game.send(action));
            let Some(&(.., new, change)) =
                table.iter().find(|row| (Some(row.0), row.1) == (before.0, action))
            else {
                assert!(outcome.is_err(), "{action:?} went ahead after {way:?}");
                assert_eq!(look(&game), before);
                continue;
            };
            let announced = BuildingEvent::StateUpdate(StateUpdate::Changed { old: before.0, new });
            assert!(outcome.unwrap().contains(&announced.into()));
            assert_eq!(
                (game.yard.state(), game.credits()),
                (new, before.1.saturating_add_signed(change))
            );
        }
    }
}

#[test]
fn events_arrive_in_order_and_an_answer_waits_its_turn() {
    let (mut game, (sender, heard)) = (Game::new("Test"), mpsc::channel());
    game.yard.update(&mut game.world);
    game.yard.subscribe(move |event, answers| {
        sender.send(event.clone()).unwrap();
        if *event == Action::OpenShop.into() {
            answers.push(Action::CloseShop.into());
        }
    });
    game.yard.publish(Action::OpenShop);
    let events = game.send(InputEvent::RightClick).unwrap();
    let changed = |old, new| {
        BuildingEvent::StateUpdate(StateUpdate::Changed { old: Some(old), new: Some(new) }).into()
    };
    let wanted: [PhaseEvent; _] = [
        Action::OpenShop.into(),
        InputEvent::RightClick.into(),
        changed(State::Idle, State::InShop),
        Action::CloseShop.into(),
        BuildingEvent::ShopShown(true).into(),
        changed(State::InShop, State::Idle),
        BuildingEvent::ShopShown(false).into(),
    ];
    assert_eq!(
        (&events, heard.try_iter().collect::<Vec<_>>()),
        (&wanted.to_vec(), wanted.to_vec())
    );
}

#[test]
fn two_clicks_in_one_frame_place_once() {
    for offer in ["Cannon", "Deckhand"] {
        let mut game = Game::new("Test");
        let (entities, clicks) =
            (game.world.entities().count(), ["bay", "forge"].map(|room| game.mount(room)));
        [Action::OpenShop, Action::Buy(offer.into())]
            .into_iter()
            .for_each(|action| _ = game.send(action).unwrap());
        let left = game.credits();
        clicks.into_iter().for_each(|tile| game.yard.publish(InputEvent::LeftClick(tile)));
        game.yard.update(&mut game.world);
        let anchored = clicks.map(|tile| game.world.entities_on(tile).count());
        assert_eq!((game.credits(), anchored), (left, [1, 0]));
        assert!(game.world.entities().count() > entities);
    }
}

#[test]
fn exactly_the_targets_that_a_click_accepts_light_up() {
    let prepared = |offer: &str| {
        let mut game = Game::new("Rich");
        for (offer, room) in [
            ("Furnace", "forge"),
            ("Sensors", "bridge"),
            ("ShellPress", "armoury"),
            ("Rigger", "bay"),
        ] {
            game.install(offer, room);
        }
        game.send(Action::Buy(offer.into())).unwrap();
        game
    };
    for (offer, lit) in [("Cannon", 3), ("Helm", 1), ("Deckhand", 66)] {
        let mut game = prepared(offer);
        let highlights = game.yard.highlights().clone();
        assert_eq!(highlights.rooms.len() + highlights.tiles.len(), lit);
        assert!(highlights.rooms.iter().all(|light| light.replaces.is_some()));
        for tile in (-10..11).flat_map(|x| (-5..6).map(move |y| Tile::new(x, y))) {
            let room = game.yard.room_at(tile).map(|room| room.id);
            let is_lit = highlights.tiles.contains(&tile)
                || highlights.rooms.iter().any(|light| Some(light.room) == room);
            game.send(InputEvent::Hover(Some(tile))).unwrap();
            let (net, before) =
                (game.yard.preview().unwrap().net_price(), game.yard.accounts().balance().0);
            assert_eq!(
                (game.send(InputEvent::LeftClick(tile)).is_ok(), net.is_some()),
                (is_lit, is_lit),
                "{tile}"
            );
            if is_lit {
                assert_eq!(net, Some(i128::from(before) - i128::from(game.credits())));
                assert_eq!(*game.yard.highlights(), Default::default());
                game.send(BuildingEvent::Undo).unwrap();
                game.send(Action::Buy(offer.into())).unwrap();
            }
        }
    }
}

#[test]
fn an_offer_that_cannot_be_bought_is_listed_with_its_reason() {
    let reason = |game: &Game, offer: &str| {
        game.yard
            .listings(&game.world)
            .into_iter()
            .find(|line| line.offer.id == offer)
            .unwrap()
            .denial
    };
    let mut game = Game::new("Test");
    game.install("ShieldKit", "bay");
    game.install("Rigger", "hold");
    assert_eq!(reason(&game, "ShieldGenerator"), Some(Denial::AlreadyAboard));
    assert_eq!(reason(&game, "Rigger"), Some(Denial::SoldOut));
    assert_eq!(
        reason(&game, "Cannon"),
        Some(Denial::TooDear { price: Credits(75), credits: Credits(65) })
    );

    let mut game = Game::new("Rich");
    for (offer, room) in [
        ("Furnace", "forge"),
        ("Cannon", "battery"),
        ("Sensors", "bay"),
        ("Rigger", "hold"),
        ("Deckhand", "armoury"),
    ] {
        game.install(offer, room);
    }
    assert_eq!(reason(&game, "Deckhand"), Some(Denial::CrewLimit(3)));
    assert_eq!(
        (reason(&game, "Helm"), reason(&game, "ShellPress")),
        (Some(Denial::NoTarget), None)
    );
}

#[test]
fn a_kit_is_completed_by_bought_crew_and_then_cannot_be_undone() {
    let mut game = Game::new("Rich");
    game.install("Rigger", "hold");
    game.install("Furnace", "forge");
    for (prototype, count) in [("FieldCoil", 4), ("Probe", 1), ("ArmourPlate", 6)] {
        let place = game.mount("hold").into();
        _ = game.world.apply(Command::Stock {
            prototype: prototype.into(),
            count: Count(count),
            place,
        });
    }
    game.install("ShieldKit", "bay");
    let bay = |game: &Game| {
        game.yard.room_records(&game.world).into_iter().find(|record| record.room == "bay").unwrap()
    };
    assert_eq!((bay(&game).offer, bay(&game).is_finished), (Some("ShieldKit".into()), false));
    assert_eq!(game.yard.check_undo(&game.world), Ok("ShieldKit".into()));
    game.finish_jobs();
    assert_eq!((game.system("bay"), bay(&game).is_finished), (Some("ShieldGenerator"), true));
    assert_eq!(game.send(BuildingEvent::Undo), Err(Denial::Touched));
}

#[test]
fn a_replaced_system_leaves_what_it_held_and_undo_puts_both_back() {
    let mut game = Game::new("Test");
    let cannon = game.install("Cannon", "battery");
    let place = Place::Inside(cannon, "magazine".into());
    game.world.apply(Command::Stock { prototype: "Shell".into(), count: Count(7), place }).unwrap();
    game.install("Furnace", "battery");
    let loose = |game: &Game| -> Vec<_> {
        let items =
            game.world.entities_on(game.mount("battery")).filter(|entity| entity.is_loose());
        items.map(|item| (item.prototype().as_str(), item.count().0)).collect()
    };
    assert_eq!((loose(&game), game.credits()), (vec![("Shell", 7)], 200 - 75 - 30 + 37));

    let mut game = game.restart(&crate::RULES);
    game.send(BuildingEvent::Undo).unwrap();
    assert_eq!(
        (loose(&game), game.system("battery"), game.credits()),
        (vec![], Some("Cannon"), 125)
    );
    assert_eq!(
        game.world.entity(cannon).unwrap().contents("magazine").next().unwrap().count(),
        Count(7)
    );
    game.send(BuildingEvent::Redo).unwrap();
    assert_eq!((game.system("battery"), game.credits()), (Some("Furnace"), 132));
    assert_eq!(game.send(BuildingEvent::Redo), Err(Denial::NothingToRedo));
}

#[test]
fn battle_gets_the_saved_ship_and_hands_back_damage_and_rewards() {
    assert_eq!(Game::new("Deserted").send(Action::ProceedToBattle), Err(Denial::NoCrew));

    let mut game = Game::new("Test");
    let (_, rigger) = (game.install("Cannon", "battery"), game.install("Rigger", "hold"));
    game.send(Action::CloseShop).unwrap();
    game.world.run(Ticks(7));
    game.send(Action::ProceedToBattle).unwrap();
    assert_eq!(game.yard.battle_ship(&game.world).unwrap().hash(), game.world.hash());

    let hull = Tile::new(-6, 4);
    let wall = game.world.anchored_on(hull).next().unwrap().id();
    let aftermath = Aftermath {
        damage: vec![(wall, vec![("Blunt".into(), Quantity::units(200))])],
        casualties: vec![rigger],
        credits: Credits(90),
        loot: vec![("Quartz".into(), Count(5))],
    };
    game.yard.return_from_battle(&mut game.world, &aftermath).unwrap();
    assert_eq!(game.yard.return_from_battle(&mut game.world, &aftermath), Err(Denial::NotInBattle));

    let mut game = game.restart(&crate::RULES);
    assert_eq!((game.yard.state(), game.credits(), game.yard.visit()), (Some(State::Idle), 150, 2));
    assert_eq!(game.yard.crew_records(&game.world).len(), 1);
    assert_eq!(game.world.anchored_on(hull).next().unwrap().prototype(), "Girder");
    assert!(
        game.world.entities().any(|item| item.prototype() == "Quartz" && item.count() == Count(5))
    );
    assert_eq!(game.send(BuildingEvent::Undo), Err(Denial::NothingToUndo));
}

#[test]
fn stock_is_rolled_once_for_each_visit() {
    let stock = |game: &Game| {
        Vec::from_iter(game.yard.listings(&game.world).iter().map(|line| line.offer.id))
    };
    let (mut game, mut seen) =
        (Game::open(Store::in_memory(), &crate::RULES, "FittedWren"), Vec::new());
    for _ in 0..8 {
        let before = stock(&game);
        game = game.restart(&crate::RULES);
        assert_eq!((stock(&game), before.len()), (before.clone(), 9));
        seen.push(before);
        game.send(Action::ProceedToBattle).unwrap();
        game.yard.return_from_battle(&mut game.world, &Aftermath::default()).unwrap();
    }
    assert!(seen.iter().any(|stock| *stock != seen[0]));
}

#[test]
fn faulty_ships_and_offers_are_reported_at_their_lines() {
    assert_eq!(Catalogue::read(&crate::RULES).problems, []);
    for (yaml, words) in [
        ("{type: shopOffer, id: X, system: Canon, price: 1}", "`Cannon`"),
        ("{type: shopOffer, id: X, system: Cannon, prize: 1}", "`price`"),
        ("{type: shopOffer, id: X, system: Cannon, price: -1}", "-1"),
        ("{type: shopOffer, id: X, system: Cannon, node: fram, price: 1}", "`frame`"),
        ("{type: shop, id: X, shelves: [], refund: 1.5}", "from 0 to 1"),
        ("{type: ship, id: X, parent: Wren, map: 'hfpgwsb?'}", "`?`"),
        (
            "{type: ship, id: X, parent: Wren, crew: [{offer: Rigger, at: [90, 0]}]}",
            "a tile of the ship",
        ),
    ] {
        let problems = Catalogue::read(&rules_with(&format!("\n- {yaml}"))).problems;
        let [problem] = &problems[..] else { panic!("{yaml}: {problems:?}") };
        assert!(problem.message.contains(words), "{problem}");
        assert_eq!(problem.location.as_ref().unwrap().line(), 2);
    }
}
