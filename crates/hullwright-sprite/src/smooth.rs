//! Walls that join their neighbours: the component `IconSmooth`.

use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::{Direction, Name};

use crate::{Facing, Patch, Sprite};

#[derive(Clone, Debug)]
pub(crate) struct Smoothing {
    pub(crate) key: Option<Name>,
    also: Vec<Name>,
    base: Name,
    mode: Mode,
    shader: Option<Name>,
    /// The number of the first of its four layers.
    first_corner: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Corners,
    CardinalFlags,
    Diagonal,
    NoSprite,
}

/// Each corner's layer key, the direction whose frame draws it, and the way to its diagonal tile.
const CORNERS: [(&str, Facing, (i32, i32)); 4] = [
    ("enum.CornerLayers.SE", Facing::South, (1, -1)),
    ("enum.CornerLayers.NE", Facing::East, (1, 1)),
    ("enum.CornerLayers.NW", Facing::North, (-1, 1)),
    ("enum.CornerLayers.SW", Facing::West, (-1, -1)),
];

impl FromNode for Smoothing {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        let modes = [
            ("Corners", Mode::Corners),
            ("CardinalFlags", Mode::CardinalFlags),
            ("Diagonal", Mode::Diagonal),
            ("NoSprite", Mode::NoSprite),
        ];
        let is_enabled = node.field_or("enabled", true)?;
        Ok(Self {
            key: node.optional("key")?.filter(|_| is_enabled),
            also: node
                .field::<Vec<Name>>("additionalKeys")?
                .into_iter()
                .filter(|_| is_enabled)
                .collect(),
            base: node.field("base")?,
            mode: node
                .optional::<Node>("mode")?
                .map_or(Ok(Mode::Corners), |mode| mode.choice(&modes))?,
            shader: node.optional("shader")?,
            first_corner: 0,
        })
    }
}

impl Smoothing {
    /// Whether it joins a neighbour with this key.
    pub(crate) fn joins(&self, key: Name) -> bool {
        self.key == Some(key) || self.also.contains(&key)
    }

    /// Sets the states for the neighbours that match, which are asked for by columns east and rows north.
    pub(crate) fn apply(
        &self,
        sprite: &mut Sprite,
        facing: Direction,
        matches: impl Fn(i32, i32) -> bool,
    ) {
        let mut show = |index: usize, bits: &[bool]| {
            let number: u8 = bits.iter().rev().fold(0, |number, &bit| 2 * number + u8::from(bit));
            let state = Name::new(&format!("{}{number}", self.base));
            let now = sprite.now;
            let layer = sprite.layers.get_mut(index).filter(|layer| layer.state != Some(state));
            layer.into_iter().for_each(|layer| layer.show(state, now));
        };
        match self.mode {
            Mode::Corners => {
                for (index, (_, _, (x, y))) in (self.first_corner..).zip(CORNERS) {
                    // The sides that lie counter-clockwise and clockwise of the corner.
                    let (left, right) = if x == y { ((0, y), (x, 0)) } else { ((x, 0), (0, y)) };
                    show(
                        index,
                        &[matches(left.0, left.1), matches(x, y), matches(right.0, right.1)],
                    );
                }
            }
            Mode::CardinalFlags => {
                show(0, &[matches(0, 1), matches(0, -1), matches(1, 0), matches(-1, 0)])
            }
            Mode::Diagonal => {
                let (x, y) = facing.step();
                show(0, &[matches(x, y) && matches(-y, x) && matches(x - y, x + y)]);
            }
            Mode::NoSprite => {}
        }
    }

    /// Adds the layers that it needs, before any visualizer adds its own.
    pub(crate) fn prepare(&mut self, sprite: &mut Sprite) {
        self.first_corner = sprite.layers.len();
        for (key, facing, _) in CORNERS.into_iter().filter(|_| self.mode == Mode::Corners) {
            sprite.layers.push(crate::Layer { corner: Some(facing), ..Default::default() });
            sprite.patch_at(
                sprite.layers.len() - 1,
                &Patch { shader: self.shader, map: vec![key.into()], ..Patch::default() },
            );
        }
        self.apply(sprite, Direction::South, |_, _| false);
    }
}
