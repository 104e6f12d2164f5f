//! The old ids of entities, which maps may still have.

use hullwright_content::{Content, Location, Problem, SourceFile, limits, parse_documents};
use hullwright_core::{Name, NameMap};

/// What each old id of an entity stands for now.
#[derive(Clone, Debug, Default)]
pub struct Migrations {
    renamed: NameMap<Option<(Name, Location)>>,
    /// What is wrong with their files.
    pub problems: Vec<Problem>,
}

impl Migrations {
    /// Reads `migration.yml`, and then the files in `Migrations`, where forks keep theirs. A later file wins.
    pub fn load(content: &Content) -> Self {
        let usual = content.resource_start("migration.yml", 1).map(|_| "migration.yml".to_owned());
        let others = content.resources("Migrations").into_iter().filter(|it| it.ends_with(".yml"));
        let mut all = Self::default();
        for path in usual.into_iter().chain(others) {
            if let Err(problem) = all.add(content, &path) {
                all.problems.push(problem);
            }
        }
        all
    }

    fn add(&mut self, content: &Content, path: &str) -> Result<(), Problem> {
        let (path, bytes) = content.resource(path, limits::FILE_BYTES)?;
        let file = SourceFile::decode(&path, bytes)?;
        for document in parse_documents(&file, &mut self.problems) {
            if !document.items().is_empty() {
                let problem = Problem::error("expected lines such as `OldId: NewId`");
                return Err(problem.at(Location::new(&file, document.span())));
            }
            for entry in document.entries() {
                let new = entry.value.text().filter(|id| !["", "null"].contains(&id.trim()));
                self.renamed.insert(
                    entry.key,
                    new.map(|id| (id, Location::new(&file, entry.value.span()))),
                );
            }
        }
        Ok(())
    }

    /// The present id, or `None` if such entities are deleted. As in the game, a new id is not looked up again.
    pub fn apply(&self, id: Name) -> Option<Name> {
        self.renamed.get(&id).map_or(Some(id), |new| Some(new.as_ref()?.0))
    }

    /// Each old id that has a new one, with that and where it is written, in no order.
    pub fn renames(&self) -> impl Iterator<Item = (Name, Name, &Location)> {
        self.renamed.iter().filter_map(|(&old, new)| new.as_ref().map(|(new, at)| (old, *new, at)))
    }
}
