//! `AnimationVisualizer`: animations that content declares, each started by a value of a key.

use std::sync::Arc;

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{Name, Value};

use super::generic::is_spelt;
use super::{Visualizer, sample};
use crate::Sprite;
use crate::animation::Animation;

/// For each appearance key, the animation of each value. One plays under the name of its key.
#[derive(Debug)]
pub(super) struct Animated(Vec<(Name, ByValue)>);

type ByValue = Vec<(Name, Arc<Animation>)>;

pub(super) fn read(node: &Node, _: Prototype<'_>) -> Result<Animated, ValueError> {
    let table: Node = node.required("animations")?;
    let of_key = |key: Name| {
        Ok((key, table.pairs(&key)?.into_iter().map(|(value, a)| (value, Arc::new(a))).collect()))
    };
    node.pairs::<Node>("animations")?
        .into_iter()
        .map(|(key, _)| of_key(key))
        .collect::<Result<_, _>>()
        .map(Animated)
}

impl Visualizer for Animated {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>) {
        for (key, animations) in self
            .0
            .iter()
            .filter(|(key, _)| before.is_none_or(|old| old.get(*key) != data.get(*key)))
        {
            sprite.stop(*key);
            match animations.iter().find(|(value, _)| is_spelt(data.get(*key), *value)) {
                Some((_, animation)) if before.is_some() || animation.loops => {
                    _ = sprite.play(*key, animation)
                }
                Some((_, animation)) => sprite.skip_to_end(animation),
                None => {}
            }
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        let values =
            self.0.iter().flat_map(|(key, all)| all.iter().map(move |(value, _)| (*key, value)));
        values.map(|(key, value)| sample(key, Value::spelt(value))).collect()
    }
}
