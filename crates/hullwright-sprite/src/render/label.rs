//! Pictures with words: a sheet of labelled cells, and a caption. The font has Latin-1 only.

use std::convert::Infallible;

use embedded_graphics::mono_font::iso_8859_1::{FONT_6X12, FONT_8X13};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::{Baseline, Text};
use image::{Rgba, RgbaImage, imageops};

use super::RenderError;
use crate::textures::check_size;

const PAPER: Rgba<u8> = Rgba([20, 22, 31, 255]);
const CELL: Rgba<u8> = Rgba([74, 80, 98, 255]);
const INK: Rgba<u8> = Rgba([238, 243, 248, 255]);
const GAP: u32 = 8;
/// Cells are at least this many letters wide.
const LABEL_LETTERS: u32 = 22;

struct Page<'a>(&'a mut RgbaImage);

impl OriginDimensions for Page<'_> {
    fn size(&self) -> Size {
        Size::new(self.0.width(), self.0.height())
    }
}

impl DrawTarget for Page<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, _) in pixels {
            self.0
                .get_pixel_mut_checked(at.x as u32, at.y as u32)
                .into_iter()
                .for_each(|pixel| *pixel = INK);
        }
        Ok(())
    }
}

/// Writes lines from `top` down, each centred on `middle`.
fn write(image: &mut RgbaImage, lines: &[String], font: &MonoFont<'_>, middle: u32, top: u32) {
    let Size { width, height } = font.character_size;
    for (row, line) in (0..).zip(lines) {
        let left = middle.saturating_sub(line.chars().count() as u32 * width / 2);
        let at = Point::new(left as i32, (top + row * height) as i32);
        let Ok(_) =
            Text::with_baseline(line, at, MonoTextStyle::new(font, BinaryColor::On), Baseline::Top)
                .draw(&mut Page(image));
    }
}

fn wrap(text: &str, letters: u32) -> Vec<String> {
    textwrap::wrap(text, letters.max(1) as usize).into_iter().map(String::from).collect()
}

/// Lays pictures out in rows, each with its label beneath.
///
/// # Errors
/// If the sheet would be over a [limit](crate::limits).
pub fn sheet(cells: &[(String, RgbaImage)]) -> Result<RgbaImage, RenderError> {
    let letter = FONT_6X12.character_size;
    let largest =
        |side: fn(&RgbaImage) -> u32| cells.iter().map(|(_, image)| side(image)).max().unwrap_or(0);
    let (width, height) =
        (largest(RgbaImage::width).max(LABEL_LETTERS * letter.width), largest(RgbaImage::height));
    let labels: Vec<_> = cells.iter().map(|(label, _)| wrap(label, width / letter.width)).collect();
    let label_height = labels.iter().map(Vec::len).max().unwrap_or(0) as u32 * letter.height;
    let (across, down) = (width + GAP, height + GAP / 2 + label_height + GAP);

    let count = cells.len().max(1) as u32;
    let rows = count.div_ceil((2 * count).isqrt().max(6));
    let columns = count.div_ceil(rows);
    let size = [(columns, across), (rows, down)]
        .map(|(cells, pitch)| f64::from(cells) * f64::from(pitch) + f64::from(GAP));
    check_size(size[0], size[1]).map_err(RenderError::TooLarge)?;
    let mut page = RgbaImage::from_pixel(size[0] as u32, size[1] as u32, PAPER);
    for (index, ((_, image), label)) in (0..).zip(cells.iter().zip(&labels)) {
        let (left, top) = (GAP + index % columns * across, GAP + index / columns * down);
        imageops::replace(
            &mut page,
            &RgbaImage::from_pixel(width, height, CELL),
            left.into(),
            top.into(),
        );
        let (x, y) = (left + (width - image.width()) / 2, top + (height - image.height()) / 2);
        imageops::overlay(&mut page, image, x.into(), y.into());
        write(&mut page, label, &FONT_6X12, left + width / 2, top + height + GAP / 2);
    }
    Ok(page)
}

/// A picture on a dark ground, over a strip with `text` that has room for the longest of `all`.
pub fn caption<'a>(
    picture: &RgbaImage,
    text: &str,
    all: impl IntoIterator<Item = &'a str>,
) -> RgbaImage {
    let letter = FONT_8X13.character_size;
    let letters = picture.width().saturating_sub(2 * GAP) / letter.width;
    let lines = all.into_iter().map(|text| wrap(text, letters).len().min(8) as u32).max();
    let strip = lines.map_or(0, |lines| lines * letter.height + 2 * GAP);
    let mut page = RgbaImage::from_pixel(picture.width(), picture.height() + strip, PAPER);
    imageops::overlay(&mut page, picture, 0, 0);
    write(&mut page, &wrap(text, letters), &FONT_8X13, picture.width() / 2, picture.height() + GAP);
    page
}
