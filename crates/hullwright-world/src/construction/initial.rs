//! The first edge of a recipe: gather into escrow, wait once, then spawn.

use std::sync::Arc;

use hullwright_core::view::Place;
use hullwright_core::{Angle, Count, Direction, EntityId, Length, Name, name};
use smallvec::SmallVec;

use super::queue::split_amount;
use crate::behaviour::{ItemFilter, Need, Site, Subject};
use crate::rules::{Edge, ObjectType, Recipe};
use crate::state::{Craft, Job, Wait};
use crate::{EntityRef, Event, ItemRef, Loss, Refusal, SlotId, WorldState};

/// How far from the actor ingredients are taken.
const GATHERING_RANGE: Length = Length(2000);

/// The steps of a first edge, all of which take items.
pub(crate) fn ingredients(edge: &Edge) -> impl Iterator<Item = (&ItemFilter, Count, Option<Name>)> {
    edge.steps.iter().filter_map(|step| match step.kind.need()? {
        Need::Item { filter, amount, store } => Some((filter, *amount, *store)),
        _ => None,
    })
}

fn no_materials(filter: &ItemFilter, amount: Count) -> Refusal {
    Refusal::NoMaterials {
        wanted: Need::Item { filter: filter.clone(), amount, store: None }.to_string(),
    }
}

