//! The plugin in an app with no window.

use std::collections::HashSet;
use std::time::{Duration, Instant};
use std::{fs, thread};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
use bevy_hullwright::hullwright::content::Pack;
use bevy_hullwright::hullwright::world::blueprint::Blueprint;
use bevy_hullwright::hullwright::world::{Audience, Sound};
use bevy_hullwright::hullwright::{Decimal, Tick};
use bevy_hullwright::prelude::*;
use bevy_hullwright::{ContentProblems, DrawnFrame, PlaySound, Popup, ViewChanged};

const SITE: Tile = Tile::new(1, 0);

fn start(mut app: App, plugin: HullwrightPlugin, frames_per_second: u32) -> App {
    app.add_plugins(plugin).insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / frames_per_second,
    ));
    app.finish();
    app.update();
    app
}

fn server(plugin: HullwrightPlugin, frames_per_second: u32) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins);
    start(app, plugin, frames_per_second)
}

/// All of Bevy but the window and the GPU.
fn game(plugin: HullwrightPlugin, assets: AssetPlugin) -> App {
    let render = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins.set(render).set(assets).disable::<WinitPlugin>().disable::<LogPlugin>(),
    );
    app.world_mut().spawn(WorldCamera::default());
    start(app, plugin, 20)
}

fn world(app: &mut App) -> Mut<'_, Simulation> {
    app.world_mut().resource_mut()
}

fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

/// A builder with steel, and a ghost of a wall.
fn workshop(app: &mut App) -> (EntityId, EntityId) {
    let mut world = world(app);
    world.apply(WorldCommand::lay_floor("Plating", Tile::new(0, 0), Tile::new(5, 5))).unwrap();
    let user = world.create(WorldCommand::spawn_actor(Tile::new(0, 0))).unwrap();
    world
        .apply(WorldCommand::spawn_stack("SteelSheet", 10, Place::Inside(user, HANDS.into())))
        .unwrap();
    let act =
        Act::PlaceGhost { recipe: "Wall".into(), at: SITE.centre(), facing: Direction::South };
    let ghost = world.create(WorldCommand::Act { user, act }).unwrap();
    app.update();
    (user, ghost)
}

fn mirror_of(app: &App, id: EntityId) -> Entity {
    app.world().resource::<View>().entity(id).unwrap()
}

#[test]
fn the_world_keeps_its_rate_at_any_frame_rate() {
    for rate in [5, 20, 125] {
        let mut app = server(HullwrightPlugin::default(), rate);
        run(&mut app, rate * 2);
        assert_eq!(world(&mut app).now(), Tick(40));
    }
}

#[test]
fn a_command_is_answered_once_even_in_a_pause() {
    for is_paused in [false, true] {
        let mut app = server(HullwrightPlugin::default(), 10);
        app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(f32::from(!is_paused));
        app.world_mut().write_message_batch(
            ["Wrench", "Wrnch"].map(|id| Submit(WorldCommand::spawn(id, SITE))),
        );
        app.update();
        let answers: Vec<_> =
            drain::<Answered>(&mut app).iter().map(|answer| answer.result.is_ok()).collect();
        let spawns = drain::<Happened>(&mut app)
            .into_iter()
            .filter(|event| matches!(**event, WorldEvent::Spawned { .. }));
        assert_eq!(
            (answers, spawns.count(), world(&mut app).now() == Tick(0)),
            (vec![true, false], 1, is_paused)
        );
    }
}

#[test]
fn a_mirrored_entity_keeps_its_components_from_ghost_to_wall() {
    let mut app = server(HullwrightPlugin::default(), 20);
    let (user, ghost) = workshop(&mut app);
    let entity = mirror_of(&app, ghost);
    app.world_mut()
        .entity_mut(entity)
        .insert((Name::new("mine"), Transform::from_xyz(0.0, 0.0, 5.0)));
    assert_eq!(
        app.world().get::<Transform>(entity).unwrap().translation,
        Vec3::new(48.0, 16.0, 5.0)
    );
    let mirrored = |app: &App| *app.world().get::<Mirrored>(entity).unwrap();
    for prototype in ["Girder", "Wall"] {
        let target = mirrored(&app).id;
        app.world_mut().write_message(Submit::act(user, Act::Use { target }));
        run(&mut app, 50);
        assert_eq!(
            (mirrored(&app).prototype.as_str(), mirrored(&app).is_ghost),
            (prototype, false)
        );
    }
    assert!(app.world().get::<Name>(entity).is_some());
    let wall = mirrored(&app).id;
    app.world_mut().write_message(Submit(WorldCommand::Delete { entity: wall }));
    app.update();
    assert!(app.world().get_entity(entity).is_err());
}

