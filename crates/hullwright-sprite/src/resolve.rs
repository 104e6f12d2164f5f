//! From a sprite to the layers that draw it at one moment.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DVec2};
use hullwright_content::Problem;

use crate::{DrawLayer, Facing, Frame, Layer, Picture, Playback, Sprite, Texels, Turning};

/// The most rounds of its slowest layer in the [period](Sprite::period) of a sprite.
const ROUNDS: u32 = 12;

/// Where an entity stands on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stance {
    pub(crate) position: DVec2,
    /// Its own rotation plus its grid's, in radians.
    pub(crate) angle: f64,
    pub(crate) grid_angle: f64,
}

/// A rotation that is exact at quarter turns, where a stray 1e-16 would pick the wrong texel.
pub(crate) fn rotation(angle: f64) -> DAffine2 {
    let exact =
        |value: f64| if (value - value.round()).abs() < 1e-9 { value.round() } else { value };
    let (sin, cos) = (exact(angle.sin()), exact(angle.cos()));
    DAffine2::from_cols(DVec2::new(cos, sin), DVec2::new(-sin, cos), DVec2::ZERO)
}

fn local(scale: DVec2, angle: f64, offset: DVec2) -> DAffine2 {
    DAffine2::from_translation(offset) * rotation(angle) * DAffine2::from_scale(scale)
}

impl Sprite {
    /// Adds its layers to a frame.
    pub(crate) fn resolve(&self, stance: Stance, time: f64, frame: &mut Frame) {
        let animated = self.animated(time);
        let sprite = animated.as_ref().unwrap_or(self);
        for layer in
            sprite.layers.iter().filter(|l| sprite.is_visible && l.is_visible && !l.feeds_shader)
        {
            let cut = sprite.cut(layer, stance.angle, time).unwrap_or_else(|problem| {
                frame.report(&problem);
                let picture = sprite.textures.error_picture();
                Some((picture.whole(), picture, Facing::South))
            });
            let Some((texels, picture, facing)) = cut else { continue };
            frame.layers.push(DrawLayer {
                transform: sprite.placement(layer, stance, facing)
                    * DAffine2::from_scale(texels.tiles()),
                picture,
                texels,
                tint: sprite.colour * layer.colour,
                is_lit: layer.is_lit,
                entity: None,
            });
        }
    }

    /// What a layer shows, and the direction that the angle picked.
    fn cut(
        &self,
        layer: &Layer,
        angle: f64,
        time: f64,
    ) -> Result<Option<(Texels, Picture, Facing)>, Problem> {
        let forced = layer.corner.or(self.forced_facing);
        let facings = |directions| {
            let picked = Facing::nearest(angle, directions);
            (picked, forced.map_or(picked, |forced| Facing::nearest(forced.angle(), directions)))
        };
        let playback = match layer.playback {
            Playback::Loop | Playback::Cycle if !self.loops => Playback::Once,
            own => own,
        };
        let Some((name, rsi)) = layer.state.zip(self.rsi_of(layer)) else {
            let Some(path) = layer.texture else { return Ok(None) };
            let picture = self.textures.picture(path)?;
            let Some(clip) = &layer.clip else {
                return Ok(Some((picture.whole(), picture, Facing::South)));
            };
            clip.check(picture.name(), picture.image().dimensions())?;
            let (picked, shown) = facings(clip.directions());
            return Ok(Some((clip.texels(shown, time - layer.since, playback), picture, picked)));
        };
        let rsi = rsi?;
        let sheet = self.textures.sheet(&rsi, name)?;
        let Some(state) = rsi.state(name) else { return Ok(None) };
        let (picked, shown) = facings(state.delays.len());
        Ok(Some((rsi.cut(&sheet, state.cell(shown, time - layer.since, playback)), sheet, picked)))
    }

    fn placement(&self, layer: &Layer, stance: Stance, facing: Facing) -> DAffine2 {
        let turning = layer.turning.filter(|_| self.is_granular).unwrap_or(self.turning);
        let (outer, inner) = match turning {
            _ if layer.corner.is_some() => (stance.grid_angle, 0.0),
            Turning::Upright => (0.0, 0.0),
            Turning::Free => (stance.angle, -facing.angle()),
            Turning::Snapped => {
                (stance.angle - (stance.angle / FRAC_PI_2).round() * FRAC_PI_2, -facing.angle())
            }
        };
        local(DVec2::ONE, outer, stance.position)
            * local(self.scale, self.rotation, self.offset)
            * local(layer.scale, layer.rotation, layer.offset)
            * rotation(inner)
    }

    /// The seconds after `time` in which all that moves has gone round, if possible a whole number of
    /// times; 0 if nothing moves.
    pub fn period(&self, time: f64) -> f64 {
        let of_layer = |layer: &Layer| {
            let round = |delays: &[f64], length: f64| match layer.playback {
                Playback::Held(_) => None,
                Playback::Cycle => Some(2.0 * length - delays[0] - delays.last()?),
                _ => Some(length),
            };
            layer.is_visible.then_some(())?;
            let Some(name) = layer.state else {
                let delays = layer.clip.as_ref()?.delays();
                return round(delays, delays.iter().sum()).filter(|_| delays.len() > 1);
            };
            let rsi = self.rsi_of(layer)?.ok()?;
            let state = rsi.state(name).filter(|state| state.is_animated())?;
            round(&state.delays[0], state.length())
        };
        let lengths: Vec<_> = self.layers.iter().filter_map(of_layer).collect();
        let longest = lengths.iter().copied().fold(0.0, f64::max);
        // All are back at their start after some whole number of rounds of the longest.
        let is_whole =
            |total: f64, part: &f64| ((total / part).round() * part - total).abs() < 1e-3;
        let mut rounds = (1..=ROUNDS).map(|rounds| longest * f64::from(rounds));
        let common = rounds.find(|&total| lengths.iter().all(|length| is_whole(total, length)));
        common.unwrap_or(longest).max(self.animation_left(time))
    }

    /// The seconds after `time` until its last animation ends, or has gone round once.
    pub fn animation_left(&self, time: f64) -> f64 {
        self.playing.iter().map(|playing| playing.remaining(time)).fold(0.0, f64::max)
    }
}
