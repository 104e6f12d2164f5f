//! Walls that join their neighbours: the component `IconSmooth`.

use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::{Direction, Name};

use crate::{DVec2, Facing, Layer, Patch, Sprite};

/// The way to a neighbouring tile, in columns east and rows north.
type Step = (i32, i32);

#[derive(Clone, Debug)]
pub(crate) struct Smoothing {
    /// What its neighbours know it by.
    pub(crate) key: Option<Name>,
    joints: Vec<Joint>,
    /// Whether it has layers that overhang each side with no neighbour, as rock does.
    pub(crate) has_edges: bool,
    /// The items of `states` whose kind is not known.
    pub(crate) unknown: Vec<Node>,
}

/// Layers whose states follow the neighbours.
#[derive(Clone, Debug)]
struct Joint {
    mode: Mode,
    base: Name,
    /// The keys that it joins.
    mask: Vec<Name>,
    /// The keys that it joins in another way.
    other_mask: Vec<Name>,
    shader: Option<Name>,
    /// Whether it adds layers, rather than using the sprite's first.
    has_own_layers: bool,
    first_layer: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// Four layers, whose numbers have a bit for each side and the diagonal between them.
    Corners {
        is_mirrored: bool,
    },
    /// Corners, for two sorts of neighbour.
    MixedCorners,
    /// One layer, whose number has a bit for each of these sides.
    Sides([Step; 4]),
    Diagonal,
}

const NORTH: Step = (0, 1);
const SOUTH: Step = (0, -1);
const EAST: Step = (1, 0);
const WEST: Step = (-1, 0);

/// Each corner's layer key, the direction whose frame draws it, and the way to its diagonal tile.
const CORNERS: [(&str, Facing, Step); 4] = [
    ("enum.CornerLayers.SE", Facing::South, (1, -1)),
    ("enum.CornerLayers.NE", Facing::East, (1, 1)),
    ("enum.CornerLayers.NW", Facing::North, (-1, 1)),
    ("enum.CornerLayers.SW", Facing::West, (-1, -1)),
];

impl FromNode for Smoothing {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let key = node.optional("key")?;
        let (mut joints, mut unknown) = (Vec::new(), Vec::new());
        let states = node.optional::<Vec<Node>>("states")?;
        for state in states.iter().flatten() {
            match Joint::of_state(state)? {
                Some(joint) => joints.push(joint),
                None => unknown.push(state.clone()),
            }
        }
        if states.is_none() {
            joints.extend(Joint::of_component(node, key)?);
        }
        let is_enabled = node.field_or("enabled", true)?;
        for joint in joints.iter_mut().filter(|_| !is_enabled) {
            (joint.mask, joint.other_mask) = Default::default();
        }
        Ok(Self { key: key.filter(|_| is_enabled), joints, has_edges: false, unknown })
    }
}

impl Smoothing {
    /// That of a `CableVisualizer`, whose layers join cables of the same sort.
    pub(crate) fn of_cable(node: &Node) -> Result<Self, ValueError> {
        let key: Option<Name> = node.optional("statePrefix")?;
        let prefixes = key.into_iter().chain(node.optional("extraLayerPrefix")?);
        let joints = prefixes.enumerate().map(|(first_layer, base)| Joint {
            mode: Mode::Sides([NORTH, SOUTH, EAST, WEST]),
            base,
            mask: Vec::from_iter(key),
            other_mask: Vec::new(),
            shader: None,
            has_own_layers: false,
            first_layer,
        });
        Ok(Self { key, joints: joints.collect(), has_edges: false, unknown: Vec::new() })
    }
}

impl Joint {
    fn new(mode: Mode, mask: Vec<Name>, node: &Node) -> Result<Self, ValueError> {
        Ok(Self {
            mode,
            base: node.field("base")?,
            mask,
            other_mask: node.field("altMask")?,
            shader: node.optional("shader")?,
            has_own_layers: true,
            first_layer: 0,
        })
    }

    /// Reads the one joint of a component that has a `mode`.
    fn of_component(node: &Node, key: Option<Name>) -> Result<Option<Self>, ValueError> {
        let modes = [
            ("Corners", Some(Mode::Corners { is_mirrored: false })),
            ("CardinalFlags", Some(Mode::Sides([NORTH, SOUTH, EAST, WEST]))),
            ("Diagonal", Some(Mode::Diagonal)),
            ("NoSprite", None),
        ];
        let mode =
            node.optional::<Node>("mode")?.map_or(Ok(modes[0].1), |own| own.choice(&modes))?;
        let Some(mode) = mode else { return Ok(None) };
        let mask = key.into_iter().chain(node.field::<Vec<Name>>("additionalKeys")?).collect();
        Ok(Some(Self {
            has_own_layers: matches!(mode, Mode::Corners { .. }),
            ..Self::new(mode, mask, node)?
        }))
    }

