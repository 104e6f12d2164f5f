//! Gathers the declarations of all files into prototypes, with their patches applied.

use std::collections::hash_map::Entry as Slot;
use std::sync::{Arc, OnceLock};

use hullwright_core::{Name, NameMap};

use crate::budget::Budget;
use crate::declaration::{self, Declaration};
use crate::load::ParsedFile;
use crate::patch::{Miss, PatchTag, Patcher, TooMuchWork};
use crate::{Location, Node, Problem, Span, limits};

/// The place of a declaration among those of all files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DeclarationId {
    pub(crate) file: usize,
    pub(crate) item: usize,
}

/// One prototype. Inheritance is worked out when it is first asked for.
pub(crate) struct Record {
    pub(crate) original: DeclarationId,
    /// In the order in which they were applied.
    pub(crate) patches: Vec<DeclarationId>,
    /// Its own mapping after those, if there are any.
    pub(crate) patched: Option<Box<Node>>,
    /// How many values its definition and its patches have.
    pub(crate) size: u64,
    pub(crate) is_abstract: bool,
    pub(crate) parents: Vec<usize>,
    pub(crate) inherited: OnceLock<Node>,
    pub(crate) rewritten: OnceLock<Node>,
    /// The type of each of its components, so that finding one need not visit all.
    pub(crate) component_types: OnceLock<Box<[Option<Name>]>>,
}

impl Record {
    /// Its own mapping, with its patches applied.
    pub(crate) fn written<'a>(&'a self, files: &'a [Arc<ParsedFile>]) -> &'a Node {
        let DeclarationId { file, item } = self.original;
        self.patched.as_deref().unwrap_or_else(|| files[file].declarations[item].node())
    }
}

#[derive(Default)]
pub(crate) struct Kind {
    pub(crate) members: Vec<usize>,
    pub(crate) by_id: NameMap<usize>,
}

#[derive(Default)]
pub(crate) struct Index {
    pub(crate) records: Vec<Record>,
    pub(crate) kinds: NameMap<Kind>,
    /// What patches found nothing to work on, each with its record.
    pub(crate) misses: Vec<(usize, Miss)>,
}

struct Indexer<'f> {
    files: &'f [Arc<ParsedFile>],
    index: Index,
    budget: &'f mut Budget,
    patcher: Patcher,
    has_partial_files: bool,
    /// For each file, what is wrong with it among the others.
    problems: Vec<Vec<Problem>>,
}

impl Index {
    pub(crate) fn new(
        files: &[Arc<ParsedFile>],
        budget: &mut Budget,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut indexer = Indexer {
            files,
            index: Self::default(),
            budget,
            patcher: Patcher::default(),
            has_partial_files: files.iter().any(|file| file.origin.patch_rank.is_some()),
            problems: vec![Vec::new(); files.len()],
        };
        indexer.index.records.reserve(files.iter().map(|file| file.declarations.len()).sum());
        let (mut file, displaced) = (0, crate::optional::displaced(files));
        // A pack's patches apply once all else in it is there, and before the next pack.
        for pack in files.chunk_by(|a, b| a.origin.layer == b.origin.layer) {
            let mut patches = Vec::new();
            for parsed in pack {
                for (item, declaration) in parsed.declarations.iter().enumerate() {
                    if displaced.contains(&file) || !indexer.admit(DeclarationId { file, item }) {
                        continue;
                    }
                    match patch_rank(declaration, parsed) {
                        Some(rank) => patches.push((rank, DeclarationId { file, item })),
                        None => indexer.define(DeclarationId { file, item }),
                    }
                }
                file += 1;
            }
            patches.sort_unstable();
            patches.into_iter().for_each(|(_, patch)| indexer.patch(patch));
        }
        for (parsed, more) in files.iter().zip(indexer.problems) {
            problems.extend(parsed.listed(more));
        }
        indexer.index
    }
}

