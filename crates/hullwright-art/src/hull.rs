//! Floors, walls, windows and airlocks.

use crate::canvas::{
    AMBER, BLANK, BRIGHT_STEEL, CLEAR, Canvas, DARK_STEEL, GREEN, INK, SIDE, STEEL, strip,
};
use crate::rsi::{File, Rsi};

pub(crate) fn all() -> Vec<Rsi> {
    vec![girder(), walls(), window(), airlock()]
}

pub(crate) fn floors() -> [(String, File); 3] {
    let plate = BLANK.raised([0, 0, 32, 32], ['d', 'e', 'f']);
    let deck = plate.dots(&[(3, 3), (28, 3), (3, 28), (28, 28)], 'f');
    let scuffed = deck.line(&[(9, 21), (13, 19)], 'f').line(&[(19, 10), (21, 9)], 'd');
    let seamed = deck.rect([15, 1, 1, 30], 'd').rect([16, 1, 1, 30], 'f');
    let ribbed = BLANK.raised([0, 0, 32, 32], [INK, '1', 'd']).paint(|x, y| {
        let is_rib = (3..29).contains(&x)
            && (3..29).contains(&y)
            && x % 8 > 1
            && x % 8 < 6
            && y % 4 == (x / 8 % 2) * 2;
        is_rib.then_some('d')
    });
    let walkway = BLANK
        .raised([0, 0, 32, 32], ['1', '2', '3'])
        .paint(|x, y| ((4..28).contains(&x) && (5..27).contains(&y) && y % 4 == 1).then_some('1'));
    [
        ("deck", vec![deck, scuffed, deck, seamed, deck]),
        ("plating", vec![ribbed]),
        ("walkway", vec![walkway]),
    ]
    .map(|(name, variants)| (format!("floors/{name}.png"), File::Image(strip(&variants))))
}

/// Which part of a wall a pixel is.
#[derive(Clone, Copy)]
enum Part {
    /// The face towards the viewer, this many pixels above its foot.
    Front(i32),
    /// The top, this many pixels in from its rim, up to 3.
    Top(i32),
}

type Finish = fn(i32, i32, Part) -> char;

/// A wall whose neighbours, by columns right and rows down, are those that `joins`.
fn slab(front: i32, finish: Finish, joins: impl Fn(i32, i32) -> bool) -> Canvas {
    let is_solid = |x: i32, y: i32| match (x.div_euclid(SIDE), y.div_euclid(SIDE)) {
        (0, 0) => true,
        (0, dy) => joins(0, dy),
        (dx, 0) => joins(dx, 0),
        (dx, dy) => joins(dx, 0) && joins(0, dy) && joins(dx, dy),
    };
    let height = |x, y| (1..=front).find(|down| !is_solid(x, y + down));
    let any_within = |x: i32, y: i32, reach: i32, is: &dyn Fn(i32, i32) -> bool| {
        (-reach..=reach).any(|dy| (-reach..=reach).any(|dx| is(x + dx, y + dy)))
    };
    BLANK.paint(|x, y| {
        let is_off_top = |x, y| {
            !is_solid(x, y)
                || height(x, y).is_some()
                || any_within(x, y, 1, &|x, y| !is_solid(x, y))
        };
        Some(match height(x, y) {
            _ if any_within(x, y, 1, &|x, y| !is_solid(x, y)) => INK,
            Some(height) => finish(x, y, Part::Front(height)),
            None => finish(
                x,
                y,
                Part::Top(
                    (0..3).find(|&inset| any_within(x, y, inset + 1, &is_off_top)).unwrap_or(3),
                ),
            ),
        })
    })
}

