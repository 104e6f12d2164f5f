//! Marks over the world: lit rooms and tiles, what is about to be placed, other players, and the tooltip.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Rect, StrokeKind, Vec2, pos2, vec2};
use bevy_hullwright::hullwright::content::Image;
use bevy_hullwright::hullwright::world::blueprint::Blueprint;
use bevy_hullwright::prelude::*;

use super::Screen;
use super::inspector::COLUMN;
use super::orders::Page;
use super::theme::{self, BLUE, GOLD, GREEN, RED};
use super::tools::Tool;
use crate::protocol::{RoomView, Stage, Tone};
use crate::session::capital;

/// Text on a dark plate.
pub(super) fn tag(
    painter: &Painter,
    at: egui::Pos2,
    corner: Align2,
    text: String,
    colour: Color32,
) {
    let words = painter.layout_no_wrap(text, FontId::proportional(13.0), colour);
    let rect = corner.anchor_size(at, words.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), 4, theme::PANEL.gamma_multiply(0.9));
    painter.galley(rect.min, words, colour);
}

impl Screen<'_> {
    pub(super) fn square(&self, tile: Tile) -> Rect {
        self.memory.lens.rect((tile, tile))
    }

    pub(super) fn mark_world(&mut self, painter: &Painter, world: &egui::Response) {
        let (board, hand) = (self.board, &self.memory.hand);
        let (sites, facing, tool) = (hand.sites.clone(), hand.facing, hand.tool);
        let mut tip = None;
        self.mark_zones(painter);
        let in_hand = self.design_in_hand().and_then(|design| self.content.rules.entity(design.id));
        self.mark_all_ports(painter, in_hand.is_some_and(|def| def.cargo().is_some()));
        if let Some(Stage::Placing { entity, tiles, quote }) = self.stage() {
            let rooms =
                board.voyage.iter().flat_map(|voyage| &voyage.rooms).filter(|room| room.is_lit);
            rooms.clone().for_each(|room| {
                self.light_room(
                    painter,
                    room,
                    sites.last().is_some_and(|at| room.tiles.contains(&at.tile())),
                )
            });
            for &tile in tiles {
                painter.rect(
                    self.square(tile).shrink(3.0),
                    3,
                    GREEN.gamma_multiply(0.12),
                    (1.0, GREEN.gamma_multiply(0.7)),
                    StrokeKind::Inside,
                );
            }
            if let Some(&at) = sites.last() {
                // A system goes on its room's first tile, wherever in the room the click is.
                let room = rooms.clone().find(|room| room.tiles.contains(&at.tile()));
                self.phantom(
                    painter,
                    Image::Entity(*entity),
                    room.map_or(at, |room| room.tiles[0].centre()),
                    Direction::South,
                    Color32::WHITE,
                );
            }
            tip = quote.clone().map(|quote| {
                quote.map_or_else(|why| (Tone::Bad, why), |price| (Tone::Busy, price))
            });
        } else if let Some(entry) = self.design_in_hand().map(|design| design.entry.clone()) {
            let recipe = self.content.rules.recipe(entry.recipe).ok();
            let facing =
                if recipe.is_some_and(|it| it.can_rotate) { facing } else { Direction::South };
            let footprint = recipe.map(|recipe| recipe.footprint).unwrap_or_default();
            for (index, &at) in sites.iter().enumerate() {
                let colour =
                    if board.misfit.is_some() && index + 1 == sites.len() { RED } else { BLUE };
                let covered = footprint.placed(at.tile(), facing);
                let outline = self.memory.lens.rect((covered.low(), covered.high()));
                painter.rect_stroke(outline, 2, (1.5, colour), StrokeKind::Inside);
                entry.icon.into_iter().for_each(|icon| {
                    self.phantom(
                        painter,
                        icon,
                        at,
                        facing,
                        colour.lerp_to_gamma(Color32::WHITE, 0.5),
                    )
                });
                in_hand.and_then(|def| self.mark_ports(painter, def.id, at.tile(), facing));
            }
            tip = board.misfit.clone().map(|why| (Tone::Bad, why));
        } else if let (Tool::Paste(index), Some(at)) = (tool, sites.last()) {
            self.mark_blueprint(painter, index, at.tile(), facing);
        } else if let (true, Some(from), Some(to)) =
            (tool != Tool::Select, sites.first(), sites.last())
        {
            let colour = if tool == Tool::Clear { RED } else { BLUE };
            let area = self.memory.lens.rect((from.tile(), to.tile()));
            painter.rect(area, 0, colour.gamma_multiply(0.25), (1.5, colour), StrokeKind::Inside);
        }

        let lens = &self.memory.lens;
        let selected = board.selected.as_ref().map(|selected| selected.entity);
        if let Some((id, at)) = selected.and_then(|id| Some((id, self.view.scene().locate(id)?))) {
            let seen = self.view.scene().mirror().entities.get(&id);
            let covered = seen.zip(self.view.scene().position(id)).and_then(|(seen, at)| {
                let footprint = self.content.rules.entity(seen.prototype)?.footprint();
                footprint
                    .is_large()
                    .then(|| footprint.placed(at.tile(), seen.pose.rotation.direction()))
            });
            let middle = lens.to_screen(vec2(at.x as f32, at.y as f32));
            let one_tile = Rect::from_center_size(middle, Vec2::splat(lens.tile()));
            let outline = covered.map_or(one_tile, |it| lens.rect((it.low(), it.high())));
            painter.rect_stroke(outline, 6, (2.0, GOLD), StrokeKind::Outside);
        }
        for (seat, tile) in board.company.iter().filter_map(|&(seat, at)| Some((seat, at?.tile())))
        {
            painter.rect_stroke(self.square(tile), 4, (2.0, GREEN), StrokeKind::Inside);
            tag(
                painter,
                self.square(tile).center_top(),
                Align2::CENTER_BOTTOM,
                capital(&seat.to_string()),
                GREEN,
            );
        }
        if let Some(Stage::Battle(battle)) = self.stage() {
            self.mark_battle(painter, battle);
        }

        let is_placing = !matches!(tool, Tool::Select | Tool::Clear)
            || matches!(self.stage(), Some(Stage::Placing { .. }));
        let card = board.hovered.as_ref();
        // What is selected has its card in the inspector, which a tooltip must not cover.
        let card = card.filter(|_| !is_placing && self.memory.hand.entity != selected);
        let room = match (selected, self.stage()) {
            (None, _) => world.rect,
            (_, Some(Stage::Battle(_))) => world.rect.with_min_x(world.rect.left() + COLUMN),
            _ => world.rect.with_max_x(world.rect.right() - COLUMN),
        };
        if let Some(at) = world.hover_pos().filter(|_| tip.is_some() || card.is_some()) {
            let is_low = at.y > world.rect.center().y + world.rect.height() / 4.0;
            let (corner, offset) = if is_low {
                (Align2::LEFT_BOTTOM, vec2(22.0, -22.0))
            } else {
                (Align2::LEFT_TOP, vec2(22.0, 22.0))
            };
            let area = egui::Area::new("tip".into())
                .order(egui::Order::Tooltip)
                .constrain_to(room)
                .interactable(false)
                .fade_in(false);
            area.pivot(corner).fixed_pos(at + offset).show(&world.ctx, |ui| {
                egui::Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_max_width(300.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    card.into_iter().for_each(|card| theme::card(ui, card));
                    tip.map(|(tone, text)| ui.colored_label(theme::colour(tone), text));
                });
            });
        }
    }

    /// Zones are outlined, and named while their screen is open.
    fn mark_zones(&self, painter: &Painter) {
        let zones = self.board.voyage.iter().flat_map(|voyage| &voyage.orders.zones);
        for (number, zone) in (1..).zip(zones) {
            for &area in &zone.area {
                let area = self.memory.lens.rect(area);
                painter.rect(
                    area,
                    2,
                    GOLD.gamma_multiply(0.08),
                    (1.0, GOLD.gamma_multiply(0.6)),
                    StrokeKind::Inside,
                );
                if self.memory.orders == Some(Page::Zones) {
                    tag(
                        painter,
                        area.center(),
                        Align2::CENTER_CENTER,
                        format!("Zone {number}"),
                        GOLD,
                    );
                }
            }
        }
    }

    fn mark_blueprint(
        &mut self,
        painter: &Painter,
        index: usize,
        at: Tile,
        facing: Direction,
    ) -> Option<()> {
        let plan = self.board.voyage.as_ref()?.orders.blueprints.get(index)?.turned(facing);
        for &offset in plan.floors.keys() {
            painter.rect_filled(
                self.square(Blueprint::place(offset, at)),
                0,
                BLUE.gamma_multiply(0.15),
            );
        }
        for piece in plan.pieces {
            let site = Blueprint::place(piece.at, at).centre();
            self.phantom(
                painter,
                Image::Entity(piece.prototype),
                site,
                piece.facing,
                Color32::WHITE,
            );
        }
        Some(())
    }

    fn light_room(&self, painter: &Painter, room: &RoomView, is_hovered: bool) {
        let colour = if room.system.is_some() { GOLD } else { GREEN };
        for &tile in &room.tiles {
            let rect = self.square(tile);
            painter.rect_filled(
                rect,
                0,
                colour.gamma_multiply(if is_hovered { 0.28 } else { 0.12 }),
            );
            let sides = [
                ((0, 1), rect.left_top(), rect.right_top()),
                ((0, -1), rect.left_bottom(), rect.right_bottom()),
                ((-1, 0), rect.left_top(), rect.left_bottom()),
                ((1, 0), rect.right_top(), rect.right_bottom()),
            ];
            for (_, from, to) in sides
                .into_iter()
                .filter(|&((east, north), ..)| !room.tiles.contains(&tile.offset(east, north)))
            {
                painter.line_segment([from, to], (2.0, colour));
            }
            // Stripes tell a room that would lose its system by more than colour.
            for shift in [-0.5, 0.0, 0.5].into_iter().filter(|_| room.system.is_some()) {
                let ends = [rect.left_bottom(), rect.right_top()]
                    .map(|end| end + vec2(shift * rect.width(), 0.0));
                painter.with_clip_rect(rect).line_segment(ends, (2.0, colour.gamma_multiply(0.5)));
            }
        }
        let Some(all) = room.tiles.iter().map(|&tile| self.square(tile)).reduce(Rect::union) else {
            return;
        };
        tag(
            painter,
            all.center_top() + vec2(0.0, 7.0),
            Align2::CENTER_TOP,
            capital(&room.name),
            colour,
        );
    }

    fn phantom(
        &mut self,
        painter: &Painter,
        image: Image,
        at: Position,
        facing: Direction,
        tint: Color32,
    ) {
        let Some((texture, tiles)) = self.texture(painter.ctx(), image, facing) else { return };
        // A large thing is drawn in the middle of the tiles that it would cover.
        let footprint = self.content.art.icon(image).look().footprint;
        let at =
            if footprint.is_large() { footprint.placed(at.tile(), facing).centre() } else { at };
        let rect = Rect::from_center_size(
            self.memory.lens.spot(at),
            Vec2::splat(tiles * self.memory.lens.tile()),
        );
        painter.image(
            texture,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            tint.gamma_multiply(0.8),
        );
    }
}
