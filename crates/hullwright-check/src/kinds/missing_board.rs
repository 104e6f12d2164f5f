use hullwright_content::Prototype;
use hullwright_core::{Name, NameMap};
use hullwright_world::mechanisms::Board;
use hullwright_world::prelude::*;
use hullwright_world::rules::{EntityDef, NodeEntity};
use rayon::prelude::*;

use super::board_mismatch::PAIRS;
use super::{Kind, Reach};
use crate::Checker;
use crate::finding::Fault;
use crate::pictures::text;

pub(super) const KIND: Kind = Kind {
    name: "missing-board",
    level: "warning",
    summary: "A machine or a console is built from a board, and names none.",
    explanation: "One that a map has placed is then empty: it gives no board when it is taken apart, and cannot \
        be put together again. Set `board` in its `Machine` or `Computer`.",
    reach: Reach::Prototype,
    find,
};

fn find<'c>(checker: &Checker<'c>) -> Vec<Fault<'c>> {
    let concrete = checker.rules.entities().iter().filter(|def| !def.is_abstract);
    let boards: NameMap<_> =
        concrete.filter_map(|def| Some((def.mechanism::<Board>()?.prototype?, def))).collect();
    let built = checker.concrete("entity").filter_map(|it| Some((it, *boards.get(&it.id())?)));
    built.filter_map(|(machine, board)| fault(checker, machine, board)).collect()
}

fn fault<'c>(
    checker: &Checker<'c>,
    machine: Prototype<'c>,
    board: &EntityDef,
) -> Option<Fault<'c>> {
    let node = checker.rules.entity(machine.id())?.buildable()?.node;
    // One with a graph of its own does not come apart into a frame.
    matches!(checker.rules[node].entity, NodeEntity::Board(_)).then_some(())?;
    let (_, component) = PAIRS.into_iter().find(|&(own, _)| board.has_component(own))?;
    let fields = machine.component(component);
    let filling = machine.component("ContainerFill").into_iter().flat_map(|it| it.descendants());
    let is_filled = filling.filter_map(|it| it.text()).any(|id: Name| id == board.id);
    (fields.and_then(|own| text(own, "board")).is_none() && !is_filled).then_some(())?;
    let help = match fields {
        Some(_) => format!("give its `{component}` the field `board: {}`", board.id),
        None => format!("add a `{component}` with `board: {}`", board.id),
    };
    let text = format!("it is built from `{}`, and has no board to give back", board.id);
    Some(Fault::warning(machine, machine.written().get("id")?.span(), text).help(help))
}
