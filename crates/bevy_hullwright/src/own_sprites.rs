//! A game's own sprites on mirrored entities. Each has a stand-in among the layers of the frame, which is sorted like any other.

use std::sync::LazyLock;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use hullwright::EntityId;
use hullwright::sprite::{Area, DrawLayer, Picture, RgbaImage};

use crate::view::in_tiles;
use crate::{Mirrored, View};

/// Makes the `Sprite` of a [`Mirrored`] entity part of the world: it is sorted with the rest by the entity's `drawdepth`
/// and its lower edge, and [`WorldCursor`](crate::WorldCursor) picks it by its opaque pixels.
///
/// The plugin sets its `z` and its `Visibility`, which hides it on another deck and inside a container.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Sprite)]
pub struct WorldSprite;

static STAND_IN: LazyLock<Picture> =
    LazyLock::new(|| Picture::new("own sprite", RgbaImage::new(1, 1)));

/// The entity whose own sprite a layer stands in for.
pub(crate) fn stood_for(layer: &DrawLayer) -> Option<EntityId> {
    layer.entity.filter(|_| layer.picture == *STAND_IN)
}

type Parts = (&'static Sprite, &'static Anchor, &'static GlobalTransform);

#[derive(SystemParam)]
pub(crate) struct OwnSprites<'w, 's> {
    sprites: Query<'w, 's, Parts, With<WorldSprite>>,
    images: Res<'w, Assets<Image>>,
    layouts: Res<'w, Assets<TextureAtlasLayout>>,
}

impl OwnSprites<'_, '_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.sprites.is_empty()
    }

    pub(crate) fn stand_in(&self, view: &View, id: EntityId) -> Option<DrawLayer> {
        let (sprite, anchor, placed) = self.sprites.get(view.entity(id)?).ok()?;
        let cell = || Some(sprite.texture_atlas.as_ref()?.texture_rect(&self.layouts)?.size());
        let whole = || cell().or_else(|| self.images.get(&sprite.image).map(Image::size));
        let size = sprite
            .custom_size
            .or(sprite.rect.map(|rect| rect.size()))
            .or_else(|| Some(whole()?.as_vec2()))?;
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let local = (corner - 0.5 - anchor.as_vec()) * size;
            let point = in_tiles(placed.transform_point(local.extend(0.0)).truncate());
            Area { min: point, max: point }
        });
        Some(DrawLayer::new(STAND_IN.clone(), corners.into_iter().reduce(Area::union)?.transform()))
    }

    /// Whether the sprite of an entity is not clear at a point. One whose pixels are only on the GPU is solid.
    pub(crate) fn covers(&self, entity: Entity, point: Vec2) -> bool {
        let Ok((sprite, &anchor, placed)) = self.sprites.get(entity) else { return false };
        let local =
            placed.affine().inverse().transform_point3(point.extend(placed.translation().z));
        let pixel =
            sprite.compute_pixel_space_point(local.truncate(), anchor, &self.images, &self.layouts);
        pixel.is_ok_and(|at| {
            let colour = self
                .images
                .get(&sprite.image)
                .and_then(|it| it.get_color_at(at.x as u32, at.y as u32).ok());
            sprite.color.alpha() > 0.0 && colour.is_none_or(|colour| colour.alpha() > 0.0)
        })
    }
}

type Placed = (
    &'static Mirrored,
    &'static mut Transform,
    &'static mut GlobalTransform,
    &'static mut Visibility,
);

/// The `z` of each own sprite that is in the frame.
#[derive(Resource, Debug, Default)]
pub(crate) struct Depths(pub(crate) HashMap<EntityId, f32>);

pub(crate) fn sort(depths: Res<Depths>, mut sprites: Query<Placed, With<WorldSprite>>) {
    for (mirrored, mut transform, mut global, mut visibility) in &mut sprites {
        let z = depths.0.get(&mirrored.id).copied();
        visibility.set_if_neq(if z.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(z) = z.filter(|z| z.total_cmp(&transform.translation.z).is_ne()) {
            transform.translation.z = z;
            // Transforms have been propagated for this frame already.
            *global = (*transform).into();
        }
    }
}
