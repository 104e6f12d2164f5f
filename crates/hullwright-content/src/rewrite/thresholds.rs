//! What the game has done to a `Destructible`'s list of thresholds since the summer of 2026.

use hullwright_core::{Name, Quantity};

use crate::Node;

/// The least damage at which the automatic threshold destroys.
const LEAST_OVERKILL: Quantity = Quantity::units(100);

fn thresholds(destructible: &Node) -> &[Node] {
    destructible.get("thresholds").map_or(&[], Node::items)
}

fn behaviours(threshold: &Node) -> &[Node] {
    threshold.get("behaviors").map_or(&[], Node::items)
}

/// What a simple trigger counts, and how much of that it takes.
fn measure(threshold: &Node) -> Option<((Name, Option<Name>), Quantity)> {
    let trigger = threshold.get("trigger")?;
    let counted = trigger.get("damageType").or(trigger.get("damageGroup")).and_then(Node::text);
    Some(((trigger.tag()?, counted), trigger.get("damage")?.read().ok()?))
}

/// A threshold that goes by the total damage.
pub(crate) struct Summary {
    pub(crate) damage: Quantity,
    pub(crate) destroys: bool,
    /// Whether it has nothing but one behaviour.
    pub(crate) is_bare: bool,
}

pub(crate) fn summaries(destructible: &Node) -> impl Iterator<Item = Summary> {
    let destroys = |behaviour: &Node| {
        let acts = behaviour.get("acts").and_then(|acts| acts.flags().ok()).unwrap_or_default();
        behaviour.tag().is_some_and(|tag| tag == "DoActsBehavior")
            && acts.iter().any(|act| act.eq_ignore_ascii_case("Destruction"))
    };
    thresholds(destructible).iter().filter_map(move |threshold| {
        let ((tag, _), damage) = measure(threshold)?;
        let all = behaviours(threshold);
        let summary =
            Summary { damage, destroys: all.iter().any(destroys), is_bare: all.len() == 1 };
        (tag == "DamageTrigger").then_some(summary)
    })
}

fn has_same_trigger(a: &Node, b: &Node) -> bool {
    match (measure(a), measure(b)) {
        (None, None) => a.get("trigger").zip(b.get("trigger")).is_some_and(|(a, b)| a.is_same(b)),
        (a, b) => a == b,
    }
}

/// Makes one threshold of those with equal triggers, so that an heir's drops fall before its
/// parent's threshold destroys it. Then puts the lowest first.
pub(super) fn fuse_and_sort(destructible: &Node) -> Node {
    let (all, mut fused) = (thresholds(destructible), Vec::<Node>::new());
    if all.len() < 2 || all.len() > crate::limits::THRESHOLDS {
        return destructible.clone();
    }
    for threshold in all {
        match fused.iter_mut().find(|first| has_same_trigger(first, threshold)) {
            Some(first) => {
                let both = behaviours(first).iter().chain(behaviours(threshold)).cloned();
                *first = first.with("behaviors", first.at("behaviors").list(both));
            }
            None => fused.push(threshold.clone()),
        }
    }
    // Triggers that count different things are in no order, and none passes the other.
    let counted = |threshold: &Node| measure(threshold).map(|(counted, _)| counted);
    for run in fused.chunk_by_mut(|a, b| counted(a) == counted(b)) {
        run.sort_by_key(|threshold| measure(threshold).map(|(_, damage)| damage));
    }
    destructible.with("thresholds", destructible.at("thresholds").list(fused))
}

/// Puts a threshold first at which a very hard hit destroys the entity and leaves nothing.
pub(super) fn add_overkill(destructible: &Node) -> Node {
    let destroying: Vec<_> = summaries(destructible).filter(|own| own.destroys).collect();
    let largest = destroying.iter().map(|own| own.damage).max().unwrap_or_default();
    let is_wanted = destructible.field_or("generateOverkillThreshold", true).unwrap_or(true);
    if !is_wanted || largest <= Quantity::ZERO || destroying.iter().any(|own| own.is_bare) {
        return destructible.clone();
    }
    let list = destructible.at("thresholds");
    let damage = (largest + largest).max(LEAST_OVERKILL).to_string();
    let trigger = list.mapping().or("damage", &damage).tagged("DamageTrigger");
    let destroy = list.mapping().or("acts", "Destruction").tagged("DoActsBehavior");
    let overkill = list.mapping().with("trigger", trigger).with("behaviors", list.list([destroy]));
    destructible.with("thresholds", list.list([overkill].into_iter().chain(list.items().to_vec())))
}
