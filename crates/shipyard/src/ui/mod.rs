//! The window: bars, panels and marks over the world, all drawn from the board on every frame.

mod bars;
mod battle;
mod icons;
mod inspector;
mod lens;
mod menu;
mod orders;
mod overlay;
mod ports;
mod screenshot;
mod shop;
mod stars;
mod systems;
mod theme;
mod tools;

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use bevy_hullwright::ContentLoading;
use bevy_hullwright::prelude::*;
use serde_json::json;

use self::icons::Icons;
use self::lens::Lens;
use self::menu::Menu;
use self::tools::Hand;
use crate::console;
use crate::link::Link;
use crate::protocol::{Board, Request, Speed, Stage};

/// What the window remembers from one frame to the next.
#[derive(Resource, Default)]
struct Memory {
    lens: Lens,
    hand: Hand,
    menu: Menu,
    /// The page of the orders that is open.
    orders: Option<orders::Page>,
    icons: Icons,
    /// The speed to go back to after a pause.
    speed: Speed,
    /// The number of the last notice, and when it came.
    notice: (u32, f64),
    /// The visit whose battle report has been read.
    report_read: u32,
    is_help_open: bool,
    is_traced: bool,
}

/// One frame of the window.
struct Screen<'a> {
    board: &'a Board,
    content: &'a GameContent,
    view: &'a View,
    memory: &'a mut Memory,
    requests: &'a mut Vec<Request>,
    /// The middle of each button, by its label.
    buttons: BTreeMap<String, [f32; 2]>,
    is_quitting: bool,
}

impl<'a> Screen<'a> {
    fn stage(&self) -> Option<&'a Stage> {
        self.board.voyage.as_ref().map(|voyage| &voyage.stage)
    }

    /// Notes where a widget is, and gives it back.
    fn named(&mut self, name: &str, response: egui::Response) -> egui::Response {
        self.buttons.insert(name.into(), response.rect.center().into());
        response
    }

    fn button(&mut self, ui: &mut egui::Ui, label: &str) -> egui::Response {
        self.named(label, ui.button(label))
    }
}

pub(crate) fn add(app: &mut App, is_traced: bool, screenshot: Option<std::path::PathBuf>) {
    screenshot.into_iter().for_each(|file| screenshot::add(app, file));
    // The plugin shows a broken edit with Bevy's own interface.
    let egui =
        EguiPlugin { ui_render_order: bevy_egui::UiRenderOrder::BevyUiAboveEgui, ..default() };
    app.add_plugins((egui, stars::plugin))
        .insert_resource(Memory { is_traced, ..default() })
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn((WorldCamera::default(), Msaa::Off))
        })
        .add_systems(Update, lens::aim_camera)
        .add_systems(EguiPrimaryContextPass, show);
}

fn show(
    mut contexts: EguiContexts,
    (mut memory, link): (ResMut<Memory>, ResMut<Link>),
    (content, view, cursor): (Res<GameContent>, Res<View>, Res<WorldCursor>),
    loading: Option<Res<ContentLoading>>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    let (context, link) = (contexts.ctx_mut()?.clone(), link.into_inner());
    if content.is_changed() {
        theme::apply(&context);
        memory.icons = Icons::default();
        memory.menu.reread(&content);
    }
    let root = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "window".into(), root);
    let Some(board) = &link.board else {
        let text = loading.map_or("Joining…".into(), |it| {
            format!("Loading the content: {} files so far", it.files)
        });
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.42);
            ui.add(egui::Spinner::new().size(40.0).color(theme::GOLD));
            ui.heading(text);
        });
        return Ok(());
    };

    let requests = &mut link.requests;
    let mut screen = Screen {
        board,
        content: &content,
        view: &view,
        memory: &mut memory,
        requests,
        buttons: default(),
        is_quitting: false,
    };
    screen.top_bar(&mut ui);
    screen.bottom_bar(&mut ui);
    screen.systems_bar(&mut ui);
    screen.build_menu(&mut ui);
    screen.orders(&mut ui);
    let area = ui.available_rect_before_wrap();
    let world = ui.allocate_rect(area, egui::Sense::click_and_drag());
    screen.steer(&world);
    screen.work(&world, cursor.entity);
    screen.mark_world(&ui.painter_at(area), &world);
    screen.hints(&context, area);
    screen.shop(&context, area);
    screen.inspector(&context, area);
    screen.report(&context);
    screen.help(&context);

    let Screen { buttons, is_quitting, .. } = screen;
    exit.write_batch(is_quitting.then_some(AppExit::Success));
    if memory.is_traced {
        let (origin, tile) = (memory.lens.to_screen(egui::Vec2::ZERO), memory.lens.tile());
        let seen = view.scene().mirror().entities.iter().filter_map(|(&id, seen)| {
            let at = view
                .scene()
                .position(id)
                .filter(|_| seen.pose.anchored || seen.ghost.is_some())?
                .tile();
            Some(json!([seen.prototype, at.x, at.y, seen.ghost.is_some()]))
        });
        let window = json!({"buttons": buttons, "origin": [origin.x, origin.y], "tile": tile, "isStill": memory.lens.is_still()});
        println!(
            "{}",
            json!({"status": console::status(link, &view), "window": window, "structures": Vec::from_iter(seen)})
        );
    }
    Ok(())
}
