//! The software renderer, and the files that it writes.

mod animated_gif;
mod label;
mod raster;

use std::io::Cursor;

pub use animated_gif::GifWriter;
use image::{ImageFormat, RgbaImage};
pub use label::{caption, sheet};
pub use raster::{check_poster, draw, draw_poster};

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// It would be over a [limit](crate::limits).
    #[error("{0}")]
    TooLarge(String),
    /// The PNG encoder refused it.
    #[error(transparent)]
    Png(#[from] image::ImageError),
    /// The GIF encoder refused it.
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// The bytes of a PNG file.
///
/// # Errors
/// If the image is empty.
pub fn png(image: &RgbaImage) -> Result<Vec<u8>, RenderError> {
    encode(image, ImageFormat::Png)
}

/// The bytes of a lossless WebP file.
///
/// # Errors
/// If the encoder fails.
pub fn webp(image: &RgbaImage) -> Result<Vec<u8>, RenderError> {
    encode(image, ImageFormat::WebP)
}

fn encode(image: &RgbaImage, format: ImageFormat) -> Result<Vec<u8>, RenderError> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}

/// A picture that is so many times smaller each way. Each pixel is the mean of those that it stands for.
pub fn shrunk(image: &RgbaImage, times: u32) -> RgbaImage {
    let side = |length: u32| length.div_ceil(times.max(1));
    image::imageops::thumbnail(image, side(image.width()), side(image.height()))
}

/// The square of a picture from a pixel on, or as much of it as there is.
pub fn cropped(image: &RgbaImage, (left, top): (u32, u32), side: u32) -> RgbaImage {
    image::imageops::crop_imm(image, left, top, side, side).to_image()
}
