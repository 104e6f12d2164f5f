//! Cables, and what makes, stores and uses power.

use crate::canvas::{
    AMBER, BLANK, BLUE, BRIGHT_STEEL, CLEAR, Canvas, DARK_STEEL, GREEN, INK, RED, STEEL,
};
use crate::rsi::Rsi;
use crate::stations::flames;

pub(crate) fn all() -> Vec<Rsi> {
    vec![cables(), devices()]
}

/// A length of cable from the middle of the tile to its south, north, east and west edge.
fn arms() -> [Canvas; 4] {
    let pixel = |across: i32, out: i32| {
        let section = if out == 9 { [INK, '5', '4', INK] } else { [INK, 'y', 'A', INK] };
        section.get((across - 14) as usize).copied().filter(|_| out >= 1)
    };
    [
        BLANK.paint(|x, y| pixel(x, y - 16)),
        BLANK.paint(|x, y| pixel(x, 15 - y)),
        BLANK.paint(|x, y| pixel(y, x - 16)),
        BLANK.paint(|x, y| pixel(y, 15 - x)),
    ]
}

fn cables() -> Rsi {
    let [south, north, east, west] = arms();
    let joint = BLANK.rect([15, 15, 2, 2], 'A').dots(&[(15, 15)], 'y').outlined();
    let riser = BLANK.raised([9, 9, 14, 14], STEEL).sunken([11, 11, 10, 10], [INK, '1', '4']);
    let up = |colour| {
        BLANK.rect([15, 12, 2, 1], colour).rect([14, 13, 4, 1], colour).rect([13, 14, 6, 1], colour)
    };
    let riser = riser.with(up('3'), (0, 0)).with(up('3').turned(2), (0, 0));
    Rsi::new("cables")
        .still("joint", joint)
        .still("straight", joint.with(east, (0, 0)).with(west, (0, 0)))
        .still("south", south)
        .still("north", north)
        .still("east", east)
        .still("west", west)
        .still("riser", riser.outlined())
        .still("up", up('y'))
        .still("down", up('y').turned(2))
}

fn bolt(at: (i32, i32)) -> Canvas {
    BLANK.stamp(at, &["..yy", ".yy.", "yyyy", ".yA.", "yA.."])
}

fn generator() -> Canvas {
    BLANK
        .raised([6, 4, 5, 8], STEEL)
        .raised([5, 3, 7, 3], BRIGHT_STEEL)
        .raised([3, 10, 14, 16], RED)
        .sunken([5, 16, 10, 8], [INK, INK, 'p'])
        .dots(&[(5, 13), (8, 13), (11, 13), (14, 13)], 'r')
        .raised([17, 12, 12, 14], STEEL)
        .disc((23, 19), 5, '1')
        .disc((23, 19), 4, '2')
        .with(bolt((21, 6)), (0, 0))
        .raised([2, 26, 28, 3], DARK_STEEL)
        .standing()
}

fn flywheel(frame: usize) -> Canvas {
    let straight = BLANK.rect([15, 12, 2, 8], 'A');
    let slanted = BLANK.line(&[(13, 13), (18, 18)], 'A').line(&[(14, 13), (18, 17)], 'A');
    let spoke = [straight, slanted][frame % 2].turned(frame / 2);
    BLANK.with(spoke.rect([15, 15, 2, 2], 'y'), (7, 3))
}

fn solar_panel() -> Canvas {
    let cell = |x: i32, y: i32| {
        let is_seam = (x - 4) % 5 == 4 || (y - 6) % 5 == 4;
        let is_glint = (16..19).contains(&(x + y)) || x + y == 21;
        let colour = if is_seam {
            'b'
        } else if is_glint {
            'c'
        } else {
            'B'
        };
        ((4..28).contains(&x) && (6..20).contains(&y)).then_some(colour)
    };
    BLANK
        .raised([14, 20, 4, 7], STEEL)
        .raised([9, 25, 14, 4], DARK_STEEL)
        .raised([2, 4, 28, 18], BRIGHT_STEEL)
        .paint(cell)
        .rect([15, 26, 2, 2], INK)
        .standing()
}

