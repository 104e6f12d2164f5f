//! Flicks and keyframe tracks. An animation is a function of time, so any moment can be drawn.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::{DVec2, DVec4};
use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::{Name, Seconds};

use crate::layer::{radians, vector};
use crate::{Colour, Playback, Sprite};

/// Tracks that play together. It ends when its length has passed, and nothing is put back.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Its length in seconds.
    pub length: f64,
    /// Whether it starts again instead of ending. One that does leaves no trace when it is stopped.
    pub loops: bool,
    /// What it changes.
    pub tracks: Vec<Track>,
}

/// One thing that an animation changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    /// Plays states once each on a layer. One that the RSI lacks is skipped.
    Flick {
        /// The key of the layer.
        layer: Name,
        /// Each state, with its seconds after the one before.
        states: Vec<(f64, Name)>,
    },
    /// Moves a property from one value to the next. Before the first it does nothing.
    Property {
        /// The key of a layer; with none, it is the whole sprite's.
        layer: Option<Name>,
        /// The property.
        property: Property,
        /// How values between keyframes are found.
        mode: Mode,
        /// The values.
        keyframes: Vec<Keyframe>,
    },
}

/// What a track can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// x and y, in tiles.
    Offset,
    /// x and y.
    Scale,
    /// Radians. It goes the shorter way round.
    Rotation,
    /// sRGB and alpha.
    Colour,
    /// 1 or 0. It cannot be mixed, so each value holds until the next.
    Visible,
}

/// How the values between keyframes are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Along a line.
    Linear,
    /// The keyframe before.
    Previous,
    /// The nearer keyframe.
    Nearest,
    /// Along a smooth curve through all keyframes.
    Cubic,
}

/// A value of a [`Property`] at a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    /// Its seconds after the keyframe before.
    pub after: f64,
    /// As many numbers as the property has.
    pub value: [f64; 4],
    /// How it is approached.
    pub ease: Ease,
}

/// How the approach to a keyframe speeds up or slows down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ease {
    /// At one speed.
    None,
    /// Starting slowly.
    In,
    /// Ending slowly.
    Out,
    /// Both.
    InOut,
}

/// How an animation came to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its length passed.
    Finished,
    /// It was stopped first.
    Stopped,
}

#[derive(Clone, Debug)]
pub(crate) struct Playing {
    name: Name,
    animation: Arc<Animation>,
    start: f64,
}

impl Playing {
    pub(crate) fn will_end(&self) -> bool {
        !self.animation.loops
    }

    pub(crate) fn remaining(&self, time: f64) -> f64 {
        if self.animation.loops {
            self.animation.length
        } else {
            self.start + self.animation.length - time
        }
    }

    fn apply(&self, sprite: &mut Sprite, time: f64) {
        let (elapsed, length) = ((time - self.start).max(0.0), self.animation.length);
        let elapsed = if self.animation.loops && length > 0.0 {
            elapsed % length
        } else {
            elapsed.min(length)
        };
        self.animation.tracks.iter().for_each(|track| _ = track.apply(sprite, elapsed));
    }
}

impl Animation {
    /// An animation of one state on each of some layers.
    pub fn flicks(length: f64, states: impl IntoIterator<Item = (Name, Name)>) -> Self {
        let tracks = states
            .into_iter()
            .map(|(layer, state)| Track::Flick { layer, states: vec![(0.0, state)] });
        Self { length, loops: false, tracks: tracks.collect() }
    }
}

impl Sprite {
    /// Starts an animation, and says whether it did: one name cannot play twice at once.
    pub fn play(&mut self, name: impl Into<Name>, animation: &Arc<Animation>) -> bool {
        let name = name.into();
        let is_free = !self.is_playing(name);
        if is_free {
            self.playing.push(Playing { name, animation: Arc::clone(animation), start: self.now });
        }
        is_free
    }

    /// Makes the sprite as it would be after an animation that nobody was there to see.
    pub(crate) fn skip_to_end(&mut self, animation: &Animation) {
        animation.tracks.iter().for_each(|track| _ = track.apply(self, animation.length));
    }

