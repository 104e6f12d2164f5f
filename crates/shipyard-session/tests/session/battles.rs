//! Power, shells, damage, targets and replays.

use std::fs;

use hullwright::prelude::*;
use hullwright::save::{Saves, Slot};
use shipyard_session::protocol::{BattleView, Fate, PowerChange, Readiness, Request, Stage};

use crate::{Game, rules_with};

impl Game {
    fn with_a_cannon() -> Self {
        let mut game = Self::new();
        game.buy("Cannon", 4, 2);
        game
    }

    /// Against a first raider that is given other fields.
    fn against(fields: &str) -> Self {
        let rules = rules_with(&format!("- {{type: !PartialOnly raider, id: Gnat, {fields}}}"));
        let mut game =
            Self::in_world(World::new(rules), Some(hullwright::save::Store::in_memory()));
        game.buy("Cannon", 4, 2);
        game
    }

    fn battle(&self) -> Option<BattleView> {
        match self.voyage().stage {
            Stage::Battle(battle) => Some(battle),
            _ => None,
        }
    }

    fn readiness(&self) -> Vec<Readiness> {
        self.voyage().systems.iter().map(|system| system.readiness).collect()
    }
}

#[test]
fn a_gun_with_no_cable_never_fires_and_a_loss_still_pays() {
    let mut game = Game::new();
    game.buy("Cannon", -1, 2);
    let report = game.fight(Some("RaiderReactor"));
    assert!(report.title != "Victory" && report.lines[1].1.contains("lacked power"), "{report:?}");
    assert_eq!(game.voyage().credits, 200 - 75 + 20);
}

#[test]
fn the_player_says_what_gets_power() {
    use Readiness::{Off, Ready, ShortOfPower};

    let mut game = Game::with_a_cannon();
    game.buy("ShieldGenerator", 4, -2);
    game.make("PowerCable", &[(4, -1)]);
    game.make("Cannon", &[(3, 1)]);
    game.world.apply(Command::spawn_stack("Shell", 12, Tile::new(5, 1))).unwrap();
    game.settle();
    assert_eq!((game.voyage().demand, game.voyage().supply), (350, 300));
    assert!(game.board().hint.contains("generator"));
    game.engage(None);
    assert_eq!(game.readiness(), [Ready, ShortOfPower, Ready]);
    for (place, change, wanted) in [
        (1, PowerChange::First, [Ready, Ready, ShortOfPower]),
        (0, PowerChange::Off, [Off, Ready, Ready]),
    ] {
        let system = game.voyage().systems[place].entity;
        game.ask(Request::Power { system, change }).unwrap();
        game.run(20);
        assert_eq!(game.readiness(), wanted);
    }
}

#[test]
fn hits_cut_cables_and_the_crew_lay_them_again_under_fire() {
    let mut game = Game::against("hull: 1000, cunning: 100");
    game.engage(None);
    let (cables, spare) =
        (game.count("PowerCable"), game.world.colony_stock(Tile::new(0, 0).grid, "Cable"));
    let mut states = Vec::new();
    while game.is_in_battle() {
        states.extend(game.readiness());
        game.run(5);
    }
    let cut =
        states.iter().position(|state| matches!(state, Readiness::CutOff | Readiness::NoCable));
    assert!(states[cut.expect("the gun is cut off")..].contains(&Readiness::Ready));
    game.settle();
    assert_eq!(game.count("PowerCable"), cables);
    // The salvage of a battle that was not won has ten.
    assert_eq!(game.world.colony_stock(Tile::new(0, 0).grid, "Cable"), spare + Count(10));
}

#[test]
fn a_gun_can_have_a_target_of_its_own_and_a_hit_silences_that() {
    let mut game = Game::against("hull: 1000");
    game.engage(Some("RaiderReactor"));
    let (gun, theirs) = (game.voyage().systems[0].entity, game.tiles_of("RaiderGun")[0]);
    assert_eq!(
        game.ask(Request::Aim(Some(Tile::new(0, 4)))),
        Err("Aim at a part of the raider.".into())
    );
    game.ask(Request::Select(Some(gun))).unwrap();
    game.ask(Request::Aim(Some(theirs))).unwrap();
    game.run(200);
    let battle = game.battle().unwrap();
    assert_eq!(
        (battle.own_targets, battle.silenced),
        (vec![(Tile::new(4, 2), theirs)], vec![theirs])
    );
}

#[test]
fn armour_covers_its_row() {
    let mut game = Game::against("hull: 1000, cunning: 100");
    game.world.apply(Command::lay_floor("Plating", Tile::new(10, 0), Tile::new(10, 0))).unwrap();
    game.world.apply(Command::spawn("ArmouredWall", Tile::new(10, 0))).unwrap();
    game.engage(None);
    let first = loop {
        game.run(5);
        let shots = game.battle().expect("the corridor is shot at").shots.into_iter();
        let mut hits = shots.filter(|shot| shot.to.tile().x <= 10 && shot.fate != Fate::Misses);
        if let Some(shot) = hits.find(|shot| shot.to.tile().y == 0) {
            break shot;
        }
    };
    assert_eq!((first.to.tile(), first.fate), (Tile::new(10, 0), Fate::Hits(0)));
}

#[test]
fn a_replay_shows_the_same_battle_and_leaves_the_present_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Game::open(Some(Saves::in_folder(folder.path()).open(Slot(0)).unwrap()));
    let mut game = open();
    game.buy("Cannon", 4, 2);
    game.engage(Some("RaiderReactor"));
    let watch = |game: &mut Game, is_live: bool| {
        let mut seen = Vec::new();
        while let Some(battle) = game.battle() {
            seen.push((game.world.hash(), BattleView { is_replay: false, ..battle }));
            game.run(20);
            game.session.update(&mut game.world);
            if is_live && seen.len() == 3 {
                game.build("Wall", &[(1, 3)]).unwrap();
            }
        }
        seen.split_off(1)
    };
    let live = watch(&mut game, true);
    game.settle();

    let present = game.world.hash();
    game.ask(Request::Replay(true)).unwrap();
    assert_eq!(game.build("Wall", &[(0, 3)]), Err("Stop the replay first.".into()));
    game.run(50);
    game.ask(Request::Replay(false)).unwrap();
    assert_eq!(game.world.hash(), present);
    game.ask(Request::Replay(true)).unwrap();
    assert_eq!(watch(&mut game, false), live);

    // Quitting in a replay saves the present.
    let present = game.world.hash();
    game.ask(Request::Replay(true)).unwrap();
    game.run(150);
    game.session.save(&mut game.world).unwrap();
    drop(game);
    assert_eq!(open().world.hash(), present);
}

#[test]
fn a_ship_that_the_release_saved_is_wired_and_fights_on() {
    let rules = rules_with(
        "[{type: shop, id: Everything, shelves: [{offers: [Cannon]}]}, {type: ship, id: Rich, parent: FittedWren}]",
    );
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    fs::write(
        saves.path(Slot(0)),
        include_bytes!("../../../hullwright/tests/shipyard/format-1.redb"),
    )
    .unwrap();
    let mut game = Game::in_world(World::new(rules), Some(saves.open(Slot(0)).unwrap()));
    // It has a shield that is half built, and a press in place of its cannon.
    game.ask(Request::Undo).unwrap();
    game.settle();
    assert_eq!((game.readiness(), game.count("Reactor")), (vec![Readiness::Ready; 2], 1));
    assert_eq!(game.fight(Some("RaiderReactor")).title, "Victory");
}
