//! The appearance data of a belt, a box or a shelf that shows what is in it.

use hullwright_content::{Node, Prototype};
use hullwright_core::appearance::{Appearance, StackVisuals};
use hullwright_core::{Count, Name, appearance_keys};
use hullwright_world::behaviour::{Mechanism, Whitelist};
use hullwright_world::{EntityRef, Registry};

use crate::loot::LootReader;

appearance_keys! {
    /// A number, from 0 for empty.
    pub(crate) enum StorageFillVisuals { FillLevel }
}

/// The key of the bool that shows one layer of an `ItemMapper`.
pub(crate) fn mapped_key(layer: Name) -> Name {
    Name::new(&format!("enum.StorageMapVisuals.{layer}"))
}

#[derive(Debug)]
enum Sign {
    /// Whether there are so many, from the first count to the second.
    Layer(Name, [Count; 2]),
    /// How many there are, of at most so many.
    Number(Option<i64>),
    /// Which of so many levels the storage is filled to, if so many items fill it.
    Level(u64, u64),
}

#[derive(Debug)]
struct Tally {
    /// What it is sure to come with. The host spawns that, so until it has anything it is shown with this.
    loot: Vec<(Name, Count)>,
    signs: Vec<(Option<Whitelist>, Sign)>,
}

impl Mechanism for Tally {
    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        let mut held = Vec::from_iter(entity.all_contents().map(|item| (item.def(), Count::ONE)));
        if held.is_empty() {
            let rules = entity.world().rules();
            held.extend(
                self.loot.iter().filter_map(|&(id, count)| Some((rules.entity(id)?, count))),
            );
        }
        for (list, sign) in &self.signs {
            let admitted =
                held.iter().filter(|own| list.as_ref().is_none_or(|it| it.admits_def(own.0)));
            let count: Count = admitted.map(|own| own.1).sum();
            match *sign {
                Sign::Layer(key, [least, most]) => {
                    appearance.set(key, (least..=most).contains(&count))
                }
                Sign::Number(most) => {
                    appearance.set(StackVisuals::Actual, count.0.cast_signed());
                    appearance.put(StackVisuals::MaxCount, most.map(Into::into));
                }
                Sign::Level(levels, room) => {
                    let level = match count.0 {
                        used if used >= room => levels,
                        used => (used * levels.saturating_sub(1)).div_ceil(room),
                    };
                    appearance.set(StorageFillVisuals::FillLevel, level.cast_signed());
                }
            }
        }
    }
}

fn tally(entity: Prototype<'_>, signs: Vec<(Option<Whitelist>, Sign)>) -> Tally {
    let loot = LootReader::new(entity.content()).within(entity);
    Tally { loot: loot.into_iter().map(|own| (own.id, own.least)).collect(), signs }
}

/// How many small items, of two cells each, fit a storage's grid.
fn room_in(entity: Prototype<'_>) -> u64 {
    let boxes =
        entity.component("Storage").and_then(|it| it.get("grid")).map_or(&[][..], Node::items);
    let cells = boxes.iter().filter_map(|own| {
        let sides = own
            .text()?
            .split(',')
            .map(|it| it.trim().parse().ok())
            .collect::<Option<Vec<i16>>>()?;
        let [left, top, right, bottom] = sides.try_into().ok()?;
        Some((u64::from(right.abs_diff(left)) + 1) * (u64::from(bottom.abs_diff(top)) + 1))
    });
    (cells.sum::<u64>() / 2).max(1)
}

pub(crate) fn register(registry: &mut Registry) {
    registry.component("ItemMapper", |node, def, reader| {
        let signs = node.pairs::<Node>("mapLayers")?.into_iter().map(|(layer, own)| {
            let counts =
                [own.field_or("minCount", Count::ONE)?, own.field_or("maxCount", Count::MAX)?];
            Ok((own.optional("whitelist")?, Sign::Layer(mapped_key(layer), counts)))
        });
        def.add_mechanism(tally(reader.prototype(), signs.collect::<Result<_, _>>()?));
        Ok(())
    });
    registry.component("ItemCounter", |node, def, reader| {
        let sign = (node.optional("count")?, Sign::Number(node.optional("amount")?));
        def.add_mechanism(tally(reader.prototype(), vec![sign]));
        Ok(())
    });
    registry.component("StorageFillVisualizer", |node, def, reader| {
        let (levels, entity) =
            (node.field::<u32>("maxFillLevels")?.saturating_sub(1), reader.prototype());
        def.add_mechanism(tally(entity, vec![(None, Sign::Level(levels.into(), room_in(entity)))]));
        Ok(())
    });
}
