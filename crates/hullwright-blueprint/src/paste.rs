//! Laying a blueprint out as ghosts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hullwright_construction::Foreseen;
use hullwright_construction::prelude::*;
use hullwright_construction::recipe::Recipe;
use hullwright_core::{Direction, EntityId, Name, Tile};
use hullwright_crew::prelude::*;
use hullwright_kernel::{EntityRef, Rules, World, WorldState};
use hullwright_protocol::{Command, Custom, Event, Goal, Limit, Loss, Priority, Refusal, Request};
use serde::{Deserialize, Serialize};

use crate::blueprint::{Blueprint, Piece};
use crate::limits::BLUEPRINT_PARTS;
use crate::plans::{PlanId, Planned, Plans, join};

/// A command that plans a blueprint. Its ghosts belong to the colony: anybody may build or remove them, and they
/// outlive whoever drew them. What stands or is planned there already is passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paste {
    /// What to plan.
    pub blueprint: Blueprint,
    /// Where its offset 0,0 goes.
    pub at: Tile,
    /// The priority of the jobs to build it. With `None` there are only ghosts.
    pub build: Option<Priority>,
    /// Whether pieces that do not fit are left out. Otherwise one of them has all refused.
    pub skips_misfits: bool,
}

impl Paste {
    /// All of a blueprint or nothing, for crew to build.
    pub fn new(blueprint: Blueprint, at: Tile) -> Self {
        Self { blueprint, at, build: Some(Priority::default()), skips_misfits: false }
    }
}

impl Custom for Paste {
    const NAME: &'static str = "hullwright.blueprint.paste";
}

/// An event: a blueprint has been pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pasted {
    /// What [`CancelPlan`] takes.
    pub plan: PlanId,
    /// How many ghosts it made.
    pub ghosts: usize,
}

impl Custom for Pasted {
    const NAME: &'static str = "hullwright.blueprint.pasted";
}

/// A command that removes what is left of the ghosts of one paste. What is half built stays, with no job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CancelPlan(pub PlanId);

impl Custom for CancelPlan {
    const NAME: &'static str = "hullwright.blueprint.cancel";
}

/// A ghost that is to be placed.
struct Draft<'r> {
    recipe: &'r Recipe,
    /// What a frame is to become.
    result: Option<Name>,
    /// At its place in the world.
    piece: Piece,
}

/// How many like a piece stand where it should already, or are on their way there.
fn count_there(world: &WorldState, Draft { recipe, piece, .. }: &Draft<'_>) -> usize {
    let is_it = |entity: EntityRef<'_>| {
        let aim = entity.target().filter(|_| entity.ghost().is_none());
        entity.position().tile() == piece.at
            && (!recipe.can_rotate
                || entity.rotation().direction() == piece.facing
                || entity.def().flooring().is_some())
            && (entity.prototype() == piece.prototype
                || entity.ghost().is_some_and(|ghost| ghost.recipe == recipe.id)
                || aim.is_some() && aim == recipe.target)
    };
    world.entities_on(piece.at).filter(|&entity| is_it(entity)).count()
}

/// The floors to lay on a tile, from the bottom up. There are none if what is there cannot be built over.
fn floor_drafts<'r>(world: &WorldState, rules: &'r Rules, at: Tile, floor: Name) -> Vec<Draft<'r>> {
    let present = world.floor(at).map(|own| own.id);
    let beneath =
        |&id: &Name| rules.floor_recipe(id).ok()?.1.flooring()?.over.filter(|_| present.is_none());
    let layers =
        std::iter::successors(Some(floor), beneath).take(8).filter(|&id| Some(id) != present);
    let drafts = layers.filter_map(|id| rules.floor_recipe(id).ok()).map(|(recipe, def)| Draft {
        recipe,
        result: None,
        piece: Piece::new(def.id, at, Direction::South),
    });
    let mut drafts = Vec::from_iter(drafts);
    drafts.reverse();
    let fits = |own: &Draft<'_>| {
        world.check_common_ghost(own.recipe, at, Direction::South, &|_| Foreseen::default()).is_ok()
    };
    if drafts.first().is_some_and(|lowest| fits(lowest) || count_there(world, lowest) > 0) {
        drafts
    } else {
        Vec::new()
    }
}

