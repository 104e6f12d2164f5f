//! Making a site safe to close: the stock is carried out, others are asked to leave, and the builder stands outside.

use hullwright_construction::Erecting;
use hullwright_core::{Count, EntityId, Name, Seconds, Tile};
use hullwright_kernel::{EntityRef, WorldState};
use hullwright_navigation::Cut;
use hullwright_navigation::prelude::*;
use hullwright_protocol::{JobId, Refusal, Stall};

use super::{Agent, NEXT_TICK, Pause, Step};
use crate::board::{JobRef, find_job, job_board};
use crate::choose::{Chooser, Hindrance};
use crate::closing::{Closing, Shut, site_of, takes_room};
use crate::items::carried_by;
use crate::members::abandon_job;
use crate::needed::{AtRisk, Backlog, fetch_of};
use crate::state::{ActiveJob, Pile, Reservation, Wait, crew_mut, crew_of};
use crate::stockpile::hold;
use crate::supply::Survey;

/// How long a builder waits before looking again whether the way is clear.
const GLANCE: Seconds = Seconds::from_millis(250);

/// How often they do so before they leave the job for later.
const PATIENCE: u8 = 24;

/// What has to happen before a site is closed.
enum Chore {
    /// This is to be carried out to a tile, where all but so much of some goods may be left.
    Rescue { stock: Reservation, to: Tile, goods: Vec<(Name, Count)> },
    /// All is ready, but for the builder's own place and for people.
    Close { shuts: Shut, cut: Cut, blocker: Option<EntityId>, to_ask: Vec<(EntityId, Tile)> },
}

fn pause_for(hindrance: Hindrance) -> Pause {
    match hindrance {
        Hindrance::General(stall, wait) => Pause::Defer(stall, wait),
        Hindrance::Behind(jobs) => {
            Pause::Defer(Stall::Behind, jobs.last().map_or(Wait::Change, |&job| Wait::Job(job)))
        }
        Hindrance::Personal(stall) | Hindrance::Board(stall, _) => Pause::Fail(stall),
        Hindrance::Supplies(_) => Pause::Fail(Stall::Interrupted),
    }
}

/// The job of another crew member for which a pile is reserved.
fn reserver(world: &WorldState, pile: Pile) -> Option<JobId> {
    let board = job_board(world);
    (board.reserved(pile) > Count::ZERO).then_some(())?;
    let mut jobs =
        board.roster.iter().filter_map(|&id| crew_of(world.entity(id)?)?.active_job.as_ref());
    Some(jobs.find(|active| active.reservations.iter().any(|own| own.pile == pile))?.job)
}

/// What is to be done about the stock and the stations that would be shut off.
fn rescue<'w>(
    survey: &mut Survey<'w>,
    (job, active): (JobRef<'w>, &ActiveJob),
    closing: &Closing<'w>,
) -> Step<Option<Chore>> {
    let (world, at_risk) = (survey.world(), AtRisk::by(closing, survey.crew));
    let piles = at_risk.piles.iter().map(|stock| (stock.pile, stock.item.def().usual));
    let stations =
        at_risk.stations.iter().map(|station| (station.id().into(), station.prototype()));
    if at_risk.is_empty() {
        return Ok(None);
    } else if let Some((other, name)) =
        piles.chain(stations).find_map(|(pile, name)| Some((reserver(world, pile)?, name)))
    {
        return Err(Pause::Defer(Stall::WouldShutOff(vec![name]), Wait::Job(other)));
    }
    let mut own =
        active.reservations.iter().filter(|own| at_risk.piles.iter().any(|it| it.pile == own.pile));
    let (mut stock, mut goods) = (own.next().copied(), Vec::new());
    // A door is soon open again.
    if !closing.is_door {
        let backlog = Backlog::of(survey, job);
        if let Some((other, names)) = backlog.job_needing(survey, &at_risk.stations) {
            return Err(Pause::Defer(Stall::WouldShutOff(names), Wait::Job(other)));
        }
        let (needed, effort) = backlog.piles_needed(survey, closing, &at_risk.piles);
        survey.spend(effort.0);
        stock = stock
            .or(needed.first().map(|first| Reservation { pile: first.pile, count: first.free }));
    }
    let Some((stock, to)) = stock.zip(closing.way_out()) else { return Ok(None) };
    let wanted = fetch_of(survey, job).unwrap_or_default().goal;
    for def in
        carried_by(survey.crew).map(|item| item.def()).filter(|def| def.tool.modes.is_empty())
    {
        let keep =
            wanted.iter().filter(|own| own.0 == survey.book.item_of(def)).map(|own| own.1).sum();
        goods.push((def.usual, keep));
    }
    Ok(Some(Chore::Rescue { stock, to, goods }))
}

