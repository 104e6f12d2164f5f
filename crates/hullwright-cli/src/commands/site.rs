use std::path::PathBuf;

use hullwright_tools::Presenter;
use hullwright_tools::site::{Site, stations};

use super::LocaleArgs;
use crate::content::ContentArgs;
use crate::output::{Output, plural};
use crate::{Error, maps};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write it in
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The name at the top of each page
    #[arg(long, default_value = "Construction manual")]
    title: String,
    /// A map to have a viewer for [default: those that `gameMap` prototypes name]
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Have no maps, which is quicker
    #[arg(long, conflicts_with = "maps")]
    no_maps: bool,
    #[command(flatten)]
    locale: LocaleArgs,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let rules = content.compile(out)?;
    let presenter = Presenter::new(rules, args.locale.load(rules, out)?);
    Output::progress("building and drawing each recipe");
    let stem = |path: &PathBuf| {
        (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path.clone())
    };
    let mut wanted = Vec::from_iter(args.maps.iter().map(stem));
    if wanted.is_empty() && !args.no_maps {
        wanted.extend(stations(&presenter).into_iter().map(|(name, path)| (name, path.into())));
    }
    let mut failure = None;
    let maps = wanted.into_iter().filter_map(|(name, path)| {
        Output::progress(&format!("drawing {name}"));
        let map = maps::read(&path, rules.content(), out).map_err(|error| failure = Some(error));
        Some((name, map.ok()??))
    });
    let site = Site::with_maps(&presenter, &args.title, maps);
    failure.map_or(Ok(()), Err)?;
    out.problems(site.problems());
    Output::progress("");
    site.write(&args.output)?;
    let (pages, index) = (
        site.files().keys().filter(|path| path.ends_with(".html")).count(),
        args.output.join("index.html"),
    );
    out.line(format_args!("wrote {}; open {}", plural(pages, "page"), index.display()));
    out.json(|| serde_json::json!({"index": index.to_string_lossy(), "pages": pages}));
    Ok(())
}
