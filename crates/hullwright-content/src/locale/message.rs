use hullwright_core::{Count, Decimal, Name, Quantity};

/// Text that is yet to be put into a language: a Fluent id with its arguments.
///
/// An id that no locale defines shows as itself, so literal text is a message too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// The Fluent id.
    pub id: Name,
    /// The values of its variables.
    pub arguments: Vec<(&'static str, Argument)>,
}

/// The value of a variable in a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// Text, as it is.
    Text(Name),
    /// A number, which can select a plural.
    Number(Decimal),
    /// Another message.
    Message(Message),
    /// The name of the entity prototype with this id.
    EntityName(Name),
}

impl Message {
    /// A message without arguments.
    pub fn new(id: impl Into<Name>) -> Self {
        Self { id: id.into(), arguments: Vec::new() }
    }

    /// Adds an argument.
    #[must_use]
    pub fn with(mut self, variable: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((variable, value.into()));
        self
    }
}

impl From<Name> for Argument {
    fn from(text: Name) -> Self {
        Self::Text(text)
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<Decimal> for Argument {
    fn from(number: Decimal) -> Self {
        Self::Number(number)
    }
}

impl From<Count> for Argument {
    fn from(count: Count) -> Self {
        Self::Number(Decimal::whole(i64::try_from(count.0).unwrap_or(i64::MAX)))
    }
}

impl From<Quantity> for Argument {
    fn from(quantity: Quantity) -> Self {
        Self::Number(quantity.into())
    }
}

/// `text` without the game's markup, such as `[color=cyan]` and `[/color]`.
pub fn strip_markup(text: &str) -> String {
    const TAGS: [&str; 7] = ["color", "bold", "italic", "bolditalic", "font", "head", "mono"];
    let mut pieces = text.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let tag = piece.trim_start_matches('/').split(['=', ' ', ']']).next().unwrap_or_default();
        match piece.split_once(']') {
            Some((_, after)) if TAGS.contains(&tag) => plain.push_str(after),
            _ => plain.extend(["[", piece]),
        }
    }
    plain
}
