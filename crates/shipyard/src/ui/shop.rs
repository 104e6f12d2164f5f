use bevy_egui::egui::{self, Align, Align2, Button, Layout, Rect, RichText, vec2};
use bevy_hullwright::hullwright::content::Image;

use super::{Screen, theme};
use crate::protocol::{OfferView, Request, Stage, Tone};

const CARD: egui::Vec2 = vec2(300.0, 76.0);
const GAP: f32 = 8.0;

impl Screen<'_> {
    pub(super) fn shop(&mut self, context: &egui::Context, area: Rect) {
        let Some(Stage::Shopping(offers)) = self.stage() else { return };
        let columns = (((area.width() - 60.0) / (CARD.x + GAP)) as usize).clamp(1, 3);
        let width = columns as f32 * (CARD.x + GAP) + 4.0;
        let sheet = theme::sheet("shop")
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(area.center() + vec2(0.0, 24.0));
        sheet.min_width(width).max_width(width).default_height(area.height()).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.heading("The chandlery");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if self.button(ui, "Close").clicked() {
                        self.requests.push(Request::CloseShop);
                    }
                });
            });
            let height = area.height() - 130.0;
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                ui,
                |ui| {
                    for (shelf, is_system) in [
                        ("Systems: one to a room", true),
                        ("Crew: they build, load and mend", false),
                    ] {
                        ui.label(theme::small(shelf, Tone::Faint));
                        let offers: Vec<_> =
                            offers.iter().filter(|offer| offer.is_system == is_system).collect();
                        for row in offers.chunks(columns) {
                            ui.horizontal(|ui| row.iter().for_each(|offer| self.offer(ui, offer)));
                        }
                    }
                },
            );
        });
    }

    fn offer(&mut self, ui: &mut egui::Ui, offer: &OfferView) {
        let card = ui.add_enabled(offer.denial.is_none(), Button::new("").min_size(CARD));
        let (rect, fade) = (card.rect.shrink(8.0), if offer.denial.is_some() { 0.55 } else { 1.0 });
        if self.named(&format!("Buy {}", offer.id), card).clicked() {
            self.requests.push(Request::Buy(offer.id.to_string()));
        }
        self.paint_icon(
            ui,
            Some(Image::Entity(offer.entity)),
            Rect::from_center_size(rect.left_center() + vec2(28.0, 0.0), vec2(64.0, 64.0)),
        );
        let mut inside = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(rect.with_min_x(rect.left() + 66.0))
                .layout(Layout::top_down(Align::Min)),
        );
        inside.spacing_mut().item_spacing.y = 2.0;
        inside.painter().text(
            rect.right_top(),
            Align2::RIGHT_TOP,
            offer.price,
            egui::FontId::proportional(17.0),
            theme::GOLD.gamma_multiply(fade),
        );
        inside.label(theme::title(&offer.name).color(theme::TEXT.gamma_multiply(fade)));
        let (line, tone) = offer
            .denial
            .as_ref()
            .map_or((&offer.description, Tone::Plain), |denial| (denial, Tone::Bad));
        inside.add(
            egui::Label::new(RichText::new(line).size(12.5).color(theme::colour(tone))).wrap(),
        );
    }
}
