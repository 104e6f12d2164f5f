//! The folders and files that the editor has open, and which content each belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crossbeam_channel::Select;
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, TextDocumentContentChangeEvent,
    TextDocumentItem, Uri,
};
use hullwright::content::Pack;

use super::files::Files;
use super::workspace::Workspace;
use super::{position, uri};
use crate::watch::POLLING;

pub(super) struct Editor {
    /// When to look for content again. None if the packs were given, as they are then the only content.
    next_search: Option<Instant>,
    beneath: Option<Pack>,
    folders: Vec<PathBuf>,
    /// They are kept here too, because a file may be open before its content exists.
    documents: BTreeMap<String, TextDocumentItem>,
    workspaces: Vec<Workspace>,
    /// Takes back the findings of workspaces that are gone.
    withdrawn: Vec<PublishDiagnosticsParams>,
    warnings: Vec<String>,
}

impl Editor {
    pub(super) fn new(given: &[PathBuf], folders: Vec<PathBuf>, beneath: Option<Pack>) -> Self {
        let missing = given.iter().filter_map(|folder| Pack::open(folder).err());
        let mut editor = Self {
            next_search: given.is_empty().then(Instant::now),
            beneath,
            folders,
            documents: BTreeMap::new(),
            workspaces: Vec::new(),
            withdrawn: Vec::new(),
            warnings: missing.map(|error| error.to_string()).collect(),
        };
        if !given.is_empty() {
            editor.load(given.to_vec());
        }
        editor.search();
        editor
    }

    pub(super) fn open(&mut self, params: DidOpenTextDocumentParams) {
        let uri = params.text_document.uri.clone();
        self.documents.insert(uri.0.clone(), params.text_document);
        self.hand_over(&uri);
        self.search();
    }

    pub(super) fn change(&mut self, params: DidChangeTextDocumentParams) {
        use TextDocumentContentChangeEvent as Change;
        let uri = &params.text_document.text_document_identifier.uri;
        let Some(open) = self.documents.get_mut(&uri.0) else { return };
        open.version = params.text_document.version;
        for change in params.content_changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => open.text = whole.text,
                // The server asks for whole texts, but a part must not be taken for one.
                Change::TextDocumentContentChangePartial(part) => {
                    let start = position::offset(&open.text, part.range.start);
                    let end = position::offset(&open.text, part.range.end);
                    open.text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        match self.workspaces.iter_mut().find(|workspace| workspace.is_open(uri)) {
            Some(workspace) => workspace.edit(open),
            None => self.hand_over(uri),
        }
    }

    pub(super) fn close(&mut self, params: &DidCloseTextDocumentParams) {
        let uri = &params.text_document.uri;
        self.documents.remove(&uri.0);
        self.workspaces.iter_mut().for_each(|workspace| workspace.close(uri));
    }

    pub(super) fn change_folders(&mut self, params: &DidChangeWorkspaceFoldersParams) {
        let [added, removed] = [&params.event.added, &params.event.removed]
            .map(|list| Vec::from_iter(list.iter().filter_map(|it| uri::to_path(&it.uri))));
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(added);
        if self.next_search.is_some() && !removed.is_empty() {
            let roots = self.roots();
            let is_unused = |it: &mut Workspace| !roots.iter().any(|root| it.is_at(root));
            let unused = self.workspaces.extract_if(.., is_unused);
            self.withdrawn.extend(unused.flat_map(Workspace::withdraw));
            self.hand_over_all();
        }
        self.search();
    }

    pub(super) fn workspace_of(&self, uri: &Uri) -> Option<&Workspace> {
        let open = self.workspaces.iter().find(|workspace| workspace.is_open(uri));
        open.or_else(|| Some(&self.workspaces[self.owner(uri)?]))
    }

    /// Takes in what has happened, and gives the findings of each file that has other ones now.
    pub(super) fn news(&mut self) -> Vec<PublishDiagnosticsParams> {
        if self.next_search.is_some_and(|due| due <= Instant::now()) {
            self.search();
        }
        let mut news = mem::take(&mut self.withdrawn);
        news.extend(self.workspaces.iter_mut().flat_map(Workspace::news));
        news
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        let failures = self.workspaces.iter_mut().filter_map(Workspace::take_watch_failure);
        self.warnings.extend(failures.map(|error| error.to_string()));
        mem::take(&mut self.warnings)
    }

    /// Waits until there may be news, or until something else in `select` is ready.
    pub(super) fn wait<'a>(&'a self, mut select: Select<'a>) {
        self.workspaces.iter().for_each(|workspace| workspace.listen(&mut select));
        let deadlines = self.workspaces.iter().filter_map(Workspace::due).chain(self.next_search);
        match deadlines.min() {
            Some(deadline) => _ = select.ready_deadline(deadline),
            None => _ = select.ready(),
        }
    }

    /// Loads the content of each folder and open file, where that is not done yet.
    fn search(&mut self) {
        if self.next_search.is_none() {
            return;
        }
        for root in self.roots() {
            if !self.is_loaded(&root) {
                self.load(vec![root]);
            }
        }
        self.next_search = Some(Instant::now() + POLLING);
    }

    fn is_loaded(&self, root: &Path) -> bool {
        self.workspaces.iter().any(|workspace| workspace.is_at(root))
    }

    /// The packs that the folders and the open files are in.
    fn roots(&self) -> BTreeSet<PathBuf> {
        let of_file = |uri| match self.workspaces.iter().find(|it| it.is_open_and_loaded(uri)) {
            // It may be read through a link, or be the engine's.
            Some(workspace) => Some(workspace.root().to_owned()),
            None => self.root_above(&uri::to_path(uri)?),
        };
        let of_folders = self.folders.iter().filter_map(|folder| self.root_above(folder));
        of_folders
            .chain(self.documents.values().map(|open| &open.uri).filter_map(of_file))
            .collect()
    }

    /// A pack that is loaded counts even while Git has its folders away.
    fn root_above(&self, path: &Path) -> Option<PathBuf> {
        let has = |root: &Path, folder| root.join(folder).is_dir();
        let root = path.ancestors().find(|root| {
            has(root, "Prototypes") || has(root, "Resources/Prototypes") || self.is_loaded(root)
        })?;
        // A checkout and its `Resources` are the same content.
        Some(root.parent().filter(|_| root.ends_with("Resources")).unwrap_or(root).to_owned())
    }

    fn load(&mut self, packs: Vec<PathBuf>) {
        self.workspaces.push(Workspace::new(Files::new(packs, self.beneath.clone())));
        self.hand_over_all();
    }

    /// Of packs within each other, a file belongs to the nearest.
    fn owner(&self, uri: &Uri) -> Option<usize> {
        let depth = |(index, it): (usize, &Workspace)| Some((it.depth_of(uri)?, index));
        Some(self.workspaces.iter().enumerate().filter_map(depth).min()?.1)
    }

    /// Opens a file in the workspace that it belongs to, and in no other.
    fn hand_over(&mut self, uri: &Uri) {
        let owner = self.owner(uri);
        for (index, workspace) in self.workspaces.iter_mut().enumerate() {
            match owner == Some(index) {
                true => workspace.edit(&self.documents[&uri.0]),
                false => workspace.close(uri),
            }
        }
    }

    fn hand_over_all(&mut self) {
        for uri in Vec::from_iter(self.documents.values().map(|open| open.uri.clone())) {
            self.hand_over(&uri);
        }
    }
}
