//! Which part of the world is on the screen: all of the board's focus, until the player pans or zooms.

use bevy::prelude::{Projection, Query, ResMut, Transform, Window, With};
use bevy_egui::egui::{self, Key, PointerButton, Pos2, Rect, Vec2, vec2};
use bevy_hullwright::prelude::*;

use super::tools::Tool;
use super::{Memory, Screen};
use crate::protocol::Bounds;

/// Points along the side of a tile.
const ZOOMS: std::ops::RangeInclusive<f32> = 12.0..=192.0;
/// Room for the hint above the ship and a margin round it.
const MARGIN: egui::Margin = egui::Margin { left: 16, right: 16, top: 48, bottom: 4 };

#[derive(Clone, Copy, PartialEq)]
struct Pose {
    /// Where the world's origin is on the screen.
    origin: Pos2,
    tile: f32,
}

#[derive(Default)]
pub(super) struct Lens {
    /// What the camera has, so that marks and the world move together.
    shown: Option<Pose>,
    next: Option<Pose>,
    /// The focus under which the player took over.
    steered: Option<Bounds>,
}

impl Lens {
    fn pose(&self) -> Pose {
        self.shown.unwrap_or(Pose { origin: Pos2::ZERO, tile: TILE })
    }

    pub(super) fn tile(&self) -> f32 {
        self.pose().tile
    }

    pub(super) fn is_still(&self) -> bool {
        self.shown.is_some() && self.shown == self.next
    }

    pub(super) fn to_screen(&self, tiles: Vec2) -> Pos2 {
        self.pose().origin + tiles * vec2(1.0, -1.0) * self.tile()
    }

    pub(super) fn spot(&self, at: Position) -> Pos2 {
        self.to_screen(vec2(at.x.tiles().to_f64() as f32, at.y.tiles().to_f64() as f32))
    }

    pub(super) fn rect(&self, (from, to): Bounds) -> Rect {
        Rect::from_two_pos(self.spot(from.centre()), self.spot(to.centre()))
            .expand(self.tile() / 2.0)
    }

    pub(super) fn position(&self, view: &View, point: Pos2) -> Position {
        let tiles = (point - self.pose().origin) * vec2(1.0, -1.0) / self.tile();
        view.to_position(bevy::math::Vec2::new(tiles.x, tiles.y) * TILE, Default::default(), 0)
    }
}

fn fitted((from, to): Bounds, area: Rect) -> Pose {
    let (low, high) =
        (vec2(from.x as f32, from.y as f32), vec2(to.x as f32 + 1.0, to.y as f32 + 1.0));
    let most = (area.size() / (high - low)).min_elem().clamp(*ZOOMS.start(), 96.0);
    // Simple ratios of pixels to texels keep the pictures even.
    let step = if most < 32.0 {
        2.0
    } else if most < 64.0 {
        8.0
    } else {
        16.0
    };
    let tile = (most / step).floor() * step;
    Pose { origin: (area.center() - (low + high) / 2.0 * vec2(1.0, -1.0) * tile).round(), tile }
}

impl Screen<'_> {
    pub(super) fn steer(&mut self, world: &egui::Response) {
        let room = if self.is_laying_floor() || matches!(self.memory.hand.tool, Tool::Paste(_)) {
            2
        } else {
            0
        };
        let (lens, focus, is_typing) =
            (&mut self.memory.lens, self.board.focus, world.ctx.egui_wants_keyboard_input());
        let goal = fitted((focus.0.offset(0, -room), focus.1.offset(0, room)), world.rect - MARGIN);
        let mut pose = lens.next.unwrap_or(goal);
        let (keys, wheel, seconds, is_homing) = world.ctx.input(|input| {
            let held = |keys: [Key; 2]| {
                f32::from(!is_typing && keys.iter().any(|&key| input.key_down(key)))
            };
            let across = held([Key::A, Key::ArrowLeft]) - held([Key::D, Key::ArrowRight]);
            let keys = vec2(across, held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]));
            (
                keys,
                input.smooth_scroll_delta.y,
                input.unstable_dt.min(0.2),
                !is_typing && input.key_pressed(Key::F),
            )
        });
        let is_panning = [PointerButton::Middle, PointerButton::Secondary]
            .into_iter()
            .any(|button| world.dragged_by(button));
        let before = pose;
        pose.origin +=
            keys * 700.0 * seconds + if is_panning { world.drag_delta() } else { Vec2::ZERO };
        if let Some(pivot) = world.hover_pos().filter(|_| wheel != 0.0) {
            let tile = (pose.tile * (wheel / 300.0).exp()).clamp(*ZOOMS.start(), *ZOOMS.end());
            pose = Pose { origin: pivot + (pose.origin - pivot) * tile / pose.tile, tile };
        }
        lens.steered = if pose == before {
            lens.steered.filter(|&steered| steered == focus && !is_homing)
        } else {
            Some(focus)
        };
        if lens.steered.is_none() {
            let part = 1.0 - (-12.0 * seconds).exp();
            let is_near =
                pose.origin.distance(goal.origin) < 2.0 && (pose.tile - goal.tile).abs() < 0.2;
            pose = if is_near {
                goal
            } else {
                Pose {
                    origin: pose.origin.lerp(goal.origin, part),
                    tile: egui::lerp(pose.tile..=goal.tile, part),
                }
            };
        }
        lens.next = Some(pose);
    }
}

pub(super) fn aim_camera(
    mut memory: ResMut<Memory>,
    windows: Query<&Window>,
    mut cameras: Query<(&mut Transform, &mut Projection), With<WorldCamera>>,
) {
    memory.lens.shown = memory.lens.next;
    let (Ok(window), Ok((mut transform, mut projection))) =
        (windows.single(), cameras.single_mut())
    else {
        return;
    };
    let Pose { origin, tile } = memory.lens.pose();
    let scale = TILE / tile;
    (transform.translation.x, transform.translation.y) =
        ((window.width() / 2.0 - origin.x) * scale, (origin.y - window.height() / 2.0) * scale);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = scale;
    }
}
