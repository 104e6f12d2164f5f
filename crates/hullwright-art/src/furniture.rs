//! Cabinets, crates, ladders and lamps.

use crate::canvas::{AMBER, BLANK, BLUE, BRIGHT_STEEL, CLEAR, DARK_STEEL, GREEN, INK, RED};
use crate::items::extinguisher;
use crate::rsi::Rsi;

pub(crate) fn all() -> Vec<Rsi> {
    vec![cabinet(), crate_(), ladder(), lamp()]
}

fn cabinet() -> Rsi {
    let case =
        BLANK.raised([9, 5, 14, 22], RED).sunken([11, 7, 10, 18], ['3', '5', 'w']).outlined();
    let glass = BLANK
        .rect([11, 7, 10, 18], '~')
        .rect([13, 10, 7, 12], CLEAR)
        .line(&[(11, 13), (17, 7)], '-')
        .line(&[(11, 16), (20, 7)], '-');
    let swung = BLANK
        .raised([3, 5, 5, 22], RED)
        .rect([4, 7, 3, 18], 'B')
        .rect([5, 8, 1, 6], 'c')
        .outlined();
    Rsi::new("cabinet")
        .still("case", case)
        .still("extinguisher", extinguisher())
        .still("closed", glass.rect([21, 14, 1, 4], 'w'))
        .still("open", swung)
}

fn crate_() -> Rsi {
    let bands = BLANK.raised([7, 16, 3, 11], BRIGHT_STEEL).paired();
    let body = BLANK
        .raised([4, 16, 24, 11], [INK, 'g', 'G'])
        .with(bands, (0, 0))
        .rect([13, 22, 6, 2], 'y');
    let lid = |top| {
        BLANK
            .raised([3, top, 26, 10], GREEN)
            .with(BLANK.raised([7, top, 3, 10], BRIGHT_STEEL).paired(), (0, 0))
    };
    let closed =
        body.with(lid(8), (0, 0)).rect([4, 18, 24, 1], INK).raised([14, 16, 4, 4], BRIGHT_STEEL);
    let open = body.sunken([4, 10, 24, 8], [INK, '1', 'G']).raised([3, 3, 26, 7], [INK, 'g', 'G']);
    let weld = BLANK.paint(|x, y| {
        ((4..28).contains(&x) && (17..20).contains(&y))
            .then(|| ['2', '5', '4', '3'][((x + y) % 4) as usize])
    });
    Rsi::new("crate")
        .still("closed", closed.standing())
        .still("open", open.standing())
        .still("welded", weld)
}

fn ladder() -> Rsi {
    let rungs = (0..5).fold(BLANK, |rungs, n| rungs.raised([10, 4 + 5 * n, 12, 2], BRIGHT_STEEL));
    let rails = BLANK.raised([8, 1, 3, 28], AMBER).paired();
    Rsi::new("ladder").still("ladder", rungs.with(rails, (0, 0)).outlined())
}

fn lamp() -> Rsi {
    let stand = BLANK
        .raised([11, 25, 10, 3], DARK_STEEL)
        .raised([14, 14, 4, 12], BRIGHT_STEEL)
        .raised([11, 3, 10, 3], BLUE);
    let bulb = |glass, filament| BLANK.rect([12, 6, 8, 7], glass).rect([14, 7, 4, 5], filament);
    let body = stand.with(bulb('3', '4'), (0, 0)).raised([11, 13, 10, 3], BLUE);
    Rsi::new("lamp").still("stand", body.standing()).still("glow", bulb('y', 'w'))
}
