//! A client's picture of a whole world.

mod draw;
mod glide;
mod ground;
mod light;
mod marks;

use std::collections::BTreeSet;

use foldhash::HashMap;
use hullwright_content::Image;
use hullwright_core::view::{EntityView, Mirror, Place, ViewBatch, ViewChange};
use hullwright_core::{Direction, EntityId, Name, Region, TickRate, Ticks, Tile};

pub use draw::Camera;
pub use ground::{Decal, Ground, TileLook};

use self::glide::Strides;
use crate::animation::Ending;
use crate::visualizer::Socket;
use crate::{Art, Figure};

/// Follows a world's view stream, and keeps a sprite for each entity.
///
/// A batch costs only the entities that it changes, and a frame only the regions that it shows.
#[derive(Clone, Debug)]
pub struct Scene {
    art: Art,
    rate: TickRate,
    mirror: Mirror,
    figures: HashMap<EntityId, Figure>,
    /// What lies on the floor of each region.
    regions: HashMap<Region, BTreeSet<EntityId>>,
    /// What each entity contains.
    contents: HashMap<EntityId, BTreeSet<EntityId>>,
    /// The anchored entities that join their neighbours.
    joiners: HashMap<Tile, Vec<EntityId>>,
    animating: BTreeSet<EntityId>,
    ended: Vec<(EntityId, Name, Ending)>,
    strides: Strides,
    ground: Ground,
}

impl Scene {
    /// An empty scene, for a world that ticks at `rate`.
    pub fn new(art: Art, rate: TickRate) -> Self {
        let (mirror, figures, regions, contents, joiners, animating, ended, strides) =
            Default::default();
        let ground = Ground::default();
        Self {
            art,
            rate,
            mirror,
            figures,
            regions,
            contents,
            joiners,
            animating,
            ended,
            strides,
            ground,
        }
    }

    /// All that it has been told.
    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// The sprite of an entity.
    pub fn figure(&self, entity: EntityId) -> Option<&Figure> {
        self.figures.get(&entity)
    }

    /// The time of the last batch, in seconds.
    pub fn time(&self) -> f64 {
        self.rate.seconds(Ticks(self.mirror.tick.0)).0.to_f64()
    }

    /// The animations that ended with the last batch.
    pub fn ended_animations(&self) -> &[(EntityId, Name, Ending)] {
        &self.ended
    }

    /// Applies a batch. Each entity whose appearance data changed runs its visualizers once.
    pub fn apply(&mut self, batch: &ViewBatch) {
        self.strides.note(&self.mirror, batch);
        self.mirror.tick = batch.tick;
        let (mut changed, mut reshaped) = (BTreeSet::new(), BTreeSet::new());
        for change in &batch.changes {
            let moved = match *change {
                ViewChange::Spawned(id, _)
                | ViewChange::Removed(id)
                | ViewChange::Placed(id, _) => Some(id),
                _ => None,
            };
            moved.into_iter().for_each(|id| _ = self.file(id, false, &mut reshaped));
            self.mirror.apply_change(change);
            match change {
                ViewChange::Spawned(id, view) => {
                    self.figures.insert(*id, self.new_figure(view));
                    changed.insert(*id);
                }
                ViewChange::Removed(id) => _ = self.figures.remove(id),
                ViewChange::Appearance(id, ..) => _ = changed.insert(*id),
                _ => {}
            }
            moved.into_iter().for_each(|id| _ = self.file(id, true, &mut reshaped));
        }
        changed.append(&mut self.animating);
        self.ended.clear();
        changed.iter().for_each(|&id| _ = self.refresh(id));
        reshaped.iter().for_each(|&id| _ = self.smooth(id));
        reshaped.union(&changed).for_each(|&id| _ = self.join_sockets(id));
    }

    fn new_figure(&self, view: &EntityView) -> Figure {
        match view.ghost {
            Some(_) => self.art.icon(Image::Entity(view.prototype)),
            None => {
                Figure::new(self.art.look(view.prototype), view.appearance.clone(), self.time())
            }
        }
    }

