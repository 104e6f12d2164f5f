//! Snapshots, regions and the host's own data.

use hullwright::prelude::*;
use hullwright::world::Outcome;
use serde::{Deserialize, Serialize};

use crate::{BUILT_IN, SITE, hands, rules_with, workshop};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Owner(String);

impl EntityData for Owner {
    const KEY: &'static str = "Owner";
}

#[test]
fn a_snapshot_goes_on_mid_step_under_edited_content() {
    let (mut world, builder) = workshop(&BUILT_IN);
    let girder = world.create(Command::spawn("Girder", SITE)).unwrap();
    world.apply(Command::set_data(builder, &Owner("Ann".into()))).unwrap();
    world.apply(Command::spawn_stack("SteelSheet", 2, hands(builder))).unwrap();
    world.act(builder, Act::Use { target: girder }).unwrap();
    world.run(Ticks(10));

    // A pack that comes first shifts every index.
    let first = Pack::from_yaml(
        "- {type: entity, id: New}\n- {type: constructionGraph, id: New, start: a, graph: [{node: a, edges: [{to: a}]}]}",
    );
    let mut restored =
        World::restore(hullwright::load(&[first, hullwright::built_in_pack()]), &world.snapshot())
            .unwrap();
    assert_eq!(restored.hash(), world.hash());
    assert_eq!(restored.run(Ticks(30)), world.run(Ticks(30)));
    assert_eq!(restored.anchored_on(SITE).next().unwrap().prototype(), "Wall");
    assert_eq!(restored.entity(builder).unwrap().data(), Some(Owner("Ann".into())));
}

#[test]
fn a_region_comes_back_once_with_its_ids() {
    let (mut world, builder) = workshop(&BUILT_IN);
    let cabinet = world.create(Command::spawn("StockedCabinet", SITE)).unwrap();
    let before = world.snapshot_region(SITE.region());
    let Ok(Outcome::Unloaded(region)) = world.apply(Command::Unload { region: SITE.region() })
    else {
        panic!()
    };
    assert!(world.entity(cabinet).is_none() && world.exists(cabinet));
    assert_eq!(world.apply(Command::spawn("Wrench", SITE)), Err(Refusal::Unloaded(SITE.region())));
    let elsewhere = world.create(Command::spawn("Wrench", Tile::new(-1, -1))).unwrap();
    assert!(![builder, cabinet].iter().any(|id| id.index() == elsewhere.index()));

    world.apply(Command::Load { region: region.clone() }).unwrap();
    assert_eq!(world.snapshot_region(SITE.region()), before);
    assert_eq!(world.apply(Command::Load { region }), Err(Refusal::WrongSnapshot(SITE.region())));
}

#[test]
fn items_in_a_container_can_be_only_a_number() {
    let (mut world, builder) =
        workshop(&rules_with("- {type: entity, id: Tray, components: [{type: Storage}]}"));
    let (bin, container) =
        (world.create(Command::spawn("Tray", SITE)).unwrap(), "storagebase".into());
    world
        .apply(Command::Stock {
            prototype: "SteelSheet".into(),
            count: Count(1000),
            place: Place::Inside(bin, container),
        })
        .unwrap();
    assert_eq!(world.entities().count(), 2);
    world.act(builder, Act::Take { from: bin, container, slot: 0 }).unwrap();
    assert_eq!(world.entity(builder).unwrap().held().unwrap().count(), Count(30));
    assert_eq!(world.entity(bin).unwrap().contents(container).next().unwrap().count(), Count(970));
}

#[test]
fn an_idle_world_reports_no_change() {
    let (mut world, _) = workshop(&BUILT_IN);
    world.apply(Command::spawn("Airlock", SITE)).unwrap();
    world.run(Ticks(1));
    assert!(!world.take_view().changes.is_empty() && !world.take_changed_regions().is_empty());
    assert_eq!(world.run(Ticks(100)), []);
    assert_eq!((world.take_view().changes, world.take_changed_regions()), (vec![], vec![]));
}
