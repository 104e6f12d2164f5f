//! The construction menu, with the guide to what is picked or pointed at.

use bevy_egui::egui::{self, Align, Button, Layout, Rect, vec2};
use bevy_hullwright::GameContent;
use bevy_hullwright::hullwright::content::Image;
use bevy_hullwright::hullwright::world::prelude::*;

use super::tools::Tool;
use super::{Screen, theme};
use crate::blueprints::Blueprint;
use crate::protocol::{Request, Tone};
use crate::session::capital;

const ROW: f32 = 36.0;
/// With more, they are a list that drops down.
const CATEGORY_BUTTONS: usize = 8;

#[derive(Default)]
pub(super) struct Menu {
    pub(super) is_open: bool,
    pub(super) blueprints: Vec<Blueprint>,
    category: Option<String>,
    search: String,
    /// The one whose guide is shown.
    last: Option<Blueprint>,
}

impl Menu {
    pub(super) fn reread(&mut self, content: &GameContent) {
        self.blueprints = Blueprint::all(&content.rules, &content.locale);
        self.last = self
            .last
            .take()
            .and_then(|last| self.blueprints.iter().find(|new| new.id == last.id).cloned());
    }

    fn matches(&self, blueprint: &Blueprint) -> bool {
        let text = format!("{} {}", blueprint.entry.name, blueprint.id).to_lowercase();
        match self.search.trim() {
            "" => {
                self.category.as_ref().is_none_or(|category| *category == blueprint.entry.category)
            }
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
            .blueprints
            .iter()
            .filter(|blueprint| self.board.voyage.is_none() || !blueprint.is_item());
        let mut listed: Vec<_> = listed.cloned().collect();
        let frame = egui::Frame::new().fill(theme::RAISED).inner_margin(10);
        egui::Panel::left("menu").frame(frame).exact_size(290.0).resizable(false).show(ui, |ui| {
            let search = egui::TextEdit::singleline(&mut self.memory.menu.search).hint_text("Search").desired_width(f32::INFINITY).margin(6);
            let search = ui.add(search);
            self.named("Search", search);
            self.categories(ui, &listed);
            listed.retain(|blueprint| self.memory.menu.matches(blueprint));
if !self.memory.menu.search.trim().is_empty() {
// The shortest is the closest: `wall` before all kinds of wall.
listed.sort_by_key(|blueprint| blueprint.entry.name.len().min(blueprint.id.len()));
}
            ui.separator();
            let height = ui.available_height() * 0.52;
            ui.spacing_mut().item_spacing.y = 2.0;
            egui::ScrollArea::vertical().id_salt("list").max_height(height).auto_shrink(false).show_rows(ui, ROW, listed.len(), |ui, rows| {
                listed[rows].iter().for_each(|blueprint| self.menu_row(ui, blueprint));
                listed.is_empty().then(|| ui.label(theme::small("Nothing has that name.", Tone::Faint)));
            });
            ui.separator();
            egui::ScrollArea::vertical().id_salt("guide").auto_shrink(false).show(ui, |ui| match self.memory.menu.last.clone() {
                Some(blueprint) => self.guide(ui, &blueprint),
                None => _ = ui.label(theme::small("Pick something, and click where it should go. The crew fetch or make all that it takes.", Tone::Faint)),
            });
        });
    }

    fn categories(&mut self, ui: &mut egui::Ui, listed: &[Blueprint]) {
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

    fn menu_row(&mut self, ui: &mut egui::Ui, blueprint: &Blueprint) {
        let is_picked = self.memory.hand.tool == Tool::Build(blueprint.id);
        let row =
            ui.add(Button::selectable(is_picked, "").min_size(vec2(ui.available_width(), ROW)));
        self.paint_icon(
            ui,
            blueprint.entry.icon,
            Rect::from_min_size(row.rect.min + vec2(4.0, 2.0), vec2(32.0, 32.0)),
        );
        let text = egui::UiBuilder::new()
            .max_rect(row.rect.with_min_x(row.rect.left() + 44.0))
            .layout(Layout::left_to_right(Align::Center));
        ui.new_child(text).add(egui::Label::new(capital(&blueprint.entry.name)).truncate());
        if row.hovered() || is_picked && !ui.ui_contains_pointer() {
            self.memory.menu.last = Some(blueprint.clone());
        }
        match self.named(&format!("Pick {}", blueprint.id), row).clicked() {
            true if blueprint.is_item() => {
                self.requests.push(Request::Make(blueprint.id.to_string()))
            }
            true => {
                self.memory.hand.tool =
                    if is_picked { Tool::Select } else { Tool::Build(blueprint.id) }
            }
            false => {}
        }
    }

    fn guide(&mut self, ui: &mut egui::Ui, blueprint: &Blueprint) {
        let GameContent { rules, locale, .. } = self.content;
        ui.label(theme::title(&blueprint.entry.name));
        ui.label(theme::small(&blueprint.entry.description, Tone::Faint));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (def, count) in blueprint.needs(rules) {
                let name = capital(&locale.entity_name(def.id));
                self.icon(ui, Some(Image::Entity(def.id)), 32.0).on_hover_text(name);
                count.map(|count| ui.label(format!("{count}  ")));
            }
        });
        let lines = rules
            .recipe(blueprint.entry.recipe)
            .ok()
            .and_then(|recipe| rules.guide(recipe))
            .unwrap_or_default();
        for line in lines.iter().filter(|line| line.text.is_some()) {
            ui.horizontal(|ui| {
                ui.add_space(f32::from(line.indent) * 2.0);
                line.icon.map(|icon| self.icon(ui, Some(icon), 20.0));
                ui.add(egui::Label::new(theme::small(line.localise(locale), Tone::Plain)).wrap());
            });
        }
    }
}
