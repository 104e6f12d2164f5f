//! Ducts, bins and cargo machines, seen from above. Machines are drawn with their front to the south.

use crate::canvas::{
    AMBER, BLANK, BLUE, BRIGHT_STEEL, CLEAR, Canvas, DARK_STEEL, GREEN, INK, RED, Ramp, STEEL,
    VIOLET,
};
use crate::rsi::Rsi;

pub(crate) fn all() -> Vec<Rsi> {
    vec![ducts(), machines(), digits()]
}

/// Quarter turns, against the clock, from south to each side.
const FRONT: usize = 0;
const RIGHT: usize = 1;
const BACK: usize = 2;
const LEFT: usize = 3;

/// A picture in the four directions of an RSI, on a base whose light does not turn with it.
fn facings(base: Canvas, turning: Canvas) -> [Canvas; 4] {
    [FRONT, BACK, RIGHT, LEFT].map(|turns| base.with(turning.turned(turns), (0, 0)))
}

/// A length of duct from `start` pixels off the middle to each edge of the tile.
fn arms(start: i32) -> [Canvas; 4] {
    let section = [INK, '5', '4', '4', '2', '1', '1', '2', '3', '3', '2', INK];
    let collar = [INK, 'w', '5', '5', '5', '4', '4', '4', '4', '4', '4', '3', '2', INK];
    let pixel = |across: i32, out: i32| match out {
        _ if out < start => None,
        15 => collar.get((across - 9) as usize).copied(),
        14 if across == 9 || across == 22 => Some(INK),
        _ => section.get((across - 10) as usize).copied(),
    };
    [
        BLANK.paint(|x, y| pixel(x, y - 16)),
        BLANK.paint(|x, y| pixel(x, 15 - y)),
        BLANK.paint(|x, y| pixel(y, x - 16)),
        BLANK.paint(|x, y| pixel(y, 15 - x)),
    ]
}

fn ducts() -> Rsi {
    let hub = BLANK.raised([11, 11, 10, 10], BRIGHT_STEEL).sunken([14, 14, 4, 4], DARK_STEEL);
    let riser = BLANK.disc((16, 16), 5, '5').disc((16, 16), 4, 'w').disc((16, 16), 3, '3');
    let arm = arms(5);
    Rsi::new("ducts")
        .still("hub", hub.outlined())
        .still("straight", hub.outlined().with(arm[2], (0, 0)).with(arm[3], (0, 0)))
        .facing("arm", arm)
        .facing("neck", arms(10))
        .facing("stub", arms(13))
        .still("up", riser.outlined())
        .still("down", BLANK.disc((16, 16), 4, '2').disc((16, 16), 3, INK))
}

fn casing(trim: Ramp) -> Canvas {
    BLANK
        .raised([4, 4, 24, 24], trim)
        .raised([5, 5, 22, 22], STEEL)
        .sunken([8, 8, 16, 16], [INK, '1', '4'])
        .dots(&[(6, 6), (25, 6), (6, 25), (25, 25)], '5')
        .standing()
}

/// Green marks where items come in, and amber ones where they leave.
fn ports(inlets: &[usize], outlets: &[usize]) -> Canvas {
    let inlet = BLANK.stamp((13, 24), &["..ll..", ".llll.", "llGGll"]);
    let outlet = BLANK.stamp((13, 24), &["yyAAyy", ".yyyy.", "..yy.."]);
    let marks = inlets.iter().map(|&side| inlet.turned(side));
    marks
        .chain(outlets.iter().map(|&side| outlet.turned(side)))
        .fold(BLANK, |all, one| all.with(one, (0, 0)))
}

/// A line from the middle of the panel to one side.
fn spoke(side: usize, colour: char) -> Canvas {
    BLANK.rect([15, 15, 2, 8], colour).turned(side)
}

fn arrow(side: usize, colour: char) -> Canvas {
    let head = BLANK.rect([13, 20, 6, 1], colour).rect([14, 21, 4, 1], colour);
    spoke(side, colour).with(head.turned(side), (0, 0))
}

fn together(parts: &[Canvas]) -> Canvas {
    parts.iter().fold(BLANK, |all, &part| all.with(part, (0, 0)))
}

/// An extractor or an inserter: a small head, and a nozzle against the block behind it.
fn reacher(trim: Ramp, way: usize) -> [Canvas; 4] {
    let nozzle = BLANK
        .rect([7, 0, 18, 2], trim[2])
        .rect([8, 2, 16, 2], trim[1])
        .rect([10, 4, 12, 2], trim[0])
        .rect([11, 6, 10, 2], '2');
    let head = BLANK.raised([7, 7, 18, 18], trim).sunken([9, 9, 14, 14], [INK, '1', '4']);
    let sign = together(&[BLANK.rect([15, 11, 2, 10], trim[2]), arrow(way, trim[2])]);
    let sign =
        sign.paint(|x, y| (!(10..22).contains(&x) || !(10..22).contains(&y)).then_some(CLEAR));
    [FRONT, BACK, RIGHT, LEFT].map(|turns| {
        together(&[nozzle.turned(turns), head]).standing().with(sign.turned(turns), (0, 0))
    })
}

fn wheel(colours: Ramp, is_open: bool) -> Canvas {
    let rim = BLANK.disc((16, 16), 6, colours[1]).disc((16, 16), 4, CLEAR);
    let bar = BLANK.rect([15, 10, 2, 12], colours[2]);
    rim.with(bar.turned(usize::from(!is_open)), (0, 0)).rect([15, 15, 2, 2], 'w')
}

