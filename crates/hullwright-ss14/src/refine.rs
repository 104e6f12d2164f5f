//! Things that a tool turns into raw stock, such as a shard that is welded into a sheet.

use hullwright_content::{Node, ValueError};
use hullwright_core::{Count, Decimal, Name, Quantity, Seconds, name};
use hullwright_world::behaviour::{Click, Mechanism, Offer, ToolUse};
use hullwright_world::rules::EntityDef;
use hullwright_world::{EntityRef, Loss, Reader, Registry, WorldState};

/// The components `ToolRefinable` and `WelderRefinable`.
#[derive(Debug)]
pub struct Refinable {
    /// What it takes.
    pub tool: ToolUse,
    /// What it may become.
    pub results: Vec<Refined>,
}

/// One thing that refining may give.
#[derive(Clone, Copy, Debug)]
pub struct Refined {
    /// The entity.
    pub prototype: Name,
    /// The least and the most of it.
    amount: (Count, Count),
    chance: Decimal,
    /// Only one of a group is given, with its chance as a weight.
    group: Option<Name>,
    /// The older component gives one item of a stack, whatever count its prototype has.
    is_single: bool,
}

impl Refined {
    /// Whether it is always given, and in the same amount.
    pub fn is_certain(self) -> bool {
        self.chance >= Decimal::ONE && self.group.is_none() && self.amount.0 == self.amount.1
    }

    fn weight(&self) -> Count {
        Count(self.chance.millionths().try_into().unwrap_or(0))
    }
}

impl Refinable {
    fn roll(&self, world: &mut WorldState) -> Vec<Refined> {
        let (mut given, mut groups) = (Vec::new(), Vec::new());
        for result in &self.results {
            let Some(group) = result.group else {
                given.extend(
                    (world.random(Count::ONE, Count(1_000_000)) <= result.weight())
                        .then_some(*result),
                );
                continue;
            };
            if !groups.contains(&group) {
                groups.push(group);
                let mut members = self.results.iter().filter(|member| member.group == Some(group));
                let mut roll = world.random(Count::ONE, members.clone().map(Refined::weight).sum());
                given.extend(members.find(|member| {
                    let is_hit = roll <= member.weight();
                    roll -= member.weight();
                    is_hit
                }));
            }
        }
        given
    }
}

impl Mechanism for Refinable {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        self.tool.fits(target.world(), click).then_some(Offer::Work(name!("refine"), self.tool))
    }

    fn perform(&self, world: &mut WorldState, click: Click) {
        let (rules, Some(at)) =
            (world.rules().clone(), world.entity(click.target).map(EntityRef::position))
        else {
            return;
        };
        world.delete(click.target, Loss::Consumed);
        for Refined { prototype, amount, is_single, .. } in self.roll(world) {
            let Some(def) = rules.entity(prototype) else { continue };
            let each = def.stack.filter(|_| !is_single).map_or(Count::ONE, |stack| stack.count);
            let count = world.random(amount.0, amount.1) * each;
            world.stock(def.kind, count, at.into());
        }
    }
}

fn read(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let result = |entry: &Node| {
        if let Some(prototype) = entry.text() {
            return Ok(Refined {
                prototype,
                amount: (Count::ONE, Count::ONE),
                chance: Decimal::ONE,
                group: None,
                is_single: true,
            });
        }
        let least = entry.field_or("amount", Count::ONE)?;
        Ok(Refined {
            prototype: entry.field("id")?,
            amount: (least, entry.field_or("maxAmount", least)?.max(least)),
            chance: entry.field_or("prob", Decimal::ONE)?,
            group: entry.optional("orGroup")?,
            is_single: false,
        })
    };
    let tool = ToolUse {
        quality: node.field_or("qualityNeeded", "Welding".into())?,
        time: node.field_or("refineTime", Seconds::whole(2))?,
        fuel: node.field_or("refineFuel", Quantity::units(3))?,
    };
    let results = node
        .field::<Vec<Node>>("refineResult")?
        .iter()
        .map(result)
        .collect::<Result<_, ValueError>>()?;
    def.add_mechanism(Refinable { tool, results });
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("ToolRefinable", read).component("WelderRefinable", read);
}
