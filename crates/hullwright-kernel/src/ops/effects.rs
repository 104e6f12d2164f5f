//! Carries out [`Effect`]s.

use std::sync::Arc;

use hullwright_core::appearance::layer_key;
use hullwright_core::view::Place;
use hullwright_core::{Angle, Count, Length, Name, Value};
use hullwright_protocol::{Audience, Event, Loss, Switch};

use crate::behaviour::{Effect, EffectHandlers, Handover, Occasion, Snap, Subject};
use crate::state::WorldState;

impl WorldState {
    /// Does what an effect says. It does nothing if the subject is gone.
    pub fn carry_out(&mut self, effect: &Effect, subject: Subject) {
        self.try_effect(effect, subject);
    }

    fn try_effect(&mut self, effect: &Effect, subject: Subject) -> Option<()> {
        let Subject { entity, user } = subject;
        let found = self.entity(entity)?;
        let at = found.position();
        match *effect {
            Effect::Spawn { prototype, amount } => {
                let def = self.rules.entity(prototype)?;
                let count = def.stack.map_or(amount, |stack| amount.min(stack.max));
                self.stock(def.kind, count, at.into());
            }
            Effect::Scatter { prototype, min, max } => {
                let (kind, rolls) = (self.rules.kind(prototype)?, found.count());
                let count = match max > min {
                    true if !self.charge_chain(kind, rolls.0) => return None,
                    true => (0..rolls.0).map(|_| self.random(min, max)).sum(),
                    false => min * rolls,
                };
                self.stock(kind, count, at.into());
            }
            Effect::Give { prototype, amount } => match user.and_then(|user| self.entity(user)) {
                Some(user) => self.give(user.id(), self.rules.kind(prototype)?, amount),
                None => self.stock(self.rules.kind(prototype)?, amount, at.into()),
            },
            Effect::SpawnInside { prototype, amount, container } => {
                for _ in 0..amount.0 {
                    self.spawn(
                        self.rules.kind(prototype)?,
                        Place::Inside(entity, container),
                        None,
                    )?;
                }
            }
            Effect::Delete => self.delete(entity, Loss::Deleted),
            Effect::Destroy => self.destroy(entity),
            Effect::Empty { container, to } => {
                let all = found.containers().filter(|&name| container.is_none_or(|c| c == name));
                for name in all.collect::<Vec<_>>() {
                    self.empty_for(subject, name, to);
                }
            }
            Effect::DeleteContents { container } => {
                for slot in self.filled_slots(entity, container) {
                    self.remove_items(slot, Count::MAX, Loss::Deleted);
                }
            }
            Effect::MoveContents { from, to } => {
                self.move_contents(entity, from, Place::Inside(entity, to));
            }
            Effect::OwnContainer { container } => self.own_container(entity, container),
            Effect::SetCount { count } => self.set_count(entity, count),
            Effect::Set { switch, on } => self.set_switch(entity, switch, on),
            Effect::SnapToGrid { to, face_south } => {
                let back = Length(if to == Snap::Edge { -Length::TILE.0 / 2 } else { 0 });
                let snapped = at.tile().centre().offset(back, back);
                if !found.is(Switch::Anchored) && found.holder().is_none() && snapped != at {
                    self.move_entity(entity, snapped.into());
                }
                if face_south {
                    self.rotate(entity, Angle::default());
                }
            }
            Effect::Appearance { key, value: value @ Some(_) } => {
                self.set_appearance(entity, key, value);
            }
            Effect::Layer { layer, sprite, state, texture } => {
                let replaces_image = sprite.is_some() || texture.is_some();
                for (field, value) in [("sprite", sprite), ("state", state), ("texture", texture)] {
                    if value.is_some() || replaces_image || field == "texture" {
                        self.force_appearance(
                            entity,
                            layer_key(layer, field),
                            value.map(Value::Text),
                        );
                    }
                }
            }
            Effect::Become { prototype, from, into } => {
                let new = self.spawn(self.rules.kind(prototype)?, at.into(), None)?;
                self.emit(Event::Replaced { old: entity, new });
                self.hand_on(entity, new);
                self.move_contents(
                    entity,
                    from,
                    self.entity(new).map_or(at.into(), |_| Place::Inside(new, into)),
                );
                self.drop_leftovers(entity);
                self.delete_later(entity, Loss::Replaced);
            }
            Effect::Signal { signal, directed, broadcast } => {
                if broadcast {
                    self.emit(Event::Signal { entity, signal });
                }
                if directed {
                    self.notify(entity, Occasion::Signal(signal));
                }
            }
            Effect::Sound { sound, variation } => self.emit(Event::Sound { at, sound, variation }),
            Effect::Popup { text } => {
                self.emit(Event::Popup { at, text, audience: Audience::Everyone })
            }
            Effect::PopupUser { text, at_cursor } => {
                let audience =
                    if at_cursor { Audience::Cursor(user?) } else { Audience::User(user?) };
                self.emit(Event::Popup { at, text, audience });
            }
            Effect::Log { message } => self.emit(Event::Log { entity, user, message }),
            Effect::If { ref condition, on_user, ref then, ref otherwise } => {
                let tested = user.filter(|_| on_user).and_then(|user| self.entity(user));
                let holds = condition.holds(tested.unwrap_or(found));
                let chosen = if holds { then } else { otherwise.as_ref()? };
                self.run_actions(std::slice::from_ref(chosen), subject);
            }
            _ => {
                let rules = Arc::clone(&self.rules);
                let EffectHandlers(handlers) = rules.part()?;
                handlers.iter().for_each(|handler| handler(self, effect, subject));
            }
        }
        Some(())
    }

    fn empty_for(&mut self, subject: Subject, container: Name, to: Handover) -> Option<()> {
        let user = subject.user.and_then(|user| self.entity(user));
        let floor = user.filter(|_| to.at_user).or(self.entity(subject.entity))?.position();
        let hands = user.filter(|user| to.pick_up && user.is_actor()).map(|user| user.hands());
        for slot in self.filled_slots(subject.entity, container) {
            let is_item = self.item_in(slot).is_some_and(|item| item.def().is_item);
            let hands = hands.filter(|&hands| is_item && self.room_at(hands) == hands);
            if self.slot_holder(slot).is_some_and(|holder| holder.id() == subject.entity) {
                self.move_items(slot, Count::MAX, hands.unwrap_or(floor.into()));
            }
        }
        Some(())
    }
}
