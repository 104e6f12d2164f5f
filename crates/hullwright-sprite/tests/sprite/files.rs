use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::{art_with, data, degrees, pixels, sheet};

const ONE_STATE: &str = r#"{"size": {"x": 2, "y": 2}, "states": [{"name": "s"}]}"#;

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn an_image_is_known_by_its_content() {
    let grey = DynamicImage::from(RgbaImage::from_pixel(2, 2, Rgba([90, 90, 90, 255])));
    let forms = [
        (grey.clone(), ImageFormat::WebP),
        (grey.to_luma8().into(), ImageFormat::Png),
        (grey.to_rgba16().into(), ImageFormat::Png),
    ];
    for (image, format) in forms {
        let files = vec![
            ("Textures/x.rsi/meta.json", ONE_STATE.into()),
            ("Textures/x.rsi/s.png", encoded(&image, format)),
        ];
        let art = art_with("{type: Sprite, sprite: /Textures/x.rsi/, state: s}", files);
        assert_eq!(pixels(&art.figure("E", &data(&[])).frame(degrees(0), 0.0)), grey.to_rgba8());
    }
}

#[test]
fn a_bad_file_costs_its_own_layer_and_is_named() {
    let blank =
        |width, height| encoded(&image::GrayImage::new(width, height).into(), ImageFormat::Png);
    let with_state =
        |fields: &str| ONE_STATE.replace(r#""name": "s""#, &format!(r#""name": "s", {fields}"#));
    let good = || ONE_STATE.to_owned();
    for (meta, image, file, cause) in [
        (good(), b"not an image".to_vec(), "s.png", "cannot decode"),
        (good(), sheet(1)[..60].to_vec(), "s.png", "cannot decode"),
        (good(), blank(10_000, 2), "s.png", "over the limit"),
        (good(), vec![0; 33 << 20], "s.png", "over the limit"),
        (good(), blank(3, 2), "s.png", "does not divide"),
        (with_state(r#""directions": 8"#), sheet(3), "s.png", "too small for 8 frames"),
        (ONE_STATE.replace(r#""s""#, r#""t""#), sheet(1), "meta.json", "no state `s`"),
        (ONE_STATE[..30].to_owned(), sheet(1), "meta.json", "invalid JSON"),
        ("[".repeat(100_000), sheet(1), "meta.json", "invalid JSON"),
        (" ".repeat(3 << 20), sheet(1), "meta.json", "over the limit"),
        (ONE_STATE.replace("2,", "0,"), sheet(1), "meta.json", "`size`"),
        (with_state(r#""directions": 3"#), sheet(3), "meta.json", "1, 4 or 8"),
        (with_state(r#""delays": [[1], [1]]"#), sheet(3), "meta.json", "2 lists for 1"),
        (with_state(r#""delays": [[-1]]"#), sheet(3), "meta.json", "lists of seconds"),
    ] {
        let files =
            vec![("Textures/x.rsi/meta.json", meta.into()), ("Textures/x.rsi/s.png", image)];
        let art = art_with(
            "{type: Sprite, layers: [{sprite: x.rsi, state: s}, {sprite: t.rsi, state: a}]}",
            files,
        );
        let frame = art.figure("E", &data(&[])).frame(degrees(0), 0.0);
        let [problem] = &frame.problems[..] else { panic!("{cause}: {:?}", frame.problems) };
        assert!(
            problem.message.contains(cause)
                && problem.to_string().contains(&format!("Textures/x.rsi/{file}")),
            "{problem}"
        );
        let drawn: Vec<_> = frame.layers.iter().map(|layer| layer.picture.name()).collect();
        assert_eq!(drawn, ["error", "Textures/t.rsi/a.png"]);
    }
}

#[test]
fn odd_values_are_reported_or_harmless() {
    for (fields, cause) in [
        ("texture: ../../outside.png", Some("out of the pack")),
        ("sprite: t.rsi, state: a, color: blurple", Some("a colour")),
        ("sprite: t.rsi, state: a, drawdepth: Sky", Some("a draw depth")),
        ("sprite: t.rsi, state: a, scale: '0,0'", None),
        ("sprite: z.rsi, state: s", None),
    ] {
        let still = ONE_STATE.replace(r#""s"}"#, r#""s", "delays": [[0, 0]]}"#);
        let files =
            vec![("Textures/z.rsi/meta.json", still.into()), ("Textures/z.rsi/s.png", sheet(2))];
        let frame = art_with(&format!("{{type: Sprite, {fields}}}"), files)
            .figure("E", &data(&[]))
            .frame(degrees(0), 1.0);
        pixels(&frame);
        assert_eq!(
            frame.problems.first().map(|problem| problem.message.contains(cause.unwrap())),
            cause.map(|_| true),
            "{fields}"
        );
    }
}
