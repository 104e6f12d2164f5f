//! What released versions do, pinned as digests of transcripts: scenarios, random runs and old saves.
//!
//! | Variable | Effect |
//! |---|---|
//! | `HULLWRIGHT_BLESS=1` | Rewrites the pins. |
//! | `HULLWRIGHT_TRANSCRIPTS=DIR` | Writes each transcript there, to compare with another version's. |
//! | `HULLWRIGHT_SEEDS=0..300` | Writes those random runs too. They are not compared. |
//! | `HULLWRIGHT_NEW_SAVE=DIR` | Writes saves in the present format there. |

mod runs;
mod saves;
mod scenarios;
mod transcript;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{env, fs};

use hullwright::prelude::*;

use self::transcript::Transcript;
use crate::random::PROPS;
use crate::rules_with;

static RULES: LazyLock<Arc<Rules>> =
    LazyLock::new(|| rules_with(&format!("{PROPS}{}", include_str!("pins/props.yml"))));

fn data_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stress/pins").join(name)
}

/// Writes a transcript out if that is asked for, and gives its line for a pin file.
fn publish(name: &str, transcript: &Transcript) -> String {
    if let Some(folder) = env::var_os("HULLWRIGHT_TRANSCRIPTS") {
        let file = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-") + ".txt";
        fs::create_dir_all(&folder).unwrap();
        fs::write(Path::new(&folder).join(file), &transcript.text).unwrap();
    }
    let digest = xxhash_rust::xxh3::xxh3_64(transcript.text.as_bytes());
    format!("{name}\t{}\t{digest:016x}", transcript.events)
}

fn compare(file: &str, lines: &[String]) {
    if env::var_os("HULLWRIGHT_BLESS").is_some() {
        fs::write(data_file(file), lines.join("\n") + "\n").unwrap();
    }
    let pinned = fs::read_to_string(data_file(file)).unwrap();
    assert_eq!(pinned.lines().count(), lines.len(), "{file} lists other runs");
    let changed = pinned.lines().zip(lines).filter(|(old, new)| old != new);
    let changed = Vec::from_iter(changed.map(|(old, new)| format!("- {old}\n+ {new}")));
    assert!(changed.is_empty(), "{} runs went another way:\n{}", changed.len(), changed.join("\n"));
}
