//! A game's own commands, acts, events, refusals and hooks, with no standard system.

use std::fmt;

use hullwright_content::Message;

use crate::support::*;

custom!(Deposit(u32), "bank.deposit");
custom!(Withdraw(u32), "bank.withdraw");
custom!(Paid((EntityId, u32)), "bank.paid");
custom!(Short(u32), "bank.short");
custom!(MisshapenDeposit(String), "bank.deposit");

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} short", self.0)
    }
}

impl PlayerMessage for Short {
    fn message(&self) -> Message {
        Message::new("bank-short")
    }
}

/// A hook by which other systems add to a deposit.
struct Depositing(u32);

system!(Bank { balance: u32 }, "bank", |setup| setup
    .command(|world, Deposit(sum)| {
        let Depositing(sum) = world.raise(Depositing(sum));
        world.system_mut::<Self>().balance += sum;
        Ok(())
    })
    .act(|world, user, Withdraw(sum)| {
        let balance = &mut world.system_mut::<Self>().balance;
        *balance =
            balance.checked_sub(sum).ok_or_else(|| Refusal::custom(&Short(sum - *balance)))?;
        world.emit(Event::custom(&Paid((user, sum))));
        Ok(())
    }));
system!(Doubler {}, "doubler", |setup| setup.on::<Depositing>(|_, hook| hook.0 *= 2));
system!(Bonus {}, "bonus", |setup| setup.on::<Depositing>(|_, hook| hook.0 += 1));
system!(Audit { events: Vec<Event> }, "audit", |setup| setup
    .on_event(|world, event| world.system_mut::<Self>().events.push(event.clone())));

fn with_actor(rules: Rules) -> (World, EntityId) {
    let mut world = World::new(rules);
    let user = world.create(Command::spawn_actor(HERE)).unwrap();
    (world, user)
}

#[test]
fn commands_acts_and_events_go_through_json() {
    let (mut world, user) = with_actor(rules::<Bank>());
    world.apply(through_json(&Command::custom(&Deposit(10)))).unwrap();
    world.act(user, through_json(&Act::custom(&Withdraw(4)))).unwrap();
    assert_eq!(world.system::<Bank>().balance, 6);
    let events = through_json(&world.run(Ticks(1)));
    assert_eq!(Vec::from_iter(events.iter().filter_map(Event::read::<Paid>)), [Paid((user, 4))]);
    assert!(events.iter().all(|event| event.read::<Short>().is_none()));
}

#[test]
fn a_refusal_keeps_its_value_and_its_words() {
    let (mut world, user) = with_actor(rules::<Bank>());
    let refusal = through_json(&world.act(user, Act::custom(&Withdraw(4))).unwrap_err());
    assert_eq!(refusal.read(), Some(Short(4)));
    assert_eq!(refusal.to_string(), "4 short");
    assert_eq!(refusal.message().id, "bank-short");
}

#[test]
fn what_no_system_takes_is_refused_by_name() {
    let (mut world, user) = with_actor(rules::<Bank>());
    let no_system = |name: &str| Err(Refusal::NoSystem(name.into()));
    assert_eq!(world.act(user, Act::custom(&Deposit(1))), no_system("bank.deposit"));
    assert_eq!(world.apply(Command::custom(&Withdraw(1))), no_system("bank.withdraw"));
    assert_eq!(world.act(user, Act::Craft { recipe: "Rock".into() }), no_system("Craft"));
}

#[test]
fn a_command_of_another_shape_is_refused() {
    let outcome = World::new(rules::<Bank>()).apply(Command::custom(&MisshapenDeposit("".into())));
    assert!(matches!(outcome, Err(Refusal::Unreadable(error)) if error.key == "bank.deposit"));
}

#[test]
fn an_actor_who_cannot_act_does_not_reach_the_handler() {
    let (mut world, entity) = with_actor(rules::<Bank>());
    world.apply(Command::SetSwitch { entity, switch: Switch::Incapacitated, on: true }).unwrap();
    assert!(world.act(entity, Act::custom(&Withdraw(0))).is_err());
}

#[test]
fn a_hook_goes_through_its_handlers_in_order() {
    let mut registry = Registry::default();
    registry.system::<Doubler>().system::<Bank>().system::<Bonus>();
    let mut world = World::new(rules_of(&registry));
    world.apply(Command::custom(&Deposit(10))).unwrap();
    assert_eq!(world.system::<Bank>().balance, 21);
}

#[test]
fn on_event_hears_what_the_host_does_however_that_drains() {
    let (mut world, user) =
        with_actor(rules_of(Registry::default().system::<Bank>().system::<Audit>()));
    let mut events = world.run(Ticks(1));
    world.act(user, Act::custom(&Withdraw(0))).unwrap();
    spawn(&mut world, "Rock", HERE);
    events.extend(world.drain_events());
    assert!(events.contains(&Event::custom(&Paid((user, 0)))));
    assert_eq!(world.system::<Audit>().events, events);
}
