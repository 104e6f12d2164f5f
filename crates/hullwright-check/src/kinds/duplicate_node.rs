use rayon::prelude::*;

use crate::graphs::written_nodes;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "duplicate-node",
    level: "warning",
    summary: "A graph has two nodes of one name.",
    explanation: "The later one silently takes the place of the earlier, with all its edges.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let each = checker.graphs().flat_map_iter(|(owner, _)| {
        let mut earlier = foldhash::HashMap::default();
        written_nodes(owner).filter_map(move |(name, node)| {
            let help = format!(
                "it replaces the one at {}",
                checker.content.locate(earlier.insert(name, node.span())?)
            );
            Some(
                Fault::warning(owner, node.span(), format!("the node `{name}` is defined twice"))
                    .help(help),
            )
        })
    });
    each.collect()
}
