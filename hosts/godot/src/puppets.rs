//! A game's own nodes, each following one entity or one floor tile.

use std::collections::BTreeMap;

use godot::prelude::*;
use hullwright::view::{Mirror, Place, ViewChange};
use hullwright::{Angle, EntityId, Name, Position, Tile};
use hullwright_host::plain::{entity_number, tiles};

use crate::variant::from_plain;
use crate::world::{Feed, HullwrightWorld};

/// What a scene may define, to be told of its entity's count, progress and appearance data.
const ON_CHANGE: &str = "_on_entity_changed";

/// What a view does for its puppets.
pub(crate) trait Stage {
    /// The node for a prototype or a floor, if it has one.
    fn make(&mut self, id: Name, role: Role) -> Option<Gd<Node>>;

    /// Puts a node at x, y and a deck, in tiles with y down, or hides it.
    fn place(&mut self, node: &Gd<Node>, at: Option<Vector3>, rotation: Angle);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Floor,
    Ghost,
    Entity,
}

pub(crate) fn instance(scenes: &VarDictionary, id: Name) -> Option<Gd<Node>> {
    let scene = scenes.get(id.as_str())?.try_to::<Gd<PackedScene>>();
    scene
        .inspect_err(|_| godot_error!("the scene for `{id}` must be a PackedScene"))
        .ok()?
        .instantiate()
}

struct Puppet {
    node: Gd<Node>,
    shown_at: Option<Vector3>,
}

#[derive(Default)]
pub(crate) struct Puppets {
    feed: Option<(InstanceId, Feed)>,
    mirror: Mirror,
    entities: BTreeMap<EntityId, Puppet>,
    floors: BTreeMap<Tile, Gd<Node>>,
    /// Those that are on their way, with where they set out and the part of a tick since.
    gliding: BTreeMap<EntityId, (Option<Vector3>, f32)>,
}

fn spot(at: Position) -> Vector3 {
    Vector3::new(tiles(at.x.0) as f32, -tiles(at.y.0) as f32, at.deck.into())
}

/// The game may have freed it already.
fn free(node: Option<Gd<Node>>) {
    node.filter(Gd::is_instance_valid).iter_mut().for_each(|node| node.queue_free());
}

impl Puppets {
    pub(crate) fn node_of(&self, entity: i64) -> Option<Gd<Node>> {
        let found = self.entities.get(&hullwright_host::plain::entity_of(entity.cast_unsigned())?);
        found.map(|puppet| puppet.node.clone()).filter(Gd::is_instance_valid)
    }

    pub(crate) fn has(&self, entity: EntityId) -> bool {
        self.entities.contains_key(&entity)
    }

    pub(crate) fn update(
        &mut self,
        world: &mut Gd<HullwrightWorld>,
        stage: &mut impl Stage,
        delta: f64,
    ) {
        if self.feed.as_ref().is_none_or(|own| own.0 != world.instance_id()) {
            let old = std::mem::take(self);
            old.entities
                .into_values()
                .map(|it| it.node)
                .chain(old.floors.into_values())
                .for_each(|it| free(Some(it)));
            self.feed = Some((world.instance_id(), world.bind_mut().follow()));
        }
        for change in self.feed.as_ref().map(|own| own.1.take()).unwrap_or_default() {
            self.mirror.apply_change(&change);
            self.take_in(&change, stage);
        }
        let step = (delta * world.bind().rate().unwrap_or(1.0)) as f32;
        self.gliding.retain(|id, (from, part)| {
            let Some((puppet, view)) = self.entities.get_mut(id).zip(self.mirror.entities.get(id))
            else {
                return false;
            };
            *part = (*part + step).min(1.0);
            let to = if let Place::Floor(at) = view.pose.place { Some(spot(at)) } else { None };
            puppet.shown_at = to.map(|to| from.map_or(to, |from| from.lerp(to, *part)));
            if puppet.node.is_instance_valid() {
                stage.place(&puppet.node, puppet.shown_at, view.pose.rotation);
            }
            *part < 1.0
        });
    }

    fn take_in(&mut self, change: &ViewChange, stage: &mut impl Stage) -> Option<()> {
        let id = match *change {
            ViewChange::Grid(..) => return None,
            ViewChange::Tile(tile, floor) => {
                free(self.floors.remove(&tile));
                let node = stage.make(floor?, Role::Floor)?;
                stage.place(&node, Some(spot(tile.centre())), Angle::default());
                return self.floors.insert(tile, node).map(drop);
            }
            ViewChange::Removed(id) => {
                free(self.entities.remove(&id).map(|it| it.node));
                return None;
            }
            ViewChange::Placed(id, _) => {
                return self.gliding.insert(id, (self.entities.get(&id)?.shown_at, 0.0)).map(drop);
            }
            ViewChange::Spawned(id, ref view) => {
                free(self.entities.remove(&id).map(|it| it.node));
                let mut node = stage.make(
                    view.prototype,
                    if view.ghost.is_some() { Role::Ghost } else { Role::Entity },
                )?;
                node.set_meta("entity", &entity_number(id).cast_signed().to_variant());
                self.entities.insert(id, Puppet { node, shown_at: None });
                self.gliding.insert(id, (None, 1.0));
                id
            }
            ViewChange::Counted(id, _)
            | ViewChange::Progress(id, _)
            | ViewChange::Appearance(id, ..) => id,
        };
        let node = &mut self.entities.get_mut(&id)?.node;
        if node.is_instance_valid() && node.has_method(ON_CHANGE) {
            node.call_deferred(ON_CHANGE, &[from_plain(self.mirror.entities.get(&id)?)]);
        }
        Some(())
    }
}
