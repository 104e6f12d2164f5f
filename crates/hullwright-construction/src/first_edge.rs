//! The first edge of a recipe: gather the ingredients into escrow, wait once, then spawn.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Angle, Count, Direction, EntityId, Name, Position, name};
use hullwright_kernel::behaviour::Subject;
use hullwright_kernel::system::Loading;
use hullwright_kernel::system::hooks::Crafted;
use hullwright_kernel::work::{Wait, WorkKind, WorkStart};
use hullwright_kernel::{EntityRef, ItemRef, Rules, SlotId, WorldState};
use hullwright_protocol::{Event, ItemFilter, Loss, Need, Refusal, Shortage};
use smallvec::SmallVec;

use crate::ghost::{check_site, plan};
use crate::graph::ingredients;
use crate::hooks::{Erecting, ForeignGhostClicked, NodeReached};
use crate::node_change::aim;
use crate::placement::Site;
use crate::recipe::{ObjectType, Recipe, RecipeRules};
use crate::records::{StartRecord, StartsRecord};
use crate::step::{split_amount, wanted};

/// The kind of the timed action that is the first edge of a recipe. Its name is that of the escrow.
pub const RECIPE_WORK: &str = "hullwright.construction.recipe";

pub(crate) const RECIPE_WORK_KIND: WorkKind = WorkKind {
    finish: |world, user, work| {
        take_start(world, user, work.name).map_or(Ok(()), |start| finish_start(world, user, start))
    },
    cancel: |world, user, work| {
        take_start(world, user, work.name);
        drop_escrow(world, user, work.name);
    },
    is_delicate: true,
    changes_target: false,
};

/// A first edge that an actor is working on.
#[derive(Clone, Copy, Debug)]
struct Start {
    recipe: Name,
    /// The ghost, with its position and rotation. An item has none.
    site: Option<(EntityId, Position, Angle)>,
    /// The actor's container that holds the ingredients, one slot for each step.
    escrow: Name,
}

/// The state of an actor who is working on any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Starts(Vec<Start>);

impl Starts {
    pub(crate) fn save(&self, _: &Rules) -> StartsRecord {
        let record = |&Start { recipe, site, escrow }| StartRecord { recipe, site, escrow };
        StartsRecord(self.0.iter().map(record).collect())
    }

    pub(crate) fn load(record: StartsRecord, _: &mut Loading<'_>) -> Self {
        let start = |StartRecord { recipe, site, escrow }| Start { recipe, site, escrow };
        Self(record.0.into_iter().map(start).collect())
    }
}

fn starts(actor: EntityRef<'_>) -> &[Start] {
    actor.state::<Starts>().map_or(&[], |starts| &starts.0)
}

fn take_start(world: &mut WorldState, user: EntityId, escrow: Name) -> Option<Start> {
    let index = starts(world.entity(user)?).iter().position(|start| start.escrow == escrow)?;
    let Starts(mut all) = world.take_state(user)?;
    let start = all.remove(index);
    if !all.is_empty() {
        world.set_state(user, Starts(all));
    }
    Some(start)
}

fn no_materials(filter: &ItemFilter, amount: Count) -> Refusal {
    Refusal::no_materials(Shortage::Step(Need::Item {
        filter: filter.clone(),
        amount,
        store: None,
    }))
}

/// Whether `supplies` hold the ingredients of a recipe's first edge.
pub(crate) fn check_supplies(
    rules: &Rules,
    recipe: &Recipe,
    supplies: &[ItemRef<'_>],
) -> Result<(), Refusal> {
    let mut left: Vec<Count> = supplies.iter().map(|item| item.count()).collect();
    for (filter, amount, _) in ingredients(&rules[recipe.opening()?.0]) {
        let fits = |(item, left): &(&ItemRef<'_>, &mut Count)| {
            **left >= amount && filter.matches(**item) && item.can_give(amount)
        };
        let found = supplies.iter().zip(&mut left).find(fits);
        let (item, left) = found.ok_or_else(|| no_materials(filter, amount))?;
        let is_endless = item.def().stack.is_some_and(|stack| stack.unlimited);
        *left -= match split_amount(filter, amount) {
            Some(_) if is_endless => Count::ZERO,
            Some(amount) => amount,
            None => item.entity().map_or(Count::ONE, EntityRef::count),
        };
    }
    Ok(())
}

pub(crate) fn craft(world: &mut WorldState, user: EntityId, recipe: Name) -> Result<(), Refusal> {
    let rules = Arc::clone(world.rules());
    let (recipe, actor) = (rules.recipe(recipe)?, world.find(user)?);
    if recipe.object_type != ObjectType::Item {
        return Err(Refusal::NotCraftable(recipe.id));
    } else if starts(actor).iter().any(|start| start.site.is_none()) {
        return Err(Refusal::AlreadyCrafting);
    }
    check_site(world, recipe, Site { user, at: actor.position(), facing: Direction::South })?;
    begin_recipe(world, &rules, user, recipe, None)
}

pub(crate) fn build_ghost(
    world: &mut WorldState,
    user: EntityId,
    id: EntityId,
) -> Result<(), Refusal> {
    let rules = Arc::clone(world.rules());
    let (recipe, site) = plan(world.find(id)?).ok_or(Refusal::NotOwnGhost)?;
    let recipe = rules.recipe(recipe.id)?;
    if site.user != user
        && !world.raise(ForeignGhostClicked { ghost: id, user, is_allowed: false }).is_allowed
    {
        return Err(Refusal::NotOwnGhost);
    }
    let (actor, ghost) = (world.find(user)?, world.find(id)?);
    let site = Site { user, ..site };
    if actor.enclosure().is_some() {
        return Err(Refusal::InsideContainer);
    } else if starts(actor).iter().any(|start| start.site.is_some_and(|(other, ..)| other == id)) {
        return Err(Refusal::AlreadyBuilding);
    }
    check_site(world, recipe, site)?;
    ghost.check_reach_from(actor.position(), WorldState::REACH)?;
    let (edge, held) = (&rules[recipe.opening()?.0], actor.held().map(EntityRef::item));
    let fits = |held: ItemRef<'_>| {
        ingredients(edge).any(|(filter, amount, _)| filter.matches(held) && held.can_give(amount))
    };
    if !held.is_some_and(fits) {
        let wanted = edge.steps.iter().map(|step| wanted(&step.kind)).collect();
        return Err(Refusal::StepDoesNotFit { wanted });
    }
    begin_recipe(world, &rules, user, recipe, Some((id, site)))
}

