//! Leaves out the files in `OptionalPrototypes` whose ids a later pack uses, so that a pack can grow under those that build on it.

use std::sync::Arc;

use hullwright_core::{Name, NameMap};

use crate::Node;
use crate::load::ParsedFile;

/// Whether a value or a key anywhere in a file is an id of another.
fn mentions(file: &ParsedFile, other: &ParsedFile) -> bool {
    let is_id = |text: Name| other.declarations.iter().any(|own| own.id == text);
    let has_id = |node: &Node| {
        node.text().is_some_and(is_id) || node.entries().iter().any(|it| is_id(it.key))
    };
    file.declarations.iter().any(|own| own.node().descendants().any(has_id))
}

/// The places of the files that are left out.
pub(crate) fn displaced(files: &[Arc<ParsedFile>]) -> Vec<usize> {
    let optional = Vec::from_iter((0..files.len()).filter(|&n| files[n].origin.is_optional));
    let Some(lowest) = optional.first().map(|&n| files[n].origin.layer) else { return Vec::new() };
    let mut owners = NameMap::<Vec<(Name, usize)>>::default();
    for &n in &optional {
        files[n]
            .declarations
            .iter()
            .for_each(|own| owners.entry(own.id).or_default().push((own.kind, n)));
    }
    let mut out = Vec::new();
    for later in
        files.iter().filter(|it| it.origin.layer > lowest && it.origin.patch_rank.is_none())
    {
        for new in later.declarations.iter().filter(|own| own.patch_tag.is_none()) {
            let same = owners.get(&new.id).into_iter().flatten().filter(|own| own.0 == new.kind);
            out.extend(
                same.map(|own| own.1).filter(|&n| files[n].origin.layer < later.origin.layer),
            );
        }
    }
    out.sort_unstable();
    out.dedup();
    let mut next = 0;
    while let Some(&gone) = out.get(next) {
        let dependent =
            optional.iter().filter(|&n| !out.contains(n) && mentions(&files[*n], &files[gone]));
        out.extend(Vec::from_iter(dependent.copied()));
        next += 1;
    }
    out
}
