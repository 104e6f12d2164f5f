use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use hullwright::sprite::{DVec2, DrawLayer};

use super::atlas::Cell;

struct Corner<'a> {
    layer: &'a DrawLayer,
    /// In tiles.
    at: Vec2,
    /// The layer's texels on its page.
    cell: Rect,
    /// From 0,0 at the top left to 1,1.
    along: Vec2,
}

fn corners<'a>(layers: &'a [(&DrawLayer, Cell)]) -> Vec<Corner<'a>> {
    let of_layer = |(layer, cell): &'a (&DrawLayer, Cell)| {
        let size = UVec2::new(layer.texels.width, layer.texels.height);
        let cell = URect::from_corners(cell.corner, cell.corner + size).as_rect();
        [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|along| {
            let local = DVec2::new(f64::from(along.x) - 0.5, 0.5 - f64::from(along.y));
            let at = layer.transform.transform_point2(local).as_vec2().to_array().into();
            Corner { layer, at, cell, along }
        })
    };
    layers.iter().flat_map(of_layer).collect()
}

fn each<T>(corners: &[Corner<'_>], value: impl Fn(&Corner<'_>) -> T) -> Vec<T> {
    corners.iter().map(value).collect()
}

fn tinted_quads(corners: &[Corner<'_>]) -> Mesh {
    let indices = (0..corners.len() as u32 / 4)
        .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, each(corners, |it| it.layer.tint.linear()))
        .with_inserted_indices(Indices::U32(indices.collect()))
}

/// One quad for each layer, with the attributes that `layers.wgsl` reads.
pub(super) fn mesh(layers: &[(&DrawLayer, Cell)]) -> Mesh {
    let all = corners(layers);
    let bounds = each(&all, |Corner { cell, .. }| {
        [cell.min.x, cell.min.y, cell.max.x - 1.0, cell.max.y - 1.0]
    });
    tinted_quads(&all)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_POSITION,
            each(&all, |it| it.at.extend(it.layer.is_lit.into())),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            each(&all, |it| it.cell.min + it.along * it.cell.size()),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, bounds)
}

/// The same for Bevy's standard material, on a page of some size.
#[cfg(feature = "3d")]
pub(super) fn standard_mesh(layers: &[(&DrawLayer, Cell)], page: Vec2) -> Mesh {
    let all = corners(layers);
    // A little within the cell, so that its neighbours on the page do not show.
    let texel = |it: &Corner<'_>| it.cell.min + 0.25 + it.along * (it.cell.size() - 0.5);
    tinted_quads(&all)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, each(&all, |it| it.at.extend(0.0)))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, each(&all, |_| Vec3::Z))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, each(&all, |it| texel(it) / page))
}
