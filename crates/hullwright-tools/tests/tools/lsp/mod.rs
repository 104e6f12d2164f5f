//! The language server, as an editor sees it.

mod code;
mod disk;
mod features;
mod folders;
mod protocol;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use hullwright_tools::lsp::{Connection, ServeError, serve};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

/// An entity whose parent is `SEAT`.
const HEIR: &str = "- {type: entity, id: Stool, parent: Seat}";
const SEAT: &str = "- {type: entity, id: Seat}";
const UNKNOWN: &[&str] = &["unknown-prototype"];

fn uri(path: &Path) -> String {
    Url::from_file_path(path).unwrap().into()
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn tree(files: &[(&str, &str)]) -> TempDir {
    crate::folder(files.iter().map(|&(path, text)| (path.to_owned(), text)))
}

fn workspace_folders(paths: &[&Path]) -> Value {
    paths.iter().map(|path| json!({"uri": uri(path), "name": "folder"})).collect()
}

struct Client {
    connection: Connection,
    server: JoinHandle<Result<(), ServeError>>,
    /// The id of the last request, or the version of the last edit.
    counter: Cell<i32>,
    /// The findings that an editor would show now, by URI.
    shown: RefCell<BTreeMap<String, Value>>,
}

impl Client {
    fn connect(given: &[PathBuf]) -> Self {
        let (connection, other_end) = Connection::memory();
        let given = given.to_vec();
        let server = thread::spawn(move || serve(&other_end, &given, None));
        Self { connection, server, counter: Cell::new(0), shown: RefCell::default() }
    }

    fn start(given: &[PathBuf], folders: &[&Path]) -> Self {
        let client = Self::connect(given);
        let params = json!({"capabilities": {}, "workspaceFolders": workspace_folders(folders)});
        client.ask("initialize", params).unwrap();
        client.tell("initialized", json!({}));
        client
    }

    fn next_number(&self) -> i32 {
        self.counter.update(|number| number + 1);
        self.counter.get()
    }

    fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    /// The limit only keeps a failing test from hanging.
    fn receive(&self) -> Message {
        let message = self.connection.receiver.recv_timeout(Duration::from_secs(60));
        let message = message.unwrap_or_else(|error| panic!("{error}: {:#?}", self.shown));
        if let Message::Notification(Notification { params, .. }) = &message
            && let Some(uri) = params["uri"].as_str()
        {
            self.shown.borrow_mut().insert(uri.into(), params["diagnostics"].clone());
        }
        message
    }

    /// The result, or the code of the error.
    fn ask(&self, method: &str, params: Value) -> Result<Value, i32> {
        let request = Request::new(self.next_number().into(), method.into(), params);
        self.connection.sender.send(request.clone().into()).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                assert_eq!(response.id, request.id);
                return response.response_result.map_err(|error| error.code);
            }
        }
    }

    /// Waits until the server has dealt with all that was sent.
    fn sync(&self) {
        self.ask("test/sync", Value::Null).unwrap_err();
    }

    /// The next notification with this method.
    fn heard(&self, method: &str) -> Value {
        loop {
            match self.receive() {
                Message::Notification(it) if it.method == method => return it.params,
                _ => {}
            }
        }
    }

    fn open(&self, path: &Path, text: &str) {
        let document = json!({"uri": uri(path), "languageId": "yaml", "version": 0, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&self, path: &Path, changes: Value) {
        let document = json!({"uri": uri(path), "version": self.next_number()});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
    }

    /// Waits until a file is said to have just these kinds of finding.
    fn findings(&self, path: &Path, kinds: &[&str]) -> Value {
        self.sync();
        loop {
            if let Some(found) = self.shown.borrow().get(&uri(path))
                && found.as_array().unwrap().iter().map(|it| &it["code"]).eq(kinds)
            {
                return found.clone();
            }
            self.receive();
        }
    }

    fn exit(self) -> Result<(), ServeError> {
        self.tell("exit", Value::Null);
        self.server.join().unwrap()
    }
}