#[test]
fn a_controlled_entity_follows_its_transform_and_what_it_holds_follows_it() {
    let mut app = server(HullwrightPlugin::default(), 20);
    let (user, _) = workshop(&mut app);
    let steel = world(&mut app).entity(user).unwrap().held().unwrap().id();
    let [builder, steel] = [user, steel].map(|id| mirror_of(&app, id));
    app.world_mut().entity_mut(builder).insert(Controlled);
    app.world_mut().entity_mut(steel).insert(Transform::default());
    let moved = Transform::from_xyz(3.5 * TILE, 2.5 * TILE, 0.0);
    *app.world_mut().get_mut(builder).unwrap() =
        moved.with_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    run(&mut app, 2);
    let pose =
        world(&mut app).entity(user).map(|user| (user.position(), user.rotation().direction()));
    assert_eq!(pose, Some((Tile::new(3, 2).centre(), Direction::East)));
    assert_eq!(app.world().get::<Transform>(steel).unwrap().translation, moved.translation);
}

#[test]
fn a_walker_moves_in_every_frame_and_a_jump_takes_none() {
    let mut app = server(HullwrightPlugin::default(), 64);
    let (user, _) = workshop(&mut app);
    let steel = world(&mut app).entity(user).unwrap().held().unwrap().id();
    let (prototype, at) = (Some("Deckhand".into()), Tile::new(0, 3).centre());
    let walker =
        world(&mut app).create(WorldCommand::SpawnActor { prototype, at, hands: 2 }).unwrap();
    world(&mut app).apply(WorldCommand::assign(walker, Goal::Go(Tile::new(5, 3)))).unwrap();
    app.update();
    let [walker, steel] = [walker, steel].map(|id| {
        let entity = mirror_of(&app, id);
        app.world_mut().entity_mut(entity).insert(Transform::default()).id()
    });
    let x = |app: &App, entity| app.world().get::<Transform>(entity).unwrap().translation.x;

    run(&mut app, 20);
    for _ in 0..40 {
        let before = x(&app, walker);
        app.update();
        // Four tiles a second are two units a frame, and over six a tick.
        let step = x(&app, walker) - before;
        assert!((1.5..2.5).contains(&step), "{step}");
    }
    run(&mut app, 64);
    assert_eq!(x(&app, walker), 5.5 * TILE);

    // Some of these frames have a tick, and some have none.
    for column in [4_u8, 0, 3, 5, 2] {
        let to = Tile::new(column.into(), 0).into();
        world(&mut app).apply(WorldCommand::Move { entity: user, to }).unwrap();
        app.update();
        assert_eq!(x(&app, steel), (f32::from(column) + 0.5) * TILE);
        run(&mut app, 6);
    }
}

#[test]
fn a_controlled_entity_is_drawn_at_its_transform() {
    let mut app = server(HullwrightPlugin::default(), 10);
    let (user, _) = workshop(&mut app);
    let builder = mirror_of(&app, user);
    app.world_mut().entity_mut(builder).insert(Controlled);
    for x in [20.0, 24.0, 28.0] {
        app.world_mut().get_mut::<Transform>(builder).unwrap().translation.x = x;
        app.update();
        assert_eq!(app.world().resource::<View>().locate(user), Some(Vec2::new(x, 16.0)));
    }
}

#[test]
fn a_client_draws_what_a_server_sends() {
    let mut host = server(HullwrightPlugin::default(), 20);
    let mut client = game(HullwrightPlugin::default().without_simulation(), default());
    let (_, ghost) = workshop(&mut host);
    let far = world(&mut host).create(WorldCommand::spawn("Wrench", Tile::new(100, 0))).unwrap();
    host.update();
    client.world_mut().write_message_batch(drain::<ViewChanged>(&mut host));
    run(&mut client, 2);
    assert_eq!(*client.world().resource::<View>().scene().mirror(), world(&mut host).view());
    let drawn: HashSet<_> = client
        .world()
        .resource::<DrawnFrame>()
        .layers
        .iter()
        .filter_map(|layer| layer.entity)
        .collect();
    assert!(drawn.contains(&ghost) && !drawn.contains(&far));
}

