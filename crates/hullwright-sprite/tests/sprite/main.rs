//! Sprites, through the public API, on images that the tests make.

mod animation;
mod files;
mod geometry;
mod visualizers;

use std::sync::Arc;

use hullwright_content::{Content, MemoryFiles, Pack};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Angle, Decimal, Value};
use hullwright_sprite::{Art, Figure, Frame, RgbaImage, render};
use image::Rgba;

/// Cells of 2×2 in rows of three. A cell's red is ten times its number, and the green of its top left
/// pixel is full.
fn sheet(cells: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        Rgba([
            10 * (y / 2 * 3 + x / 2) as u8,
            if (x % 2, y % 2) == (0, 0) { 255 } else { 0 },
            0,
            255,
        ])
    };
    render::png(&RgbaImage::from_fn(6, 2 * cells.div_ceil(3), pixel)).unwrap()
}

const META: &str = r#"{"size": {"x": 2, "y": 2}, "states": [
    {"name": "a"}, {"name": "b"}, {"name": "c"},
    {"name": "four", "directions": 4}, {"name": "eight", "directions": 8},
    {"name": "run", "delays": [[0.1, 0.1, 0.2]]},
    {"name": "uneven", "directions": "4", "delays": [[1], [1, 1], [], [0.5, 0.5, 1]]},
]}"#;

/// The art of one entity `E` with these components, and of some more files.
fn art_with(components: &str, more: Vec<(&str, Vec<u8>)>) -> Art {
    let states =
        [("a", 1), ("b", 1), ("c", 1), ("four", 4), ("eight", 8), ("run", 3), ("uneven", 7)];
    let mut files = Vec::from(
        states.map(|(state, cells)| (format!("Textures/t.rsi/{state}.png"), sheet(cells))),
    );
    files.push(("Textures/t.rsi/meta.json".into(), format!("\u{feff}{META}").into()));
    files.push((
        "Prototypes/e.yml".into(),
        format!("- type: entity\n  id: E\n  components: [{components}]").into(),
    ));
    files.extend(more.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)));
    let content = Content::load(&[Pack::new(MemoryFiles::from_iter(files))]);
    assert_eq!(content.problems(), []);
    Art::new(&Arc::new(content))
}

fn data(entries: &[(&str, &str)]) -> Appearance {
    entries.iter().map(|&(key, value)| (key.into(), Value::spelt(value))).collect()
}

/// An entity whose `Sprite` has these fields, and which has these other components.
fn figure(fields: &str, more: &str) -> Figure {
    art_with(&format!("{{type: Sprite, sprite: t.rsi, {fields}}}, {more}"), Vec::new())
        .figure("E", &data(&[]))
}

fn degrees(angle: i64) -> Angle {
    Angle::from_degrees(Decimal::whole(angle))
}

fn pixels(frame: &Frame) -> RgbaImage {
    render::draw(frame, frame.area().unwrap(), 1).unwrap()
}

/// Each layer's state and cell: `run2`.
fn cells(figure: &Figure, angle: i64, time: f64) -> String {
    let frame = figure.frame(degrees(angle), time);
    assert_eq!(frame.problems, []);
    let cells = frame.layers.iter().map(|layer| {
        let state =
            layer.picture.name().as_str().rsplit('/').next().unwrap().trim_end_matches(".png");
        format!("{state}{}", layer.texels.y / 2 * 3 + layer.texels.x / 2)
    });
    cells.collect::<Vec<_>>().join(" ")
}
