//! The standing orders that the player gives: zones, bills and kinds of work.

use hullwright::prelude::*;
use hullwright::world::crew::{Duties, JobRef, Priority, Repeat, WorkType, Zone};

use super::campaign::Campaign;
use super::cards::job_line;
use super::refit::reactor;
use super::{Objection, check_area};
use crate::protocol::{BillView, CrewView, Order, OrdersView, Tone, WORK, ZoneView};
use crate::ship::{BERTH, structures, within};

const ZONES: usize = 12;
/// The most that a bill may ask for.
const BILL: u32 = 200;
/// What the crew can make, and what else a ship carries.
const MADE: [&str; 5] = ["Shell", "SteelSheet", "SteelRod", "ArmourPlate", "CableCoil"];
const FOUND: [&str; 4] = ["GlassSheet", "CopperIngot", "Coal", "IronOre"];

fn one_of(known: impl IntoIterator<Item = &'static str>, id: &str) -> Result<Name, Objection> {
    known.into_iter().find(|&known| known == id).map(Name::new).ok_or(Objection::Unknown)
}

/// Bills are posted on the reactor, which is never replaced.
pub(super) fn bill(world: &WorldState, wanted: Name) -> Option<(JobRef<'_>, Count)> {
    reactor(world)?.jobs().find_map(|job| match job.request().goal {
        Goal::Bill { item, repeat: Repeat::Until(count) } if item == wanted => Some((job, count)),
        _ => None,
    })
}

fn does(member: EntityRef<'_>, work: &str) -> bool {
    member.duties().rank(work.into()).is_some()
}

impl Campaign {
    pub(super) fn order(&mut self, world: &mut World, order: Order) -> Result<(), Objection> {
        let command = match order {
            Order::AddZone(..) if world.zones().count() >= ZONES => {
                return Err(Objection::TooMany(ZONES));
            }
            Order::AddZone(from, to) => {
                check_area(from, to)?;
                from.through(to).find(|&tile| world.has_floor(tile)).ok_or(Objection::Elsewhere)?;
                // Or the crew would carry the whole hold there before the player has chosen.
                Command::add_zone(Zone::new(from, to).accepting(None::<Name>))
            }
            Order::RemoveZone(zone) => Command::SetZone { zone, to: None },
            Order::SetZone { zone, items, priority } => {
                let mut new = world.zone(zone).ok_or(Objection::Unfit)?.clone();
                let goods = |ids: Vec<String>| {
                    ids.iter().map(|id| one_of(MADE.into_iter().chain(FOUND), id)).collect()
                };
                new.storage.accepts = items.map(goods).transpose()?;
                Command::SetZone { zone, to: Some(new.with_priority(priority).into()) }
            }
            Order::Bill { count, .. } if count > BILL => {
                return Err(Objection::TooMany(BILL as usize));
            }
            Order::Bill { item, count } => {
                let (item, desk) =
                    (one_of(MADE, &item)?, reactor(world).ok_or(Objection::Unfit)?.id());
                if let Some(job) = bill(world, item).map(|(job, _)| job.id()) {
                    world.apply(Command::CancelJob { job })?;
                }
                if count == 0 {
                    return Ok(());
                }
                let goal = Goal::keep_in_stock(item, u64::from(count));
                let request =
                    hullwright::world::crew::Request { priority: Priority(-2), ..goal.into() };
                Command::assign(desk, request)
            }
            Order::Duty { crew, work, is_allowed } => {
                let member =
                    world.entity(crew).filter(|it| it.is_crew()).ok_or(Objection::Unfit)?;
                let changed = one_of(WORK.map(|kind| kind.0), &work)?;
                let kept = WORK.map(|kind| kind.0).into_iter();
                let kept =
                    kept.filter(|&id| if changed == id { is_allowed } else { does(member, id) });
                Command::set_duties(crew, Duties::only(kept.map(WorkType::from)))
            }
            Order::Copy(from, to) => return self.blueprints.copy(world, from, to),
            Order::Paste { blueprint, at, facing } => {
                return self.blueprints.paste(world, blueprint, at, facing);
            }
            Order::Forget(blueprint) => return self.blueprints.forget(world, blueprint),
        };
        Ok(world.apply(command).map(drop)?)
    }

    pub(super) fn orders(&self, world: &WorldState, locale: &Locale) -> OrdersView {
        let zones = world.zones().map(|(id, zone)| ZoneView {
            id,
            area: zone.area.iter().map(|rect| (rect.low(), rect.high())).collect(),
            items: zone.storage.accepts.clone(),
            priority: zone.storage.priority.0,
        });
        let bills = MADE.map(Name::new).map(|item| {
            let limit = structures(world, BERTH).find_map(|machine| {
                let (name, count) =
                    (machine.prototype(), machine.stock_limits()?.until.get(&item)?);
                Some((Tone::Faint, format!("The {} stops at {count}.", locale.entity_name(name))))
            });
            let bill = bill(world, item);
            BillView {
                item,
                stock: world.colony_stock(BERTH.0.grid, item),
                wanted: bill.map_or(0, |(_, count)| count.0 as u32),
                note: bill.and_then(|(job, _)| job_line(job)).or(limit),
            }
        });
        let crew = within(world, BERTH).filter(|entity| entity.is_crew()).map(|member| CrewView {
            entity: member.id(),
            prototype: member.prototype(),
            duties: WORK.map(|(work, ..)| does(member, work)),
        });
        let mut crew = Vec::from_iter(crew);
        crew.sort_by_key(|member| member.entity);
        OrdersView {
            goods: MADE.into_iter().chain(FOUND).map(Name::new).collect(),
            zones: zones.collect(),
            bills: bills.into(),
            crew,
            blueprints: self.blueprints.views(locale),
        }
    }
}
