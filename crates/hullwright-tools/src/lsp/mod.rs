//! A language server: findings as you type, quick fixes, definitions, references, hover, completion and renaming.

mod complete;
mod editor;
mod files;
mod fix;
mod hover;
mod lifecycle;
mod mentions;
mod navigate;
mod position;
mod rename;
mod server;
mod uri;
mod workspace;

use std::path::PathBuf;

use hullwright::content::Pack;
pub use lsp_server::Connection;

use self::editor::Editor;
use self::server::Server;

/// How an editor left a server that it had not shut down.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ServeError {
    /// It sent `exit`. The protocol asks for the exit code 1.
    #[error("the editor sent `exit` before `shutdown`")]
    ExitWithoutShutdown,
    /// It closed the connection.
    #[error("the editor broke off")]
    Disconnected,
}

/// Answers an editor until it sends `exit` or closes the connection.
///
/// `folders` are packs that are loaded together, and need not exist yet. With none, each of the editor's folders and
/// open files has the content at or above it. `beneath` is a pack under those that has no folder, such as the built-in one.
///
/// # Errors
/// If the editor did not send `shutdown` first.
pub fn serve(
    connection: &Connection,
    folders: &[PathBuf],
    beneath: Option<Pack>,
) -> Result<(), ServeError> {
    let editor_folders = lifecycle::await_initialize(connection)?;
    let editor = Editor::new(folders, editor_folders, beneath);
    Server { connection, editor }.run_until_shutdown()?;
    lifecycle::await_exit(connection);
    Ok(())
}
