use std::path::PathBuf;

use crate::content::ContentArgs;
use crate::output::{DIM, Output};
use crate::{Error, files};

const STARTER: [(&str, &str); 2] = [
    ("Prototypes/locker.yml", include_str!("../../starter/Prototypes/locker.yml")),
    ("Scenarios/locker.yml", include_str!("../../starter/Scenarios/locker.yml")),
];

const EMPTY_STARTER: [(&str, &str); 2] = [
    ("Prototypes/fence.yml", include_str!("../../starter-empty/Prototypes/fence.yml")),
    ("Scenarios/fence.yml", include_str!("../../starter-empty/Scenarios/fence.yml")),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Leave out the built-in pack, and start from one small example
    #[arg(long)]
    empty: bool,
}

pub(crate) fn run(
    Args { folder, empty }: &Args,
    _: &ContentArgs,
    out: &mut Output,
) -> Result<(), Error> {
    let (mut all, starter, origin) = match empty {
        true => (Default::default(), EMPTY_STARTER, ""),
        false => (hullwright::built_in_files(), STARTER, ", from the built-in one"),
    };
    all.extend(starter.map(|(path, text)| (path.to_owned(), text.as_bytes())));
    // A new repository has hidden files, and none of ours is.
    let mut there = folder.read_dir().into_iter().flatten().flatten();
    if there.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Err(Error::Usage(format!("`{}` is not empty", folder.display())));
    }
    all.iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
    out.line(format_args!(
        "Started a pack in {}{origin}. Edit {} first, and in that folder try:\n",
        folder.display(),
        starter[0].0
    ));
    for (command, does) in [
        ("check", "find faults"),
        ("run Scenarios", "play its scenarios"),
        ("site -o manual", "write its manual"),
    ] {
        out.line(format_args!("  hullwright {command:<16}{DIM}# {does}{DIM:#}"));
    }
    out.json(|| serde_json::json!({"folder": folder.to_string_lossy(), "files": all.len()}));
    Ok(())
}
