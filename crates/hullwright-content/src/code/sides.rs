//! The client and the server, each of which must know or be told to pass over all that content has.

use hullwright_core::Name;

use super::CodeFile;

/// Which of the game's two programs some code is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// Both.
    Shared,
    /// The server.
    Server,
    /// The client.
    Client,
}

impl Side {
    /// That of the file at a path.
    pub(super) fn of(path: &str) -> Self {
        let is_project = |part: &&str| part.starts_with("Content.") || part.starts_with("Robust.");
        let mut words = path.split('/').find(is_project).unwrap_or_default().split('.');
        let side = words.find_map(|word| match word {
            "Client" => Some(Self::Client),
            "Server" => Some(Self::Server),
            _ => None,
        });
        side.unwrap_or(Self::Shared)
    }
}

/// What one side passes over.
#[derive(Default)]
pub(super) struct Ignored {
    /// Every string of the files that register such names, since forks list them in many ways.
    names: Vec<Name>,
    component_endings: Vec<Name>,
    is_found: bool,
}

impl Ignored {
    pub(super) fn read(files: &[CodeFile], side: Side) -> Self {
        const ALL: &str = ".IgnoreMissingComponents(";
        let mut ignored = Self::default();
        let likely = ["Entry", "Ignore", "Factory", "Manager"];
        for file in files.iter().filter(|file| file.side == side) {
            let (path, text) = (file.source.path(), file.source.text());
            if !likely.iter().any(|word| path.contains(word))
                || !["RegisterIgnore", "IgnoredComponents", ALL].iter().any(|it| text.contains(it))
            {
                continue;
            }
            ignored.is_found |= !file.is_engines();
            ignored.names.extend(file.strings().iter().map(|it| Name::new(&text[it.clone()])));
            let arguments = text.split(ALL).skip(1).filter_map(|rest| rest.split(')').next());
            ignored.component_endings.extend(arguments.map(|it| Name::new(it.trim_matches('"'))));
        }
        ignored
    }

    pub(super) fn has(&self, name: Name, is_component: bool) -> Option<bool> {
        let mut endings = self.component_endings.iter().filter(|_| is_component);
        self.is_found
            .then(|| self.names.contains(&name) || endings.any(|it| name.ends_with(it.as_str())))
    }
}
