use std::sync::Arc;

use glam::DVec2;
use hullwright_content::{Content, FromNode, Node, Problem, ValueError};
use hullwright_core::{Decimal, Length, Name};

use crate::animation::{Ending, Playing};
use crate::layer::{member, or_default, radians, text, vector};
use crate::{Clip, Colour, Facing, Layer, Patch, Rsi, Texels, Textures, Turning};

/// How one entity looks at present: what visualizers change. Times are seconds of the world's clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sprite {
    /// The RSI of layers that have none of their own.
    pub rsi: Option<Name>,
    /// Its layers, the first at the bottom.
    pub layers: Vec<Layer>,
    /// Whether it is drawn.
    pub is_visible: bool,
    /// A tint for every layer.
    pub colour: Colour,
    /// Its scale, which applies to its layers' offsets too.
    pub scale: DVec2,
    /// Its rotation, in radians counter-clockwise.
    pub rotation: f64,
    /// Its offset, in tiles with y up.
    pub offset: DVec2,
    /// What it is drawn over and under.
    pub depth: Depth,
    /// How it turns with its entity.
    pub turning: Turning,
    /// Whether its layers may each turn in their own way.
    pub is_granular: bool,
    /// A direction to show whichever way the entity faces.
    pub forced_facing: Option<Facing>,
    /// Whether its layers start again after their last frame.
    pub loops: bool,
    /// The light that it gives.
    pub lamp: Option<Lamp>,
    /// Whether it casts a shadow and hides what is behind it.
    pub occludes: bool,
    keys: Vec<(Name, usize)>,
    pub(crate) playing: Vec<Playing>,
    pub(crate) ended: Vec<(Name, Ending)>,
    /// The time of the change that is being made.
    pub(crate) now: f64,
    pub(crate) textures: Arc<Textures>,
}

/// A light source: the component `PointLight`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    /// Whether it shines.
    pub is_on: bool,
    /// Its colour.
    pub colour: Colour,
    /// How bright it is; 1 is full light at its middle.
    pub energy: f32,
    /// How many tiles it reaches.
    pub radius: f64,
    /// Where it is, from the entity, turning with it.
    pub offset: DVec2,
    /// Whether walls stop it.
    pub casts_shadows: bool,
}

impl FromNode for Lamp {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        Ok(Self {
            is_on: node.field_or("enabled", true)?,
            colour: node.field_or("color", Colour::WHITE)?,
            energy: node.field_or("energy", Decimal::ONE)?.to_f64() as f32,
            radius: node.field_or("radius", Length(5000))?.tiles().to_f64(),
            offset: vector(node, "offset")?.unwrap_or_default(),
            casts_shadows: node.field_or("castShadows", true)?,
        })
    }
}

/// A draw depth: higher is drawn later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(pub i64);

impl Depth {
    /// That of things that can be picked up.
    pub const ITEMS: Self = Self(4);
    /// That of doors.
    pub const DOORS: Self = Self(8);
    /// That of things that are seen over all that is solid.
    pub const GHOSTS: Self = Self(13);

    const FROM_MINUS_20: [&str; 11] = [
        "LowFloors",
        "ThickPipe",
        "ThickWire",
        "ThinPipeAlt2",
        "ThinPipeAlt1",
        "ThinPipe",
        "ThinWire",
        "BelowFloor",
        "FloorTiles",
        "FloorObjects",
        "Puddles",
    ];
    const FROM_MINUS_5: [&str; 20] = [
        "HighFloorObjects",
        "DeadMobs",
        "SmallMobs",
        "Walls",
        "WallTops",
        "Objects",
        "SmallObjects",
        "WallMountedItems",
        "LargeObjects",
        "Items",
        "BelowMobs",
        "Mobs",
        "OverMobs",
        "Doors",
        "BlastDoors",
        "Overdoors",
        "Gasses",
        "Effects",
        "Ghosts",
        "Overlays",
    ];
}

