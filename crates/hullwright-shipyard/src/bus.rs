//! Hands each event to every part, in the order of publishing.

use std::collections::VecDeque;
use std::fmt;

use hullwright_world::World;

use crate::{Action, BuildingEvent, Denial, InputEvent, PhaseEvent, Shipyard, State, StateUpdate};

/// Subscribers that answer each other for ever are cut off here, and go on at the next update.
const EVENTS_IN_AN_UPDATE: usize = 10_000;

type Subscriber = Box<dyn FnMut(&PhaseEvent, &mut Vec<PhaseEvent>) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Bus {
    queue: VecDeque<PhaseEvent>,
    subscribers: Vec<Subscriber>,
}

impl fmt::Debug for Bus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.queue.fmt(f)
    }
}

impl Shipyard {
    /// Queues an event for the next [update](Shipyard::update). An [`Action`] is the request for it.
    pub fn publish(&mut self, event: impl Into<PhaseEvent>) {
        self.bus.queue.push_back(event.into());
    }

    /// Has a function hear every event from now on, after the phase's own parts. What it adds to the list
    /// that it is given is published.
    pub fn subscribe(
        &mut self,
        hear: impl FnMut(&PhaseEvent, &mut Vec<PhaseEvent>) + Send + Sync + 'static,
    ) {
        self.bus.subscribers.push(Box::new(hear));
    }

    /// Delivers what is queued and all that follows from it, keeps the highlights true, and saves when that
    /// is due. It gives every event that was delivered, in order.
    pub fn update(&mut self, world: &mut World) -> Vec<PhaseEvent> {
        self.refresh_highlights(world);
        self.save_if_due(world);
        let (mut delivered, mut answers) = (Vec::new(), Vec::new());
        while let Some(event) =
            self.bus.queue.pop_front_if(|_| delivered.len() < EVENTS_IN_AN_UPDATE)
        {
            if let Err(denial) = self.hear(world, &event) {
                self.publish(BuildingEvent::Denied(denial));
            }
            self.bus.subscribers.iter_mut().for_each(|hear| hear(&event, &mut answers));
            self.bus.queue.extend(answers.drain(..));
            delivered.push(event);
        }
        delivered
    }

    /// Publishes one event, and updates.
    pub fn send(&mut self, world: &mut World, event: impl Into<PhaseEvent>) -> Vec<PhaseEvent> {
        self.publish(event);
        self.update(world)
    }

    fn hear(&mut self, world: &mut World, event: &PhaseEvent) -> Result<(), Denial> {
        match *event {
            PhaseEvent::Input(input) => self.hear_input(world, input)?,
            PhaseEvent::Building(BuildingEvent::RoomSelected(room)) => {
                self.publish(Action::ChooseRoom(room))
            }
            PhaseEvent::Building(BuildingEvent::TileSelected(tile)) => {
                self.publish(Action::ChooseTile(tile))
            }
            PhaseEvent::Building(BuildingEvent::Undo) => self.undo(world)?,
            PhaseEvent::Building(BuildingEvent::Redo) => self.redo(world)?,
            PhaseEvent::Building(BuildingEvent::StateUpdate(update)) => match update {
                StateUpdate::Request(action) => self.request(world, action)?,
                StateUpdate::Changed { old, new } => {
                    let [was_shown, is_shown] =
                        [old, new].map(|state| state == Some(State::InShop));
                    if was_shown != is_shown {
                        self.publish(BuildingEvent::ShopShown(is_shown));
                    }
                    self.refresh_highlights(world);
                }
            },
            PhaseEvent::Building(_) => {}
        }
        Ok(())
    }

    /// The shop's two sides: they make selections of clicks, but only while placing.
    fn hear_input(&mut self, world: &World, input: InputEvent) -> Result<(), Denial> {
        let room = |tile| self.room_at(tile).map(|room| room.id).ok_or(Denial::OffShip);
        match (input, self.state) {
            (InputEvent::Hover(tile), _) => {
                self.cursor = tile;
                self.refresh_highlights(world);
            }
            (InputEvent::LeftClick(tile), Some(State::PlacingSystem)) => {
                self.publish(BuildingEvent::RoomSelected(room(tile)?));
            }
            (InputEvent::LeftClick(tile), Some(State::PlacingCrew)) => {
                room(tile)?;
                self.publish(BuildingEvent::TileSelected(tile));
            }
            (InputEvent::RightClick, _) if self.held.is_some() => self.publish(Action::Cancel),
            _ => {}
        }
        Ok(())
    }
}
