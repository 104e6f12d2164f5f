//! Finds and loads the content that a command works on.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use hullwright::content::{Content, Pack};
use hullwright::world::Rules;

use crate::Error;
use crate::output::{DIM, Output};

#[derive(clap::Args)]
pub(crate) struct ContentArgs {
    /// A game checkout, its Resources, or any folder with Prototypes; later ones add to earlier ones
    /// [default: the one at or above the current folder, else the built-in pack]
    #[arg(long = "content", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Put the built-in pack beneath the content, as the Bevy plugin does
    #[arg(long)]
    built_in: bool,
}

impl ContentArgs {
    pub(crate) fn followed_by(self, later: Self) -> Self {
        Self {
            folders: [self.folders, later.folders].concat(),
            built_in: self.built_in || later.built_in,
        }
    }

    /// Where no content is given or found, it is that above a path, if there is any.
    pub(crate) fn or_above(&self, path: Option<&PathBuf>) -> Self {
        let above = || Pack::root_above(&std::path::absolute(path?).ok()?);
        let mut folders = self.folders();
        if folders.is_empty() {
            folders.extend(above());
        }
        Self { folders, built_in: self.built_in }
    }

    /// The folders that were given.
    pub(crate) fn given(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The folders that were given, or else the one that is found. With none, the built-in pack is used.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let mut folders = self.folders.clone();
        if folders.is_empty() {
            folders.extend(Pack::root_above(&env::current_dir().unwrap_or_default()));
        }
        folders
    }

    /// Opens the packs, and says which they are.
    pub(crate) fn packs(&self, out: &mut Output) -> Result<Vec<Pack>, Error> {
        let folders = self.folders();
        let packs = folders.iter().map(Pack::open).collect::<Result<Vec<_>, _>>()?;
        if packs.is_empty() {
            return Ok(vec![built_in(out)]);
        }
        let names: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
        out.note(format_args!("{DIM}content: {}{DIM:#}", names.join(" + ")));
        Ok(self.beneath().into_iter().chain(packs).collect())
    }

    /// The pack that lies beneath the folders, if one was asked for.
    pub(crate) fn beneath(&self) -> Option<Pack> {
        self.built_in.then(hullwright::built_in_pack)
    }

    /// The prototypes, after reporting what is wrong with their files.
    pub(crate) fn load(&self, out: &mut Output) -> Result<&'static Content, Error> {
        // The process is about to end, and freeing a whole game's values takes time.
        let content = Box::leak(Box::new(Content::load(&self.packs(out)?)));
        out.problems(content.problems());
        Ok(content)
    }

    /// The compiled rules, after reporting what is wrong with them.
    pub(crate) fn compile(&self, out: &mut Output) -> Result<&'static Arc<Rules>, Error> {
        let rules = Box::leak(Box::new(hullwright::load(&self.packs(out)?)));
        out.problems(rules.problems());
        Ok(rules)
    }
}

pub(crate) fn built_in(out: &mut Output) -> Pack {
    out.note(format_args!("{DIM}content: the built-in pack{DIM:#}"));
    hullwright::built_in_pack()
}
