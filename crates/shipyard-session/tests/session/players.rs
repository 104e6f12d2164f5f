//! Whole games by scripted players, who send only what a person at the window could.

use hullwright::prelude::*;
use shipyard_session::protocol::{Deed, Order, Request, Stage};

use crate::Game;

/// `HULLWRIGHT_GAMES=20` plays more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("HULLWRIGHT_GAMES").map_or(1, |games| games.parse().unwrap())
}

fn row(y: i32, xs: std::ops::RangeInclusive<i32>) -> Vec<(i32, i32)> {
    xs.map(|x| (x, y)).collect()
}

impl Game {
    /// Buys what is in stock and can be paid for.
    fn try_to_buy(&mut self, offer: &str, x: i32, y: i32) -> bool {
        self.ask(Request::OpenShop).unwrap();
        let is_bought = self
            .ask(Request::Buy(offer.into()))
            .and_then(|()| self.ask(Request::Click(Tile::new(x, y))));
        if matches!(self.voyage().stage, Stage::Placing { .. }) {
            self.ask(Request::Cancel).unwrap();
        }
        self.ask(Request::CloseShop).unwrap();
        is_bought.is_ok()
    }

    fn hire(&mut self, offer: &str) {
        let is_hired = [(0, -2), (-1, -2), (0, -1), (-1, -1)]
            .into_iter()
            .any(|(x, y)| self.try_to_buy(offer, x, y));
        assert!(is_hired, "{offer}, with {} credits", self.voyage().credits);
    }

    fn win(&mut self, target: &str) {
        let (before, report) = (self.voyage().victories, self.fight(Some(target)));
        assert_eq!(self.voyage().victories, before + 1, "seed {}: {report:?}", self.world.seed());
    }

    /// What the hints teach for the first two raiders.
    fn after_two_raiders(seed: u64) -> Self {
        let mut game = Self::seeded(seed);
        game.buy("Cannon", 4, 2);
        game.buy("Furnace", -6, 2);
        game.hire("Deckhand");
        game.win("RaiderReactor");
        game.buy("ShieldGenerator", 4, -2);
        game.make("PowerCable", &[(4, -1)]);
        game.win("RaiderReactor");
        game
    }
}

#[test]
fn one_who_only_buys_is_stopped_by_the_third_raider_however_they_aim() {
    let aims = [None, Some("RaiderReactor"), Some("RaiderGun")];
    for (seed, target) in seeds().flat_map(|seed| aims.map(|target| (seed, target))) {
        let mut game = Game::seeded(seed);
        let mut wishes = vec![
            ("Cannon", 4, 2),
            ("Rigger", -4, 1),
            ("ShellPress", -1, 2),
            ("Railgun", 4, 2),
            ("Sensors", -6, 2),
            ("Helm", 8, 0),
            ("Deckhand", -5, 1),
            ("ShieldGenerator", 4, -2),
        ];
        for _ in 0..4 {
            wishes.retain(|&(offer, x, y)| !game.try_to_buy(offer, x, y));
            game.fight(target);
        }
        let victories = game.voyage().victories;
        assert!((1..=2).contains(&victories), "seed {seed}, {target:?}: {victories}");
    }
}

/// Cannons and a bombard inside the hull, fed by presses, a duct and a zone, behind many shields.
#[test]
fn a_gunboat_beats_every_raider() {
    for seed in seeds() {
        let mut game = Game::after_two_raiders(seed);
        game.buy("ShellPress", -1, 2);
        game.hire("Rigger");
        game.make("CoalGenerator", &[(5, -1)]);
        game.make("Cannon", &[(3, 1), (5, 1)]);
        game.make("Duct", &row(2, 0..=3));
        assert!(
            game.tooltip(4, 2).contains("A duct feeds it")
                && game.tooltip(3, 1).contains("by hand")
        );
        game.order(Order::AddZone(Tile::new(1, 1), Tile::new(1, 1)));
        let zone = game.voyage().orders.zones[0].id;
        game.order(Order::SetZone { zone, items: Some(vec!["Shell".into()]), priority: 0 });
        game.order(Order::Bill { item: "Shell".into(), count: 120 });
        game.make("SensorComputer", &[(8, 1)]);
        game.win("RaiderReactor");

        game.hire("Rigger");
        game.make("PowerCable", &[(-5, 1)]);
        game.make("Bombard", &[(-5, 2)]);
        game.make("ShellPress", &[(-6, 3)]);
        game.make("CoalGenerator", &[(-4, 1)]);
        game.make("ShieldGenerator", &[(3, -1), (-4, -1)]);
        game.make("HelmComputer", &[(8, -1)]);
        game.win("RaiderReactor");

        game.hire("Deckhand");
        game.make("CoalGenerator", &[(-2, 1)]);
        game.make("ShieldGenerator", &[(-5, -1)]);
        game.make("Cannon", &[(0, 1)]);
        game.win("RaiderReactor");
        assert_eq!(game.count("RaiderWall"), 0);
    }
}

/// Lances on new decks outside the hull, each with its own generator, and an armoured bow. It makes no shells.
#[test]
fn a_lancer_beats_every_raider() {
    for seed in seeds() {
        let mut game = Game::after_two_raiders(seed);
        game.hire("Rigger");
        game.ask(Request::Clear(vec![Tile::new(3, 4), Tile::new(3, -4), Tile::new(9, 0)])).unwrap();
        game.settle();
        let lance = |game: &mut Game, y: i32| {
            game.make("PlatingFloor", &row(y, 2..=8));
            game.make("Lance", &[(4, y)]);
            game.make("CoalGenerator", &[(2, y)]);
            game.make("PowerCable", &[(3, y)]);
        };
        lance(&mut game, 5);
        game.make("SensorComputer", &[(8, 1)]);
        game.make("ArmouredWall", &[(9, 0)]);
        game.win("RaiderReactor");

        game.hire("Rigger");
        lance(&mut game, -5);
        game.make("HelmComputer", &[(8, -1)]);
        for y in [-2, -1, 1, 2] {
            game.ask(Request::Select(game.on(6, y).map(EntityRef::id))).unwrap();
            game.ask(Request::Do(Deed::RebuildAs("ArmouredWall".into()))).unwrap();
        }
        game.win("RaiderReactor");

        game.hire("Deckhand");
        game.make("BatteryBank", &[(5, -1)]);
        game.make("ShieldGenerator", &[(3, -1)]);
        game.win("RaiderReactor");
    }
}
