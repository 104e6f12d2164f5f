//! A bare floor or a map, on any content, with a builder who is handed whatever the work takes.

use std::collections::BTreeMap;

use hullwright::map::{Layout, Map};
use hullwright::prelude::*;
use hullwright::world::crew::{JobId, JobStatus, Stall, Traits};
use hullwright::world::rules::EntityDef;
use hullwright::{Decimal, GridId, GridPose};

use crate::designs::Design;
use crate::packs::BUILDER;
use crate::protocol::Bounds;
use crate::ship::{around, within};

const FLOOR: Bounds = (Tile::new(-20, -20), Tile::new(20, 20));
pub(super) const HINT: &str = "Pick anything under Build and click to place it. Saving a file of the content loads it again. Nothing here is saved.";
/// A job that still lacks something after so many deliveries is left to say so.
const DELIVERIES: u8 = 3;

#[derive(Debug)]
pub(super) struct Sandbox {
    pub(super) floor: Bounds,
    /// The tile that the camera starts on.
    middle: Tile,
    /// Where supplies appear.
    depot: Bounds,
    builder: EntityId,
    deliveries: BTreeMap<JobId, u8>,
}

impl Sandbox {
    pub(super) fn lay_out(world: &mut World) -> Result<Self, Refusal> {
        world.apply(Command::lay_floor(Rules::FLOOR, FLOOR.0, FLOOR.1))?;
        Self::hire(
            world,
            FLOOR,
            Tile::new(0, 0),
            Tile::new(-3, -3),
            (Tile::new(-6, -4), Tile::new(-1, -4)),
        )
    }

    /// The builder starts where players would. Spawn points and other marks for mappers are removed.
    pub(super) fn on_map(world: &mut World, map: &Map, layout: &Layout) -> Result<Self, Refusal> {
        let main = layout.grids.iter().find(|own| *own.1 == GridId::MAIN).map(|own| *own.0);
        let tiles = map.grids().iter().filter(|it| Some(it.uid) == main).flat_map(|it| &it.tiles);
        let tiles = Vec::from_iter(tiles.map(|it| Tile::new(it.x, it.y)));
        let floor = around(tiles.iter().copied()).ok_or(Refusal::NothingHappens)?;
        let starts = world
            .entities()
            .filter(|it| it.def().has_component("SpawnPoint"))
            .map(|it| it.position().tile());
        let start = starts
            .chain(tiles)
            .find(|&it| it.grid == GridId::MAIN && world.is_standing_room(it))
            .unwrap_or(floor.0);
        let markers = Vec::from_iter(
            world.entities().filter(|it| it.def().has_component("Marker")).map(EntityRef::id),
        );
        markers.into_iter().for_each(|entity| _ = world.apply(Command::Delete { entity }));
        world.apply(Command::SetGrid { grid: GridId::MAIN, pose: GridPose::default() })?;
        Self::hire(world, floor, start, start, (start, start))
    }

    pub(super) fn focus(&self) -> Bounds {
        (self.middle.offset(-6, -4), self.middle.offset(6, 4))
    }

    fn hire(
        world: &mut World,
        floor: Bounds,
        middle: Tile,
        start: Tile,
        depot: Bounds,
    ) -> Result<Self, Refusal> {
        let builder = world.create(Command::SpawnActor {
            prototype: Some(BUILDER.into()),
            at: start.centre(),
            hands: 2,
        })?;
        let traits = Traits { speed: Decimal::whole(8), carry: 100, range: 100 };
        world.apply(Command::Enlist { entity: builder, traits: Some(traits) })?;
        Ok(Self { floor, middle, depot, builder, deliveries: BTreeMap::new() })
    }

    pub(super) fn supply(&self, world: &mut World, design: &Design) {
        let rules = world.rules().clone();
        for (def, count) in design.needs(&rules) {
            let carried =
                || world.entity(self.builder).into_iter().flat_map(EntityRef::all_contents);
            let has_one = carried()
                .chain(within(world, self.depot).map(EntityRef::item))
                .any(|item| item.def().id == def.id);
            if count.is_some() || !has_one {
                deliver(world, self.depot, def, count.unwrap_or(Count::ONE));
            }
        }
    }

    /// Has one more of an item made, to be carried.
    pub(super) fn order(&self, world: &mut World, item: Name) -> Result<(), Refusal> {
        let carried = world.entity(self.builder).into_iter().flat_map(EntityRef::all_contents);
        let count: Count =
            carried.filter(|held| held.def().usual == item).map(|held| held.count()).sum();
        world.apply(Command::assign(self.builder, Goal::have(item, count + Count::ONE))).map(drop)
    }

    /// While the builder is idle, delivers what one job lacks.
    pub(super) fn tick(&mut self, world: &mut World) {
        if !world.now().0.is_multiple_of(10)
            || world.entity(self.builder).is_none_or(EntityRef::is_awake)
        {
            return;
        }
        self.deliveries.retain(|&job, _| world.job(job).is_some());
        let mut hopeful =
            world.jobs().filter(|job| self.deliveries.get(&job.id()) < Some(&DELIVERIES));
        let Some((job, status)) = hopeful.next().map(|job| (job.id(), job.status())) else {
            return;
        };
        drop(hopeful);
        *self.deliveries.entry(job).or_default() += 1;
        let (JobStatus::Stalled(Stall::Lacks(items)), rules) = (status, world.rules().clone())
        else {
            return;
        };
        for (name, count) in items {
            if let Some(def) = rules
                .recipe_book()
                .find(name, &rules)
                .ok()
                .and_then(|item| rules.recipe_book().example_of(item, &rules))
            {
                deliver(
                    world,
                    self.depot,
                    def,
                    if def.tool.modes.is_empty() { count } else { Count::ONE },
                );
            }
        }
    }
}

fn deliver(world: &mut World, depot: Bounds, def: &EntityDef, count: Count) {
    let free = depot.0.through(depot.1).filter(|&tile| world.is_standing_room(tile));
    let tile = free.min_by_key(|&tile| world.entities_on(tile).count()).unwrap_or(depot.0);
    // If this is refused, the job goes on saying what it lacks.
    _ = world.apply(Command::Stock { prototype: def.id, count, place: tile.into() });
}
