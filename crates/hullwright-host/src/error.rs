use hullwright::content::{Locale, PackError, Problem};
use hullwright::save::SaveError;
use hullwright::sprite::render::RenderError;
use hullwright::world::{Refusal, RestoreError};

use crate::plain::PlainError;
use crate::{Call, Failure, Finding, Reply};

/// Why a [`Call`] was not carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it means")]
pub enum HostError {
    #[error("no content has been loaded yet")]
    NoContent,
    #[error("the bytes are no call; the library and its bindings must be of one version")]
    NotACall,
    #[error("that is not JSON: {0}")]
    NotJson(#[from] serde_json::Error),
    #[error(transparent)]
    Plain(#[from] PlainError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n\n"))]
    Content(Vec<Problem>),
    #[error(transparent)]
    Restore(#[from] RestoreError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error("`{0}` has no saved world")]
    NoSave(String),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    Diagram(#[from] hullwright_tools::diagram::TooLarge),
    #[error("no layer has had the picture {0} since content was loaded")]
    NoPicture(u32),
    #[error("no scenario has been played since content was loaded")]
    NoFilm,
    #[error("a world has at least one tick a second")]
    NoTicks,
    #[error("a step is at most {} ticks", Call::MOST_TICKS.0)]
    TooLong,
    #[error("a viewport is at most {} tiles across", crate::Viewport::LONGEST_SIDE)]
    TooWide,
    #[error("nobody can build `{0}`: {1}")]
    Unbuildable(hullwright::Name, String),
    #[error("a script can only read the world; it makes changes by returning them")]
    InScript,
}

impl HostError {
    /// The reply that tells of it.
    pub fn into_reply(self, locale: Option<&Locale>) -> Reply {
        let message = self.to_string();
        let (refusal, findings) = match self {
            Self::Refused(refusal) => (Some(refusal), Vec::new()),
            Self::Content(problems) => (None, problems.iter().map(Finding::from).collect()),
            _ => (None, Vec::new()),
        };
        let player_message =
            refusal.as_ref().zip(locale).map(|(it, locale)| locale.plain(&it.message()));
        Reply::Failed { failure: Failure { message, player_message, refusal, findings } }
    }
}
