//! The world before building begins: empty space, and beside it crew with their tools and the stockpile.

use std::collections::{BTreeMap, BTreeSet};

use hullwright_core::view::Place;
use hullwright_core::{Count, EntityId, Name, Rect, Tile};
use hullwright_world::behaviour::Want;
use hullwright_world::crew::Traits;
use hullwright_world::mechanisms::Welder;
use hullwright_world::planning::Thing;
use hullwright_world::prelude::*;
use hullwright_world::rules::EntityDef;
use hullwright_world::{Command, INVENTORY, Refusal, Rules, World};

use super::placers::{BUILDER, open_space};
use super::tasks::Tasks;

/// Tiles of space around the grid, and between it and the yard.
const MARGIN: i32 = 2;
/// Stacks or single items on one tile of the stockpile.
const PILE: u64 = 40;
/// What the game's engineers have room for, in a backpack, a belt and their pockets.
const CARRY: u32 = 24;

/// What some tasks take.
#[derive(Default)]
struct Bill {
    goods: BTreeMap<Name, Count>,
    /// One set for each crew member.
    tools: BTreeSet<Name>,
}

impl Bill {
    fn of(tasks: &Tasks<'_>) -> Self {
        let (rules, book) = (tasks.rules, tasks.rules.recipe_book());
        let (mut bill, mut needs) = (Self::default(), BTreeMap::<_, Count>::new());
        for task in &tasks.all {
            let Some(Ok(inputs)) = book.bill(task.recipe.id, task.board(rules)) else { continue };
            inputs
                .goal()
                .into_iter()
                .for_each(|(item, count)| *needs.entry(item).or_default() += count);
        }
        for (item, count) in needs {
            match book.thing(item) {
                Thing::Carried(Want::Item(filter)) => {
                    let mut all = rules.ingredients(filter).into_iter();
                    bill.add(all.find(|def| def.stack.is_none_or(|it| !it.unlimited)), count);
                }
                &Thing::Carried(Want::Tool(quality)) => {
                    bill.tools.extend(rules.tools(quality).first().map(|def| def.id));
                }
                &Thing::Burn(quality) => {
                    let tool = rules.tools(quality).first().copied();
                    let tank =
                        tool.and_then(|def| Some(def.mechanism::<Welder>()?.fuel_at_spawn(def)));
                    // A welder is put aside once it has too little for the next seam.
                    let usable = tank.map_or(1, |fuel| fuel.whole_down().0 / 2).max(1);
                    bill.add(tool, Count(count.0.div_ceil(usable)));
                }
                _ => {}
            }
        }
        bill
    }

    fn add(&mut self, def: Option<&EntityDef>, count: Count) {
        def.into_iter().for_each(|def| *self.goods.entry(def.id).or_default() += count);
    }

    /// What goes on each tile.
    fn piles(&self, rules: &Rules) -> Vec<(Name, Count)> {
        let mut piles = Vec::new();
        for (&id, &Count(total)) in &self.goods {
            let most = rules.entity(id).map_or(1, |def| def.max_count().0).saturating_mul(PILE);
            piles
                .extend((0..total.div_ceil(most)).map(|n| (id, Count(most.min(total - n * most)))));
        }
        piles
    }
}

/// Gives the crew, and adds what they and the stockpile have to `total`.
pub(super) fn prepare(
    world: &mut World,
    tasks: &Tasks<'_>,
    crew: usize,
    total: &mut BTreeMap<Name, Count>,
) -> Result<Vec<EntityId>, Refusal> {
    let bill = Bill::of(tasks);
    let piles = bill.piles(tasks.rules);
    let (low, high) =
        tasks.parts.iter().fold((tasks.parts[0].at, tasks.parts[0].at), |(low, high), part| {
            let Tile { x, y, .. } = part.at;
            (Tile::new(low.x.min(x), low.y.min(y)), Tile::new(high.x.max(x), high.y.max(y)))
        });
    let (low, high) = (low.offset(-MARGIN, -MARGIN), high.offset(MARGIN, MARGIN));
    world.apply(Command::lay_floor(open_space(), low, high))?;
    for &(at, floor) in &tasks.ground {
        world.apply(Command::lay_floor(floor, at, at))?;
    }

    let rows = (piles.len() + crew).div_ceil((high.x - low.x + 1).unsigned_abs() as usize);
    let yard = Rect::new(
        low.offset(0, -i32::try_from(rows).unwrap_or(i32::MAX)),
        Tile::new(high.x, low.y - 1),
    );
    world.apply(Command::lay_floor(Rules::FLOOR, yard.low(), yard.high()))?;
    let mut places = Vec::from_iter(yard.tiles());
    places.sort_by_key(|tile| (tile.x - low.x.midpoint(high.x)).abs());
    let (for_stock, for_crew) = places.split_at(piles.len());
    for (&(prototype, count), &at) in piles.iter().zip(for_stock) {
        world.apply(Command::Stock { prototype, count, place: at.into() })?;
        *total.entry(prototype).or_default() += count;
    }
    let hire = |&at: &Tile| {
        let entity = world.create(Command::SpawnActor {
            prototype: Some(BUILDER.into()),
            at: at.into(),
            hands: 2,
        })?;
        world.apply(Command::Enlist {
            entity,
            traits: Some(Traits { carry: CARRY, ..Traits::default() }),
        })?;
        for &tool in &bill.tools {
            world.apply(Command::spawn(tool, Place::Inside(entity, INVENTORY.into())))?;
            *total.entry(tool).or_default() += Count::ONE;
        }
        Ok(entity)
    };
    for_crew.iter().take(crew).map(hire).collect()
}
