use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use hullwright::sprite::DrawLayer;
use hullwright::{EntityId, GridId, Position};

use crate::draw::Eye;
use crate::models::{Eye3d, Models, flatten};
use crate::own_sprites::{OwnSprites, stood_for};
use crate::view::in_tiles;
use crate::{DrawnFrame, HullwrightSystems, View};

/// What is under the mouse. All is `None` while that is outside the window.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldCursor {
    /// The point in Bevy's 2D space. For a 3D camera, it is that of the spot on the deck.
    pub point: Option<Vec2>,
    /// The position on the grid that has a floor there, or else on the main one.
    pub position: Option<Position>,
    /// The entity whose picture or model is on top there.
    pub entity: Option<EntityId>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<WorldCursor>()
        .add_systems(PreUpdate, find.in_set(HullwrightSystems::Cursor));
}

fn find(
    mut cursor: ResMut<WorldCursor>,
    window: Single<&Window, With<PrimaryWindow>>,
    (eye, eye_3d): (Eye, Eye3d),
    (view, frame): (Res<View>, Res<DrawnFrame>),
    (sprites, models): (OwnSprites, Models),
) {
    let pixel = window.cursor_position();
    let (deck, point, model) = if let Some((camera, transform, settings)) = eye_3d.camera() {
        let ray = pixel.and_then(|pixel| camera.viewport_to_world(transform, pixel).ok());
        let to_deck = ray.and_then(|ray| eye_3d.distance_to_deck(ray));
        let hit = ray.and_then(|ray| models.hit(ray));
        let point = ray.zip(to_deck).map(|(ray, far)| flatten(ray.get_point(far)));
        (settings.deck, point, hit.map(|(id, far)| (id, to_deck.is_none_or(|deck| far < deck))))
    } else if let Some((camera, transform, _, settings)) = eye.camera() {
        let point = pixel.and_then(|pixel| camera.viewport_to_world_2d(transform, pixel).ok());
        (settings.deck, point, None)
    } else {
        return;
    };
    let mirror = view.scene().mirror();
    let has_floor = |at: &Position| mirror.tiles.contains_key(&at.tile());
    let position = point.map(|point| {
        let on = |grid| view.to_position(point, grid, deck);
        mirror
            .grids
            .keys()
            .map(|&grid| on(grid))
            .find(has_floor)
            .unwrap_or_else(|| on(GridId::MAIN))
    });
    let drawn = point.and_then(|point| {
        let covers = |layer: &&DrawLayer| match stood_for(layer).and_then(|id| view.entity(id)) {
            Some(own) => sprites.covers(own, point),
            None => layer.entity.is_some() && layer.covers(in_tiles(point)),
        };
        frame.layers.iter().rev().find(covers)?.entity
    });
    // A model on a lower deck shows only where this one has no floor.
    let model =
        model.filter(|&(_, is_above)| is_above || !position.as_ref().is_some_and(has_floor));
    cursor.set_if_neq(WorldCursor { point, position, entity: model.map(|hit| hit.0).or(drawn) });
}
