//! The cargo library on its own: a game with its own items and slots feeds a furnace from a chest.
//!
//! Run it with `cargo run -p hullwright-cargo --example own_slots`.

use hullwright_cargo::{
    Block, CargoError, Count, Face, Group, Host, Link, Machine, MachineKind, Network, Role,
    Settings, SlotId, Tile,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Stone,
    Coal,
}

const CHEST: [SlotId; 2] = [SlotId(0), SlotId(1)];
const IN_EXTRACTOR: SlotId = SlotId(2);
const FUEL: SlotId = SlotId(3);

/// The game's own state. The network only ever asks it, and tells it what to move.
struct Game([Option<(Item, Count)>; 4]);

impl Host for Game {
    type Item = Item;

    fn stack(&self, slot: SlotId) -> Option<(Item, Count)> {
        self.0[slot.0 as usize]
    }

    fn limit(&self, slot: SlotId, item: &Item) -> Count {
        if slot == FUEL && *item != Item::Coal { Count::ZERO } else { Count(64) }
    }

    fn remove(&mut self, slot: SlotId, count: Count) {
        let left = self.stack(slot).map(|(item, held)| (item, held - count));
        self.0[slot.0 as usize] = left.filter(|&(_, left)| left > Count::ZERO);
    }

    fn insert(&mut self, slot: SlotId, item: &Item, count: Count) {
        self.0[slot.0 as usize].get_or_insert((*item, Count::ZERO)).1 += count;
    }

    fn connect(&mut self, link: Link) -> bool {
        println!("linking {} to {}", link.tile, link.other());
        true
    }
}

fn main() -> Result<(), CargoError> {
    let mut game = Game([Some((Item::Stone, Count(9))), Some((Item::Coal, Count(3))), None, None]);
    let mut network = Network::new(Settings::default());

    // chest, extractor, duct, duct, inserter, furnace
    let extractor =
        Machine::Extractor { group: None, samples: vec![Item::Coal], is_whitelist: true };
    for (x, block) in [
        (0, Block::new([Group::new("inventory", Role::Both, CHEST)])),
        (1, Block::machine(extractor, Face::East, &[IN_EXTRACTOR])?),
        (4, Block::machine(Machine::new(MachineKind::Inserter), Face::West, &[])?),
        (5, Block::new([Group::new("fuel", Role::Input, [FUEL])])),
    ] {
        network.place_block(&mut game, Tile::new(x, 0), block)?;
    }
    let outlet = Tile::new(1, 0);
    for x in [2, 3] {
        network.place_duct(&mut game, Tile::new(x, 0))?;
        (0..100).for_each(|_| network.tick(&mut game));
        println!(
            "fuel: {:?}; the extractor says: {}",
            game.stack(FUEL),
            network.status(&game, outlet, Face::East)
        );
    }

    // The line is asleep now, so the game must say when it writes a slot itself.
    game.insert(CHEST[1], &Item::Coal, Count(2));
    network.slot_changed(&mut game, CHEST[1]);
    (0..100).for_each(|_| network.tick(&mut game));
    assert_eq!(game.stack(FUEL), Some((Item::Coal, Count(5))));

    for display in network.take_displays().added {
        let (centre, size) = display.centre_and_size();
        println!("draw a box of {size:?} at {centre:?}");
    }
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
