use hullwright_content::{Location, Problem, SourceFile};
use hullwright_core::Name;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "broken-rsi",
    level: "error, or warning for an image with no state",
    summary: "The `meta.json` of an RSI and its images disagree.",
    explanation: "Each state needs an image that divides into frames and has room for all its directions \
        and delays, and each image needs a state. Every RSI is looked at, used or not.",
    reach: Reach::World,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let in_rsis =
        checker.assets.files().iter().filter_map(|file| {
            file.rsplit_once('/').filter(|(folder, _)| folder.ends_with(".rsi"))
        });
    let mut files: Vec<_> = in_rsis.collect();
    // One RSI may lie within another.
    files.sort_by_key(|&(folder, _)| folder);
    let folders: Vec<_> = files.chunk_by(|a, b| a.0 == b.0).collect();
    let problems = folders.into_par_iter().flat_map_iter(|files| {
        faults(checker, files[0].0, &Vec::from_iter(files.iter().map(|&(_, file)| file)))
    });
    problems.map(Fault::from).collect()
}

fn faults(checker: &Checker<'_>, folder: &str, files: &[&str]) -> Vec<Problem> {
    let (path, textures) = (folder.trim_start_matches("Textures/"), &checker.assets.textures);
    let rsi = match textures.rsi(Name::new(path)) {
        Ok(rsi) => rsi,
        Err(problem) => {
            return vec![Problem {
                message: format!("`{path}/meta.json`: {}", problem.message),
                ..problem
            }];
        }
    };
    let images = || files.iter().filter_map(|file| file.strip_suffix(".png"));
    let mut strays: Vec<_> = images().filter(|&image| rsi.state(image.into()).is_none()).collect();
    let mut faults = Vec::new();
    for state in rsi.state_names() {
        // Hidden files are not listed.
        let is_hidden = format!("{state}.png").starts_with('.');
        let problem = match is_hidden || images().any(|image| state == image) {
            true => textures.check(&rsi, state).err(),
            false => {
                // An image under a slightly wrong name is one fault, not two.
                let meant = hullwright_core::closest(&state, strays.iter().copied());
                strays.retain(|&stray| Some(stray) != meant);
                let missing = Problem::error(format!("there is no image `{state}.png`"));
                Some(meant.into_iter().fold(missing, |problem, meant| {
                    problem.with_help(format!("`{meant}.png` is there, and has no state"))
                }))
            }
        };
        faults.extend(problem.map(|problem| {
            (
                state.as_str(),
                Problem {
                    message: format!("`{path}`, state `{state}`: {}", problem.message),
                    ..problem
                },
            )
        }));
    }
    faults.extend(strays.into_iter().map(|image| {
        (
            "states",
            Problem::warning(format!("`{path}` has an image `{image}.png`, and no state for it")),
        )
    }));
    faults.into_iter().map(|(word, problem)| problem.at(locate(checker, folder, word))).collect()
}

/// Where a `meta.json` has a word, as the name of a state if it can be.
fn locate(checker: &Checker<'_>, folder: &str, word: &str) -> Location {
    let (path, quoted) = (format!("{folder}/meta.json"), format!("\"{word}\""));
    let file = checker
        .assets
        .content()
        .resource(&path, hullwright_sprite::limits::META_BYTES)
        .and_then(|(shown, bytes)| SourceFile::decode(&shown, bytes));
    let Ok(file) = file else { return Location::whole_file(&path) };
    let is_name = |&start: &usize| {
        file.text()[..start].trim_end().trim_end_matches(':').trim_end().ends_with("\"name\"")
    };
    let mut starts = file.text().match_indices(&quoted).map(|(start, _)| start);
    let start = starts.clone().find(is_name).or(starts.next()).unwrap_or(0);
    Location::of_bytes(&file, start..start + quoted.len())
}
