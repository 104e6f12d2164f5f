//! A Bevy entity for each of the world's.

use bevy::prelude::*;
use hullwright::view::{Place, ViewChange};
use hullwright::world::{Command, Event};
use hullwright::{Angle, Decimal, EntityId, Name};

use crate::models::{DeckHeight, WorldModel, flatten};
use crate::{
    Happened, HullwrightSystems, Submit, TILE, View, ViewChanged, WorldTick, simulation, view,
};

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
    app.init_resource::<DeckHeight>()
        .add_observer(place_new)
        .add_systems(WorldTick, lead())
        .add_systems(
            PostUpdate,
            (lead(), mirror.after(view::follow).in_set(HullwrightSystems::Writeback)),
        );
}

/// A model has the height of a deck.
fn placed(
    view: &View,
    id: EntityId,
    transform: Transform,
    model: Option<DeckHeight>,
) -> Option<Transform> {
    let (at, turn) =
        (view.scene().position(id)?, view.scene().mirror().entities.get(&id)?.pose.rotation);
    let angle = (turn.degrees().to_f64().to_radians() + grid_angle(view, at.grid)) as f32;
    let point = view.locate(id)?;
    let (translation, rotation) = match model {
        Some(DeckHeight(height)) => (
            Vec3::new(point.x / TILE, f32::from(at.deck) * height, -point.y / TILE),
            Quat::from_rotation_y(angle),
        ),
        None => (point.extend(transform.translation.z), Quat::from_rotation_z(angle)),
    };
    Some(Transform { translation, rotation, ..transform })
}

fn grid_angle(view: &View, grid: hullwright::GridId) -> f64 {
    view.scene().grid_transform(grid).matrix2.x_axis.to_angle()
}

type Follower = (&'static Mirrored, &'static mut Transform, Has<WorldModel>);

fn place_new(
    added: On<Add, (Transform, WorldModel)>,
    mut mirrors: Query<Follower>,
    (view, height): (Option<Res<View>>, Res<DeckHeight>),
) {
    if let (Ok((mirrored, mut transform, is_model)), Some(view)) =
        (mirrors.get_mut(added.entity), view)
    {
        *transform = placed(&view, mirrored.id, *transform, is_model.then_some(*height))
            .unwrap_or(*transform);
    }
}

type Moved = (With<Controlled>, Changed<Transform>);

fn lead(
    moved: Query<(&Mirrored, &Transform, Has<WorldModel>), Moved>,
    view: Res<View>,
    mut commands: MessageWriter<Submit>,
) {
    for (&Mirrored { id: entity, .. }, transform, is_model) in &moved {
        let pose = view.scene().mirror().entities.get(&entity).map(|seen| seen.pose);
        let Some((Place::Floor(at), turn)) = pose.map(|pose| (pose.place, pose.rotation)) else {
            continue;
        };
        let (point, radians) = if is_model {
            (flatten(transform.translation), transform.rotation.to_euler(EulerRot::YXZ).0)
        } else {
            (transform.translation.truncate(), transform.rotation.to_euler(EulerRot::ZYX).0)
        };
        let radians = f64::from(radians) - grid_angle(&view, at.grid);
        let rotation = Angle::from_degrees(Decimal::whole(radians.to_degrees().round() as i64));
        // A large one is drawn in the middle of its footprint.
        let middle = view.scene().figure(entity).map(|it| it.look().middle(rotation.direction()));
        let middle =
            view.scene().grid_transform(at.grid).transform_vector2(middle.unwrap_or_default());
        let to = view.to_position(point - view::in_units(middle), at.grid, at.deck);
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
    mut followers: Query<Follower, Without<Controlled>>,
    height: Res<DeckHeight>,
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
        for (mirrored, mut transform, is_model) in &mut followers {
            let moved = placed(&view, mirrored.id, *transform, is_model.then_some(*height));
            transform.set_if_neq(moved.unwrap_or(*transform));
        }
    }
}
