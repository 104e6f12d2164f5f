//! No sequence of actions makes money.

use std::collections::BTreeMap;

use hullwright::prelude::*;
use hullwright::shipyard::{Action, BuildingEvent, Denial, InputEvent, PhaseEvent};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{Game, RULES};

#[test]
fn a_system_that_is_replaced_gives_back_half() {
    let mut game = Game::new("Rich");
    game.install("Cannon", "bay");
    let before = game.credits();
    game.install("ShieldGenerator", "bay");
    assert_eq!(game.credits(), before - 125 + 37);
}

#[test]
fn a_thousand_cancelled_purchases_change_nothing() {
    let mut game = Game::new("Test");
    let before = game.world.hash();
    game.send(Action::OpenShop).unwrap();
    for offer in ["Cannon", "Rigger"].repeat(500) {
        game.send(Action::Buy(offer.into())).unwrap();
        game.send(InputEvent::RightClick).unwrap();
    }
    assert_eq!((game.credits(), game.world.hash()), (200, before));
}

#[test]
fn quitting_while_placing_is_cancelling() {
    let mut game = Game::new("Test");
    game.install("Furnace", "forge");
    game.send(Action::Buy("Cannon".into())).unwrap();
    game.yard.save(&mut game.world).unwrap();
    let mut game = game.restart(&RULES);
    assert_eq!((game.credits(), game.yard.held()), (170, None));
    game.send(Action::OpenShop).unwrap();
    game.send(Action::Buy("Cannon".into())).unwrap();
}

#[test]
fn a_system_that_was_stripped_for_parts_is_neither_undone_nor_refunded() {
    let mut game = Game::new("Test");
    let cannon = game.install("Cannon", "battery");
    game.world.apply(Command::SetNode { entity: cannon, node: "frame".into() }).unwrap();
    assert_eq!(game.send(BuildingEvent::Undo), Err(Denial::Touched));
    game.install("Furnace", "battery");
    assert_eq!(game.credits(), 200 - 75 - 30);
}

/// One random thing that a player or the crew could do.
pub(crate) fn random_action(game: &mut Game, random: &mut Pcg32) -> Vec<PhaseEvent> {
    let [verb, a, b] = [0; 3].map(|_| random.next_u32() as usize);
    let room = &game.yard.rooms()[a % game.yard.rooms().len()];
    let (tile, system) =
        (room.tiles[b % room.tiles.len()], game.yard.system_in(&game.world, room.id));
    let event: PhaseEvent = match verb % 20 {
        0..2 => Action::OpenShop.into(),
        2 => Action::CloseShop.into(),
        3..8 => {
            let listings = game.yard.listings(&game.world);
            Action::Buy(listings[a % listings.len()].offer.id).into()
        }
        8..13 => InputEvent::LeftClick(tile).into(),
        13 => InputEvent::RightClick.into(),
        14..17 => BuildingEvent::Undo.into(),
        17 => BuildingEvent::Redo.into(),
        _ => {
            match (b % 4, system.map(EntityRef::id)) {
                (0, Some(system)) => _ = game.world.apply(Command::assign(system, Goal::Dismantle)),
                (1, _) => _ = game.order(["Duct", "Girder"][a % 2], tile),
                _ => _ = game.world.run(Ticks(a as u64 % 60)),
            }
            InputEvent::Hover(Some(tile)).into()
        }
    };
    game.yard.send(&mut game.world, event)
}

#[test]
fn credits_follow_from_the_purchases_that_stand() {
    let (mut undone, mut refunds) = (0, 0);
    for seed in 0..25 {
        let (mut game, mut random) = (Game::new("Rich"), Pcg32::new(seed, 1));
        // The test keeps its own books, from the events.
        let mut standing = Vec::<(u64, u64)>::new();
        for turn in 0..250 {
            let price = |offer| game.yard.catalogue().offers[&offer].price.0;
            let prices: BTreeMap<_, _> =
                game.yard.catalogue().offers.keys().map(|&id| (id, price(id))).collect();
            let rooms = game.yard.room_records(&game.world);
            for event in random_action(&mut game, &mut random) {
                match event {
                    PhaseEvent::Building(BuildingEvent::SystemInstalled {
                        offer,
                        room,
                        refund,
                        ..
                    }) => {
                        let old = rooms.iter().find(|record| record.room == room).unwrap().offer;
                        assert!(refund.0 <= old.map_or(0, |old| prices[&old] / 2));
                        refunds += u32::from(refund.0 > 0);
                        standing.push((prices[&offer], refund.0));
                    }
                    PhaseEvent::Building(BuildingEvent::CrewHired { offer, .. }) => {
                        standing.push((prices[&offer], 0))
                    }
                    PhaseEvent::Building(BuildingEvent::Undone(offer)) => {
                        assert_eq!(standing.pop().unwrap().0, prices[&offer]);
                        undone += 1;
                    }
                    _ => {}
                }
            }
            let total = game.credits() + game.yard.held().map_or(0, |held| held.price.0);
            let (spent, refunded) =
                standing.iter().fold((0, 0), |sum, deal| (sum.0 + deal.0, sum.1 + deal.1));
            assert_eq!(total + spent, 1000 + refunded, "seed {seed}");

            let systems =
                game.yard.room_records(&game.world).into_iter().filter_map(|record| record.offer);
            let hired =
                game.yard.crew_records(&game.world).into_iter().skip(1).map(|record| record.offer);
            let aboard: u64 = systems.chain(hired).map(|offer| prices[&offer]).sum();
            assert!(
                total + aboard <= 1000,
                "seed {seed}: the ship and its money are worth more than was paid"
            );
            if turn % 80 == 79 {
                game = game.restart(&RULES);
            }
        }
    }
    assert!(undone > 100 && refunds > 20, "only {undone} undoings and {refunds} refunds");
}
