//! The content as the editor has it, and its findings.
//!
//! An edited file is checked at once, by itself. All else follows on another thread when the typing pauses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{mem, thread};

use crossbeam_channel::Receiver;
use hullwright::Name;
use hullwright::check::{Assets, Checker, Finding};
use hullwright::content::{Content, Location, Problem, SourceFile, parse_documents};
use hullwright::world::Rules;
use serde_json::{Value, json};

use super::files::{FileKey, Files};
use super::protocol;
use crate::watch::{Watch, WatchError};

const PAUSE: Duration = Duration::from_millis(300);

struct Document {
    uri: String,
    version: Option<i64>,
    text: String,
    /// Why it cannot be read. The content keeps its last good text meanwhile, so that nothing else seems broken.
    faults: Vec<Problem>,
}

pub(super) struct Workspace {
    files: Files,
    pub(super) rules: Arc<Rules>,
    pub(super) assets: Arc<Assets>,
    documents: BTreeMap<FileKey, Document>,
    /// Files that differ from what the rules were made of.
    edited: BTreeSet<FileKey>,
    findings: BTreeMap<FileKey, Vec<Finding>>,
    /// What the editor was last told of each file, and the files that it may need to be told of again.
    published: BTreeMap<FileKey, Vec<Value>>,
    untold: BTreeSet<FileKey>,
    /// When to start a full check, if the findings are not those of the present rules.
    due: Option<Instant>,
    checking: Option<Receiver<Vec<Finding>>>,
    watch: Option<Watch>,
}

impl Workspace {
    pub(super) fn new(files: Files) -> Self {
        let rules = hullwright::load(&files.packs());
        let (documents, edited, findings, published, untold) = Default::default();
        let (assets, due) = (Arc::new(Assets::new(&rules)), Some(Instant::now()));
        Self {
            files,
            rules,
            assets,
            documents,
            edited,
            findings,
            published,
            untold,
            due,
            checking: None,
            watch: None,
        }
    }

    pub(super) fn watch(&mut self) -> Result<(), WatchError> {
        self.watch = Some(Watch::new(&Vec::from_iter(
            self.files.folders.iter().filter(|folder| folder.is_absolute()).cloned(),
        ))?);
        Ok(())
    }

    pub(super) fn content(&self) -> &Content {
        self.rules.content()
    }

    fn key(&self, uri: &str) -> Option<FileKey> {
        let open = self
            .documents
            .iter()
            .find(|(_, document)| document.uri == uri)
            .map(|(key, _)| key.clone());
        open.or_else(|| self.files.find(&protocol::path_of(uri)?, self.content()))
    }

    /// The text that the editor has of a file of prototypes.
    pub(super) fn text(&self, uri: &str) -> Option<&str> {
        let key = self.key(uri)?;
        self.documents
            .get(&key)
            .filter(|_| key.holds_prototypes())
            .map(|open| open.text.as_str())
            .or_else(|| Some(self.loaded(&key)?.text()))
    }

    fn loaded(&self, key: &FileKey) -> Option<&Arc<SourceFile>> {
        self.content().files().find(|file| file.pack() == Some(key.pack) && file.path() == key.path)
    }

    fn uri(&self, key: &FileKey) -> Option<String> {
        self.documents
            .get(key)
            .map(|open| open.uri.clone())
            .or_else(|| protocol::uri_of(self.files.on_disk(key)))
    }

    pub(super) fn link(&self, at: &Location) -> Option<Value> {
        Some(
            json!({"uri": self.uri(&self.files.key_of(at.file()))?, "range": protocol::range(at.file().text(), at.bytes().unwrap_or_default())}),
        )
    }

