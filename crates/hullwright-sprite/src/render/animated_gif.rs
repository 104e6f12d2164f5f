use gif::{DisposalMethod, Encoder, Repeat};
use image::{RgbaImage, imageops};

use super::RenderError;

/// How hard the quantiser works on a frame with over 256 colours, from 1 (hardest) to 30.
const QUANTISER_SPEED: i32 = 10;

/// Writes a looping GIF. Equal frames are merged, and of an opaque frame only what changed is stored.
///
/// A GIF has no partial transparency, so a pixel is kept if it is at least half opaque.
#[derive(Default)]
pub struct GifWriter {
    encoder: Option<Encoder<Vec<u8>>>,
    /// What a viewer has on screen before the pending frame, if that stays there.
    shown: Option<RgbaImage>,
    pending: Option<RgbaImage>,
    /// In seconds: the end of the pending frame, and that of the last one written.
    end: f64,
    written: f64,
}

impl GifWriter {
    /// Adds a frame that lasts `seconds`. All must be of one size.
    ///
    /// # Errors
    /// If the encoder refuses it.
    pub fn add(&mut self, mut image: RgbaImage, seconds: f64) -> Result<(), RenderError> {
        image.pixels_mut().for_each(|pixel| {
            pixel.0 = if pixel[3] < 128 { [0; 4] } else { [pixel[0], pixel[1], pixel[2], 255] }
        });
        if self.pending.as_ref() != Some(&image) {
            self.flush(is_opaque(&image))?;
            self.pending = Some(image);
        }
        self.hold(seconds);
        Ok(())
    }

    /// Shows the last frame for longer.
    pub fn hold(&mut self, seconds: f64) {
        self.end += seconds;
    }

    /// The bytes of the file; none if there was no frame.
    ///
    /// # Errors
    /// If the encoder refuses the last frame.
    pub fn finish(mut self) -> Result<Vec<u8>, RenderError> {
        self.flush(self.pending.as_ref().is_some_and(is_opaque))?;
        Ok(self.encoder.map(Encoder::into_inner).transpose()?.unwrap_or_default())
    }

    /// Writes the pending frame. It is left on screen only if the next one `is_covered` whole.
    fn flush(&mut self, is_covered: bool) -> Result<(), RenderError> {
        let Some(image) = self.pending.take() else { return Ok(()) };
        let (mut patch, left, top) = match self.shown.take().filter(|_| is_covered) {
            Some(shown) => difference(&shown, &image),
            None => (image.clone(), 0, 0),
        };
        let side = |pixels: u32| {
            u16::try_from(pixels).map_err(|_| RenderError::TooLarge("too large for a GIF".into()))
        };
        let mut frame = gif::Frame::from_rgba_speed(
            side(patch.width())?,
            side(patch.height())?,
            &mut patch,
            QUANTISER_SPEED,
        );
        // Some viewers clear a frame to a solid colour unless it has a transparent one.
        if let (None, false, Some(palette)) = (frame.transparent, is_covered, &mut frame.palette)
            && let Ok(spare) = u8::try_from(palette.len() / 3)
        {
            palette.extend([0; 3]);
            frame.transparent = Some(spare);
        }
        // Viewers take a delay under two hundredths to mean ten.
        frame.delay = ((self.end - self.written) * 100.0).round().max(2.0) as u16;
        (frame.left, frame.top) = (side(left)?, side(top)?);
        frame.dispose = if is_covered { DisposalMethod::Keep } else { DisposalMethod::Background };
        self.written += f64::from(frame.delay) / 100.0;

        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            empty => {
                let encoder = empty.insert(Encoder::new(
                    Vec::new(),
                    side(image.width())?,
                    side(image.height())?,
                    &[],
                )?);
                encoder.set_repeat(Repeat::Infinite)?;
                encoder
            }
        };
        encoder.write_frame(&frame)?;
        self.shown = is_covered.then_some(image);
        Ok(())
    }
}

fn is_opaque(image: &RgbaImage) -> bool {
    image.pixels().all(|pixel| pixel[3] == 255)
}

/// The smallest rectangle of `new` that holds every change, with what did not change made clear.
fn difference(old: &RgbaImage, new: &RgbaImage) -> (RgbaImage, u32, u32) {
    let mut changes = new.clone();
    let (mut min, mut max) = ([u32::MAX; 2], [0; 2]);
    for ((x, y, pixel), before) in changes.enumerate_pixels_mut().zip(old.pixels()) {
        if pixel == before {
            pixel.0 = [0; 4];
        } else {
            (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]);
        }
    }
    let (left, top) = (min[0].min(max[0]), min[1].min(max[1]));
    (
        imageops::crop_imm(&changes, left, top, max[0] - left + 1, max[1] - top + 1).to_image(),
        left,
        top,
    )
}

impl std::fmt::Debug for GifWriter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GifWriter").field("seconds", &self.end).finish_non_exhaustive()
    }
}
