//! What is said before `initialize` and after `shutdown`.

use std::path::PathBuf;

use gen_lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, ExitNotification, InitializeParams,
    InitializeRequest, InitializeResult, Notification, Request, RootPath, ServerCapabilities,
    ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions, WorkspaceFolders,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use lsp_server::{Connection, ErrorCode, Message, RequestId, Response};
use serde_json::{Map, Value};

use super::{ServeError, uri};

pub(super) fn refusal(id: RequestId, code: ErrorCode, message: impl ToString) -> Response {
    Response::new_err(id, code as i32, message.to_string())
}

fn is_exit(message: &Message) -> bool {
    matches!(message, Message::Notification(it) if it.method == ExitNotification::METHOD.as_str())
}

/// Refuses every request until an `initialize` succeeds, and gives the editor's folders.
pub(super) fn await_initialize(connection: &Connection) -> Result<Vec<PathBuf>, ServeError> {
    let send = |response: Response| _ = connection.sender.send(response.into());
    for message in &connection.receiver {
        if is_exit(&message) {
            return Err(ServeError::ExitWithoutShutdown);
        }
        let Message::Request(request) = message else { continue };
        if request.method != InitializeRequest::METHOD.as_str() {
            send(refusal(request.id, ErrorCode::ServerNotInitialized, "send `initialize` first"));
            continue;
        }
        match folders(request.params) {
            Ok(folders) => {
                send(Response::new_ok(request.id, abilities()));
                return Ok(folders);
            }
            Err(error) => send(refusal(request.id, ErrorCode::InvalidParams, error)),
        }
    }
    Err(ServeError::Disconnected)
}

/// Refuses every request until the editor leaves.
pub(super) fn await_exit(connection: &Connection) {
    for message in connection.receiver.iter().take_while(|message| !is_exit(message)) {
        if let Message::Request(request) = message {
            let response =
                refusal(request.id, ErrorCode::InvalidRequest, "the server is shut down");
            _ = connection.sender.send(response.into());
        }
    }
}

#[expect(deprecated, reason = "an editor with no workspace folders still sends a root")]
fn folders(params: Value) -> serde_json::Result<Vec<PathBuf>> {
    // What is not used is not read, so that an oddity in an editor's capabilities cannot keep the server from starting.
    let mut used: Map<_, _> = serde_json::from_value(params)?;
    used.retain(|key, _| ["workspaceFolders", "rootUri", "rootPath"].contains(&key.as_str()));
    used.insert("capabilities".into(), Map::new().into());
    let params: InitializeParams = serde_json::from_value(used.into())?;
    let folders = params.workspace_folders_initialize_params.workspace_folders;
    Ok(match (folders, params.root_uri, params.root_path) {
        (Some(WorkspaceFolders::WorkspaceFolderList(list)), ..) if !list.is_empty() => {
            list.iter().filter_map(|folder| uri::to_path(&folder.uri)).collect()
        }
        (_, Some(root), _) => Vec::from_iter(uri::to_path(&root)),
        (.., Some(RootPath::String(root))) => vec![root.into()],
        _ => Vec::new(),
    })
}

fn abilities() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        ..Default::default()
    };
    let fixes = CodeActionOptions {
        code_action_kinds: Some(vec![CodeActionKind::QuickFix]),
        ..Default::default()
    };
    let completion = CompletionOptions {
        trigger_characters: Some([":", " ", "/", "["].map(String::from).into()),
        ..Default::default()
    };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(true.into()),
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        code_action_provider: Some(fixes.into()),
        completion_provider: Some(completion),
        workspace: Some(WorkspaceOptions {
            workspace_folders: Some(folders),
            ..Default::default()
        }),
        ..Default::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").into());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "hullwright".into(), version }),
    }
}
