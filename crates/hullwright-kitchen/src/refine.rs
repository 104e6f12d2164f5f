//! Things that a tool turns into others: a loaf that is sliced, a carcass that is butchered, a shard that is
//! welded into a sheet.

use std::sync::Arc;

use hullwright_content::{Node, Span, ValueError};
use hullwright_core::{Count, Decimal, EntityId, Name, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Click, Mechanism, Offer, ToolUse};
use hullwright_kernel::rules::{Access, EntityDef};
use hullwright_kernel::system::hooks::Crafted;
use hullwright_kernel::{EntityRef, Reader, Registry, Rules, WorldState, limits};
use hullwright_mechanisms::prelude::*;
use hullwright_protocol::{Loss, Refusal, Switch};
use hullwright_stations::prelude::*;

/// The components `ToolRefinable`, `WelderRefinable`, `SliceableFood`, `Butcherable` and `Log`.
#[derive(Debug)]
#[non_exhaustive]
#[doc(alias = "Sliceable", alias = "Butcherable")]
pub struct Refinable {
    /// What it takes.
    pub tool: ToolUse,
    /// What it may become.
    pub results: Vec<Refined>,
    /// Whether it must lie by a `KitchenSpike`.
    pub needs_spike: bool,
    /// Where the results are written.
    pub span: Span,
    /// The solution that is shared out among the results.
    shared: Option<Name>,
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

/// Rolls for a chance from 0 to 1.
pub(crate) fn is_lucky(world: &mut WorldState, chance: Decimal) -> bool {
    chance >= Decimal::ONE || world.random(Count::ONE, Count(1_000_000)) <= weight(chance)
}

fn weight(chance: Decimal) -> Count {
    Count(chance.millionths().try_into().unwrap_or(0))
}

impl Refined {
    fn exactly(prototype: Name, count: Count) -> Self {
        Self {
            prototype,
            amount: (count, count),
            chance: Decimal::ONE,
            group: None,
            is_single: false,
        }
    }

    /// Whether it is always given, and in the same amount.
    pub fn is_certain(self) -> bool {
        self.chance >= Decimal::ONE && self.group.is_none() && self.amount.0 == self.amount.1
    }

    /// The items of it that are given with the worst luck.
    pub fn least(self, rules: &Rules) -> Count {
        let is_given = self.chance >= Decimal::ONE && self.group.is_none();
        let def = rules.entity(self.prototype).filter(|_| is_given);
        def.map_or(Count::ZERO, |def| self.amount.0 * self.each(def))
    }

    fn each(self, def: &EntityDef) -> Count {
        def.stack.filter(|_| !self.is_single).map_or(Count::ONE, |stack| stack.count)
    }

    fn read(entry: &Node) -> Result<Self, ValueError> {
        if let Some(prototype) = entry.text() {
            return Ok(Self { is_single: true, ..Self::exactly(prototype, Count::ONE) });
        }
        let least = entry.field_or("amount", Count::ONE)?;
        Ok(Self {
            prototype: entry.field("id")?,
            amount: (least, entry.field_or("maxAmount", least)?.max(least)),
            chance: entry.field_or("prob", Decimal::ONE)?,
            group: entry.optional("orGroup")?,
            is_single: false,
        })
    }
}

impl Refinable {
    fn new(quality: Name, time: Seconds, results: Vec<Refined>, span: Span) -> Self {
        let tool = ToolUse { quality, time, fuel: Quantity::ZERO };
        Self { tool, results, needs_spike: false, span, shared: None }
    }

    /// One whose results are listed in a field.
    fn listed(quality: Name, time: Seconds, node: &Node, key: &str) -> Result<Self, ValueError> {
        let results =
            node.field::<Vec<Node>>(key)?.iter().map(Refined::read).collect::<Result<_, _>>()?;
        Ok(Self::new(quality, time, results, node.get(key).unwrap_or(node).span()))
    }

    /// Whether an entity that has this is ready to be worked on.
    ///
    /// # Errors
    /// If it is a creature that is still on its feet, or it needs a spike and lies by none.
    pub fn check_ready(&self, entity: EntityRef<'_>) -> Result<(), Refusal> {
        let is_creature = entity.is_actor() || entity.def().has_component(name!("MobState"));
        if is_creature && !entity.is(Switch::Incapacitated) {
            return Err(Refusal::MustBe { switch: Switch::Incapacitated, on: true });
        }
        let tile = entity.position().tile();
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| tile.offset(x, y)));
        let mut near = around.flat_map(|tile| entity.world().entities_on(tile));
        match !self.needs_spike || near.any(|it| it.def().has_component(name!("KitchenSpike"))) {
            true => Ok(()),
            false => Err(Refusal::NeedsStation(name!("KitchenSpike"))),
        }
    }

    fn roll(&self, world: &mut WorldState) -> Vec<Refined> {
        let (mut given, mut groups) = (Vec::new(), Vec::new());
        for result in &self.results {
            let Some(group) = result.group else {
                given.extend(is_lucky(world, result.chance).then_some(*result));
                continue;
            };
            if !groups.contains(&group) {
                groups.push(group);
                let mut members = self.results.iter().filter(|member| member.group == Some(group));
                let mut roll =
                    world.random(Count::ONE, members.clone().map(|own| weight(own.chance)).sum());
                given.extend(members.find(|member| {
                    let is_hit = roll <= weight(member.chance);
                    roll -= weight(member.chance);
                    is_hit
                }));
            }
        }
        given
    }

    /// Makes the slices. Each has its share of what was in the whole, and all that was attached to it.
    fn share_out(
        world: &mut WorldState,
        whole: (EntityId, Name),
        def: &EntityDef,
        count: Count,
    ) -> Option<()> {
        let found = world.entity(whole.0)?;
        let (at, data) = (found.position(), found.item().attached().clone());
        let volume = found.solution(whole.1).map(|own| own.volume()).unwrap_or_default();
        let share = volume.share(1, i64::try_from(count.0).ok().filter(|&count| count > 0)?);
        for _ in 0..count.0 {
            let slice = world.spawn(def.kind, at.into(), None)?;
            let made = world.entity(slice)?;
            let (slot, usual) =
                (made.slot(), made.solution(whole.1).map(|own| own.reagents.clone()));
            data.iter().for_each(|(key, value)| world.attach(slot, key, Some(value)));
            for (reagent, held) in usual.into_iter().flatten() {
                world.add_reagent(slice, whole.1, reagent, Quantity::ZERO - held);
            }
            world.pour_between(whole, (slice, whole.1), Some(share));
        }
        Some(())
    }
}

