//! Plugs navigation into a world, and walks the actors whom a host sends somewhere.

use hullwright_core::{Decimal, EntityId, Name, Ticks, Tile, name};
use hullwright_kernel::system::{Setup, State, System};
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_protocol::{Command, Event, Outcome, Refusal};
use serde::{Deserialize, Serialize};

use crate::content;
use crate::map::{MapCache, NavigationWorld};
use crate::walker::{Stride, Walker};

/// Adds the map, the components `Ladder` and `PathCost`, and [`Command::Walk`].
pub fn register(registry: &mut Registry) {
    registry.system::<Navigation>();
}

/// The [hook](hullwright_kernel::system::hooks) that goes with [`Event::WalkEnded`].
#[derive(Clone, Copy, Debug)]
pub struct WalkEnded {
    /// The actor.
    pub entity: EntityId,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Navigation {}

impl State for Navigation {
    const NAME: &'static str = "hullwright.navigation";
}

/// The state of an actor who has been sent somewhere. Saves hold these field names.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Walk {
    to: Tile,
    speed: Decimal,
    route: Vec<Tile>,
    door: Option<EntityId>,
}

impl State for Walk {
    const NAME: &'static str = "hullwright.navigation.walk";
}

fn alarm() -> Name {
    name!("hullwright.navigation.walk")
}

impl System for Navigation {
    fn setup(setup: &mut Setup<'_, Self>) {
        setup.registry().system::<MapCache>();
        content::setup(setup);
        setup.entity_state::<Walk>().not_copied();
        setup.on_alarm(&alarm(), take_turn);
        setup.on_command(|world, command| {
            let &Command::Walk { entity, to, speed } = command else { return None };
            Some(send(world, entity, to, speed).map(|()| Outcome::Done))
        });
    }
}

fn check_can_walk(actor: EntityRef<'_>) -> Result<(), Refusal> {
    actor.check_can_act()?;
    actor.holder().map_or(Ok(()), |_| Err(Refusal::InsideContainer))
}

/// Puts a walker on a route to a tile.
fn set_out(actor: EntityRef<'_>, walker: &mut Walker, to: Tile) -> Result<(), Refusal> {
    let route = actor.world().map().route(actor.position().tile(), &[to]);
    walker.follow(route.ok_or(Refusal::NoRoute(to))?, actor.position());
    Ok(())
}

fn send(
    world: &mut WorldState,
    id: EntityId,
    to: Option<Tile>,
    speed: Decimal,
) -> Result<(), Refusal> {
    let (actor, mut walker) = (world.find(id)?, Walker::default());
    let Some(to) = to else {
        end(world, id, false);
        return Ok(());
    };
    check_can_walk(actor)?;
    set_out(actor, &mut walker, to)?;
    let door = actor.state::<Walk>().and_then(|before| before.door);
    end(world, id, false);
    world.set_state(id, Walk { to, speed, route: walker.route, door });
    world.set_alarm(id, alarm(), Ticks(1));
    Ok(())
}

fn end(world: &mut WorldState, entity: EntityId, has_arrived: bool) {
    if world.take_state::<Walk>(entity).is_some() {
        world.clear_alarm(entity, alarm());
        world.emit(Event::WalkEnded { entity, has_arrived });
        world.raise(WalkEnded { entity });
    }
}

fn take_turn(world: &mut WorldState, id: EntityId) {
    let Some(walk) = world.state_mut::<Walk>(id) else { return };
    let (to, speed) = (walk.to, walk.speed);
    let mut walker = Walker { route: std::mem::take(&mut walk.route), door: walk.door };
    let mut advance = |world: &mut WorldState| {
        check_can_walk(world.find(id)?)?;
        match walker.advance(world, id, speed)? {
            Stride::Wait(delay) => Ok(Some(delay)),
            _ if world.find(id)?.position() == to.centre() => Ok(None),
            _ => set_out(world.find(id)?, &mut walker, to).map(|()| Some(Ticks(1))),
        }
    };
    match (advance(world), world.state_mut::<Walk>(id)) {
        (Ok(Some(delay)), Some(walk)) => {
            (walk.route, walk.door) = (walker.route, walker.door);
            world.set_alarm(id, alarm(), delay);
        }
        (outcome, _) => end(world, id, outcome == Ok(None)),
    }
}

/// An actor as someone who walks.
#[easy_ext::ext(NavigationEntity)]
pub impl EntityRef<'_> {
    /// The tile that they have been [sent](Command::Walk) to, until they get there or have to stop.
    fn destination(self) -> Option<Tile> {
        Some(self.state::<Walk>()?.to)
    }
}
