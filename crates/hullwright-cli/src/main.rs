//! The `hullwright` command: argument parsing and output.

mod commands;
mod content;
mod files;
mod maps;
mod output;
mod slips;
mod timing;

use std::io;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::content::ContentArgs;
use crate::output::Output;

/// Loading a game makes a million small allocations, which this makes cheaper.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Checks, plays, draws and explains construction content.
#[derive(Parser)]
#[command(name = "hullwright", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
struct Common {
    #[command(flatten)]
    content: ContentArgs,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    json: bool,
    /// Print every warning, and what each click of a scenario did
    #[arg(long, short, global = true)]
    verbose: bool,
}

/// `--content` may come before the command as well as after, and a global option would keep only one.
#[derive(Args)]
#[group(skip)]
struct WithContent<A: Args> {
    #[command(flatten)]
    args: A,
    #[command(flatten)]
    content: ContentArgs,
}

impl<A: Args> WithContent<A> {
    fn run(
        self,
        run: fn(&A, &ContentArgs, &mut Output) -> Result<(), Error>,
        earlier: ContentArgs,
        out: &mut Output,
    ) -> Result<(), Error> {
        run(&self.args, &earlier.followed_by(self.content), out)
    }
}

#[derive(Subcommand)]
enum Command {
    /// Play scenarios and check their expectations; with none, the built-in tour
    Run(WithContent<commands::run::Args>),
    /// Play a replay and check its hashes
    Replay(WithContent<commands::replay::Args>),
    /// Build recipes in the simulation, by the commands that a player would send
    Build(WithContent<commands::build::Args>),
    /// Find faults in content, and prove loops that make something from nothing
    Check(WithContent<commands::check::Args>),
    /// Say what changed in meaning between two versions of some content
    Diff(WithContent<commands::diff::Args>),
    /// Draw a construction graph as SVG, Mermaid or DOT
    Graph(WithContent<commands::graph::Args>),
    /// Print the guide and the bill of materials of recipes
    Guide(WithContent<commands::guide::Args>),
    /// Serve an editor on standard input and output
    Lsp(WithContent<commands::lsp::Args>),
    /// Start a pack from the built-in one
    New(WithContent<commands::new::Args>),
    /// Find the cheapest way to get something, or what is missing for it
    Plan(WithContent<commands::plan::Args>),
    /// Draw an entity as it spawns, a sheet of its states, or many entities
    Render(WithContent<commands::render::Args>),
    /// Say what was loaded, or show entities after inheritance
    Show(WithContent<commands::show::Args>),
    /// Write a manual of static pages
    Site(WithContent<commands::site::Args>),
    /// Print the script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

/// Why a command could not be run at all.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Pack(#[from] hullwright::content::PackError),
    #[error(transparent)]
    Refused(#[from] hullwright::world::Refusal),
    #[error("cannot read `{0}`: {1}")]
    Unreadable(String, io::Error),
    #[error("cannot read `{0}`: {1}")]
    Replay(String, hullwright::world::replay::FileError),
    #[error("cannot write `{0}`: {1}")]
    Unwritable(String, io::Error),
    #[error(transparent)]
    Render(#[from] hullwright::sprite::render::RenderError),
    #[error(transparent)]
    Site(#[from] hullwright_tools::site::FolderError),
    #[error(transparent)]
    Watch(#[from] hullwright_tools::watch::WatchError),
    #[error(transparent)]
    Editor(#[from] hullwright_tools::lsp::ServeError),
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let mut out = Output::new(common.json, common.verbose);
    let outcome = match command {
        Command::Run(given) => given.run(commands::run::run, common.content, &mut out),
        Command::Replay(given) => given.run(commands::replay::run, common.content, &mut out),
        Command::Build(given) => given.run(commands::build::run, common.content, &mut out),
        Command::Check(given) => given.run(commands::check::run, common.content, &mut out),
        Command::Diff(given) => given.run(commands::diff::run, common.content, &mut out),
        Command::Graph(given) => given.run(commands::graph::run, common.content, &mut out),
        Command::Lsp(given) => given.run(commands::lsp::run, common.content, &mut out),
        Command::New(given) => given.run(commands::new::run, common.content, &mut out),
        Command::Site(given) => given.run(commands::site::run, common.content, &mut out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hullwright", &mut script);
            out.line(String::from_utf8_lossy(&script));
            out.json(|| String::from_utf8_lossy(&script).into());
            Ok(())
        }
        Command::Guide(given) => given.run(commands::guide::run, common.content, &mut out),
        Command::Plan(given) => given.run(commands::plan::run, common.content, &mut out),
        Command::Render(given) => given.run(commands::render::run, common.content, &mut out),
        Command::Show(given) => given.run(commands::show::run, common.content, &mut out),
    };
    match outcome.and_then(|()| Ok(out.finish()?)) {
        Ok(()) => ExitCode::from(u8::from(out.has_failed())),
        Err(error) => {
            out.fatal(&error);
            ExitCode::from(2)
        }
    }
}
