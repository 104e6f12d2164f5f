//! A small colony on two decks, with its own pack and plain pictures. `docs/first-colony.md` builds it up.

mod hunger;
mod village;

use bevy::prelude::*;
use bevy_hullwright::hullwright::overlay::Overlay;
use bevy_hullwright::hullwright::world::blueprint::Paste;
use bevy_hullwright::prelude::*;

const KEYS: &str = "H house  R turn  M mirror  Tab deck  1-4 overlays  Space hurry";

fn main() {
    let assets = AssetPlugin { file_path: "examples/colony".into(), ..default() };
    let colony = HullwrightPlugin::empty()
        .with_folder("pack")
        .with_behaviours(|registry| _ = registry.system::<hunger::Meals>());
    App::new()
        .add_plugins((DefaultPlugins.set(assets), colony))
        .insert_resource(Overlays(vec![Overlay::Zones]))
        .add_systems(Startup, setup)
        .add_systems(Update, (plan, look))
        .add_systems(WorldTick, report)
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed = OrthographicProjection { scale: 0.5, ..OrthographicProjection::default_2d() };
    let middle = Transform::from_xyz(0.0, -TILE / 2.0, 0.0);
    commands.spawn((WorldCamera::default(), Projection::Orthographic(zoomed), middle));
    let corner = Node { position_type: PositionType::Absolute, right: px(0), ..default() };
    let plate = BackgroundColor(Color::BLACK.with_alpha(0.7));
    commands.spawn((Text::default(), TextFont::from_font_size(12.0), corner, plate));
    Ok(village::found(&mut world)?)
}

fn plan(
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (content, cursor): (Res<GameContent>, Res<WorldCursor>),
    mut ghost: ResMut<CursorGhost>,
    mut submit: MessageWriter<Submit>,
) {
    for key in keys.get_just_pressed() {
        ghost.0 = match (key, ghost.0.take()) {
            (KeyCode::KeyH, None) => content.rules.blueprint("House").ok().cloned(),
            (KeyCode::KeyH, Some(_)) => None,
            (KeyCode::KeyR, Some(house)) => Some(house.turned(Direction::East)),
            (KeyCode::KeyM, Some(house)) => Some(house.mirrored(&content.rules)),
            (_, held) => held,
        };
    }
    if let Some(at) = cursor.position.filter(|_| mouse.just_pressed(MouseButton::Left))
        && let Some(house) = ghost.0.clone()
    {
        submit.write(Submit(WorldCommand::custom(&Paste::new(house, at.tile()))));
    }
}

fn look(
    keys: Res<ButtonInput<KeyCode>>,
    mut camera: Single<&mut WorldCamera>,
    mut overlays: ResMut<Overlays>,
    mut time: ResMut<Time<Virtual>>,
) {
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::Tab => camera.deck = 1 - camera.deck,
            KeyCode::Digit1 => overlays.toggle(Overlay::Zones),
            KeyCode::Digit2 => overlays.toggle(Overlay::Rooms),
            KeyCode::Digit3 => overlays.toggle(Overlay::Power),
            KeyCode::Digit4 => overlays.toggle(Overlay::Cargo),
            _ => {}
        }
    }
    time.set_relative_speed(if keys.pressed(KeyCode::Space) { 8.0 } else { 1.0 });
}

fn report(world: Res<Simulation>, mut text: Single<&mut Text>) {
    let grid = Tile::default().grid;
    let stock =
        ["Log", "Plank", "Berry"].map(|id| format!("{id} {}", world.colony_stock(grid, id)));
    let meals = world.system::<hunger::Meals>().eaten;
    let crew =
        world.entities().filter_map(|it| Some(format!("{}: {}", it.prototype(), it.status()?)));
    let lines =
        [KEYS.into(), format!("{}  Meals {meals}", stock.join("  "))].into_iter().chain(crew);
    // Bevy's own font has only ASCII.
    text.0 = Vec::from_iter(lines).join("\n").replace('×', "x");
}