fn whirl(frame: i32) -> Canvas {
    let tone = |x: i32, y: i32| {
        let (east, south) = (f64::from(x) - 15.5, f64::from(y) - 15.5);
        let turn = south.atan2(east) / std::f64::consts::TAU * 2.0 + east.hypot(south) / 5.0;
        let is_arm = (turn + f64::from(frame) / 4.0).rem_euclid(1.0) < 0.4;
        (2.0..7.0).contains(&east.hypot(south)).then_some(if is_arm { 'V' } else { 'v' })
    };
    BLANK.disc((16, 16), 3, INK).paint(tone)
}

fn machines() -> Rsi {
    let (through, fork) = (ports(&[FRONT], &[BACK]), ports(&[FRONT], &[LEFT, RIGHT]));
    let machine = |trim, ports, sign| facings(casing(trim), together(&[ports, sign]));
    let upright = |trim, ports, sign| facings(casing(trim).with(sign, (0, 0)), ports);
    let stem = spoke(FRONT, '5');
    let dashed = arrow(RIGHT, 'B').rect([17, 15, 1, 2], CLEAR).rect([19, 15, 1, 2], CLEAR);
    let sieve = BLANK.paint(|x, y| {
        ((9..23).contains(&x) && (9..23).contains(&y) && (x % 2 == 1 && y % 2 == 1)).then_some('3')
    });
    let parcel = |x, y| BLANK.raised([x, y, 5, 5], AMBER);
    let star = BLANK
        .line(&[(11, 11), (20, 20)], 'V')
        .line(&[(20, 11), (11, 20)], 'V')
        .rect([15, 9, 2, 14], 'm')
        .rect([9, 15, 14, 2], 'm')
        .disc((16, 16), 3, 'w');
    let lights = BLANK.raised([10, 17, 5, 5], GREEN).raised([17, 17, 5, 5], RED);
    let join = together(&[spoke(LEFT, 'G'), spoke(RIGHT, 'G'), arrow(FRONT, 'l')]);

    let bin = BLANK
        .raised([3, 4, 26, 24], BLUE)
        .sunken([5, 6, 22, 14], [INK, '1', 'b'])
        .rect([9, 21, 14, 6], INK)
        .dots(&[(5, 23), (26, 23), (5, 25), (26, 25)], 'c');
    let silo = BLANK
        .disc((16, 16), 13, '2')
        .disc((16, 15), 12, '5')
        .disc((16, 16), 11, '4')
        .disc((16, 16), 9, '2')
        .disc((16, 16), 8, '1');
    Rsi::new("cargo")
        .still("bin", bin.standing())
        .facing("silo", facings(silo.standing(), through))
        .facing("extractor", reacher(AMBER, FRONT))
        .facing("inserter", reacher(GREEN, BACK))
        .facing(
            "buffer",
            upright(BLUE, through, BLANK.raised([11, 11, 10, 10], AMBER).rect([15, 11, 2, 9], 'y')),
        )
        .facing(
            "splitter",
            machine(AMBER, fork, together(&[stem, arrow(LEFT, 'y'), arrow(RIGHT, 'y')])),
        )
        .facing("overflow", machine(BLUE, fork, together(&[stem, dashed, arrow(LEFT, 'c')])))
        .facing("merger", machine(GREEN, ports(&[LEFT, RIGHT], &[FRONT]), join))
        .facing(
            "filter",
            facings(
                casing(VIOLET).with(sieve, (0, 0)),
                fork.with(BLANK.rect([5, 10, 2, 2], 'm').rect([5, 20, 2, 2], 'm'), (0, 0)),
            ),
        )
        .facing("valve", machine(RED, through, wheel(RED, false)))
        .facing("valve_open", machine(RED, through, wheel(GREEN, true)))
        .facing(
            "gate",
            machine(RED, ports(&[LEFT, RIGHT], &[BACK]), together(&[lights, arrow(BACK, '5')])),
        )
        .facing(
            "meter",
            upright(
                GREEN,
                through,
                BLANK
                    .rect([9, 9, 14, 14], 'g')
                    .line(&[(10, 21), (13, 19), (16, 21), (21, 18)], 'G'),
            ),
        )
        .facing("monitor", upright(BLUE, through, BLANK.rect([9, 9, 14, 14], 'b')))
        .facing(
            "accumulator",
            upright(AMBER, through, together(&[parcel(10, 17), parcel(17, 17), parcel(13, 11)])),
        )
        .facing("source", upright(VIOLET, ports(&[], &[BACK]), star))
        .facing("voider", facings(casing(VIOLET), ports(&[FRONT], &[])))
        .moving("whirl", 0.15, (0..4).map(whirl))
}

/// Figures of three pixels by five, to be tinted.
fn digits() -> Rsi {
    let rows = [
        "www .w. www www w.w www www www www www",
        "w.w ww. ..w ..w w.w w.. w.. ..w w.w w.w",
        "w.w .w. www .ww www www www ..w www www",
        "w.w .w. w.. ..w ..w ..w w.w ..w w.w ..w",
        "www www www www ..w www www ..w www www",
    ];
    let point = Rsi::new("digits").still("digit_point", BLANK.dots(&[(15, 18)], 'w'));
    (0..10).fold(point, |rsi, figure| {
        let glyph = rows.map(|row| &row[4 * figure..][..3]);
        rsi.still(&format!("digit_{figure}"), BLANK.stamp((14, 14), &glyph))
    })
}
