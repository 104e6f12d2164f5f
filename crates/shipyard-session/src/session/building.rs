//! From a player's wishes to ghosts and jobs.

use hullwright::prelude::*;
use hullwright::world::behaviour::Site;
use hullwright::world::blueprint::{Blueprint, Paste, Piece};
use hullwright::world::cargo::{Machine, Refit, Setting};
use hullwright::world::rules::EntityDef;

use super::{Mode, Objection, Player, Session, cards};
use crate::designs::Design;
use crate::protocol::{Deed, Plan, Seat, Selection};
use crate::ship::within;

/// The tiles in one drag.
const DRAG: usize = 256;
/// The jobs that may be waiting.
const JOBS: usize = 500;

/// Puts a player's actor on a site, or in front of the wall that is there.
pub(super) fn stand_by(
    world: &mut World,
    user: EntityId,
    at: Position,
    facing: Direction,
) -> Result<(), Refusal> {
    let (east, north) = facing.step();
    let to =
        if world.is_standing_room(at.tile()) { at } else { at.tile().offset(east, north).centre() };
    world.apply(Command::Move { entity: user, to: to.into() }).map(drop)
}

/// The outcome of many tries is that of the first, unless one worked.
fn any_worked(outcomes: Vec<Result<(), Objection>>) -> Result<(), Objection> {
    outcomes
        .into_iter()
        .reduce(|first, next| first.or_else(|objection| next.or(Err(objection))))
        .unwrap_or(Err(Objection::NothingThere))
}

pub(super) fn check_room_for_jobs(world: &World, tiles: usize) -> Result<(), Objection> {
    match (tiles > DRAG, world.jobs().count() + tiles > JOBS) {
        (true, _) => Err(Objection::TooMany(DRAG)),
        (_, true) => Err(Objection::TooMany(JOBS)),
        _ => Ok(()),
    }
}

fn is_work(goal: &Goal) -> bool {
    !matches!(goal, Goal::Have { .. } | Goal::Bill { .. })
}

/// Whether two things could not both be built on one tile. A floor and a cable go under the rest.
fn clash(one: &EntityDef, other: &EntityDef) -> bool {
    let layer = |def: &EntityDef| (def.flooring().is_some(), def.conductor().is_some());
    layer(one) == layer(other)
}

/// How a site that has been checked is planned.
enum Planning {
    AsOwn,
    /// A player can have only one ghost on a tile, so a second belongs to everybody.
    InCommon(Box<Paste>),
}

impl Session {
    fn design(&self, id: &str) -> Result<&Design, Objection> {
        self.designs.iter().find(|design| design.id == id).ok_or(Objection::Unknown)
    }