impl Depth {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Self::FROM_MINUS_20.into_iter().chain(Self::FROM_MINUS_5)
    }
}

impl FromNode for Depth {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let mut named = (-20..).zip(Self::FROM_MINUS_20).chain((-5..).zip(Self::FROM_MINUS_5));
        node.parse("a draw depth such as `Items`, or a whole number", |text| {
            named
                .find(|&(_, name)| name == text)
                .map(|(depth, _)| depth)
                .or_else(|| text.parse().ok())
                .map(Self)
        })
    }
}

impl Sprite {
    pub(crate) fn blank(textures: Arc<Textures>) -> Self {
        Self {
            rsi: None,
            layers: Vec::new(),
            is_visible: true,
            colour: Colour::WHITE,
            scale: DVec2::ONE,
            rotation: 0.0,
            offset: DVec2::ZERO,
            depth: Depth::default(),
            turning: Turning::Free,
            is_granular: false,
            forced_facing: None,
            loops: true,
            lamp: None,
            occludes: false,
            keys: Vec::new(),
            playing: Vec::new(),
            ended: Vec::new(),
            now: 0.0,
            textures,
        }
    }

    /// Reads all the fields of a `Sprite` component that it can, and gives the states that have no RSI.
    pub(crate) fn read(&mut self, node: &Node, report: &mut dyn FnMut(ValueError)) -> Vec<Node> {
        self.rsi = or_default(text(node, "sprite"), report);
        let mut written: Vec<Node> = or_default(node.field("layers"), report);
        let mut layers: Vec<_> = written.iter().map(|layer| Patch::read(layer, report)).collect();
        let [state, texture] = ["state", "texture"].map(|key| or_default(text(node, key), report));
        if layers.is_empty() && state.or(texture).is_some() {
            let clip = or_default(Clip::read(node), report);
            layers.push(Patch { state, texture, clip, ..Patch::default() });
            written.push(node.clone());
        }
        for patch in &layers {
            self.layers.push(Layer::default());
            self.patch_at(self.layers.len() - 1, patch);
        }
        let mut flag = |key, default| or_default(node.optional(key), report).unwrap_or(default);
        self.is_visible = flag("visible", true);
        self.turning = match (flag("noRot", false), flag("snapCardinals", false)) {
            (true, _) => Turning::Upright,
            (false, true) => Turning::Snapped,
            (false, false) => Turning::Free,
        };
        self.is_granular = flag("granularLayersRendering", false);
        self.loops = flag("loop", true);
        if flag("enableOverrideDir", false) {
            let names = Facing::BY_ANGLE.map(|facing| format!("{facing:?}"));
            let members: Vec<_> = names.iter().map(String::as_str).zip(Facing::BY_ANGLE).collect();
            let facing = or_default(member(node, "overrideDir", &members), report);
            self.forced_facing = Some(facing.unwrap_or(Facing::East));
        }
        self.scale = or_default(vector(node, "scale"), report).unwrap_or(DVec2::ONE);
        self.rotation = or_default(node.optional("rotation"), report).map_or(0.0, radians);
        self.offset = or_default(vector(node, "offset"), report).unwrap_or_default();
        self.colour = or_default(node.optional("color"), report).unwrap_or(Colour::WHITE);

        let is_lost =
            |(patch, _): &(&Patch, _)| patch.state.is_some() && patch.sprite.or(self.rsi).is_none();
        let lost = layers.iter().zip(&written).filter(is_lost);
        lost.filter_map(|(_, layer)| layer.get("state").cloned()).collect()
    }

    /// The size in tiles of the largest frame that it could show, visible or not.
    pub fn frame_size(&self) -> Option<DVec2> {
        let paths = self.layers.iter().filter_map(|layer| layer.rsi).chain(self.rsi);
        let sizes = paths.filter_map(|path| Some(self.textures.rsi(path).ok()?.size));
        let sizes = sizes.map(|(width, height)| Texels { x: 0, y: 0, width, height });
        let clips = self.layers.iter().filter_map(|layer| layer.clip.as_ref().map(Clip::first));
        sizes.chain(clips).map(Texels::tiles).reduce(DVec2::max)
    }

