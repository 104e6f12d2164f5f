//! What only the game Shipyard has: a reactor, and weapons of several tiles.

use image::RgbaImage;

use crate::canvas::{
    AMBER, BLANK, BLUE, BRIGHT_STEEL, Canvas, DARK_STEEL, INK, RED, Ramp, SIDE, STEEL, VIOLET,
    grid, strip,
};

/// A part of a large picture, in that picture's pixels.
enum Shape {
    /// Raised, and outlined in ink.
    Block([i32; 4], Ramp),
    Flat([i32; 4], char),
    Disc((i32, i32), i32, char),
}

use Shape::{Block, Disc, Flat};

/// Two frames side by side: at rest, and firing.
fn sheet((columns, rows): (i32, i32), shapes: fn(bool) -> Vec<Shape>) -> RgbaImage {
    let tile = |n: i32| {
        let (left, top) = (n % columns * SIDE, n / (2 * columns) * SIDE);
        shapes(n / columns % 2 == 1).into_iter().fold(BLANK, |canvas, shape| match shape {
            Block([x, y, width, height], ramp) => canvas
                .rect([x - left - 1, y - top - 1, width + 2, height + 2], INK)
                .raised([x - left, y - top, width, height], ramp),
            Flat([x, y, width, height], colour) => {
                canvas.rect([x - left, y - top, width, height], colour)
            }
            Disc((x, y), radius, colour) => canvas.disc((x - left, y - top), radius, colour),
        })
    };
    grid(&Vec::from_iter((0..2 * columns * rows).map(tile)), 2 * columns as usize)
}

fn lance(is_firing: bool) -> Vec<Shape> {
    let glow = if is_firing { 'w' } else { 'V' };
    let mut shapes = vec![
        Block([3, 22, 128, 7], STEEL),
        Block([34, 8, 116, 4], BRIGHT_STEEL),
        Block([34, 16, 116, 4], BRIGHT_STEEL),
        Flat([34, 13, 120, 2], glow),
        Block([3, 3, 34, 22], VIOLET),
        Block([8, 8, 16, 12], DARK_STEEL),
        Block([146, 5, 7, 7], VIOLET),
        Block([146, 16, 7, 7], VIOLET),
    ];
    shapes.extend((0..6).map(|n| Block([46 + 16 * n, 4, 5, 20], AMBER)));
    shapes.extend((0..3).map(|n| Flat([10, 10 + 3 * n, 12, 2], if is_firing { 'w' } else { 'm' })));
    if is_firing {
        shapes.extend([Disc((153, 14), 7, 'V'), Disc((153, 14), 5, 'm'), Disc((153, 14), 3, 'w')]);
    }
    shapes
}

fn bombard(is_firing: bool) -> Vec<Shape> {
    let recoil = if is_firing { 7 } else { 0 };
    let mut shapes = vec![
        Block([3, 6, 54, 54], STEEL),
        Flat([6, 52, 20, 7], INK),
        Disc((27, 28), 22, INK),
        Disc((27, 28), 21, '2'),
        Block([30 - recoil, 20, 26, 14], BRIGHT_STEEL),
        Block([53 - recoil, 17, 9, 20], STEEL),
        Flat([59 - recoil, 22, 2, 10], '1'),
        Disc((24, 28), 17, INK),
        Disc((24, 28), 16, 'r'),
        Disc((23, 27), 14, 'R'),
        Block([12, 17, 8, 3], RED),
        Disc((24, 27), 6, 'r'),
        Disc((24, 27), 4, '5'),
    ];
    shapes.extend((0..4).map(|n| Flat([30 + 6 * n, 54, 3, 4], 'y')));
    if is_firing {
        shapes.extend([Disc((57, 27), 7, 'A'), Disc((57, 27), 5, 'y'), Disc((57, 27), 3, 'w')]);
    }
    shapes
}

fn reactor(glow: i32) -> Canvas {
    BLANK
        .raised([3, 22, 26, 7], STEEL)
        .with(BLANK.raised([3, 6, 4, 17], AMBER).paired(), (0, 0))
        .raised([7, 2, 18, 24], BLUE)
        .disc((16, 14), 8, INK)
        .disc((16, 14), 7, 'b')
        .disc((16, 14), 4 + glow, 'B')
        .disc((16, 14), 3 + glow, 'c')
        .disc((16, 14), 1 + glow, 'w')
        .standing()
}

pub(crate) fn all() -> [(&'static str, RgbaImage); 3] {
    [
        ("lance.png", sheet((5, 1), lance)),
        ("bombard.png", sheet((2, 2), bombard)),
        ("reactor.png", strip(&[0, 1, 2, 1].map(reactor))),
    ]
}
