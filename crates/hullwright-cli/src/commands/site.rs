use std::path::PathBuf;

use hullwright_tools::Presenter;
use hullwright_tools::site::Site;

use super::LocaleArgs;
use crate::Error;
use crate::content::ContentArgs;
use crate::output::{Output, plural};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write it in
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The name at the top of each page
    #[arg(long, default_value = "Construction manual")]
    title: String,
    #[command(flatten)]
    locale: LocaleArgs,
}

pub(crate) fn run(args: &Args, content: &ContentArgs, out: &mut Output) -> Result<(), Error> {
    let rules = content.compile(out)?;
    let presenter = Presenter::new(rules, args.locale.load(rules, out)?);
    Output::progress("building and drawing each recipe");
    let site = Site::new(&presenter, &args.title);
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
