//! The solid parts of entities, as boxes. There is no physics: they decide only what blocks a tile,
//! a reach or a view.

use std::ops::BitOr;

use hullwright_content::{FromNode, Node, ValueError};
use hullwright_core::{Decimal, Direction, Footprint, Length, Position};

/// A set of collision layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers(u16);

const OPAQUE: u16 = 1;
const IMPASSABLE: u16 = 1 << 1;
const HIGH: u16 = 1 << 2;
const MID: u16 = 1 << 3;
const LOW: u16 = 1 << 4;
const BULLET: u16 = 1 << 5;
const INTERACT: u16 = 1 << 6;
const SIGHT: u16 = 1 << 7;
const BODY: u16 = HIGH | MID | LOW;

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Walls and windows.
    pub const IMPASSABLE: Self = Self(IMPASSABLE);
    /// All that stops someone walking.
    pub const WALKING: Self = Self(IMPASSABLE | BODY);
    /// All that stops a hand.
    pub const REACH: Self = Self(IMPASSABLE | INTERACT);
    /// All that hides what is behind it.
    pub const SIGHT: Self = Self(SIGHT);

    /// Whether the two sets have a layer in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The layers of one of the game's collision groups. One that we do not know has none.
    fn of_group(group: &str) -> u16 {
        match group {
            "Opaque" => OPAQUE,
            "Impassable" => IMPASSABLE,
            "HighImpassable" | "MobImpassable" => HIGH,
            "MidImpassable" | "VaultImpassable" | "TableLayer" => MID,
            "LowImpassable" | "SmallImpassable" => LOW,
            "BulletImpassable" => BULLET,
            "InteractImpassable" => INTERACT,
            "MobMask" | "LargeMobMask" | "FullTileMask" | "SingularityLayer" => IMPASSABLE | BODY,
            "MachineMask" | "ConveyorMask" => IMPASSABLE | MID | LOW,
            "TableMask" => IMPASSABLE | MID,
            "TabletopMachineMask" | "ItemMask" | "FlyingMobMask" | "CrateMask" => IMPASSABLE | HIGH,
            "SubfloorMask" | "SmallMobMask" => IMPASSABLE | LOW,
            "MobLayer" | "SmallMobLayer" | "FlyingMobLayer" | "TabletopMachineLayer" => {
                OPAQUE | BULLET
            }
            "MachineLayer" => OPAQUE | MID | LOW | BULLET,
            "LargeMobLayer" => OPAQUE | BODY | BULLET,
            "GlassAirlockLayer" => HIGH | MID | BULLET | INTERACT,
            "AirlockLayer" => OPAQUE | HIGH | MID | BULLET | INTERACT,
            "HumanoidBlockLayer" => HIGH | MID,
            "SlipLayer" | "HalfWallLayer" => MID | LOW,
            "FullTileLayer" => OPAQUE | BODY | BULLET | INTERACT,
            "GlassLayer" => IMPASSABLE | BODY | BULLET | INTERACT,
            "WallLayer" => OPAQUE | IMPASSABLE | BODY | BULLET | INTERACT,
            "AllMask" => !SIGHT,
            _ => 0,
        }
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromNode for Layers {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        Ok(Self(node.flags()?.into_iter().map(Self::of_group).fold(0, BitOr::bitor)))
    }
}

/// One solid part of an entity.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// Its box, about the entity's position when that faces south.
    pub bounds: Bounds,
    /// The layers that it is on.
    pub layer: Layers,
    /// The layers that stop it.
    pub mask: Layers,
}

/// A box that lines up with the grid, in thousandths of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    min: [i64; 2],
    max: [i64; 2],
}

fn point(position: Position) -> [i64; 2] {
    [position.x.0.into(), position.y.0.into()]
}

impl Bounds {
    /// A whole tile.
    pub const TILE: Self = Self::square(Length(500));

