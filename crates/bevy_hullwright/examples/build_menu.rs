//! A construction menu made of Bevy's buttons. The builder walks to each click, and says what is carried or lacking.

use bevy::prelude::*;
use bevy_hullwright::hullwright::world::construction::Menu;
use bevy_hullwright::prelude::*;

#[derive(Resource)]
struct Builder {
    id: EntityId,
    recipe: Id,
}

#[derive(Component)]
struct Choice(Id);

#[derive(Component)]
struct Report;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HullwrightPlugin::default()))
        .add_systems(Startup, (setup, show_menu))
        .add_systems(Update, (choose, click, explain))
        .add_systems(WorldTick, report)
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed = OrthographicProjection { scale: 0.5, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(zoomed)));
    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-5, -4), Tile::new(6, 3)))?;
    world.apply(WorldCommand::spawn_stack("SteelSheet", 20, Tile::new(-5, -4)))?;
    let (prototype, at) = (Some("Deckhand".into()), Tile::new(0, 0).centre());
    let id = world.create(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;
    commands.insert_resource(Builder { id, recipe: "Wall".into() });
    Ok(())
}

fn show_menu(mut commands: Commands, content: Res<GameContent>) {
    let menu = Menu::new(&content.rules, &content.locale).in_category("Hull");
    let column = Node { flex_direction: FlexDirection::Column, row_gap: px(4), ..default() };
    commands.spawn(Node { margin: px(8).all(), ..column }).with_children(|column| {
        for entry in menu.entries() {
            let padded = Node { padding: px(8).all(), ..default() };
            column.spawn((Button, padded, Choice(entry.recipe), children![Text::new(&entry.name)]));
        }
    });
    let below =
        Node { position_type: PositionType::Absolute, left: px(8), bottom: px(8), ..default() };
    commands.spawn((Text::default(), below, Report));
}

fn choose(
    mut builder: ResMut<Builder>,
    mut buttons: Query<(&Interaction, &Choice, &mut BackgroundColor)>,
) {
    for (&interaction, &Choice(recipe), mut background) in &mut buttons {
        if interaction == Interaction::Pressed {
            builder.recipe = recipe;
        }
        let blue = if builder.recipe == recipe { 0.6 } else { 0.2 };
        background.0 = Color::srgb(0.15, 0.2, blue);
    }
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    cursor: Res<WorldCursor>,
    buttons: Query<&Interaction>,
    builder: Res<Builder>,
    mut submit: MessageWriter<Submit>,
) {
    let is_on_world = buttons.iter().all(|&interaction| interaction == Interaction::None);
    let Some(tile) = cursor.position.filter(|_| is_on_world).map(Position::tile) else { return };
    let goal = match mouse.get_just_pressed().next() {
        Some(MouseButton::Left) => {
            Goal::BuildAt { structure: builder.recipe, at: tile.centre(), facing: Direction::South }
        }
        Some(MouseButton::Right) => Goal::Go(tile),
        _ => return,
    };
    submit.write(Submit(WorldCommand::assign(builder.id, goal)));
}

fn explain(mut answers: MessageReader<Answered>, mut popups: MessageWriter<ShowPopup>) {
    for refusal in answers.read().filter_map(|answer| answer.result.as_ref().err()) {
        popups.write(ShowPopup { text: refusal.to_string(), at: None });
    }
}

fn report(
    world: Res<Simulation>,
    content: Res<GameContent>,
    builder: Res<Builder>,
    mut text: Single<&mut Text, With<Report>>,
) {
    let Some(builder) = world.entity(builder.id) else { return };
    let carried: Vec<_> = builder
        .all_contents()
        .map(|item| format!("{} {}", item.count(), content.locale.entity_name(item.def().id)))
        .collect();
    // Bevy's own font has only ASCII.
    let status = builder.status().map(|status| status.to_string().replace('×', "x"));
    text.0 = format!(
        "Left click builds, and right click walks.\nCarrying: {}\nStatus: {}",
        carried.join(", "),
        status.unwrap_or_default()
    );
}