/// Adds the eight states of `IconSmooth`, whose four directions each hold one corner, and an icon.
fn smoothed(rsi: Rsi, base: &str, front: i32, finish: Finish) -> Rsi {
    let with_corners = (0..8).fold(rsi, |rsi, bits: u8| {
        let corner = |(right, down): (i32, i32)| {
            let sides =
                if right == down { [(right, 0), (0, down)] } else { [(0, down), (right, 0)] };
            let neighbours = [sides[0], (right, down), sides[1]];
            let whole = slab(front, finish, |x, y| {
                (0..3).any(|bit| bits >> bit & 1 == 1 && neighbours[bit] == (x, y))
            });
            whole.paint(|x, y| {
                ((x >= 16) != (right > 0) || (y >= 16) != (down > 0)).then_some(CLEAR)
            })
        };
        rsi.facing(&format!("{base}{bits}"), [(1, 1), (-1, -1), (1, -1), (-1, 1)].map(corner))
    });
    with_corners.still(base, slab(front, finish, |_, _| false))
}

fn plain(x: i32, y: i32, part: Part) -> char {
    match part {
        Part::Front(2) => '1',
        Part::Front(11) => '2',
        Part::Front(_) if x % 16 == 15 => '2',
        Part::Front(5) => 'B',
        Part::Front(4) => 'b',
        Part::Front(9) if x % 16 == 2 || x % 16 == 12 => '5',
        Part::Front(_) => '3',
        Part::Top(0) => '5',
        Part::Top(2) => '3',
        Part::Top(3) if x % 16 == 8 && y % 16 == 10 => '3',
        Part::Top(_) => '4',
    }
}

fn armoured(x: i32, y: i32, part: Part) -> char {
    match part {
        Part::Front(4..=8) => [INK, 'A'][((x + y) / 4 % 2) as usize],
        Part::Front(9 | 3) => '3',
        Part::Front(_) => '1',
        Part::Top(0) => '5',
        Part::Top(1) => '4',
        Part::Top(2) => '1',
        Part::Top(_) => ['3', '4', '3', '3', '3', '3', '2', '2'][((x + y) % 8) as usize],
    }
}

fn glazed(x: i32, y: i32, part: Part) -> char {
    match part {
        Part::Front(2) => '1',
        Part::Front(_) => '3',
        Part::Top(0) => '5',
        Part::Top(1) => '3',
        Part::Top(2) => '-',
        Part::Top(_) => {
            if matches!((x + y) % 32, 19..=21 | 24) {
                '-'
            } else {
                '~'
            }
        }
    }
}

fn walls() -> Rsi {
    let bolt_holes = [(7, 6), (23, 6), (7, 14), (23, 14)]
        .iter()
        .fold(BLANK, |c, &at| c.stamp(at, &["kk", "k1"]).with(BLANK.stamp(at, &["5"]), (2, 2)));
    let cut = bolt_holes
        .line(&[(10, 5), (21, 5), (21, 16), (10, 16), (10, 5)], INK)
        .dots(&[(12, 5), (17, 5), (21, 9), (21, 14), (15, 16), (10, 11)], 'A');
    let rsi = smoothed(Rsi::new("walls"), "plain", 11, plain);
    smoothed(rsi, "armoured", 11, armoured).still("unbolted", bolt_holes).still("cut", cut)
}

/// Two posts and two beams.
fn skeleton(ramp: [char; 3]) -> Canvas {
    let beams = BLANK.raised([2, 3, 28, 4], ramp).raised([2, 24, 28, 4], ramp);
    beams.raised([2, 1, 5, 29], ramp).raised([25, 1, 5, 29], ramp)
}

fn girder() -> Rsi {
    let rivets = [(4, 4), (27, 4), (4, 25), (27, 25), (4, 15), (27, 15)];
    let bare = BLANK
        .bar((6, 23), 18, STEEL)
        .with(skeleton(BRIGHT_STEEL), (0, 0))
        .dots(&rivets, '2')
        .standing();
    let rods = [9, 14, 19]
        .iter()
        .fold(BLANK, |c, &y| c.rect([3, y, 26, 1], 'y').rect([3, y + 1, 26, 1], 'A'))
        .outlined();
    let plate = BLANK.raised([8, 6, 16, 19], STEEL).paint(|x, y| {
        ((9..23).contains(&x) && (7..24).contains(&y)).then(|| armoured(x, y, Part::Top(3)))
    });
    Rsi::new("girder").still("girder", bare).still("rods", rods).still("plate", plate.outlined())
}

