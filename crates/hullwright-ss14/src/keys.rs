use hullwright_core::{Quantity, Seconds, name};
use hullwright_world::behaviour::{Click, Mechanism, Offer, Requirement, ToolUse};
use hullwright_world::prelude::*;
use hullwright_world::solver::Move;
use hullwright_world::{EntityRef, Registry, Switch, WorldState};

/// Holds radio keys, which a tool takes out before it does anything else.
#[derive(Debug)]
struct KeyHolder(ToolUse);

fn has_panel(holder: EntityRef<'_>) -> bool {
    holder.def().has_switches.has(Switch::PanelOpen)
}

impl Mechanism for KeyHolder {
    fn outranks_construction(&self) -> bool {
        true
    }

    fn offer(&self, holder: EntityRef<'_>, click: Click) -> Option<Offer> {
        holder.contents(name!("key_slots")).next()?;
        let is_exposed = !has_panel(holder) || holder.is(Switch::PanelOpen);
        (is_exposed && self.0.fits(holder.world(), click))
            .then_some(Offer::Work(name!("keys"), self.0))
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        world.empty_container(click.target, name!("key_slots"));
    }

    fn remedy(&self, holder: EntityRef<'_>, requirement: &Requirement) -> Option<Move> {
        let &Requirement::Container { container, filled: false } = requirement else { return None };
        let extract = (container == "key_slots")
            .then_some(Move::Tool { quality: self.0.quality, fuel: self.0.fuel })?;
        if has_panel(holder) {
            holder.once_switched(Switch::PanelOpen, true, extract)
        } else {
            Some(extract)
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("EncryptionKeyHolder", |node, def, _| {
        def.add_container("key_slots");
        let quality = node.field_or("keysExtractionMethod", "Screwing".into())?;
        if node.field_or("keysUnlocked", true)? {
            def.add_mechanism(KeyHolder(ToolUse {
                quality,
                time: Seconds::whole(1),
                fuel: Quantity::ZERO,
            }));
        }
        Ok(())
    });
}
