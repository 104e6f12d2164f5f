//! Pictures that need both a world and a renderer: an entity as it spawns, and a film of a scenario.

use std::sync::Arc;

use crate::appearance::Appearance;
use crate::content::{Content, Problem};
pub use crate::map_picture::{MapScene, MapView, area_of, ground};
use crate::sprite::render::{self, GifWriter, RenderError};
use crate::sprite::{Area, Art, Camera, DVec2, Ground, RgbaImage, Scene};
pub use crate::time_lapse::TimeLapse;
use crate::view::{ViewBatch, ViewChange};
use crate::world::rehearsal::Observer;
use crate::world::{Command, Refusal, Rules, World};
use crate::{EntityId, Name, TickRate, Tile};

/// Seconds between the frames of a film.
const FRAME_TIME: f64 = 0.1;
/// A scenario that would need more frames than this is sped up.
const MOST_FRAMES: f64 = 2000.0;
/// A film of more changes than this is refused.
const MOST_CHANGES: usize = 2_000_000;
/// Seconds that a film stops for at each caption, and at its end.
const PAUSE: f64 = 1.5;

/// The art of some content, with the standard visualizers and those of Space Station 14.
pub fn art(content: &Arc<Content>) -> Art {
    Art::with_visualizers(content, crate::ss14::visualizers())
}

/// The appearance data that an entity has when it has just spawned on a floor.
///
/// # Errors
/// If there is no such entity, or it is abstract.
pub fn appearance_at_spawn(rules: &Arc<Rules>, prototype: Name) -> Result<Appearance, Refusal> {
    let (mut world, tile) = (World::new(Arc::clone(rules)), Tile::new(0, 0));
    world.apply(Command::lay_floor(Rules::FLOOR, tile, tile))?;
    let entity = world.create(Command::spawn(prototype, tile))?;
    // One that its own node deletes or replaces has only what its prototype gives.
    let declared = || rules.entity(prototype)?.appearance.clone();
    Ok(world.entity(entity).map(|entity| entity.appearance()).or_else(declared).unwrap_or_default())
}

/// How to draw a [`Film`].
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// Pixels for each texel.
    pub scale: u32,
    /// The light where no lamp shines, from 0 to 1.
    pub ambient: f32,
    /// An actor through whose eyes to look: only their ghosts show, and walls hide what is behind.
    pub eye: Option<EntityId>,
}

impl Default for Shot {
    fn default() -> Self {
        Self { scale: 2, ambient: 1.0, eye: None }
    }
}

#[derive(Clone, Debug)]
enum Moment {
    Seen(ViewBatch),
    Said(String),
}

/// Keeps the view stream and the lines of a scenario, to draw them afterwards.
#[derive(Clone, Debug, Default)]
pub struct Film {
    rate: TickRate,
    moments: Vec<Moment>,
    changes: usize,
    end: f64,
    ground: Ground,
}

impl Observer for Film {
    fn said(&mut self, line: &str) {
        self.moments.push(Moment::Said(line.to_owned()));
    }

    fn changed(&mut self, world: &mut World) {
        let batch = world.take_view();
        (self.rate, self.end) = (world.rate(), seconds(&batch, world.rate()));
        self.changes += batch.changes.len();
        if !batch.changes.is_empty() && self.changes <= MOST_CHANGES {
            self.moments.push(Moment::Seen(batch));
        }
    }
}

fn seconds(batch: &ViewBatch, rate: TickRate) -> f64 {
    batch.tick.0 as f64 / f64::from(rate.0.get())
}

impl Film {
    /// Has its floors drawn as [those of a map](ground).
    pub fn set_ground(&mut self, ground: Ground) {
        self.ground = ground;
    }

    fn scene(&self, art: &Art) -> Scene {
        let mut scene = Scene::new(art.clone(), self.rate);
        scene.set_ground(self.ground.clone());
        scene
    }

    /// The world as the scenario left it, and what could not be drawn.
    ///
    /// # Errors
    /// If the picture would be too large.
    pub fn still(&self, art: &Art, shot: Shot) -> Result<(RgbaImage, Vec<Problem>), RenderError> {
        let (scene, camera) = self.survey(art, shot)?;
        let frame = scene.frame(&camera, self.end);
        Ok((render::draw(&frame, camera.area, shot.scale)?, frame.problems))
    }

