//! What a hit breaks, and the jobs that mend it.

use hullwright::prelude::*;
use hullwright::world::blueprint::{Blueprint, Paste, Piece};
use hullwright::world::crew::{Priority, Request};

use super::Stats;
use crate::ship::{is_line, structure_on};

/// Enough to knock a wall back to its girder.
const BLOW: Quantity = Quantity::units(200);

/// Knocks the structure on a tile back along its graph. Gives the prototype that it had, and what is left of it.
pub(super) fn strike(world: &mut World, tile: Tile) -> Option<(Name, EntityId)> {
    let struck = structure_on(world, tile).filter(|it| it.def().has_component("Destructible"))?;
    let (entity, prototype, damage) =
        (struck.id(), struck.prototype(), vec![("Blunt".into(), BLOW)]);
    world.apply(Command::Damage { entity, damage, ignore_resistances: false }).ok()?;
    Some((prototype, structure_on(world, tile)?.id()))
}

/// Strikes a structure of the player's, and has the crew put it back as it was.
pub(super) fn strike_ours(world: &mut World, stats: &Stats, tile: Tile) -> Option<()> {
    let (prototype, left) = strike(world, tile)?;
    let left = world.entity(left)?;
    let is_down = left.prototype() != prototype;
    let goal = if is_down { Goal::Build { result: Some(prototype) } } else { Goal::Repair };
    let is_machine = stats.of(prototype).is_system() || stats.supplies.contains_key(&prototype);
    // Walls come after loading the guns.
    let priority = if is_down && is_machine { Priority::URGENT } else { Priority(-1) };
    let is_posted = left.jobs().any(|job| job.request().goal == goal);
    let order = Command::assign(left.id(), Request { goal, priority, is_standing: false });
    (!is_posted).then(|| _ = world.apply(order))
}

/// Cuts the ducts and cables on a tile, and gives how many. The pieces stay there for the crew to lay again.
pub(super) fn cut_lines(world: &mut World, at: Tile) -> usize {
    let lines = world.entities_on(at).filter(|&entity| is_line(entity));
    let lines = Vec::from_iter(lines.map(|line| (line.id(), line.prototype())));
    let rules = world.rules().clone();
    for &(entity, prototype) in &lines {
        _ = world.apply(Command::Delete { entity });
        let book = rules.recipe_book();
        let recipe = rules.structure_recipe(prototype).ok();
        let bill = recipe.and_then(|(recipe, _)| book.bill(recipe.id, None)?.as_ref().ok());
        for (def, count) in bill.iter().flat_map(|bill| book.examples(bill, &rules)) {
            let scrap =
                count.map(|count| Command::Stock { prototype: def.id, count, place: at.into() });
            scrap.into_iter().for_each(|scrap| _ = world.apply(scrap));
        }
    }
    if !lines.is_empty() {
        let pieces =
            lines.iter().map(|&(_, line)| Piece::new(line, Tile::new(0, 0), Direction::South));
        let blueprint = Blueprint { pieces: pieces.collect(), ..Blueprint::default() };
        _ = world.paste(&Paste {
            blueprint,
            at,
            build: Some(Priority::URGENT),
            skips_misfits: true,
        });
    }
    lines.len()
}
