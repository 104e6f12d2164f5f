use hullwright_content::{FromNode, Node, ValueError};
use serde::{Deserialize, Serialize};

/// How urgent a job is. Higher ones are taken first; the default is 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Priority(pub i8);

impl Priority {
    /// The highest. It alone takes a crew member off the job that they have in hand.
    pub const URGENT: Self = Self(i8::MAX);
}

impl FromNode for Priority {
    fn from_node(node: &Node) -> Result<Self, ValueError> {
        node.parse("`urgent`, or a number from -128 to 127", |text| {
            if text == "urgent" { Some(Self::URGENT) } else { text.parse().ok().map(Self) }
        })
    }
}
