//! Finds and parses the prototype files of packs.

use std::sync::Arc;

use hullwright_core::{Name, name};
use rayon::prelude::*;

use crate::dialect::Signs;
use crate::file::FileId;
use crate::{Dialect, Location, Node, Pack, Problem, Shape, SourceFile, limits, yaml};

/// The prototypes of one file, as written.
pub(crate) struct ParsedFile {
    pub(crate) source: Option<Arc<SourceFile>>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) origin: Origin,
    signs: Signs,
}

/// What all prototypes of a file have in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub(crate) dialect: Dialect,
    pub(crate) from_engine: bool,
    /// Listed in `IgnoredPrototypes`, which makes them abstract.
    pub(crate) ignored: bool,
}

pub(crate) struct Declaration {
    pub(crate) kind: Name,
    pub(crate) id: Name,
    pub(crate) parents: Option<Node>,
    pub(crate) is_abstract: bool,
    pub(crate) node: Node,
}

/// Parses every prototype file. A file's place in the result is its [`FileId`].
pub(crate) fn parse_packs(packs: &[Pack], problems: &mut Vec<Problem>) -> Vec<Arc<ParsedFile>> {
    let mut files = Vec::new();
    let mut dialect = Dialect::default();
    for pack in packs {
        let paths = prototype_paths(pack, problems);
        let first_id = files.len();
        let numbered = paths.par_iter().enumerate().with_max_len(8);
        let mut parsed: Vec<_> = numbered
            .map(|(n, (path, origin))| {
                ParsedFile::read(pack, path, FileId((first_id + n) as u32), *origin)
            })
            .collect();
        // A small pack that shows no sign of its age is written for the pack beneath it.
        dialect =
            parsed.iter().map(|file| file.signs).collect::<Signs>().dialect().unwrap_or(dialect);
        parsed.iter_mut().for_each(|file| file.origin.dialect = dialect);
        files.extend(parsed.into_iter().map(Arc::new));
    }
    files
}

fn prototype_paths(pack: &Pack, problems: &mut Vec<Problem>) -> Vec<(String, Origin)> {
    let ignored = ignored_paths(pack, problems);
    let is_ignored = |path: &str| {
        let mut rests = ignored.iter().filter_map(|prefix| path.strip_prefix(prefix.as_str()));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let mut paths = Vec::new();
    for (folder, from_engine) in
        [(pack.path("Prototypes"), false), (pack.engine_path("EnginePrototypes"), true)]
    {
        for path in pack.list(&folder, problems) {
            let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
            if ending == "yml" {
                let origin =
                    Origin { from_engine, ignored: is_ignored(&path), ..Origin::default() };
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

fn ignored_paths(pack: &Pack, problems: &mut Vec<Problem>) -> Vec<String> {
    let mut ignored = Vec::new();
    let lists = pack.list(&pack.path("IgnoredPrototypes"), problems);
    for path in lists.iter().filter(|path| path.ends_with(".yml")) {
        match pack.read_text(path) {
            Ok(file) => {
                let documents = yaml::parse_documents(&file, problems);
                let listed = documents.iter().flat_map(Node::items).filter_map(Node::text);
                ignored.extend(listed.map(|listed| pack.path(listed.trim_matches('/'))));
            }
            Err(problem) => problems.push(problem),
        }
    }
    ignored
}

impl ParsedFile {
    pub(crate) fn read(pack: &Pack, path: &str, id: FileId, origin: Origin) -> Self {
        pack.read_text(path).map_or_else(Self::unreadable, |source| {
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
        let mut report = |message: String, node: &Node| {
            if problems.len() <= limits::PROBLEMS {
                problems.push(Problem::error(message).at(Location::new(&source, node.span())));
            }
        };
        let mut declarations = Vec::new();
        for document in documents {
            if !matches!(document.shape(), Shape::List(_) | Shape::Null) {
                report("expected a list of prototypes, each starting with `- `".into(), document);
            }
            declarations.extend(document.items().iter().filter_map(|n| declare(n, &mut report)));
        }
        problems.truncate(limits::PROBLEMS + 1);
        let signs = declarations.iter().map(|d| Signs::of(d.kind, &d.node)).collect();
        Self { source: Some(source), declarations, problems, origin, signs }
    }

    /// Its own problems and `more`, as far as they are listed. All of `more` is gone through.
    pub(crate) fn listed(&self, more: impl Iterator<Item = Problem>) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        more.for_each(|problem| {
            problems.extend((problems.len() <= limits::PROBLEMS).then_some(problem));
        });
        if let Some(source) = self.source.as_ref().filter(|_| problems.len() > limits::PROBLEMS) {
            let text =
                format!("it has over {} problems, and the rest are not listed", limits::PROBLEMS);
            problems[limits::PROBLEMS] =
                Problem::error(text).at(Location::whole_file(source.path()));
        }
        problems
    }

    fn unreadable(problem: Problem) -> Self {
        let (origin, signs) = Default::default();
        Self { source: None, declarations: Vec::new(), problems: vec![problem], origin, signs }
    }
}

fn declare(node: &Node, report: &mut impl FnMut(String, &Node)) -> Option<Declaration> {
    let Some(kind) = node.type_name() else {
        report("a prototype needs a `type`".into(), node);
        return None;
    };
    // Some kinds of 2021 are named by another field.
    let id = ["id", "alertType", "actionType", "name"].iter().find_map(|&key| {
        node.get(key)
            .filter(|_| key == "id" || matches!(&*kind, "tile" | "alert" | "action" | "itemAction"))
    });
    let id = match id.map(|id| (id, id.tag(), id.text())) {
        Some((_, None, Some(id))) => id,
        Some((id, Some(tag), _)) => {
            report(format!("an id made by `!type:{tag}` is not supported"), id);
            return None;
        }
        _ => {
            report(format!("this {kind} needs an `id`"), node);
            return None;
        }
    };
    let is_abstract = node.field("abstract").unwrap_or_else(|error| {
        report(format!("{kind} `{id}`: {error}"), node.get("abstract").unwrap_or(node));
        false
    });
    for (key, noun, limit) in [
        (name!("parent"), "parents", limits::PARENTS),
        (name!("components"), "components", limits::COMPONENTS),
    ] {
        if let Some(list) = node.get_named(key).filter(|list| {
            list.items().len() > limit && (key == name!("parent") || kind == name!("entity"))
        }) {
            report(format!("{kind} `{id}` has over {limit} {noun}, the limit"), list);
            return None;
        }
    }
    if kind == name!("entity") {
        check_components(id, node, report);
    }
    let parents = node.get_named(name!("parent")).cloned();
    Some(Declaration { kind, id, parents, is_abstract, node: node.clone() })
}

fn check_components(id: Name, entity: &Node, report: &mut impl FnMut(String, &Node)) {
    let Some(list) = entity.get_named(name!("components")) else { return };
    if list.text().is_some() || !list.entries().is_empty() {
        report(format!("the components of `{id}` must be a list, each starting `- type:`"), list);
    }
    let mut seen = Vec::with_capacity(list.items().len());
    for component in list.items() {
        match component.type_name() {
            None => report(format!("a component of `{id}` needs a `type`"), component),
            Some(name) if seen.contains(&name) => {
                report(format!("entity `{id}` has the component `{name}` twice"), component);
            }
            Some(name) => seen.push(name),
        }
    }
}
