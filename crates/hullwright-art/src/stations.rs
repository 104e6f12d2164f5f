//! Where things are made, and what a galley makes.

use crate::canvas::{AMBER, BLANK, BRIGHT_STEEL, CLEAR, Canvas, DARK_STEEL, INK, STEEL};
use crate::rsi::Rsi;

pub(crate) fn all() -> Vec<Rsi> {
    vec![stations(), galley()]
}

/// Tongues of flame that fill `area` from below, to `height` at most.
pub(crate) fn flames([left, top, width, tall]: [i32; 4], height: i32, frame: i32) -> Canvas {
    BLANK.paint(|x, y| {
        let tongue =
            height - [0, 2, 1, 3, 0, 1, 3][((x - left + 2 * frame).rem_euclid(7)) as usize];
        let below_tip = y - (top + tall - tongue);
        ((left..left + width).contains(&x) && y < top + tall && below_tip >= 0)
            .then(|| ['R', 'A', 'A', 'y'].get(below_tip as usize).copied().unwrap_or('y'))
    })
}

fn embers([left, top, width, tall]: [i32; 4], frame: i32) -> Canvas {
    BLANK.paint(|x, y| {
        ((left..left + width).contains(&x) && (top + tall - 2..top + tall).contains(&y))
            .then(|| ['r', 'R', 'A', 'R', 'r'][((x * 2 + y + frame) % 5) as usize])
    })
}

fn furnace() -> Canvas {
    let is_mortar = |x: i32, y: i32| y % 4 == 3 || (x + y / 4 * 3) % 6 == 0;
    let dome = BLANK.disc((16, 19), 13, 'S').rect([3, 19, 26, 13], 'S').rect([0, 29, 32, 3], CLEAR);
    let bricks = dome.paint(|x, y| {
        (dome.at(x, y) != CLEAR).then(|| match (is_mortar(x, y), x < 21) {
            (true, _) => 'a',
            (false, true) => 'S',
            (false, false) => 's',
        })
    });
    BLANK
        .raised([12, 2, 8, 7], STEEL)
        .raised([11, 1, 10, 3], BRIGHT_STEEL)
        .with(bricks, (0, 0))
        .disc((16, 20), 7, '3')
        .rect([9, 20, 14, 7], '3')
        .disc((16, 20), 6, INK)
        .rect([10, 20, 12, 6], INK)
        .raised([2, 26, 28, 3], STEEL)
        .standing()
}

fn oven() -> Canvas {
    BLANK
        .raised([21, 1, 5, 7], DARK_STEEL)
        .raised([3, 6, 26, 7], ['4', '5', 'w'])
        .rect([7, 8, 6, 2], '1')
        .rect([16, 8, 6, 2], '1')
        .raised([3, 12, 26, 16], BRIGHT_STEEL)
        .dots(&[(6, 14), (9, 14), (12, 14)], INK)
        .rect([22, 14, 4, 1], 'R')
        .sunken([6, 16, 20, 10], [INK, INK, '5'])
        .rect([5, 28, 3, 1], '2')
        .rect([24, 28, 3, 1], '2')
        .standing()
}

fn anvil() -> Canvas {
    let horn = ["wwwww55", ".544444", "...4444", ".....33"];
    BLANK
        .raised([8, 22, 17, 7], ['a', 'a', 's'])
        .rect([8, 25, 17, 1], '1')
        .raised([10, 19, 13, 4], STEEL)
        .raised([13, 14, 7, 6], STEEL)
        .raised([9, 9, 19, 6], BRIGHT_STEEL)
        .rect([9, 9, 18, 2], '5')
        .rect([9, 9, 18, 1], 'w')
        .stamp((3, 9), &horn)
        .dots(&[(23, 10), (24, 10)], '2')
        .standing()
}

fn sparks(frame: i32) -> Canvas {
    let rays = [(-3, -1), (-2, -2), (0, -2), (2, -2), (3, -1)];
    let flying = rays.map(|(x, y)| (17 + x * (frame + 1), 7 + y * (frame + 1) + frame * frame / 2));
    let billet =
        BLANK.rect([13, 7, 8, 2], 'A').rect([15, 7, 4, 1], if frame == 0 { 'w' } else { 'y' });
    billet.dots(&flying, ['w', 'y', 'y', 'A'][frame as usize])
}

