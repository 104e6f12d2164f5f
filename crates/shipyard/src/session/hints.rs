//! The one thing that a newcomer should do next.

use bevy_hullwright::hullwright::prelude::*;

use super::campaign::Campaign;
use super::cards::{job_line, sentence};
use crate::battle::structures;
use crate::protocol::{Stage, Tone, Voyage};

pub(super) fn hint(campaign: &Campaign, voyage: &Voyage, world: &WorldState) -> String {
    let fittings = || {
        structures(world, campaign.bounds)
            .map(|entity| (entity, campaign.stats.of(entity.prototype())))
    };
    let guns = || {
        fittings().filter_map(|(entity, combat)| {
            Some((entity, entity.contents(combat.magazine?).next().is_some()))
        })
    };
    let (has_gun, is_dry) = (guns().next().is_some(), guns().any(|(_, is_loaded)| !is_loaded));
    let has_shield = fittings().any(|(_, combat)| combat.shield.is_some());
    let press = fittings().find(|(entity, _)| {
        entity.def().station().is_some()
            && campaign.stats.supplies.contains_key(&entity.prototype())
    });
    let is_ducted = guns().any(|(gun, _)| gun.cargo_links().count() > 0);
    let open = || world.jobs().filter(|job| !job.is_met());
    let is_stuck = open().all(|job| job.taken_by().is_none());

    let hint = match &voyage.stage {
        Stage::Waiting(seat) => {
            return sentence(format_args!("{seat} is in the shop. You can build meanwhile"));
        }
        Stage::Battle(_) if is_dry => {
            "A gun is out of shells! The crew bring more by hand. A duct from a shell press is faster."
        }
        Stage::Battle(_) => {
            "The guns fire by themselves. Hits knock walls back to girders, and those let more damage through."
        }
        Stage::Placing { tiles, .. } if !tiles.is_empty() => {
            "Click on a lit tile. A right click cancels, and refunds it all."
        }
        Stage::Placing { .. } => {
            "Click on a lit room. A striped one would lose its system. A right click cancels."
        }
        Stage::Shopping(_) if !has_gun => {
            "Buy a cannon first. A second pair of hands is a good idea too."
        }
        Stage::Shopping(_) => {
            "Buy what you like, and close the shop. Undo takes a purchase back until the crew touch it."
        }
        Stage::Idle if !has_gun && open().next().is_none() => {
            "Raiders are near, and you have no gun. Open the shop."
        }
        Stage::Idle if is_stuck && let Some((Tone::Bad, line)) = open().find_map(job_line) => {
            return line;
        }
        Stage::Idle if is_dry => {
            "The crew are loading the guns. Click on one of them to see their plan."
        }
        Stage::Idle if open().next().is_some() => {
            "The crew are at work. Hover over anything to see what it needs, or speed things up at the top right."
        }
        Stage::Idle if voyage.victories == 0 => "The guns are loaded. To battle!",
        Stage::Idle if press.is_none() => {
            "Longer fights eat shells. A shell press makes three from each sheet of steel. Put it to the left of a gun."
        }
        Stage::Idle if !is_ducted => {
            "Under Build, pick the duct and drag it from the right side of the press to a gun."
        }
        Stage::Idle if !has_shield => {
            "A shield generator stops a shot every three seconds. Buy one, or have the crew build it."
        }
        Stage::Idle => {
            "The crew can build more guns and shields, and a wall that you click on can be armoured. To battle when ready!"
        }
    };
    hint.into()
}
