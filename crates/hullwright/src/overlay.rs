//! Layers that show what a world knows and its sprites do not. Add them to the end of a frame.

use crate::sprite::{Camera, Colour, DrawLayer, Scene};
use crate::world::blueprint::Blueprint;
use crate::world::power::Status;
use crate::world::prelude::*;
use crate::world::{EntityRef, WorldState};
use crate::{Face, Faces, Tile};

const GOOD: u32 = 0x6F_E0_7A_28;
const BAD: u32 = 0xFF_50_50_28;
const ZONES: [u32; 6] =
    [0xFF_C9_5C_20, 0x6F_D3_F2_20, 0xD9_B3_FF_20, 0x9B_E8_7F_20, 0xFF_8A_75_20, 0xEE_F3_F8_20];

/// One way of marking the tiles of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overlay {
    /// Each stockpile zone, in a colour of its own.
    Zones,
    /// Closed rooms in green, and those that lie open in red.
    Rooms,
    /// The links of cables, and devices in green or, if they cannot work, in red.
    Power,
    /// The links of ducts, and cargo blocks in green or, if nothing is linked to them, in red.
    Cargo,
}

/// What a tile is part of. A border is drawn where that changes.
type Part<K> = Option<(K, u32)>;

fn shaded<K: PartialEq>(
    scene: &Scene,
    camera: &Camera,
    part: impl Fn(Tile) -> Part<K>,
) -> Vec<DrawLayer> {
    let shade = |(tile, _)| {
        let (own, colour) = part(tile)?;
        let is_border = |face: &Face| part(tile.beside(*face)).is_none_or(|next| next.0 != own);
        let borders =
            [Face::North, Face::East, Face::South, Face::West].into_iter().filter(is_border);
        Some(scene.shade(tile, Colour::from_hex(colour), borders.collect()))
    };
    scene.floors_in(camera).filter_map(shade).flatten().collect()
}

fn network(
    (world, scene, camera): (&WorldState, &Scene, &Camera),
    colour: u32,
    is_well: impl Fn(EntityRef<'_>) -> Option<bool>,
    links: impl Fn(EntityRef<'_>) -> Faces,
) -> Vec<DrawLayer> {
    let built = |tile| world.entities_on(tile).filter(|entity| entity.ghost().is_none());
    let mut layers = shaded(scene, camera, |tile| {
        built(tile).find_map(|it| Some((it.id(), if is_well(it)? { GOOD } else { BAD })))
    });
    for (tile, _) in scene.floors_in(camera) {
        let small = built(tile).filter(|entity| !entity.footprint().is_large());
        let faces: Faces = small.flat_map(|entity| links(entity).iter()).collect();
        if faces.count() > 0 {
            layers.extend(scene.spokes(tile, Colour::from_hex(colour), faces));
        }
    }
    layers
}

impl Overlay {
    /// Its layers for what a camera shows. The time taken goes by the tiles in sight.
    pub fn layers(self, world: &WorldState, scene: &Scene, camera: &Camera) -> Vec<DrawLayer> {
        match self {
            Self::Zones => shaded(scene, camera, |tile| {
                world.zone_at(tile).map(|zone| (zone, ZONES[zone.0 as usize % ZONES.len()]))
            }),
            Self::Rooms => {
                let map = world.map();
                shaded(scene, camera, |tile| {
                    map.room(tile).map(|room| (room, if room.is_enclosed() { GOOD } else { BAD }))
                })
            }
            Self::Power => network(
                (world, scene, camera),
                0xFF_C9_5C_FF,
                |it| {
                    Some(matches!(
                        it.power()?.status,
                        Status::Running | Status::Idle | Status::Charging
                    ))
                },
                |it| it.power_links(),
            ),
            Self::Cargo => network(
                (world, scene, camera),
                0x6F_D3_F2_FF,
                |it| it.cargo_block().map(|_| it.cargo_links().count() > 0),
                |it| it.cargo_links(),
            ),
        }
    }
}

/// The ghosts that a blueprint would give at a tile, in red where they do not fit. With no world, as on a client,
/// all are shown as fitting.
pub fn preview(
    world: Option<&WorldState>,
    scene: &Scene,
    blueprint: &Blueprint,
    at: Tile,
) -> Vec<DrawLayer> {
    let misfits = world.map(|world| world.misfits(blueprint, at)).unwrap_or_default();
    let floors = blueprint.floors.keys().flat_map(|&offset| {
        scene.shade(Blueprint::place(offset, at), Colour::from_hex(0x8F_E3_FF_30), Faces::default())
    });
    let pieces = blueprint.pieces.iter().enumerate().flat_map(|(index, piece)| {
        let fits = misfits.get(index).is_none_or(Option::is_none);
        let tint = Colour::from_hex(if fits { 0xB0_FF_C0_B0 } else { 0xFF_48_48_D0 });
        scene.preview(piece.prototype, Blueprint::place(piece.at, at), piece.facing, tint)
    });
    floors.chain(pieces).collect()
}
