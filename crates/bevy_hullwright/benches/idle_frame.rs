//! The CPU time of a whole idle frame, short of the GPU, with the same things on the screen in a small world and a large one.

use std::time::Duration;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
use bevy_hullwright::DrawnFrame;
use bevy_hullwright::prelude::*;
use cpu_time::ProcessTime;

const FRAMES: u32 = 60;
const PASSES: usize = 7;

/// A game with `side` by `side` entities on every other tile, around the camera.
fn game(side: i32) -> App {
    let render = RenderPlugin {
        render_creation: WgpuSettings { backends: None, ..default() }.into(),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(render).disable::<WinitPlugin>().disable::<LogPlugin>(),
        HullwrightPlugin::default(),
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.world_mut().spawn(Camera2d);
    app.finish();
    app.update();
    let mut world = app.world_mut().resource_mut::<Simulation>();
    world
        .apply(WorldCommand::lay_floor("Deck", Tile::new(-side, -side), Tile::new(side, side)))
        .unwrap();
    for tile in Tile::new(-side / 2, -side / 2).through(Tile::new(side / 2 - 1, side / 2 - 1)) {
        let prototype = ["Wall", "Crate", "SteelSheet", "ShieldGenerator"]
            [(tile.x + tile.y).rem_euclid(4) as usize];
        world.apply(WorldCommand::spawn(prototype, Tile::new(tile.x * 2, tile.y * 2))).unwrap();
    }
    app
}

fn seconds_per_frame(app: &mut App) -> f64 {
    let start = ProcessTime::now();
    (0..FRAMES).for_each(|_| app.update());
    start.elapsed().as_secs_f64() / f64::from(FRAMES)
}

fn main() {
    let mut games = [game(50), game(318)];
    let mut passes: Vec<_> =
        (0..=PASSES).map(|_| games.each_mut().map(seconds_per_frame)).skip(1).collect();
    let [small, large] = [0, 1].map(|side| {
        passes.sort_by(|a, b| a[side].total_cmp(&b[side]));
        passes[PASSES / 2][side]
    });
    let layers = games.map(|app| app.world().resource::<DrawnFrame>().layers.len());
    assert!(
        layers[0] == layers[1] && layers[0] > 1000,
        "the screens differ, or are empty: {layers:?}"
    );
    println!(
        "bevy.idle_ratio\t{:.3}\nbevy.ms_per_idle_frame\t{:.3}\nbevy.layers\t{}",
        large / small,
        large * 1e3,
        layers[0]
    );
}
