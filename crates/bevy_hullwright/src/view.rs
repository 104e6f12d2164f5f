//! What can be seen of the world, on a server and a client alike.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use hullwright::sprite::{DVec2, Ground, Scene};
use hullwright::view::ViewBatch;
use hullwright::{Decimal, EntityId, GridId, Length, Position, TickRate};

use crate::{ContentReloaded, Controlled, GameContent, HullwrightSystems, Mirrored};

/// The side of a tile in Bevy's units, so that a plain 2D camera shows one texel on each pixel.
pub const TILE: f32 = 32.0;

/// One batch of the world's view stream. A server passes these on to its clients.
#[derive(Message, Clone, Debug, Deref)]
pub struct ViewChanged(pub ViewBatch);

/// All that can be seen of the world, as of the last [`HullwrightSystems::Writeback`].
#[derive(Resource, Debug)]
pub struct View {
    scene: Scene,
    rate: TickRate,
    /// Seconds of game time since the last tick.
    ahead: f64,
    pub(crate) entities: HashMap<EntityId, Entity>,
}

impl View {
    /// The sprites and appearance data.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Has floors drawn with [the variants and decals of a map](hullwright::pictures::ground).
    pub fn set_ground(&mut self, ground: Ground) {
        self.scene.set_ground(ground);
    }

    /// The world's time in seconds, which runs on smoothly between ticks.
    pub fn time(&self) -> f64 {
        self.scene.time() + self.ahead
    }

    /// The Bevy entity that [mirrors](crate::Mirrored) one of the world's.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// Where an entity is drawn in Bevy's space. One that walks is shown on its way from tick to tick.
    pub fn locate(&self, id: EntityId) -> Option<Vec2> {
        self.scene.locate(id).map(in_units)
    }

    /// Where a position of the world is in Bevy's space.
    pub fn to_point(&self, at: Position) -> Vec2 {
        let tiles = DVec2::new(at.x.tiles().to_f64(), at.y.tiles().to_f64());
        in_units(self.scene.grid_transform(at.grid).transform_point2(tiles))
    }

    /// The position on a deck of a grid that is at a point of Bevy's space.
    pub fn to_position(&self, point: Vec2, grid: GridId, deck: i16) -> Position {
        let tiles = self.scene.grid_transform(grid).inverse().transform_point2(in_tiles(point));
        let [x, y] = tiles
            .to_array()
            .map(|tiles| Length::from(Decimal::from_millionths((tiles * 1e6) as i64)));
        Position { grid, deck, x, y }
    }
}

pub(crate) fn in_units(tiles: DVec2) -> Vec2 {
    Vec2::from(tiles.as_vec2().to_array()) * TILE
}

pub(crate) fn in_tiles(point: Vec2) -> DVec2 {
    DVec2::from((point / TILE).as_dvec2().to_array())
}

pub(crate) fn add(app: &mut App, rate: TickRate) {
    let start = move |mut commands: Commands, content: Res<GameContent>| {
        let scene = Scene::new(content.art.clone(), rate);
        commands.insert_resource(View { scene, rate, ahead: 0.0, entities: HashMap::new() });
    };
    app.add_message::<ViewChanged>()
        .add_systems(PreStartup, start.after(HullwrightSystems::Content))
        .add_systems(PostUpdate, follow.in_set(HullwrightSystems::Writeback));
}

pub(crate) fn follow(
    mut view: ResMut<View>,
    mut batches: MessageReader<ViewChanged>,
    mut reloads: MessageReader<ContentReloaded>,
    content: Res<GameContent>,
    time: Res<Time>,
    controlled: Query<&Mirrored, With<Controlled>>,
) {
    if reloads.read().count() > 0 {
        let (all, ground) = (view.scene.mirror().to_batch(), view.scene.ground().clone());
        view.scene = Scene::new(content.art.clone(), view.rate);
        view.scene.apply(&all);
        view.scene.set_ground(ground);
    }
    let before = view.time();
    batches.read().for_each(|batch| view.scene.apply(batch));
    let view = view.bypass_change_detection();
    let tick = 1.0 / f64::from(view.rate.0.get());
    view.ahead = (before + time.delta_secs_f64() - view.scene.time()).clamp(0.0, tick);
    view.scene.glide(view.ahead / tick);
    controlled.iter().for_each(|mirrored| view.scene.stop_gliding(mirrored.id));
}
