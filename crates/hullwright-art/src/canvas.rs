//! One 32-pixel frame, drawn with letters that stand for the colours of the palette.

use image::{Rgba, RgbaImage};

pub(crate) const SIDE: i32 = 32;

/// Leaves a pixel as it is in a stamp, and clears it anywhere else.
pub(crate) const CLEAR: char = '.';
pub(crate) const INK: char = 'k';

/// Three colours, from dark to light.
pub(crate) type Ramp = [char; 3];

pub(crate) const DARK_STEEL: Ramp = ['1', '2', '3'];
pub(crate) const STEEL: Ramp = ['2', '3', '4'];
pub(crate) const BRIGHT_STEEL: Ramp = ['3', '4', '5'];
pub(crate) const AMBER: Ramp = ['a', 'A', 'y'];
pub(crate) const RED: Ramp = ['r', 'R', 'p'];
pub(crate) const GREEN: Ramp = ['g', 'G', 'l'];
pub(crate) const BLUE: Ramp = ['b', 'B', 'c'];
pub(crate) const VIOLET: Ramp = ['v', 'V', 'm'];

fn colour(letter: char) -> u32 {
    match letter {
        'k' => 0x14161fff,
        '1' => 0x262b3aff,
        '2' => 0x39425aff,
        '3' => 0x55627fff,
        '4' => 0x7d8ca8ff,
        '5' => 0xadbbd0ff,
        'w' => 0xeef3f8ff,
        'd' => 0x2b3541ff,
        'e' => 0x323e4bff,
        'f' => 0x3b4957ff,
        'a' => 0x8a4d1cff,
        'A' => 0xd98a26ff,
        'y' => 0xffc95cff,
        'r' => 0x7a2130ff,
        'R' => 0xcf3e3eff,
        'p' => 0xff8a75ff,
        'g' => 0x1d5a46ff,
        'G' => 0x35a565ff,
        'l' => 0x9be87fff,
        'b' => 0x1c3a6bff,
        'B' => 0x2f7fc1ff,
        'c' => 0x6fd3f2ff,
        'v' => 0x4b2f73ff,
        'V' => 0x9a66d6ff,
        'm' => 0xd9b3ffff,
        's' => 0xb87a5aff,
        'S' => 0xe8b48aff,
        'n' => 0x5a3420ff,
        'h' => 0x3f7347ff,
        'H' => 0x4b8250ff,
        // Glass, its glint, and a shadow.
        '~' => 0x6fd3f238,
        '-' => 0xc4f0ff78,
        ',' => 0x14161f70,
        CLEAR => 0,
        other => panic!("`{other}` is not in the palette"),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Canvas([[char; SIDE as usize]; SIDE as usize]);

/// An empty frame. Each method gives it back with more on it; x is to the right and y is down.
pub(crate) const BLANK: Canvas = Canvas([[CLEAR; SIDE as usize]; SIDE as usize]);

impl Canvas {
    pub(crate) fn at(&self, x: i32, y: i32) -> char {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(CLEAR)
    }

    /// Sets each pixel for which `paint` gives a colour.
    pub(crate) fn paint(mut self, paint: impl Fn(i32, i32) -> Option<char>) -> Self {
        for (y, row) in (0..).zip(&mut self.0) {
            (0..).zip(row).for_each(|(x, pixel)| *pixel = paint(x, y).unwrap_or(*pixel));
        }
        self
    }

    pub(crate) fn rect(self, [left, top, width, height]: [i32; 4], colour: char) -> Self {
        self.paint(|x, y| {
            ((left..left + width).contains(&x) && (top..top + height).contains(&y))
                .then_some(colour)
        })
    }

    /// A rectangle that stands out, lit from the top left.
    pub(crate) fn raised(
        self,
        [x, y, width, height]: [i32; 4],
        [dark, middle, light]: Ramp,
    ) -> Self {
        self.rect([x, y, width, height], dark)
            .rect([x, y, width - 1, height - 1], light)
            .rect([x + 1, y + 1, width - 2, height - 2], middle)
    }

    /// A rectangle that is set in.
    pub(crate) fn sunken(self, area: [i32; 4], [dark, middle, light]: Ramp) -> Self {
        self.raised(area, [light, middle, dark])
    }

    pub(crate) fn dots(self, points: &[(i32, i32)], colour: char) -> Self {
        self.paint(|x, y| points.contains(&(x, y)).then_some(colour))
    }

    /// A line through some points, one pixel thick.
    pub(crate) fn line(self, points: &[(i32, i32)], colour: char) -> Self {
        let segment = |pair: &[(i32, i32)]| {
            let [(x, y), (east, south)] = [pair[0], (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)];
            let steps = east.abs().max(south.abs()).max(1);
            let part =
                move |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps);
            (0..=steps).map(move |step| (x + part(east, step), y + part(south, step)))
        };
        self.dots(&points.windows(2).flat_map(segment).collect::<Vec<_>>(), colour)
    }

    /// A shaded bar, three pixels thick, that rises to the right from `(x, y)`.
    pub(crate) fn bar(self, (x, y): (i32, i32), length: i32, [dark, middle, light]: Ramp) -> Self {
        let stroke = |canvas: Self, (right, down, colour)| {
            canvas.line(&[(x + right, y + down), (x + right + length, y + down - length)], colour)
        };
        [(0, 0, light), (1, 0, middle), (1, 1, dark)].into_iter().fold(self, stroke)
    }

    /// A disc around the corner that four pixels share.
    pub(crate) fn disc(self, (cx, cy): (i32, i32), radius: i32, colour: char) -> Self {
        self.paint(|x, y| {
            ((2 * (x - cx) + 1).pow(2) + (2 * (y - cy) + 1).pow(2) <= 4 * radius * radius)
                .then_some(colour)
        })
    }

    pub(crate) fn stamp(self, (left, top): (i32, i32), rows: &[&str]) -> Self {
        let letter =
            |x: i32, y: i32| rows.get((y - top) as usize)?.chars().nth((x - left) as usize);
        self.paint(|x, y| letter(x, y).filter(|&letter| letter != CLEAR))
    }

    /// Puts another frame on top, moved right and down.
    pub(crate) fn with(self, other: Self, (right, down): (i32, i32)) -> Self {
        self.paint(|x, y| Some(other.at(x - right, y - down)).filter(|&letter| letter != CLEAR))
    }

    pub(crate) fn mirrored(self) -> Self {
        BLANK.paint(|x, y| Some(self.at(SIDE - 1 - x, y)))
    }

    /// Turns it against the clock, a quarter at a time.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        (0..quarters).fold(self, |old, _| BLANK.paint(|x, y| Some(old.at(SIDE - 1 - y, x))))
    }

    /// Adds its own mirror image beneath it.
    pub(crate) fn paired(self) -> Self {
        self.mirrored().with(self, (0, 0))
    }

    /// Draws a line of ink around all that is there.
    pub(crate) fn outlined(self) -> Self {
        let touches = |x, y| {
            [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .iter()
                .any(|(dx, dy)| self.at(x + dx, y + dy) != CLEAR)
        };
        self.paint(|x, y| (self.at(x, y) == CLEAR && touches(x, y)).then_some(INK))
    }

    /// Outlines it, and gives it a shadow to stand on.
    pub(crate) fn standing(self) -> Self {
        let outlined = self.outlined();
        outlined.paint(|x, y| {
            (outlined.at(x, y) == CLEAR && outlined.at(x, y - 1) != CLEAR).then_some(',')
        })
    }
}

/// Frames side by side.
pub(crate) fn strip(frames: &[Canvas]) -> RgbaImage {
    grid(frames, frames.len())
}

/// Frames in rows of some length.
pub(crate) fn grid(frames: &[Canvas], columns: usize) -> RgbaImage {
    let side = SIDE as u32;
    let rows = frames.len().div_ceil(columns);
    RgbaImage::from_fn(side * columns as u32, side * rows as u32, |x, y| {
        let frame =
            frames.get((y / side) as usize * columns + (x / side) as usize).unwrap_or(&BLANK);
        Rgba(colour(frame.at((x % side) as i32, (y % side) as i32)).to_be_bytes())
    })
}