impl Mechanism for Refinable {
    fn offer(&self, target: EntityRef<'_>, click: Click) -> Option<Offer> {
        (click.item != Some(click.target) && self.tool.fits(target.world(), click)).then(|| {
            self.check_ready(target)
                .map_or_else(Offer::Refused, |()| Offer::Work(name!("refine"), self.tool))
        })
    }

    fn perform(&self, world: &mut WorldState, Click { user, target, .. }: Click) {
        let (rules, Some(found)) = (Arc::clone(world.rules()), world.entity(target)) else {
            return;
        };
        let (at, pockets) = (found.position(), &rules[found.kind()].containers);
        for pocket in pockets.iter().filter(|own| own.access != Access::Sealed) {
            world.empty_container(target, pocket.name);
        }
        for result in self.roll(world) {
            let Some(def) = rules.entity(result.prototype) else { continue };
            let count = world.random(result.amount.0, result.amount.1);
            match self.shared {
                Some(solution) => _ = Self::share_out(world, (target, solution), def, count),
                None => world.stock(def.kind, count * result.each(def), at.into()),
            }
        }
        world.delete(target, Loss::Consumed);
        world.raise(Crafted { user });
    }
}

fn refinable(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let quality = node.field_or("qualityNeeded", "Welding".into())?;
    let mut own = Refinable::listed(
        quality,
        node.field_or("refineTime", Seconds::whole(2))?,
        node,
        "refineResult",
    )?;
    own.tool.fuel = node.field_or("refineFuel", Quantity::units(3))?;
    def.add_mechanism(own);
    Ok(())
}

fn sliceable(node: &Node, def: &mut EntityDef, reader: &mut Reader<'_>) -> Result<(), ValueError> {
    let Some(written) = node.get("slice").filter(|own| !own.is_null()) else { return Ok(()) };
    let count: u32 = node.field_or("count", 5)?;
    if count > limits::SLOTS {
        let expected = format!("a count up to {}, the limit", limits::SLOTS);
        return Err(node.get("count").unwrap_or(node).expected(expected));
    }
    let slices = vec![Refined::exactly(written.read()?, Count(count.into()))];
    let food = ["Edible", "Food"].into_iter().find_map(|name| reader.prototype().component(name));
    let shared = food.map_or(Ok(name!("food")), |own| own.field_or("solution", name!("food")))?;
    let own = Refinable::new(
        name!("Knife"),
        node.field_or("sliceTime", Seconds::whole(1))?,
        slices,
        written.span(),
    );
    def.add_mechanism(Refinable { shared: Some(shared), ..own });
    Ok(())
}

fn butcherable(node: &Node, def: &mut EntityDef, _: &mut Reader<'_>) -> Result<(), ValueError> {
    let ways = [("Knife", Some(false)), ("Spike", Some(true)), ("Gibber", None)];
    let way = node.get("butcheringType").map_or(Ok(Some(false)), |own| own.choice(&ways))?;
    if let Some(needs_spike) = way {
        let time = node.field_or("butcherDelay", Seconds::whole(8))?;
        def.add_mechanism(Refinable {
            needs_spike,
            ..Refinable::listed(name!("Sharp"), time, node, "spawned")?
        });
    }
    Ok(())
}

/// Makes an item a tool of a quality, in each of its modes.
fn add_quality(def: &mut EntityDef, quality: Name) {
    if def.is_item && def.tool.modes.is_empty() {
        def.tool.modes.push(Vec::new());
    }
    def.tool.modes.iter_mut().for_each(|mode| mode.push(quality));
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("ToolRefinable", refinable)
        .component("WelderRefinable", refinable)
        .component("SliceableFood", sliceable)
        .component("Butcherable", butcherable)
        .component("Log", |node, def, _| {
            let plank = node.field_or("spawnedPrototype", name!("MaterialWoodPlank1"))?;
            let planks = vec![Refined::exactly(plank, node.field_or("spawnCount", Count(2))?)];
            def.add_mechanism(Refinable::new(name!("Sharp"), Seconds::ZERO, planks, node.span()));
            Ok(())
        })
        .component("KitchenSpike", |_, def, _| {
            def.make_station();
            Ok(())
        })
        .component("Sharp", |_, def, _| {
            add_quality(def, name!("Sharp"));
            Ok(())
        })
        .component("Utensil", |node, def, _| {
            let types = node.optional::<Node>("types")?.map(|own| own.flags()).transpose()?;
            if types.is_some_and(|types| types.contains(&"Knife")) {
                add_quality(def, name!("Knife"));
            }
            Ok(())
        });
}
