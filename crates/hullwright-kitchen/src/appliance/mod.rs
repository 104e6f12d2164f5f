//! What does something to a vessel or to food: dispensers, separators, grinders, mixers and heaters.

mod dispenser;
mod grinder;
pub(crate) mod heater;
mod mixer;

use std::fmt;

pub(crate) use dispenser::{dispense, extract};
pub use grinder::{Extractable, Program};
use hullwright_content::{Node, ValueError};
use hullwright_core::view::Place;
use hullwright_core::{EntityId, Name, Quantity, Seconds, Tick, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Offer};
use hullwright_kernel::rules::{Access, EntityDef, Spill};
use hullwright_kernel::{EntityRef, ItemRef, Reader, Registry, WorldState};
use hullwright_mechanisms::{Ejector, Refillable};
use hullwright_protocol::{Refusal, Whitelist};
use hullwright_stations::prelude::*;

/// The [orders](hullwright_protocol::Act::Order) that appliances take.
pub mod orders {
    /// Starts a grinder on what is in it.
    pub const GRIND: &str = "grind";
    /// The same, for the juice.
    pub const JUICE: &str = "juice";
    /// Starts a centrifuge or the like.
    pub const MIX: &str = "mix";
    /// The settings of a grill, from none of its power to all of it.
    pub const SETTINGS: [&str; 4] = ["off", "low", "medium", "high"];
}

/// What an [`Appliance`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Treatment {
    /// Adds reagents to a vessel from those that it stores.
    Dispense,
    /// Takes one reagent out of a mixture.
    Separate,
    /// Turns items into reagents.
    Grind(Program),
    /// Mixes in the way that this `mixingCategory` names.
    Mix(Name),
    /// Heats what is in a vessel.
    Heat,
    /// Heats food and other things.
    Grill,
}

/// What does it, such as `heater`.
impl fmt::Display for Treatment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dispense => "dispenser",
            Self::Separate => "separator",
            Self::Grind(Program::Grind) => "grinder",
            Self::Grind(Program::Juice) => "juicer",
            Self::Mix(way) => return write!(f, "mixer for {way}"),
            Self::Heat => "heater",
            Self::Grill => "grill",
        })
    }
}

/// How an [`Appliance`] meets what it works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// A click puts the vessel into its container of this name.
    Slot(Name),
    /// That is put on top of it.
    Top,
    /// It is clicked on the vessel, as a spoon is.
    Utensil,
    /// It is the vessel, as a shaker or a mortar is.
    Itself,
}

/// One job that an entity does in a kitchen. One that stands in one place is also a station, and works
/// only when a station would.
#[derive(Debug)]
#[non_exhaustive]
pub struct Appliance {
    /// What it does.
    pub treatments: Vec<Treatment>,
    /// How it meets what it works on.
    pub manner: Manner,
    /// How long one go takes.
    pub time: Seconds,
    whitelist: Option<Whitelist>,
}

impl Appliance {
    fn new(treatments: impl IntoIterator<Item = Treatment>, manner: Manner, time: Seconds) -> Self {
        Self { treatments: Vec::from_iter(treatments), manner, time, whitelist: None }
    }

    /// The appliance of a prototype that gives a treatment.
    pub fn of(def: &EntityDef, treatment: Treatment) -> Option<&Self> {
        def.mechanisms_of::<Self>().find(|own| own.treatments.contains(&treatment))
    }

    /// Whether it, as part of `own`, works on entities of a prototype.
    pub fn admits(&self, own: &EntityDef, other: &EntityDef) -> bool {
        let is_listed = self.whitelist.as_ref().is_none_or(|list| list.admits_def(other));
        let is_mixer = matches!(self.treatments[..], [Treatment::Mix(_), ..]);
        match self.manner {
            Manner::Slot(_) => is_listed && other.mechanism::<Refillable>().is_some(),
            Manner::Top => is_listed,
            Manner::Utensil => other.mechanism::<mixer::Mixable>().is_some(),
            Manner::Itself => {
                own.kind == other.kind && (!is_mixer || own.mechanism::<mixer::Mixable>().is_some())
            }
        }
    }

    /// Adds it to a machine, with the slot for its vessel. `ItemSlots` may describe that, or else `own`.
    fn install(
        mut self,
        own: Option<&Node>,
        def: &mut EntityDef,
        reader: &Reader<'_>,
    ) -> Result<(), ValueError> {
        if let Manner::Slot(name) = self.manner {
            let shared = reader
                .prototype()
                .component("ItemSlots")
                .and_then(|it| it.get("slots")?.get(&name));
            self.whitelist =
                shared.or(own).map(|slot| slot.optional("whitelist")).transpose()?.flatten();
            let slot = def.add_container(name);
            (slot.access, slot.spill) = (Access::Free, Spill::WhenBroken);
            def.add_mechanism(Ejector(vec![name]));
        }
        def.add_mechanism(self);
        def.make_station();
        Ok(())
    }
}

impl Mechanism for Appliance {
    // The slot comes before a dispenser's own storage.
    fn outranks_construction(&self) -> bool {
        matches!(self.manner, Manner::Slot(_))
    }

    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let (Manner::Slot(name), item) = (self.manner, click.loose_item(target)?) else {
            return None;
        };
        (self.admits(target.def(), item.def()) && target.contents(name).next().is_none())
            .then_some(Offer::Now)
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let (Manner::Slot(name), Some(item)) = (self.manner, click.item) {
            world.move_entity(item, Place::Inside(click.target, name));
        }
    }
}

/// The alarm at which a grinder or a mixer is done.
fn done_alarm() -> Name {
    name!("hullwright.kitchen.done")
}

/// An entity as an appliance.
#[easy_ext::ext(ApplianceEntity)]
pub impl<'w> EntityRef<'w> {
    /// The vessel in its slot.
    fn vessel(self) -> Option<ItemRef<'w>> {
        self.def().mechanisms_of::<Appliance>().find_map(|own| match own.manner {
            Manner::Slot(name) => self.contents(name).next(),
            _ => None,
        })
    }

    /// When it will have done grinding or mixing.
    fn done_at(self) -> Option<Tick> {
        self.alarm_due(done_alarm())
    }

    /// What it keeps as a separator, sorted by id.
    fn kept_reagents(self) -> Vec<(Name, Quantity)> {
        dispenser::kept_in(self).into_iter().collect()
    }

    /// What lies on it as a grill or a hotplate, and is heated while it is on.
    fn heated(self) -> impl Iterator<Item = Self> {
        heater::on_top(self)
    }
}

/// The vessel in the slot of a machine that is in working order, with the solution that is filled.
fn docked(world: &mut WorldState, id: EntityId) -> Result<(EntityId, Name), Refusal> {
    let machine = world.find(id)?;
    machine.check_station()?;
    let no_vessel = || Refusal::Other("there is no vessel in it".into());
    let vessel = machine.vessel().ok_or_else(no_vessel)?;
    let (&Refillable(solution), slot) =
        (vessel.def().mechanism().ok_or_else(no_vessel)?, vessel.slot());
    Ok((world.entity_for_slot(slot).ok_or_else(no_vessel)?, solution))
}

pub(crate) fn register(registry: &mut Registry) {
    dispenser::register(registry);
    grinder::register(registry);
    heater::register(registry);
    mixer::register(registry);
}
