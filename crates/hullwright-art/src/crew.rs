//! People.

use crate::canvas::{AMBER, BLANK, Canvas, Ramp};
use crate::rsi::Rsi;

#[rustfmt::skip]
const FRONT: [&str; 24] = [
    "....yyyyyy....",
    "...yyywwyyA...",
    "..yyyywwyyAA..",
    "..yyyyyyyyAA..",
    ".AAAAAAAAAAaa.",
    "..asSSSSSSsa..",
    "..sSkSSSSkSs..",
    "..sSkSSSSkSs..",
    "...SSSssSSs...",
    "....sSSSSs....",
    "..cBABwwBABb..",
    ".cBBABBBBABBb.",
    "cBBBAAAAAABBbb",
    "cBbBAyyyyABbBb",
    "BBbBAAAAAABbBb",
    "Bb.BAAAAAAB.bb",
    "SS.111yy111.Ss",
    "Ss.AAAAAAAa.ss",
    "...AAAaaAAa...",
    "...AAa..AAa...",
    "...AAa..AAa...",
    "...AAa..AAa...",
    "..3332..3332..",
    "..2222..2222..",
];

#[rustfmt::skip]
const SIDE: [&str; 24] = [
    "....yyyyyy....",
    "...yyyyyyyww..",
    "..yyyyyyyyww..",
    "..AyyyyyyyyA..",
    "..aAAAAAAAAAA.",
    "..aaasSSSSS...",
    "..aasSSSSkS...",
    "...asSSSSkSS..",
    "....sSSSSSs...",
    ".....sSSSs....",
    "....cBBABw....",
    "...cBBBBAB....",
    "...cBcBbAAA...",
    "...BBcBbAyA...",
    "...bBcBbAAA...",
    "....ABBbAAA...",
    "....1SSS11y...",
    "....ASSsAAa...",
    "....AAAAAa....",
    ".....AAAAa....",
    ".....AAAAa....",
    ".....AAAAa....",
    ".....333332...",
    ".....222222...",
];

/// Facing south, north, east and west.
pub(crate) fn engineer() -> [Canvas; 4] {
    let (front, side) = (BLANK.stamp((9, 4), &FRONT), BLANK.stamp((9, 4), &SIDE));
    let back = front
        .rect([15, 5, 2, 2], 'y')
        .rect([11, 9, 10, 3], 'a')
        .rect([13, 14, 6, 4], 'B')
        .line(&[(13, 14), (17, 18)], 'A')
        .line(&[(18, 14), (14, 18)], 'A')
        .rect([15, 20, 2, 1], '1');
    [front, back, side, side.mirrored()]
}

pub(crate) fn all() -> Vec<Rsi> {
    let engineer = engineer();
    let deckhand = engineer.map(|frame| dressed(frame, ['G', 'l', 'l'], ['g', 'G', 'l']));
    let toque = BLANK.stamp((12, 1), &[".www.ww.", "wwwwwww5", "wwwwwww5", ".wwwww5."]);
    let cook =
        engineer.map(|frame| dressed(frame, ['5', 'w', 'w'], ['5', 'w', 'w']).with(toque, (0, 0)));
    let rigger = engineer.map(|frame| dressed(frame, ['R', 'p', 'p'], ['v', 'V', 'm']));
    let people =
        [("engineer", engineer), ("deckhand", deckhand), ("cook", cook), ("rigger", rigger)];
    let add =
        |rsi: Rsi, (name, frames): (_, [Canvas; 4])| rsi.facing(name, frames.map(Canvas::standing));
    vec![people.into_iter().fold(Rsi::new("crew"), add)]
}

/// The same person in another hat and other overalls.
pub(crate) fn dressed(frame: Canvas, hat: Ramp, overalls: Ramp) -> Canvas {
    frame.paint(|x, y| {
        let shade = AMBER.iter().position(|&colour| colour == frame.at(x, y))?;
        match y {
            ..=8 => Some(hat[if shade == 2 { 1 } else { 0 }]),
            9..=13 => None,
            _ => Some(overalls[shade]),
        }
    })
}
