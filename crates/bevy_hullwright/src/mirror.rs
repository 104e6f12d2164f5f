//! A Bevy entity for each of the world's.

use bevy::prelude::*;
use hullwright::view::{Place, ViewChange};
use hullwright::world::{Command, Event};
use hullwright::{Angle, Decimal, EntityId, Name};

use crate::{Happened, HullwrightSystems, Submit, View, ViewChanged, WorldTick, simulation, view};

/// Marks the Bevy entity that stands for one of the world's. Add any components to it.
///
/// It keeps them when a ghost is built or an entity turns into another, and is despawned when that is deleted or unloaded. It has no
/// `Transform`, as Bevy would visit each on every frame. Insert one, and it is kept where the entity is drawn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mirrored {
    /// The entity in the world.
    pub id: EntityId,
    /// Its prototype; for a ghost, that of what is planned.
    pub prototype: Name,
    /// Whether it is a ghost.
    pub is_ghost: bool,
}

/// Makes a [`Mirrored`] entity follow its `Transform`, which the game's own controller then moves and turns.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Controlled;

pub(crate) fn plugin(app: &mut App) {
    let lead = || lead.before(simulation::carry_out).in_set(HullwrightSystems::Commands);
    app.add_observer(place_new).add_systems(WorldTick, lead()).add_systems(
        PostUpdate,
        (lead(), mirror.after(view::follow).in_set(HullwrightSystems::Writeback)),
    );
}

fn placed(view: &View, id: EntityId, transform: Transform) -> Option<Transform> {
    let (at, turn) =
        (view.scene().position(id)?, view.scene().mirror().entities.get(&id)?.pose.rotation);
    let angle = turn.degrees().to_f64().to_radians() + grid_angle(view, at.grid);
    let translation = view.locate(id)?.extend(transform.translation.z);
    Some(Transform { translation, rotation: Quat::from_rotation_z(angle as f32), ..transform })
}

fn grid_angle(view: &View, grid: hullwright::GridId) -> f64 {
    view.scene().grid_transform(grid).matrix2.x_axis.to_angle()
}

fn place_new(
    added: On<Add, Transform>,
    mut mirrors: Query<(&Mirrored, &mut Transform)>,
    view: Option<Res<View>>,
) {
    if let (Ok((mirrored, mut transform)), Some(view)) = (mirrors.get_mut(added.entity), view) {
        *transform = placed(&view, mirrored.id, *transform).unwrap_or(*transform);
    }
}

type Moved = (With<Controlled>, Changed<Transform>);

fn lead(
    moved: Query<(&Mirrored, &Transform), Moved>,
    view: Res<View>,
    mut commands: MessageWriter<Submit>,
) {
    for (&Mirrored { id: entity, .. }, transform) in &moved {
        let pose = view.scene().mirror().entities.get(&entity).map(|seen| seen.pose);
        let Some((Place::Floor(at), turn)) = pose.map(|pose| (pose.place, pose.rotation)) else {
            continue;
        };
        let to = view.to_position(transform.translation.truncate(), at.grid, at.deck);
        let radians =
            f64::from(transform.rotation.to_euler(EulerRot::ZYX).0) - grid_angle(&view, at.grid);
        let rotation = Angle::from_degrees(Decimal::whole(radians.to_degrees().round() as i64));
        commands.write_batch((to != at).then(|| Submit(Command::Move { entity, to: to.into() })));
        commands.write_batch(
            (rotation != turn).then_some(Submit(Command::Rotate { entity, rotation })),
        );
    }
}

fn mirror(
    mut commands: Commands,
    mut view: ResMut<View>,
    mut events: MessageReader<Happened>,
    mut batches: MessageReader<ViewChanged>,
    mut followers: Query<(&Mirrored, &mut Transform), Without<Controlled>>,
    mut was_gliding: Local<bool>,
) {
    let mut changed = Vec::new();
    for event in events.read() {
        if let Event::Replaced { old, new } | Event::Built { ghost: Some(old), entity: new, .. } =
            **event
            && !view.entities.contains_key(&new)
            && let Some(entity) = view.entities.remove(&old)
        {
            view.entities.insert(new, entity);
            changed.push(new);
        }
    }
    let is_gliding = view.scene().is_gliding();
    let mut has_moved = std::mem::replace(&mut *was_gliding, is_gliding) || is_gliding;
    for change in batches.read().flat_map(|batch| &batch.changes) {
        match *change {
            ViewChange::Spawned(id, _) | ViewChange::Removed(id) => changed.push(id),
            ViewChange::Placed(..) | ViewChange::Grid(..) => has_moved = true,
            _ => {}
        }
    }
    for id in changed {
        let seen = view.scene().mirror().entities.get(&id);
        let mirrored = seen.map(|seen| Mirrored {
            id,
            prototype: seen.prototype,
            is_ghost: seen.ghost.is_some(),
        });
        match (mirrored, view.entity(id)) {
            (Some(mirrored), Some(entity)) => _ = commands.entity(entity).try_insert(mirrored),
            (Some(mirrored), None) => _ = view.entities.insert(id, commands.spawn(mirrored).id()),
            (None, _) => view
                .entities
                .remove(&id)
                .into_iter()
                .for_each(|entity| commands.entity(entity).try_despawn()),
        }
    }
    // What is carried moves with its holder, and gets no change of its own.
    if has_moved {
        for (mirrored, mut transform) in &mut followers {
            transform.set_if_neq(placed(&view, mirrored.id, *transform).unwrap_or(*transform));
        }
    }
}
