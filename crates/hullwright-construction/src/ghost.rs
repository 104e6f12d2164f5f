//! Ghosts: plans for structures, which are one actor's or everybody's.

use std::num::NonZeroU32;

use hullwright_core::view::Ghost;
use hullwright_core::{Direction, EntityId, Length, Name, Position, Tile};
use hullwright_kernel::rules::Layers;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Loss, Refusal, SiteRule};

use crate::flooring::{FlooringDef, flooring_of};
use crate::node_state::GraphEntity;
use crate::placement::{ConstructionSiteRule, Site};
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
        || plan(entity).is_none_or(|(recipe, site)| {
            check_builder(world, recipe, site.user).is_err()
                || unmet_conditions(world, recipe, site)
                    .any(|(tile, _)| !awaits_floor(world, recipe, tile))
        })
}

/// The recipe and the site of a ghost.
pub(crate) fn plan(entity: EntityRef<'_>) -> Option<(&Recipe, Site)> {
    let Ghost { owner, recipe } = entity.ghost()?;
    let site = Site { user: owner, at: entity.position(), facing: entity.rotation().direction() };
    Some((recipe::find(entity.world().rules(), recipe)?, site))
}

/// Each tile of a site whose conditions are not met, with the first that is not.
fn unmet_conditions<'a>(
    world: &'a WorldState,
    recipe: &'a Recipe,
    site: Site,
) -> impl Iterator<Item = (Tile, Refusal)> {
    let own = site.at.tile();
    recipe.footprint.placed(own, site.facing).tiles().filter_map(move |tile| {
        let at = if tile == own { site.at } else { tile.centre() };
        let applies = |rule: Option<&SiteRule>| tile == own || rule != Some(&SiteRule::OnWall);
        let mut conditions = recipe.conditions.iter().filter(|own| applies(own.rule()));
        let unmet = conditions.find(|condition| !condition.allows(world, Site { at, ..site }))?;
        Some((
            tile,
            Refusal::BadSite { condition: unmet.name, wanted: unmet.rule().cloned().map(Box::new) },
        ))
    })
}

fn check_builder(world: &WorldState, recipe: &Recipe, user: EntityId) -> Result<(), Refusal> {
    let user = world.find(user)?;
    let is_barred = recipe.whitelist.as_ref().is_some_and(|list| !list.admits(user.item()));
    if is_barred { Err(Refusal::NotAllowed(recipe.id)) } else { Ok(()) }
}

/// Whether a recipe's builder and placement conditions allow a site.
pub(crate) fn check_site(world: &WorldState, recipe: &Recipe, site: Site) -> Result<(), Refusal> {
    check_builder(world, recipe, site.user)?;
    unmet_conditions(world, recipe, site).next().map_or(Ok(()), |(_, refusal)| Err(refusal))
}

fn is_floor(world: &WorldState, recipe: &Recipe) -> bool {
    flooring_of(world.rules(), recipe).is_some()
}

/// Whether a structure may be planned on a tile for the sake of a floor that is planned there.
fn awaits_floor(world: &WorldState, recipe: &Recipe, tile: Tile) -> bool {
    let mut planned = world.entities_on(tile).filter_map(plan);
    !world.has_floor(tile)
        && planned.any(|(other, _)| other.id != recipe.id && is_floor(world, other))
}

/// Whether a ghost could be placed. With `needs_sight`, the builder must see the site.
pub(crate) fn check_plan(
    world: &WorldState,
    recipe: &Recipe,
    site: Site,
    needs_sight: bool,
) -> Result<(), Refusal> {
    check_tiles(world, recipe, site.at, site.facing)?;
    let line = (world.find(site.user)?.position(), site.at);
    if needs_sight {
        world.check_line(line, PLANNING_RANGE, Layers::SIGHT, |_, bounds| {
            !bounds.contains(site.at)
        })?;
    }
    check_builder(world, recipe, site.user)?;
    let mut unmet = unmet_conditions(world, recipe, site);
    if let Some((_, refusal)) = unmet.find(|&(tile, _)| !awaits_floor(world, recipe, tile)) {
        return Err(refusal);
    }
    match own_ghosts_at(world, recipe, site).find(|ghost| !is_stale(*ghost)) {
        Some(_) => Err(Refusal::GhostInTheWay),
        None => Ok(()),
    }
}

