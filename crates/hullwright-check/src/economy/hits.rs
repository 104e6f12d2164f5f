//! The damage to deal so as to pass a threshold, and what else that sets off.

use hullwright_core::{Name, Quantity};
use hullwright_world::Rules;
use hullwright_world::behaviour::Effect;
use hullwright_world::mechanisms::{DamageTrigger, Threshold};

use crate::graphs::effects;

/// The hits of one type each that just set off a trigger. An entity may not take them all.
pub(super) fn hits_for(trigger: &DamageTrigger, rules: &Rules) -> Vec<(Name, Quantity)> {
    let any_type = || {
        let defined = rules.content().of_kind("damageType").map(|kind| kind.id());
        Vec::from_iter(["Blunt".into()].into_iter().chain(defined))
    };
    let mut hits = Vec::new();
    for part in trigger.parts() {
        if let DamageTrigger::Amount { types, damage } = part {
            let types = types.clone().unwrap_or_else(any_type);
            hits.extend(types.into_iter().map(|kind| (kind, *damage)));
        }
    }
    hits.retain(|&(kind, damage)| trigger.is_reached_by(kind, damage));
    hits
}

/// The thresholds that one hit passes, as far as the first that ends the entity.
pub(super) fn passed_by(all: &[Threshold], kind: Name, damage: Quantity) -> Vec<&Threshold> {
    let ends = |threshold: &&Threshold| {
        let own = effects(&threshold.actions).unwrap_or_default();
        own.iter().any(|effect| matches!(effect, Effect::Destroy | Effect::Delete))
    };
    let mut passed: Vec<_> =
        all.iter().filter(|own| own.trigger.is_reached_by(kind, damage)).collect();
    passed.truncate(passed.iter().position(ends).map_or(passed.len(), |last| last + 1));
    passed
}
