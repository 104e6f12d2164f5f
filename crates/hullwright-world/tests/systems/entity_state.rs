//! Entity state comes with its entity, and goes with it.

use crate::support::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Charge(u32);

impl State for Charge {
    const NAME: &'static str = "cells.charge";
}

system!(Cells { removed: Vec<(EntityId, bool, u32)> }, "cells", |setup| setup
.entity_state::<Charge>()
.at_spawn(|def| (def.id == "Probe").then_some(Charge(5)))
.on_removed(|world, gone, charge| {
    world.system_mut::<Self>().removed.push((gone.entity, gone.is_unloaded, charge.0));
}));

#[test]
fn at_spawn_gives_state_by_definition() {
    let mut world = World::new(rules::<Cells>());
    let [probe, rock] = ["Probe", "Rock"].map(|id| spawn(&mut world, id, HERE));
    assert_eq!(world.state(probe), Some(&Charge(5)));
    assert_eq!(world.state::<Charge>(rock), None);
}

#[test]
fn at_spawn_gives_state_to_an_older_save() {
    let mut old = World::new(no_systems());
    let probes = [HERE, FAR].map(|tile| spawn(&mut old, "Probe", tile));
    let load = unload(&mut old, FAR);
    let mut world = reopen(&old, rules::<Cells>());
    world.apply(load).unwrap();
    assert_eq!(probes.map(|probe| world.state(probe)), [Some(&Charge(5)); 2]);
}

#[test]
fn state_that_was_taken_stays_away() {
    let mut world = World::new(rules::<Cells>());
    let probe = spawn(&mut world, "Probe", HERE);
    handle(&mut world, |world| assert_eq!(world.take_state(probe), Some(Charge(5))));
    let mut world = reopen(&reopen(&world, no_systems()), rules::<Cells>());
    let load = unload(&mut world, HERE);
    world.apply(load).unwrap();
    assert_eq!(world.state::<Charge>(probe), None);
    world.apply(Command::Delete { entity: probe }).unwrap();
    assert_eq!(world.system::<Cells>().removed, []);
}

#[test]
fn on_removed_tells_deleting_from_unloading() {
    let mut world = World::new(rules::<Cells>());
    let [near, far] = [HERE, FAR].map(|tile| spawn(&mut world, "Probe", tile));
    handle(&mut world, |world| world.state_mut::<Charge>(near).unwrap().0 = 9);
    world.apply(Command::Delete { entity: near }).unwrap();
    unload(&mut world, FAR);
    assert_eq!(world.system::<Cells>().removed, [(near, false, 9), (far, true, 5)]);
    let next = spawn(&mut world, "Rock", HERE);
    assert_eq!(world.state::<Charge>(next), None);
}
