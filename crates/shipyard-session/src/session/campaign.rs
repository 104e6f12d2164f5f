//! The round of docking and fighting.

use hullwright::content::Message;
use hullwright::prelude::*;
use hullwright::save::Store;
use hullwright::shipyard::{Aftermath, BuildingEvent, Credits, PhaseEvent, Shipyard, State};

use super::blueprints::Blueprints;
use super::power::Switchboard;
use super::replay::{Recording, Replay};
use super::{Objection, StartError, chores, refit, report};
use crate::battle::{Battle, Raider, Stats, Verdict};
use crate::protocol::{BattleView, Bounds, Card, Seat};
use crate::ship;

const SHIP: &str = "FittedWren";
const VICTORIES: &str = "shipyard.victories";
/// What is picked up on the way home from a battle that was not won, so that no game is ever stuck.
const SALVAGE: (Credits, [(&str, u64); 5]) =
    (Credits(20), [("Steel", 30), ("Cable", 10), ("Glass", 4), ("Coal", 8), ("Shell", 12)]);
/// Between two rounds of chores.
const ROUND: u64 = 20;

#[derive(Debug)]
pub(super) struct Campaign {
    pub(super) yard: Shipyard,
    pub(super) stats: Stats,
    pub(super) switchboard: Switchboard,
    pub(super) blueprints: Blueprints,
    /// Who has the shop open, or a purchase in hand.
    pub(super) shopper: Option<Seat>,
    pub(super) battle: Option<Battle>,
    pub(super) recording: Recording,
    /// While there is one, the world is not the present one.
    pub(super) replay: Option<Replay>,
    pub(super) report: Option<(u32, Card)>,
    /// What went wrong and has not been told yet.
    pub(super) troubles: Vec<String>,
}

pub(super) fn victories(world: &WorldState) -> u32 {
    world
        .world_data(VICTORIES)
        .and_then(|bytes| bytes.try_into().ok())
        .map_or(0, u32::from_le_bytes)
}

impl Campaign {
    pub(super) fn open(world: &mut World, store: Store) -> Result<Self, StartError> {
        let (yard, saved) = Shipyard::open(store, world.rules().clone(), SHIP, world.settings())?;
        world.replace_with(saved);
        refit::install_power(world)?;
        Ok(Self {
            stats: Stats::read(world.rules().content(), yard.catalogue())?,
            yard,
            switchboard: Switchboard::default(),
            blueprints: Blueprints::read(world)?,
            shopper: None,
            battle: None,
            recording: Recording::default(),
            replay: None,
            report: None,
            troubles: Vec::new(),
        })
    }

    /// The last one comes back for as long as the player likes.
    pub(super) fn next_raider(&self, world: &WorldState) -> Option<&Raider> {
        self.stats.raiders.get(victories(world) as usize).or(self.stats.raiders.last())
    }

    /// The battle that is being fought or replayed.
    pub(super) fn battle_view(&self, world: &WorldState, locale: &Locale) -> Option<BattleView> {
        let name = |name| locale.plain(&Message::new(name));
        let replayed = || self.replay.as_ref()?.view(&self.recording);
        self.battle.as_ref().map(|battle| battle.view(world, name)).or_else(replayed)
    }

    pub(super) fn is_at_war(&self) -> bool {
        self.battle.is_some() || self.replay.is_some()
    }

    pub(super) fn focus(&self, world: &WorldState) -> Bounds {
        let (low, high) = ship::extent(world);
        let Some(raider) = self.next_raider(world).filter(|_| self.is_at_war()) else {
            return (low, high);
        };
        let (from, to) = ship::bounds(&raider.ship);
        let (low, high) = ship::around([low, high, from, to]).unwrap_or_default();
        // There is room for the bars of the hulls.
        (low.offset(0, -1), high.offset(0, 1))
    }

    pub(super) fn begin_battle(
        &mut self,
        world: &mut World,
        locale: &Locale,
    ) -> Result<(), Objection> {
        let (ship, raider) =
            self.yard.ship().zip(self.next_raider(world)).ok_or(Objection::Unknown)?;
        self.battle = Some(Battle::begin(world, ship.name, raider.clone(), self.yard.visit())?);
        self.switchboard.tend(world, &self.stats, true);
        world.record();
        let views = Vec::from_iter(self.battle_view(world, locale));
        (self.recording, self.report) = (Recording { views, ..Recording::default() }, None);
        Ok(())
    }

