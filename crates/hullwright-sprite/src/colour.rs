use std::ops::Mul;

use hullwright_content::{FromNode, Node, ValueError};

/// A colour as content gives it: sRGB numbers and straight alpha, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [f32; 4]);

impl Colour {
    /// The tint that changes nothing.
    pub const WHITE: Self = Self([1.0; 4]);

    /// The colour `0xRRGGBBAA`.
    pub fn from_hex(rgba: u32) -> Self {
        Self(rgba.to_be_bytes().map(|channel| f32::from(channel) / 255.0))
    }

    /// The same colour in linear light. Alpha is as it was.
    pub fn linear(self) -> [f32; 4] {
        let Self([r, g, b, a]) = self;
        [to_linear(r), to_linear(g), to_linear(b), a]
    }

    /// The colour with a name, or with `#` and its digits.
    pub fn parse(text: &str) -> Option<Self> {
        hullwright_content::parse_colour(text).map(Self)
    }
}

pub(crate) fn to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn to_srgb(value: f32) -> f32 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

/// Tints multiply on their sRGB numbers.
impl Mul for Colour {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] * other.0[channel]))
    }
}

impl FromNode for Colour {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        node.parse("a colour such as `\"#ff9900\"` or `orange`", Self::parse)
    }
}
