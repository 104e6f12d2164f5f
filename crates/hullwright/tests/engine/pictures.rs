//! The built-in pack, drawn: from a running world through the view stream to pixels.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use hullwright::appearance::{Appearance, DoorState, DoorVisuals, ItemCabinetVisuals};
use hullwright::pictures::appearance_at_spawn;
use hullwright::prelude::*;
use hullwright::sprite::animation::Ending;
use hullwright::sprite::visualizer::{Visualizer, Visualizers};
use hullwright::sprite::{
    Area, Art, Camera, DVec2, Figure, Frame, RgbaImage, Scene, Sprite, render,
};
use hullwright::wire::{DecodeError, Decoder, Encoder};

use crate::{BUILT_IN, SITE, hands, rules_with, workshop};

const VIEW: Area = Area { min: DVec2::splat(-3.0), max: DVec2::splat(4.0) };

fn pixels(figure: &Figure) -> RgbaImage {
    let frame = figure.frame(Default::default(), 0.0);
    assert_eq!(frame.problems, []);
    render::draw(&frame, Area::around(DVec2::ZERO, DVec2::splat(0.5)), 1).unwrap()
}

fn scene(world: &mut World) -> Scene {
    let mut scene = Scene::new(Art::new(world.rules().content()), world.rate());
    scene.apply(&world.take_view());
    scene
}

/// The states that an entity shows, each with its frame.
fn states(frame: &Frame, entity: EntityId) -> Vec<(&'static str, u32)> {
    let own = frame.layers.iter().filter(|layer| layer.entity == Some(entity));
    own.map(|l| {
        (
            l.picture.name().as_str().rsplit('/').next().unwrap().trim_end_matches(".png"),
            l.texels.x / 32,
        )
    })
    .collect()
}

#[test]
fn the_cabinet_looks_the_same_in_code_and_in_content() {
    let rules = rules_with(
        "
- type: entity
  id: TableCabinet
  components:
  - type: Sprite
    sprite: cabinet.rsi
    layers: [{state: case}, {state: extinguisher, map: [item]}, {state: closed, map: [door]}]
  - type: GenericVisualizer
    visuals:
      enum.ItemCabinetVisuals.IsOpen:
        door: {True: {state: open}, False: {state: closed}}
      enum.ItemCabinetVisuals.ContainsItem:
        item: {True: {visible: true}, False: {visible: false}}",
    );
    let art = Art::new(rules.content());
    let mut seen = Vec::new();
    for (is_open, is_full) in [(false, false), (false, true), (true, false), (true, true)] {
        let data = Appearance::default()
            .with(ItemCabinetVisuals::IsOpen, is_open)
            .with(ItemCabinetVisuals::ContainsItem, is_full);
        let in_code = pixels(&art.figure("Cabinet", &data));
        assert!(in_code == pixels(&art.figure("TableCabinet", &data)) && !seen.contains(&in_code));
        seen.push(in_code);
    }
    assert!(
        pixels(
            &art.figure("Cabinet", &appearance_at_spawn(&rules, "StockedCabinet".into()).unwrap())
        ) == seen[1]
    );
}

#[test]
fn every_built_in_entity_and_state_draws_and_every_stage_differs() {
    let art = Art::new(BUILT_IN.content());
    for def in BUILT_IN.entities().iter().filter(|def| !def.components.is_empty()) {
        let data = appearance_at_spawn(&BUILT_IN, def.id).unwrap();
        assert_eq!(art.figure(def.id, &data).blank_reason(), None, "{}", def.id);
        for sample in art.look(def.id).samples().into_iter().chain([Appearance::default()]) {
            pixels(&art.figure(def.id, &data.iter().chain(sample.iter()).collect()));
        }
        let mut seen = Vec::new();
        for stage in hullwright::scenario::stages(&BUILT_IN, def.id).into_iter().flatten() {
            let image = pixels(&art.figure(stage.view.prototype, &stage.view.appearance));
            assert!(
                seen.iter().all(|(node, other)| *node == stage.node || *other != image),
                "{}: {stage}",
                def.id
            );
            seen.push((stage.node, image));
        }
    }
}

#[test]
fn an_airlock_is_seen_to_open_between_batches() {
    let (mut world, user) = workshop(&BUILT_IN);
    let door = world.create(Command::spawn("Airlock", SITE)).unwrap();
    let (mut scene, camera) = (scene(&mut world), Camera::new(VIEW));
    assert_eq!(states(&scene.frame(&camera, 0.0), door), [("closed", 0)]);

    world.act(user, Act::Use { target: door }).unwrap();
    scene.apply(&world.take_view());
    assert_eq!(states(&scene.frame(&camera, 0.35), door), [("opening", 3), ("opening_unlit", 0)]);
    world.run(Ticks(12));
    scene.apply(&world.take_view());
    assert_eq!(states(&scene.frame(&camera, 9.0), door), [("open", 0)]);
    assert_eq!(scene.ended_animations(), [(door, "door".into(), Ending::Finished)]);
}