    pub(super) fn aim(
        &mut self,
        world: &WorldState,
        selected: Option<EntityId>,
        target: Option<Tile>,
    ) -> Result<(), Objection> {
        let battle = self.battle.as_mut().ok_or(Objection::NoBattle)?;
        if target.is_some_and(|tile| !battle.can_aim_at(world, tile)) {
            return Err(Objection::NoTarget);
        }
        let gun = selected.and_then(|id| world.entity(id));
        let gun = gun.filter(|&gun| self.stats.of(ship::intended(gun)).is_gun());
        let tile = gun.map(|gun| gun.position().tile());
        battle.aim(tile.filter(|tile| tile.x <= ship::BERTH.1.x), target);
        Ok(())
    }

    pub(super) fn can_replay(&self) -> bool {
        !self.recording.entries.is_empty() && self.shopper.is_none()
    }

    pub(super) fn start_replay(&mut self, world: &mut World) -> Result<(), Objection> {
        self.shopper.map_or(Ok(()), |shopper| Err(Objection::ShopTaken(shopper)))?;
        self.can_replay().then_some(()).ok_or(Objection::NothingToReplay)?;
        self.stop_replay(world);
        self.replay = Some(Replay::start(world, &self.recording));
        Ok(())
    }

    pub(super) fn stop_replay(&mut self, world: &mut World) {
        self.replay.take().into_iter().for_each(|replay| replay.stop(world));
    }

    pub(super) fn tick(&mut self, world: &mut World, locale: &Locale) {
        if let Some(replay) = &mut self.replay {
            return if !replay.tick(world, &self.recording) {
                self.stop_replay(world)
            };
        }
        // A gun that is loaded can no longer be undone, so that waits until the shop is closed.
        if world.now().0.is_multiple_of(ROUND)
            && self.yard.state().is_none_or(|state| state == State::Idle)
        {
            chores::post(world, &self.stats);
            self.switchboard.tend(world, &self.stats, self.battle.is_some());
        }
        let Some(battle) = &mut self.battle else { return };
        match battle.step(world, &self.stats) {
            Some(verdict) => self.end_battle(world, locale, verdict),
            None => self.recording.views.extend(self.battle_view(world, locale)),
        }
    }

    fn end_battle(&mut self, world: &mut World, locale: &Locale, verdict: Verdict) {
        let Some(battle) = self.battle.take() else { return };
        self.recording.entries = world.stop_recording().unwrap_or_default();
        self.switchboard.tend(world, &self.stats, false);
        let won = victories(world) + u32::from(verdict == Verdict::Won);
        let (credits, loot) = match verdict {
            Verdict::Won => (battle.raider.credits, battle.raider.loot.clone()),
            _ => (SALVAGE.0, SALVAGE.1.map(|(item, count)| (item.into(), Count(count))).into()),
        };
        let gains = Aftermath { credits, loot, ..Aftermath::default() };
        let is_last = won as usize == self.stats.raiders.len();
        let card = report::report(world, locale, (&battle, verdict, is_last), &gains);

        let bytes = Some(won.to_le_bytes().into());
        let counted = world.apply(Command::SetWorldData { key: VICTORIES.into(), bytes });
        let returned = self.yard.return_from_battle(world, &gains);
        let denial = counted.map(drop).map_err(Into::into).and(returned).err();
        self.troubles.extend(denial.map(|denial| denial.to_string()));
        self.report = Some((self.yard.visit(), card));
    }

    pub(super) fn update(&mut self, world: &mut World) -> Vec<String> {
        // The phase would save the past.
        if self.replay.is_none() {
            let events = self.yard.update(world);
            self.note(&events);
        }
        std::mem::take(&mut self.troubles)
    }

    pub(super) fn note(&mut self, events: &[PhaseEvent]) {
        self.troubles.extend(events.iter().filter_map(|event| match event {
            PhaseEvent::Building(BuildingEvent::SaveFailed(error)) => {
                Some(format!("the game could not be saved: {error}"))
            }
            PhaseEvent::Building(BuildingEvent::Missing { kind, id }) => {
                Some(format!("the save names the unknown {kind} `{id}`"))
            }
            _ => None,
        }));
    }
}
