//! Writes a site into a folder that may hold other files too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

/// Has a line for each file that was written, with its hash.
const RECORD: &str = ".hullwright-site";
const HEADING: &str = "The files that `hullwright site` wrote here, and may replace.";

/// Why a site could not be written.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// Something else is where a file or a folder of the site would go.
    #[error("`{}` is in the way, and is not as this command wrote it; move it, or choose another folder", .0.display())]
    Foreign(PathBuf),
    /// The system refused.
    #[error("cannot write `{}`: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

fn line(path: &str, bytes: &[u8]) -> String {
    // Git may have changed the ends of lines.
    let bytes: Vec<_> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:016x} {path}", xxhash_rust::xxh3::xxh3_64(&bytes))
}

/// What is at a path in the folder. A link is never followed, since it may lead out.
fn read(folder: &Path, path: &str) -> Result<Option<Vec<u8>>, FolderError> {
    let (mut place, whole) = (folder.to_owned(), folder.join(path));
    for part in Path::new(path).components() {
        place.push(part);
        let is_as_expected =
            |kind: fs::FileType| if place == whole { kind.is_file() } else { kind.is_dir() };
        match fs::symlink_metadata(&place) {
            Ok(found)
                if is_as_expected(found.file_type()) && matches!(part, Component::Normal(_)) => {}
            Ok(_) => return Err(FolderError::Foreign(place)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(FolderError::Io(place, error)),
        }
    }
    fs::read(&place).map(Some).map_err(|error| FolderError::Io(place, error))
}

fn put(folder: &Path, path: &str, bytes: &[u8]) -> Result<(), FolderError> {
    let path = folder.join(path);
    // A file that is cut short would count as edited.
    let outcome = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| {
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        io::Write::write_all(&mut draft, bytes)?;
        draft.persist(&path).map(drop).map_err(io::Error::from)
    });
    outcome.map_err(|error| FolderError::Io(path, error))
}

pub(super) fn write(folder: &Path, files: &BTreeMap<String, Vec<u8>>) -> Result<(), FolderError> {
    let record = read(folder, RECORD)?
        .map_or(HEADING.into(), |bytes| String::from_utf8_lossy(&bytes).into_owned());
    let mut lines = record.lines();
    if lines.next() != Some(HEADING) {
        return Err(FolderError::Foreign(folder.join(RECORD)));
    }
    let old: BTreeSet<_> = lines.map(String::from).collect();
    let new: BTreeSet<_> = files.iter().map(|(path, bytes)| line(path, bytes)).collect();
    let outdated = files.par_iter().filter_map(|(path, bytes)| match read(folder, path) {
        Ok(Some(there)) if there == *bytes => None,
        Ok(Some(there)) if !old.contains(&line(path, &there)) => {
            Some(Err(FolderError::Foreign(folder.join(path))))
        }
        outcome => Some(outcome.map(|_| path)),
    });
    let outdated: Vec<_> = outdated.collect::<Result<_, _>>()?;

    let record = |lines: Vec<&String>| {
        let text = lines.into_iter().fold(format!("{HEADING}\n"), |text, line| text + line + "\n");
        put(folder, RECORD, text.as_bytes())
    };
    // If this is interrupted, both versions of a file are known as ours.
    record(old.union(&new).collect())?;
    let stale = old
        .iter()
        .filter_map(|line| Some(line.split_once(' ')?.1))
        .filter(|path| !files.contains_key(*path));
    for path in stale {
        if matches!(read(folder, path), Ok(Some(there)) if old.contains(&line(path, &there))) {
            fs::remove_file(folder.join(path))
                .map_err(|error| FolderError::Io(folder.join(path), error))?;
        }
    }
    outdated.par_iter().try_for_each(|path| put(folder, path, &files[*path]))?;
    record(new.iter().collect())
}
