//! The size of appearance changes on the wire.

use hullwright::prelude::*;
use hullwright::wire::Encoder;
use hullwright::{Value, view::ViewBatch};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::report;

const ENTITIES: i32 = 1_000_000;
const BATCH: usize = 1000;

pub(crate) fn run() {
    let mut world = World::new(hullwright::load(&[hullwright::built_in_pack()]));
    let mut spawn = |n| {
        world.drain_events();
        world.create(Command::spawn("ComputerFrame", Tile::new(n % 1000, n / 1000))).unwrap()
    };
    let entities: Vec<_> = (0..ENTITIES).map(&mut spawn).collect();
    let mut encoder = Encoder::default();
    encoder.encode(&world.take_view());

    let mut random = Pcg32::seed_from_u64(1);
    let mut batch = |size: usize| -> ViewBatch {
        for _ in 0..size {
            let (entity, roll) =
                (entities[random.next_u32() as usize % entities.len()], random.next_u32());
            let (key, value) = match roll % 3 {
                0 => ("enum.LockVisuals.Locked", Value::Bool(roll & 8 == 0)),
                1 => ("enum.StackVisuals.Actual", Value::Int((roll / 3 % 100).into())),
                _ => (
                    "enum.ConstructionVisuals.Key",
                    ["fitted", "wired", "glazed"][(roll / 3 % 3) as usize].into(),
                ),
            };
            world
                .apply(Command::SetAppearance { entity, key: key.into(), value: Some(value) })
                .unwrap();
        }
        world.take_view()
    };
    // The first batch carries the table of names, which is not counted.
    encoder.encode(&batch(BATCH));
    let sizes = (0..100)
        .map(|_| batch(BATCH))
        .map(|batch| (encoder.encode(&batch).len(), batch.changes.len()));
    let (bytes, changes) = sizes.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    report("appearance.bytes_per_change", bytes as f64 / changes as f64);
}
