use hullwright_core::Name;
use hullwright_world::behaviour::{Action, Effect, Subject};
use hullwright_world::{Registry, WorldState};

/// Turns a chassis into a mech, provided that it holds a battery.
#[derive(Debug)]
struct BuildMech {
    container: Name,
    effect: [Effect; 1],
}

impl Action for BuildMech {
    fn effects(&self) -> Option<&[Effect]> {
        Some(&self.effect)
    }

    fn run(&self, world: &mut WorldState, subject: Subject) {
        let cell = world
            .entity(subject.entity)
            .and_then(|chassis| chassis.contents(self.container).next());
        if cell.is_some_and(|cell| cell.def().has_component("Battery")) {
            world.carry_out(&self.effect[0], subject);
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.action("BuildMech", |node, reader| {
        let prototype = reader.reference("entity", &node.required("mechPrototype")?)?;
        let container = node.field_or("container", "battery-container".into())?;
        let effect =
            [Effect::Become { prototype, from: container, into: "mech-battery-slot".into() }];
        Ok(BuildMech { container, effect })
    });
}
