//! Spoons, shakers, centrifuges and all else that some reactions need to be mixed by.

use hullwright_content::{Node, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::{EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Occasion, Offer, ToolUse};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::{EntityRef, Reader, Registry, WorldState};
use hullwright_protocol::Refusal;

use super::{Appliance, ApplianceEntity, Manner, Treatment, docked, done_alarm, orders};
use crate::contents::KitchenWorld;

/// A mixer works on the solution of this name.
#[derive(Debug)]
pub(super) struct Mixable(Name);

fn mixer_of(def: &EntityDef) -> Option<(&Appliance, Vec<Name>)> {
    def.mechanisms_of::<Appliance>().find_map(|own| {
        let ways = own.treatments.iter().filter_map(|treatment| match *treatment {
            Treatment::Mix(way) => Some(way),
            _ => None,
        });
        Some((own, Vec::from_iter(ways))).filter(|(_, ways)| !ways.is_empty())
    })
}

impl Mechanism for Mixable {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let (mixer, _) = mixer_of(target.world().entity(click.item?)?.def())?;
        let manner =
            if click.item == Some(click.target) { Manner::Itself } else { Manner::Utensil };
        let work = ToolUse { quality: Name::default(), time: mixer.time, fuel: Quantity::ZERO };
        (mixer.manner == manner && !target.solution(self.0)?.reagents.is_empty())
            .then_some(Offer::Work(name!("mix"), work))
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some((_, ways)) = click.item.and_then(|id| mixer_of(world.entity(id)?.def())) {
            world.react((click.target, self.0), &ways);
        }
    }
}

/// A mixer with a slot, which runs for this long.
#[derive(Debug)]
struct Machine(Seconds);

impl Mechanism for Machine {
    fn obey(
        &self,
        world: &mut WorldState,
        _: EntityId,
        id: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        (order == orders::MIX).then(|| {
            docked(world, id)?;
            if world.find(id)?.done_at().is_some() {
                return Err(Refusal::StationBusy);
            }
            world.set_alarm(id, done_alarm(), world.rate().ticks(self.0));
            Ok(())
        })
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if occasion == Occasion::Alarm(done_alarm())
            && let Ok(vessel) = docked(world, id)
            && let Some((_, ways)) = world.entity(id).and_then(|own| mixer_of(own.def()))
        {
            world.react(vessel, &ways);
        }
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        appearance
            .set(name!("enum.SolutionContainerMixerVisuals.Mixing"), entity.done_at().is_some());
    }
}

fn mixer(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let ways = node.field::<Vec<Name>>("reactionTypes")?.into_iter().map(Treatment::Mix);
    if let Some(machine) = reader.prototype().component("SolutionContainerMixer") {
        let (slot, time) =
            (machine.field_or("containerId", name!("mixer"))?, machine.field("mixDuration")?);
        def.add_mechanism(Machine(time));
        return Appliance::new(ways, Manner::Slot(slot), time).install(None, def, reader);
    }
    let manners =
        [("Machine", Manner::Utensil), ("Handheld", Manner::Itself), ("None", Manner::Itself)];
    let manner = match node.get("mixerType") {
        Some(written) => written.choice(&manners)?,
        None if node.field_or("mixOnInteract", true)? => Manner::Utensil,
        None => Manner::Itself,
    };
    let time = match reader.prototype().component("Shakeable").filter(|_| manner == Manner::Itself)
    {
        Some(shaker) => shaker.field_or("shakeDuration", Seconds::whole(1))?,
        None => node.field("timeToMix")?,
    };
    def.add_mechanism(Appliance::new(ways, manner, time));
    Ok(())
}

pub(super) fn register(registry: &mut Registry) {
    registry.component("ReactionMixer", mixer).component("MixableSolution", |node, def, _| {
        def.add_mechanism(Mixable(node.field_or("solution", "default".into())?));
        Ok(())
    });
}
