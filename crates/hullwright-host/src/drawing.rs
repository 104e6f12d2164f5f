//! Layers and pixels. Nothing is kept for a game that never asks for any.

use std::sync::Arc;

use foldhash::HashMap;
use hullwright::sprite::{Area, Art, Camera, DVec2, Frame, Picture, RgbaImage, Scene, render};
use hullwright::view::ViewBatch;
use hullwright::world::World;
use hullwright::{Angle, Name, Rect, Tile};

use crate::content::Loaded;
use crate::{HostError, Layer, Pixels, Reply, Viewport};

#[derive(Default)]
pub(crate) struct Drawing {
    scene: Option<Scene>,
    pictures: Vec<Picture>,
    /// By the address of their pixels, which `pictures` keeps alive.
    numbers: HashMap<usize, u32>,
}

impl From<RgbaImage> for Pixels {
    fn from(image: RgbaImage) -> Self {
        Self { width: image.width(), height: image.height(), rgba: image.into_raw() }
    }
}

fn picture_reply(image: RgbaImage) -> Reply {
    Reply::Picture { pixels: image.into(), caption: String::new() }
}

impl Viewport {
    /// The most tiles along one side.
    pub const LONGEST_SIDE: u32 = 4096;

    fn camera(self) -> Result<Camera, HostError> {
        if self.from.x.abs_diff(self.to.x).max(self.from.y.abs_diff(self.to.y))
            >= Self::LONGEST_SIDE
        {
            return Err(HostError::TooWide);
        }
        let (tiles, corner) =
            (Rect::new(self.from, self.to), |it: Tile| DVec2::new(it.x.into(), it.y.into()));
        let area = Area { min: corner(tiles.low()), max: corner(tiles.high()) + 1.0 };
        Ok(Camera {
            area,
            deck: self.from.deck,
            ambient: self.ambient,
            viewer: self.eye,
            field_of_view: self.eye.is_some(),
        })
    }
}

impl Drawing {
    pub(crate) fn follow(&mut self, batch: &ViewBatch) {
        // A pause between two ticks must not end the strides of those who walk.
        let has_news =
            |scene: &&mut Scene| !batch.changes.is_empty() || scene.mirror().tick != batch.tick;
        self.scene.iter_mut().filter(has_news).for_each(|scene| scene.apply(batch));
    }

    pub(crate) fn forget_scene(&mut self) {
        self.scene = None;
    }

    fn frame(&mut self, world: &World, art: &Art, camera: &Camera, lead: f64) -> Frame {
        let scene = self.scene.get_or_insert_with(|| {
            let mut scene = Scene::new(art.clone(), world.rate());
            scene.apply(&world.view_for_newcomer());
            scene
        });
        scene.frame(camera, scene.time() + if lead.is_finite() { lead } else { 0.0 })
    }

    pub(crate) fn layers(
        &mut self,
        world: &World,
        art: &Art,
        viewport: Viewport,
        lead: f64,
    ) -> Result<Reply, HostError> {
        let frame = self.frame(world, art, &viewport.camera()?, lead);
        let layers = frame.layers.iter().map(|layer| {
            let picture = *self
                .numbers
                .entry(Arc::as_ptr(layer.picture.image()).addr())
                .or_insert_with(|| {
                    self.pictures.push(layer.picture.clone());
                    self.pictures.len() as u32 - 1
                });
            let (mut tint, mut transform, texels) = (layer.tint.0, layer.transform, layer.texels);
            if layer.is_lit {
                let light = frame.light.at(transform.translation);
                tint.iter_mut().zip(light).for_each(|(own, light)| *own *= light.powf(1.0 / 2.2));
            }
            // Hosts count from the middles of tiles.
            transform.translation -= 0.5;
            let transform = transform.to_cols_array().map(|it| it as f32);
            Layer {
                picture,
                region: [texels.x, texels.y, texels.width, texels.height],
                transform,
                tint,
                entity: layer.entity,
            }
        });
        Ok(Reply::Layers { layers: layers.collect() })
    }

    pub(crate) fn render(
        &mut self,
        world: &World,
        art: &Art,
        viewport: Viewport,
        lead: f64,
    ) -> Result<Reply, HostError> {
        let camera = viewport.camera()?;
        Ok(picture_reply(render::draw(&self.frame(world, art, &camera, lead), camera.area, 1)?))
    }

    pub(crate) fn picture(&self, number: u32) -> Result<Reply, HostError> {
        let picture = self.pictures.get(number as usize).ok_or(HostError::NoPicture(number))?;
        Ok(picture_reply(RgbaImage::clone(picture.image())))
    }
}

pub(crate) fn icon(content: &Loaded, prototype: Name) -> Result<Reply, HostError> {
    let data = hullwright::pictures::appearance_at_spawn(&content.rules, prototype)?;
    let figure = content.art.figure(prototype, &data);
    let frame = figure.frame(Angle::default(), 0.0);
    Ok(picture_reply(render::draw(&frame, figure.canvas([&frame]), 1)?))
}
