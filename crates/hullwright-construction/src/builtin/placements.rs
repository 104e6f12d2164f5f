//! Each built-in placement condition is a [`SiteRule`], with its text.

use hullwright_content::{Message, Node, ValueError};
use hullwright_core::Name;
use hullwright_kernel::behaviour::GuideLine;
use hullwright_kernel::{Registry, WorldState};
use hullwright_protocol::SiteRule;

use crate::placement::ConstructionSiteRule;
use crate::placement::{Placement, Site};
use crate::registry::ConstructionRegistry;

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
        .placement("NoFloor", |_, _| keyed(SiteRule::NoFloor, "step-condition-no-floor"))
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
