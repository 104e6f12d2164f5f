//! The content as the editor has it, and its findings.
//!
//! An edited file is checked at once, by itself. All else follows on another thread when the typing pauses.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{mem, thread};

use crossbeam_channel::{Receiver, Select, TryRecvError};
use gen_lsp_types::{
    self as lsp, Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, TextDocumentItem, Uri,
};
use hullwright::Name;
use hullwright::check::{Assets, Checker, Finding};
use hullwright::content::schema::Schema;
use hullwright::content::{Content, Location, Problem, SourceFile, parse_documents};
use hullwright::world::Rules;

use super::files::{FileKey, Files};
use super::{position, uri};
use crate::watch::{Watch, WatchError};

const PAUSE: Duration = Duration::from_millis(300);

struct Document {
    uri: Uri,
    version: i32,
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
    published: BTreeMap<FileKey, PublishDiagnosticsParams>,
    untold: BTreeSet<FileKey>,
    /// When to start a full check, if the findings are not those of the present rules.
    due: Option<Instant>,
    checking: Option<Receiver<Vec<Finding>>>,
    watch: Option<Watch>,
    /// Why there is no watch, until the editor is told.
    watch_failure: Option<WatchError>,
}

impl Workspace {
    pub(super) fn new(files: Files) -> Self {
        // The watch starts first, so that nothing is saved unseen during the load.
        let on_disk = files.folders.iter().filter(|folder| folder.is_absolute()).cloned();
        let (watch, watch_failure) = match Watch::new(&Vec::from_iter(on_disk)) {
            Ok(watch) => (Some(watch), None),
            Err(error) => (None, Some(error)),
        };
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
            watch,
            watch_failure,
        }
    }

    pub(super) fn take_watch_failure(&mut self) -> Option<WatchError> {
        self.watch_failure.take().or_else(|| self.watch.as_ref()?.take_failure())
    }

    /// The folder of the topmost pack.
    pub(super) fn root(&self) -> &Path {
        &self.files.folders[self.files.folders.len() - 1]
    }

    pub(super) fn is_at(&self, folder: &Path) -> bool {
        let is_same = |real| self.root().canonicalize().is_ok_and(|own| own == real);
        self.root() == folder || folder.canonicalize().is_ok_and(is_same)
    }

    pub(super) fn content(&self) -> &Content {
        self.rules.content()
    }

    pub(super) fn schema(&self) -> &Schema {
        self.assets.schema()
    }

    /// An open file whose text cannot be parsed, so that the content has an older one.
    pub(super) fn unreadable(&self) -> Option<&str> {
        let mut documents = self.documents.iter();
        documents.find(|(_, open)| !open.faults.is_empty()).map(|(key, _)| key.path.as_str())
    }

    fn open_key(&self, uri: &Uri) -> Option<&FileKey> {
        self.documents.iter().find(|(_, document)| document.uri == *uri).map(|(key, _)| key)
    }

    fn key(&self, uri: &Uri) -> Option<FileKey> {
        let open = self.open_key(uri).cloned();
        open.or_else(|| self.files.find(&uri::to_path(uri)?, self.content()))
    }

    pub(super) fn is_open(&self, uri: &Uri) -> bool {
        self.open_key(uri).is_some()
    }

    pub(super) fn is_open_and_loaded(&self, uri: &Uri) -> bool {
        self.open_key(uri).is_some_and(|key| self.loaded(key).is_some())
    }

    /// How many folders lie between a file and its pack, if it is in one of these.
    pub(super) fn depth_of(&self, uri: &Uri) -> Option<usize> {
        Some(self.key(uri)?.path.matches('/').count())
    }

    /// The text that the editor has of a file of prototypes.
    pub(super) fn text(&self, uri: &Uri) -> Option<&str> {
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

    fn uri(&self, key: &FileKey) -> Option<Uri> {
        self.documents
            .get(key)
            .map(|open| open.uri.clone())
            .or_else(|| uri::of_path(self.files.on_disk(key)))
    }

    pub(super) fn link(&self, at: &Location) -> Option<lsp::Location> {
        Some(lsp::Location {
            uri: self.uri(&self.files.key_of(at.file()))?,
            range: position::range(at.file().text(), at.bytes().unwrap_or_default()),
        })
    }

    pub(super) fn edit(&mut self, document: &TextDocumentItem) {
        let TextDocumentItem { uri, version, text, .. } = document.clone();
        let Some(key) = self.key(&uri) else { return };
        let mut faults = Vec::new();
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
        self.documents.insert(key, Document { uri, version, text, faults });
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        let Some(key) = self.open_key(uri).cloned() else { return };
        self.documents.remove(&key);
        self.files.unsaved().remove(&key);
        self.untold.insert(key.clone());
        self.edited.insert(key);
    }

    /// Adds to `select` all that may bring news, other than [`Self::due`].
    pub(super) fn listen<'a>(&'a self, select: &mut Select<'a>) {
        if let Some(watch) = &self.watch {
            select.recv(&watch.changes);
        }
        if let Some(checking) = &self.checking {
            select.recv(checking);
        }
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.due.filter(|_| self.checking.is_none())
    }

    fn notice_saved(&mut self) {
        while let Some(watch) = &self.watch {
            match watch.changes.try_recv() {
                Ok(paths) => {
                    // A path that cannot be placed counts as a change to a whole pack.
                    let whole = FileKey { pack: self.files.folders.len() - 1, path: String::new() };
                    let key = |path| self.files.find(path, self.rules.content());
                    let keys = paths.iter().map(|path| key(path).unwrap_or_else(|| whole.clone()));
                    self.edited.extend(keys.filter(|key| !self.documents.contains_key(key)));
                }
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.watch = None,
            }
        }
    }

    fn start_full_check(&mut self) {
        let (rules, assets) = (Arc::clone(&self.rules), Arc::clone(&self.assets));
        let (sender, receiver) = crossbeam_channel::bounded(1);
        (self.due, self.checking) = (None, Some(receiver));
        // With threads of its own, it does not keep the check of the next keystroke waiting.
        thread::spawn(move || {
            let pool = rayon::ThreadPoolBuilder::new().build().ok()?;
            sender.send(pool.install(|| Checker::with_assets(&rules, assets).check())).ok()
        });
    }

    fn finish_full_check(&mut self) {
        let findings = match self.checking.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(outcome) => outcome.ok(),
        };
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
    pub(super) fn news(&mut self) -> Vec<PublishDiagnosticsParams> {
        self.notice_saved();
        self.catch_up();
        self.finish_full_check();
        if self.due().is_some_and(|due| due <= Instant::now()) {
            self.start_full_check();
        }
        let mut news = Vec::new();
        for key in mem::take(&mut self.untold) {
            let Some(uri) = self.uri(&key) else { continue };
            let version = self.documents.get(&key).map(|open| open.version);
            let now =
                PublishDiagnosticsParams { uri, version, diagnostics: self.diagnostics(&key) };
            let before = self.published.insert(key, now.clone());
            if before.as_ref() != Some(&now) {
                // While a file is open it goes by the editor's name for it, which may be another.
                news.extend(before.filter(|before| before.uri != now.uri).and_then(withdrawal));
                news.push(now);
            }
        }
        news
    }

    /// Takes back all that the editor was told.
    pub(super) fn withdraw(self) -> impl Iterator<Item = PublishDiagnosticsParams> {
        self.published.into_values().filter_map(withdrawal)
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
                    && !key.needs_full_load()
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
    pub(super) fn fixes(&self, uri: &Uri) -> Option<Vec<(Range<usize>, Name)>> {
        let key = self.key(uri)?;
        let open = self.documents.get(&key)?;
        let fixes = self.findings.get(&key)?.iter().filter_map(|Finding { problem, .. }| {
            let ((bytes, meant), old) = (problem.fix()?, problem.location.as_ref()?.file().text());
            let now = follow(bytes.clone(), old, &open.text)?;
            (open.text.get(now.clone()) == old.get(bytes)).then_some((now, meant))
        });
        Some(fixes.collect())
    }

    fn diagnostics(&self, key: &FileKey) -> Vec<Diagnostic> {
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
            let severity = match problem.is_error() {
                true => DiagnosticSeverity::Error,
                false => DiagnosticSeverity::Warning,
            };
            Some(Diagnostic {
                range: position::range(text, bytes),
                severity: Some(severity),
                code: Some(code.to_owned().into()),
                source: Some("hullwright".into()),
                message: message.into(),
                ..Default::default()
            })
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

fn withdrawal(told: PublishDiagnosticsParams) -> Option<PublishDiagnosticsParams> {
    let has_findings = !told.diagnostics.is_empty();
    has_findings.then(|| PublishDiagnosticsParams {
        uri: told.uri,
        version: None,
        diagnostics: Vec::new(),
    })
}

/// Where a stretch of an older text is now, unless the edits may have touched its start.
fn follow(bytes: Range<usize>, old: &str, new: &str) -> Option<Range<usize>> {
    if old.get(..bytes.start).is_some_and(|before| new.starts_with(before)) {
        return Some(bytes.start..new.floor_char_boundary(bytes.end));
    }
    let start = new.strip_suffix(old.get(bytes.start..)?)?.len();
    Some(start..start + bytes.len())
}
