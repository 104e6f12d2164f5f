//! Finds and skims the C# files of a checkout.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hullwright_csharp::{Declarations, Outline};
use rayon::prelude::*;

use super::Side;
use crate::{Location, Pack, Problem, SourceFile, limits};

const ENGINE: [&str; 4] =
    ["Robust.Shared", "Robust.Shared.Maths", "Robust.Client", "Robust.Server"];

/// One C# file.
#[derive(Debug)]
pub struct CodeFile {
    /// Its path and text.
    pub source: Arc<SourceFile>,
    pub(super) side: Side,
    pub(super) outline: Outline,
    declarations: OnceLock<Declarations>,
}

impl CodeFile {
    fn read(pack: &Pack, path: &str) -> Result<Self, Problem> {
        let fail = |cause: String| {
            Problem::warning(format!("its types are not known: {cause}"))
                .at(Location::whole_file(path))
        };
        let bytes = pack.read(path, limits::CODE_BYTES).map_err(|error| fail(error.to_string()))?;
        if bytes.len() as u64 > limits::CODE_BYTES {
            return Err(fail(format!("it is over the limit of {} MiB", limits::CODE_BYTES >> 20)));
        }
        // The compiler lets comments be in any code page.
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        let source = SourceFile::of_text(pack.number, path, text);
        let source = source.map_err(|problem| fail(problem.message))?;
        let outline = Outline::of(source.text());
        if outline.parts().iter().map(Range::len).sum::<usize>() > limits::DECLARATION_BYTES {
            let limit = limits::DECLARATION_BYTES >> 10;
            return Err(fail(format!("its declarations are over the limit of {limit} KiB")));
        }
        Ok(Self { source, side: Side::of(path), outline, declarations: OnceLock::new() })
    }

    /// What is between the quotes of each plain string.
    pub fn strings(&self) -> &[Range<usize>] {
        &self.outline.strings
    }

    /// Whether it is the engine's.
    pub fn is_engines(&self) -> bool {
        self.source.path().trim_start_matches("../").starts_with("RobustToolbox/")
    }

    pub(super) fn declarations(&self) -> &Declarations {
        self.declarations.get_or_init(|| {
            #[cfg(all(feature = "csharp", not(target_family = "wasm")))]
            return self.outline.parse(self.source.text());
            #[cfg(any(not(feature = "csharp"), target_family = "wasm"))]
            Declarations::default()
        })
    }

    fn error_at(&self) -> Option<usize> {
        self.declarations.get().and_then(|parsed| parsed.error_at).or(self.outline.break_at)
    }

    pub(super) fn is_broken(&self) -> bool {
        self.error_at().is_some()
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        let at = self.error_at()?;
        let problem = Problem::warning("this cannot be read as C#")
            .with_help("nothing is reported that the types of this file might explain");
        Some(problem.at(Location::of_bytes(&self.source, at..at)))
    }
}

/// Tests and tools declare types that the game lacks.
fn is_of_the_game(project: &str) -> bool {
    let has = |word| project.split('.').any(|part| part == word);
    project.starts_with("Content.")
        && ["Shared", "Client", "Server", "Common", "Maths"].into_iter().any(has)
        && !(project.contains("Test") || project.ends_with("Server.Database"))
}

pub(crate) fn projects(pack: &Pack) -> Vec<String> {
    let root = pack.checkout_path("");
    if !pack.has_folder(&format!("{root}Content.Shared")) {
        return Vec::new();
    }
    let mut folders = pack.folders(&root);
    // Some forks keep their own projects one or two levels within this.
    let modules = pack.folders(&format!("{root}Modules/"));
    folders.extend(modules.iter().flat_map(|module| pack.folders(&format!("{module}/"))));
    folders.extend(modules);
    folders.retain(|path| is_of_the_game(path.rsplit('/').next().unwrap_or_default()));
    folders.extend(["Shared", "Client", "Server"].map(|side| format!("{root}Content.{side}")));
    folders.extend(ENGINE.map(|project| format!("{root}RobustToolbox/{project}")));
    folders.sort_unstable();
    folders.dedup();
    folders
}

/// The files and the problems of those that cannot be read. `None` if the pack has no C# of a game.
pub(super) fn read(pack: &Pack) -> Option<(Vec<CodeFile>, Vec<Problem>)> {
    let list = |project: String| pack.list(&project, &mut Vec::new());
    let mut paths: Vec<_> = projects(pack).into_par_iter().flat_map_iter(list).collect();
    paths
        .retain(|path| path.ends_with(".cs") && !path.contains("/obj/") && !path.contains("/bin/"));
    let read = paths.par_iter().map(|path| CodeFile::read(pack, path));
    let (files, problems): (Vec<_>, _) = read.partition_map(|outcome| {
        outcome.map_or_else(rayon::iter::Either::Right, rayon::iter::Either::Left)
    });
    files.iter().any(|file| !file.is_engines()).then_some((files, problems))
}
