//! Random zones, bills, harvests, large machines and blueprints, on the spot where four regions meet.

use hullwright::prelude::*;
use hullwright::world::blueprint::{Blueprint, CancelPlan, Paste, PlanId};
use hullwright::world::crew::{Duties, Repeat, StockLimits, WorkType, Zone};

use crate::random::{Roll, pick};

const THINGS: &[&str] =
    &["Tree", "IronVein", "BerryBush", "Sawmill", "Shelf", "SolarPanel", "PowerCable", "Ladder"];
const ITEMS: &[&str] = &["Log", "Berry", "SteelRod", "IronOre", "Axe", "Pickaxe"];

pub(crate) fn colony_command(world: &World, [verb, a, b, c, d]: Roll) -> Option<Command> {
    let any = |keep: fn(&EntityRef<'_>) -> bool| {
        pick(&Vec::from_iter(world.entities().filter(keep).map(EntityRef::id)), a)
    };
    let (at, facing) =
        (Tile::new(i32::from(c % 7) - 3, i32::from(d % 5) - 2), pick(&Direction::ALL, a)?);
    let (item, count) = (Name::new(pick(ITEMS, b)?), Count(1 + u64::from(c % 9)));
    let (user, fixed) = (any(|it| it.is_actor())?, any(|it| !it.def().is_item && !it.is_actor()));
    let zone = Zone::new(at, at.offset(1, 0)).with_priority((a % 3) as i8);
    let zone = if b % 2 == 0 { zone } else { zone.accepting([item]) };
    let act = |act| Command::Act { user, act };
    Some(match verb % 20 {
        0..2 => Command::Spawn {
            prototype: pick(THINGS, b)?.into(),
            place: at.into(),
            rotation: facing.into(),
            count: None,
        },
        2 => Command::spawn(item, at),
        3 => Command::Enlist { entity: user, traits: Some(Default::default()) },
        4..6 => match world.zones().nth(usize::from(b % 4)) {
            Some((id, _)) => Command::SetZone { zone: id, to: (d % 2 == 0).then(|| zone.into()) },
            None => Command::add_zone(zone),
        },
        6 => {
            let repeat = pick(&[Repeat::Until(count), Repeat::Times(count), Repeat::Forever], d)?;
            Command::assign(fixed?, Goal::Bill { item, repeat })
        }
        7 => {
            let limits = StockLimits {
                until: [("Plank".into(), count)].into(),
                keep: [(item, count)].into(),
            };
            Command::SetLimits {
                entity: any(|it| it.def().station().is_some())?,
                limits: limits.into(),
            }
        }
        8 => Command::assign(any(|it| it.harvests_left() > Count::ZERO)?, Goal::Harvest),
        9..13 => act(Act::Use { target: any(|it| it.harvests_left() > Count::ZERO)? }),
        13 => Command::assign(fixed?, Goal::Move { to: at, facing }),
        14 => {
            act(if d % 2 == 0 { Act::Lift { target: fixed? } } else { Act::SetDown { at, facing } })
        }
        15 => act(Act::Put { target: fixed? }),
        16 => {
            let plan = Blueprint::copy(world, at, at.offset(1, 1))
                .ok()?
                .mirrored(world.rules())
                .turned(facing);
            Command::custom(&Paste {
                skips_misfits: true,
                ..Paste::new(plan, Tile::new(at.y, at.x))
            })
        }
        17..19 => Command::custom(&CancelPlan(
            any(|it| it.ghost().is_some())
                .and_then(|id| world.entity(id)?.part_of())
                .unwrap_or(PlanId(1)),
        )),
        _ => Command::set_duties(
            user,
            Duties::only([b, c, d].map(|n| WorkType::standard()[usize::from(n % 5)])),
        ),
    })
}
