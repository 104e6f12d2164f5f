//! A session with no window and no network.

use std::sync::Arc;

use bevy_hullwright::hullwright::prelude::*;
use bevy_hullwright::hullwright::save::Store;
use bevy_hullwright::hullwright::{self, Length};
use shipyard::protocol::{Board, Deed, Plan, Pointer, Request, Seat, Stage, Tone, Voyage};
use shipyard::session::{Session, own_pack};

struct Game {
    session: Session,
    world: World,
    seat: Seat,
}

impl Game {
    fn open(store: Option<Store>) -> Self {
        let mut world = World::new(hullwright::load(&[hullwright::built_in_pack(), own_pack()]));
        let locale = Arc::new(world.rules().locale(Locale::ENGLISH));
        let mut session = Session::open(&mut world, store, locale).unwrap();
        Self { seat: session.join(&mut world).unwrap(), session, world }
    }

    fn new() -> Self {
        Self::open(Some(Store::in_memory()))
    }

    fn board(&self) -> Board {
        self.session.board(&self.world, self.seat)
    }

    fn voyage(&self) -> Voyage {
        self.board().voyage.unwrap()
    }

    fn ask(&mut self, request: Request) -> Result<(), String> {
        let before = self.board().notice;
        self.session.handle(&mut self.world, self.seat, request);
        Some(self.board().notice)
            .filter(|notice| *notice != before)
            .map_or(Ok(()), |(_, why)| Err(why))
    }

    fn buy(&mut self, offer: &str, x: i32, y: i32) {
        for request in [
            Request::OpenShop,
            Request::Buy(offer.into()),
            Request::Click(Tile::new(x, y)),
            Request::CloseShop,
        ] {
            self.ask(request).unwrap_or_else(|why| panic!("{offer}: {why}"));
        }
    }

    fn build(&mut self, blueprint: &str, tiles: &[(i32, i32)]) -> Result<(), String> {
        let sites = tiles.iter().map(|&(x, y)| Tile::new(x, y).centre()).collect();
        self.ask(Request::Build {
            plan: Plan { blueprint: blueprint.into(), facing: Direction::South },
            sites,
        })
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.tick().for_each(|event| self.session.hear(&event));
            self.session.tick(&mut self.world);
        }
    }

    /// Until the crew have done all that they can.
    fn settle(&mut self) {
        self.run(40);
        for _ in 0..2000 {
            self.run(20);
            if !self.world.entities().any(EntityRef::is_awake) {
                return;
            }
        }
        panic!("the crew never rest");
    }

    fn fight(&mut self) -> String {
        self.settle();
        self.ask(Request::Battle).unwrap();
        while matches!(self.voyage().stage, Stage::Battle(_)) {
            self.run(20);
        }
        self.voyage().report.unwrap().1.title
    }

    fn on(&self, x: i32, y: i32) -> Option<EntityRef<'_>> {
        self.world.anchored_on(Tile::new(x, y)).next()
    }

    fn count(&self, prototype: &str) -> usize {
        self.world.entities().filter(|entity| entity.prototype() == prototype).count()
    }
}

#[test]
fn a_ship_that_grows_beats_every_raider() {
    let mut game = Game::new();
    game.buy("Cannon", 4, 2);
    game.buy("Deckhand", 4, -1);
    game.buy("Furnace", -6, 2);
    assert_eq!(game.fight(), "Victory");
    game.buy("ShellPress", -1, 2);
    game.build("Duct", &[(0, 2), (1, 2), (2, 2), (3, 2)]).unwrap();
    game.buy("Rigger", 3, -1);
    assert_eq!(game.fight(), "Victory");
    game.buy("ShieldGenerator", 4, -2);
    assert_eq!(game.fight(), "Victory");
    game.build("Cannon", &[(1, -2)]).unwrap();
    assert_eq!(game.fight(), "Victory");
    game.build("Cannon", &[(-1, -2)]).unwrap();
    game.build("ShieldGenerator", &[(5, -3)]).unwrap();
    game.build("SensorComputer", &[(8, 1)]).unwrap();
    assert_eq!(game.fight(), "The lanes are clear!");
    assert_eq!(game.count("RaiderWall"), 0);
}

#[test]
fn one_that_does_not_is_stopped_but_never_stuck() {
    let mut game = Game::new();
    assert_ne!(game.fight(), "Victory");
    assert_eq!(game.voyage().credits, 220);
    game.buy("Cannon", 4, 2);
    let results = [0; 4].map(|_| game.fight());
    assert!(results[0] == "Victory" && game.voyage().victories < 4, "{results:?}");
}

