use hullwright_sprite::{DVec2, Light, RgbaImage, render};
use image::Rgba;

use crate::{art_with, cells, data, degrees, figure, pixels};

/// Where the marked pixel of a 2×2 cell ends up.
fn mark(fields: &str, angle: i64) -> (u32, u32) {
    let image = pixels(&figure(fields, "").frame(degrees(angle), 0.0));
    image.enumerate_pixels().find(|(_, _, pixel)| pixel[1] == 255).map(|(x, y, _)| (x, y)).unwrap()
}

#[test]
fn each_layer_picks_its_own_direction() {
    let sprite = figure("layers: [{state: a}, {state: four}, {state: eight}]", "");
    let picked = [0, 45, 90, 135, 180, 225, 270, 315].map(|angle| cells(&sprite, angle, 0.0));
    let expected = [(0, 0), (2, 4), (2, 2), (2, 6), (1, 1), (3, 7), (3, 3), (3, 5)];
    assert_eq!(picked, expected.map(|(four, eight)| format!("a0 four{four} eight{eight}")));
    assert_eq!(
        cells(&figure("state: four, enableOverrideDir: true, overrideDir: north", ""), 90, 0.0),
        "four1"
    );
}

#[test]
fn one_direction_turns_and_four_stay_upright() {
    assert_eq!(
        [mark("state: a", 0), mark("state: a", 90), mark("state: a", 180)],
        [(0, 0), (0, 1), (1, 1)]
    );
    for upright in ["state: four", "state: a, noRot: true", "state: a, snapCardinals: true"] {
        assert_eq!(mark(upright, 90), (0, 0), "{upright}");
    }
    assert_eq!(mark("layers: [{state: a, renderingStrategy: NoRotation}]", 90), (0, 1));
    assert_eq!(
        mark(
            "granularLayersRendering: true, layers: [{state: a, renderingStrategy: NoRotation}]",
            90
        ),
        (0, 0)
    );
    assert_eq!(mark("state: a, scale: '-1,1'", 0), (1, 0));
}

#[test]
fn transforms_apply_from_the_layer_outwards() {
    let sprite = figure(
        "scale: '2,2', rotation: 90, offset: '0,1', layers: [{state: a, offset: '1,0', scale: '16,16'}]",
        "",
    );
    let area = sprite.frame(degrees(180), 0.0).area().unwrap();
    assert_eq!((area.min, area.max), (DVec2::new(-1.0, -4.0), DVec2::new(1.0, -2.0)));
}

#[test]
fn tint_light_and_blending_are_linear() {
    let white = render::png(&RgbaImage::from_pixel(1, 1, Rgba([255; 4]))).unwrap();
    let colour = |fields: &str, light: f32| {
        let art = art_with(
            &format!("{{type: Sprite, {fields}}}"),
            vec![("Textures/w.png", white.clone())],
        );
        let mut frame = art.figure("E", &data(&[])).frame(degrees(0), 0.0);
        frame.light = Light::Even(light);
        pixels(&frame).get_pixel(0, 0).0
    };
    assert_eq!(
        colour(
            "layers: [{texture: w.png, color: black}, {texture: w.png, color: '#ffffff80'}]",
            1.0
        ),
        [188, 188, 188, 255]
    );
    assert_eq!(
        colour("color: '#8008', layers: [{texture: /Textures/w.png, color: Gray}]", 1.0),
        [68, 0, 0, 136]
    );
    assert_eq!(colour("layers: [{texture: w.png, color: green}]", 0.5), [0, 92, 0, 255]);
    assert_eq!(
        colour("layers: [{texture: w.png, color: ruber, shader: unshaded}]", 0.0),
        [0xcc, 0x47, 0x78, 255]
    );
}

#[test]
fn the_shorthand_counts_only_without_layers() {
    assert_eq!(cells(&figure("state: a, layers: []", ""), 0, 0.0), "a0");
    assert_eq!(
        cells(
            &figure("state: nonsense, layers: [{state: b}, {}, {state: c, visible: false}]", ""),
            0,
            0.0
        ),
        "b0"
    );
    assert!(figure("visible: true", "").blank_reason().unwrap().contains("no layers"));
}