/// Whether a recipe is for a structure, and all its tiles are ones that the world can have.
fn check_tiles(
    world: &WorldState,
    recipe: &Recipe,
    at: Position,
    facing: Direction,
) -> Result<(), Refusal> {
    if recipe.object_type != ObjectType::Structure {
        return Err(Refusal::NotAStructure(recipe.id));
    }
    recipe.opening()?;
    world.check_tile(at.tile())?;
    recipe.footprint.placed(at.tile(), facing).tiles().try_for_each(|tile| world.check_tile(tile))
}

/// The builder's ghosts that a new one would overlap. A floor and a structure can be planned in one place.
fn own_ghosts_at<'w>(
    world: &'w WorldState,
    recipe: &Recipe,
    site: Site,
) -> impl Iterator<Item = EntityRef<'w>> {
    let tiles = recipe.footprint.placed(site.at.tile(), site.facing).tiles();
    tiles.flat_map(|tile| world.entities_on(tile)).filter(move |&entity| {
        entity.ghost().is_some_and(|ghost| ghost.owner == site.user)
            && (entity.position() == site.at
                || entity.footprint().around(recipe.footprint).is_large())
            && plan(entity)
                .is_none_or(|(other, _)| is_floor(world, other) == is_floor(world, recipe))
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
    for stale in Vec::from_iter(own_ghosts_at(world, found, site).map(EntityRef::id)) {
        world.delete(stale, Loss::Deleted);
    }
    world.spawn_ghost(Some(user), recipe, at, site.facing.into())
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

/// What a tile is going to get along with a ghost that is planned for everybody.
#[derive(Clone, Copy, Debug, Default)]
pub struct Foreseen {
    /// A floor, or another floor.
    pub has_new_floor: bool,
    /// Another structure, such as a grille for a window.
    pub has_other_structure: bool,
}

/// Whether a rule that a tile does not meet may be met by the time that it is built on, or depends on the builder.
fn may_come_to_hold(rule: &SiteRule, foreseen: Foreseen) -> bool {
    match rule {
        SiteRule::OnWall | SiteRule::User(_) => true,
        SiteRule::Floor(_) => foreseen.has_new_floor,
        SiteRule::With(_) => foreseen.has_other_structure,
        SiteRule::All(rules) | SiteRule::Any(rules) => {
            rules.iter().any(|rule| may_come_to_hold(rule, foreseen))
        }
        _ => false,
    }
}

/// Whether a ghost that belongs to everybody could be placed.
pub(crate) fn check_common_plan(
    world: &WorldState,
    recipe: &Recipe,
    (tile, facing): (Tile, Direction),
    foreseen: &dyn Fn(Tile) -> Foreseen,
) -> Result<(), Refusal> {
    check_tiles(world, recipe, tile.centre(), facing)?;
    let nobody = EntityId::new(NonZeroU32::MAX, 0);
    let is_solid = |own: &Recipe| {
        let mut body = own.display.into_iter().flat_map(|kind| &world.rules()[kind].body);
        body.any(|part| {
            part.layer.meets(Layers::WALKING) && part.bounds.contains(Position::default())
        })
    };
    for tile in recipe.footprint.placed(tile, facing).tiles() {
        let mut others = world.entities_on(tile).filter(|&other| !is_stale(other)).filter_map(plan);
        if is_solid(recipe) && others.any(|(other, _)| is_solid(other)) {
            return Err(Refusal::GhostInTheWay);
        } else if awaits_floor(world, recipe, tile)
            || foreseen(tile).has_new_floor && !world.has_floor(tile)
        {
            continue;
        }
        let (site, foreseen) = (Site { user: nobody, at: tile.centre(), facing }, foreseen(tile));
        // A condition that does not say what it asks is tested when there is a builder.
        let rules = recipe
            .conditions
            .iter()
            .filter_map(|condition| Some((condition.name, condition.rule()?)));
        let mut unmet = rules
            .filter(|(_, rule)| !rule.allows(world, site) && !may_come_to_hold(rule, foreseen));
        if let Some((condition, rule)) = unmet.next() {
            return Err(Refusal::BadSite { condition, wanted: Some(Box::new(rule.clone())) });
        }
    }
    Ok(())
}
