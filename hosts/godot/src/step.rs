use foldhash::HashMap;
use godot::prelude::*;
use hullwright::view::ViewChange;
use hullwright::world::Event;
use hullwright_host::Moved;
use hullwright_host::plain::{self, entity_number};

use crate::variant::from_plain;

/// All that one step of a `HullwrightWorld` brought.
///
/// A large colony has hundreds of events in a tick, and making a dictionary of each would take as long as the tick itself.
/// Go through the types here, and get only those that you need.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub(crate) struct HullwrightStep {
    pub(crate) events: Vec<Event>,
    pub(crate) changes: Vec<ViewChange>,
    pub(crate) moved: Vec<Moved>,
}

fn types<T: serde::Serialize>(all: &[T]) -> PackedStringArray {
    let mut made = HashMap::default();
    let types = plain::types_of(all)
        .map(|key| made.entry(key).or_insert_with(|| GString::from(key)).clone());
    Vec::from_iter(types).into()
}

fn nth<T: serde::Serialize>(all: &[T], index: i64) -> VarDictionary {
    let found = usize::try_from(index).ok().and_then(|index| all.get(index));
    found.map(|it| from_plain(it).to()).unwrap_or_else(|| {
        godot_error!("the index {index} is not among the {} of this step", all.len());
        VarDictionary::new()
    })
}

#[godot_api]
impl HullwrightStep {
    /// The `type` of each event, in order.
    #[func]
    fn get_event_types(&self) -> PackedStringArray {
        types(&self.events)
    }

    /// The event at an index.
    #[func]
    fn get_event(&self, index: i64) -> VarDictionary {
        nth(&self.events, index)
    }

    /// The `type` of each change to what can be seen, other than loose things moving about.
    #[func]
    fn get_change_types(&self) -> PackedStringArray {
        types(&self.changes)
    }

    /// The change at an index.
    #[func]
    fn get_change(&self, index: i64) -> VarDictionary {
        nth(&self.changes, index)
    }

    /// The loose things that have moved on the floor.
    #[func]
    fn get_moved_entities(&self) -> PackedInt64Array {
        Vec::from_iter(self.moved.iter().map(|it| entity_number(it.entity).cast_signed())).into()
    }

    /// Where each of those is now, in tiles.
    #[func]
    fn get_moved_positions(&self) -> PackedVector2Array {
        let at = |it: &Moved| {
            Vector2::new(
                plain::tiles(it.position.x.0) as f32,
                -plain::tiles(it.position.y.0) as f32,
            )
        };
        Vec::from_iter(self.moved.iter().map(at)).into()
    }

    /// Which way each faces, in degrees counter-clockwise from south.
    #[func]
    fn get_moved_rotations(&self) -> PackedFloat32Array {
        Vec::from_iter(self.moved.iter().map(|it| it.rotation.degrees().to_f64() as f32)).into()
    }
}
