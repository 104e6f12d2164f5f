//! The RSI format: a folder of sprite sheets, with a `meta.json` that says how to cut them.

use std::f64::consts::{FRAC_PI_4, TAU};
use std::sync::OnceLock;

use hullwright_content::{Location, Problem, SourceFile};
use hullwright_core::{Name, NameMap};
use jsonc_parser::{JsonObject, JsonValue, ParseOptions};

use crate::{Picture, Playback, Texels, limits};

/// One of the ways that a state may be drawn facing, in the order of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "points of the compass")]
pub enum Facing {
    South,
    North,
    East,
    West,
    SouthEast,
    SouthWest,
    NorthEast,
    NorthWest,
}

impl Facing {
    /// By rising angle, an eighth of a turn apart.
    pub const BY_ANGLE: [Self; 8] = [
        Self::South,
        Self::SouthEast,
        Self::East,
        Self::NorthEast,
        Self::North,
        Self::NorthWest,
        Self::West,
        Self::SouthWest,
    ];

    /// Its angle in radians, counter-clockwise from south.
    pub fn angle(self) -> f64 {
        Self::BY_ANGLE.iter().position(|&facing| facing == self).unwrap_or(0) as f64 * FRAC_PI_4
    }

    /// The one of 1, 4 or 8 directions that shows an angle. An exact diagonal shows east or west.
    pub fn nearest(angle: f64, directions: usize) -> Self {
        let eighths = angle.rem_euclid(TAU) / FRAC_PI_4;
        let is_near = |middle: f64| (eighths - middle).abs() < 1.0 + 0.025 / FRAC_PI_4;
        match directions {
            8 => Self::BY_ANGLE[eighths.round() as usize % 8],
            4 if is_near(2.0) => Self::East,
            4 if is_near(6.0) => Self::West,
            4 if is_near(4.0) => Self::North,
            _ => Self::South,
        }
    }
}

/// What an RSI's `meta.json` says.
#[derive(Debug)]
pub struct Rsi {
    /// The path of its folder below `Resources`.
    pub path: Name,
    /// The width and height of every frame.
    pub size: (u32, u32),
    /// The licence of its art.
    pub licence: Option<String>,
    /// Who made its art.
    pub copyright: Option<String>,
    states: NameMap<RsiState>,
}

/// One named picture of an RSI, with its directions and frames.
#[derive(Debug)]
pub struct RsiState {
    /// For each direction, the seconds that each of its frames lasts.
    pub delays: Vec<Vec<f64>>,
    pub(crate) sheet: OnceLock<Result<Picture, Problem>>,
}

impl RsiState {
    /// The seconds of its longest direction.
    pub fn length(&self) -> f64 {
        self.delays.iter().map(|delays| delays.iter().sum()).fold(0.0, f64::max)
    }

    /// Whether it has more than one frame in some direction.
    pub fn is_animated(&self) -> bool {
        self.delays.iter().any(|delays| delays.len() > 1)
    }

    /// The cells of its sheet that it uses.
    pub fn cells(&self) -> usize {
        self.delays.iter().map(Vec::len).sum()
    }

    /// The number of the cell to show `time` seconds after it was set.
    pub fn cell(&self, facing: Facing, time: f64, playback: Playback) -> usize {
        let direction = Some(facing as usize).filter(|&d| d < self.delays.len()).unwrap_or(0);
        let frame = frame_at(&self.delays[direction], self.length(), time, playback);
        self.delays[..direction].iter().map(Vec::len).sum::<usize>() + frame
    }
}

/// Which of some frames shows at `time`, in a round of `length` seconds.
pub(crate) fn frame_at(delays: &[f64], length: f64, time: f64, playback: Playback) -> usize {
    // A moment on a frame's border belongs to the later frame, whatever the rounding.
    let time = time.max(0.0) + 1e-7;
    let time = match playback {
        Playback::Held(held) => held + 1e-7,
        Playback::Once => time,
        Playback::Loop => time % length,
        Playback::Cycle => {
            // The two end frames are shown once in each round, not twice.
            let turn = length - delays.last().copied().unwrap_or(0.0);
            let time = time % (length + (turn - delays[0]).max(0.0));
            if time < length { time } else { turn - (time - length) }
        }
    };
    let ends =
        delays.iter().scan(0.0, |end, delay| Some(std::mem::replace(end, *end + delay) + delay));
    // At the very start it is the first frame, even if that lasts no time.
    ends.take_while(|&end| end <= time && time > 1e-7).count().min(delays.len() - 1)
}

impl Rsi {
    /// The state of this name.
    pub fn state(&self, name: Name) -> Option<&RsiState> {
        self.states.get(&name)
    }

