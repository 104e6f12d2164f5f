//! Shots, shields and hulls over the world, and the report afterwards.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Rect, StrokeKind, vec2};

use bevy_hullwright::prelude::Tile;

use super::Screen;
use super::overlay::tag;
use super::theme::{self, BLUE, FAINT, GOLD, GREEN, RED};
use crate::protocol::{BattleView, Fate, Request, ShotView, Stage};

/// The seconds for which a shot leaves a mark.
const BURST: f64 = 0.8;

impl Screen<'_> {
    pub(super) fn mark_battle(&self, painter: &Painter, battle: &BattleView) {
        let lens = &self.memory.lens;
        let rects = battle.ships.each_ref().map(|ship| lens.rect(ship.bounds));
        let top = rects[0].top().min(rects[1].top()) - lens.tile() * 0.6 - 26.0;
        for ((ship, rect), colour) in battle.ships.iter().zip(rects).zip([GREEN, RED]) {
            if ship.is_shielded {
                painter.rect(
                    rect.expand(lens.tile() * 0.5),
                    lens.tile(),
                    BLUE.gamma_multiply(0.05),
                    (2.0, BLUE.gamma_multiply(0.7)),
                    StrokeKind::Middle,
                );
            }
            let bar = Rect::from_center_size(
                egui::pos2(rect.center().x, top + 12.0),
                vec2(rect.width().min(260.0), 12.0),
            );
            painter.rect(bar, 3, theme::PANEL, (1.0, theme::EDGE), StrokeKind::Outside);
            painter.rect_filled(
                bar.with_max_x(bar.left() + bar.width() * ship.hull as f32 / ship.full_hull as f32),
                3,
                colour,
            );
            let text = format!("{}: hull {} of {}", ship.name, ship.hull, ship.full_hull);
            painter.text(
                bar.center_top() - vec2(0.0, 4.0),
                Align2::CENTER_BOTTOM,
                text,
                FontId::proportional(15.0),
                theme::TEXT,
            );
        }
        let between = egui::pos2(rects[0].right().midpoint(rects[1].left()), top + 12.0);
        tag(painter, between, Align2::CENTER_CENTER, format!("{} s", battle.seconds_left), FAINT);
        for &tile in &battle.silenced {
            painter.rect_filled(self.square(tile), 4, Color32::from_black_alpha(150));
        }
        battle.target.into_iter().for_each(|target| self.mark_target(painter, target, RED));
        for &(gun, target) in &battle.own_targets {
            let ends = [gun, target].map(|tile| lens.spot(tile.centre()));
            painter.extend(egui::Shape::dashed_line(
                &ends,
                (1.0, GOLD.gamma_multiply(0.6)),
                5.0,
                7.0,
            ));
            self.mark_target(painter, target, GOLD);
        }
        battle.shots.iter().for_each(|shot| self.mark_shot(painter, shot));
    }

    fn mark_target(&self, painter: &Painter, target: Tile, colour: Color32) {
        let (at, radius) = (self.square(target).center(), self.memory.lens.tile() * 0.55);
        painter.circle_stroke(at, radius, (2.0, colour));
        for way in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
            painter.line_segment([at + way * radius * 0.6, at + way * radius * 1.4], (2.0, colour));
        }
    }

    fn mark_shot(&self, painter: &Painter, shot: &ShotView) {
        let (lens, now) = (&self.memory.lens, self.view.time());
        let (from, to, tile) = (lens.spot(shot.from), lens.spot(shot.to), lens.tile());
        let (flown, burst) = (
            ((now - shot.leaves) / (shot.lands - shot.leaves)) as f32,
            ((now - shot.lands) / BURST) as f32,
        );
        if flown < 1.0 {
            let colour = if shot.is_heavy {
                BLUE
            } else if from.x < to.x {
                GOLD
            } else {
                RED
            };
            let [tail, head] = [flown - 0.08, flown].map(|part| from.lerp(to, part.max(0.0)));
            painter.line_segment([tail, head], (tile * 0.12, colour.gamma_multiply(0.6)));
            painter.circle(head, tile * 0.1, Color32::WHITE, (2.0, colour));
        } else if burst < 1.0 {
            let (text, colour) = match shot.fate {
                Fate::Misses => ("miss".into(), FAINT),
                Fate::Shielded => ("shield".into(), BLUE),
                Fate::Hits(0) => ("armour".into(), theme::TEXT),
                Fate::Hits(damage) => (format!("-{damage}"), GOLD),
            };
            if shot.fate != Fate::Misses {
                let fade = (1.0 - burst).powi(2);
                painter.circle(
                    to,
                    tile * (0.3 + 0.6 * burst.sqrt()),
                    colour.gamma_multiply(fade * 0.7),
                    (2.0, colour.gamma_multiply(fade)),
                );
            }
            tag(
                painter,
                to - vec2(0.0, tile * 0.5 + 18.0 * burst),
                Align2::CENTER_BOTTOM,
                text,
                colour,
            );
        }
    }

    pub(super) fn report(&mut self, context: &egui::Context) {
        let Some((visit, card)) =
            self.board.voyage.as_ref().and_then(|voyage| voyage.report.as_ref())
        else {
            return;
        };
        if self.stage() != Some(&Stage::Idle)
            || self.memory.menu.is_open
            || self.memory.orders.is_some()
        {
            self.memory.report_read = *visit;
        }
        if self.memory.report_read != *visit {
            theme::sheet("report")
                .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
                .min_width(300.0)
                .max_width(300.0)
                .show(context, |ui| {
                    ui.vertical_centered(|ui| {
                        ui.label(egui::RichText::new(&card.title).size(26.0).color(GOLD));
                        theme::lines(ui, card);
                        ui.add_space(8.0);
                        self.button(ui, "Continue")
                            .clicked()
                            .then(|| self.memory.report_read = *visit);
                        let is_asked = self.button(ui, "Watch it again").clicked();
                        self.requests.extend(is_asked.then_some(Request::Replay(true)));
                    });
                });
        }
    }
}
