//! Something that turns into a larger entity needs the room for it.

use hullwright_kernel::EntityRef;
use hullwright_kernel::rules::Layers;
use hullwright_protocol::Refusal;

use crate::graph::GraphNode;
use crate::node_change::replacement_at;
use crate::placement::blocker;

/// Whether the tiles that an entity would cover at a node are free.
pub(crate) fn check_room_to_grow(entity: EntityRef<'_>, node: &GraphNode) -> Result<(), Refusal> {
    let (world, at) = (entity.world(), entity.position());
    let next = replacement_at(entity, node).map(|kind| &world.rules()[kind]);
    let Some(def) = next.filter(|def| def.footprint().is_large()) else { return Ok(()) };
    let after = def.footprint().placed(at.tile(), entity.rotation().direction());
    let layers = if def.layers().meets(Layers::WALKING) { Layers::WALKING } else { Layers::NONE };
    for tile in after.tiles().filter(|&tile| !entity.covers().contains(tile)) {
        world.check_tile(tile)?;
        world.has_floor(tile).then_some(()).ok_or(Refusal::NoFloor)?;
        blocker(world, tile, layers).map_or(Ok(()), |other| Err(Refusal::Obstructed(other)))?;
    }
    Ok(())
}
