//! A manual as static pages, which work from a folder or any host with no network, and the same as JSON.

mod addresses;
mod atlas;
mod folder;
mod kitchen;
mod manual;
mod pages;
mod recipes;
mod search;
mod shell;
mod steps;
mod stock;
mod things;
mod words;

use std::collections::BTreeMap;
use std::path::Path;

pub use atlas::stations;
pub use folder::FolderError;
use hullwright::content::Problem;
use hullwright::map::Map;
use rayon::prelude::*;

use self::manual::Manual;
use crate::Presenter;

/// The files of a manual, not yet written.
#[derive(Debug)]
pub struct Site {
    files: BTreeMap<String, Vec<u8>>,
    problems: Vec<Problem>,
}

impl Site {
    /// The manual of all recipes and graphs, and of the things that players can meet.
    pub fn new(presenter: &Presenter<'_>, title: &str) -> Self {
        Self::with_maps(presenter, title, [])
    }

    /// The same, with a viewer for each of some named maps. They are taken one at a time, as each is large.
    pub fn with_maps(
        presenter: &Presenter<'_>,
        title: &str,
        maps: impl IntoIterator<Item = (String, Map)>,
    ) -> Self {
        let manual = Manual::new(presenter, title, &mut maps.into_iter());
        let mut files: BTreeMap<_, _> = pages::all(&manual)
            .into_par_iter()
            .map(|(path, page)| (path, page.into_string().into_bytes()))
            .collect();
        let texts = [
            ("style.css", [include_str!("style.css"), crate::diagram::STYLE].concat()),
            ("manual.js", include_str!("manual.js").to_owned()),
            ("minisearch.js", search::LIBRARY.to_owned()),
            ("search-index.js", search::index(&manual)),
            ("data.json", serde_json::to_string(&manual).expect("a manual is plain data")),
        ];
        files.extend(texts.map(|(path, text)| (path.to_owned(), text.into_bytes())));
        files.extend(manual.gallery.files());
        files.extend(manual.maps.iter().map(|chart| chart.script(&manual)));
        files.extend(
            (!manual.maps.is_empty()).then(|| ("map.js".into(), include_bytes!("map.js").into())),
        );
        files.extend(manual.maps.into_iter().flat_map(|chart| chart.squares));
        Self { files, problems: manual.problems }
    }

    /// Why any map was left out.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Its files, by their paths within it.
    pub fn files(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.files
    }

    /// Writes it into a folder, and removes what is left there of an earlier one. Other files stay.
    ///
    /// # Errors
    /// If a file that it did not write, or that has been edited since, is in the way; then nothing is written. Or if writing fails.
    pub fn write(&self, folder: &Path) -> Result<(), FolderError> {
        folder::write(folder, &self.files)
    }
}
