//! Stacks that look as large as they are.

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::Name;
use hullwright_core::appearance::{Appearance, StackVisuals};

use super::{Visualizer, sample};
use crate::Sprite;

#[derive(Debug)]
pub(super) struct Stack {
    /// States of one layer, or with `is_composite` the keys of layers.
    steps: Vec<Name>,
    is_composite: bool,
    /// The layer whose state changes. Content that names none means its first.
    layer: Option<Name>,
    thresholds: Option<Vec<i64>>,
}

pub(super) fn read(node: &Node, entity: Prototype<'_>) -> Result<Stack, ValueError> {
    let by_threshold = node.field::<Name>("layerFunction")?.eq_ignore_ascii_case("Threshold");
    let thresholds = entity.component("StackLayerThreshold").filter(|_| by_threshold);
    Ok(Stack {
        steps: node.field("layerStates")?,
        is_composite: node.field("composite")?,
        layer: node.optional("baseLayer")?,
        thresholds: thresholds.map(|node| node.field("thresholds")).transpose()?,
    })
}

impl Visualizer for Stack {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        let Some(mut count) = data.number(StackVisuals::Actual).filter(|_| !self.steps.is_empty())
        else {
            return;
        };
        let mut max = data.number(StackVisuals::MaxCount).unwrap_or(self.steps.len() as i64).max(1);
        if let Some(thresholds) = &self.thresholds {
            count = thresholds.iter().take_while(|&&threshold| count >= threshold).count() as i64;
            max = max.min(thresholds.len() as i64 + 1);
        }
        let (filled, max) = (i128::from(count.max(0)) * self.steps.len() as i128, i128::from(max));
        let is_hidden = data.is(StackVisuals::Hide);
        if self.is_composite {
            let shown = (2 * filled + max) / (2 * max);
            (0..)
                .zip(&self.steps)
                .for_each(|(n, &key)| sprite.set_visible(key, n < shown && !is_hidden));
        } else if self.steps.len() > 1 {
            let (state, now) =
                (self.steps[(filled / max).min(self.steps.len() as i128 - 1) as usize], sprite.now);
            let index = self.layer.map_or(Some(0), |key| sprite.index_of(key));
            if let Some(layer) = index.and_then(|index| sprite.layers.get_mut(index)) {
                layer.show(state, now);
                layer.is_visible = !is_hidden;
            }
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        let steps = self.steps.len() as i64;
        match &self.thresholds {
            Some(thresholds) => {
                thresholds.iter().map(|&count| sample(StackVisuals::Actual, count)).collect()
            }
            None => {
                let counts = (0..steps).map(|step| step + i64::from(self.is_composite));
                counts
                    .map(|count| {
                        sample(StackVisuals::Actual, count).with(StackVisuals::MaxCount, steps)
                    })
                    .collect()
            }
        }
    }
}
