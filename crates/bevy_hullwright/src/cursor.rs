use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use hullwright::{EntityId, GridId, Position};

use crate::draw::Eye;
use crate::view::in_tiles;
use crate::{DrawnFrame, HullwrightSystems, View};

/// What is under the mouse. All is `None` while that is outside the window.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldCursor {
    /// The point in Bevy's space.
    pub point: Option<Vec2>,
    /// The position on the grid that has a floor there, or else on the main one.
    pub position: Option<Position>,
    /// The entity whose picture is on top there.
    pub entity: Option<EntityId>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<WorldCursor>()
        .add_systems(PreUpdate, find.in_set(HullwrightSystems::Cursor));
}

fn find(
    mut cursor: ResMut<WorldCursor>,
    window: Single<&Window, With<PrimaryWindow>>,
    eye: Eye,
    view: Res<View>,
    frame: Res<DrawnFrame>,
) {
    let Some((camera, transform, _, settings)) = eye.camera() else { return };
    let point = window
        .cursor_position()
        .and_then(|pixel| camera.viewport_to_world_2d(transform, pixel).ok());
    let position = point.map(|point| {
        let (mirror, on) =
            (view.scene().mirror(), |grid| view.to_position(point, grid, settings.deck));
        let floored = mirror
            .grids
            .keys()
            .map(|&grid| on(grid))
            .find(|at| mirror.tiles.contains_key(&at.tile()));
        floored.unwrap_or_else(|| on(GridId::MAIN))
    });
    cursor.set_if_neq(WorldCursor {
        point,
        position,
        entity: point.and_then(|point| frame.entity_at(in_tiles(point))),
    });
}
