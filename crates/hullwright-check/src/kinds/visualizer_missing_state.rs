use hullwright_content::Prototype;
use rayon::prelude::*;

use crate::pictures::{Branch, branches, layer_with, text};

use super::{Kind, Reach};
use crate::Checker;
use crate::damage_states::{self, Wanted};
use crate::finding::{Fault, listed};

pub(super) const KIND: Kind = Kind {
    name: "visualizer-missing-state",
    level: "warning",
    summary: "A visualizer selects a state that the RSI of its layer lacks.",
    explanation: "The layer then shows the error image. The RSI is that of the patch, else of the layer, \
        else of the sprite, after inheritance. A branch is passed over if the entity lacks the \
        component that alone sets its key. The states of `DamageVisuals` and `DamageStateVisuals` count too.",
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
    each.chain(checker.concrete("entity").flat_map_iter(|entity| of_damage(checker, entity)))
        .collect()
}

/// One fault for each place, however many states follow from it.
fn of_damage<'c>(checker: &Checker<'c>, entity: Prototype<'c>) -> Vec<Fault<'c>> {
    let mut absent = damage_states::wanted(entity);
    absent.retain(|it| checker.rsi(it.rsi).is_some_and(|rsi| rsi.state(it.state).is_none()));
    let faults = absent.chunk_by(|a, b| (a.cause, a.rsi) == (b.cause, b.rsi)).map(|all| {
        let Wanted { component, rsi, cause, .. } = all[0];
        let states = listed(all.iter().map(|it| it.state));
        Fault::warning(
            entity,
            cause,
            format!("its `{component}` selects {states}, which `{rsi}` lacks"),
        )
    });
    faults.collect()
}
