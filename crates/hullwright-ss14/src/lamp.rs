use hullwright_core::appearance::Appearance;
use hullwright_core::view::Place;
use hullwright_core::{appearance_keys, name};
use hullwright_world::behaviour::{Click, Mechanism, Offer};
use hullwright_world::rules::{Access, Fill, Unless};
use hullwright_world::{EntityRef, Registry, WorldState};

appearance_keys! {
    /// The id of the bulb in a fitting, or empty text.
    pub(crate) enum PoweredLightVisuals { Bulb }
}

/// A light fitting, which takes one bulb.
#[derive(Debug)]
struct Socket;

impl Mechanism for Socket {
    fn show(&self, fitting: EntityRef<'_>, appearance: &mut Appearance) {
        let bulb = fitting.contents(name!("light_bulb")).next();
        appearance.set(PoweredLightVisuals::Bulb, bulb.map(|it| it.def().id).unwrap_or_default());
    }

    fn offer(&self, fitting: EntityRef<'_>, click: Click) -> Option<Offer> {
        let is_bulb = fitting.world().entity(click.item?)?.def().has_component(name!("LightBulb"));
        (is_bulb && fitting.contents(name!("light_bulb")).next().is_none()).then_some(Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(bulb) = click.item {
            world.move_entity(bulb, Place::Inside(click.target, name!("light_bulb")));
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("PoweredLight", |node, def, _| {
        let container = name!("light_bulb");
        def.add_container(container).access = Access::Free;
        def.add_mechanism(Socket);
        // This was once a yes or no, which names no entity and so spawns none.
        let fill = |prototype| Fill { container, prototype, unless: Unless::Occupied };
        def.fills.extend(node.optional("hasLampOnSpawn")?.map(fill));
        Ok(())
    });
}
