//! Computers and machines, from their frames up.

use std::f64::consts::TAU;

use crate::canvas::{AMBER, BLANK, BRIGHT_STEEL, CLEAR, Canvas, DARK_STEEL, GREEN, INK, STEEL};
use crate::rsi::Rsi;

pub(crate) fn all() -> Vec<Rsi> {
    vec![computer(), machine()]
}

const SCREEN: [i32; 4] = [7, 5, 18, 11];

/// Leaves only what is on the screen.
fn on_screen(picture: Canvas) -> Canvas {
    let glass = BLANK.rect(SCREEN, INK);
    picture.paint(|x, y| (glass.at(x, y) == CLEAR).then_some(CLEAR))
}

fn helm(frame: i32) -> Canvas {
    let stars = [(0, 7), (5, 13), (9, 6), (13, 14), (15, 9)]
        .map(|(x, y)| (7 + (x - 3 * frame).rem_euclid(18), y));
    let ship = ["w...", "cww.", "cwww", "cww.", "w..."];
    on_screen(
        BLANK
            .rect(SCREEN, 'b')
            .dots(&stars, 'c')
            .line(&[(18, 10), (23, 10)], 'B')
            .stamp((12, 8), &ship)
            .rect([10 + frame % 2, 10, 2 - frame % 2, 1], 'y'),
    )
}

fn radar(frame: i32) -> Canvas {
    let (sin, cos) = (f64::from(frame) * TAU / 8.0).sin_cos();
    let sweep = (16 + (cos * 9.0).round() as i32, 10 + (sin * 9.0).round() as i32);
    let dial = BLANK
        .rect(SCREEN, 'g')
        .disc((16, 10), 5, 'G')
        .disc((16, 10), 4, 'g')
        .line(&[(16, 10), sweep], 'l');
    on_screen(
        dial.dots(&[(22, 13)], if (1..4).contains(&frame) { 'w' } else { 'G' })
            .dots(&[(10, 7)], if frame > 4 { 'w' } else { 'G' }),
    )
}

fn computer() -> Rsi {
    let shell = BLANK
        .raised([5, 3, 22, 15], BRIGHT_STEEL)
        .rect(SCREEN, CLEAR)
        .raised([3, 18, 26, 3], BRIGHT_STEEL);
    let frame = shell
        .raised([4, 21, 3, 8], STEEL)
        .raised([25, 21, 3, 8], STEEL)
        .rect([7, 26, 18, 1], '3')
        .standing();
    let board = BLANK
        .raised([10, 7, 12, 8], GREEN)
        .rect([13, 9, 4, 3], INK)
        .dots(&[(19, 9), (19, 11), (11, 13), (13, 13), (15, 13)], 'y');
    let wires = BLANK
        .line(&[(20, 12), (23, 13), (22, 17), (20, 23), (16, 24)], 'R')
        .line(&[(11, 11), (8, 13), (9, 17), (11, 22), (14, 23)], 'y');
    let glass =
        on_screen(BLANK.paint(|x, y| Some(if matches!(x + y, 17..=19 | 22) { '-' } else { '~' })));
    let body = shell
        .rect(SCREEN, INK)
        .raised([4, 23, 24, 6], STEEL)
        .raised([3, 18, 26, 6], BRIGHT_STEEL)
        .paint(|x, y| {
            ((6..21).contains(&x) && (y == 19 || y == 21) && (x + y / 2) % 2 == 0).then_some('1')
        })
        .rect([8, 25, 7, 1], '1')
        .rect([8, 27, 7, 1], '1');
    let buttons =
        BLANK.rect([23, 19, 2, 1], 'l').rect([23, 21, 2, 1], 'p').dots(&[(26, 19), (23, 26)], 'y');
    Rsi::new("computer")
        .still("frame", frame)
        .still("board", board)
        .still("wires", wires)
        .still("glass", glass)
        .still("body", body.standing())
        .still("buttons", buttons)
        .moving("helm", 0.2, (0..6).map(helm))
        .moving("sensor", 0.2, (0..8).map(radar))
}

fn coil(x: i32) -> Canvas {
    let wound = |px: i32, y: i32| {
        ((x..x + 5).contains(&px) && (9..19).contains(&y))
            .then(|| AMBER[if y % 2 == 0 { 0 } else { 1 + usize::from(px == x + 1) }])
    };
    BLANK.raised([x + 1, 6, 3, 16], BRIGHT_STEEL).paint(wound)
}

fn field(frame: i32) -> Canvas {
    let swell = [0, 1, 2, 1][frame as usize];
    let arc = |side: i32| {
        [
            (16 + 4 * side, 12),
            (16 + 6 * side, 10 + (frame + side).rem_euclid(3) * 2),
            (16 + 8 * side, 12),
        ]
    };
    let core = BLANK.disc((16, 12), 5, 'B').disc((16, 12), 3 + swell / 2, 'c').disc(
        (16, 12),
        1 + swell,
        'w',
    );
    core.line(&arc(1), 'c').line(&arc(-1), 'c').rect([7, 25, 2 + 2 * frame, 1], 'c')
}

fn machine() -> Rsi {
    let legs = BLANK.raised([3, 5, 3, 24], BRIGHT_STEEL).paired();
    let chassis = BLANK
        .raised([3, 4, 26, 3], STEEL)
        .raised([3, 22, 26, 5], STEEL)
        .with(legs, (0, 0))
        .dots(&[(4, 24), (27, 24)], '1');
    let wiring = BLANK
        .sunken([6, 7, 20, 15], DARK_STEEL)
        .line(&[(7, 8), (12, 9), (19, 8), (24, 9)], 'R')
        .line(&[(7, 20), (11, 19), (16, 20), (17, 24), (24, 24)], 'y');
    let board = BLANK
        .raised([12, 11, 8, 8], GREEN)
        .rect([14, 13, 3, 3], INK)
        .dots(&[(18, 13), (18, 15), (13, 17), (15, 17)], 'y');
    let parts = coil(6).with(coil(21), (0, 0)).outlined();
    let generator = BLANK
        .raised([4, 17, 24, 6], BRIGHT_STEEL)
        .raised([3, 22, 26, 7], STEEL)
        .rect([6, 24, 10, 3], INK)
        .raised([20, 23, 7, 5], BRIGHT_STEEL)
        .with(coil(3).with(coil(24), (0, 0)), (0, -1))
        .disc((16, 12), 7, '4')
        .disc((16, 12), 6, INK)
        .disc((16, 12), 5, 'b');
    Rsi::new("machine")
        .still("chassis", chassis.standing())
        .still("frame", chassis.standing().with(wiring, (0, 0)))
        .still("board", board.outlined())
        .still("parts", parts)
        .still("shield", generator.standing())
        .moving("field", 0.2, (0..4).map(field))
        .still(
            "panel",
            BLANK.rect([20, 23, 7, 5], INK).stamp((21, 24), &["R.y.B", "R.yB.", ".Ry.B"]),
        )
}
