//! Pouring reagents from one vessel to another.

use hullwright_core::{Count, EntityId, Name, Quantity, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Offer};
use hullwright_kernel::{EntityRef, ItemRef, Registry, WorldState};
use hullwright_protocol::{Loss, Refusal, Solution, Switch};

use crate::welder::Welder;

/// The solution of this name can be poured into.
#[derive(Debug)]
pub struct Refillable(pub Name);

/// The solution of this name can be poured from.
#[derive(Debug)]
pub struct Drainable(pub Name);

/// Nothing reacts in the solution of this name.
#[derive(Debug)]
pub struct Inert(pub Name);

/// An egg, a pill or the like: a click on a vessel empties it into that.
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias = "SolutionSpiker")]
pub struct Spiker {
    /// The solution that goes into the vessel.
    pub solution: Name,
    /// Whether it also goes into a vessel that is empty.
    pub fills_empty: bool,
    /// Whether nothing is left of it.
    pub is_used_up: bool,
}

/// A hook: these reagents are about to go from one solution to another.
#[derive(Clone, Debug)]
pub struct Pouring {
    /// The vessel and the solution that they leave.
    pub from: (EntityId, Name),
    /// Those that they enter.
    pub into: (EntityId, Name),
    /// How much of each.
    pub reagents: Vec<(Name, Quantity)>,
}

impl Mechanism for Drainable {}
impl Mechanism for Inert {}
impl Mechanism for Spiker {}

impl Mechanism for Refillable {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let item = click.loose_item(target)?;
        let spiker = item.def().mechanism::<Spiker>()?;
        let volume = item.solution(spiker.solution)?.volume();
        Some(match target.mouth() {
            Err(refusal) => Offer::Refused(refusal),
            Ok(into) if into.reagents.is_empty() && !spiker.fills_empty => return None,
            Ok(into) if into.room() < volume => {
                Offer::Refused(Refusal::NoRoomFor(item.prototype()))
            }
            Ok(_) => Offer::Now,
        })
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let Some(item) = click.item.and_then(|id| world.entity(id)) else { return };
        let Some(&Spiker { solution, is_used_up, .. }) = item.def().mechanism() else { return };
        let (id, slot) = (item.id(), item.slot());
        world.pour_between((id, solution), (click.target, self.0), None);
        if is_used_up {
            world.remove_items(slot, Count::ONE, Loss::Consumed);
        }
    }
}

/// Items as vessels.
#[easy_ext::ext(VesselItem)]
pub impl<'w> ItemRef<'w> {
    /// The solution of this name that each of them has.
    fn solution(self, name: Name) -> Option<&'w Solution> {
        let solutions =
            self.entity().map_or(&self.def().solutions[..], |entity| entity.solutions());
        solutions.iter().find(|solution| solution.name == name)
    }

    /// The solution of each that a recipe or a weld can draw on.
    fn tank(self) -> Option<&'w Solution> {
        let def = self.def();
        def.solutions.first()?;
        let spout = def.mechanism().map(|&Drainable(name)| name);
        self.solution(def.mechanism::<Welder>().map(|welder| welder.tank).or(spout)?)
    }

    /// The reagent that can be poured from each, if there is only one. A welder keeps its fuel.
    fn pure(self) -> Option<(Name, Quantity)> {
        let [only] = self.tank()?.reagents[..] else { return None };
        self.def().mechanism::<Welder>().is_none().then_some(only)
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

/// Entities as vessels.
#[easy_ext::ext(VesselEntity)]
pub impl<'w> EntityRef<'w> {
    /// The solution that is poured into.
    ///
    /// # Errors
    /// That it has none, or is shut.
    fn mouth(self) -> Result<&'w Solution, Refusal> {
        let solution = self.def().mechanism().map(|&Refillable(name)| name);
        opening(self, solution, name!("RefillableSolution"))
    }

    /// The solution that is poured from.
    ///
    /// # Errors
    /// That it has none, or is shut.
    fn spout(self) -> Result<&'w Solution, Refusal> {
        let solution = self.def().mechanism().map(|&Drainable(name)| name);
        opening(self, solution, name!("DrainableSolution"))
    }
}

/// Moves reagents.
#[easy_ext::ext(VesselWorld)]
pub impl WorldState {
    /// Moves as much as fits, and at most `most`, from a solution of one vessel to one of another. Gives
    /// how much that was.
    fn pour_between(
        &mut self,
        from: (EntityId, Name),
        into: (EntityId, Name),
        most: Option<Quantity>,
    ) -> Quantity {
        let find = |(id, name)| self.entity(id)?.item().solution(name);
        let Some((source, target)) = find(from).zip(find(into)) else { return Quantity::ZERO };
        let mut volume = source.volume();
        let poured = volume.min(target.room()).min(most.unwrap_or(volume));
        if poured <= Quantity::ZERO || from == into {
            return Quantity::ZERO;
        }
        // Each reagent gives its share of what is still to be poured, so nothing is lost to rounding.
        let mut left = poured;
        let shares = source.reagents.iter().map(|&(reagent, held)| {
            let share = left.share(held.hundredths(), volume.hundredths());
            (left, volume) = (left - share, volume - held);
            (reagent, share)
        });
        let reagents = Vec::from_iter(shares);
        self.raise(Pouring { from, into, reagents: reagents.clone() });
        for (reagent, share) in reagents {
            self.add_reagent(from.0, from.1, reagent, Quantity::ZERO - share);
            self.add_reagent(into.0, into.1, reagent, share);
        }
        poured
    }
}

fn held_and_reached(
    world: &WorldState,
    user: EntityId,
    target: EntityId,
) -> Result<EntityId, Refusal> {
    let actor = world.find(user)?;
    actor.reach(world.find(target)?)?;
    Ok(actor.held().ok_or(Refusal::HandEmpty)?.id())
}

fn decant(
    world: &mut WorldState,
    (from, into): (EntityId, EntityId),
    most: Option<Quantity>,
) -> Result<(), Refusal> {
    let (spout, mouth) = (world.find(from)?.spout()?.name, world.find(into)?.mouth()?.name);
    let is_poured =
        from != into && world.pour_between((from, spout), (into, mouth), most) > Quantity::ZERO;
    is_poured.then_some(()).ok_or(Refusal::NothingToPour)
}

pub(crate) fn pour(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
    most: Option<Quantity>,
) -> Result<(), Refusal> {
    decant(world, (held_and_reached(world, user, target)?, target), most)
}

pub(crate) fn fill(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
    most: Quantity,
) -> Result<(), Refusal> {
    decant(world, (target, held_and_reached(world, user, target)?), Some(most))
}

pub(crate) fn drain(
    world: &mut WorldState,
    user: EntityId,
    target: EntityId,
) -> Result<(), Refusal> {
    let vessel = world.find(target)?;
    world.find(user)?.reach(vessel)?;
    let solution = vessel.spout()?.clone();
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
        })
        .component("SolutionSpiker", |node, def, _| {
            def.add_mechanism(Spiker {
                solution: node.field_or("sourceSolution", "default".into())?,
                fills_empty: node.field("ignoreEmpty")?,
                is_used_up: node.field_or("delete", true)?,
            });
            Ok(())
        });
}
