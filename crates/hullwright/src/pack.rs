use std::io;

use include_dir::{Dir, File, include_dir};

use crate::content::{Pack, Source};
#[cfg(feature = "scenario")]
use crate::scenario::Scenario;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pack");

fn files_below(folder: &'static Dir<'_>) -> Box<dyn Iterator<Item = &'static File<'static>>> {
    Box::new(folder.files().chain(folder.dirs().flat_map(files_below)))
}

fn path_of(file: &File<'_>) -> String {
    file.path().to_string_lossy().into_owned()
}

struct BuiltIn;

impl Source for BuiltIn {
    fn has_folder(&self, path: &str) -> bool {
        FILES.get_dir(path).is_some()
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        FILES
            .get_dir(folder)
            .into_iter()
            .flat_map(files_below)
            .map(|file| Ok(path_of(file)))
            .collect()
    }

    fn read(&self, path: &str, _limit: u64) -> io::Result<Vec<u8>> {
        Ok(FILES.get_file(path).ok_or(io::ErrorKind::NotFound)?.contents().to_vec())
    }
}

/// Hullwright's own content, which is compiled into the library.
pub fn built_in_pack() -> Pack {
    Pack::new(BuiltIn)
}

/// The files of the [built-in pack](built_in_pack), by their paths in it, for a copy that can be edited.
pub fn built_in_files() -> Vec<(String, &'static [u8])> {
    files_below(&FILES).map(|file| (path_of(file), file.contents())).collect()
}

/// The scenario that shows what the [built-in pack](built_in_pack) can do.
#[cfg(feature = "scenario")]
pub fn tour() -> Scenario {
    let scenarios =
        Scenario::parse("Scenarios/tour.yml", include_str!("../pack/Scenarios/tour.yml"));
    scenarios.ok().and_then(|mut all| all.pop()).expect("the tour is well formed, as a test shows")
}
