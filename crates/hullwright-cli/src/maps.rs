//! The file of a `--map`.

use std::path::Path;

use hullwright::content::{Content, SourceFile};
use hullwright::map::{Map, Migrations};

use crate::output::Output;
use crate::{Error, files};

/// Reads a file, or else one in the content's `Maps`. `None` if it is damaged, which is reported.
pub(crate) fn read(path: &Path, content: &Content, out: &mut Output) -> Result<Option<Map>, Error> {
    let (shown, migrations) = (path.display().to_string(), Migrations::load(content));
    let is_in_content = || {
        [shown.clone(), format!("Maps/{shown}")]
            .iter()
            .any(|it| content.resource_start(it.trim_start_matches('/'), 1).is_some())
    };
    let map = match !path.exists() && is_in_content() {
        true => Map::find(content, &shown, &migrations),
        false => SourceFile::decode(&shown, files::read(path)?)
            .and_then(|it| Map::read(&it, content, &migrations)),
    };
    out.problems(&migrations.problems);
    Ok(map.inspect_err(|problem| out.problems(std::slice::from_ref(problem))).ok())
}
