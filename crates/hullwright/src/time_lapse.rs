//! A film of long work on a large site, in few frames.

use crate::sprite::render::{self, GifWriter, RenderError};
use crate::sprite::{Area, Art, Camera, DVec2, Scene};
use crate::view::{ViewBatch, ViewChange};
use crate::world::World;
use crate::world::prelude::CrewWorld;
use crate::world::rehearsal::Observer;
use crate::{Seconds, Tick, TickRate};

/// Game time between two looks at the world.
const INTERVAL: Seconds = Seconds::whole(2);
const FRAMES: usize = 80;
/// Pixels along the longer side, at most.
const SIDE: u32 = 1400;
/// Seconds that each frame is shown for, and the last.
const FRAME_TIME: f64 = 0.15;
const PAUSE: f64 = 3.0;

/// Keeps what a world looks like now and then, to draw it afterwards.
#[derive(Clone, Debug, Default)]
pub struct TimeLapse {
    rate: TickRate,
    /// What changed, each with its caption.
    looks: Vec<(ViewBatch, String)>,
    caption: String,
    next: Tick,
}

impl Observer for TimeLapse {
    fn said(&mut self, line: &str) {
        line.clone_into(&mut self.caption);
    }

    fn changed(&mut self, world: &mut World) {
        if world.now() >= self.next || !world.has_jobs() {
            (self.rate, self.next) = (world.rate(), world.now() + world.rate().ticks(INTERVAL));
            self.looks.push((world.take_view(), self.caption.clone()));
        }
    }
}

impl TimeLapse {
    /// The bytes of a GIF of all the floors that there ever were, scaled down to fit a screen.
    ///
    /// # Errors
    /// If they are too large to draw.
    pub fn gif(&self, art: &Art) -> Result<Vec<u8>, RenderError> {
        let floors =
            self.looks.iter().flat_map(|look| &look.0.changes).filter_map(|change| match change {
                ViewChange::Tile(tile, Some(_)) => Some(DVec2::new(tile.x.into(), tile.y.into())),
                _ => None,
            });
        let area = floors.map(|min| Area { min, max: min + 1.0 }).reduce(Area::union);
        let camera = Camera::new(area.unwrap_or(Area::around(DVec2::ZERO, DVec2::ONE)));
        render::check_poster(camera.area, 1)?;
        let (mut scene, mut gif) = (Scene::new(art.clone(), self.rate), GifWriter::default());
        for looks in self.looks.chunks(self.looks.len().div_ceil(FRAMES).max(1)) {
            looks.iter().for_each(|look| scene.apply(&look.0));
            let image = render::draw_poster(&scene.frame(&camera, scene.time()), camera.area, 1)?;
            let image = render::shrunk(&image, image.width().max(image.height()).div_ceil(SIDE));
            let captions = self.looks.iter().map(|look| look.1.as_str());
            gif.add(render::caption(&image, &looks[looks.len() - 1].1, captions), FRAME_TIME)?;
        }
        gif.hold(PAUSE);
        gif.finish()
    }
}
