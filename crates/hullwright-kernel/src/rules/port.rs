//! The edges of a footprint at which ducts and cables join.

use hullwright_content::{Node, ValueError};
use hullwright_core::{Decimal, Direction, Face, Footprint, Tile};

/// One edge of one tile of a footprint, while the entity faces south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port {
    /// The tile, as an offset east and north from the entity's own.
    pub at: (i32, i32),
    /// The edge.
    pub face: Face,
}

impl Port {
    /// Reads the fields `at` and `face`.
    ///
    /// # Errors
    /// If the tile is not in the footprint, or the edge is not on its outside.
    pub fn read(fields: &Node, footprint: Footprint) -> Result<Self, ValueError> {
        let (rect, (width, height)) =
            (footprint.placed(Tile::default(), Direction::South), footprint.size());
        let tile = match fields.optional::<Node>("at")? {
            Some(written) => {
                let whole = |n: Decimal| {
                    i32::try_from(n.millionths() / 1_000_000)
                        .ok()
                        .filter(|&own| Decimal::whole(own.into()) == n)
                };
                let [x, y] = written.read::<[Decimal; 2]>()?.map(whole);
                let tile = x.zip(y).map(|(x, y)| Tile::new(x, y)).filter(|&it| rect.contains(it));
                let last = format!("{},{}", width - 1, height - 1);
                tile.ok_or_else(|| {
                    written.expected(format!("a tile of the footprint, from `0,0` to `{last}`"))
                })?
            }
            None => Tile::default(),
        };
        let outward = Face::ALL.into_iter().filter(|&face| !rect.contains(tile.beside(face)));
        let faces = Vec::from_iter(outward.map(|face| (face.name(), face)));
        Ok(Self { at: (tile.x, tile.y), face: fields.required::<Node>("face")?.choice(&faces)? })
    }

    /// Its tile and its face on an entity that has its own tile at `tile`.
    pub fn placed(self, tile: Tile, facing: Direction) -> (Tile, Face) {
        let (east, north) = facing.turn(self.at);
        (tile.offset(east, north), facing.turn_face(self.face))
    }
}
