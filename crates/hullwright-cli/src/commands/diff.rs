use std::io;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use hullwright::content::{Locale, Pack};
use hullwright_tools::diff::{Diff, SpriteChange, Style};
use hullwright_tools::{Portrait, Presenter};
use serde_json::{Value, json};

use super::check;
use crate::content::ContentArgs;
use crate::output::Output;
use crate::{Error, files};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The content before the change. Any `--content` lies beneath both.
    old: PathBuf,
    /// The content after it
    new: PathBuf,
    /// Print Markdown for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Write the sprites and the places on maps, before and after, into this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Where Markdown is to find that folder [default: DIR]
    #[arg(long, value_name = "URL", requires = "pictures")]
    pictures_url: Option<String>,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let open = |own| {
        content
            .beneath()
            .into_iter()
            .map(Ok)
            .chain(content.given().iter().chain([own]).map(Pack::open))
            .collect::<Result<Vec<_>, _>>()
    };
    let (old, new) = (open(&args.old)?, open(&args.new)?);
    Output::progress("checking and building both");
    let load = |packs: &[Pack]| &*Box::leak(Box::new(hullwright::load(packs)));
    let (old, new) = rayon::join(|| load(&old), || load(&new));
    let [old, new] = [old, new].map(|rules| Presenter::new(rules, rules.locale(Locale::ENGLISH)));
    let diff = Diff::new(&old, &new);
    Output::progress("");

    if let Some(folder) = &args.pictures {
        diff.pictures().try_for_each(|picture| {
            files::write(&folder.join(picture.file_name()), &picture.png)
        })?;
    }
    let pictures = args
        .pictures_url
        .clone()
        .or(args.pictures.as_ref().map(|folder| folder.to_string_lossy().replace('\\', "/")));
    out.line(diff.report(match args.markdown {
        true => Style::Markdown { pictures: pictures.as_deref() },
        false => Style::Terminal { draws: AutoStream::choice(&io::stdout()) != ColorChoice::Never },
    }));
    out.json(|| {
        let sprite = |SpriteChange { entities, when, old, new }: &SpriteChange| {
            json!({"entities": entities, "when": when, "old": old.as_deref().map(Portrait::file_name), "new": new.as_deref().map(Portrait::file_name)})
        };
        let [new, gone] = [&diff.new_findings, &diff.gone_findings].map(|findings| Value::from_iter(findings.iter().map(check::to_json)));
        json!({
            "prototypes": diff.prototypes,
            "recipes": diff.recipes,
            "lathes": diff.lathes,
            "messages": diff.messages,
            "images": diff.images,
            "sprites": Value::from_iter(diff.sprites.iter().map(sprite)),
            "maps": diff.maps,
            "new_findings": new,
            "gone_findings": gone,
        })
    });
    if diff.new_findings.iter().any(|finding| finding.problem.is_error()) {
        out.fail();
    }
    Ok(())
}
