//! Rewrites a prototype of any era in Hullwright's own format, so that the engine has one set of rules.

mod machine_parts;
mod of_2021;
mod renames;
pub(crate) mod thresholds;

use hullwright_core::name;
pub(crate) use machine_parts::StockParts;

use crate::edit::Components;
use crate::{Node, Prototype, Rule};

pub(crate) fn to_own_format(prototype: Prototype<'_>) -> Node {
    let eras = prototype.eras();
    let mut fields = prototype.inherited().clone();
    if eras.follows(Rule::Of2021) {
        fields = of_2021::rewrite(&prototype.kind(), &fields);
    }
    if prototype.kind() != name!("entity") {
        return fields;
    }
    let mut components = Components::of(&fields);
    renames::rewrite(&mut components, prototype.content);
    if eras.follows(Rule::RatedParts) {
        machine_parts::rewrite(&mut components, prototype.content);
    }
    if eras.follows(Rule::WiresHavePanels) && components.get("Wires").is_some() {
        components.ensure("WiresPanel", Node::clone);
    }
    if eras.follows(Rule::OnlyInjurableIsHurt) && components.get("Injurable").is_none() {
        components.edit("Damageable", |damageable| damageable.or("immune", "true"));
    }
    if eras.follows(Rule::PushedThresholds) {
        components.edit("Destructible", thresholds::fuse_and_sort);
    }
    if eras.follows(Rule::OverkillThreshold) {
        components.edit("Destructible", thresholds::add_overkill);
    }
    if eras.follows(Rule::SmoothingStates) {
        components.edit("IconSmooth", |smooth| smooth.with("states", smooth.at("states")));
    }
    if eras.follows(Rule::ReplacingDestroysContents) {
        components.edit("Construction", |construction| construction.or("dropContents", "false"));
    }
    components.finish()
}
