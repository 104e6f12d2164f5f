use std::io;

use include_dir::{Dir, include_dir};

use crate::content::{Pack, Source};
use crate::scenario::Scenario;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pack");

struct BuiltIn;

impl Source for BuiltIn {
    fn has_folder(&self, path: &str) -> bool {
        FILES.get_dir(path).is_some()
    }

    fn list(&self, folder: &str) -> Vec<io::Result<String>> {
        let mut folders = Vec::from_iter(FILES.get_dir(folder));
        let mut paths = Vec::new();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            paths.extend(folder.files().map(|file| Ok(file.path().to_string_lossy().into_owned())));
        }
        paths
    }

    fn read(&self, path: &str, _limit: u64) -> io::Result<Vec<u8>> {
        Ok(FILES.get_file(path).ok_or(io::ErrorKind::NotFound)?.contents().to_vec())
    }
}

/// Hullwright's own content, which is compiled into the library.
pub fn built_in_pack() -> Pack {
    Pack::new(BuiltIn)
}

/// The scenario that shows what the [built-in pack](built_in_pack) can do.
pub fn tour() -> Scenario {
    let scenarios =
        Scenario::parse("Scenarios/tour.yml", include_str!("../pack/Scenarios/tour.yml"));
    scenarios.ok().and_then(|mut all| all.pop()).expect("the tour is well formed, as a test shows")
}
