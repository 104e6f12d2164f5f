//! State of the world, of entities and of regions is saved, hashed, upgraded and never lost.

use std::collections::BTreeMap;

use hullwright_world::system::hooks::{Loaded, Unloaded};

use crate::support::*;

/// A value in one shape and version, for each of the three owners.
trait Shape: Clone + std::fmt::Debug + Default + Send + Sync + State {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Old {
    degrees: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Wider {
    #[serde(default)]
    is_burning: bool,
    degrees: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Upgraded {
    text: String,
}

/// Has another shape, but the version of [`Old`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Broken {
    degrees: String,
}

impl State for Old {
    const NAME: &'static str = "old";
}

impl State for Wider {
    const NAME: &'static str = "wider";
}

impl State for Broken {
    const NAME: &'static str = "broken";
}

impl State for Upgraded {
    const NAME: &'static str = "upgraded";
    const VERSION: u32 = 2;

    fn upgrade(version: u32, old: &Stored) -> Result<Self, DataError> {
        let Old { degrees } = old.read(Self::NAME)?;
        Ok(Self { text: format!("{degrees} from {version}") })
    }
}

impl<T: Clone + std::fmt::Debug + Default + Send + Sync + State> Shape for T {}

const NAMES: [&str; 3] = ["heat", "heat.entity", "heat.region"];

/// Saves a shape under one of the [`NAMES`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Named<T, const N: usize>(T);

impl<T: Shape, const N: usize> State for Named<T, N> {
    const NAME: &'static str = NAMES[N];
    const VERSION: u32 = T::VERSION;