/// If a declaration is a patch, its turn among the others: the lowest goes first.
fn patch_rank(declaration: &Declaration, file: &ParsedFile) -> Option<i64> {
    let listed = file.origin.patch_rank.map(|rank| rank as i64);
    match declaration.patch_tag {
        Some(PatchTag::Partial(rank)) => Some(rank.into()),
        Some(_) => listed.or(Some(0)),
        None => listed,
    }
}

impl<'f> Indexer<'f> {
    fn declaration(&self, id: DeclarationId) -> &'f Declaration {
        &self.files[id.file].declarations[id.item]
    }

    fn locate(&self, span: Span) -> Location {
        crate::load::locate(self.files, span)
    }

    fn report(&mut self, file: usize, problem: impl FnOnce(&Self) -> Problem) {
        if self.problems[file].len() <= limits::PROBLEMS {
            let problem = problem(self);
            self.problems[file].push(problem);
        }
    }

    /// Whether there is room for a declaration's values. If not, that is reported.
    fn admit(&mut self, at: DeclarationId) -> bool {
        let declaration @ &Declaration { kind, id, size, .. } = self.declaration(at);
        let has_room = self.budget.spend(size);
        if !has_room {
            self.report(at.file, |this| {
                Problem::error(format!("with {kind} `{id}`, prototypes have over {}", this.budget))
                    .with_help("each use of an alias, and each variant, counts in full")
                    .at(this.locate(declaration.span()))
            });
        }
        has_room
    }

    fn define(&mut self, original: DeclarationId) {
        let &Declaration { kind, id, size, is_abstract, .. } = self.declaration(original);
        let (origin, members) =
            (self.files[original.file].origin, self.index.kinds.entry(kind).or_default());
        match members.by_id.entry(id) {
            Slot::Vacant(slot) => {
                members.members.push(*slot.insert(self.index.records.len()));
                self.index.records.push(Record {
                    original,
                    patches: Vec::new(),
                    patched: None,
                    size,
                    is_abstract: origin.ignored || is_abstract,
                    parents: Vec::new(),
                    inherited: OnceLock::new(),
                    rewritten: OnceLock::new(),
                    component_types: OnceLock::new(),
                });
            }
            // Two packs of one checkout both find its engine.
            Slot::Occupied(_) if origin.from_engine => {}
            Slot::Occupied(first) => {
                let first = self.index.records[*first.get()].written(self.files).span();
                let node = self.declaration(original).node();
                self.report(original.file, |this| {
                    let mut help = format!("the one at {} is used", this.locate(first));
                    if this.has_partial_files {
                        help += "; to patch that one, list this file in `PartialPrototypes`";
                    }
                    Problem::error(format!("{kind} `{id}` is defined twice"))
                        .with_help(help)
                        .at(this.locate(node.get("id").unwrap_or(node).span()))
                });
            }
        }
    }

    fn patch(&mut self, patch: DeclarationId) {
        let &Declaration { kind, id, size, patch_tag, .. } = self.declaration(patch);
        let node = self.declaration(patch).node();
        let Some(&number) = self.index.kinds.get(&kind).and_then(|kind| kind.by_id.get(&id)) else {
            if patch_tag != Some(PatchTag::PartialOnly) {
                self.define(patch);
            }
            return;
        };
        let outcome = self.patcher.apply(self.index.records[number].written(self.files), node);
        self.index.misses.extend(self.patcher.misses.drain(..).map(|miss| (number, miss)));
        let mut refuse = |text: String, _| {
            self.report(patch.file, |this| Problem::error(text).at(this.locate(node.span())));
        };
        let written = match outcome {
            Ok(written) if declaration::is_within_limits(kind, id, &written, &mut refuse) => {
                written
            }
            Ok(_) => return,
            Err(TooMuchWork) => {
                let text = format!("patches take over {} steps, the limit", limits::PATCH_STEPS);
                return refuse(text, node.span());
            }
        };
        let record = &mut self.index.records[number];
        record.patches.push(patch);
        record.size += size;
        let mut parts = [record.original].into_iter().chain(record.patches.iter().copied());
        record.is_abstract = parts.any(|part| self.files[part.file].origin.ignored)
            || written.field("abstract").unwrap_or(false);
        record.patched = Some(Box::new(written));
    }
}