    /// Reads an item of `states`.
    fn of_state(node: &Node) -> Result<Option<Self>, ValueError> {
        let mode = match node.tag().as_deref() {
            Some("CornerSpriteSmoothing") => Mode::Corners { is_mirrored: true },
            Some("CardinalCornerSpriteSmoothing") => Mode::MixedCorners,
            Some("DirectionSpriteSmoothing") => Mode::Sides([SOUTH, EAST, NORTH, WEST]),
            Some("DiagonalSpriteSmoothing") => Mode::Diagonal,
            _ => return Ok(None),
        };
        Self::new(mode, node.field("mask")?, node).map(Some)
    }

    /// The number of the state of each of its layers.
    fn numbers(&self, facing: Direction, neighbours: &[(Step, Name)]) -> Vec<u8> {
        let bits = |mask: &[Name], steps: &[Step]| {
            let has = |step| neighbours.iter().any(|(at, key)| *at == step && mask.contains(key));
            steps.iter().rev().fold(0, |number, &step| 2 * number + u8::from(has(step)))
        };
        // The sides that lie counter-clockwise and clockwise of each corner, with its diagonal between.
        let corners =
            CORNERS.map(
                |(_, _, (x, y))| {
                    if x == y { [(0, y), (x, y), (x, 0)] } else { [(x, 0), (x, y), (0, y)] }
                },
            );
        match self.mode {
            Mode::Corners { is_mirrored } => Vec::from(corners.map(|[left, diagonal, right]| {
                let [first, last] = if is_mirrored { [right, left] } else { [left, right] };
                bits(&self.mask, &[first, diagonal, last])
            })),
            Mode::MixedCorners => Vec::from(corners.map(|[left, diagonal, right]| {
                let [own, other] = [&self.mask, &self.other_mask];
                let sides = [bits(own, &[right, left]), bits(other, &[right, left])];
                mixed_corner(sides, [own, other].map(|mask| bits(mask, &[diagonal]) == 1))
            })),
            Mode::Sides(order) => vec![bits(&self.mask, &order)],
            Mode::Diagonal => {
                let (x, y) = facing.step();
                vec![u8::from(bits(&self.mask, &[(x, y), (-y, x), (x - y, x + y)]) == 0b111)]
            }
        }
    }

    fn add_layers(&mut self, sprite: &mut Sprite) {
        self.first_layer = sprite.layers.len();
        let layers: Vec<_> = match self.mode {
            Mode::Corners { .. } | Mode::MixedCorners => {
                CORNERS.map(|(key, facing, _)| (vec![key.into()], Some(facing))).into()
            }
            Mode::Sides(_) | Mode::Diagonal => vec![(Vec::new(), None)],
        };
        for (map, corner) in layers {
            sprite.layers.push(Layer { corner, ..Layer::default() });
            let patch = Patch { shader: self.shader, map, ..Patch::default() };
            sprite.patch_at(sprite.layers.len() - 1, &patch);
        }
    }
}

/// The state of a corner, from the two sides and the diagonal that match each of two masks.
fn mixed_corner([own, other]: [u8; 2], diagonal: [bool; 2]) -> u8 {
    match (own, own | other, diagonal) {
        (_, either @ ..3, _) if either == own => own,
        (_, either @ ..3, _) => either + 2,
        (3, _, [true, _]) => 6,
        (3, _, [_, true]) => 7,
        (3, ..) => 5,
        (_, _, [false, false]) => own + 8,
        _ => own + 11,
    }
}

impl Smoothing {
    /// Sets the states for the keys of the neighbours.
    pub(crate) fn apply(
        &self,
        sprite: &mut Sprite,
        facing: Direction,
        neighbours: &[(Step, Name)],
    ) {
        for joint in &self.joints {
            for (index, number) in (joint.first_layer..).zip(joint.numbers(facing, neighbours)) {
                let (state, now) = (Name::new(&format!("{}{number}", joint.base)), sprite.now);
                let layer = sprite.layers.get_mut(index).filter(|layer| layer.state != Some(state));
                layer.into_iter().for_each(|layer| layer.show(state, now));
            }
        }
    }

    pub(crate) fn overhang(&self, sprite: &mut Sprite, neighbours: &[(Step, Name)]) {
        for side in Direction::ALL.into_iter().filter(|_| self.has_edges) {
            if let Some(layer) = sprite.layer(format!("enum.EdgeLayer.{side:?}").as_str()) {
                layer.offset = DVec2::new(side.step().0.into(), side.step().1.into());
                layer.is_visible =
                    self.key.is_none_or(|key| !neighbours.contains(&(side.step(), key)));
            }
        }
    }

    /// Adds the layers that it needs, before any visualizer adds its own.
    pub(crate) fn prepare(&mut self, sprite: &mut Sprite) {
        let own = self.joints.iter_mut().filter(|joint| joint.has_own_layers);
        own.for_each(|joint| joint.add_layers(sprite));
        self.apply(sprite, Direction::South, &[]);
    }
}
