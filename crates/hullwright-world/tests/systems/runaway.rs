//! Systems that set each other off without end are stopped, and the world goes on.

use hullwright_core::{Angle, Decimal};

use crate::support::*;

system!(Ping {}, "ping", |setup| setup
    .listen(Changes::SPAWNED, |def| def.id == "Probe")
    .on_change(|_, _| {})
    .on_settle(|world| world.request_settle::<Pong>()));
system!(Pong {}, "pong", |setup| setup.on_settle(|world| world.request_settle::<Ping>()));

system!(Echo {}, "echo", |setup| setup.on_event(|world, event| {
    if matches!(event, Event::Spawned { prototype, .. } if *prototype == "Probe") {
        world.emit(event.clone());
    }
}));

// Each answer is two changes, so memory runs out long before the rounds do.
system!(Spinner { turns: u32 }, "spinner", |setup| setup
    .listen(Changes::SPAWNED | Changes::TURNED, |def| def.id == "Probe")
    .on_change(|world, change| {
        let turns = &mut world.system_mut::<Self>().turns;
        *turns += 1;
        assert!(*turns < 2_000_000, "it was not stopped");
        for degrees in [90, 180] {
            world.rotate(change.entity().unwrap(), Angle::from_degrees(Decimal::whole(degrees)));
        }
    }));

system!(Chorus { voices: u32 }, "chorus", |setup| setup.on_event(|world, event| {
    if matches!(event, Event::Spawned { prototype, .. } if *prototype == "Probe") {
        let voices = &mut world.system_mut::<Self>().voices;
        *voices += 1;
        assert!(*voices < 2_000_000, "it was not stopped");
        (0..2).for_each(|_| world.emit(event.clone()));
    }
}));

fn check_is_stopped(rules: Rules, blamed: &str) {
    let runaways = |world: &mut World| {
        Vec::from_iter(world.tick().filter(|event| matches!(event, Event::Runaway { .. })))
    };
    let mut world = World::new(rules);
    spawn(&mut world, "Probe", HERE);
    assert_eq!(runaways(&mut world), [Event::Runaway { prototype: blamed.into(), graph: None }]);
    spawn(&mut world, "Rock", HERE);
    assert_eq!(runaways(&mut world), []);
}

#[test]
fn two_systems_that_feed_each_other_are_stopped() {
    check_is_stopped(rules_of(Registry::default().system::<Ping>().system::<Pong>()), "ping");
}

#[test]
fn an_event_that_causes_itself_is_stopped() {
    check_is_stopped(rules::<Echo>(), "events");
}

#[test]
fn changes_that_multiply_are_stopped() {
    check_is_stopped(rules::<Spinner>(), "spinner");
}

#[test]
fn events_that_multiply_are_stopped() {
    check_is_stopped(rules::<Chorus>(), "events");
}