impl<'w> EntityRef<'w> {
    /// What this actor can take ingredients from, in order: each held and each worn thing, after
    /// what it stores, then what lies near, nearest first.
    pub fn supplies(self) -> impl Iterator<Item = ItemRef<'w>> {
        self.carried().chain(std::iter::once_with(move || self.loose_near()).flatten())
    }

    pub(crate) fn carried(self) -> impl Iterator<Item = ItemRef<'w>> {
        let carried = self.contents(name!("hands")).chain(self.contents(name!("inventory")));
        carried.flat_map(|item| {
            let bag = item.entity().filter(|bag| bag.is_accessible(name!("storagebase")));
            bag.into_iter().flat_map(|bag| bag.contents(name!("storagebase"))).chain([item])
        })
    }

    pub(crate) fn loose_near(self) -> Vec<ItemRef<'w>> {
        let (at, tile) = (self.position(), self.position().tile());
        let tiles = tile.offset(-2, -2).through(tile.offset(2, 2));
        let mut near: Vec<_> = tiles.flat_map(|tile| self.world().entities_on(tile)).collect();
        near.retain(|&other| {
            other.is_loose()
                && !self.world().is_within(self.place(), other.id())
                && self.reach_within(GATHERING_RANGE, other).is_ok()
        });
        near.sort_by_key(|other| (at.distance(other.position()), other.id()));
        near.into_iter().map(EntityRef::item).collect()
    }

    pub(super) fn check_among(
        self,
        recipe: &Recipe,
        supplies: &[ItemRef<'_>],
    ) -> Result<(), Refusal> {
        let mut left: Vec<Count> = supplies.iter().map(|item| item.count()).collect();
        for (filter, amount, _) in ingredients(&self.world().rules()[recipe.opening()?.0]) {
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

    fn crafts(self) -> impl Iterator<Item = Craft> + 'w {
        self.work().iter().filter_map(|work| match work.job {
            Job::Craft(craft) => Some(craft),
            _ => None,
        })
    }
}

impl WorldState {
    pub(crate) fn craft(&mut self, user: EntityId, recipe: Name) -> Result<(), Refusal> {
        let rules = Arc::clone(&self.rules);
        let (recipe, actor) = (rules.recipe(recipe)?, self.find(user)?);
        if recipe.object_type != ObjectType::Item {
            return Err(Refusal::NotCraftable(recipe.id));
        } else if actor.crafts().any(|craft| craft.site.is_none()) {
            return Err(Refusal::AlreadyCrafting);
        }
        self.check_site(recipe, Site { user, at: actor.position(), facing: Direction::South })?;
        self.begin_recipe(user, recipe, None)
    }

    pub(super) fn build_ghost(&mut self, user: EntityId, id: EntityId) -> Result<(), Refusal> {
        let rules = Arc::clone(&self.rules);
        let (actor, ghost) = (self.find(user)?, self.find(id)?);
        // A ghost that is posted as a job is anybody's to build.
        let plan =
            ghost.plan().filter(|(_, site)| site.user == user || ghost.jobs().next().is_some());
        let (recipe, site) = plan.ok_or(Refusal::NotOwnGhost)?;
        let site = Site { user, ..site };
        if actor.enclosure().is_some() {
            return Err(Refusal::InsideContainer);
        } else if actor.crafts().any(|craft| craft.site.is_some_and(|(other, ..)| other == id)) {
            return Err(Refusal::AlreadyBuilding);
        }
        self.check_site(recipe, site)?;
        ghost.check_reach_from(actor.position(), Self::REACH)?;
        let (edge, held) = (&rules[recipe.opening()?.0], actor.held().map(EntityRef::item));
        let fits = |held: ItemRef<'_>| {
            ingredients(edge)
                .any(|(filter, amount, _)| filter.matches(held) && held.can_give(amount))
        };
        if !held.is_some_and(fits) {
            let wanted = edge.steps.iter().map(|step| step.kind.to_string()).collect();
            return Err(Refusal::StepDoesNotFit { wanted });
        }
        self.begin_recipe(user, rules.recipe(recipe.id)?, Some((id, site)))
    }

    fn begin_recipe(
        &mut self,
        user: EntityId,
        recipe: &Recipe,
        ghost: Option<(EntityId, Site)>,
    ) -> Result<(), Refusal> {
        let rules = Arc::clone(&self.rules);
        let edge = &rules[recipe.opening()?.0];
        let ticks = self.rate().ticks(edge.steps.iter().map(|step| step.time).sum());
        let actor = self.find(user)?;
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
            let slot = self.find(user)?.supplies().find(fits).map(ItemRef::slot);
            match slot.and_then(|slot| self.take_ingredient(slot, split_amount(filter, amount))) {
                Some(item) => self.put(item, Place::Inside(user, escrow)),
                None => {
                    self.drop_escrow(user, escrow);
                    return Err(no_materials(filter, amount));
                }
            }
        }
        let site = ghost.map(|(id, site)| (id, site.at, site.facing.into()));
        let craft = Craft { recipe: recipe.id, site, escrow };
        match self.schedule(user, Job::Craft(craft), ticks, None) {
            Wait::None => self.finish_craft(user, craft),
            _ => Ok(()),
        }
    }

    pub(crate) fn drop_escrow(&mut self, user: EntityId, escrow: Name) {
        self.empty_container(user, escrow);
        if let Some(user) = self.edit(user) {
            user.containers.retain(|found| found.name != escrow || !found.slots.is_empty());
        }
    }

    pub(crate) fn finish_craft(&mut self, user: EntityId, craft: Craft) -> Result<(), Refusal> {
        let outcome = self.complete_recipe(user, craft);
        self.drop_escrow(user, craft.escrow);
        outcome
    }

    fn complete_recipe(&mut self, user: EntityId, craft: Craft) -> Result<(), Refusal> {
        let rules = Arc::clone(&self.rules);
        let recipe = rules.recipe(craft.recipe)?;
        let (edge, kind) = recipe.opening()?;
        let (edge, actor) = (&rules[edge], self.find(user)?);
        // The host may have meddled with the escrow, or edited the recipe, during the wait.
        let mut held = actor.contents(craft.escrow);
        let mut slots = SmallVec::<[(SlotId, Option<Name>); 4]>::new();
        for (filter, amount, store) in ingredients(edge) {
            let item = held.next().filter(|&item| filter.matches(item) && item.can_give(amount));
            slots.push((item.ok_or_else(|| no_materials(filter, amount))?.slot(), store));
        }
        drop(held);
        let (ghost, at, rotation) = match craft.site {
            Some((ghost, at, rotation)) => (Some(ghost), at, rotation),
            None => (None, actor.position(), Angle::default()),
        };
        self.check_tile(at.tile())?;

        let spawned = self.spawn_facing(kind, at.into(), None, rotation);
        let entity = spawned.ok_or(Refusal::NothingHappens)?;
        self.aim(entity, recipe.target);
        for (slot, store) in slots {
            match store.filter(|_| self.entities.get(entity).is_some()) {
                Some(container) => {
                    self.move_items(slot, Count::MAX, Place::Inside(entity, container))
                }
                None => self.remove_items(slot, Count::MAX, Loss::Consumed),
            }
        }
        let (from, to) = (rules[edge.from].name, rules[edge.to].name);
        let subject = Subject { entity, user: Some(user) };
        self.emit(Event::Built { user, recipe: recipe.id, entity, ghost });
        self.note_craft(Some(user));
        ghost.into_iter().for_each(|ghost| self.note_successor(ghost, entity));
        self.note_arrival(entity, to);
        for (step, done) in (0..).zip(&edge.steps) {
            self.emit(Event::StepCompleted { entity, user: Some(user), to, step });
            self.run_actions(&done.completed, subject);
        }
        self.emit(Event::EdgeCompleted { entity, user: Some(user), from, to });
        self.run_actions(&edge.completed, subject);
        match ghost {
            Some(ghost) => self.delete(ghost, Loss::Replaced),
            None => self.hand_over(user, entity),
        }
        Ok(())
    }
}