    fn upgrade(version: u32, old: &Stored) -> Result<Self, DataError> {
        T::upgrade(version, old).map(Self)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Heat<W, E, R> {
    world: W,
    #[serde(skip)]
    regions: BTreeMap<Region, R>,
    #[serde(skip)]
    entities: std::marker::PhantomData<E>,
}

impl<W: Shape, E: Shape, R: Shape> State for Heat<W, E, R> {
    const NAME: &'static str = NAMES[0];
    const VERSION: u32 = W::VERSION;

    fn upgrade(version: u32, old: &Stored) -> Result<Self, DataError> {
        Ok(Self { world: W::upgrade(version, old)?, ..Self::default() })
    }
}

impl<W: Shape, E: Shape, R: Shape> System for Heat<W, E, R> {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.entity_state::<Named<E, 1>>();
        setup
            .region_state::<Named<R, 2>>(
                |world, region| world.system::<Self>().regions.get(&region).cloned().map(Named),
                |_, _| true,
                |world, region, own| _ = world.system_mut::<Self>().regions.insert(region, own.0),
            )
            .on::<Unloaded>(|world, hook| {
                world.system_mut::<Self>().regions.remove(&hook.region);
            });
    }
}

type All<T> = Heat<T, T, T>;

fn set<T: Shape>(world: &mut World, owner: usize, rock: EntityId, value: T) {
    handle(world, |world| match owner {
        0 => world.system_mut::<All<T>>().world = value,
        1 => world.set_state(rock, Named::<T, 1>(value)),
        _ => {
            world.system_mut::<All<T>>().regions.insert(FAR.region(), value);
            world.mark_region_changed(FAR.region());
        }
    });
}

fn get<T: Shape>(world: &World, rock: EntityId) -> [Option<T>; 3] {
    let heat = world.system::<All<T>>();
    let own = world.state::<Named<T, 1>>(rock).map(|own| own.0.clone());
    [Some(heat.world.clone()), own, heat.regions.get(&FAR.region()).cloned()]
}

fn heated() -> (World, EntityId) {
    let mut world = World::new(rules::<All<Old>>());
    let rock = spawn(&mut world, "Rock", FAR);
    (0..3).for_each(|owner| set(&mut world, owner, rock, Old { degrees: 7 }));
    (world, rock)
}

fn all<T: Clone>(value: T) -> [Option<T>; 3] {
    [(); 3].map(|()| Some(value.clone()))
}

fn unreadable_key(error: RestoreError) -> Name {
    match error {
        RestoreError::Unreadable(error) => error.key,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_kind_of_state_is_in_the_hash() {
    for (owner, name) in NAMES.into_iter().enumerate() {
        let (mut world, rock) = heated();
        let before = world.hash();
        set(&mut world, owner, rock, Old { degrees: 8 });
        assert_ne!(world.hash(), before, "{name}");
        set(&mut world, owner, rock, Old { degrees: 7 });
        assert_eq!(world.hash(), before, "{name}");
    }
}

#[test]
fn state_survives_a_restore() {
    let (world, rock) = heated();
    let again = reopen(&world, rules::<All<Old>>());
    assert_eq!(get(&again, rock), all(Old { degrees: 7 }));
    assert_eq!(again.hash(), world.hash());
}

#[test]
fn state_goes_and_comes_with_its_region() {
    let (mut world, rock) = heated();
    let before = world.hash();
    let load = unload(&mut world, FAR);
    assert_eq!(get(&world, rock), [Some(Old { degrees: 7 }), None, None]);
    world.apply(through_json(&load)).unwrap();
    assert_eq!(get(&world, rock), all(Old { degrees: 7 }));
    assert_eq!(world.hash(), before);
}

#[test]
fn a_region_with_nothing_but_state_is_saved() {
    let (mut world, rock) = heated();
    world.apply(Command::Delete { entity: rock }).unwrap();
    let mut again = reopen(&world, rules::<All<Old>>());
    let load = unload(&mut again, FAR);
    again.apply(load).unwrap();
    assert_eq!(get(&again, rock)[2], Some(Old { degrees: 7 }));
    assert_eq!(again.hash(), world.hash());
}

#[test]
fn state_may_gain_a_defaulted_field() {
    let (world, rock) = heated();
    let again = reopen(&world, rules::<All<Wider>>());
    assert_eq!(get(&again, rock), all(Wider { is_burning: false, degrees: 7 }));
}

#[test]
fn an_older_version_is_upgraded_once() {
    let (mut world, rock) = heated();
    let upgraded = all(Upgraded { text: "7 from 1".into() });
    let again = reopen(&world, rules::<All<Upgraded>>());
    assert_eq!(get(&again, rock), upgraded);
    assert_eq!(get(&reopen(&again, rules::<All<Upgraded>>()), rock), upgraded);

    let load = unload(&mut world, FAR);
    let mut again = reopen(&world, rules::<All<Upgraded>>());
    again.apply(load).unwrap();
    assert_eq!(get(&again, rock), upgraded);
}

/// Rules that read one owner's state as `Bad`, and that of the others as `T`.
fn misreading<T: Shape, Bad: Shape>(owner: usize) -> Rules {
    [rules::<Heat<Bad, T, T>>, rules::<Heat<T, Bad, T>>, rules::<Heat<T, T, Bad>>][owner]()
}

fn check_is_not_opened<T: Shape, Bad: Shape>(mut world: World) {
    let (saved, before) = (world.snapshot(), world.hash());
    for (owner, name) in NAMES.into_iter().enumerate() {
        let error = world.reload(misreading::<T, Bad>(owner), &saved).unwrap_err();
        assert_eq!(unreadable_key(error), name);
        assert_eq!(world.hash(), before);
    }
    let load = unload(&mut world, FAR);
    for owner in [1, 2] {
        let mut other = reopen(&world, misreading::<T, Bad>(owner));
        let Err(Refusal::Restore(error)) = other.apply(load.clone()) else { panic!("it loaded") };
        assert_eq!(unreadable_key(error), NAMES[owner]);
        assert_eq!(other.hash(), world.hash());
        assert_eq!(other.drain_events().count(), 0);

        let mut mended = reopen(&other, rules::<All<T>>());
        mended.apply(load.clone()).unwrap();
        assert_eq!(mended.hash(), before);
    }
}

#[test]
fn a_newer_version_is_not_opened() {
    check_is_not_opened::<Upgraded, Old>(reopen(&heated().0, rules::<All<Upgraded>>()));
}

#[test]
fn another_shape_is_not_opened() {
    check_is_not_opened::<Old, Broken>(heated().0);
}

fn missing_states(world: &mut World) -> Vec<&'static str> {
    let state = |event| match event {
        Event::Missing { kind, id } if kind == "state" => Some(id.as_str()),
        _ => None,
    };
    let mut names: Vec<_> = world.drain_events().filter_map(state).collect();
    names.sort_unstable();
    names
}

#[test]
fn state_of_an_absent_system_is_reported_and_kept() {
    let (world, rock) = heated();
    let mut without = reopen(&world, no_systems());
    assert_eq!(missing_states(&mut without), NAMES);
    assert_eq!(without.hash(), world.hash());

    let load = unload(&mut without, FAR);
    without.apply(load).unwrap();
    assert_eq!(missing_states(&mut without), NAMES[1..]);
    without.apply(Command::Move { entity: rock, to: HERE.into() }).unwrap();

    let mut back = reopen(&reopen(&without, no_systems()), rules::<All<Old>>());
    assert!(missing_states(&mut back).is_empty());
    assert_eq!(get(&back, rock), all(Old { degrees: 7 }));
}

system!(Fussy {}, "fussy", |setup| setup
    .on::<Loaded>(|_, hook| hook.refusal = Some(Refusal::NothingHappens)));

#[test]
fn a_refusal_on_the_loaded_hook_fails_a_restore_but_leaves_a_region_in() {
    let mut world = World::new(rules::<Fussy>());
    let rock = spawn(&mut world, "Rock", FAR);
    let restored = World::restore(rules::<Fussy>(), &world.snapshot());
    assert_eq!(restored.err(), Some(RestoreError::Damaged));
    let load = unload(&mut world, FAR);
    assert_eq!(world.apply(load), Err(Refusal::NothingHappens));
    assert!(world.entity(rock).is_some());
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Purse<const START: u32> {
    coins: u32,
}

impl<const START: u32> Default for Purse<START> {
    fn default() -> Self {
        Self { coins: START }
    }
}

impl<const START: u32> State for Purse<START> {
    const NAME: &'static str = "purse";
}

impl<const START: u32> System for Purse<START> {
    fn setup(_: &mut Setup<'_, Self>) {}
}

#[test]
fn a_save_does_not_follow_a_change_to_the_default() {
    let world = reopen(&World::new(rules::<Purse<100>>()), rules::<Purse<50>>());
    assert_eq!(world.system::<Purse<50>>().coins, 100);
}
