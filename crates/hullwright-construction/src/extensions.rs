//! The methods that construction adds to entities and worlds.

use hullwright_content::Message;
use hullwright_core::{Direction, EntityId, Name, Position, Tile};
use hullwright_kernel::behaviour::Click;
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_protocol::{Refusal, Trigger};

use crate::click::Route;
use crate::ghost::Foreseen;
use crate::graph::NodeId;
use crate::placement::Site;
use crate::recipe::Recipe;
use crate::{click, examine, ghost, node_change, queue};

/// What construction can tell about an entity.
#[easy_ext::ext(ConstructionEntity)]
pub impl<'w> EntityRef<'w> {
    /// What a click by `user` with `item` would go to, if the entity is in reach.
    fn route(self, user: EntityId, item: Option<EntityId>) -> Route {
        click::route(self, Click { user, item, target: self.id() })
    }

    /// Whether this actor has a timed action under way, or a click that has not run yet.
    #[allow(clippy::wrong_self_convention, reason = "an `EntityRef` is `Copy`")]
    fn is_busy(self) -> bool {
        let mut queue = queue::waiting(self.world()).iter();
        !self.work().is_empty() || queue.any(|queued| queued.trigger.user() == Some(self.id()))
    }

    /// The recipe and the site of a ghost.
    fn plan(self) -> Option<(&'w Recipe, Site)> {
        ghost::plan(self)
    }

    /// What someone who examines it is told, line by line: how to build it or take it apart, and what
    /// its mechanisms have to say.
    fn examine(self) -> Vec<Message> {
        examine::examine(self)
    }
}

/// Checks sites, places ghosts, and moves entities along their graphs.
#[easy_ext::ext(ConstructionWorld)]
pub impl WorldState {
    /// Whether a recipe's builder and placement conditions allow a site.
    ///
    /// # Errors
    /// The first that does not.
    fn check_site(&self, recipe: &Recipe, site: Site) -> Result<(), Refusal> {
        ghost::check_site(self, recipe, site)
    }

    /// Whether a ghost could be placed, for a cursor to show.
    ///
    /// # Errors
    /// What [`Act::PlaceGhost`](hullwright_protocol::Act::PlaceGhost) would be refused with.
    fn check_ghost(&self, recipe: &Recipe, site: Site) -> Result<(), Refusal> {
        ghost::check_plan(self, recipe, site, true)
    }

    /// Whether a ghost that belongs to everybody could be placed, given what else is `foreseen` for its tiles.
    /// Conditions on the builder are left for when there is one.
    ///
    /// # Errors
    /// The first condition that is not met, or that another ghost is in the way.
    fn check_common_ghost(
        &self,
        recipe: &Recipe,
        at: Tile,
        facing: Direction,
        foreseen: &dyn Fn(Tile) -> Foreseen,
    ) -> Result<(), Refusal> {
        ghost::check_common_plan(self, recipe, (at, facing), foreseen)
    }

    /// Places a ghost that `user` owns. With `needs_sight`, they must be able to see its site.
    ///
    /// # Errors
    /// As [`ConstructionWorld::check_ghost`].
    fn place_ghost(
        &mut self,
        user: EntityId,
        recipe: Name,
        at: Position,
        facing: Direction,
        needs_sight: bool,
    ) -> Result<EntityId, Refusal> {
        ghost::place_ghost(self, user, recipe, at, facing, needs_sight)
    }

    /// Offers a trigger to an entity's graph, and says whether a step will take it.
    fn trigger(&mut self, entity: EntityId, trigger: Trigger) -> bool {
        queue::offer_trigger(self, entity, trigger)
    }

    /// Moves an entity to a node of its graph. It is replaced, or else the node's actions run.
    fn change_node(&mut self, entity: EntityId, node: NodeId, user: Option<EntityId>) {
        node_change::change_node(self, entity, node, user);
    }
}
