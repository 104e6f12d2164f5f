use rayon::prelude::*;

use crate::pictures::{Branch, branches, layer_with, text};

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "visualizer-missing-state",
    level: "warning",
    summary: "A visualizer selects a state that the RSI of its layer lacks.",
    explanation: "The layer then shows the error image. The RSI is that of the patch, else of the layer, \
        else of the sprite, after inheritance. A branch is passed over if the entity lacks the \
        component that alone sets its key.",
    reach: Reach::Prototype,
    find,
};

/// Keys that nothing sets on an entity without a certain component.
const SETTERS: [(&str, &str); 1] = [("enum.OpenableVisuals.Opened", "Openable")];

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = checker.concrete("entity").flat_map_iter(|entity| {
        let all = branches(entity);
        let faults = all.iter().filter_map(|&Branch { key, layer, value, patch }| {
            let (state, written) = text(patch, "state")?;
            SETTERS.iter().all(|&(set, by)| key != set || entity.component(by).is_some()).then_some(())?;
            let (path, _) = [Some(patch), layer_with(entity, layer.key), entity.component("Sprite")].into_iter().find_map(|fields| text(fields?, "sprite"))?;
            let rsi = checker.rsi(path).filter(|rsi| rsi.state(state).is_none())?;
            // Another key may have given the layer another RSI by then.
            let others = all.iter().filter(|other| other.layer.key == layer.key && other.key != key && text(patch, "sprite").is_none());
            others.filter_map(|other| checker.rsi(text(other.patch, "sprite")?.0)).all(|rsi| rsi.state(state).is_none()).then_some(())?;
            let fault = format!("when `{key}` is `{value}`, its visualizer selects the state `{state}`, which `{path}` lacks");
            Some(Fault::warning(entity, written.span(), fault).suggesting(&state, rsi.state_names()))
        });
        faults.collect::<Vec<_>>()
    });
    each.collect()
}
