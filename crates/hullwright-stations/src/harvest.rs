//! Trees, veins and plants: things that give items to someone who works on them.

use hullwright_content::{Message, Node, Problem, ValueError};
use hullwright_core::appearance::{Appearance, HarvestVisuals};
use hullwright_core::{Count, EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Occasion, Offer, ToolUse};
use hullwright_kernel::rules::EntityDef;
use hullwright_kernel::system::hooks::Crafted;
use hullwright_kernel::{EntityRef, Reader, WorldState};
use hullwright_protocol::{Event, Loss, Refusal};

use crate::recipes::amounts;
use crate::records::Harvested;
use crate::wear::{WearDef, wear};

/// The component `Harvestable`.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(alias = "Gatherable", alias = "Mineable", alias = "ResourceNode")]
pub struct Harvestable {
    /// The ids of the entities or stacks that one harvest gives, with how many.
    pub gives: Vec<(Name, Count)>,
    /// The quality of the tool that it takes. With none, any click will do.
    pub tool: Option<Name>,
    /// How long one harvest takes.
    pub time: Seconds,
    /// The harvests that it has in it.
    pub harvests: Count,
    /// How long after the last of them it is full again. With none, it is gone then.
    pub regrows: Option<Seconds>,
    /// The entity that is left where it was, such as a stump.
    pub leaves: Option<Name>,
}

pub(crate) const FIELDS: &[&str] = &["gives", "tool", "time", "harvests", "regrows", "leaves"];

fn regrow_alarm() -> Name {
    name!("hullwright.regrow")
}

pub(crate) fn read(
    node: &Node,
    def: &mut EntityDef,
    reader: &mut Reader<'_>,
) -> Result<(), ValueError> {
    let mut gives = Vec::new();
    for (written, count) in amounts(node, "gives")? {
        let is_stack = reader.catalog().stack(written.read()?).is_some();
        gives.push((
            if is_stack { written.read()? } else { reader.reference("entity", &written)? },
            count,
        ));
    }
    if gives.is_empty() && !def.is_abstract {
        reader.report(Problem::error("`Harvestable` gives nothing; add `gives`"), node.span());
    }
    let mut reference = |key, kind| node.get(key).map(|id| reader.reference(kind, id)).transpose();
    let (tool, leaves) = (reference("tool", "tool")?, reference("leaves", "entity")?);
    let harvests = node.field_or("harvests", Count::ONE)?.max(Count::ONE);
    let (time, regrows) = (node.field_or("time", Seconds::whole(2))?, node.optional("regrows")?);
    def.add_mechanism(Harvestable { gives, tool, time, harvests, regrows, leaves });
    Ok(())
}

/// An entity as a source of items.
#[easy_ext::ext(HarvestEntity)]
pub impl EntityRef<'_> {
    /// The harvests that it has in it now.
    fn harvests_left(self) -> Count {
        let Some(own) = self.def().mechanism::<Harvestable>() else { return Count::ZERO };
        let Harvested(taken) = self.data().unwrap_or_default();
        let left = own.harvests - taken;
        match self.is_being_deleted() || self.holder().is_some() {
            true => Count::ZERO,
            // Edited content may have fewer harvests than have been taken.
            false if self.has_alarm(regrow_alarm()) => left,
            false => left.max(Count::ONE),
        }
    }
}

impl Mechanism for Harvestable {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        let work = ToolUse {
            quality: self.tool.unwrap_or_default(),
            time: self.time,
            fuel: Quantity::ZERO,
        };
        Some(match self.tool {
            Some(quality) if !work.fits(target.world(), click) => {
                click.item.is_none().then_some(Offer::Refused(Refusal::NeedsTool(quality)))?
            }
            // A tool in hand is meant for another mechanism.
            None if click.loose_item(target).is_some_and(|it| !it.qualities().is_empty()) => {
                return None;
            }
            _ if target.harvests_left() == Count::ZERO => Offer::Refused(Refusal::NothingHappens),
            _ => Offer::Work(name!("harvest"), work),
        })
    }

    fn perform(&self, world: &mut WorldState, Click { user, item, target }: Click) {
        let Some(source) = world.entity(target) else { return };
        let (left, at, rotation) =
            (source.harvests_left() - Count::ONE, source.position(), source.rotation());
        world.set_data(target, &Harvested(self.harvests - left));
        world.emit(Event::Harvested { entity: target, user });
        for &(id, count) in &self.gives {
            if let Ok(kind) = world.rules().good(id).map(|def| def.kind) {
                world.give(user, kind, count);
            }
        }
        let wears =
            |&tool: &EntityId| world.entity(tool).is_some_and(|it| it.def().uses().is_some());
        if let Some(tool) = item.filter(|tool| self.tool.is_some() && wears(tool)) {
            wear(world, tool);
        }
        world.raise(Crafted { user });
        match self.regrows {
            _ if left > Count::ZERO => {}
            Some(time) => world.set_alarm(target, regrow_alarm(), world.rate().ticks(time)),
            None => {
                world.delete(target, Loss::Consumed);
                if let Some(kind) = self.leaves.and_then(|id| world.rules().kind(id)) {
                    world.spawn_facing(kind, at.into(), None, rotation);
                }
            }
        }
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if occasion == Occasion::Alarm(regrow_alarm()) {
            world.remove_data::<Harvested>(id);
        }
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        let Count(left) = entity.harvests_left();
        appearance.set(HarvestVisuals::Ready, left > 0);
        appearance.set(HarvestVisuals::Left, i64::try_from(left).unwrap_or(i64::MAX));
    }

    fn describe(&self, entity: EntityRef<'_>) -> Vec<Message> {
        vec![Message::new("harvest-examine-left").with("count", entity.harvests_left())]
    }
}
