//! Loading packs.

use std::collections::HashSet;
use std::sync::Arc;

use hullwright::content::{Content, Locale, MemoryFiles, Pack, Problem};
use hullwright::sprite::Art;
use hullwright::world::{Registry, Rules};

use crate::scripts::ScriptNames;
use crate::{HostError, PackSource};

/// The content that is in use.
pub(crate) struct Loaded {
    pub(crate) rules: Arc<Rules>,
    pub(crate) registry: Registry,
    pub(crate) locale: Arc<Locale>,
    pub(crate) art: Art,
}

fn open(source: PackSource) -> Result<Pack, HostError> {
    Ok(match source {
        PackSource::BuiltIn => hullwright::built_in_pack(),
        PackSource::Folder { path } => Pack::open(path)?,
        PackSource::Files { files } => {
            Pack::new(MemoryFiles::from_iter(files.into_iter().map(|it| (it.path, it.contents))))
        }
    })
}

impl Loaded {
    pub(crate) fn new(
        mut sources: Vec<PackSource>,
        language: Option<&str>,
        scripts: &ScriptNames,
    ) -> Result<Self, HostError> {
        if sources.is_empty() {
            sources.push(PackSource::BuiltIn);
        }
        let packs = sources.into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let mut registry = hullwright::registry();
        scripts.register(&mut registry);
        let rules = Arc::new(Rules::compile(Content::load(&packs), &registry));
        let locale = Arc::new(rules.locale(language.unwrap_or(Locale::ENGLISH)));
        Ok(Self { art: hullwright::pictures::art(rules.content()), rules, registry, locale })
    }

    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.rules.problems().iter().chain(self.locale.problems())
    }

    /// The errors that it has and older content has not.
    pub(crate) fn errors_since(&self, older: &Self) -> Vec<Problem> {
        let known: HashSet<_> = older.problems().map(Problem::identity).collect();
        self.problems()
            .filter(|it| it.is_error() && !known.contains(&it.identity()))
            .cloned()
            .collect()
    }
}
