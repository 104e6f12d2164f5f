//! Large things, parts of atlases and overlays, as a client draws them.

use std::sync::Arc;

use hullwright::overlay::{Overlay, preview};
use hullwright::prelude::*;
use hullwright::sprite::{Area, Art, Camera, DVec2, DrawLayer, Scene};
use hullwright::world::blueprint::{Blueprint, Paste};
use hullwright::world::crew::Zone;
use hullwright::{Angle, appearance::Appearance};

use crate::{BUILT_IN, rules_with, workshop};

fn seen(world: &mut World) -> (Scene, Camera) {
    let mut scene = Scene::new(Art::new(world.rules().content()), world.rate());
    scene.apply(&world.take_view());
    (scene, Camera::new(Area::around(DVec2::ZERO, DVec2::splat(5.0))))
}

fn middle(x: i32, y: i32) -> DVec2 {
    DVec2::new(x.into(), y.into()) + 0.5
}

/// Whether the top layer on the middle of a tile is more red than green, if there is one.
fn is_red(layers: &[DrawLayer], x: i32, y: i32) -> Option<bool> {
    layers.iter().rfind(|layer| layer.covers(middle(x, y))).map(|it| it.tint.0[0] > it.tint.0[1])
}

#[test]
fn a_large_thing_is_drawn_and_picked_on_all_its_tiles_however_it_is_turned() {
    for facing in Direction::ALL {
        let mut world = World::new(Arc::clone(&BUILT_IN));
        let (prototype, place) = ("Sawmill".into(), Tile::new(0, 0).into());
        let mill = world
            .create(Command::Spawn { prototype, place, rotation: facing.into(), count: None })
            .unwrap();
        let (scene, camera) = seen(&mut world);
        let (frame, covered) = (scene.frame(&camera, 0.0), world.entity(mill).unwrap().covers());
        for tile in Tile::new(-3, -3).through(Tile::new(3, 3)) {
            assert_eq!(
                frame.entity_at(middle(tile.x, tile.y)),
                covered.contains(tile).then_some(mill)
            );
        }
    }
}

#[test]
fn a_region_has_frames_to_its_right_and_directions_below() {
    let rules = rules_with(
        "- {type: entity, id: Cut, components: [{type: Sprite, texture: sawmill.png, region: '8,0,16,16', frames: 3, delay: 0.5, directions: 4}]}
- {type: entity, id: Over, components: [{type: Sprite, texture: sawmill.png, region: '0,0,96,64', frames: 3}]}
- {type: entity, id: Odd, components: [{type: Sprite, texture: sawmill.png, region: '0,0,96'}]}",
    );
    let art = Art::new(rules.content());
    let frame = |id, facing: Direction, time| {
        art.figure(id, &Appearance::default()).frame(Angle::from(facing), time)
    };
    let corner = |facing, time| {
        frame("Cut", facing, time).layers.first().map(|it| (it.texels.x, it.texels.y))
    };
    assert_eq!(
        [0.0, 1.2, 1.6].map(|time| corner(Direction::South, time).unwrap()),
        [(8, 0), (40, 0), (8, 0)]
    );
    assert_eq!(corner(Direction::East, 0.0), Some((8, 32)));
    for (id, words) in [("Over", "reaches to 288,64"), ("Odd", "x,y,width,height")] {
        let problems = frame(id, Direction::South, 0.0).problems;
        assert!(problems[0].to_string().contains(words), "{problems:?}");
    }
}

#[test]
fn a_ghost_of_the_colony_shows_to_every_viewer() {
    let (mut world, viewer) = workshop(&BUILT_IN);
    let plan = world.paste(&Paste::new(Blueprint::of("Wall"), Tile::new(2, 2))).unwrap();
    let (scene, camera) = seen(&mut world);
    let frame = scene.frame(&Camera { viewer: Some(viewer), ..camera }, 0.0);
    assert_eq!(frame.entity_at(middle(2, 2)), world.left_of_plan(plan).next().map(EntityRef::id));
}

#[test]
fn overlays_mark_zones_rooms_and_what_is_not_working() {
    let (mut world, _) = workshop(&BUILT_IN);
    world.apply(Command::add_zone(Zone::new(Tile::new(-3, 3), Tile::new(-2, 3)))).unwrap();
    for tile in Tile::new(-3, -3).through(Tile::new(-1, -1)).filter(|&at| at != Tile::new(-2, -2)) {
        world.apply(Command::spawn("Wall", tile)).unwrap();
    }
    world.apply(Command::spawn("Sawmill", Tile::new(1, 0))).unwrap();
    let (scene, camera) = seen(&mut world);
    let marks = |world: &World, overlay: Overlay, x, y| {
        is_red(&overlay.layers(world, &scene, &camera), x, y)
    };
    assert_eq!([-2, -1].map(|x| marks(&world, Overlay::Zones, x, 3).is_some()), [true, false]);
    assert_eq!(
        [-2, -1, 0].map(|x| marks(&world, Overlay::Rooms, x, -2)),
        [Some(false), None, Some(true)]
    );
    for (is_linked, parts) in
        [(false, &[][..]), (true, &[("PowerCable", 2, 2), ("SolarPanel", 2, 3), ("Duct", 0, 0)])]
    {
        for &(part, x, y) in parts {
            world.apply(Command::spawn(part, Tile::new(x, y))).unwrap();
        }
        world.run(Ticks(1));
        assert_eq!(
            [Overlay::Power, Overlay::Cargo].map(|it| marks(&world, it, 3, 1)),
            [Some(!is_linked); 2]
        );
    }

    let shown =
        |x| is_red(&preview(Some(&world), &scene, &Blueprint::of("Anvil"), Tile::new(x, 1)), x, 1);
    assert_eq!([-1, 3].map(shown), [Some(false), Some(true)]);
}