#[test]
fn popups_show_to_their_audience_and_then_go() {
    let mut app = game(HullwrightPlugin::default(), default());
    let (me, other) = workshop(&mut app);
    app.world_mut().query::<&mut WorldCamera>().single_mut(app.world_mut()).unwrap().viewer =
        Some(me);
    for (text, audience) in [
        ("tile-deck", Audience::Everyone),
        ("mine", Audience::Cursor(me)),
        ("theirs", Audience::User(other)),
    ] {
        app.world_mut().write_message(Happened(WorldEvent::Popup {
            at: SITE.centre(),
            text: text.into(),
            audience,
        }));
    }
    let shown = |app: &mut App| -> Vec<_> {
        let mut popups = app.world_mut().query_filtered::<(&Text2d, &Transform), With<Popup>>();
        popups
            .iter(app.world())
            .map(|(text, transform)| (text.0.to_lowercase(), transform.translation.x))
            .collect()
    };
    app.update();
    assert_eq!(shown(&mut app), [("deck".into(), 48.0), ("mine".into(), 0.0)]);
    run(&mut app, 60);
    assert_eq!(shown(&mut app), []);
}

#[test]
fn a_sound_collection_gives_each_of_its_files_at_varied_pitches() {
    let pack = Pack::from_yaml(
        "- {type: soundCollection, id: Clank, files: [/Audio/a.ogg, /Audio/b.ogg]}",
    );
    let mut app = server(HullwrightPlugin::empty().with_pack(pack), 20);
    let (sound, variation) = (Sound::Collection("Clank".into()), Decimal::from_millionths(250_000));
    app.world_mut().write_message_batch(vec![
        Happened(WorldEvent::Sound {
            at: SITE.centre(),
            sound,
            variation
        });
        50
    ]);
    app.update();
    let sounds = drain::<PlaySound>(&mut app);
    assert_eq!(
        sounds.iter().map(|sound| sound.file.as_str()).collect::<HashSet<_>>(),
        ["/Audio/a.ogg", "/Audio/b.ogg"].into()
    );
    let (low, high) = sounds.iter().fold((1.0_f32, 1.0_f32), |(low, high), sound| {
        (low.min(sound.pitch), high.max(sound.pitch))
    });
    assert!((0.75..0.85).contains(&low) && (1.15..1.25).contains(&high), "{low} to {high}");
}

#[test]
fn saved_files_are_loaded_again_and_a_broken_edit_keeps_the_last_good_content() {
    let assets = tempfile::tempdir().unwrap();
    let folder = assets.path().join("my content/Prototypes");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("notes.md"), "Not content.").unwrap();
    let gem = |name: &str| {
        format!("- {{type: entity, id: Gem, name: {name}, components: [{{type: Item}}]}}")
    };
    fs::write(folder.join("gem.yml"), gem("ruby")).unwrap();
    let file_path = assets.path().canonicalize().unwrap().to_str().unwrap().into();
    let watching = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() };
    let mut app = game(HullwrightPlugin::default().with_folder("my content"), watching);
    let ruby = world(&mut app).create(WorldCommand::spawn("Gem", SITE)).unwrap();

    let name =
        |app: &App, id: &str| app.world().resource::<GameContent>().locale.entity_name(id.into());
    let problems = |app: &App| app.world().resource::<ContentProblems>().len();
    let wait = |app: &mut App, what: &str, holds: &dyn Fn(&App) -> bool| {
        let start = Instant::now();
        while !holds(app) {
            assert!(start.elapsed() < Duration::from_secs(60), "never saw {what}");
            app.update();
            thread::sleep(Duration::from_millis(10));
        }
    };
    let is_loaded = |app: &App| {
        app.world()
            .resource::<AssetServer>()
            .get_path_id("my content/Prototypes/gem.yml")
            .is_some_and(|id| app.world().resource::<AssetServer>().is_loaded(id))
    };
    wait(&mut app, "the file watched", &is_loaded);
    assert_eq!(name(&app, "Gem"), "ruby");

    fs::write(folder.join("gem.yml"), "- {type: entity, id: Gem").unwrap();
    wait(&mut app, "the error", &|app| problems(app) == 1);
    app.update();
    let banner = app.world_mut().query::<&Text>().single(app.world()).unwrap().0.clone();
    assert!(banner.contains("gem.yml"), "{banner}");
    assert_eq!(name(&app, "Gem"), "ruby");

    fs::write(folder.join("gem.yml"), gem("opal")).unwrap();
    wait(&mut app, "the edit", &|app| name(app, "Gem") == "opal" && problems(app) == 0);
    fs::write(folder.join("new.yml"), "- {type: entity, id: Pebble, name: stone}").unwrap();
    wait(&mut app, "the new file", &|app| name(app, "Pebble") == "stone");
    assert_eq!(world(&mut app).entity(ruby).unwrap().prototype(), "Gem");
    assert!(world(&mut app).rules().entity("Pebble").is_some());
}