fn battery() -> Canvas {
    BLANK
        .raised([9, 3, 4, 4], RED)
        .raised([19, 3, 4, 4], BLUE)
        .raised([6, 6, 20, 22], STEEL)
        .raised([5, 6, 22, 4], BRIGHT_STEEL)
        .sunken([8, 11, 11, 15], [INK, INK, '4'])
        .with(bars(4, ['1', '1']), (0, 0))
        .rect([21, 21, 3, 3], '1')
        .raised([5, 26, 22, 3], DARK_STEEL)
        .standing()
}

/// The lowest `count` bars of a battery's gauge.
fn bars(count: i32, [light, middle]: [char; 2]) -> Canvas {
    (0..count).fold(BLANK, |gauge, bar| {
        gauge.rect([10, 22 - 3 * bar, 7, 1], light).rect([10, 23 - 3 * bar, 7, 1], middle)
    })
}

fn bulb(glass: char, filament: char) -> Canvas {
    BLANK.disc((16, 10), 6, glass).disc((16, 10), 3, filament)
}

fn lamp() -> Canvas {
    BLANK
        .raised([10, 25, 12, 3], DARK_STEEL)
        .raised([14, 17, 4, 9], BRIGHT_STEEL)
        .with(bulb('3', '4'), (0, 0))
        .raised([12, 16, 8, 3], AMBER)
        .standing()
}

fn press() -> Canvas {
    BLANK
        .raised([5, 8, 4, 15], BRIGHT_STEEL)
        .paired()
        .raised([3, 2, 26, 9], GREEN)
        .with(bolt((14, 4)), (0, 0))
        .rect([23, 5, 3, 3], INK)
        .raised([3, 22, 26, 7], STEEL)
        .rect([11, 22, 10, 2], INK)
        .standing()
}

fn ram(drop: i32) -> Canvas {
    let ram =
        BLANK.raised([14, 11, 4, 3 + drop], ['4', '5', 'w']).raised([11, 13 + drop, 10, 3], AMBER);
    ram.outlined().rect([0, 0, 32, 11], CLEAR)
}

fn devices() -> Rsi {
    let brick = BLANK.raised([0, 0, 9, 5], ['1', '2', '4']).dots(&[(3, 2), (5, 2)], INK);
    let briquettes = [(7, 17), (16, 17), (11, 12)];
    let pile = briquettes.into_iter().fold(BLANK, |pile, at| pile.with(brick, at));
    let rsi = Rsi::new("power")
        .still("generator", generator())
        .still("flywheel", flywheel(0))
        .moving("flywheel_turning", 0.08, (0..4).map(flywheel))
        .moving("generator_fire", 0.1, (0..4).map(|n| flames([6, 17, 8, 6], 6, n)))
        .still("solar_panel", solar_panel())
        .still("solar_light", BLANK.rect([15, 26, 2, 2], 'l'))
        .still("battery", battery())
        .still("battery_light", BLANK.raised([21, 21, 3, 3], GREEN))
        .moving(
            "battery_charging",
            0.5,
            [bolt((20, 12)), bolt((20, 12)).with(BLANK.stamp((20, 14), &["wwww"]), (0, 0))],
        )
        .still("lamp", lamp())
        .still("lamp_glow", bulb('y', 'w'))
        .still("press", press())
        .still("press_light", BLANK.raised([23, 5, 3, 3], AMBER))
        .still("ram", ram(0))
        .moving("ram_working", 0.12, [0, 3, 6, 6, 4, 2].map(ram))
        .still("briquette", pile.outlined());
    let gauges = [
        BLANK.rect([10, 23, 7, 1], 'R'),
        bars(1, ['y', 'A']),
        bars(2, ['l', 'G']),
        bars(3, ['l', 'G']),
        bars(4, ['l', 'G']),
    ];
    (0..).zip(gauges).fold(rsi, |rsi, (level, gauge)| rsi.still(&format!("level_{level}"), gauge))
}
