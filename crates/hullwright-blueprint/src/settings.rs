//! How a machine is set up, in a form that any system can add to and a person can read.

use std::collections::BTreeMap;
use std::fmt;

use hullwright_content::{Node, SourceFile, ValueError, parse_documents};
use hullwright_core::{EntityId, Name};
use hullwright_kernel::{EntityRef, Registry, Rules, WorldState};
use hullwright_protocol::Refusal;
use serde::{Deserialize, Serialize};

/// Keys, each with its value as YAML on one line. Prints as a YAML mapping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Settings(pub BTreeMap<Name, String>);

impl Settings {
    /// Sets one.
    pub fn set(&mut self, key: &str, yaml: impl fmt::Display) {
        self.0.insert(key.into(), yaml.to_string());
    }

    /// As a mapping that can be read like content.
    pub(crate) fn to_node(&self) -> Option<Node> {
        let (file, mut problems) =
            (SourceFile::decode("settings", self.to_string().into()).ok()?, Vec::new());
        parse_documents(&file, &mut problems).pop().filter(|_| problems.is_empty())
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().map(|(key, value)| format!("{}: {value}", quoted(*key)));
        write!(f, "{{{}}}", Vec::from_iter(pairs).join(", "))
    }
}

/// An id as YAML that reads back as the same text.
pub(crate) fn quoted(id: Name) -> String {
    let is_plain =
        id.starts_with(char::is_alphabetic) && id.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain && !id.eq_ignore_ascii_case("null") {
        id.to_string()
    } else {
        format!("'{}'", id.replace('\'', "''"))
    }
}

/// Carries one system's settings from a machine to its copies.
#[derive(Clone, Copy, Debug)]
pub struct SettingCopier {
    /// The keys that it writes and reads. No other copier may have any of them.
    pub keys: &'static [&'static str],
    /// Writes those of an entity that differ from a new one's.
    pub copy: fn(EntityRef<'_>, &mut Settings),
    /// Says whether its own among some settings can be read.
    pub check: fn(&Node) -> Result<(), ValueError>,
    /// Gives its own among some settings to an entity that has just been finished.
    pub paste: fn(&mut WorldState, EntityId, &Node) -> Result<(), Refusal>,
    /// Swaps left and right.
    pub mirror: fn(&mut Settings),
}

#[derive(Clone, Debug, Default)]
struct Copiers(Vec<SettingCopier>);

pub(crate) fn copiers(rules: &Rules) -> &[SettingCopier] {
    rules.part().map_or(&[], |Copiers(all)| all)
}

pub(crate) fn mirror_settings(rules: &Rules, settings: &mut Settings) {
    copiers(rules).iter().for_each(|copier| (copier.mirror)(settings));
}

/// Adds to what blueprints keep.
#[easy_ext::ext(BlueprintRegistry)]
pub impl Registry {
    /// Has blueprints keep the settings of a game's own machines.
    fn setting_copier(&mut self, copier: SettingCopier) -> &mut Self {
        self.table::<Copiers>().0.push(copier);
        self
    }
}
