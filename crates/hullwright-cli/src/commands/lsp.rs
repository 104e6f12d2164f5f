use hullwright_tools::lsp::{Connection, ServeError, serve};

use crate::Error;
use crate::content::ContentArgs;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Editors pass this to every server.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(_: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let (connection, threads) = Connection::stdio();
    let outcome = serve(&connection, content.given(), content.beneath());
    drop(connection);
    // A message that cannot be read ends the connection too, and only this says why.
    threads.join().map_err(|error| Error::Usage(format!("cannot talk to the editor: {error}")))?;
    match outcome {
        Err(error @ ServeError::ExitWithoutShutdown) => {
            out.note(error);
            out.fail();
            Ok(())
        }
        outcome => Ok(outcome?),
    }
}