/// Puts the mouse over a point of Bevy's space, as a camera with no GPU sees it, and gives what is picked.
fn point_at(app: &mut App, point: Vec3) -> Option<EntityId> {
    let mut cameras = app.world_mut().query::<(&Camera, &GlobalTransform)>();
    let (camera, placed) = cameras.iter(app.world()).max_by_key(|it| it.0.order).unwrap();
    let pixel = camera.world_to_viewport(placed, point).ok();
    let mut window = app.world_mut().query::<&mut Window>().single_mut(app.world_mut()).unwrap();
    window.set_cursor_position(pixel);
    run(app, 2);
    app.world().resource::<WorldCursor>().entity
}

#[test]
fn an_own_sprite_is_sorted_among_ours_picked_and_hidden_on_another_deck() {
    let mut app = game(HullwrightPlugin::default(), default());
    let mut spawn =
        |prototype, at: Tile| world(&mut app).create(WorldCommand::spawn(prototype, at)).unwrap();
    let [wall, anvil, person] =
        [("Wall", 1), ("Anvil", 0), ("Engineer", -1)].map(|(id, y)| spawn(id, Tile::new(0, y)));
    app.update();
    let mirror = mirror_of(&app, anvil);
    app.world_mut()
        .entity_mut(mirror)
        .insert((WorldSprite, Sprite::sized(Vec2::splat(3.0 * TILE))));
    run(&mut app, 2);

    let picked = [1.5, -0.5, 2.5].map(|y| point_at(&mut app, Vec3::new(0.5, y, 0.0) * TILE));
    assert_eq!(picked, [Some(anvil), Some(person), None]);
    let mut meshes = app.world_mut().query_filtered::<&Transform, With<Mesh2d>>();
    let own = app.world().get::<GlobalTransform>(mirror).unwrap().translation().z;
    let is_above = Vec::from_iter(meshes.iter(app.world()).map(|it| it.translation.z > own));
    assert!(is_above.contains(&true) && is_above.contains(&false));

    let to = Tile { deck: 1, ..Tile::new(0, 0) }.into();
    world(&mut app).apply(WorldCommand::Move { entity: anvil, to }).unwrap();
    app.update();
    assert_eq!(point_at(&mut app, Vec3::new(0.5, 1.5, 0.0) * TILE), Some(wall));
    assert_eq!(app.world().get(mirror), Some(&Visibility::Hidden));
}

#[test]
fn a_model_stands_in_the_middle_of_its_footprint_and_is_picked_before_what_lies_behind() {
    let mut app = game(HullwrightPlugin::default(), default());
    let eye = Transform::from_xyz(0.5, 8.0, 8.0).looking_at(Vec3::X / 2.0, Vec3::Y);
    app.world_mut().spawn((WorldCamera3d::default(), Camera { order: 1, ..default() }, eye));
    let mut spawn = |prototype, y| {
        world(&mut app).create(WorldCommand::spawn(prototype, Tile::new(0, y))).unwrap()
    };
    let (mill, wall) = (spawn("Sawmill", 0), spawn("Wall", 2));
    run(&mut app, 2);
    let behind = Vec3::new(0.5, 0.0, -2.5);
    assert_eq!(point_at(&mut app, behind), Some(wall));

    let mirror = mirror_of(&app, mill);
    let block = app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::new(3.0, 4.0, 2.0));
    app.world_mut().entity_mut(mirror).insert((WorldModel, Mesh3d(block)));
    run(&mut app, 2);
    assert_eq!(
        app.world().get::<Transform>(mirror).unwrap().translation,
        Vec3::new(1.5, 0.0, -1.0)
    );
    assert_eq!(point_at(&mut app, behind), Some(mill));
    assert_eq!(
        app.world().resource::<WorldCursor>().position.map(Position::tile),
        Some(Tile::new(0, 2))
    );
}

#[test]
fn a_ghost_follows_the_cursor() {
    let mut app = game(HullwrightPlugin::default(), default());
    app.insert_resource(CursorGhost(Some(Blueprint::of("Anvil"))));
    for x in [0.5, 3.5] {
        point_at(&mut app, Vec3::new(x + 0.2, 0.4, 0.0) * TILE);
        let area = app.world().resource::<DrawnFrame>().area().unwrap();
        assert_eq!(area.min.midpoint(area.max).as_vec2().to_array(), [x, 0.5]);
    }
}
