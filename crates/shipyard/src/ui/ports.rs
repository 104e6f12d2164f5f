//! Arrows for where a machine takes things from a duct, and where it gives them.

use bevy_egui::egui::{Color32, Painter, Shape, vec2};
use bevy_hullwright::hullwright::Face;
use bevy_hullwright::hullwright::world::cargo::Role;
use bevy_hullwright::prelude::*;

use super::Screen;
use super::theme::{GOLD, GREEN};

const SIDES: [(Face, (i32, i32)); 4] =
    [(Face::North, (0, 1)), (Face::East, (1, 0)), (Face::South, (0, -1)), (Face::West, (-1, 0))];

impl Screen<'_> {
    /// Those of every block while a duct or a block is in hand, and otherwise those of the one that is pointed at.
    pub(super) fn mark_all_ports(&self, painter: &Painter, is_laying: bool) {
        let scene = self.view.scene();
        let shown = scene.mirror().entities.iter();
        for (&id, seen) in
            shown.filter(|&(&id, _)| is_laying || self.memory.hand.entity == Some(id))
        {
            if let Some(at) =
                scene.position(id).filter(|_| seen.pose.anchored || seen.ghost.is_some())
            {
                self.mark_ports(painter, seen.prototype, at.tile(), seen.pose.rotation.direction());
            }
        }
    }

    pub(super) fn mark_ports(
        &self,
        painter: &Painter,
        prototype: Id,
        at: Tile,
        facing: Direction,
    ) -> Option<()> {
        let def = self.content.rules.entity(prototype)?;
        let (block, lens) = (def.cargo_block()?, &self.memory.lens);
        let own = def.footprint().placed(Tile::new(0, 0), Direction::South);
        let edges = own.tiles().flat_map(|tile| SIDES.map(|side| (tile, side)));
        for (tile, (face, step)) in
            edges.filter(|&(tile, (_, step))| !own.contains(tile.offset(step.0, step.1)))
        {
            let port = block
                .ports
                .iter()
                .find(|(port, _)| (port.at, port.face) == ((tile.x, tile.y), face));
            let name = port.map_or(block.faces[face as usize], |&(_, group)| group);
            let Some(group) = block.groups.iter().find(|group| Some(group.name) == name) else {
                continue;
            };
            let ((east, north), (across, up)) = (facing.turn((tile.x, tile.y)), facing.turn(step));
            let out = vec2(across as f32, -up as f32) * lens.tile();
            let edge = lens.spot(at.offset(east, north).centre()) + out * 0.5;
            let (way, colour) = match group.role {
                Role::Input => (-out, GREEN),
                Role::Output | Role::Both => (out, GOLD),
            };
            let (base, side) = (edge - way * 0.13, way.rot90() * 0.2);
            let corners = vec![base + side, edge + way * 0.17, base - side];
            painter.add(Shape::convex_polygon(corners, colour, (1.5, Color32::BLACK)));
        }
        Some(())
    }
}
