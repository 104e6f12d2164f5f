//! A page of pictures, under a map of light.

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use hullwright::sprite::{DrawLayer, Light, Texels};

const SHADER: &str = "embedded://bevy_hullwright/draw/layers.wgsl";

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct LayerMaterial {
    #[texture(0)]
    page: Handle<Image>,
    #[texture(1)]
    #[sampler(2)]
    light: Handle<Image>,
    /// The west, north, east and south edges of the light, in tiles.
    #[uniform(3)]
    light_edges: Vec4,
}

impl Material2d for LayerMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "layers.wgsl");
    app.add_plugins(Material2dPlugin::<LayerMaterial>::default());
}

fn image(size: UVec2, bytes: Vec<u8>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

#[derive(SystemParam)]
pub(super) struct Palette<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<LayerMaterial>>,
    light: Local<'s, Option<(Light, Handle<Image>, Vec4)>>,
}

impl Palette<'_, '_> {
    pub(super) fn new_page(&mut self, size: UVec2) -> Handle<LayerMaterial> {
        let blank = image(size, vec![0; size.element_product() as usize * 4]);
        let page = self.images.add(Image { sampler: ImageSampler::nearest(), ..blank });
        self.materials.add(LayerMaterial { page, light: default(), light_edges: Vec4::ZERO })
    }

    /// The image of a page, and its size.
    #[cfg(feature = "3d")]
    pub(super) fn page(&self, material: &Handle<LayerMaterial>) -> Option<(Handle<Image>, Vec2)> {
        let page = &self.materials.get(material)?.page;
        Some((page.clone(), self.images.get(page)?.size_f32()))
    }

    /// Copies a layer's texels onto a page.
    pub(super) fn paint(
        &mut self,
        material: &Handle<LayerMaterial>,
        corner: UVec2,
        layer: &DrawLayer,
    ) -> Option<()> {
        // The material must change too, to be bound to the new texture.
        let material = self.materials.get_mut(material)?.into_inner();
        let page = self.images.get_mut(&material.page)?.into_inner();
        let (stride, Texels { x, y, width, height }) = (page.width(), layer.texels);
        let (bytes, _) = page.data.as_mut()?.as_chunks_mut();
        for (column, row) in (0..height).flat_map(|row| (0..width).map(move |column| (column, row)))
        {
            let texel = layer
                .picture
                .image()
                .get_pixel_checked(x + column, y + row)
                .map_or([0; 4], |texel| texel.0);
            bytes[((corner.y + row) * stride + corner.x + column) as usize] = texel;
        }
        Some(())
    }

    pub(super) fn shine<'a>(
        &mut self,
        light: &Light,
        pages: impl Iterator<Item = &'a Handle<LayerMaterial>>,
    ) {
        self.light.take_if(|(old, ..)| old != light);
        let (_, map, edges) = self.light.get_or_insert_with(|| {
            let (samples, width, edges) = match light {
                Light::Even(level) => (&[[*level; 3]][..], 1, [0.0, 1.0, 1.0, 0.0]),
                Light::Map(map) => (
                    &map.samples[..],
                    map.width,
                    [map.area.min.x, map.area.max.y, map.area.max.x, map.area.min.y],
                ),
            };
            let bytes = samples
                .iter()
                .flat_map(|&[r, g, b]| Srgba::from(LinearRgba::rgb(r, g, b)).to_u8_array());
            let map =
                image(UVec2::new(width as u32, (samples.len() / width) as u32), bytes.collect());
            let map = self.images.add(Image { sampler: ImageSampler::linear(), ..map });
            (light.clone(), map, Vec4::from(edges.map(|edge| edge as f32)))
        });
        for page in pages {
            if let Some(mut material) =
                self.materials.get_mut(page).filter(|material| material.light != *map)
            {
                (material.light, material.light_edges) = (map.clone(), *edges);
            }
        }
    }
}