    pub(super) fn edit(&mut self, uri: &str, version: Option<i64>, text: String) -> Option<()> {
        let (key, mut faults) = (self.key(uri)?, Vec::new());
        let is_readable = match SourceFile::decode(&key.path, text.clone().into_bytes()) {
            Ok(file) => {
                !key.holds_prototypes()
                    || !parse_documents(&file, &mut faults).is_empty()
                    || !faults.iter().any(Problem::is_error)
            }
            Err(problem) => {
                faults.push(problem);
                false
            }
        };
        if is_readable {
            faults.clear();
            self.files.unsaved().insert(key.clone(), text.clone());
            self.edited.insert(key.clone());
        }
        self.untold.insert(key.clone());
        self.published.remove(&key);
        self.documents.insert(key, Document { uri: uri.into(), version, text, faults });
        Some(())
    }

    pub(super) fn close(&mut self, uri: &str) -> Option<()> {
        let key = self.key(uri)?;
        self.documents.remove(&key);
        self.files.unsaved().remove(&key);
        self.untold.insert(key.clone());
        self.edited.insert(key);
        Some(())
    }

    pub(super) fn saved(&self) -> Option<Receiver<PathBuf>> {
        Some(self.watch.as_ref()?.changes.clone())
    }

    pub(super) fn notice_saved(&mut self, first: Option<PathBuf>) {
        // With no path, the watcher has stopped.
        self.watch = self.watch.take().filter(|_| first.is_some());
        let paths = self.watch.iter().flat_map(|watch| watch.settle(first.clone()));
        let keys: Vec<_> =
            paths.filter_map(|path| self.files.find(&path, self.content())).collect();
        self.edited.extend(keys.into_iter().filter(|key| !self.documents.contains_key(key)));
    }

    pub(super) fn due(&self) -> Option<Receiver<Instant>> {
        self.due.filter(|_| self.checking.is_none()).map(crossbeam_channel::at)
    }

    pub(super) fn checked(&self) -> Option<Receiver<Vec<Finding>>> {
        self.checking.clone()
    }

    pub(super) fn start_full_check(&mut self) {
        let (rules, assets) = (Arc::clone(&self.rules), Arc::clone(&self.assets));
        let (sender, receiver) = crossbeam_channel::bounded(1);
        (self.due, self.checking) = (None, Some(receiver));
        // With threads of its own, it does not keep the check of the next keystroke waiting.
        thread::spawn(move || {
            let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
            sender.send(pool.install(|| Checker::with_assets(&rules, assets).check())).ok()
        });
    }

    pub(super) fn finish_full_check(&mut self, findings: Option<Vec<Finding>>) {
        self.checking = None;
        let Some(findings) = findings.filter(|_| self.due.is_none()) else { return };
        self.untold.extend(mem::take(&mut self.findings).into_keys());
        for finding in findings {
            let Some(key) =
                finding.problem.location.as_ref().map(|at| self.files.key_of(at.file()))
            else {
                continue;
            };
            self.untold.insert(key.clone());
            self.findings.entry(key).or_default().push(finding);
        }
    }

    /// Brings the rules up to date, and gives the findings of each file that has other ones now.
    pub(super) fn news(&mut self) -> Vec<Value> {
        self.catch_up();
        let untold = mem::take(&mut self.untold).into_iter().filter_map(|key| {
            let diagnostics = self.diagnostics(&key);
            let is_new = self.published.insert(key.clone(), diagnostics.clone()).as_ref()
                != Some(&diagnostics);
            let version = self.documents.get(&key).and_then(|open| open.version);
            let mut params =
                json!({"uri": self.uri(&key).filter(|_| is_new)?, "diagnostics": diagnostics});
            version.into_iter().for_each(|version| params["version"] = version.into());
            Some(params)
        });
        untold.collect()
    }

