//! Bevy's own sprites on the world's entities: tall banners that a walker passes behind and before, and that the cursor picks.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_hullwright::hullwright::content::Pack;
use bevy_hullwright::prelude::*;

// Its `Sprite` has no picture, and says only what it is sorted among.
const CONTENT: &str = "- {type: entity, id: Banner, components: [{type: Sprite, drawdepth: Mobs}]}";

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            HullwrightPlugin::default().with_pack(Pack::from_yaml(CONTENT)),
        ))
        .add_systems(Startup, setup)
        .add_systems(Update, (dress, highlight))
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed = OrthographicProjection { scale: 0.25, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(zoomed)));
    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-5, -3), Tile::new(4, 2)))?;
    for (x, y) in [(-3, -1), (-1, -2), (1, -1), (3, -2)] {
        world.apply(WorldCommand::spawn("Banner", Tile::new(x, y)))?;
    }
    for y in [-2, -1] {
        let (prototype, at) = (Some("Engineer".into()), Tile::new(-5, y).centre());
        let walker = world.create(WorldCommand::SpawnActor { prototype, at, hands: 2 })?;
        world.apply(WorldCommand::walk(walker, Tile::new(3, y)))?;
    }
    Ok(())
}

fn dress(mut commands: Commands, new: Query<(Entity, &Mirrored), Added<Mirrored>>) {
    for (entity, _) in new.iter().filter(|(_, mirrored)| mirrored.prototype == "Banner") {
        let cloth = Sprite::sized(Vec2::new(14.0, 44.0));
        commands.entity(entity).insert((WorldSprite, cloth, Anchor(Vec2::new(0.0, -0.25))));
    }
}

fn highlight(cursor: Res<WorldCursor>, mut banners: Query<(&Mirrored, &mut Sprite)>) {
    for (mirrored, mut sprite) in &mut banners {
        let hue = if cursor.entity == Some(mirrored.id) { 50.0 } else { 350.0 };
        sprite.color = Color::hsl(hue, 0.7, 0.55);
    }
}