#[test]
fn an_airlocks_lights_follow_its_state() {
    let art = Art::new(BUILT_IN.content());
    let spawned = appearance_at_spawn(&BUILT_IN, "Airlock".into()).unwrap();
    let lights = |state: DoorState, on: &[DoorVisuals], is_powered: bool| {
        let data = spawned
            .clone()
            .with(DoorVisuals::State, state)
            .with("enum.PowerDeviceVisuals.Powered", is_powered);
        let frame = art
            .figure("Airlock", &on.iter().fold(data, |data, &key| data.with(key, true)))
            .frame(Default::default(), 0.0);
        let unlit = frame.layers.iter().filter(|layer| !layer.is_lit);
        unlit
            .map(|layer| layer.picture.name().rsplit('/').next().unwrap().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let (bolts, emergency) = (DoorVisuals::BoltLights, DoorVisuals::EmergencyLights);
    assert_eq!(lights(DoorState::Welded, &[bolts, emergency], true), "bolted_unlit.png");
    assert_eq!(lights(DoorState::Closed, &[emergency], true), "emergency_unlit.png");
    assert_eq!(lights(DoorState::Denying, &[], true), "deny_unlit.png");
    assert_eq!(lights(DoorState::Opening, &[bolts, emergency], true), "");
    assert_eq!(lights(DoorState::Closed, &[bolts], false), "");
}

#[test]
fn walls_join_and_part_as_their_neighbours_come_and_go() {
    let (mut world, _) = workshop(&BUILT_IN);
    let wall = world.create(Command::spawn("Wall", SITE)).unwrap();
    let mut scene = scene(&mut world);
    let mut corners = |world: &mut World| {
        scene.apply(&world.take_view());
        states(&scene.frame(&Camera::new(VIEW), 0.0), wall)
            .into_iter()
            .map(|(state, _)| state)
            .collect::<Vec<_>>()
    };
    let north = world.create(Command::spawn("ArmouredWall", SITE.offset(0, 1))).unwrap();
    world.apply(Command::spawn("Window", SITE.offset(0, -1))).unwrap();
    assert_eq!(corners(&mut world), ["plain0", "plain1", "plain4", "plain0"]);
    [(1, 0), (1, 1)]
        .into_iter()
        .for_each(|(x, y)| _ = world.apply(Command::spawn("Wall", SITE.offset(x, y))));
    assert_eq!(corners(&mut world), ["plain1", "plain7", "plain4", "plain0"]);
    world.apply(Command::SetSwitch { entity: north, switch: Switch::Anchored, on: false }).unwrap();
    assert_eq!(corners(&mut world), ["plain1", "plain6", "plain0", "plain0"]);
}

#[test]
fn a_wall_that_lists_its_smoothing_joins_only_the_keys_of_each_mask() {
    let rules = crate::rules_with(
        "
- type: entity
  id: LateWall
  parent: Wall
  components:
  - type: IconSmooth
    key: late
    states:
    - !type:CornerSpriteSmoothing {base: plain, mask: [beam]}
    - !type:DirectionSpriteSmoothing {base: plain, mask: [late]}
- {type: entity, id: Beam, parent: Wall, components: [{type: IconSmooth, key: beam, states: []}]}",
    );
    let (mut world, _) = workshop(&rules);
    let wall = world.create(Command::spawn("LateWall", SITE)).unwrap();
    let beam = world.create(Command::spawn("Beam", SITE.offset(0, -1))).unwrap();
    world.apply(Command::spawn("LateWall", SITE.offset(1, 0))).unwrap();
    let frame = scene(&mut world).frame(&Camera::new(VIEW), 0.0);
    let shown = |entity| Vec::from_iter(states(&frame, entity).into_iter().map(|(state, _)| state));
    assert_eq!(shown(wall), ["plain1", "plain0", "plain0", "plain4", "plain2"]);
    assert!(shown(beam).is_empty());
}

#[test]
fn light_spares_unshaded_layers_and_field_of_view_spares_nothing() {
    let (mut world, user) = workshop(&BUILT_IN);
    world.apply(Command::spawn("Lamp", Tile::new(-1, 0))).unwrap();
    world.apply(Command::spawn("Wall", SITE)).unwrap();
    let computer = world.create(Command::spawn("HelmComputer", Tile::new(3, 0))).unwrap();
    let scene = scene(&mut world);
    let brightness = |camera: Camera, [x, y]: [f64; 2]| {
        let image = render::draw(&scene.frame(&camera, 0.0), VIEW, 1).unwrap();
        image.get_pixel(((x + 3.0) * 32.0) as u32, ((4.0 - y) * 32.0) as u32).0[..3]
            .iter()
            .map(|&c| u32::from(c))
            .sum::<u32>()
    };
    let (day, night) = (Camera::new(VIEW), Camera { ambient: 0.0, ..Camera::new(VIEW) });
    let (screen, open_floor) = ([3.3, 0.6], [-0.5, 2.5]);
    assert_eq!(brightness(night, screen), brightness(day, screen));
    assert!((1..brightness(day, open_floor)).contains(&brightness(night, open_floor)));
    assert!(brightness(night, [-2.9, -2.9]) > 0, "the lamp reaches the corner");
    assert_eq!(brightness(Camera { viewer: Some(user), field_of_view: true, ..day }, screen), 0);

    world
        .apply(Command::SetSwitch { entity: computer, switch: Switch::Powered, on: false })
        .unwrap();
    let mut dark = scene.clone();
    dark.apply(&world.take_view());
    assert_eq!(
        dark.frame(&night, 0.0).light.at(DVec2::new(2.5, 0.5)),
        [0.0; 3],
        "the wall casts a shadow"
    );
}

#[test]
fn ghosts_are_private_and_work_shows_a_bar() {
    let (mut world, user) = workshop(&BUILT_IN);
    let other = world.create(Command::spawn_actor(Tile::new(0, 1))).unwrap();
    let plan =
        Act::PlaceGhost { recipe: "Wall".into(), at: SITE.centre(), facing: Direction::South };
    let ghost = world.act(user, plan).unwrap().entity().unwrap();
    world.apply(Command::spawn_stack("SteelSheet", 2, hands(user))).unwrap();
    world.act(user, Act::Use { target: ghost }).unwrap();
    let scene = scene(&mut world);
    let seen_by =
        |viewer, time| scene.frame(&Camera { viewer: Some(viewer), ..Camera::new(VIEW) }, time);
    assert_eq!(
        (states(&seen_by(user, 0.0), ghost)[0], states(&seen_by(other, 0.0), ghost)),
        (("plain", 0), vec![])
    );
    let filled = |time| seen_by(user, time).layers.last().unwrap().area().size().x * 32.0;
    assert_eq!([filled(0.0), filled(0.5), filled(5.0)], [0.0, 11.0, 22.0]);
}

#[derive(Debug)]
struct Counter(Arc<AtomicUsize>);

impl Visualizer for Counter {
    fn update(&self, _: &mut Sprite, _: &Appearance, _: Option<&Appearance>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn only_an_entity_whose_data_changed_runs_its_visualizers_and_only_once() {
    let (runs, mut visualizers) = (Arc::new(AtomicUsize::new(0)), Visualizers::standard());
    let shared = Arc::clone(&runs);
    visualizers.add("EntityStorage", move |_, _| Ok(Counter(Arc::clone(&shared))));
    let (mut world, _) = workshop(&BUILT_IN);
    let [entity, _] =
        [0, 1].map(|y| world.create(Command::spawn("Crate", Tile::new(1, y))).unwrap());
    let mut scene =
        Scene::new(Art::with_visualizers(BUILT_IN.content(), visualizers), world.rate());
    let mut runs_after = |commands: &[Command]| {
        commands.iter().for_each(|command| _ = world.apply(command.clone()).unwrap());
        world.tick();
        scene.apply(&world.take_view());
        scene.frame(&Camera::new(VIEW), scene.time());
        runs.swap(0, Ordering::Relaxed)
    };
    let set = |switch, on| Command::SetSwitch { entity, switch, on };
    assert_eq!(runs_after(&[]), 2);
    assert_eq!(runs_after(&[Command::Move { entity, to: Tile::new(2, 2).into() }]), 0);
    assert_eq!(runs_after(&[set(Switch::Open, true), set(Switch::Open, false)]), 0);
    assert_eq!(runs_after(&[set(Switch::Open, true), set(Switch::Welded, true)]), 1);
}

#[test]
fn a_damaged_or_missed_packet_is_an_error() {
    let (mut world, _) = workshop(&BUILT_IN);
    let entity = world.create(Command::spawn("Crate", SITE)).unwrap();
    let mut encoder = Encoder::default();
    let first = encoder.encode(&world.take_view());
    world.apply(Command::SetSwitch { entity, switch: Switch::Open, on: true }).unwrap();
    let second = encoder.encode(&world.take_view());
    assert_eq!(Decoder::default().decode(&second), Err(DecodeError::OutOfStep));
    assert!(
        (0..first.len())
            .all(|end| Decoder::default().decode(&first[..end]) == Err(DecodeError::Damaged))
    );
}
