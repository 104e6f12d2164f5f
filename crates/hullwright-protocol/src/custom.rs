//! A game's own commands, acts, events and refusals.

use std::fmt;

use hullwright_content::{Argument, Message};
use hullwright_core::{Decimal, Name};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::DataError;
use crate::stored::Stored;

/// A type that a game uses as a command, an act, an event or a refusal.
///
/// It is encoded as [`EntityData`](crate::EntityData) is, and may change in the same ways.
pub trait Custom: Serialize + DeserializeOwned {
    /// The name that it travels under, which no other type may have, such as `mygame.fire`.
    const NAME: &'static str;
}

/// Something that can be told to a player in their language.
pub trait PlayerMessage {
    /// What to tell them.
    fn message(&self) -> Message;
}

/// An encoded [`Custom`] value. It can be sent and recorded by code that does not know its type.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload {
    name: Name,
    value: Box<Stored>,
}

impl Payload {
    /// Encodes a value.
    ///
    /// # Panics
    /// As [`Stored::new`].
    pub fn new<T: Custom>(value: &T) -> Self {
        Self { name: T::NAME.into(), value: Box::new(Stored::new(value)) }
    }

    /// The [name](Custom::NAME) of its type.
    pub fn name(&self) -> Name {
        self.name
    }

    /// The value, if it has the name of `T`. That is an error if it does not have the shape of one.
    pub fn read<T: Custom>(&self) -> Option<Result<T, DataError>> {
        (self.name == T::NAME).then(|| self.value.read(T::NAME))
    }
}

impl fmt::Debug for Payload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.name, self.value)
    }
}

/// A game's own reason for a refusal, with its words, so that it can be shown without its type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CustomRefusal {
    payload: Payload,
    text: String,
    message: MessageRecord,
}

impl CustomRefusal {
    pub(crate) fn new<T: Custom + fmt::Display + PlayerMessage>(reason: &T) -> Self {
        let message = MessageRecord::new(reason.message());
        Self { payload: Payload::new(reason), text: reason.to_string(), message }
    }

    /// The reason itself.
    pub fn payload(&self) -> &Payload {
        &self.payload
    }
}

impl fmt::Display for CustomRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl PlayerMessage for CustomRefusal {
    fn message(&self) -> Message {
        self.message.to_message()
    }
}

/// A [`Message`] that can be serialised.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct MessageRecord {
    id: Name,
    arguments: Vec<(Name, ArgumentRecord)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum ArgumentRecord {
    Text(Name),
    Number(Decimal),
    Message(MessageRecord),
    EntityName(Name),
}

impl MessageRecord {
    fn new(Message { id, arguments }: Message) -> Self {
        let record = |argument| match argument {
            Argument::Text(text) => ArgumentRecord::Text(text),
            Argument::Number(number) => ArgumentRecord::Number(number),
            Argument::Message(message) => ArgumentRecord::Message(Self::new(message)),
            Argument::EntityName(id) => ArgumentRecord::EntityName(id),
        };
        let arguments = arguments.into_iter().map(|(key, value)| (key.into(), record(value)));
        Self { id, arguments: arguments.collect() }
    }

    fn to_message(&self) -> Message {
        let argument = |record: &ArgumentRecord| match record {
            ArgumentRecord::Text(text) => Argument::Text(*text),
            ArgumentRecord::Number(number) => Argument::Number(*number),
            ArgumentRecord::Message(message) => Argument::Message(message.to_message()),
            ArgumentRecord::EntityName(id) => Argument::EntityName(*id),
        };
        let arguments = self.arguments.iter().map(|(key, value)| (key.as_str(), argument(value)));
        Message { id: self.id, arguments: arguments.collect() }
    }
}
