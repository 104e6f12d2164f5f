//! A crewed world for tests, which keeps its own books.

use std::collections::BTreeMap;
use std::sync::Arc;

use hullwright::prelude::*;
use hullwright::world::{Outcome, RegionSnapshot};

use crate::BUILT_IN;

/// A world, with the total of each good as its events tell it.
pub(crate) struct Ship {
    pub(crate) world: World,
    books: BTreeMap<Good, Count>,
    pub(crate) crew: Vec<EntityId>,
    pub(crate) stalls: usize,
}

impl Ship {
    pub(crate) fn new(side: i32) -> Self {
        Self::with_rules(&BUILT_IN, side)
    }

    pub(crate) fn with_rules(rules: &Arc<Rules>, side: i32) -> Self {
        let mut world = World::new(Arc::clone(rules));
        world.apply(Command::lay_floor("Plating", Tile::new(0, 0), Tile::new(side, side))).unwrap();
        Self { world, books: BTreeMap::new(), crew: Vec::new(), stalls: 0 }
    }

    pub(crate) fn hire(&mut self, at: Tile) {
        let hire =
            Command::SpawnActor { prototype: Some("Deckhand".into()), at: at.centre(), hands: 2 };
        self.crew.extend(self.world.create(hire));
    }

    pub(crate) fn stock(&mut self, prototype: &str, count: u64, at: Tile) {
        let (prototype, count) = (prototype.into(), Count(count));
        self.world.apply(Command::Stock { prototype, count, place: at.into() }).unwrap();
    }

    pub(crate) fn order(&mut self, structure: &str, at: Tile) {
        self.world.apply(Command::assign(self.crew[0], build(structure, at))).unwrap();
    }

    pub(crate) fn tick(&mut self) {
        for event in self.world.tick() {
            match event {
                Event::Made { good, count } => *self.books.entry(good).or_default() += count,
                Event::Unmade { good, count, .. } => *self.books.entry(good).or_default() -= count,
                Event::JobStalled { .. } => self.stalls += 1,
                _ => {}
            }
        }
    }

    /// Sends a command and runs some ticks, here and in a world restored from this one, which must agree.
    /// Gives the region that the command unloaded, if any.
    pub(crate) fn play_beside_restored_twin(
        &mut self,
        command: Option<Command>,
        ticks: u8,
    ) -> Option<Box<RegionSnapshot>> {
        let mut twin =
            World::restore(Arc::clone(self.world.rules()), &self.world.snapshot()).unwrap();
        let outcome = command.clone().map(|command| self.world.apply(command));
        assert_eq!(command.map(|command| twin.apply(command)), outcome);
        (0..ticks).for_each(|_| self.tick());
        twin.run(Ticks(ticks.into()));
        assert!(twin.hash() == self.world.hash(), "{}", difference(&twin, &self.world));
        match outcome {
            Some(Ok(Outcome::Unloaded(region))) => Some(region),
            _ => None,
        }
    }

    pub(crate) fn is_astir(&self) -> bool {
        self.crew.iter().any(|&id| self.world.entity(id).is_some_and(EntityRef::is_awake))
    }

    pub(crate) fn work_until_idle(&mut self, seconds: u64) {
        for _ in 0..20 * seconds {
            self.tick();
            if !self.is_astir() {
                return;
            }
        }
        let crew = self.crew.iter().filter_map(|&id| self.world.entity(id)?.status());
        panic!("still at work: {:#?}", crew.map(|status| status.to_string()).collect::<Vec<_>>());
    }

    pub(crate) fn count(&self, id: &str) -> u64 {
        self.books.iter().filter(|(good, _)| good.id() == id).map(|(_, count)| count.0).sum()
    }

    pub(crate) fn check_books(&self) {
        let mut found = BTreeMap::<Good, Count>::new();
        for entity in self.world.entities().filter(|entity| entity.ghost().is_none()) {
            assert!(
                entity.reserved() == Count::ZERO || self.is_astir(),
                "{entity} is still reserved"
            );
            let numbers = entity.all_contents().filter(|item| item.entity().is_none());
            for item in numbers.chain([entity.item()]) {
                *found.entry(item.def().good()).or_default() += item.count();
            }
        }
        let booked = self.books.iter().filter(|(_, count)| **count > Count::ZERO);
        assert_eq!(found, booked.map(|(&good, &count)| (good, count)).collect());
    }
}

pub(crate) fn build(structure: &str, at: Tile) -> Goal {
    Goal::BuildAt { structure: structure.into(), at: at.centre(), facing: Direction::South }
}

/// Two worlds' snapshots around their first difference.
fn difference(a: &World, b: &World) -> String {
    let [a, b] = [a, b].map(|world| format!("{:?}", world.snapshot()));
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let around =
        |text: &str| String::from_iter(text.chars().skip(same.saturating_sub(400)).take(700));
    format!("{}\n{}", around(&a), around(&b))
}