    fn refresh(&mut self, id: EntityId) -> Option<()> {
        let time = self.time();
        let (figure, view) = (self.figures.get_mut(&id)?, self.mirror.entities.get(&id)?);
        figure.sprite.advance(time);
        if view.ghost.is_none() {
            figure.update(&view.appearance, time);
        }
        self.ended.extend(figure.sprite.ended.drain(..).map(|(name, ending)| (id, name, ending)));
        if figure.sprite.playing.iter().any(|playing| playing.will_end()) {
            self.animating.insert(id);
        }
        Some(())
    }

    /// Enters an entity in the indices of where things are, or strikes it out. Those whose shape may
    /// change for it are added to `reshaped`.
    fn file(&mut self, id: EntityId, enter: bool, reshaped: &mut BTreeSet<EntityId>) -> Option<()> {
        let view = self.mirror.entities.get(&id)?;
        let at = match view.pose.place {
            Place::Floor(at) => at.tile(),
            Place::Inside(holder, _) => return list(&mut self.contents, holder, id, enter),
        };
        list(&mut self.regions, at.region(), id, enter);
        let look = &self.figures.get(&id)?.look;
        ((look.smoothing.is_some() || look.has_sockets) && view.ghost.is_none()).then_some(())?;
        reshaped.insert(id);
        view.pose.anchored.then_some(())?;
        let on_tile = self.joiners.entry(at).or_default();
        on_tile.retain(|&other| other != id);
        on_tile.extend(enter.then_some(id));
        if on_tile.is_empty() {
            self.joiners.remove(&at);
        }
        let around = at.offset(-1, -1).through(at.offset(1, 1));
        reshaped.extend(around.filter_map(|tile| self.joiners.get(&tile)).flatten());
        Some(())
    }

    fn smooth(&mut self, id: EntityId) -> Option<()> {
        let (pose, look) =
            (self.mirror.entities.get(&id)?.pose, self.figures.get(&id)?.look.clone());
        let (smoothing, Place::Floor(at)) = (look.smoothing.as_ref()?, pose.place) else {
            return None;
        };
        let key = |other| self.figures.get(other)?.look.smoothing.as_ref()?.key;
        let steps = Tile::new(-1, -1).through(Tile::new(1, 1)).filter(|_| pose.anchored);
        let neighbours = steps.flat_map(|step| {
            let others = self.joiners.get(&at.tile().offset(step.x, step.y));
            others.into_iter().flatten().filter_map(key).map(move |key| ((step.x, step.y), key))
        });
        let neighbours: Vec<_> = neighbours.collect();
        let sprite = &mut self.figures.get_mut(&id)?.sprite;
        smoothing.apply(sprite, pose.rotation.direction(), &neighbours);
        smoothing.overhang(sprite, &neighbours);
        Some(())
    }

    fn join_sockets(&mut self, id: EntityId) -> Option<()> {
        let sockets = |id: &EntityId| {
            let pose = self.mirror.entities.get(id)?.pose;
            let figure = self.figures.get(id).filter(|it| it.look.has_sockets)?;
            Some(if pose.anchored { figure.sockets(pose.rotation.direction()) } else { Vec::new() })
        };
        let (mut joined, tile) = (sockets(&id)?, self.position(id)?.tile());
        joined.retain(|&Socket { side, sort }| {
            let (east, north) = side.step();
            let wanted = Socket { side: Direction::ALL[(side as usize + 2) % 4], sort };
            let others = self.joiners.get(&tile.offset(east, north)).into_iter().flatten();
            others.filter_map(sockets).any(|all| all.contains(&wanted))
        });
        self.figures.get_mut(&id)?.join(&joined);
        Some(())
    }
}

fn list<K: Copy + Eq + std::hash::Hash>(
    lists: &mut HashMap<K, BTreeSet<EntityId>>,
    key: K,
    id: EntityId,
    enter: bool,
) -> Option<()> {
    let list = lists.entry(key).or_default();
    if enter {
        list.insert(id);
    } else if list.remove(&id) && list.is_empty() {
        lists.remove(&key);
    }
    Some(())
}
