use hullwright_power::{PowerConfigured, PowerRefusal};
use hullwright_protocol::{Act, PlayerMessage, Refusal};

use super::*;

fn switch_off(target: EntityId) -> Act {
    Act::custom(&ConfigurePower { target, setting: PowerSetting::On(false) })
}

#[test]
fn an_actor_switches_a_device_in_reach() {
    let mut world = world();
    let [_, lamp] = row(&mut world, ["Panel", "Lamp"]);
    let [near, far] = [2, 8].map(|y| world.create(Command::spawn_actor(Tile::new(1, y))).unwrap());
    assert!(world.act(far, switch_off(lamp)).is_err());
    world.drain_events();
    world.act(near, switch_off(lamp)).unwrap();
    let told = world.drain_events().find_map(|event| event.read::<PowerConfigured>());
    let setting = PowerSetting::On(false);
    assert_eq!(told, Some(PowerConfigured { entity: lamp, setting, user: Some(near) }));
    assert_eq!(status(&world, lamp), Status::SwitchedOff);
    assert!(!is_powered(&world, lamp));
}

#[test]
fn refusals_are_typed_and_have_text() {
    let mut world = world();
    let [fridge, alarm, lamp] = row(&mut world, ["Fridge", "Alarm", "Lamp"]);
    let user = world.create(Command::spawn_actor(Tile::new(1, 2))).unwrap();
    let locale = RULES.locale("en-US");
    for (target, reason) in
        [(fridge, PowerRefusal::NotADevice), (alarm, PowerRefusal::NotAdjustable)]
    {
        let refusal = world.act(user, switch_off(target)).unwrap_err();
        assert_eq!(refusal.read(), Some(reason));
        assert!(locale.has(&refusal.message().id));
    }
    world.apply(Command::SetSwitch { entity: lamp, switch: Switch::Locked, on: true }).unwrap();
    let locked = Refusal::MustBe { switch: Switch::Locked, on: false };
    assert_eq!(world.act(user, switch_off(lamp)), Err(locked));
    world.apply(set(alarm, PowerSetting::On(false))).expect("the host is not bound");
}

#[test]
fn every_status_has_text() {
    use Status::*;
    let locale = RULES.locale("en-US");
    let stops =
        [SwitchedOff, NotAnchored, NoConductor, NoSupply, OutOfFuel, SupplyTooWeak, Outranked];
    for status in stops.into_iter().chain([Running, Idle, Charging, Flat]) {
        assert!(locale.has(&status.message().id), "{status}");
    }
}

#[test]
fn the_network_has_the_last_word_on_powered() {
    let mut world = world();
    let [lamp] = row(&mut world, ["Lamp"]);
    world.apply(Command::SetSwitch { entity: lamp, switch: Switch::Powered, on: true }).unwrap();
    assert!(!is_powered(&world, lamp));
}

#[test]
fn a_click_adds_fuel_and_a_bare_hand_switches() {
    let mut world = world();
    let [burner, lamp] = row(&mut world, ["Burner", "Lamp"]);
    let user = world.create(Command::spawn_actor(Tile::new(0, 2))).unwrap();
    let item = spawn(&mut world, "Coal", 0, 2);
    world.act(user, Act::PickUp { item }).unwrap();
    world.act(user, Act::Use { target: burner }).unwrap();
    assert!(is_powered(&world, lamp));
    world.act(user, Act::Use { target: burner }).unwrap();
    assert_eq!(status(&world, lamp), Status::NoSupply);
}
