use hullwright_content::Message;
use hullwright_core::{Quantity, Seconds};
use hullwright_world::behaviour::{Condition, Requirement, ToolUse};
use hullwright_world::construction::GuideLine;
use hullwright_world::mechanisms::{Control, Means};
use hullwright_world::{EntityRef, Registry, Switch};

#[derive(Debug)]
struct LidClosed;

impl Condition for LidClosed {
    fn holds(&self, entity: EntityRef<'_>) -> bool {
        entity.def().has_component("Toilet") && !entity.is(Switch::Open)
    }

    fn requirement(&self) -> Option<&Requirement> {
        Some(&Requirement::Switch { switch: Switch::Open, on: false })
    }

    fn hints(&self, _: EntityRef<'_>) -> Vec<Message> {
        vec![Message::new("construction-examine-condition-toilet-lid-closed")]
    }

    fn guide(&self) -> Vec<GuideLine> {
        vec![GuideLine::new(Message::new("construction-step-condition-toilet-lid-closed"))]
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.condition("ToiletLidClosed", |_, _| Ok(LidClosed)).component("Toilet", |_, def, _| {
        def.add_switch(Switch::Open, false);
        let tool =
            ToolUse { quality: "Prying".into(), time: Seconds::whole(1), fuel: Quantity::ZERO };
        Control::add_both(def, Switch::Open, Means::Tool(tool));
        Ok(())
    });
}