    /// The bytes of a GIF of it all, with the scenario's lines as captions, and what could not be drawn.
    ///
    /// # Errors
    /// If the picture would be too large.
    pub fn gif(&self, art: &Art, shot: Shot) -> Result<(Vec<u8>, Vec<Problem>), RenderError> {
        let camera = self.survey(art, shot)?.1;
        let captions = || {
            self.moments
                .iter()
                .filter_map(|m| if let Moment::Said(line) = m { Some(line.as_str()) } else { None })
        };
        let (mut gif, mut problems, mut last) = (GifWriter::default(), Vec::new(), None);
        let mut shoot = |scene: &Scene, time: f64, caption: &str, length: f64| {
            let frame = scene.frame(&camera, time);
            let new: Vec<_> = frame
                .problems
                .iter()
                .filter(|problem| !problems.contains(*problem))
                .cloned()
                .collect();
            problems.extend(new);
            let shown = Some((frame, caption.to_owned()));
            if let Some((frame, _)) = shown.as_ref().filter(|_| shown != last) {
                gif.add(
                    render::caption(
                        &render::draw(frame, camera.area, shot.scale)?,
                        caption,
                        captions(),
                    ),
                    0.0,
                )?;
            }
            gif.hold(length);
            last = shown;
            Ok::<_, RenderError>(())
        };

        let (mut scene, mut caption) = (self.scene(art), "");
        let (step, mut taken) = (FRAME_TIME.max(self.end / MOST_FRAMES), 0.0);
        for moment in self.moments.iter().map(Some).chain([None]) {
            let until = match moment {
                Some(Moment::Seen(batch)) => seconds(batch, self.rate),
                Some(Moment::Said(_)) => 0.0,
                None => self.end,
            };
            while taken * step < until - 1e-9 {
                shoot(&scene, taken * step, caption, FRAME_TIME)?;
                taken += 1.0;
            }
            match moment {
                Some(Moment::Seen(batch)) => scene.apply(batch),
                Some(Moment::Said(line)) => {
                    caption = line;
                    shoot(&scene, scene.time().max(taken * step), caption, PAUSE)?;
                }
                None => shoot(&scene, self.end, caption, PAUSE)?,
            }
        }
        Ok((gif.finish()?, problems))
    }

    /// The last scene, and a camera for all that ever happened: the floors that the scenario laid and
    /// every entity, or with no such floors the entities with a margin.
    fn survey(&self, art: &Art, shot: Shot) -> Result<(Scene, Camera), RenderError> {
        if self.changes > MOST_CHANGES {
            return Err(RenderError::TooLarge(format!(
                "the film is over the limit of {MOST_CHANGES} changes"
            )));
        }
        let mut scene = self.scene(art);
        let (mut area, mut has_floors) = (None::<Area>, false);
        for moment in &self.moments {
            let Moment::Seen(batch) = moment else { continue };
            scene.apply(batch);
            for change in &batch.changes {
                let tile = match *change {
                    ViewChange::Tile(tile, Some(floor)) if floor != Rules::FLOOR => {
                        Some(tile).inspect(|_| has_floors = true)
                    }
                    ViewChange::Spawned(id, _) | ViewChange::Placed(id, _) => {
                        scene.position(id).map(|at| at.tile())
                    }
                    _ => None,
                };
                let Some(tile) = tile.filter(|tile| tile.deck == 0) else { continue };
                let corner = DVec2::new(tile.x.into(), tile.y.into());
                let own = Area { min: corner, max: corner + 1.0 }
                    .transformed(scene.grid_transform(tile.grid));
                area = Some(area.map_or(own, |area| area.union(own)));
            }
        }
        let area = area
            .unwrap_or(Area { min: DVec2::ZERO, max: DVec2::ONE })
            .grown(if has_floors { 0.0 } else { 1.0 });
        let camera = Camera {
            ambient: shot.ambient,
            viewer: shot.eye,
            field_of_view: shot.eye.is_some(),
            ..Camera::new(area)
        };
        Ok((scene, camera))
    }
}

/// Shows a [`Film`] at any time. Winding forward costs only what happened in between.
#[derive(Clone, Debug)]
pub struct Projector {
    film: Film,
    art: Art,
    camera: Option<Camera>,
    scene: Scene,
    /// How many moments the scene has had.
    shown: usize,
}

impl Projector {
    /// One that is at the start of a film.
    pub fn new(film: Film, art: Art) -> Self {
        Self { scene: film.scene(&art), film, art, camera: None, shown: 0 }
    }

    /// The picture at a time in seconds, and the last line that was said by then.
    ///
    /// # Errors
    /// If the picture would be too large.
    pub fn draw(&mut self, time: f64) -> Result<(RgbaImage, &str), RenderError> {
        let Self { film, art, camera, scene, shown } = self;
        let camera = match *camera {
            Some(camera) => camera,
            None => *camera.insert(film.survey(art, Shot::default())?.1),
        };
        let time = time.max(0.0).min(film.end);
        if time < scene.time() {
            (*scene, *shown) = (film.scene(art), 0);
        }
        for moment in &film.moments[*shown..] {
            match moment {
                Moment::Seen(batch) if seconds(batch, film.rate) > time => break,
                Moment::Seen(batch) => scene.apply(batch),
                Moment::Said(_) => {}
            }
            *shown += 1;
        }
        let said = film.moments[..*shown].iter().rev().find_map(|moment| match moment {
            Moment::Said(line) => Some(line.as_str()),
            Moment::Seen(_) => None,
        });
        Ok((render::draw(&scene.frame(&camera, time), camera.area, 1)?, said.unwrap_or_default()))
    }
}
