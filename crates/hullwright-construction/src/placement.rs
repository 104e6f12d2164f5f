//! Where a recipe may be started.

use std::fmt::{self, Debug};

use hullwright_core::{Direction, EntityId, Length, Name, Position, Tile, name};
use hullwright_kernel::behaviour::{Describe, GuideLine, Opaque};
use hullwright_kernel::rules::{Bounds, Layers};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_mechanisms::Overhang;
use hullwright_mechanisms::prelude::FootprintWorld;
use hullwright_protocol::SiteRule;

/// Where and by whom a recipe is about to be started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The builder.
    pub user: EntityId,
    /// The ghost's position; for an item, the builder's.
    pub at: Position,
    /// The way that the ghost faces.
    pub facing: Direction,
}

/// A test that a site must pass for a recipe to be started there.
pub trait Placement: Debug + Send + Sync {
    /// Whether the site passes.
    fn allows(&self, world: &WorldState, site: Site) -> bool;

    /// What sort of site passes, as data; `None` if it is opaque.
    fn rule(&self) -> Option<&SiteRule> {
        None
    }

    /// Its line in a recipe's guide.
    fn guide(&self) -> Option<GuideLine> {
        None
    }
}

impl Placement for Opaque {
    fn allows(&self, _: &WorldState, _: Site) -> bool {
        false
    }
}

impl Describe for dyn Placement {
    fn describe(&self, name: Name, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule() {
            Some(rule) => fmt::Display::fmt(rule, f),
            None => write!(f, "the condition `{name}` must hold"),
        }
    }
}

/// Tests a site against a [`SiteRule`].
#[easy_ext::ext(ConstructionSiteRule)]
pub impl SiteRule {
    /// Whether a site is as the rule asks.
    fn allows(&self, world: &WorldState, site: Site) -> bool {
        let tile = site.at.tile();
        match self {
            &Self::Clear { mobs, allow_space, allow_flimsy } => {
                let layers = if mobs { Layers::WALKING } else { Layers::IMPASSABLE };
                world.floor(tile).is_some_and(|floor| {
                    (allow_space || !floor.is_space) && (allow_flimsy || floor.is_sturdy)
                }) && blocker(world, tile, layers).is_none()
            }
            Self::Without(tag) => !world.anchored_on(tile).any(|entity| entity.has_tag(*tag)),
            Self::With(component) => {
                world.anchored_on(tile).any(|e| e.def().has_component(*component))
            }
            Self::Floor(floors) => {
                world.floor(tile).is_some_and(|floor| floors.contains(&floor.id))
            }
            Self::NoFloor => !world.has_floor(tile),
            Self::OnWall => world.entity(site.user).is_some_and(|user| is_on_wall(user, site)),
            Self::User(list) => {
                world.entity(site.user).is_some_and(|user| list.admits(user.item()))
            }
            Self::All(rules) => rules.iter().all(|rule| rule.allows(world, site)),
            Self::Any(rules) => rules.iter().any(|rule| rule.allows(world, site)),
            _ => false,
        }
    }
}

/// What is in the way, if solids cover more than a tenth of a tile, leaving out its rim.
pub(crate) fn blocker(world: &WorldState, tile: Tile, layers: Layers) -> Option<Name> {
    let inner = Bounds::square(Length(475)).placed(tile.centre(), Direction::South);
    let here =
        world.entities_on(tile).flat_map(|it| it.solids().map(move |own| (it.prototype(), own)));
    let away = world.unloaded_on(tile).flat_map(|(def, Overhang { at, facing, .. })| {
        def.body.iter().map(move |part| (def.id, (part, part.bounds.placed(at, facing))))
    });
    let mut covered = 0;
    here.chain(away).filter(|(_, (part, _))| part.layer.meets(layers)).find_map(
        |(id, (_, bounds))| {
            covered += bounds.overlap(inner);
            (covered > 100_000).then_some(id)
        },
    )
}

fn is_on_wall(user: EntityRef<'_>, site: Site) -> bool {
    let (from, (east, north)) = (user.position(), site.facing.step());
    let along = |step: i32, to: Length, from: Length| {
        i64::from(step) * (i64::from(to.0) - i64::from(from.0))
    };
    let faces_away = along(east, site.at.x, from.x) + along(north, site.at.y, from.y) > 0;
    let wall = |from, to, except| {
        let counts = |e: EntityRef<'_>, _| e.has_tag(name!("Wall")) && Some(e.id()) != except;
        user.world().obstacle(from, to, Layers::IMPASSABLE, counts).map(EntityRef::id)
    };
    // Just over half a tile, so that from a tile's middle the next wall's face counts.
    let ahead = site.at.offset(Length(east * 501), Length(north * 501));
    let is_near = from.is_within(Length(25_000), site.at);
    is_near
        && !faces_away
        && wall(from, site.at, None).is_some_and(|hit| wall(site.at, ahead, Some(hit)).is_none())
}
