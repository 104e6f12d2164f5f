//! Alarms, and the order of what happens in a tick.

use hullwright_world::system::Phase;

use crate::support::*;

const BELL: &str = "clock.bell";

fn log(world: &mut WorldState, what: &str) {
    let line = format!("{what} {}", world.now().0);
    world.system_mut::<Clock>().log.push(line);
}

fn log_and_settle(world: &mut WorldState, what: &str) {
    world.request_settle::<Phases>();
    log(world, what);
}

system!(Clock { log: Vec<String> }, "clock", |setup| setup
    .on_alarm(BELL, |world, _| log(world, "entity"))
    .on_world_alarm(BELL, |world| log(world, "world")));

system!(Phases {}, "phases", |setup| {
    setup.registry().system::<Clock>();
    setup
        .on_tick(Phase::End, |world| log_and_settle(world, "end"))
        .on_tick(Phase::Update, |world| log_and_settle(world, "update"))
        .on_tick(Phase::Start, |world| log_and_settle(world, "start"))
        .on_world_alarm("b", |world| log_and_settle(world, "b"))
        .on_alarm("a", |world, _| log_and_settle(world, "a"))
        .on_settle(|world| log(world, "settle"))
});

system!(Idle {}, "idle", |setup| setup.on_start(|_| ()));

system!(Starter {}, "starter", |setup| {
    setup.registry().system::<Clock>();
    setup.on_start(|world| world.set_world_alarm(BELL.into(), Ticks(5)))
});

fn with_alarms(entity: u64, own: u64) -> (World, EntityId) {
    let mut world = World::new(rules::<Clock>());
    let rock = spawn(&mut world, "Rock", FAR);
    handle(&mut world, |world| {
        world.set_alarm(rock, BELL.into(), Ticks(entity));
        world.set_world_alarm(BELL.into(), Ticks(own));
    });
    (world, rock)
}

fn run(world: &mut World, ticks: u64) -> Vec<String> {
    world.run(Ticks(ticks));
    world.system::<Clock>().log.clone()
}

#[test]
fn an_alarm_rings_once_and_after_a_tick_at_least() {
    assert_eq!(run(&mut with_alarms(3, 0).0, 10), ["world 1", "entity 3"]);
}

#[test]
fn an_alarm_replaces_one_of_its_name() {
    let (mut world, rock) = with_alarms(2, 8);
    handle(&mut world, |world| {
        world.set_alarm(rock, BELL.into(), Ticks(6));
        world.set_world_alarm(BELL.into(), Ticks(4));
    });
    assert_eq!(run(&mut world, 10), ["world 4", "entity 6"]);
}

#[test]
fn an_alarm_that_is_cleared_or_whose_entity_is_deleted_is_silent() {
    let (mut world, entity) = with_alarms(2, 2);
    handle(&mut world, |world| world.clear_world_alarm(BELL.into()));
    world.apply(Command::Delete { entity }).unwrap();
    spawn(&mut world, "Rock", FAR);
    assert!(run(&mut world, 10).is_empty());
}

#[test]
fn alarms_keep_their_time_and_order_across_a_restore() {
    let (mut world, _) = with_alarms(5, 5);
    world.run(Ticks(2));
    let mut again = reopen(&world, rules::<Clock>());
    assert_eq!(run(&mut again, 8), ["entity 5", "world 5"]);
    world.run(Ticks(8));
    assert_eq!(again.hash(), world.hash());
}

#[test]
fn an_alarm_that_fell_due_while_unloaded_rings_after_loading() {
    for (away, rings) in [(2, "entity 5"), (7, "entity 8")] {
        let (mut world, _) = with_alarms(5, 100);
        let load = unload(&mut world, FAR);
        assert!(run(&mut world, away).is_empty());
        world.apply(load).unwrap();
        assert_eq!(run(&mut world, 10), [rings]);
    }
}

#[test]
fn a_restore_does_not_set_the_first_alarm_again() {
    let mut world = World::new(rules::<Starter>());
    world.run(Ticks(2));
    assert_eq!(run(&mut reopen(&world, rules::<Starter>()), 10), ["world 5"]);
}

#[test]
fn a_system_that_is_new_to_a_save_gets_its_first_alarm() {
    let mut world = World::new(rules::<Clock>());
    world.run(Ticks(2));
    assert_eq!(run(&mut reopen(&world, rules::<Starter>()), 10), ["world 7"]);
}

#[test]
fn a_world_alarm_waits_for_its_absent_system() {
    let mut without = reopen(&World::new(rules::<Starter>()), rules::<Idle>());
    without.run(Ticks(20));
    assert_eq!(reopen(&without, rules::<Idle>()).hash(), without.hash());
    assert_eq!(run(&mut reopen(&without, rules::<Starter>()), 10), ["world 21"]);
}

#[test]
fn a_tick_settles_after_each_phase_and_timer() {
    let mut world = World::new(rules::<Phases>());
    let rock = spawn(&mut world, "Rock", HERE);
    handle(&mut world, |world| {
        world.set_alarm(rock, "a".into(), Ticks(1));
        world.set_world_alarm("b".into(), Ticks(1));
    });
    assert_eq!(
        run(&mut world, 1).join(", "),
        "start 0, settle 0, update 1, settle 1, a 1, settle 1, b 1, settle 1, end 1, settle 1"
    );
}

system!(Last {}, "last", |setup| setup
    .listen(Changes::SPAWNED, |_| true)
    .settle_last()
    .on_change(|world, _| log(world, "last")));
system!(First {}, "first", |setup| setup
    .listen(Changes::SPAWNED, |_| true)
    .on_change(|world, _| log(world, "first")));
system!(Second {}, "second", |setup| setup
    .listen(Changes::SPAWNED, |_| true)
    .on_change(|world, _| log(world, "second")));

#[test]
fn systems_settle_in_the_order_of_their_adding_unless_they_ask_to_be_last() {
    let mut registry = Registry::default();
    registry.system::<Clock>().system::<Last>().system::<First>().system::<Second>();
    let mut world = World::new(rules_of(registry.system::<First>()));
    spawn(&mut world, "Rock", HERE);
    assert_eq!(run(&mut world, 0), ["first 0", "second 0", "last 0"]);
}