#[test]
fn a_battle_is_the_same_each_time_uses_shells_and_leaves_damage_that_is_mended() {
    let [mut game, again] = [0; 2].map(|_| {
        let mut game = Game::new();
        game.buy("Cannon", 4, 2);
        game.settle();
        game.ask(Request::Battle).unwrap();
        game
    });
    let (walls, mut girders, mut shots) = (game.count("Wall"), 0, 0);
    while matches!(game.voyage().stage, Stage::Battle(_)) {
        let is_shell =
            |event: &Event| matches!(event, Event::Unmade { good, .. } if good.id() == "Shell");
        shots += game.world.tick().filter(is_shell).count();
        game.session.tick(&mut game.world);
        girders = girders.max(walls - game.count("Wall"));
    }
    let mut again = again;
    again.run((game.world.now() - again.world.now()).0 as u32);
    assert_eq!(again.world.hash(), game.world.hash());
    assert!(shots >= 4 && girders > 0, "{shots} shots and {girders} girders");
    game.settle();
    assert_eq!(game.count("Wall"), walls);
}

#[test]
fn a_player_cannot_touch_anothers_purchase_or_plan() {
    let mut game = Game::new();
    game.build("Wall", &[(1, 3)]).unwrap();
    game.ask(Request::OpenShop).unwrap();
    game.ask(Request::Buy("Cannon".into())).unwrap();
    game.seat = game.session.join(&mut game.world).unwrap();
    for request in [
        Request::Click(Tile::new(4, 2)),
        Request::Cancel,
        Request::CloseShop,
        Request::Undo,
        Request::Battle,
    ] {
        assert_eq!(game.ask(request), Err("Player 1 is in the shop.".into()));
    }
    assert_eq!(
        game.ask(Request::Clear(vec![Tile::new(1, 3)])),
        Err("That is player 1's plan.".into())
    );
    game.build("Wall", &[(0, 3)]).unwrap();
    game.ask(Request::Clear(vec![Tile::new(0, 3)])).unwrap();
}

#[test]
fn requests_far_out_of_range_are_refused() {
    let (mut game, far) = (
        Game::new(),
        Position {
            x: Length(i32::MAX),
            y: Length(i32::MIN),
            deck: i16::MIN,
            ..Position::default()
        },
    );
    let plan = Plan { blueprint: "Wall".into(), facing: Direction::East };
    let before = game.world.hash();
    game.ask(Request::Point(Pointer { at: Some(far), entity: None, plan: Some(plan.clone()) }))
        .unwrap();
    for request in [
        Request::Build { plan: plan.clone(), sites: vec![far] },
        Request::Build { plan, sites: vec![Position::default(); 300] },
        Request::Clear(vec![Tile::new(i32::MAX, i32::MIN)]),
        Request::Do(Deed::RebuildAs("Railgun".into())),
        Request::Buy("Nothing".into()),
    ] {
        assert!(game.ask(request.clone()).is_err(), "{request:?}");
    }
    assert!(game.build("CargoSource", &[(0, 0)]).is_err());
    assert_eq!(game.world.hash(), before);
}

#[test]
fn things_say_why_they_are_stuck_and_crew_show_their_tree() {
    let mut game = Game::new();
    game.build("Railgun", &[(4, 2)]).unwrap();
    game.build("Wall", &[(1, 3)]).unwrap();
    game.run(20);
    let find = |game: &Game, is_it: fn(&EntityRef<'_>) -> bool| {
        game.world.entities().find(is_it).map(EntityRef::id)
    };
    game.ask(Request::Point(Pointer {
        entity: find(&game, |it| it.ghost().is_some()),
        ..Pointer::default()
    }))
    .unwrap();
    let card = game.board().hovered.unwrap();
    assert_eq!(card.title, "Railgun (planned)");
    assert!(
        card.lines.iter().any(|(tone, line)| *tone == Tone::Bad && line.contains("railgun board")),
        "{card:?}"
    );

    game.ask(Request::Select(find(&game, |it| it.is_crew()))).unwrap();
    let tree = game.board().selected.unwrap().tree;
    assert!(
        tree.iter().any(|(_, tone, text)| *tone == Tone::Busy && text.contains("steel")),
        "{tree:?}"
    );
}

