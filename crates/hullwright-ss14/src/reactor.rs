use hullwright_core::Decimal;
use hullwright_world::behaviour::Condition;
use hullwright_world::construction::GuideLine;
use hullwright_world::{EntityData, EntityRef, Registry};
use serde::{Deserialize, Serialize};

/// How whole a piece of reactor shielding is, out of 100. The host's reactor sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoreIntegrity(pub Decimal);

impl EntityData for CoreIntegrity {
    const KEY: &'static str = "AmeShield";
}

#[derive(Debug)]
struct IntegrityIs {
    threshold: Decimal,
    at_least: bool,
}

impl Condition for IntegrityIs {
    fn holds(&self, entity: EntityRef<'_>) -> bool {
        let CoreIntegrity(integrity) = entity.data().unwrap_or(CoreIntegrity(Decimal::whole(100)));
        !entity.def().has_component("AmeShield") || (integrity >= self.threshold) == self.at_least
    }

    fn guide(&self) -> Vec<GuideLine> {
        vec![GuideLine::default()]
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.condition("AmeShieldIntegrity", |node, _| {
        let threshold = node.field_or("integrityThreshold", Decimal::whole(80))?;
        Ok(IntegrityIs { threshold, at_least: node.field_or("checkAbove", true)? })
    });
}
