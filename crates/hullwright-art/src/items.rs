//! Tools, materials and boards.

use crate::canvas::{
    AMBER, BLANK, BLUE, BRIGHT_STEEL, Canvas, DARK_STEEL, GREEN, INK, RED, Ramp, STEEL, VIOLET,
};
use crate::rsi::Rsi;

pub(crate) fn all() -> Vec<Rsi> {
    vec![tools(), materials(), parts()]
}

const POLISHED: Ramp = ['4', '5', 'w'];

pub(crate) fn extinguisher() -> Canvas {
    let rows = [
        "..5555.", "..k4.1.", ".pRRr1.", "pRRRRr1", "pRRRRr1", "pwwwwr1", "pwkkwr.", "pwwwwr.",
        "pRRRRr.", "pRRRRr.", "pRRRRr.", ".rrrr..",
    ];
    BLANK.stamp((13, 10), &rows).outlined()
}

fn tools() -> Rsi {
    let jaws = ["..ww5..", ".w55...", "w555..5", "w5555.5", "5555554", ".44444."];
    let wrench = BLANK
        .bar((10, 21), 7, POLISHED)
        .stamp((16, 9), &jaws)
        .stamp((9, 20), &["w5.", "554", ".44"]);
    let screwdriver = BLANK
        .line(&[(15, 16), (21, 10)], 'w')
        .line(&[(16, 16), (22, 10)], '4')
        .bar((9, 20), 4, AMBER)
        .bar((10, 21), 4, ['a', 'A', 'A']);
    let crowbar = BLANK
        .bar((9, 22), 11, RED)
        .stamp((20, 9), &["pRR.", "..Rr", "...5", "..54"])
        .stamp((7, 22), &[".w5", "w54"]);
    let cutter = BLANK.stamp(
        (11, 9),
        &[
            "..w...5..",
            "..w5.54..",
            "..w5.54..",
            "...w54...",
            "...5k4...",
            "..c545B..",
            ".cB...Bb.",
            ".cB...Bb.",
            "cB.....Bb",
            "cB.....Bb",
            "cB.....Bb",
            ".B.....b.",
        ],
    );
    let head = ["..ww...", ".w555..", "w55555.", ".455554", "..4554.", "...44.."];
    let hammer = BLANK.bar((9, 22), 8, ['a', 's', 'S']).stamp((16, 9), &head);
    let probe = BLANK
        .raised([12, 13, 8, 10], AMBER)
        .rect([14, 15, 4, 3], 'g')
        .line(&[(14, 17), (15, 15), (16, 17), (17, 16)], 'l')
        .dots(&[(14, 20), (17, 20)], INK)
        .rect([13, 9, 1, 4], 'R')
        .rect([18, 9, 1, 4], '5');
    let welder = BLANK
        .raised([11, 15, 7, 9], RED)
        .rect([12, 18, 5, 2], 'y')
        .raised([13, 12, 3, 3], BRIGHT_STEEL)
        .line(&[(14, 11), (16, 9), (19, 9)], '5')
        .line(&[(15, 11), (16, 10), (19, 10)], '3');
    let flames = [["cc...", "wwcB."], ["ccB..", "wwwcB"], ["cB...", "wcB.."]]
        .map(|rows| BLANK.stamp((21, 9), &rows));
    let can = BLANK
        .raised([10, 12, 12, 12], RED)
        .line(&[(12, 14), (19, 21)], 'r')
        .line(&[(19, 14), (12, 21)], 'r')
        .stamp((11, 9), &["RRRRRR..yA", "R....R..AA", "R....R..Aa"]);
    Rsi::new("tools")
        .still("wrench", wrench.outlined())
        .still("screwdriver", screwdriver.outlined())
        .still("crowbar", crowbar.outlined())
        .still("cutter", cutter.outlined())
        .still("hammer", hammer.outlined())
        .still("probe", probe.outlined())
        .still("welder", welder.outlined())
        .moving("flame", 0.1, flames)
        .still("fuel_can", can.outlined())
        .still("extinguisher", extinguisher())
}

/// Adds `name_1` to `name_3`: piles of one, two and three, each `step` from the one beneath.
pub(crate) fn piles(rsi: Rsi, name: &str, one: Canvas, step: (i32, i32)) -> Rsi {
    (1..=3).fold(rsi, |rsi, count| {
        let place = |n: i32| ((2 * n + 1 - count) * step.0 / 2, (2 * n + 1 - count) * step.1 / 2);
        rsi.still(
            &format!("{name}_{count}"),
            (0..count).fold(BLANK, |pile, n| pile.with(one.outlined(), place(n))),
        )
    })
}

