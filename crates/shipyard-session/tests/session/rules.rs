//! What a player may ask for, and what they are told.

use hullwright::Length;
use hullwright::prelude::*;
use shipyard_session::protocol::{Deed, Order, Plan, Pointer, PowerChange, Request, Tone};

use crate::Game;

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
        Request::Aim(Some(far.tile())),
        Request::Replay(true),
        Request::Order(Order::AddZone(Tile::new(0, 0), far.tile())),
        Request::Order(Order::Copy(Tile::new(i32::MIN, 0), Tile::new(i32::MAX, 0))),
        Request::Order(Order::Paste {
            blueprint: usize::MAX,
            at: far.tile(),
            facing: Direction::West,
        }),
        Request::Order(Order::Bill { item: "Shell".into(), count: u32::MAX }),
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
        let crew = game.world.entities().find(|it| it.is_crew()).unwrap().id();
        let pointer = Pointer { at: Some(at), entity: cargo, plan: Some(plan.clone()) };
        game.ask(Request::Point(pointer)).unwrap();
        for selected in [cargo, game.on(2, 3).map(EntityRef::id)] {
            game.ask(Request::Select(selected)).unwrap();
            for request in [
                Request::Buy(made_up()),
                Request::Make(made_up()),
                Request::Order(Order::Bill { item: made_up(), count: 1 }),
                Request::Order(Order::Duty { crew, work: made_up(), is_allowed: true }),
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
        Request::CloseShop,
        Request::Battle,
        Request::Replay(true),
        Request::Aim(Some(Tile::new(19, 0))),
        Request::Power { system: entity.unwrap(), change: PowerChange::First },
        Request::Order(Order::AddZone(tile, tile.offset(2, 2))),
        Request::Order(Order::Bill { item: "SteelRod".into(), count: 4 }),
        Request::Order(Order::Copy(tile, tile.offset(2, 1))),
        Request::Order(Order::Paste { blueprint: 0, at: tile, facing: Direction::East }),
        Request::Order(Order::Forget(0)),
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

#[test]
fn a_site_is_refused_in_a_players_words_but_not_the_one_just_planned() {
    let mut game = Game::new();
    let point = |game: &mut Game, x, y| {
        let plan = Some(Plan { blueprint: "Silo".into(), facing: Direction::South });
        game.ask(Request::Point(Pointer {
            at: Some(Tile::new(x, y).centre()),
            entity: None,
            plan,
        }))
        .unwrap();
        game.board().misfit
    };
    game.make("Bin", &[(0, 3)]);
    assert_eq!(point(&mut game, 1, 3), None);
    assert_eq!(
        point(&mut game, 0, 3).unwrap(),
        "It cannot be built there: a duct, a store or a machine is in the way."
    );
    game.build("Silo", &[(1, 3)]).unwrap();
    assert_eq!([(1, 3), (1, 1)].map(|(x, y)| point(&mut game, x, y)), [None, None]);
    assert_eq!(point(&mut game, 1, 3).unwrap(), "Something is already planned there.");
    assert!(game.tooltip(0, 3).contains("Put an inserter"));
}

#[test]
fn ghosts_look_like_what_they_will_be_and_a_cable_can_be_planned_under_one() {
    let mut game = Game::new();
    for (blueprint, at) in [("Cannon", (3, 2)), ("ShieldGenerator", (5, 2)), ("PowerCable", (3, 2))]
    {
        game.build(blueprint, &[at]).unwrap();
    }
    assert!(game.build("Duct", &[(3, 2)]).is_err());
    let ghosts = game.world.entities().filter(|entity| entity.ghost().is_some());
    let mut looks = Vec::from_iter(ghosts.map(|ghost| ghost.view().prototype.as_str()));
    looks.sort_unstable();
    assert_eq!(looks, ["Cannon", "PowerCable", "ShieldGenerator"]);
    game.settle();
    assert_eq!(game.world.anchored_on(Tile::new(3, 2)).count(), 2);
}

#[test]
fn a_gun_tells_its_shells_and_what_it_lacks_and_the_shop_puts_one_on_a_cable() {
    let mut game = Game::new();
    game.make("Cannon", &[(-1, 2)]);
    let card = game.tooltip(-1, 2);
    assert!(card.contains("Shells: 12.") && card.contains("It lacks a power cable"), "{card}");
    assert!(!card.contains("nothing is linked") && !card.contains("board"), "{card}");
    assert!(game.board().hint.contains("drag a power cable"));

    game.make("PowerCable", &[(4, 2)]);
    game.buy("Cannon", 4, 2);
    game.ask(Request::Battle).unwrap();
    assert!(game.tiles_of("Cannon").contains(&Tile::new(4, 2)));
}

#[test]
fn the_campaigns_content_has_no_fault() {
    let problems = crate::RULES.problems();
    assert!(problems.is_empty(), "{problems:#?}");
}
