use std::sync::Arc;

use hullwright_content::{Content, Image, Problem};
use hullwright_core::Name;
use hullwright_core::appearance::Appearance;

use crate::textures::Cache;
use crate::visualizer::Visualizers;
use crate::{Figure, Layer, Look, Patch, Sprite, Textures};

/// The looks and the images of some content, each read when it is first wanted. Clones share them.
#[derive(Clone, Debug)]
pub struct Art(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    content: Arc<Content>,
    textures: Arc<Textures>,
    visualizers: Visualizers,
    looks: Cache<Arc<Look>>,
}

impl Art {
    /// The art of some content, with the standard visualizers.
    pub fn new(content: &Arc<Content>) -> Self {
        Self::with_visualizers(content, Visualizers::standard())
    }

    /// The art of some content, with a game's own choice of visualizers.
    pub fn with_visualizers(content: &Arc<Content>, visualizers: Visualizers) -> Self {
        let textures = Arc::new(Textures::new(Arc::clone(content)));
        Self(Arc::new(Shared {
            content: Arc::clone(content),
            textures,
            visualizers,
            looks: Cache::default(),
        }))
    }

    /// The content.
    pub fn content(&self) -> &Arc<Content> {
        &self.0.content
    }

    /// Its visualizers.
    pub fn visualizers(&self) -> &Visualizers {
        &self.0.visualizers
    }

    /// Its images.
    pub fn textures(&self) -> &Textures {
        &self.0.textures
    }

    /// The look of an entity prototype. That of an unknown one is blank.
    pub fn look(&self, id: impl Into<Name>) -> Arc<Look> {
        let (id, Shared { content, textures, visualizers, looks }) = (id.into(), &*self.0);
        looks.get(id, || {
            let read = |entity| Look::read(entity, textures, visualizers);
            Arc::new(content.get("entity", id).map_or_else(|| Look::blank(id, textures), read))
        })
    }

    /// An entity as a client who has just joined sees it: its visualizers have run once on `data`.
    pub fn figure(&self, id: impl Into<Name>, data: &Appearance) -> Figure {
        Figure::new(self.look(id), data.clone(), 0.0)
    }

    /// A picture for a menu. That of an entity is its `Icon`, or else its sprite with no data.
    pub fn icon(&self, image: Image) -> Figure {
        let (look, image) = match image {
            Image::Entity(id) => (self.look(id), self.look(id).icon),
            other => (Arc::new(Look::blank(Name::default(), &self.0.textures)), Some(other)),
        };
        let Some(patch) = image.and_then(Patch::showing) else {
            return Figure::new(look, Appearance::default(), 0.0);
        };
        let mut sprite = Sprite::blank(Arc::clone(&self.0.textures));
        sprite.turning = look.sprite.turning;
        sprite.layers.push(Layer::default());
        sprite.patch_at(0, &patch);
        Figure::new(
            Arc::new(Look {
                sprite,
                has_sprite: true,
                footprint: look.footprint,
                ..Look::blank(look.id, &self.0.textures)
            }),
            Appearance::default(),
            0.0,
        )
    }

    /// The sheet of a floor, with one tile-sized cell for each variant, if it has a picture.
    pub(crate) fn floor(&self, id: Name) -> Option<Result<crate::Picture, Problem>> {
        Some(
            self.textures()
                .picture(self.content().get("tile", id)?.fields().get("sprite")?.text()?),
        )
    }
}
