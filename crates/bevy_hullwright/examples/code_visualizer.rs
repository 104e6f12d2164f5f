//! A visualizer in code: the world holds one number, and the client turns it into a colour. The lamp shows unshaded layers in the dark.

use bevy::prelude::*;
use bevy_hullwright::hullwright::appearance::Appearance;
use bevy_hullwright::hullwright::content::Pack;
use bevy_hullwright::hullwright::sprite::visualizer::Visualizer;
use bevy_hullwright::hullwright::sprite::{self, Colour};
use bevy_hullwright::prelude::*;

const CONTENT: &str = "- {type: entity, id: Beacon, parent: ShieldGenerator, components: [{type: HueVisuals, layer: field}]}";

#[derive(Debug)]
struct Hue {
    layer: Id,
}

impl Visualizer for Hue {
    fn update(&self, sprite: &mut sprite::Sprite, data: &Appearance, _: Option<&Appearance>) {
        let hue = data.number("hue").unwrap_or(0) as f32;
        let colour = Colour(Color::hsl(hue, 1.0, 0.6).to_srgba().to_f32_array());
        sprite.layer(self.layer).into_iter().for_each(|layer| layer.colour = colour);
        sprite.lamp.iter_mut().for_each(|lamp| lamp.colour = colour);
    }
}

fn main() {
    let plugin = HullwrightPlugin::default().with_pack(Pack::from_yaml(CONTENT)).with_visualizers(
        |visualizers| {
            visualizers.add("HueVisuals", |fields, _| Ok(Hue { layer: fields.required("layer")? }));
        },
    );
    App::new()
        .add_plugins((DefaultPlugins, plugin))
        .add_systems(Startup, setup)
        .add_systems(WorldTick, turn)
        .run();
}

fn setup(mut commands: Commands, mut world: ResMut<Simulation>) -> Result {
    let zoomed =
        OrthographicProjection { scale: 1.0 / 3.0, ..OrthographicProjection::default_2d() };
    commands.spawn((WorldCamera { ambient: 0.05, ..default() }, Projection::Orthographic(zoomed)));
    world.apply(WorldCommand::lay_floor("Deck", Tile::new(-4, -3), Tile::new(3, 2)))?;
    world.apply(WorldCommand::spawn("Wall", Tile::new(-1, 0)))?;
    world.apply(WorldCommand::spawn("Beacon", Tile::new(0, 0)))?;
    Ok(())
}

fn turn(things: Query<&Mirrored>, world: Res<Simulation>, mut submit: MessageWriter<Submit>) {
    let value = Some(((world.now().0 * 3 % 360) as i64).into());
    for beacon in things.iter().filter(|thing| thing.prototype == "Beacon") {
        submit.write(Submit(WorldCommand::SetAppearance {
            entity: beacon.id,
            key: "hue".into(),
            value,
        }));
    }
}