/// The ghosts to place, and for each piece why it does not fit if it does not.
fn lay_out<'r>(
    world: &WorldState,
    rules: &'r Arc<Rules>,
    blueprint: &Blueprint,
    at: Tile,
) -> (Vec<Draft<'r>>, Vec<Option<Refusal>>) {
    let floors = blueprint.floors.iter().flat_map(|(&offset, &floor)| {
        floor_drafts(world, rules, Blueprint::place(offset, at), floor)
    });
    let mut drafts = Vec::from_iter(floors);
    let floored = BTreeSet::from_iter(drafts.iter().map(|draft| draft.piece.at));
    let (mut seen, mut shared) = (BTreeSet::new(), BTreeSet::new());
    shared.extend(
        blueprint
            .pieces
            .iter()
            .map(|piece| Blueprint::place(piece.at, at))
            .filter(|&tile| !seen.insert(tile)),
    );
    let foreseen = |tile| Foreseen {
        has_new_floor: floored.contains(&tile),
        has_other_structure: shared.contains(&tile),
    };
    drafts.retain(|draft| count_there(world, draft) == 0);
    let mut alike = BTreeMap::<_, usize>::new();
    let misfits = blueprint.pieces.iter().map(|piece| {
        let (recipe, result) = rules.structure_recipe(piece.prototype)?;
        let mut piece = Piece { at: Blueprint::place(piece.at, at), ..piece.clone() };
        if !recipe.can_rotate {
            piece.fit(piece.covers(rules).low(), Direction::South, rules);
        }
        let draft = Draft { recipe, result, piece };
        let number = alike
            .entry((draft.piece.at, draft.piece.prototype, draft.piece.facing as u8))
            .or_default();
        *number += 1;
        if *number > count_there(world, &draft) {
            world.check_common_ghost(recipe, draft.piece.at, draft.piece.facing, &foreseen)?;
            drafts.push(draft);
        }
        Ok(())
    });
    let misfits = misfits.map(Result::err).collect();
    (drafts, misfits)
}

pub(crate) fn paste(
    world: &mut WorldState,
    Paste { blueprint, at, build, skips_misfits }: Paste,
) -> Result<(), Refusal> {
    if blueprint.floors.len() + blueprint.pieces.len() > BLUEPRINT_PARTS {
        return Err(Refusal::over_limit(Limit::TilesAtOnce, BLUEPRINT_PARTS));
    }
    world.check_tile(at)?;
    let rules = Arc::clone(world.rules());
    let (drafts, misfits) = lay_out(world, &rules, &blueprint, at);
    if let Some(refusal) = misfits.into_iter().flatten().next().filter(|_| !skips_misfits) {
        return Err(refusal);
    }
    let plans = world.system_mut::<Plans>();
    plans.last = PlanId(plans.last.0.saturating_add(1));
    let (plan, mut ghosts) = (plans.last, Vec::<(EntityId, _)>::new());
    for Draft { recipe, result, piece } in drafts {
        let ghost = match world.spawn_ghost(None, recipe.id, piece.at.centre(), piece.facing.into())
        {
            Ok(ghost) => ghost,
            Err(refusal) => {
                ghosts.iter().for_each(|own| world.delete(own.0, Loss::Deleted));
                return Err(refusal);
            }
        };
        let prototype =
            result.or(recipe.display.map(|kind| rules[kind].id)).unwrap_or(piece.prototype);
        join(world, ghost, Planned { plan, prototype, settings: piece.settings });
        ghosts.push((ghost, result));
    }
    world.emit(Event::custom(&Pasted { plan, ghosts: ghosts.len() }));
    for (priority, (ghost, result)) in
        build.into_iter().flat_map(|it| ghosts.iter().map(move |&own| (it, own)))
    {
        // Its recipe is known to end as that result, so this is not refused.
        _ = world.run_command(Command::assign(
            ghost,
            Request { goal: Goal::Build { result }, priority, is_standing: false },
        ));
    }
    Ok(())
}

/// The plans of a world.
#[easy_ext::ext(BlueprintWorld)]
pub impl WorldState {
    /// For each piece of a blueprint, why it could not be pasted at a tile. A cursor can show that.
    fn misfits(&self, blueprint: &Blueprint, at: Tile) -> Vec<Option<Refusal>> {
        lay_out(self, self.rules(), blueprint, at).1
    }

    /// The ghosts and the half-built things that are left of a plan, in the regions that are loaded.
    fn left_of_plan(&self, plan: PlanId) -> impl Iterator<Item = EntityRef<'_>> {
        let members = self.system::<Plans>().members.get(&plan).into_iter().flatten();
        members.filter_map(|&id| self.entity(id))
    }
}

/// Pasting, where the plan's id is wanted at once.
#[easy_ext::ext(PasteWorld)]
pub impl World {
    /// Sends a [`Paste`].
    ///
    /// # Errors
    /// Why a piece does not fit. Nothing has been planned then.
    fn paste(&mut self, paste: &Paste) -> Result<PlanId, Refusal> {
        self.apply(Command::custom(paste))?;
        Ok(self.system::<Plans>().last)
    }
}
