//! Fixing things to the floor with a tool.

use hullwright_content::Node;
use hullwright_core::appearance::{Appearance, SubFloorVisuals};
use hullwright_core::{EntityId, Quantity, Seconds, name};
use hullwright_kernel::behaviour::{Mechanism, Occasion, ToolUse};
use hullwright_kernel::{EntityRef, Registry, WorldState};
use hullwright_protocol::{Refusal, Switch};

use crate::control::{Control, Means};
use crate::footprint::FootprintWorld;

#[derive(Debug)]
struct Anchorable {
    snaps: bool,
    needs_free_tile: bool,
}

fn collide(a: EntityRef<'_>, b: EntityRef<'_>) -> bool {
    let stops = |a: EntityRef<'_>, b: EntityRef<'_>| {
        a.solids().any(|(part, _)| b.solids().any(|(other, _)| part.mask.meets(other.layer)))
    };
    stops(a, b) || stops(b, a) || [a, b].iter().all(|entity| entity.has_tag(name!("Unstackable")))
}

impl Mechanism for Anchorable {
    fn objection(
        &self,
        entity: EntityRef<'_>,
        _: EntityId,
        switch: Switch,
        on: bool,
    ) -> Option<Refusal> {
        let (world, tiles) = (entity.world(), || entity.covers().tiles());
        if (switch, on) != (Switch::Anchored, true) {
            return None;
        } else if entity.holder().is_some() || tiles().any(|tile| world.floor(tile).is_none()) {
            return Some(Refusal::NoFloor);
        }
        let others = tiles().flat_map(|tile| world.anchored_on(tile));
        let others = others.filter(|&other| collide(entity, other)).map(EntityRef::prototype);
        let away = tiles().flat_map(|tile| world.unloaded_on(tile));
        let away = away.filter(|(def, _)| !def.body.is_empty() && !entity.def().body.is_empty());
        let other = others.chain(away.map(|(def, _)| def.id)).next();
        other.filter(|_| self.needs_free_tile).map(Refusal::Obstructed)
    }

    fn react(&self, world: &mut WorldState, id: EntityId, occasion: Occasion) {
        if let Occasion::Switched { switch: Switch::Anchored, on: true, user: Some(_) } = occasion
            && let Some((at, rotation)) = world.entity(id).map(|e| (e.position(), e.rotation()))
        {
            world.rotate(id, rotation.direction().into());
            if self.snaps && at != at.tile().centre() {
                world.move_entity(id, at.tile().into());
            }
        }
    }
}

/// A pipe or cable that floor tiles cover.
#[derive(Debug)]
struct UnderFloor;

impl Mechanism for UnderFloor {
    fn objection(
        &self,
        entity: EntityRef<'_>,
        _: EntityId,
        switch: Switch,
        _: bool,
    ) -> Option<Refusal> {
        let floor = entity.world().floor(entity.position().tile())?;
        (switch == Switch::Anchored && !floor.is_subfloor).then_some(Refusal::Covered)
    }

    fn show(&self, entity: EntityRef<'_>, appearance: &mut Appearance) {
        let floor = entity.world().floor(entity.position().tile());
        let is_covered = entity.is(Switch::Anchored) && floor.is_some_and(|f| !f.is_subfloor);
        appearance.set(SubFloorVisuals::Covered, is_covered);
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry
        .component("Anchorable", |node, def, _| {
            let tool = ToolUse {
                quality: node.field_or("tool", "Anchoring".into())?,
                time: node.field_or("delay", Seconds::whole(1))?,
                fuel: Quantity::ZERO,
            };
            let flags = node.optional::<Node>("flags")?.map(|flags| flags.flags()).transpose()?;
            for (flag, bit, on) in [("Anchorable", 1, true), ("Unanchorable", 2, false)] {
                let is_set = |f: &&str| {
                    f.eq_ignore_ascii_case(flag) || f.parse().is_ok_and(|n: u8| n & bit != 0)
                };
                if flags.as_ref().is_none_or(|set| set.iter().any(is_set)) {
                    def.add_mechanism(Control::new(Switch::Anchored, on, Means::Tool(tool)));
                }
            }
            let needs_free_tile = node.field_or("needsFreeTile", true)?;
            def.add_mechanism(Anchorable { snaps: node.field_or("snap", true)?, needs_free_tile });
            Ok(())
        })
        .component("LockedAnchorable", |_, def, _| {
            def.guard((Switch::Anchored, false), (Switch::Locked, false));
            Ok(())
        })
        .component("SubFloorHide", |_, def, _| {
            def.add_mechanism(UnderFloor);
            Ok(())
        });
}
