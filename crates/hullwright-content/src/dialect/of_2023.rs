//! From the dialect of 2023 to the current one.

use hullwright_core::{Name, NameMap};

use super::edit::Components;
use crate::prototype::components_of;
use crate::{Content, Node, Prototype};

/// For each kind of machine part, the entity that a machine gets when it was never built.
pub(crate) type StockParts = NameMap<StockPart>;

pub(crate) struct StockPart {
    entity: Name,
    rating: i64,
    stack: Option<Name>,
}

pub(super) fn upgrade(prototype: Prototype<'_>, fields: &Node) -> Node {
    if prototype.kind() != "entity" {
        return fields.clone();
    }
    let mut components = Components::of(fields);
    components.edit("Tool", |tool| tool.renamed("speed", "speedModifier"));
    components.edit("Welder", |welder| welder.renamed("fuelSolution", "fuelSolutionName"));
    components.edit("MachineBoard", |board| machine_board(board, prototype.content));
    if components.get("Wires").is_some() {
        components.ensure("WiresPanel", Node::clone);
    }
    if let Some(part) = components.get("MachinePart") {
        add_tag(&mut components, &part_tag(part_kind(&part)));
    }
    components.finish()
}

pub(super) fn add_tag(components: &mut Components, tag: &str) {
    components.ensure("Tag", |old| {
        let tags = old.field::<Vec<Node>>("tags").unwrap_or_default();
        old.with("tags", old.list(tags.into_iter().chain([old.scalar(tag)])))
    });
}

fn part_kind(part: &Node) -> Name {
    part.get("part").and_then(Node::text).unwrap_or_else(|| "Capacitor".into())
}

fn part_tag(kind: Name) -> String {
    format!("MachinePart.{kind}")
}

/// A board asked for rated parts by kind. They become tags, or stacks if the parts stack.
fn machine_board(board: &Node, content: &Content) -> Node {
    let lower_case = |need: &Node| {
        need.renamed("Amount", "amount")
            .renamed("DefaultPrototype", "defaultPrototype")
            .renamed("ExamineName", "examineName")
    };
    let mut stacks = board.at("materialRequirements");
    let mut tags = board.at("tagRequirements").each(lower_case);
    let stock = content.stock_parts.get_or_init(|| stock_parts(content));
    for need in board.at("requirements").entries() {
        let part = stock.get(&need.key);
        if let Some(stack) = part.and_then(|part| part.stack) {
            stacks = stacks.with(&stack, need.value.clone());
        } else {
            let entity = part.map_or(need.key, |part| part.entity);
            let by_tag = need.value.mapping().with("amount", need.value.clone());
            let by_tag = by_tag.or("defaultPrototype", &entity).or("examineName", &need.key);
            tags = tags.with(&part_tag(need.key), by_tag);
        }
    }
    board
        .with("stackRequirements", stacks)
        .with("tagRequirements", tags)
        .with("componentRequirements", board.at("componentRequirements").each(lower_case))
}

fn stock_parts(content: &Content) -> StockParts {
    let mut stock = StockParts::default();
    for entity in content.of_kind("entity").filter(|entity| !entity.is_abstract()) {
        let component =
            |wanted| components_of(entity.inherited()).find(|(name, _)| *name == wanted);
        let Some((_, part)) = component("MachinePart") else { continue };
        let rating = part.field_or("rating", 1).unwrap_or(1);
        if stock.get(&part_kind(part)).is_none_or(|best| rating < best.rating) {
            let stack = component("Stack").and_then(|(_, stack)| stack.get("stackType")?.text());
            stock.insert(part_kind(part), StockPart { entity: entity.id(), rating, stack });
        }
    }
    stock
}
