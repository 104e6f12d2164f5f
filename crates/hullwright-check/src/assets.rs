use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use hullwright_content::schema::Schema;
use hullwright_content::{Content, Locale, Prototype};
use hullwright_core::{Name, NameMap};
use hullwright_sprite::Textures;
use hullwright_world::Rules;

/// The pictures, text and schema of some content, each read when it is first wanted. They can serve again after only prototypes were edited.
#[derive(Debug)]
pub struct Assets {
    rules: Arc<Rules>,
    pub(crate) textures: Textures,
    files: OnceLock<Arc<[String]>>,
    /// The files under each other folder of `Resources` that has been asked for.
    others: Mutex<HashMap<String, Arc<[String]>>>,
    locale: OnceLock<Locale>,
    messages: OnceLock<NameMap<()>>,
    declared: OnceLock<Schema>,
    with_code: OnceLock<Schema>,
}

impl Assets {
    /// Those of some rules, with nothing read yet.
    pub fn new(rules: &Arc<Rules>) -> Self {
        let textures = Textures::new(Arc::clone(rules.content()));
        let (files, others, locale, messages, declared, with_code) = Default::default();
        let rules = Arc::clone(rules);
        Self { rules, textures, files, others, locale, messages, declared, with_code }
    }

    /// What the registered systems and Hullwright's own readers declare.
    pub fn declared_schema(&self) -> &Schema {
        self.declared.get_or_init(|| {
            let mut schema = self.rules.declared_schema();
            hullwright_sprite::describe(&mut schema);
            hullwright_shipyard::describe(&mut schema);
            schema
        })
    }

    /// That, with all that the content's C# declares if it has any.
    pub fn schema(&self) -> &Schema {
        let declared = self.declared_schema();
        let code = self.content().code();
        code.map_or(declared, |code| self.with_code.get_or_init(|| code.schema(declared)))
    }

    /// The one of the two that a prototype is written for.
    pub fn schema_of(&self, prototype: Prototype<'_>) -> &Schema {
        prototype.code().map_or_else(|| self.declared_schema(), |_| self.schema())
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
        self.files.get_or_init(|| self.content().resources("Textures").into())
    }

    /// The same for any folder of `Resources`.
    pub(crate) fn files_in(&self, folder: &str) -> Arc<[String]> {
        let list = || self.content().resources(folder).into();
        if folder == "Textures" {
            return Arc::clone(self.files.get_or_init(list));
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(others.entry(folder.into()).or_insert_with(list))
    }

    /// The ids of the messages that its files define in English.
    pub(crate) fn messages(&self) -> &NameMap<()> {
        let locale = self.locale();
        self.messages.get_or_init(|| {
            let all = locale.definitions().into_iter().filter(|it| !it.is_term);
            all.map(|it| (Name::new(it.id), ())).collect()
        })
    }

    pub(crate) fn has_message(&self, id: &str) -> bool {
        self.locale().has(id) || Name::known(id).is_some_and(|id| self.messages().contains_key(&id))
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.files().binary_search_by(|known| known.as_str().cmp(path)).is_ok()
    }

    /// Its text in English.
    pub fn locale(&self) -> &Locale {
        self.locale.get_or_init(|| self.rules.locale(Locale::ENGLISH))
    }
}
