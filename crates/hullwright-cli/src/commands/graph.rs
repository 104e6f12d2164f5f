use std::path::PathBuf;

use hullwright::Name;
use hullwright::world::prelude::*;
use hullwright_tools::Presenter;
use hullwright_tools::diagram::Diagram;

use super::LocaleArgs;
use crate::content::ContentArgs;
use crate::output::Output;
use crate::{Error, files};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The id of a graph, or of a recipe or an entity that is on one
    id: String,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the ending of FILE, else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    locale: LocaleArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Mermaid,
    Dot,
}

const ENDINGS: [(&str, Format); 5] = [
    ("svg", Format::Svg),
    ("mmd", Format::Mermaid),
    ("mermaid", Format::Mermaid),
    ("dot", Format::Dot),
    ("gv", Format::Dot),
];

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let by_ending = |path| {
        ENDINGS
            .iter()
            .find(|(ending, _)| files::has_ending(path, ending))
            .map(|&(_, format)| format)
    };
    let format = args.format.or(args.output.as_deref().map_or(Some(Format::Svg), by_ending));
    let format = format.ok_or_else(|| {
        Error::Usage(
            "the output must end in `.svg`, `.mmd` or `.dot`, unless `--format` is given".into(),
        )
    })?;

    let (rules, id) = (content.compile(out)?, Name::new(&args.id));
    let of_recipe = || rules.graph(rules.recipe(id).ok()?.graph);
    let of_entity = || Some(&rules[rules[rules.entity(id)?.buildable()?.node].graph]);
    let graph = rules.graph(id).or_else(of_recipe).or_else(of_entity).ok_or_else(|| {
        let meant = hullwright::closest(&id, rules.graphs().iter().map(|graph| graph.id));
        Error::Usage(format!(
            "there is no graph `{id}`{}",
            meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
        ))
    })?;
    let diagram = Diagram::new(&Presenter::new(rules, args.locale.load(rules, out)?), graph);
    let text = match format {
        Format::Svg => diagram.svg().map_err(|error| Error::Usage(error.to_string()))?,
        Format::Mermaid => diagram.mermaid(),
        Format::Dot => diagram.dot(),
    };
    match &args.output {
        Some(path) => {
            files::write(path, text.as_bytes())?;
            out.line(format_args!("wrote {}", path.display()));
        }
        None => out.line(text.trim_end()),
    }
    out.json(|| serde_json::json!(diagram));
    Ok(())
}