/// Whether a crew member is to make way now, rather than be waited for. Of two who wait for each other,
/// the younger does.
fn yields(mate: EntityRef<'_>, builder: EntityId, closing: &Closing<'_>) -> bool {
    crew_of(mate).is_some_and(|crew| match &crew.active_job {
        Some(active) => active.leaf.waits > 0 && mate.id() > builder,
        None => crew.sleep.is_some() || crew.way_out.is_some_and(|tile| closing.cut.loses(tile)),
    })
}

fn next_chore(survey: &mut Survey<'_>, job: JobId, active: &ActiveJob) -> Step<Option<Chore>> {
    let (me, job) = (survey.crew, find_job(survey.world(), job).ok_or(Stall::Interrupted)?);
    let Some(closing) = Closing::of(job, me, survey.map) else { return Ok(None) };
    survey.spend(closing.effort().0);
    let mut people = closing.people(me.id());
    Chooser::check_closing(&closing, &people).map_err(pause_for)?;
    if let Some(chore) = rescue(survey, (job, active), &closing)? {
        return Ok(Some(chore));
    }
    // Those who sleep behind a door can stay where they are.
    let is_awake = |mate| crew_of(mate).is_some_and(|crew| crew.sleep.is_none());
    people.retain(|&mate| !closing.is_door || closing.is_under(mate) || is_awake(mate));
    let leaving: Vec<_> = people.iter().filter(|&&mate| yields(mate, me.id(), &closing)).collect();
    let way_out = (!leaving.is_empty()).then(|| closing.way_out()).flatten();
    Ok(Some(Chore::Close {
        shuts: closing.shuts,
        blocker: people.first().map(|mate| mate.id()),
        to_ask: leaving.into_iter().filter_map(|mate| Some((mate.id(), way_out?))).collect(),
        cut: closing.cut,
    }))
}

impl Agent<'_> {
    /// Sees to it that they stand ready for the next move of a job, and that it will shut nothing off. If it
    /// closes the site, that is cordoned off until their next turn.
    pub(super) fn take_position(&mut self, job: JobId, target: EntityId) -> Step {
        let site = find_job(self.world, job).map_or(self.world.find(target)?.covers(), site_of);
        if !site.tiles().any(|tile| self.world.map().is_walkable(tile)) {
            return self.approach(target);
        }
        let active = self.crew.active_job.take().ok_or(Stall::Interrupted)?;
        let chore = self.survey(|survey| next_chore(survey, job, &active));
        self.crew.active_job = Some(active);
        match chore?? {
            None => self.approach(target),
            Some(Chore::Rescue { stock, to, goods }) => self.carry_out_stock(stock, to, &goods),
            Some(Chore::Close { shuts, cut, blocker, to_ask }) => {
                self.approach_from(target, |spot| !cut.loses(spot))?;
                for (mate, way_out) in to_ask {
                    abandon_job(self.world, mate);
                    crew_mut(self.world, mate)
                        .into_iter()
                        .for_each(|crew| crew.way_out = Some(way_out));
                }
                blocker.map_or(Ok(()), |mate| self.wait_for(mate))?;
                self.world.cordon_off(self.id, &shuts);
                Ok(())
            }
        }
    }

    fn wait_for(&mut self, mate: EntityId) -> Step {
        let waits = &mut self.active_job()?.leaf.waits;
        *waits += 1;
        match *waits > PATIENCE {
            true => Err(Pause::Defer(Stall::InTheWay(mate), Wait::Actor(mate))),
            false => Err(Pause::Wait(self.world.rate().ticks(GLANCE))),
        }
    }

    /// Picks up some stock, or with no room for it leaves what they can spare outside. It never succeeds at once.
    fn carry_out_stock(&mut self, stock: Reservation, to: Tile, goods: &[(Name, Count)]) -> Step {
        let reservations = &self.active_job()?.reservations;
        let (known, next) =
            (reservations.iter().position(|own| own.pile == stock.pile), reservations.len());
        if known.is_none() {
            self.reserve(stock);
        }
        self.tidy()?;
        self.fetch_reserved(known.unwrap_or(next))?;
        self.go_to(to)?;
        // Haulers must not bring it straight back.
        hold(self.world, to);
        let mut has_room = false;
        for &(good, keep) in goods {
            has_room |= self.unload(good, keep)?;
        }
        Err(if has_room { NEXT_TICK } else { Stall::TooMuch.into() })
    }
}

/// Calls off a crew member's structure if someone has stepped onto its site while they worked.
pub(crate) fn check_erecting(world: &mut WorldState, hook: &mut Erecting) {
    let mut filled = world.cordon_of(hook.user);
    filled.retain(|&tile| !world.map().is_walkable(tile));
    let intruder =
        filled.into_iter().flat_map(|tile| world.entities_on(tile)).find(|&it| takes_room(it));
    hook.refusal =
        hook.refusal.take().or(intruder.map(|actor| Refusal::Obstructed(actor.prototype())));
}
