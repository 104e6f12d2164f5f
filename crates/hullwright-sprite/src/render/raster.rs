//! Blends layers in linear light, with no filtering.

use std::sync::LazyLock;

use glam::{DAffine2, DVec2, Vec3, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

use super::RenderError;
use crate::colour::{to_linear, to_srgb};
use crate::frame::TILE;
use crate::limits::{POSTER_PIXELS, POSTER_SIDE};
use crate::textures::check_size;
use crate::{Area, DrawLayer, Frame, Light};

/// Enough steps of linear light that no level near black is off by more than a tenth.
const STEPS: usize = 1 << 15;
/// Rows that are drawn together, on one core.
const BAND: usize = 32;

static DECODE: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| to_linear(level as f32 / 255.0)));
static ENCODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=STEPS).map(|step| (to_srgb(step as f32 / STEPS as f32) * 255.0).round() as u8).collect()
});

/// Draws an area of a frame on a transparent image, with `scale` pixels for each texel.
///
/// # Errors
/// If the image would be over a [limit](crate::limits).
pub fn draw(frame: &Frame, area: Area, scale: u32) -> Result<RgbaImage, RenderError> {
    let size = pixels(area, scale);
    check_size(size.x, size.y).map_err(RenderError::TooLarge)?;
    draw_poster(frame, area, scale)
}

fn pixels(area: Area, scale: u32) -> DVec2 {
    (area.size() * TILE * f64::from(scale.max(1)) - 1e-6).ceil().max(DVec2::ONE)
}

/// Whether [`draw_poster`] can draw an area.
///
/// # Errors
/// If it cannot.
pub fn check_poster(area: Area, scale: u32) -> Result<(), RenderError> {
    let DVec2 { x, y } = pixels(area, scale);
    let is_within = x.max(y) <= POSTER_SIDE.into() && x * y <= POSTER_PIXELS.into();
    is_within.then_some(()).ok_or_else(|| {
        RenderError::TooLarge(format!(
            "{x} × {y} pixels is over the limit of {POSTER_SIDE} a side and {POSTER_PIXELS} in all; draw a part"
        ))
    })
}

/// As [`draw`], with the higher limits of one picture of a whole map.
///
/// # Errors
/// If the image would be over those.
pub fn draw_poster(frame: &Frame, area: Area, scale: u32) -> Result<RgbaImage, RenderError> {
    check_poster(area, scale)?;
    let (per_tile, size) = (TILE * f64::from(scale.max(1)), pixels(area, scale));
    let corner = DVec2::new(area.min.x, area.max.y);
    let to_tiles =
        DAffine2::from_scale_angle_translation(DVec2::new(1.0, -1.0) / per_tile, 0.0, corner);
    let to_pixels = to_tiles.inverse();
    let covered: Vec<_> =
        frame.layers.iter().map(|layer| layer.area().transformed(to_pixels)).collect();

    let (mut image, width) = (RgbaImage::new(size.x as u32, size.y as u32), size.x as usize);
    image.par_chunks_mut(4 * width * BAND).enumerate().for_each(|(index, bytes)| {
        let mut band =
            Band { pixels: vec![Vec4::ZERO; bytes.len() / 4], width, top: index * BAND, to_tiles };
        frame
            .layers
            .iter()
            .zip(&covered)
            .for_each(|(layer, &covered)| band.blend(layer, covered, &frame.light));
        for (bytes, pixel) in
            bytes.chunks_exact_mut(4).zip(band.pixels).filter(|(_, pixel)| pixel.w > 0.0)
        {
            let level =
                |light: f32| ENCODE[((light / pixel.w * STEPS as f32 + 0.5) as usize).min(STEPS)];
            bytes.copy_from_slice(&[
                level(pixel.x),
                level(pixel.y),
                level(pixel.z),
                (pixel.w * 255.0 + 0.5) as u8,
            ]);
        }
    });
    Ok(image)
}

struct Band {
    /// Linear light, premultiplied by alpha.
    pixels: Vec<Vec4>,
    width: usize,
    top: usize,
    to_tiles: DAffine2,
}

impl Band {
    fn blend(&mut self, layer: &DrawLayer, covered: Area, light: &Light) {
        let rows = (covered.min.y as usize).max(self.top)
            ..(covered.max.y.ceil() as usize).min(self.top + self.pixels.len() / self.width);
        let columns = covered.min.x as usize..(covered.max.x.ceil() as usize).min(self.width);
        if rows.is_empty() || layer.transform.matrix2.determinant() == 0.0 {
            return;
        }
        let size = DVec2::new(layer.texels.width.into(), layer.texels.height.into());
        // The nudge settles a pixel whose middle is on the border of two texels, whatever the rounding.
        let to_texels = DAffine2::from_scale_angle_translation(
            DVec2::new(size.x, -size.y),
            0.0,
            size / 2.0 + 1e-6,
        ) * layer.transform.inverse()
            * self.to_tiles;
        let (image, tint, decode) =
            (layer.picture.image(), Vec4::from(layer.tint.linear()), &*DECODE);
        for y in rows {
            for x in columns.clone() {
                let middle = DVec2::new(x as f64 + 0.5, y as f64 + 0.5);
                let at = to_texels.transform_point2(middle);
                let is_inside = at.cmpge(DVec2::ZERO).all() && at.cmplt(size).all();
                let texel = is_inside.then(|| {
                    image.get_pixel_checked(
                        layer.texels.x + at.x as u32,
                        layer.texels.y + at.y as u32,
                    )
                });
                let Some(&image::Rgba([r, g, b, a @ 1..=255])) = texel.flatten() else { continue };
                let mut colour =
                    Vec3::from([r, g, b].map(|level| decode[usize::from(level)])) * tint.truncate();
                if layer.is_lit {
                    colour *= Vec3::from(light.at(self.to_tiles.transform_point2(middle)));
                }
                let (pixel, alpha) = (
                    &mut self.pixels[(y - self.top) * self.width + x],
                    f32::from(a) / 255.0 * tint.w,
                );
                *pixel = colour.extend(1.0) * alpha + *pixel * (1.0 - alpha);
            }
        }
    }
}
