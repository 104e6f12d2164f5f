use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use hullwright::sprite::{DVec2, DrawLayer};

use super::atlas::Cell;

/// One quad for each layer, with the attributes that `layers.wgsl` reads.
pub(super) fn mesh(layers: &[(&DrawLayer, Cell)]) -> Mesh {
    let (mut positions, mut texels, mut bounds, mut tints) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (layer, cell) in layers {
        let (from, size) =
            (cell.corner.as_vec2(), UVec2::new(layer.texels.width, layer.texels.height).as_vec2());
        for along in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
            let at = layer
                .transform
                .transform_point2(DVec2::new(f64::from(along.x) - 0.5, 0.5 - f64::from(along.y)));
            positions.push([at.x as f32, at.y as f32, layer.is_lit.into()]);
            texels.push(from + along * size);
            bounds.push([from.x, from.y, from.x + size.x - 1.0, from.y + size.y - 1.0]);
            tints.push(layer.tint.linear());
        }
    }
    let indices = (0..layers.len() as u32)
        .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, texels)
        .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, bounds)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, tints)
        .with_inserted_indices(Indices::U32(indices.collect()))
}
