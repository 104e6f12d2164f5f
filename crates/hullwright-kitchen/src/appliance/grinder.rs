//! Grinders, juicers and mortars, and what can be put in them.

use hullwright_content::{Node, ValueError};
use hullwright_core::appearance::Appearance;
use hullwright_core::view::Place;
use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Occasion, Offer, ToolUse};
use hullwright_kernel::rules::{Access, EntityDef, Spill};
use hullwright_kernel::{EntityRef, ItemRef, Reader, Registry, SlotId, WorldState};
use hullwright_mechanisms::{Ejector, read_solution};
use hullwright_protocol::{EntityData, Loss, Refusal};
use serde::{Deserialize, Serialize};

use super::{Appliance, ApplianceEntity, Manner, Treatment, docked, done_alarm, orders};
use crate::contents::{KitchenItem, KitchenWorld};
use crate::mixture::Mixture;

/// What a grinder gets out of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Program {
    /// All that is in one of its solutions.
    Grind,
    /// Its juice.
    Juice,
}

impl EntityData for Program {
    const KEY: &'static str = "hullwright.kitchen.program";
}

impl Program {
    /// The order that starts it.
    pub fn order(self) -> Name {
        match self {
            Self::Grind => orders::GRIND.into(),
            Self::Juice => orders::JUICE.into(),
        }
    }
}

/// The component `Extractable`.
#[derive(Debug)]
pub struct Extractable {
    ground: Option<Name>,
    juice: Option<Mixture>,
}

impl Mechanism for Extractable {}

impl Extractable {
    /// What one item of a prototype gives as it spawns.
    pub fn of_def(def: &EntityDef, program: Program) -> Option<Mixture> {
        let own = def.mechanism::<Self>()?;
        match program {
            Program::Grind => {
                let solution = def.solutions.iter().find(|it| Some(it.name) == own.ground)?;
                Some(solution.reagents.iter().copied().collect())
            }
            Program::Juice => own.juice.clone(),
        }
    }

    /// What each of some items gives as it is now.
    pub fn of_item(item: ItemRef<'_>, program: Program) -> Option<Mixture> {
        match program {
            Program::Grind => item.mixture(item.def().mechanism::<Self>()?.ground?),
            Program::Juice => Self::of_def(item.def(), program),
        }
    }
}

/// Grinds up to `most` of the items in a slot, as long as all of each fits into the vessel.
fn grind(
    world: &mut WorldState,
    (slot, most): (SlotId, Count),
    program: Program,
    into: (EntityId, Name),
) -> Option<()> {
    let item = world.item_in(slot)?;
    let (each, room) =
        (Extractable::of_item(item, program)?, world.entity(into.0)?.solution(into.1)?.room());
    let fitting = room.hundredths().checked_div(each.volume().hundredths()).unwrap_or(1);
    let count = Count(fitting.unsigned_abs()).min(item.count()).min(most);
    let times = i64::try_from(count.0).ok().filter(|&times| times > 0)?;
    let all = Mixture::from_iter(each.reagents().iter().map(|&(id, q)| (id, q.share(times, 1))));
    world.remove_items(slot, count, Loss::Consumed);
    world.add_mixture(into, &all.at(each.temperature));
    world.react(into, &[]);
    Some(())
}

fn chamber() -> Name {
    name!("inputContainer")
}

#[derive(Debug)]
struct Grinder {
    capacity: usize,
    time: Seconds,
}

impl Grinder {
    fn start(&self, world: &mut WorldState, id: EntityId, program: Program) -> Result<(), Refusal> {
        docked(world, id)?;
        let grinder = world.find(id)?;
        let mut loaded = grinder.contents(chamber()).peekable();
        if grinder.done_at().is_some() {
            return Err(Refusal::StationBusy);
        } else if loaded.peek().is_none() {
            return Err(Refusal::Other(format!("there is nothing in it to {}", program.order())));
        } else if let Some(odd) = loaded.find(|&item| Extractable::of_item(item, program).is_none())
        {
            return Err(Refusal::Other(format!(
                "it cannot {} `{}`",
                program.order(),
                odd.def().id
            )));
        }
        drop(loaded);
        world.set_data(id, &program);
        world.set_alarm(id, done_alarm(), world.rate().ticks(self.time));
        Ok(())
    }
}

