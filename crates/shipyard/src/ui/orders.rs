//! The screens for zones, bills, kinds of work and blueprints.

use bevy_egui::egui::{self, Align, Button, Layout, vec2};
use bevy_hullwright::hullwright::Name;
use bevy_hullwright::hullwright::content::Image;

use super::tools::Tool;
use super::{Screen, theme};
use crate::protocol::{BillView, Order, OrdersView, Request, Tone, WORK, ZoneView};
use crate::session::capital;

/// What one click adds to a bill.
const STEP: u32 = 6;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Zones,
    Bills,
    Work,
    Blueprints,
}

const PAGES: [(Page, &str, &str); 4] = [
    (
        Page::Zones,
        "Zones",
        "The crew carry loose things to a zone that takes them. Shells kept by the guns are loaded sooner.",
    ),
    (
        Page::Bills,
        "Bills",
        "When they have nothing else to do, the crew make these until the ship has so many.",
    ),
    (Page::Work, "Work", "One who only loads is never away mending a wall when a gun runs dry."),
    (
        Page::Blueprints,
        "Blueprints",
        "Copy a part of the ship, and plan it again elsewhere. It brings its own plating.",
    ),
];

impl Screen<'_> {
    pub(super) fn orders(&mut self, ui: &mut egui::Ui) {
        let Some((page, voyage)) = self.memory.orders.zip(self.board.voyage.as_ref()) else {
            return;
        };
        let frame = egui::Frame::new().fill(theme::RAISED).inner_margin(10);
        egui::Panel::left("orders").frame(frame).exact_size(290.0).resizable(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 8.0;
                ui.horizontal(|ui| {
                    for (other, name, _) in PAGES {
                        if self
                            .named(name, ui.add(Button::new(name).selected(other == page)))
                            .clicked()
                        {
                            (self.memory.orders, self.memory.hand.tool) =
                                (Some(other), Tool::Select);
                        }
                    }
                });
                ui.label(theme::small(PAGES[page as usize].2, Tone::Faint));
                ui.separator();
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match page {
                    Page::Zones => self.zones(ui, &voyage.orders),
                    Page::Bills => voyage.orders.bills.iter().for_each(|bill| self.bill(ui, bill)),
                    Page::Work => self.duties(ui, &voyage.orders),
                    Page::Blueprints => self.blueprints(ui, &voyage.orders),
                });
            },
        );
    }

    fn give(&mut self, order: Order) {
        self.requests.push(Request::Order(order));
    }

    /// A button whose label is not enough to tell it from others.
    fn clicked(&mut self, ui: &mut egui::Ui, label: &str, of: impl std::fmt::Display) -> bool {
        self.named(&format!("{label} {of}"), ui.button(label)).clicked()
    }

    fn tool_button(&mut self, ui: &mut egui::Ui, label: &str, tool: Tool) {
        let is_held = self.memory.hand.tool == tool;
        if self.named(label, ui.add(Button::new(label).selected(is_held))).clicked() {
            self.memory.hand.tool = if is_held { Tool::Select } else { tool };
        }
    }

    fn zones(&mut self, ui: &mut egui::Ui, orders: &OrdersView) {
        self.tool_button(ui, "Mark a zone", Tool::Zone);
        for (number, zone) in (1..).zip(&orders.zones) {
            ui.separator();
            self.zone(ui, number, zone, &orders.goods);
        }
    }

    fn zone(&mut self, ui: &mut egui::Ui, number: usize, zone: &ZoneView, goods: &[Name]) {
        let (mut items, mut priority) = (zone.items.clone(), zone.priority);
        ui.horizontal(|ui| {
            ui.label(theme::title(&format!("zone {number}")));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if self.clicked(ui, "Remove", number) {
                    self.give(Order::RemoveZone(zone.id));
                }
                if self
                    .named(
                        &format!("Favour {number}"),
                        ui.add(Button::new("Fill first").selected(priority > 0)),
                    )
                    .clicked()
                {
                    priority = (priority <= 0).into();
                }
            });
        });
        ui.horizontal_wrapped(|ui| {
            let anything =
                Button::new("Anything").selected(items.is_none()).min_size(vec2(0.0, 34.0));
            if ui.add(anything).clicked() {
                items = None;
            }
            for &item in goods {
                let is_taken = items.iter().flatten().any(|&taken| taken == item);
                let button = ui.add(Button::new("").selected(is_taken).min_size(vec2(34.0, 34.0)));
                self.paint_icon(ui, Some(Image::Entity(item)), button.rect.expand(4.0));
                let button = button.on_hover_text(capital(&self.content.locale.entity_name(item)));
                if self.named(&format!("Store {item} {number}"), button).clicked() {
                    let list = items.get_or_insert_default();
                    list.retain(|&taken| taken != item);
                    list.extend((!is_taken).then_some(item));
                }
            }
        });
        if items.as_ref().is_some_and(Vec::is_empty) {
            ui.label(theme::small("Choose what it takes.", Tone::Busy));
        }
        if (&items, priority) != (&zone.items, zone.priority) {
            let items = items.map(|list| list.iter().map(Name::to_string).collect());
            self.give(Order::SetZone { zone: zone.id, items, priority });
        }
    }

    fn bill(&mut self, ui: &mut egui::Ui, bill: &BillView) {
        ui.horizontal(|ui| {
            self.icon(ui, Some(Image::Entity(bill.item)), 32.0);
            ui.label(capital(&self.content.locale.entity_name(bill.item)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (label, count) in
                    [("+", bill.wanted + STEP), ("−", bill.wanted.saturating_sub(STEP))]
                {
                    if self.clicked(ui, label, bill.item) {
                        self.give(Order::Bill { item: bill.item.to_string(), count });
                    }
                }
                ui.label(match bill.wanted {
                    0 => theme::small(bill.stock.to_string(), Tone::Faint),
                    wanted => theme::small(format!("{} of {wanted}", bill.stock), Tone::Busy),
                });
            });
        });
        bill.note.iter().for_each(|(tone, note)| _ = ui.label(theme::small(note, *tone)));
    }

    fn duties(&mut self, ui: &mut egui::Ui, orders: &OrdersView) {
        egui::Grid::new("duties").spacing([12.0, 4.0]).show(ui, |ui| {
            ui.label("");
            WORK.iter().for_each(|&(_, name, covers)| _ = ui.label(name).on_hover_text(covers));
            ui.end_row();
            for (number, member) in (1..).zip(&orders.crew) {
                let face = self.icon(ui, Some(Image::Entity(member.prototype)), 32.0);
                let face = face.interact(egui::Sense::click()).on_hover_text("Find them");
                self.requests
                    .extend(face.clicked().then_some(Request::Select(Some(member.entity))));
                for ((work, name, covers), mut is_allowed) in WORK.into_iter().zip(member.duties) {
                    let tick = ui.checkbox(&mut is_allowed, "").on_hover_text(covers);
                    if self.named(&format!("{name} {number}"), tick).changed() {
                        self.give(Order::Duty {
                            crew: member.entity,
                            work: work.into(),
                            is_allowed,
                        });
                    }
                }
                ui.end_row();
            }
        });
    }

    fn blueprints(&mut self, ui: &mut egui::Ui, orders: &OrdersView) {
        self.tool_button(ui, "Copy an area", Tool::Copy);
        for (index, blueprint) in orders.blueprints.iter().enumerate() {
            ui.separator();
            ui.label(theme::small(&blueprint.summary, Tone::Plain));
            ui.horizontal(|ui| {
                self.tool_button(ui, &format!("Plan blueprint {}", index + 1), Tool::Paste(index));
                if self.clicked(ui, "Forget", index + 1) {
                    self.memory.hand.tool = Tool::Select;
                    self.give(Order::Forget(index));
                }
            });
        }
    }
}
