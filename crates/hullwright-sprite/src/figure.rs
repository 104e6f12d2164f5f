use std::sync::Arc;

use hullwright_core::appearance::{Appearance, parse_layer_key};
use hullwright_core::{Angle, Direction, Value};

use crate::layer::radians;
use crate::resolve::Stance;
use crate::visualizer::Socket;
use crate::{Area, DVec2, Frame, Look, Sprite};

/// One entity's sprite, kept in step with its appearance data.
///
/// As in the game, no change to a sprite is ever undone by itself, so the picture can depend on the
/// data that came before.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) look: Arc<Look>,
    pub(crate) sprite: Sprite,
    data: Appearance,
}

impl Figure {
    /// An entity that comes into view at `time`, in seconds.
    pub fn new(look: Arc<Look>, data: Appearance, time: f64) -> Self {
        let mut figure = Self { sprite: look.sprite.clone(), look, data };
        figure.sprite.layers.iter_mut().for_each(|layer| layer.since = time);
        figure.run_visualizers(None, time);
        figure
    }

    /// Takes new data at `time`. If it is the same as the old, no visualizer runs.
    pub fn update(&mut self, data: &Appearance, time: f64) {
        if *data != self.data {
            let before = std::mem::replace(&mut self.data, data.clone());
            self.run_visualizers(Some(&before), time);
        }
    }

    fn run_visualizers(&mut self, before: Option<&Appearance>, time: f64) {
        self.sprite.advance(time);
        self.set_layers(before);
        for visualizer in &self.look.visualizers {
            visualizer.update(&mut self.sprite, &self.data, before);
        }
    }

    /// Carries out the two construction actions that change a layer directly.
    fn set_layers(&mut self, before: Option<&Appearance>) {
        for (key, value) in self
            .data
            .iter()
            .filter(|&(key, value)| before.and_then(|old| old.get(key)) != Some(value))
        {
            let Some((index, field)) = parse_layer_key(key) else { continue };
            let (Some(layer), now) = (self.sprite.layers.get_mut(index), self.sprite.now) else {
                continue;
            };
            let text = match value {
                Value::Text(text) => text,
                other => other.to_string().as_str().into(),
            };
            match field {
                "sprite" => layer.rsi = Some(text),
                "state" => layer.show(text, now),
                "texture" => (layer.state, layer.texture) = (None, Some(text)),
                _ => {}
            }
        }
    }

    pub(crate) fn sockets(&self, facing: Direction) -> Vec<Socket> {
        self.look.visualizers.iter().flat_map(|it| it.sockets(&self.data, facing)).collect()
    }

    pub(crate) fn join(&mut self, joined: &[Socket]) {
        self.look.visualizers.iter().for_each(|it| it.join(&mut self.sprite, &self.data, joined));
    }

    /// What its prototype looks like.
    pub fn look(&self) -> &Arc<Look> {
        &self.look
    }

    /// Its sprite, without what animations are doing to it.
    pub fn sprite(&self) -> &Sprite {
        &self.sprite
    }

    /// Its appearance data.
    pub fn data(&self) -> &Appearance {
        &self.data
    }

    /// It alone at the origin, in full light, at `time`.
    pub fn frame(&self, rotation: Angle, time: f64) -> Frame {
        let mut frame = Frame { problems: self.look.problems.clone(), ..Frame::default() };
        self.sprite.resolve(
            Stance { angle: radians(rotation), ..Stance::default() },
            time,
            &mut frame,
        );
        frame
    }

    /// The area of all the layers of some of its frames, or of a frame of its sprite if there are none.
    pub fn canvas<'a>(&self, frames: impl IntoIterator<Item = &'a Frame>) -> Area {
        let area = frames.into_iter().filter_map(Frame::area).reduce(Area::union);
        area.unwrap_or_else(|| {
            Area::around(DVec2::ZERO, self.sprite().frame_size().unwrap_or(DVec2::ONE) / 2.0)
        })
    }

    /// Why it draws nothing, if that is so.
    pub fn blank_reason(&self) -> Option<&'static str> {
        let mut pictured =
            self.sprite.layers.iter().filter(|layer| layer.state.or(layer.texture).is_some());
        match (
            pictured.clone().next(),
            pictured.find(|layer| layer.is_visible && !layer.feeds_shader),
        ) {
            _ if !self.look.has_sprite => Some("it has no `Sprite`"),
            (None, _) if self.sprite.layers.is_empty() => {
                Some("its sprite has no layers; the game's code adds them")
            }
            (None, _) => Some("none of its layers has both an RSI and a state"),
            _ if !self.sprite.is_visible => Some("its sprite is not visible"),
            (_, None) => Some("none of its layers is visible"),
            _ => None,
        }
    }
}