impl Mechanism for Grinder {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let item = click.loose_item(target)?;
        item.def().mechanism::<Extractable>()?;
        Some(match target.contents(chamber()).count() < self.capacity {
            true => Offer::Now,
            false => Offer::Refused(Refusal::NoRoomFor(item.prototype())),
        })
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(item) = click.item {
            world.move_entity(item, Place::Inside(click.target, chamber()));
        }
    }

    fn obey(
        &self,
        world: &mut WorldState,
        _: EntityId,
        id: EntityId,
        order: Name,
    ) -> Option<Result<(), Refusal>> {
        let program =
            [Program::Grind, Program::Juice].into_iter().find(|own| own.order() == order)?;
        Some(self.start(world, id, program))
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if occasion == Occasion::Alarm(done_alarm())
            && let Some(program) = world.entity(id).and_then(EntityRef::data)
        {
            world.remove_data::<Program>(id);
            let Ok(into) = docked(world, id) else { return };
            for slot in world.filled_slots(id, chamber()) {
                grind(world, (slot, Count::MAX), program, into);
            }
        }
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        appearance
            .set(name!("enum.ReagentGrinderVisualState.BeakerAttached"), entity.vessel().is_some());
    }
}

/// A mortar or a hand juicer, which is its own vessel.
#[derive(Debug)]
struct Mortar {
    program: Program,
    solution: Name,
    time: Seconds,
}

impl Mechanism for Mortar {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let item = click.loose_item(target)?;
        let volume = Extractable::of_item(item.item(), self.program)?.volume();
        let work = ToolUse { quality: Name::default(), time: self.time, fuel: Quantity::ZERO };
        Some(match volume <= target.solution(self.solution)?.room() {
            true => Offer::Work(name!("grind"), work),
            false => Offer::Refused(Refusal::NoRoomFor(item.prototype())),
        })
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        if let Some(slot) = click.item.and_then(|id| world.entity(id)).map(EntityRef::slot) {
            grind(world, (slot, Count::ONE), self.program, (click.target, self.solution));
        }
    }
}

fn grinder(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let Seconds(time) = node.field_or("workTime", Seconds(Decimal::from_millionths(3_500_000)))?;
    let slowness = node.field_or("workTimeMultiplier", Decimal::ONE)?;
    let time = Seconds(Quantity::from(time).scaled(slowness).into());
    let inside = def.add_container(chamber());
    (inside.access, inside.spill) = (Access::Free, Spill::WhenBroken);
    def.add_mechanism(Ejector(vec![chamber()]));
    def.add_mechanism(Grinder {
        capacity: node.field_or::<u32>("storageMaxEntities", 6)? as usize,
        time,
    });
    let programs = [Program::Grind, Program::Juice].map(Treatment::Grind);
    Appliance::new(programs, Manner::Slot(name!("beakerSlot")), time).install(None, def, reader)
}

fn mortar(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let programs = [("Grind", Program::Grind), ("Juice", Program::Juice)];
    let program = node.get("program").map_or(Ok(Program::Grind), |own| own.choice(&programs))?;
    let time = node.field_or("doAfterDuration", Seconds::whole(4))?;
    let solution = node.field_or("solutionName", name!("grinderOutput"))?;
    def.add_mechanism(Mortar { program, solution, time });
    def.add_mechanism(Appliance::new([Treatment::Grind(program)], Manner::Itself, time));
    Ok(())
}

pub(super) fn register(registry: &mut Registry) {
    registry.component("ReagentGrinder", grinder).component("HandheldGrinder", mortar);
    registry.component("Extractable", |node, def, _| {
        let juice = node.optional::<Node>("juiceSolution")?;
        let juice = juice.map(|own| read_solution(Name::default(), &own)).transpose()?;
        def.add_mechanism(Extractable {
            ground: node.optional("grindableSolutionName")?,
            juice: juice.map(|own| own.reagents.into_iter().collect()),
        });
        Ok(())
    });
}
