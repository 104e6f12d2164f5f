//! The one thing that a newcomer should do next. Each part of the game is taught when it is first needed.

use hullwright::prelude::*;

use super::campaign::Campaign;
use super::cards::{job_line, sentence};
use crate::protocol::{BattleView, Readiness, Stage, Tone, Voyage};
use crate::ship::{BERTH, structures};

fn any(voyage: &Voyage, readiness: Readiness) -> bool {
    voyage.systems.iter().any(|system| system.readiness == readiness)
}

fn in_battle(battle: &BattleView, voyage: &Voyage) -> &'static str {
    if battle.is_replay {
        "This is a replay. Nothing in it counts."
    } else if battle.target.is_none() && battle.own_targets.is_empty() {
        "Click on the raider to aim. A hit silences a gun or a shield, and its reactor takes threefold damage."
    } else if any(voyage, Readiness::CutOff) {
        "A cable is cut, and the crew run to mend it. A loop of cable would have kept the power on."
    } else if any(voyage, Readiness::ShortOfPower) {
        "There is not enough power for all. In the row below, switch something off, or put it first."
    } else if any(voyage, Readiness::NoShells) {
        "A gun is out of shells! The crew bring more by hand. A duct from a shell press is faster."
    } else {
        "To aim one gun alone, select it first. Space pauses, and you can give orders meanwhile."
    }
}

/// What the ship lacks for the next raider, once all that is planned has been built.
fn next_lesson(campaign: &Campaign, voyage: &Voyage, world: &WorldState) -> &'static str {
    let fittings = || structures(world, BERTH).map(|it| (it, campaign.stats.of(it.prototype())));
    let guns = || fittings().filter(|(_, combat)| combat.is_gun());
    let has_shield = voyage.systems.iter().any(|system| !system.is_gun);
    let has_press = fittings().any(|(entity, _)| entity.stock_limits().is_some());
    let is_ducted = guns().any(|(gun, it)| it.magazine.is_none() || gun.cargo_links().count() > 0);
    let has_large = guns().any(|(gun, _)| gun.footprint().is_large());
    let has_armour = fittings().any(|(_, combat)| combat.exposure == 0);
    match voyage.victories {
        0 => "The guns are loaded. To battle!",
        _ if !has_shield => {
            "The next raider shoots more. Buy a shield generator, or have the crew build one."
        }
        1 => "The shield is wired, and the guns are loaded. To battle!",
        _ if guns().count() < 3 && !has_large => {
            "This raider is far tougher, and no shop has enough. Under Build, Machines, plan two more cannons beside a cable."
        }
        _ if !has_press && !is_ducted => {
            "A long fight empties the guns. A shell press makes three shells of each steel sheet. Put one to the left of a gun."
        }
        _ if !is_ducted => {
            "Under Build, Cargo, drag a duct from the right side of the press to the left side of a gun."
        }
        2 if voyage.crew < 3 => {
            "Hire more crew to load and mend. Under Orders, a zone keeps shells near the guns."
        }
        2 => {
            "Under Orders, you can keep shells in a zone by the guns, and give each of the crew a trade. To battle!"
        }
        _ if !has_large => {
            "You need a large weapon: a bombard, or a lance. For room, take a wall apart and drag plating out through the gap."
        }
        _ if !has_armour => {
            "Shots come from the right. Click on a wall of the bow and armour it, to cover all that is behind it in its row."
        }
        _ => {
            "Under Orders, a blueprint copies what works, and a bill keeps armour in stock. To battle when ready!"
        }
    }
}

fn in_dock(campaign: &Campaign, voyage: &Voyage, world: &WorldState) -> String {
    let open = || world.jobs().filter(|job| !job.is_met() && job.request().goal != Goal::Haul);
    let is_stuck = open().all(|job| job.taken_by().is_none());
    let is_planned = |is_it: fn(&hullwright::world::rules::EntityDef) -> bool| {
        let ghosts = open().map(|job| job.entity()).filter(|entity| entity.ghost().is_some());
        ghosts.filter_map(|ghost| world.rules().entity(ghost.view().prototype)).any(is_it)
    };
    let is_unwired = any(voyage, Readiness::NoCable) || any(voyage, Readiness::CutOff);
    let hint = if !voyage.systems.iter().any(|system| system.is_gun) && open().next().is_none() {
        "Raiders are near, and you have no gun. Open the shop."
    } else if is_unwired && !is_planned(|def| def.conductor().is_some()) {
        "A system has no power. Under Build, Power, drag a power cable to it from the one in the corridor."
    } else if any(voyage, Readiness::ShortOfPower) && open().next().is_none() {
        "Your systems draw more than the ship gives. Under Build, Power, put a coal generator or solar panels beside a cable."
    } else if is_stuck && let Some((Tone::Bad, line)) = open().find_map(job_line) {
        return line;
    } else if any(voyage, Readiness::NoShells) {
        "The crew are loading the guns. Click on one of them to see their plan."
    } else if open().next().is_some() {
        "The crew are at work. Hover over anything to see what it needs, or speed things up at the top right."
    } else {
        next_lesson(campaign, voyage, world)
    };
    hint.into()
}

pub(super) fn hint(campaign: &Campaign, voyage: &Voyage, world: &WorldState) -> String {
    let has_gun = voyage.systems.iter().any(|system| system.is_gun);
    let hint = match &voyage.stage {
        Stage::Waiting(seat) => {
            return sentence(format_args!("{seat} is in the shop. You can build meanwhile"));
        }
        Stage::Battle(battle) => in_battle(battle, voyage),
        Stage::Placing { tiles, .. } if !tiles.is_empty() => {
            "Click on a lit tile. A right click cancels, and refunds it all."
        }
        Stage::Placing { .. } if !has_gun => {
            "Click on a lit room. The gun deck has a cable already. A right click cancels."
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
        Stage::Idle => return in_dock(campaign, voyage, world),
    };
    hint.into()
}