fn sheet([dark, middle, light]: Ramp) -> Canvas {
    let row = |canvas: Canvas, y: i32| {
        canvas
            .rect([12 - y / 2, 12 + y, 11, 1], if y == 0 { light } else { middle })
            .dots(&[(12 - y / 2, 12 + y)], light)
    };
    (0..7).fold(BLANK, row).rect([9, 19, 11, 1], dark)
}

fn lump([dark, middle, light]: Ramp, fleck: char) -> Canvas {
    let rows = ["..LLLM..", ".LLMMMM.", "LLMfMMMD", "LMMMMfMD", "MMfMMMDD", ".MMMMDD.", "..DDDD.."];
    let tone = |x: i32, y: i32| match rows.get((y - 12) as usize)?.chars().nth((x - 12) as usize)? {
        'L' => Some(light),
        'M' => Some(middle),
        'D' => Some(dark),
        'f' => Some(fleck),
        _ => None,
    };
    BLANK.paint(tone)
}

fn materials() -> Rsi {
    let glint = |canvas: Canvas, colour| {
        canvas.line(&[(13, 17), (17, 13)], colour).line(&[(16, 17), (19, 14)], colour)
    };
    let armour = sheet(STEEL)
        .rect([11, 15, 10, 2], 'A')
        .dots(&[(12, 15), (13, 16), (16, 15), (17, 16), (20, 15)], INK);
    let cable = BLANK
        .disc((16, 16), 5, 'r')
        .disc((16, 15), 5, 'R')
        .disc((16, 15), 3, 'r')
        .disc((16, 15), 2, INK)
        .line(&[(12, 13), (14, 11), (17, 11)], 'p')
        .stamp((19, 19), &["RR..", "..Ry"]);
    let stacks = [
        ("steel", glint(sheet(['3', '5', 'w']), 'w'), (0, -3)),
        ("glass", glint(sheet(['B', 'c', 'w']), 'w'), (0, -3)),
        ("armour", armour, (0, -3)),
        ("rod", BLANK.line(&[(9, 21), (21, 9)], 'y').line(&[(10, 21), (22, 9)], 'A'), (2, 2)),
        ("cable", cable, (-3, -2)),
        ("iron", lump(['a', 's', 'S'], 'R'), (5, 2)),
        ("copper", lump(GREEN, 'A'), (5, 2)),
        ("quartz", lump(['5', 'w', 'w'], 'm'), (5, 2)),
        (
            "ingot",
            BLANK.stamp((11, 14), &["..yyyyyyA.", ".yAAAAAAAa", "AAAAAAAAaa", "aaaaaaaaa."]),
            (2, -3),
        ),
        ("coal", lump(['1', '2', '4'], '5'), (5, 2)),
    ];
    stacks
        .into_iter()
        .fold(Rsi::new("materials"), |rsi, (name, one, step)| piles(rsi, name, one, step))
}

pub(crate) fn board(ramp: Ramp) -> Canvas {
    let pins = |x: i32, y: i32| {
        ((11..21).contains(&x) && (20..22).contains(&y) && x % 2 == 1).then_some('y')
    };
    let traces = BLANK
        .raised([9, 11, 14, 9], ramp)
        .line(&[(16, 14), (20, 14)], ramp[2])
        .line(&[(16, 16), (18, 16), (18, 18)], ramp[2]);
    traces.raised([11, 13, 5, 5], DARK_STEEL).dots(&[(20, 17)], 'w').paint(pins).outlined()
}

fn parts() -> Rsi {
    let windings = |x: i32, y: i32| {
        ((12..20).contains(&x) && (12..20).contains(&y)).then_some(if x % 2 == 1 {
            'r'
        } else if y == 13 {
            'p'
        } else {
            'R'
        })
    };
    let coil = BLANK
        .raised([8, 14, 16, 3], AMBER)
        .paint(windings)
        .raised([10, 11, 2, 10], BRIGHT_STEEL)
        .raised([20, 11, 2, 10], BRIGHT_STEEL);
    Rsi::new("parts")
        .still("door_board", board(GREEN))
        .still("helm_board", board(BLUE))
        .still("sensor_board", board(['g', 'g', 'l']))
        .still("shield_board", board(VIOLET))
        .still("coil", coil.outlined())
}