    /// The number of the layer that a key names.
    pub fn index_of(&self, key: impl Into<Name>) -> Option<usize> {
        let key = key.into();
        self.keys.iter().find(|&&(known, _)| known == key).map(|&(_, index)| index)
    }

    /// The layer that a key names.
    pub fn layer(&mut self, key: impl Into<Name>) -> Option<&mut Layer> {
        self.index_of(key).and_then(|index| self.layers.get_mut(index))
    }

    /// The number of the layer that a key names. If there is none, a blank one is added on top.
    pub fn reserve(&mut self, key: impl Into<Name>) -> usize {
        let key = key.into();
        self.index_of(key).unwrap_or_else(|| {
            self.keys.push((key, self.layers.len()));
            self.layers.push(Layer::default());
            self.layers.len() - 1
        })
    }

    /// As [`Sprite::reserve`], with a new layer right over the one that another key names, if there is that.
    pub fn reserve_over(&mut self, key: impl Into<Name>, below: impl Into<Name>) -> usize {
        let key = key.into();
        let (None, Some(below)) = (self.index_of(key), self.index_of(below)) else {
            return self.reserve(key);
        };
        self.keys.iter_mut().filter(|own| own.1 > below).for_each(|own| own.1 += 1);
        self.keys.push((key, below + 1));
        self.layers.insert(below + 1, Layer::default());
        below + 1
    }

    /// The content that its pictures are from, for a visualizer that shows other prototypes.
    pub fn content(&self) -> Arc<Content> {
        Arc::clone(self.textures.content())
    }

    /// Whether any RSI has a state.
    pub fn can_show(&self, rsi: Name, state: Name) -> bool {
        self.textures.rsi(rsi).is_ok_and(|rsi| rsi.state(state).is_some())
    }

    /// Patches the layer that a key names, which is added if there is none.
    pub fn patch(&mut self, key: impl Into<Name>, patch: &Patch) {
        let index = self.reserve(key);
        self.patch_at(index, patch);
    }

    /// Patches a layer by its number, if there is one. A key that names another layer stays there.
    pub fn patch_at(&mut self, index: usize, patch: &Patch) {
        let Some(layer) = self.layers.get_mut(index) else { return };
        layer.apply(patch, self.rsi.is_some(), self.now);
        for &key in &patch.map {
            if self.index_of(key).is_none() {
                self.keys.push((key, index));
            }
        }
    }

    /// Shows or hides the layer that a key names, if there is one.
    pub fn set_visible(&mut self, key: impl Into<Name>, is_visible: bool) {
        self.layer(key).into_iter().for_each(|layer| layer.is_visible = is_visible);
    }

    /// Shows a state on the layer that a key names, if there is one. A state that is already shown
    /// goes on playing.
    pub fn set_state(&mut self, key: impl Into<Name>, state: impl Into<Name>) {
        let (state, now) = (state.into(), self.now);
        if let Some(layer) = self.layer(key) {
            let since = if layer.state == Some(state) { layer.since } else { now };
            layer.show(state, since);
        }
    }

    /// Whether the RSI of the layer that a key names has a state.
    pub fn has_state(&self, key: impl Into<Name>, state: Name) -> bool {
        let rsi = self.index_of(key).and_then(|index| self.rsi_of(self.layers.get(index)?)?.ok());
        rsi.is_some_and(|rsi| rsi.state(state).is_some())
    }

    pub(crate) fn rsi_of(&self, layer: &Layer) -> Option<Result<Arc<Rsi>, Problem>> {
        Some(self.textures.rsi(layer.rsi.or(self.rsi)?))
    }
}
