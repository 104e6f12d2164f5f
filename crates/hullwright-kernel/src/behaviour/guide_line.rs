use hullwright_content::{Image, Locale, Message};
use hullwright_core::Count;

/// One line of a recipe's guide. The default is a blank line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GuideLine {
    /// What it says.
    pub text: Option<Message>,
    /// The picture beside it.
    pub icon: Option<Image>,
    /// How many spaces it is indented by.
    pub indent: u8,
    /// Its number. A condition asks for one with `Some(0)`, and the guide fills it in.
    pub number: Option<u32>,
}

impl GuideLine {
    /// A line with a message.
    pub fn new(text: Message) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    /// Adds a picture.
    #[must_use]
    pub fn with_icon(self, icon: Option<Image>) -> Self {
        Self { icon, ..self }
    }

    /// Indents it by one more level.
    #[must_use]
    pub fn indented(self) -> Self {
        Self { indent: self.indent.saturating_add(4), ..self }
    }

    /// Its text in a language, with its number but without markup or indentation.
    pub fn localise(&self, locale: &Locale) -> String {
        match (self.text.clone(), self.number) {
            (None, _) => String::new(),
            (Some(text), None) => locale.plain(&text),
            (Some(text), Some(number)) => locale.plain(
                &Message::new("construction-presenter-step-wrapper")
                    .with("step-number", Count(number.into()))
                    .with("text", text),
            ),
        }
    }
}
