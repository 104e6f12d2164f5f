//! The bars at the top and the bottom, the hint, and the list of controls.

use bevy_egui::egui::{self, Align, Align2, Button, Color32, Key, Layout, Rect, RichText, vec2};
use bevy_hullwright::hullwright::content::Image;

use super::Screen;
use super::theme::{self, GOLD, RED};
use super::tools::Tool;
use crate::protocol::{Request, Speed, Stage, Tone, Voyage};
use crate::session::capital;

const NOTICE_SECONDS: f64 = 4.0;
const CONTROLS: [(&str, &str); 9] = [
    ("Left click", "Select, or place. Drag to lay a line."),
    ("Click on the raider", "Aim all guns, or the one that is selected"),
    ("Right click, Esc", "Cancel"),
    ("R", "Turn what is being placed"),
    ("B, X, O", "Build; take apart; orders"),
    ("Ctrl+Z, Ctrl+Y", "Undo and redo a purchase"),
    ("Space, 1, 2, 3", "Pause; set the speed"),
    ("Right drag, WASD", "Pan"),
    ("Wheel, F", "Zoom; show the whole ship"),
];

pub(super) fn bar() -> egui::Frame {
    egui::Frame::new().fill(theme::PANEL).inner_margin(vec2(12.0, 7.0))
}

pub(super) fn pressed(context: &egui::Context, key: Key) -> bool {
    !context.egui_wants_keyboard_input() && context.input(|input| input.key_pressed(key))
}

