use bevy_egui::egui::{self, Color32, FontId, RichText, Stroke, TextStyle, vec2};

use crate::protocol::{Card, Tone};
use crate::session::capital;

pub(super) const PANEL: Color32 = Color32::from_rgb(22, 26, 38);
pub(super) const RAISED: Color32 = Color32::from_rgb(33, 39, 56);
pub(super) const EDGE: Color32 = Color32::from_rgb(62, 73, 102);
pub(super) const TEXT: Color32 = Color32::from_rgb(226, 232, 242);
pub(super) const FAINT: Color32 = Color32::from_rgb(150, 162, 188);
pub(super) const GOLD: Color32 = Color32::from_rgb(255, 201, 92);
pub(super) const GREEN: Color32 = Color32::from_rgb(155, 232, 127);
pub(super) const RED: Color32 = Color32::from_rgb(255, 128, 116);
pub(super) const BLUE: Color32 = Color32::from_rgb(111, 211, 242);

pub(super) fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 15.0),
            (TextStyle::Button, 15.0),
            (TextStyle::Small, 13.0),
            (TextStyle::Heading, 19.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        (style.spacing.button_padding, style.spacing.item_spacing) =
            (vec2(10.0, 5.0), vec2(8.0, 5.0));
        (style.spacing.window_margin, style.spacing.menu_margin) = (12.into(), 9.into());
        (style.spacing.interact_size.y, style.spacing.scroll) = (
            20.0,
            egui::style::ScrollStyle {
                foreground_color: true,
                bar_width: 5.0,
                ..egui::style::ScrollStyle::solid()
            },
        );
        (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.1);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) =
            (PANEL, PANEL, Stroke::new(1.0, EDGE));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (Color32::from_rgb(36, 96, 128), Color32::WHITE);
        let widgets = &mut visuals.widgets;
        (widgets.noninteractive.fg_stroke.color, widgets.noninteractive.bg_stroke.color) =
            (TEXT, EDGE);
        (widgets.inactive.fg_stroke.color, widgets.inactive.weak_bg_fill) =
            (TEXT, Color32::from_rgb(48, 57, 82));
        (widgets.hovered.weak_bg_fill, widgets.active.weak_bg_fill) =
            (Color32::from_rgb(68, 81, 116), EDGE);
    });
}

pub(super) fn colour(tone: Tone) -> Color32 {
    match tone {
        Tone::Faint => FAINT,
        Tone::Plain => TEXT,
        Tone::Good => GREEN,
        Tone::Busy => GOLD,
        Tone::Bad => RED,
    }
}

pub(super) fn title(text: &str) -> RichText {
    RichText::new(capital(text)).size(17.0).color(Color32::WHITE)
}

pub(super) fn small(text: impl Into<String>, tone: Tone) -> RichText {
    RichText::new(text).small().color(colour(tone))
}

pub(super) fn lines(ui: &mut egui::Ui, card: &Card) {
    card.lines
        .iter()
        .for_each(|(tone, line)| _ = ui.label(RichText::new(line).size(14.0).color(colour(*tone))));
}

pub(super) fn card(ui: &mut egui::Ui, card: &Card) {
    ui.label(title(&card.title));
    lines(ui, card);
}

/// A window with no bar, which stays where it is put.
pub(super) fn sheet(id: &'static str) -> egui::Window<'static> {
    egui::Window::new(id).title_bar(false).resizable(false).fade_in(false)
}
