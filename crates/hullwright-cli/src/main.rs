//! The `hullwright` command: argument parsing and output.

mod commands;
mod content;
mod output;

use std::io;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::content::ContentArgs;
use crate::output::Output;

/// Loads, plays and explains construction content.
#[derive(Parser)]
#[command(name = "hullwright", version, about, long_about = None)]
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

#[derive(Subcommand)]
enum Command {
    /// Play scenarios and check their expectations; with none, the built-in tour
    Run(commands::run::Args),
    /// Build recipes in the simulation, by the commands that a player would send
    Build(commands::build::Args),
    /// Print the guide and the bill of materials of recipes
    Guide(commands::guide::Args),
    /// Say what was loaded, or show entities after inheritance
    Show(commands::show::Args),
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
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let mut out = Output::new(common.json, common.verbose);
    let outcome = match command {
        Command::Run(args) => commands::run::run(&args, &common.content, &mut out),
        Command::Build(args) => commands::build::run(&args, &common.content, &mut out),
        Command::Guide(args) => commands::guide::run(&args, &common.content, &mut out),
        Command::Show(args) => commands::show::run(&args, &common.content, &mut out),
    };
    match outcome.and_then(|()| Ok(out.finish()?)) {
        Ok(()) => ExitCode::from(u8::from(out.has_failed())),
        Err(error) => {
            out.fatal(&error);
            ExitCode::from(2)
        }
    }
}
