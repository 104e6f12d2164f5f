//! The file of a `--map`.

use std::path::Path;

use hullwright::content::{Content, SourceFile, limits};
use hullwright::map::{Map, Migrations};

use crate::output::Output;
use crate::{Error, files};

/// Reads a file, or else one in the content's `Maps`. `None` if it is damaged, which is reported.
pub(crate) fn read(path: &Path, content: &Content, out: &mut Output) -> Result<Option<Map>, Error> {
    let shown = path.display().to_string();
    let in_content = || {
        let mut places = [shown.clone(), format!("Maps/{shown}")].into_iter();
        places.find_map(|it| content.resource(it.trim_start_matches('/'), limits::FILE_BYTES).ok())
    };
    let (shown, bytes) = match (!path.exists()).then(in_content).flatten() {
        Some(found) => found,
        None => (shown, files::read(path)?),
    };
    let migrations = Migrations::load(content);
    out.problems(&migrations.problems);
    let map = SourceFile::decode(&shown, bytes).and_then(|it| Map::read(&it, content, &migrations));
    Ok(map.inspect_err(|problem| out.problems(std::slice::from_ref(problem))).ok())
}