fn window() -> Rsi {
    let frame = slab(
        6,
        |x, y, part| if matches!(part, Part::Top(2..)) { CLEAR } else { glazed(x, y, part) },
        |_, _| false,
    );
    let screws = [(1, 1), (28, 1), (1, 23), (28, 23)]
        .iter()
        .fold(BLANK, |c, &at| c.stamp(at, &["AyA", "ykA", "AAa"]));
    smoothed(Rsi::new("window"), "pane", 6, glazed)
        .still("frame", frame.rect([15, 3, 1, 21], '4').rect([16, 3, 1, 21], '2'))
        .still("loose", screws)
}

fn doorway() -> Canvas {
    let posts = BLANK.rect([0, 0, 4, 32], INK).raised([0, 1, 3, 30], BRIGHT_STEEL).paired();
    posts.rect([0, 0, 32, 7], INK).raised([0, 1, 32, 5], BRIGHT_STEEL).rect([11, 2, 10, 3], '1')
}

/// The door with each leaf drawn back by `gap` pixels.
fn door(gap: i32) -> Canvas {
    let leaf = BLANK
        .rect([3, 6, 13, 26], INK)
        .raised([3, 7, 12, 24], AMBER)
        .sunken([8, 10, 5, 7], ['b', 'B', 'a'])
        .dots(&[(9, 11), (10, 11), (9, 12)], 'c')
        .paint(|x, y| {
            ((4..14).contains(&x) && (24..28).contains(&y))
                .then(|| [INK, 'y'][((x + y) / 3 % 2) as usize])
        })
        .rect([13, 18, 1, 4], 'a');
    BLANK
        .rect([3, 29, 26, 1], '3')
        .rect([3, 30, 26, 1], '1')
        .with(BLANK.with(leaf, (-gap, 0)).paired(), (0, 0))
        .with(doorway(), (0, 0))
}

fn lamp([dim, bright]: [char; 2]) -> Canvas {
    BLANK.rect([11, 2, 10, 3], dim).rect([12, 3, 8, 1], bright)
}

fn airlock() -> Rsi {
    let gaps = [0, 1, 3, 6, 9, 11];
    let [green, red, amber] = [['G', 'l'], ['R', 'p'], ['A', 'y']].map(lamp);
    let frame = BLANK
        .raised([3, 17, 26, 3], STEEL)
        .raised([3, 28, 26, 3], STEEL)
        .outlined()
        .with(doorway(), (0, 0));
    let wires = BLANK
        .line(&[(13, 6), (13, 9), (7, 12), (6, 16), (6, 26), (10, 27)], 'R')
        .line(&[(16, 6), (16, 11), (17, 16), (16, 27)], 'y')
        .line(&[(18, 6), (19, 9), (25, 11), (25, 27)], 'B')
        .outlined();
    let board = BLANK
        .raised([11, 13, 11, 9], GREEN)
        .rect([14, 15, 4, 4], INK)
        .dots(&[(19, 15), (19, 17), (19, 19), (12, 19)], 'y')
        .outlined();
    let weld = BLANK
        .paint(|x, y| {
            ((14..18).contains(&x) && (8..30).contains(&y))
                .then(|| ['2', '5', '4', '3'][((x + y / 2) % 4) as usize])
        })
        .outlined();
    let panel = BLANK
        .sunken([19, 17, 8, 7], DARK_STEEL)
        .stamp((20, 18), &["R.y.B.", "R.y.B.", ".Ry..B", ".R.y.B", "R..yB."]);
    Rsi::new("airlock")
        .still("frame", frame)
        .still("wires", wires)
        .still("board", board)
        .still("closed", door(0))
        .still("open", door(11))
        .moving("opening", 0.1, gaps.map(door))
        .moving("closing", 0.1, gaps.into_iter().rev().map(door))
        .still("opening_unlit", green)
        .still("closing_unlit", green)
        .moving("deny_unlit", 0.1, [red, BLANK, red])
        .still("bolted_unlit", red)
        .moving("emergency_unlit", 0.5, [amber, BLANK])
        .still("welded", weld)
        .still("panel_open", panel)
}