    /// Whether an animation of this name is playing.
    pub fn is_playing(&self, name: impl Into<Name>) -> bool {
        let name = name.into();
        self.playing.iter().any(|playing| playing.name == name)
    }

    /// Stops an animation where it is.
    pub fn stop(&mut self, name: impl Into<Name>) {
        let name = name.into();
        self.end_where(Ending::Stopped, |playing| playing.name == name);
    }

    /// Moves on to the time of a change, and ends the animations that are over by then.
    pub(crate) fn advance(&mut self, now: f64) {
        self.now = now;
        self.end_where(Ending::Finished, |playing| {
            !playing.animation.loops && playing.remaining(now) <= 1e-9
        });
    }

    fn end_where(&mut self, ending: Ending, is_over: impl Fn(&Playing) -> bool) {
        for playing in self.playing.extract_if(.., |playing| is_over(playing)).collect::<Vec<_>>() {
            if !playing.animation.loops {
                playing.apply(self, self.now);
            }
            self.ended.push((playing.name, ending));
        }
    }

    /// A copy as its animations have it at a moment, if it has any.
    pub(crate) fn animated(&self, time: f64) -> Option<Self> {
        let mut copy = (!self.playing.is_empty()).then(|| self.clone())?;
        self.playing.iter().for_each(|playing| playing.apply(&mut copy, time));
        Some(copy)
    }
}

/// The last keyframe that has been reached, and the seconds since.
fn reached(gaps: impl Iterator<Item = f64>, time: f64) -> Option<(usize, f64)> {
    let since = gaps.scan(time, |left, gap| Some(std::mem::replace(left, *left - gap) - gap));
    since.take_while(|&since| since > -1e-9).map(|since| since.max(0.0)).enumerate().last()
}

impl Track {
    fn apply(&self, sprite: &mut Sprite, time: f64) -> Option<()> {
        match self {
            Self::Flick { layer, states } => {
                let (index, since) = reached(states.iter().map(|&(after, _)| after), time)?;
                let (state, layer) = (states[index].1, sprite.index_of(*layer)?);
                let length = sprite.rsi_of(sprite.layers.get(layer)?)?.ok()?.state(state)?.length();
                let layer = &mut sprite.layers[layer];
                (layer.state, layer.playback) =
                    (Some(state), Playback::Held(since.min(length - 0.01)));
            }
            Self::Property { layer, property, mode, keyframes } => {
                let value = sample(keyframes, *property, *mode, time)?;
                let (offset, scale, rotation, colour, is_visible) = match layer {
                    Some(key) => sprite.layer(*key).map(|l| {
                        (
                            &mut l.offset,
                            &mut l.scale,
                            &mut l.rotation,
                            &mut l.colour,
                            &mut l.is_visible,
                        )
                    })?,
                    None => (
                        &mut sprite.offset,
                        &mut sprite.scale,
                        &mut sprite.rotation,
                        &mut sprite.colour,
                        &mut sprite.is_visible,
                    ),
                };
                match property {
                    Property::Offset => *offset = DVec2::new(value.x, value.y),
                    Property::Scale => *scale = DVec2::new(value.x, value.y),
                    Property::Rotation => *rotation = value.x,
                    Property::Colour => {
                        *colour = Colour(value.clamp(DVec4::ZERO, DVec4::ONE).as_vec4().into())
                    }
                    Property::Visible => *is_visible = value.x > 0.5,
                }
            }
        }
        Some(())
    }
}

