//! Pouring reagents from one vessel to another.

use hullwright_core::{EntityId, Name, Quantity, name};
use hullwright_kernel::behaviour::Mechanism;
use hullwright_kernel::{EntityRef, ItemRef, Registry, WorldState};
use hullwright_protocol::{Refusal, Solution, Switch};

use crate::welder::Welder;

/// The solution of this name can be poured into.
#[derive(Debug)]
pub struct Refillable(pub Name);

/// The solution of this name can be poured from.
#[derive(Debug)]
pub struct Drainable(pub Name);

impl Mechanism for Refillable {}
impl Mechanism for Drainable {}

/// Items as vessels.
#[easy_ext::ext(VesselItem)]
pub impl<'w> ItemRef<'w> {
    /// The solution of each that a recipe or a weld can draw on.
    fn tank(self) -> Option<&'w Solution> {
        let def = self.def();
        let solutions = self.entity().map_or(&def.solutions[..], |entity| entity.solutions());
        solutions.first()?;
        let spout = def.mechanism().map(|&Drainable(name)| name);
        let name = def.mechanism::<Welder>().map(|welder| welder.tank).or(spout)?;
        solutions.iter().find(|solution| solution.name == name)
    }
}

/// A solution of a vessel, which must be open if it can be.
fn opening(
    vessel: EntityRef<'_>,
    solution: Option<Name>,
    component: Name,
) -> Result<&Solution, Refusal> {
    let solution =
        solution.and_then(|name| vessel.solution(name)).ok_or(Refusal::Lacks(component))?;
    if vessel.def().has_component(name!("Openable")) && !vessel.is(Switch::Open) {
        return Err(Refusal::MustBe { switch: Switch::Open, on: true });
    }
    Ok(solution)
}

fn spout(vessel: EntityRef<'_>) -> Result<Solution, Refusal> {
    let solution = vessel.def().mechanism().map(|&Drainable(name)| name);
    opening(vessel, solution, name!("DrainableSolution")).cloned()
}

pub(crate) fn pour(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
) -> Result<(), Refusal> {
    let (actor, vessel) = (world.find(user)?, world.find(target)?);
    actor.reach(vessel)?;
    let held = actor.held().ok_or(Refusal::HandEmpty)?;
    let solution = vessel.def().mechanism().map(|&Refillable(name)| name);
    let (from, into) = (spout(held)?, opening(vessel, solution, name!("RefillableSolution"))?);
    let (source, into, mut left) = (held.id(), into.name, from.volume().min(into.room()));
    if left == Quantity::ZERO || source == target {
        return Err(Refusal::NothingToPour);
    }
    // Each reagent gives its share of what is still to be poured, so nothing is lost to rounding.
    let mut volume = from.volume();
    for (reagent, held) in from.reagents {
        let share = left.share(held.hundredths(), volume.hundredths());
        (left, volume) = (left - share, volume - held);
        world.add_reagent(source, from.name, reagent, Quantity::ZERO - share);
        world.add_reagent(target, into, reagent, share);
    }
    Ok(())
}

pub(crate) fn drain(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
) -> Result<(), Refusal> {
    let vessel = world.find(target)?;
    world.find(user)?.reach(vessel)?;
    let solution = spout(vessel)?;
    if solution.volume() == Quantity::ZERO {
        return Err(Refusal::NothingToPour);
    }
    for (reagent, held) in solution.reagents {
        world.add_reagent(target, solution.name, reagent, Quantity::ZERO - held);
    }
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("RefillableSolution", |node, def, _| {
            def.add_mechanism(Refillable(node.field_or("solution", "default".into())?));
            Ok(())
        })
        .component("DrainableSolution", |node, def, _| {
            def.add_mechanism(Drainable(node.field_or("solution", "default".into())?));
            Ok(())
        });
}
