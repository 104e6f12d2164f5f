use glam::DVec2;
use hullwright_content::{FromNode, Image, Node, ValueError};
use hullwright_core::{Angle, Decimal, Name};

use crate::{Clip, Colour, Facing};

/// One picture of a [`Sprite`](crate::Sprite).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its own RSI; without one it uses the sprite's.
    pub rsi: Option<Name>,
    /// The state that it shows.
    pub state: Option<Name>,
    /// The loose image that it shows, if it has no state.
    pub texture: Option<Name>,
    /// The part of that image that it shows. With none, it shows all.
    pub clip: Option<Clip>,
    /// Whether it is drawn.
    pub is_visible: bool,
    /// Whether light falls on it. One that is `unshaded` glows in the dark.
    pub is_lit: bool,
    /// Whether it only serves a shader, and so is not drawn.
    pub feeds_shader: bool,
    /// Its tint.
    pub colour: Colour,
    /// Its scale. A negative one mirrors.
    pub scale: DVec2,
    /// Its rotation, in radians counter-clockwise.
    pub rotation: f64,
    /// Its offset, in tiles with y up.
    pub offset: DVec2,
    /// How it turns with its entity, if the sprite lets layers decide.
    pub turning: Option<Turning>,
    /// A direction that it always shows, lined up with the grid whichever way its entity faces.
    pub corner: Option<Facing>,
    /// How its frames follow one another.
    pub playback: Playback,
    /// The time at which its state was set.
    pub since: f64,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            rsi: None,
            state: None,
            texture: None,
            clip: None,
            is_visible: true,
            is_lit: true,
            feeds_shader: false,
            colour: Colour::WHITE,
            scale: DVec2::ONE,
            rotation: 0.0,
            offset: DVec2::ZERO,
            turning: None,
            corner: None,
            playback: Playback::Loop,
            since: 0.0,
        }
    }
}

/// How a picture turns with its entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// It turns.
    Free,
    /// It stays upright, though it still shows the direction that the entity faces.
    Upright,
    /// It turns by only what is left over after the nearest quarter turn.
    Snapped,
}

/// How the frames of a state follow one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
    /// Round and round.
    Loop,
    /// Forth and back.
    Cycle,
    /// To the last frame, which stays.
    Once,
    /// Not at all: it shows this many seconds in. A flick leaves a layer so.
    Held(f64),
}

/// A change to a layer. A field that is `None` leaves the layer as it is.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "these are the fields of a layer in content")]
pub struct Patch {
    pub sprite: Option<Name>,
    pub state: Option<Name>,
    pub texture: Option<Name>,
    pub clip: Option<Clip>,
    pub shader: Option<Name>,
    pub map: Vec<Name>,
    pub colour: Option<Colour>,
    pub scale: Option<DVec2>,
    pub rotation: Option<f64>,
    pub offset: Option<DVec2>,
    pub visible: Option<bool>,
    /// `Some(None)` hands the choice back to the sprite.
    pub turning: Option<Option<Turning>>,
    /// `Some(true)` starts a layer that a flick has left held, and `Some(false)` holds one.
    pub auto_animated: Option<bool>,
    /// Every patch sets this, to [`Playback::Loop`] if it has none.
    pub playback: Option<Playback>,
    /// Every patch sets this too.
    pub feeds_shader: bool,
}

/// Reads a vector.
pub(crate) fn vector(node: &Node, key: &str) -> Result<Option<DVec2>, ValueError> {
    Ok(node.optional::<[Decimal; 2]>(key)?.map(|xy| xy.map(Decimal::to_f64).into()))
}

pub(crate) fn radians(angle: Angle) -> f64 {
    angle.degrees().to_f64().to_radians()
}

/// Reads a name, of which an empty one counts as none.
pub(crate) fn text(node: &Node, key: &str) -> Result<Option<Name>, ValueError> {
    Ok(node.optional::<Name>(key)?.filter(|text| !text.is_empty()))
}

/// The value, or after reporting why not, the default.
pub(crate) fn or_default<T: Default>(
    value: Result<T, ValueError>,
    report: &mut dyn FnMut(ValueError),
) -> T {
    value.map_err(report).unwrap_or_default()
}

