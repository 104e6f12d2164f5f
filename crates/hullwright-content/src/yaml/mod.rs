//! YAML text to [`Node`]s.

mod full;
mod quick;
mod tree;

use std::sync::Arc;

use tree::{Anchors, Tree};

use crate::file::FileId;
use crate::{Node, Problem, SourceFile, limits};

/// Parses the documents of a file that is not part of a pack, such as a scenario.
///
/// Faults go to `problems`. After a syntax error there are no documents.
pub fn parse_documents(file: &Arc<SourceFile>, problems: &mut Vec<Problem>) -> Vec<Node> {
    parse(file, FileId::default(), problems)
}

pub(crate) fn parse(file: &Arc<SourceFile>, id: FileId, problems: &mut Vec<Problem>) -> Vec<Node> {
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
