//! The row of guns and shields: how each stands, and which get power.

use bevy_egui::egui::{self, Button, RichText, vec2};
use bevy_hullwright::hullwright::content::Image;

use super::bars::bar;
use super::{Screen, theme};
use crate::protocol::{PowerChange, Readiness, Request, Stage, SystemView, Tone};
use crate::session::capital;

impl Screen<'_> {
    pub(super) fn systems_bar(&mut self, ui: &mut egui::Ui) {
        let Some(voyage) = &self.board.voyage else { return };
        let frame = bar().fill(theme::RAISED).inner_margin(vec2(12.0, 4.0));
        egui::Panel::bottom("systems").frame(frame).exact_size(62.0).resizable(false).show(
            ui,
            |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        let tone =
                            if voyage.demand > voyage.supply { Tone::Bad } else { Tone::Good };
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.label(RichText::new("Power").size(14.0));
                        ui.label(theme::small(format!("{} W wanted", voyage.demand), tone));
                        ui.label(theme::small(format!("{} W to give", voyage.supply), Tone::Faint));
                    });
                    egui::ScrollArea::horizontal().show(ui, |ui| {
                        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
                        ui.horizontal_top(|ui| {
                            (1..)
                                .zip(&voyage.systems)
                                .for_each(|(place, it)| self.system(ui, place, it))
                        });
                    });
                });
            },
        );
    }

    fn system(&mut self, ui: &mut egui::Ui, place: usize, system: &SystemView) {
        let is_selected = self.board.selected.as_ref().is_some_and(|it| it.entity == system.entity);
        let card = ui.add(Button::new("").selected(is_selected).min_size(vec2(118.0, 46.0)));
        let (rect, (tone, state)) = (card.rect, system.readiness.words());
        let icon =
            egui::Rect::from_center_size(rect.left_center() + vec2(20.0, 0.0), vec2(34.0, 34.0));
        self.paint_icon(ui, Some(Image::Entity(system.prototype)), icon);
        let name = capital(&self.content.locale.entity_name(system.prototype));
        let load =
            system.shells.map_or(format!("{} W", system.draw), |count| format!("{count} shells"));
        for (text, tone, down) in [(state, tone, 7.0), (&*load, Tone::Faint, 24.0)] {
            let (at, font) = (rect.left_top() + vec2(40.0, down), egui::FontId::proportional(13.0));
            ui.painter().text(at, egui::Align2::LEFT_TOP, text, font, theme::colour(tone));
        }
        let tip =
            format!("{name}: {} W, and number {} in the queue for power", system.draw, system.rank);
        if self.named(&format!("System {place}"), card.on_hover_text(tip)).clicked() {
            self.requests.push(Request::Select((!is_selected).then_some(system.entity)));
        }

        let is_off = system.readiness == Readiness::Off;
        let is_battle = matches!(self.stage(), Some(Stage::Battle(_)));
        let switch = if is_off { ("On", PowerChange::On) } else { ("Off", PowerChange::Off) };
        ui.vertical(|ui| {
            ui.spacing_mut().button_padding = vec2(4.0, 2.0);
            for ((label, change), is_enabled, tip) in [
                (
                    ("First", PowerChange::First),
                    system.rank > 1,
                    "Put it first in the queue for power",
                ),
                (switch, is_battle, "In battle, switch it to save power or shells"),
            ] {
                let button = Button::new(RichText::new(label).small()).min_size(vec2(38.0, 22.0));
                let button =
                    ui.add_enabled(is_enabled && system.readiness != Readiness::Unbuilt, button);
                let button = button.on_hover_text(tip).on_disabled_hover_text(tip);
                if self.named(&format!("{label} {place}"), button).clicked() {
                    self.requests.push(Request::Power { system: system.entity, change });
                }
            }
        });
        ui.add_space(6.0);
    }
}
