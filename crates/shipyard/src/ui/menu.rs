//! The construction menu, with the guide to what is picked or pointed at.

use bevy_egui::egui::{self, Align, Button, Layout, Rect, vec2};
use bevy_hullwright::GameContent;
use bevy_hullwright::hullwright::content::Image;
use bevy_hullwright::hullwright::world::prelude::*;

use super::tools::Tool;
use super::{Screen, theme};
use crate::designs::Design;
use crate::protocol::{Request, Tone};
use crate::session::capital;

const ROW: f32 = 36.0;
const INVITATION: &str =
    "Pick something, and click where it should go. The crew fetch or make all that it takes.";
/// With more, they are a list that drops down.
const CATEGORY_BUTTONS: usize = 8;

#[derive(Default)]
pub(super) struct Menu {
    pub(super) is_open: bool,
    pub(super) designs: Vec<Design>,
    category: Option<String>,
    search: String,
    /// The one whose guide is shown.
    last: Option<Design>,
}

impl Menu {
    pub(super) fn reread(&mut self, content: &GameContent) {
        self.designs = Design::all(&content.rules, &content.locale);
        self.last = self
            .last
            .take()
            .and_then(|last| self.designs.iter().find(|new| new.id == last.id).cloned());
    }

    fn matches(&self, design: &Design) -> bool {
        let text = format!("{} {}", design.entry.name, design.id).to_lowercase();
        match self.search.trim() {
            "" => self.category.as_ref().is_none_or(|category| *category == design.entry.category),
            search => search.to_lowercase().split_whitespace().all(|word| text.contains(word)),
        }
    }
}

impl Screen<'_> {
    pub(super) fn build_menu(&mut self, ui: &mut egui::Ui) {
        if !self.memory.menu.is_open {
            return;
        }
        // A ship's crew make items by themselves, when they need them.
        let listed = self
            .memory
            .menu
            .designs
            .iter()
            .filter(|design| self.board.voyage.is_none() || !design.is_item());
        let mut listed: Vec<_> = listed.cloned().collect();
        let frame = egui::Frame::new().fill(theme::RAISED).inner_margin(10);
        egui::Panel::left("menu").frame(frame).exact_size(290.0).resizable(false).show(ui, |ui| {
            let search = egui::TextEdit::singleline(&mut self.memory.menu.search);
            let search = ui.add(search.hint_text("Search").desired_width(f32::INFINITY).margin(6));
            self.named("Search", search);
            self.categories(ui, &listed);
            listed.retain(|design| self.memory.menu.matches(design));
            if !self.memory.menu.search.trim().is_empty() {
                // The shortest is the closest: `wall` before all kinds of wall.
                listed.sort_by_key(|design| design.entry.name.len().min(design.id.len()));
            }
            ui.separator();
            ui.spacing_mut().item_spacing.y = 2.0;
            let list = egui::ScrollArea::vertical().id_salt("list").auto_shrink(false);
            let list = list.max_height(ui.available_height() * 0.52);
            list.show_rows(ui, ROW, listed.len(), |ui, rows| {
                listed[rows].iter().for_each(|design| self.menu_row(ui, design));
                if listed.is_empty() {
                    ui.label(theme::small("Nothing has that name.", Tone::Faint));
                }
            });
            ui.separator();
            let guide = egui::ScrollArea::vertical().id_salt("guide").auto_shrink(false);
            guide.show(ui, |ui| match self.memory.menu.last.clone() {
                Some(design) => self.guide(ui, &design),
                None => _ = ui.label(theme::small(INVITATION, Tone::Faint)),
            });
        });
    }

    fn categories(&mut self, ui: &mut egui::Ui, listed: &[Design]) {
        let mut all: Vec<_> = listed
            .iter()
            .map(|it| Some(it.entry.category.clone()).filter(|name| !name.is_empty()))
            .chain([None])
            .collect();
        all.sort_unstable();
        all.dedup();
        let (has_few, chosen) = (all.len() <= CATEGORY_BUTTONS, self.memory.menu.category.clone());
        let mut choices = |ui: &mut egui::Ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for category in &all {
                let name = category.as_deref().unwrap_or("All");
                if self
                    .named(name, ui.add(Button::new(name).selected(*category == chosen)))
                    .clicked()
                {
                    (self.memory.menu.category, self.memory.menu.search) =
                        (category.clone(), String::new());
                }
            }
        };
        if has_few {
            ui.horizontal_wrapped(&mut choices);
        } else {
            let list =
                egui::ComboBox::from_id_salt("category").width(ui.available_width()).height(420.0);
            list.selected_text(chosen.as_deref().unwrap_or("All categories"))
                .show_ui(ui, &mut choices);
        }
    }

    fn menu_row(&mut self, ui: &mut egui::Ui, design: &Design) {
        let is_picked = self.memory.hand.tool == Tool::Build(design.id);
        let row =
            ui.add(Button::selectable(is_picked, "").min_size(vec2(ui.available_width(), ROW)));
        self.paint_icon(
            ui,
            design.entry.icon,
            Rect::from_min_size(row.rect.min + vec2(4.0, 2.0), vec2(32.0, 32.0)),
        );
        let text = egui::UiBuilder::new()
            .max_rect(row.rect.with_min_x(row.rect.left() + 44.0))
            .layout(Layout::left_to_right(Align::Center));
        ui.new_child(text).add(egui::Label::new(capital(&design.entry.name)).truncate());
        if row.hovered() || is_picked && !ui.ui_contains_pointer() {
            self.memory.menu.last = Some(design.clone());
        }
        match self.named(&format!("Pick {}", design.id), row).clicked() {
            true if design.is_item() => self.requests.push(Request::Make(design.id.to_string())),
            true => {
                self.memory.hand.tool =
                    if is_picked { Tool::Select } else { Tool::Build(design.id) }
            }
            false => {}
        }
    }

    fn guide(&mut self, ui: &mut egui::Ui, design: &Design) {
        let GameContent { rules, locale, .. } = self.content;
        ui.label(theme::title(&design.entry.name));
        ui.label(theme::small(&design.entry.description, Tone::Faint));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (def, count) in design.needs(rules) {
                let name = capital(&locale.entity_name(def.id));
                self.icon(ui, Some(Image::Entity(def.id)), 32.0).on_hover_text(name);
                count.map(|count| ui.label(format!("{count}  ")));
            }
        });
        let lines = rules
            .recipe(design.entry.recipe)
            .ok()
            .and_then(|recipe| rules.guide(recipe))
            .unwrap_or_default();
        // The first line only says to place the ghost. What is indented is a condition, and all else a step.
        let mut numbers = 1..;
        for line in lines.iter().skip(1) {
            let Some(text) = line.text.as_ref().map(|text| locale.plain(text)) else { continue };
            let is_step = line.indent == 0;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let number =
                    is_step.then(|| numbers.next()).flatten().map(|number| format!("{number}."));
                ui.add_sized(
                    [18.0, 20.0],
                    egui::Label::new(theme::small(number.unwrap_or_default(), Tone::Busy)),
                );
                self.icon(ui, line.icon, 20.0);
                let tone = if is_step { Tone::Plain } else { Tone::Faint };
                ui.add(egui::Label::new(theme::small(text, tone)).wrap());
            });
        }
    }
}
