//! Ghosts: an actor's private plans for structures.

use hullwright_core::view::Ghost;
use hullwright_core::{Direction, EntityId, Length, Name, Position};
use hullwright_kernel::rules::Layers;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Loss, Refusal};

use crate::flooring::{FlooringDef, flooring_of};
use crate::node_state::GraphEntity;
use crate::placement::Site;
use crate::recipe::{self, ObjectType, Recipe, RecipeRules};

/// How far away an actor can place a ghost.
const PLANNING_RANGE: Length = Length(20_000);

/// Whether a ghost's site has been built on since, or no longer suits it.
fn is_stale(entity: EntityRef<'_>) -> bool {
    let (world, at) = (entity.world(), entity.position());
    let is_newer_structure = |other: EntityRef<'_>| {
        other.id() > entity.id()
            && other.position() == at
            && other.node().is_some()
            && !other.def().is_item
            && other.def().flooring().is_none()
    };
    world.entities_on(at.tile()).any(is_newer_structure)
        || plan(entity).is_none_or(|(recipe, site)| check_site(world, recipe, site).is_err())
}

/// The recipe and the site of a ghost.
pub(crate) fn plan(entity: EntityRef<'_>) -> Option<(&Recipe, Site)> {
    let Ghost { owner, recipe } = entity.ghost()?;
    let site = Site { user: owner, at: entity.position(), facing: entity.rotation().direction() };
    Some((recipe::find(entity.world().rules(), recipe)?, site))
}

/// Whether a recipe's builder and placement conditions allow a site.
pub(crate) fn check_site(world: &WorldState, recipe: &Recipe, site: Site) -> Result<(), Refusal> {
    let user = world.find(site.user)?;
    if recipe.whitelist.as_ref().is_some_and(|list| !list.admits(user.item())) {
        return Err(Refusal::NotAllowed(recipe.id));
    }
    match recipe.conditions.iter().find(|condition| !condition.allows(world, site)) {
        Some(unmet) => Err(Refusal::BadSite {
            condition: unmet.name,
            wanted: unmet.rule().cloned().map(Box::new),
        }),
        None => Ok(()),
    }
}

/// Whether a ghost could be placed. With `needs_sight`, the builder must see the site.
pub(crate) fn check_plan(
    world: &WorldState,
    recipe: &Recipe,
    site: Site,
    needs_sight: bool,
) -> Result<(), Refusal> {
    if recipe.object_type != ObjectType::Structure {
        return Err(Refusal::NotAStructure(recipe.id));
    }
    recipe.opening()?;
    world.check_tile(site.at.tile())?;
    let line = (world.find(site.user)?.position(), site.at);
    if needs_sight {
        world.check_line(line, PLANNING_RANGE, Layers::SIGHT, |_, bounds| {
            !bounds.contains(site.at)
        })?;
    }
    check_site(world, recipe, site)?;
    match own_ghost_at(world, recipe, site).filter(|ghost| !is_stale(*ghost)) {
        Some(_) => Err(Refusal::GhostInTheWay),
        None => Ok(()),
    }
}

/// A floor and a structure can be planned in one place.
fn own_ghost_at<'w>(world: &'w WorldState, recipe: &Recipe, site: Site) -> Option<EntityRef<'w>> {
    let is_floor = |recipe| flooring_of(world.rules(), recipe).is_some();
    world.entities_on(site.at.tile()).find(|&entity| {
        entity.ghost().is_some_and(|ghost| ghost.owner == site.user)
            && entity.position() == site.at
            && plan(entity).is_none_or(|(other, _)| is_floor(other) == is_floor(recipe))
    })
}

pub(crate) fn place_ghost(
    world: &mut WorldState,
    user: EntityId,
    recipe: Name,
    at: Position,
    facing: Direction,
    needs_sight: bool,
) -> Result<EntityId, Refusal> {
    let found = world.rules().recipe(recipe)?;
    let site = Site { user, at, facing: if found.can_rotate { facing } else { Direction::South } };
    check_plan(world, found, site, needs_sight)?;
    if let Some(stale) = own_ghost_at(world, found, site).map(EntityRef::id) {
        world.delete(stale, Loss::Deleted);
    }
    world.spawn_ghost(user, recipe, at, site.facing.into())
}

pub(crate) fn remove_ghost(
    world: &mut WorldState,
    user: EntityId,
    id: EntityId,
) -> Result<(), Refusal> {
    world
        .find(id)?
        .ghost()
        .filter(|ghost| [user, id].contains(&ghost.owner))
        .ok_or(Refusal::NotOwnGhost)?;
    world.delete(id, Loss::Deleted);
    Ok(())
}
