//! Boards that ask for rated parts by kind, as they did until 2024 and still do in many forks.

use hullwright_core::{Name, NameMap};

use crate::edit::Components;
use crate::prototype::components_of;
use crate::{Content, Node};

/// For each kind of machine part, the entity that a machine gets when it was never built.
pub(crate) type StockParts = NameMap<StockPart>;

pub(crate) struct StockPart {
    entity: Name,
    /// The one that its kind names comes first, and then the one with the lowest rating.
    rank: (bool, i64),
    stack: Option<Name>,
}

pub(super) fn rewrite(components: &mut Components<'_>, content: &Content) {
    components.edit("MachineBoard", |board| machine_board(board, content));
    if let Some(part) = components.get("MachinePart") {
        components.add_tag(&part_tag(part_kind(&part)));
    }
}

fn part_kind(part: &Node) -> Name {
    part.get("part").and_then(Node::text).unwrap_or_else(|| "Capacitor".into())
}

fn part_tag(kind: Name) -> String {
    format!("MachinePart.{kind}")
}

/// The parts become tags, or stacks if they stack.
fn machine_board(board: &Node, content: &Content) -> Node {
    let (mut stacks, mut tags) = (board.at("stackRequirements"), board.at("tagRequirements"));
    let stock = content.stock_parts.get_or_init(|| stock_parts(content));
    for need in board.at("requirements").entries() {
        let part = stock.get(&need.key);
        if let Some(stack) = part.and_then(|part| part.stack) {
            let amount = |node: Option<&Node>| node.and_then(|node| node.read::<u32>().ok());
            let sum = amount(stacks.get(&stack)).zip(amount(Some(&need.value)));
            let sum = sum.map(|(a, b)| need.value.scalar(&a.saturating_add(b).to_string()));
            stacks = stacks.with(&stack, sum.unwrap_or_else(|| need.value.clone()));
        } else {
            let entity = part.map_or(need.key, |part| part.entity);
            let by_tag = need.value.mapping().with("amount", need.value.clone());
            let by_tag = by_tag.or("defaultPrototype", &entity).or("examineName", &need.key);
            tags = tags.with(&part_tag(need.key), by_tag);
        }
    }
    board.with("stackRequirements", stacks).with("tagRequirements", tags)
}

fn stock_parts(content: &Content) -> StockParts {
    let mut stock = StockParts::default();
    for entity in content.of_kind("entity").filter(|entity| !entity.is_abstract()) {
        let component =
            |wanted| components_of(entity.inherited()).find(|(name, _)| *name == wanted);
        let Some((_, part)) = component("MachinePart") else { continue };
        let kind = content.get("machinePart", part_kind(part));
        let named = kind.and_then(|kind| kind.inherited().get("stockPartPrototype")?.text());
        let rank = (named != Some(entity.id()), part.field_or("rating", 1).unwrap_or(1));
        if stock.get(&part_kind(part)).is_none_or(|best| rank < best.rank) {
            let stack = component("Stack").and_then(|(_, stack)| stack.get("stackType")?.text());
            stock.insert(part_kind(part), StockPart { entity: entity.id(), rank, stack });
        }
    }
    stock
}
