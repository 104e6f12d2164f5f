use std::collections::HashMap;

use bevy_egui::egui;
use bevy_hullwright::hullwright::Direction;
use bevy_hullwright::hullwright::content::Image;
use bevy_hullwright::hullwright::sprite::{Area, DVec2, render};

use super::Screen;

/// Pictures for the window, each drawn once, with the tiles along its side.
#[derive(Default)]
pub(super) struct Icons(HashMap<(Image, Direction), Option<(egui::TextureHandle, f32)>>);

impl Screen<'_> {
    pub(super) fn texture(
        &mut self,
        context: &egui::Context,
        image: Image,
        facing: Direction,
    ) -> Option<(egui::TextureId, f32)> {
        let drawn = self.memory.icons.0.entry((image, facing)).or_insert_with(|| {
            let frame = self.content.art.icon(image).frame(facing.into(), 0.0);
            let half = frame
                .area()
                .map(|area| area.min.abs().max(area.max.abs()).max_element().max(0.5))?;
            let pixels =
                render::draw(&frame, Area::around(DVec2::ZERO, DVec2::splat(half)), 1).ok()?;
            let pixels = egui::ColorImage::from_rgba_unmultiplied(
                [pixels.width(), pixels.height()].map(|side| side as usize),
                &pixels,
            );
            Some((
                context.load_texture(
                    "icon",
                    pixels,
                    egui::TextureOptions {
                        minification: egui::TextureFilter::Linear,
                        ..egui::TextureOptions::NEAREST
                    },
                ),
                half as f32 * 2.0,
            ))
        });
        drawn.as_ref().map(|(texture, tiles)| (texture.id(), *tiles))
    }

    /// With no picture, it leaves the room for one.
    pub(super) fn icon(
        &mut self,
        ui: &mut egui::Ui,
        image: Option<Image>,
        side: f32,
    ) -> egui::Response {
        let (rect, response) =
            ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        self.paint_icon(ui, image, rect);
        response
    }

    pub(super) fn paint_icon(&mut self, ui: &egui::Ui, image: Option<Image>, rect: egui::Rect) {
        let image = image.filter(|_| ui.is_rect_visible(rect));
        if let Some((texture, _)) =
            image.and_then(|image| self.texture(ui.ctx(), image, Direction::South))
        {
            egui::Image::new((texture, rect.size())).paint_at(ui, rect);
        }
    }
}
