use std::path::PathBuf;

use hullwright::content::{Location, Problem};
use hullwright::pictures::Film;
use hullwright::scenario::{Observer, Unobserved};
use hullwright::world::replay::Replay;
use serde_json::json;

use crate::content::ContentArgs;
use crate::output::{BAD, DIM, GOOD, Output};
use crate::{Error, files};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file that `run --record` or a game wrote
    file: PathBuf,
    #[command(flatten)]
    pictures: super::pictures::Args,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let name = args.file.display().to_string();
    let replay = Replay::parse(files::read_up_to(&args.file, Replay::MAX_BYTES)?)
        .map_err(|error| Error::Replay(name.clone(), error))?;
    let base = content.compile(out)?;
    let rules = replay.rules(base, &hullwright::registry());
    let is_new = |problem: &&Problem| problem.is_error() && !base.problems().contains(problem);
    out.problems(&Vec::from_iter(rules.problems().iter().filter(is_new).cloned()));

    let mut film = Film::default();
    let observer: &mut dyn Observer =
        if args.pictures.is_wanted() { &mut film } else { &mut Unobserved };
    let outcome = replay.play(&rules, observer);
    let (ticks, hash, is_same_content) = match &outcome {
        Ok(end) => (end.world.now(), end.world.hash(), end.is_same_content),
        Err(divergence) => (divergence.tick, divergence.hash, divergence.is_same_content),
    };
    let digests = || {
        format!(
            "it was recorded on content {}, and this is {}; --content picks another",
            replay.content(),
            rules.content().digest()
        )
    };
    let problem = match &outcome {
        Ok(_) if is_same_content => None,
        Ok(_) => Some(
            Problem::warning("the content is not the recorded one, but every hash holds")
                .with_help(digests()),
        ),
        Err(divergence) => {
            let problem = Problem::error(format!("{divergence} (line {})", divergence.line));
            Some(problem.with_help(if is_same_content {
                "the file was edited, or was recorded by another version or with a game's own systems".into()
            } else {
                digests()
            }))
        }
    };
    out.problems(problem.map(|problem| problem.at(Location::whole_file(&name))).as_slice());
    args.pictures.write(&film, rules.content(), None, out)?;

    let (style, verdict) = if outcome.is_ok() { (GOOD, "passed") } else { (BAD, "failed") };
    out.line(format_args!(
        "{style}{verdict}{style:#} {name} {DIM}({} ticks, state {hash}){DIM:#}",
        ticks.0
    ));
    out.json(|| {
        json!({
            "passed": outcome.is_ok(),
            "ticks": ticks,
            "hash": hash.to_string(),
            "first_difference": outcome.as_ref().err().map(|divergence| divergence.tick),
            "same_content": is_same_content,
        })
    });
    Ok(())
}