    /// The square that reaches `half` from the origin each way.
    pub const fn square(half: Length) -> Self {
        Self { min: [-(half.0 as i64); 2], max: [half.0 as i64; 2] }
    }

    /// Its area, in tiles.
    pub fn area(self) -> Decimal {
        let side = |axis: usize| self.max[axis] - self.min[axis];
        Decimal::from_millionths(side(0).saturating_mul(side(1)))
    }

    fn around(points: impl IntoIterator<Item = [i64; 2]>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self {
            min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
            max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
        })
    }

    /// A box that was written for one tile, over a footprint. One that is larger already stays as it is.
    pub(crate) fn stretched(self, footprint: Footprint) -> Self {
        if self.max.iter().any(|&edge| edge > Self::TILE.max[0]) {
            return self;
        }
        let more =
            <[i32; 2]>::from(footprint.size()).map(|side| i64::from((side - 1) * Length::TILE.0));
        let stretch =
            |edges: [i64; 2]| [0, 1].map(|n| edges[n] + if edges[n] > 0 { more[n] } else { 0 });
        Self { min: stretch(self.min), max: stretch(self.max) }
    }

    /// The box of an entity that stands `at` and faces `facing`.
    #[inline]
    pub fn placed(self, at: Position, facing: Direction) -> Self {
        let ([left, bottom], [right, top], [x, y]) = (self.min, self.max, point(at));
        let (min, max) = match facing {
            Direction::South => ([left, bottom], [right, top]),
            Direction::East => ([-top, left], [-bottom, right]),
            Direction::North => ([-right, -top], [-left, -bottom]),
            Direction::West => ([bottom, -right], [top, -left]),
        };
        Self { min: [min[0] + x, min[1] + y], max: [max[0] + x, max[1] + y] }
    }

    /// Whether a point is in the box or on its edge.
    #[inline]
    pub fn contains(self, position: Position) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point(position)[axis]))
    }

    /// The area that two boxes share, in millionths of a tile.
    pub fn overlap(self, other: Self) -> i64 {
        let side =
            |n: usize| (self.max[n].min(other.max[n]) - self.min[n].max(other.min[n])).max(0);
        side(0).saturating_mul(side(1))
    }

    /// Whether the line between two points passes through the inside of the box.
    #[inline]
    pub fn is_crossed(self, from: Position, to: Position) -> bool {
        let (a, b) = (point(from), point(to));
        let spans = |n: usize| a[n].min(b[n]) < self.max[n] && self.min[n] < a[n].max(b[n]);
        if !(spans(0) && spans(1)) {
            return false;
        }
        let side = |x: i64, y: i64| {
            i128::from(b[0] - a[0]) * i128::from(y - a[1])
                - i128::from(b[1] - a[1]) * i128::from(x - a[0])
        };
        let ([left, bottom], [right, top]) = (self.min, self.max);
        let sides = [side(left, bottom), side(left, top), side(right, bottom), side(right, top)];
        let splits_corners = sides.iter().any(|&s| s > 0) && sides.iter().any(|&s| s < 0);
        splits_corners || a == b
    }
}

/// Reads the box around one of the game's shapes.
impl FromNode for Bounds {
    fn from_node(shape: &Node) -> Result<Self, ValueError> {
        let point = |xy: [Decimal; 2]| xy.map(|number| i64::from(Length::from(number).0));
        let corners =
            if let Some([left, bottom, right, top]) = shape.optional::<[Decimal; 4]>("bounds")? {
                vec![point([left, bottom]), point([right, top])]
            } else if let Some(vertices) = shape.optional::<Vec<[Decimal; 2]>>("vertices")? {
                vertices.into_iter().map(point).collect()
            } else {
                let radius = i64::from(shape.field_or("radius", Length(500))?.0);
                let centre = shape.optional("position")?.map_or([0; 2], point);
                vec![centre.map(|c| c - radius), centre.map(|c| c + radius)]
            };
        Ok(Self::around(corners).unwrap_or(Self::TILE))
    }
}