fn begin_recipe(
    world: &mut WorldState,
    rules: &Rules,
    user: EntityId,
    recipe: &Recipe,
    ghost: Option<(EntityId, Site)>,
) -> Result<(), Refusal> {
    let edge = &rules[recipe.opening()?.0];
    let ticks = world.rate().ticks(edge.steps.iter().map(|step| step.time).sum());
    let actor = world.find(user)?;
    actor.check_free_for(ticks)?;
    let mut escrow = name!("escrow");
    for n in 2.. {
        if !actor.has_container(escrow) {
            break;
        }
        escrow = Name::new(&format!("escrow-{n}"));
    }
    for (filter, amount, _) in ingredients(edge) {
        let fits = |item: &ItemRef<'_>| filter.matches(*item) && item.can_give(amount);
        let slot = world.find(user)?.supplies().find(fits).map(ItemRef::slot);
        match slot.and_then(|slot| world.take_ingredient(slot, split_amount(filter, amount))) {
            Some(item) => world.put_items(item, Place::Inside(user, escrow)),
            None => {
                drop_escrow(world, user, escrow);
                return Err(no_materials(filter, amount));
            }
        }
    }
    let site = ghost.map(|(id, site)| (id, site.at, site.facing.into()));
    let start = Start { recipe: recipe.id, site, escrow };
    let work = WorkStart {
        kind: name!("hullwright.construction.recipe"),
        name: escrow,
        ticks,
        click: None,
        fuel: None,
        shown_on: ghost.map(|(id, _)| id),
    };
    match world.schedule_work(user, work) {
        Wait::None => return finish_start(world, user, start),
        Wait::Started => {
            let Starts(mut all) = world.take_state(user).unwrap_or_default();
            all.push(start);
            world.set_state(user, Starts(all));
        }
        Wait::CalledOff => {}
    }
    Ok(())
}

fn drop_escrow(world: &mut WorldState, user: EntityId, escrow: Name) {
    world.empty_container(user, escrow);
    world.remove_empty_container(user, escrow);
}

fn finish_start(world: &mut WorldState, user: EntityId, start: Start) -> Result<(), Refusal> {
    let outcome = complete_recipe(world, user, start);
    drop_escrow(world, user, start.escrow);
    outcome
}

fn complete_recipe(world: &mut WorldState, user: EntityId, start: Start) -> Result<(), Refusal> {
    let rules = Arc::clone(world.rules());
    let recipe = rules.recipe(start.recipe)?;
    if let Some((_, at, _)) = start.site {
        world.raise(Erecting { user, at, refusal: None }).refusal.map_or(Ok(()), Err)?;
    }
    let (edge, kind) = recipe.opening()?;
    let (edge, actor) = (&rules[edge], world.find(user)?);
    // The host may have meddled with the escrow, or edited the recipe, during the wait.
    let mut held = actor.contents(start.escrow);
    let mut slots = SmallVec::<[(SlotId, Option<Name>); 4]>::new();
    for (filter, amount, store) in ingredients(edge) {
        let item = held.next().filter(|&item| filter.matches(item) && item.can_give(amount));
        slots.push((item.ok_or_else(|| no_materials(filter, amount))?.slot(), store));
    }
    drop(held);
    let (ghost, at, rotation) = match start.site {
        Some((ghost, at, rotation)) => (Some(ghost), at, rotation),
        None => (None, actor.position(), Angle::default()),
    };
    world.check_tile(at.tile())?;

    let spawned = world.spawn_facing(kind, at.into(), None, rotation);
    let entity = spawned.ok_or(Refusal::NothingHappens)?;
    aim(world, entity, recipe.target);
    for (slot, store) in slots {
        match store.filter(|_| world.entity(entity).is_some()) {
            Some(container) => world.move_items(slot, Count::MAX, Place::Inside(entity, container)),
            None => world.remove_items(slot, Count::MAX, Loss::Consumed),
        }
    }
    let (from, to) = (rules[edge.from].name, rules[edge.to].name);
    let subject = Subject { entity, user: Some(user) };
    world.emit(Event::Built { user, recipe: recipe.id, entity, ghost });
    world.raise(Crafted { user });
    ghost.into_iter().for_each(|ghost| world.hand_on(ghost, entity));
    world.raise(NodeReached { entity, node: to });
    for (step, done) in (0..).zip(&edge.steps) {
        world.emit(Event::StepCompleted { entity, user: Some(user), to, step });
        world.run_actions(&done.completed, subject);
    }
    world.emit(Event::EdgeCompleted { entity, user: Some(user), from, to });
    world.run_actions(&edge.completed, subject);
    match ghost {
        Some(ghost) => world.delete(ghost, Loss::Replaced),
        None => world.hand_over(user, entity),
    }
    Ok(())
}
