//! A kind of work of a game's own.

use hullwright_world::work::{Wait, WorkKind, WorkStart};

use crate::support::*;

custom!(Dig(u64), "mine.dig");

system!(Mine { finished: u32, cancelled: u32 }, "mine", |setup| {
    let kind = WorkKind {
        finish: |world, _, _| {
            world.system_mut::<Self>().finished += 1;
            Err(Refusal::NothingHappens)
        },
        cancel: |world, _, _| world.system_mut::<Self>().cancelled += 1,
        is_delicate: false,
        changes_target: false,
    };
    setup.work(Dig::NAME, kind).act(|world, user, Dig(ticks)| {
        let (kind, name, ticks) = (Dig::NAME.into(), "ore".into(), Ticks(ticks));
        let start = WorkStart { kind, name, ticks, click: None, fuel: None, shown_on: None };
        assert_eq!(world.schedule_work(user, start), Wait::Started);
        Ok(())
    })
});

fn digging() -> (World, EntityId) {
    let mut world = World::new(rules::<Mine>());
    let user = world.create(Command::spawn_actor(HERE)).unwrap();
    world.act(user, Act::custom(&Dig(5))).unwrap();
    world.run(Ticks(4));
    (world, user)
}

fn counts(world: &World) -> (u32, u32) {
    (world.system::<Mine>().finished, world.system::<Mine>().cancelled)
}

#[test]
fn work_finishes_on_time_across_a_restore_and_its_refusal_is_an_event() {
    let (world, user) = digging();
    let mut world = reopen(&world, rules::<Mine>());
    assert_eq!(counts(&world), (0, 0));
    let refused = Event::Refused { user, refusal: Refusal::NothingHappens.into() };
    assert!(world.run(Ticks(1)).contains(&refused));
    assert_eq!(counts(&world), (1, 0));
}

#[test]
fn moving_cancelling_or_unloading_cuts_work_short() {
    let commands: [fn(EntityId) -> Command; 3] = [
        |entity| Command::Move { entity, to: FAR.into() },
        |user| Command::Act { user, act: Act::Cancel },
        |_| Command::Unload { region: HERE.region() },
    ];
    for command in commands {
        let (mut world, user) = digging();
        world.apply(command(user)).unwrap();
        world.run(Ticks(5));
        assert_eq!(counts(&world), (0, 1), "{:?}", command(user));
    }
}

#[test]
fn work_of_an_absent_system_ends_in_a_refusal() {
    let (world, user) = digging();
    let refused = Event::Refused { user, refusal: Refusal::NoSystem(Dig::NAME.into()).into() };
    assert!(reopen(&world, no_systems()).run(Ticks(1)).contains(&refused));
}
