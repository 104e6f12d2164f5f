//! What the player is told after a battle.

use hullwright::content::Message;
use hullwright::prelude::*;
use hullwright::shipyard::Aftermath;

use crate::battle::{Battle, Verdict};
use crate::protocol::{Card, Tone};

pub(super) fn report(
    world: &WorldState,
    locale: &Locale,
    (battle, verdict, is_last): (&Battle, Verdict, bool),
    gains: &Aftermath,
) -> Card {
    let name = locale.plain(&Message::new(battle.raider.ship.name));
    let (title, story) = match verdict {
        Verdict::Won if is_last => (
            "The lanes are clear!",
            format!("The {name} was the last of the raiders. It will be back, if you want it."),
        ),
        Verdict::Won => ("Victory", format!("The {name} breaks up.")),
        Verdict::Lost => {
            ("Retreat", format!("The hull can take no more, and you run from the {name}."))
        }
        Verdict::Drawn => ("It got away", format!("The {name} outlasted your guns.")),
    };
    let tally = battle.tally;
    let seconds = |ticks| world.rate().seconds(ticks).0.to_f64().round() as usize;
    let lacks = [
        ("Seconds that guns waited for shells", seconds(tally.without_shells)),
        ("Seconds that systems lacked power", seconds(tally.without_power)),
        ("Cables and ducts cut", tally.lines_cut),
    ];
    let lacks = lacks.into_iter().filter(|&(_, count)| count > 0);
    let goods = gains.loot.iter().filter_map(|&(id, count)| {
        let name = locale.entity_name(world.rules().good(id).ok()?.id);
        // A line breaks only between two of them.
        Some(format!("{count} × {name}").replace(' ', "\u{a0}"))
    });
    let mut lines = vec![(Tone::Plain, story)];
    lines.extend(lacks.map(|(what, count)| (Tone::Busy, format!("{what}: {count}"))));
    lines.push((Tone::Good, format!("+ {} credits", gains.credits)));
    lines.push((Tone::Good, format!("+ {}", Vec::from_iter(goods).join(", "))));
    Card { title: title.into(), lines }
}
