//! The round of docking and fighting, and the crew's standing chores.

use bevy_hullwright::hullwright::content::Message;
use bevy_hullwright::hullwright::prelude::*;
use bevy_hullwright::hullwright::save::Store;
use bevy_hullwright::hullwright::shipyard::{
    Aftermath, BuildingEvent, Credits, OpenError, PhaseEvent, Shipyard, State,
};
use bevy_hullwright::hullwright::world::crew::{Priority, Request};

use super::{Objection, StartError};
use crate::battle::{self, Battle, Raider, Stats, Verdict};
use crate::protocol::{Bounds, Card, Seat, Tone};

const SHIP: &str = "FittedWren";
const VICTORIES: &str = "shipyard.victories";
/// What is picked up on the way home from a battle that was not won, so that no game is ever stuck.
const SALVAGE: (Credits, &str, Count) = (Credits(20), "Steel", Count(12));

#[derive(Debug)]
pub(super) struct Campaign {
    pub(super) yard: Shipyard,
    pub(super) stats: Stats,
    pub(super) bounds: Bounds,
    /// Who has the shop open, or a purchase in hand.
    pub(super) shopper: Option<Seat>,
    pub(super) battle: Option<Battle>,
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
        let (yard, saved) = Shipyard::open(store, world.rules().clone(), SHIP, Default::default())?;
        world.replace_with(saved);
        let stats = Stats::read(world.rules().content(), yard.catalogue())?;
        let bounds = battle::bounds(yard.ship().ok_or(OpenError::NoShip)?);
        Ok(Self {
            yard,
            stats,
            bounds,
            shopper: None,
            battle: None,
            report: None,
            troubles: Vec::new(),
        })
    }

    /// The last one comes back for as long as the player likes.
    pub(super) fn next_raider(&self, world: &WorldState) -> Option<&Raider> {
        self.stats.raiders.get(victories(world) as usize).or(self.stats.raiders.last())
    }

    pub(super) fn focus(&self) -> Bounds {
        let Some((low, high)) =
            self.battle.as_ref().map(|battle| battle::bounds(&battle.raider.ship))
        else {
            return self.bounds;
        };
        let (from, to) = self.bounds;
        (
            Tile::new(from.x.min(low.x), from.y.min(low.y) - 1),
            Tile::new(to.x.max(high.x), to.y.max(high.y) + 1),
        )
    }

    pub(super) fn begin_battle(&mut self, world: &mut World) -> Result<(), Objection> {
        let (ship, raider) =
            self.yard.ship().zip(self.next_raider(world)).ok_or(Objection::Unknown)?;
        self.battle = Some(Battle::begin(world, ship, raider.clone(), self.yard.visit())?);
        self.report = None;
        Ok(())
    }

    pub(super) fn tick(&mut self, world: &mut World, locale: &Locale) {
        // A gun that is loaded can no longer be undone, so that waits until the shop is closed.
        if world.now().0.is_multiple_of(20)
            && self.yard.state().is_none_or(|state| state == State::Idle)
        {
            self.post_chores(world);
        }
        let Some(verdict) = self.battle.as_mut().and_then(|battle| battle.step(world, &self.stats))
        else {
            return;
        };
        let Some(Battle { raider, .. }) = self.battle.take() else { return };
        let (name, won) = (
            locale.plain(&Message::new(raider.ship.name)),
            victories(world) + u32::from(verdict == Verdict::Won),
        );
        let (title, story) = match verdict {
            Verdict::Won if won as usize == self.stats.raiders.len() => (
                "The lanes are clear!",
                format!("The {name} was the last of the raiders. It will be back, if you want it."),
            ),
            Verdict::Won => ("Victory", format!("The {name} breaks up.")),
            Verdict::Lost => {
                ("Retreat", format!("The hull can take no more, and you run from the {name}."))
            }
            Verdict::Drawn => ("It got away", format!("The {name} outlasted your guns.")),
        };
        let (credits, loot) = if verdict == Verdict::Won {
            (raider.credits, raider.loot)
        } else {
            (SALVAGE.0, vec![(SALVAGE.1.into(), SALVAGE.2)])
        };
        let goods = loot.iter().filter_map(|&(id, count)| {
            Some(format!("+ {count} × {}", locale.entity_name(world.rules().good(id).ok()?.id)))
        });
        let gains = [format!("+ {credits} credits")]
            .into_iter()
            .chain(goods)
            .map(|line| (Tone::Good, line));
        let card = Card {
            title: title.into(),
            lines: [(Tone::Plain, story)].into_iter().chain(gains).collect(),
        };

        let counted = world.apply(Command::SetWorldData {
            key: VICTORIES.into(),
            bytes: Some(won.to_le_bytes().into()),
        });
        let returned = self
            .yard
            .return_from_battle(world, &Aftermath { credits, loot, ..Aftermath::default() });
        self.troubles.extend(
            counted
                .map(drop)
                .map_err(Into::into)
                .and(returned)
                .err()
                .map(|denial| denial.to_string()),
        );
        self.report = Some((self.yard.visit(), card));
    }

    /// Has the crew keep each gun and machine stocked with what its content asks for.
    fn post_chores(&self, world: &mut World) {
        let mut commands = Vec::new();
        for entity in battle::structures(world, self.bounds) {
            let is_leaving = entity.jobs().any(|job| job.request().goal == Goal::Dismantle);
            let wanted = self.stats.supplies.get(&entity.prototype()).filter(|_| !is_leaving);
            match (wanted, entity.jobs().find(|job| job.request().is_standing)) {
                (None, Some(job)) => commands.push(Command::CancelJob { job: job.id() }),
                (Some(items), None) => commands.extend(items.iter().map(|&(item, count)| {
                    Command::assign(
                        entity.id(),
                        Request {
                            goal: Goal::have(item, count),
                            priority: Priority(1),
                            is_standing: true,
                        },
                    )
                })),
                _ => {}
            }
        }
        commands.into_iter().for_each(|command| _ = world.apply(command));
    }

    pub(super) fn update(&mut self, world: &mut World) -> Vec<String> {
        let events = self.yard.update(world);
        self.note(&events);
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
