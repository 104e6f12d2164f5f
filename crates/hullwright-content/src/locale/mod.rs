//! Text in a player's language, from the Fluent files of packs.

mod definitions;
mod files;
mod functions;
mod message;

use std::fmt;
use std::sync::Arc;

pub use definitions::{Definition, Piece};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use hullwright_core::Name;
pub use message::{Argument, Message, strip_markup};
use unic_langid::LanguageIdentifier;

use crate::{Content, Node, Problem};

type Bundle = fluent_bundle::concurrent::FluentBundle<Arc<FluentResource>>;

/// The chosen culture, then English.
struct Bundles(Vec<Bundle>);

impl Bundles {
    fn format(&self, id: &str, attribute: Option<&str>, args: &FluentArgs<'_>) -> Option<String> {
        self.0.iter().find_map(|bundle| {
            let message = bundle.get_message(id)?;
            let pattern = match attribute {
                Some(attribute) => message.get_attribute(attribute)?.value(),
                None => message.value()?,
            };
            Some(bundle.format_pattern(pattern, Some(args), &mut Vec::new()).into_owned())
        })
    }
}

/// The messages of one culture, with English for whatever it lacks.
#[derive(Clone)]
pub struct Locale {
    content: Arc<Content>,
    bundles: Arc<Bundles>,
    culture: Name,
    problems: Vec<Problem>,
    doubts: Vec<Problem>,
    /// Those of the chosen culture.
    files: Arc<[files::File]>,
}

impl Locale {
    /// The culture that every other falls back on.
    pub const ENGLISH: &str = "en-US";

    /// Reads `Locale/<culture>/` of every pack; a later pack's message replaces an earlier one's.
    ///
    /// `defaults` are English Fluent texts for messages that no pack defines.
    pub fn load(content: &Arc<Content>, culture: &str, defaults: &[&str]) -> Self {
        let (mut problems, mut doubts, mut files) = (Vec::new(), Vec::new(), None);
        let mut cultures = vec![culture, Self::ENGLISH];
        cultures.dedup();
        let bundles = Arc::new_cyclic(|all| {
            let bundles = cultures.iter().map(|&culture| {
                let language: LanguageIdentifier = culture.parse().unwrap_or_default();
                let mut bundle = Bundle::new_concurrent(vec![language]);
                bundle.set_use_isolating(false);
                functions::add_to(&mut bundle, all);
                let defaults = defaults.iter().filter(|_| culture == Self::ENGLISH);
                let own = files::read(content, culture, &mut problems, &mut doubts);
                let resources = own.iter().map(|file| Arc::clone(&file.resource));
                for resource in defaults.map(|text| files::parse(text).0).chain(resources) {
                    bundle.add_resource_overriding(resource);
                }
                files.get_or_insert(own);
                bundle
            });
            Bundles(bundles.collect())
        });
        let (content, files) = (Arc::clone(content), files.unwrap_or_default().into());
        Self { content, bundles, culture: culture.into(), problems, doubts, files }
    }

    /// The culture that was asked for, such as `en-US`.
    pub fn culture(&self) -> &'static str {
        self.culture.as_str()
    }

    /// The cultures for which some pack has a file, sorted.
    pub fn cultures(content: &Content) -> Vec<String> {
        let mut cultures = Vec::new();
        for pack in &content.packs {
            let root = pack.path("Locale");
            let paths = pack.list(&root, &mut Vec::new());
            let folders = paths.iter().filter_map(|path| path[root.len() + 1..].split_once('/'));
            cultures.extend(folders.map(|(culture, _)| culture.to_owned()));
        }
        cultures.sort_unstable();
        cultures.dedup();
        cultures
    }

    /// The files that could not be read.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The messages that were passed over because they are plainly mistyped, or that a pack defines twice.
    pub fn doubts(&self) -> &[Problem] {
        &self.doubts
    }

    /// Whether there is a message with this id.
    pub fn has(&self, id: &str) -> bool {
        self.bundles.0.iter().any(|bundle| bundle.has_message(id))
    }

    /// The text of a message, with its markup.
    pub fn format(&self, message: &Message) -> String {
        let mut arguments = FluentArgs::new();
        for (variable, argument) in &message.arguments {
            let value: FluentValue<'_> = match argument {
                Argument::Text(text) => text.as_str().into(),
                Argument::Number(number) => number.to_f64().into(),
                Argument::Message(inner) => self.format(inner).into(),
                Argument::EntityName(id) => self.entity_name(*id).into(),
            };
            arguments.set(*variable, value);
        }
        self.bundles.format(&message.id, None, &arguments).unwrap_or_else(|| message.id.to_string())
    }

    /// The text of a message, without markup.
    pub fn plain(&self, message: &Message) -> String {
        strip_markup(&self.format(message))
    }

    /// The name of an entity prototype; its id if it has none.
    pub fn entity_name(&self, id: Name) -> String {
        let name = self.entity_text(id, None, "name");
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| id.to_string())
    }

    /// The description of an entity prototype.
    pub fn entity_description(&self, id: Name) -> String {
        self.entity_text(id, Some("desc"), "description").unwrap_or_default()
    }

    fn entity_text(&self, id: Name, attribute: Option<&str>, field: &str) -> Option<String> {
        let entity = self.content.get("entity", id)?;
        let custom = entity.written().get("localizationId").and_then(Node::text);
        let message = custom.map_or_else(|| format!("ent-{id}"), |custom| custom.to_string());
        let translated = self.bundles.format(&message, attribute, &FluentArgs::new());
        translated.or_else(|| Some(entity.fields().get(field)?.text()?.to_string()))
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Locale").finish_non_exhaustive()
    }
}
