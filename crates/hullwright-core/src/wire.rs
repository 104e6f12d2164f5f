//! The [view stream](crate::view) as compact bytes, for a reliable, ordered connection.
//!
//! A name is spelt out once and is a number from then on. An entity is named in full when it comes
//! into view or leaves it, and otherwise by how far its index is from that of the change before.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::view::{EntityView, Ghost, Pose, Progress, ViewBatch, ViewChange};
use crate::{Count, EntityId, GridId, GridPose, Name, NameMap, Tick, Tile, Value};

/// A place in the table of names.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Word(u32);

/// An entity's index, less that of the entity before it in the packet.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hop(i64);

#[derive(Serialize, Deserialize)]
struct Packet {
    tick: Tick,
    first_word: Word,
    words: Vec<Name>,
    changes: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
enum Change {
    Grid(GridId, GridPose),
    Tile(Tile, Option<Word>),
    Spawned(EntityId, Word, Pose, Count, Option<Ghost>, Vec<Progress>, Vec<(Word, Datum)>),
    Removed(EntityId),
    Placed(Hop, Pose),
    Counted(Hop, Count),
    Progress(Hop, Vec<Progress>),
    Appearance(Hop, Word, Datum),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Datum {
    Absent,
    False,
    True,
    Int(i64),
    Text(Word),
}

/// Encodes the batches of one world. One serves any number of clients.
#[derive(Clone, Debug, Default)]
pub struct Encoder {
    words: NameMap<u32>,
    table: Vec<Name>,
    /// How much of the table every client has.
    announced: usize,
}

impl Encoder {
    /// The bytes of a batch that goes to every client.
    pub fn encode(&mut self, batch: &ViewBatch) -> Vec<u8> {
        let bytes = self.pack(batch, self.announced);
        self.announced = self.table.len();
        bytes
    }

    /// The bytes of the first batch for a client that joins, with all the names that it has missed.
    pub fn encode_for_newcomer(&mut self, batch: &ViewBatch) -> Vec<u8> {
        self.pack(batch, 0)
    }

    fn pack(&mut self, batch: &ViewBatch, first_word: usize) -> Vec<u8> {
        let mut last = 0;
        let mut hop = |id: &EntityId| {
            Hop(id.index() as i64 - std::mem::replace(&mut last, id.index() as i64))
        };
        let changes = batch.changes.iter().map(|change| match change {
            ViewChange::Grid(grid, pose) => Change::Grid(*grid, *pose),
            ViewChange::Tile(tile, floor) => {
                Change::Tile(*tile, floor.map(|floor| self.word(floor)))
            }
            ViewChange::Spawned(id, view) => {
                let data = view
                    .appearance
                    .iter()
                    .map(|(k, v)| (self.word(k), self.datum(Some(v))))
                    .collect();
                let prototype = self.word(view.prototype);
                Change::Spawned(
                    *id,
                    prototype,
                    view.pose,
                    view.count,
                    view.ghost,
                    view.progress.clone(),
                    data,
                )
            }
            ViewChange::Removed(id) => Change::Removed(*id),
            ViewChange::Placed(id, pose) => Change::Placed(hop(id), *pose),
            ViewChange::Counted(id, count) => Change::Counted(hop(id), *count),
            ViewChange::Progress(id, bars) => Change::Progress(hop(id), bars.clone()),
            ViewChange::Appearance(id, key, value) => {
                Change::Appearance(hop(id), self.word(*key), self.datum(*value))
            }
        });
        let changes = changes.collect();
        let words = self.table[first_word..].to_vec();
        let packet =
            Packet { tick: batch.tick, first_word: Word(first_word as u32), words, changes };
        postcard::to_stdvec(&packet).expect("a packet is plain data")
    }

    fn word(&mut self, name: Name) -> Word {
        Word(*self.words.entry(name).or_insert_with(|| {
            self.table.push(name);
            self.table.len() as u32 - 1
        }))
    }

    fn datum(&mut self, value: Option<Value>) -> Datum {
        match value {
            None => Datum::Absent,
            Some(Value::Bool(false)) => Datum::False,
            Some(Value::Bool(true)) => Datum::True,
            Some(Value::Int(number)) => Datum::Int(number),
            Some(Value::Text(text)) => Datum::Text(self.word(text)),
        }
    }
}

/// Why bytes are not a batch. The stream cannot go on after one: join again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// They are not a packet at all.
    #[error("the packet is damaged")]
    Damaged,
    /// They refer to a name or an entity that no earlier packet brought.
    #[error("an earlier packet was missed")]
    OutOfStep,
}

/// Decodes the packets that one client gets, in order.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    table: Vec<Name>,
    entities: HashMap<i64, EntityId>,
}

impl Decoder {
    /// The batch in a packet.
    ///
    /// # Errors
    /// If it is damaged, or one before it was missed.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<ViewBatch, DecodeError> {
        let packet: Packet = postcard::from_bytes(bytes).map_err(|_| DecodeError::Damaged)?;
        let known = self.table.len().checked_sub(packet.first_word.0 as usize);
        self.table.extend(packet.words.iter().skip(known.ok_or(DecodeError::OutOfStep)?));
        let mut last = 0;
        let changes: Option<_> =
            packet.changes.into_iter().map(|change| self.change(change, &mut last)).collect();
        Ok(ViewBatch { tick: packet.tick, changes: changes.ok_or(DecodeError::OutOfStep)? })
    }

    fn change(&mut self, change: Change, last: &mut i64) -> Option<ViewChange> {
        let mut entity = |Hop(hop)| {
            *last = last.checked_add(hop)?;
            self.entities.get(last).copied()
        };
        Some(match change {
            Change::Grid(grid, pose) => ViewChange::Grid(grid, pose),
            Change::Tile(tile, None) => ViewChange::Tile(tile, None),
            Change::Tile(tile, Some(floor)) => ViewChange::Tile(tile, Some(self.name(floor)?)),
            Change::Spawned(id, prototype, pose, count, ghost, progress, data) => {
                let entries = data
                    .into_iter()
                    .map(|(key, datum)| Some((self.name(key)?, self.value(datum)??)));
                let (prototype, appearance) =
                    (self.name(prototype)?, entries.collect::<Option<_>>()?);
                self.entities.insert(id.index() as i64, id);
                ViewChange::Spawned(
                    id,
                    Box::new(EntityView { prototype, pose, count, ghost, progress, appearance }),
                )
            }
            Change::Removed(id) => {
                if self.entities.get(&(id.index() as i64)) == Some(&id) {
                    self.entities.remove(&(id.index() as i64));
                }
                ViewChange::Removed(id)
            }
            Change::Placed(hop, pose) => ViewChange::Placed(entity(hop)?, pose),
            Change::Counted(hop, count) => ViewChange::Counted(entity(hop)?, count),
            Change::Progress(hop, bars) => ViewChange::Progress(entity(hop)?, bars),
            Change::Appearance(hop, key, datum) => {
                ViewChange::Appearance(entity(hop)?, self.name(key)?, self.value(datum)?)
            }
        })
    }

    fn name(&self, Word(word): Word) -> Option<Name> {
        self.table.get(word as usize).copied()
    }

    fn value(&self, datum: Datum) -> Option<Option<Value>> {
        Some(match datum {
            Datum::Absent => None,
            Datum::False => Some(Value::Bool(false)),
            Datum::True => Some(Value::Bool(true)),
            Datum::Int(number) => Some(Value::Int(number)),
            Datum::Text(word) => Some(Value::Text(self.name(word)?)),
        })
    }
}
