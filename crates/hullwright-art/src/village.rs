//! The plain pictures of the colony example: one atlas, and two floors.

use image::RgbaImage;

use crate::canvas::{AMBER, BLANK, BLUE, BRIGHT_STEEL, Canvas, GREEN, INK, RED, grid, strip};
use crate::colony::{BARK, TIMBER, axe, berry, bush, fruit, log, plank, sawmill_tile, tree};
use crate::crew::{dressed, engineer};

const WHOLE: [i32; 4] = [0, 0, 32, 32];

pub(crate) fn all() -> Vec<(&'static str, RgbaImage)> {
    let grass = (0..4).map(|seed| {
        let is_tuft =
            move |x: i32, y: i32| (x * x * 7 + y / 2 * 31 + x * (y / 2) * 3 + seed * 17) % 41 == 0;
        BLANK.rect(WHOLE, 'h').paint(move |x, y| is_tuft(x, y).then_some('H'))
    });
    let joints = |x: i32, y: i32| (y % 8 == 7 || x == (y / 8 * 13 + 5) % 32).then_some('a');
    vec![
        ("village.png", atlas()),
        ("grass.png", strip(&Vec::from_iter(grass))),
        ("boards.png", strip(&[BLANK.rect(WHOLE, 's').paint(joints)])),
    ]
}

fn windmill(turn: usize) -> Canvas {
    let tips = [[(16, 1), (27, 12), (16, 23), (5, 12)], [(24, 4), (24, 20), (8, 20), (8, 4)]][turn];
    let sail = |mill: Canvas, (x, y): (i32, i32)| {
        mill.line(&[(16, 12), (x, y)], 'w')
            .line(&[(15, 12), (x - 1, y)], '5')
            .line(&[(16, 13), (x, y + 1)], '5')
    };
    tips.into_iter()
        .fold(BLANK.raised([11, 10, 10, 19], TIMBER), sail)
        .disc((16, 12), 2, 'R')
        .standing()
}

fn atlas() -> RgbaImage {
    let stump = BLANK.raised([12, 22, 9, 7], BARK).raised([12, 21, 9, 3], TIMBER).standing();
    let wall = (0..4).fold(BLANK, |wall, n| wall.raised([0, 8 * n, 32, 8], [INK, 'n', 'a']));
    let posts = BLANK.raised([0, 0, 4, 32], [INK, 'n', 'a']).paired();
    let door = (0..4)
        .fold(posts, |door, n| door.raised([4 + 6 * n, 2, 6, 28], AMBER))
        .rect([23, 15, 2, 2], INK);
    let bed = BLANK
        .raised([6, 2, 20, 28], BARK)
        .raised([9, 4, 14, 6], ['5', 'w', 'w'])
        .raised([7, 11, 18, 17], RED);
    let rungs = (0..5).fold(BLANK, |rungs, n| rungs.raised([10, 4 + 5 * n, 12, 2], TIMBER));
    let ladder = rungs.with(BLANK.raised([8, 1, 3, 28], BARK).paired(), (0, 0)).outlined();
    let bin = |ramp| {
        BLANK.raised([2, 6, 28, 22], ramp).sunken([5, 9, 22, 12], [INK, '1', '2']).standing()
    };
    let chute = BLANK
        .rect([0, 10, 32, 12], INK)
        .raised([0, 11, 32, 10], BRIGHT_STEEL)
        .rect([0, 14, 32, 4], '2');
    let cable = BLANK.rect([14, 0, 4, 32], INK).rect([15, 0, 2, 32], 'R');
    let board = BLANK.raised([14, 16, 4, 13], BARK).raised([5, 4, 22, 15], TIMBER);
    let board = board.rect([8, 7, 7, 9], 'w').rect([17, 7, 7, 7], 'y').standing();
    let mill = |row| (0..6).map(move |n| sawmill_tile((n % 3, row), n / 3));
    let items = [log(), plank(), berry()].map(Canvas::outlined);
    let rows: [Vec<_>; 4] = [
        [tree(), stump, bush().with(fruit(), (0, 0)), bush(), axe()]
            .into_iter()
            .chain(items)
            .collect(),
        vec![wall, door, posts, bed.outlined(), ladder, board, bin(GREEN), bin(BLUE)],
        mill(0).chain([windmill(0), windmill(1)]).collect(),
        mill(1).chain([chute, cable]).collect(),
    ];
    let people = engineer()
        .map(|frame| [dressed(frame, RED, RED), dressed(frame, AMBER, BLUE)].map(Canvas::standing));
    let rows = rows.into_iter().zip(people).flat_map(|(row, people)| row.into_iter().chain(people));
    grid(&Vec::from_iter(rows), 10)
}
