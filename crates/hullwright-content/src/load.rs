//! Finds and parses the prototype files of packs.

use std::sync::Arc;

use rayon::prelude::*;

use crate::declaration::{Declaration, Declarations};
use crate::eras::Signs;
use crate::file::FileId;
use crate::path_list::PathList;
use crate::{Location, Node, Pack, Problem, Shape, SourceFile, Span, limits, yaml};

/// The prototypes of one file, as written.
pub(crate) struct ParsedFile {
    pub(crate) source: Option<Arc<SourceFile>>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) origin: Origin,
    pub(crate) signs: Signs,
}

/// What all prototypes of a file have in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    /// The number of its pack. A scenario's own prototypes are a layer above the last.
    pub(crate) layer: usize,
    pub(crate) from_engine: bool,
    /// Listed in `IgnoredPrototypes`, which makes them abstract.
    pub(crate) ignored: bool,
    /// Its place in `PartialPrototypes`, which makes them patches.
    pub(crate) patch_rank: Option<usize>,
    /// Listed in `OptionalPrototypes`, which makes them give way to a later pack.
    pub(crate) is_optional: bool,
}

/// Parses every prototype file. A file's place in the result is its [`FileId`].
pub(crate) fn parse_packs(packs: &[Pack], problems: &mut Vec<Problem>) -> Vec<Arc<ParsedFile>> {
    let mut files = Vec::new();
    for (layer, pack) in packs.iter().enumerate() {
        let paths = prototype_paths(pack, layer, problems);
        let first_id = files.len();
        let numbered = paths.par_iter().enumerate().with_max_len(8);
        files.par_extend(numbered.map(|(n, (path, origin))| {
            Arc::new(ParsedFile::read(pack, path, FileId((first_id + n) as u32), *origin))
        }));
    }
    files
}

/// The file and line of a value from one of `files`.
pub(crate) fn locate(files: &[Arc<ParsedFile>], span: Span) -> Location {
    match files.get(span.file.0 as usize).and_then(|file| file.source.as_ref()) {
        Some(source) => Location::new(source, span),
        None => Location::whole_file("an unknown file"),
    }
}

fn prototype_paths(
    pack: &Pack,
    layer: usize,
    problems: &mut Vec<Problem>,
) -> Vec<(String, Origin)> {
    let ignored = PathList::read(pack, "IgnoredPrototypes", problems);
    let partial = PathList::read(pack, "PartialPrototypes", problems);
    let optional = PathList::read(pack, "OptionalPrototypes", problems);
    let mut paths = Vec::new();
    for (folder, from_engine) in
        [(pack.path("Prototypes"), false), (pack.engine_path("EnginePrototypes"), true)]
    {
        for path in pack.list(&folder, problems) {
            let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
            if ending == "yml" {
                let (ignored, patch_rank) =
                    (ignored.position(&path).is_some(), partial.position(&path));
                let is_optional = optional.position(&path).is_some();
                let origin = Origin { layer, from_engine, ignored, patch_rank, is_optional };
                paths.push((path, origin));
            } else if ["yml", "yaml"].iter().any(|yaml| ending.eq_ignore_ascii_case(yaml)) {
                let problem =
                    Problem::warning(format!("a file ending in `.{ending}` is not loaded"))
                        .with_help("the game reads only files ending in `.yml`; rename it");
                problems.push(problem.at(Location::whole_file(&path)));
            }
        }
    }
    paths
}

impl ParsedFile {
    pub(crate) fn read(pack: &Pack, path: &str, id: FileId, origin: Origin) -> Self {
        let unreadable = |problem| Self::unreadable(problem, origin);
        pack.read_text(path).map_or_else(unreadable, |source| {
            let mut problems = Vec::new();
            let documents = yaml::parse(&source, id, &mut problems);
            Self::new(source, &documents, problems, origin)
        })
    }

    pub(crate) fn new(
        source: Arc<SourceFile>,
        documents: &[Node],
        mut problems: Vec<Problem>,
        origin: Origin,
    ) -> Self {
        let mut report = |message: String, span: Span| {
            // Each variant of a declaration has its faults again.
            if problems.len() <= limits::PROBLEMS {
                let problem = Problem::error(message).at(Location::new(&source, span));
                problems.extend((!problems.contains(&problem)).then_some(problem));
            }
        };
        let mut declarations = Declarations::of_text(source.text());
        for document in documents {
            if !matches!(document.shape(), Shape::List(_) | Shape::Null) {
                let text = "expected a list of prototypes, each starting with `- `";
                report(text.into(), document.span());
            }
            document.items().iter().for_each(|item| declarations.read(item, &mut report));
        }
        problems.truncate(limits::PROBLEMS + 1);
        let declarations = declarations.found;
        let signs = Signs::count(&declarations);
        Self { source: Some(source), declarations, problems, origin, signs }
    }

    /// Its own problems and `more`, as far as they are listed.
    pub(crate) fn listed(&self, more: Vec<Problem>) -> Vec<Problem> {
        let mut problems = [self.problems.clone(), more].concat();
        problems.truncate(limits::PROBLEMS + 1);
        if let Some(source) = self.source.as_ref().filter(|_| problems.len() > limits::PROBLEMS) {
            let text =
                format!("it has over {} problems, and the rest are not listed", limits::PROBLEMS);
            problems[limits::PROBLEMS] =
                Problem::error(text).at(Location::whole_file(source.path()));
        }
        problems
    }

    fn unreadable(problem: Problem, origin: Origin) -> Self {
        let signs = Signs::default();
        Self { source: None, declarations: Vec::new(), problems: vec![problem], origin, signs }
    }
}
