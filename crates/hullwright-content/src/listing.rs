//! Lists the files below a folder on disk, on all cores. A game has thousands of folders.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

/// A folder that is yet to be read.
struct Waiting {
    on_disk: PathBuf,
    shown: String,
    /// Where each link on the way to it really is.
    links: Vec<PathBuf>,
}

enum Found {
    File(String),
    Folder(Waiting),
    Other,
}

/// The paths of the files below `on_disk`, which is known as `shown`. Links are followed.
pub(crate) fn files_below(on_disk: PathBuf, shown: &str) -> Vec<io::Result<String>> {
    let mut level = vec![Waiting { on_disk, shown: shown.into(), links: Vec::new() }];
    let mut files = Vec::new();
    while !level.is_empty() {
        let read: Vec<_> = level.par_drain(..).map(|folder| folder.read()).collect();
        for found in read.into_iter().flatten() {
            match found {
                Ok(Found::File(path)) => files.push(Ok(path)),
                Ok(Found::Folder(folder)) => level.push(folder),
                Ok(Found::Other) => {}
                Err(error) => files.push(Err(error)),
            }
        }
    }
    files
}

impl Waiting {
    fn read(&self) -> Vec<io::Result<Found>> {
        let named = |error| at(&self.shown, &error);
        match self.on_disk.read_dir() {
            Ok(entries) => entries.map(|entry| self.sort(&entry.map_err(named)?)).collect(),
            Err(error) => vec![Err(named(error))],
        }
    }

    fn sort(&self, entry: &DirEntry) -> io::Result<Found> {
        let name = entry.file_name();
        let shown = [&self.shown, "/", &name.to_string_lossy()].concat();
        let named = |error| at(&shown, &error);
        let (mut kind, mut links) = (entry.file_type().map_err(named)?, self.links.clone());
        if kind.is_symlink() {
            kind = match fs::metadata(entry.path()) {
                Ok(target) => target.file_type(),
                // Emacs marks a file with unsaved edits by a hidden link to nothing.
                Err(_) if name.as_encoded_bytes().starts_with(b".") => return Ok(Found::Other),
                Err(error) => return Err(named(error)),
            };
            if kind.is_dir() {
                links.push(fs::canonicalize(&self.on_disk).map_err(named)?);
                refuse_loop(&entry.path(), &links).map_err(named)?;
            }
        }
        Ok(if kind.is_dir() {
            Found::Folder(Waiting { on_disk: entry.path(), shown, links })
        } else if kind.is_file() {
            Found::File(shown)
        } else {
            Found::Other
        })
    }
}

fn refuse_loop(link: &Path, passed: &[PathBuf]) -> io::Result<()> {
    let target = fs::canonicalize(link)?;
    match passed.iter().any(|place| place.starts_with(&target)) {
        true => Err(io::Error::other("this link leads back to a folder that it is in")),
        false => Ok(()),
    }
}

fn at(path: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("`{path}`: {error}"))
}