    fn catch_up(&mut self) {
        let edited = mem::take(&mut self.edited);
        let is_as_loaded = |key: &FileKey| {
            self.loaded(key).is_some_and(|file| {
                self.files.unsaved().get(key).is_some_and(|text| text == file.text())
            })
        };
        if edited.iter().any(|key| !is_as_loaded(key)) {
            let only = edited.first().filter(|key| {
                edited.len() == 1
                    && (self.documents.contains_key(key) || self.files.on_disk(key).exists())
            });
            let content = only
                .and_then(|key| self.content().reread(key.pack, &key.path))
                .unwrap_or_else(|| Content::load(&self.files.packs()));
            let old = mem::replace(
                &mut self.rules,
                Arc::new(Rules::compile(content, &hullwright::registry())),
            );
            if !edited.iter().all(FileKey::holds_prototypes) {
                self.assets = Arc::new(Assets::new(&self.rules));
            }
            self.due = Some(Instant::now() + PAUSE);
            self.check_alone(edited);
            // Freeing it takes as long as the check.
            thread::spawn(move || drop(old));
        } else if self.due.is_some() || self.checking.is_some() {
            self.check_alone(edited);
        }
    }

    fn check_alone(&mut self, edited: BTreeSet<FileKey>) {
        for key in edited
            .into_iter()
            .filter(|key| key.holds_prototypes() && self.documents.contains_key(key))
        {
            let mut found =
                Checker::with_assets(&self.rules, Arc::clone(&self.assets)).check_file(&key.path);
            found.retain(|finding| {
                finding
                    .problem
                    .location
                    .as_ref()
                    .is_some_and(|at| self.files.key_of(at.file()) == key)
            });
            let findings = self.findings.entry(key.clone()).or_default();
            findings.retain(|finding| !finding.kind.is_quick());
            findings.extend(found);
            self.untold.insert(key);
        }
    }

    /// The findings of an open file that can be mended, with the bytes of its present text to replace.
    pub(super) fn fixes(&self, uri: &str) -> Option<Vec<(Range<usize>, Name)>> {
        let key = self.key(uri)?;
        let open = self.documents.get(&key)?;
        let fixes = self.findings.get(&key)?.iter().filter_map(|Finding { problem, .. }| {
            let ((bytes, meant), old) = (problem.fix()?, problem.location.as_ref()?.file().text());
            let now = follow(bytes.clone(), old, &open.text)?;
            (open.text.get(now.clone()) == old.get(bytes)).then_some((now, meant))
        });
        Some(fixes.collect())
    }

    fn diagnostics(&self, key: &FileKey) -> Vec<Value> {
        let open = self.documents.get(key);
        let diagnostic = |code: &str, problem: &Problem| {
            let at = problem.location.as_ref()?;
            let text = open.map_or(at.file().text(), |open| &open.text);
            let bytes =
                at.bytes().map_or(Some(0..0), |bytes| follow(bytes, at.file().text(), text))?;
            let message = [&problem.message]
                .into_iter()
                .chain(&problem.help)
                .cloned()
                .collect::<Vec<_>>()
                .join("\n");
            let severity = if problem.is_error() { 1 } else { 2 };
            Some(
                json!({"range": protocol::range(text, bytes), "severity": severity, "code": code, "source": "hullwright", "message": message}),
            )
        };
        match open.filter(|open| !open.faults.is_empty()) {
            Some(open) => open
                .faults
                .iter()
                .filter_map(|problem| diagnostic("unreadable-file", problem))
                .collect(),
            None => self
                .findings
                .get(key)
                .into_iter()
                .flatten()
                .filter_map(|finding| diagnostic(finding.kind.name, &finding.problem))
                .collect(),
        }
    }
}

/// Where a stretch of an older text is now, unless the edits may have touched its start.
fn follow(bytes: Range<usize>, old: &str, new: &str) -> Option<Range<usize>> {
    if old.get(..bytes.start).is_some_and(|before| new.starts_with(before)) {
        return Some(bytes.start..new.floor_char_boundary(bytes.end));
    }
    let start = new.strip_suffix(old.get(bytes.start..)?)?.len();
    Some(start..start + bytes.len())
}
