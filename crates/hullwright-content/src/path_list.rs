//! The lists of paths in a pack's `IgnoredPrototypes`, `OptionalPrototypes` and `PartialPrototypes`.

use crate::{Location, Node, Pack, Problem, yaml};

/// Files and folders of a pack, in the order in which they are listed.
pub(crate) struct PathList(Vec<String>);

impl PathList {
    /// Reads the files of `folder`, in the order of their names.
    pub(crate) fn read(pack: &Pack, folder: &str, problems: &mut Vec<Problem>) -> Self {
        let mut listed = Vec::new();
        let lists = pack.list(&pack.path(folder), problems);
        for path in lists.iter().filter(|path| path.ends_with(".yml")) {
            let file = match pack.read_text(path) {
                Ok(file) => file,
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            for document in yaml::parse_documents(&file, problems) {
                let paths = document.items().iter().filter_map(Node::text);
                listed.extend(paths.map(|path| pack.path(path.trim_matches('/'))));
                if document.text().is_some() || !document.entries().is_empty() {
                    let problem =
                        Problem::error("expected a list of paths, each starting with `- `");
                    problems.push(problem.at(Location::new(&file, document.span())));
                }
            }
        }
        Self(listed)
    }

    /// The place in the list of a file itself, or else of the first folder that it is in.
    pub(crate) fn position(&self, file: &str) -> Option<usize> {
        let is_above = |folder: &String| {
            file.strip_prefix(folder.trim_end_matches('/'))
                .is_some_and(|rest| rest.starts_with('/'))
        };
        self.0.iter().position(|path| path == file).or_else(|| self.0.iter().position(is_above))
    }
}
