//! How the three records that are saved on their own tell their format.
//!
//! Each is written as a struct whose one field is named after the format. Format 1 had no such mark,
//! so a map that starts with any other key is taken for it.

use std::fmt;
use std::marker::PhantomData;

use hullwright_core::{EntityId, GridId, GridPose, Name, Region, Tick};
use rand_pcg::Pcg32;
use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::format1;
use crate::records::{
    AlarmRecord, EntityRecord, Header, RegionSnapshot, Settings, Snapshot, StateRecord,
};

const MARK: &str = "format2";

#[derive(Serialize, Deserialize)]
#[serde(remote = "Snapshot")]
struct SnapshotFields {
    header: Header,
    regions: Vec<RegionSnapshot>,
    unloaded: Vec<(Region, Vec<EntityId>)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Header")]
struct HeaderFields {
    settings: Settings,
    now: Tick,
    random: Pcg32,
    last_entity: u32,
    last_timer: u64,
    grids: Vec<(GridId, GridPose)>,
    data: Vec<(Name, Vec<u8>)>,
    labels: Vec<(Name, EntityId)>,
    alarms: Vec<AlarmRecord>,
    systems: Vec<StateRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RegionSnapshot")]
struct RegionFields {
    region: Region,
    floors: Vec<(u16, Option<Name>)>,
    entities: Vec<EntityRecord>,
    states: Vec<StateRecord>,
}

/// A record that can be read from either format.
trait Versioned: Sized {
    type Format1: DeserializeOwned + Into<Self>;
    type Format2: DeserializeOwned + Into<Self>;
}

macro_rules! versioned {
    ($record:ident, $fields:literal) => {
        const _: () = {
            #[derive(Serialize)]
            struct Marked<'a> {
                #[serde(with = $fields)]
                format2: &'a $record,
            }

            #[derive(Deserialize)]
            #[serde(transparent)]
            struct Unmarked(#[serde(with = $fields)] $record);

            impl From<Unmarked> for $record {
                fn from(Unmarked(record): Unmarked) -> Self {
                    record
                }
            }

            impl Versioned for $record {
                type Format1 = format1::$record;
                type Format2 = Unmarked;
            }

            impl Serialize for $record {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    Marked { format2: self }.serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for $record {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    deserializer.deserialize_struct("Marked", &[MARK], EitherFormat(PhantomData))
                }
            }
        };
    };
}

versioned!(Snapshot, "SnapshotFields");
versioned!(Header, "HeaderFields");
versioned!(RegionSnapshot, "RegionFields");

struct EitherFormat<T>(PhantomData<T>);

impl<'de, T: Versioned> Visitor<'de> for EitherFormat<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved world or a part of one")
    }

    /// Without names, the formats cannot be told apart.
    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let record = fields.next_element::<T::Format2>()?;
        record.map(Into::into).ok_or_else(|| Error::missing_field(MARK))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let Key(first) = fields.next_key()?.ok_or_else(|| Error::missing_field(MARK))?;
        if first != MARK {
            let fields = MapAccessDeserializer::new(Unread { key: Some(first), rest: fields });
            return T::Format1::deserialize(fields).map(Into::into);
        }
        let record = fields.next_value::<T::Format2>()?;
        match fields.next_key()? {
            Some(Key(extra)) => Err(Error::unknown_field(&extra, &[MARK])),
            None => Ok(record.into()),
        }
    }
}

/// The name of a field, which some formats tell from a string.
struct Key(String);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(KeyVisitor)
    }
}

struct KeyVisitor;

impl Visitor<'_> for KeyVisitor {
    type Value = Key;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E>(self, name: &str) -> Result<Key, E> {
        Ok(Key(name.into()))
    }
}

/// A map with its first key put back.
struct Unread<A> {
    key: Option<String>,
    rest: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Unread<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        match self.key.take() {
            Some(key) => seed.deserialize(StringDeserializer::new(key)).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.rest.next_value_seed(seed)
    }
}