    /// The names of its states, sorted.
    pub fn state_names(&self) -> Vec<Name> {
        let mut names: Vec<_> = self.states.keys().copied().collect();
        names.sort_unstable();
        names
    }

    pub(crate) fn parse(path: Name, file: &SourceFile) -> Result<Self, Problem> {
        let fail = |message: String| Problem::error(message).at(Location::whole_file(file.path()));
        let as_in_the_game = ParseOptions {
            allow_missing_commas: false,
            allow_loose_object_property_names: false,
            allow_single_quoted_strings: false,
            ..ParseOptions::default()
        };
        let value = jsonc_parser::parse_to_value(file.text(), &as_in_the_game);
        let Some(JsonValue::Object(meta)) =
            value.map_err(|error| fail(format!("invalid JSON: {error}")))?
        else {
            return Err(fail("expected a JSON object".into()));
        };
        let side = |axis| {
            let side = number(meta.get_object("size")?.get(axis)?)?;
            (side.fract() == 0.0 && (1.0..=limits::IMAGE_SIDE.into()).contains(&side))
                .then_some(side as u32)
        };
        let size = side("x").zip(side("y"));
        let size = size.ok_or_else(|| {
            fail(format!("`size` needs an `x` and a `y` from 1 to {}", limits::IMAGE_SIDE))
        })?;
        let mut states = NameMap::default();
        for state in
            meta.get_array("states").ok_or_else(|| fail("there is no list `states`".into()))?.iter()
        {
            let JsonValue::Object(state) = state else {
                return Err(fail("each state must be an object".into()));
            };
            let name = Name::new(
                state.get_string("name").ok_or_else(|| fail("a state has no `name`".into()))?,
            );
            let delays = delays(state).map_err(|fault| fail(format!("state `{name}`: {fault}")))?;
            if states.insert(name, RsiState { delays, sheet: OnceLock::new() }).is_some() {
                return Err(fail(format!("there are two states `{name}`")));
            }
        }
        let text = |key| meta.get_string(key).map(ToString::to_string);
        Ok(Self { path, size, licence: text("license"), copyright: text("copyright"), states })
    }

    /// Whether a sheet can be cut into the cells of a state.
    pub(crate) fn check_sheet(
        &self,
        state: &RsiState,
        (width, height): (u32, u32),
    ) -> Result<(), Problem> {
        let (across, down) = self.size;
        let fault = if width % across != 0 || height % down != 0 {
            format!(
                "the image is {width}×{height}, which does not divide into frames of {across}×{down}"
            )
        } else if ((width / across) as usize * (height / down) as usize) < state.cells() {
            format!(
                "the image is {width}×{height}, too small for {} frames of {across}×{down}",
                state.cells()
            )
        } else {
            return Ok(());
        };
        Err(Problem::error(fault))
    }

    /// Where a cell is on a sheet that has been checked.
    pub(crate) fn cut(&self, sheet: &Picture, cell: usize) -> Texels {
        let ((width, height), cell) = (self.size, cell as u32);
        let columns = sheet.image().width() / width;
        Texels { x: cell % columns * width, y: cell / columns * height, width, height }
    }
}

/// The game also reads a number that is written as a string.
fn number(value: &JsonValue<'_>) -> Option<f64> {
    let number: f64 = match value {
        JsonValue::Number(text) => text.parse().ok()?,
        JsonValue::String(text) => text.trim().parse().ok()?,
        _ => return None,
    };
    number.is_finite().then_some(number)
}

fn delays(state: &JsonObject<'_>) -> Result<Vec<Vec<f64>>, String> {
    let directions = state
        .get("directions")
        .filter(|value| **value != JsonValue::Null)
        .map_or(Some(1.0), number);
    let directions = directions
        .filter(|count| [1.0, 4.0, 8.0].contains(count))
        .ok_or("`directions` must be 1, 4 or 8")? as usize;
    let Some(lists) = state.get_array("delays") else { return Ok(vec![vec![1.0]; directions]) };
    if lists.len() != directions {
        return Err(format!("`delays` has {} lists for {directions} directions", lists.len()));
    }
    let list = |list: &JsonValue<'_>| match list {
        JsonValue::Array(delays) if delays.is_empty() => Some(vec![1.0]),
        JsonValue::Array(delays) => {
            delays.iter().map(|delay| number(delay).filter(|&seconds| seconds >= 0.0)).collect()
        }
        _ => None,
    };
    Ok(lists.iter().map(list).collect::<Option<_>>().ok_or("`delays` must be lists of seconds")?)
}