#[test]
fn a_name_that_a_guest_makes_up_is_refused_and_not_kept() {
    let made_up = || String::from("MadeUpByAGuest");
    let plan = Plan { blueprint: made_up(), facing: Direction::South };
    let at = Tile::new(1, 3).centre();
    for mut game in [Game::new(), Game::open(None)] {
        _ = game.ask(Request::OpenShop);
        let cargo = game.world.entities().find(|it| it.cargo_block().is_some()).map(EntityRef::id);
        let pointer = Pointer { at: Some(at), entity: cargo, plan: Some(plan.clone()) };
        game.ask(Request::Point(pointer)).unwrap();
        for selected in [cargo, game.on(2, 3).map(EntityRef::id)] {
            game.ask(Request::Select(selected)).unwrap();
            for request in [
                Request::Buy(made_up()),
                Request::Make(made_up()),
                Request::Build { plan: plan.clone(), sites: vec![at] },
                Request::Do(Deed::RebuildAs(made_up())),
                Request::Do(Deed::Sample(Some(made_up()))),
            ] {
                // As the host and the console decode it. A request that failed to decode would drop the guest.
                let sent = postcard::from_bytes(&postcard::to_stdvec(&request).unwrap()).unwrap();
                let typed =
                    serde_json::from_str(&serde_json::to_string(&request).unwrap()).unwrap();
                assert!(game.ask(sent).is_err() && game.ask(typed).is_err(), "{request:?}");
            }
        }
        game.run(5);
    }
    assert_eq!(Name::known(&made_up()), None);
}

#[test]
fn a_selected_wall_can_be_armoured_and_stays_selected() {
    let mut game = Game::new();
    game.ask(Request::Select(game.on(2, 3).map(EntityRef::id))).unwrap();
    game.ask(Request::Do(Deed::RebuildAs("ArmouredWall".into()))).unwrap();
    game.settle();
    assert_eq!(game.board().selected.unwrap().card.title, "Armoured wall");
    game.ask(Request::Do(Deed::TakeApart)).unwrap();
    game.settle();
    assert!(game.on(2, 3).is_none());
}

#[test]
fn a_sandbox_supplies_all_that_building_and_taking_apart_need() {
    let mut game = Game::open(None);
    let wanted = [("Airlock", 0), ("Railgun", 2), ("ArmouredWall", 4)];
    wanted.into_iter().for_each(|(blueprint, x)| game.build(blueprint, &[(x, 1)]).unwrap());
    game.ask(Request::Make("FieldCoil".into())).unwrap();
    game.settle();
    assert_eq!(
        wanted.map(|(_, x)| game.on(x, 1).unwrap().prototype().as_str()),
        wanted.map(|(id, _)| id)
    );
    game.ask(Request::Clear(wanted.map(|(_, x)| Tile::new(x, 1)).into())).unwrap();
    (0..4).for_each(|_| game.settle());
    assert_eq!((game.world.jobs().count(), game.count("Airlock") + game.count("Girder")), (0, 0));
}

/// Seeded damage to the bytes of real requests. Whatever can still be read must be handled without a panic.
#[test]
fn damaged_requests_do_no_harm() {
    use rand_pcg::rand_core::Rng;

    let (mut game, mut random, mut handled) = (Game::new(), rand_pcg::Pcg32::new(1, 1), 0);
    let (entity, plan, tile) = (
        game.world.entities().last().map(EntityRef::id),
        Plan { blueprint: "Duct".into(), facing: Direction::East },
        Tile::new(1, 0),
    );
    let far = Position { x: Length(i32::MAX), y: Length(i32::MIN), ..Position::default() };
    let requests = [
        Request::Point(Pointer { at: Some(far), entity, plan: Some(plan.clone()) }),
        Request::Build { plan, sites: vec![tile.centre(), tile.offset(1, 0).centre()] },
        Request::OpenShop,
        Request::Buy("Cannon".into()),
        Request::Click(tile),
        Request::Click(far.tile()),
        Request::Undo,
        Request::Clear(vec![tile, tile.offset(-3, 1)]),
        Request::Select(entity),
        Request::Do(Deed::Sample(Some("Coal".into()))),
        Request::Do(Deed::TakeApart),
        Request::Make("SteelSheet".into()),
    ];
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for _ in 0..3000 {
        let mut bytes = postcard::to_stdvec(&requests[below(requests.len())]).unwrap();
        for _ in 0..below(3) {
            let at = below(bytes.len());
            bytes[at] ^= 1 << below(8);
        }
        if let Ok(request) = postcard::from_bytes(&bytes) {
            _ = game.ask(request);
            game.run(1);
            handled += 1;
        }
    }
    assert!(handled > 1000);
}
