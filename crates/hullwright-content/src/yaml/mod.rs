//! YAML text to [`Node`]s.

mod full;
mod quick;
mod tree;
mod write;

use std::sync::Arc;

use tree::{Anchors, Tree};

use crate::file::FileId;
use crate::{Location, Node, Problem, SourceFile, limits};

/// Parses the documents of a file that is not part of a pack, such as a scenario.
///
/// Faults go to `problems`. After a syntax error there are no documents.
pub fn parse_documents(file: &Arc<SourceFile>, problems: &mut Vec<Problem>) -> Vec<Node> {
    parse(file, FileId::default(), problems)
}

pub(crate) fn parse(file: &Arc<SourceFile>, id: FileId, problems: &mut Vec<Problem>) -> Vec<Node> {
    problems.extend(no_break_space(file));
    let mut known = Anchors::default();
    let mut tree = Tree::new(file, id, &known);
    if quick::read(file.text(), &mut tree).is_some() {
        problems.append(&mut tree.problems);
        return tree.documents;
    }
    // The game lets an alias come before its anchor. Each further pass resolves one more link.
    let mut passes_left = limits::FORWARD_ALIAS_CHAIN;
    loop {
        let mut pass = Tree::new(file, id, &known);
        let outcome = full::read(file.text(), &mut pass);
        let failure = match (outcome, pass.unresolved.first()) {
            (Err(problem), _) => problem,
            (Ok(()), None) => {
                problems.append(&mut pass.problems);
                return pass.documents;
            }
            (Ok(()), Some(&(name, span)))
                if pass.anchors.len() == known.len() || passes_left == 0 =>
            {
                pass.error(format!("the alias `*{name}` has no anchor that it can stand for"), span)
            }
            (Ok(()), Some(_)) => {
                known = pass.anchors;
                passes_left -= 1;
                continue;
            }
        };
        problems.push(failure);
        return Vec::new();
    }
}

/// Text that is copied from a web page may have one where YAML needs a space, and nothing shows it.
fn no_break_space(file: &Arc<SourceFile>) -> Option<Problem> {
    let text = file.text();
    let is_structure = |&at: &usize| {
        let before = text[text.floor_char_boundary(at.saturating_sub(200))..at]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .trim_start_matches([' ', '-']);
        before.is_empty()
            || before
                .strip_suffix(':')
                .is_some_and(|key| key.chars().all(|c| c.is_ascii_alphanumeric()))
    };
    let at = text
        .contains('\u{a0}')
        .then(|| text.match_indices('\u{a0}').map(|(at, _)| at).find(is_structure))??;
    let problem =
        Problem::warning("this is a no-break space, which YAML does not take for a space");
    Some(
        problem
            .with_help("type an ordinary space")
            .at(Location::of_bytes(file, at..at + '\u{a0}'.len_utf8())),
    )
}
