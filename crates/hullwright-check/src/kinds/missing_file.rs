use hullwright_content::Problem;
use hullwright_content::schema::Type;
use hullwright_sprite::Textures;
use rayon::prelude::*;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::literals::Named;

pub(super) const KIND: Kind = Kind {
    name: "missing-file",
    level: "error, or warning in C#",
    summary: "A sound, a map or another file that is named by its path is absent.",
    explanation: "Paths are case-sensitive, also where the disk is not. Nothing is said of a folder of \
        `Resources` that has no files at all, as when a copy leaves out `Audio`.",
    reach: Reach::Prototype,
    find,
};

/// The problem of a path, as yet with no place.
fn absent(checker: &Checker<'_>, written: &str) -> Option<Problem> {
    let path = Textures::resource_path(written.trim_start_matches("Textures/"));
    let path =
        path.split('/').filter(|part| !["", "."].contains(part)).collect::<Vec<_>>().join("/");
    let files = checker.assets.files_in(path.split('/').next()?);
    let has = |wanted: &str, is_it: fn(&str, &str) -> bool| {
        files
            .get(files.partition_point(|known| known.as_str() < wanted))
            .is_some_and(|it| is_it(it, wanted))
    };
    let is_there = has(&path, |known, path| known == path)
        || has(&format!("{path}/"), |known, folder| known.starts_with(folder));
    (!is_there && !files.is_empty() && !path.contains("..")).then_some(())?;
    let problem = Problem::error(format!("there is no file `{written}`"));
    let name = path.rsplit('/').next()?;
    let is_near = |known: &&String| {
        known.len().abs_diff(path.len()) <= 2
            && strsim::osa_distance(&known.to_lowercase(), &path.to_lowercase()) <= 2
    };
    let near = files.iter().filter(is_near).min_by_key(|known| strsim::osa_distance(known, &path));
    let moved = || files.iter().find(|known| known.rsplit('/').next() == Some(name));
    Some(match near.or_else(moved) {
        Some(meant) => problem.meaning(written, &format!("/{meant}")),
        None => problem,
    })
}

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let paths = checker.values(|part| &part.references).filter(|it| *it.expected == Type::Path);
    let written = paths.filter_map(|value| {
        let problem = absent(checker, &value.node.text()?)?;
        let is_used = !checker.users(value.writer, value.node.span()).is_empty();
        Some(Fault::of(value.writer, value.node.span(), problem).error_if(is_used))
    });
    let literals = checker.literals.par_iter().filter(|literal| literal.names == Named::Path);
    let in_code = literals.filter_map(|literal| {
        Some(Fault::from(absent(checker, literal.text())?.at(literal.location())).error_if(false))
    });
    written.chain(in_code).collect()
}
