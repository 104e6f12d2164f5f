//! Takes each message between `initialize` and `shutdown` to what deals with it.

use crossbeam_channel::{Select, TryRecvError};
use gen_lsp_types::{
    self as lsp, CodeActionRequest, CompletionRequest, DefinitionRequest, HoverRequest,
    LogMessageNotification, LogMessageParams, LspNotificationMethod, LspRequestMethod, MessageType,
    PublishDiagnosticsNotification, ReferencesRequest, ShowMessageNotification, ShowMessageParams,
    Uri,
};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::from_value;

use super::editor::Editor;
use super::lifecycle::refusal;
use super::workspace::Workspace;
use super::{ServeError, complete, fix, hover, navigate, rename};

pub(super) struct Server<'c> {
    pub(super) connection: &'c Connection,
    pub(super) editor: Editor,
}

impl Server<'_> {
    pub(super) fn run_until_shutdown(mut self) -> Result<(), ServeError> {
        loop {
            match self.connection.receiver.try_recv() {
                Ok(Message::Request(request)) => match request.method.as_str().into() {
                    LspRequestMethod::Shutdown => {
                        self.send(Response::new_ok(request.id, ()));
                        return Ok(());
                    }
                    _ => self.answer(request),
                },
                Ok(Message::Notification(notification)) => self.hear(notification)?,
                Ok(Message::Response(_)) => {}
                // Of several edits that are waiting, only the last is worth checking.
                Err(TryRecvError::Empty) => {
                    self.publish();
                    let mut select = Select::new();
                    select.recv(&self.connection.receiver);
                    self.editor.wait(select);
                }
                Err(TryRecvError::Disconnected) => return Err(ServeError::Disconnected),
            }
        }
    }

    /// If the editor has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    fn tell<N: lsp::Notification>(&self, params: N::Params) {
        self.send(Notification::new(N::METHOD.into(), params));
    }

    fn publish(&mut self) {
        for params in self.editor.news() {
            self.tell::<PublishDiagnosticsNotification>(params);
        }
        for message in self.editor.take_warnings() {
            let kind = MessageType::Warning;
            self.tell::<ShowMessageNotification>(ShowMessageParams { kind, message });
        }
    }

    fn hear(&mut self, Notification { method, params }: Notification) -> Result<(), ServeError> {
        use LspNotificationMethod as Method;
        let editor = &mut self.editor;
        let outcome = match method.as_str().into() {
            Method::Exit => return Err(ServeError::ExitWithoutShutdown),
            Method::TextDocumentDidOpen => from_value(params).map(|it| editor.open(it)),
            Method::TextDocumentDidChange => from_value(params).map(|it| editor.change(it)),
            Method::TextDocumentDidClose => from_value(params).map(|it| editor.close(&it)),
            Method::WorkspaceDidChangeWorkspaceFolders => {
                from_value(params).map(|it| editor.change_folders(&it))
            }
            _ => Ok(()),
        };
        // A notification has no answer that could carry the error.
        if let Err(error) = outcome {
            let message = format!("`{method}` is ignored: {error}");
            self.tell::<LogMessageNotification>(LogMessageParams {
                kind: MessageType::Error,
                message,
            });
        }
        Ok(())
    }

    fn answer(&mut self, request: Request) {
        use LspRequestMethod as Method;
        self.publish();
        self.send(match request.method.as_str().into() {
            Method::TextDocumentDefinition => self.respond::<DefinitionRequest, _>(
                request,
                |it| &it.text_document_position_params.text_document.uri,
                navigate::definition,
            ),
            Method::TextDocumentReferences => self.respond::<ReferencesRequest, _>(
                request,
                |it| &it.text_document_position_params.text_document.uri,
                navigate::references,
            ),
            Method::TextDocumentHover => self.respond::<HoverRequest, _>(
                request,
                |it| &it.text_document_position_params.text_document.uri,
                hover::hover,
            ),
            Method::TextDocumentCompletion => self.respond::<CompletionRequest, _>(
                request,
                |it| &it.text_document_position_params.text_document.uri,
                complete::complete,
            ),
            Method::TextDocumentCodeAction => self.respond::<CodeActionRequest, _>(
                request,
                |it| &it.text_document.uri,
                fix::quick_fixes,
            ),
            Method::TextDocumentRename => self.rename(request),
            Method::Initialize => {
                refusal(request.id, ErrorCode::InvalidRequest, "the server is initialized already")
            }
            method => refusal(
                request.id,
                ErrorCode::MethodNotFound,
                format!("`{method}` is not supported"),
            ),
        });
    }

    fn rename(&self, Request { id, params, .. }: Request) -> Response {
        let params: lsp::RenameParams = match from_value(params) {
            Ok(params) => params,
            Err(error) => return refusal(id, ErrorCode::InvalidParams, error),
        };
        let workspace =
            self.editor.workspace_of(&params.text_document_position_params.text_document.uri);
        match workspace.map(|workspace| rename::rename(workspace, &params)).transpose() {
            Ok(edit) => Response::new_ok(id, edit),
            Err(error) => refusal(id, ErrorCode::RequestFailed, error),
        }
    }

    /// The answer is null for a file that is in no content.
    fn respond<R: lsp::Request<Result = Option<T>>, T: serde::Serialize>(
        &self,
        Request { id, params, .. }: Request,
        file: fn(&R::Params) -> &Uri,
        answer: fn(&Workspace, &R::Params) -> Option<T>,
    ) -> Response {
        match from_value(params) {
            Ok(params) => {
                let workspace = self.editor.workspace_of(file(&params));
                Response::new_ok(id, workspace.and_then(|workspace| answer(workspace, &params)))
            }
            Err(error) => refusal(id, ErrorCode::InvalidParams, error),
        }
    }
}
