//! What is selected: its card, what can be done to it, and a crew member's live behaviour tree.

use bevy_egui::egui::{self, Align2, Rect, Sense, vec2};

use super::{Screen, theme};
use crate::protocol::{Request, Stage, Tone};

const WIDTH: f32 = 270.0;
/// The width that it takes at one side of the world, with its margins.
pub(super) const COLUMN: f32 = WIDTH + 40.0;

impl Screen<'_> {
    pub(super) fn inspector(&mut self, context: &egui::Context, area: Rect) {
        let is_covered = matches!(self.stage(), Some(Stage::Shopping(_) | Stage::Placing { .. }));
        let Some(selected) = self.board.selected.as_ref().filter(|_| !is_covered) else { return };
        let sheet = theme::sheet("inspector")
            .pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(area.right_bottom() - vec2(10.0, 10.0));
        // In battle the raider is at the right, and has to be clicked on.
        let sheet = match self.stage() {
            Some(Stage::Battle(_)) => {
                sheet.pivot(Align2::LEFT_BOTTOM).fixed_pos(area.left_bottom() + vec2(10.0, -10.0))
            }
            _ => sheet,
        };
        sheet.min_width(WIDTH).max_width(WIDTH).show(context, |ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
            theme::card(ui, &selected.card);
            if !selected.tree.is_empty() {
                ui.separator();
                let height = area.height() * 0.4;
                egui::ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink([false, true])
                    .show(ui, |ui| tree(ui, &selected.tree));
            }
            ui.add_space(3.0);
            ui.horizontal_wrapped(|ui| {
                for (label, deed) in &selected.deeds {
                    self.button(ui, label)
                        .clicked()
                        .then(|| self.requests.push(Request::Do(deed.clone())));
                }
                self.button(ui, "Deselect")
                    .clicked()
                    .then(|| self.requests.push(Request::Select(None)));
            });
        });
    }
}

fn tree(ui: &mut egui::Ui, nodes: &[(usize, Tone, String)]) {
    let current = nodes.iter().rposition(|&(_, tone, _)| tone == Tone::Busy);
    for (index, (depth, tone, text)) in nodes.iter().enumerate() {
        let row = ui.horizontal(|ui| {
            ui.add_space(*depth as f32 * 12.0);
            let (mark, colour) =
                (ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover()).0, theme::colour(*tone));
            // The shapes differ too: a ring is to come, an arrow under way, a dot done and a square failed.
            ui.painter().add(match tone {
                Tone::Busy => egui::Shape::convex_polygon(
                    vec![mark.left_top(), mark.right_center(), mark.left_bottom()],
                    colour,
                    egui::Stroke::NONE,
                ),
                Tone::Good => egui::Shape::circle_filled(mark.center(), 4.5, colour),
                Tone::Bad => egui::Shape::rect_filled(mark.shrink(2.0), 0, colour),
                Tone::Faint | Tone::Plain => {
                    egui::Shape::circle_stroke(mark.center(), 4.0, (1.0, colour))
                }
            });
            ui.add(egui::Label::new(theme::small(text, *tone)).wrap());
        });
        if current == Some(index) && !ui.ui_contains_pointer() {
            row.response.scroll_to_me(None);
        }
    }
}
