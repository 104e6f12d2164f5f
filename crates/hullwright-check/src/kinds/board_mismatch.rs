use hullwright_world::mechanisms::Board;
use rayon::prelude::*;

use crate::pictures::text;

use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;

pub(super) const KIND: Kind = Kind {
    name: "board-mismatch",
    level: "error",
    summary: "A board builds a machine that gives back another board.",
    explanation: "A machine that a map has placed is filled with the board that it names, so taking it \
        apart and building it again turns one machine into another.",
    reach: Reach::Prototype,
    find,
};

/// The component of a board, and that of what it builds.
pub(super) const PAIRS: [(&str, &str); 2] =
    [("MachineBoard", "Machine"), ("ComputerBoard", "Computer")];

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let boards: Vec<_> = checker
        .rules
        .entities()
        .iter()
        .filter(|def| !def.is_abstract)
        .filter_map(|def| Some((def, def.mechanism::<Board>()?.prototype?)))
        .collect();
    let faults = boards.into_par_iter().filter_map(|(board, product)| {
        let machine =
            checker.content.get("entity", product).filter(|machine| machine.is_usable())?;
        let (_, component) = PAIRS.into_iter().find(|&(own, _)| board.has_component(own))?;
        let (given, written) = text(machine.component(component)?, "board")
            .filter(|&(given, _)| given != board.id && checker.rules.entity(given).is_some())?;
        Some(Fault::error(
            machine,
            written.span(),
            format!("it is built from `{}`, but gives back `{given}`", board.id),
        ))
    });
    faults.collect()
}
