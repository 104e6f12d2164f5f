use hullwright::content::Pack;
use hullwright_tools::lsp::{Connection, serve};

use crate::Error;
use crate::content::ContentArgs;
use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Editors pass this to every server.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(_: &Args, content: &ContentArgs, _: &mut Output) -> Result<(), Error> {
    content.given().iter().try_for_each(|folder| Pack::open(folder).map(drop))?;
    let (connection, threads) = Connection::stdio();
    serve(&connection, content.given(), content.beneath())?;
    drop(connection);
    Ok(threads.join()?)
}
