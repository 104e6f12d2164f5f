//! Trees, veins, bushes and woodwork.

use image::RgbaImage;

use crate::canvas::{BLANK, BLUE, BRIGHT_STEEL, Canvas, DARK_STEEL, INK, Ramp, SIDE, STEEL, grid};
use crate::items::piles;
use crate::rsi::Rsi;

pub(crate) const BARK: Ramp = ['n', 'a', 's'];
pub(crate) const TIMBER: Ramp = ['a', 's', 'S'];

pub(crate) fn all() -> Vec<Rsi> {
    let pick = ["..ww55...", "w5..555..", "......55.", "......45.", ".......5.", ".......4."];
    let pickaxe = BLANK.bar((9, 22), 9, TIMBER).stamp((14, 9), &pick);
    let rock = BLANK
        .disc((13, 19), 9, '2')
        .disc((21, 21), 7, '2')
        .disc((13, 17), 8, '3')
        .disc((21, 20), 5, '3')
        .disc((11, 14), 4, '4');
    let ore = [(9, 19), (15, 14), (14, 22), (21, 19)];
    let vein = ore.into_iter().fold(rock, |rock, at| rock.stamp(at, &[".Ss", "sRa"]));
    let rsi = Rsi::new("colony")
        .still("axe", axe())
        .still("pickaxe", pickaxe.outlined())
        .still("tree", tree())
        .still("vein", vein.standing())
        .still("bush", bush())
        .still("bush_berries", fruit())
        .still("shelf", shelf());
    let stacks = [("log", log(), (0, -4)), ("berry", berry(), (5, 2)), ("plank", plank(), (0, -3))];
    vec![stacks.into_iter().fold(rsi, |rsi, (name, one, step)| piles(rsi, name, one, step))]
}

pub(crate) fn axe() -> Canvas {
    let head = ["..55...", ".5554..", "..5554w", "...555w", "...55w.", "...ww.."];
    BLANK.bar((9, 22), 10, TIMBER).stamp((16, 10), &head).outlined()
}

pub(crate) fn log() -> Canvas {
    BLANK
        .raised([8, 14, 14, 5], BARK)
        .rect([11, 16, 4, 1], 'n')
        .stamp((20, 14), &[".SS.", "SssS", "SsaS", "SssS", ".SS."])
}

pub(crate) fn plank() -> Canvas {
    BLANK.raised([7, 15, 18, 3], ['s', 'S', 'y']).rect([12, 16, 5, 1], 's')
}

pub(crate) fn berry() -> Canvas {
    BLANK.stamp((13, 12), &["...Gl", ".RRg.", "RpRRr", "RRRRr", ".Rrr."])
}

fn leaves(canvas: Canvas, clumps: &[((i32, i32), i32)]) -> Canvas {
    let clump = |canvas: Canvas, &((x, y), radius): &((i32, i32), i32)| {
        canvas.disc((x, y), radius, 'g').disc((x - 1, y - 1), radius - 1, 'G').disc(
            (x - 2, y - 2),
            radius / 3,
            'l',
        )
    };
    clumps.iter().fold(canvas, clump)
}

pub(crate) fn tree() -> Canvas {
    let trunk = BLANK.raised([14, 18, 5, 11], BARK).rect([12, 27, 9, 2], 'n');
    leaves(trunk, &[((9, 15), 6), ((23, 15), 6), ((16, 15), 7), ((16, 9), 7)]).standing()
}

pub(crate) fn bush() -> Canvas {
    leaves(BLANK, &[((16, 15), 6), ((11, 20), 6), ((21, 20), 6)]).standing()
}

pub(crate) fn fruit() -> Canvas {
    let spots = [(15, 11), (8, 20), (13, 17), (18, 21), (23, 17), (12, 23)];
    spots.into_iter().fold(BLANK, |fruit, at| fruit.stamp(at, &["pR", "Rr"]))
}

pub(crate) fn shelf() -> Canvas {
    let boards = (0..3).fold(BLANK, |boards, n| boards.raised([3, 6 + 7 * n, 26, 6], TIMBER));
    boards.with(BLANK.raised([3, 4, 3, 24], BARK).paired(), (0, 0)).standing()
}

/// One tile of the sawmill, of which 0,0 is the north-western.
pub(crate) fn sawmill_tile((column, row): (i32, i32), turn: i32) -> Canvas {
    let (left, top) = (column * SIDE, row * SIDE);
    let block = |canvas: Canvas, &([x, y, width, height], ramp): &([i32; 4], Ramp)| {
        canvas
            .rect([x - left - 1, y - top - 1, width + 2, height + 2], INK)
            .raised([x - left, y - top, width, height], ramp)
    };
    let rollers = (0..11).map(|n| ([4 + 8 * n + 2 * turn, 41, 3, 14], BRIGHT_STEEL));
    let blocks: Vec<_> = [([3, 6, 90, 54], BARK), ([1, 39, 94, 18], DARK_STEEL)]
        .into_iter()
        .chain(rollers)
        .chain((0..4).map(|n| ([68, 11 + 5 * n, 20, 4], TIMBER)))
        .chain([
            ([8, 12, 18, 18], DARK_STEEL),
            ([44, 1, 8, 6], STEEL),
            ([34, 7, 28, 22], BLUE),
            ([45, 29, 6, 10], STEEL),
        ])
        .chain((0..4).map(|n| ([39 + 5 * n, 12, 3, 12], DARK_STEEL)))
        .collect();
    let blade = |x: i32, y: i32| {
        let (across, down) = (f64::from(x + left) - 47.5, f64::from(y + top) - 47.5);
        let tooth = (down.atan2(across) * 16.0 / std::f64::consts::PI).floor() as i32 + turn;
        match across.hypot(down) + f64::from(tooth.rem_euclid(2)) * 1.5 {
            far if far >= 13.5 => None,
            far if far >= 12.0 => Some(INK),
            far if far >= 9.5 => Some('w'),
            _ => Some(if across.hypot(down) < 3.0 { '2' } else { '5' }),
        }
    };
    let dust = BLANK.disc((17 - left, 21 - top), 6, 's').disc((16 - left, 20 - top), 4, 'S');
    blocks.iter().fold(BLANK, block).with(dust, (0, 0)).paint(blade)
}

/// Two frames of three tiles by two.
pub(crate) fn sawmill() -> RgbaImage {
    let tiles = (0..12).map(|n| sawmill_tile((n % 3, n / 6), n / 3 % 2));
    grid(&Vec::from_iter(tiles), 6)
}