    fn check_site(
        &self,
        world: &WorldState,
        plan: &Plan,
        site: Site,
    ) -> Result<Planning, Objection> {
        let (design, rules, at) = (self.design(&plan.blueprint)?, world.rules(), site.at.tile());
        let recipe = rules.recipe(design.entry.recipe)?;
        let def = rules.entity(design.id).or(recipe.display.map(|kind| &rules[kind]));
        let facing = if recipe.can_rotate { site.facing } else { Direction::South };
        let mut tiles = recipe.footprint.placed(at, facing).tiles();
        let ghosts = |tile| world.entities_on(tile).filter(|other| other.ghost().is_some());
        tiles.try_for_each(|tile| {
            let is_in_the_way = |other: EntityRef<'_>| {
                let is_here = other.position() == site.at
                    || other.footprint().around(recipe.footprint).is_large();
                is_here
                    && def
                        .zip(rules.entity(other.view().prototype))
                        .is_none_or(|(a, b)| clash(a, b))
            };
            match self.is_ours(tile) {
                false => Err(Objection::Elsewhere),
                true if ghosts(tile).any(is_in_the_way) => Err(Refusal::GhostInTheWay.into()),
                true => Ok(()),
            }
        })?;
        match (world.check_ghost(recipe, site), def) {
            (Err(Refusal::GhostInTheWay), Some(def)) => {
                let pieces = vec![Piece::new(def.id, Tile::new(0, 0), facing)];
                Ok(Planning::InCommon(
                    Paste::new(Blueprint { pieces, ..Blueprint::default() }, at).into(),
                ))
            }
            // A player plans from above, and so needs no line of sight.
            (Ok(()) | Err(Refusal::Obstructed(_)), _) => Ok(Planning::AsOwn),
            (Err(refusal), _) => Err(refusal.into()),
        }
    }

    pub(super) fn misfit(&self, world: &WorldState, player: &Player) -> Option<Objection> {
        let (at, plan) = player.pointer.at.zip(player.pointer.plan.as_ref())?;
        let site = Site { user: player.actor, at, facing: plan.facing };
        self.check_site(world, plan, site).err().filter(|_| player.just_planned != Some(at.tile()))
    }

    pub(super) fn build(
        &self,
        world: &mut World,
        user: EntityId,
        plan: &Plan,
        sites: &[Position],
    ) -> Result<(), Objection> {
        check_room_for_jobs(world, sites.len())?;
        let (design, facing) = (self.design(&plan.blueprint)?, plan.facing);
        let outcomes = sites.iter().map(|&at| {
            self.is_ours(at.tile()).then_some(()).ok_or(Objection::Elsewhere)?;
            let at = world.rules().recipe(design.entry.recipe)?.snap(at);
            stand_by(world, user, at, facing)?;
            match self.check_site(world, plan, Site { user, at, facing })? {
                Planning::AsOwn => {
                    let goal = Goal::BuildAt { structure: design.id, at, facing };
                    world.act(user, Act::Assign { to: user, request: Box::new(goal.into()) })?;
                }
                Planning::InCommon(paste) => _ = world.paste(&paste)?,
            }
            self.supply(world, design);
            Ok(())
        });
        any_worked(outcomes.collect())
    }

    fn supply(&self, world: &mut World, design: &Design) {
        if let Mode::Sandbox(sandbox) = &self.mode {
            sandbox.supply(world, design);
        }
    }

    /// Only a sandbox has this, as a ship's crew make items when they need them.
    pub(super) fn make(&self, world: &mut World, design: &str) -> Result<(), Objection> {
        check_room_for_jobs(world, 1)?;
        let (design, rules) = (self.design(design)?, world.rules().clone());
        let item = rules
            .recipe(design.entry.recipe)?
            .display
            .map(|kind| rules[kind].usual)
            .ok_or(Objection::Unknown)?;
        let Mode::Sandbox(sandbox) = &self.mode else { return Err(Objection::Unknown) };
        self.supply(world, design);
        Ok(sandbox.order(world, item)?)
    }

    pub(super) fn clear(
        &self,
        world: &mut World,
        user: EntityId,
        tiles: &[Tile],
    ) -> Result<(), Objection> {
        check_room_for_jobs(world, tiles.len())?;
        let things = tiles.iter().filter(|&&tile| self.is_ours(tile)).filter_map(|&tile| {
            // What stands on top goes first, and the floor last.
            let built = || {
                let built =
                    world.entities_on(tile).filter(|it| it.node().is_some() && !it.def().is_item);
                built.max_by_key(|it| {
                    (it.def().flooring().is_none(), it.def().conductor().is_none())
                })
            };
            world
                .entities_on(tile)
                .find(|entity| entity.ghost().is_some())
                .or_else(built)
                .map(EntityRef::id)
        });
        // A large thing is on several of the tiles.
        let things = std::collections::BTreeSet::from_iter(things);
        any_worked(
            things
                .into_iter()
                .map(|entity| self.stop(world, user, entity, Some(Goal::Dismantle)))
                .collect(),
        )
    }

    /// Removes a ghost, or gives anything else a new job in place of those that it has.
    fn stop(
        &self,
        world: &mut World,
        user: EntityId,
        id: EntityId,
        instead: Option<Goal>,
    ) -> Result<(), Objection> {
        let entity = world.entity(id).ok_or(Refusal::NoEntity(id))?;
        if let Some(ghost) = entity.ghost() {
            let owner = self
                .players
                .iter()
                .find(|(_, player)| player.actor == ghost.owner && player.actor != user);
            owner.map_or(Ok(()), |(&seat, _)| Err(Objection::OthersPlan(seat)))?;
            return Ok(world.apply(Command::Delete { entity: id }).map(drop)?);
        }
        let old: Vec<_> = entity.jobs().map(|job| job.id()).collect();
        instead
            .map(|goal| world.act(user, Act::Assign { to: id, request: Box::new(goal.into()) }))
            .transpose()?;
        Ok(old.into_iter().try_for_each(|job| world.apply(Command::CancelJob { job }).map(drop))?)
    }

    fn deeds(&self, entity: EntityRef<'_>) -> Vec<(String, Deed)> {
        let (world, rules, mut deeds) = (entity.world(), entity.world().rules(), Vec::new());
        if !self.is_ours(entity.position().tile()) || entity.is_actor() {
            return deeds;
        } else if entity.ghost().is_some() || entity.jobs().any(|job| is_work(&job.request().goal))
        {
            return vec![("Call off".into(), Deed::Abandon)];
        }
        let Some(here) = entity.node_id().filter(|_| !entity.def().is_item) else { return deeds };
        for design in &self.designs {
            let Ok(recipe) = rules.recipe(design.id) else { continue };
            // A way that leads through the start would take it all apart first.
            let way = recipe
                .target
                .filter(|&end| rules[end].graph == rules[here].graph)
                .and_then(|end| rules.path(here, end));
            let is_direct = way.is_some_and(|way| {
                !way.is_empty()
                    && way.iter().all(|&edge| rules[rules[edge].to].name != recipe.start)
            });
            let result = recipe
                .display
                .map(|kind| rules[kind].id)
                .filter(|&id| is_direct && id != entity.prototype());
            deeds.extend(result.map(|id| {
                (format!("Rebuild as {}", design.entry.name), Deed::RebuildAs(id.to_string()))
            }));
        }
        match entity.cargo_block().and_then(|block| block.machine.as_deref()) {
            Some(Machine::Valve { is_open }) => {
                deeds.push((if *is_open { "Shut" } else { "Open" }.into(), Deed::Switch))
            }
            Some(Machine::Filter { .. }) => {
                let near = entity.position().tile();
                let items = within(world, (near.offset(-16, -8), near.offset(16, 8)))
                    .flat_map(|it| it.all_contents().chain([it.item()]));
                let mut kinds: Vec<_> = items
                    .filter(|item| item.def().stack.is_some())
                    .map(|item| item.def().usual)
                    .collect();
                kinds.sort_unstable();
                kinds.dedup();
                let sample = |id: Name| {
                    (
                        format!("Pick out {}", self.locale.entity_name(id)),
                        Deed::Sample(Some(id.to_string())),
                    )
                };
                deeds.extend(
                    kinds
                        .into_iter()
                        .map(sample)
                        .chain([("Pick out nothing".into(), Deed::Sample(None))]),
                );
            }
            _ => deeds.extend(
                (entity.cargo_choices().len() > 1)
                    .then(|| ("Use the next group".into(), Deed::Switch)),
            ),
        }
        deeds.push(("Take apart".into(), Deed::TakeApart));
        deeds
    }

    pub(super) fn selection(&self, entity: EntityRef<'_>) -> Selection {
        Selection {
            entity: entity.id(),
            card: self.describe(entity),
            tree: cards::tree(entity),
            deeds: self.deeds(entity),
        }
    }

    pub(super) fn do_deed(
        &self,
        world: &mut World,
        seat: Seat,
        deed: &Deed,
    ) -> Result<(), Objection> {
        let player = &self.players[&seat];
        let entity = player.selected.and_then(|id| world.entity(id));
        let entity = entity
            .filter(|&entity| self.deeds(entity).iter().any(|(_, offered)| offered == deed))
            .ok_or(Objection::Unfit)?;
        let setting = match (deed, entity.cargo_block().and_then(|block| block.machine.as_deref()))
        {
            (Deed::TakeApart, _) => {
                return self.stop(world, player.actor, entity.id(), Some(Goal::Dismantle));
            }
            (Deed::Abandon, _) => return self.stop(world, player.actor, entity.id(), None),
            (Deed::RebuildAs(id), _) => {
                return self.stop(
                    world,
                    player.actor,
                    entity.id(),
                    Some(Goal::Build { result: Some(Name::new(id)) }),
                );
            }
            (Deed::Switch, Some(Machine::Valve { is_open })) => Setting::Open(!is_open),
            (Deed::Switch, _) => Setting::NextGroup,
            (Deed::Sample(id), _) => {
                Setting::Samples(id.iter().map(|id| id.as_str().into()).collect())
            }
        };
        Ok(world
            .apply(Command::Refit { entity: entity.id(), refit: Refit::Setting(setting) })
            .map(drop)?)
    }
}
