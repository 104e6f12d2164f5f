use std::sync::Arc;

use glam::DVec2;
use hullwright_content::{FromNode, Node, Problem, ValueError};
use hullwright_core::{Decimal, Length, Name};

use crate::animation::{Ending, Playing};
use crate::layer::{radians, text, vector};
use crate::{Colour, Facing, Layer, Patch, Rsi, Textures, Turning};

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

    /// Reads a `Sprite` component. A layer that cannot be read stays blank, so the others keep their
    /// numbers.
    pub(crate) fn read(
        &mut self,
        node: &Node,
        report: &mut dyn FnMut(ValueError),
    ) -> Result<(), ValueError> {
        self.rsi = text(node, "sprite")?;
        let written: Vec<Node> = node.field("layers")?;
        let mut layers: Vec<Patch> = written
            .iter()
            .map(|layer| layer.read().map_err(&mut *report).unwrap_or_default())
            .collect();
        let (state, texture) = (text(node, "state")?, text(node, "texture")?);
        if layers.is_empty() && state.or(texture).is_some() {
            layers.push(Patch { state, texture, ..Patch::default() });
        }
        for patch in &layers {
            self.layers.push(Layer::default());
            self.patch_at(self.layers.len() - 1, patch);
        }
        self.is_visible = node.field_or("visible", true)?;
        self.turning = match (node.field("noRot")?, node.field("snapCardinals")?) {
            (true, _) => Turning::Upright,
            (false, true) => Turning::Snapped,
            (false, false) => Turning::Free,
        };
        self.is_granular = node.field("granularLayersRendering")?;
        self.loops = node.field_or("loop", true)?;
        self.scale = vector(node, "scale")?.unwrap_or(DVec2::ONE);
        self.rotation = node.optional("rotation")?.map_or(0.0, radians);
        self.offset = vector(node, "offset")?.unwrap_or_default();
        self.colour = node.field_or("color", Colour::WHITE)?;
        if node.field("enableOverrideDir")? {
            let names = Facing::BY_ANGLE.map(|facing| format!("{facing:?}"));
            let choices: Vec<_> = names.iter().map(String::as_str).zip(Facing::BY_ANGLE).collect();
            let written =
                node.optional::<Node>("overrideDir")?.map(|facing| facing.choice(&choices));
            self.forced_facing = Some(written.transpose()?.unwrap_or(Facing::East));
        }
        Ok(())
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
