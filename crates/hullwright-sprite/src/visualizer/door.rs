//! Doors, and the lights of airlocks.

use std::sync::Arc;

use hullwright_content::{Node, Prototype, ValueError};
use hullwright_core::appearance::{Appearance, DoorState, DoorVisuals, PowerDeviceVisuals};
use hullwright_core::{Name, Seconds, appearance_keys};

use super::toggle::WiresVisualLayers;
use super::{Visualizer, Visualizers, sample};
use crate::animation::Animation;
use crate::{Depth, Sprite};

appearance_keys! {
    pub(super) enum DoorVisualLayers { Base, BaseUnlit, BaseBolted, BaseEmergencyAccess, BaseEmagging, BaseWelded }
}

use DoorVisualLayers::{Base, BaseBolted, BaseEmagging, BaseEmergencyAccess, BaseUnlit};

const ANIMATION: &str = "door";

#[derive(Debug)]
struct Door {
    open: (Name, Depth),
    closed: (Name, Depth),
    occludes: bool,
    movements: Vec<(DoorState, Arc<Animation>)>,
}

fn read_door(node: &Node, entity: Prototype<'_>) -> Result<Door, ValueError> {
    let state = |node: &Node, key: &str, default: &str| {
        node.field_or(&format!("{key}SpriteState"), Name::new(default))
    };
    let time = |node: &Node, key: &str, millis| {
        Ok(node.field_or(&format!("{key}AnimationTime"), Seconds::from_millis(millis))?.0.to_f64())
    };
    let airlock = entity.component("Airlock");
    let mut movements = Vec::new();
    for (when, word) in [(DoorState::Opening, "opening"), (DoorState::Closing, "closing")] {
        let mut flicks = vec![(Base.into(), state(node, word, word)?)];
        if let Some(airlock) = airlock {
            flicks.push((BaseUnlit.into(), state(airlock, word, &format!("{word}_unlit"))?));
            if airlock.field_or("animatePanel", true)? {
                let panel = state(airlock, &format!("{word}Panel"), &format!("panel_{word}"))?;
                flicks.push((WiresVisualLayers::MaintenancePanel.into(), panel));
            }
        }
        movements.push((when, Animation::flicks(time(node, word, 800)?, flicks)));
    }
    let sparks = (BaseEmagging.into(), state(node, "emagging", "sparks")?);
    movements
        .push((DoorState::Emagging, Animation::flicks(time(node, "emagging", 1500)?, [sparks])));
    if let Some(airlock) = airlock {
        let blink = (BaseUnlit.into(), state(airlock, "deny", "deny_unlit")?);
        movements
            .push((DoorState::Denying, Animation::flicks(time(airlock, "deny", 300)?, [blink])));
    }
    let depth = |key| node.field_or(key, Depth::DOORS).unwrap_or(Depth::DOORS);
    Ok(Door {
        open: (state(node, "open", "open")?, depth("openDrawDepth")),
        closed: (state(node, "closed", "closed")?, depth("closedDrawDepth")),
        occludes: entity.component("Occluder").is_some() && node.field_or("occludes", true)?,
        movements: movements
            .into_iter()
            .filter(|(_, a)| a.length > 0.0)
            .map(|(when, a)| (when, Arc::new(a)))
            .collect(),
    })
}

impl Visualizer for Door {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, before: Option<&Appearance>) {
        let state = DoorState::of(data);
        // A light that changes while the door moves does not start the movement again.
        if before.map(DoorState::of) == Some(state) {
            return;
        }
        sprite.stop(ANIMATION);
        let (picture, depth) = if state == DoorState::Open { self.open } else { self.closed };
        // A welded door is shut, even one that is drawn open until it is told otherwise.
        if matches!(state, DoorState::Open | DoorState::Closed | DoorState::Welded)
            && sprite.has_state(Base, picture)
        {
            sprite.set_state(Base, picture);
        }
        if let Some((_, movement)) = self.movements.iter().find(|(when, _)| *when == state) {
            sprite.play(ANIMATION, movement);
        }
        sprite.set_visible(BaseEmagging, state == DoorState::Emagging);
        sprite.depth = depth;
        sprite.occludes = self.occludes && !matches!(state, DoorState::Open | DoorState::Opening);
    }

    fn samples(&self) -> Vec<Appearance> {
        DoorState::ALL.map(|state| sample(DoorVisuals::State, state)).into()
    }
}

#[derive(Debug)]
struct Airlock {
    opening: Name,
    closing: Name,
    is_lit_when_open: bool,
    has_emergency_layer: bool,
}

impl Visualizer for Airlock {
    fn update(&self, sprite: &mut Sprite, data: &Appearance, _: Option<&Appearance>) {
        use DoorState::{Closed, Closing, Denying, Open, Opening, Welded};
        let (state, is_powered) = (DoorState::of(data), data.is(PowerDeviceVisuals::Powered));
        let is_emergency = data.is(DoorVisuals::EmergencyLights);
        let shows_bolts =
            is_powered && data.is(DoorVisuals::BoltLights) && matches!(state, Closed | Welded);
        let is_signalling = matches!(state, Opening | Closing | Denying)
            || (state == Open && self.is_lit_when_open)
            || data.is(DoorVisuals::ClosedLights);
        sprite.set_visible(BaseBolted, shows_bolts);
        sprite.set_visible(BaseUnlit, is_powered && !shows_bolts && !is_emergency && is_signalling);
        if self.has_emergency_layer {
            let is_shut = !matches!(state, Open | Opening | Closing);
            sprite.set_visible(
                BaseEmergencyAccess,
                is_powered && is_emergency && !shows_bolts && is_shut,
            );
        }
        // At rest, the light waits at the start of the next movement.
        let next = [(Closed, self.opening), (Open, self.closing)]
            .into_iter()
            .find(|&(rest, _)| rest == state);
        if let Some((_, next)) = next.filter(|&(_, next)| sprite.has_state(BaseUnlit, next)) {
            sprite.set_state(BaseUnlit, next);
            sprite
                .layer(BaseUnlit)
                .into_iter()
                .for_each(|layer| layer.playback = crate::Playback::Held(0.0));
        }
    }

    fn samples(&self) -> Vec<Appearance> {
        let lights =
            [DoorVisuals::BoltLights, DoorVisuals::EmergencyLights, DoorVisuals::ClosedLights];
        lights.map(|light| sample(light, true)).into()
    }
}

pub(super) fn register(all: &mut Visualizers) {
    all.add("Door", read_door).add("Airlock", |node, _| {
        Ok(Airlock {
            opening: node.field_or("openingSpriteState", "opening_unlit".into())?,
            closing: node.field_or("closingSpriteState", "closing_unlit".into())?,
            is_lit_when_open: node.field("openUnlitVisible")?,
            has_emergency_layer: node.field_or("emergencyAccessLayer", true)?,
        })
    });
}
