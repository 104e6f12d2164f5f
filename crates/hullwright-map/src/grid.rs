//! The tiles and decals of a grid.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use foldhash::HashMap;
use hullwright_content::{Node, Span, ValueError};
use hullwright_core::{Angle, Decimal, Name, Tile};

use crate::{Uid, limits};

/// A station, a shuttle or the ground of a planet.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The entity that it is, which has its name and pose.
    pub uid: Uid,
    /// All its tiles but those of `Space`.
    pub tiles: Vec<MapTile>,
    /// Its decals, the lowest first.
    pub decals: Vec<Decal>,
}

/// A tile with a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapTile {
    /// East of the grid's origin.
    pub x: i32,
    /// North of it.
    pub y: i32,
    /// The id of its `tile` prototype.
    pub floor: Name,
    /// Which cell of the floor's picture it shows.
    pub variant: u8,
    /// Quarter turns to the left, and 4 more if it is mirrored.
    pub orientation: u8,
}

/// Paint or dirt on a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decal {
    /// The id of its `decal` prototype.
    pub id: Name,
    /// Where that is written.
    pub named_at: Span,
    /// Its south-west corner, in tiles of its grid.
    pub corner: [Decimal; 2],
    /// How it is turned about its middle.
    pub rotation: Angle,
    /// Its tint, as written.
    pub colour: Option<Name>,
}

/// The floors that the numbers in chunks stand for. `Space` is `None`.
pub(crate) type Palette = HashMap<i64, Option<Name>>;

pub(crate) fn tiles(grid: &Node, palette: &Palette) -> Result<Vec<MapTile>, ValueError> {
    let (usual_side, mut tiles) = (grid.field_or("chunkSize", 16)?, Vec::new());
    for chunk in grid.get("chunks").into_iter().flat_map(Node::children) {
        let side: u32 = chunk.field_or("size", usual_side)?;
        if !(1..=limits::CHUNK_SIDE).contains(&side) {
            return Err(
                chunk.expected(format!("a chunk of 1 to {} tiles a side", limits::CHUNK_SIDE))
            );
        }
        read_chunk(chunk, side.cast_signed(), palette, &mut tiles)?;
    }
    Ok(tiles)
}

fn read_chunk(
    chunk: &Node,
    side: i32,
    palette: &Palette,
    tiles: &mut Vec<MapTile>,
) -> Result<(), ValueError> {
    let index: Node = chunk.required("ind")?;
    let corner = |part: &str| {
        part.trim()
            .parse::<i32>()
            .ok()?
            .checked_mul(side)
            .filter(|it| it.abs() < Tile::LIMIT - side)
    };
    let (west, south) = index.parse("the index of a chunk, such as `-1,0`", |text| {
        text.split_once(',').and_then(|(x, y)| corner(x).zip(corner(y)))
    })?;
    // Each tile is its number, a byte of flags and its variant; from version 7, also its orientation.
    let (number_bytes, tile_bytes) = match chunk.field_or("version", 1_u32)? {
        ..6 => (2, 4),
        6 => (4, 6),
        7 => (4, 7),
        _ => return Err(chunk.required::<Node>("version")?.expected("a version of 7 or less")),
    };
    let written: Node = chunk.required("tiles")?;
    let bytes = written.text().and_then(|text| BASE64_STANDARD.decode(text.as_str()).ok());
    // The message of a scalar's own fault would quote all of it.
    let damaged =
        |expected: String| ValueError { span: written.span(), ..chunk.expected(expected) };
    let bytes = bytes
        .filter(|bytes| bytes.len() == tile_bytes * (side * side).unsigned_abs() as usize)
        .ok_or_else(|| damaged(format!("the Base64 of {side} × {side} tiles")))?;
    for (n, tile) in (0..).zip(bytes.chunks_exact(tile_bytes)) {
        let (number, rest) = tile.split_at(number_bytes);
        let number = number.iter().rev().fold(0, |sum, &byte| sum << 8 | i64::from(byte));
        let floor = palette.get(&number).ok_or_else(|| {
            damaged(format!("only tiles that `tilemap` lists, which {number} is not"))
        })?;
        let (x, y, orientation) =
            (west + n % side, south + n / side, rest.get(2).copied().unwrap_or(0));
        tiles.extend(floor.map(|floor| MapTile { x, y, floor, variant: rest[1], orientation }));
    }
    Ok(())
}

/// A decal, after its height and its number, by which it is sorted.
type Ranked = ((i64, Option<u64>), Decal);

fn ranked(look: &Node, number: Name, corner: [Decimal; 2]) -> Result<Option<Ranked>, ValueError> {
    // The game has saved decals that lost their prototype.
    let Some(id) = look.optional("id")? else { return Ok(None) };
    let (rotation, colour) = (look.field("angle")?, look.optional("color")?);
    let named_at = look.get("id").unwrap_or(look).span();
    let rank = (look.field("zIndex")?, number.parse().ok());
    Ok(Some((rank, Decal { id, named_at, corner, rotation, colour })))
}

pub(crate) fn decals(component: &Node) -> Result<Vec<Decal>, ValueError> {
    let Some(collection) = component.get("chunkCollection") else { return Ok(Vec::new()) };
    let mut all = Vec::new();
    for group in collection.get("nodes").map_or(&[][..], Node::items) {
        let look: Node = group.required("node")?;
        for (number, corner) in group.pairs("decals")? {
            all.extend(ranked(&look, number, corner)?);
        }
    }
    // Before it had `nodes`, a collection listed each decal whole, chunk by chunk.
    for entry in collection.entries().iter().flat_map(|chunk| chunk.value.entries()) {
        all.extend(ranked(&entry.value, entry.key, entry.value.field("coordinates")?)?);
    }
    all.sort_by_key(|&(rank, _)| rank);
    Ok(all.into_iter().map(|(_, decal)| decal).collect())
}
