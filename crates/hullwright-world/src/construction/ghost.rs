//! Ghosts: an actor's private plans for structures.

use hullwright_core::view::{Ghost, Place};
use hullwright_core::{Count, Direction, EntityId, Length, Name, Position, name};

use crate::behaviour::Site;
use crate::rules::{Layers, ObjectType, Recipe};
use crate::state::Item;
use crate::{Attached, EntityRef, Loss, Refusal, Rules, WorldState};

/// How far away an actor can place a ghost.
const PLANNING_RANGE: Length = Length(20_000);

impl<'w> EntityRef<'w> {
    /// This actor's ghosts, oldest first.
    pub fn ghosts(self) -> impl Iterator<Item = Self> {
        let ids = self.state.actor.iter().flat_map(|actor| &actor.ghosts);
        ids.filter_map(move |&id| self.world().entity(id))
    }

    /// Whether a ghost's site has been built on since, or no longer suits it.
    fn is_stale(self) -> bool {
        let (world, at) = (self.world(), self.position());
        let is_newer_structure = |other: Self| {
            other.id() > self.id()
                && other.position() == at
                && other.node().is_some()
                && !other.def().is_item
        };
        world.entities_on(at.tile()).any(is_newer_structure)
            || self.plan().is_none_or(|(recipe, site)| world.check_site(recipe, site).is_err())
    }

    /// The recipe and the site of a ghost.
    pub(crate) fn plan(self) -> Option<(&'w Recipe, Site)> {
        let Ghost { owner, recipe } = self.ghost()?;
        let site = Site { user: owner, at: self.position(), facing: self.rotation().direction() };
        Some((self.world().rules().recipe(recipe).ok()?, site))
    }
}

impl WorldState {
    /// Whether a recipe's builder and placement conditions allow a site.
    ///
    /// # Errors
    /// The first that does not.
    pub fn check_site(&self, recipe: &Recipe, site: Site) -> Result<(), Refusal> {
        let user = self.find(site.user)?;
        if recipe.whitelist.as_ref().is_some_and(|list| !list.admits(user.item())) {
            return Err(Refusal::NotAllowed(recipe.id));
        }
        match recipe.conditions.iter().find(|condition| !condition.allows(self, site)) {
            Some(unmet) => {
                Err(Refusal::BadSite { condition: unmet.name, wanted: unmet.to_string() })
            }
            None => Ok(()),
        }
    }

    /// Whether a ghost could be placed, for a cursor to show.
    ///
    /// # Errors
    /// What [`Act::PlaceGhost`](crate::Act::PlaceGhost) would be refused with.
    pub fn check_ghost(&self, recipe: &Recipe, site: Site) -> Result<(), Refusal> {
        self.check_plan(recipe, site, true)
    }

    fn check_plan(&self, recipe: &Recipe, site: Site, needs_sight: bool) -> Result<(), Refusal> {
        if recipe.object_type != ObjectType::Structure {
            return Err(Refusal::NotAStructure(recipe.id));
        }
        recipe.opening()?;
        self.check_tile(site.at.tile())?;
        let line = (self.find(site.user)?.position(), site.at);
        if needs_sight {
            self.check_line(line, PLANNING_RANGE, Layers::SIGHT, |_, bounds| {
                !bounds.contains(site.at)
            })?;
        }
        self.check_site(recipe, site)?;
        match self.own_ghost_at(site).filter(|ghost| !ghost.is_stale()) {
            Some(_) => Err(Refusal::GhostInTheWay),
            None => Ok(()),
        }
    }

    fn own_ghost_at(&self, site: Site) -> Option<EntityRef<'_>> {
        self.entities_on(site.at.tile()).find(|entity| {
            entity.ghost().is_some_and(|ghost| ghost.owner == site.user)
                && entity.position() == site.at
        })
    }

    pub(crate) fn place_ghost(
        &mut self,
        user: EntityId,
        recipe: Name,
        at: Position,
        facing: Direction,
        needs_sight: bool,
    ) -> Result<EntityId, Refusal> {
        let found = self.rules.recipe(recipe)?;
        let site =
            Site { user, at, facing: if found.can_rotate { facing } else { Direction::South } };
        self.check_plan(found, site, needs_sight)?;
        if let Some(stale) = self.own_ghost_at(site).map(EntityRef::id) {
            self.delete(stale, Loss::Deleted);
        }
        debug_assert_eq!(name!("HullwrightGhost"), Rules::GHOST);
        let kind = self.rules.find_entity(name!("HullwrightGhost"))?.kind;
        let blank = Item { kind, count: Count::ONE, data: Attached::default(), entity: None };
        let ghost = self.embody(blank, Place::Floor(at), site.facing.into());
        if let Some(entity) = self.edit(ghost) {
            entity.details_mut().ghost = Some(Ghost { owner: user, recipe });
        }
        if let Some(actor) = self.edit(user).and_then(|user| user.actor.as_mut()) {
            actor.ghosts.insert(ghost);
        }
        Ok(ghost)
    }

    pub(crate) fn remove_ghost(&mut self, user: EntityId, id: EntityId) -> Result<(), Refusal> {
        self.find(id)?.ghost().filter(|ghost| ghost.owner == user).ok_or(Refusal::NotOwnGhost)?;
        self.delete(id, Loss::Deleted);
        Ok(())
    }

    pub(crate) fn forget_ghost(&mut self, owner: EntityId, ghost: EntityId) {
        if let Some(actor) = self.edit(owner).and_then(|owner| owner.actor.as_mut()) {
            actor.ghosts.remove(&ghost);
        }
    }

    pub(crate) fn remove_ghosts_of(&mut self, owner: EntityId) {
        let ghosts = self.entity(owner).into_iter().flat_map(EntityRef::ghosts);
        for ghost in ghosts.map(EntityRef::id).collect::<Vec<_>>() {
            self.delete(ghost, Loss::Deleted);
        }
    }

    pub(crate) fn remove_if_orphaned(&mut self, id: EntityId) {
        if self.entity(id).and_then(EntityRef::ghost).is_some_and(|ghost| !self.exists(ghost.owner))
        {
            self.delete(id, Loss::Deleted);
        }
    }
}