fn loom() -> Canvas {
    let post = BLANK.raised([4, 3, 3, 26], AMBER).raised([2, 26, 7, 3], AMBER).paired();
    let warp = |x: i32, y: i32| {
        ((8..24).contains(&x) && (7..18).contains(&y) && x % 3 == 0).then_some('p')
    };
    let weave = |x: i32, y: i32| {
        ((8..24).contains(&x) && (18..23).contains(&y)).then_some(if (x + y) % 2 == 0 {
            'R'
        } else {
            'r'
        })
    };
    let beams = post.raised([3, 4, 26, 3], BRIGHT_STEEL).raised([3, 22, 26, 3], BRIGHT_STEEL);
    beams.standing().paint(warp).paint(weave)
}

fn stations() -> Rsi {
    let (mouth, window) = ([11, 16, 10, 10], [7, 17, 18, 8]);
    let shuttle = |x| BLANK.stamp((x, 14), &[".yyyy.", "AAwwAa", ".aaaa."]).outlined();
    let table = BLANK
        .raised([4, 22, 3, 7], DARK_STEEL)
        .paired()
        .raised([2, 21, 28, 4], STEEL)
        .raised([2, 6, 28, 17], BRIGHT_STEEL)
        .line(&[(5, 13), (9, 9)], '5');
    Rsi::new("stations")
        .still("furnace", furnace())
        .moving("furnace_embers", 0.4, (0..3).map(|n| embers(mouth, n)))
        .moving("furnace_fire", 0.1, (0..4).map(|n| flames(mouth, 9, n)))
        .still("oven", oven())
        .moving("oven_embers", 0.4, (0..3).map(|n| embers(window, n)))
        .moving("oven_fire", 0.1, (0..4).map(|n| flames(window, 6, n)))
        .still("anvil", anvil())
        .moving("sparks", 0.1, (0..4).map(sparks))
        .still("loom", loom())
        .moving("shuttle", 0.1, [7, 11, 15, 19, 15, 11].map(shuttle))
        .still("table", table.standing())
}

fn galley() -> Rsi {
    #[rustfmt::skip]
    let joint = [
        "...pppR.....",
        ".ppRRRRR....",
        "pRRpRRRRr...",
        "pRRRRpRRr...",
        "RRRRRRRrrw.w",
        ".RRRRrrr5ww.",
        "..rrrr...5w5",
    ];
    let meat = BLANK.stamp((10, 12), &joint);
    let bait = meat.paint(|x, y| match meat.at(x, y) {
        'p' => Some('l'),
        'R' => Some('V'),
        'r' => Some('v'),
        _ => None,
    });
    let roast = ["..yAAA....", ".yAAAAa...", ".AAAAaawww", "..aaaa...w"];
    let meal = BLANK
        .stamp(
            (8, 16),
            &["..wwwwwwwwwwww..", "wwwwwwwwwwwwwww5", "5wwwwwwwwwwwww54", ".55555555555544."],
        )
        .stamp((9, 13), &roast)
        .stamp((16, 16), &["lGyyS", ".GSss"]);
    let berries = BLANK.stamp((15, 9), &["..lG", ".gG.", "g..."]).stamp(
        (11, 12),
        &["..mV.mV..", ".VVvvVVv.", ".mVv.vv..", "VVVvmV...", ".vvVVVv..", "....vv..."],
    );
    let masher = BLANK.bar((15, 15), 5, AMBER).stamp(
        (10, 15),
        &[
            "w5555..55554",
            "544444444443",
            ".4444444433.",
            "..44444433..",
            "...333332...",
            "..44444433..",
        ],
    );
    let vial = ["..Aa..", "..55..", ".c--5.", "c----5", "mVVVVv", "mVwwVv", "VVVVvv", ".vvvv."];
    let item = |at, rows: &[&str]| BLANK.stamp(at, rows).outlined();
    Rsi::new("galley")
        .still("meat", meat.outlined())
        .still("bait", bait.outlined())
        .still(
            "potato",
            item((12, 13), &["..SSSs..", ".SSsSSs.", "SSSSSass", "SaSSssss", ".sssssa."]),
        )
        .still("meal", meal.outlined())
        .still("bone", item((11, 14), &["ww......w5", ".wwwwwww5.", "w5......55"]))
        .still("berry", berries.outlined())
        .still("masher", masher.outlined())
        .still("poison", item((13, 12), &vial))
}