impl Screen<'_> {
    pub(super) fn top_bar(&mut self, ui: &mut egui::Ui) {
        egui::Panel::top("top").frame(bar()).exact_size(46.0).resizable(false).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_quitting |=
                    self.button(ui, "Quit").on_hover_text("The game is saved as you go.").clicked();
                self.memory.is_help_open ^= self.button(ui, "Help").clicked();
                ui.separator();
                self.speeds(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    match &self.board.voyage {
                        Some(voyage) => self.purse(ui, voyage),
                        None => _ = ui.heading("Sandbox"),
                    }
                });
            });
        });
    }

    fn speeds(&mut self, ui: &mut egui::Ui) {
        let now = self.board.speed;
        self.memory.speed = if now == Speed::Paused { self.memory.speed } else { now };
        ui.spacing_mut().item_spacing.x = 3.0;
        for (label, speed, key) in [
            ("8×", Speed::Fastest, Key::Num3),
            ("3×", Speed::Fast, Key::Num2),
            ("1×", Speed::Normal, Key::Num1),
            ("Pause", Speed::Paused, Key::Space),
        ] {
            if self.named(label, ui.add(Button::new(label).selected(now == speed))).clicked()
                || pressed(ui.ctx(), key)
            {
                self.requests.push(Request::SetSpeed(if speed == now {
                    self.memory.speed
                } else {
                    speed
                }));
            }
        }
    }

    fn purse(&mut self, ui: &mut egui::Ui, voyage: &Voyage) {
        ui.label(RichText::new(format!("{} credits", voyage.credits)).heading().color(GOLD));
        ui.add_space(10.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(item, count) in &voyage.stock {
            if ui.available_width() < 64.0 {
                break;
            }
            let name = capital(&self.content.locale.entity_name(item));
            self.icon(ui, Some(Image::Entity(item)), 32.0)
                .union(ui.label(count.to_string()))
                .on_hover_text(name);
            ui.add_space(14.0);
        }
    }

    pub(super) fn bottom_bar(&mut self, ui: &mut egui::Ui) {
        egui::Panel::bottom("bottom").frame(bar()).exact_size(50.0).resizable(false).show(
            ui,
            |ui| {
                ui.spacing_mut().button_padding =
                    vec2(if ui.available_width() < 900.0 { 8.0 } else { 14.0 }, 8.0);
                ui.horizontal_centered(|ui| {
                    let stage = self.stage();
                    let is_shopping =
                        matches!(stage, Some(Stage::Shopping(_) | Stage::Placing { .. }));
                    if let Some(stage) = stage {
                        let shop = ui.add_enabled(
                            is_shopping || *stage == Stage::Idle,
                            Button::new("Shop").selected(is_shopping),
                        );
                        if self.named("Shop", shop).clicked() {
                            self.put_all_away();
                            self.requests.extend((!is_shopping).then_some(Request::OpenShop));
                        }
                    }
                    let (is_building, is_clearing) =
                        (self.memory.menu.is_open, self.memory.hand.tool == Tool::Clear);
                    if self
                        .named("Build", ui.add(Button::new("Build").selected(is_building)))
                        .clicked()
                        || pressed(ui.ctx(), Key::B)
                    {
                        self.put_all_away();
                        self.memory.menu.is_open = !is_building;
                    }
                    if self
                        .named("Clear", ui.add(Button::new("Take apart").selected(is_clearing)))
                        .clicked()
                        || pressed(ui.ctx(), Key::X)
                    {
                        self.put_all_away();
                        self.memory.hand.tool =
                            if is_clearing { Tool::Select } else { Tool::Clear };
                    }
                    if let Some(voyage) = &self.board.voyage {
                        self.orders_button(ui);
                        ui.separator();
                        self.history(ui, voyage);
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            self.battle_button(ui, voyage)
                        });
                    }
                });
            },
        );
    }

    fn orders_button(&mut self, ui: &mut egui::Ui) {
        let is_open = self.memory.orders.is_some();
        if self.named("Orders", ui.add(Button::new("Orders").selected(is_open))).clicked()
            || pressed(ui.ctx(), Key::O)
        {
            self.put_all_away();
            self.memory.orders = (!is_open).then(Default::default);
        }
    }

    /// Closes the shop and the menus, and lets go of any tool.
    pub(super) fn put_all_away(&mut self) {
        self.memory.orders = None;
        (self.memory.menu.is_open, self.memory.hand.tool) = (false, Tool::Select);
        self.requests.extend(match self.stage() {
            Some(Stage::Placing { .. }) => vec![Request::Cancel, Request::CloseShop],
            Some(Stage::Shopping(_)) => vec![Request::CloseShop],
            _ => Vec::new(),
        });
    }

    fn history(&mut self, ui: &mut egui::Ui, voyage: &Voyage) {
        for (label, check, request, key, verb) in [
            ("Undo", &voyage.undo, Request::Undo, Key::Z, "Take back"),
            ("Redo", &voyage.redo, Request::Redo, Key::Y, "Buy again"),
        ] {
            let why = check.as_ref().map_or_else(String::clone, |name| format!("{verb}: {name}"));
            let button = ui
                .add_enabled(check.is_ok(), Button::new(label))
                .on_hover_text(&why)
                .on_disabled_hover_text(&why);
            if self.named(label, button).clicked()
                || pressed(ui.ctx(), key) && ui.input(|input| input.modifiers.command)
            {
                self.requests.push(request);
            }
        }
    }

    fn battle_button(&mut self, ui: &mut egui::Ui, voyage: &Voyage) {
        if matches!(&voyage.stage, Stage::Battle(battle) if battle.is_replay) {
            let is_clicked = self.button(ui, "Stop the replay").clicked();
            return self.requests.extend(is_clicked.then_some(Request::Replay(false)));
        }
        let button = Button::new(RichText::new("To battle").color(Color32::WHITE))
            .fill(Color32::from_rgb(164, 52, 48));
        let button = ui
            .add_enabled(voyage.stage == Stage::Idle, button)
            .on_hover_ui(|ui| theme::card(ui, &voyage.next_raider));
        if self.named("To battle", button).clicked() {
            self.put_all_away();
            self.requests.extend([Request::Select(None), Request::Battle]);
        }
        if voyage.can_replay && voyage.stage == Stage::Idle {
            let replay = self.button(ui, "Replay").on_hover_text("Watch the last battle again");
            if replay.clicked() {
                self.put_all_away();
                self.requests.extend([Request::Select(None), Request::Replay(true)]);
            }
        }
        let number = (voyage.victories + 1).min(voyage.raiders);
        let next = format!("Raider {number} of {}: {}", voyage.raiders, voyage.next_raider.title);
        ui.add(egui::Label::new(theme::small(next, Tone::Faint)).truncate())
            .on_hover_ui(|ui| theme::card(ui, &voyage.next_raider));
    }

    pub(super) fn hints(&mut self, context: &egui::Context, area: Rect) {
        let (now, (number, notice)) = (context.input(|input| input.time), &self.board.notice);
        if self.memory.notice.0 != *number {
            self.memory.notice = (*number, now);
        }
        let hint = self.memory.hand.tool.hint().unwrap_or(&self.board.hint);
        let hint =
            if self.board.speed == Speed::Paused { format!("Paused. {hint}") } else { hint.into() };
        let notice = Some(notice.clone())
            .filter(|_| *number > 0 && now - self.memory.notice.1 < NOTICE_SECONDS);
        let painter =
            context.layer_painter(egui::LayerId::new(egui::Order::Foreground, "hints".into()));
        let banners = [
            (Some(hint), GOLD, Align2::CENTER_TOP, 16.0),
            (notice, RED, Align2::CENTER_BOTTOM, -20.0),
        ];
        for (text, colour, corner, inset) in banners {
            let Some(text) = text else { continue };
            let words = painter.layout(
                text,
                egui::FontId::proportional(16.0),
                theme::TEXT,
                area.width() - 60.0,
            );
            let rect =
                corner.anchor_size(corner.pos_in_rect(&area) + vec2(0.0, inset), words.size());
            painter.rect(
                rect.expand2(vec2(14.0, 7.0)),
                6,
                theme::PANEL,
                (1.0, colour),
                egui::StrokeKind::Inside,
            );
            painter.galley(rect.min, words, theme::TEXT);
        }
    }

    pub(super) fn help(&mut self, context: &egui::Context) {
        if !self.memory.is_help_open {
            return;
        }
        theme::sheet("help")
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .order(egui::Order::Foreground)
            .show(context, |ui| {
                ui.heading("Controls");
                egui::Grid::new("controls").spacing([24.0, 5.0]).show(ui, |ui| {
                    for (keys, effect) in CONTROLS {
                        ui.colored_label(GOLD, keys);
                        ui.label(effect);
                        ui.end_row();
                    }
                });
                ui.add_space(6.0);
                self.memory.is_help_open = !self.button(ui, "Got it").clicked();
            });
    }
}
