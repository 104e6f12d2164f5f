//! Parts of a plain picture, such as a game's own atlas.

use std::sync::Arc;

use hullwright_content::{Location, Node, Problem, ValueError};
use hullwright_core::{Decimal, Name};

use crate::rsi::frame_at;
use crate::{Facing, Playback, Texels, limits};

/// What a layer shows of its `texture`: the fields `region`, `frames`, `delay` and `directions`.
///
/// Further frames lie to the right of the first, and further directions in the rows below it.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "Atlas", alias = "SpriteSheet", alias = "Region")]
pub struct Clip {
    first: Texels,
    delays: Arc<[f64]>,
    directions: u32,
}

impl Clip {
    /// Reads the fields of a layer. Without a `region` there is none.
    ///
    /// # Errors
    /// If a field is wrong, or is there with no `region`.
    pub fn read(layer: &Node) -> Result<Option<Self>, ValueError> {
        let Some(region) = layer.optional::<Node>("region")? else {
            let stray = ["frames", "directions"].into_iter().find_map(|key| layer.get(key));
            return stray.map_or(Ok(None), |stray| Err(stray.expected("a `region` beside it")));
        };
        let side = limits::IMAGE_SIDE;
        let first = region.parse("`x,y,width,height` in whole pixels", |text| {
            let number = |part: &str| part.trim().parse().ok().filter(|&n: &u32| n <= side);
            let [x, y, width, height] =
                text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()?;
            (width > 0 && height > 0).then_some(Texels { x, y, width, height })
        })?;
        let count = |key, expected: &str, suits: &dyn Fn(u32) -> bool| {
            let read = |written: &Node| {
                written.parse(expected, |text| text.parse().ok().filter(|&n| suits(n)))
            };
            layer.get(key).map_or(Ok(1), read)
        };
        let frames = count("frames", &format!("a whole number from 1 to {side}"), &|n| {
            (1..=side).contains(&n)
        })?;
        let directions = count("directions", "1, 4 or 8", &|n| [1, 4, 8].contains(&n))?;
        let delay = layer.optional::<Decimal>("delay")?.map_or(0.1, Decimal::to_f64);
        if let Some(written) = layer.get("delay").filter(|_| delay <= 0.0) {
            return Err(written.expected("more than 0 seconds"));
        }
        Ok(Some(Self { first, delays: vec![delay; frames as usize].into(), directions }))
    }

    /// Whether all its frames lie within a picture of some width and height.
    ///
    /// # Errors
    /// How far they reach.
    pub fn check(&self, path: Name, (width, height): (u32, u32)) -> Result<(), Problem> {
        let right = self.first.x + self.first.width * self.delays.len() as u32;
        let bottom = self.first.y + self.first.height * self.directions;
        if right <= width && bottom <= height {
            return Ok(());
        }
        let text =
            format!("a `region` reaches to {right},{bottom}, but the image is {width}×{height}");
        Err(Problem::error(text).at(Location::whole_file(&path)))
    }

    pub(crate) fn first(&self) -> Texels {
        self.first
    }

    pub(crate) fn delays(&self) -> &[f64] {
        &self.delays
    }

    pub(crate) fn directions(&self) -> usize {
        self.directions as usize
    }

    pub(crate) fn texels(&self, facing: Facing, time: f64, playback: Playback) -> Texels {
        let frame = frame_at(&self.delays, self.delays.iter().sum(), time, playback) as u32;
        let Texels { x, y, width, height } = self.first;
        Texels { x: x + frame * width, y: y + facing as u32 * height, width, height }
    }
}
