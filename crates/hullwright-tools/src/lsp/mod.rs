//! A language server: findings as you type, quick fixes, definitions, references, hover and completion.

mod complete;
mod files;
mod fix;
mod hover;
mod mentions;
mod navigate;
mod protocol;
mod workspace;

use std::path::PathBuf;

use crossbeam_channel::{never, select};
use hullwright::content::Pack;
pub use lsp_server::Connection;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::files::Files;
use self::protocol::{Edit, Start};
use self::workspace::Workspace;

/// Why a server stopped before it was told to.
#[derive(Debug, thiserror::Error)]
#[error("the editor broke off: {0}")]
pub struct ServeError(#[from] lsp_server::ProtocolError);

struct Server<'c> {
    connection: &'c Connection,
    beneath: Option<Pack>,
    /// None until some content is found.
    workspace: Option<Workspace>,
}

/// Answers an editor until it shuts the server down.
///
/// With no `folders`, the content is that at or above the editor's folder, or else above the first file that it opens.
/// `beneath` is a pack under those that has no folder, such as the built-in one.
///
/// # Errors
/// If the editor does not keep to the protocol.
pub fn serve(
    connection: &Connection,
    folders: &[PathBuf],
    beneath: Option<Pack>,
) -> Result<(), ServeError> {
    let (id, start) = connection.initialize_start()?;
    let capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": 1},
        "definitionProvider": true,
        "referencesProvider": true,
        "hoverProvider": true,
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "completionProvider": {"triggerCharacters": [":", " ", "/", "["]},
    });
    connection.initialize_finish(id, json!({"capabilities": capabilities, "serverInfo": {"name": "hullwright", "version": env!("CARGO_PKG_VERSION")}}))?;
    let found = || Pack::root_above(&protocol::path_of(&parse::<Start>(start)?.root_uri?)?);
    let mut server = Server { connection, beneath, workspace: None };
    server.open(if folders.is_empty() { Vec::from_iter(found()) } else { folders.to_vec() });

    loop {
        // Of several edits that are waiting, only the last is worth checking.
        if connection.receiver.is_empty() {
            server.publish();
        }
        let workspace = server.workspace.as_ref();
        let saved = workspace.and_then(Workspace::saved).unwrap_or_else(never);
        let due = workspace.and_then(Workspace::due).unwrap_or_else(never);
        let checked = workspace.and_then(Workspace::checked).unwrap_or_else(never);
        select! {
            recv(connection.receiver) -> message => match message {
                Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => return Ok(()),
                Ok(Message::Request(request)) => server.answer(request),
                Ok(Message::Notification(notification)) if notification.method != "exit" => _ = server.hear(notification),
                Ok(Message::Response(_)) => {}
                _ => return Ok(()),
            },
            recv(saved) -> path => server.with(|workspace| workspace.notice_saved(path.ok())),
            recv(due) -> _ => server.with(Workspace::start_full_check),
            recv(checked) -> findings => server.with(|workspace| workspace.finish_full_check(findings.ok())),
        }
    }
}

fn parse<T: DeserializeOwned>(params: Value) -> Option<T> {
    serde_json::from_value(params).ok()
}

impl Server<'_> {
    /// If the editor has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    fn with(&mut self, change: impl FnOnce(&mut Workspace)) {
        self.workspace.as_mut().map(change);
    }

    fn open(&mut self, folders: Vec<PathBuf>) {
        if !folders.is_empty() {
            let mut workspace = Workspace::new(Files::new(folders, self.beneath.clone()));
            if let Err(error) = workspace.watch() {
                self.send(Notification::new(
                    "window/showMessage".into(),
                    json!({"type": 2, "message": error.to_string()}),
                ));
            }
            self.workspace = Some(workspace);
        }
    }

    fn publish(&mut self) {
        for params in self.workspace.as_mut().map(Workspace::news).unwrap_or_default() {
            self.send(Notification::new("textDocument/publishDiagnostics".into(), params));
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let Edit { text_document: document, mut content_changes } = parse(params)?;
        if self.workspace.is_none() {
            self.open(Vec::from_iter(Pack::root_above(&protocol::path_of(&document.uri)?)));
        }
        let workspace = self.workspace.as_mut()?;
        match method.as_str() {
            "textDocument/didOpen" => {
                workspace.edit(&document.uri, document.version, document.text?)
            }
            "textDocument/didChange" => {
                workspace.edit(&document.uri, document.version, content_changes.pop()?.text)
            }
            "textDocument/didClose" => workspace.close(&document.uri),
            _ => None,
        }
    }

    fn answer(&mut self, request: Request) {
        self.publish();
        self.send(match request.method.as_str() {
            "textDocument/definition" => self.respond(request, navigate::definition),
            "textDocument/references" => self.respond(request, navigate::references),
            "textDocument/hover" => self.respond(request, hover::hover),
            "textDocument/completion" => self.respond(request, complete::complete),
            "textDocument/codeAction" => self.respond(request, fix::quick_fixes),
            method => {
                let message = format!("`{method}` is not supported");
                Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
            }
        });
    }

    fn respond<P: DeserializeOwned>(
        &self,
        Request { id, params, .. }: Request,
        answer: fn(&Workspace, &P) -> Option<Value>,
    ) -> Response {
        match serde_json::from_value(params) {
            Ok(params) => Response::new_ok(
                id,
                self.workspace.as_ref().and_then(|workspace| answer(workspace, &params)),
            ),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
}
