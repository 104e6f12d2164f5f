//! A ship's guns, what feeds them, and what pushes it along.

use crate::canvas::{AMBER, BLANK, BLUE, BRIGHT_STEEL, Canvas, DARK_STEEL, INK, RED, STEEL};
use crate::items::{board, piles};
use crate::rsi::Rsi;

/// The base of a machine, with the hatch that its maintenance panel goes over.
fn plinth() -> Canvas {
    BLANK
        .raised([3, 22, 26, 7], STEEL)
        .rect([5, 24, 13, 3], INK)
        .raised([20, 23, 7, 5], BRIGHT_STEEL)
}

/// A turret that points east, with its barrel thrown back by `recoil` pixels.
fn cannon(recoil: i32) -> Canvas {
    let barrel = BLANK
        .raised([14, 9, 13, 5], BRIGHT_STEEL)
        .raised([25, 8, 5, 7], STEEL)
        .rect([27, 10, 1, 3], '1');
    let turret = BLANK
        .disc((12, 13), 9, 'r')
        .disc((11, 12), 8, 'R')
        .line(&[(6, 9), (9, 6), (12, 6)], 'p')
        .disc((12, 12), 3, 'r')
        .disc((12, 12), 2, '5');
    plinth()
        .raised([7, 18, 12, 5], DARK_STEEL)
        .with(barrel, (-recoil, 0))
        .with(turret, (0, 0))
        .standing()
}

fn railgun() -> Canvas {
    let rails = BLANK
        .raised([10, 7, 20, 3], BRIGHT_STEEL)
        .rect([10, 10, 18, 3], '1')
        .raised([10, 13, 20, 3], BRIGHT_STEEL);
    let wound = [15, 21].into_iter().fold(rails, |gun, x| gun.raised([x, 5, 3, 13], AMBER));
    plinth()
        .raised([7, 17, 10, 6], DARK_STEEL)
        .with(wound, (0, 0))
        .raised([2, 4, 11, 15], BLUE)
        .sunken([4, 7, 6, 9], DARK_STEEL)
        .standing()
}

fn charge(frame: i32) -> Canvas {
    let cells = (0..=frame).fold(BLANK, |cells, n| cells.rect([5, 14 - 2 * n, 4, 1], 'c'));
    cells.rect([13, 11, 2, 1], 'B').rect([18, 11, 3, 1], 'c').rect([24, 11, 1 + frame, 1], 'w')
}

fn flash(size: i32) -> Canvas {
    BLANK.disc((28, 11), size + 1, 'A').disc((28, 11), size, 'y').disc((28, 11), size - 1, 'w')
}

/// A press with its ram `drop` pixels down.
fn press(drop: i32) -> Canvas {
    let ram = BLANK
        .raised([14, 6, 4, 4 + drop], BRIGHT_STEEL)
        .raised([10, 9 + drop, 12, 4], ['4', '5', 'w']);
    let stripes = |x: i32, y: i32| {
        ((5..27).contains(&x) && (3..6).contains(&y))
            .then(|| [INK, 'y'][((x + y) / 3 % 2) as usize])
    };
    plinth()
        .with(BLANK.raised([4, 5, 4, 18], AMBER).paired(), (0, 0))
        .raised([10, 19, 12, 4], DARK_STEEL)
        .with(ram, (0, 0))
        .raised([3, 2, 26, 5], AMBER)
        .paint(stripes)
        .standing()
}

fn thruster() -> Canvas {
    let bell = (0..6).fold(BLANK, |bell, n| bell.raised([13 + 2 * n, 5 + n, 3, 22 - 2 * n], STEEL));
    bell.raised([24, 7, 8, 18], BRIGHT_STEEL)
        .rect([27, 8, 2, 16], 'A')
        .rect([13, 7, 1, 18], '1')
        .outlined()
}

fn exhaust(frame: i32) -> Canvas {
    BLANK.paint(|x, y| {
        let off_axis = (2 * y - 31).abs() / 2;
        let depth = x - off_axis * off_axis / 6 - (frame * 2 + y) % 3;
        (x < 13 && depth >= 0).then(|| ['b', 'B', 'c', 'w'][(depth / 3).min(3) as usize])
    })
}

pub(crate) fn all() -> Vec<Rsi> {
    let shell = ["..p.", ".pRr", ".RRr", "yyAa", "yyAa", "yyAa", "yyAa", "yyAa", "AAaa", "yAAa"];
    let rsi = Rsi::new("ship")
        .still("cannon", cannon(0))
        .moving("cannon_firing", 0.08, [4, 4, 3, 2, 1].map(cannon))
        .moving("flash", 0.08, [flash(3), flash(2), BLANK])
        .still("railgun", railgun())
        .moving("charge", 0.25, (0..4).map(charge))
        .still("press", press(0))
        .moving("pressing", 0.12, [0, 0, 2, 6, 6, 4, 2, 1].map(press))
        .still("thruster", thruster())
        .moving("exhaust", 0.1, (0..3).map(exhaust))
        .still("cannon_board", board(RED))
        .still("railgun_board", board(['b', 'b', 'c']))
        .still("press_board", board(AMBER));
    vec![piles(rsi, "shell", BLANK.stamp((14, 11), &shell), (5, 1))]
}
