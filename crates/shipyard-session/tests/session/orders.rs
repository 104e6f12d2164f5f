//! Zones, bills, kinds of work and blueprints.

use hullwright::prelude::*;
use hullwright::save::{Saves, Slot};
use shipyard_session::protocol::{Board, Order, Request};

use crate::Game;

impl Game {
    pub(crate) fn order(&mut self, order: Order) {
        self.ask(Request::Order(order)).unwrap();
    }

    fn stock(&self, item: &str) -> u64 {
        self.world.colony_stock(Tile::new(0, 0).grid, item).0
    }
}

#[test]
fn a_press_that_is_ducted_into_a_silo_stops_at_a_limit_which_a_bill_raises() {
    let mut game = Game::new();
    game.world
        .apply(Command::Stock {
            prototype: "SteelSheet".into(),
            count: Count(60),
            place: Tile::new(0, 1).into(),
        })
        .unwrap();
    game.buy("ShellPress", -1, 2);
    game.make("Duct", &[(0, 2)]);
    let (place, rotation) = (Tile::new(1, 2).into(), Direction::West.into());
    game.world
        .apply(Command::Spawn { prototype: "Silo".into(), place, rotation, count: None })
        .unwrap();
    game.run(2000);
    assert_eq!(game.stock("Shell"), 72);
    game.order(Order::Bill { item: "Shell".into(), count: 90 });
    game.run(2000);
    assert!((90..96).contains(&game.stock("Shell")), "{}", game.stock("Shell"));
}

#[test]
fn a_zone_is_filled_with_what_it_takes_by_those_who_may_haul() {
    let mut game = Game::new();
    game.order(Order::AddZone(Tile::new(3, 3), Tile::new(5, 3)));
    let orders = game.voyage().orders;
    let (zone, crew) = (orders.zones[0].id, orders.crew[0].entity);
    let stored = |game: &mut Game| {
        game.settle();
        let there =
            Tile::new(3, 3).through(Tile::new(5, 3)).flat_map(|it| game.world.entities_on(it));
        there.filter(|it| it.def().is_item).map(|it| it.count().0).sum::<u64>()
    };
    assert_eq!(stored(&mut game), 0, "a new zone takes nothing");
    game.order(Order::SetZone { zone, items: Some(vec!["Shell".into()]), priority: 0 });
    for (is_allowed, wanted) in [(false, 0), (true, 18)] {
        game.order(Order::Duty { crew, work: "haul".into(), is_allowed });
        assert_eq!(stored(&mut game), wanted);
    }
}

#[test]
fn a_bill_keeps_an_item_in_stock() {
    let mut game = Game::new();
    game.order(Order::Bill { item: "ArmourPlate".into(), count: 3 });
    game.settle();
    assert_eq!(game.stock("Armour"), 3);
    game.order(Order::Bill { item: "ArmourPlate".into(), count: 0 });
    assert_eq!(game.world.jobs().count(), 0);
}

#[test]
fn a_blueprint_is_saved_and_brings_plating_where_it_hangs_over_the_edge() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Game::open(Some(Saves::in_folder(folder.path()).open(Slot(0)).unwrap()));
    let mut game = open();
    game.make("SolarPanel", &[(3, 1)]);
    game.build("Cannon", &[(5, 1)]).unwrap();
    game.order(Order::Copy(Tile::new(3, 1), Tile::new(5, 1)));
    game.ask(Request::Clear(vec![Tile::new(5, 1)])).unwrap();
    game.session.save(&mut game.world).unwrap();
    drop(game);

    let mut game = open();
    assert_eq!(
        game.voyage().orders.blueprints[0].summary,
        "1 × cannon, 1 × power cable, 1 × solar panel"
    );
    let printed = serde_json::to_string(&game.board()).unwrap();
    assert_eq!(serde_json::from_str::<Board>(&printed).unwrap(), game.board());
    game.ask(Request::Clear(vec![Tile::new(4, 4)])).unwrap();
    game.order(Order::Paste { blueprint: 0, at: Tile::new(3, 5), facing: Direction::South });
    game.settle();
    assert_eq!(game.tiles_of("SolarPanel").len(), 2, "{}", game.board().hint);
    assert!(game.world.has_floor(Tile::new(4, 5)) && game.board().focus.1.y == 5);
}
