//! What a game shows over the world: overlays, and a plan at the cursor.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use hullwright::overlay::{Overlay, preview};
use hullwright::sprite::{self, DrawLayer, Scene};
use hullwright::world::WorldState;
use hullwright::world::blueprint::Blueprint;

use crate::{Simulation, WorldCursor};

/// The overlays that are drawn, the first at the bottom. They are read from the [`Simulation`], so a client has none.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct Overlays(pub Vec<Overlay>);

impl Overlays {
    /// Shows one if it is hidden, and hides it if it is shown.
    pub fn toggle(&mut self, overlay: Overlay) {
        match self.0.iter().position(|&shown| shown == overlay) {
            Some(index) => _ = self.0.remove(index),
            None => self.0.push(overlay),
        }
    }
}

/// A plan that follows the cursor from tile to tile, in red where it does not fit. [`Blueprint::of`] is one structure.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct CursorGhost(pub Option<Blueprint>);

#[derive(SystemParam)]
pub(crate) struct Marks<'w> {
    overlays: Res<'w, Overlays>,
    ghost: Res<'w, CursorGhost>,
    cursor: Res<'w, WorldCursor>,
    world: Option<Res<'w, Simulation>>,
}

impl Marks<'_> {
    pub(crate) fn add_to(
        &self,
        layers: &mut Vec<DrawLayer>,
        scene: &Scene,
        camera: &sprite::Camera,
    ) {
        let world = self.world.as_ref().map(|world| -> &WorldState { world });
        if let Some(world) = world {
            layers.extend(self.overlays.0.iter().flat_map(|it| it.layers(world, scene, camera)));
        }
        if let Some((blueprint, at)) = self.ghost.0.as_ref().zip(self.cursor.position) {
            layers.extend(preview(world, scene, blueprint, at.tile()));
        }
    }
}
