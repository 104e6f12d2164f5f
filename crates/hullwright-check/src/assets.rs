use std::sync::{Arc, OnceLock};

use hullwright_content::{Content, Locale};
use hullwright_sprite::Textures;
use hullwright_world::Rules;

/// The pictures and text of some content, each read when it is first wanted. They can serve again after only prototypes were edited.
#[derive(Debug)]
pub struct Assets {
    rules: Arc<Rules>,
    pub(crate) textures: Textures,
    files: OnceLock<Vec<String>>,
    locale: OnceLock<Locale>,
}

impl Assets {
    /// Those of some rules, with nothing read yet.
    pub fn new(rules: &Arc<Rules>) -> Self {
        let textures = Textures::new(Arc::clone(rules.content()));
        Self { rules: Arc::clone(rules), textures, files: OnceLock::new(), locale: OnceLock::new() }
    }

    /// Its RSIs and images.
    pub fn textures(&self) -> &Textures {
        &self.textures
    }

    pub(crate) fn content(&self) -> &Content {
        self.rules.content()
    }

    /// All files under `Textures`, sorted. They are listed, since opening one may overlook a wrong case.
    pub fn files(&self) -> &[String] {
        self.files.get_or_init(|| self.content().resources("Textures"))
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.files().binary_search_by(|known| known.as_str().cmp(path)).is_ok()
    }

    /// Its text in English.
    pub fn locale(&self) -> &Locale {
        self.locale.get_or_init(|| self.rules.locale(Locale::ENGLISH))
    }
}