fn sample(keyframes: &[Keyframe], property: Property, mode: Mode, time: f64) -> Option<DVec4> {
    let (index, since) = reached(keyframes.iter().map(|keyframe| keyframe.after), time)?;
    let from = DVec4::from(keyframes[index].value);
    let Some(next) = keyframes.get(index + 1).filter(|_| property != Property::Visible) else {
        return Some(from);
    };
    // The value of another keyframe, or for an angle its nearest equal to `anchor`.
    let near = |anchor: DVec4, other: usize| {
        let value = DVec4::from(keyframes[other.min(keyframes.len() - 1)].value);
        if property == Property::Rotation {
            anchor + (value - anchor + PI).rem_euclid(DVec4::splat(TAU)) - PI
        } else {
            value
        }
    };
    let (to, t) = (near(from, index + 1), since / next.after);
    let t = match next.ease {
        Ease::None => t,
        Ease::In => t * t,
        Ease::Out => t * (2.0 - t),
        Ease::InOut => t * t * (3.0 - 2.0 * t),
    };
    Some(match mode {
        Mode::Linear => from.lerp(to, t),
        Mode::Previous => from,
        Mode::Nearest => from.lerp(to, t.round()),
        Mode::Cubic => {
            let (before, after) = (near(from, index.saturating_sub(1)), near(to, index + 2));
            let (leaving, arriving) = ((to - before) / 2.0, (after - from) / 2.0);
            from.lerp(to, t * t * (3.0 - 2.0 * t))
                + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
        }
    })
}

fn seconds(node: &Node, key: &str) -> Result<Option<f64>, ValueError> {
    Ok(node.optional::<Seconds>(key)?.map(|time| time.0.to_f64().max(0.0)))
}

fn choice<T: Copy>(node: &Node, key: &str, choices: &[(&str, T)]) -> Result<T, ValueError> {
    node.optional::<Node>(key)?.map_or(Ok(choices[0].1), |written| written.choice(choices))
}

impl FromNode for Animation {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let tracks: Vec<Track> = node.required("tracks")?;
        let lengths = tracks.iter().map(|track| match track {
            Track::Flick { .. } => None,
            Track::Property { keyframes, .. } => {
                Some(keyframes.iter().map(|keyframe| keyframe.after).sum())
            }
        });
        // How long a flick lasts is in its RSI, which is not read until it is drawn.
        let length = match (seconds(node, "length")?, lengths.collect::<Option<Vec<f64>>>()) {
            (Some(length), _) => length,
            (None, Some(lengths)) => lengths.into_iter().fold(0.0, f64::max),
            (None, None) => node.required::<Seconds>("length")?.0.to_f64(),
        };
        Ok(Self { length, loops: node.field("loop")?, tracks })
    }
}

impl FromNode for Track {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        if let Some(flick) = node.optional::<Vec<Node>>("flick")? {
            let state = |entry: &Node| match entry.text() {
                Some(state) => Ok((0.0, state)),
                None => Ok((seconds(entry, "after")?.unwrap_or(0.0), entry.required("state")?)),
            };
            let states = flick.iter().map(state).collect::<Result<_, ValueError>>()?;
            return Ok(Self::Flick { layer: node.required("layer")?, states });
        }
        let property = node.required::<Node>("property")?.choice(&[
            ("offset", Property::Offset),
            ("scale", Property::Scale),
            ("rotation", Property::Rotation),
            ("color", Property::Colour),
            ("visible", Property::Visible),
        ])?;
        let keyframe = |entry: &Node| {
            let written: Node = entry.required("value")?;
            let value = match property {
                Property::Offset | Property::Scale => {
                    vector(entry, "value")?.unwrap_or_default().extend(0.0).extend(0.0).into()
                }
                Property::Rotation => [radians(written.read()?); 4],
                Property::Colour => written.read::<Colour>()?.0.map(f64::from),
                Property::Visible => [f64::from(written.read::<bool>()?); 4],
            };
            let eases = [
                ("none", Ease::None),
                ("in", Ease::In),
                ("out", Ease::Out),
                ("inOut", Ease::InOut),
            ];
            Ok(Keyframe {
                after: seconds(entry, "after")?.unwrap_or(0.0),
                value,
                ease: choice(entry, "ease", &eases)?,
            })
        };
        let modes = [
            ("linear", Mode::Linear),
            ("previous", Mode::Previous),
            ("nearest", Mode::Nearest),
            ("cubic", Mode::Cubic),
        ];
        Ok(Self::Property {
            layer: node.optional("layer")?,
            property,
            mode: choice(node, "mode", &modes)?,
            keyframes: node
                .required::<Vec<Node>>("keyframes")?
                .iter()
                .map(keyframe)
                .collect::<Result<_, ValueError>>()?,
        })
    }
}
