//! Each built-in placement condition is a [`SiteRule`], with its text.

use hullwright_content::{Message, Node, ValueError};
use hullwright_core::{Direction, Length, Name, Position, name};

use crate::behaviour::{Placement, Site, SiteRule};
use crate::construction::GuideLine;
use crate::rules::{Bounds, Layers};
use crate::{EntityRef, Registry, WorldState};

#[derive(Debug)]
struct Declared(SiteRule, Option<GuideLine>);

impl Placement for Declared {
    fn allows(&self, world: &WorldState, site: Site) -> bool {
        self.0.allows(world, site)
    }

    fn rule(&self) -> Option<&SiteRule> {
        Some(&self.0)
    }

    fn guide(&self) -> Option<GuideLine> {
        self.1.clone()
    }
}

impl SiteRule {
    /// Whether a site is as the rule asks.
    pub fn allows(&self, world: &WorldState, site: Site) -> bool {
        let tile = site.at.tile();
        match self {
            &Self::Clear { mobs, allow_space, allow_flimsy } => {
                let layers = if mobs { Layers::WALKING } else { Layers::IMPASSABLE };
                world.floor(tile).is_some_and(|floor| {
                    (allow_space || !floor.is_space) && (allow_flimsy || floor.is_sturdy)
                }) && !is_blocked(world, site.at, layers)
            }
            Self::Without(tag) => !world.anchored_on(tile).any(|entity| entity.has_tag(*tag)),
            Self::With(component) => {
                world.anchored_on(tile).any(|e| e.def().has_component(*component))
            }
            Self::Floor(floors) => {
                world.floor(tile).is_some_and(|floor| floors.contains(&floor.id))
            }
            Self::OnWall => world.entity(site.user).is_some_and(|user| is_on_wall(user, site)),
            Self::User(list) => {
                world.entity(site.user).is_some_and(|user| list.admits(user.item()))
            }
            Self::All(rules) => rules.iter().all(|rule| rule.allows(world, site)),
            Self::Any(rules) => rules.iter().any(|rule| rule.allows(world, site)),
        }
    }
}

/// Whether solids cover more than a tenth of a tile, leaving out its rim.
fn is_blocked(world: &WorldState, at: Position, layers: Layers) -> bool {
    let inner = Bounds::square(Length(475)).placed(at.tile().centre(), Direction::South);
    let solids = world.entities_on(at.tile()).flat_map(EntityRef::solids);
    let blocking = solids.filter(|(fixture, _)| fixture.layer.meets(layers));
    blocking.map(|(_, bounds)| bounds.overlap(inner)).sum::<i64>() > 100_000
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

fn clear(node: Option<&Node>) -> Result<SiteRule, ValueError> {
    let flag = |key, default| node.map_or(Ok(default), |node| node.field_or(key, default));
    Ok(SiteRule::Clear {
        mobs: flag("filterMobs", false)?,
        allow_space: !flag("failIfSpace", true)?,
        allow_flimsy: !flag("failIfNotSturdy", true)?,
    })
}

fn keyed(rule: SiteRule, key: &str) -> Result<Declared, ValueError> {
    Ok(Declared(rule, Some(GuideLine::new(Message::new(&*format!("construction-{key}"))))))
}

fn own_line(node: &Node, text: &str, icon: &str) -> Result<Option<GuideLine>, ValueError> {
    let (text, icon) = (node.optional::<Name>(text)?, node.optional(icon)?);
    Ok(text.map(|text| GuideLine::new(Message::new(text)).with_icon(icon)))
}

pub(super) fn register(registry: &mut Registry) {
    let no_window = || SiteRule::Without("Window".into());
    let window_base = || SiteRule::With("CanBuildWindowOnTop".into());
    registry
        .placement("TileNotBlocked", |node, _| {
            keyed(clear(Some(node))?, "step-condition-tile-not-blocked")
        })
        .placement("NoUnstackableInTile", |_, _| {
            keyed(SiteRule::Without("Unstackable".into()), "step-condition-no-unstackable-in-tile")
        })
        .placement("WallmountCondition", |_, _| keyed(SiteRule::OnWall, "step-condition-wallmount"))
        .placement("NoWindowsInTile", move |_, _| {
            keyed(no_window(), "step-condition-no-windows-in-tile")
        })
        .placement("EmptyOrWindowValidInTile", move |node, _| {
            let rule = SiteRule::Any(vec![clear(node.get("tileNotBlocked"))?, window_base()]);
            keyed(rule, "guide-condition-empty-or-window-valid-in-tile")
        })
        .placement("LowWallInTile", move |_, _| {
            keyed(
                SiteRule::All(vec![window_base(), no_window()]),
                "step-condition-low-wall-in-tile",
            )
        })
        .placement("TileType", |node, _| {
            Ok(Declared(
                SiteRule::Floor(node.field("targets")?),
                own_line(node, "guideText", "guideIcon")?,
            ))
        })
        .placement("EntityWhitelistCondition", |node, _| {
            let line = own_line(node, "conditionString", "conditionIcon")?;
            Ok(Declared(SiteRule::User(node.required("whitelist")?), line))
        });
}
