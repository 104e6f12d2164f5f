#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var light: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var light_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> light_edges: vec4<f32>;

struct Corner {
    @builtin(instance_index) instance: u32,
    // In tiles. The third number is 1 if light falls on the layer.
    @location(0) position: vec3<f32>,
    @location(2) texel: vec2<f32>,
    // The layer's first and last texel, which keep its neighbours on the page from showing.
    @location(3) bounds: vec4<f32>,
    @location(4) tint: vec4<f32>,
}

struct Point {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) @interpolate(flat) bounds: vec4<f32>,
    @location(3) @interpolate(flat) tint: vec4<f32>,
}

@vertex
fn vertex(corner: Corner) -> Point {
    let local = vec4(corner.position.xy, 0.0, 1.0);
    let clip = mesh2d_position_local_to_clip(get_world_from_local(corner.instance), local);
    return Point(clip, corner.position, corner.texel, corner.bounds, corner.tint);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4<f32> {
    let texel = vec2<i32>(clamp(point.texel + 0.001, point.bounds.xy, point.bounds.zw));
    let colour = textureLoad(page, texel, 0) * point.tint;
    let along = (point.position.xy - light_edges.xy) / (light_edges.zw - light_edges.xy);
    let shine = textureSampleLevel(light, light_sampler, along, 0.0).rgb;
    return vec4(colour.rgb * mix(vec3(1.0), shine, point.position.z), colour.a);
}