/// Reads a member of one of the game's enums, by its name or its number.
pub(crate) fn member<T: Copy>(
    node: &Node,
    key: &str,
    members: &[(&str, T)],
) -> Result<Option<T>, ValueError> {
    let read = |written: Node| {
        let numbered = written.read().ok().and_then(|number: u32| members.get(number as usize));
        numbered.map_or_else(|| written.choice(members), |&(_, member)| Ok(member))
    };
    node.optional(key)?.map(read).transpose()
}

impl Patch {
    /// The one that shows a file or a state. `None` for the picture of an entity, which may have many layers.
    pub fn showing(image: Image) -> Option<Self> {
        match image {
            Image::File(path) => Some(Self { texture: Some(path), ..Self::default() }),
            Image::State { sprite, state } => {
                Some(Self { sprite: Some(sprite), state: Some(state), ..Self::default() })
            }
            Image::Entity(_) => None,
        }
    }

    /// Reads all the fields that it can.
    pub(crate) fn read(node: &Node, report: &mut dyn FnMut(ValueError)) -> Self {
        let strategies = [
            ("Default", Some(Turning::Free)),
            ("SnapToCardinals", Some(Turning::Snapped)),
            ("NoRotation", Some(Turning::Upright)),
            ("UseSpriteStrategy", None),
        ];
        let loops = or_default(node.optional("loop"), report);
        Self {
            sprite: or_default(text(node, "sprite"), report),
            state: or_default(text(node, "state"), report),
            texture: or_default(text(node, "texture"), report),
            clip: or_default(Clip::read(node), report),
            shader: or_default(node.optional("shader"), report),
            map: or_default(node.field("map"), report),
            colour: or_default(node.optional("color"), report),
            scale: or_default(vector(node, "scale"), report),
            rotation: or_default(node.optional("rotation"), report).map(radians),
            offset: or_default(vector(node, "offset"), report),
            visible: or_default(node.optional("visible"), report),
            turning: or_default(member(node, "renderingStrategy", &strategies), report),
            auto_animated: or_default(node.optional("autoAnimated"), report),
            playback: match (loops, or_default(node.field("cycle"), report)) {
                (Some(false), _) => Some(Playback::Once),
                (_, true) => Some(Playback::Cycle),
                (_, false) => None,
            },
            feeds_shader: node.get("copyToShaderParameters").is_some_and(|to| !to.is_null()),
        }
    }
}

impl FromNode for Patch {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let mut first = None;
        let patch = Self::read(node, &mut |fault| _ = first.get_or_insert(fault));
        first.map_or(Ok(patch), Err)
    }
}

impl Layer {
    /// Applies all of a patch but its keys. A state is ignored if there is no RSI to find it in.
    pub(crate) fn apply(&mut self, patch: &Patch, has_base_rsi: bool, now: f64) {
        self.rsi = patch.sprite.or(self.rsi);
        self.playback = match (self.playback, patch.auto_animated) {
            (Playback::Held(time), None | Some(false)) => Playback::Held(time),
            (_, Some(false)) => Playback::Held(0.0),
            _ => patch.playback.unwrap_or(Playback::Loop),
        };
        if let Some(state) = patch.state.filter(|_| has_base_rsi || self.rsi.is_some()) {
            self.show(state, now);
        }
        self.texture = patch.texture.filter(|_| self.state.is_none()).or(self.texture);
        if patch.clip.is_some() && patch.clip != self.clip && self.state.is_none() {
            (self.clip, self.since) = (patch.clip.clone(), now);
        }
        self.is_lit = patch.shader.map_or(self.is_lit, |shader| shader != "unshaded");
        self.colour = patch.colour.unwrap_or(self.colour);
        self.scale = patch.scale.unwrap_or(self.scale);
        self.rotation = patch.rotation.unwrap_or(self.rotation);
        self.offset = patch.offset.unwrap_or(self.offset);
        self.is_visible = patch.visible.unwrap_or(self.is_visible);
        self.turning = patch.turning.unwrap_or(self.turning);
        // A stencil's first two layers only mark where the third is drawn.
        self.feeds_shader = patch.feeds_shader
            || matches!(patch.shader.as_deref(), Some("StencilClear" | "StencilMask"));
    }

    /// Shows a state from its first frame.
    pub(crate) fn show(&mut self, state: Name, now: f64) {
        (self.state, self.since) = (Some(state), now);
        if let Playback::Held(time) = &mut self.playback {
            *time = 0.0;
        }
    }
}
