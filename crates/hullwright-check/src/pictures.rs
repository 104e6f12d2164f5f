//! Questions about sprites that several rules ask.

use std::sync::Arc;

use hullwright_content::{Node, Prototype};
use hullwright_core::Name;
use hullwright_sprite::Rsi;

use crate::Checker;

pub(crate) fn text<'n>(node: &'n Node, key: &str) -> Option<(Name, &'n Node)> {
    node.get(key).and_then(|value| Some((value.text().filter(|text| !text.is_empty())?, value)))
}

/// The layers of a `Sprite` component. With none written, it is its own one.
pub(crate) fn layers(sprite: &Node) -> &[Node] {
    sprite
        .get("layers")
        .map(Node::items)
        .filter(|layers| !layers.is_empty())
        .unwrap_or(std::slice::from_ref(sprite))
}

pub(crate) fn keys(layer: &Node) -> impl Iterator<Item = &Node> {
    layer.get("map").map_or(&[][..], Node::values).iter()
}

/// The last layer that has a key.
pub(crate) fn layer_with(entity: Prototype<'_>, key: Name) -> Option<&Node> {
    layers(entity.component("Sprite")?)
        .iter()
        .rfind(|layer| keys(layer).any(|own| own.text() == Some(key)))
}

/// One entry of a `GenericVisualizer`.
#[derive(Clone, Copy)]
pub(crate) struct Branch<'n> {
    pub(crate) key: Name,
    pub(crate) layer: &'n hullwright_content::Entry,
    pub(crate) value: Name,
    pub(crate) patch: &'n Node,
}

pub(crate) fn branches(entity: Prototype<'_>) -> Vec<Branch<'_>> {
    let keys = entity
        .component("GenericVisualizer")
        .and_then(|visualizer| visualizer.get("visuals"))
        .map_or(&[][..], Node::entries);
    let layers =
        keys.iter().flat_map(|key| key.value.entries().iter().map(|layer| (key.key, layer)));
    let all = layers.flat_map(|(key, layer)| {
        layer.value.entries().iter().map(move |it| Branch {
            key,
            layer,
            value: it.key,
            patch: &it.value,
        })
    });
    all.collect()
}

impl Checker<'_> {
    /// An RSI that is there and can be read. What is wrong with any other has a finding of its own.
    pub(crate) fn rsi(&self, path: Name) -> Option<Arc<Rsi>> {
        self.assets.textures.rsi(path).ok()
    }
}
